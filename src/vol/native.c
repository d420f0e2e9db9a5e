/* The native connector's class, and its callbacks that concern no one kind of object. */
#include "vol/native.h"

#include <errno.h>

#include "format/global_heap.h"
#include "object/attribute.h"
#include "object/file.h"
#include "object/path.h"
#include "object/token.h"
#include "type/handle.h"
#include "vol/vol.h"

int
native_location(void *native, H5I_type_t type, struct location *out)
{
    if (!native)
        return FAIL(ARGS, BADVALUE, "no location given");
    switch (type) {
    case H5I_FILE:
        *out = path_root(native);
        return 0;
    case H5I_GROUP:
    case H5I_DATASET:
    case H5I_DATATYPE:
        *out = ((struct handle *)native)->at;
        return 0;
    case H5I_ATTR:
        *out = ((struct attribute_handle *)native)->at;
        return 0;
    default:
        return FAIL(ARGS, BADTYPE, "not a file or file object");
    }
}

struct file *
native_file_of(void *native, H5I_type_t type)
{
    struct location at;
    if (type == H5I_FILE)
        return native;
    return native_location(native, type, &at) < 0 ? NULL : at.file;
}

static int
find_by_position(const struct location *from, const H5VL_loc_by_idx_t *where, struct location *out)
{
    AUTO(entry) entry = {0};
    TRY(entry_at(from, where, &entry));
    return path_find(&entry.group, entry.link.name, where->lapl_id, out);
}

int
native_find(void *native, const H5VL_loc_params_t *where, struct location *out)
{
    struct location from;
    TRY(native_location(native, where->obj_type, &from));
    switch (where->type) {
    case H5VL_OBJECT_BY_SELF:
        return location_copy(&from, out);
    case H5VL_OBJECT_BY_NAME:
        return path_find(&from, where->loc_data.loc_by_name.name, where->loc_data.loc_by_name.lapl_id, out);
    case H5VL_OBJECT_BY_IDX:
        return find_by_position(&from, &where->loc_data.loc_by_idx, out);
    case H5VL_OBJECT_BY_TOKEN: {
        struct file *file = native_file_of(native, where->obj_type);
        haddr_t addr = token_address(file_container(file)->encoding, where->loc_data.loc_by_token.token);
        if (addr == HADDR_UNDEF)
            return FAIL(ARGS, BADVALUE, "the object's token is undefined");
        *out = (struct location){.file = file_retain(file), .addr = addr};
        return 0;
    }
    default:
        return FAIL(VOL, UNSUPPORTED, "unknown way to locate an object");
    }
}

int
native_settled(const struct location *at, int status)
{
    store_settle(file_container(at->file)->store);
    return status;
}

int
native_lacks_arguments(void)
{
    return FAIL(ARGS, BADVALUE, "the operation needs arguments");
}

int
native_unknown_operation(int operation)
{
    return FAIL(VOL, UNSUPPORTED, "the native connector has no operation %d of this kind", operation);
}

static herr_t
native_handle_close(void *handle, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    return handle_close(handle);
}

static hid_t
register_handle(struct handle *handle)
{
    hid_t id = vol_wrap_register(handle->object->kind->id_type, handle, ID_APPLICATION);
    if (id < 0)
        (void)handle_close(handle);
    return id;
}

static hid_t
file_id(struct file *file)
{
    return vol_file_id(&(struct vol_object){file, native_connector}, H5I_FILE, ID_LIBRARY);
}

static int
locate(hid_t id, struct location *out)
{
    void *native = vol_native_object(id);
    if (!native)
        return FAIL(ARGS, BADTYPE, "not a file or file object of the native connector");
    if (id_type(id) != H5I_FILE)
        return native_location(native, id_type(id), out);
    /* The file's own root, even if it is mounted. */
    *out = path_root(native);
    if (out->file != native)
        *out = (struct location){.file = native, .addr = file_container(native)->root};
    return 0;
}

static struct handle *
committed_handle(hid_t type_id)
{
    return vol_native_object(type_id);
}

void
native_install_hooks(void)
{
    object_hooks = (struct object_hooks){register_handle, file_id, locate, committed_handle};
}

static herr_t
blob_put(void *file, const void *bytes, size_t nbytes, void *id, void *context UNUSED)
{
    struct container *container = file_container(file);
    TRY(store_check_writable(container->store));
    TRY(global_heap_put(container, bytes, nbytes, id));
    return store_end_change(container->store);
}

static bool
blob_is_null(const struct container *container, const void *id)
{
    return load_address(id, container->encoding.address_nbytes) == 0;
}

static herr_t
blob_get(void *file, const void *id, void *out, size_t nbytes, void *context UNUSED)
{
    struct container *container = file_container(file);
    if (blob_is_null(container, id))
        return nbytes ? FAIL(VOL, CANTDECODE, "the blob is null, but %zu bytes are expected", nbytes) : 0;
    struct cursor blob;
    TRY(global_heap_view(container, id, &blob));
    if (cursor_left(&blob) != nbytes)
        return FAIL(VOL, CANTDECODE, "the blob has %zu bytes, but %zu are expected", cursor_left(&blob), nbytes);
    if (nbytes)
        memcpy(out, blob.at, nbytes);
    store_settle(container->store);
    return 0;
}

static herr_t
blob_specific(void *file, void *id, H5VL_blob_specific_args_t *args)
{
    struct container *container = file_container(file);
    switch (args->op_type) {
    case H5VL_BLOB_ISNULL:
        *args->args.is_null.isnull = blob_is_null(container, id);
        return 0;
    case H5VL_BLOB_SETNULL:
        memset(id, 0, blob_id_nbytes(container->encoding));
        return 0;
    case H5VL_BLOB_DELETE:
        if (blob_is_null(container, id))
            return 0;
        TRY(store_check_writable(container->store));
        TRY(global_heap_discard(container, id));
        return global_heap_end_change(container);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static herr_t
token_compare(void *native UNUSED, const H5O_token_t *a, const H5O_token_t *b, int *order)
{
    *order = memcmp(a, b, sizeof *a);
    return 0;
}

static herr_t
token_to_text(void *native, H5I_type_t type, const H5O_token_t *token, char **text)
{
    const struct file *file;
    TRY_POINTER(file = native_file_of(native, type));
    TRY_POINTER(*text = string_format("%" PRIuHADDR, token_address(file_container(file)->encoding, token)));
    return 0;
}

static herr_t
token_from_text(void *native, H5I_type_t type, const char *text, H5O_token_t *token)
{
    const struct file *file;
    TRY_POINTER(file = native_file_of(native, type));
    char *end;
    errno = 0;
    haddr_t addr = strtoull(text, &end, 10);
    if (errno || end == text || *end)
        return FAIL(VOL, CANTDECODE, "'%s' is not an object's address", text);
    *token = token_from_address(file_container(file)->encoding, addr);
    return 0;
}

static herr_t
get_class(void *native UNUSED, H5VL_get_conn_lvl_t level UNUSED, const H5VL_class_t **out)
{
    *out = &native_class;
    return 0;
}

static herr_t
get_capabilities(const void *info UNUSED, uint64_t *flags)
{
    *flags = native_class.cap_flags;
    return 0;
}

enum {
    QUERIES = H5VL_OPT_QUERY_QUERY_METADATA,
    MODIFIES = H5VL_OPT_QUERY_MODIFY_METADATA,
    CALLS_BACK = H5VL_OPT_QUERY_QUERY_METADATA | H5VL_OPT_QUERY_NO_ASYNC
};

/* What each optional operation does, where that is more than being supported. */
static const struct {
    H5VL_subclass_t subclass;
    int operation;
    unsigned flags;
} optional_effects[] = {
    {H5VL_SUBCLS_ATTR, H5VL_NATIVE_ATTR_ITERATE_OLD, CALLS_BACK},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_FORMAT_CONVERT, MODIFIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_CHUNK_INDEX_TYPE, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_CHUNK_STORAGE_SIZE, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_NUM_CHUNKS, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_CHUNK_INFO_BY_IDX, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_CHUNK_INFO_BY_COORD, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_CHUNK_READ, H5VL_OPT_QUERY_READ_DATA},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_CHUNK_WRITE, H5VL_OPT_QUERY_WRITE_DATA},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_VLEN_BUF_SIZE, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_GET_OFFSET, QUERIES},
    {H5VL_SUBCLS_DATASET, H5VL_NATIVE_DATASET_CHUNK_ITER, CALLS_BACK},
    {H5VL_SUBCLS_FILE, H5VL_NATIVE_FILE_GET_FILE_IMAGE, QUERIES | H5VL_OPT_QUERY_READ_DATA},
    {H5VL_SUBCLS_FILE, H5VL_NATIVE_FILE_GET_FREE_SECTIONS, QUERIES},
    {H5VL_SUBCLS_FILE, H5VL_NATIVE_FILE_GET_FREE_SPACE, QUERIES},
    {H5VL_SUBCLS_FILE, H5VL_NATIVE_FILE_GET_INFO, QUERIES},
    {H5VL_SUBCLS_FILE, H5VL_NATIVE_FILE_START_SWMR_WRITE,
     MODIFIES | H5VL_OPT_QUERY_WRITE_DATA | H5VL_OPT_QUERY_NO_ASYNC},
    {H5VL_SUBCLS_GROUP, H5VL_NATIVE_GROUP_ITERATE_OLD, CALLS_BACK},
    {H5VL_SUBCLS_GROUP, H5VL_NATIVE_GROUP_GET_OBJINFO, QUERIES},
    {H5VL_SUBCLS_OBJECT, H5VL_NATIVE_OBJECT_GET_COMMENT, QUERIES},
    {H5VL_SUBCLS_OBJECT, H5VL_NATIVE_OBJECT_SET_COMMENT, MODIFIES},
    {H5VL_SUBCLS_OBJECT, H5VL_NATIVE_OBJECT_GET_NATIVE_INFO, QUERIES},
};

/* Optional operations are numbered from 0. */
static const int optional_counts[] = {
    [H5VL_SUBCLS_ATTR] = H5VL_NATIVE_ATTR_ITERATE_OLD + 1,
    [H5VL_SUBCLS_DATASET] = H5VL_NATIVE_DATASET_CHUNK_ITER + 1,
    [H5VL_SUBCLS_FILE] = H5VL_NATIVE_FILE_POST_OPEN + 1,
    [H5VL_SUBCLS_GROUP] = H5VL_NATIVE_GROUP_GET_OBJINFO + 1,
    [H5VL_SUBCLS_OBJECT] = H5VL_NATIVE_OBJECT_GET_NATIVE_INFO + 1,
};

static herr_t
query_optional(void *native UNUSED, H5VL_subclass_t subclass, int operation, uint64_t *flags)
{
    if ((size_t)subclass >= COUNT_OF(optional_counts) || operation < 0 || operation >= optional_counts[subclass])
        return native_unknown_operation(operation);
    *flags = H5VL_OPT_QUERY_SUPPORTED;
    for (size_t i = 0; i < COUNT_OF(optional_effects); i++)
        if (optional_effects[i].subclass == subclass && optional_effects[i].operation == operation)
            *flags |= optional_effects[i].flags;
    return 0;
}

const H5VL_class_t native_class = {
    .version = H5VL_VERSION,
    .value = H5VL_NATIVE_VALUE,
    .name = H5VL_NATIVE_NAME,
    .conn_version = H5VL_NATIVE_VERSION,
    .cap_flags = ((H5VL_CAP_FLAG_FILL_VALUES << 1) - 1) & ~(uint64_t)(H5VL_CAP_FLAG_THREADSAFE | H5VL_CAP_FLAG_ASYNC |
                                                                      H5VL_CAP_FLAG_MAP_BASIC | H5VL_CAP_FLAG_MAP_MORE),
    .attr_cls = {native_attribute_create, native_attribute_open, native_attribute_read, native_attribute_write,
                 native_attribute_get, native_attribute_specific, native_attribute_optional, native_attribute_close},
    .dataset_cls = {native_dataset_create, native_dataset_open, native_dataset_read, native_dataset_write,
                    native_dataset_get, native_dataset_specific, native_dataset_optional, native_handle_close},
    .datatype_cls = {native_datatype_commit, native_datatype_open, native_datatype_get, native_datatype_specific, NULL,
                     native_handle_close},
    .file_cls = {native_file_create, native_file_open, native_file_get, native_file_specific, native_file_optional,
                 native_file_close},
    .group_cls = {native_group_create, native_group_open, native_group_get, native_group_specific,
                  native_group_optional, native_handle_close},
    .link_cls = {native_link_create, native_link_copy, native_link_move, native_link_get, native_link_specific, NULL},
    .object_cls = {native_object_open, native_object_copy, native_object_get, native_object_specific,
                   native_object_optional},
    .introspect_cls = {get_class, get_capabilities, query_optional},
    .blob_cls = {blob_put, blob_get, blob_specific, NULL},
    .token_cls = {token_compare, token_to_text, token_from_text},
};
