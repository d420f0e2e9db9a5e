/* Carrying part of one selection over to another that is paired with it. */
#include "space/hyperslab.h"
#include "space/selection.h"

struct range {
    hsize_t first, count;
};

/* Ascending ranges of positions, which are made and then used up in order. */
struct ranges {
    VECTOR(struct range) list;
    size_t next;
};

static void
ranges_release(struct ranges *ranges)
{
    free(ranges->list.items);
}

static int
ranges_add(struct ranges *ranges, hsize_t first, hsize_t count)
{
    struct range *last = ranges->list.count ? &ranges->list.items[ranges->list.count - 1] : NULL;
    if (!last || last->first + last->count != first)
        return VECTOR_PUSH(&ranges->list, (struct range){first, count});
    last->count += count;
    return 0;
}

/* Adds the positions that the elements of part have in whole, which holds them all and starts at base. */
static int
find_positions(const struct span_list *whole, const struct span_list *part, hsize_t base, struct ranges *out)
{
    for (const struct span *piece = part->spans; piece < part->spans + part->count; piece++) {
        const struct span *span = spans_find_coordinate(whole, piece->low);
        for (hsize_t low = piece->low; low <= piece->high; low = span++->high + 1) {
            hsize_t unit = span_unit(span), count = MIN(span->high, piece->high) - low + 1;
            hsize_t first = base + span->nbefore + (low - span->low) * unit;
            if (span_unit(piece) == unit)
                TRY(ranges_add(out, first, count * unit));
            else
                for (hsize_t i = 0; i < count; i++)
                    TRY(find_positions(span->down, piece->down, first + i * unit, out));
        }
    }
    return 0;
}

/* The elements of a list, whose positions start at base, that lie in the next ranges. */
static int
pick_positions(const struct span_list *list, hsize_t base, struct ranges *ranges, struct span_list **out)
{
    AUTO(span_builder) builder = {0};
    while (ranges->next < ranges->list.count && ranges->list.items[ranges->next].first - base < list->nelements) {
        struct range *range = &ranges->list.items[ranges->next];
        const struct span *span = spans_find_position(list, range->first - base);
        hsize_t unit = span_unit(span), position = range->first - base - span->nbefore;
        hsize_t low = span->low + position / unit;
        hsize_t nwhole = position % unit ? 0 : MIN(range->count / unit, span->high - low + 1);
        if (nwhole) {
            TRY(span_builder_add(&builder, low, low + nwhole - 1, span->down));
            range->first += nwhole * unit;
            range->count -= nwhole * unit;
            ranges->next += !range->count;
        } else {
            AUTO_SPANS struct span_list *down = NULL;
            TRY(pick_positions(span->down, range->first - position % unit, ranges, &down));
            TRY(span_builder_add(&builder, low, low, down));
        }
    }
    *out = span_builder_take(&builder);
    return 0;
}

/* Between selections of one shape, a projection is a move. */
static int
move_part(const struct space *source, const struct space *part, struct space *target)
{
    hsize_t source_low[H5S_MAX_RANK], target_low[H5S_MAX_RANK], high[H5S_MAX_RANK];
    selection_box(source, source_low, high);
    selection_box(target, target_low, high);
    struct axis axes[H5S_MAX_RANK];
    for (unsigned d = 0; d < target->rank; d++) {
        axes[d] = (struct axis){target_low[d], 1, 1, 1};
        if (d + source->rank >= target->rank) {
            unsigned from = d + source->rank - target->rank;
            axes[d] = part->axes[from];
            axes[d].start += target_low[d] - source_low[from];
        }
    }
    return hyperslab_set_axes(target, axes);
}

static int
keep_as_points(struct space *target, const struct ranges *ranges)
{
    LOCAL_SPACE(points);
    space_init_extent(&points, target);
    selection_set_none(&points);
    VECTOR_EACH (range, &ranges->list)
        for (hsize_t i = 0; i < range->count; i++) {
            hsize_t point[H5S_MAX_RANK];
            selection_coordinates(target, range->first + i, point);
            TRY(selection_add_points(&points, H5S_SELECT_APPEND, 1, point));
        }
    return selection_copy(target, &points);
}

static int
keep_positions(struct space *target, struct ranges *ranges, bool as_points)
{
    if (!ranges->list.count)
        selection_set_none(target);
    if (!ranges->list.count || !target->rank)
        return 0;
    if (as_points || target->kind == SELECTION_POINTS)
        return keep_as_points(target, ranges);
    AUTO_SPANS struct span_list *whole = NULL;
    struct span_list *kept;
    TRY(hyperslab_spans(target, &whole));
    TRY(pick_positions(whole, 0, ranges, &kept));
    hyperslab_set_spans(target, kept);
    return 0;
}

static int
project_points(const struct space *source, const struct space *window, struct space *target)
{
    AUTO_SPANS struct span_list *inside = NULL;
    if (window->kind == SELECTION_POINTS)
        TRY(hyperslab_spans(window, &inside));
    AUTO(ranges) ranges = {0};
    for (hsize_t i = 0; i < source->nselected; i++) {
        const hsize_t *point = source->points + i * source->rank;
        if (inside ? spans_meet_block(inside, point, point) : selection_meets_block(window, point, point))
            TRY(ranges_add(&ranges, i, 1));
    }
    return keep_positions(target, &ranges, true);
}

static int
project_hyperslab(const struct space *source, const struct space *window, struct space *target)
{
    LOCAL_SPACE(part);
    TRY(space_init_copy(&part, source));
    TRY(selection_combine(&part, H5S_SELECT_AND, window));
    bool has_points = window->kind == SELECTION_POINTS || target->kind == SELECTION_POINTS;
    if (!part.nselected)
        selection_set_none(target);
    if (!part.nselected || !source->rank || (part.nselected == source->nselected && !has_points))
        return 0;
    if (part.kind == SELECTION_REGULAR && !has_points && selection_same_shape(source, target))
        return move_part(source, &part, target);
    AUTO_SPANS struct span_list *whole = NULL;
    AUTO_SPANS struct span_list *inside = NULL;
    AUTO(ranges) ranges = {0};
    TRY(hyperslab_spans(source, &whole));
    TRY(hyperslab_spans(&part, &inside));
    TRY(find_positions(whole, inside, 0, &ranges));
    return keep_positions(target, &ranges, has_points);
}

int
selection_project(const struct space *source, const struct space *target, const struct space *window, struct space *out)
{
    TRY(space_init_copy(out, target));
    if (source->nselected != target->nselected || source->is_unlimited)
        return FAIL(ARGS, BADVALUE, "the source and the destination do not select the same finite number of elements");
    if (source->rank != window->rank)
        return FAIL(ARGS, BADVALUE, "the source has rank %u, but what it is intersected with has rank %u", source->rank,
                    window->rank);
    TRY(selection_apply_offset(out));
    if (window->kind == SELECTION_ALL && window->nselected && selection_fits(source, window->dims))
        return 0;
    LOCAL_SPACE(moved);
    if (source->has_offset) {
        TRY(space_init_copy(&moved, source));
        TRY(selection_apply_offset(&moved));
        source = &moved;
    }
    return source->kind == SELECTION_POINTS ? project_points(source, window, out)
                                            : project_hyperslab(source, window, out);
}

int
selection_slice(const struct space *space, hsize_t first, hsize_t count, struct space *out)
{
    LOCAL_SPACE(positions);
    LOCAL_SPACE(window);
    TRY(space_init(&positions, 1, &space->nselected, NULL));
    space_init_extent(&window, &positions);
    selection_set_block(&window, &first, &count);
    return selection_project(&positions, space, &window, out);
}
