/* Changing a dataset's extent. What a smaller extent cuts off reads as the fill value if it grows again. */
#include "transfer/allocation.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"

struct resize {
    struct storage *storage;
    hsize_t old_dims[H5S_MAX_RANK], new_dims[H5S_MAX_RANK];
    VECTOR(hsize_t) numbers; /* in the old grid, of the chunks that must be removed or rewritten */
};

static void
resize_release(struct resize *resize)
{
    free(resize->numbers.items);
}

static void
set_dims(struct storage *storage, const hsize_t *dims)
{
    /* It cannot fail: the caller has made an extent of these dimensions. */
    (void)space_resize(&storage->space, dims);
}

static bool
loses_elements(const struct resize *resize, const hsize_t *place)
{
    for (unsigned d = 0; d < resize->storage->space.rank; d++)
        if (resize->new_dims[d] < resize->old_dims[d] &&
            resize->new_dims[d] / resize->storage->layout.chunk_dims[d] <= place[d])
            return true;
    return false;
}

static int
note_affected(void *data, const hsize_t *place, const struct chunk_record *record UNUSED)
{
    struct resize *resize = data;
    const struct storage *storage = resize->storage;
    const hsize_t before = chunk_nelements_within(storage, place, resize->old_dims),
                  after = chunk_nelements_within(storage, place, resize->new_dims);
    const bool changes_filtering = storage->layout.edge_chunks_are_unfiltered &&
                                   (before == chunk_nelements(storage)) != (after == chunk_nelements(storage));
    return before && (loses_elements(resize, place) || changes_filtering)
               ? VECTOR_PUSH(&resize->numbers, chunk_number(storage, place))
               : 0;
}

/* Fills the part of an image, from this dimension inwards, that lies outside the new extent. */
static int
fill_outside(const struct resize *resize, const hsize_t *place, unsigned d, uint8_t *image, hsize_t nelements)
{
    const struct storage *storage = resize->storage;
    const hsize_t length = storage->layout.chunk_dims[d], origin = place[d] * length, step = nelements / length;
    const hsize_t nkept = resize->new_dims[d] > origin ? MIN(length, resize->new_dims[d] - origin) : 0;
    TRY(allocation_fill(storage, image + nkept * step * storage->type->nbytes, (length - nkept) * step));
    for (hsize_t i = 0; i < nkept && d + 1 < storage->space.rank; i++)
        TRY(fill_outside(resize, place, d + 1, image + i * step * storage->type->nbytes, step));
    return 0;
}

/* Every rank computes the chunk, and the first writes it. It is read under the old extent and written under the new. */
static int
rewrite_chunk(const struct resize *resize, const hsize_t *place)
{
    struct storage *storage = resize->storage;
    const struct filter_options options = {0};
    AUTO_FREE uint8_t *image = chunk_image_load(storage, &options, place);
    TRY_POINTER(image);
    if (loses_elements(resize, place))
        TRY(fill_outside(resize, place, 0, image, chunk_nelements(storage)));
    AUTO(buffer) encoded = {0};
    uint32_t mask;
    set_dims(storage, resize->new_dims);
    int status = chunk_encode(storage, &options, place, image, &encoded, &mask);
    set_dims(storage, resize->old_dims);
    return status < 0 ? -1
                      : chunk_store(storage, place, encoded.bytes, encoded.nbytes, mask,
                                    comm_rank(storage_peers(storage)) == 0);
}

static int
remove_chunk(struct storage *storage, const hsize_t *place)
{
    struct chunk_record record;
    TRY(chunk_index_lookup(storage->index, place, &record));
    TRY(chunk_index_remove(storage->index, place));
    return store_free(storage->container->store, H5FD_MEM_DRAW, record.addr, record.nbytes);
}

static int
adjust_chunks(struct resize *resize)
{
    struct storage *storage = resize->storage;
    TRY(chunk_cache_flush(storage));
    chunk_cache_release(storage);
    TRY(chunk_index_iterate(storage->index, note_affected, resize));
    VECTOR_EACH (number, &resize->numbers) {
        hsize_t place[H5S_MAX_RANK];
        chunk_place(storage, *number, place);
        if (chunk_nelements_within(storage, place, resize->new_dims))
            TRY(rewrite_chunk(resize, place));
        else if (storage->layout.index_kind != H5D_CHUNK_IDX_NONE)
            TRY(remove_chunk(storage, place));
    }
    return storage_save_layout(storage);
}

static int
resize_chunked(struct resize *resize)
{
    struct storage *storage = resize->storage;
    bool shrinks = false, renumbers = false;
    for (unsigned d = 0; d < storage->space.rank; d++) {
        shrinks |= resize->new_dims[d] < resize->old_dims[d];
        renumbers |= d > 0 && resize->new_dims[d] != resize->old_dims[d];
    }
    if (shrinks || (storage->layout.edge_chunks_are_unfiltered && storage->pipeline.count)) {
        /* The chunks are read here, so what any rank has written to them must have arrived. */
        const struct comm *peers = storage_peers(storage);
        TRY(comm_barrier(peers));
        TRY(comm_agree(peers, adjust_chunks(resize)));
    }
    set_dims(storage, resize->new_dims);
    if (renumbers)
        TRY(chunk_cache_renumber(storage));
    return allocation_is_early(storage) || storage->layout.index_kind == H5D_CHUNK_IDX_NONE
               ? allocation_complete(storage, resize->old_dims, false)
               : 0;
}

int
storage_resize(struct storage *storage, const hsize_t *dims)
{
    AUTO(resize) resize;
    memset(&resize.numbers, 0, sizeof resize.numbers);
    resize.storage = storage;
    hsize_t nbytes = storage->type->nbytes;
    for (unsigned d = 0; d < storage->space.rank; d++) {
        resize.old_dims[d] = storage->space.dims[d];
        resize.new_dims[d] = dims[d];
        if (multiply_overflows(nbytes, dims[d], &nbytes) && storage->layout.class != H5D_CHUNKED)
            return FAIL(DATASET, OVERFLOW, "the new extent is too large");
    }
    TRY(storage_check_grid(storage, resize.old_dims));
    TRY(storage_check_grid(storage, resize.new_dims));
    storage->change_count++;
    if (storage->layout.class == H5D_CHUNKED)
        return resize_chunked(&resize);
    set_dims(storage, resize.new_dims);
    if (!storage->external.count)
        return 0;
    storage->layout.nbytes = nbytes;
    storage->layout.is_changed = true;
    return storage_save_layout(storage);
}
