/* The link calls of version 1, which give addresses where their successors give tokens. */
#include "api/links.h"
#include "object/token.h"

/* A token is padded with zeros, so it reads the same whichever file's width it has. */
static H5L_info1_t
as_version1(const H5L_info2_t *info)
{
    H5L_info1_t old = {
        .type = info->type, .corder_valid = info->corder_valid, .corder = info->corder, .cset = info->cset};
    if (info->type == H5L_TYPE_HARD)
        old.u.address = token_address(ENCODING_PLAIN, &info->u.token);
    else
        old.u.val_size = info->u.val_size;
    return old;
}

static int
get_info(const struct place *place, H5L_info1_t *out)
{
    H5L_info2_t info;
    TRY_POINTER(api_native_file(place->id));
    TRY(api_link_info(place, &info));
    if (out)
        *out = as_version1(&info);
    return 0;
}

herr_t
H5Lget_info1(hid_t loc_id, const char *name, H5L_info1_t *linfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*s*#i", loc_id, name, linfo, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, name, lapl_id, false, &place));
    API_RETURN(get_info(&place, linfo));
}

herr_t
H5Lget_info_by_idx1(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t n,
                    H5L_info1_t *linfo, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoh*#i", loc_id, group_name, idx_type, order, n, linfo, lapl_id);
    struct place place;
    TRY(place_by_index(loc_id, group_name, idx_type, order, n, lapl_id, false, &place));
    API_RETURN(get_info(&place, linfo));
}

struct old_visitor {
    H5L_iterate1_t visit;
    void *data;
};

static herr_t
visit_as_version1(hid_t group_id, const char *name, const H5L_info2_t *info, void *data)
{
    const struct old_visitor *visitor = data;
    H5L_info1_t old = as_version1(info);
    return visitor->visit(group_id, name, &old, visitor->data);
}

static int
iterate(const struct place *place, bool descends, H5_index_t index, H5_iter_order_t order, hsize_t *position,
        H5L_iterate1_t op, void *data)
{
    TRY(ARGUMENT_GIVEN(op));
    TRY_POINTER(api_native_file(place->id));
    struct old_visitor visitor = {op, data};
    return api_iterate_links(
        place, (H5VL_link_iterate_args_t){descends, index, order, position, visit_as_version1, &visitor}, NULL);
}

herr_t
H5Literate1(hid_t grp_id, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx, H5L_iterate1_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIiIo*hLi*x", grp_id, idx_type, order, idx, op, op_data);
    TRY(argument_link_holders(grp_id, H5L_SAME_LOC));
    struct place place;
    TRY(place_group(grp_id, &place));
    API_RETURN(iterate(&place, false, idx_type, order, idx, op, op_data));
}

herr_t
H5Literate_by_name1(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, hsize_t *idx,
                    H5L_iterate1_t op, void *op_data, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE8("e", "i*sIiIo*hLi*xi", loc_id, group_name, idx_type, order, idx, op, op_data, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, group_name, lapl_id, false, &place));
    API_RETURN(iterate(&place, false, idx_type, order, idx, op, op_data));
}

herr_t
H5Lvisit1(hid_t grp_id, H5_index_t idx_type, H5_iter_order_t order, H5L_iterate1_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE5("e", "iIiIoLi*x", grp_id, idx_type, order, op, op_data);
    TRY(argument_link_holders(grp_id, H5L_SAME_LOC));
    struct place place;
    TRY(place_group(grp_id, &place));
    API_RETURN(iterate(&place, true, idx_type, order, NULL, op, op_data));
}

herr_t
H5Lvisit_by_name1(hid_t loc_id, const char *group_name, H5_index_t idx_type, H5_iter_order_t order, H5L_iterate1_t op,
                  void *op_data, hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*sIiIoLi*xi", loc_id, group_name, idx_type, order, op, op_data, lapl_id);
    struct place place;
    TRY(place_by_name(loc_id, group_name, lapl_id, false, &place));
    API_RETURN(iterate(&place, true, idx_type, order, NULL, op, op_data));
}
