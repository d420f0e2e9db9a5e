/* Object and group creation lists, filters aside. */
#include "api/properties.h"
#include "plist/gcpl.h"

static int
check_phase_change(unsigned max_compact, unsigned min_dense)
{
    REQUIRE(max_compact >= min_dense, BADRANGE, "max compact value must be >= min dense value");
    REQUIRE(max_compact <= UINT16_MAX, BADRANGE, "max compact value must be < 65536");
    return 0;
}

static int
check_creation_order(unsigned flags)
{
    REQUIRE(flags & H5P_CRT_ORDER_TRACKED || !(flags & H5P_CRT_ORDER_INDEXED), BADVALUE,
            "tracking creation order is required for index");
    return 0;
}

static void
set_header_flag(struct ocpl *ocpl, unsigned flag, bool is_set)
{
    ocpl->header_flags = (uint8_t)(is_set ? ocpl->header_flags | flag : ocpl->header_flags & ~flag);
}

herr_t
H5Pset_attr_phase_change(hid_t plist_id, unsigned max_compact, unsigned min_dense)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIuIu", plist_id, max_compact, min_dense);
    TRY(check_phase_change(max_compact, min_dense));
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    ocpl->max_compact_attributes = max_compact;
    ocpl->min_dense_attributes = min_dense;
    API_RETURN(0);
}

herr_t
H5Pget_attr_phase_change(hid_t plist_id, unsigned *max_compact, unsigned *min_dense)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Iu*Iu", plist_id, max_compact, min_dense);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    GIVE(max_compact, ocpl->max_compact_attributes);
    GIVE(min_dense, ocpl->min_dense_attributes);
    API_RETURN(0);
}

herr_t
H5Pset_attr_creation_order(hid_t plist_id, unsigned crt_order_flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, crt_order_flags);
    TRY(check_creation_order(crt_order_flags));
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    set_header_flag(ocpl, OCPL_TRACK_ATTRIBUTE_ORDER, crt_order_flags & H5P_CRT_ORDER_TRACKED);
    set_header_flag(ocpl, OCPL_INDEX_ATTRIBUTE_ORDER, crt_order_flags & H5P_CRT_ORDER_INDEXED);
    API_RETURN(0);
}

herr_t
H5Pget_attr_creation_order(hid_t plist_id, unsigned *crt_order_flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, crt_order_flags);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    GIVE(crt_order_flags, (ocpl->header_flags & OCPL_TRACK_ATTRIBUTE_ORDER ? H5P_CRT_ORDER_TRACKED : 0) |
                              (ocpl->header_flags & OCPL_INDEX_ATTRIBUTE_ORDER ? H5P_CRT_ORDER_INDEXED : 0));
    API_RETURN(0);
}

herr_t
H5Pset_obj_track_times(hid_t plist_id, hbool_t track_times)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", plist_id, track_times);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    set_header_flag(ocpl, OCPL_STORE_TIMES, track_times);
    API_RETURN(0);
}

herr_t
H5Pget_obj_track_times(hid_t plist_id, hbool_t *track_times)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", plist_id, track_times);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    GIVE(track_times, (ocpl->header_flags & OCPL_STORE_TIMES) != 0);
    API_RETURN(0);
}

herr_t
H5Pset_local_heap_size_hint(hid_t plist_id, size_t size_hint)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", plist_id, size_hint);
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    gcpl->group.local_heap_hint = (uint32_t)size_hint;
    API_RETURN(0);
}

herr_t
H5Pget_local_heap_size_hint(hid_t plist_id, size_t *size_hint)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", plist_id, size_hint);
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    GIVE(size_hint, gcpl->group.local_heap_hint);
    API_RETURN(0);
}

herr_t
H5Pset_link_phase_change(hid_t plist_id, unsigned max_compact, unsigned min_dense)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIuIu", plist_id, max_compact, min_dense);
    TRY(check_phase_change(max_compact, min_dense));
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    gcpl->group.max_compact = (uint16_t)max_compact;
    gcpl->group.min_dense = (uint16_t)min_dense;
    API_RETURN(0);
}

herr_t
H5Pget_link_phase_change(hid_t plist_id, unsigned *max_compact, unsigned *min_dense)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Iu*Iu", plist_id, max_compact, min_dense);
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    GIVE(max_compact, gcpl->group.max_compact);
    GIVE(min_dense, gcpl->group.min_dense);
    API_RETURN(0);
}

herr_t
H5Pset_est_link_info(hid_t plist_id, unsigned est_num_entries, unsigned est_name_len)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIuIu", plist_id, est_num_entries, est_name_len);
    REQUIRE(est_num_entries <= UINT16_MAX && est_name_len <= UINT16_MAX, BADRANGE, "the estimates must be < 65536");
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    gcpl->group.estimated_links = (uint16_t)est_num_entries;
    gcpl->group.estimated_name_length = (uint16_t)est_name_len;
    API_RETURN(0);
}

herr_t
H5Pget_est_link_info(hid_t plist_id, unsigned *est_num_entries, unsigned *est_name_len)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Iu*Iu", plist_id, est_num_entries, est_name_len);
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    GIVE(est_num_entries, gcpl->group.estimated_links);
    GIVE(est_name_len, gcpl->group.estimated_name_length);
    API_RETURN(0);
}

herr_t
H5Pset_link_creation_order(hid_t plist_id, unsigned crt_order_flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, crt_order_flags);
    TRY(check_creation_order(crt_order_flags));
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    gcpl->link_order = crt_order_flags & (H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED);
    API_RETURN(0);
}

herr_t
H5Pget_link_creation_order(hid_t plist_id, unsigned *crt_order_flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, crt_order_flags);
    SETTINGS(gcpl, plist_id, GROUP_CREATE);
    GIVE(crt_order_flags, gcpl->link_order);
    API_RETURN(0);
}
