/* The native connector's dataset callbacks, apart from reading and writing. */
#include "object/dataset_chunks.h"
#include "store/control.h"
#include "vol/native.h"

void *
native_dataset_create(void *native, const H5VL_loc_params_t *where, const char *name, hid_t lcpl_id, hid_t type_id,
                      hid_t space_id, hid_t dcpl_id, hid_t dapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct location from;
    TRY_OR_NULL(native_location(native, where->obj_type, &from));
    return dataset_create(&from, name, &(struct dataset_request){type_id, space_id, lcpl_id, dcpl_id, dapl_id});
}

void *
native_dataset_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t dapl_id, hid_t dxpl_id UNUSED,
                    void **request UNUSED)
{
    struct location from;
    TRY_OR_NULL(native_location(native, where->obj_type, &from));
    return dataset_open(&from, name, dapl_id);
}

static int
give_id(hid_t id, hid_t *out)
{
    *out = id;
    return id < 0 ? -1 : 0;
}

herr_t
native_dataset_get(void *native, H5VL_dataset_get_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    const struct handle *handle = native;
    struct dataset *dataset = dataset_of(handle);
    const struct stored_type type = dataset_stored_type(dataset);
    switch (args->op_type) {
    case H5VL_DATASET_GET_DAPL:
        return give_id(dataset_access_list(dataset), &args->args.get_dapl.dapl_id);
    case H5VL_DATASET_GET_DCPL:
        return give_id(dataset_creation_list(dataset), &args->args.get_dcpl.dcpl_id);
    case H5VL_DATASET_GET_SPACE:
        return give_id(dataset_space(dataset), &args->args.get_space.space_id);
    case H5VL_DATASET_GET_TYPE:
        return give_id(stored_type_register(handle->at.file, &type), &args->args.get_type.type_id);
    case H5VL_DATASET_GET_SPACE_STATUS:
        return storage_status(&dataset->storage, args->args.get_space_status.status);
    case H5VL_DATASET_GET_STORAGE_SIZE:
        return storage_nbytes(&dataset->storage, args->args.get_storage_size.storage_size);
    }
    return FAIL(VOL, CANTGET, "unknown dataset query %d", args->op_type);
}

herr_t
native_dataset_specific(void *handle, H5VL_dataset_specific_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    switch (args->op_type) {
    case H5VL_DATASET_SET_EXTENT:
        return dataset_set_extent(dataset_of(handle), args->args.set_extent.size);
    case H5VL_DATASET_FLUSH:
        return handle_flush(handle, args->args.flush.dset_id);
    case H5VL_DATASET_REFRESH:
        return handle_refresh(handle);
    }
    return FAIL(VOL, UNSUPPORTED, "unknown dataset operation %d", args->op_type);
}

/* Programs are told where bytes lie in the whole file, user block included. */
static haddr_t
absolute(const struct storage *storage, haddr_t addr)
{
    return addr == HADDR_UNDEF ? addr : addr + store_base(storage->container->store);
}

static void
describe_chunk(const struct storage *storage, const struct chunk_record *record, unsigned *filter_mask, haddr_t *addr,
               hsize_t *nbytes)
{
    if (filter_mask)
        *filter_mask = record->addr == HADDR_UNDEF ? 0 : record->filter_mask;
    if (addr)
        *addr = absolute(storage, record->addr);
    if (nbytes)
        *nbytes = record->nbytes;
}

static int
chunk_by_number(struct dataset *dataset, const H5VL_native_dataset_get_chunk_info_by_idx_t *args)
{
    TRY(dataset_list_chunks(dataset));
    if (args->chk_index >= dataset->chunk_list->count)
        return FAIL(ARGS, BADRANGE, "chunk index is out of range");
    const struct chunk_entry *entry = chunk_list_entry(dataset->chunk_list, args->chk_index);
    describe_chunk(&dataset->storage, &entry->record, args->filter_mask, args->addr, args->size);
    if (args->offset)
        memcpy(args->offset, entry->offset, dataset->storage.layout.rank * sizeof *args->offset);
    return 0;
}

/* Any element names its chunk. */
static int
chunk_by_coordinates(struct storage *storage, const H5VL_native_dataset_get_chunk_info_by_coord_t *args)
{
    hsize_t place[H5S_MAX_RANK];
    for (unsigned d = 0; d < storage->layout.rank; d++)
        place[d] = args->offset[d] / storage->layout.chunk_dims[d];
    struct chunk_record record;
    TRY(storage_flush(storage));
    TRY(chunk_index_lookup(storage->index, place, &record));
    describe_chunk(storage, &record, args->filter_mask, args->addr, args->size);
    return 0;
}

static int
chunk_nbytes(struct storage *storage, const H5VL_native_dataset_get_chunk_storage_size_t *args)
{
    struct chunk_record record;
    hsize_t start[H5S_MAX_RANK] = {0};
    for (unsigned d = 0; storage->layout.class == H5D_CHUNKED && d < storage->layout.rank; d++)
        start[d] = args->offset[d] - args->offset[d] % storage->layout.chunk_dims[d];
    TRY(storage_chunk_find(storage, start, &record));
    *args->size = record.nbytes;
    if (record.addr == HADDR_UNDEF && storage->layout.addr != HADDR_UNDEF)
        return FAIL(DATASET, CANTGET, "chunk storage is not allocated");
    return 0;
}

/* The list is taken from the dataset, which the callback may change or close. */
static int
iterate_chunks(struct dataset *dataset, H5D_chunk_iter_op_t visit, void *data)
{
    TRY(dataset_list_chunks(dataset));
    AUTO_FREE struct chunk_list *list = TAKE(dataset->chunk_list);
    haddr_t base = absolute(&dataset->storage, 0);
    int status = 0;
    for (size_t i = 0; status == 0 && i < list->count; i++) {
        const struct chunk_entry *entry = chunk_list_entry(list, i);
        status = visit(entry->offset, entry->record.filter_mask, base + entry->record.addr, entry->record.nbytes, data);
    }
    return status < 0 ? FAIL(DATASET, CALLBACK, "the chunk iteration's callback failed") : 0;
}

static int
write_chunk(struct storage *storage, const H5VL_native_dataset_chunk_write_t *args)
{
    TRY(storage_chunk_write(storage, args->offset, args->filters, args->buf, args->size));
    bool is_collective = storage->pipeline.count || !storage_peers(storage);
    return is_collective ? store_end_change(storage->container->store) : 0;
}

static int
chunk_operation(struct dataset *dataset, int operation, H5VL_native_dataset_optional_args_t *args)
{
    struct storage *storage = &dataset->storage;
    if (storage->layout.class != H5D_CHUNKED)
        return FAIL(ARGS, BADTYPE, "not a chunked dataset");
    switch (operation) {
    case H5VL_NATIVE_DATASET_GET_CHUNK_INDEX_TYPE:
        *args->get_chunk_idx_type.idx_type = storage->layout.index_kind;
        return 0;
    case H5VL_NATIVE_DATASET_GET_CHUNK_STORAGE_SIZE:
        return chunk_nbytes(storage, &args->get_chunk_storage_size);
    case H5VL_NATIVE_DATASET_GET_NUM_CHUNKS:
        TRY(dataset_list_chunks(dataset));
        *args->get_num_chunks.nchunks = dataset->chunk_list->count;
        return 0;
    case H5VL_NATIVE_DATASET_GET_CHUNK_INFO_BY_IDX:
        return chunk_by_number(dataset, &args->get_chunk_info_by_idx);
    case H5VL_NATIVE_DATASET_GET_CHUNK_INFO_BY_COORD:
        return chunk_by_coordinates(storage, &args->get_chunk_info_by_coord);
    case H5VL_NATIVE_DATASET_CHUNK_READ:
        return storage_chunk_read(storage, args->chunk_read.offset, &args->chunk_read.filters, args->chunk_read.buf);
    case H5VL_NATIVE_DATASET_CHUNK_WRITE:
        return write_chunk(storage, &args->chunk_write);
    case H5VL_NATIVE_DATASET_CHUNK_ITER:
        return iterate_chunks(dataset, args->chunk_iter.op, args->chunk_iter.op_data);
    default:
        return FAIL(VOL, UNSUPPORTED, "unknown optional dataset operation %d", operation);
    }
}

static int
measure_vlen(struct dataset *dataset, const H5VL_native_dataset_get_vlen_buf_size_t *args)
{
    const struct type *type = type_from_id(args->type_id);
    const struct space *space = type ? space_from_id(args->space_id) : NULL;
    TRY_POINTER(space);
    return dataset_vlen_nbytes(dataset, type, space, args->size);
}

herr_t
native_dataset_optional(void *handle, H5VL_optional_args_t *operation, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct dataset *dataset = dataset_of(handle);
    const struct layout *layout = &dataset->storage.layout;
    H5VL_native_dataset_optional_args_t *args = operation->args;
    if (!args && operation->op_type != H5VL_NATIVE_DATASET_FORMAT_CONVERT)
        return FAIL(ARGS, BADVALUE, "the operation has no arguments");
    switch (operation->op_type) {
    case H5VL_NATIVE_DATASET_FORMAT_CONVERT:
        return dataset_convert_format(dataset);
    case H5VL_NATIVE_DATASET_GET_VLEN_BUF_SIZE:
        return measure_vlen(dataset, &args->get_vlen_buf_size);
    case H5VL_NATIVE_DATASET_GET_OFFSET:
        *args->get_offset.offset =
            absolute(&dataset->storage, layout->class == H5D_CONTIGUOUS ? layout->addr : HADDR_UNDEF);
        return 0;
    default:
        return chunk_operation(dataset, operation->op_type, args);
    }
}
