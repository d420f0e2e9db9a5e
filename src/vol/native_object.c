/* The native connector's callbacks for objects of any kind. */
#include "object/copy.h"
#include "object/file.h"
#include "object/info.h"
#include "object/lifetime.h"
#include "object/name.h"
#include "object/path.h"
#include "object/token.h"
#include "object/visit.h"
#include "vol/native.h"

static bool
is_handle(H5I_type_t type)
{
    return type == H5I_GROUP || type == H5I_DATASET || type == H5I_DATATYPE;
}

static struct handle *
as_handle(void *native, const H5VL_loc_params_t *where)
{
    return is_handle(where->obj_type) ? native : FAIL_NULL(ARGS, BADTYPE, "not a group, dataset or named datatype");
}

void *
native_object_open(void *native, const H5VL_loc_params_t *where, H5I_type_t *opened_type, hid_t dxpl_id UNUSED,
                   void **request UNUSED)
{
    AUTO(location) at = {0};
    TRY_OR_NULL(native_find(native, where, &at));
    /* A dataset access list serves as a link access list, and then its own settings apply too. */
    hid_t access_id = where->type == H5VL_OBJECT_BY_NAME ? where->loc_data.loc_by_name.lapl_id : H5P_DEFAULT;
    struct handle *handle =
        handle_take(&at, NULL, plist_find(access_id, PLIST_DATASET_ACCESS) ? access_id : H5P_DEFAULT);
    if (handle)
        *opened_type = handle->object->kind->id_type;
    return handle;
}

herr_t
native_object_copy(void *source, const H5VL_loc_params_t *from, const char *source_name, void *target,
                   const H5VL_loc_params_t *to, const char *target_name, hid_t ocpypl_id, hid_t lcpl_id,
                   hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct location start, end;
    TRY(native_location(source, from->obj_type, &start));
    TRY(native_location(target, to->obj_type, &end));
    return copy_object(&start, source_name, &end, target_name, ocpypl_id, lcpl_id);
}

static int
get_name(const struct location *at, bool is_hidden, H5VL_object_get_args_t *args)
{
    AUTO_FREE char *name = is_hidden ? string_duplicate("") : name_of(at);
    TRY_POINTER(name);
    size_t length = string_copy_out(name, args->args.get_name.buf, args->args.get_name.buf_size);
    if (args->args.get_name.name_len)
        *args->args.get_name.name_len = length;
    return 0;
}

herr_t
native_object_get(void *native, const H5VL_loc_params_t *where, H5VL_object_get_args_t *args, hid_t dxpl_id UNUSED,
                  void **request UNUSED)
{
    if (args->op_type == H5VL_OBJECT_GET_FILE) {
        TRY_POINTER(*args->args.get_file.file = native_file_of(native, where->obj_type));
        return 0;
    }
    AUTO(location) at = {0};
    TRY(native_find(native, where, &at));
    const struct object_kind *kind;
    switch (args->op_type) {
    case H5VL_OBJECT_GET_NAME:
        return get_name(&at,
                        where->type == H5VL_OBJECT_BY_SELF && is_handle(where->obj_type) &&
                            ((struct handle *)native)->hidden_count,
                        args);
    case H5VL_OBJECT_GET_TYPE:
        TRY_POINTER(kind = object_kind_at(at.file, at.addr));
        *args->args.get_type.obj_type = kind->type;
        return native_settled(&at, 0);
    case H5VL_OBJECT_GET_INFO:
        return native_settled(&at, info_of(&at, args->args.get_info.fields, args->args.get_info.oinfo));
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static int
change_link_count(const struct location *at, int delta)
{
    TRY(store_check_writable(file_container(at->file)->store));
    int status = 0;
    for (int step = delta < 0 ? -1 : 1; delta && status == 0; delta -= step)
        status = lifetime_adjust(at->file->shared, at->addr, step);
    return lifetime_end_change(at->file, status);
}

static int
exists(void *native, const H5VL_loc_params_t *where, hbool_t *out)
{
    if (where->type != H5VL_OBJECT_BY_NAME)
        return FAIL(VOL, UNSUPPORTED, "an object's existence is checked by name");
    struct location from;
    int found;
    TRY(native_location(native, where->obj_type, &from));
    TRY(found = path_exists(&from, where->loc_data.loc_by_name.name, where->loc_data.loc_by_name.lapl_id));
    *out = found;
    return native_settled(&from, 0);
}

herr_t
native_object_specific(void *native, const H5VL_loc_params_t *where, H5VL_object_specific_args_t *args,
                       hid_t dxpl_id UNUSED, void **request UNUSED)
{
    AUTO(location) at = {0};
    switch (args->op_type) {
    case H5VL_OBJECT_CHANGE_REF_COUNT:
        TRY(native_find(native, where, &at));
        return change_link_count(&at, args->args.change_rc.delta);
    case H5VL_OBJECT_EXISTS:
        return exists(native, where, args->args.exists.exists);
    case H5VL_OBJECT_LOOKUP:
        TRY(native_find(native, where, &at));
        *args->args.lookup.token_ptr = token_from_address(file_container(at.file)->encoding, at.addr);
        return native_settled(&at, 0);
    case H5VL_OBJECT_VISIT:
        TRY(native_find(native, where, &at));
        return visit_objects(&at, &args->args.visit);
    case H5VL_OBJECT_FLUSH:
        TRY_POINTER(as_handle(native, where));
        return handle_flush(native, args->args.flush.obj_id);
    case H5VL_OBJECT_REFRESH:
        TRY_POINTER(as_handle(native, where));
        return handle_refresh(native);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static int
get_comment(const struct location *at, const H5VL_native_object_get_comment_t *args)
{
    const char *comment;
    TRY_POINTER(comment = comment_get(at));
    size_t length = string_copy_out(comment, args->buf, args->buf_size);
    if (args->comment_len)
        *args->comment_len = length;
    return 0;
}

static int
set_cork(struct handle *handle, bool is_corked)
{
    TRY_POINTER(handle);
    if (handle->object->is_corked == is_corked)
        return is_corked ? FAIL(CACHE, CANTCORK, "the object's flushes are disabled already")
                         : FAIL(CACHE, CANTUNCORK, "the object's flushes are not disabled");
    handle->object->is_corked = is_corked;
    return 0;
}

herr_t
native_object_optional(void *native, const H5VL_loc_params_t *where, H5VL_optional_args_t *args, hid_t dxpl_id UNUSED,
                       void **request UNUSED)
{
    const H5VL_native_object_optional_args_t *optional = args->args;
    if (!optional && args->op_type != H5VL_NATIVE_OBJECT_DISABLE_MDC_FLUSHES &&
        args->op_type != H5VL_NATIVE_OBJECT_ENABLE_MDC_FLUSHES)
        return native_lacks_arguments();
    AUTO(location) at = {0};
    TRY(native_find(native, where, &at));
    switch (args->op_type) {
    case H5VL_NATIVE_OBJECT_GET_COMMENT:
        return native_settled(&at, get_comment(&at, &optional->get_comment));
    case H5VL_NATIVE_OBJECT_SET_COMMENT:
        return lifetime_end_change(at.file, comment_set(&at, optional->set_comment.comment));
    case H5VL_NATIVE_OBJECT_DISABLE_MDC_FLUSHES:
        return set_cork(as_handle(native, where), true);
    case H5VL_NATIVE_OBJECT_ENABLE_MDC_FLUSHES:
        return set_cork(as_handle(native, where), false);
    case H5VL_NATIVE_OBJECT_ARE_MDC_FLUSHES_DISABLED:
        TRY_POINTER(as_handle(native, where));
        *optional->are_mdc_flushes_disabled.flag = ((struct handle *)native)->object->is_corked;
        return 0;
    case H5VL_NATIVE_OBJECT_GET_NATIVE_INFO:
        return native_settled(&at, info_native(&at, optional->get_native_info.fields, optional->get_native_info.ninfo));
    default:
        return native_unknown_operation(args->op_type);
    }
}
