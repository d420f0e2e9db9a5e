#include "transfer/storage.h"

#include <sched.h>

#include "transfer/allocation.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"
#include "transfer/compact.h"
#include "transfer/transfer_file.h"

/* The index of a dataset with more chunks is shared only in part, so that it still fits the block cache. */
enum {
    MAX_SHARED_NCHUNKS = 1 << 18
};

/* Transfers compute offsets from the extent, so a damaged file must not get past here with storage that is smaller. */
static int
check_sizes(const struct storage *storage)
{
    const struct layout *layout = &storage->layout;
    hsize_t nbytes = storage->type->nbytes;
    bool overflows = !nbytes;
    if (layout->class == H5D_CHUNKED) {
        for (unsigned d = 0; d < layout->rank; d++)
            overflows |= multiply_overflows(nbytes, layout->chunk_dims[d], &nbytes);
        if (overflows || !nbytes || nbytes != layout->nbytes || !layout->rank || layout->rank != storage->space.rank)
            return FAIL(DATASET, BADVALUE, "the chunk shape does not suit the dataset's rank and type");
    } else if (layout->class != H5D_VIRTUAL) {
        overflows |=
            storage->space.nelements == SPACE_VAST || multiply_overflows(nbytes, storage->space.nelements, &nbytes);
        if (overflows || (nbytes > layout->nbytes && !storage->external.count))
            return FAIL(DATASET, BADVALUE, "the dataset's storage is smaller than its extent");
        if (layout->class == H5D_CONTIGUOUS && layout->addr != HADDR_UNDEF && nbytes &&
            !store_holds(storage->container->store, H5FD_MEM_DRAW, layout->addr, nbytes))
            return FAIL(DATASET, BADRANGE, "the dataset's storage passes the end of the file");
    }
    return 0;
}

int
storage_attach(struct storage *storage)
{
    TRY(check_sizes(storage));
    if (storage->layout.class == H5D_CHUNKED)
        TRY_POINTER(storage->index = chunk_index_open(storage->container, &storage->layout, storage->space.dims,
                                                      storage->space.max_dims, storage->pipeline.count));
    const bool others_may_change_it = storage->layout.class == H5D_COMPACT || storage->pipeline.count;
    return others_may_change_it && storage_peers(storage)
               ? map_put(&storage->container->transfer->storages, storage->header, storage)
               : 0;
}

int
storage_create(struct storage *storage)
{
    TRY(storage_attach(storage));
    if (storage->layout.class == H5D_COMPACT && storage->fill.value) {
        TRY(allocation_fill(storage, storage->layout.compact, storage->space.nelements));
        storage->layout.is_changed = true;
        return storage_save_layout(storage);
    }
    return allocation_is_early(storage) ? allocation_complete(storage, NULL, true) : 0;
}

static int
count_down(void *data, const hsize_t *place UNUSED, const struct chunk_record *record UNUSED)
{
    return --*(size_t *)data == 0;
}

int
storage_open(struct storage *storage)
{
    struct store *store = storage->container->store;
    TRY(storage_attach(storage));
    if (!store_comm(store))
        return 0;
    if (storage->layout.class == H5D_COMPACT)
        compact_apply_patch(storage);
    if (storage->index && store_feeds_ranks(store))
        TRY(chunk_index_iterate(storage->index, count_down, &(size_t){MAX_SHARED_NCHUNKS}));
    if (!store_is_writable(store) || !allocation_is_early(storage))
        return 0;
    if (storage->layout.addr == HADDR_UNDEF)
        return allocation_complete(storage, NULL, false);
    /* A program may open a dataset on some ranks only to read it, so missing chunks wait for a collective write. */
    H5D_space_status_t status = H5D_SPACE_STATUS_ALLOCATED;
    if (storage->index && storage->fill.allocation_time != H5D_ALLOC_TIME_EARLY && storage_peers(storage))
        TRY(storage_status(storage, &status));
    storage->lacks_chunks = status != H5D_SPACE_STATUS_ALLOCATED;
    return storage->lacks_chunks ? map_put(&storage->container->transfer->storages, storage->header, storage) : 0;
}

int
storage_flush(struct storage *storage)
{
    return chunk_cache_flush(storage);
}

void
storage_release(struct storage *storage)
{
    while (storage->nreaders)
        sched_yield();
    chunk_cache_release(storage);
    chunk_index_close(TAKE(storage->index));
    struct transfer_file *file = storage->container ? storage->container->transfer : NULL;
    if (file && map_get(&file->storages, storage->header) == storage)
        map_remove(&file->storages, storage->header);
}

struct tally {
    hsize_t nchunks, nbytes;
};

static int
tally_chunk(void *data, const hsize_t *place UNUSED, const struct chunk_record *record)
{
    struct tally *tally = data;
    tally->nchunks++;
    tally->nbytes += record->nbytes;
    return 0;
}

static int
tally_storage(struct storage *storage, struct tally *tally)
{
    const struct layout *layout = &storage->layout;
    *tally = (struct tally){0};
    if (layout->class == H5D_CHUNKED)
        return storage_flush(storage) < 0 ? -1 : chunk_index_iterate(storage->index, tally_chunk, tally);
    if (layout->class == H5D_COMPACT ||
        (layout->class == H5D_CONTIGUOUS && (layout->addr != HADDR_UNDEF || storage->external.count)))
        *tally = (struct tally){1, layout->nbytes};
    return 0;
}

int
storage_nbytes(struct storage *storage, hsize_t *out)
{
    struct tally tally;
    TRY(tally_storage(storage, &tally));
    *out = tally.nbytes;
    return 0;
}

/* Saturates. Storage of any other layout counts as one chunk. */
static hsize_t
count_chunks(const struct storage *storage, const hsize_t *dims)
{
    hsize_t count = 1;
    for (unsigned d = 0; storage->layout.class == H5D_CHUNKED && d < storage->space.rank; d++)
        if (multiply_overflows(count, divide_up(dims[d], storage->layout.chunk_dims[d]), &count))
            count = HSIZE_UNDEF;
    return count;
}

int
storage_status(struct storage *storage, H5D_space_status_t *out)
{
    struct tally tally;
    TRY(tally_storage(storage, &tally));
    const hsize_t nwanted = count_chunks(storage, storage->space.dims);
    if (storage->layout.class == H5D_VIRTUAL || (tally.nchunks && tally.nchunks >= nwanted))
        *out = H5D_SPACE_STATUS_ALLOCATED;
    else
        *out = tally.nchunks ? H5D_SPACE_STATUS_PART_ALLOCATED : H5D_SPACE_STATUS_NOT_ALLOCATED;
    return 0;
}

int
storage_check_grid(const struct storage *storage, const hsize_t *dims)
{
    return count_chunks(storage, dims) == HSIZE_UNDEF
               ? FAIL(DATASET, OVERFLOW, "the extent has more chunks than 64 bits can count")
               : 0;
}
