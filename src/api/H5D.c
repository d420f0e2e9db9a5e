/* Creating, opening, describing and resizing datasets. */
#include "api/arguments.h"
#include "api/datatype.h"
#include "api/tracing.h"
#include "space/space.h"

/* A NULL name makes a dataset that no link leads to. */
static hid_t
create_dataset(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t lcpl_id, hid_t dcpl_id,
               hid_t dapl_id, struct event *event)
{
    struct place place;
    TRY(place_self(loc_id, &place));
    TRY(ARGUMENT_LIST(&lcpl_id, LINK_CREATE));
    TRY(ARGUMENT_LIST(&dcpl_id, DATASET_CREATE));
    TRY(ARGUMENT_ACCESS_LIST(&dapl_id, DATASET_ACCESS, true));
    RECORD_CALL(H5Dcreate, loc_id, name);
    void *data = VOL_CALL(place.object, dataset_cls.create, &place.params, name, lcpl_id, type_id, space_id, dcpl_id,
                          dapl_id, VOL_DXPL, event_request(event));
    return api_register(H5I_DATASET, place.object->connector, data, event);
}

static hid_t
create_named_dataset(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t lcpl_id, hid_t dcpl_id,
                     hid_t dapl_id, struct event *event)
{
    hid_t id = argument_name(name, "name") < 0
                   ? -1
                   : create_dataset(loc_id, name, type_id, space_id, lcpl_id, dcpl_id, dapl_id, event);
    return OR_FAIL(id, DATASET, CANTCREATE, "unable to %s create dataset", EVENT_MANNER(event));
}

hid_t
H5Dcreate2(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t lcpl_id, hid_t dcpl_id, hid_t dapl_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "i*siiiii", loc_id, name, type_id, space_id, lcpl_id, dcpl_id, dapl_id);
    API_RETURN(create_named_dataset(loc_id, name, type_id, space_id, lcpl_id, dcpl_id, dapl_id, NULL));
}

hid_t
H5Dcreate_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
                hid_t type_id, hid_t space_id, hid_t lcpl_id, hid_t dcpl_id, hid_t dapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE11("i", "*s*sIui*siiiiii", app_file, app_func, app_line, loc_id, name, type_id, space_id, lcpl_id, dcpl_id,
              dapl_id, es_id);
    API_RETURN(create_named_dataset(loc_id, name, type_id, space_id, lcpl_id, dcpl_id, dapl_id, EVENT(es_id)));
}

/* For the calls without a link creation list, whose errors have other codes. */
static hid_t
create_plain_dataset(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t dcpl_id, hid_t dapl_id)
{
    TRY_POINTER(vol_object_from_any_id(loc_id));
    TRY(ARGUMENT_LIST(&dcpl_id, DATASET_CREATE));
    return OR_FAIL(create_dataset(loc_id, name, type_id, space_id, H5P_DEFAULT, dcpl_id, dapl_id, NULL), DATASET,
                   CANTINIT, "unable to create dataset");
}

hid_t
H5Dcreate1(hid_t loc_id, const char *name, hid_t type_id, hid_t space_id, hid_t dcpl_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "i*siii", loc_id, name, type_id, space_id, dcpl_id);
    TRY(argument_name(name, "name"));
    API_RETURN(create_plain_dataset(loc_id, name, type_id, space_id, dcpl_id, H5P_DEFAULT));
}

hid_t
H5Dcreate_anon(hid_t loc_id, hid_t type_id, hid_t space_id, hid_t dcpl_id, hid_t dapl_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "iiiii", loc_id, type_id, space_id, dcpl_id, dapl_id);
    TRY(ARGUMENT_LIST(&dapl_id, DATASET_ACCESS));
    API_RETURN(create_plain_dataset(loc_id, NULL, type_id, space_id, dcpl_id, dapl_id));
}

static hid_t
open_dataset(hid_t loc_id, const char *name, hid_t dapl_id, struct event *event)
{
    struct place place;
    hid_t id = -1;
    if (argument_name(name, "name") >= 0 && place_self(loc_id, &place) >= 0 &&
        ARGUMENT_ACCESS_LIST(&dapl_id, DATASET_ACCESS, false) >= 0) {
        RECORD_CALL(H5Dopen, loc_id, name);
        void *data =
            VOL_CALL(place.object, dataset_cls.open, &place.params, name, dapl_id, VOL_DXPL, event_request(event));
        id = api_register(H5I_DATASET, place.object->connector, data, event);
    }
    return OR_FAIL(id, DATASET, CANTOPENOBJ, "unable to %s open dataset", EVENT_MANNER(event));
}

hid_t
H5Dopen2(hid_t loc_id, const char *name, hid_t dapl_id)
{
    API_ENTER(-1);
    H5TRACE3("i", "i*si", loc_id, name, dapl_id);
    API_RETURN(open_dataset(loc_id, name, dapl_id, NULL));
}

hid_t
H5Dopen_async(const char *app_file, const char *app_func, unsigned app_line, hid_t loc_id, const char *name,
              hid_t dapl_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE7("i", "*s*sIui*sii", app_file, app_func, app_line, loc_id, name, dapl_id, es_id);
    API_RETURN(open_dataset(loc_id, name, dapl_id, EVENT(es_id)));
}

hid_t
H5Dopen1(hid_t loc_id, const char *name)
{
    API_ENTER(-1);
    H5TRACE2("i", "i*s", loc_id, name);
    TRY(argument_name(name, "name"));
    TRY_POINTER(vol_object_from_any_id(loc_id));
    API_RETURN(open_dataset(loc_id, name, H5P_DEFAULT, NULL));
}

static int
close_dataset(hid_t dset_id, struct event *event)
{
    TRY_POINTER(vol_object_from_id(dset_id, H5I_DATASET));
    RECORD(tracing_close_dataset(dset_id));
    return OR_FAIL(api_close(dset_id, event), DATASET, CANTDEC, "cannot close the dataset");
}

herr_t
H5Dclose(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", dset_id);
    API_RETURN(close_dataset(dset_id, NULL));
}

herr_t
H5Dclose_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*s*sIuii", app_file, app_func, app_line, dset_id, es_id);
    API_RETURN(close_dataset(dset_id, EVENT(es_id)));
}

static int
dataset_get(hid_t dset_id, H5VL_dataset_get_args_t *args, struct event *event)
{
    struct vol_object *dataset = vol_object_from_id(dset_id, H5I_DATASET);
    TRY_POINTER(dataset);
    return OR_FAIL(EVENT_CALL(event, dataset, dataset_cls.get, args, VOL_DXPL), DATASET, CANTGET,
                   "cannot describe the dataset");
}

static hid_t
get_space(hid_t dset_id, struct event *event)
{
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_SPACE, .args.get_space = {H5I_INVALID_HID}};
    if (dataset_get(dset_id, &args, event) < 0)
        return FAIL(DATASET, CANTGET, "unable to %s get dataspace", EVENT_MANNER(event));
    return args.args.get_space.space_id;
}

hid_t
H5Dget_space(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", dset_id);
    API_RETURN(get_space(dset_id, NULL));
}

hid_t
H5Dget_space_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id, hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE5("i", "*s*sIuii", app_file, app_func, app_line, dset_id, es_id);
    API_RETURN(get_space(dset_id, EVENT(es_id)));
}

herr_t
H5Dget_space_status(hid_t dset_id, H5D_space_status_t *allocation)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Ds", dset_id, allocation);
    TRY(ARGUMENT_GIVEN(allocation));
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_SPACE_STATUS, .args.get_space_status = {allocation}};
    API_RETURN(dataset_get(dset_id, &args, NULL));
}

hid_t
H5Dget_type(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", dset_id);
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_TYPE, .args.get_type = {H5I_INVALID_HID}};
    TRY(dataset_get(dset_id, &args, NULL));
    API_RETURN(args.args.get_type.type_id);
}

hid_t
H5Dget_create_plist(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", dset_id);
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_DCPL, .args.get_dcpl = {H5I_INVALID_HID}};
    TRY(dataset_get(dset_id, &args, NULL));
    API_RETURN(args.args.get_dcpl.dcpl_id);
}

hid_t
H5Dget_access_plist(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", dset_id);
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_DAPL, .args.get_dapl = {H5I_INVALID_HID}};
    TRY(dataset_get(dset_id, &args, NULL));
    API_RETURN(args.args.get_dapl.dapl_id);
}

hsize_t
H5Dget_storage_size(hid_t dset_id)
{
    API_ENTER(0);
    H5TRACE1("h", "i", dset_id);
    hsize_t nbytes = 0;
    H5VL_dataset_get_args_t args = {H5VL_DATASET_GET_STORAGE_SIZE, .args.get_storage_size = {&nbytes}};
    API_RETURN(dataset_get(dset_id, &args, NULL) < 0 ? 0 : nbytes);
}

static int
set_extent(hid_t dset_id, const hsize_t *size, struct event *event)
{
    struct vol_object *dataset = vol_object_from_id(dset_id, H5I_DATASET);
    RECORD_CALL(H5Dset_extent, dset_id, NULL);
    this_thread.call->collective_metadata = true;
    AUTO(pin) pin = pin_id(dset_id);
    H5VL_dataset_specific_args_t args = {H5VL_DATASET_SET_EXTENT, .args.set_extent = {size}};
    if (!dataset || ARGUMENT_GIVEN(size) < 0 || EVENT_CALL(event, dataset, dataset_cls.specific, &args, VOL_DXPL) < 0)
        return FAIL(DATASET, CANTSET, "unable to %s change a dataset's dimensions", EVENT_MANNER(event));
    return 0;
}

herr_t
H5Dset_extent(hid_t dset_id, const hsize_t size[])
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", dset_id, size);
    API_RETURN(set_extent(dset_id, size, NULL));
}

herr_t
H5Dset_extent_async(const char *app_file, const char *app_func, unsigned app_line, hid_t dset_id, const hsize_t size[],
                    hid_t es_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "*s*sIui*hi", app_file, app_func, app_line, dset_id, size, es_id);
    API_RETURN(set_extent(dset_id, size, EVENT(es_id)));
}

herr_t
H5Dextend(hid_t dset_id, const hsize_t size[])
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", dset_id, size);
    TRY_POINTER(vol_object_from_id(dset_id, H5I_DATASET));
    TRY(ARGUMENT_GIVEN(size));
    AUTO(owned_id) space_id = {get_space(dset_id, NULL)};
    const struct space *space = space_id.id < 0 ? NULL : space_from_id(space_id.id);
    TRY_POINTER(space);
    hsize_t dims[H5S_MAX_RANK];
    for (unsigned i = 0; i < space->rank; i++)
        dims[i] = MAX(size[i], space->dims[i]);
    API_RETURN(set_extent(dset_id, dims, NULL));
}

herr_t
H5Dflush(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", dset_id);
    struct vol_object *dataset = vol_object_from_id(dset_id, H5I_DATASET);
    TRY_POINTER(dataset);
    RECORD_CALL(H5Dflush, dset_id, NULL);
    call_.collective_metadata = true;
    AUTO(pin) pin = pin_id(dset_id);
    H5VL_dataset_specific_args_t args = {H5VL_DATASET_FLUSH, .args.flush = {dset_id}};
    API_RETURN(
        VOL_DO(DATASET, CANTFLUSH, "cannot flush the dataset", dataset, dataset_cls.specific, &args, VOL_DXPL, NULL));
}

herr_t
H5Drefresh(hid_t dset_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", dset_id);
    struct vol_object *dataset = vol_object_from_id(dset_id, H5I_DATASET);
    TRY_POINTER(dataset);
    RECORD_CALL(H5Drefresh, dset_id, NULL);
    AUTO(pin) pin = pin_id(dset_id);
    H5VL_dataset_specific_args_t args = {H5VL_DATASET_REFRESH, .args.refresh = {dset_id}};
    API_RETURN(
        VOL_DO(DATASET, CANTLOAD, "cannot refresh the dataset", dataset, dataset_cls.specific, &args, VOL_DXPL, NULL));
}

herr_t
H5Dvlen_reclaim(hid_t type_id, hid_t space_id, hid_t dxpl_id, void *buf)
{
    API_ENTER(-1);
    H5TRACE4("e", "iii*x", type_id, space_id, dxpl_id, buf);
    API_RETURN(api_reclaim(type_id, space_id, dxpl_id, buf));
}
