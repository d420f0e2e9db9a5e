/*
 * The inside of a fractal heap (format specification III.G), for the files that implement it.
 *
 * Managed objects lie in a linear space that is cut into rows of equal blocks: two rows of the starting size, then
 * each row twice the one before. A block beyond the largest direct size is an indirect one, and is cut in the same way.
 * The view is the truth while the header's block is changed; sealing the block encodes it.
 */
#ifndef FORMAT_FRACTAL_VIEW_H
#define FORMAT_FRACTAL_VIEW_H

#include "format/fractal_heap.h"
#include "format/free_list.h"
#include "format/whole.h"
#include "store/ranges.h"

enum {
    HEAP_HUGE_IDS_WRAPPED = 0x01,
    HEAP_SUMS_BLOCKS = 0x02,
    HEAP_HEADER_HEIGHT = 100,
    FILTERED_MAX_NBYTES = 1 << 26 /* of a block or object once its filters are undone */
};

/* Where a direct block or a huge object is stored. The last two fields matter only with filters. */
struct heap_place {
    haddr_t addr;
    hsize_t stored_nbytes;
    uint32_t filter_mask;
};

struct fractal_heap {
    struct container *container;
    struct block *block;
    /* The header. */
    unsigned id_nbytes, filters_nbytes, flags;
    uint32_t max_managed_nbytes;
    hsize_t last_huge_id;
    haddr_t huge_tree, manager;
    hsize_t free_nbytes, space_nbytes, allocated_nbytes, next_offset, managed_count;
    hsize_t huge_nbytes, huge_count, tiny_nbytes, tiny_count;
    unsigned width, address_bits, first_root_rows, root_rows;
    hsize_t start_nbytes, max_direct_nbytes;
    struct heap_place root;
    struct pipeline pipeline;
    /* What follows from it. */
    unsigned offset_nbytes, length_nbytes; /* of the fields of a managed ID */
    unsigned first_row_bits, space_bits, direct_rows;
    /* The free-space manager, read at the first change. */
    bool knows_free;
    struct free_list list;
    struct ranges free;
    uint8_t *newest;        /* see fractal_heap_newest */
    hsize_t no_hole_nbytes; /* if not 0, no block of this size or more is missing before next_offset */
};

/* The view of a block or object that has filters. */
struct unfiltered {
    size_t nbytes;
    uint8_t bytes[];
};

/* fractal_heap.c */

int heap_modify(struct fractal_heap *heap);
/* Gives a block its view, unless it has one. */
struct unfiltered *heap_unfilter(struct fractal_heap *heap, struct block *block, uint32_t filter_mask, hsize_t nbytes);

/* fractal_blocks.c */

struct direct_block {
    struct block *block;
    uint8_t *bytes; /* without filters */
    hsize_t offset, nbytes;
    struct block *parent; /* NULL for the root */
    uint8_t *entry;       /* in the parent */
};

size_t direct_head_nbytes(const struct fractal_heap *heap);
/* The block that holds an offset; none is an error. */
int direct_load(struct fractal_heap *heap, hsize_t offset, struct direct_block *out);
/* Adds the first missing block that has room for an object of that size. */
int direct_create(struct fractal_heap *heap, size_t object_nbytes, struct direct_block *out);
/* Changes bytes at a heap offset; NULL writes zeros. */
int direct_write(struct fractal_heap *heap, struct direct_block *direct, hsize_t offset, const void *bytes,
                 size_t nbytes);
/* Frees an empty block, unless it holds the table's shape together: 1 if it did, else 0. */
int direct_delete(struct fractal_heap *heap, const struct direct_block *direct);
int heap_blocks_delete(struct fractal_heap *heap);
int heap_indirect_nbytes(struct fractal_heap *heap, hsize_t *out);

/* fractal_huge.c */

int huge_read(struct fractal_heap *heap, const uint8_t *id, struct cursor *out);
int huge_insert(struct fractal_heap *heap, const void *bytes, size_t nbytes, uint8_t *id);
int huge_remove(struct fractal_heap *heap, const uint8_t *id);
int huge_write(struct fractal_heap *heap, const uint8_t *id, size_t offset, const void *bytes, size_t nbytes);
int huge_delete_all(struct fractal_heap *heap);
int huge_tree_nbytes(struct fractal_heap *heap, hsize_t *out);

/* fractal_space.c. heap->free may be changed between loading and saving. */

int heap_space_load(struct fractal_heap *heap);
int heap_space_save(struct fractal_heap *heap);
int heap_space_delete(struct fractal_heap *heap);
int heap_space_nbytes(struct fractal_heap *heap, hsize_t *out);

#endif
