/* File access lists: allocation, formats, locks, connectors and MPI. */
#include "api/properties.h"
#include "plist/fapl.h"
#include "plist/lapl.h"
#include "vol/connector.h"

herr_t
H5Pset_alignment(hid_t fapl_id, hsize_t threshold, hsize_t alignment)
{
    API_ENTER(-1);
    H5TRACE3("e", "ihh", fapl_id, threshold, alignment);
    REQUIRE(alignment, BADVALUE, "alignment must be positive");
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->alignment_threshold = threshold;
    fapl->alignment = alignment;
    API_RETURN(0);
}

herr_t
H5Pget_alignment(hid_t fapl_id, hsize_t *threshold, hsize_t *alignment)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*h*h", fapl_id, threshold, alignment);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(threshold, fapl->alignment_threshold);
    GIVE(alignment, fapl->alignment);
    API_RETURN(0);
}

herr_t
H5Pset_meta_block_size(hid_t fapl_id, hsize_t size)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", fapl_id, size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->metadata_block_nbytes = size;
    API_RETURN(0);
}

herr_t
H5Pget_meta_block_size(hid_t fapl_id, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", fapl_id, size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(size, fapl->metadata_block_nbytes);
    API_RETURN(0);
}

herr_t
H5Pset_small_data_block_size(hid_t fapl_id, hsize_t size)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", fapl_id, size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->small_data_block_nbytes = size;
    API_RETURN(0);
}

herr_t
H5Pget_small_data_block_size(hid_t fapl_id, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", fapl_id, size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(size, fapl->small_data_block_nbytes);
    API_RETURN(0);
}

herr_t
H5Pset_gc_references(hid_t fapl_id, unsigned gc_ref)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", fapl_id, gc_ref);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->collect_references = gc_ref;
    API_RETURN(0);
}

herr_t
H5Pget_gc_references(hid_t fapl_id, unsigned *gc_ref)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", fapl_id, gc_ref);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(gc_ref, fapl->collect_references);
    API_RETURN(0);
}

herr_t
H5Pset_fclose_degree(hid_t fapl_id, H5F_close_degree_t degree)
{
    API_ENTER(-1);
    H5TRACE2("e", "iFd", fapl_id, degree);
    REQUIRE((unsigned)degree <= H5F_CLOSE_STRONG, BADVALUE, "invalid file close degree");
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->close_degree = degree;
    API_RETURN(0);
}

herr_t
H5Pget_fclose_degree(hid_t fapl_id, H5F_close_degree_t *degree)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Fd", fapl_id, degree);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(degree, fapl->close_degree);
    API_RETURN(0);
}

herr_t
H5Pset_libver_bounds(hid_t plist_id, H5F_libver_t low, H5F_libver_t high)
{
    API_ENTER(-1);
    H5TRACE3("e", "iFvFv", plist_id, low, high);
    REQUIRE((unsigned)low <= H5F_LIBVER_LATEST && (unsigned)high <= H5F_LIBVER_LATEST, BADRANGE,
            "a library version bound is not valid");
    REQUIRE(high != H5F_LIBVER_EARLIEST && low <= high, BADVALUE,
            "Invalid (low,high) combination of library version bound");
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    fapl->oldest_format = low;
    fapl->newest_format = high;
    API_RETURN(0);
}

herr_t
H5Pget_libver_bounds(hid_t plist_id, H5F_libver_t *low, H5F_libver_t *high)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Fv*Fv", plist_id, low, high);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(low, fapl->oldest_format);
    GIVE(high, fapl->newest_format);
    API_RETURN(0);
}

herr_t
H5Pset_file_locking(hid_t fapl_id, hbool_t use_file_locking, hbool_t ignore_when_disabled)
{
    API_ENTER(-1);
    H5TRACE3("e", "ibb", fapl_id, use_file_locking, ignore_when_disabled);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->use_locks = use_file_locking;
    fapl->ignore_disabled_locks = ignore_when_disabled;
    API_RETURN(0);
}

herr_t
H5Pget_file_locking(hid_t fapl_id, hbool_t *use_file_locking, hbool_t *ignore_when_disabled)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*b*b", fapl_id, use_file_locking, ignore_when_disabled);
    const struct fapl *fapl = fapl_from_id(fapl_id);
    TRY_POINTER(fapl);
    GIVE(use_file_locking, fapl->use_locks);
    GIVE(ignore_when_disabled, fapl->ignore_disabled_locks);
    API_RETURN(0);
}

herr_t
H5LOOMset_sync(hid_t fapl_id, hbool_t sync)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", fapl_id, sync);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->sync = sync;
    API_RETURN(0);
}

herr_t
H5LOOMget_sync(hid_t fapl_id, hbool_t *sync)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", fapl_id, sync);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(sync, fapl->sync);
    API_RETURN(0);
}

herr_t
H5Pset_metadata_read_attempts(hid_t plist_id, unsigned attempts)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, attempts);
    REQUIRE(attempts, BADVALUE, "the number of read attempts must be positive");
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    fapl->read_attempts = attempts;
    API_RETURN(0);
}

herr_t
H5Pget_metadata_read_attempts(hid_t plist_id, unsigned *attempts)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, attempts);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(attempts, MAX(fapl->read_attempts, 1));
    API_RETURN(0);
}

herr_t
H5Pset_object_flush_cb(hid_t plist_id, H5F_flush_cb_t func, void *udata)
{
    API_ENTER(-1);
    H5TRACE3("e", "iFF*x", plist_id, func, udata);
    REQUIRE(func || !udata, BADVALUE, "callback is NULL while user data is not");
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    fapl->flush_callback = (struct flush_callback){func, udata};
    API_RETURN(0);
}

herr_t
H5Pget_object_flush_cb(hid_t plist_id, H5F_flush_cb_t *func, void **udata)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*FF**x", plist_id, func, udata);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(func, fapl->flush_callback.function);
    GIVE(udata, fapl->flush_callback.data);
    API_RETURN(0);
}

herr_t
H5Pset_relax_file_integrity_checks(hid_t plist_id, uint64_t flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "iUL", plist_id, flags);
    REQUIRE(!(flags & ~(uint64_t)H5F_RFIC_ALL), BADVALUE, "invalid flags");
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    fapl->relaxed_checks = flags;
    API_RETURN(0);
}

herr_t
H5Pget_relax_file_integrity_checks(hid_t plist_id, uint64_t *flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*UL", plist_id, flags);
    const struct fapl *fapl = fapl_from_id(plist_id);
    TRY_POINTER(fapl);
    GIVE(flags, fapl->relaxed_checks);
    API_RETURN(0);
}

herr_t
H5Pset_family_offset(hid_t fapl_id, hsize_t offset)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", fapl_id, offset);
    REQUIRE_OWN_LIST(fapl_id, ARGS);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->family_offset = offset;
    API_RETURN(0);
}

herr_t
H5Pget_family_offset(hid_t fapl_id, hsize_t *offset)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", fapl_id, offset);
    REQUIRE_OWN_LIST(fapl_id, ARGS);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(offset, fapl->family_offset);
    API_RETURN(0);
}

herr_t
H5Pset_multi_type(hid_t fapl_id, H5FD_mem_t type)
{
    API_ENTER(-1);
    H5TRACE2("e", "iMt", fapl_id, type);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->multi_type = type;
    API_RETURN(0);
}

herr_t
H5Pget_multi_type(hid_t fapl_id, H5FD_mem_t *type)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Mt", fapl_id, type);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(type, fapl->multi_type);
    API_RETURN(0);
}

herr_t
H5Pset_vol(hid_t plist_id, hid_t new_vol_id, const void *new_vol_info)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", plist_id, new_vol_id, new_vol_info);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    TRY_POINTER(connector_from_id(new_vol_id));
    API_RETURN(fapl_set_connector(fapl, new_vol_id, new_vol_info));
}

herr_t
H5Pget_vol_id(hid_t plist_id, hid_t *vol_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*i", plist_id, vol_id);
    const struct fapl *fapl = fapl_from_id(plist_id);
    TRY_POINTER(fapl);
    if (vol_id)
        TRY(id_retain(fapl->connector.id, ID_APPLICATION));
    GIVE(vol_id, fapl->connector.id);
    API_RETURN(0);
}

herr_t
H5Pget_vol_info(hid_t plist_id, void **vol_info)
{
    API_ENTER(-1);
    H5TRACE2("e", "i**x", plist_id, vol_info);
    const struct fapl *fapl = fapl_from_id(plist_id);
    const struct connector *connector = fapl ? connector_from_id(fapl->connector.id) : NULL;
    TRY_POINTER(connector);
    API_RETURN(vol_info ? connector_info_copy(connector, fapl->connector.info, vol_info) : 0);
}

herr_t
H5Pget_vol_cap_flags(hid_t plist_id, uint64_t *cap_flags)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*UL", plist_id, cap_flags);
    const struct fapl *fapl = fapl_from_id(plist_id);
    const struct connector *connector = fapl ? connector_from_id(fapl->connector.id) : NULL;
    TRY_POINTER(connector);
    if (!cap_flags)
        API_RETURN(0);
    if (!connector->cls.introspect_cls.get_cap_flags)
        return connector_lacks(connector, "get_cap_flags");
    if (connector->cls.introspect_cls.get_cap_flags(fapl->connector.info, cap_flags) < 0)
        return FAIL(PLIST, CANTGET, "cannot query the connector's capability flags");
    API_RETURN(0);
}

#ifdef H5_HAVE_PARALLEL

herr_t
H5Pset_mpi_params(hid_t fapl_id, MPI_Comm comm, MPI_Info info)
{
    API_ENTER(-1);
    H5TRACE3("e", "iMcMi", fapl_id, comm, info);
    REQUIRE(comm != MPI_COMM_NULL, BADVALUE, "MPI_COMM_NULL is not a valid communicator");
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    API_RETURN(fapl_set_mpi(fapl, comm, info));
}

herr_t
H5Pget_mpi_params(hid_t fapl_id, MPI_Comm *comm, MPI_Info *info)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Mc*Mi", fapl_id, comm, info);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    API_RETURN(fapl_get_mpi(fapl, comm, info));
}

static int *
collective_reads_of(hid_t id)
{
    if (plist_find(id, PLIST_LINK_ACCESS))
        return &((struct lapl *)plist_own_settings(id, PLIST_LINK_ACCESS))->collective_metadata;
    if (plist_find(id, PLIST_FILE_ACCESS))
        return &((struct fapl *)plist_own_settings(id, PLIST_FILE_ACCESS))->collective_metadata_reads;
    return FAIL_NULL(ARGS, BADTYPE, "not an access property list");
}

herr_t
H5Pset_all_coll_metadata_ops(hid_t plist_id, hbool_t is_collective)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", plist_id, is_collective);
    int *setting = collective_reads_of(plist_id);
    TRY_POINTER(setting);
    *setting = is_collective;
    API_RETURN(0);
}

herr_t
H5Pget_all_coll_metadata_ops(hid_t plist_id, hbool_t *is_collective)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", plist_id, is_collective);
    const int *setting = collective_reads_of(plist_id);
    TRY_POINTER(setting);
    GIVE(is_collective, *setting != 0);
    API_RETURN(0);
}

herr_t
H5Pset_coll_metadata_write(hid_t plist_id, hbool_t is_collective)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", plist_id, is_collective);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    fapl->collective_metadata_writes = is_collective;
    API_RETURN(0);
}

herr_t
H5Pget_coll_metadata_write(hid_t plist_id, hbool_t *is_collective)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", plist_id, is_collective);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(is_collective, fapl->collective_metadata_writes);
    API_RETURN(0);
}

#endif
