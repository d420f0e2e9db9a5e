/* Groups. The old calls on a group's links are in H5Gold.c. */
#include "api/arguments.h"
#include "plist/gcpl.h"

/* A NULL name makes a group that no link leads to. */
static hid_t
create_group(hid_t loc_id, const char *name, hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id, struct event *event)
{
    struct place place;
    TRY(place_self(loc_id, &place));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    TRY(ARGUMENT_LIST(&gcpl_id, GROUP_CREATE));
    TRY(ARGUMENT_ACCESS_LIST(&gapl_id, GROUP_ACCESS, true));
    RECORD_CALL(H5Gcreate, loc_id, name);
    void *data = VOL_CALL(place.object, group_cls.create, &place.params, name, lcpl_id, gcpl_id, gapl_id, VOL_DXPL,
                          event_request(event));
    return api_register(H5I_GROUP, place.object->connector, data, event);
}

static hid_t
create_named_group(hid_t loc_id, const char *name, hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id, struct event *event)
{
    hid_t id = argument_name(name, "name") < 0 ? -1 : create_group(loc_id, name, lcpl_id, gcpl_id, gapl_id, event);
    return OR_FAIL(id, SYM, CANTCREATE, "unable to %s create group", EVENT_MANNER(event));
}

hid_t
H5Gcreate2(hid_t loc_id, const char *name, hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "i*siii", loc_id, name, lcpl_id, gcpl_id, gapl_id);
    API_RETURN(create_named_group(loc_id, name, lcpl_id, gcpl_id, gapl_id, NULL));
}

hid_t
H5Gcreate_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE9("i", "*s*sIui*siiii", app_file, app_func, app_line, loc_id, name, lcpl_id, gcpl_id, gapl_id, es_id);
    API_RETURN(create_named_group(loc_id, name, lcpl_id, gcpl_id, gapl_id, EVENT(es_id)));
}

hid_t
H5Gcreate_anon(hid_t loc_id, hid_t gcpl_id, hid_t gapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "iii", loc_id, gcpl_id, gapl_id);
    TRY_POINTER(vol_object_from_any_id(loc_id));
    API_RETURN(OR_FAIL(create_group(loc_id, NULL, H5P_DEFAULT, gcpl_id, gapl_id, NULL), SYM, CANTINIT,
                       "unable to create group"));
}

hid_t
H5Gcreate1(hid_t loc_id, const char *name, size_t size_hint)
{
    API_ENTER(-1);
    H5TRACE3("i", "i*sz", loc_id, name, size_hint);
    TRY(argument_name(name, "name"));
    if (size_hint > UINT32_MAX)
        return FAIL(ARGS, BADVALUE, "size_hint must be below 4 GiB");
    TRY_POINTER(vol_object_from_any_id(loc_id));
    AUTO(pin) gcpl = {H5P_DEFAULT};
    if (size_hint) {
        struct gcpl settings = *gcpl_from_id(H5P_DEFAULT);
        settings.group.local_heap_hint = (uint32_t)size_hint;
        TRY(gcpl.id = plist_from_settings(PLIST_GROUP_CREATE, &settings, ID_LIBRARY));
    }
    API_RETURN(OR_FAIL(create_group(loc_id, name, H5P_DEFAULT, gcpl.id, H5P_DEFAULT, NULL), SYM, CANTINIT,
                       "unable to create group"));
}

static hid_t
open_group(hid_t loc_id, const char *name, hid_t gapl_id, struct event *event)
{
    struct place place;
    TRY(argument_name(name, "name"));
    TRY(place_self(loc_id, &place));
    TRY(ARGUMENT_ACCESS_LIST(&gapl_id, GROUP_ACCESS, false));
    RECORD_CALL(H5Gopen, loc_id, name);
    void *data = VOL_CALL(place.object, group_cls.open, &place.params, name, gapl_id, VOL_DXPL, event_request(event));
    return api_register(H5I_GROUP, place.object->connector, data, event);
}

hid_t
H5Gopen2(hid_t loc_id, const char *name, hid_t gapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "i*si", loc_id, name, gapl_id);
    API_RETURN(OR_FAIL(open_group(loc_id, name, gapl_id, NULL), SYM, CANTCREATE, "unable to synchronously open group"));
}

hid_t
H5Gopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
              hid_t gapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIui*sii", app_file, app_func, app_line, loc_id, name, gapl_id, es_id);
    API_RETURN(OR_FAIL(open_group(loc_id, name, gapl_id, EVENT(es_id)), SYM, CANTCREATE,
                       "unable to asynchronously open group"));
}

hid_t
H5Gopen1(hid_t loc_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("i", "i*s", loc_id, name);
    TRY(argument_name(name, "name"));
    TRY_POINTER(vol_object_from_any_id(loc_id));
    API_RETURN(OR_FAIL(open_group(loc_id, name, H5P_DEFAULT, NULL), SYM, CANTOPENOBJ, "unable to open group"));
}

static int
close_group(hid_t group_id, struct event *event)
{
    if (id_type(group_id) != H5I_GROUP)
        return FAIL(ARGS, BADTYPE, "not a group ID");
    RECORD_CALL(H5Gclose, group_id, NULL);
    return OR_FAIL(api_close(group_id, event), SYM, CANTDEC, "cannot close the group");
}

herr_t
H5Gclose(hid_t group_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", group_id);
    API_RETURN(close_group(group_id, NULL));
}

herr_t
H5Gclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t group_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, group_id, es_id);
    API_RETURN(close_group(group_id, EVENT(es_id)));
}

hid_t
H5Gget_create_plist(hid_t group_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", group_id);
    struct vol_object *group = vol_object_from_id(group_id, H5I_GROUP);
    TRY_POINTER(group);
    H5VL_group_get_args_t args = {H5VL_GROUP_GET_GCPL, .args.get_gcpl = {H5I_INVALID_HID}};
    TRY(VOL_DO(SYM, CANTGET, "cannot get the group's creation list", group, group_cls.get, &args, VOL_DXPL, NULL));
    API_RETURN(args.args.get_gcpl.gcpl_id);
}

/* place_status is the result of finding the place. */
static int
get_info(int place_status, const struct place *place, H5G_info_t *info, struct event *event)
{
    if (place_status >= 0 && ARGUMENT_GIVEN(info) >= 0) {
        H5VL_group_get_args_t args = {H5VL_GROUP_GET_INFO, .args.get_info = {place->params, info}};
        if (EVENT_CALL(event, place->object, group_cls.get, &args, VOL_DXPL) >= 0)
            return 0;
    }
    return FAIL(SYM, CANTGET, "cannot describe the group");
}

herr_t
H5Gget_info(hid_t loc_id, H5G_info_t *ginfo)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", loc_id, ginfo);
    struct place place;
    API_RETURN(get_info(place_group(loc_id, &place), &place, ginfo, NULL));
}

herr_t
H5Gget_info_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, H5G_info_t *ginfo,
                  hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "*s*sIui*#i", app_file, app_func, app_line, loc_id, ginfo, es_id);
    struct place place;
    API_RETURN(get_info(place_group(loc_id, &place), &place, ginfo, EVENT(es_id)));
}

herr_t
H5Gget_info_by_name(hid_t loc_id, const char *name, H5G_info_t *ginfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*s*#i", loc_id, name, ginfo, lapl_id);
    struct place place;
    API_RETURN(get_info(place_by_name(loc_id, name, lapl_id, false, &place), &place, ginfo, NULL));
}

herr_t
H5Gget_info_by_name_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                          H5G_info_t *ginfo, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "*s*sIui*s*#ii", app_file, app_func, app_line, loc_id, name, ginfo, lapl_id, es_id);
    struct place place;
    API_RETURN(get_info(place_by_name(loc_id, name, lapl_id, false, &place), &place, ginfo, EVENT(es_id)));
}

herr_t
H5Gget_info_by_idx(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                   H5G_info_t *ginfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoh*#i", loc_id, group_name, idx_type, order, n, ginfo, lapl_id);
    struct place place;
    int status = place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place);
    API_RETURN(get_info(status, &place, ginfo, NULL));
}

herr_t
H5Gget_info_by_idx_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id,
                         const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                         H5G_info_t *ginfo, hid_t lapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE11("e", "*s*sIui*sIiIoh*#ii", app_file, app_func, app_line, loc_id, group_name, idx_type, order, n, ginfo,
              lapl_id, es_id);
    struct place place;
    int status = place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place);
    API_RETURN(get_info(status, &place, ginfo, EVENT(es_id)));
}

herr_t
H5Gflush(hid_t group_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", group_id);
    struct vol_object *group = vol_object_from_id(group_id, H5I_GROUP);
    TRY_POINTER(group);
    RECORD_CALL(H5Gflush, group_id, NULL);
    call_.collective_metadata = true;
    AUTO(pin) pin = pin_id(group_id);
    H5VL_group_specific_args_t args = {H5VL_GROUP_FLUSH, .args.flush = {group_id}};
    API_RETURN(VOL_DO(SYM, CANTFLUSH, "cannot flush the group", group, group_cls.specific, &args, VOL_DXPL, NULL));
}

herr_t
H5Grefresh(hid_t group_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", group_id);
    struct vol_object *group = vol_object_from_id(group_id, H5I_GROUP);
    TRY_POINTER(group);
    H5VL_group_specific_args_t args = {H5VL_GROUP_REFRESH, .args.refresh = {group_id}};
    API_RETURN(VOL_DO(SYM, CANTLOAD, "cannot refresh the group", group, group_cls.specific, &args, VOL_DXPL, NULL));
}
