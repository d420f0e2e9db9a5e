/* Registering and identifying connectors, their optional operations, and the context that they carry to other threads.
 */
#include "api/arguments.h"
#include "object/file.h"
#include "type/handle.h"
#include "vol/connector.h"
#include "vol/foreign_file.h"
#include "vol/native.h"
#include "vol/pass_through.h"

#define BY_NAME(text)    ((struct connector_key){.name = (text)})
#define BY_VALUE(number) ((struct connector_key){.value = (number)})

hid_t
H5VL_native_register(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(connector_built_in(&native_class));
}

hid_t
H5VL_pass_through_register(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(connector_built_in(&pass_through_class));
}

hid_t
H5VLregister_connector(const H5VL_class_t *cls, hid_t vipl_id)
{
    API_ENTER(-1);
    H5TRACE2("i", "*#i", cls, vipl_id);
    TRY(ARGUMENT_LIST(&vipl_id, VOL_INITIALIZE));
    API_RETURN(
        OR_FAIL(connector_register(cls, vipl_id, ID_APPLICATION), VOL, CANTREGISTER, "cannot register the connector"));
}

static hid_t
load(struct connector_key key, hid_t vipl_id)
{
    TRY(ARGUMENT_LIST(&vipl_id, VOL_INITIALIZE));
    return OR_FAIL(connector_load(key, vipl_id, ID_APPLICATION), VOL, CANTREGISTER, "cannot register the connector");
}

hid_t
H5VLregister_connector_by_name(const char *connector_name, hid_t vipl_id)
{
    API_ENTER(-1);
    H5TRACE2("i", "*si", connector_name, vipl_id);
    TRY(argument_name(connector_name, "connector_name"));
    API_RETURN(load(BY_NAME(connector_name), vipl_id));
}

hid_t
H5VLregister_connector_by_value(H5VL_class_value_t connector_value, hid_t vipl_id)
{
    API_ENTER(-1);
    H5TRACE2("i", "VCi", connector_value, vipl_id);
    if (connector_value < 0)
        return FAIL(ARGS, BADVALUE, "a connector's value cannot be negative");
    API_RETURN(load(BY_VALUE(connector_value), vipl_id));
}

htri_t
H5VLis_connector_registered_by_name(const char *name)
{
    API_ENTER(-1);
    H5TRACE1("t", "*s", name);
    TRY(ARGUMENT_GIVEN(name));
    API_RETURN(connector_find(BY_NAME(name)) != NULL);
}

htri_t
H5VLis_connector_registered_by_value(H5VL_class_value_t connector_value)
{
    API_ENTER(-1);
    H5TRACE1("t", "VC", connector_value);
    API_RETURN(connector_find(BY_VALUE(connector_value)) != NULL);
}

static hid_t
peek(struct connector_key key)
{
    const struct connector *connector = connector_find(key);
    return connector ? connector->id : FAIL(VOL, CANTGET, "no such VOL connector is registered");
}

static hid_t
share(hid_t id)
{
    return id < 0 || id_retain(id, ID_APPLICATION) < 0 ? -1 : id;
}

hid_t
H5VLpeek_connector_id_by_name(const char *name)
{
    API_ENTER(-1);
    H5TRACE1("i", "*s", name);
    TRY(ARGUMENT_GIVEN(name));
    API_RETURN(peek(BY_NAME(name)));
}

hid_t
H5VLpeek_connector_id_by_value(H5VL_class_value_t value)
{
    API_ENTER(-1);
    H5TRACE1("i", "VC", value);
    API_RETURN(peek(BY_VALUE(value)));
}

hid_t
H5VLget_connector_id_by_name(const char *name)
{
    API_ENTER(-1);
    H5TRACE1("i", "*s", name);
    TRY(ARGUMENT_GIVEN(name));
    API_RETURN(share(peek(BY_NAME(name))));
}

hid_t
H5VLget_connector_id_by_value(H5VL_class_value_t connector_value)
{
    API_ENTER(-1);
    H5TRACE1("i", "VC", connector_value);
    API_RETURN(share(peek(BY_VALUE(connector_value))));
}

hid_t
H5VLget_connector_id(hid_t obj_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", obj_id);
    const struct vol_object *object = vol_object_from_any_id(obj_id);
    API_RETURN(object ? share(object->connector->id) : -1);
}

ssize_t
H5VLget_connector_name(hid_t id, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", id, name, size);
    const struct vol_object *object = vol_object_from_any_id(id);
    API_RETURN(object ? (ssize_t)string_copy_out(object->connector->cls.name, name, size) : -1);
}

static int
release(hid_t id)
{
    TRY_POINTER(connector_from_id(id));
    return id_release(id, ID_APPLICATION) < 0 ? FAIL(VOL, CANTDEC, "cannot close the connector's ID") : 0;
}

herr_t
H5VLclose(hid_t connector_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", connector_id);
    API_RETURN(release(connector_id));
}

herr_t
H5VLunregister_connector(hid_t connector_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", connector_id);
    if (native_connector && connector_id == native_connector->id)
        return FAIL(VOL, BADVALUE, "the native VOL connector cannot be unregistered");
    API_RETURN(release(connector_id));
}

herr_t
H5VLobject_is_native(hid_t obj_id, hbool_t *is_native)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", obj_id, is_native);
    TRY(ARGUMENT_GIVEN(is_native));
    const struct vol_object *object = vol_object_from_any_id(obj_id);
    TRY_POINTER(object);
    *is_native = vol_object_is_native(object);
    API_RETURN(0);
}

void *
H5VLobject(hid_t obj_id)
{
    API_ENTER(NULL);
    H5TRACE1("*x", "i", obj_id);
    const struct vol_object *object = vol_object_from_any_id(obj_id);
    API_RETURN(object ? vol_object_terminal(object) : NULL);
}

hid_t
H5VLwrap_register(void *obj, H5I_type_t type)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("i", "*xIt", obj, type);
    if (type != H5I_FILE && type != H5I_GROUP && type != H5I_DATATYPE && type != H5I_DATASET && type != H5I_ATTR)
        return FAIL(ARGS, BADRANGE, "connectors have no objects of ID type %d", (int)type);
    TRY(ARGUMENT_GIVEN(obj));
    if (!call_.wrap_context)
        return FAIL(VOL, CANTREGISTER, "only a connector's callback can register an object");
    API_RETURN(OR_FAIL(vol_wrap_register(type, obj, ID_APPLICATION), VOL, CANTREGISTER, "cannot register the object"));
}

hid_t
H5VLget_file_type(void *file_obj, hid_t connector_id, hid_t dtype_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "*xii", file_obj, connector_id, dtype_id);
    TRY(ARGUMENT_GIVEN(file_obj));
    const struct type *type = type_from_id(dtype_id);
    const struct vol_object object = {file_obj, connector_from_id(connector_id)};
    TRY_POINTER(type && object.connector);
    if (!type->has_forms)
        API_RETURN(type_register(type, TYPE_TRANSIENT, ID_APPLICATION));
    if (!vol_object_is_native(&object))
        API_RETURN(foreign_file_register_type(&object, type));
    const struct file *file = vol_object_terminal(&object);
    API_RETURN(type_register_stored(type, file_container(file)->encoding, file->shared->number, ID_APPLICATION));
}

herr_t
H5VLquery_optional(hid_t obj_id, H5VL_subclass_t subcls, int opt_type, uint64_t *flags)
{
    API_ENTER(-1);
    H5TRACE4("e", "iVSIs*UL", obj_id, subcls, opt_type, flags);
    TRY(ARGUMENT_GIVEN(flags));
    const struct vol_object *object = vol_object_from_any_id(obj_id);
    TRY_POINTER(object);
    API_RETURN(VOL_DO(VOL, CANTGET, "cannot ask about the operation", object, introspect_cls.opt_query, subcls,
                      opt_type, flags));
}

herr_t
H5VLregister_opt_operation(H5VL_subclass_t subcls, const char *op_name, int *op_val)
{
    API_ENTER(-1);
    H5TRACE3("e", "VS*s*Is", subcls, op_name, op_val);
    TRY(ARGUMENT_GIVEN(op_val));
    TRY(argument_name(op_name, "op_name"));
    API_RETURN(operation_register(subcls, op_name, op_val));
}

herr_t
H5VLfind_opt_operation(H5VL_subclass_t subcls, const char *op_name, int *op_val)
{
    API_ENTER(-1);
    H5TRACE3("e", "VS*s*Is", subcls, op_name, op_val);
    TRY(ARGUMENT_GIVEN(op_val));
    TRY(argument_name(op_name, "op_name"));
    API_RETURN(operation_find(subcls, op_name, op_val));
}

herr_t
H5VLunregister_opt_operation(H5VL_subclass_t subcls, const char *op_name)
{
    API_ENTER(-1);
    H5TRACE2("e", "VS*s", subcls, op_name);
    TRY(argument_name(op_name, "op_name"));
    API_RETURN(operation_unregister(subcls, op_name));
}

/* The body of an _optional_op call. What follows the class are the arguments that come before the transfer list. */
#define RUN_OPTIONAL(object, class, ...)                                                                               \
    TRY_POINTER(object);                                                                                               \
    TRY(ARGUMENT_GIVEN(args));                                                                                         \
    TRY(argument_transfer_list(&dxpl_id));                                                                             \
    struct event *event = EVENT(es_id);                                                                                \
    int result = VOL_CALL(object, class.optional, __VA_ARGS__, dxpl_id, event_request(event));                         \
    API_RETURN(result < 0                                    ? FAIL(VOL, CANTOPERATE, "the optional operation failed") \
               : event_track(event, (object)->connector) < 0 ? -1                                                      \
                                                             : result)

herr_t
H5VLattr_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t attr_id,
                     H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*!ii", app_file, app_func, app_line, attr_id, args, dxpl_id, es_id);
    const struct vol_object *object = vol_object_from_id(attr_id, H5I_ATTR);
    RUN_OPTIONAL(object, attr_cls, args);
}

herr_t
H5VLdataset_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id,
                        H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*!ii", app_file, app_func, app_line, dset_id, args, dxpl_id, es_id);
    const struct vol_object *object = vol_object_from_id(dset_id, H5I_DATASET);
    RUN_OPTIONAL(object, dataset_cls, args);
}

herr_t
H5VLdatatype_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t type_id,
                         H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*!ii", app_file, app_func, app_line, type_id, args, dxpl_id, es_id);
    const struct vol_object *object = type_from_id(type_id) ? vol_object_from_any_id(type_id) : NULL;
    RUN_OPTIONAL(object, datatype_cls, args);
}

herr_t
H5VLfile_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t file_id,
                     H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*!ii", app_file, app_func, app_line, file_id, args, dxpl_id, es_id);
    const struct vol_object *object = vol_object_from_id(file_id, H5I_FILE);
    RUN_OPTIONAL(object, file_cls, args);
}

herr_t
H5VLgroup_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t group_id,
                      H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "*s*sIui*!ii", app_file, app_func, app_line, group_id, args, dxpl_id, es_id);
    const struct vol_object *object = vol_object_from_id(group_id, H5I_GROUP);
    RUN_OPTIONAL(object, group_cls, args);
}

herr_t
H5VLlink_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                     hid_t lapl_id, H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("e", "*s*sIui*si*!ii", app_file, app_func, app_line, loc_id, name, lapl_id, args, dxpl_id, es_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    RUN_OPTIONAL(place.object, link_cls, &place.params, args);
}

herr_t
H5VLobject_optional_op(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                       hid_t lapl_id, H5VL_optional_args_t *args, hid_t dxpl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("e", "*s*sIui*si*!ii", app_file, app_func, app_line, loc_id, name, lapl_id, args, dxpl_id, es_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    RUN_OPTIONAL(place.object, object_cls, &place.params, args);
}

/* A saved state is a struct call that owns copies of its lists and a reference to its wrap context. */
static void
state_destroy(struct call *state)
{
    id_unpin(state->dxpl_id);
    id_unpin(state->lapl_id);
    wrap_context_drop(state->wrap_context);
    free(state);
}

static int
copy_list(hid_t id, hid_t *out)
{
    *out = id == H5P_DEFAULT ? id : plist_copy(id, ID_LIBRARY);
    return *out < 0 ? -1 : 0;
}

herr_t
H5VLretrieve_lib_state(void **state)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE1("e", "**x", state);
    TRY(ARGUMENT_GIVEN(state));
    struct call *saved = memory_zeroed(1, sizeof *saved);
    TRY_POINTER(saved);
    saved->wrap_context = wrap_context_retain(call_.wrap_context);
    saved->collective_metadata = call_.collective_metadata;
    if (copy_list(call_.dxpl_id, &saved->dxpl_id) < 0 || copy_list(call_.lapl_id, &saved->lapl_id) < 0) {
        state_destroy(saved);
        return FAIL(VOL, CANTGET, "cannot save the library's state");
    }
    *state = saved;
    API_RETURN(0);
}

herr_t
H5VLfree_lib_state(void *state)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE1("e", "*x", state);
    TRY(ARGUMENT_GIVEN(state));
    state_destroy(state);
    API_RETURN(0);
}

/* A context that H5VLstart_lib_state has slipped under its own call, and that so outlives it. */
struct started_call {
    struct call call;
    struct started_call *earlier;
};

static _Thread_local struct started_call *started;

herr_t
H5VLstart_lib_state(void)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE0("e", "");
    struct started_call *context = memory_allocate(1, sizeof *context);
    TRY_POINTER(context);
    *context = (struct started_call){{.outer = call_.outer}, started};
    started = context;
    call_.outer = &context->call;
    API_RETURN(0);
}

static int
check_started(const struct call *call)
{
    return started && call->outer == &started->call ? 0 : FAIL(VOL, CANTSET, "H5VLstart_lib_state must come first");
}

herr_t
H5VLrestore_lib_state(const void *state)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE1("e", "*x", state);
    TRY(ARGUMENT_GIVEN(state));
    TRY(check_started(&call_));
    struct call *outer = started->call.outer;
    started->call = *(const struct call *)state;
    started->call.outer = outer;
    API_RETURN(0);
}

herr_t
H5VLfinish_lib_state(void)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE0("e", "");
    TRY(check_started(&call_));
    AUTO_FREE struct started_call *context = started;
    call_.outer = context->call.outer;
    started = context->earlier;
    API_RETURN(0);
}
