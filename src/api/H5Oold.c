/* The object calls that speak of addresses, which only the native connector has, and the way from those to tokens. */
#include "api/links.h"
#include "object/file.h"
#include "object/token.h"
#include "vol/native.h"

struct file *
api_native_file(hid_t id)
{
    if (!vol_object_from_any_id(id))
        return NULL;
    void *native = vol_native_object(id);
    return native ? native_file_of(native, id_type(id))
                  : FAIL_NULL(VOL, BADVALUE, "this call needs the native VOL connector");
}

static int
token_at(hid_t id, haddr_t addr, H5O_token_t *token)
{
    const struct file *file = api_native_file(id);
    TRY_POINTER(file);
    *token = token_from_address(file_container(file)->encoding, addr);
    return 0;
}

herr_t
H5VLnative_addr_to_token(hid_t loc_id, haddr_t addr, H5O_token_t *token)
{
    API_ENTER(-1);
    H5TRACE3("e", "ia*k", loc_id, addr, token);
    TRY(ARGUMENT_GIVEN(token));
    API_RETURN(token_at(loc_id, addr, token));
}

herr_t
H5VLnative_token_to_addr(hid_t loc_id, H5O_token_t token, haddr_t *addr)
{
    API_ENTER(-1);
    H5TRACE3("e", "ik*a", loc_id, token, addr);
    TRY(ARGUMENT_GIVEN(addr));
    const struct file *file = api_native_file(loc_id);
    TRY_POINTER(file);
    *addr = token_address(file_container(file)->encoding, &token);
    API_RETURN(0);
}

hid_t
H5Oopen_by_addr(hid_t loc_id, haddr_t addr)
{
    API_ENTER(-1);
    H5TRACE2("i", "ia", loc_id, addr);
    H5O_token_t token;
    struct place place;
    TRY(token_at(loc_id, addr, &token));
    TRY(place_by_token(loc_id, &token, &place));
    API_RETURN(OR_FAIL(api_open_object(&place, NULL), OHDR, CANTOPENOBJ, "unable to open object"));
}

/* Completes the description with what only the native connector knows of the object at the place. */
static int
as_version1(const struct place *place, const H5O_info2_t *info, unsigned fields, H5O_info1_t *old)
{
    *old = (H5O_info1_t){.addr = HADDR_UNDEF, .type = H5O_TYPE_UNKNOWN};
    if (fields & H5O_INFO_BASIC) {
        old->fileno = info->fileno;
        old->addr = token_address(ENCODING_PLAIN, &info->token);
        old->type = info->type;
        old->rc = info->rc;
    }
    if (fields & H5O_INFO_TIME) {
        old->atime = info->atime;
        old->mtime = info->mtime;
        old->ctime = info->ctime;
        old->btime = info->btime;
    }
    if (fields & H5O_INFO_NUM_ATTRS)
        old->num_attrs = info->num_attrs;
    if (!(fields & H5O_NATIVE_INFO_ALL))
        return 0;
    H5O_native_info_t native = {0};
    TRY(api_object_native_info(place, &native, fields & H5O_NATIVE_INFO_ALL));
    old->hdr = native.hdr;
    old->meta_size.obj = native.meta_size.obj;
    old->meta_size.attr = native.meta_size.attr;
    return 0;
}

static int
get_info(const struct place *place, H5O_info1_t *oinfo, unsigned fields)
{
    TRY(ARGUMENT_GIVEN(oinfo));
    TRY_POINTER(api_native_file(place->id));
    H5O_info2_t info;
    TRY(api_object_info(place, &info, fields & ~H5O_NATIVE_INFO_ALL, NULL));
    return as_version1(place, &info, fields, oinfo);
}

herr_t
H5Oget_info1(hid_t loc_id, H5O_info1_t *oinfo)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", loc_id, oinfo);
    struct place place;
    TRY(place_self(loc_id, &place));
    API_RETURN(get_info(&place, oinfo, H5O_INFO_ALL));
}

herr_t
H5Oget_info2(hid_t loc_id, H5O_info1_t *oinfo, unsigned fields)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*#Iu", loc_id, oinfo, fields);
    struct place place;
    TRY(place_self(loc_id, &place));
    API_RETURN(get_info(&place, oinfo, fields));
}

herr_t
H5Oget_info_by_name1(hid_t loc_id, const char *name, H5O_info1_t *oinfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*s*#i", loc_id, name, oinfo, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(get_info(&place, oinfo, H5O_INFO_ALL));
}

herr_t
H5Oget_info_by_name2(hid_t loc_id, const char *name, H5O_info1_t *oinfo, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*s*#Iui", loc_id, name, oinfo, fields, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(get_info(&place, oinfo, fields));
}

herr_t
H5Oget_info_by_idx1(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                    H5O_info1_t *oinfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoh*#i", loc_id, group_name, idx_type, order, n, oinfo, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(get_info(&place, oinfo, H5O_INFO_ALL));
}

herr_t
H5Oget_info_by_idx2(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                    H5O_info1_t *oinfo, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIoh*#Iui", loc_id, group_name, idx_type, order, n, oinfo, fields, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(get_info(&place, oinfo, fields));
}

struct old_visitor {
    H5O_iterate1_t visit;
    void *data;
    unsigned fields;
};

static herr_t
visit_as_version1(hid_t id, const char *name, const H5O_info2_t *info, void *data)
{
    const struct old_visitor *visitor = data;
    struct place place;
    H5O_info1_t old;
    if (visitor->fields & H5O_NATIVE_INFO_ALL)
        TRY(place_by_name(id, name, H5P_DEFAULT, false, &place));
    TRY(as_version1(&place, info, visitor->fields, &old));
    return visitor->visit(id, name, &old, visitor->data);
}

static int
visit_objects(const struct place *place, H5_index_t index, H5_iter_order_t order, H5O_iterate1_t op, void *data,
              unsigned fields)
{
    TRY(ARGUMENT_GIVEN(op));
    TRY_POINTER(api_native_file(place->id));
    struct old_visitor visitor = {op, data, fields};
    return api_visit_objects(
        place, (H5VL_object_visit_args_t){index, order, fields & ~H5O_NATIVE_INFO_ALL, visit_as_version1, &visitor});
}

herr_t
H5Ovisit1(hid_t obj_id, H5_index_t idx_type, H5_iter_order_t order, H5O_iterate1_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE5("e", "iIiIoOi*x", obj_id, idx_type, order, op, op_data);
    struct place place;
    TRY(place_self(obj_id, &place));
    API_RETURN(visit_objects(&place, idx_type, order, op, op_data, H5O_INFO_ALL));
}

herr_t
H5Ovisit2(hid_t obj_id, H5_index_t idx_type, H5_iter_order_t order, H5O_iterate1_t op, void *op_data, unsigned fields)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIiIoOi*xIu", obj_id, idx_type, order, op, op_data, fields);
    struct place place;
    TRY(place_self(obj_id, &place));
    API_RETURN(visit_objects(&place, idx_type, order, op, op_data, fields));
}

herr_t
H5Ovisit_by_name1(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, H5O_iterate1_t op,
                  void *op_data, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoOi*xi", loc_id, obj_name, idx_type, order, op, op_data, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, obj_name, lapl_id, false, &place));
    API_RETURN(visit_objects(&place, idx_type, order, op, op_data, H5O_INFO_ALL));
}

herr_t
H5Ovisit_by_name2(hid_t loc_id, const char *obj_name, H5_index_t idx_type, H5_iter_order_t order, H5O_iterate1_t op,
                  void *op_data, unsigned fields, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIoOi*xIui", loc_id, obj_name, idx_type, order, op, op_data, fields, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, obj_name, lapl_id, false, &place));
    API_RETURN(visit_objects(&place, idx_type, order, op, op_data, fields));
}
