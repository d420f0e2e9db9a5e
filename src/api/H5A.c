/*
 * Attributes. The helpers take the result of finding the place as their first argument, so that each pushes its outer
 * error once for all the ways of naming an object.
 */
#include "api/arguments.h"

/* The object at the ID itself. */
static int
owner_self(hid_t id, struct place *place)
{
    if (id_type(id) == H5I_ATTR)
        return FAIL(ARGS, BADTYPE, "an attribute cannot have attributes");
    return place_self(id, place);
}

static int
owner_by_name(hid_t id, const char *name, hid_t lapl_id, bool is_collective, struct place *place)
{
    TRY(owner_self(id, place));
    return place_by_name(id, name, lapl_id, is_collective, place);
}

static int
owner_by_index(hid_t id, const char *name, H5_index_t index, H5_iter_order_t order, hsize_t n, hid_t lapl_id,
               struct place *place)
{
    TRY(owner_self(id, place));
    return place_by_index(id, name, index, order, n, lapl_id, false, place);
}

/* As in stock, a link creation list serves too: all that matters is the name's encoding. */
static int
argument_creation_list(hid_t *id)
{
    return plist_find(*id, PLIST_STRING_CREATE) ? 0 : ARGUMENT_LIST(id, ATTRIBUTE_CREATE);
}

static hid_t
create_attribute(int status, const struct place *place, const char *name, hid_t type_id, hid_t space_id, hid_t acpl_id,
                 hid_t aapl_id, struct event *event)
{
    hid_t id = -1;
    if (status >= 0 && argument_name(name, "attr_name") >= 0 && argument_creation_list(&acpl_id) >= 0 &&
        ARGUMENT_ACCESS_LIST(&aapl_id, ATTRIBUTE_ACCESS, true) >= 0) {
        RECORD_ATTRIBUTE_CALL(H5Acreate, place->id, place_path(place), name);
        void *data = VOL_CALL(place->object, attr_cls.create, &place->params, name, type_id, space_id, acpl_id, aapl_id,
                              VOL_DXPL, event_request(event));
        id = api_register(H5I_ATTR, place->object->connector, data, event);
    }
    return OR_FAIL(id, ATTR, CANTCREATE, "unable to %s create attribute", EVENT_MANNER(event));
}

hid_t
H5Acreate2(hid_t loc_id, const char *attr_name, hid_t type_id, hid_t space_id, hid_t acpl_id, hid_t aapl_id)
{
    API_ENTER(-1);
    H5TRACE6("i", "i*siiii", loc_id, attr_name, type_id, space_id, acpl_id, aapl_id);
    struct place place;
    API_RETURN(
        create_attribute(owner_self(loc_id, &place), &place, attr_name, type_id, space_id, acpl_id, aapl_id, NULL));
}

hid_t
H5Acreate1(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t acpl_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "i*siii", loc_id, name, type_id, space_id, acpl_id);
    struct place place;
    TRY(owner_self(loc_id, &place));
    TRY(argument_name(name, "name"));
    API_RETURN(OR_FAIL(create_attribute(0, &place, name, type_id, space_id, acpl_id, H5P_DEFAULT, NULL), ATTR, CANTINIT,
                       "unable to create attribute"));
}

hid_t
H5Acreate_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *attr_name,
                hid_t type_id, hid_t space_id, hid_t acpl_id, hid_t aapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("i", "*s*sIui*siiiii", app_file, app_func, app_line, loc_id, attr_name, type_id, space_id, acpl_id,
              aapl_id, es_id);
    struct place place;
    int status = owner_self(loc_id, &place);
    API_RETURN(create_attribute(status, &place, attr_name, type_id, space_id, acpl_id, aapl_id, EVENT(es_id)));
}

hid_t
H5Acreate_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t type_id, hid_t space_id,
                  hid_t acpl_id, hid_t aapl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("i", "i*s*siiiii", loc_id, obj_name, attr_name, type_id, space_id, acpl_id, aapl_id, lapl_id);
    struct place place;
    int status = owner_by_name(loc_id, obj_name, lapl_id, true, &place);
    API_RETURN(create_attribute(status, &place, attr_name, type_id, space_id, acpl_id, aapl_id, NULL));
}

hid_t
H5Acreate_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                        const char *obj_name, const char *attr_name, hid_t type_id, hid_t space_id, hid_t acpl_id,
                        hid_t aapl_id, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE12("i", "*s*sIui*s*siiiiii", app_file, app_func, app_line, loc_id, obj_name, attr_name, type_id, space_id,
              acpl_id, aapl_id, lapl_id, es_id);
    struct place place;
    int status = owner_by_name(loc_id, obj_name, lapl_id, true, &place);
    API_RETURN(create_attribute(status, &place, attr_name, type_id, space_id, acpl_id, aapl_id, EVENT(es_id)));
}

hid_t
api_open_attribute(const struct place *place, const char *name, hid_t aapl_id, struct event *event)
{
    if (place->params.type != H5VL_OBJECT_BY_IDX)
        TRY(argument_name(name, "attr_name"));
    TRY(ARGUMENT_ACCESS_LIST(&aapl_id, ATTRIBUTE_ACCESS, false));
    RECORD_ATTRIBUTE_CALL(H5Aopen, place->id, place_path(place), name);
    void *data = VOL_CALL(place->object, attr_cls.open, &place->params, name, aapl_id, VOL_DXPL, event_request(event));
    return api_register(H5I_ATTR, place->object->connector, data, event);
}

static hid_t
open_attribute(int status, const struct place *place, const char *name, hid_t aapl_id, struct event *event)
{
    return OR_FAIL(status < 0 ? -1 : api_open_attribute(place, name, aapl_id, event), ATTR, CANTCREATE,
                   "unable to %s open attribute", EVENT_MANNER(event));
}

/* The same for the calls whose outermost error has the other code. */
static hid_t
open_named_attribute(int status, const struct place *place, const char *name, hid_t aapl_id, struct event *event)
{
    return OR_FAIL(status < 0 ? -1 : api_open_attribute(place, name, aapl_id, event), ATTR, CANTOPENOBJ,
                   "unable to %s open attribute", EVENT_MANNER(event));
}

hid_t
H5Aopen(hid_t obj_id, const char *attr_name, hid_t aapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "i*si", obj_id, attr_name, aapl_id);
    struct place place;
    API_RETURN(open_attribute(owner_self(obj_id, &place), &place, attr_name, aapl_id, NULL));
}

hid_t
H5Aopen_name(hid_t loc_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("i", "i*s", loc_id, name);
    struct place place;
    TRY(owner_self(loc_id, &place));
    TRY(argument_name(name, "name"));
    API_RETURN(open_named_attribute(0, &place, name, H5P_DEFAULT, NULL));
}

hid_t
H5Aopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t obj_id, const char *attr_name,
              hid_t aapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIui*sii", app_file, app_func, app_line, obj_id, attr_name, aapl_id, es_id);
    struct place place;
    API_RETURN(open_attribute(owner_self(obj_id, &place), &place, attr_name, aapl_id, EVENT(es_id)));
}

hid_t
H5Aopen_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t aapl_id, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "i*s*sii", loc_id, obj_name, attr_name, aapl_id, lapl_id);
    struct place place;
    API_RETURN(open_named_attribute(owner_by_name(loc_id, obj_name, lapl_id, false, &place), &place, attr_name, aapl_id,
                                    NULL));
}

hid_t
H5Aopen_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *obj_name,
                      const char *attr_name, hid_t aapl_id, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("i", "*s*sIui*s*siii", app_file, app_func, app_line, loc_id, obj_name, attr_name, aapl_id, lapl_id, es_id);
    struct place place;
    int status = owner_by_name(loc_id, obj_name, lapl_id, false, &place);
    API_RETURN(open_named_attribute(status, &place, attr_name, aapl_id, EVENT(es_id)));
}

hid_t
H5Aopen_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n, hid_t aapl_id,
               hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "i*sIiIohii", loc_id, obj_name, idx_type, order, n, aapl_id, lapl_id);
    struct place place;
    int status = owner_by_index(loc_id, obj_name, idx_type, order, n, lapl_id, &place);
    API_RETURN(open_attribute(status, &place, NULL, aapl_id, NULL));
}

hid_t
H5Aopen_by_idx_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *obj_name,
                     H5_index_t idx_type, H5_iter_order_t order, hsize_t n, hid_t aapl_id, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE11("i", "*s*sIui*sIiIohiii", app_file, app_func, app_line, loc_id, obj_name, idx_type, order, n, aapl_id,
              lapl_id, es_id);
    struct place place;
    int status = owner_by_index(loc_id, obj_name, idx_type, order, n, lapl_id, &place);
    API_RETURN(open_attribute(status, &place, NULL, aapl_id, EVENT(es_id)));
}

hid_t
H5Aopen_idx(hid_t loc_id, unsigned idx)
{
    API_ENTER(-1);
    H5TRACE2("i", "iIu", loc_id, idx);
    struct place place;
    TRY(owner_by_index(loc_id, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, idx, H5P_DEFAULT, &place));
    API_RETURN(open_named_attribute(0, &place, NULL, H5P_DEFAULT, NULL));
}

static int
close_attribute(hid_t attr_id, struct event *event)
{
    TRY_POINTER(vol_object_from_id(attr_id, H5I_ATTR));
    RECORD_CALL(H5Aclose, attr_id, NULL);
    return OR_FAIL(api_close(attr_id, event), ATTR, CANTDEC, "cannot close the attribute");
}

herr_t
H5Aclose(hid_t attr_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", attr_id);
    API_RETURN(close_attribute(attr_id, NULL));
}

herr_t
H5Aclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, attr_id, es_id);
    API_RETURN(close_attribute(attr_id, EVENT(es_id)));
}

static struct vol_object *
attribute_for_transfer(hid_t attr_id, hid_t type_id, const void *buf)
{
    struct vol_object *attribute = vol_object_from_id(attr_id, H5I_ATTR);
    if (attribute && id_type(type_id) != H5I_DATATYPE)
        return FAIL_NULL(ARGS, BADTYPE, "not a datatype");
    return attribute && ARGUMENT_GIVEN(buf) >= 0 ? attribute : NULL;
}

static int
write_attribute(hid_t attr_id, hid_t type_id, const void *buf, struct event *event)
{
    struct vol_object *attribute = attribute_for_transfer(attr_id, type_id, buf);
    RECORD_CALL(H5Awrite, attr_id, NULL);
    this_thread.call->collective_metadata = true;
    AUTO(pin) pin = pin_id(attr_id);
    if (!attribute || EVENT_CALL(event, attribute, attr_cls.write, type_id, buf, VOL_DXPL) < 0)
        return FAIL(ATTR, WRITEERROR, "can't %s write data", EVENT_MANNER(event));
    return 0;
}

herr_t
H5Awrite(hid_t attr_id, hid_t type_id, const void *buf)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", attr_id, type_id, buf);
    API_RETURN(write_attribute(attr_id, type_id, buf, NULL));
}

herr_t
H5Awrite_async(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id, hid_t type_id,
               const void *buf, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIuii*xi", app_file, app_func, app_line, attr_id, type_id, buf, es_id);
    API_RETURN(write_attribute(attr_id, type_id, buf, EVENT(es_id)));
}

static int
read_attribute(hid_t attr_id, hid_t type_id, void *buf, struct event *event)
{
    struct vol_object *attribute = attribute_for_transfer(attr_id, type_id, buf);
    RECORD_CALL(H5Aread, attr_id, NULL);
    AUTO(pin) pin = pin_id(attr_id);
    if (!attribute || EVENT_CALL(event, attribute, attr_cls.read, type_id, buf, VOL_DXPL) < 0)
        return FAIL(ATTR, READERROR, "can't %s read data", EVENT_MANNER(event));
    return 0;
}

herr_t
H5Aread(hid_t attr_id, hid_t type_id, void *buf)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", attr_id, type_id, buf);
    API_RETURN(read_attribute(attr_id, type_id, buf, NULL));
}

herr_t
H5Aread_async(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id, hid_t dtype_id, void *buf,
              hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIuii*xi", app_file, app_func, app_line, attr_id, dtype_id, buf, es_id);
    API_RETURN(read_attribute(attr_id, dtype_id, buf, EVENT(es_id)));
}

/* The object is an attribute, or where the arguments' own place starts. */
static int
attribute_get(struct vol_object *object, H5VL_attr_get_args_t *args)
{
    TRY_POINTER(object);
    return VOL_DO(ATTR, CANTGET, "cannot describe the attribute", object, attr_cls.get, args, VOL_DXPL, NULL);
}

#define ATTRIBUTE_ITSELF                                  \
    {                                                     \
        .obj_type = H5I_ATTR, .type = H5VL_OBJECT_BY_SELF \
    }

hid_t
H5Aget_space(hid_t attr_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", attr_id);
    H5VL_attr_get_args_t args = {H5VL_ATTR_GET_SPACE, .args.get_space = {H5I_INVALID_HID}};
    TRY(attribute_get(vol_object_from_id(attr_id, H5I_ATTR), &args));
    API_RETURN(args.args.get_space.space_id);
}

hid_t
H5Aget_type(hid_t attr_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", attr_id);
    H5VL_attr_get_args_t args = {H5VL_ATTR_GET_TYPE, .args.get_type = {H5I_INVALID_HID}};
    TRY(attribute_get(vol_object_from_id(attr_id, H5I_ATTR), &args));
    API_RETURN(args.args.get_type.type_id);
}

hid_t
H5Aget_create_plist(hid_t attr_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", attr_id);
    H5VL_attr_get_args_t args = {H5VL_ATTR_GET_ACPL, .args.get_acpl = {H5I_INVALID_HID}};
    TRY(attribute_get(vol_object_from_id(attr_id, H5I_ATTR), &args));
    API_RETURN(args.args.get_acpl.acpl_id);
}

hsize_t
H5Aget_storage_size(hid_t attr_id)
{
    API_ENTER(0);
    H5TRACE1("h", "i", attr_id);
    hsize_t nbytes = 0;
    H5VL_attr_get_args_t args = {H5VL_ATTR_GET_STORAGE_SIZE, .args.get_storage_size = {&nbytes}};
    API_RETURN(attribute_get(vol_object_from_id(attr_id, H5I_ATTR), &args) < 0 ? 0 : nbytes);
}

static ssize_t
get_name(struct vol_object *object, H5VL_loc_params_t where, char *name, size_t size)
{
    TRY_POINTER(object);
    TRY(size ? ARGUMENT_GIVEN(name) : 0);
    size_t length = 0;
    H5VL_attr_get_args_t args = {H5VL_ATTR_GET_NAME, .args.get_name = {where, size, name, &length}};
    TRY(attribute_get(object, &args));
    return (ssize_t)length;
}

ssize_t
H5Aget_name(hid_t attr_id, size_t buf_size, char *buf)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "izx", attr_id, buf_size, buf);
    API_RETURN(get_name(vol_object_from_id(attr_id, H5I_ATTR), (H5VL_loc_params_t)ATTRIBUTE_ITSELF, buf, buf_size));
}

ssize_t
H5Aget_name_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                   char *name, size_t size, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("Zs", "i*sIiIohxzi", loc_id, obj_name, idx_type, order, n, name, size, lapl_id);
    struct place place;
    TRY(owner_by_index(loc_id, obj_name, idx_type, order, n, lapl_id, &place));
    API_RETURN(get_name(place.object, place.params, name, size));
}

static int
get_info(struct vol_object *object, H5VL_loc_params_t where, const char *name, H5A_info_t *ainfo)
{
    TRY_POINTER(object);
    TRY(ARGUMENT_GIVEN(ainfo));
    return attribute_get(object, &(H5VL_attr_get_args_t){H5VL_ATTR_GET_INFO, .args.get_info = {where, name, ainfo}});
}

herr_t
H5Aget_info(hid_t attr_id, H5A_info_t *ainfo)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Ai", attr_id, ainfo);
    API_RETURN(get_info(vol_object_from_id(attr_id, H5I_ATTR), (H5VL_loc_params_t)ATTRIBUTE_ITSELF, NULL, ainfo));
}

herr_t
H5Aget_info_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, H5A_info_t *ainfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*s*Aii", loc_id, obj_name, attr_name, ainfo, lapl_id);
    struct place place;
    TRY(owner_by_name(loc_id, obj_name, lapl_id, false, &place));
    TRY(argument_name(attr_name, "attr_name"));
    API_RETURN(get_info(place.object, place.params, attr_name, ainfo));
}

herr_t
H5Aget_info_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                   H5A_info_t *ainfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoh*Aii", loc_id, obj_name, idx_type, order, n, ainfo, lapl_id);
    struct place place;
    TRY(owner_by_index(loc_id, obj_name, idx_type, order, n, lapl_id, &place));
    API_RETURN(get_info(place.object, place.params, NULL, ainfo));
}

int
H5Aget_num_attrs(hid_t loc_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", loc_id);
    struct place place;
    TRY(place_self(loc_id, &place));
    H5O_info2_t info;
    H5VL_object_get_args_t args = {H5VL_OBJECT_GET_INFO, .args.get_info = {H5O_INFO_NUM_ATTRS, &info}};
    TRY(VOL_DO(ATTR, CANTCOUNT, "cannot count the attributes", place.object, object_cls.get, &place.params, &args,
               VOL_DXPL, NULL));
    API_RETURN((int)info.num_attrs);
}

static int
rename_attribute(int status, const struct place *place, const char *old_name, const char *new_name, struct event *event)
{
    if (status >= 0 && argument_name(old_name, "old_name") >= 0 && argument_name(new_name, "new_name") >= 0) {
        RECORD_ATTRIBUTE_CALL(H5Arename, place->id, place_path(place), old_name);
        this_thread.call->collective_metadata = true;
        H5VL_attr_specific_args_t args = {H5VL_ATTR_RENAME, .args.rename = {old_name, new_name}};
        if (strcmp(old_name, new_name) == 0 ||
            EVENT_CALL(event, place->object, attr_cls.specific, &place->params, &args, VOL_DXPL) >= 0)
            return 0;
    }
    return FAIL(ATTR, CANTRENAME, "cannot rename the attribute");
}

herr_t
H5Arename(hid_t loc_id, const char *old_name, const char *new_name)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*s*s", loc_id, old_name, new_name);
    struct place place;
    API_RETURN(rename_attribute(owner_self(loc_id, &place), &place, old_name, new_name, NULL));
}

herr_t
H5Arename_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *old_name,
                const char *new_name, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*s*si", app_file, app_func, app_line, loc_id, old_name, new_name, es_id);
    struct place place;
    API_RETURN(rename_attribute(owner_self(loc_id, &place), &place, old_name, new_name, EVENT(es_id)));
}

herr_t
H5Arename_by_name(hid_t loc_id, const char *obj_name, const char *old_attr_name, const char *new_attr_name,
                  hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*s*si", loc_id, obj_name, old_attr_name, new_attr_name, lapl_id);
    struct place place;
    int status = owner_by_name(loc_id, obj_name, lapl_id, true, &place);
    API_RETURN(rename_attribute(status, &place, old_attr_name, new_attr_name, NULL));
}

herr_t
H5Arename_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                        const char *obj_name, const char *old_attr_name, const char *new_attr_name, hid_t lapl_id,
                        hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("e", "*s*sIui*s*s*sii", app_file, app_func, app_line, loc_id, obj_name, old_attr_name, new_attr_name,
             lapl_id, es_id);
    struct place place;
    int status = owner_by_name(loc_id, obj_name, lapl_id, true, &place);
    API_RETURN(rename_attribute(status, &place, old_attr_name, new_attr_name, EVENT(es_id)));
}

static int
delete_attribute(const struct place *place, H5VL_attr_specific_args_t *args)
{
    RECORD_ATTRIBUTE_CALL(H5Adelete, place->id, place_path(place),
                          args->op_type == H5VL_ATTR_DELETE ? args->args.del.name : NULL);
    this_thread.call->collective_metadata = true;
    return VOL_DO(ATTR, CANTDELETE, "unable to delete attribute", place->object, attr_cls.specific, &place->params,
                  args, VOL_DXPL, NULL);
}

herr_t
H5Adelete(hid_t loc_id, const char *attr_name)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", loc_id, attr_name);
    struct place place;
    TRY(owner_self(loc_id, &place));
    TRY(argument_name(attr_name, "attr_name"));
    API_RETURN(delete_attribute(&place, &(H5VL_attr_specific_args_t){H5VL_ATTR_DELETE, .args.del = {attr_name}}));
}

herr_t
H5Adelete_by_name(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*s*si", loc_id, obj_name, attr_name, lapl_id);
    struct place place;
    TRY(owner_by_name(loc_id, obj_name, lapl_id, true, &place));
    TRY(argument_name(attr_name, "attr_name"));
    API_RETURN(delete_attribute(&place, &(H5VL_attr_specific_args_t){H5VL_ATTR_DELETE, .args.del = {attr_name}}));
}

herr_t
H5Adelete_by_idx(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                 hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*sIiIohi", loc_id, obj_name, idx_type, order, n, lapl_id);
    struct place place;
    TRY(owner_by_name(loc_id, obj_name, lapl_id, true, &place));
    TRY(argument_order(idx_type, order));
    H5VL_attr_specific_args_t args = {H5VL_ATTR_DELETE_BY_IDX, .args.delete_by_idx = {idx_type, order, n}};
    API_RETURN(delete_attribute(&place, &args));
}

static int
attribute_exists(int status, const struct place *place, const char *name, hbool_t *exists, struct event *event)
{
    H5VL_attr_specific_args_t args = {H5VL_ATTR_EXISTS, .args.exists = {name, exists}};
    if (status < 0 || argument_name(name, "attr_name") < 0 || ARGUMENT_GIVEN(exists) < 0 ||
        EVENT_CALL(event, place->object, attr_cls.specific, &place->params, &args, VOL_DXPL) < 0)
        return FAIL(ATTR, CANTGET, "cannot tell whether the attribute exists");
    return 0;
}

htri_t
H5Aexists(hid_t obj_id, const char *attr_name)
{
    API_ENTER(-1);
    H5TRACE2("t", "i*s", obj_id, attr_name);
    struct place place;
    hbool_t exists = false;
    TRY(attribute_exists(owner_self(obj_id, &place), &place, attr_name, &exists, NULL));
    API_RETURN((htri_t)exists);
}

herr_t
H5Aexists_async(const char *app_file, const char *app_func, unsigned app_line, hid_t obj_id, const char *attr_name,
                hbool_t *exists, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*s*bi", app_file, app_func, app_line, obj_id, attr_name, exists, es_id);
    struct place place;
    API_RETURN(attribute_exists(owner_self(obj_id, &place), &place, attr_name, exists, EVENT(es_id)));
}

htri_t
H5Aexists_by_name(hid_t obj_id, const char *obj_name, const char *attr_name, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("t", "i*s*si", obj_id, obj_name, attr_name, lapl_id);
    struct place place;
    hbool_t exists = false;
    TRY(attribute_exists(owner_by_name(obj_id, obj_name, lapl_id, false, &place), &place, attr_name, &exists, NULL));
    API_RETURN((htri_t)exists);
}

herr_t
H5Aexists_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                        const char *obj_name, const char *attr_name, hbool_t *exists, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("e", "*s*sIui*s*s*bii", app_file, app_func, app_line, loc_id, obj_name, attr_name, exists, lapl_id, es_id);
    struct place place;
    int status = owner_by_name(loc_id, obj_name, lapl_id, false, &place);
    API_RETURN(attribute_exists(status, &place, attr_name, exists, EVENT(es_id)));
}

static int
iterate_attributes(const struct place *place, H5VL_attr_iterate_args_t iteration)
{
    TRY(argument_order(iteration.idx_type, iteration.order));
    TRY(ARGUMENT_GIVEN(iteration.op));
    RECORD_CALL(H5Aiterate, place->id, place_path(place));
    AUTO(pin) pin = pin_id(place->id);
    H5VL_attr_specific_args_t args = {H5VL_ATTR_ITER, .args.iterate = iteration};
    return OR_FAIL(VOL_CALL(place->object, attr_cls.specific, &place->params, &args, VOL_DXPL, NULL), ATTR, BADITER,
                   "error iterating over attributes");
}

herr_t
H5Aiterate2(hid_t loc_id, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx, H5A_operator2_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIiIo*hAO*x", loc_id, idx_type, order, idx, op, op_data);
    struct place place;
    TRY(owner_self(loc_id, &place));
    API_RETURN(iterate_attributes(&place, (H5VL_attr_iterate_args_t){idx_type, order, idx, op, op_data}));
}

herr_t
H5Aiterate_by_name(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx,
                   H5A_operator2_t op, void *op_data, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIo*hAO*xi", loc_id, obj_name, idx_type, order, idx, op, op_data, lapl_id);
    struct place place;
    TRY(owner_by_name(loc_id, obj_name, lapl_id, false, &place));
    API_RETURN(iterate_attributes(&place, (H5VL_attr_iterate_args_t){idx_type, order, idx, op, op_data}));
}

herr_t
H5Aiterate1(hid_t loc_id, unsigned *idx, H5A_operator1_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*IuAo*x", loc_id, idx, op, op_data);
    struct place place;
    TRY(owner_self(loc_id, &place));
    TRY(ARGUMENT_GIVEN(op));
    RECORD_CALL(H5Aiterate, loc_id, NULL);
    AUTO(pin) pin = pin_id(loc_id);
    H5VL_native_attr_optional_args_t arguments = {.iterate_old = {loc_id, idx, op, op_data}};
    H5VL_optional_args_t args = {H5VL_NATIVE_ATTR_ITERATE_OLD, &arguments};
    API_RETURN(OR_FAIL(VOL_CALL(place.object, attr_cls.optional, &args, VOL_DXPL, NULL), VOL, BADITER,
                       "error iterating over attributes"));
}
