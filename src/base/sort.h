/* A stable sort in linear time, for the long lists of addresses and chunk numbers that transfers make. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

struct keyed {
    uint64_t key, value;
};

int sort_keyed(struct keyed *items, size_t count);

#endif
