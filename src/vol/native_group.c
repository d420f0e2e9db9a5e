/* The native connector's group callbacks. */
#include "object/file.h"
#include "object/group.h"
#include "object/info.h"
#include "object/link.h"
#include "object/mount.h"
#include "vol/native.h"

void *
native_group_create(void *native, const H5VL_loc_params_t *where, const char *name, hid_t lcpl_id, hid_t gcpl_id,
                    hid_t gapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct location from;
    TRY_OR_NULL(native_location(native, where->obj_type, &from));
    return group_create(&from, name, lcpl_id, gcpl_id, gapl_id);
}

void *
native_group_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t gapl_id, hid_t dxpl_id UNUSED,
                  void **request UNUSED)
{
    struct location from;
    TRY_OR_NULL(native_location(native, where->obj_type, &from));
    return path_open(&from, name, &group_kind, gapl_id);
}

static hid_t
creation_list(const struct location *group)
{
    struct gcpl settings;
    TRY(group_settings(file_container(group->file), group->addr, &settings));
    hid_t id = plist_from_settings(PLIST_GROUP_CREATE, &settings, ID_APPLICATION);
    pipeline_release(&settings.object.pipeline);
    return id;
}

herr_t
native_group_get(void *native, H5VL_group_get_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    AUTO(location) group = {0};
    switch (args->op_type) {
    case H5VL_GROUP_GET_GCPL:
        TRY(args->args.get_gcpl.gcpl_id = creation_list(&((struct handle *)native)->at));
        return native_settled(&((struct handle *)native)->at, 0);
    case H5VL_GROUP_GET_INFO:
        TRY(native_find(native, &args->args.get_info.loc_params, &group));
        return native_settled(&group, group_info(&group, args->args.get_info.ginfo));
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

herr_t
native_group_specific(void *group, H5VL_group_specific_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct handle *handle = group;
    switch (args->op_type) {
    case H5VL_GROUP_MOUNT:
        return mount_file(&handle->at, args->args.mount.name, args->args.mount.child_file);
    case H5VL_GROUP_UNMOUNT:
        return mount_remove(&handle->at, args->args.unmount.name);
    case H5VL_GROUP_FLUSH:
        return handle_flush(handle, args->args.flush.grp_id);
    case H5VL_GROUP_REFRESH:
        return handle_refresh(handle);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static herr_t
show_name(hid_t group_id, const char *name, const H5L_info2_t *info UNUSED, void *data)
{
    const H5VL_native_group_iterate_old_t *old = data;
    return old->op(group_id, name, old->op_data);
}

static int
iterate_old(void *native, H5VL_native_group_iterate_old_t *old)
{
    AUTO(location) group = {0};
    TRY(native_find(native, &old->loc_params, &group));
    hsize_t position = old->idx;
    int result =
        link_iterate(&group, &(H5VL_link_iterate_args_t){false, H5_INDEX_NAME, H5_ITER_INC, &position, show_name, old});
    if (old->last_obj)
        *old->last_obj = position;
    return result;
}

static int
describe_object(const struct location *at, H5G_stat_t *out)
{
    H5O_info2_t info;
    H5O_native_info_t native;
    TRY(info_of(at, H5O_INFO_BASIC | H5O_INFO_TIME, &info));
    TRY(info_native(at, H5O_NATIVE_INFO_HDR, &native));
    /* H5G_obj_t numbers the three kinds of object as H5O_type_t does. */
    *out = (H5G_stat_t){.fileno = {info.fileno},
                        .objno = {at->addr},
                        .nlink = info.rc,
                        .type = (H5G_obj_t)info.type,
                        .mtime = info.ctime,
                        .ohdr = {native.hdr.space.total, native.hdr.space.free, native.hdr.nmesgs, native.hdr.nchunks}};
    return 0;
}

static int
get_old_info(void *native, const H5VL_native_group_get_objinfo_t *args)
{
    H5G_stat_t ignored, *out = args->statbuf ? args->statbuf : &ignored;
    if (!args->follow_link) {
        const H5VL_loc_by_name_t *by = &args->loc_params.loc_data.loc_by_name;
        struct location from;
        AUTO(entry) entry = {0};
        int status;
        TRY(native_location(native, args->loc_params.obj_type, &from));
        TRY(status = entry_probe(&from, by->name, by->lapl_id, &entry));
        if (status == ENTRY_FOUND && entry.link.type != H5L_TYPE_HARD) {
            H5L_info2_t info;
            TRY(link_info(entry.group.file, &entry.link, &info));
            *out = (H5G_stat_t){.fileno = {entry.group.file->shared->number},
                                .type = info.type == H5L_TYPE_SOFT ? H5G_LINK : H5G_UDLINK,
                                .linklen = info.u.val_size};
            return 0;
        }
    }
    AUTO(location) at = {0};
    TRY(native_find(native, &args->loc_params, &at));
    return native_settled(&at, describe_object(&at, out));
}

herr_t
native_group_optional(void *native, H5VL_optional_args_t *args, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    H5VL_native_group_optional_args_t *optional = args->args;
    if (!optional)
        return native_lacks_arguments();
    switch (args->op_type) {
    case H5VL_NATIVE_GROUP_ITERATE_OLD:
        return iterate_old(native, &optional->iterate_old);
    case H5VL_NATIVE_GROUP_GET_OBJINFO:
        return get_old_info(native, &optional->get_objinfo);
    default:
        return native_unknown_operation(args->op_type);
    }
}
