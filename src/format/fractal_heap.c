/*
 * A fractal heap's header, and its objects by ID. The top four bits of an ID's first byte say what follows.
 *
 *     0  managed: offset and length      1  huge: a key, or a place      2  tiny: the object, whose length less 1 is
 *                                                                           in the low four bits
 */
#include "format/dataset_messages.h"
#include "format/fractal_view.h"

enum id_kind {
    ID_MANAGED,
    ID_HUGE,
    ID_TINY
};

enum {
    DEFAULT_WIDTH = 4,
    DEFAULT_MAX_DIRECT_NBYTES = 65536,
    DEFAULT_MAX_MANAGED_NBYTES = 4096
};

static const struct {
    unsigned id_nbytes, start_nbytes, address_bits;
} uses[] = {[HEAP_OF_LINKS] = {7, 512, 32}, [HEAP_OF_MESSAGES] = {8, 1024, 40}};

/* Without the filters' own encoding and the checksum. */
static size_t
fields_nbytes(struct encoding encoding, bool is_filtered)
{
    return 22 + 12 * encoding.length_nbytes + 3 * encoding.address_nbytes +
           (is_filtered ? encoding.length_nbytes + 4 : 0);
}

static int
header_seal(struct block *block)
{
    const struct fractal_heap *heap = block->view;
    struct encoder out = encoder_over(block->bytes, block->nbytes, heap->container->encoding);
    encoder_bytes(&out, "FRHP\0", 5);
    encoder_u16(&out, heap->id_nbytes);
    encoder_u16(&out, heap->filters_nbytes);
    encoder_u8(&out, heap->flags);
    encoder_u32(&out, heap->max_managed_nbytes);
    encoder_length(&out, heap->last_huge_id);
    encoder_address(&out, heap->huge_tree);
    encoder_length(&out, heap->free_nbytes);
    encoder_address(&out, heap->manager);
    const hsize_t counts[] = {heap->space_nbytes, heap->allocated_nbytes, heap->next_offset, heap->managed_count,
                              heap->huge_nbytes,  heap->huge_count,       heap->tiny_nbytes, heap->tiny_count};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        encoder_length(&out, counts[i]);
    encoder_u16(&out, heap->width);
    encoder_length(&out, heap->start_nbytes);
    encoder_length(&out, heap->max_direct_nbytes);
    encoder_u16(&out, heap->address_bits);
    encoder_u16(&out, heap->first_root_rows);
    encoder_address(&out, heap->root.addr);
    encoder_u16(&out, heap->root_rows);
    if (heap->filters_nbytes) {
        encoder_length(&out, heap->root.stored_nbytes);
        encoder_u32(&out, heap->root.filter_mask);
    }
    return encoder_check(&out);
}

static int
header_decode(struct fractal_heap *heap)
{
    struct cursor in = cursor_over(heap->block->bytes + 5, heap->block->nbytes - 9, heap->container->encoding);
    heap->id_nbytes = cursor_u16(&in);
    heap->filters_nbytes = cursor_u16(&in);
    heap->flags = cursor_u8(&in);
    heap->max_managed_nbytes = cursor_u32(&in);
    heap->last_huge_id = cursor_length(&in);
    heap->huge_tree = cursor_address(&in);
    heap->free_nbytes = cursor_length(&in);
    heap->manager = cursor_address(&in);
    hsize_t *const counts[] = {&heap->space_nbytes, &heap->allocated_nbytes, &heap->next_offset, &heap->managed_count,
                               &heap->huge_nbytes,  &heap->huge_count,       &heap->tiny_nbytes, &heap->tiny_count};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        *counts[i] = cursor_length(&in);
    heap->width = cursor_u16(&in);
    heap->start_nbytes = cursor_length(&in);
    heap->max_direct_nbytes = cursor_length(&in);
    heap->address_bits = cursor_u16(&in);
    heap->first_root_rows = cursor_u16(&in);
    heap->root.addr = cursor_address(&in);
    heap->root_rows = cursor_u16(&in);
    if (heap->filters_nbytes) {
        heap->root.stored_nbytes = cursor_length(&in);
        heap->root.filter_mask = cursor_u32(&in);
        TRY(pipeline_decode(&in, &heap->pipeline));
    }
    return cursor_check(&in);
}

static bool
is_power_of_two(uint64_t value)
{
    return value && !(value & (value - 1));
}

static int
header_derive(struct fractal_heap *heap)
{
    unsigned start_bits = log2_floor(heap->start_nbytes), direct_bits = log2_floor(heap->max_direct_nbytes);
    heap->first_row_bits = start_bits + log2_floor(heap->width);
    heap->direct_rows = direct_bits - start_bits + 2;
    heap->offset_nbytes = divide_up(heap->address_bits, 8);
    heap->length_nbytes = MIN(divide_up(direct_bits, 8), nbytes_to_hold(heap->max_managed_nbytes));
    /* Offsets stay below 2^62, so that sums of them cannot overflow. */
    heap->space_bits = MIN(heap->address_bits, 62);
    if (!is_power_of_two(heap->width) || !is_power_of_two(heap->start_nbytes) ||
        !is_power_of_two(heap->max_direct_nbytes) || direct_bits < start_bits || direct_bits > 31 ||
        heap->address_bits > 64 || heap->first_row_bits > heap->space_bits ||
        heap->root_rows > heap->space_bits - heap->first_row_bits + 1 ||
        heap->start_nbytes <= direct_head_nbytes(heap) ||
        1 + heap->offset_nbytes + heap->length_nbytes > heap->id_nbytes)
        return FAIL(HEAP, BADVALUE, "the fractal heap at address %" PRIuHADDR " has an impossible shape",
                    heap->block->addr);
    return 0;
}

static void
heap_destroy(void *view)
{
    struct fractal_heap *heap = view;
    pipeline_release(&heap->pipeline);
    ranges_release(&heap->free);
    free(heap);
}

static const struct block_kind heap_kind = {"fractal heap", H5FD_MEM_OHDR, header_seal, heap_destroy};

static int
heap_attach(struct container *container, struct block *block)
{
    struct fractal_heap *heap =
        memory_duplicate(&(struct fractal_heap){.container = container, .block = block}, sizeof *heap);
    TRY_POINTER(heap);
    if (header_decode(heap) < 0 || header_derive(heap) < 0) {
        heap_destroy(heap);
        return -1;
    }
    block->view = heap;
    block->height = HEAP_HEADER_HEIGHT;
    return 0;
}

static int
create(struct container *container, enum fractal_heap_use use, const struct pipeline *pipeline, struct block **out)
{
    GROWING_ENCODER(filters, container->encoding);
    if (pipeline && pipeline->count)
        TRY(pipeline_encode(pipeline, &filters));
    size_t length_nbytes = container->encoding.length_nbytes;
    struct fractal_heap fields = {.container = container,
                                  .id_nbytes = uses[use].id_nbytes,
                                  .filters_nbytes = filters.nbytes,
                                  .flags = HEAP_SUMS_BLOCKS,
                                  .max_managed_nbytes = DEFAULT_MAX_MANAGED_NBYTES,
                                  .huge_tree = HADDR_UNDEF,
                                  .manager = HADDR_UNDEF,
                                  .width = DEFAULT_WIDTH,
                                  .start_nbytes = uses[use].start_nbytes,
                                  .max_direct_nbytes = DEFAULT_MAX_DIRECT_NBYTES / (length_nbytes > 2 ? 1 : 2),
                                  .address_bits = uses[use].address_bits,
                                  .first_root_rows = 1,
                                  .root.addr = HADDR_UNDEF};
    size_t nbytes = fields_nbytes(container->encoding, filters.nbytes);
    struct block *block = *out = store_create(container->store, &heap_kind, nbytes + filters.nbytes + 4);
    TRY_POINTER(block);
    block->summed_nbytes = block->nbytes - 4;
    memcpy(block->bytes + nbytes, filters.bytes, filters.nbytes);
    TRY(header_seal(&(struct block){.nbytes = block->nbytes, .bytes = block->bytes, .view = &fields}));
    return heap_attach(container, block);
}

struct fractal_heap *
fractal_heap_create(struct container *container, enum fractal_heap_use use, const struct pipeline *pipeline,
                    haddr_t *addr)
{
    struct block *block = NULL;
    TRY_OR_NULL(WHOLE(container, create(container, use, pipeline, &block)));
    *addr = block->addr;
    return block->view;
}

static struct block *
header_read(struct container *container, haddr_t addr)
{
    uint8_t start[9];
    TRY_OR_NULL(store_peek(container->store, H5FD_MEM_OHDR, addr, sizeof start, start));
    if (memcmp(start, "FRHP", 4) != 0)
        return FAIL_NULL(HEAP, BADVALUE, "bad fractal heap signature at address %" PRIuHADDR, addr);
    if (start[4] != 0)
        return FAIL_NULL(HEAP, VERSION, "fractal heap has version %u", start[4]);
    size_t filters_nbytes = load_uint(start + 7, 2);
    return store_load(container->store, &heap_kind, addr,
                      fields_nbytes(container->encoding, filters_nbytes) + filters_nbytes + 4);
}

struct fractal_heap *
fractal_heap_load(struct container *container, enum fractal_heap_use use, haddr_t addr)
{
    struct block *block = store_cached(container->store, &heap_kind, addr);
    if (!block && !(block = header_read(container, addr)))
        return NULL;
    if (!block->view) {
        TRY_OR_NULL(store_verify(container->store, block, block->nbytes - 4));
        TRY_OR_NULL(heap_attach(container, block));
    }
    struct fractal_heap *heap = block->view;
    if (heap->id_nbytes > uses[use].id_nbytes)
        return FAIL_NULL(HEAP, BADVALUE, "a fractal heap's IDs of %u bytes do not fit its index", heap->id_nbytes);
    return heap;
}

int
heap_modify(struct fractal_heap *heap)
{
    return store_modify(heap->container->store, heap->block);
}

struct unfiltered *
heap_unfilter(struct fractal_heap *heap, struct block *block, uint32_t filter_mask, hsize_t nbytes)
{
    struct unfiltered *known = block->view;
    if (known && known->nbytes == nbytes)
        return known;
    if (known || nbytes > FILTERED_MAX_NBYTES)
        return FAIL_NULL(HEAP, BADVALUE, "a filtered part of a fractal heap claims %" PRIuHSIZE " bytes", nbytes);
    AUTO_FREE struct unfiltered *plain = memory_allocate(1, sizeof *plain + nbytes);
    if (!plain)
        return NULL;
    plain->nbytes = nbytes;
    TRY_OR_NULL(pipeline_reverse(&heap->pipeline, &(struct filter_options){0}, filter_mask, block->bytes, block->nbytes,
                                 plain->bytes, nbytes));
    return block->view = TAKE(plain);
}

static int delete (struct fractal_heap *heap)
{
    TRY(heap_space_delete(heap));
    TRY(heap_blocks_delete(heap));
    TRY(huge_delete_all(heap));
    return store_delete(heap->container->store, heap->block);
}

int
fractal_heap_delete(struct fractal_heap *heap)
{
    return WHOLE(heap->container, delete (heap));
}

int
fractal_heap_nbytes(struct fractal_heap *heap, hsize_t *out)
{
    hsize_t indirect_nbytes, tree_nbytes, manager_nbytes;
    TRY(heap_indirect_nbytes(heap, &indirect_nbytes));
    TRY(huge_tree_nbytes(heap, &tree_nbytes));
    TRY(heap_space_nbytes(heap, &manager_nbytes));
    *out = heap->block->nbytes + heap->allocated_nbytes + heap->huge_nbytes + indirect_nbytes + tree_nbytes +
           manager_nbytes;
    return 0;
}

static int
id_kind(const uint8_t *id)
{
    return id[0] >> 4 <= ID_TINY ? id[0] >> 4
                                 : FAIL(HEAP, VERSION, "fractal heap ID has the unknown form 0x%02x", id[0]);
}

static size_t
tiny_nbytes(const uint8_t *id)
{
    return (id[0] & 0x0fu) + 1;
}

/* The block that holds all of a range. */
static int
range_load(struct fractal_heap *heap, struct range range, struct direct_block *out)
{
    TRY(direct_load(heap, range.start, out));
    hsize_t within = range.start - out->offset;
    if (!range.nbytes || within < direct_head_nbytes(heap) || range.nbytes > out->nbytes - within)
        return FAIL(HEAP, BADRANGE, "an object lies outside its block of a fractal heap");
    return 0;
}

static struct range
managed_range(const struct fractal_heap *heap, const uint8_t *id)
{
    return (struct range){load_uint(id + 1, heap->offset_nbytes),
                          load_uint(id + 1 + heap->offset_nbytes, heap->length_nbytes)};
}

int
fractal_heap_read(struct fractal_heap *heap, const uint8_t *id, struct cursor *out)
{
    int kind = id_kind(id);
    TRY(kind);
    if (kind == ID_HUGE)
        return huge_read(heap, id, out);
    if (kind == ID_TINY) {
        *out = cursor_over(id + 1, MIN(tiny_nbytes(id), heap->id_nbytes - 1), heap->container->encoding);
        return 0;
    }
    struct range range = managed_range(heap, id);
    struct direct_block direct;
    TRY(range_load(heap, range, &direct));
    *out = cursor_over(direct.bytes + (range.start - direct.offset), range.nbytes, heap->container->encoding);
    return 0;
}

static struct range
direct_payload(const struct fractal_heap *heap, const struct direct_block *direct)
{
    return (struct range){direct->offset + direct_head_nbytes(heap), direct->nbytes - direct_head_nbytes(heap)};
}

static int
managed_insert(struct fractal_heap *heap, const void *bytes, size_t nbytes, uint8_t *id)
{
    struct range range;
    struct direct_block direct;
    if (ranges_first_fit(&heap->free, nbytes, &range)) {
        TRY(range_load(heap, range, &direct));
    } else {
        TRY(direct_create(heap, nbytes, &direct));
        range = direct_payload(heap, &direct);
        TRY(ranges_add(&heap->free, range, NULL));
    }
    TRY(ranges_remove(&heap->free, (struct range){range.start, nbytes}));
    TRY(direct_write(heap, &direct, range.start, bytes, nbytes));
    heap->newest = heap->filters_nbytes ? NULL : direct.bytes + (range.start - direct.offset);
    store_uint(id + 1, heap->offset_nbytes, range.start);
    store_uint(id + 1 + heap->offset_nbytes, heap->length_nbytes, nbytes);
    heap->managed_count++;
    heap->free_nbytes -= MIN(nbytes, heap->free_nbytes);
    return heap_space_save(heap);
}

static int
insert(struct fractal_heap *heap, const void *bytes, size_t nbytes, uint8_t *id)
{
    if (!nbytes)
        return FAIL(HEAP, BADRANGE, "a fractal heap cannot hold an empty object");
    TRY(heap_space_load(heap));
    TRY(heap_modify(heap));
    heap->newest = NULL;
    memset(id, 0, heap->id_nbytes);
    if (nbytes < heap->id_nbytes) {
        id[0] = (uint8_t)(ID_TINY << 4 | (nbytes - 1));
        memcpy(id + 1, bytes, nbytes);
        heap->tiny_count++;
        heap->tiny_nbytes += nbytes;
        return 0;
    }
    if (nbytes <= heap->max_managed_nbytes && nbytes <= heap->max_direct_nbytes - direct_head_nbytes(heap))
        return managed_insert(heap, bytes, nbytes, id);
    id[0] = ID_HUGE << 4;
    return huge_insert(heap, bytes, nbytes, id);
}

int
fractal_heap_insert(struct fractal_heap *heap, const void *bytes, size_t nbytes, uint8_t *id)
{
    return WHOLE(heap->container, insert(heap, bytes, nbytes, id));
}

uint8_t *
fractal_heap_newest(const struct fractal_heap *heap)
{
    return heap->newest;
}

static int
managed_remove(struct fractal_heap *heap, struct range range)
{
    struct direct_block direct;
    struct range merged;
    TRY(range_load(heap, range, &direct));
    if (ranges_overlap(&heap->free, range))
        return FAIL(HEAP, BADRANGE, "an object of a fractal heap lies in its free space");
    TRY(ranges_add(&heap->free, range, &merged));
    heap->managed_count--;
    heap->free_nbytes += range.nbytes;
    int is_deleted = merged.nbytes == direct_payload(heap, &direct).nbytes ? direct_delete(heap, &direct) : 0;
    TRY(is_deleted);
    TRY(is_deleted ? ranges_remove(&heap->free, merged) : direct_write(heap, &direct, range.start, NULL, range.nbytes));
    return heap_space_save(heap);
}

static int
remove_object(struct fractal_heap *heap, const uint8_t *id)
{
    int kind = id_kind(id);
    TRY(kind);
    TRY(heap_space_load(heap));
    TRY(heap_modify(heap));
    if (kind != ID_TINY)
        return kind == ID_HUGE ? huge_remove(heap, id) : managed_remove(heap, managed_range(heap, id));
    heap->tiny_count--;
    heap->tiny_nbytes -= tiny_nbytes(id);
    return 0;
}

int
fractal_heap_remove(struct fractal_heap *heap, const uint8_t *id)
{
    return WHOLE(heap->container, remove_object(heap, id));
}

static int
write_object(struct fractal_heap *heap, const uint8_t *id, size_t offset, const void *bytes, size_t nbytes)
{
    struct cursor object;
    TRY(fractal_heap_read(heap, id, &object));
    if (offset > cursor_left(&object) || nbytes > cursor_left(&object) - offset)
        return FAIL(HEAP, BADRANGE, "a write runs past the end of an object of a fractal heap");
    if (id_kind(id) != ID_MANAGED)
        return id_kind(id) == ID_HUGE ? huge_write(heap, id, offset, bytes, nbytes) : 0;
    struct range range = managed_range(heap, id);
    struct direct_block direct;
    TRY(range_load(heap, range, &direct));
    return direct_write(heap, &direct, range.start + offset, bytes, nbytes) < 0 ? -1 : 1;
}

int
fractal_heap_write(struct fractal_heap *heap, const uint8_t *id, size_t offset, const void *bytes, size_t nbytes)
{
    return WHOLE(heap->container, write_object(heap, id, offset, bytes, nbytes));
}
