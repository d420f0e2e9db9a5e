/* Dealing units of work out to the ranks as trials, and delivering their text in order. */
#ifndef H5DIFF_SHARE_H
#define H5DIFF_SHARE_H

#include "h5diff/diff.h"

struct outcome {
    uint64_t count, findings, text_nbytes;
};

/* Zero-initialise it. */
struct share {
    struct outcome *outcomes; /* of all units, on every rank */
    struct transcript spool;
};

/*
 * Collective. Each rank tries its share of units; what attempt returns is the outcome's count. Without attempt this
 * rank's trials fail. Returns -1, with the comparison broken, if any rank could not keep its text.
 */
int share_run(struct diff *diff, struct share *share, uint64_t nunits, uint64_t (*attempt)(void *data, uint64_t unit),
              void *data);
/* Collective, for each unit in order. The first rank's is_wanted says whether the text is printed or dropped. */
void share_deliver(struct diff *diff, struct share *share, uint64_t unit, bool is_wanted);
/* Collective, after the last delivery. */
int share_finish(struct diff *diff, struct share *share);
void share_release(struct share *share);

/* Collective. Whether all ranks have the same value. */
bool share_agree(const struct diff *diff, uint64_t value);

#endif
