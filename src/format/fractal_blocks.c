/*
 * The table of blocks that holds a fractal heap's managed objects.
 *
 *     direct    "FHDB", version 0, heap address, offset, checksum of the whole block (optional), objects
 *     indirect  "FHIB", version 0, heap address, offset, an entry for each child, checksum
 *     entry     address; for a direct block of a filtered heap also its stored size and filter mask (4)
 *
 * Blocks before next_offset may be missing: those that were too small when their turn came, and those that were
 * emptied. They are found by looking, not through the free-space manager.
 */
#include "base/checksum.h"
#include "format/fractal_view.h"

static hsize_t
row_nbytes(const struct fractal_heap *heap, unsigned row)
{
    return heap->start_nbytes << (row ? row - 1 : 0);
}

static hsize_t
row_offset(const struct fractal_heap *heap, unsigned row)
{
    return row ? (hsize_t)1 << (heap->first_row_bits + row - 1) : 0;
}

/* The child of an indirect block that holds an offset within it. */
struct cell {
    unsigned row;
    size_t index;
    hsize_t offset, nbytes;
};

static struct cell
cell_at(const struct fractal_heap *heap, hsize_t offset)
{
    unsigned row = offset >> heap->first_row_bits ? log2_floor(offset) - heap->first_row_bits + 1 : 0;
    hsize_t nbytes = row_nbytes(heap, row), column = (offset - row_offset(heap, row)) >> log2_floor(nbytes);
    return (struct cell){row, (size_t)row * heap->width + column, row_offset(heap, row) + column * nbytes, nbytes};
}

/* Of the indirect blocks in a row; 0 if the heap's shape allows none. */
static unsigned
child_rows(const struct fractal_heap *heap, unsigned row)
{
    unsigned width_bits = log2_floor(heap->width);
    return row > width_bits ? row - width_bits : 0;
}

static size_t
common_head_nbytes(const struct fractal_heap *heap)
{
    return 5 + heap->container->encoding.address_nbytes + heap->offset_nbytes;
}

size_t
direct_head_nbytes(const struct fractal_heap *heap)
{
    return common_head_nbytes(heap) + (heap->flags & HEAP_SUMS_BLOCKS ? 4 : 0);
}

static void
head_put(const struct fractal_heap *heap, uint8_t *bytes, const char *signature, hsize_t offset)
{
    struct encoder out = encoder_over(bytes, common_head_nbytes(heap), heap->container->encoding);
    encoder_bytes(&out, signature, 5);
    encoder_address(&out, heap->block->addr);
    encoder_uint(&out, heap->offset_nbytes, offset);
}

static int
head_check(const struct fractal_heap *heap, const uint8_t *bytes, const char *signature, hsize_t offset)
{
    size_t address_nbytes = heap->container->encoding.address_nbytes;
    if (memcmp(bytes, signature, 4) != 0)
        return FAIL(HEAP, BADVALUE, "bad signature of a fractal heap block");
    if (bytes[4] != 0)
        return FAIL(HEAP, VERSION, "fractal heap block has version %u", bytes[4]);
    if (load_address(bytes + 5, address_nbytes) != heap->block->addr ||
        load_uint(bytes + 5 + address_nbytes, heap->offset_nbytes) != offset)
        return FAIL(HEAP, BADVALUE, "a fractal heap block belongs elsewhere");
    return 0;
}

/* Where an indirect block's entry starts; after the last one comes the checksum. */
static size_t
entry_offset(const struct fractal_heap *heap, size_t index)
{
    struct encoding encoding = heap->container->encoding;
    size_t filtered_count = heap->filters_nbytes ? MIN(index, (size_t)heap->direct_rows * heap->width) : 0;
    return common_head_nbytes(heap) + index * encoding.address_nbytes + filtered_count * (encoding.length_nbytes + 4);
}

static size_t
indirect_nbytes(const struct fractal_heap *heap, unsigned rows)
{
    return entry_offset(heap, (size_t)rows * heap->width) + 4;
}

static haddr_t
entry_addr(const struct fractal_heap *heap, const uint8_t *entry)
{
    return load_address(entry, heap->container->encoding.address_nbytes);
}

static struct heap_place
place_read(const struct fractal_heap *heap, const uint8_t *entry, hsize_t nbytes)
{
    struct encoding encoding = heap->container->encoding;
    struct heap_place place = entry ? (struct heap_place){entry_addr(heap, entry), 0, 0} : heap->root;
    if (!heap->filters_nbytes) {
        place.stored_nbytes = nbytes;
    } else if (entry) {
        place.stored_nbytes = load_uint(entry + encoding.address_nbytes, encoding.length_nbytes);
        place.filter_mask = load_uint(entry + encoding.address_nbytes + encoding.length_nbytes, 4);
    }
    return place;
}

static int
place_write(struct fractal_heap *heap, const struct direct_block *direct, struct heap_place place)
{
    struct encoding encoding = heap->container->encoding;
    if (!direct->parent) {
        TRY(heap_modify(heap));
        heap->root = place;
        return 0;
    }
    TRY(store_modify(heap->container->store, direct->parent));
    store_address(direct->entry, encoding.address_nbytes, place.addr);
    if (heap->filters_nbytes) {
        store_uint(direct->entry + encoding.address_nbytes, encoding.length_nbytes, place.stored_nbytes);
        store_uint(direct->entry + encoding.address_nbytes + encoding.length_nbytes, 4, place.filter_mask);
    }
    return 0;
}

static uint32_t
direct_checksum(uint8_t *bytes, size_t nbytes, size_t checksum_offset)
{
    uint8_t stored[4];
    memcpy(stored, bytes + checksum_offset, 4);
    memset(bytes + checksum_offset, 0, 4);
    uint32_t checksum = checksum_lookup3(bytes, nbytes, 0);
    memcpy(bytes + checksum_offset, stored, 4);
    return checksum;
}

/* The view of a block that has a checksum and no filters is the checksum's offset, set once it has been verified. */
static int
direct_seal(struct block *block)
{
    size_t offset = (uintptr_t)block->view;
    if (offset)
        store_uint(block->bytes + offset, 4, direct_checksum(block->bytes, block->nbytes, offset));
    return 0;
}

static const struct block_kind direct_kind = {"fractal heap direct block", H5FD_MEM_LHEAP, direct_seal, NULL};
static const struct block_kind filtered_kind = {"filtered fractal heap block", H5FD_MEM_LHEAP, NULL, free};
static const struct block_kind indirect_kind = {"fractal heap indirect block", H5FD_MEM_OHDR, NULL, NULL};

static struct block *
indirect_load(struct fractal_heap *heap, haddr_t addr, unsigned rows, hsize_t offset)
{
    if (!rows)
        return FAIL_NULL(HEAP, BADVALUE, "a fractal heap has an indirect block without rows");
    struct block *block = store_load(heap->container->store, &indirect_kind, addr, indirect_nbytes(heap, rows));
    if (!block)
        return NULL;
    TRY_OR_NULL(store_verify(heap->container->store, block, block->nbytes - 4));
    TRY_OR_NULL(head_check(heap, block->bytes, "FHIB", offset));
    block->height = rows;
    return block;
}

/* Empties the entries from one row on. */
static void
indirect_clear(const struct fractal_heap *heap, struct block *block, unsigned first_row, unsigned rows)
{
    size_t first = (size_t)first_row * heap->width;
    memset(block->bytes + entry_offset(heap, first), 0, block->nbytes - entry_offset(heap, first));
    for (size_t i = first; i < (size_t)rows * heap->width; i++)
        store_address(block->bytes + entry_offset(heap, i), heap->container->encoding.address_nbytes, HADDR_UNDEF);
    block->summed_nbytes = block->nbytes - 4;
    block->height = rows;
}

static struct block *
indirect_create(struct fractal_heap *heap, unsigned rows, hsize_t offset)
{
    struct block *block = store_create(heap->container->store, &indirect_kind, indirect_nbytes(heap, rows));
    if (block) {
        head_put(heap, block->bytes, "FHIB", offset);
        indirect_clear(heap, block, 0, rows);
    }
    return block;
}

static hsize_t
root_nbytes(const struct fractal_heap *heap)
{
    if (heap->root.addr == HADDR_UNDEF)
        return 0;
    return heap->root_rows ? row_offset(heap, heap->root_rows) : heap->start_nbytes;
}

/*
 * Sets the offset, size, parent and entry of the direct block for an offset: 1, or 0 if no indirect block leads there.
 * With creates, those that are missing below the root are made.
 */
static int
direct_locate(struct fractal_heap *heap, hsize_t offset, bool creates, struct direct_block *out)
{
    *out = (struct direct_block){.nbytes = heap->start_nbytes};
    if (offset >= root_nbytes(heap))
        return 0;
    haddr_t addr = heap->root.addr;
    for (unsigned rows = heap->root_rows; heap->root_rows;) {
        TRY_POINTER(out->parent = indirect_load(heap, addr, rows, out->offset));
        struct cell cell = cell_at(heap, offset - out->offset);
        out->entry = out->parent->bytes + entry_offset(heap, cell.index);
        out->offset += cell.offset;
        out->nbytes = cell.nbytes;
        if (cell.row < heap->direct_rows)
            break;
        rows = child_rows(heap, cell.row);
        if ((addr = entry_addr(heap, out->entry)) != HADDR_UNDEF)
            continue;
        if (!creates)
            return 0;
        struct block *child = indirect_create(heap, rows, out->offset);
        TRY_POINTER(child);
        TRY(store_modify(heap->container->store, out->parent));
        store_address(out->entry, heap->container->encoding.address_nbytes, addr = child->addr);
    }
    return 1;
}

static int
direct_verify(const struct fractal_heap *heap, const struct direct_block *direct)
{
    size_t offset = common_head_nbytes(heap);
    if (direct_checksum(direct->bytes, direct->nbytes, offset) != load_uint(direct->bytes + offset, 4))
        return FAIL(HEAP, BADVALUE, "incorrect metadata checksum of the fractal heap block at address %" PRIuHADDR,
                    direct->block->addr);
    return 0;
}

int
direct_load(struct fractal_heap *heap, hsize_t offset, struct direct_block *out)
{
    int found = direct_locate(heap, offset, false, out);
    TRY(found);
    struct heap_place place = place_read(heap, out->entry, out->nbytes);
    if (!found || place.addr == HADDR_UNDEF)
        return FAIL(HEAP, BADRANGE, "a fractal heap has no block at offset %" PRIuHSIZE, offset);
    const struct block_kind *kind = heap->filters_nbytes ? &filtered_kind : &direct_kind;
    TRY_POINTER(out->block = store_load(heap->container->store, kind, place.addr, place.stored_nbytes));
    bool verifies = heap->flags & HEAP_SUMS_BLOCKS && !out->block->view;
    out->bytes = out->block->bytes;
    if (heap->filters_nbytes) {
        struct unfiltered *plain = heap_unfilter(heap, out->block, place.filter_mask, out->nbytes);
        TRY_POINTER(plain);
        out->bytes = plain->bytes;
    }
    if (head_check(heap, out->bytes, "FHDB", out->offset) < 0 || (verifies && direct_verify(heap, out) < 0)) {
        if (verifies)
            free(TAKE(out->block->view));
        return -1;
    }
    if (verifies && !heap->filters_nbytes)
        out->block->view = (void *)(uintptr_t)common_head_nbytes(heap);
    return 0;
}

/* A filtered block is filtered again at each change, because space is never allocated during a commit. */
static int
direct_refilter(struct fractal_heap *heap, struct direct_block *direct)
{
    size_t checksum_offset = common_head_nbytes(heap);
    if (heap->flags & HEAP_SUMS_BLOCKS)
        store_uint(direct->bytes + checksum_offset, 4, direct_checksum(direct->bytes, direct->nbytes, checksum_offset));
    AUTO(buffer) stored = {0};
    uint32_t mask = 0;
    TRY(pipeline_apply(&heap->pipeline, &(struct filter_options){0}, direct->bytes, direct->nbytes, 1, &stored, &mask));
    TRY(store_resize(heap->container->store, direct->block, stored.nbytes));
    memcpy(direct->block->bytes, stored.bytes, stored.nbytes);
    return place_write(heap, direct, (struct heap_place){direct->block->addr, stored.nbytes, mask});
}

int
direct_write(struct fractal_heap *heap, struct direct_block *direct, hsize_t offset, const void *bytes, size_t nbytes)
{
    TRY(store_modify(heap->container->store, direct->block));
    if (bytes)
        memmove(direct->bytes + (offset - direct->offset), bytes, nbytes);
    else
        memset(direct->bytes + (offset - direct->offset), 0, nbytes);
    return heap->filters_nbytes ? direct_refilter(heap, direct) : 0;
}

/* What the direct blocks in the first rows could hold, whether they exist or not. */
static hsize_t
rows_capacity(const struct fractal_heap *heap, unsigned rows)
{
    hsize_t before[65] = {0};
    for (unsigned row = 0; row < rows; row++) {
        hsize_t each =
            row < heap->direct_rows ? row_nbytes(heap, row) - direct_head_nbytes(heap) : before[child_rows(heap, row)];
        before[row + 1] = before[row] + heap->width * each;
    }
    return before[rows];
}

static hsize_t
root_capacity(const struct fractal_heap *heap)
{
    if (heap->root_rows || heap->root.addr == HADDR_UNDEF)
        return rows_capacity(heap, heap->root_rows);
    return heap->start_nbytes - direct_head_nbytes(heap);
}

/* Makes the root an indirect block that reaches the offset. */
static int
root_grow(struct fractal_heap *heap, hsize_t offset)
{
    unsigned max_rows = heap->space_bits - heap->first_row_bits + 1;
    unsigned rows = heap->root_rows ? 2 * heap->root_rows : heap->first_root_rows ? heap->first_root_rows : max_rows;
    rows = MIN(MAX(rows, cell_at(heap, offset).row + 1), max_rows);
    hsize_t old_capacity = root_capacity(heap);
    struct block *root;
    if (heap->root_rows && heap->root.addr != HADDR_UNDEF) {
        TRY_POINTER(root = indirect_load(heap, heap->root.addr, heap->root_rows, 0));
        TRY(store_modify(heap->container->store, root));
        TRY(store_resize(heap->container->store, root, indirect_nbytes(heap, rows)));
        indirect_clear(heap, root, heap->root_rows, rows);
    } else {
        TRY_POINTER(root = indirect_create(heap, rows, 0));
        struct direct_block first = {.parent = root, .entry = root->bytes + entry_offset(heap, 0)};
        TRY(place_write(heap, &first, heap->root));
    }
    heap->root = (struct heap_place){.addr = root->addr};
    heap->root_rows = rows;
    heap->space_nbytes = row_offset(heap, rows);
    heap->free_nbytes += root_capacity(heap) - old_capacity;
    return 0;
}

/* The size of the direct block that starts at an offset; 0 if the heap's shape has none there. */
static hsize_t
direct_nbytes_at(const struct fractal_heap *heap, hsize_t offset)
{
    for (;;) {
        struct cell cell = cell_at(heap, offset);
        if (cell.row < heap->direct_rows)
            return offset == cell.offset ? cell.nbytes : 0;
        if (!child_rows(heap, cell.row))
            return 0;
        offset -= cell.offset;
    }
}

/* The first missing block of at least that size, which is a power of two. */
static int
find_missing(struct fractal_heap *heap, hsize_t least_nbytes, hsize_t end, hsize_t *out)
{
    bool may_fit_hole = heap->allocated_nbytes < end && (!heap->no_hole_nbytes || least_nbytes < heap->no_hole_nbytes);
    hsize_t nbytes;
    for (*out = may_fit_hole ? 0 : end;; *out += nbytes) {
        if (*out >> MIN(heap->space_bits, 8u * heap->container->encoding.length_nbytes - 1) ||
            !(nbytes = direct_nbytes_at(heap, *out)))
            return FAIL(HEAP, NOSPACE, "a fractal heap is full");
        if (nbytes < least_nbytes)
            continue;
        if (*out >= end)
            break;
        struct direct_block direct;
        int found = direct_locate(heap, *out, false, &direct);
        if (found <= 0 || place_read(heap, direct.entry, nbytes).addr == HADDR_UNDEF)
            return MIN(found, 0);
    }
    if (may_fit_hole || (*out > end && heap->no_hole_nbytes))
        heap->no_hole_nbytes = MAX(heap->no_hole_nbytes * !may_fit_hole, least_nbytes);
    return 0;
}

int
direct_create(struct fractal_heap *heap, size_t object_nbytes, struct direct_block *out)
{
    hsize_t least_nbytes = (hsize_t)2 << log2_floor(object_nbytes + direct_head_nbytes(heap) - 1), offset;
    hsize_t end = heap->root_rows ? MIN(heap->next_offset, root_nbytes(heap)) : root_nbytes(heap);
    TRY(find_missing(heap, least_nbytes, end, &offset));
    if (!offset && heap->root.addr == HADDR_UNDEF) {
        *out = (struct direct_block){.nbytes = heap->start_nbytes};
        heap->root_rows = 0;
        heap->space_nbytes = heap->start_nbytes;
        heap->free_nbytes = heap->start_nbytes - direct_head_nbytes(heap);
    } else {
        if (offset >= root_nbytes(heap))
            TRY(root_grow(heap, offset));
        TRY(direct_locate(heap, offset, true, out));
        if (place_read(heap, out->entry, out->nbytes).addr != HADDR_UNDEF)
            return FAIL(HEAP, BADVALUE, "a fractal heap has a block beyond its last");
        heap->next_offset = MAX(end, offset + out->nbytes);
    }
    struct store *store = heap->container->store;
    if (heap->filters_nbytes) {
        if (out->nbytes > FILTERED_MAX_NBYTES)
            return FAIL(HEAP, BADRANGE, "a filtered fractal heap's blocks are too large");
        TRY_POINTER(out->block = store_create(store, &filtered_kind, direct_head_nbytes(heap)));
        struct unfiltered *plain = out->block->view = memory_zeroed(1, sizeof *plain + out->nbytes);
        TRY_POINTER(plain);
        plain->nbytes = out->nbytes;
        out->bytes = plain->bytes;
    } else {
        TRY_POINTER(out->block = store_create(store, &direct_kind, out->nbytes));
        out->block->view = heap->flags & HEAP_SUMS_BLOCKS ? (void *)(uintptr_t)common_head_nbytes(heap) : NULL;
        out->bytes = out->block->bytes;
    }
    head_put(heap, out->bytes, "FHDB", out->offset);
    heap->allocated_nbytes += out->nbytes;
    return place_write(heap, out, (struct heap_place){out->block->addr, out->block->nbytes, 0});
}

/* Other writers find their way to next_offset through the last block, and expect no indirect block to be empty. */
int
direct_delete(struct fractal_heap *heap, const struct direct_block *direct)
{
    if (!direct->parent || direct->offset + direct->nbytes >= heap->next_offset)
        return 0;
    bool has_sibling = false;
    for (size_t i = 0; !has_sibling && entry_offset(heap, i) < direct->parent->nbytes - 4; i++) {
        const uint8_t *entry = direct->parent->bytes + entry_offset(heap, i);
        has_sibling = entry != direct->entry && entry_addr(heap, entry) != HADDR_UNDEF;
    }
    if (!has_sibling)
        return 0;
    heap->allocated_nbytes -= direct->nbytes;
    heap->no_hole_nbytes = 0;
    TRY(place_write(heap, direct, (struct heap_place){.addr = HADDR_UNDEF}));
    return store_delete(heap->container->store, direct->block) < 0 ? -1 : 1;
}

static int
place_free(struct fractal_heap *heap, struct heap_place place)
{
    struct store *store = heap->container->store;
    struct block *block =
        store_load(store, heap->filters_nbytes ? &filtered_kind : &direct_kind, place.addr, place.stored_nbytes);
    return block ? store_delete(store, block) : -1;
}

/* Adds up the sizes of an indirect block and those below it; with deletes, frees them and their direct blocks. */
static int
indirect_walk(struct fractal_heap *heap, haddr_t addr, unsigned rows, hsize_t offset, bool deletes, hsize_t *total)
{
    struct block *block = indirect_load(heap, addr, rows, offset);
    TRY_POINTER(block);
    *total += block->nbytes;
    for (size_t i = 0; i < (size_t)rows * heap->width; i++) {
        const uint8_t *entry = block->bytes + entry_offset(heap, i);
        unsigned row = (unsigned)(i / heap->width);
        if (entry_addr(heap, entry) == HADDR_UNDEF)
            continue;
        if (row >= heap->direct_rows)
            TRY(indirect_walk(heap, entry_addr(heap, entry), child_rows(heap, row),
                              offset + row_offset(heap, row) + i % heap->width * row_nbytes(heap, row), deletes,
                              total));
        else if (deletes)
            TRY(place_free(heap, place_read(heap, entry, row_nbytes(heap, row))));
    }
    return deletes ? store_delete(heap->container->store, block) : 0;
}

int
heap_blocks_delete(struct fractal_heap *heap)
{
    hsize_t total = 0;
    if (heap->root.addr == HADDR_UNDEF)
        return 0;
    if (!heap->root_rows)
        return place_free(heap, place_read(heap, NULL, heap->start_nbytes));
    return indirect_walk(heap, heap->root.addr, heap->root_rows, 0, true, &total);
}

int
heap_indirect_nbytes(struct fractal_heap *heap, hsize_t *out)
{
    *out = 0;
    if (!heap->root_rows || heap->root.addr == HADDR_UNDEF)
        return 0;
    return indirect_walk(heap, heap->root.addr, heap->root_rows, 0, false, out);
}
