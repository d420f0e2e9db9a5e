/* Plans irregular hyperslabs, by walking the part of their span lists that each tile holds. */
#include "space/spans.h"
#include "transfer/planner.h"

/* The current tile along one dimension, in the selection's own coordinates, which lack the offset. */
struct range {
    hsize_t low, high;
    hsize_t shift; /* added to a coordinate, it gives the one within the tile */
};

struct walk {
    struct planner *planner;
    const struct span_list *top;
    struct range ranges[H5S_MAX_RANK];
};

#define SPANS_WITHIN(span, list, range)                                       \
    for (const struct span *span = spans_find_coordinate(list, (range)->low); \
         span < (list)->spans + (list)->count && span->low <= (range)->high; span++)

/* The lowest selected coordinate of a dimension from a point on, within the ranges of the dimensions before it. */
static hsize_t
next_selected(const struct walk *walk, const struct span_list *list, unsigned depth, unsigned dimension, hsize_t from)
{
    if (depth == dimension) {
        const struct span *span = spans_find_coordinate(list, from);
        return span < list->spans + list->count ? MAX(span->low, from) : HSIZE_UNDEF;
    }
    hsize_t lowest = HSIZE_UNDEF;
    SPANS_WITHIN (span, list, &walk->ranges[depth]) {
        hsize_t next = next_selected(walk, span->down, depth + 1, dimension, from);
        lowest = MIN(lowest, next);
        if (lowest == from)
            break;
    }
    return lowest;
}

/* rows repeats the last dimension's runs: its starts, count and steps describe the rows that share this list. */
static int
emit_spans(const struct walk *walk, const struct span_list *list, unsigned d, struct piece rows)
{
    const struct range *range = &walk->ranges[d];
    const uint64_t file_step = walk->planner->tile_steps[d];
    SPANS_WITHIN (span, list, range) {
        const hsize_t low = MAX(span->low, range->low), length = MIN(span->high, range->high) - low + 1;
        const hsize_t nbelow = span->down ? span->down->nelements : 1;
        struct piece piece = rows;
        piece.file += (low + range->shift) * file_step;
        piece.memory += span->nbefore + (low - span->low) * nbelow;
        if (!span->down) {
            piece.length = length;
            TRY(planner_emit(walk->planner, piece));
        } else if (d + 2 == walk->planner->rank) {
            TRY(emit_spans(walk, span->down, d + 1,
                           (struct piece){piece.file, piece.memory, 0, length, file_step, nbelow}));
        } else {
            for (hsize_t i = 0; i < length; i++, piece.file += file_step, piece.memory += nbelow)
                TRY(emit_spans(walk, span->down, d + 1, piece));
        }
    }
    return 0;
}

static int
visit_tiles(struct walk *walk, unsigned d)
{
    struct planner *planner = walk->planner;
    if (d == planner->rank) {
        planner_begin_tile(planner, 0);
        TRY(emit_spans(walk, walk->top, 0, (struct piece){.count = 1, .file_step = 1, .memory_step = 1}));
        return planner_flush(planner);
    }
    const hsize_t offset = (hsize_t)space_offset(planner->plan->file_space, d), length = planner->plan->tile_dims[d];
    for (hsize_t first = next_selected(walk, walk->top, 0, d, 0); first != HSIZE_UNDEF;) {
        const hsize_t place = (first + offset) / length, into = first + offset - place * length;
        const hsize_t last = first + MIN(length - 1 - into, ~first - 1);
        planner->place[d] = place;
        walk->ranges[d] = (struct range){first, last, into - first};
        TRY(visit_tiles(walk, d + 1));
        first = next_selected(walk, walk->top, 0, d, last + 1);
    }
    return 0;
}

int
plan_spans(struct planner *planner)
{
    struct walk walk = {.planner = planner, .top = planner->plan->file_space->spans};
    return visit_tiles(&walk, 0);
}
