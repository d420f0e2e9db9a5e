/*
 * Moves pieces of any size and order between memory and the file in few, large requests, in bounded memory.
 *
 * Long runs go straight from and to the caller's memory. Short ones are sorted by page and pass through a window, in
 * rounds. In a collective batch every round is joined by all ranks, whichever of the calls below each is in; so the
 * ranks need not agree on how much they add or when they drain, only on calling batch_finish. Memory that a piece
 * names must stay as it is until it has been moved.
 */
#ifndef TRANSFER_BATCH_H
#define TRANSFER_BATCH_H

#include "store/store.h"
#include "transfer/piece.h"
#include "transfer/transfer.h"

/* Set the first five members and leave the rest zero. */
struct batch {
    struct store *store;
    enum transfer_direction direction;
    struct comm *comm;              /* NULL for a process alone */
    bool makes_collective_requests; /* hands extents to MPI-IO collectively */
    bool fills_holes;               /* see window_write_share */
    bool has_failed;                /* and every rank knows it */
    bool held_may_overlap;
    struct piece held; /* the latest piece, in bytes, which the next may prolong */
    struct batch_lists *lists;
};

/* Where the units of a list of pieces lie. */
struct piece_frame {
    size_t unit_nbytes;
    haddr_t addr;
    const void *memory;
    bool may_overlap; /* with each other; the later piece then wins. Overlaps with other lists need a drain between
                         them. */
};

int batch_add(struct batch *batch, const struct piece_frame *frame, const struct piece *pieces, size_t count);

/* Afterwards everything that this rank has added has been moved. */
int batch_drain(struct batch *batch);

/*
 * For a collective batch. Afterwards the pieces that lie in that memory have been moved. Unlike a drain, it lets pages
 * wait for ranks that have yet to add their parts of them.
 */
int batch_reclaim(struct batch *batch, const void *memory, size_t nbytes);

/*
 * Drains and frees the batch. status says whether this rank has failed otherwise; a collective batch returns the same
 * on every rank. A process alone may let other threads in during a long read.
 */
int batch_finish(struct batch *batch, int status);

/* Frees the lists that are kept from one batch to the next. */
void batch_drop_spare(void);

#endif
