/* The calls by which a stacked connector reaches the one under it. Each checks the connector and calls one method. */
#include "api/arguments.h"
#include "plist/fapl.h"
#include "vol/connector.h"

/* Inside another call, the report of a failure is left to that one. */
static const struct connector *
callee(hid_t connector_id, bool has_arguments)
{
    if (this_thread.call->outer)
        this_thread.call->error_depth = SIZE_MAX;
    return has_arguments ? connector_from_id(connector_id)
                         : FAIL_NULL(ARGS, BADVALUE, "an object, a name or a structure of arguments is NULL");
}

/* Declares connector, from the parameter connector_id. */
#define CONNECTOR_OR_RETURN(has_arguments, failure)                          \
    const struct connector *connector = callee(connector_id, has_arguments); \
    if (!connector)                                                          \
    return failure

/* The body of a call that is just the method. */
#define CALL_DOWN(has_arguments, method, ...)                                            \
    CONNECTOR_OR_RETURN(has_arguments, VOL_FAILURE(connector->cls.method(__VA_ARGS__))); \
    API_RETURN(CONNECTOR_CALL(connector, method, __VA_ARGS__))

static hid_t
connector_of_list(hid_t fapl_id)
{
    const struct fapl *fapl = fapl_from_id(fapl_id);
    return fapl ? fapl->connector.id : H5I_INVALID_HID;
}

herr_t
H5VLinitialize(hid_t connector_id, hid_t vipl_id)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("e", "ii", connector_id, vipl_id);
    CONNECTOR_OR_RETURN(true, -1);
    API_RETURN(connector->cls.initialize ? connector->cls.initialize(vipl_id) : 0);
}

herr_t
H5VLterminate(hid_t connector_id)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE1("e", "i", connector_id);
    CONNECTOR_OR_RETURN(true, -1);
    API_RETURN(connector->cls.terminate ? connector->cls.terminate() : 0);
}

herr_t
H5VLget_cap_flags(hid_t connector_id, uint64_t *cap_flags)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("e", "i*UL", connector_id, cap_flags);
    CONNECTOR_OR_RETURN(true, -1);
    if (cap_flags)
        *cap_flags = connector->cls.cap_flags;
    API_RETURN(0);
}

herr_t
H5VLget_value(hid_t connector_id, H5VL_class_value_t *conn_value)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("e", "i*VC", connector_id, conn_value);
    CONNECTOR_OR_RETURN(true, -1);
    if (conn_value)
        *conn_value = connector->cls.value;
    API_RETURN(0);
}

herr_t
H5VLcmp_connector_cls(int *cmp, hid_t connector_id1, hid_t connector_id2)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*Isii", cmp, connector_id1, connector_id2);
    const struct connector *a = callee(connector_id1, true), *b = callee(connector_id2, true);
    TRY_POINTER(a && b);
    TRY(ARGUMENT_GIVEN(cmp));
    *cmp = connector_compare(&a->cls, &b->cls);
    API_RETURN(0);
}

herr_t
H5VLcopy_connector_info(hid_t connector_id, void **dst_vol_info, void *src_vol_info)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "i**x*x", connector_id, dst_vol_info, src_vol_info);
    CONNECTOR_OR_RETURN(true, -1);
    TRY(ARGUMENT_GIVEN(dst_vol_info));
    API_RETURN(connector_info_copy(connector, src_vol_info, dst_vol_info));
}

herr_t
H5VLcmp_connector_info(int *cmp, hid_t connector_id, const void *info1, const void *info2)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*Isi*x*x", cmp, connector_id, info1, info2);
    CONNECTOR_OR_RETURN(true, -1);
    API_RETURN(cmp ? connector_info_compare(connector, info1, info2, cmp) : 0);
}

herr_t
H5VLfree_connector_info(hid_t connector_id, void *vol_info)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("e", "i*x", connector_id, vol_info);
    CONNECTOR_OR_RETURN(true, -1);
    API_RETURN(connector_info_free(connector, vol_info));
}

herr_t
H5VLconnector_info_to_str(const void *info, hid_t connector_id, char **str)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi**s", info, connector_id, str);
    CONNECTOR_OR_RETURN(true, -1);
    TRY(ARGUMENT_GIVEN(str));
    *str = NULL;
    API_RETURN(info && connector->cls.info_cls.to_str ? connector->cls.info_cls.to_str(info, str) : 0);
}

herr_t
H5VLconnector_str_to_info(const char *str, hid_t connector_id, void **info)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*si**x", str, connector_id, info);
    CONNECTOR_OR_RETURN(true, -1);
    TRY(ARGUMENT_GIVEN(info));
    API_RETURN(connector_info_parse(connector, str, info));
}

void *
H5VLget_object(void *obj, hid_t connector_id)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE2("*x", "*xi", obj, connector_id);
    CONNECTOR_OR_RETURN(obj, NULL);
    API_RETURN(connector->cls.wrap_cls.get_object ? connector->cls.wrap_cls.get_object(obj) : obj);
}

herr_t
H5VLget_wrap_ctx(void *obj, hid_t connector_id, void **wrap_ctx)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi**x", obj, connector_id, wrap_ctx);
    CONNECTOR_OR_RETURN(obj, -1);
    TRY(ARGUMENT_GIVEN(wrap_ctx));
    *wrap_ctx = NULL;
    API_RETURN(connector->cls.wrap_cls.get_wrap_ctx ? connector->cls.wrap_cls.get_wrap_ctx(obj, wrap_ctx) : 0);
}

void *
H5VLwrap_object(void *obj, H5I_type_t obj_type, hid_t connector_id, void *wrap_ctx)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE4("*x", "*xIti*x", obj, obj_type, connector_id, wrap_ctx);
    CONNECTOR_OR_RETURN(obj, NULL);
    API_RETURN(wrap_ctx ? CONNECTOR_CALL(connector, wrap_cls.wrap_object, obj, obj_type, wrap_ctx) : obj);
}

void *
H5VLunwrap_object(void *obj, hid_t connector_id)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE2("*x", "*xi", obj, connector_id);
    CONNECTOR_OR_RETURN(obj, NULL);
    API_RETURN(connector->cls.wrap_cls.unwrap_object ? connector->cls.wrap_cls.unwrap_object(obj) : obj);
}

herr_t
H5VLfree_wrap_ctx(void *wrap_ctx, hid_t connector_id)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("e", "*xi", wrap_ctx, connector_id);
    CONNECTOR_OR_RETURN(true, -1);
    API_RETURN(wrap_ctx ? CONNECTOR_CALL(connector, wrap_cls.free_wrap_ctx, wrap_ctx) : 0);
}

herr_t
H5VLattr_close(void *attr, hid_t connector_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xii**x", attr, connector_id, dxpl_id, req);
    CALL_DOWN(attr, attr_cls.close, attr, dxpl_id, req);
}

void *
H5VLattr_create(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *attr_name,
                hid_t type_id, hid_t space_id, hid_t acpl_id, hid_t aapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE10("*x", "*x*#i*siiiii**x", obj, loc_params, connector_id, attr_name, type_id, space_id, acpl_id, aapl_id,
              dxpl_id, req);
    CALL_DOWN(obj && loc_params, attr_cls.create, obj, loc_params, attr_name, type_id, space_id, acpl_id, aapl_id,
              dxpl_id, req);
}

herr_t
H5VLattr_get(void *obj, hid_t connector_id, H5VL_attr_get_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, attr_cls.get, obj, args, dxpl_id, req);
}

void *
H5VLattr_open(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t aapl_id,
              hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE7("*x", "*x*#i*sii**x", obj, loc_params, connector_id, name, aapl_id, dxpl_id, req);
    CALL_DOWN(obj && loc_params, attr_cls.open, obj, loc_params, name, aapl_id, dxpl_id, req);
}

herr_t
H5VLattr_optional(void *obj, hid_t connector_id, H5VL_optional_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, attr_cls.optional, obj, args, dxpl_id, req);
}

herr_t
H5VLattr_read(void *attr, hid_t connector_id, hid_t dtype_id, void *buf, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*xii*xi**x", attr, connector_id, dtype_id, buf, dxpl_id, req);
    CALL_DOWN(attr && buf, attr_cls.read, attr, dtype_id, buf, dxpl_id, req);
}

herr_t
H5VLattr_specific(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5VL_attr_specific_args_t *args,
                  hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, attr_cls.specific, obj, loc_params, args, dxpl_id, req);
}

herr_t
H5VLattr_write(void *attr, hid_t connector_id, hid_t dtype_id, const void *buf, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*xii*xi**x", attr, connector_id, dtype_id, buf, dxpl_id, req);
    CALL_DOWN(attr && buf, attr_cls.write, attr, dtype_id, buf, dxpl_id, req);
}

herr_t
H5VLdataset_close(void *dset, hid_t connector_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xii**x", dset, connector_id, dxpl_id, req);
    CALL_DOWN(dset, dataset_cls.close, dset, dxpl_id, req);
}

void *
H5VLdataset_create(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t lcpl_id,
                   hid_t type_id, hid_t space_id, hid_t dcpl_id, hid_t dapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE11("*x", "*x*#i*siiiiii**x", obj, loc_params, connector_id, name, lcpl_id, type_id, space_id, dcpl_id,
              dapl_id, dxpl_id, req);
    CALL_DOWN(obj && loc_params, dataset_cls.create, obj, loc_params, name, lcpl_id, type_id, space_id, dcpl_id,
              dapl_id, dxpl_id, req);
}

herr_t
H5VLdataset_get(void *dset, hid_t connector_id, H5VL_dataset_get_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", dset, connector_id, args, dxpl_id, req);
    CALL_DOWN(dset && args, dataset_cls.get, dset, args, dxpl_id, req);
}

void *
H5VLdataset_open(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t dapl_id,
                 hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE7("*x", "*x*#i*sii**x", obj, loc_params, connector_id, name, dapl_id, dxpl_id, req);
    CALL_DOWN(obj && loc_params, dataset_cls.open, obj, loc_params, name, dapl_id, dxpl_id, req);
}

herr_t
H5VLdataset_optional(void *obj, hid_t connector_id, H5VL_optional_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, dataset_cls.optional, obj, args, dxpl_id, req);
}

herr_t
H5VLdataset_read(size_t count, void *dset[], hid_t connector_id, hid_t mem_type_id[], hid_t mem_space_id[],
                 hid_t file_space_id[], hid_t plist_id, void *buf[], void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE9("e", "z**xi*i*i*ii**x**x", count, dset, connector_id, mem_type_id, mem_space_id, file_space_id, plist_id,
             buf, req);
    CALL_DOWN(dset && (!count || (*dset && mem_type_id && mem_space_id && file_space_id && buf)), dataset_cls.read,
              count, dset, mem_type_id, mem_space_id, file_space_id, plist_id, buf, req);
}

herr_t
H5VLdataset_specific(void *obj, hid_t connector_id, H5VL_dataset_specific_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, dataset_cls.specific, obj, args, dxpl_id, req);
}

herr_t
H5VLdataset_write(size_t count, void *dset[], hid_t connector_id, hid_t mem_type_id[], hid_t mem_space_id[],
                  hid_t file_space_id[], hid_t plist_id, const void *buf[], void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE9("e", "z**xi*i*i*ii**x**x", count, dset, connector_id, mem_type_id, mem_space_id, file_space_id, plist_id,
             buf, req);
    CALL_DOWN(dset && (!count || (*dset && mem_type_id && mem_space_id && file_space_id && buf)), dataset_cls.write,
              count, dset, mem_type_id, mem_space_id, file_space_id, plist_id, buf, req);
}

herr_t
H5VLdatatype_close(void *dt, hid_t connector_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xii**x", dt, connector_id, dxpl_id, req);
    CALL_DOWN(dt, datatype_cls.close, dt, dxpl_id, req);
}

void *
H5VLdatatype_commit(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t type_id,
                    hid_t lcpl_id, hid_t tcpl_id, hid_t tapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE10("*x", "*x*#i*siiiii**x", obj, loc_params, connector_id, name, type_id, lcpl_id, tcpl_id, tapl_id, dxpl_id,
              req);
    CALL_DOWN(obj && loc_params, datatype_cls.commit, obj, loc_params, name, type_id, lcpl_id, tcpl_id, tapl_id,
              dxpl_id, req);
}

herr_t
H5VLdatatype_get(void *dt, hid_t connector_id, H5VL_datatype_get_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", dt, connector_id, args, dxpl_id, req);
    CALL_DOWN(dt && args, datatype_cls.get, dt, args, dxpl_id, req);
}

void *
H5VLdatatype_open(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t tapl_id,
                  hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE7("*x", "*x*#i*sii**x", obj, loc_params, connector_id, name, tapl_id, dxpl_id, req);
    CALL_DOWN(obj && loc_params, datatype_cls.open, obj, loc_params, name, tapl_id, dxpl_id, req);
}

herr_t
H5VLdatatype_optional(void *obj, hid_t connector_id, H5VL_optional_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, datatype_cls.optional, obj, args, dxpl_id, req);
}

herr_t
H5VLdatatype_specific(void *obj, hid_t connector_id, H5VL_datatype_specific_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, datatype_cls.specific, obj, args, dxpl_id, req);
}

herr_t
H5VLfile_close(void *file, hid_t connector_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xii**x", file, connector_id, dxpl_id, req);
    CALL_DOWN(file, file_cls.close, file, dxpl_id, req);
}

void *
H5VLfile_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE6("*x", "*sIuiii**x", name, flags, fcpl_id, fapl_id, dxpl_id, req);
    hid_t connector_id = connector_of_list(fapl_id);
    CALL_DOWN(name, file_cls.create, name, flags, fcpl_id, fapl_id, dxpl_id, req);
}

herr_t
H5VLfile_get(void *file, hid_t connector_id, H5VL_file_get_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", file, connector_id, args, dxpl_id, req);
    CALL_DOWN(file && args, file_cls.get, file, args, dxpl_id, req);
}

void *
H5VLfile_open(const char *name, unsigned flags, hid_t fapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE5("*x", "*sIuii**x", name, flags, fapl_id, dxpl_id, req);
    hid_t connector_id = connector_of_list(fapl_id);
    CALL_DOWN(name, file_cls.open, name, flags, fapl_id, dxpl_id, req);
}

herr_t
H5VLfile_optional(void *obj, hid_t connector_id, H5VL_optional_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, file_cls.optional, obj, args, dxpl_id, req);
}

herr_t
H5VLfile_specific(void *obj, hid_t connector_id, H5VL_file_specific_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(args, file_cls.specific, obj, args, dxpl_id, req);
}

herr_t
H5VLgroup_close(void *grp, hid_t connector_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xii**x", grp, connector_id, dxpl_id, req);
    CALL_DOWN(grp, group_cls.close, grp, dxpl_id, req);
}

void *
H5VLgroup_create(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t lcpl_id,
                 hid_t gcpl_id, hid_t gapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE9("*x", "*x*#i*siiii**x", obj, loc_params, connector_id, name, lcpl_id, gcpl_id, gapl_id, dxpl_id, req);
    CALL_DOWN(obj && loc_params, group_cls.create, obj, loc_params, name, lcpl_id, gcpl_id, gapl_id, dxpl_id, req);
}

herr_t
H5VLgroup_get(void *obj, hid_t connector_id, H5VL_group_get_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, group_cls.get, obj, args, dxpl_id, req);
}

void *
H5VLgroup_open(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, const char *name, hid_t gapl_id,
               hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE7("*x", "*x*#i*sii**x", obj, loc_params, connector_id, name, gapl_id, dxpl_id, req);
    CALL_DOWN(obj && loc_params, group_cls.open, obj, loc_params, name, gapl_id, dxpl_id, req);
}

herr_t
H5VLgroup_optional(void *obj, hid_t connector_id, H5VL_optional_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, group_cls.optional, obj, args, dxpl_id, req);
}

herr_t
H5VLgroup_specific(void *obj, hid_t connector_id, H5VL_group_specific_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, group_cls.specific, obj, args, dxpl_id, req);
}

herr_t
H5VLlink_copy(void *src_obj, const H5VL_loc_params_t *loc_params1, void *dst_obj, const H5VL_loc_params_t *loc_params2,
              hid_t connector_id, hid_t lcpl_id, hid_t lapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE9("e", "*x*#*x*#iiii**x", src_obj, loc_params1, dst_obj, loc_params2, connector_id, lcpl_id, lapl_id,
             dxpl_id, req);
    CALL_DOWN((src_obj || dst_obj) && loc_params1 && loc_params2, link_cls.copy, src_obj, loc_params1, dst_obj,
              loc_params2, lcpl_id, lapl_id, dxpl_id, req);
}

herr_t
H5VLlink_create(H5VL_link_create_args_t *args, void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id,
                hid_t lcpl_id, hid_t lapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE8("e", "*!*x*#iiii**x", args, obj, loc_params, connector_id, lcpl_id, lapl_id, dxpl_id, req);
    CALL_DOWN(args && loc_params, link_cls.create, args, obj, loc_params, lcpl_id, lapl_id, dxpl_id, req);
}

herr_t
H5VLlink_get(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5VL_link_get_args_t *args,
             hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, link_cls.get, obj, loc_params, args, dxpl_id, req);
}

herr_t
H5VLlink_move(void *src_obj, const H5VL_loc_params_t *loc_params1, void *dst_obj, const H5VL_loc_params_t *loc_params2,
              hid_t connector_id, hid_t lcpl_id, hid_t lapl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE9("e", "*x*#*x*#iiii**x", src_obj, loc_params1, dst_obj, loc_params2, connector_id, lcpl_id, lapl_id,
             dxpl_id, req);
    CALL_DOWN((src_obj || dst_obj) && loc_params1 && loc_params2, link_cls.move, src_obj, loc_params1, dst_obj,
              loc_params2, lcpl_id, lapl_id, dxpl_id, req);
}

herr_t
H5VLlink_optional(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5VL_optional_args_t *args,
                  hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, link_cls.optional, obj, loc_params, args, dxpl_id, req);
}

herr_t
H5VLlink_specific(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5VL_link_specific_args_t *args,
                  hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, link_cls.specific, obj, loc_params, args, dxpl_id, req);
}

herr_t
H5VLobject_copy(void *src_obj, const H5VL_loc_params_t *loc_params1, const char *src_name, void *dst_obj,
                const H5VL_loc_params_t *loc_params2, const char *dst_name, hid_t connector_id, hid_t ocpypl_id,
                hid_t lcpl_id, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE11("e", "*x*#*s*x*#*siiii**x", src_obj, loc_params1, src_name, dst_obj, loc_params2, dst_name, connector_id,
              ocpypl_id, lcpl_id, dxpl_id, req);
    CALL_DOWN(src_obj && dst_obj && loc_params1 && loc_params2, object_cls.copy, src_obj, loc_params1, src_name,
              dst_obj, loc_params2, dst_name, ocpypl_id, lcpl_id, dxpl_id, req);
}

herr_t
H5VLobject_get(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5VL_object_get_args_t *args,
               hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, object_cls.get, obj, loc_params, args, dxpl_id, req);
}

void *
H5VLobject_open(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5I_type_t *opened_type,
                hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, NULL);
    H5TRACE6("*x", "*x*#i*Iti**x", obj, loc_params, connector_id, opened_type, dxpl_id, req);
    CALL_DOWN(obj && loc_params && opened_type, object_cls.open, obj, loc_params, opened_type, dxpl_id, req);
}

herr_t
H5VLobject_optional(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id, H5VL_optional_args_t *args,
                    hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, object_cls.optional, obj, loc_params, args, dxpl_id, req);
}

herr_t
H5VLobject_specific(void *obj, const H5VL_loc_params_t *loc_params, hid_t connector_id,
                    H5VL_object_specific_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*x*#i*!i**x", obj, loc_params, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && loc_params && args, object_cls.specific, obj, loc_params, args, dxpl_id, req);
}

herr_t
H5VLintrospect_get_cap_flags(const void *info, hid_t connector_id, uint64_t *cap_flags)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi*UL", info, connector_id, cap_flags);
    TRY(ARGUMENT_GIVEN(cap_flags));
    CALL_DOWN(true, introspect_cls.get_cap_flags, info, cap_flags);
}

herr_t
H5VLintrospect_get_conn_cls(void *obj, hid_t connector_id, H5VL_get_conn_lvl_t lvl, const H5VL_class_t **conn_cls)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xiVL**#", obj, connector_id, lvl, conn_cls);
    TRY(ARGUMENT_GIVEN(conn_cls));
    CALL_DOWN(obj, introspect_cls.get_conn_cls, obj, lvl, conn_cls);
}

herr_t
H5VLintrospect_opt_query(void *obj, hid_t connector_id, H5VL_subclass_t subcls, int opt_type, uint64_t *flags)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xiVSIs*UL", obj, connector_id, subcls, opt_type, flags);
    TRY(ARGUMENT_GIVEN(flags));
    CALL_DOWN(obj, introspect_cls.opt_query, obj, subcls, opt_type, flags);
}

herr_t
H5VLrequest_cancel(void *req, hid_t connector_id, H5VL_request_status_t *status)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi*VR", req, connector_id, status);
    CALL_DOWN(req, request_cls.cancel, req, status);
}

herr_t
H5VLrequest_free(void *req, hid_t connector_id)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE2("e", "*xi", req, connector_id);
    CALL_DOWN(req, request_cls.free, req);
}

herr_t
H5VLrequest_notify(void *req, hid_t connector_id, H5VL_request_notify_t cb, void *ctx)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xiVN*x", req, connector_id, cb, ctx);
    CALL_DOWN(req, request_cls.notify, req, cb, ctx);
}

herr_t
H5VLrequest_optional(void *req, hid_t connector_id, H5VL_optional_args_t *args)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi*!", req, connector_id, args);
    CALL_DOWN(req && args, request_cls.optional, req, args);
}

herr_t
H5VLrequest_specific(void *req, hid_t connector_id, H5VL_request_specific_args_t *args)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi*!", req, connector_id, args);
    CALL_DOWN(req && args, request_cls.specific, req, args);
}

herr_t
H5VLrequest_wait(void *req, hid_t connector_id, uint64_t timeout, H5VL_request_status_t *status)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xiUL*VR", req, connector_id, timeout, status);
    CALL_DOWN(req, request_cls.wait, req, timeout, status);
}

herr_t
H5VLrequest_optional_op(void *req, hid_t connector_id, H5VL_optional_args_t *args)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE3("e", "*xi*!", req, connector_id, args);
    CALL_DOWN(req && args, request_cls.optional, req, args);
}

herr_t
H5VLblob_get(void *obj, hid_t connector_id, const void *blob_id, void *buf, size_t size, void *ctx)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*xi*x*xz*x", obj, connector_id, blob_id, buf, size, ctx);
    CALL_DOWN(obj && blob_id && (buf || !size), blob_cls.get, obj, blob_id, buf, size, ctx);
}

herr_t
H5VLblob_optional(void *obj, hid_t connector_id, void *blob_id, H5VL_optional_args_t *args)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xi*x*!", obj, connector_id, blob_id, args);
    CALL_DOWN(obj && args, blob_cls.optional, obj, blob_id, args);
}

herr_t
H5VLblob_put(void *obj, hid_t connector_id, const void *buf, size_t size, void *blob_id, void *ctx)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE6("e", "*xi*xz*x*x", obj, connector_id, buf, size, blob_id, ctx);
    CALL_DOWN(obj && blob_id && (buf || !size), blob_cls.put, obj, buf, size, blob_id, ctx);
}

herr_t
H5VLblob_specific(void *obj, hid_t connector_id, void *blob_id, H5VL_blob_specific_args_t *args)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE4("e", "*xi*x*!", obj, connector_id, blob_id, args);
    CALL_DOWN(obj && blob_id && args, blob_cls.specific, obj, blob_id, args);
}

herr_t
H5VLoptional(void *obj, hid_t connector_id, H5VL_optional_args_t *args, hid_t dxpl_id, void **req)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*!i**x", obj, connector_id, args, dxpl_id, req);
    CALL_DOWN(obj && args, optional, obj, args, dxpl_id, req);
}

herr_t
H5VLtoken_cmp(void *obj, hid_t connector_id, const H5O_token_t *token1, const H5O_token_t *token2, int *cmp_value)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xi*k*k*Is", obj, connector_id, token1, token2, cmp_value);
    CONNECTOR_OR_RETURN(obj, -1);
    TRY(ARGUMENT_GIVEN(cmp_value));
    API_RETURN(connector_token_compare(connector, obj, token1, token2, cmp_value));
}

herr_t
H5VLtoken_to_str(void *obj, H5I_type_t obj_type, hid_t connector_id, const H5O_token_t *token, char **token_str)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xIti*k**s", obj, obj_type, connector_id, token, token_str);
    CONNECTOR_OR_RETURN(obj, -1);
    API_RETURN(connector_token_format(connector, obj, obj_type, token, token_str));
}

herr_t
H5VLtoken_from_str(void *obj, H5I_type_t obj_type, hid_t connector_id, const char *token_str, H5O_token_t *token)
{
    API_ENTER_AS(API_INNER, -1);
    H5TRACE5("e", "*xIti*s*k", obj, obj_type, connector_id, token_str, token);
    CONNECTOR_OR_RETURN(obj, -1);
    API_RETURN(connector_token_parse(connector, obj, obj_type, token_str, token));
}
