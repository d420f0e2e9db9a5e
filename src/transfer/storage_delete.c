/* Giving a deleted dataset's space back. */
#include "store/raw.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"
#include "transfer/compact.h"
#include "type/element.h"

enum {
    SLICE_NBYTES = 1 << 20
};

static int
discard_in_chunk(void *data, const hsize_t *place, const struct chunk_record *record UNUSED)
{
    struct storage *storage = data;
    AUTO_FREE uint8_t *image = chunk_image_load(storage, &(struct filter_options){0}, place);
    return image ? type_discard_blobs(storage->type, storage->type_file, image, chunk_nelements(storage)) : -1;
}

static int
discard_blobs(struct storage *storage)
{
    const struct layout *layout = &storage->layout;
    const size_t size = storage->type->nbytes;
    if (layout->class == H5D_CHUNKED)
        return chunk_index_iterate(storage->index, discard_in_chunk, storage);
    if (layout->class == H5D_COMPACT)
        return type_discard_blobs(storage->type, storage->type_file, layout->compact, storage->space.nelements);
    AUTO(buffer) slice = {0};
    for (hsize_t done = 0, count; layout->addr != HADDR_UNDEF && done < storage->space.nelements; done += count) {
        count = MIN(storage->space.nelements - done, SLICE_NBYTES / size + 1);
        TRY(buffer_resize(&slice, count * size));
        TRY(store_read_raw(storage->container->store, layout->addr + done * size, slice.nbytes, slice.bytes));
        TRY(type_discard_blobs(storage->type, storage->type_file, slice.bytes, count));
    }
    return 0;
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
    /* Values that cannot be read only keep their space, and so do those that every rank would have to read. */
    const size_t depth = error_depth();
    if (storage->type->has_blobs && !storage_peers(storage) && discard_blobs(storage) < 0) {
        TRY(store_check_writable(store));
        error_rewind(depth);
    }
    if (layout->class == H5D_COMPACT)
        return 0;
    if (layout->class == H5D_CONTIGUOUS)
        return store_free(store, H5FD_MEM_DRAW, layout->addr, layout->nbytes);
    if (layout->index_kind == H5D_CHUNK_IDX_NONE)
        return store_free(store, H5FD_MEM_DRAW, layout->addr, chunk_index_implicit_nbytes(storage->index));
    TRY(chunk_index_iterate(storage->index, free_chunk, store));
    return chunk_index_delete(storage->index);
}
