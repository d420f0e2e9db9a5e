/* Runs that are long enough to go straight between the caller's memory and the file. */
#ifndef TRANSFER_LONG_RUNS_H
#define TRANSFER_LONG_RUNS_H

#include "store/raw.h"
#include "transfer/transfer.h"

/* In any order, but not overlapping. */
struct long_runs {
    VECTOR(struct extent) extents;
};

/* Moves and forgets them. With may_pause a long read lets other threads in, and is shared among the workers. */
int long_runs_move(struct long_runs *runs, struct store *store, enum transfer_direction direction, bool collective,
                   bool may_pause);
void long_runs_release(struct long_runs *runs);

#endif
