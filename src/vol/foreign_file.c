#include "vol/foreign_file.h"

#include "type/element.h"
#include "type/handle.h"
#include "vol/connector.h"

/* The type holds neither the file nor the connector open, so it keeps the connector's ID to see that it is there. */
struct foreign_file {
    struct type_file methods;
    void *data;
    hid_t connector_id;
};

/* Declares object, or returns. */
#define FILE_OBJECT(file)                                                                          \
    struct vol_object object = {((struct foreign_file *)(file))->data,                             \
                                connector_from_id(((struct foreign_file *)(file))->connector_id)}; \
    TRY_POINTER(object.connector)

static int
checked(herr_t status, const char *verb)
{
    return status < 0 ? FAIL(VOL, CANTOPERATE, "the connector cannot %s a blob", verb) : 0;
}

static int
put(void *file, const void *bytes, size_t nbytes, uint8_t *id)
{
    FILE_OBJECT(file);
    return checked(VOL_CALL(&object, blob_cls.put, bytes, nbytes, id, NULL), "store");
}

static int
get(void *file, const uint8_t *id, size_t nbytes, struct buffer *out)
{
    FILE_OBJECT(file);
    TRY(buffer_resize(out, nbytes));
    return checked(VOL_CALL(&object, blob_cls.get, id, out->bytes, nbytes, NULL), "read");
}

static int
operate(void *file, const uint8_t *id, H5VL_blob_specific_args_t args, const char *verb)
{
    FILE_OBJECT(file);
    return checked(VOL_CALL(&object, blob_cls.specific, (void *)id, &args), verb);
}

static int
is_null(void *file, const uint8_t *id)
{
    hbool_t result = false;
    TRY(operate(file, id, (H5VL_blob_specific_args_t){H5VL_BLOB_ISNULL, .args.is_null = {&result}}, "test"));
    return result;
}

static int
set_null(void *file, uint8_t *id)
{
    return operate(file, id, (H5VL_blob_specific_args_t){.op_type = H5VL_BLOB_SETNULL}, "clear");
}

static int
discard(void *file, const uint8_t *id)
{
    return operate(file, id, (H5VL_blob_specific_args_t){.op_type = H5VL_BLOB_DELETE}, "delete");
}

static hid_t
file_id(void *file)
{
    FILE_OBJECT(file);
    return vol_file_id(&object, H5I_FILE, ID_LIBRARY);
}

static int
is_same_file(void *file, hid_t location_id)
{
    FILE_OBJECT(file);
    const struct vol_object *other = vol_object_from_id(location_id, H5I_FILE);
    TRY_POINTER(other);
    const H5VL_class_t *bottom = NULL;
    TRY(VOL_CALL(other, introspect_cls.get_conn_cls, H5VL_GET_CONN_LVL_TERM, &bottom));
    hbool_t is_same = false;
    H5VL_file_specific_args_t args = {H5VL_FILE_IS_EQUAL, .args.is_equal = {vol_object_terminal(other), &is_same}};
    if (bottom && connector_compare(bottom, &object.connector->cls) == 0)
        TRY(VOL_CALL(&object, file_cls.specific, &args, VOL_DXPL, NULL));
    return is_same;
}

static const struct foreign_blobs foreign_blobs = {get, is_null, set_null};

static bool
has_reference(const struct type *type, H5R_type_t kind)
{
    VECTOR_EACH (member, &type->members)
        if (member->type && has_reference(member->type, kind))
            return true;
    return type->base ? has_reference(type->base, kind) : type->class == H5T_REFERENCE && type->reference_kind == kind;
}

/* The stored forms take their sizes from a width of addresses, and a blob ID counts as an address and 4 bytes. */
static int
find_encoding(const struct vol_object *file, const struct type *type, struct encoding *out)
{
    if (has_reference(type, H5R_OBJECT1) || has_reference(type, H5R_DATASET_REGION1))
        return FAIL(REFERENCE, BADTYPE, "old references are addresses, which only native files have");
    H5VL_file_cont_info_t info = {.version = H5VL_CONTAINER_INFO_VERSION};
    H5VL_file_get_args_t args = {H5VL_FILE_GET_CONT_INFO, .args.get_cont_info = {&info}};
    if (VOL_CALL(file, file_cls.get, &args, VOL_DXPL, NULL) < 0)
        return FAIL(VOL, CANTGET, "the connector does not describe its container");
    if (info.blob_id_size <= 4 || info.blob_id_size > UINT8_MAX)
        return FAIL(VOL, BADRANGE, "a blob ID must have 5 to 255 bytes, not %zu", info.blob_id_size);
    if (has_reference(type, H5R_OBJECT2) && info.token_size > info.blob_id_size + 3)
        return FAIL(VOL, BADRANGE, "a token of %zu bytes does not fit a stored reference", info.token_size);
    *out = ENCODING_PLAIN;
    out->address_nbytes = (uint8_t)(info.blob_id_size - 4);
    return 0;
}

hid_t
foreign_file_register_type(const struct vol_object *file, const struct type *type)
{
    struct encoding encoding;
    TRY(find_encoding(file, type, &encoding));
    AUTO_FREE struct foreign_file *own = memory_allocate(1, sizeof *own);
    TRY_POINTER(own);
    *own = (struct foreign_file){{.blobs = own,
                                  .blob_put = put,
                                  .blob_discard = discard,
                                  .file = own,
                                  .file_id = file_id,
                                  .is_same_file = is_same_file,
                                  .foreign = &foreign_blobs},
                                 file->data,
                                 file->connector->id};
    hid_t id = type_register_stored(type, encoding, 0, ID_APPLICATION);
    TRY(id);
    type_handle_from_id(id)->foreign_file = &TAKE(own)->methods;
    return id;
}
