#include "transfer/chunk.h"

#include "store/raw.h"
#include "transfer/allocation.h"

hsize_t
chunk_number(const struct storage *storage, const hsize_t *place)
{
    hsize_t number = place[0];
    for (unsigned d = 1; d < storage->space.rank; d++)
        number = number * divide_up(storage->space.dims[d], storage->layout.chunk_dims[d]) + place[d];
    return number;
}

void
chunk_place(const struct storage *storage, hsize_t number, hsize_t *place)
{
    for (unsigned d = storage->space.rank; d-- > 1;) {
        const hsize_t count = MAX(1, divide_up(storage->space.dims[d], storage->layout.chunk_dims[d]));
        place[d] = number % count;
        number /= count;
    }
    place[0] = number;
}

hsize_t
chunk_nelements_within(const struct storage *storage, const hsize_t *place, const hsize_t *dims)
{
    hsize_t nelements = 1;
    for (unsigned d = 0; d < storage->space.rank; d++) {
        const hsize_t length = storage->layout.chunk_dims[d];
        hsize_t origin;
        nelements *=
            multiply_overflows(place[d], length, &origin) || origin >= dims[d] ? 0 : MIN(length, dims[d] - origin);
    }
    return nelements;
}

bool
chunk_is_filtered(const struct storage *storage, const hsize_t *place)
{
    return storage->pipeline.count &&
           (!storage->layout.edge_chunks_are_unfiltered ||
            chunk_nelements_within(storage, place, storage->space.dims) == chunk_nelements(storage));
}

int
chunk_find(struct storage *storage, const hsize_t *place, struct chunk_record *out)
{
    TRY(chunk_index_lookup(storage->index, place, out));
    if (out->addr != HADDR_UNDEF && !store_holds(storage->container->store, H5FD_MEM_DRAW, out->addr, out->nbytes))
        return FAIL(DATASET, BADRANGE, "the chunk at address %" PRIuHADDR " passes the end of the file", out->addr);
    if (!chunk_is_filtered(storage, place))
        out->filter_mask = UINT32_MAX;
    return 0;
}

int
chunk_decode(const struct storage *storage, const struct filter_options *options, const struct chunk_record *record,
             const void *stored, void *image)
{
    if (pipeline_reverse(&storage->pipeline, options, record->filter_mask, stored, record->nbytes, image,
                         storage->layout.nbytes) < 0)
        return FAIL(DATASET, CANTFILTER, "cannot decode the chunk at address %" PRIuHADDR, record->addr);
    return 0;
}

int
chunk_encode(const struct storage *storage, const struct filter_options *options, const hsize_t *place,
             const void *image, struct buffer *out, uint32_t *mask)
{
    *mask = 0;
    out->nbytes = 0;
    if (!chunk_is_filtered(storage, place))
        return buffer_append(out, image, storage->layout.nbytes);
    return pipeline_apply(&storage->pipeline, options, image, storage->layout.nbytes, storage->layout.element_nbytes,
                          out, mask);
}

uint8_t *
chunk_image_filled(const struct storage *storage)
{
    AUTO_FREE uint8_t *image = memory_allocate(storage->layout.nbytes, 1);
    return image && allocation_fill(storage, image, chunk_nelements(storage)) == 0 ? TAKE(image) : NULL;
}

uint8_t *
chunk_image_load(struct storage *storage, const struct filter_options *options, const hsize_t *place)
{
    struct chunk_record record;
    TRY_OR_NULL(chunk_find(storage, place, &record));
    if (record.addr == HADDR_UNDEF)
        return chunk_image_filled(storage);
    TRY_OR_NULL(pipeline_check_yield(&storage->pipeline, record.nbytes, storage->layout.nbytes));
    AUTO_FREE uint8_t *stored = memory_allocate(record.nbytes, 1);
    AUTO_FREE uint8_t *image = stored ? memory_allocate(storage->layout.nbytes, 1) : NULL;
    if (!image)
        return NULL;
    TRY_OR_NULL(store_read_raw(storage->container->store, record.addr, record.nbytes, stored));
    TRY_OR_NULL(chunk_decode(storage, options, &record, stored, image));
    return TAKE(image);
}

int
chunk_replace(struct storage *storage, const hsize_t *place, const struct chunk_record *record)
{
    struct chunk_record old;
    storage->change_count++;
    TRY(chunk_index_lookup(storage->index, place, &old));
    TRY(chunk_index_insert(storage->index, place, record));
    if (old.addr != HADDR_UNDEF)
        TRY(store_free(storage->container->store, H5FD_MEM_DRAW, old.addr, old.nbytes));
    return storage_save_layout(storage);
}

int
chunk_store(struct storage *storage, const hsize_t *place, const void *bytes, size_t nbytes, uint32_t mask,
            bool does_write)
{
    struct store *store = storage->container->store;
    struct chunk_record record = {.nbytes = nbytes, .filter_mask = mask};
    if (storage->layout.index_kind == H5D_CHUNK_IDX_NONE) {
        TRY(chunk_index_lookup(storage->index, place, &record));
        return does_write ? store_write_raw(store, record.addr, nbytes, bytes) : 0;
    }
    TRY(store_allocate_chunk(store, nbytes, storage->pipeline.count, &record.addr));
    if (does_write)
        TRY(store_write_raw(store, record.addr, nbytes, bytes));
    return chunk_replace(storage, place, &record);
}
