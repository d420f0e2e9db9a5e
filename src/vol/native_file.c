/* The native connector's file callbacks, but for the optional ones. */
#include "driver/driver.h"
#include "format/global_heap.h"
#include "object/file.h"
#include "object/mount.h"
#include "vol/native.h"
#include "vol/vol.h"

static const struct {
    H5I_type_t type;
    unsigned bit;
} open_kinds[] = {{H5I_FILE, H5F_OBJ_FILE},
                  {H5I_DATASET, H5F_OBJ_DATASET},
                  {H5I_GROUP, H5F_OBJ_GROUP},
                  {H5I_DATATYPE, H5F_OBJ_DATATYPE},
                  {H5I_ATTR, H5F_OBJ_ATTR}};

void *
native_file_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id, hid_t dxpl_id UNUSED,
                   void **request UNUSED)
{
    return file_create(name, flags, fcpl_id, fapl_id);
}

void *
native_file_open(const char *name, unsigned flags, hid_t fapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    const size_t depth = error_depth();
    struct file *file = file_open(name, flags, fapl_id);
    if (file || !(flags & ACCESS_CREATE) || !(flags & ACCESS_WRITE))
        return file;
    /* H5F_ACC_CREAT makes a file that is missing. If one is there, the first failure is the one to report. */
    const size_t failure_depth = error_depth();
    file = file_create(name, flags & ACCESS_SWMR_WRITE, H5P_DEFAULT, fapl_id);
    error_rewind(file ? depth : failure_depth);
    return file;
}

static bool
belongs_to(hid_t id, H5I_type_t type, const struct file *file, bool is_local)
{
    void *native = vol_native_object(id);
    const struct file *own = native ? native_file_of(native, type) : NULL;
    return own && (is_local ? own == file : own->shared == file->shared);
}

/* Counts the application's IDs in the file, up to the capacity, and lists them if there is a list. */
static int
list_ids(const struct file *file, unsigned types, hid_t *out, size_t capacity, size_t *count)
{
    *count = 0;
    for (size_t kind = 0; kind < COUNT_OF(open_kinds); kind++) {
        if (!(types & open_kinds[kind].bit))
            continue;
        AUTO(id_list) list = {0};
        TRY(id_list_init(&list, open_kinds[kind].type, ID_APPLICATION));
        for (size_t i = 0; i < list.count && *count < capacity; i++) {
            if (!belongs_to(list.ids[i], open_kinds[kind].type, file, types & H5F_OBJ_LOCAL))
                continue;
            if (out)
                out[*count] = list.ids[i];
            ++*count;
        }
    }
    return 0;
}

static int
get_name(void *native, const H5VL_file_get_name_args_t *args)
{
    const struct file *file;
    TRY_POINTER(file = native_file_of(native, args->type));
    *args->file_name_len = string_copy_out(file->name, args->buf, args->buf_size);
    return 0;
}

herr_t
native_file_get(void *native, H5VL_file_get_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct file *file = native;
    switch (args->op_type) {
    case H5VL_FILE_GET_CONT_INFO: {
        H5VL_file_cont_info_t *info = args->args.get_cont_info.info;
        if (info->version != H5VL_CONTAINER_INFO_VERSION)
            return FAIL(FILE, VERSION, "wrong container info version");
        info->feature_flags = 0;
        info->token_size = file_container(file)->encoding.address_nbytes;
        info->blob_id_size = blob_id_nbytes(file_container(file)->encoding);
        return 0;
    }
    case H5VL_FILE_GET_FAPL:
        return (args->args.get_fapl.fapl_id = file_access_list(file, ID_APPLICATION)) < 0 ? -1 : 0;
    case H5VL_FILE_GET_FCPL:
        return (args->args.get_fcpl.fcpl_id = file_creation_list(file, ID_APPLICATION)) < 0 ? -1 : 0;
    case H5VL_FILE_GET_FILENO:
        *args->args.get_fileno.fileno = file->shared->number;
        return 0;
    case H5VL_FILE_GET_INTENT:
        *args->args.get_intent.flags = file->shared->flags;
        return 0;
    case H5VL_FILE_GET_NAME:
        return get_name(native, &args->args.get_name);
    case H5VL_FILE_GET_OBJ_COUNT:
        return list_ids(file, args->args.get_obj_count.types, NULL, SIZE_MAX, args->args.get_obj_count.count);
    case H5VL_FILE_GET_OBJ_IDS: {
        const H5VL_file_get_obj_ids_args_t *ids = &args->args.get_obj_ids;
        return list_ids(file, ids->types, ids->oid_list,
                        ids->max_objs   ? ids->max_objs
                        : ids->oid_list ? 0
                                        : SIZE_MAX,
                        ids->count);
    }
    default:
        return FAIL(VOL, CANTGET, "unknown question about a file");
    }
}

herr_t
native_file_specific(void *native, H5VL_file_specific_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    switch (args->op_type) {
    case H5VL_FILE_FLUSH: {
        struct file *file;
        TRY_POINTER(file = native_file_of(native, args->args.flush.obj_type));
        bool is_global = args->args.flush.scope == H5F_SCOPE_GLOBAL && (file->parent || file->mounts);
        return is_global ? mount_flush_all(file) : file_flush(file);
    }
    case H5VL_FILE_REOPEN:
        return (*args->args.reopen.file = file_reopen(native)) ? 0 : -1;
    case H5VL_FILE_IS_ACCESSIBLE: {
        int answer;
        TRY(answer = file_is_accessible(args->args.is_accessible.filename, args->args.is_accessible.fapl_id));
        *args->args.is_accessible.accessible = answer;
        return 0;
    }
    case H5VL_FILE_DELETE:
        return file_delete(args->args.del.filename, args->args.del.fapl_id);
    case H5VL_FILE_IS_EQUAL: {
        const struct file *a = native, *b = args->args.is_equal.obj2;
        *args->args.is_equal.same_file = a && b && a->shared == b->shared;
        return 0;
    }
    default:
        return FAIL(VOL, UNSUPPORTED, "unknown operation on a file");
    }
}

static int
close_objects(const struct file *file)
{
    int status = 0;
    for (size_t kind = COUNT_OF(open_kinds); open_kinds[--kind].type != H5I_FILE;) {
        AUTO(id_list) list = {0};
        TRY(id_list_init(&list, open_kinds[kind].type, ID_APPLICATION));
        for (size_t i = 0; i < list.count; i++) {
            int left = belongs_to(list.ids[i], open_kinds[kind].type, file, true);
            while (left > 0)
                left = id_release(list.ids[i], ID_APPLICATION);
            status = MIN(status, left);
        }
    }
    return status;
}

herr_t
native_file_close(void *native, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct file *file = native;
    H5F_close_degree_t degree = file->shared->close_degree;
    size_t nobjects = 0;
    if (degree == H5F_CLOSE_SEMI && file->references && !file->parent &&
        list_ids(file, (H5F_OBJ_ALL & ~H5F_OBJ_FILE) | H5F_OBJ_LOCAL, NULL, 1, &nobjects) == 0 && nobjects)
        return FAIL(FILE, CANTCLOSEFILE, "can't close file, there are objects still open");
    int status = degree == H5F_CLOSE_STRONG && file->references && !file->parent ? close_objects(file) : 0;
    /* A program takes a closed file for a safe one, even if something keeps it open. IDs that are made later are not
     * closed on all ranks. */
    uint64_t stays_open =
        file->references || file->parent || file->mounts || file->next || file->shared->handles != file;
    /* Where objects may outlive the ID, they may do so on other ranks only, and all must flush or none. */
    if (degree == H5F_CLOSE_WEAK && !file->was_closed && file->shared->flags & ACCESS_WRITE)
        status = comm_reduce(store_comm(file_container(file)->store), COMM_OR, &stays_open, 1);
    if (stays_open && !file->was_closed && file_flush(file) < 0)
        status = -1;
    file->was_closed = true;
    return file_close(file) < 0 ? -1 : status;
}
