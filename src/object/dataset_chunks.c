#include "object/dataset_chunks.h"

#include "transfer/chunk.h"

struct listing {
    struct buffer bytes;
    size_t offset_nbytes;
};

static int
list_chunk(void *data, const hsize_t *offset, const struct chunk_record *record)
{
    struct listing *listing = data;
    TRY(buffer_append(&listing->bytes, record, sizeof *record));
    return buffer_append(&listing->bytes, offset, listing->offset_nbytes);
}

int
dataset_list_chunks(struct dataset *dataset)
{
    struct storage *storage = &dataset->storage;
    TRY(storage_flush(storage));
    uint64_t mark = store_mark(storage->container->store);
    if (dataset->chunk_list && dataset->chunk_list->mark == mark)
        return 0;
    free(TAKE(dataset->chunk_list));
    struct listing listing = {.offset_nbytes = storage->layout.rank * sizeof(hsize_t)};
    if (buffer_resize(&listing.bytes, sizeof(struct chunk_list)) < 0 ||
        storage_chunk_iterate(storage, list_chunk, &listing) < 0) {
        buffer_release(&listing.bytes);
        return -1;
    }
    struct chunk_list *list = dataset->chunk_list = (struct chunk_list *)listing.bytes.bytes;
    list->mark = mark;
    list->entry_nbytes = sizeof(struct chunk_entry) + listing.offset_nbytes;
    list->count = (listing.bytes.nbytes - sizeof *list) / list->entry_nbytes;
    return 0;
}

static struct chunk_index *
open_index(const struct storage *storage, struct layout *layout)
{
    return chunk_index_open(storage->container, layout, storage->space.dims, storage->space.max_dims,
                            storage->pipeline.count > 0);
}

int
dataset_open_index(struct dataset *dataset)
{
    TRY_POINTER(dataset->storage.index = open_index(&dataset->storage, &dataset->storage.layout));
    return 0;
}

struct reindexing {
    const struct storage *storage;
    struct chunk_index *index;
};

/* The old layout cannot exempt edge chunks from the filters, but their masks can. */
static int
reindex_chunk(void *data, const hsize_t *place, const struct chunk_record *record)
{
    const struct reindexing *reindexing = data;
    struct chunk_record copy = *record;
    if (reindexing->storage->pipeline.count && !chunk_is_filtered(reindexing->storage, place))
        copy.filter_mask = UINT32_MAX;
    return chunk_index_insert(reindexing->index, place, &copy);
}

static int
reindex(struct storage *storage)
{
    struct layout layout = storage->layout;
    layout.addr = HADDR_UNDEF;
    layout.index_kind = H5D_CHUNK_IDX_BTREE;
    layout.edge_chunks_are_unfiltered = layout.single_is_filtered = false;
    struct reindexing reindexing = {storage, open_index(storage, &layout)};
    TRY_POINTER(reindexing.index);
    int status = chunk_index_iterate(storage->index, reindex_chunk, &reindexing);
    chunk_index_close(reindexing.index);
    TRY(status);
    TRY(chunk_index_delete(storage->index));
    storage_release(storage);
    storage->layout = layout;
    return storage_open(storage);
}

static int
convert_format(struct storage *storage)
{
    if (storage->layout.class == H5D_CHUNKED)
        TRY(reindex(storage));
    storage->layout.version = 3;
    return layout_save(storage->container, storage->header, &storage->layout);
}

int
dataset_convert_format(struct dataset *dataset)
{
    struct storage *storage = &dataset->storage;
    struct store *store = storage->container->store;
    if (storage->layout.version <= 3 || storage->layout.class == H5D_VIRTUAL)
        return 0;
    TRY(store_check_writable(store));
    if (storage->layout.class == H5D_CHUNKED && storage->layout.nbytes > UINT32_MAX)
        return FAIL(DATASET, BADRANGE, "chunk size must be < 4GB");
    TRY(storage_flush(storage));
    uint64_t mark = store_mark(store);
    TRY(store_guard(store, mark, convert_format(storage)));
    return store_end_change(store);
}
