/* Named datatypes. */
#include "api/arguments.h"
#include "api/datatype.h"
#include "plist/plist.h"

/* A NULL name commits the type without a link. */
static int
commit(hid_t loc_id, const char *name, hid_t type_id, hid_t lcpl_id, hid_t tcpl_id, hid_t tapl_id, struct event *event)
{
    struct type_handle *handle = type_handle_from_id(type_id);
    TRY_POINTER(handle);
    if (handle->committed)
        return FAIL(ARGS, CANTSET, "datatype is already committed");
    if (handle->state == TYPE_IMMUTABLE)
        return FAIL(ARGS, BADVALUE, "datatype is immutable");
    TRY(type_check_storable(handle->type));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    TRY(ARGUMENT_LIST(&tcpl_id, DATATYPE_CREATE));
    TRY(ARGUMENT_ACCESS_LIST(&tapl_id, DATATYPE_ACCESS, true));
    struct place place;
    TRY(place_self(loc_id, &place));
    AUTO(pin) pin = pin_id(type_id);
    struct vol_object *object = vol_object_create(place.object->connector, NULL);
    TRY_POINTER(object);
    object->data = VOL_CALL(place.object, datatype_cls.commit, &place.params, name, type_id, lcpl_id, tcpl_id, tapl_id,
                            VOL_DXPL, event_request(event));
    if (!object->data) {
        vol_object_destroy(object);
        return -1;
    }
    handle->committed = object;
    handle->state = TYPE_READ_ONLY;
    return event_track(event, object->connector);
}

static int
commit_named(hid_t loc_id, const char *name, hid_t type_id, hid_t lcpl_id, hid_t tcpl_id, hid_t tapl_id,
             struct event *event)
{
    if (argument_name(name, "name") < 0 || commit(loc_id, name, type_id, lcpl_id, tcpl_id, tapl_id, event) < 0)
        return FAIL(DATATYPE, CANTOPENOBJ, "unable to commit datatype%s", event ? "" : " synchronously");
    return 0;
}

herr_t
H5Tcommit2(hid_t loc_id, const char *name, hid_t type_id, hid_t lcpl_id, hid_t tcpl_id, hid_t tapl_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "i*siiii", loc_id, name, type_id, lcpl_id, tcpl_id, tapl_id);
    API_RETURN(commit_named(loc_id, name, type_id, lcpl_id, tcpl_id, tapl_id, NULL));
}

herr_t
H5Tcommit_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                hid_t type_id, hid_t lcpl_id, hid_t tcpl_id, hid_t tapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE10("e", "*s*sIui*siiiii", app_file, app_func, app_line, loc_id, name, type_id, lcpl_id, tcpl_id, tapl_id,
              es_id);
    API_RETURN(commit_named(loc_id, name, type_id, lcpl_id, tcpl_id, tapl_id, EVENT(es_id)));
}

herr_t
H5Tcommit1(hid_t loc_id, const char *name, hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*si", loc_id, name, type_id);
    TRY(argument_name(name, "name"));
    API_RETURN(OR_FAIL(commit(loc_id, name, type_id, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT, NULL), DATATYPE, CANTINIT,
                       "unable to commit datatype"));
}

herr_t
H5Tcommit_anon(hid_t loc_id, hid_t type_id, hid_t tcpl_id, hid_t tapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "iiii", loc_id, type_id, tcpl_id, tapl_id);
    if (commit(loc_id, NULL, type_id, H5P_DEFAULT, tcpl_id, tapl_id, NULL) < 0)
        return FAIL(DATATYPE, CANTINIT, "unable to commit datatype");
    API_RETURN(0);
}

htri_t
H5Tcommitted(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", type_id);
    const struct type_handle *handle = type_handle_from_id(type_id);
    TRY_POINTER(handle);
    API_RETURN((htri_t)(handle->committed != NULL));
}

static hid_t
open_named(hid_t loc_id, const char *name, hid_t tapl_id, struct event *event)
{
    struct place place;
    void *data = NULL;
    if (argument_name(name, "name") == 0 && ARGUMENT_ACCESS_LIST(&tapl_id, DATATYPE_ACCESS, false) == 0 &&
        place_self(loc_id, &place) == 0)
        data = VOL_CALL(place.object, datatype_cls.open, &place.params, name, tapl_id, VOL_DXPL, event_request(event));
    hid_t id = data ? api_register(H5I_DATATYPE, place.object->connector, data, event) : H5I_INVALID_HID;
    return id < 0 ? FAIL(DATATYPE, CANTOPENOBJ, "unable to open named datatype%s", event ? "" : " synchronously") : id;
}

hid_t
H5Topen2(hid_t loc_id, const char *name, hid_t tapl_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE3("i", "i*si", loc_id, name, tapl_id);
    API_RETURN(open_named(loc_id, name, tapl_id, NULL));
}

hid_t
H5Topen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
              hid_t tapl_id, hid_t es_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE7("i", "*s*sIui*sii", app_file, app_func, app_line, loc_id, name, tapl_id, es_id);
    API_RETURN(open_named(loc_id, name, tapl_id, EVENT(es_id)));
}

hid_t
H5Topen1(hid_t loc_id, const char *name)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE2("i", "i*s", loc_id, name);
    API_RETURN(open_named(loc_id, name, H5P_DEFAULT, NULL));
}

hid_t
H5Tget_create_plist(hid_t type_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "i", type_id);
    const struct type_handle *handle = type_handle_from_id(type_id);
    TRY_POINTER(handle);
    struct vol_object *object = handle->committed;
    if (!object)
        API_RETURN(plist_create(PLIST_DATATYPE_CREATE, ID_APPLICATION));
    H5VL_datatype_get_args_t arguments = {.op_type = H5VL_DATATYPE_GET_TCPL};
    if (VOL_CALL(object, datatype_cls.get, &arguments, VOL_DXPL, NULL) < 0)
        return FAIL(DATATYPE, CANTGET, "unable to get the datatype's creation properties");
    API_RETURN(arguments.args.get_tcpl.tcpl_id);
}

static int
run_specific(hid_t type_id, H5VL_datatype_specific_args_t arguments)
{
    const struct type_handle *handle = type_handle_from_id(type_id);
    TRY_POINTER(handle);
    struct vol_object *object = handle->committed;
    if (!object)
        return FAIL(ARGS, BADTYPE, "not a committed datatype");
    this_thread.call->collective_metadata = true;
    AUTO(pin) pin = pin_id(type_id);
    if (VOL_CALL(object, datatype_cls.specific, &arguments, VOL_DXPL, NULL) >= 0)
        return 0;
    return arguments.op_type == H5VL_DATATYPE_FLUSH ? FAIL(DATATYPE, CANTFLUSH, "unable to flush datatype")
                                                    : FAIL(DATATYPE, CANTLOAD, "unable to refresh datatype");
}

herr_t
H5Tflush(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", type_id);
    API_RETURN(run_specific(type_id, (H5VL_datatype_specific_args_t){H5VL_DATATYPE_FLUSH, {.flush = {type_id}}}));
}

herr_t
H5Trefresh(hid_t type_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", type_id);
    API_RETURN(run_specific(type_id, (H5VL_datatype_specific_args_t){H5VL_DATATYPE_REFRESH, {.refresh = {type_id}}}));
}
