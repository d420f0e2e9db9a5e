/* Giving a deleted dataset's space back. */
#include "store/raw.h"
#include "transfer/blob_sweep.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"
#include "transfer/compact.h"
#include "type/element.h"

enum {
    SLICE_NBYTES = 1 << 20
};

struct discarding {
    struct storage *storage;
    const struct type_file *file;
};

static int
discard_in_chunk(void *data, const hsize_t *place, const struct chunk_record *record UNUSED)
{
    const struct discarding *discarding = data;
    struct storage *storage = discarding->storage;
    AUTO_FREE uint8_t *image = chunk_image_load(storage, &(struct filter_options){0}, place);
    return image ? type_discard_blobs(storage->type, discarding->file, image, chunk_nelements(storage)) : -1;
}

static int
discard_blobs(struct discarding *discarding)
{
    const struct storage *storage = discarding->storage;
    const struct layout *layout = &storage->layout;
    const size_t size = storage->type->nbytes;
    if (layout->class == H5D_CHUNKED)
        return chunk_index_iterate(storage->index, discard_in_chunk, discarding);
    if (layout->class == H5D_COMPACT)
        return type_discard_blobs(storage->type, discarding->file, layout->compact, storage->space.nelements);
    AUTO(buffer) slice = {0};
    for (hsize_t done = 0, count; layout->addr != HADDR_UNDEF && done < storage->space.nelements; done += count) {
        count = MIN(storage->space.nelements - done, SLICE_NBYTES / size + 1);
        TRY(buffer_resize(&slice, count * size));
        TRY(store_read_raw(storage->container->store, layout->addr + done * size, slice.nbytes, slice.bytes));
        TRY(type_discard_blobs(storage->type, discarding->file, slice.bytes, count));
    }
    return 0;
}

/* Values that cannot be read only keep their space. Of several ranks, the first reads for all. */
static int
free_blobs(struct storage *storage)
{
    const struct comm *peers = storage_peers(storage);
    const struct type_file *own = storage->type_file;
    AUTO(blob_sweep) sweep = {.container = storage->container};
    const struct type_file noting = blob_sweep_file(&sweep, own);
    const size_t depth = error_depth();
    if (comm_rank(peers) == 0 && discard_blobs(&(struct discarding){storage, peers ? &noting : own}) < 0 &&
        store_check_writable(storage->container->store) == 0)
        error_rewind(depth);
    return peers ? blob_sweep_finish(&sweep) : store_check_writable(storage->container->store);
}

static int
free_chunk(void *data, const hsize_t *place UNUSED, const struct chunk_record *record)
{
    return store_free(data, H5FD_MEM_DRAW, record->addr, record->nbytes);
}

int
storage_delete(struct storage *storage)
{
    struct store *store = storage->container->store;
    const struct layout *layout = &storage->layout;
    chunk_cache_release(storage);
    compact_drop_patch(storage);
    if (layout->class == H5D_VIRTUAL || (layout->class != H5D_COMPACT && layout->addr == HADDR_UNDEF))
        return 0;
    if (!storage->index)
        TRY(storage_attach(storage));
    if (storage->type->has_blobs)
        TRY(free_blobs(storage));
    if (layout->class == H5D_COMPACT)
        return 0;
    if (layout->class == H5D_CONTIGUOUS)
        return store_free(store, H5FD_MEM_DRAW, layout->addr, layout->nbytes);
    if (layout->index_kind == H5D_CHUNK_IDX_NONE)
        return store_free(store, H5FD_MEM_DRAW, layout->addr, chunk_index_implicit_nbytes(storage->index));
    TRY(chunk_index_iterate(storage->index, free_chunk, store));
    return chunk_index_delete(storage->index);
}
