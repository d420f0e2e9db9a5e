/*
 * Format specification III.D.
 *
 *     prefix      "HEAP", version 0, 3 zeros, size of the data, offset of the first free range, address of the data
 *     free range  offset of the next one, or 1 at the end; its own size
 *
 * The free list is kept in ascending order. A free range too small for its two fields cannot be listed; it is filled
 * with a marker instead, and joins its neighbour when that is freed.
 */
#include "format/local_heap.h"

#include <inttypes.h>

#include "format/whole.h"
#include "store/ranges.h"

enum {
    PAGE_NBYTES = 1 << 16,
    LIST_END = 1,
    WORD = 8
};

/* No string or padding looks like this. */
static const uint8_t unlisted_marker[WORD] = {0, 'u', 'n', 'u', 's', 'e', 'd', 0xff};

struct local_heap {
    struct container *container;
    struct block *prefix;
    hsize_t nbytes, first_free;
    haddr_t data;
    bool knows_free;
    struct ranges free;
    struct buffer joined; /* a string that crosses pages */
};

static void
heap_destroy(void *view)
{
    struct local_heap *heap = view;
    ranges_release(&heap->free);
    buffer_release(&heap->joined);
    free(heap);
}

static const struct block_kind prefix_kind = {"local heap", H5FD_MEM_LHEAP, NULL, heap_destroy};
static const struct block_kind page_kind = {"local heap data", H5FD_MEM_LHEAP, NULL, NULL};

static size_t
prefix_nbytes(struct encoding encoding)
{
    return round_up(8 + 2 * encoding.length_nbytes + encoding.address_nbytes, WORD);
}

static size_t
least_listed(const struct local_heap *heap)
{
    return 2 * (size_t)heap->container->encoding.length_nbytes;
}

static int
prefix_save(struct local_heap *heap)
{
    TRY(store_modify(heap->container->store, heap->prefix));
    struct encoder out = encoder_over(heap->prefix->bytes, heap->prefix->nbytes, heap->container->encoding);
    encoder_bytes(&out, "HEAP\0\0\0", 8);
    encoder_length(&out, heap->nbytes);
    encoder_length(&out, heap->first_free);
    encoder_address(&out, heap->data);
    heap->prefix->height = 1;
    return encoder_check(&out);
}

/* The page that holds an offset. */
static struct block *
page_load(struct local_heap *heap, hsize_t offset)
{
    if (offset >= heap->nbytes)
        return FAIL_NULL(HEAP, BADRANGE, "offset %" PRIuHSIZE " lies outside its local heap", offset);
    hsize_t start = offset - offset % PAGE_NBYTES;
    return store_load(heap->container->store, &page_kind, heap->data + start, MIN(PAGE_NBYTES, heap->nbytes - start));
}

static int
data_read(struct local_heap *heap, hsize_t offset, size_t nbytes, uint8_t *out)
{
    for (size_t step; nbytes; offset += step, out += step, nbytes -= step) {
        const struct block *page = page_load(heap, offset);
        TRY_POINTER(page);
        step = MIN(nbytes, page->nbytes - offset % PAGE_NBYTES);
        memcpy(out, page->bytes + offset % PAGE_NBYTES, step);
    }
    return 0;
}

/* Writes the bytes, and zeros after them up to the whole size. */
static int
data_write(struct local_heap *heap, hsize_t offset, const void *bytes, size_t nbytes, size_t whole_nbytes)
{
    for (size_t done = 0, step; done < whole_nbytes; done += step) {
        struct block *page = page_load(heap, offset + done);
        TRY_POINTER(page);
        TRY(store_modify(heap->container->store, page));
        size_t within = (offset + done) % PAGE_NBYTES;
        step = MIN(whole_nbytes - done, page->nbytes - within);
        size_t copied = done < nbytes ? MIN(step, nbytes - done) : 0;
        if (copied)
            memcpy(page->bytes + within, (const uint8_t *)bytes + done, copied);
        memset(page->bytes + within + copied, 0, step - copied);
    }
    return 0;
}

static int
free_range_save(struct local_heap *heap, struct range range)
{
    size_t width = heap->container->encoding.length_nbytes;
    uint8_t fields[64];
    struct range next;
    store_uint(fields, width, ranges_next(&heap->free, range_end(range), &next) ? next.start : LIST_END);
    store_uint(fields + width, width, range.nbytes);
    return data_write(heap, range.start, fields, 2 * width, 2 * width);
}

/* Mends the link that passes over or leads to a position. */
static int
free_list_relink(struct local_heap *heap, hsize_t position)
{
    struct range range;
    if (ranges_previous(&heap->free, position, &range))
        return free_range_save(heap, range);
    heap->first_free = ranges_next(&heap->free, 0, &range) ? range.start : LIST_END;
    return prefix_save(heap);
}

static int
free_list_read(struct local_heap *heap, bool *is_ascending)
{
    size_t width = heap->container->encoding.length_nbytes;
    struct range range = {0};
    for (hsize_t offset = heap->first_free; offset != LIST_END;) {
        uint8_t fields[64];
        TRY(data_read(heap, offset, 2 * width, fields));
        *is_ascending &= !range.nbytes || offset > range_end(range);
        range = (struct range){offset, load_uint(fields + width, width)};
        if (range.nbytes < 2 * width || range.nbytes > heap->nbytes - offset || ranges_overlap(&heap->free, range))
            return FAIL(HEAP, BADRANGE, "a local heap has a bad free list");
        TRY(ranges_add(&heap->free, range, NULL));
        offset = load_uint(fields, width);
    }
    return 0;
}

static int
free_list_load(struct local_heap *heap)
{
    if (heap->knows_free)
        return 0;
    bool is_ascending = true;
    ranges_release(&heap->free);
    heap->free = (struct ranges){0};
    TRY(free_list_read(heap, &is_ascending));
    heap->knows_free = true;
    if (is_ascending)
        return 0;
    for (struct range range = {0}; ranges_next(&heap->free, range_end(range), &range);)
        TRY(free_range_save(heap, range));
    return free_list_relink(heap, 0);
}

static int
is_unlisted(struct local_heap *heap, hsize_t offset)
{
    uint8_t word[WORD];
    if (offset >= heap->nbytes || heap->nbytes - offset < WORD)
        return 0;
    TRY(data_read(heap, offset, WORD, word));
    return memcmp(word, unlisted_marker, WORD) == 0 && !ranges_overlap(&heap->free, (struct range){offset, WORD});
}

/* Takes a range out of the list, and marks it. */
static int
unlist(struct local_heap *heap, struct range range)
{
    TRY(ranges_remove(&heap->free, range));
    for (hsize_t at = range.start; at + WORD <= range_end(range); at += WORD)
        TRY(data_write(heap, at, unlisted_marker, WORD, WORD));
    return 0;
}

static int
give_back(struct local_heap *heap, struct range range)
{
    int joins;
    for (; (joins = is_unlisted(heap, range.start - WORD)) > 0; range.start -= WORD)
        range.nbytes += WORD;
    TRY(joins);
    while ((joins = is_unlisted(heap, range_end(range))) > 0)
        range.nbytes += WORD;
    TRY(joins);
    TRY(ranges_add(&heap->free, range, &range));
    if (range.nbytes < least_listed(heap))
        return unlist(heap, range);
    TRY(free_range_save(heap, range));
    return free_list_relink(heap, range.start);
}

static int
data_free(struct local_heap *heap)
{
    struct store *store = heap->container->store;
    for (hsize_t offset = 0; offset < heap->nbytes; offset += PAGE_NBYTES)
        store_forget(store, heap->data + offset);
    return heap->nbytes ? store_free(store, H5FD_MEM_LHEAP, heap->data, heap->nbytes) : 0;
}

static int
data_resize(struct local_heap *heap, hsize_t nbytes)
{
    struct store *store = heap->container->store;
    size_t width = heap->container->encoding.length_nbytes;
    if (width < nbytes_to_hold(nbytes))
        return FAIL(HEAP, NOSPACE, "a local heap outgrows this file's lengths of %zu bytes", width);
    haddr_t addr;
    if (heap->nbytes && nbytes <= PAGE_NBYTES) {
        struct block *page = page_load(heap, 0);
        TRY_POINTER(page);
        TRY(store_modify(store, page));
        TRY(store_resize(store, page, nbytes));
        addr = page->addr;
    } else {
        TRY(store_allocate(store, H5FD_MEM_LHEAP, nbytes, &addr));
        for (hsize_t offset = 0; offset < nbytes; offset += PAGE_NBYTES) {
            struct block *page = store_place(store, &page_kind, addr + offset, MIN(PAGE_NBYTES, nbytes - offset));
            TRY_POINTER(page);
            if (offset < heap->nbytes)
                TRY(data_read(heap, offset, MIN(PAGE_NBYTES, heap->nbytes - offset), page->bytes));
        }
        TRY(data_free(heap));
    }
    heap->data = addr;
    heap->nbytes = nbytes;
    return prefix_save(heap);
}

static struct local_heap *
heap_attach(struct container *container, struct block *prefix, struct local_heap fields)
{
    fields.container = container;
    fields.prefix = prefix;
    return prefix->view = memory_duplicate(&fields, sizeof fields);
}

static int
create(struct container *container, size_t nbytes, struct local_heap **out)
{
    struct block *prefix = store_create(container->store, &prefix_kind, prefix_nbytes(container->encoding));
    TRY_POINTER(prefix);
    struct local_heap *heap = *out = heap_attach(container, prefix, (struct local_heap){.first_free = LIST_END});
    TRY_POINTER(heap);
    nbytes = round_up(MAX(nbytes, WORD), WORD);
    bool has_free = nbytes - WORD >= least_listed(heap);
    heap->first_free = has_free ? WORD : LIST_END;
    TRY(data_resize(heap, nbytes));
    return has_free ? free_range_save(heap, (struct range){WORD, nbytes - WORD}) : 0;
}

struct local_heap *
local_heap_create(struct container *container, size_t nbytes, haddr_t *addr)
{
    struct local_heap *heap = NULL;
    TRY_OR_NULL(WHOLE(container, create(container, nbytes, &heap)));
    *addr = heap->prefix->addr;
    return heap;
}

struct local_heap *
local_heap_load(struct container *container, haddr_t addr)
{
    struct block *prefix = store_load(container->store, &prefix_kind, addr, prefix_nbytes(container->encoding));
    if (!prefix || prefix->view)
        return prefix ? prefix->view : NULL;
    struct cursor in = cursor_over(prefix->bytes, prefix->nbytes, container->encoding);
    if (!cursor_signature(&in, "HEAP"))
        return FAIL_NULL(HEAP, BADVALUE, "bad local heap signature at address %" PRIuHADDR, addr);
    unsigned version = cursor_u8(&in);
    if (version != 0)
        return FAIL_NULL(HEAP, VERSION, "local heap has version %u", version);
    cursor_skip(&in, 3);
    struct local_heap heap = {.nbytes = cursor_length(&in)};
    /* Some writers end the list with the undefined address, as the specification says. */
    heap.first_free =
        load_address(in.at, in.length_nbytes) == HADDR_UNDEF ? LIST_END : load_uint(in.at, in.length_nbytes);
    cursor_length(&in);
    heap.data = cursor_address(&in);
    if (heap.nbytes && !store_holds(container->store, H5FD_MEM_LHEAP, heap.data, heap.nbytes))
        return FAIL_NULL(HEAP, BADRANGE, "the data of the local heap at address %" PRIuHADDR " lie outside the file",
                         addr);
    return heap_attach(container, prefix, heap);
}

static int delete (struct local_heap *heap)
{
    TRY(data_free(heap));
    return store_delete(heap->container->store, heap->prefix);
}

int
local_heap_delete(struct local_heap *heap)
{
    return WHOLE(heap->container, delete (heap));
}

hsize_t
local_heap_nbytes(const struct local_heap *heap)
{
    return heap->prefix->nbytes + heap->nbytes;
}

static const char *
join_string(struct local_heap *heap, hsize_t offset)
{
    heap->joined.nbytes = 0;
    for (size_t left;; offset += left) {
        const struct block *page = page_load(heap, offset);
        if (!page)
            return NULL;
        const char *text = (const char *)page->bytes + offset % PAGE_NBYTES;
        left = page->nbytes - offset % PAGE_NBYTES;
        size_t length = strnlen(text, left);
        TRY_OR_NULL(buffer_append(&heap->joined, text, MIN(length + 1, left)));
        if (length < left)
            return (const char *)heap->joined.bytes;
    }
}

const char *
local_heap_read_elsewhere(struct local_heap_reader *reader, hsize_t offset)
{
    const struct block *page = page_load(reader->heap, offset);
    if (!page)
        return NULL;
    const uint8_t *last = page->bytes + page->nbytes - 1;
    last = *last ? memrchr(page->bytes, 0, page->nbytes) : last;
    reader->bytes = (const char *)page->bytes;
    reader->start = offset - offset % PAGE_NBYTES;
    reader->nbytes = last ? (size_t)(last - page->bytes) + 1 : 0;
    return offset % PAGE_NBYTES < reader->nbytes ? reader->bytes + offset % PAGE_NBYTES
                                                 : join_string(reader->heap, offset);
}

const char *
local_heap_string(struct local_heap *heap, hsize_t offset)
{
    return local_heap_read_elsewhere(&(struct local_heap_reader){.heap = heap}, offset);
}

static int
insert(struct local_heap *heap, const char *text, size_t length, hsize_t *offset)
{
    size_t nbytes = round_up(length + 1, WORD);
    struct range range;
    TRY(free_list_load(heap));
    while (!ranges_first_fit(&heap->free, nbytes, &range)) {
        hsize_t end = round_up(heap->nbytes, WORD), extra = MAX(MAX(nbytes, least_listed(heap)), end);
        TRY(data_resize(heap, end + extra));
        TRY(give_back(heap, (struct range){end, extra}));
    }
    *offset = range.start;
    TRY(ranges_remove(&heap->free, (struct range){range.start, nbytes}));
    struct range rest = {range.start + nbytes, range.nbytes - nbytes};
    if (rest.nbytes)
        TRY(rest.nbytes < least_listed(heap) ? unlist(heap, rest) : free_range_save(heap, rest));
    TRY(free_list_relink(heap, range.start));
    return data_write(heap, range.start, text, length, nbytes);
}

int
local_heap_insert(struct local_heap *heap, const char *text, size_t length, hsize_t *offset)
{
    return WHOLE(heap->container, insert(heap, text, length, offset));
}

/* A string that is not aligned and padded with zeros may share its last word, and is left where it is. */
static int
remove_string(struct local_heap *heap, hsize_t offset)
{
    const char *text = local_heap_string(heap, offset);
    TRY_POINTER(text);
    size_t length = strlen(text);
    struct range range = {offset, round_up(length + 1, WORD)};
    if (!offset || offset % WORD || range_end(range) > heap->nbytes)
        return 0;
    uint8_t padding[WORD] = {0};
    TRY(data_read(heap, offset + length, range.nbytes - length, padding));
    TRY(free_list_load(heap));
    if (load_uint(padding, WORD) || ranges_overlap(&heap->free, range))
        return 0;
    TRY(data_write(heap, offset, NULL, 0, range.nbytes));
    return give_back(heap, range);
}

int
local_heap_remove(struct local_heap *heap, hsize_t offset)
{
    return WHOLE(heap->container, remove_string(heap, offset));
}
