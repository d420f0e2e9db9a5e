#include "transfer/coverage.h"

static inline uint64_t
low_bits(size_t count)
{
    return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline void
mark_run(uint64_t *bits, size_t offset, size_t length)
{
    uint64_t *word = bits + offset / 64;
    size_t in_first = MIN(length, 64 - offset % 64);
    *word++ |= low_bits(in_first) << offset % 64;
    for (length -= in_first; length >= 64; length -= 64)
        *word++ = UINT64_MAX;
    if (length)
        *word |= low_bits(length);
}

/* A step that divides 64 leaves the same pattern in every word but the first and the last. */
static void
mark_pattern(uint64_t *bits, size_t offset, size_t length, size_t count, size_t step)
{
    const size_t end = offset + (count - 1) * step + length, first = offset / 64, last = (end - 1) / 64;
    const unsigned phase = offset % step;
    uint64_t pattern = low_bits(length) * (UINT64_MAX / low_bits(step));
    pattern = phase ? pattern << phase | pattern >> (64 - phase) : pattern;
    bits[first] |= pattern & ~low_bits(offset % 64);
    for (size_t word = first + 1; word < last; word++)
        bits[word] |= pattern;
    bits[last] |= pattern & low_bits(end - 64 * last);
}

void
coverage_mark_many(uint64_t *bits, size_t offset, size_t length, size_t count, size_t step)
{
    if (count == 1 || step == length) {
        mark_run(bits, offset, length * count);
    } else if (step <= 64 && !(step & (step - 1)) && (count - 1) * step > 64) {
        mark_pattern(bits, offset, length, count, step);
    } else {
        for (; count; count--, offset += step)
            mark_run(bits, offset, length);
    }
}

bool
coverage_has_more_runs(const uint64_t *bits, size_t from, size_t end, size_t count)
{
    for (; (from = coverage_find(bits, from, end, true)) < end; count--) {
        if (!count)
            return true;
        from = coverage_find(bits, from, end, false);
    }
    return false;
}

void
coverage_clear(uint64_t *bits, size_t from, size_t end)
{
    memset(bits + from / 64, 0, (divide_up(end, 64) - from / 64) * sizeof *bits);
}
