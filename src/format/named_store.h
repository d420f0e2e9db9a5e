/*
 * What links and attributes have in common: named messages that lie in their header while they are few (compact), and
 * otherwise in a fractal heap, with one B-tree of name hashes and perhaps one of creation orders (dense).
 *
 * Messages are stored and returned as they are; shares are the caller's. Nothing here guards the store.
 */
#ifndef FORMAT_NAMED_STORE_H
#define FORMAT_NAMED_STORE_H

#include "format/btree2.h"
#include "format/fractal_heap.h"
#include "format/header_view.h"
#include "format/listing.h"
#include "format/shared_message.h"

enum {
    NAMED_RECORD_MAX_NBYTES = 17
};

/* Valid until the store settles, or the header is changed by others. */
struct named_store {
    struct header_view *view;
    enum named_kind kind;
    /* The link info or attribute info message. */
    bool has_info, tracks_order, indexes_order;
    uint64_t next_order;
    haddr_t heap_addr; /* HADDR_UNDEF while compact */
    struct btree2 names, orders;
    struct fractal_heap *heap;
};

struct named_item {
    struct message stored;
    /* Dense storage only: the record in the name index, and the reference that a shared attribute has in its place. */
    uint8_t record[NAMED_RECORD_MAX_NBYTES];
    uint8_t reference[2 + SHARED_ID_NBYTES];
};

int named_store_open(struct object_header *header, enum named_kind kind, struct named_store *out);
int named_info_encode(const struct named_store *store, struct encoder *out);
int named_store_save_info(struct named_store *store);

static inline bool
named_store_is_dense(const struct named_store *store)
{
    return store->heap_addr != HADDR_UNDEF;
}

int named_store_count(struct named_store *store, hsize_t *out);
/* 1, or 0 if there is none. */
int named_store_find(struct named_store *store, const char *name, size_t length, struct named_item *out);
/* Visits the messages in the order of storage until visit fails. visit must not settle, or change this store. */
int named_store_each(struct named_store *store, int (*visit)(void *data, const struct message *stored), void *data);

/* The name must be new. A store with max_compact messages becomes dense first, and so does one for a large message. */
int named_store_insert(struct named_store *store, const struct message *stored, size_t max_compact);
/* Right after inserting a message that is not shared: its body in a modified block, or NULL if that is not known. */
uint8_t *named_store_newest(const struct named_store *store);
/* The message may have another name, which must be new. */
int named_store_replace(struct named_store *store, const struct named_item *item, const struct message *stored);
/* Overwrites part of a message that is not shared: 1, or 0 if it must be replaced instead. */
int named_store_write(struct named_store *store, const struct named_item *item, size_t offset, const void *bytes,
                      size_t nbytes);
/* A store that is left with fewer than min_dense messages becomes compact. *count is what it is left with. */
int named_store_erase(struct named_store *store, const struct named_item *item, size_t min_dense, hsize_t *count);

/* How a listing must be sorted. The native order is that of storage, or of an index of creation orders. */
enum listing_key named_store_listing_key(const struct named_store *store, H5_index_t index, H5_iter_order_t order);
/* As listing_walk_init. The header, which has the listing, then outlasts the blocks that were read to make it. */
int named_walk_init(struct listing_walk *walk, struct header_view *view, const struct listing_source *source,
                    enum listing_key key, H5_iter_order_t order);
/* Settles the store now and then during a walk, in such a way that the header keeps its listing. */
int named_walk_settle(struct container *container, haddr_t header, hsize_t step);

/* The heap and trees of dense storage. Deleting them leaves the info message as it is. */
int named_store_nbytes(struct named_store *store, H5_ih_info_t *out);
int named_store_delete(struct named_store *store);

#endif
