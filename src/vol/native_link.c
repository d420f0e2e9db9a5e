/* The native connector's link callbacks. */
#include "object/link.h"
#include "object/visit.h"
#include "vol/native.h"

/* One end of an operation with two, of which either may be NULL to mean the other. */
static int
locate_end(void *native, const H5VL_loc_params_t *where, void *other, const H5VL_loc_params_t *other_where,
           struct location *out)
{
    return native ? native_location(native, where->obj_type, out) : native_location(other, other_where->obj_type, out);
}

static int
create_hard(const H5VL_link_create_args_t *args, void *native, const H5VL_loc_params_t *where,
            const struct link_place *place)
{
    H5VL_loc_params_t target_where = args->args.hard.curr_loc_params;
    if (!args->args.hard.curr_obj)
        target_where.obj_type = where->obj_type;
    AUTO(location) target = {0};
    TRY(native_find(args->args.hard.curr_obj ? args->args.hard.curr_obj : native, &target_where, &target));
    return link_create_hard(place, &target);
}

herr_t
native_link_create(H5VL_link_create_args_t *args, void *native, const H5VL_loc_params_t *where, hid_t lcpl_id,
                   hid_t lapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    struct location from;
    struct link_place place = {&from, where->loc_data.loc_by_name.name, lcpl_id, lapl_id};
    switch (args->op_type) {
    case H5VL_LINK_CREATE_HARD:
        TRY(locate_end(native, where, args->args.hard.curr_obj, &args->args.hard.curr_loc_params, &from));
        return create_hard(args, native, where, &place);
    case H5VL_LINK_CREATE_SOFT:
        TRY(native_location(native, where->obj_type, &from));
        return link_create_soft(&place, args->args.soft.target);
    case H5VL_LINK_CREATE_UD:
        TRY(native_location(native, where->obj_type, &from));
        return link_create_user(&place, args->args.ud.type, args->args.ud.buf, args->args.ud.buf_size);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static int
relink(int (*operation)(const struct entry *, const struct link_place *), void *source, const H5VL_loc_params_t *from,
       void *target, const H5VL_loc_params_t *to, hid_t lcpl_id, hid_t lapl_id)
{
    struct location start, end;
    AUTO(entry) entry = {0};
    TRY(locate_end(source, from, target, to, &start));
    TRY(locate_end(target, to, source, from, &end));
    TRY(entry_find(&start, from->loc_data.loc_by_name.name, lapl_id, &entry));
    return operation(&entry, &(struct link_place){&end, to->loc_data.loc_by_name.name, lcpl_id, lapl_id});
}

herr_t
native_link_copy(void *source, const H5VL_loc_params_t *from, void *target, const H5VL_loc_params_t *to, hid_t lcpl_id,
                 hid_t lapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    return relink(link_copy, source, from, target, to, lcpl_id, lapl_id);
}

herr_t
native_link_move(void *source, const H5VL_loc_params_t *from, void *target, const H5VL_loc_params_t *to, hid_t lcpl_id,
                 hid_t lapl_id, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    return relink(link_move, source, from, target, to, lcpl_id, lapl_id);
}

static int
find_entry(void *native, const H5VL_loc_params_t *where, struct entry *out)
{
    struct location from;
    TRY(native_location(native, where->obj_type, &from));
    if (where->type == H5VL_OBJECT_BY_IDX)
        return entry_at(&from, &where->loc_data.loc_by_idx, out);
    if (where->type != H5VL_OBJECT_BY_NAME)
        return FAIL(VOL, UNSUPPORTED, "a link is found by name or by position");
    return entry_find(&from, where->loc_data.loc_by_name.name, where->loc_data.loc_by_name.lapl_id, out);
}

herr_t
native_link_get(void *native, const H5VL_loc_params_t *where, H5VL_link_get_args_t *args, hid_t dxpl_id UNUSED,
                void **request UNUSED)
{
    AUTO(entry) entry = {0};
    TRY(find_entry(native, where, &entry));
    switch (args->op_type) {
    case H5VL_LINK_GET_INFO:
        return args->args.get_info.linfo ? link_info(entry.group.file, &entry.link, args->args.get_info.linfo) : 0;
    case H5VL_LINK_GET_NAME:
        *args->args.get_name.name_len =
            string_copy_out(entry.link.name, args->args.get_name.name, args->args.get_name.name_size);
        return 0;
    case H5VL_LINK_GET_VAL:
        return link_value(&entry.link, args->args.get_val.buf, args->args.get_val.buf_size);
    default:
        return native_unknown_operation((int)args->op_type);
    }
}

static int
exists(void *native, const H5VL_loc_params_t *where, hbool_t *out)
{
    const H5VL_loc_by_name_t *by = &where->loc_data.loc_by_name;
    struct location from;
    AUTO(entry) entry = {0};
    int status;
    TRY(native_location(native, where->obj_type, &from));
    TRY(status = entry_probe(&from, by->name, by->lapl_id, &entry));
    *out = status == ENTRY_FOUND || strcmp(by->name, "/") == 0;
    return 0;
}

herr_t
native_link_specific(void *native, const H5VL_loc_params_t *where, H5VL_link_specific_args_t *args,
                     hid_t dxpl_id UNUSED, void **request UNUSED)
{
    switch (args->op_type) {
    case H5VL_LINK_DELETE: {
        AUTO(entry) entry = {0};
        TRY(find_entry(native, where, &entry));
        return link_delete(&entry);
    }
    case H5VL_LINK_EXISTS:
        return exists(native, where, args->args.exists.exists);
    case H5VL_LINK_ITER: {
        AUTO(location) group = {0};
        TRY(native_find(native, where, &group));
        return (args->args.iterate.recursive ? visit_links : link_iterate)(&group, &args->args.iterate);
    }
    default:
        return native_unknown_operation((int)args->op_type);
    }
}
