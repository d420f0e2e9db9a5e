#include "transfer/allocation.h"

#include "store/raw.h"
#include "transfer/chunk.h"

enum {
    FILL_BLOCK_NBYTES = 1 << 20
};

/* The value that new storage is given, or NULL for zeros. */
static const void *
written_value(const struct storage *storage)
{
    return storage->fill.fill_time == H5D_FILL_TIME_NEVER ? NULL : storage->fill.value;
}

bool
allocation_fills_with_zeros(const struct storage *storage)
{
    const uint8_t *value = written_value(storage);
    return !value || (value[0] == 0 && memcmp(value, value + 1, storage->type->nbytes - 1) == 0);
}

bool
allocation_fill_has_blobs(const struct storage *storage)
{
    return storage->type->has_blobs && !allocation_fills_with_zeros(storage);
}

bool
allocation_is_early(const struct storage *storage)
{
    /* Ranks write unfiltered data on their own, and a chunk's owner alone could not copy a variable-length fill value.
     */
    return storage->fill.allocation_time == H5D_ALLOC_TIME_EARLY ||
           (store_comm(storage->container->store) && (!storage->pipeline.count || allocation_fill_has_blobs(storage)));
}

/* Overwriting an element discards its blobs, so no two elements may share one. */
static int
fill_with_blobs(const struct storage *storage, uint8_t *elements, size_t count)
{
    const struct conversion_context context = {.source_file = storage->type_file, .target_file = storage->type_file};
    struct conversion *copy = conversion_find(storage->type, storage->type);
    TRY_POINTER(copy);
    int status = 0;
    memset(elements, 0, count * storage->type->nbytes);
    for (size_t i = 0; i < count && status == 0; i++)
        status = conversion_run(copy, &context, storage->fill.value, elements + i * storage->type->nbytes, 1);
    conversion_drop(copy);
    return status;
}

int
allocation_fill(const struct storage *storage, uint8_t *elements, size_t count)
{
    if (allocation_fill_has_blobs(storage))
        return fill_with_blobs(storage, elements, count);
    elements_fill(elements, count, allocation_fills_with_zeros(storage) ? NULL : storage->fill.value,
                  storage->type->nbytes);
    return 0;
}

/* Writes the fill value over new space, joining neighbouring ranges. The ranks take the blocks in turn. */
struct filler {
    const struct storage *storage;
    struct comm *peers;
    haddr_t addr;
    hsize_t nbytes;
    struct buffer block;
    uint64_t nblocks;
    bool was_needed; /* the same on every rank */
};

static void
filler_release(struct filler *filler)
{
    if (filler->block.bytes)
        buffer_release(&filler->block);
}

static bool
filler_takes_turn(struct filler *filler)
{
    filler->was_needed = true;
    return filler->nblocks++ % (uint64_t)comm_size(filler->peers) == (uint64_t)comm_rank(filler->peers);
}

static int
filler_write(struct filler *filler)
{
    const struct storage *storage = filler->storage;
    const size_t size = storage->type->nbytes, most_nbytes = MAX(1, FILL_BLOCK_NBYTES / size) * size;
    const bool has_blobs = allocation_fill_has_blobs(storage);
    for (size_t nbytes; (nbytes = MIN(filler->nbytes, most_nbytes)); filler->nbytes -= nbytes, filler->addr += nbytes) {
        const bool is_mine = filler_takes_turn(filler);
        if (has_blobs || (is_mine && nbytes > filler->block.nbytes)) {
            TRY(buffer_resize(&filler->block, round_up(nbytes, size)));
            TRY(allocation_fill(storage, filler->block.bytes, filler->block.nbytes / size));
        }
        if (is_mine)
            TRY(store_write_raw(storage->container->store, filler->addr, nbytes, filler->block.bytes));
    }
    return 0;
}

static int
filler_add(struct filler *filler, haddr_t addr, hsize_t nbytes)
{
    filler->was_needed = true;
    if (filler->addr + filler->nbytes != addr) {
        TRY(filler_write(filler));
        filler->addr = addr;
    }
    filler->nbytes += nbytes;
    return 0;
}

static int
filler_allocate(struct filler *filler, hsize_t nbytes, bool is_covered, haddr_t *addr)
{
    struct store *store = filler->storage->container->store;
    TRY(store_allocate(store, H5FD_MEM_DRAW, nbytes, addr));
    if (is_covered || (allocation_fills_with_zeros(filler->storage) && store_is_blank(store, *addr, nbytes)))
        return 0;
    return filler_add(filler, *addr, nbytes);
}

/* No rank may write values before the others have written the fill value. */
static int
filler_finish(struct filler *filler, int status)
{
    if (status == 0 && filler->nbytes)
        status = filler_write(filler);
    return filler->was_needed ? comm_agree(filler->peers, status) : status;
}

static int
allocate_whole(struct filler *filler, struct storage *storage, bool is_covered)
{
    const hsize_t nbytes =
        storage->layout.class == H5D_CHUNKED ? chunk_index_implicit_nbytes(storage->index) : storage->layout.nbytes;
    haddr_t addr;
    if (storage->layout.addr != HADDR_UNDEF || !nbytes)
        return 0;
    TRY(filler_allocate(filler, nbytes, is_covered, &addr));
    storage->layout.addr = addr;
    storage->layout.is_changed = true;
    return 0;
}

static int
allocate_plain_chunk(struct filler *filler, struct storage *storage, const hsize_t *place, bool is_covered,
                     haddr_t *addr)
{
    TRY(filler_allocate(filler, storage->layout.nbytes, is_covered, addr));
    return chunk_index_insert(storage->index, place, &(struct chunk_record){*addr, storage->layout.nbytes, 0});
}

/* The encoded chunk is kept for the next, since it is the same every time unless it holds blobs. */
static int
allocate_filtered_chunk(struct filler *filler, struct storage *storage, const hsize_t *place, struct buffer *encoded,
                        uint32_t *mask)
{
    if (!encoded->nbytes || allocation_fill_has_blobs(storage)) {
        AUTO_FREE uint8_t *image = chunk_image_filled(storage);
        TRY_POINTER(image);
        TRY(pipeline_apply(&storage->pipeline, &(struct filter_options){0}, image, storage->layout.nbytes,
                           storage->layout.element_nbytes, encoded, mask));
    }
    return chunk_store(storage, place, encoded->bytes, encoded->nbytes, *mask, filler_takes_turn(filler));
}

/* Steps through the places of a box in row-major order. */
static bool
next_place(unsigned rank, const hsize_t *low, const hsize_t *end, hsize_t *place)
{
    for (unsigned d = rank; d-- > 0; place[d] = low[d])
        if (++place[d] < end[d])
            return true;
    return false;
}

static int
allocate_box(struct filler *filler, struct storage *storage, const hsize_t *low, const hsize_t *end, bool is_empty)
{
    const unsigned rank = storage->space.rank;
    AUTO(buffer) encoded = {0};
    uint32_t mask = 0;
    hsize_t place[H5S_MAX_RANK];
    for (unsigned d = 0; d < rank; d++) {
        if (low[d] >= end[d])
            return 0;
        place[d] = low[d];
    }
    do {
        struct chunk_record record = {.addr = HADDR_UNDEF};
        if (!is_empty)
            TRY(chunk_index_lookup(storage->index, place, &record));
        /* An implicit index keeps its chunks, with whatever they held, while they are outside the extent. */
        if (storage->layout.index_kind == H5D_CHUNK_IDX_NONE)
            TRY(filler_add(filler, record.addr, storage->layout.nbytes));
        else if (record.addr != HADDR_UNDEF)
            continue;
        else if (chunk_is_filtered(storage, place))
            TRY(allocate_filtered_chunk(filler, storage, place, &encoded, &mask));
        else
            TRY(allocate_plain_chunk(filler, storage, place, false, &record.addr));
    } while (next_place(rank, low, end, place));
    return 0;
}

/* What a larger grid adds to an old one is a box for each dimension. */
static int
allocate_chunks(struct filler *filler, struct storage *storage, const hsize_t *old_dims, bool is_empty)
{
    TRY(storage_check_grid(storage, storage->space.dims));
    hsize_t low[H5S_MAX_RANK] = {0}, end[H5S_MAX_RANK];
    for (unsigned d = 0; d < storage->space.rank; d++)
        end[d] = divide_up(storage->space.dims[d], storage->layout.chunk_dims[d]);
    if (!old_dims)
        return allocate_box(filler, storage, low, end, is_empty);
    for (unsigned d = 0; d < storage->space.rank; d++) {
        low[d] = divide_up(old_dims[d], storage->layout.chunk_dims[d]);
        TRY(allocate_box(filler, storage, low, end, is_empty));
        end[d] = MIN(end[d], low[d]);
        low[d] = 0;
    }
    return 0;
}

static bool
is_one_range(const struct storage *storage)
{
    return storage->layout.class == H5D_CONTIGUOUS || storage->layout.index_kind == H5D_CHUNK_IDX_NONE;
}

int
allocation_complete(struct storage *storage, const hsize_t *old_dims, bool is_empty)
{
    if (storage->external.count || (storage->layout.class != H5D_CONTIGUOUS && storage->layout.class != H5D_CHUNKED))
        return 0;
    AUTO(filler) filler = {.storage = storage, .peers = storage_peers(storage)};
    const bool needs_whole = is_one_range(storage) && (!old_dims || storage->layout.addr == HADDR_UNDEF);
    int status =
        needs_whole ? allocate_whole(&filler, storage, false) : allocate_chunks(&filler, storage, old_dims, is_empty);
    return filler_finish(&filler, status | storage_save_layout(storage));
}

int
allocation_for_write(struct storage *storage, const hsize_t *place, bool is_covered, haddr_t *addr)
{
    if (storage_peers(storage))
        return FAIL(
            DATASET, WRITEERROR,
            "a serial program has left chunks of this dataset without storage; make the first write to it collective");
    AUTO(filler) filler = {.storage = storage};
    if (!is_one_range(storage))
        return filler_finish(&filler, allocate_plain_chunk(&filler, storage, place, is_covered, addr));
    TRY(filler_finish(&filler,
                      allocate_whole(&filler, storage, is_covered && storage->layout.class == H5D_CONTIGUOUS)));
    struct chunk_record record = {.addr = storage->layout.addr};
    if (storage->layout.class == H5D_CHUNKED)
        TRY(chunk_index_lookup(storage->index, place, &record));
    *addr = record.addr;
    return 0;
}
