/* The calls by which programs handled a group's links before H5L and H5O existed. */
#include "api/links.h"

static int
create_link(hid_t cur_id, const char *cur_name, H5L_type_t type, hid_t new_id, const char *new_name)
{
    TRY(argument_name(cur_name, "cur_name"));
    TRY(argument_name(new_name, "new_name"));
    if (type != H5L_TYPE_HARD && type != H5L_TYPE_SOFT)
        return FAIL(ARGS, BADVALUE, "%d is neither a hard nor a soft link", (int)type);
    int status = type == H5L_TYPE_HARD
                     ? api_create_hard_link(cur_id, cur_name, new_id, new_name, H5P_DEFAULT, H5P_DEFAULT, NULL)
                     : api_create_soft_link(cur_name, new_id == H5L_SAME_LOC ? cur_id : new_id, new_name, H5P_DEFAULT,
                                            H5P_DEFAULT, NULL);
    return OR_FAIL(status, SYM, CANTINIT, "unable to create link");
}

herr_t
H5Glink(hid_t cur_loc_id, H5G_link_t type, const char *cur_name, const char *new_name)
{
    API_ENTER(-1);
    H5TRACE4("e", "iLl*s*s", cur_loc_id, type, cur_name, new_name);
    API_RETURN(create_link(cur_loc_id, cur_name, type, H5L_SAME_LOC, new_name));
}

herr_t
H5Glink2(hid_t cur_loc_id, const char *cur_name, H5G_link_t type, hid_t new_loc_id, const char *new_name)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*sLli*s", cur_loc_id, cur_name, type, new_loc_id, new_name);
    API_RETURN(create_link(cur_loc_id, cur_name, type, new_loc_id, new_name));
}

static int
move_link(hid_t source_id, const char *source_name, hid_t target_id, const char *target_name)
{
    TRY_POINTER(source_id == H5L_SAME_LOC || vol_object_from_any_id(source_id));
    TRY_POINTER(target_id == H5L_SAME_LOC || vol_object_from_any_id(target_id));
    return OR_FAIL(api_relink(true, source_id, source_name, target_id, target_name, H5P_DEFAULT, H5P_DEFAULT), SYM,
                   CANTMOVE, "couldn't move link");
}

herr_t
H5Gmove(hid_t src_loc_id, const char *src_name, const char *dst_name)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*s", src_loc_id, src_name, dst_name);
    API_RETURN(move_link(src_loc_id, src_name, H5L_SAME_LOC, dst_name));
}

herr_t
H5Gmove2(hid_t src_loc_id, const char *src_name, hid_t dst_loc_id, const char *dst_name)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*si*s", src_loc_id, src_name, dst_loc_id, dst_name);
    TRY(argument_link_holders(src_loc_id, dst_loc_id));
    TRY(argument_name(src_name, "src_name"));
    TRY(argument_name(dst_name, "dst_name"));
    API_RETURN(move_link(src_loc_id, src_name, dst_loc_id, dst_name));
}

herr_t
H5Gunlink(hid_t loc_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", loc_id, name);
    struct place place;
    TRY(place_by_name(loc_id, name, H5P_DEFAULT, true, &place));
    API_RETURN(OR_FAIL(api_delete_link(0, &place, NULL), SYM, CANTDELETE, "couldn't delete link"));
}

herr_t
H5Gget_linkval(hid_t loc_id, const char *name, size_t size, char *buf)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*szx", loc_id, name, size, buf);
    struct place place;
    TRY(place_by_name(loc_id, name, H5P_DEFAULT, false, &place));
    API_RETURN(OR_FAIL(api_link_value(&place, buf, size), SYM, CANTGET, "cannot get the link's value"));
}

herr_t
H5Gset_comment(hid_t loc_id, const char *name, const char *comment)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*s", loc_id, name, comment);
    struct place place;
    TRY(place_by_name(loc_id, name, H5P_DEFAULT, true, &place));
    API_RETURN(OR_FAIL(api_set_comment(&place, comment), SYM, CANTSET, "cannot comment on '%s'", name));
}

int
H5Gget_comment(hid_t loc_id, const char *name, size_t bufsize, char *buf)
{
    API_ENTER(-1);
    H5TRACE4("Is", "i*szx", loc_id, name, bufsize, buf);
    struct place place;
    TRY(place_by_name(loc_id, name, H5P_DEFAULT, false, &place));
    TRY(bufsize ? ARGUMENT_GIVEN(buf) : 0);
    API_RETURN(
        (int)OR_FAIL(api_get_comment(&place, buf, bufsize), SYM, CANTGET, "cannot read the comment on '%s'", name));
}

herr_t
H5Giterate(hid_t loc_id, const char *name, int *idx, H5G_iterate_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*IsGi*x", loc_id, name, idx, op, op_data);
    struct place place;
    TRY(place_by_name(loc_id, name, H5P_DEFAULT, false, &place));
    if (idx && *idx < 0)
        return FAIL(ARGS, BADVALUE, "the index cannot be negative");
    TRY(ARGUMENT_GIVEN(op));
    RECORD_CALL(H5Literate, loc_id, name);
    AUTO(pin) pin = pin_id(loc_id);
    hsize_t reached = 0;
    H5VL_native_group_optional_args_t arguments = {
        .iterate_old = {place.params, idx ? (hsize_t)*idx : 0, &reached, op, op_data}};
    H5VL_optional_args_t args = {H5VL_NATIVE_GROUP_ITERATE_OLD, &arguments};
    int result = VOL_CALL(place.object, group_cls.optional, &args, VOL_DXPL, NULL);
    if (idx)
        *idx = (int)reached;
    API_RETURN(OR_FAIL(result, SYM, BADITER, "cannot iterate over the group"));
}

herr_t
H5Gget_num_objs(hid_t loc_id, hsize_t *num_objs)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", loc_id, num_objs);
    struct place place;
    if (place_group(loc_id, &place) < 0)
        return id_entry(loc_id) ? FAIL(ARGS, BADVALUE, "only groups have links")
                                : FAIL(SYM, CANTSET, "no group to count in");
    TRY(ARGUMENT_GIVEN(num_objs));
    H5G_info_t info;
    H5VL_group_get_args_t args = {H5VL_GROUP_GET_INFO, .args.get_info = {place.params, &info}};
    TRY(VOL_DO(SYM, CANTGET, "cannot describe the group", place.object, group_cls.get, &args, VOL_DXPL, NULL));
    *num_objs = info.nlinks;
    API_RETURN(0);
}

herr_t
H5Gget_objinfo(hid_t loc_id, const char *name, hbool_t follow_link, H5G_stat_t *statbuf)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*sb*Gs", loc_id, name, follow_link, statbuf);
    struct place place;
    TRY(place_by_name(loc_id, name, H5P_DEFAULT, false, &place));
    H5VL_native_group_optional_args_t arguments = {.get_objinfo = {place.params, follow_link, statbuf}};
    H5VL_optional_args_t args = {H5VL_NATIVE_GROUP_GET_OBJINFO, &arguments};
    API_RETURN(
        VOL_DO(SYM, CANTGET, "cannot describe the object", place.object, group_cls.optional, &args, VOL_DXPL, NULL));
}

ssize_t
H5Gget_objname_by_idx(hid_t loc_id, hsize_t idx, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE4("Zs", "ihxz", loc_id, idx, name, size);
    struct place place;
    TRY(place_by_index(loc_id, ".", H5_INDEX_NAME, H5_ITER_INC, idx, H5P_DEFAULT, false, &place));
    API_RETURN(OR_FAIL(api_link_name(&place, name, size), SYM, CANTGET, "cannot get the link's name"));
}

H5G_obj_t
H5Gget_objtype_by_idx(hid_t loc_id, hsize_t idx)
{
    API_ENTER(H5G_UNKNOWN);
    H5TRACE2("Go", "ih", loc_id, idx);
    struct place place;
    H5O_info2_t info;
    TRY(place_by_index(loc_id, ".", H5_INDEX_NAME, H5_ITER_INC, idx, H5P_DEFAULT, false, &place));
    TRY(OR_FAIL(api_object_info(&place, &info, H5O_INFO_BASIC, NULL), SYM, BADTYPE, "cannot get the object's type"));
    API_RETURN(old_object_type(info.type));
}
