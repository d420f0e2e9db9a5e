/* Chunks as they are stored, for the direct chunk calls and queries. */
#include "store/raw.h"
#include "transfer/allocation.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"

static int
check_chunked(const struct storage *storage)
{
    return storage->layout.class == H5D_CHUNKED ? 0 : FAIL(ARGS, BADTYPE, "not a chunked dataset");
}

static int
place_of(const struct storage *storage, const hsize_t *offset, hsize_t *place)
{
    TRY(check_chunked(storage));
    for (unsigned d = 0; d < storage->space.rank; d++) {
        if (offset[d] > storage->space.dims[d])
            return FAIL(DATASPACE, BADTYPE, "the offset exceeds the dataset's extent in dimension %u", d);
        if (offset[d] % storage->layout.chunk_dims[d])
            return FAIL(DATASPACE, BADTYPE, "the offset is not on a chunk boundary in dimension %u", d);
        place[d] = offset[d] / storage->layout.chunk_dims[d];
    }
    return 0;
}

int
storage_chunk_find(struct storage *storage, const hsize_t *offset, struct chunk_record *out)
{
    hsize_t place[H5S_MAX_RANK];
    TRY(place_of(storage, offset, place));
    TRY(storage_flush(storage));
    return chunk_index_lookup(storage->index, place, out);
}

int
storage_chunk_read(struct storage *storage, const hsize_t *offset, uint32_t *filter_mask, void *out)
{
    struct chunk_record record;
    TRY(storage_chunk_find(storage, offset, &record));
    if (record.addr == HADDR_UNDEF)
        return FAIL(DATASET, CANTGET, "the chunk has no storage");
    *filter_mask = record.filter_mask;
    return store_read_raw(storage->container->store, record.addr, record.nbytes, out);
}

static int
write_unfiltered(struct storage *storage, const hsize_t *place, const void *bytes, size_t nbytes)
{
    if (nbytes > storage->layout.nbytes)
        return FAIL(ARGS, BADVALUE, "%zu bytes do not fit an unfiltered chunk of %" PRIuHSIZE, nbytes,
                    storage->layout.nbytes);
    struct chunk_record record;
    TRY(chunk_index_lookup(storage->index, place, &record));
    if (record.addr == HADDR_UNDEF)
        TRY(allocation_for_write(storage, place, nbytes == storage->layout.nbytes, &record.addr));
    TRY(store_write_raw(storage->container->store, record.addr, nbytes, bytes));
    return storage_save_layout(storage);
}

int
storage_chunk_write(struct storage *storage, const hsize_t *offset, uint32_t filter_mask, const void *bytes,
                    size_t nbytes)
{
    hsize_t place[H5S_MAX_RANK];
    TRY(store_check_writable(storage->container->store));
    TRY(place_of(storage, offset, place));
    if (!chunk_nelements_within(storage, place, storage->space.dims))
        return FAIL(DATASPACE, BADTYPE, "the chunk lies outside the dataset's extent");
    if (!storage->pipeline.count)
        return write_unfiltered(storage, place, bytes, nbytes);
    const struct comm *peers = storage_peers(storage);
    chunk_cache_drop(storage, place);
    return comm_agree(peers, chunk_store(storage, place, bytes, nbytes, filter_mask, comm_rank(peers) == 0));
}

struct offset_visitor {
    const struct layout *layout;
    int (*visit)(void *data, const hsize_t *offset, const struct chunk_record *record);
    void *data;
};

static int
visit_with_offset(void *data, const hsize_t *place, const struct chunk_record *record)
{
    const struct offset_visitor *visitor = data;
    hsize_t offset[H5S_MAX_RANK];
    for (unsigned d = 0; d < visitor->layout->rank; d++)
        offset[d] = place[d] * visitor->layout->chunk_dims[d];
    return visitor->visit(visitor->data, offset, record);
}

int
storage_chunk_iterate(struct storage *storage,
                      int (*visit)(void *data, const hsize_t *offset, const struct chunk_record *record), void *data)
{
    TRY(check_chunked(storage));
    TRY(storage_flush(storage));
    return chunk_index_iterate(storage->index, visit_with_offset,
                               &(struct offset_visitor){&storage->layout, visit, data});
}
