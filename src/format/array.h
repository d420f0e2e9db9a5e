/*
 * Fixed and extensible arrays of chunk records, edited in place. An element starts with an address, and one that was
 * never set has the undefined address and zeros. Blocks are made when an element in them is first set.
 */
#ifndef FORMAT_ARRAY_H
#define FORMAT_ARRAY_H

#include "format/layout.h"

/* A plain value that the user fills in. */
struct array {
    struct container *container;
    haddr_t addr; /* of the header */
    bool is_filtered;
    size_t element_nbytes;
    hsize_t count; /* of a fixed array's elements */
};

/* Consecutive elements in one block, or a range of unset ones, for which block is NULL. */
struct array_page {
    hsize_t first, count;
    struct block *block;
    uint8_t *elements;
    struct block *header;
};

struct array_class {
    /* Sets the address. */
    int (*create)(struct array *array, const struct index_settings *settings);
    /* Finds the page of an element. With makes, a missing page is made. The last range ends at HSIZE_UNDEF. */
    int (*locate)(const struct array *array, hsize_t index, bool makes, struct array_page *out);
    /* Comes before each change to an element of a page. */
    int (*modify)(const struct array *array, const struct array_page *page, hsize_t index);
    /* Adds up the size of the array's blocks, and may free them. */
    int (*sweep)(const struct array *array, bool deletes, hsize_t *nbytes);
};

extern const struct array_class fixed_array_class, extensible_array_class;

#endif
