#include "space/selection.h"

#include "space/hyperslab.h"

void
selection_set_all(struct space *space)
{
    selection_reset(space, SELECTION_ALL, space->nelements);
}

void
selection_set_none(struct space *space)
{
    selection_reset(space, SELECTION_NONE, 0);
}

void
selection_set_block(struct space *space, const hsize_t *start, const hsize_t *sizes)
{
    if (!space->rank) {
        selection_set_all(space);
        return;
    }
    for (unsigned d = 0; d < space->rank; d++)
        space->axes[d] = (struct axis){start[d], 1, 1, sizes[d]};
    hyperslab_set_axes(space, space->axes);
}

/* Moves the points to memory with that much room before and after them. */
static int
make_room(struct space *space, size_t nkept, size_t before, size_t after)
{
    size_t point_nbytes = space->rank * sizeof(hsize_t), capacity;
    if (add_overflows(before + nkept, after, &capacity))
        capacity = SIZE_MAX;
    hsize_t *memory;
    TRY_POINTER(memory = memory_allocate(capacity, point_nbytes));
    if (nkept)
        memcpy(memory + before * space->rank, space->points, nkept * point_nbytes);
    selection_reset(space, SELECTION_POINTS, nkept);
    space->points = memory + before * space->rank;
    space->points_before = before;
    space->points_after = after;
    return 0;
}

int
selection_add_points(struct space *space, H5S_seloper_t operation, size_t count, const hsize_t *coordinates)
{
    if (!space->rank)
        return FAIL(ARGS, BADTYPE, "a dataspace without dimensions has no points");
    if (!coordinates || !count || count > SIZE_MAX / 4)
        return FAIL(ARGS, BADVALUE, "no points are given, or more than memory can hold");
    if (operation != H5S_SELECT_SET && operation != H5S_SELECT_APPEND && operation != H5S_SELECT_PREPEND)
        return FAIL(ARGS, UNSUPPORTED, "%d is not an operation on points", (int)operation);
    size_t nkept = operation != H5S_SELECT_SET && space->kind == SELECTION_POINTS ? space->nselected : 0;
    hsize_t *place;
    if (nkept && operation == H5S_SELECT_PREPEND) {
        if (space->points_before < count)
            TRY(make_room(space, nkept, count + nkept, space->points_after));
        space->points_before -= count;
        place = space->points -= count * space->rank;
    } else {
        if (!nkept || space->points_after < count)
            TRY(make_room(space, nkept, nkept ? space->points_before : 0, count + nkept));
        space->points_after -= count;
        place = space->points + nkept * space->rank;
    }
    memcpy(place, coordinates, count * space->rank * sizeof *coordinates);
    space->nselected += count;
    for (unsigned d = 0, rank = space->rank; d < rank; d++) {
        struct point_range range = nkept ? space->point_ranges[d] : (struct point_range){H5S_UNLIMITED, 0};
        for (size_t i = 0; i < count; i++)
            range = (struct point_range){MIN(range.low, place[i * rank + d]), MAX(range.high, place[i * rank + d])};
        space->point_ranges[d] = range;
    }
    return 0;
}

void
selection_set_offset(struct space *space, const hssize_t *offset)
{
    space->was_offset = false;
    for (unsigned d = 0; d < space->rank; d++) {
        space->offset[d] = offset ? offset[d] : 0;
        space->was_offset |= space->offset[d] != 0;
    }
    space->has_offset = space->was_offset && space->kind != SELECTION_ALL;
}

int
selection_copy(struct space *space, const struct space *other)
{
    if (space == other)
        return 0;
    if (other->kind == SELECTION_ALL || other->kind == SELECTION_NONE) {
        selection_reset(space, other->kind, other->kind == SELECTION_ALL ? space->nelements : 0);
    } else if (space->rank != other->rank) {
        return FAIL(DATASPACE, BADRANGE, "a selection of rank %u does not suit a dataspace of rank %u", other->rank,
                    space->rank);
    } else if (other->kind == SELECTION_POINTS) {
        TRY(selection_add_points(space, H5S_SELECT_SET, other->nselected, other->points));
    } else {
        selection_reset(space, other->kind, other->nselected);
        space->is_unlimited = other->is_unlimited;
        space->spans = spans_retain(other->spans);
        space->merged_axes = other->merged_axes;
        for (unsigned d = 0; d < space->rank && other->kind == SELECTION_REGULAR; d++) {
            space->axes[d] = other->axes[d];
            space->given_strides[d] = other->given_strides[d];
        }
    }
    selection_set_offset(space, other->was_offset && space->rank == other->rank ? other->offset : NULL);
    return 0;
}

/* Moves the box, unless it would leave the range of coordinates. */
static bool
move_box(const struct space *space, const hssize_t *distance, hsize_t *low, hsize_t *high)
{
    for (unsigned d = 0; d < space->rank; d++) {
        bool is_endless = space->is_unlimited && high[d] == H5S_UNLIMITED;
        if (add_overflows(low[d], distance[d], &low[d]) ||
            (!is_endless && (add_overflows(high[d], distance[d], &high[d]) || high[d] == H5S_UNLIMITED)))
            return false;
    }
    return true;
}

static int
moved_out_of_range(void)
{
    return FAIL(DATASPACE, BADRANGE, "the offset moves the selection out of the range of coordinates");
}

int
selection_move(struct space *space, const hssize_t *distance)
{
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK];
    if (space->kind == SELECTION_ALL || !selection_box(space, low, high))
        return 0;
    if (!move_box(space, distance, low, high))
        return moved_out_of_range();
    if (space->kind == SELECTION_SPANS) {
        struct span_list *moved;
        TRY(spans_move(space->spans, distance, &moved));
        hyperslab_set_spans(space, moved);
    } else if (space->kind == SELECTION_REGULAR) {
        for (unsigned d = 0; d < space->rank; d++)
            space->axes[d].start = low[d];
    } else {
        for (unsigned d = 0; d < space->rank; d++) {
            space->point_ranges[d] = (struct point_range){low[d], high[d]};
            for (hsize_t i = 0; i < space->nselected; i++)
                space->points[i * space->rank + d] += (hsize_t)distance[d];
        }
    }
    return 0;
}

int
selection_apply_offset(struct space *space)
{
    if (space->has_offset)
        TRY(selection_move(space, space->offset));
    selection_set_offset(space, NULL);
    return 0;
}

H5S_sel_type
selection_type(const struct space *space)
{
    static const H5S_sel_type types[] = {
        [SELECTION_NONE] = H5S_SEL_NONE,        [SELECTION_ALL] = H5S_SEL_ALL,
        [SELECTION_POINTS] = H5S_SEL_POINTS,    [SELECTION_REGULAR] = H5S_SEL_HYPERSLABS,
        [SELECTION_SPANS] = H5S_SEL_HYPERSLABS,
    };
    return types[space->kind];
}

bool
selection_equal(const struct space *a, const struct space *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == SELECTION_ALL || a->kind == SELECTION_NONE)
        return true;
    if (a->rank != b->rank || a->nselected != b->nselected)
        return false;
    if (a->kind == SELECTION_POINTS)
        return memcmp(a->points, b->points, a->nselected * a->rank * sizeof *a->points) == 0;
    return a->kind == SELECTION_SPANS ? spans_equal(a->spans, b->spans, NULL)
                                      : memcmp(a->axes, b->axes, a->rank * sizeof *a->axes) == 0;
}

bool
selection_box(const struct space *space, hsize_t *low, hsize_t *high)
{
    if (!space->nselected)
        return false;
    for (unsigned d = 0; d < space->rank; d++) {
        if (space->kind == SELECTION_REGULAR) {
            low[d] = space->axes[d].start;
            high[d] = axis_is_unlimited(&space->axes[d]) ? H5S_UNLIMITED : axis_last(&space->axes[d]);
        } else if (space->kind == SELECTION_ALL) {
            low[d] = 0;
            high[d] = space->dims[d] - 1;
        } else {
            low[d] = space->kind == SELECTION_POINTS ? space->point_ranges[d].low : H5S_UNLIMITED;
            high[d] = space->kind == SELECTION_POINTS ? space->point_ranges[d].high : 0;
        }
    }
    if (space->kind == SELECTION_SPANS)
        spans_bound(space->spans, low, high);
    return true;
}

int
selection_bounds(const struct space *space, hsize_t *low, hsize_t *high)
{
    if (!selection_box(space, low, high))
        return FAIL(DATASPACE, BADSELECT, "an empty selection has no bounds");
    return !space->has_offset || move_box(space, space->offset, low, high) ? 0 : moved_out_of_range();
}

static __attribute__((noinline)) bool
box_fits(const struct space *space, const hsize_t *dims)
{
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK];
    if (!selection_box(space, low, high))
        return true;
    if (space->has_offset && !move_box(space, space->offset, low, high))
        return false;
    for (unsigned d = 0; d < space->rank; d++)
        if (high[d] >= dims[d])
            return false;
    return true;
}

bool
selection_fits(const struct space *space, const hsize_t *dims)
{
    if (space->kind != SELECTION_REGULAR || space->has_offset || space->is_unlimited)
        return box_fits(space, dims);
    for (unsigned d = 0; d < space->rank; d++)
        if (axis_last(&space->axes[d]) >= dims[d])
            return false;
    return true;
}

static bool
axis_meets(const struct axis *axis, hsize_t low, hsize_t high)
{
    if (high < axis->start)
        return false;
    /* The last block that starts at or below high. */
    hsize_t start = axis->start + MIN((high - axis->start) / axis->stride, axis->count - 1) * axis->stride;
    return low <= start || low - start < axis->block;
}

bool
selection_meets_block(const struct space *space, const hsize_t *low, const hsize_t *high)
{
    if (!space->nselected)
        return false;
    if (space->kind == SELECTION_SPANS)
        return spans_meet_block(space->spans, low, high);
    struct axis scratch[H5S_MAX_RANK];
    const struct axis *axes = hyperslab_axes(space, scratch);
    for (hsize_t i = 0; i < (axes ? 1 : space->nselected); i++) {
        unsigned d = 0;
        if (axes) {
            while (d < space->rank && axis_meets(&axes[d], low[d], high[d]))
                d++;
        } else {
            const hsize_t *point = space->points + i * space->rank;
            while (d < space->rank && point[d] >= low[d] && point[d] <= high[d])
                d++;
        }
        if (d == space->rank)
            return true;
    }
    return false;
}

/* Whether each element of b is a's at the same position, moved; b lacks a's leading dimensions. */
static bool
elements_correspond(const struct space *a, const struct space *b, const hssize_t *distance)
{
    hsize_t a_point[H5S_MAX_RANK], b_point[H5S_MAX_RANK];
    for (hsize_t i = 0; i < a->nselected; i++) {
        selection_coordinates(a, i, a_point);
        selection_coordinates(b, i, b_point);
        for (unsigned d = 0; d < b->rank; d++)
            if (a_point[a->rank - b->rank + d] + (hsize_t)distance[d] != b_point[d])
                return false;
    }
    return true;
}

bool
selection_same_shape(const struct space *a, const struct space *b)
{
    if (a->rank < b->rank)
        return selection_same_shape(b, a);
    if (a->nselected != b->nselected)
        return false;
    hsize_t a_low[H5S_MAX_RANK], a_high[H5S_MAX_RANK], b_low[H5S_MAX_RANK], b_high[H5S_MAX_RANK];
    if (!selection_box(a, a_low, a_high) || !selection_box(b, b_low, b_high))
        return true;
    unsigned nextra = a->rank - b->rank;
    for (unsigned d = 0; d < nextra; d++)
        if (a_low[d] != a_high[d])
            return false;
    hssize_t distance[H5S_MAX_RANK];
    for (unsigned d = 0; d < b->rank; d++)
        distance[d] = (hssize_t)(b_low[d] - a_low[nextra + d]);
    if (a->kind == SELECTION_POINTS || b->kind == SELECTION_POINTS)
        return elements_correspond(a, b, distance);
    if (a->kind == SELECTION_SPANS || b->kind == SELECTION_SPANS) {
        const struct span_list *list = a->spans;
        for (unsigned d = 0; list && d < nextra; d++)
            list = list->spans[0].down;
        return a->kind == b->kind && spans_equal(list, b->spans, distance);
    }
    struct axis a_scratch[H5S_MAX_RANK], b_scratch[H5S_MAX_RANK];
    const struct axis *a_axes = hyperslab_axes(a, a_scratch) + nextra, *b_axes = hyperslab_axes(b, b_scratch);
    for (unsigned d = 0; d < b->rank; d++)
        if (a_axes[d].stride != b_axes[d].stride || a_axes[d].count != b_axes[d].count ||
            a_axes[d].block != b_axes[d].block)
            return false;
    return true;
}
