/* Bitmaps with a bit for each byte of a page, which say what a round of writes has touched. */
#ifndef TRANSFER_COVERAGE_H
#define TRANSFER_COVERAGE_H

#include "base/base.h"

void coverage_mark_many(uint64_t *bits, size_t offset, size_t length, size_t count, size_t step);

/* count runs of length bytes, step apart, from an offset. */
static inline void
coverage_mark(uint64_t *bits, size_t offset, size_t length, size_t count, size_t step)
{
    if (count == 1 && offset % 64 + length <= 64)
        bits[offset / 64] |= UINT64_MAX >> (64 - length) << offset % 64;
    else
        coverage_mark_many(bits, offset, length, count, step);
}

/* The first offset in [from, end) that is marked, or is not; end if there is none. */
static inline size_t
coverage_find(const uint64_t *bits, size_t from, size_t end, bool marked)
{
    const uint64_t flip = marked ? 0 : UINT64_MAX;
    for (size_t at = from; at < end; at = (at / 64 + 1) * 64) {
        uint64_t word = (bits[at / 64] ^ flip) >> at % 64;
        if (word)
            return MIN(end, at + (size_t)__builtin_ctzll(word));
        /* Long runs are passed four words at a time. */
        for (const uint64_t *next = bits + at / 64 + 1;
             at + 5 * 64 <= end && !((next[0] ^ flip) | (next[1] ^ flip) | (next[2] ^ flip) | (next[3] ^ flip));
             next += 4)
            at += 4 * 64;
    }
    return end;
}

/* Whether [from, end) holds more than so many separate marked runs. */
bool coverage_has_more_runs(const uint64_t *bits, size_t from, size_t end, size_t count);

void coverage_clear(uint64_t *bits, size_t from, size_t end);

#endif
