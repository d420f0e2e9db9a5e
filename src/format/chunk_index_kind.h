/*
 * What chunk_index.c and the kinds of index share. A kind is a table of functions; nothing outside these files knows
 * which one a dataset has.
 */
#ifndef FORMAT_CHUNK_INDEX_KIND_H
#define FORMAT_CHUNK_INDEX_KIND_H

#include "format/chunk_index.h"

struct chunk_visitor {
    int (*visit)(void *data, const hsize_t *place, const struct chunk_record *record);
    void *data;
};

/* Each kind embeds this, first, in a struct of its own. */
struct chunk_index {
    const struct chunk_index_kind *kind;
    struct container *container;
    struct layout *layout;
    const hsize_t *dims, *max_dims;
    bool is_filtered;
    unsigned size_nbytes; /* the width in which a stored chunk's size is kept */
};

/* Only open and put are called while the layout's address is undefined. */
struct chunk_index_kind {
    size_t nbytes; /* of the kind's struct, of which only struct chunk_index is initialised */
    int (*open)(struct chunk_index *index);
    /* *out starts as a chunk that is not stored. */
    int (*lookup)(struct chunk_index *index, const hsize_t *place, struct chunk_record *out);
    int (*put)(struct chunk_index *index, const hsize_t *place, const struct chunk_record *record);
    int (*remove)(struct chunk_index *index, const hsize_t *place);
    int (*iterate)(struct chunk_index *index, const struct chunk_visitor *visitor);
    /* Optional. Adds up the size of the index's blocks, and may free them. */
    int (*sweep)(struct chunk_index *index, bool deletes, hsize_t *nbytes);
};

extern const struct chunk_index_kind single_chunk_index, implicit_chunk_index, array_chunk_index, btree1_chunk_index,
    btree2_chunk_index;

#define CHUNK_NOT_STORED ((struct chunk_record){.addr = HADDR_UNDEF})

static inline void
chunk_index_set_addr(struct chunk_index *index, haddr_t addr)
{
    index->layout->addr = addr;
    index->layout->is_changed = true;
}

/* Version 4 indexes store an address and, for filtered chunks, the size and the filter mask. */
static inline size_t
chunk_record_nbytes(const struct chunk_index *index)
{
    return index->container->encoding.address_nbytes + (index->is_filtered ? index->size_nbytes + 4 : 0);
}

static inline struct chunk_record
chunk_record_decode(const struct chunk_index *index, const uint8_t *bytes)
{
    size_t address_nbytes = index->container->encoding.address_nbytes;
    struct chunk_record record = {load_address(bytes, address_nbytes), index->layout->nbytes, 0};
    if (record.addr == HADDR_UNDEF)
        return CHUNK_NOT_STORED;
    if (index->is_filtered) {
        record.nbytes = load_uint(bytes + address_nbytes, index->size_nbytes);
        record.filter_mask = (uint32_t)load_uint(bytes + address_nbytes + index->size_nbytes, 4);
    }
    return record;
}

static inline void
chunk_record_encode(const struct chunk_index *index, const struct chunk_record *record, uint8_t *bytes)
{
    size_t address_nbytes = index->container->encoding.address_nbytes;
    store_address(bytes, address_nbytes, record->addr);
    if (index->is_filtered) {
        store_uint(bytes + address_nbytes, index->size_nbytes, record->nbytes);
        store_uint(bytes + address_nbytes + index->size_nbytes, 4, record->filter_mask);
    }
}

#endif
