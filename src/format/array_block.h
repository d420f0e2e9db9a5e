/*
 * The blocks that fixed and extensible arrays have in common. Each but a page starts with a signature, version 0 and
 * the client (1 for filtered chunks); each but a header and a page goes on with the header's address; each ends in a
 * checksum. A paged data block is such a prefix followed by its pages, in one allocation, and a bitmap elsewhere says
 * which pages have been written.
 */
#ifndef FORMAT_ARRAY_BLOCK_H
#define FORMAT_ARRAY_BLOCK_H

#include "format/array.h"

enum {
    ARRAY_PREFIX_NBYTES = 6,
    ARRAY_CHECKSUM_NBYTES = 4
};

struct array_block_kind {
    struct block_kind block;
    const char *signature; /* NULL for a page */
    bool is_header;
    unsigned height;
};

static inline size_t
array_address_nbytes(const struct array *array)
{
    return array->container->encoding.address_nbytes;
}

/* Where the fields of a block below the header start. */
static inline size_t
array_body_offset(const struct array *array)
{
    return ARRAY_PREFIX_NBYTES + array_address_nbytes(array);
}

struct block *array_block_load(const struct array *array, const struct array_block_kind *kind, haddr_t addr,
                               hsize_t nbytes);
/* In new space of that size and extra_nbytes more. */
struct block *array_block_create(const struct array *array, const struct array_block_kind *kind, hsize_t nbytes,
                                 hsize_t extra_nbytes);
void array_clear_elements(const struct array *array, uint8_t *elements, hsize_t count);

/* The pages that follow a data block's prefix. The last may be short. */
struct array_pages {
    haddr_t addr;
    hsize_t first, count; /* of their elements */
    unsigned page_bits;
    struct block *bitmap_block;
    uint8_t *bitmap;
    hsize_t first_bit;
};

/* UINT64_MAX if the size overflows. */
hsize_t array_pages_nbytes(const struct array *array, hsize_t count, unsigned page_bits);
/* Sets all of *out but the header. */
int array_pages_locate(const struct array *array, const struct array_pages *pages, hsize_t index, bool makes,
                       struct array_page *out);
/* Drops them from the cache. */
void array_pages_forget(const struct array *array, const struct array_pages *pages);

#endif
