/* What the planners of the three kinds of file selection share. Private to the plan*.c files. */
#ifndef TRANSFER_PLANNER_H
#define TRANSFER_PLANNER_H

#include "transfer/plan.h"

struct planner {
    const struct plan *plan;
    unsigned rank;
    /*
     * If set, the memory side of an emitted piece counts positions in this selection, and is translated here.
     * Otherwise it counts elements of the buffer from memory_start.
     */
    const struct space *scattered_memory;
    uint64_t memory_start;
    struct tile tile;
    hsize_t place[H5S_MAX_RANK];
    hsize_t tile_steps[H5S_MAX_RANK]; /* elements between neighbours within a tile */
    struct piece pieces[PIECE_LIST_COUNT];
};

/* Hands the pieces so far to the visitor. */
int planner_flush(struct planner *planner);
int planner_emit_scattered(struct planner *planner, const struct piece *piece);

/* Before the pieces of the tile at planner->place; planner_flush comes after them. */
static inline void
planner_begin_tile(struct planner *planner, hsize_t nselected)
{
    planner->tile.is_first_list = true;
    planner->tile.nselected = nselected;
}

static inline int
planner_append(struct planner *planner, struct piece piece)
{
    if (UNLIKELY(planner->tile.count == PIECE_LIST_COUNT))
        TRY(planner_flush(planner));
    planner->pieces[planner->tile.count++] = piece;
    return 0;
}

static inline int
planner_emit(struct planner *planner, struct piece piece)
{
    if (UNLIKELY(planner->scattered_memory))
        return planner_emit_scattered(planner, &piece);
    piece.memory += planner->memory_start;
    return planner_append(planner, piece);
}

static inline hssize_t
space_offset(const struct space *space, unsigned dimension)
{
    return space->has_offset ? space->offset[dimension] : 0;
}

int plan_regular(struct planner *planner);
int plan_points(struct planner *planner);
int plan_spans(struct planner *planner);

#endif
