/* The native connector's callbacks for committed datatypes. */
#include "object/datatype.h"
#include "object/file.h"
#include "object/path.h"
#include "vol/native.h"

void *
native_datatype_commit(void *native, const H5VL_loc_params_t *where, const char *name, hid_t type_id, hid_t lcpl_id,
                       hid_t tcpl_id, hid_t tapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct location from;
    TRY_OR_NULL(native_location(native, where->obj_type, &from));
    const struct type *type = type_from_id(type_id);
    return type ? datatype_commit(&from, name, type, lcpl_id, tcpl_id, tapl_id) : NULL;
}

void *
native_datatype_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t tapl_id,
                     hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct location from;
    TRY_OR_NULL(native_location(native, where->obj_type, &from));
    return path_open(&from, name, &datatype_kind, tapl_id);
}

static int
get_binary(const struct handle *handle, H5VL_datatype_get_args_t *args)
{
    GROWING_ENCODER(encoded, ENCODING_PLAIN);
    TRY(type_serialize(((const struct datatype *)handle->object)->type, &encoded));
    TRY(encoder_check(&encoded));
    if (args->op_type == H5VL_DATATYPE_GET_BINARY_SIZE)
        *args->args.get_binary_size.size = encoded.nbytes;
    else if (args->args.get_binary.buf && args->args.get_binary.buf_size >= encoded.nbytes)
        memcpy(args->args.get_binary.buf, encoded.bytes, encoded.nbytes);
    else
        return FAIL(DATATYPE, CANTENCODE, "the buffer is too small for the datatype's %zu bytes", encoded.nbytes);
    return 0;
}

static hid_t
creation_list(const struct location *at)
{
    const struct object_header *header;
    TRY_POINTER(header = object_header_load(file_container(at->file), at->addr));
    struct ocpl settings = {0};
    object_header_settings(header, &settings);
    return plist_from_settings(PLIST_DATATYPE_CREATE, &settings, ID_APPLICATION);
}

herr_t
native_datatype_get(void *datatype, H5VL_datatype_get_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    const struct handle *handle = datatype;
    switch (args->op_type) {
    case H5VL_DATATYPE_GET_BINARY_SIZE:
    case H5VL_DATATYPE_GET_BINARY:
        return get_binary(handle, args);
    case H5VL_DATATYPE_GET_TCPL:
        TRY(args->args.get_tcpl.tcpl_id = creation_list(&handle->at));
        return native_settled(&handle->at, 0);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

herr_t
native_datatype_specific(void *datatype, H5VL_datatype_specific_args_t *args, hid_t dxpl_id UNUSED,
                         void **request UNUSED)
{
    switch (args->op_type) {
    case H5VL_DATATYPE_FLUSH:
        return handle_flush(datatype, args->args.flush.type_id);
    case H5VL_DATATYPE_REFRESH:
        return handle_refresh(datatype);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}
