/* The dataset calls that are optional operations of the native connector: chunks and addresses. */
#include <stdio.h>

#include "api/arguments.h"
#include "plist/dcpl.h"
#include "space/space.h"
#include "type/type.h"

static int
dataset_operation(hid_t dset_id, int operation, H5VL_native_dataset_optional_args_t *arguments, hid_t dxpl_id,
                  hid_t minor, const char *what)
{
    struct vol_object *dataset = vol_object_from_id(dset_id, H5I_DATASET);
    TRY_POINTER(dataset);
    TRY(argument_transfer_list(&dxpl_id));
    AUTO(pin) pin = pin_id(dset_id);
    H5VL_optional_args_t args = {operation, arguments};
    int status = VOL_CALL(dataset, dataset_cls.optional, &args, dxpl_id, NULL);
    if (status >= 0)
        return status;
    error_push(__FILE__, __func__, __LINE__, H5E_DATASET_g, minor, 0, "cannot %s", what);
    return -1;
}

/* What follows the words initialises the union of arguments. */
#define DATASET_QUERY(dset_id, operation, what, ...)                                                                 \
    dataset_operation(dset_id, H5VL_NATIVE_DATASET_##operation, &(H5VL_native_dataset_optional_args_t){__VA_ARGS__}, \
                      H5P_DEFAULT, H5E_CANTGET_g, what)

haddr_t
H5Dget_offset(hid_t dset_id)
{
    API_ENTER(HADDR_UNDEF);
    H5TRACE1("a", "i", dset_id);
    haddr_t addr = HADDR_UNDEF;
    API_RETURN(DATASET_QUERY(dset_id, GET_OFFSET, "get the address", .get_offset = {&addr}) < 0 ? HADDR_UNDEF : addr);
}

herr_t
H5Dvlen_get_buf_size(hid_t dset_id, hid_t type_id, hid_t space_id, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE4("e", "iii*h", dset_id, type_id, space_id, size);
    const struct space *space = space_from_id(space_id);
    TRY_POINTER(space && type_from_id(type_id));
    if (space->class == H5S_SIMPLE && !space->rank)
        return FAIL(ARGS, BADVALUE, "the dataspace has no extent yet");
    TRY(ARGUMENT_GIVEN(size));
    API_RETURN(DATASET_QUERY(dset_id, GET_VLEN_BUF_SIZE, "measure the variable-length values",
                             .get_vlen_buf_size = {type_id, space_id, size}));
}

herr_t
H5Dread_chunk(hid_t dset_id, hid_t dxpl_id, const hsize_t *offset, uint32_t *filters, void *buf)
{
    API_ENTER(-1);
    H5TRACE5("e", "ii*h*Iu*x", dset_id, dxpl_id, offset, filters, buf);
    TRY(ARGUMENT_GIVEN(buf));
    TRY(ARGUMENT_GIVEN(offset));
    TRY(ARGUMENT_GIVEN(filters));
    RECORD_CALL(H5Dread_chunk, dset_id, NULL);
    H5VL_native_dataset_optional_args_t args = {.chunk_read = {offset, 0, buf}};
    TRY(dataset_operation(dset_id, H5VL_NATIVE_DATASET_CHUNK_READ, &args, dxpl_id, H5E_READERROR_g, "read the chunk"));
    *filters = args.chunk_read.filters;
    API_RETURN(0);
}

herr_t
H5Dwrite_chunk(hid_t dset_id, hid_t dxpl_id, uint32_t filters, const hsize_t *offset, size_t data_size, const void *buf)
{
    API_ENTER(-1);
    H5TRACE6("e", "iiIu*hz*x", dset_id, dxpl_id, filters, offset, data_size, buf);
    TRY(ARGUMENT_GIVEN(buf));
    TRY(ARGUMENT_GIVEN(offset));
    if (!data_size || data_size > UINT32_MAX)
        return FAIL(ARGS, BADVALUE, "a chunk holds at least 1 byte and less than 4 GiB, not %zu", data_size);
    RECORD_CALL(H5Dwrite_chunk, dset_id, NULL);
    RECORD_BYTES(data_size);
    H5VL_native_dataset_optional_args_t args = {.chunk_write = {offset, filters, (uint32_t)data_size, buf}};
    API_RETURN(dataset_operation(dset_id, H5VL_NATIVE_DATASET_CHUNK_WRITE, &args, dxpl_id, H5E_WRITEERROR_g,
                                 "write the chunk"));
}

herr_t
H5Dget_chunk_index_type(hid_t did, H5D_chunk_index_t *idx_type)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Dk", did, idx_type);
    TRY(ARGUMENT_GIVEN(idx_type));
    API_RETURN(
        DATASET_QUERY(did, GET_CHUNK_INDEX_TYPE, "get the kind of chunk index", .get_chunk_idx_type = {idx_type}));
}

herr_t
H5Dget_chunk_storage_size(hid_t dset_id, const hsize_t *offset, hsize_t *chunk_bytes)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*h*h", dset_id, offset, chunk_bytes);
    TRY(ARGUMENT_GIVEN(offset));
    TRY(ARGUMENT_GIVEN(chunk_bytes));
    API_RETURN(DATASET_QUERY(dset_id, GET_CHUNK_STORAGE_SIZE, "get the chunk's size",
                             .get_chunk_storage_size = {offset, chunk_bytes}));
}

herr_t
H5Dget_num_chunks(hid_t dset_id, hid_t fspace_id, hsize_t *nchunks)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*h", dset_id, fspace_id, nchunks);
    TRY(ARGUMENT_GIVEN(nchunks));
    API_RETURN(DATASET_QUERY(dset_id, GET_NUM_CHUNKS, "count the chunks", .get_num_chunks = {fspace_id, nchunks}));
}

herr_t
H5Dget_chunk_info(hid_t dset_id, hid_t fspace_id, hsize_t chk_idx, hsize_t *offset, unsigned *filter_mask,
                  haddr_t *addr, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE7("e", "iih*h*Iu*a*h", dset_id, fspace_id, chk_idx, offset, filter_mask, addr, size);
    if (!offset && !filter_mask && !addr && !size)
        return FAIL(ARGS, BADVALUE, "every output is NULL");
    if (DATASET_QUERY(dset_id, GET_CHUNK_INFO_BY_IDX, "describe the chunk",
                      .get_chunk_info_by_idx = {fspace_id, chk_idx, offset, filter_mask, addr, size}) >= 0)
        API_RETURN(0);
    /* Chunks are counted only now, because counting them for each one would take quadratic time. */
    hsize_t count = 0;
    size_t depth = error_depth();
    if (DATASET_QUERY(dset_id, GET_NUM_CHUNKS, "count the chunks", .get_num_chunks = {fspace_id, &count}) >= 0 &&
        chk_idx >= count)
        return FAIL(DATASET, BADRANGE, "chunk index %" PRIuHSIZE " is out of range", chk_idx);
    error_rewind(depth);
    return -1;
}

herr_t
H5Dget_chunk_info_by_coord(hid_t dset_id, const hsize_t *offset, unsigned *filter_mask, haddr_t *addr, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*h*Iu*a*h", dset_id, offset, filter_mask, addr, size);
    if (!filter_mask && !addr && !size)
        return FAIL(ARGS, BADVALUE, "every output is NULL");
    TRY(ARGUMENT_GIVEN(offset));
    API_RETURN(DATASET_QUERY(dset_id, GET_CHUNK_INFO_BY_COORD, "describe the chunk",
                             .get_chunk_info_by_coord = {offset, filter_mask, addr, size}));
}

static int
iterate_chunks(hid_t dset_id, hid_t dxpl_id, H5D_chunk_iter_op_t visit, void *data)
{
    H5VL_native_dataset_optional_args_t args = {.chunk_iter = {visit, data}};
    return dataset_operation(dset_id, H5VL_NATIVE_DATASET_CHUNK_ITER, &args, dxpl_id, H5E_BADITER_g,
                             "iterate over the chunks");
}

herr_t
H5Dchunk_iter(hid_t dset_id, hid_t dxpl_id, H5D_chunk_iter_op_t cb, void *op_data)
{
    API_ENTER(-1);
    H5TRACE4("e", "iix*x", dset_id, dxpl_id, cb, op_data);
    TRY(ARGUMENT_GIVEN(cb));
    API_RETURN(iterate_chunks(dset_id, dxpl_id, cb, op_data));
}

herr_t
H5Dformat_convert(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", dset_id);
    call_.collective_metadata = true;
    API_RETURN(dataset_operation(dset_id, H5VL_NATIVE_DATASET_FORMAT_CONVERT, NULL, H5P_DEFAULT, H5E_CANTLOAD_g,
                                 "convert the dataset to the older format"));
}

struct chunk_listing {
    unsigned rank;
    bool has_heading;
};

static int
print_chunk(const hsize_t *offset, unsigned filter_mask, haddr_t addr, hsize_t nbytes, void *data)
{
    struct chunk_listing *listing = data;
    if (!listing->has_heading)
        printf("           Flags    Bytes     Address          Logical Offset\n"
               "        ========== ======== ========== ==============================\n");
    listing->has_heading = true;
    printf("        0x%08x %8" PRIuHSIZE " %10" PRIuHADDR " [", filter_mask, nbytes, addr);
    for (unsigned i = 0; i < listing->rank; i++)
        printf("%" PRIuHSIZE ", ", offset[i]);
    printf("0]\n");
    return 0;
}

herr_t
H5Ddebug(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", dset_id);
    struct vol_object *dataset = vol_object_from_id(dset_id, H5I_DATASET);
    TRY_POINTER(dataset);
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_DCPL, .args.get_dcpl = {H5I_INVALID_HID}};
    TRY(VOL_CALL(dataset, dataset_cls.get, &args, VOL_DXPL, NULL));
    AUTO(owned_id) dcpl_id = {args.args.get_dcpl.dcpl_id};
    const struct dcpl *dcpl = dcpl_from_id(dcpl_id.id);
    TRY_POINTER(dcpl);
    if (dcpl->layout.class == H5D_CHUNKED)
        API_RETURN(
            iterate_chunks(dset_id, H5P_DEFAULT, print_chunk, &(struct chunk_listing){.rank = dcpl->layout.rank}));
    haddr_t addr = HADDR_UNDEF;
    TRY(DATASET_QUERY(dset_id, GET_OFFSET, "get the address", .get_offset = {&addr}));
    if (dcpl->layout.class == H5D_CONTIGUOUS)
        printf("    %-10s %" PRIuHADDR "\n", "Address:", addr);
    API_RETURN(0);
}
