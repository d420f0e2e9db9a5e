/*
 * Plans regular hyperslabs, and "all" as one of them.
 *
 * The part of an axis that lies in a tile is at most a cut block, some whole blocks, and another cut block. Each choice
 * of one such segment for every axis is a nest of strided loops, which is merged as far as both sides allow.
 */
#include "transfer/planner.h"

struct segment {
    hsize_t start; /* within the tile */
    hsize_t index; /* of its first coordinate among those that the axis selects */
    hsize_t count, block;
};

struct dimension {
    struct axis axis;
    uint64_t memory_step; /* between consecutive selected coordinates */
    hsize_t next;         /* the first selected coordinate after the current tile; HSIZE_UNDEF if there is none */
    hsize_t nselected;    /* in the current tile */
    unsigned nsegments, chosen;
    struct segment segments[3];
};

struct loop {
    uint64_t count, file_step, memory_step;
};

static void
segment_add(struct dimension *dimension, struct segment segment)
{
    dimension->segments[dimension->nsegments++] = segment;
    dimension->nselected += segment.count * segment.block;
}

/* Cuts the axis by the tile that holds a selected coordinate, the first that the tile has. Returns the tile's place. */
static hsize_t
dimension_enter_tile(struct dimension *dimension, hsize_t first, hsize_t tile_length)
{
    const struct axis *axis = &dimension->axis;
    const hsize_t place = first < tile_length ? 0 : first / tile_length, origin = place * tile_length;
    const hsize_t last = origin + MIN(tile_length - 1, ~origin);
    hsize_t number = axis->count == 1 ? 0 : (first - axis->start) / axis->stride;
    hsize_t at = first, into = first - axis->start - number * axis->stride;
    dimension->nsegments = dimension->chosen = 0;
    dimension->nselected = 0;
    while (number < axis->count && at <= last) {
        struct segment segment = {at - origin, number * axis->block + into, 1, MIN(axis->block - into, last - at + 1)};
        if (segment.block == axis->block && axis->count > 1)
            segment.count = MIN(axis->count - number, (last - at + 1 - axis->block) / axis->stride + 1);
        segment_add(dimension, segment);
        into += segment.block;
        if (into == axis->block) {
            number += segment.count;
            into = 0;
        }
        at = axis->start + number * axis->stride + into;
    }
    dimension->next = number < axis->count ? at : HSIZE_UNDEF;
    return place;
}

/* Loops are listed innermost first. */
static inline void
loop_add(struct loop *loops, unsigned *nloops, struct loop outer)
{
    struct loop *inner = &loops[*nloops - 1];
    if (outer.count == 1)
        return;
    if (outer.file_step == inner->count * inner->file_step && outer.memory_step == inner->count * inner->memory_step)
        inner->count *= outer.count;
    else
        loops[(*nloops)++] = outer;
}

static int
emit_loops(struct planner *planner, struct piece piece, const struct loop *loops, unsigned nloops)
{
    const struct loop *outer = &loops[nloops - 1];
    for (uint64_t i = 0; i < outer->count; i++, piece.file += outer->file_step, piece.memory += outer->memory_step)
        TRY(nloops == 1 ? planner_emit(planner, piece) : emit_loops(planner, piece, loops, nloops - 1));
    return 0;
}

static int
emit_chosen_segments(struct planner *planner, const struct dimension *dimensions)
{
    struct loop loops[2 * H5S_MAX_RANK + 1];
    struct piece piece = {0};
    unsigned nloops = 1;
    loops[0] = (struct loop){1, 1, 1};
    for (unsigned d = planner->rank; d-- > 0;) {
        const struct dimension *dimension = &dimensions[d];
        const struct segment *segment = &dimension->segments[dimension->chosen];
        const uint64_t file_step = planner->tile_steps[d], memory_step = dimension->memory_step;
        piece.file += segment->start * file_step;
        piece.memory += segment->index * memory_step;
        loop_add(loops, &nloops, (struct loop){segment->block, file_step, memory_step});
        loop_add(loops, &nloops,
                 (struct loop){segment->count, dimension->axis.stride * file_step, segment->block * memory_step});
    }
    if (nloops == 1)
        loops[nloops++] = (struct loop){1, loops[0].count, loops[0].count};
    piece.length = loops[0].count;
    piece.count = loops[1].count;
    piece.file_step = loops[1].file_step;
    piece.memory_step = loops[1].memory_step;
    return nloops == 2 ? planner_emit(planner, piece) : emit_loops(planner, piece, loops + 2, nloops - 2);
}

static int
emit_tile(struct planner *planner, struct dimension *dimensions)
{
    hsize_t nselected = 1;
    for (unsigned d = 0; d < planner->rank; d++)
        nselected *= dimensions[d].nselected;
    planner_begin_tile(planner, nselected);
    for (unsigned d = 1; d > 0;) {
        TRY(emit_chosen_segments(planner, dimensions));
        for (d = planner->rank; d > 0 && ++dimensions[d - 1].chosen == dimensions[d - 1].nsegments; d--)
            dimensions[d - 1].chosen = 0;
    }
    return planner_flush(planner);
}

/*
 * A memory selection of the file selection's shape, evenly spaced along each axis, is a linear function of the
 * selected coordinates' indexes just as packed memory is. Ghost cells around a block are the usual case.
 */
static void
follow_memory_shape(struct planner *planner, struct dimension *dimensions)
{
    const struct space *memory = planner->scattered_memory;
    if (!memory || memory->kind != SELECTION_REGULAR)
        return;
    uint64_t steps[H5S_MAX_RANK] = {0}, start = 0, step = 1;
    unsigned d = planner->rank;
    for (unsigned m = memory->rank; m-- > 0; step *= memory->dims[m]) {
        const struct axis *axis = &memory->axes[m];
        start += (axis->start + (hsize_t)space_offset(memory, m)) * step;
        if (axis->count * axis->block == 1)
            continue;
        while (d > 0 && dimensions[d - 1].axis.count * dimensions[d - 1].axis.block == 1)
            d--;
        if (d-- == 0 || (axis->count > 1 && axis->block > 1) ||
            dimensions[d].axis.count * dimensions[d].axis.block != axis->count * axis->block)
            return;
        steps[d] = axis->count > 1 ? axis->stride * step : step;
    }
    for (d = 0; d < planner->rank; d++)
        dimensions[d].memory_step = steps[d];
    planner->scattered_memory = NULL;
    planner->memory_start = start;
}

int
plan_regular(struct planner *planner)
{
    const struct space *file = planner->plan->file_space;
    const hsize_t *tile_dims = planner->plan->tile_dims;
    struct dimension dimensions[H5S_MAX_RANK];
    uint64_t step = 1;
    for (unsigned d = planner->rank; d-- > 0;) {
        struct axis *axis = &dimensions[d].axis;
        *axis = (struct axis){0, 1, 1, file->dims[d]};
        if (file->kind == SELECTION_REGULAR) {
            *axis = file->axes[d];
            axis->start += (hsize_t)space_offset(file, d);
        }
        dimensions[d].memory_step = step;
        step *= axis->count * axis->block;
    }
    follow_memory_shape(planner, dimensions);
    for (unsigned d = 0;;) {
        for (; d < planner->rank; d++)
            planner->place[d] = dimension_enter_tile(&dimensions[d], dimensions[d].axis.start, tile_dims[d]);
        TRY(emit_tile(planner, dimensions));
        while (d > 0 && dimensions[d - 1].next == HSIZE_UNDEF)
            d--;
        if (d == 0)
            return 0;
        planner->place[d - 1] = dimension_enter_tile(&dimensions[d - 1], dimensions[d - 1].next, tile_dims[d - 1]);
    }
}
