#include "api/arguments.h"

#include "plist/fapl.h"
#include "plist/lapl.h"

int
argument_name(const char *text, const char *what)
{
    if (!text)
        return FAIL(ARGS, BADVALUE, "%s parameter cannot be NULL", what);
    return *text ? 0 : FAIL(ARGS, BADVALUE, "%s parameter cannot be an empty string", what);
}

int
argument_order(H5_index_t index, H5_iter_order_t order)
{
    if (index <= H5_INDEX_UNKNOWN || index >= H5_INDEX_N)
        return FAIL(ARGS, BADVALUE, "%d is not an index type", (int)index);
    if (order <= H5_ITER_UNKNOWN || order >= H5_ITER_N)
        return FAIL(ARGS, BADVALUE, "%d is not an iteration order", (int)order);
    return 0;
}

int
argument_same_connector(const struct vol_object *a, const struct vol_object *b)
{
    if (a->connector != b->connector)
        return FAIL(ARGS, BADTYPE, "the objects are reached through different VOL connectors");
    return 0;
}

int
argument_access_list_enter(hid_t id, enum plist_kind kind)
{
    struct call *call = this_thread.call;
    if (kind == PLIST_FILE_ACCESS) {
        const struct fapl *fapl = fapl_from_id(id);
        TRY_POINTER(fapl);
        call->collective_metadata |= fapl->collective_metadata_reads > 0;
        return 0;
    }
    /* Only datasets have access settings of their own, so for other objects any link access list will do. */
    const struct lapl *lapl = plist_own_settings(id, kind == PLIST_DATASET_ACCESS ? kind : PLIST_LINK_ACCESS);
    TRY_POINTER(lapl);
    call->lapl_id = id;
    call->collective_metadata |= lapl->collective_metadata > 0;
    return 0;
}

int
argument_transfer_list(hid_t *id)
{
    this_thread.call->dxpl_id = *id;
    return ARGUMENT_LIST(id, DATASET_XFER);
}

int
place_self(hid_t id, struct place *place)
{
    TRY_POINTER(place->object = vol_object_from_any_id(id));
    place->id = id;
    place->params = (H5VL_loc_params_t){.obj_type = id_type(id), .type = H5VL_OBJECT_BY_SELF};
    return 0;
}

int
place_group(hid_t id, struct place *place)
{
    if (id_type(id) != H5I_FILE && id_type(id) != H5I_GROUP)
        return FAIL(ARGS, BADTYPE, "not a file or group ID");
    return place_self(id, place);
}

int
place_by_name(hid_t id, const char *name, hid_t lapl_id, bool is_collective, struct place *place)
{
    TRY(argument_name(name, "name"));
    TRY(ARGUMENT_ACCESS_LIST(&lapl_id, LINK_ACCESS, is_collective));
    TRY(place_self(id, place));
    place->params.type = H5VL_OBJECT_BY_NAME;
    place->params.loc_data.loc_by_name = (H5VL_loc_by_name_t){name, lapl_id};
    return 0;
}

int
place_by_index(hid_t id, const char *name, H5_index_t index, H5_iter_order_t order, hsize_t n, hid_t lapl_id,
               bool is_collective, struct place *place)
{
    TRY(argument_order(index, order));
    TRY(place_by_name(id, name, lapl_id, is_collective, place));
    lapl_id = place->params.loc_data.loc_by_name.lapl_id;
    place->params.type = H5VL_OBJECT_BY_IDX;
    place->params.loc_data.loc_by_idx = (H5VL_loc_by_idx_t){name, index, order, n, lapl_id};
    return 0;
}

int
place_by_token(hid_t id, H5O_token_t *token, struct place *place)
{
    TRY(place_self(id, place));
    place->params.type = H5VL_OBJECT_BY_TOKEN;
    place->params.loc_data.loc_by_token.token = token;
    return 0;
}

hid_t
api_register(H5I_type_t type, struct connector *connector, void *data, struct event *event)
{
    TRY_POINTER(data);
    hid_t id = vol_register(type, connector, data, ID_APPLICATION);
    if (id < 0 || event_track(event, connector) >= 0)
        return id;
    id_release(id, ID_APPLICATION);
    return -1;
}

int
api_close(hid_t id, struct event *event)
{
    const struct vol_object *object = event_request(event) ? vol_object_peek(id) : NULL;
    if (!object)
        return id_release(id, ID_APPLICATION) < 0 ? -1 : 0;
    struct connector *connector = object->connector;
    AUTO(pin) pin = pin_id(connector->id);
    TRY(id_release_async(id, ID_APPLICATION, event_request(event)));
    return event_track(event, connector);
}
