/*
 * A fractal heap's huge objects, each stored by itself and listed in a B-tree.
 *
 *     record  address, stored size; with filters their mask (4) and the plain size; a key, unless IDs are direct
 *     ID      after its first byte, the record if that fits (direct), otherwise the key
 */
#include "format/btree2.h"
#include "format/fractal_view.h"

enum {
    NODE_NBYTES = 512,
    RECORD_MAX_NBYTES = 4 * 32 + 4
};

static const struct block_kind huge_kind = {"huge fractal heap object", H5FD_MEM_DRAW, NULL, free};

struct huge {
    struct heap_place place;
    hsize_t nbytes, key;
};

static size_t
place_nbytes(const struct fractal_heap *heap)
{
    struct encoding encoding = heap->container->encoding;
    return encoding.address_nbytes + encoding.length_nbytes + (heap->filters_nbytes ? 4 + encoding.length_nbytes : 0);
}

static bool
is_direct(const struct fractal_heap *heap)
{
    return place_nbytes(heap) < heap->id_nbytes;
}

static struct btree2
tree_of(const struct fractal_heap *heap)
{
    enum btree2_type type = (is_direct(heap) ? BTREE2_HUGE_DIRECT : BTREE2_HUGE_INDIRECT) + (heap->filters_nbytes > 0);
    size_t record_nbytes = place_nbytes(heap) + (is_direct(heap) ? 0 : heap->container->encoding.length_nbytes);
    return (struct btree2){heap->container, type, record_nbytes, heap->huge_tree};
}

/* The key of a direct object is its address. */
static struct huge
record_decode(const struct fractal_heap *heap, const uint8_t *record)
{
    struct cursor in = cursor_over(record, tree_of(heap).record_nbytes, heap->container->encoding);
    struct huge huge = {.place.addr = cursor_address(&in)};
    huge.nbytes = huge.place.stored_nbytes = cursor_length(&in);
    if (heap->filters_nbytes) {
        huge.place.filter_mask = cursor_u32(&in);
        huge.nbytes = cursor_length(&in);
    }
    huge.key = is_direct(heap) ? huge.place.addr : cursor_length(&in);
    return huge;
}

static void
record_encode(const struct fractal_heap *heap, const struct huge *huge, uint8_t *record)
{
    struct encoder out = encoder_over(record, RECORD_MAX_NBYTES, heap->container->encoding);
    encoder_address(&out, huge->place.addr);
    encoder_length(&out, huge->place.stored_nbytes);
    if (heap->filters_nbytes) {
        encoder_u32(&out, huge->place.filter_mask);
        encoder_length(&out, huge->nbytes);
    }
    encoder_length(&out, huge->key);
}

struct search {
    const struct fractal_heap *heap;
    hsize_t key;
};

static int
compare_key(void *data, const uint8_t *record, int *order)
{
    const struct search *search = data;
    hsize_t key = record_decode(search->heap, record).key;
    *order = COMPARE(search->key, key);
    return 0;
}

static int
huge_find(struct fractal_heap *heap, const uint8_t *id, struct huge *out)
{
    if (is_direct(heap)) {
        *out = record_decode(heap, id + 1);
        return 0;
    }
    uint8_t record[RECORD_MAX_NBYTES];
    struct btree2 tree = tree_of(heap);
    struct search search = {heap, load_uint(id + 1, heap->id_nbytes - 1)};
    int found = btree2_find(&tree, &(struct btree2_search){.compare = compare_key, .data = &search}, record);
    if (found <= 0)
        return found ? -1 : FAIL(HEAP, NOTFOUND, "a fractal heap has no huge object %" PRIuHSIZE, search.key);
    *out = record_decode(heap, record);
    return 0;
}

static struct block *
huge_load(struct fractal_heap *heap, const struct huge *huge)
{
    return store_load(heap->container->store, &huge_kind, huge->place.addr, huge->place.stored_nbytes);
}

int
huge_read(struct fractal_heap *heap, const uint8_t *id, struct cursor *out)
{
    struct huge huge;
    TRY(huge_find(heap, id, &huge));
    struct block *block = huge_load(heap, &huge);
    TRY_POINTER(block);
    const uint8_t *bytes = block->bytes;
    if (heap->filters_nbytes) {
        const struct unfiltered *plain = heap_unfilter(heap, block, huge.place.filter_mask, huge.nbytes);
        TRY_POINTER(plain);
        bytes = plain->bytes;
    }
    *out = cursor_over(bytes, huge.nbytes, heap->container->encoding);
    return 0;
}

int
huge_insert(struct fractal_heap *heap, const void *bytes, size_t nbytes, uint8_t *id)
{
    size_t key_nbytes = MIN(heap->id_nbytes - 1, heap->container->encoding.length_nbytes);
    if (!is_direct(heap) &&
        (heap->flags & HEAP_HUGE_IDS_WRAPPED || nbytes_to_hold(heap->last_huge_id + 1) > key_nbytes))
        return FAIL(HEAP, UNSUPPORTED, "a fractal heap has used up its IDs for huge objects");
    struct huge huge = {.place.stored_nbytes = nbytes, .nbytes = nbytes};
    AUTO(buffer) filtered = {0};
    if (heap->filters_nbytes) {
        if (nbytes > FILTERED_MAX_NBYTES)
            return FAIL(HEAP, BADRANGE, "an object of %zu bytes is too large for a filtered heap", nbytes);
        TRY(pipeline_apply(&heap->pipeline, &(struct filter_options){0}, bytes, nbytes, 1, &filtered,
                           &huge.place.filter_mask));
        bytes = filtered.bytes;
        huge.place.stored_nbytes = filtered.nbytes;
    }
    struct btree2 tree = tree_of(heap);
    if (tree.addr == HADDR_UNDEF)
        TRY(btree2_create(&tree, NODE_NBYTES));
    heap->huge_tree = tree.addr;
    struct block *block = store_create(heap->container->store, &huge_kind, huge.place.stored_nbytes);
    TRY_POINTER(block);
    memcpy(block->bytes, bytes, block->nbytes);
    huge.place.addr = block->addr;
    huge.key = is_direct(heap) ? block->addr : ++heap->last_huge_id;

    uint8_t record[RECORD_MAX_NBYTES];
    record_encode(heap, &huge, record);
    int added = btree2_insert(
        &tree, &(struct btree2_search){.compare = compare_key, .data = &(struct search){heap, huge.key}}, record);
    if (added <= 0)
        return added ? -1 : FAIL(HEAP, EXISTS, "a fractal heap has a huge object beyond its last");
    if (is_direct(heap))
        memcpy(id + 1, record, place_nbytes(heap));
    else
        store_uint(id + 1, heap->id_nbytes - 1, huge.key);
    heap->huge_count++;
    heap->huge_nbytes += nbytes;
    return 0;
}

static int
huge_free(struct fractal_heap *heap, const struct huge *huge)
{
    struct block *block = huge_load(heap, huge);
    return block ? store_delete(heap->container->store, block) : -1;
}

int
huge_remove(struct fractal_heap *heap, const uint8_t *id)
{
    struct huge huge;
    struct btree2 tree = tree_of(heap);
    hsize_t left;
    TRY(huge_find(heap, id, &huge));
    TRY(btree2_remove(&tree, &(struct btree2_search){.compare = compare_key, .data = &(struct search){heap, huge.key}},
                      NULL));
    TRY(huge_free(heap, &huge));
    heap->huge_count--;
    heap->huge_nbytes -= huge.nbytes;
    TRY(btree2_count(&tree, &left));
    if (left)
        return 0;
    heap->huge_tree = HADDR_UNDEF;
    heap->last_huge_id = 0;
    heap->flags &= ~HEAP_HUGE_IDS_WRAPPED;
    return btree2_delete(&tree);
}

int
huge_write(struct fractal_heap *heap, const uint8_t *id, size_t offset, const void *bytes, size_t nbytes)
{
    if (heap->filters_nbytes)
        return 0;
    struct huge huge;
    TRY(huge_find(heap, id, &huge));
    struct block *block = huge_load(heap, &huge);
    TRY_POINTER(block);
    TRY(store_modify(heap->container->store, block));
    memmove(block->bytes + offset, bytes, nbytes);
    return 1;
}

static int
free_record(void *heap, const uint8_t *record)
{
    struct huge huge = record_decode(heap, record);
    return huge_free(heap, &huge);
}

int
huge_delete_all(struct fractal_heap *heap)
{
    struct btree2 tree = tree_of(heap);
    if (tree.addr == HADDR_UNDEF)
        return 0;
    TRY(btree2_iterate(&tree, free_record, heap));
    return btree2_delete(&tree);
}

int
huge_tree_nbytes(struct fractal_heap *heap, hsize_t *out)
{
    struct btree2 tree = tree_of(heap);
    *out = 0;
    return tree.addr == HADDR_UNDEF ? 0 : btree2_nbytes(&tree, out);
}
