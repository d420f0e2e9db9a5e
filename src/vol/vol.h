/*
 * The boundary between the public calls and storage: connectors, the object behind an ID, and dispatch.
 *
 * Connectors get what stock's library would give them: IDs in place of H5P_DEFAULT, and a wrap context for as long as
 * a callback runs. The native connector needs no context, so a call to it is one test and one indirect call.
 */
#ifndef VOL_VOL_H
#define VOL_VOL_H

#include "base/call.h"
#include "base/id.h"

/* The object of an H5I_VOL ID. Every object, wrap context and access list that uses it holds a reference to the ID. */
struct connector {
    H5VL_class_t cls;
    hid_t id;
    bool is_native;
};

/* The object of a file, group, dataset or attribute ID, and the stored side of a committed datatype. */
struct vol_object {
    void *data;
    struct connector *connector;
};

extern struct connector *native_connector;

int vol_module_init(void);
/* Closes every object and file that has an ID, the files in an order on which all ranks agree. */
int vol_close_all(void);
void vol_module_shutdown(void);

/* These push an error and return NULL if the ID is something else. */
struct connector *connector_from_id(hid_t id);
struct vol_object *vol_object_from_any_id(hid_t id);
struct vol_object *vol_wrong_id(H5I_type_t type) __attribute__((cold));

/* For any type but H5I_DATATYPE. */
static inline struct vol_object *
vol_object_from_id(hid_t id, H5I_type_t type)
{
    struct vol_object *object = id_object(id, type);
    return LIKELY(object) ? object : vol_wrong_id(type);
}

/* As vol_object_from_any_id, but pushes no error. */
struct vol_object *vol_object_peek(hid_t id);

/* What the connector at the bottom of the stack knows the object as. */
void *vol_object_terminal(const struct vol_object *object);
/* Whether that connector is the native one. */
bool vol_object_is_native(const struct vol_object *object);
/* The native connector's object behind an ID, through any stack. NULL, with no error, if there is none. */
void *vol_native_object(hid_t id);

/* Neither opens nor closes the data. */
struct vol_object *vol_object_create(struct connector *connector, void *data);
void vol_object_destroy(struct vol_object *object);
/* Closes the data through its connector and, if that works, destroys the object. */
int vol_object_close(struct vol_object *object, H5I_type_t type, void **request);
/* The same for data that has no object yet. */
int vol_close_data(struct connector *connector, void *data, H5I_type_t type, void **request);

/* An ID for what a connector has just opened, a committed datatype too. On failure the data is closed. */
hid_t vol_register(H5I_type_t type, struct connector *connector, void *data, enum id_holder holder);

/*
 * An ID for what the bottom connector has opened on its own, as for a callback: the data is first wrapped by the
 * connectors that the current call came through. On failure the caller still owns the data.
 */
hid_t vol_wrap_register(H5I_type_t type, void *data, enum id_holder holder);

/* The ID of the file that holds the object, with a new reference. */
hid_t vol_file_id(struct vol_object *object, H5I_type_t type, enum id_holder holder);

/* The name of the file that an ID belongs to, to be freed. */
char *vol_file_name(hid_t id);

/* What the connectors of a stack need to wrap an object that the bottom one opens. Shared, and counted. */
struct wrap_context {
    size_t references;
    struct connector *connector;
    void *data;
};

/* Both accept NULL, which is the native connector's context. */
struct wrap_context *wrap_context_retain(struct wrap_context *context);
void wrap_context_drop(struct wrap_context *context);

/* While a scope is open, the current call has the wrap context of the scope's object. */
struct vol_scope {
    struct wrap_context *context;
    void *outer;
};

int vol_scope_open_stacked(struct vol_scope *scope, const struct vol_object *object, bool has_method,
                           const char *method);
void vol_scope_close_stacked(struct vol_scope *scope);

static inline int
vol_scope_open(struct vol_scope *scope, const struct vol_object *object, bool has_method, const char *method)
{
    return LIKELY(object->connector->is_native && has_method)
               ? 0
               : vol_scope_open_stacked(scope, object, has_method, method);
}

static inline void
vol_scope_release(struct vol_scope *scope)
{
    if (UNLIKELY(scope->context))
        vol_scope_close_stacked(scope);
}

#define VOL_FAILURE(expression) _Generic((expression), void * : NULL, default : -1)

/*
 * Calls a method of the object's connector with exactly these arguments, and yields its result:
 * VOL_CALL_WITH(object, dataset_cls.read, count, datasets, ...).
 */
#define VOL_CALL_WITH(object, method, ...)                                                                \
    __extension__({                                                                                       \
        AUTO(vol_scope) scope_ = {0};                                                                     \
        __auto_type method_ = (object)->connector->cls.method;                                            \
        vol_scope_open(&scope_, object, method_ != NULL, #method) < 0 ? VOL_FAILURE(method_(__VA_ARGS__)) \
                                                                      : method_(__VA_ARGS__);             \
    })

/* For the methods whose first argument is the object's data: VOL_CALL(object, dataset_cls.get, &args, VOL_DXPL, NULL).
 */
#define VOL_CALL(object, method, ...) VOL_CALL_WITH(object, method, (object)->data, __VA_ARGS__)

/* The transfer list of a call that takes none. */
#define VOL_DXPL H5P_LST_DATASET_XFER_ID_g

#endif
