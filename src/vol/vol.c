#include "vol/vol.h"

#include "base/spares.h"
#include "object/file.h"
#include "type/handle.h"
#include "vol/connector.h"
#include "vol/native.h"

/* The types of ID whose object is a struct vol_object, in the order in which they are closed. */
static const H5I_type_t object_types[] = {H5I_ATTR, H5I_DATASET, H5I_GROUP, H5I_FILE};

static struct spares spare_objects;

struct vol_object *
vol_wrong_id(H5I_type_t type)
{
    return FAIL_NULL(ARGS, BADTYPE, "not %s ID",
                     type == H5I_FILE      ? "a file"
                     : type == H5I_GROUP   ? "a group"
                     : type == H5I_DATASET ? "a dataset"
                                           : "an attribute");
}

struct vol_object *
vol_object_peek(hid_t id)
{
    H5I_type_t type = id_type(id);
    if (type == H5I_FILE || type == H5I_GROUP || type == H5I_DATASET || type == H5I_ATTR)
        return id_object(id, type);
    const struct type_handle *handle = id_object(id, H5I_DATATYPE);
    struct vol_object *object = handle ? handle->committed : NULL;
    return object && object->data ? object : NULL;
}

struct vol_object *
vol_object_from_any_id(hid_t id)
{
    struct vol_object *object = vol_object_peek(id);
    if (LIKELY(object))
        return object;
    if (id_object(id, H5I_DATATYPE))
        return FAIL_NULL(ARGS, BADTYPE, "invalid location identifier: not a named datatype");
    return FAIL_NULL(ARGS, BADTYPE, "invalid location identifier");
}

void *
vol_object_terminal(const struct vol_object *object)
{
    void *(*get_object)(const void *) = object->connector->cls.wrap_cls.get_object;
    return get_object ? get_object(object->data) : object->data;
}

bool
vol_object_is_native(const struct vol_object *object)
{
    if (LIKELY(object->connector->is_native))
        return true;
    const H5VL_introspect_class_t *introspect = &object->connector->cls.introspect_cls;
    const H5VL_class_t *cls = NULL;
    return introspect->get_conn_cls && introspect->get_conn_cls(object->data, H5VL_GET_CONN_LVL_TERM, &cls) >= 0 &&
           cls && connector_compare(cls, &native_class) == 0;
}

void *
vol_native_object(hid_t id)
{
    const struct vol_object *object = vol_object_peek(id);
    return object && vol_object_is_native(object) ? vol_object_terminal(object) : NULL;
}

struct vol_object *
vol_object_create(struct connector *connector, void *data)
{
    struct vol_object *object = spares_take(&spare_objects, sizeof *object);
    if (!object)
        return NULL;
    *object = (struct vol_object){data, connector};
    if (!connector->is_native)
        id_retain(connector->id, ID_LIBRARY);
    return object;
}

void
vol_object_destroy(struct vol_object *object)
{
    if (!object->connector->is_native)
        id_release(object->connector->id, ID_LIBRARY);
    spares_give(&spare_objects, object);
}

struct wrap_context *
wrap_context_retain(struct wrap_context *context)
{
    if (context)
        context->references++;
    return context;
}

void
wrap_context_drop(struct wrap_context *context)
{
    if (!context || --context->references)
        return;
    if (context->data)
        context->connector->cls.wrap_cls.free_wrap_ctx(context->data);
    id_release(context->connector->id, ID_LIBRARY);
    free(context);
}

int
vol_scope_open_stacked(struct vol_scope *scope, const struct vol_object *object, bool has_method, const char *method)
{
    struct connector *connector = object->connector;
    if (!has_method)
        return connector_lacks(connector, method);
    AUTO_FREE struct wrap_context *context = memory_allocate(1, sizeof *context);
    TRY_POINTER(context);
    *context = (struct wrap_context){1, connector, NULL};
    if (connector->cls.wrap_cls.get_wrap_ctx && connector->cls.wrap_cls.get_wrap_ctx(object->data, &context->data) < 0)
        return FAIL(VOL, CANTGET, "the VOL connector '%s' gives no wrap context", connector->cls.name);
    id_retain(connector->id, ID_LIBRARY);
    scope->outer = this_thread.call->wrap_context;
    this_thread.call->wrap_context = scope->context = TAKE(context);
    return 0;
}

void
vol_scope_close_stacked(struct vol_scope *scope)
{
    this_thread.call->wrap_context = scope->outer;
    wrap_context_drop(scope->context);
}

int
vol_close_data(struct connector *connector, void *data, H5I_type_t type, void **request)
{
    const H5VL_class_t *cls = &connector->cls;
    herr_t (*close)(void *, hid_t, void **) = type == H5I_FILE       ? cls->file_cls.close
                                              : type == H5I_GROUP    ? cls->group_cls.close
                                              : type == H5I_DATASET  ? cls->dataset_cls.close
                                              : type == H5I_DATATYPE ? cls->datatype_cls.close
                                              : type == H5I_ATTR     ? cls->attr_cls.close
                                                                     : NULL;
    AUTO(vol_scope) scope = {0};
    size_t depth = error_depth();
    /* Closing does without a wrap context rather than leave the object open. */
    if (UNLIKELY(vol_scope_open(&scope, &(struct vol_object){data, connector}, close != NULL, "close") < 0)) {
        TRY_POINTER(close);
        error_rewind(depth);
    }
    return close(data, VOL_DXPL, request);
}

/* Frees what the connectors of a stack have put round an object. */
static void
unwrap(const struct connector *connector, void *data)
{
    if (connector->cls.wrap_cls.unwrap_object)
        connector->cls.wrap_cls.unwrap_object(data);
}

int
vol_object_close(struct vol_object *object, H5I_type_t type, void **request)
{
    TRY(vol_close_data(object->connector, object->data, type, request));
    vol_object_destroy(object);
    return 0;
}

/* A native file that refuses to close, for the sake of its open objects, says so in its first error record. */
static bool
close_was_refused(size_t depth)
{
    const H5E_error2_t *cause = error_depth() > depth ? &this_thread.errors->records[depth] : NULL;
    return cause && cause->maj_num == H5E_FILE_g && cause->min_num == H5E_CANTCLOSEFILE_g;
}

/* Otherwise a native object is gone after a failed close, and then its data becomes NULL. */
static int
close_or_lose(struct vol_object *object, H5I_type_t type, void **request)
{
    bool is_native = vol_object_is_native(object);
    size_t depth = error_depth();
    if (LIKELY(vol_object_close(object, type, request) >= 0))
        return 0;
    if (is_native && !(type == H5I_FILE && close_was_refused(depth)))
        unwrap(object->connector, TAKE(object->data));
    return -1;
}

static int
close_for_id(struct vol_object *object, H5I_type_t type, void **request)
{
    if (LIKELY(close_or_lose(object, type, request) >= 0))
        return 0;
    if (object->data)
        return -1;
    VECTOR_EACH (entry, &id_tables[type].entries)
        if (entry->id && entry->object == object)
            id_remove(entry->id);
    vol_object_destroy(object);
    return -1;
}

#define CLOSER(name, type)                           \
    static herr_t name(void *object, void **request) \
    {                                                \
        return close_for_id(object, type, request);  \
    }
CLOSER(close_file, H5I_FILE)
CLOSER(close_group, H5I_GROUP)
CLOSER(close_dataset, H5I_DATASET)
CLOSER(close_attribute, H5I_ATTR)

static int
close_committed_type(void *committed, void **request)
{
    struct vol_object *object = committed;
    if (object->data)
        return close_or_lose(object, H5I_DATATYPE, request);
    vol_object_destroy(object);
    return 0;
}

static hid_t
register_committed_type(struct vol_object *object, enum id_holder holder)
{
    size_t nbytes = 0;
    H5VL_datatype_get_args_t args = {H5VL_DATATYPE_GET_BINARY_SIZE, .args.get_binary_size = {&nbytes}};
    TRY(VOL_CALL(object, datatype_cls.get, &args, VOL_DXPL, NULL));
    AUTO_FREE void *bytes = memory_zeroed(nbytes, 1);
    TRY_POINTER(bytes);
    args = (H5VL_datatype_get_args_t){H5VL_DATATYPE_GET_BINARY, .args.get_binary = {bytes, nbytes}};
    TRY(VOL_CALL(object, datatype_cls.get, &args, VOL_DXPL, NULL));
    struct cursor in = cursor_over(bytes, nbytes, ENCODING_PLAIN);
    AUTO_TYPE struct type *type = type_deserialize(&in);
    return type ? type_register_committed(type, object, holder) : -1;
}

/* Destroys the object on failure, and leaves its data alone. */
static hid_t
register_object(H5I_type_t type, struct vol_object *object, enum id_holder holder)
{
    TRY_POINTER(object);
    hid_t id = type == H5I_DATATYPE ? register_committed_type(object, holder) : id_register(type, object, holder);
    if (UNLIKELY(id < 0))
        vol_object_destroy(object);
    return id;
}

hid_t
vol_register(H5I_type_t type, struct connector *connector, void *data, enum id_holder holder)
{
    hid_t id = register_object(type, vol_object_create(connector, data), holder);
    if (UNLIKELY(id < 0)) {
        bool is_native = vol_object_is_native(&(struct vol_object){data, connector});
        if (vol_close_data(connector, data, type, NULL) < 0 && is_native)
            unwrap(connector, data);
    }
    return id;
}

hid_t
vol_wrap_register(H5I_type_t type, void *data, enum id_holder holder)
{
    const struct wrap_context *context = this_thread.call->wrap_context;
    if (LIKELY(!context || !context->data))
        return register_object(type, vol_object_create(context ? context->connector : native_connector, data), holder);
    void *wrapped = CONNECTOR_CALL(context->connector, wrap_cls.wrap_object, data, type, context->data);
    if (!wrapped)
        return FAIL(VOL, CANTCREATE, "cannot wrap the object");
    hid_t id = register_object(type, vol_object_create(context->connector, wrapped), holder);
    if (id < 0)
        unwrap(context->connector, wrapped);
    return id;
}

hid_t
vol_file_id(struct vol_object *object, H5I_type_t type, enum id_holder holder)
{
    void *file = NULL;
    H5VL_loc_params_t self = {.obj_type = type, .type = H5VL_OBJECT_BY_SELF};
    H5VL_object_get_args_t args = {H5VL_OBJECT_GET_FILE, .args.get_file = {&file}};
    TRY(VOL_CALL(object, object_cls.get, &self, &args, VOL_DXPL, NULL));
    VECTOR_EACH (entry, &id_tables[H5I_FILE].entries)
        if (entry->id && !entry->future && vol_object_terminal(entry->object) == file)
            return id_retain(entry->id, holder) < 0 ? -1 : entry->id;
    AUTO(vol_scope) scope = {0};
    TRY(vol_scope_open(&scope, object, true, NULL));
    hid_t id = vol_wrap_register(H5I_FILE, file, holder);
    if (id >= 0 && vol_object_is_native(object))
        file_hold(file);
    return id;
}

char *
vol_file_name(hid_t id)
{
    struct vol_object *object = vol_object_from_any_id(id);
    size_t length = 0;
    H5VL_file_get_args_t args = {H5VL_FILE_GET_NAME, .args.get_name = {id_type(id), 0, NULL, &length}};
    if (!object || VOL_CALL(object, file_cls.get, &args, VOL_DXPL, NULL) < 0)
        return NULL;
    AUTO_FREE char *name = memory_zeroed(length + 1, 1);
    args.args.get_name = (H5VL_file_get_name_args_t){id_type(id), length + 1, name, &length};
    return name && VOL_CALL(object, file_cls.get, &args, VOL_DXPL, NULL) >= 0 ? TAKE(name) : NULL;
}

static const struct type_file *
find_type_file(unsigned long number)
{
    for (const struct shared_file *shared = file_list(); shared; shared = shared->next)
        if (shared->number == number)
            return &shared->objects.type_file;
    return FAIL_NULL(DATATYPE, BADFILE, "the file whose stored form the datatype has is closed");
}

int
vol_module_init(void)
{
    id_type_create(H5I_FILE, close_file);
    id_type_create(H5I_GROUP, close_group);
    id_type_create(H5I_DATASET, close_dataset);
    id_type_create(H5I_ATTR, close_attribute);
    type_hooks.close_committed = close_committed_type;
    type_hooks.file_name = vol_file_name;
    type_hooks.find_file = find_type_file;
    native_install_hooks();
    return connectors_init();
}

static int
compare_opening_order(const void *a, const void *b)
{
    return COMPARE((*(struct file *const *)a)->shared->number, (*(struct file *const *)b)->shared->number);
}

/*
 * Ranks may have opened their objects in different orders, and the last object of a file would close it. So the files
 * are kept open until no object is left.
 */
int
vol_close_all(void)
{
    size_t depth = error_depth();
    VECTOR(struct file *) files = {0};
    for (const struct shared_file *shared = file_list(); shared; shared = shared->next)
        if (VECTOR_PUSH(&files, shared->handles) >= 0)
            file_retain(shared->handles);
    if (files.count)
        qsort(files.items, files.count, sizeof *files.items, compare_opening_order);

    AUTO(id_list) types = {0};
    id_list_init(&types, H5I_DATATYPE, ID_LIBRARY);
    for (size_t i = 0; i < types.count; i++) {
        struct type_handle *handle = id_object(types.ids[i], H5I_DATATYPE);
        struct vol_object *object = handle ? TAKE(handle->committed) : NULL;
        if (object && close_committed_type(object, NULL) < 0)
            vol_object_destroy(object);
    }
    for (size_t i = 0; object_types[i] != H5I_FILE; i++)
        id_type_clear(object_types[i], true);
    VECTOR_EACH (file, &files)
        file_drop(*file);
    free(files.items);
    id_type_clear(H5I_FILE, true);
    return error_depth() > depth ? FAIL(FILE, CANTCLOSEFILE, "cannot close the files that the program left open") : 0;
}

void
vol_module_shutdown(void)
{
    for (size_t i = 0; i < COUNT_OF(object_types); i++)
        id_type_destroy(object_types[i]);
    connectors_shutdown();
}
