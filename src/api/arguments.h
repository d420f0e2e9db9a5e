/* The arguments that many public calls share: locations, property lists, names and event sets. */
#ifndef API_ARGUMENTS_H
#define API_ARGUMENTS_H

#include "api/api.h"
#include "vol/vol.h"

/* Where a call acts, as a connector wants to hear it. */
struct place {
    struct vol_object *object;
    H5VL_loc_params_t params;
};

int place_self(hid_t id, struct place *place);
/* These check the name, and treat the link access list as argument_access_list does. */
int place_by_name(hid_t id, const char *name, hid_t lapl_id, bool is_collective, struct place *place);
int place_by_index(hid_t id, const char *name, H5_index_t index, H5_iter_order_t order, hsize_t n, hid_t lapl_id,
                   bool is_collective, struct place *place);
int place_by_token(hid_t id, H5O_token_t *token, struct place *place);

/* Fails unless the text is there and not empty. what is the parameter's name. */
int argument_name(const char *text, const char *what);
int argument_order(H5_index_t index, H5_iter_order_t order);

/*
 * Replaces H5P_DEFAULT by the default list of a class, and otherwise checks that the list is of that class. The class
 * is the middle of its global's name: ARGUMENT_LIST(&lcpl_id, LINK_CREATE).
 */
#define ARGUMENT_LIST(id, class) argument_list(id, H5P_CLS_##class##_ID_g, H5P_LST_##class##_ID_g)
/*
 * The same for an access list, which also enters the call's context. is_collective says that every rank makes this
 * call whatever the list says, as they do when it changes the file.
 */
#define ARGUMENT_ACCESS_LIST(id, class, is_collective) \
    argument_access_list(id, H5P_CLS_##class##_ID_g, H5P_LST_##class##_ID_g, is_collective)

int argument_list_check(hid_t id, hid_t class_id);
int argument_access_list_enter(hid_t id, hid_t class_id);

static inline int
argument_list(hid_t *id, hid_t class_id, hid_t default_id)
{
    if (*id != H5P_DEFAULT)
        return argument_list_check(*id, class_id);
    *id = default_id;
    return 0;
}

static inline int
argument_access_list(hid_t *id, hid_t class_id, hid_t default_id, bool is_collective)
{
    this_thread.call->collective_metadata |= is_collective;
    if (*id != H5P_DEFAULT)
        return argument_access_list_enter(*id, class_id);
    *id = default_id;
    return 0;
}

/* AUTO(pin) pin = pin_id(id); keeps a live ID's object open while a callback or another thread may close the ID. */
struct pin {
    hid_t id;
};

static inline struct pin
pin_id(hid_t id)
{
    struct id_entry *entry = id_entry(id);
    if (entry)
        entry->count++;
    return (struct pin){entry ? id : 0};
}

static inline void
pin_release(struct pin *pin)
{
    struct id_entry *entry = id_entry(pin->id);
    if (entry && entry->count > 1)
        entry->count--;
    else if (entry)
        id_release(pin->id, ID_LIBRARY);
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
};

#define EVENT(es_id) (&(struct event){es_id, __func__, app_file, app_func, app_line, NULL})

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

#endif
