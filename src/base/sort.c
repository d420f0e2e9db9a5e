#include "base/sort.h"

#include "base/base.h"

enum {
    DIGIT_NBITS = 10,
    NDIGITS = 1 << DIGIT_NBITS,
    FEW = 48
};

static void
insertion_sort(struct keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        struct keyed item = items[i];
        size_t j = i;
        for (; j && items[j - 1].key > item.key; j--)
            items[j] = items[j - 1];
        items[j] = item;
    }
}

static void
sort_by_digit(const struct keyed *from, struct keyed *to, size_t count, uint64_t lowest, unsigned shift)
{
    size_t starts[NDIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[((from[i].key - lowest) >> shift) % NDIGITS + 1]++;
    for (size_t digit = 1; digit < NDIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[((from[i].key - lowest) >> shift) % NDIGITS]++] = from[i];
}

int
sort_keyed(struct keyed *items, size_t count)
{
    if (count <= FEW) {
        insertion_sort(items, count);
        return 0;
    }
    uint64_t lowest = items[0].key, highest = lowest;
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        is_sorted &= items[i].key >= highest;
        lowest = MIN(lowest, items[i].key);
        highest = MAX(highest, items[i].key);
    }
    if (is_sorted)
        return 0;
    AUTO_FREE struct keyed *spare = memory_allocate(count, sizeof *spare);
    TRY_POINTER(spare);
    struct keyed *from = items, *to = spare;
    for (unsigned shift = 0; shift < 64 && (highest - lowest) >> shift; shift += DIGIT_NBITS) {
        sort_by_digit(from, to, count, lowest, shift);
        struct keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    return 0;
}
