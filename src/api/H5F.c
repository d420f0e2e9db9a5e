/* Opening, closing, mounting and describing files, through any connector. */
#include "api/arguments.h"
#include "api/library.h"
#include "driver/driver.h"
#include "object/file.h"
#include "vol/connector.h"

static struct connector *
connector_of_list(hid_t *fapl_id)
{
    TRY_OR_NULL(ARGUMENT_ACCESS_LIST(fapl_id, FILE_ACCESS, true));
    library_watch_mpi();
    return connector_from_id(fapl_from_id(*fapl_id)->connector.id);
}

/* Tells the connectors of a stack that the file has an ID, and lets its access list name the topmost of them. */
static int
finish_stacked_opening(struct vol_object *object, hid_t fapl_id, struct event *event)
{
    if (fapl_id > 0 && vol_object_is_native(object) && !event_request(event)) {
        const struct connector_setting *setting = &fapl_from_id(fapl_id)->connector;
        const struct file *file = vol_object_terminal(object);
        if (file && file->shared->handles == file && !file->next)
            TRY(fapl_set_connector(file->shared->fapl, setting->id, setting->info));
    }
    uint64_t flags = 0;
    if (object->connector->cls.introspect_cls.opt_query)
        TRY(VOL_CALL(object, introspect_cls.opt_query, H5VL_SUBCLS_FILE, H5VL_NATIVE_FILE_POST_OPEN, &flags));
    if (!(flags & H5VL_OPT_QUERY_SUPPORTED))
        return 0;
    if (event)
        event->token = NULL;
    H5VL_optional_args_t args = {H5VL_NATIVE_FILE_POST_OPEN, NULL};
    return EVENT_CALL(event, object, file_cls.optional, &args, VOL_DXPL);
}

/* Closing is collective, so a rank that cannot give the file an ID must not close it alone. */
static hid_t
register_native_file(struct file *file, struct event *event)
{
    file_retain(file);
    hid_t id = api_register(H5I_FILE, native_connector, file, event);
    int status = comm_agree(store_comm(file_container(file)->store), id < 0 ? -1 : 0);
    if (status < 0 && id >= 0)
        id_release(id, ID_APPLICATION);
    file_drop(file);
    return status < 0 ? -1 : id;
}

static hid_t
register_file(struct connector *connector, void *data, hid_t fapl_id, struct event *event)
{
    hid_t id = api_register(H5I_FILE, connector, data, event);
    if (id < 0 || connector->is_native || finish_stacked_opening(vol_object_peek(id), fapl_id, event) >= 0)
        return id;
    id_release(id, ID_APPLICATION);
    return -1;
}

static hid_t
create_file(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id, struct event *event)
{
    TRY(argument_name(name, "filename"));
    if (flags & ~(unsigned)(ACCESS_EXCLUSIVE | ACCESS_TRUNCATE | ACCESS_SWMR_WRITE))
        return FAIL(ARGS, BADVALUE, "invalid flags for creating a file: %#x", flags);
    if (flags & ACCESS_EXCLUSIVE && flags & ACCESS_TRUNCATE)
        return FAIL(ARGS, BADVALUE, "H5F_ACC_EXCL and H5F_ACC_TRUNC exclude each other");
    flags |= ACCESS_WRITE | ACCESS_CREATE | (flags & ACCESS_TRUNCATE ? 0 : ACCESS_EXCLUSIVE);
    TRY(ARGUMENT_LIST(&fcpl_id, FILE_CREATE));
    struct connector *connector = connector_of_list(&fapl_id);
    TRY_POINTER(connector);
    RECORD_CALL(H5Fcreate, H5I_INVALID_HID, name);
    void *data =
        CONNECTOR_CALL(connector, file_cls.create, name, flags, fcpl_id, fapl_id, VOL_DXPL, event_request(event));
    return data && connector->is_native ? register_native_file(data, event)
                                        : register_file(connector, data, fapl_id, event);
}

hid_t
H5Fcreate(const char *filename, unsigned flags, hid_t fcpl_id, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE4("i", "*sIuii", filename, flags, fcpl_id, fapl_id);
    API_RETURN(OR_FAIL(create_file(filename, flags, fcpl_id, fapl_id, NULL), FILE, CANTCREATE,
                       "unable to synchronously create file"));
}

hid_t
H5Fcreate_async(const char *app_file, const char *app_func, unsigned app_line, const char *filename, unsigned flags,
                hid_t fcpl_id, hid_t fapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE8("i", "*s*sIu*sIuiii", app_file, app_func, app_line, filename, flags, fcpl_id, fapl_id, es_id);
    API_RETURN(OR_FAIL(create_file(filename, flags, fcpl_id, fapl_id, EVENT(es_id)), FILE, CANTCREATE,
                       "unable to asynchronously create file"));
}

hid_t
api_open_file(const char *name, unsigned flags, hid_t fapl_id, struct event *event)
{
    TRY(argument_name(name, "filename"));
    if (flags > 0x7f || flags & (ACCESS_TRUNCATE | ACCESS_EXCLUSIVE))
        return FAIL(ARGS, BADVALUE, "invalid flags for opening a file: %#x", flags);
    if (flags & (flags & ACCESS_WRITE ? ACCESS_SWMR_READ : ACCESS_SWMR_WRITE))
        return FAIL(FILE, CANTOPENFILE, "SWMR writing needs H5F_ACC_RDWR, and SWMR reading H5F_ACC_RDONLY");
    struct connector *connector = connector_of_list(&fapl_id);
    TRY_POINTER(connector);
    RECORD_CALL(H5Fopen, H5I_INVALID_HID, name);
    void *data = CONNECTOR_CALL(connector, file_cls.open, name, flags, fapl_id, VOL_DXPL, event_request(event));
    return data && connector->is_native ? register_native_file(data, event)
                                        : register_file(connector, data, fapl_id, event);
}

hid_t
H5Fopen(const char *filename, unsigned flags, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "*sIui", filename, flags, fapl_id);
    API_RETURN(OR_FAIL(api_open_file(filename, flags, fapl_id, NULL), FILE, CANTOPENFILE,
                       "unable to synchronously open file"));
}

hid_t
H5Fopen_async(const char *app_file, const char *app_func, unsigned app_line, const char *filename, unsigned flags,
              hid_t access_plist, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIu*sIuii", app_file, app_func, app_line, filename, flags, access_plist, es_id);
    API_RETURN(OR_FAIL(api_open_file(filename, flags, access_plist, EVENT(es_id)), FILE, CANTOPENFILE,
                       "unable to asynchronously open file"));
}

static hid_t
reopen_file(hid_t file_id, struct event *event)
{
    struct vol_object *file = vol_object_from_id(file_id, H5I_FILE);
    void *data = NULL;
    H5VL_file_specific_args_t args = {H5VL_FILE_REOPEN, .args.reopen = {&data}};
    hid_t id = file && VOL_CALL(file, file_cls.specific, &args, VOL_DXPL, event_request(event)) >= 0
                   ? register_file(file->connector, data, H5I_INVALID_HID, event)
                   : -1;
    return OR_FAIL(id, FILE, CANTOPENFILE, "cannot reopen the file");
}

hid_t
H5Freopen(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", file_id);
    API_RETURN(reopen_file(file_id, NULL));
}

hid_t
H5Freopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t file_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "*s*sIuii", app_file, app_func, app_line, file_id, es_id);
    API_RETURN(reopen_file(file_id, EVENT(es_id)));
}

static int
flush_file(hid_t object_id, H5F_scope_t scope, struct event *event)
{
    struct vol_object *object = vol_object_from_any_id(object_id);
    RECORD_CALL(H5Fflush, object_id, NULL);
    this_thread.call->collective_metadata = true;
    H5VL_file_specific_args_t args = {H5VL_FILE_FLUSH, .args.flush = {id_type(object_id), scope}};
    if (!object || EVENT_CALL(event, object, file_cls.specific, &args, VOL_DXPL) < 0)
        return FAIL(FILE, CANTFLUSH, "cannot flush the file");
    return 0;
}

herr_t
H5Fflush(hid_t object_id, H5F_scope_t scope)
{
    API_ENTER(-1);
    H5TRACE2("e", "iFs", object_id, scope);
    API_RETURN(flush_file(object_id, scope, NULL));
}

herr_t
H5Fflush_async(const char *app_file, const char *app_func, unsigned app_line, hid_t object_id, H5F_scope_t scope,
               hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "*s*sIuiFsi", app_file, app_func, app_line, object_id, scope, es_id);
    API_RETURN(flush_file(object_id, scope, EVENT(es_id)));
}

static int
close_file(hid_t file_id, struct event *event)
{
    TRY_POINTER(vol_object_from_id(file_id, H5I_FILE));
    RECORD_CALL(H5Fclose, file_id, NULL);
    return OR_FAIL(api_close(file_id, event), FILE, CANTCLOSEFILE, "cannot close the file");
}

herr_t
H5Fclose(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    API_RETURN(close_file(file_id, NULL));
}

herr_t
H5Fclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t file_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, file_id, es_id);
    API_RETURN(close_file(file_id, EVENT(es_id)));
}

static htri_t
is_accessible(const char *name, hid_t fapl_id)
{
    TRY(argument_name(name, "filename"));
    const struct connector *connector = connector_of_list(&fapl_id);
    TRY_POINTER(connector);
    hbool_t answer = false;
    H5VL_file_specific_args_t args = {H5VL_FILE_IS_ACCESSIBLE, .args.is_accessible = {name, fapl_id, &answer}};
    if (CONNECTOR_CALL(connector, file_cls.specific, NULL, &args, VOL_DXPL, NULL) < 0)
        return FAIL(FILE, NOTHDF5, "cannot tell whether '%s' is an HDF5 file", name);
    return answer;
}

htri_t
H5Fis_accessible(const char *container_name, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE2("t", "*si", container_name, fapl_id);
    API_RETURN(is_accessible(container_name, fapl_id));
}

htri_t
H5Fis_hdf5(const char *file_name)
{
    API_ENTER(-1);
    H5TRACE1("t", "*s", file_name);
    API_RETURN(is_accessible(file_name, H5P_DEFAULT));
}

herr_t
H5Fdelete(const char *filename, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "*si", filename, fapl_id);
    TRY(argument_name(filename, "filename"));
    const struct connector *connector = connector_of_list(&fapl_id);
    TRY_POINTER(connector);
    RECORD_CALL(H5Fdelete, H5I_INVALID_HID, filename);
    htri_t is_ours = is_accessible(filename, fapl_id);
    if (is_ours <= 0)
        return is_ours < 0 ? -1 : FAIL(FILE, NOTHDF5, "'%s' is not an HDF5 file", filename);
    H5VL_file_specific_args_t args = {H5VL_FILE_DELETE, .args.del = {filename, fapl_id}};
    if (CONNECTOR_CALL(connector, file_cls.specific, NULL, &args, VOL_DXPL, NULL) < 0)
        return FAIL(FILE, CANTDELETEFILE, "cannot delete '%s'", filename);
    API_RETURN(0);
}

static int
check_mount_place(hid_t loc_id, const char *name, struct place *place)
{
    TRY(place_group(loc_id, place));
    this_thread.call->collective_metadata = true;
    return argument_name(name, "name");
}

/* Connectors mount on groups, so a file stands for its root. */
static int
change_mount(struct place *place, H5VL_group_specific_args_t *args)
{
    struct vol_object group = *place->object;
    bool is_file = place->params.obj_type == H5I_FILE;
    if (is_file)
        TRY_POINTER(group.data = VOL_CALL(place->object, group_cls.open, &place->params, "/", H5P_LST_GROUP_ACCESS_ID_g,
                                          VOL_DXPL, NULL));
    int status = VOL_CALL(&group, group_cls.specific, args, VOL_DXPL, NULL);
    if (is_file)
        TRY(vol_close_data(group.connector, group.data, H5I_GROUP, NULL));
    return status < 0 ? -1 : 0;
}

herr_t
H5Fmount(hid_t loc_id, const char *name, hid_t child, hid_t plist)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*sii", loc_id, name, child, plist);
    struct place place;
    TRY(check_mount_place(loc_id, name, &place));
    const struct vol_object *file = vol_object_from_id(child, H5I_FILE);
    TRY_POINTER(file);
    TRY(ARGUMENT_LIST(&plist, FILE_MOUNT));
    TRY(argument_same_connector(place.object, file));
    H5VL_group_specific_args_t args = {H5VL_GROUP_MOUNT, .args.mount = {name, file->data, plist}};
    API_RETURN(OR_FAIL(change_mount(&place, &args), FILE, MOUNT, "cannot mount the file on '%s'", name));
}

herr_t
H5Funmount(hid_t loc_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", loc_id, name);
    struct place place;
    TRY(check_mount_place(loc_id, name, &place));
    H5VL_group_specific_args_t args = {H5VL_GROUP_UNMOUNT, .args.unmount = {name}};
    API_RETURN(OR_FAIL(change_mount(&place, &args), FILE, MOUNT, "cannot unmount '%s'", name));
}

static int
file_get(struct vol_object *object, H5VL_file_get_args_t *args)
{
    TRY_POINTER(object);
    return VOL_DO(FILE, CANTGET, "cannot describe the file", object, file_cls.get, args, VOL_DXPL, NULL);
}

hid_t
H5Fget_create_plist(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", file_id);
    H5VL_file_get_args_t args = {H5VL_FILE_GET_FCPL, .args.get_fcpl = {H5I_INVALID_HID}};
    TRY(file_get(vol_object_from_id(file_id, H5I_FILE), &args));
    API_RETURN(args.args.get_fcpl.fcpl_id);
}

hid_t
H5Fget_access_plist(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", file_id);
    H5VL_file_get_args_t args = {H5VL_FILE_GET_FAPL, .args.get_fapl = {H5I_INVALID_HID}};
    TRY(file_get(vol_object_from_id(file_id, H5I_FILE), &args));
    API_RETURN(args.args.get_fapl.fapl_id);
}

herr_t
H5Fget_intent(hid_t file_id, unsigned *intent)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", file_id, intent);
    H5VL_file_get_args_t args = {H5VL_FILE_GET_INTENT, .args.get_intent = {intent}};
    API_RETURN(intent ? file_get(vol_object_from_id(file_id, H5I_FILE), &args) : 0);
}

herr_t
H5Fget_fileno(hid_t file_id, unsigned long *fileno)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Ul", file_id, fileno);
    H5VL_file_get_args_t args = {H5VL_FILE_GET_FILENO, .args.get_fileno = {fileno}};
    API_RETURN(fileno ? file_get(vol_object_from_id(file_id, H5I_FILE), &args) : 0);
}

ssize_t
H5Fget_name(hid_t obj_id, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", obj_id, name, size);
    size_t length = 0;
    H5VL_file_get_args_t args = {H5VL_FILE_GET_NAME, .args.get_name = {id_type(obj_id), size, name, &length}};
    TRY(file_get(vol_object_from_any_id(obj_id), &args));
    API_RETURN((ssize_t)length);
}

/* The application's IDs in all files, transient datatypes too. ids may be NULL. */
static ssize_t
list_all_objects(unsigned kinds, size_t limit, hid_t *ids)
{
    static const struct {
        unsigned bit;
        H5I_type_t type;
    } order[] = {{H5F_OBJ_FILE, H5I_FILE},
                 {H5F_OBJ_DATASET, H5I_DATASET},
                 {H5F_OBJ_GROUP, H5I_GROUP},
                 {H5F_OBJ_DATATYPE, H5I_DATATYPE},
                 {H5F_OBJ_ATTR, H5I_ATTR}};
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        AUTO(id_list) list = {0};
        if (kinds & order[i].bit)
            TRY(id_list_init(&list, order[i].type, ID_APPLICATION));
        size_t taken = MIN(list.count, limit - count);
        if (ids && taken)
            memcpy(ids + count, list.ids, taken * sizeof *ids);
        count += taken;
    }
    return (ssize_t)count;
}

static ssize_t
list_objects(hid_t file_id, unsigned kinds, size_t limit, hid_t *ids)
{
    if (!(kinds & H5F_OBJ_ALL))
        return FAIL(ARGS, BADVALUE, "no kind of object is asked for");
    if (file_id == H5F_OBJ_ALL)
        return list_all_objects(kinds, limit, ids);
    size_t count = 0;
    H5VL_file_get_args_t args = {H5VL_FILE_GET_OBJ_COUNT, .args.get_obj_count = {kinds, &count}};
    if (ids)
        args = (H5VL_file_get_args_t){H5VL_FILE_GET_OBJ_IDS, .args.get_obj_ids = {kinds, limit, ids, &count}};
    TRY(file_get(vol_object_from_id(file_id, H5I_FILE), &args));
    return (ssize_t)count;
}

ssize_t
H5Fget_obj_count(hid_t file_id, unsigned types)
{
    API_ENTER(-1);
    H5TRACE2("Zs", "iIu", file_id, types);
    API_RETURN(list_objects(file_id, types, SIZE_MAX, NULL));
}

ssize_t
H5Fget_obj_ids(hid_t file_id, unsigned types, size_t max_objs, hid_t *obj_id_list)
{
    API_ENTER(-1);
    H5TRACE4("Zs", "iIuz*i", file_id, types, max_objs, obj_id_list);
    TRY(ARGUMENT_GIVEN(obj_id_list));
    API_RETURN(list_objects(file_id, types, max_objs, obj_id_list));
}
