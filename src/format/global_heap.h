/*
 * The global heap, which holds blobs: variable-length values, regions and virtual mappings.
 *
 * A blob ID is a collection's address and a 4-byte index. The space of discarded blobs is reused, and an empty
 * collection is freed. Where a blob goes depends only on earlier puts and discards, never on what was read.
 */
#ifndef FORMAT_GLOBAL_HEAP_H
#define FORMAT_GLOBAL_HEAP_H

#include "format/container.h"

static inline size_t
blob_id_nbytes(struct encoding encoding)
{
    return encoding.address_nbytes + 4u;
}

static inline void
blob_id_put(uint8_t *id, struct encoding encoding, haddr_t collection, size_t index)
{
    store_address(id, encoding.address_nbytes, collection);
    store_uint(id + encoding.address_nbytes, 4, index);
}

/* The blob callbacks of struct type_file. Their first argument is a struct container. None of them settles. */
int global_heap_put(void *container, const void *bytes, size_t nbytes, uint8_t *id);
int global_heap_get(void *container, const uint8_t *id, struct buffer *out);
int global_heap_discard(void *container, const uint8_t *id);

/*
 * In place of store_settle and store_end_change, after an operation that may have used many blobs. The second carries
 * out the discards that have waited, with as many commits as keep the memory bounded.
 */
void global_heap_end_read(struct container *container);
int global_heap_end_change(struct container *container);

/* A blob where it lies, valid until the next call on the heap or until the store settles. */
int global_heap_view(struct container *container, const uint8_t *id, struct cursor *out);

/* Replaces a blob's bytes by as many others. */
int global_heap_overwrite(struct container *container, const uint8_t *id, const void *bytes);
/* For the collection at an address. The second discards all its blobs without reading it, and needs its size. */
int global_heap_measure(struct container *container, haddr_t addr, size_t *nblobs, size_t *nbytes);
int global_heap_free(struct container *container, haddr_t addr, size_t nbytes);
/* Frees container->global_heap. Writes nothing. */
void global_heap_release(struct container *container);

/*
 * Packs blobs into whole collections, one after another, which the caller stores as raw data in space of the type
 * H5FD_MEM_GHEAP. Set the encoding and zero the rest. It touches no file.
 */
struct blob_pack {
    struct encoding encoding;
    haddr_t base; /* IDs are made as if the bytes started here, so it must not be 0 */
    struct buffer bytes;
    size_t collection; /* the offset of the open collection */
    unsigned count;    /* its blobs; 0 if none is open */
};

/* A blob_put callback whose first argument is a struct blob_pack. */
int blob_pack_put(void *pack, const void *bytes, size_t nbytes, uint8_t *id);
/* Ends the open collection. The bytes do not depend on the base; IDs do, by addition to their address. */
int blob_pack_finish(struct blob_pack *pack);
void blob_pack_release(struct blob_pack *pack);

#endif
