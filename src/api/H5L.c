/* Links. The calls of version 1 are in H5Lold.c. */
#include "api/links.h"
#include "object/link_class.h"

int
api_create_link(const struct place *place, H5VL_link_create_args_t *args, hid_t lcpl_id, struct event *event)
{
    RECORD_CALL(H5Lcreate, place->id, place_path(place));
    if (ARGUMENT_LIST(&lcpl_id, LINK_CREATE) < 0 ||
        VOL_CALL_WITH(place->object, link_cls.create, args, place->object->data, &place->params, lcpl_id,
                      place->params.loc_data.loc_by_name.lapl_id, VOL_DXPL, event_request(event)) < 0)
        return FAIL(LINK, CANTCREATE, "unable to %s create link", EVENT_MANNER(event));
    return event_track(event, place->object->connector);
}

/* Two places, of which either may start at the other's ID. */
static int
place_pair(hid_t first_id, const char *first_name, hid_t second_id, const char *second_name, hid_t lapl_id,
           struct place *first, struct place *second)
{
    if (first_id == H5L_SAME_LOC && second_id == H5L_SAME_LOC)
        return FAIL(ARGS, BADVALUE, "source and destination cannot both be H5L_SAME_LOC");
    TRY(place_by_name(first_id == H5L_SAME_LOC ? second_id : first_id, first_name, lapl_id, true, first));
    TRY(place_by_name(second_id == H5L_SAME_LOC ? first_id : second_id, second_name, lapl_id, true, second));
    return argument_same_connector(first->object, second->object);
}

int
api_create_hard_link(hid_t object_id, const char *object_name, hid_t link_id, const char *link_name, hid_t lcpl_id,
                     hid_t lapl_id, struct event *event)
{
    struct place object, link;
    if (place_pair(object_id, object_name, link_id, link_name, lapl_id, &object, &link) < 0)
        return FAIL(LINK, CANTCREATE, "unable to %s create link", EVENT_MANNER(event));
    H5VL_link_create_args_t args = {H5VL_LINK_CREATE_HARD, .args.hard = {object.object->data, object.params}};
    return api_create_link(&link, &args, lcpl_id, event);
}

herr_t
H5Lcreate_hard(hid_t cur_loc, const char *cur_name, hid_t dst_loc, const char *dst_name, hid_t lcpl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*si*sii", cur_loc, cur_name, dst_loc, dst_name, lcpl_id, lapl_id);
    API_RETURN(api_create_hard_link(cur_loc, cur_name, dst_loc, dst_name, lcpl_id, lapl_id, NULL));
}

herr_t
H5Lcreate_hard_async(const char *app_file, const char *app_func, unsigned app_line, hid_t cur_loc_id,
                     const char *cur_name, hid_t new_loc_id, const char *new_name, hid_t lcpl_id, hid_t lapl_id,
                     hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIui*si*siii", app_file, app_func, app_line, cur_loc_id, cur_name, new_loc_id, new_name, lcpl_id,
              lapl_id, es_id);
    API_RETURN(api_create_hard_link(cur_loc_id, cur_name, new_loc_id, new_name, lcpl_id, lapl_id, EVENT(es_id)));
}

int
api_create_soft_link(const char *target, hid_t id, const char *name, hid_t lcpl_id, hid_t lapl_id, struct event *event)
{
    struct place place;
    if (argument_name(target, "link_target") < 0 || place_by_name(id, name, lapl_id, true, &place) < 0)
        return FAIL(LINK, CANTCREATE, "unable to %s create link", EVENT_MANNER(event));
    return api_create_link(&place, &(H5VL_link_create_args_t){H5VL_LINK_CREATE_SOFT, .args.soft = {target}}, lcpl_id,
                           event);
}

herr_t
H5Lcreate_soft(const char *link_target, hid_t link_loc_id, const char *link_name, hid_t lcpl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*si*sii", link_target, link_loc_id, link_name, lcpl_id, lapl_id);
    API_RETURN(api_create_soft_link(link_target, link_loc_id, link_name, lcpl_id, lapl_id, NULL));
}

herr_t
H5Lcreate_soft_async(const char *app_file, const char *app_func, unsigned app_line, const char *link_target,
                     hid_t link_loc_id, const char *link_name, hid_t lcpl_id, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("e", "*s*sIu*si*siii", app_file, app_func, app_line, link_target, link_loc_id, link_name, lcpl_id, lapl_id,
             es_id);
    API_RETURN(api_create_soft_link(link_target, link_loc_id, link_name, lcpl_id, lapl_id, EVENT(es_id)));
}

static int
create_user_link(hid_t id, const char *name, H5L_type_t type, const void *value, size_t nbytes, hid_t lcpl_id,
                 hid_t lapl_id)
{
    struct place place;
    TRY(place_by_name(id, name, lapl_id, true, &place));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    H5VL_link_create_args_t args = {H5VL_LINK_CREATE_UD, .args.ud = {type, value, nbytes}};
    return OR_FAIL(api_create_link(&place, &args, lcpl_id, NULL), LINK, CANTINIT, "unable to create link");
}

herr_t
H5Lcreate_external(const char *file_name, const char *obj_name, hid_t link_loc_id, const char *link_name, hid_t lcpl_id,
                   hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "*s*si*sii", file_name, obj_name, link_loc_id, link_name, lcpl_id, lapl_id);
    TRY(argument_name(file_name, "file_name"));
    TRY(argument_name(obj_name, "obj_name"));
    /* A byte of version and flags, the file's name, and the path without repeated or trailing slashes. */
    AUTO_FREE char *value = memory_allocate(strlen(file_name) + strlen(obj_name) + 3, 1);
    TRY_POINTER(value);
    value[0] = H5L_EXT_VERSION << 4 | H5L_EXT_FLAGS_ALL;
    char *path = stpcpy(value + 1, file_name) + 1, *end = path;
    for (const char *letter = obj_name; *letter; letter++)
        if (letter[0] != '/' || (letter[1] != '/' && (letter[1] || end == path)))
            *end++ = *letter;
    *end++ = '\0';
    API_RETURN(
        create_user_link(link_loc_id, link_name, H5L_TYPE_EXTERNAL, value, (size_t)(end - value), lcpl_id, lapl_id));
}

herr_t
H5Lcreate_ud(hid_t link_loc_id, const char *link_name, H5L_type_t link_type, const void *udata, size_t udata_size,
             hid_t lcpl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sLl*xzii", link_loc_id, link_name, link_type, udata, udata_size, lcpl_id, lapl_id);
    if (link_type < H5L_TYPE_UD_MIN || link_type > H5L_TYPE_MAX)
        return FAIL(ARGS, BADVALUE, "%d is not the number of a user-defined link class", (int)link_type);
    TRY(udata_size ? ARGUMENT_GIVEN(udata) : 0);
    API_RETURN(create_user_link(link_loc_id, link_name, link_type, udata, udata_size, lcpl_id, lapl_id));
}

int
argument_link_holders(hid_t first, hid_t second)
{
    if ((id_entry(first) && !vol_object_peek(first)) || (id_entry(second) && !vol_object_peek(second)))
        return FAIL(ARGS, BADVALUE, "a link lies in a group or a file");
    return 0;
}

int
api_relink(bool moves, hid_t source_id, const char *source_name, hid_t target_id, const char *target_name,
           hid_t lcpl_id, hid_t lapl_id)
{
    TRY(argument_link_holders(source_id, target_id));
    struct place source, target;
    TRY(place_pair(source_id, source_name, target_id, target_name, lapl_id, &source, &target));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    lapl_id = source.params.loc_data.loc_by_name.lapl_id;
    if (moves) {
        RECORD_CALL(H5Lmove, source.id, source_name);
        return VOL_DO(LINK, CANTMOVE, "unable to move link", source.object, link_cls.move, &source.params,
                      target.object->data, &target.params, lcpl_id, lapl_id, VOL_DXPL, NULL);
    }
    RECORD_CALL(H5Lcreate, target.id, target_name);
    return VOL_DO(LINK, CANTMOVE, "unable to copy link", source.object, link_cls.copy, &source.params,
                  target.object->data, &target.params, lcpl_id, lapl_id, VOL_DXPL, NULL);
}

herr_t
H5Lmove(hid_t src_loc, const char *src_name, hid_t dst_loc, const char *dst_name, hid_t lcpl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*si*sii", src_loc, src_name, dst_loc, dst_name, lcpl_id, lapl_id);
    API_RETURN(api_relink(true, src_loc, src_name, dst_loc, dst_name, lcpl_id, lapl_id));
}

herr_t
H5Lcopy(hid_t src_loc, const char *src_name, hid_t dst_loc, const char *dst_name, hid_t lcpl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*si*sii", src_loc, src_name, dst_loc, dst_name, lcpl_id, lapl_id);
    API_RETURN(api_relink(false, src_loc, src_name, dst_loc, dst_name, lcpl_id, lapl_id));
}

int
api_delete_link(int place_status, const struct place *place, struct event *event)
{
    if (place_status >= 0) {
        RECORD_CALL(H5Ldelete, place->id, place_path(place));
        H5VL_link_specific_args_t args = {.op_type = H5VL_LINK_DELETE};
        if (EVENT_CALL(event, place->object, link_cls.specific, &place->params, &args, VOL_DXPL) >= 0)
            return 0;
    }
    return FAIL(LINK, CANTDELETE, "unable to %s delete link", EVENT_MANNER(event));
}

herr_t
H5Ldelete(hid_t loc_id, const char *name, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*si", loc_id, name, lapl_id);
    struct place place;
    API_RETURN(api_delete_link(place_by_name(loc_id, name, lapl_id, true, &place), &place, NULL));
}

herr_t
H5Ldelete_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*sii", app_file, app_func, app_line, loc_id, name, lapl_id, es_id);
    struct place place;
    API_RETURN(api_delete_link(place_by_name(loc_id, name, lapl_id, true, &place), &place, EVENT(es_id)));
}

herr_t
H5Ldelete_by_idx(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                 hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*sIiIohi", loc_id, group_name, idx_type, order, n, lapl_id);
    struct place place;
    int status = place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, true, &place);
    API_RETURN(api_delete_link(status, &place, NULL));
}

herr_t
H5Ldelete_by_idx_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                       const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n, hid_t lapl_id,
                       hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIui*sIiIohii", app_file, app_func, app_line, loc_id, group_name, idx_type, order, n, lapl_id,
              es_id);
    struct place place;
    int status = place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, true, &place);
    API_RETURN(api_delete_link(status, &place, EVENT(es_id)));
}

static int
link_exists(hid_t id, const char *name, hbool_t *exists, hid_t lapl_id, struct event *event)
{
    struct place place;
    H5VL_link_specific_args_t args = {H5VL_LINK_EXISTS, .args.exists = {exists}};
    if (ARGUMENT_GIVEN(exists) < 0 || place_by_name(id, name, lapl_id, false, &place) < 0 ||
        EVENT_CALL(event, place.object, link_cls.specific, &place.params, &args, VOL_DXPL) < 0)
        return FAIL(LINK, CANTGET, "unable to %s check link existence", EVENT_MANNER(event));
    return 0;
}

htri_t
H5Lexists(hid_t loc_id, const char *name, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE3("t", "i*si", loc_id, name, lapl_id);
    hbool_t exists = false;
    TRY(link_exists(loc_id, name, &exists, lapl_id, NULL));
    API_RETURN((htri_t)exists);
}

herr_t
H5Lexists_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                hbool_t *exists, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "*s*sIui*s*bii", app_file, app_func, app_line, loc_id, name, exists, lapl_id, es_id);
    API_RETURN(link_exists(loc_id, name, exists, lapl_id, EVENT(es_id)));
}

static int
link_get(const struct place *place, H5VL_link_get_args_t *args)
{
    return VOL_DO(LINK, CANTGET, "cannot describe the link", place->object, link_cls.get, &place->params, args,
                  VOL_DXPL, NULL);
}

int
api_link_info(const struct place *place, H5L_info2_t *info)
{
    H5L_info2_t unwanted;
    return link_get(place, &(H5VL_link_get_args_t){H5VL_LINK_GET_INFO, .args.get_info = {info ? info : &unwanted}});
}

herr_t
H5Lget_info2(hid_t loc_id, const char *name, H5L_info2_t *linfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*s*#i", loc_id, name, linfo, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(api_link_info(&place, linfo));
}

herr_t
H5Lget_info_by_idx2(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                    H5L_info2_t *linfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoh*#i", loc_id, group_name, idx_type, order, n, linfo, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(api_link_info(&place, linfo));
}

int
api_link_value(const struct place *place, void *value, size_t nbytes)
{
    return link_get(place, &(H5VL_link_get_args_t){H5VL_LINK_GET_VAL, .args.get_val = {nbytes, value}});
}

herr_t
H5Lget_val(hid_t loc_id, const char *name, void *buf, size_t size, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*xzi", loc_id, name, buf, size, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(api_link_value(&place, buf, size));
}

herr_t
H5Lget_val_by_idx(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                  void *buf, size_t size, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIoh*xzi", loc_id, group_name, idx_type, order, n, buf, size, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(api_link_value(&place, buf, size));
}

ssize_t
api_link_name(const struct place *place, char *name, size_t nbytes)
{
    size_t length = 0;
    TRY(link_get(place, &(H5VL_link_get_args_t){H5VL_LINK_GET_NAME, .args.get_name = {nbytes, name, &length}}));
    return (ssize_t)length;
}

ssize_t
H5Lget_name_by_idx(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                   char *name, size_t size, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("Zs", "i*sIiIohxzi", loc_id, group_name, idx_type, order, n, name, size, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(api_link_name(&place, name, size));
}

int
api_iterate_links(const struct place *place, H5VL_link_iterate_args_t iteration, struct event *event)
{
    TRY(argument_order(iteration.idx_type, iteration.order));
    TRY(ARGUMENT_GIVEN(iteration.op));
    RECORD_CALL(H5Literate, place->id, place_path(place));
    AUTO(pin) pin = pin_id(place->id);
    H5VL_link_specific_args_t args = {H5VL_LINK_ITER, .args.iterate = iteration};
    int result = VOL_CALL(place->object, link_cls.specific, &place->params, &args, VOL_DXPL, event_request(event));
    if (result >= 0)
        TRY(event_track(event, place->object->connector));
    return OR_FAIL(result, LINK, BADITER, "link iteration failed");
}

static int
iterate_group(hid_t id, H5VL_link_iterate_args_t iteration, struct event *event)
{
    struct place place;
    return OR_FAIL(place_group(id, &place) < 0 ? -1 : api_iterate_links(&place, iteration, event), LINK, BADITER,
                   "cannot iterate over the group");
}

herr_t
H5Literate2(hid_t grp_id, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx, H5L_iterate2_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIiIo*hLI*x", grp_id, idx_type, order, idx, op, op_data);
    API_RETURN(iterate_group(grp_id, (H5VL_link_iterate_args_t){false, idx_type, order, idx, op, op_data}, NULL));
}

herr_t
H5Literate_async(const char *app_file, const char *app_func, unsigned app_line, hid_t group_id, H5_index_t idx_type,
                 H5_iter_order_t order, hsize_t *idx_p, H5L_iterate2_t op, void *op_data, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIuiIiIo*hLI*xi", app_file, app_func, app_line, group_id, idx_type, order, idx_p, op, op_data,
              es_id);
    API_RETURN(
        iterate_group(group_id, (H5VL_link_iterate_args_t){false, idx_type, order, idx_p, op, op_data}, EVENT(es_id)));
}

herr_t
H5Literate_by_name2(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx,
                    H5L_iterate2_t op, void *op_data, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIo*hLI*xi", loc_id, group_name, idx_type, order, idx, op, op_data, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, group_name, lapl_id, false, &place));
    API_RETURN(api_iterate_links(&place, (H5VL_link_iterate_args_t){false, idx_type, order, idx, op, op_data}, NULL));
}

herr_t
H5Lvisit2(hid_t grp_id, H5_index_t idx_type, H5_iter_order_t order, H5L_iterate2_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE5("e", "iIiIoLI*x", grp_id, idx_type, order, op, op_data);
    TRY(argument_link_holders(grp_id, H5L_SAME_LOC));
    struct place place;
    TRY(place_group(grp_id, &place));
    API_RETURN(api_iterate_links(&place, (H5VL_link_iterate_args_t){true, idx_type, order, NULL, op, op_data}, NULL));
}

herr_t
H5Lvisit_by_name2(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, H5L_iterate2_t op,
                  void *op_data, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoLI*xi", loc_id, group_name, idx_type, order, op, op_data, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, group_name, lapl_id, false, &place));
    API_RETURN(api_iterate_links(&place, (H5VL_link_iterate_args_t){true, idx_type, order, NULL, op, op_data}, NULL));
}

static int
check_class_number(H5L_type_t type)
{
    return type < 0 || type > H5L_TYPE_MAX ? FAIL(ARGS, BADVALUE, "%d is not a type of link", (int)type) : 0;
}

herr_t
H5Lregister(const H5L_class_t *cls)
{
    API_ENTER(-1);
    H5TRACE1("e", "*#", cls);
    TRY(ARGUMENT_GIVEN(cls));
    API_RETURN(link_class_register(cls));
}

herr_t
H5Lunregister(H5L_type_t id)
{
    API_ENTER(-1);
    H5TRACE1("e", "Ll", id);
    TRY(check_class_number(id));
    API_RETURN(link_class_unregister(id));
}

htri_t
H5Lis_registered(H5L_type_t id)
{
    API_ENTER(-1);
    H5TRACE1("t", "Ll", id);
    TRY(check_class_number(id));
    API_RETURN(link_class_find(id) != NULL);
}

herr_t
H5Lunpack_elink_val(const void *ext_linkval, size_t link_size, unsigned *flags, const char **filename,
                    const char **obj_path)
{
    API_ENTER(-1);
    H5TRACE5("e", "*xz*Iu**s**s", ext_linkval, link_size, flags, filename, obj_path);
    TRY(ARGUMENT_GIVEN(ext_linkval));
    API_RETURN(external_link_unpack(ext_linkval, link_size, flags, filename, obj_path));
}
