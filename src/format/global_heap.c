/*
 * Format specification III.E. Both heads are padded to a multiple of 8, and so is each blob.
 *
 *     collection  "GCOL", version 1, 3 zeros, size; blobs; free space, which has a head with index 0 if one fits
 *     blob        index (2), reference count (2), 4 zeros, size; bytes
 *
 * A discarded blob stays in its block until the room is needed or the block is written. Large collections that have
 * just been filled, or read from end to end, leave the cache at once: bulk transfers then reuse a little memory.
 *
 * One operation can reach any number of collections without the store settling or committing. So collections that it
 * reads only once are evicted as it goes, and discards beyond a few collections wait for its end.
 */
#include "format/global_heap.h"

#include <inttypes.h>

#include "base/shortage.h"
#include "base/sort.h"
#include "format/whole.h"
#include "store/ranges.h"
#include "store/raw.h"

enum {
    COLLECTION_MIN_NBYTES = 4096,
    COLLECTION_MAX_NBYTES = 65536, /* but for one large blob */
    GROWTH_MIN_NBYTES = 1024,
    SLACK_DIVISOR =
        32, /* collections are at most this fraction of all that was put, so that little room is left over */
    ROOM_MIN_NBYTES = 256,
    DISCARDED_DIVISOR = 16,
    BULK_MIN_NBYTES = 16384,
    BULK_MIN_COUNT = 64,
    MAX_INDEX = 65535,
    MAX_PASSING_NBYTES = 4 << 20,
    MAX_THINNED_NBYTES = 4 << 20
};

struct global_heap {
    haddr_t current;
    struct ranges roomy; /* other collections with room: their addresses, with the room as the size */
    hsize_t put_nbytes;
    /* The collection that was loaded last, while the store's generation lasts. */
    struct block *recent;
    uint64_t generation;
    /* The current one, modified, while the store's stamp lasts. */
    struct block *prepared;
    uint64_t prepared_stamp;
    /* The collections that this operation has read from the file, and those of them that it has yet to evict. */
    struct ranges read;
    VECTOR(haddr_t) passing;
    size_t passing_nbytes;
    /* The first bytes of those that it has discarded from and that still exist, their whole size, and what waits. */
    struct ranges thinned;
    size_t thinned_nbytes;
    VECTOR(struct keyed) waiting; /* collection and index */
};

struct collection {
    size_t length_nbytes;
    VECTOR(size_t) offsets; /* by index; 0 where there is no blob */
    size_t lowest_free;     /* no index below it is free */
    size_t end;             /* of the last blob, discarded or not */
    size_t live_nbytes;
    bool was_changed;
    size_t read_in_order; /* how many blobs from the first on */
};

static size_t
head_nbytes(size_t length_nbytes)
{
    return (8 + length_nbytes + 7) / 8 * 8;
}

static size_t
footprint(size_t length_nbytes, size_t nbytes)
{
    return head_nbytes(length_nbytes) + (nbytes + 7) / 8 * 8;
}

static inline void
head_put(uint8_t *at, size_t length_nbytes, uint64_t first_word, uint64_t size)
{
    store_uint(at, 8, first_word);
    store_uint(at + 8, 8, size);
    if (UNLIKELY(length_nbytes > 8))
        memset(at + 16, 0, head_nbytes(length_nbytes) - 16);
}

static void
collection_head_put(uint8_t *at, size_t length_nbytes, size_t nbytes)
{
    head_put(at, length_nbytes, load_uint((const uint8_t *)"GCOL\1\0\0", 8), nbytes);
}

static void
free_head_put(uint8_t *at, size_t length_nbytes, size_t nbytes)
{
    if (nbytes >= head_nbytes(length_nbytes))
        head_put(at, length_nbytes, 0, nbytes);
}

static inline void
blob_put(uint8_t *at, size_t length_nbytes, size_t index, const void *bytes, size_t nbytes)
{
    store_uint(at + footprint(length_nbytes, nbytes) - 8, 8, 0);
    head_put(at, length_nbytes, index, nbytes);
    if (nbytes)
        memcpy(at + head_nbytes(length_nbytes), bytes, nbytes);
}

static int
check_blob_size(struct encoding encoding, size_t nbytes)
{
    if (nbytes > PTRDIFF_MAX / 2 || nbytes_to_hold(nbytes + COLLECTION_MIN_NBYTES) > encoding.length_nbytes)
        return FAIL(HEAP, BADRANGE, "a value of %zu bytes is too large for this file's global heap", nbytes);
    return 0;
}

/* What the blob or free space at an offset takes; 0 if that does not fit. The last blob may lack its padding. */
static inline size_t
footprint_at(const struct collection *collection, const struct block *block, size_t offset)
{
    size_t head = head_nbytes(collection->length_nbytes), left = block->nbytes - offset;
    uint64_t size = load_uint(block->bytes + offset + 8, collection->length_nbytes);
    if (!load_uint(block->bytes + offset, 2))
        return size < head || size > left ? left : size;
    return size > left - head ? 0 : MIN(footprint(collection->length_nbytes, size), left);
}

static void
collection_compact(struct collection *collection, struct block *block)
{
    size_t to = head_nbytes(collection->length_nbytes), old_end = collection->end;
    if (to + collection->live_nbytes == old_end)
        return;
    for (size_t from = to, nbytes; from < old_end; from += nbytes) {
        size_t index = load_uint(block->bytes + from, 2);
        nbytes = footprint_at(collection, block, from);
        if (index < collection->offsets.count && collection->offsets.items[index] == from) {
            memmove(block->bytes + to, block->bytes + from, nbytes);
            collection->offsets.items[index] = to;
            to += nbytes;
        }
    }
    memset(block->bytes + to, 0, MIN(old_end + head_nbytes(collection->length_nbytes), block->nbytes) - to);
    collection->end = to;
}

static int
collection_seal(struct block *block)
{
    struct collection *collection = block->view;
    collection_compact(collection, block);
    free_head_put(block->bytes + collection->end, collection->length_nbytes, block->nbytes - collection->end);
    return 0;
}

static void
collection_destroy(void *view)
{
    struct collection *collection = view;
    free(collection->offsets.items);
    free(collection);
}

static const struct block_kind collection_kind = {"global heap collection", H5FD_MEM_GHEAP, collection_seal,
                                                  collection_destroy};

static int
collection_make_way(struct collection *collection, size_t index)
{
    while (collection->offsets.count <= index)
        TRY(VECTOR_PUSH(&collection->offsets, 0));
    if (collection->offsets.items[index])
        return FAIL(HEAP, BADVALUE, "a global heap collection has two objects with the index %zu", index);
    return 0;
}

static inline int
collection_note(struct collection *collection, size_t index, size_t offset, size_t nbytes)
{
    if (LIKELY(index == collection->offsets.count && index < collection->offsets.capacity))
        collection->offsets.count++;
    else
        TRY(collection_make_way(collection, index));
    collection->offsets.items[index] = offset;
    collection->live_nbytes += nbytes;
    collection->end = offset + nbytes;
    return 0;
}

static int
collection_scan(struct collection *collection, const struct block *block)
{
    size_t head = head_nbytes(collection->length_nbytes);
    for (size_t offset = head, nbytes; block->nbytes - offset >= head; offset += nbytes) {
        size_t index = load_uint(block->bytes + offset, 2);
        if (!(nbytes = footprint_at(collection, block, offset)))
            return FAIL(HEAP, OVERFLOW,
                        "an object runs past the end of the global heap collection at address %" PRIuHADDR,
                        block->addr);
        if (index)
            TRY(collection_note(collection, index, offset, nbytes));
    }
    return 0;
}

static int
collection_attach(struct container *container, struct block *block)
{
    size_t length_nbytes = container->encoding.length_nbytes;
    struct collection *collection = memory_allocate(1, sizeof *collection);
    TRY_POINTER(collection);
    *collection =
        (struct collection){.length_nbytes = length_nbytes, .lowest_free = 1, .end = head_nbytes(length_nbytes)};
    if (collection_scan(collection, block) < 0) {
        collection_destroy(collection);
        return -1;
    }
    block->view = collection;
    return 0;
}

static struct global_heap *
heap_of(struct container *container)
{
    if (!container->global_heap)
        container->global_heap =
            memory_duplicate(&(struct global_heap){.current = HADDR_UNDEF}, sizeof(struct global_heap));
    return container->global_heap;
}

/* Before a collection is read. One that is read a second time stays, or a scattered order would take far longer. */
static int
make_way_in_cache(struct store *store, struct global_heap *heap, struct range collection)
{
    if (ranges_overlap(&heap->read, collection))
        return 0;
    if (heap->passing_nbytes > MAX_PASSING_NBYTES) {
        VECTOR_EACH (addr, &heap->passing) {
            struct block *block = store_cached(store, &collection_kind, *addr);
            if (block && block->view && !((const struct collection *)block->view)->was_changed)
                store_evict(store, block);
        }
        heap->passing.count = heap->passing_nbytes = 0;
    }
    TRY(VECTOR_PUSH(&heap->passing, collection.start));
    heap->passing_nbytes += collection.nbytes;
    return ranges_add(&heap->read, collection, NULL);
}

static __attribute__((noinline)) struct block *
collection_fetch(struct container *container, haddr_t addr)
{
    struct global_heap *heap = heap_of(container);
    if (!heap)
        return NULL;
    struct block *block = store_cached(container->store, &collection_kind, addr);
    if (!block) {
        uint8_t head[40];
        size_t length_nbytes = container->encoding.length_nbytes;
        TRY_OR_NULL(store_peek(container->store, H5FD_MEM_GHEAP, addr, head_nbytes(length_nbytes), head));
        if (memcmp(head, "GCOL", 4) != 0)
            return FAIL_NULL(HEAP, BADVALUE, "bad global heap collection signature at address %" PRIuHADDR, addr);
        if (head[4] != 1)
            return FAIL_NULL(HEAP, VERSION, "global heap collection has version %u", head[4]);
        uint64_t nbytes = load_uint(head + 8, length_nbytes);
        if (nbytes < head_nbytes(length_nbytes))
            return FAIL_NULL(HEAP, BADVALUE, "global heap collection claims a size of %" PRIu64 " bytes", nbytes);
        if (store_holds(container->store, H5FD_MEM_GHEAP, addr, nbytes))
            TRY_OR_NULL(make_way_in_cache(container->store, heap, (struct range){addr, nbytes}));
        block = store_load(container->store, &collection_kind, addr, nbytes);
    }
    if (!block || (!block->view && collection_attach(container, block) < 0))
        return NULL;
    heap->generation = store_generation(container->store);
    return heap->recent = block;
}

static inline struct block *
collection_load(struct container *container, haddr_t addr)
{
    const struct global_heap *heap = container->global_heap;
    if (LIKELY(heap && heap->generation == store_generation(container->store) && heap->recent &&
               heap->recent->addr == addr))
        return heap->recent;
    return collection_fetch(container, addr);
}

static inline size_t
next_index(struct collection *collection)
{
    while (collection->lowest_free < collection->offsets.count && collection->offsets.items[collection->lowest_free])
        collection->lowest_free++;
    return collection->lowest_free;
}

/* Discarded blobs count only when they are worth moving the others for. */
static size_t
collection_room(const struct block *block)
{
    struct collection *collection = block->view;
    size_t discarded = collection->end - head_nbytes(collection->length_nbytes) - collection->live_nbytes;
    if (next_index(collection) > MAX_INDEX)
        return 0;
    return block->nbytes - collection->end + (discarded >= block->nbytes / DISCARDED_DIVISOR ? discarded : 0);
}

static int
roomy_set(struct global_heap *heap, haddr_t addr, size_t room)
{
    struct range listed;
    if (ranges_next(&heap->roomy, addr, &listed) && listed.start == addr)
        TRY(ranges_remove(&heap->roomy, listed));
    return room >= ROOM_MIN_NBYTES ? ranges_add(&heap->roomy, (struct range){addr, room}, NULL) : 0;
}

static int
collection_modify(struct container *container, struct block *block)
{
    ((struct collection *)block->view)->was_changed = true;
    return store_modify(container->store, block);
}

/* Nothing committed reaches a new collection, so a full one can be written now. Ranks write only in commits. */
static int
collection_retire(struct container *container, struct global_heap *heap, struct block *block)
{
    struct store *store = container->store;
    size_t room = collection_room(block);
    heap->current = HADDR_UNDEF;
    if (room >= ROOM_MIN_NBYTES || block->nbytes < BULK_MIN_NBYTES || store_comm(store) ||
        !store_is_fresh(store, block->addr, block->nbytes))
        return roomy_set(heap, block->addr, room);
    TRY(collection_seal(block));
    TRY(store_write_raw(store, block->addr, block->nbytes, block->bytes));
    store_evict(store, block);
    return 0;
}

/* The current collection, if any, lacks the room. */
static struct block *
make_room(struct container *container, struct global_heap *heap, struct block *current, size_t nbytes)
{
    struct store *store = container->store;
    size_t length_nbytes = container->encoding.length_nbytes, head = head_nbytes(length_nbytes);
    size_t max_nbytes = length_nbytes > 2 ? COLLECTION_MAX_NBYTES : COLLECTION_MIN_NBYTES;
    size_t slack = MIN(heap->put_nbytes / SLACK_DIVISOR, max_nbytes - head) / 8 * 8;
    struct range roomy;
    bool is_listed = ranges_first_fit(&heap->roomy, nbytes, &roomy);
    size_t extra = MAX(MAX(nbytes, slack), GROWTH_MIN_NBYTES);
    if (current && !is_listed && current->nbytes + extra <= max_nbytes) {
        TRY_OR_NULL(collection_modify(container, current));
        int grew = store_grow_in_place(store, current, current->nbytes + extra);
        TRY_OR_NULL(grew);
        if (grew) {
            collection_head_put(current->bytes, length_nbytes, current->nbytes);
            return current;
        }
    }
    if (current)
        TRY_OR_NULL(collection_retire(container, heap, current));
    if (is_listed) {
        TRY_OR_NULL(ranges_remove(&heap->roomy, roomy));
        return collection_load(container, roomy.start);
    }
    size_t whole_nbytes = MAX(head + MAX(slack / nbytes, 1) * nbytes, COLLECTION_MIN_NBYTES);
    struct block *block = store_create(store, &collection_kind, whole_nbytes);
    if (!block)
        return NULL;
    collection_head_put(block->bytes, length_nbytes, whole_nbytes);
    return collection_attach(container, block) < 0 ? NULL : block;
}

/* Makes a collection current, and modified, that has the room at its end. */
static int
prepare_current(struct container *container, size_t nbytes, struct block **out)
{
    TRY(check_blob_size(container->encoding, nbytes));
    struct global_heap *heap = heap_of(container);
    TRY_POINTER(heap);
    size_t needed = footprint(container->encoding.length_nbytes, nbytes);
    struct block *block = NULL;
    if (heap->current != HADDR_UNDEF)
        TRY_POINTER(block = collection_load(container, heap->current));
    while (!block || collection_room(block) < needed) {
        TRY_POINTER(block = make_room(container, heap, block, needed));
        heap->current = block->addr;
    }
    TRY(collection_modify(container, block));
    struct collection *collection = block->view;
    if (block->nbytes - collection->end < needed)
        collection_compact(collection, block);
    heap->prepared = *out = block;
    heap->prepared_stamp = store_stamp(container->store);
    return 0;
}

/* The current collection if nothing has happened since it was prepared, and it still has the room. */
static struct block *
still_prepared(struct container *container, size_t nbytes)
{
    const struct global_heap *heap = container->global_heap;
    if (!heap || !heap->prepared || heap->prepared_stamp != store_stamp(container->store) ||
        nbytes > COLLECTION_MAX_NBYTES)
        return NULL;
    struct collection *collection = heap->prepared->view;
    const bool has_room = footprint(collection->length_nbytes, nbytes) <= heap->prepared->nbytes - collection->end;
    return has_room && next_index(collection) <= MAX_INDEX ? heap->prepared : NULL;
}

int
global_heap_put(void *data, const void *bytes, size_t nbytes, uint8_t *id)
{
    struct container *container = data;
    struct block *block = still_prepared(container, nbytes);
    if (UNLIKELY(!block))
        TRY(WHOLE(container, prepare_current(container, nbytes, &block)));
    struct collection *collection = block->view;
    const size_t length_nbytes = collection->length_nbytes, needed = footprint(length_nbytes, nbytes);
    const size_t index = next_index(collection), offset = collection->end;
    TRY(collection_note(collection, index, offset, needed));
    container->global_heap->put_nbytes += needed;
    blob_id_put(id, container->encoding, block->addr, index);
    blob_put(block->bytes + offset, length_nbytes, index, bytes, nbytes);
    return 0;
}

/* Sets *offset to 0 if the collection has no such blob. */
static inline __attribute__((always_inline)) struct block *
blob_find(struct container *container, const uint8_t *id, size_t *index, size_t *offset)
{
    size_t address_nbytes = container->encoding.address_nbytes;
    struct block *block = collection_load(container, load_address(id, address_nbytes));
    if (block) {
        const struct collection *collection = block->view;
        *index = load_uint(id + address_nbytes, 4);
        *offset = *index < collection->offsets.count ? collection->offsets.items[*index] : 0;
    }
    return block;
}

static inline __attribute__((always_inline)) struct block *
blob_read(struct container *container, const uint8_t *id, size_t *index, struct cursor *out)
{
    size_t offset, length_nbytes = container->encoding.length_nbytes;
    struct block *block = blob_find(container, id, index, &offset);
    if (!block)
        return NULL;
    if (!offset)
        return FAIL_NULL(HEAP, BADVALUE, "the global heap collection at address %" PRIuHADDR " has no object %zu",
                         block->addr, *index);
    *out = cursor_over(block->bytes + offset + head_nbytes(length_nbytes),
                       load_uint(block->bytes + offset + 8, length_nbytes), container->encoding);
    return block;
}

int
global_heap_view(struct container *container, const uint8_t *id, struct cursor *out)
{
    size_t index;
    return blob_read(container, id, &index, out) ? 0 : -1;
}

int
global_heap_overwrite(struct container *container, const uint8_t *id, const void *bytes)
{
    struct cursor blob;
    size_t index;
    struct block *block = blob_read(container, id, &index, &blob);
    TRY(block ? collection_modify(container, block) : -1);
    memcpy(block->bytes + (blob.at - block->bytes), bytes, cursor_left(&blob));
    return 0;
}

int
global_heap_get(void *data, const uint8_t *id, struct buffer *out)
{
    struct container *container = data;
    struct cursor blob;
    size_t index;
    struct block *block = blob_read(container, id, &index, &blob);
    TRY_POINTER(block);
    out->nbytes = 0;
    if (UNLIKELY(cursor_left(&blob) >= out->capacity))
        TRY(buffer_reserve(out, cursor_left(&blob)));
    memcpy(out->bytes, blob.at, out->nbytes = cursor_left(&blob));
    struct collection *collection = block->view;
    collection->read_in_order += index == collection->read_in_order + 1;
    if (collection->read_in_order + 1 == collection->offsets.count && index > BULK_MIN_COUNT &&
        block->nbytes >= BULK_MIN_NBYTES && !collection->was_changed)
        store_evict(container->store, block);
    return 0;
}

/* Keeps count of the collections that discards have left modified. */
static int
note_thinned(struct global_heap *heap, const struct block *block, bool exists)
{
    const struct range mark = {block->addr, 1};
    if (ranges_contain(&heap->thinned, mark) == exists)
        return 0;
    if (exists)
        heap->thinned_nbytes += block->nbytes;
    else
        heap->thinned_nbytes -= MIN(heap->thinned_nbytes, block->nbytes);
    return exists ? ranges_add(&heap->thinned, mark, NULL) : ranges_remove(&heap->thinned, mark);
}

static int
discard(struct container *container, struct global_heap *heap, const uint8_t *id)
{
    size_t index, offset;
    struct block *block = blob_find(container, id, &index, &offset);
    TRY_POINTER(block);
    if (!offset)
        return 0;
    TRY(collection_modify(container, block));
    struct collection *collection = block->view;
    size_t nbytes = footprint_at(collection, block, offset);
    collection->offsets.items[index] = 0;
    collection->lowest_free = MIN(collection->lowest_free, index);
    collection->live_nbytes -= nbytes;
    heap->put_nbytes -= MIN(heap->put_nbytes, nbytes);
    if (block->addr != heap->current)
        TRY(roomy_set(heap, block->addr, collection->live_nbytes ? collection_room(block) : 0));
    else if (!collection->live_nbytes)
        heap->current = HADDR_UNDEF;
    TRY(note_thinned(heap, block, collection->live_nbytes));
    if (collection->live_nbytes)
        return 0;
    TRY(store_delete(container->store, block));
    store_evict(container->store, block);
    return 0;
}

int
global_heap_discard(void *data, const uint8_t *id)
{
    struct container *container = data;
    struct global_heap *heap = heap_of(container);
    TRY_POINTER(heap);
    const size_t address_nbytes = container->encoding.address_nbytes;
    const haddr_t addr = load_address(id, address_nbytes);
    if (heap->thinned_nbytes > MAX_THINNED_NBYTES && addr != HADDR_UNDEF &&
        !ranges_contain(&heap->thinned, (struct range){addr, 1}))
        return VECTOR_PUSH(&heap->waiting, (struct keyed){addr, load_uint(id + address_nbytes, 4)});
    return WHOLE(container, discard(container, heap, id));
}

static void
forget_reads(struct global_heap *heap)
{
    ranges_release(&heap->read);
    heap->passing.count = heap->passing_nbytes = 0;
}

void
global_heap_end_read(struct container *container)
{
    if (container->global_heap)
        forget_reads(container->global_heap);
    store_settle(container->store);
}

/* The operation is over, so the store may commit after any collection. A blob that cannot be read keeps its space. */
static int
discard_waiting(struct container *container, struct global_heap *heap)
{
    /* A commit may end another operation. */
    const size_t count = heap->waiting.count;
    AUTO_FREE struct keyed *blobs = TAKE(heap->waiting.items);
    heap->waiting.count = heap->waiting.capacity = 0;
    TRY(sort_keyed(blobs, count));
    for (size_t i = 0; i < count; i++) {
        uint8_t id[UINT8_MAX + 4];
        const size_t depth = error_depth();
        blob_id_put(id, container->encoding, blobs[i].key, blobs[i].value);
        if (WHOLE(container, discard(container, heap, id)) < 0)
            TRY(store_check_writable(container->store) < 0 ? -1 : error_forgive(depth));
        if (i + 1 < count && blobs[i + 1].key != blobs[i].key)
            TRY(store_end_change(container->store));
    }
    return 0;
}

int
global_heap_end_change(struct container *container)
{
    struct global_heap *heap = container->global_heap;
    if (heap) {
        if (UNLIKELY(heap->waiting.count))
            TRY(discard_waiting(container, heap));
        forget_reads(heap);
        ranges_release(&heap->thinned);
        heap->thinned_nbytes = 0;
    }
    return store_end_change(container->store);
}

int
global_heap_measure(struct container *container, haddr_t addr, size_t *nblobs, size_t *nbytes)
{
    const struct block *block = collection_load(container, addr);
    TRY_POINTER(block);
    *nbytes = block->nbytes;
    *nblobs = 0;
    VECTOR_EACH (offset, &((const struct collection *)block->view)->offsets)
        *nblobs += *offset != 0;
    return 0;
}

int
global_heap_free(struct container *container, haddr_t addr, size_t nbytes)
{
    struct global_heap *heap = heap_of(container);
    TRY(heap ? roomy_set(heap, addr, 0) : -1);
    if (heap->current == addr)
        heap->current = HADDR_UNDEF;
    return store_free(container->store, H5FD_MEM_GHEAP, addr, nbytes);
}

void
global_heap_release(struct container *container)
{
    AUTO_FREE struct global_heap *heap = TAKE(container->global_heap);
    if (!heap)
        return;
    ranges_release(&heap->roomy);
    ranges_release(&heap->read);
    ranges_release(&heap->thinned);
    free(heap->passing.items);
    free(heap->waiting.items);
}

int
blob_pack_finish(struct blob_pack *pack)
{
    if (!pack->count)
        return 0;
    size_t used = pack->bytes.nbytes - pack->collection, nbytes = MAX(used, COLLECTION_MIN_NBYTES);
    TRY(buffer_resize(&pack->bytes, pack->collection + nbytes));
    uint8_t *collection = pack->bytes.bytes + pack->collection;
    memset(collection + used, 0, nbytes - used);
    collection_head_put(collection, pack->encoding.length_nbytes, nbytes);
    free_head_put(collection + used, pack->encoding.length_nbytes, nbytes - used);
    pack->count = 0;
    return 0;
}

int
blob_pack_put(void *data, const void *bytes, size_t nbytes, uint8_t *id)
{
    struct blob_pack *pack = data;
    TRY(check_blob_size(pack->encoding, nbytes));
    size_t length_nbytes = pack->encoding.length_nbytes, needed = footprint(length_nbytes, nbytes);
    size_t used = pack->bytes.nbytes - pack->collection;
    if (used >= COLLECTION_MIN_NBYTES && used + needed >= COLLECTION_MAX_NBYTES)
        TRY(blob_pack_finish(pack));
    size_t offset = pack->bytes.nbytes;
    if (!pack->count) {
        pack->collection = offset;
        offset += head_nbytes(length_nbytes);
    }
    TRY(buffer_resize(&pack->bytes, offset + needed));
    blob_put(pack->bytes.bytes + offset, length_nbytes, ++pack->count, bytes, nbytes);
    blob_id_put(id, pack->encoding, pack->base + pack->collection, pack->count);
    return 0;
}

void
blob_pack_release(struct blob_pack *pack)
{
    buffer_release(&pack->bytes);
}
