/* Link and dataset access lists. */
#include "api/properties.h"
#include "driver/driver.h"
#include "plist/dapl.h"

herr_t
H5Pset_nlinks(hid_t plist_id, size_t nlinks)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", plist_id, nlinks);
    REQUIRE(nlinks, BADVALUE, "number of links must be positive");
    SETTINGS(lapl, plist_id, LINK_ACCESS);
    lapl->max_links = nlinks;
    API_RETURN(0);
}

herr_t
H5Pget_nlinks(hid_t plist_id, size_t *nlinks)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", plist_id, nlinks);
    REQUIRE(nlinks, BADVALUE, "nlinks cannot be NULL");
    SETTINGS(lapl, plist_id, LINK_ACCESS);
    *nlinks = lapl->max_links;
    API_RETURN(0);
}

herr_t
H5Pset_elink_prefix(hid_t plist_id, const char *prefix)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", plist_id, prefix);
    SETTINGS(lapl, plist_id, LINK_ACCESS);
    API_RETURN(text_replace(&lapl->external_prefix, prefix));
}

ssize_t
H5Pget_elink_prefix(hid_t plist_id, char *prefix, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", plist_id, prefix, size);
    SETTINGS(lapl, plist_id, LINK_ACCESS);
    API_RETURN(text_give(lapl->external_prefix, prefix, size));
}

herr_t
H5Pset_elink_fapl(hid_t lapl_id, hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "ii", lapl_id, fapl_id);
    SETTINGS(lapl, lapl_id, LINK_ACCESS);
    if (!fapl_from_id(fapl_id))
        return FAIL(PLIST, CANTSET, "cannot set the access list of external links");
    hid_t copy = fapl_id == H5P_DEFAULT ? H5P_DEFAULT : plist_copy(fapl_id, ID_LIBRARY);
    TRY(copy);
    plist_drop(&lapl->external_fapl_id);
    lapl->external_fapl_id = copy;
    API_RETURN(0);
}

hid_t
H5Pget_elink_fapl(hid_t lapl_id)
{
    API_ENTER(-1);
    H5TRACE1("i", "i", lapl_id);
    SETTINGS(lapl, lapl_id, LINK_ACCESS);
    API_RETURN(lapl->external_fapl_id == H5P_DEFAULT ? H5P_DEFAULT
                                                     : plist_copy(lapl->external_fapl_id, ID_APPLICATION));
}

herr_t
H5Pset_elink_acc_flags(hid_t lapl_id, unsigned flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", lapl_id, flags);
    REQUIRE(flags == 0 || flags == ACCESS_SWMR_READ || flags == ACCESS_WRITE ||
                flags == (ACCESS_WRITE | ACCESS_SWMR_WRITE) || flags == LAPL_PARENT_FLAGS,
            BADVALUE, "invalid file open flags");
    SETTINGS(lapl, lapl_id, LINK_ACCESS);
    lapl->external_flags = flags;
    API_RETURN(0);
}

herr_t
H5Pget_elink_acc_flags(hid_t lapl_id, unsigned *flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", lapl_id, flags);
    SETTINGS(lapl, lapl_id, LINK_ACCESS);
    GIVE(flags, lapl->external_flags);
    API_RETURN(0);
}

herr_t
H5Pset_elink_cb(hid_t lapl_id, H5L_elink_traverse_t func, void *op_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "iLt*x", lapl_id, func, op_data);
    REQUIRE(func || !op_data, BADVALUE, "callback is NULL while user data is not");
    SETTINGS(lapl, lapl_id, LINK_ACCESS);
    lapl->external_callback = (struct external_link_callback){func, op_data};
    API_RETURN(0);
}

herr_t
H5Pget_elink_cb(hid_t lapl_id, H5L_elink_traverse_t *func, void **op_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Lt**x", lapl_id, func, op_data);
    SETTINGS(lapl, lapl_id, LINK_ACCESS);
    GIVE(func, lapl->external_callback.function);
    GIVE(op_data, lapl->external_callback.data);
    API_RETURN(0);
}

herr_t
H5Pset_chunk_cache(hid_t dapl_id, size_t rdcc_nslots, size_t rdcc_nbytes, double rdcc_w0)
{
    API_ENTER(-1);
    H5TRACE4("e", "izzd", dapl_id, rdcc_nslots, rdcc_nbytes, rdcc_w0);
    REQUIRE(rdcc_w0 <= 1, BADVALUE, "rdcc_w0 must lie between 0 and 1, or be H5D_CHUNK_CACHE_W0_DEFAULT");
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    dapl->chunk_cache = (struct chunk_cache_settings){rdcc_nslots, rdcc_nbytes, rdcc_w0};
    API_RETURN(0);
}

herr_t
H5Pget_chunk_cache(hid_t dapl_id, size_t *rdcc_nslots, size_t *rdcc_nbytes, double *rdcc_w0)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*z*z*d", dapl_id, rdcc_nslots, rdcc_nbytes, rdcc_w0);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    struct chunk_cache_settings cache = dapl_chunk_cache(dapl, &fapl_from_id(H5P_DEFAULT)->chunk_cache);
    GIVE(rdcc_nslots, cache.nslots);
    GIVE(rdcc_nbytes, cache.nbytes);
    GIVE(rdcc_w0, cache.preemption);
    API_RETURN(0);
}

herr_t
H5Pset_virtual_view(hid_t dapl_id, H5D_vds_view_t view)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDv", dapl_id, view);
    REQUIRE((unsigned)view <= H5D_VDS_LAST_AVAILABLE, BADVALUE, "not a valid view of a virtual dataset");
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    dapl->virtual_view = view;
    API_RETURN(0);
}

herr_t
H5Pget_virtual_view(hid_t dapl_id, H5D_vds_view_t *view)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Dv", dapl_id, view);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    GIVE(view, dapl->virtual_view);
    API_RETURN(0);
}

herr_t
H5Pset_virtual_printf_gap(hid_t dapl_id, hsize_t gap_size)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", dapl_id, gap_size);
    REQUIRE(gap_size != HSIZE_UNDEF, BADVALUE, "not a valid printf gap size");
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    dapl->printf_gap = gap_size;
    API_RETURN(0);
}

herr_t
H5Pget_virtual_printf_gap(hid_t dapl_id, hsize_t *gap_size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", dapl_id, gap_size);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    GIVE(gap_size, dapl->printf_gap);
    API_RETURN(0);
}

herr_t
H5Pset_virtual_prefix(hid_t dapl_id, const char *prefix)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", dapl_id, prefix);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    API_RETURN(text_replace(&dapl->virtual_prefix, prefix));
}

ssize_t
H5Pget_virtual_prefix(hid_t dapl_id, char *prefix, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", dapl_id, prefix, size);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    API_RETURN(text_give(dapl->virtual_prefix, prefix, size));
}

herr_t
H5Pset_efile_prefix(hid_t dapl_id, const char *prefix)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", dapl_id, prefix);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    API_RETURN(text_replace(&dapl->external_file_prefix, prefix));
}

ssize_t
H5Pget_efile_prefix(hid_t dapl_id, char *prefix, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", dapl_id, prefix, size);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    API_RETURN(text_give(dapl->external_file_prefix, prefix, size));
}

herr_t
H5Pset_append_flush(hid_t dapl_id, unsigned ndims, const hsize_t boundary[], H5D_append_cb_t func, void *udata)
{
    API_ENTER(-1);
    H5TRACE5("e", "iIu*hDA*x", dapl_id, ndims, boundary, func, udata);
    REQUIRE(ndims > 0 && ndims <= H5S_MAX_RANK, BADVALUE, "dimensionality must lie between 1 and %d", H5S_MAX_RANK);
    REQUIRE(boundary, BADVALUE, "no boundary dimensions specified");
    REQUIRE(func || !udata, BADVALUE, "callback is NULL while user data is not");
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    struct append_flush flush = {.rank = ndims, .function = func, .data = udata};
    for (unsigned i = 0; i < ndims; i++) {
        REQUIRE(boundary[i] <= UINT32_MAX, BADRANGE, "all boundary dimensions must be less than 2^32");
        flush.boundary[i] = boundary[i];
    }
    dapl->append_flush = flush;
    API_RETURN(0);
}

herr_t
H5Pget_append_flush(hid_t dapl_id, unsigned dims, hsize_t boundary[], H5D_append_cb_t *func, void **udata)
{
    API_ENTER(-1);
    H5TRACE5("e", "iIu*h*DA**x", dapl_id, dims, boundary, func, udata);
    SETTINGS(dapl, dapl_id, DATASET_ACCESS);
    for (unsigned i = 0; boundary && i < dims; i++)
        boundary[i] = i < H5S_MAX_RANK ? dapl->append_flush.boundary[i] : 0;
    GIVE(func, dapl->append_flush.function);
    GIVE(udata, dapl->append_flush.data);
    API_RETURN(0);
}
