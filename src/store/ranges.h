/*
 * An ordered set of byte ranges, for free space. Zero-initialise it. Every operation takes logarithmic time, and every
 * answer depends only on which ranges the set holds, not on how it came to hold them.
 */
#ifndef STORE_RANGES_H
#define STORE_RANGES_H

#include "base/base.h"

/* start + nbytes must not overflow. */
struct range {
    uint64_t start, nbytes;
};

static inline uint64_t
range_end(struct range range)
{
    return range.start + range.nbytes;
}

struct ranges {
    struct range_node *root;
    size_t count;
    uint64_t nbytes; /* of all ranges */
    /* If not 0, ranges that only touch at a multiple of this stay apart. */
    uint64_t boundary;
};

/* Adds the range, merged with all that it touches or overlaps. *merged, if not NULL, is the range that now holds it. */
int ranges_add(struct ranges *set, struct range range, struct range *merged);
/* Takes out a range that lies within one range of the set. It can fail only if it cuts that range in two. */
int ranges_remove(struct ranges *set, struct range range);
void ranges_release(struct ranges *set);

/* Each of these says whether there is such a range. The lowest that is at least this large: */
bool ranges_first_fit(const struct ranges *set, uint64_t nbytes, struct range *out);
/* The smallest of the lowest few that are: */
bool ranges_good_fit(const struct ranges *set, uint64_t nbytes, struct range *out);
/* The lowest that ends after the position. Walk with: for (r = {0}; ranges_next(set, range_end(r), &r);) */
bool ranges_next(const struct ranges *set, uint64_t position, struct range *out);
/* The highest that starts before the position. */
bool ranges_previous(const struct ranges *set, uint64_t position, struct range *out);

/* Whether one range of the set holds all of it; whether any holds some of it. */
bool ranges_contain(const struct ranges *set, struct range range);
bool ranges_overlap(const struct ranges *set, struct range range);

#endif
