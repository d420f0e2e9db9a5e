/*
 * The arguments that many public calls share: locations, property lists, names and event sets. A check that fails has
 * pushed the error that names the argument, so a caller only passes it up.
 */
#ifndef API_ARGUMENTS_H
#define API_ARGUMENTS_H

#include "api/api.h"
#include "plist/plist.h"
#include "trace/recorder.h"
#include "vol/vol.h"

/* Where a call acts, as a connector wants to hear it. */
struct place {
    hid_t id;
    struct vol_object *object;
    H5VL_loc_params_t params;
};

int place_self(hid_t id, struct place *place);
/* The same for a file or a group only. */
int place_group(hid_t id, struct place *place);
/* These check the name, and treat the link access list as argument_access_list does. */
int place_by_name(hid_t id, const char *name, hid_t lapl_id, bool is_collective, struct place *place);
int place_by_index(hid_t id, const char *name, H5_index_t index, H5_iter_order_t order, hsize_t n, hid_t lapl_id,
                   bool is_collective, struct place *place);
int place_by_token(hid_t id, H5O_token_t *token, struct place *place);

/* The path from the ID, or NULL. */
static inline const char *
place_path(const struct place *place)
{
    return place->params.type == H5VL_OBJECT_BY_NAME  ? place->params.loc_data.loc_by_name.name
           : place->params.type == H5VL_OBJECT_BY_IDX ? place->params.loc_data.loc_by_idx.name
                                                      : NULL;
}

/* Fails unless one connector serves both. */
int argument_same_connector(const struct vol_object *a, const struct vol_object *b);

/* Fails unless the text is there and not empty. what is the parameter's name. */
int argument_name(const char *text, const char *what);
int argument_order(H5_index_t index, H5_iter_order_t order);

/* Checks a list's class and replaces H5P_DEFAULT by the default list: ARGUMENT_LIST(&lcpl_id, LINK_CREATE). */
#define ARGUMENT_LIST(id, class) plist_resolve(id, PLIST_##class)
/*
 * The same for an access list, which also enters the call's context. is_collective says that every rank makes this
 * call whatever the list says, as they do when it changes the file.
 */
#define ARGUMENT_ACCESS_LIST(id, class, is_collective) argument_access_list(id, PLIST_##class, is_collective)

int argument_access_list_enter(hid_t id, enum plist_kind kind);

static inline int
argument_access_list(hid_t *id, enum plist_kind kind, bool is_collective)
{
    this_thread.call->collective_metadata |= is_collective;
    if (*id != H5P_DEFAULT)
        return argument_access_list_enter(*id, kind);
    *id = plist_defaults[kind]->id;
    return 0;
}

/* Checks a transfer list, replaces H5P_DEFAULT, and enters the list in the call's context. */
int argument_transfer_list(hid_t *id);

/* Fails if the pointer is NULL. */
#define ARGUMENT_GIVEN(pointer) ((pointer) ? 0 : FAIL(ARGS, BADVALUE, #pointer " parameter cannot be NULL"))

/* Yields the result, and if that is negative pushes the call's outermost error. */
#define OR_FAIL(result, major, minor, ...)         \
    __extension__({                                \
        __auto_type outcome_ = (result);           \
        if (UNLIKELY(outcome_ < 0))                \
            (void)FAIL(major, minor, __VA_ARGS__); \
        outcome_;                                  \
    })

/* As OR_FAIL for a connector's method, which may fail with any negative value. Yields 0 or -1. */
#define VOL_DO(major, minor, what, ...) (VOL_CALL(__VA_ARGS__) < 0 ? FAIL(major, minor, what) : 0)

/* AUTO(pin) pin = pin_id(id); keeps a live ID's object open while a callback or another thread may close the ID. */
struct UNUSED pin {
    hid_t id;
};

static inline struct pin
pin_id(hid_t id)
{
    return (struct pin){id_pin(id) ? id : 0};
}

static inline void
pin_release(const struct pin *pin)
{
    id_unpin(pin->id);
}

/* An ID that was made for the application, but that the library only looks at and closes at scope exit. */
struct owned_id {
    hid_t id;
};

static inline void
owned_id_release(const struct owned_id *owned)
{
    if (owned->id > 0)
        id_release(owned->id, ID_APPLICATION);
}

/*
 * The event-set side of an _async call. The work is one function that takes a struct event *, NULL from the plain
 * call and EVENT(es_id) from the other. It hands event_request(event) to the connector, then calls event_track.
 */
struct event {
    hid_t set_id;
    const char *api_name, *app_file, *app_func;
    unsigned app_line;
    void *token;
    struct call_arguments arguments;
};

#define EVENT(es_id) (&(struct event){es_id, __func__, app_file, app_func, app_line, NULL, call_arguments})

/* Programs match the outermost messages of some calls, which hold this word. */
#define EVENT_MANNER(event) ((event) ? "asynchronously" : "synchronously")

int event_set_insert(const struct event *event, struct connector *connector);

static inline void **
event_request(struct event *event)
{
    return event && event->set_id != H5ES_NONE ? &event->token : NULL;
}

static inline int
event_track(struct event *event, struct connector *connector)
{
    return UNLIKELY(event && event->token) ? event_set_insert(event, connector) : 0;
}

/* Gives the application an ID for what the connector opened, and tracks the request. */
hid_t api_register(H5I_type_t type, struct connector *connector, void *data, struct event *event);

/* Drops the application's reference to a file, group, dataset, attribute or datatype ID, and tracks the request. */
int api_close(hid_t id, struct event *event);

/* H5Fopen and H5Aopen without their outer errors, for references. */
hid_t api_open_file(const char *name, unsigned flags, hid_t fapl_id, struct event *event);
hid_t api_open_attribute(const struct place *place, const char *name, hid_t aapl_id, struct event *event);

/* A method that hands the connector an event's request: EVENT_CALL(event, object, dataset_cls.get, &args, VOL_DXPL). */
#define EVENT_CALL(event, object, method, ...) \
    (VOL_CALL(object, method, __VA_ARGS__, event_request(event)) < 0 ? -1 : event_track(event, (object)->connector))

#endif
