/*
 * The lists of a batch, and the rounds that move what they hold through the window.
 *
 * Every round begins with a vote of all ranks, whatever purpose each has, and a failure on one ends the rounds on all.
 */
#ifndef TRANSFER_ROUNDS_H
#define TRANSFER_ROUNDS_H

#include "base/sort.h"
#include "transfer/batch.h"
#include "transfer/long_runs.h"
#include "transfer/window.h"

enum {
    MAX_NPARTS = 1 << 15
};

/* A piece that lies within one page. */
struct part {
    uint8_t *memory;
    size_t memory_step;
    uint32_t offset, length, count, file_step;
};

/* Consecutive parts of one page. It is stored as a struct keyed, under the page's number. */
union stretch {
    struct {
        uint16_t first, count, low, last;
    };
    uint64_t value;
};

struct batch_lists {
    VECTOR(struct part) parts, spare_parts;
    VECTOR(struct keyed) stretches;
    size_t nmoved_stretches, nmoved_parts; /* once sorted, the first ones have been moved */
    uint64_t open_page;
    union stretch open; /* the stretch that is growing; its count is 0 if there is none */
    struct long_runs long_runs;
    uintptr_t reclaimed_from, reclaimed_to;
    struct window private_window, shared_window;
};

/* With the first two, a rank has more pieces to come. */
enum purpose {
    MAKE_ROOM,
    RECLAIM,
    DRAIN,
    FINISH
};

static inline int
close_stretch(struct batch_lists *lists)
{
    if (lists->open.count)
        TRY(VECTOR_PUSH(&lists->stretches, (struct keyed){lists->open_page, lists->open.value}));
    lists->open.count = 0;
    return 0;
}

/* Joins rounds until this rank has what it came for. The batch must have lists, unless status says that it has failed.
 */
int rounds_run(struct batch *batch, enum purpose purpose, int status);

#endif
