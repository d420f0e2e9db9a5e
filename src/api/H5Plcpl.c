/* Link creation and object copy lists. */
#include "api/properties.h"
#include "plist/lcpl.h"
#include "plist/ocpypl.h"

herr_t
H5Pset_char_encoding(hid_t plist_id, H5T_cset_t encoding)
{
    API_ENTER(-1);
    H5TRACE2("e", "iTc", plist_id, encoding);
    REQUIRE((unsigned)encoding <= H5T_CSET_UTF8, BADRANGE, "character encoding is not valid");
    SETTINGS(strcpl, plist_id, STRING_CREATE);
    strcpl->encoding = encoding;
    API_RETURN(0);
}

herr_t
H5Pget_char_encoding(hid_t plist_id, H5T_cset_t *encoding)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Tc", plist_id, encoding);
    SETTINGS(strcpl, plist_id, STRING_CREATE);
    GIVE(encoding, strcpl->encoding);
    API_RETURN(0);
}

herr_t
H5Pset_create_intermediate_group(hid_t plist_id, unsigned crt_intmd)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, crt_intmd);
    SETTINGS(lcpl, plist_id, LINK_CREATE);
    lcpl->create_parents = crt_intmd != 0;
    API_RETURN(0);
}

herr_t
H5Pget_create_intermediate_group(hid_t plist_id, unsigned *crt_intmd)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, crt_intmd);
    SETTINGS(lcpl, plist_id, LINK_CREATE);
    GIVE(crt_intmd, lcpl->create_parents);
    API_RETURN(0);
}

herr_t
H5Pset_copy_object(hid_t plist_id, unsigned copy_options)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, copy_options);
    REQUIRE(!(copy_options & ~H5O_COPY_ALL), BADVALUE, "unknown option specified");
    SETTINGS(ocpypl, plist_id, OBJECT_COPY);
    ocpypl->flags = copy_options;
    API_RETURN(0);
}

herr_t
H5Pget_copy_object(hid_t plist_id, unsigned *copy_options)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, copy_options);
    SETTINGS(ocpypl, plist_id, OBJECT_COPY);
    GIVE(copy_options, ocpypl->flags);
    API_RETURN(0);
}

herr_t
H5Padd_merge_committed_dtype_path(hid_t plist_id, const char *path)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", plist_id, path);
    REQUIRE(path && *path, BADVALUE, "no path specified");
    SETTINGS(ocpypl, plist_id, OBJECT_COPY);
    API_RETURN(merge_paths_prepend(&ocpypl->merge_paths, path));
}

herr_t
H5Pfree_merge_committed_dtype_paths(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", plist_id);
    SETTINGS(ocpypl, plist_id, OBJECT_COPY);
    merge_paths_release(&ocpypl->merge_paths);
    API_RETURN(0);
}

herr_t
H5Pset_mcdt_search_cb(hid_t plist_id, H5O_mcdt_search_cb_t func, void *op_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "iOs*x", plist_id, func, op_data);
    REQUIRE(func || !op_data, BADVALUE, "callback is NULL while user data is not");
    SETTINGS(ocpypl, plist_id, OBJECT_COPY);
    ocpypl->merge_callback = (struct merge_callback){func, op_data};
    API_RETURN(0);
}

herr_t
H5Pget_mcdt_search_cb(hid_t plist_id, H5O_mcdt_search_cb_t *func, void **op_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Os**x", plist_id, func, op_data);
    SETTINGS(ocpypl, plist_id, OBJECT_COPY);
    GIVE(func, ocpypl->merge_callback.function);
    GIVE(op_data, ocpypl->merge_callback.data);
    API_RETURN(0);
}
