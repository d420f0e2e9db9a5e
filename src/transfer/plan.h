/*
 * Turns a pair of selections into pieces, by arithmetic alone and in bounded memory.
 *
 * Storage is a grid of tiles: the chunks, or one tile for the whole of any other layout. Tiles come once each, in
 * row-major order, and the pieces of a tile in one or more consecutive lists. Pieces overlap only where a point is
 * selected twice, and then the later selection comes later.
 */
#ifndef TRANSFER_PLAN_H
#define TRANSFER_PLAN_H

#include "space/space.h"
#include "transfer/piece.h"

struct tile {
    const hsize_t *place; /* in the grid */
    bool is_first_list;
    hsize_t nselected;    /* how many different elements of the tile are selected; 0 if that is not known */
    struct piece *pieces; /* the visitor may change them */
    size_t count;
};

struct plan {
    const struct space *file_space;
    const struct space *memory_space; /* NULL if packed */
    const hsize_t *tile_dims;
    int (*visit)(void *data, struct tile *tile);
    void *data;
};

/* The selections must fit their extents and have equally many elements. */
int plan_run(const struct plan *plan);

/* Whether the plan, whose visitor is not used, is one run on both sides. If so, gives that piece and its tile's place.
 */
bool plan_is_one_run(const struct plan *plan, hsize_t *place, struct piece *out);

#endif
