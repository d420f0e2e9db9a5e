/* Calls that take any kind of object. Those that speak of addresses are in H5Oold.c. */
#include "api/links.h"
#include "vol/connector.h"

const H5O_token_t H5O_TOKEN_UNDEF_g = {
    {0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff}};

hid_t
api_open_object(const struct place *place, struct event *event)
{
    RECORD_CALL(H5Oopen, place->id, place_path(place));
    H5I_type_t type = H5I_BADID;
    void *data = VOL_CALL(place->object, object_cls.open, &place->params, &type, VOL_DXPL, event_request(event));
    return api_register(type, place->object->connector, data, event);
}

/* status is the result of finding the place. */
static hid_t
open_object(int status, const struct place *place, struct event *event)
{
    return OR_FAIL(status < 0 ? -1 : api_open_object(place, event), OHDR, CANTOPENOBJ, "unable to %s open object",
                   EVENT_MANNER(event));
}

hid_t
H5Oopen(hid_t loc_id, const char *name, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "i*si", loc_id, name, lapl_id);
    struct place place;
    API_RETURN(open_object(place_by_name(loc_id, name, lapl_id, false, &place), &place, NULL));
}

hid_t
H5Oopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
              hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIui*sii", app_file, app_func, app_line, loc_id, name, lapl_id, es_id);
    struct place place;
    API_RETURN(open_object(place_by_name(loc_id, name, lapl_id, false, &place), &place, EVENT(es_id)));
}

hid_t
H5Oopen_by_idx(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
               hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("i", "i*sIiIohi", loc_id, group_name, idx_type, order, n, lapl_id);
    struct place place;
    API_RETURN(
        open_object(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place), &place, NULL));
}

hid_t
H5Oopen_by_idx_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                     const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n, hid_t lapl_id,
                     hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("i", "*s*sIui*sIiIohii", app_file, app_func, app_line, loc_id, group_name, idx_type, order, n, lapl_id,
              es_id);
    struct place place;
    int status = place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place);
    API_RETURN(open_object(status, &place, EVENT(es_id)));
}

hid_t
H5Oopen_by_token(hid_t loc_id, H5O_token_t token)
{
    API_ENTER(-1);
    H5TRACE2("i", "ik", loc_id, token);
    struct place place;
    if (H5O_IS_TOKEN_UNDEF(token))
        return FAIL(ARGS, BADVALUE, "H5O_TOKEN_UNDEF names no object");
    TRY(place_by_token(loc_id, &token, &place));
    API_RETURN(open_object(0, &place, NULL));
}

static int
close_object(hid_t object_id, struct event *event)
{
    H5I_type_t type = id_type(object_id);
    if (type != H5I_GROUP && type != H5I_DATASET && type != H5I_DATATYPE)
        return FAIL(OHDR, CANTRELEASE, "not the ID of a group, a dataset or a datatype");
    RECORD_CALL(H5Oclose, object_id, NULL);
    return OR_FAIL(api_close(object_id, event), OHDR, CANTRELEASE, "cannot close the object");
}

herr_t
H5Oclose(hid_t object_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", object_id);
    API_RETURN(close_object(object_id, NULL));
}

herr_t
H5Oclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t object_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, object_id, es_id);
    API_RETURN(close_object(object_id, EVENT(es_id)));
}

static int
copy_object(hid_t source_id, const char *source_name, hid_t target_id, const char *target_name, hid_t ocpypl_id,
            hid_t lcpl_id, struct event *event)
{
    struct place source, target;
    TRY(argument_name(source_name, "src_name"));
    TRY(argument_name(target_name, "dst_name"));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    TRY(ARGUMENT_LIST(&ocpypl_id, OBJECT_COPY));
    TRY(place_self(source_id, &source));
    TRY(place_self(target_id, &target));
    TRY(argument_same_connector(source.object, target.object));
    RECORD_CALL(H5Ocopy, source_id, source_name);
    this_thread.call->collective_metadata = true;
    AUTO(pin) source_pin = pin_id(source_id);
    AUTO(pin) target_pin = pin_id(target_id);
    return EVENT_CALL(event, source.object, object_cls.copy, &source.params, source_name, target.object->data,
                      &target.params, target_name, ocpypl_id, lcpl_id, VOL_DXPL);
}

herr_t
H5Ocopy(hid_t src_loc_id, const char *src_name, hid_t dst_loc_id, const char *dst_name, hid_t ocpypl_id, hid_t lcpl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*si*sii", src_loc_id, src_name, dst_loc_id, dst_name, ocpypl_id, lcpl_id);
    API_RETURN(OR_FAIL(copy_object(src_loc_id, src_name, dst_loc_id, dst_name, ocpypl_id, lcpl_id, NULL), OHDR,
                       CANTCOPY, "unable to synchronously copy object"));
}

herr_t
H5Ocopy_async(const char *app_file, const char *app_func, unsigned app_line, hid_t src_loc_id, const char *src_name,
              hid_t dst_loc_id, const char *dst_name, hid_t ocpypl_id, hid_t lcpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIui*si*siii", app_file, app_func, app_line, src_loc_id, src_name, dst_loc_id, dst_name,
              ocpypl_id, lcpl_id, es_id);
    API_RETURN(OR_FAIL(copy_object(src_loc_id, src_name, dst_loc_id, dst_name, ocpypl_id, lcpl_id, EVENT(es_id)), OHDR,
                       CANTCOPY, "unable to asynchronously copy object"));
}

herr_t
H5Olink(hid_t obj_id, hid_t new_loc_id, const char *new_name, hid_t lcpl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "ii*sii", obj_id, new_loc_id, new_name, lcpl_id, lapl_id);
    struct place object, link;
    TRY(place_self(obj_id, &object));
    TRY(place_by_name(new_loc_id, new_name, lapl_id, true, &link));
    TRY(argument_same_connector(object.object, link.object));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    H5VL_link_create_args_t args = {H5VL_LINK_CREATE_HARD, .args.hard = {object.object->data, object.params}};
    API_RETURN(OR_FAIL(api_create_link(&link, &args, lcpl_id, NULL), OHDR, CANTCREATE, "unable to create link"));
}

static int
act_on(hid_t id, H5VL_object_specific_args_t *args, struct event *event)
{
    struct place place;
    TRY(place_self(id, &place));
    AUTO(pin) pin = pin_id(id);
    return EVENT_CALL(event, place.object, object_cls.specific, &place.params, args, VOL_DXPL);
}

static int
flush_object(hid_t id, struct event *event)
{
    RECORD_CALL(H5Oflush, id, NULL);
    this_thread.call->collective_metadata = true;
    H5VL_object_specific_args_t args = {H5VL_OBJECT_FLUSH, .args.flush = {id}};
    return OR_FAIL(act_on(id, &args, event), OHDR, CANTFLUSH, "cannot flush the object");
}

herr_t
H5Oflush(hid_t obj_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", obj_id);
    API_RETURN(flush_object(obj_id, NULL));
}

herr_t
H5Oflush_async(const char *app_file, const char *app_func, unsigned app_line, hid_t obj_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, obj_id, es_id);
    API_RETURN(flush_object(obj_id, EVENT(es_id)));
}

static int
refresh_object(hid_t id, struct event *event)
{
    H5VL_object_specific_args_t args = {H5VL_OBJECT_REFRESH, .args.refresh = {id}};
    return OR_FAIL(act_on(id, &args, event), OHDR, CANTLOAD, "cannot refresh the object");
}

herr_t
H5Orefresh(hid_t oid)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", oid);
    API_RETURN(refresh_object(oid, NULL));
}

herr_t
H5Orefresh_async(const char *app_file, const char *app_func, unsigned app_line, hid_t oid, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, oid, es_id);
    API_RETURN(refresh_object(oid, EVENT(es_id)));
}

static int
change_link_count(hid_t id, int change)
{
    TRY_POINTER(vol_object_from_any_id(id));
    this_thread.call->collective_metadata = true;
    H5VL_object_specific_args_t args = {H5VL_OBJECT_CHANGE_REF_COUNT, .args.change_rc = {change}};
    return OR_FAIL(act_on(id, &args, NULL), OHDR, LINKCOUNT, "cannot change the object's link count");
}

herr_t
H5Oincr_refcount(hid_t object_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", object_id);
    API_RETURN(change_link_count(object_id, 1));
}

herr_t
H5Odecr_refcount(hid_t object_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", object_id);
    API_RETURN(change_link_count(object_id, -1));
}

htri_t
H5Oexists_by_name(hid_t loc_id, const char *name, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE3("t", "i*si", loc_id, name, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    hbool_t exists = false;
    H5VL_object_specific_args_t args = {H5VL_OBJECT_EXISTS, .args.exists = {&exists}};
    TRY(VOL_DO(OHDR, CANTGET, "cannot tell whether the object exists", place.object, object_cls.specific, &place.params,
               &args, VOL_DXPL, NULL));
    API_RETURN((htri_t)exists);
}

static int
check_fields(unsigned fields, unsigned known)
{
    return fields & ~known ? FAIL(ARGS, BADVALUE, "the fields %#x are unknown", fields & ~known) : 0;
}

int
api_object_info(const struct place *place, H5O_info2_t *oinfo, unsigned fields, struct event *event)
{
    TRY(ARGUMENT_GIVEN(oinfo));
    TRY(check_fields(fields, H5O_INFO_ALL));
    H5VL_object_get_args_t args = {H5VL_OBJECT_GET_INFO, .args.get_info = {fields, oinfo}};
    return OR_FAIL(EVENT_CALL(event, place->object, object_cls.get, &place->params, &args, VOL_DXPL), OHDR, CANTGET,
                   "cannot describe the object");
}

herr_t
H5Oget_info3(hid_t loc_id, H5O_info2_t *oinfo, unsigned fields)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*#Iu", loc_id, oinfo, fields);
    struct place place;
    TRY(place_self(loc_id, &place));
    API_RETURN(api_object_info(&place, oinfo, fields, NULL));
}

static int
get_info_by_name(hid_t id, const char *name, H5O_info2_t *info, unsigned fields, hid_t lapl_id, struct event *event)
{
    struct place place;
    if (place_by_name(id, name, lapl_id, false, &place) < 0 || api_object_info(&place, info, fields, event) < 0)
        return FAIL(OHDR, CANTGET, "can't %s retrieve object info", EVENT_MANNER(event));
    return 0;
}

herr_t
H5Oget_info_by_name3(hid_t loc_id, const char *name, H5O_info2_t *oinfo, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*#Iui", loc_id, name, oinfo, fields, lapl_id);
    API_RETURN(get_info_by_name(loc_id, name, oinfo, fields, lapl_id, NULL));
}

herr_t
H5Oget_info_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                          H5O_info2_t *oinfo, unsigned fields, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("e", "*s*sIui*s*#Iuii", app_file, app_func, app_line, loc_id, name, oinfo, fields, lapl_id, es_id);
    API_RETURN(get_info_by_name(loc_id, name, oinfo, fields, lapl_id, EVENT(es_id)));
}

herr_t
H5Oget_info_by_idx3(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                    H5O_info2_t *oinfo, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIoh*#Iui", loc_id, group_name, idx_type, order, n, oinfo, fields, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(api_object_info(&place, oinfo, fields, NULL));
}

static int
native_operation(const struct place *place, int operation, H5VL_native_object_optional_args_t *arguments)
{
    H5VL_optional_args_t args = {operation, arguments};
    return VOL_CALL(place->object, object_cls.optional, &place->params, &args, VOL_DXPL, NULL) < 0 ? -1 : 0;
}

int
api_object_native_info(const struct place *place, H5O_native_info_t *oinfo, unsigned fields)
{
    TRY(ARGUMENT_GIVEN(oinfo));
    TRY(check_fields(fields, H5O_NATIVE_INFO_ALL));
    H5VL_native_object_optional_args_t args = {.get_native_info = {fields, oinfo}};
    return OR_FAIL(native_operation(place, H5VL_NATIVE_OBJECT_GET_NATIVE_INFO, &args), OHDR, CANTGET,
                   "cannot describe how the object is stored");
}

herr_t
H5Oget_native_info(hid_t loc_id, H5O_native_info_t *oinfo, unsigned fields)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*#Iu", loc_id, oinfo, fields);
    struct place place;
    TRY(place_self(loc_id, &place));
    API_RETURN(api_object_native_info(&place, oinfo, fields));
}

herr_t
H5Oget_native_info_by_name(hid_t loc_id, const char *name, H5O_native_info_t *oinfo, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*#Iui", loc_id, name, oinfo, fields, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(api_object_native_info(&place, oinfo, fields));
}

herr_t
H5Oget_native_info_by_idx(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                          H5O_native_info_t *oinfo, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIoh*#Iui", loc_id, group_name, idx_type, order, n, oinfo, fields, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(api_object_native_info(&place, oinfo, fields));
}

int
api_set_comment(const struct place *place, const char *comment)
{
    this_thread.call->collective_metadata = true;
    H5VL_native_object_optional_args_t args = {.set_comment = {comment}};
    return OR_FAIL(native_operation(place, H5VL_NATIVE_OBJECT_SET_COMMENT, &args), OHDR, CANTSET,
                   "cannot set the comment");
}

herr_t
H5Oset_comment(hid_t obj_id, const char *comment)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", obj_id, comment);
    struct place place;
    TRY(place_self(obj_id, &place));
    API_RETURN(api_set_comment(&place, comment));
}

herr_t
H5Oset_comment_by_name(hid_t loc_id, const char *name, const char *comment, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*s*si", loc_id, name, comment, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, true, &place));
    API_RETURN(api_set_comment(&place, comment));
}

ssize_t
api_get_comment(const struct place *place, char *comment, size_t nbytes)
{
    size_t length = 0;
    H5VL_native_object_optional_args_t args = {.get_comment = {nbytes, comment, &length}};
    if (native_operation(place, H5VL_NATIVE_OBJECT_GET_COMMENT, &args) < 0)
        return FAIL(OHDR, CANTGET, "cannot get the comment");
    return (ssize_t)length;
}

ssize_t
H5Oget_comment(hid_t obj_id, char *comment, size_t bufsize)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", obj_id, comment, bufsize);
    struct place place;
    TRY(place_self(obj_id, &place));
    API_RETURN(api_get_comment(&place, comment, bufsize));
}

ssize_t
H5Oget_comment_by_name(hid_t loc_id, const char *name, char *comment, size_t bufsize, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("Zs", "i*sxzi", loc_id, name, comment, bufsize, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(api_get_comment(&place, comment, bufsize));
}

static int
cork_operation(hid_t id, int operation, H5VL_native_object_optional_args_t *arguments)
{
    struct place place;
    if (id_type(id) == H5I_FILE || id_type(id) == H5I_ATTR)
        return FAIL(ARGS, BADTYPE, "not the ID of a group, a dataset or a named datatype");
    TRY(place_self(id, &place));
    if (native_operation(&place, operation, arguments) >= 0)
        return 0;
    return operation == H5VL_NATIVE_OBJECT_ENABLE_MDC_FLUSHES
               ? FAIL(OHDR, CANTUNCORK, "cannot allow the object's flushes")
               : FAIL(OHDR, CANTCORK, "cannot hold back the object's flushes");
}

herr_t
H5Odisable_mdc_flushes(hid_t object_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", object_id);
    API_RETURN(cork_operation(object_id, H5VL_NATIVE_OBJECT_DISABLE_MDC_FLUSHES, NULL));
}

herr_t
H5Oenable_mdc_flushes(hid_t object_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", object_id);
    API_RETURN(cork_operation(object_id, H5VL_NATIVE_OBJECT_ENABLE_MDC_FLUSHES, NULL));
}

herr_t
H5Oare_mdc_flushes_disabled(hid_t object_id, hbool_t *are_disabled)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", object_id, are_disabled);
    TRY(ARGUMENT_GIVEN(are_disabled));
    H5VL_native_object_optional_args_t args = {.are_mdc_flushes_disabled = {are_disabled}};
    API_RETURN(cork_operation(object_id, H5VL_NATIVE_OBJECT_ARE_MDC_FLUSHES_DISABLED, &args));
}

int
api_visit_objects(const struct place *place, H5VL_object_visit_args_t visit)
{
    TRY(argument_order(visit.idx_type, visit.order));
    TRY(ARGUMENT_GIVEN(visit.op));
    TRY(check_fields(visit.fields, H5O_INFO_ALL));
    RECORD_CALL(H5Ovisit, place->id, place_path(place));
    AUTO(pin) pin = pin_id(place->id);
    H5VL_object_specific_args_t args = {H5VL_OBJECT_VISIT, .args.visit = visit};
    return OR_FAIL(VOL_CALL(place->object, object_cls.specific, &place->params, &args, VOL_DXPL, NULL), OHDR, BADITER,
                   "object visitation failed");
}

herr_t
H5Ovisit3(hid_t obj_id, H5_index_t idx_type, H5_iter_order_t order, H5O_iterate2_t op, void *op_data, unsigned fields)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIiIoOI*xIu", obj_id, idx_type, order, op, op_data, fields);
    struct place place;
    TRY(place_self(obj_id, &place));
    API_RETURN(api_visit_objects(&place, (H5VL_object_visit_args_t){idx_type, order, fields, op, op_data}));
}

herr_t
H5Ovisit_by_name3(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, H5O_iterate2_t op,
                  void *op_data, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIoOI*xIui", loc_id, obj_name, idx_type, order, op, op_data, fields, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, obj_name, lapl_id, false, &place));
    API_RETURN(api_visit_objects(&place, (H5VL_object_visit_args_t){idx_type, order, fields, op, op_data}));
}

herr_t
H5Otoken_cmp(hid_t loc_id, const H5O_token_t *token1, const H5O_token_t *token2, int *cmp_value)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*k*k*Is", loc_id, token1, token2, cmp_value);
    const struct vol_object *object = vol_object_from_any_id(loc_id);
    TRY_POINTER(object);
    TRY(ARGUMENT_GIVEN(cmp_value));
    API_RETURN(connector_token_compare(object->connector, object->data, token1, token2, cmp_value));
}

herr_t
H5Otoken_to_str(hid_t loc_id, const H5O_token_t *token, char **token_str)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*k**s", loc_id, token, token_str);
    const struct vol_object *object = vol_object_from_any_id(loc_id);
    TRY_POINTER(object);
    API_RETURN(connector_token_format(object->connector, object->data, id_type(loc_id), token, token_str));
}

herr_t
H5Otoken_from_str(hid_t loc_id, const char *token_str, H5O_token_t *token)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*k", loc_id, token_str, token);
    const struct vol_object *object = vol_object_from_any_id(loc_id);
    TRY_POINTER(object);
    API_RETURN(connector_token_parse(object->connector, object->data, id_type(loc_id), token_str, token));
}
