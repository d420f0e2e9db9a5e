/* The file calls that are optional operations of the native connector. */
#include "api/arguments.h"

static int
file_operation(struct vol_object *object, int operation, H5VL_native_file_optional_args_t *arguments, hid_t minor,
               const char *what)
{
    TRY_POINTER(object);
    H5VL_optional_args_t args = {operation, arguments};
    if (VOL_CALL(object, file_cls.optional, &args, VOL_DXPL, NULL) >= 0)
        return 0;
    error_push(__FILE__, __func__, __LINE__, H5E_FILE_g, minor, 0, "cannot %s", what);
    return -1;
}

/* What follows the words initialises the union of arguments. */
#define FILE_OPERATION(file_id, operation, minor, what, ...)                            \
    file_operation(vol_object_from_id(file_id, H5I_FILE), H5VL_NATIVE_FILE_##operation, \
                   &(H5VL_native_file_optional_args_t){__VA_ARGS__}, H5E_##minor##_g, what)
#define FILE_COMMAND(file_id, operation, minor, what) \
    file_operation(vol_object_from_id(file_id, H5I_FILE), H5VL_NATIVE_FILE_##operation, NULL, H5E_##minor##_g, what)

herr_t
H5Fget_vfd_handle(hid_t file_id, hid_t fapl, void **file_handle)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii**x", file_id, fapl, file_handle);
    TRY(ARGUMENT_GIVEN(file_handle));
    API_RETURN(FILE_OPERATION(file_id, GET_VFD_HANDLE, CANTGET, "get the driver's handle",
                              .get_vfd_handle = {fapl, file_handle}));
}

hssize_t
H5Fget_freespace(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("Hs", "i", file_id);
    hsize_t nbytes = 0;
    TRY(FILE_OPERATION(file_id, GET_FREE_SPACE, CANTGET, "measure the free space", .get_freespace = {&nbytes}));
    API_RETURN((hssize_t)nbytes);
}

ssize_t
H5Fget_free_sections(hid_t file_id, H5F_mem_t type, size_t nsects, H5F_sect_info_t *sect_info)
{
    API_ENTER(-1);
    H5TRACE4("Zs", "iFmz*#", file_id, type, nsects, sect_info);
    if (sect_info && !nsects)
        return FAIL(ARGS, BADVALUE, "nsects must be greater than 0");
    size_t count = 0;
    TRY(FILE_OPERATION(file_id, GET_FREE_SECTIONS, CANTGET, "list the free space",
                       .get_free_sections = {type, sect_info, nsects, &count}));
    API_RETURN((ssize_t)count);
}

herr_t
H5Fget_filesize(hid_t file_id, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*h", file_id, size);
    TRY(ARGUMENT_GIVEN(size));
    API_RETURN(FILE_OPERATION(file_id, GET_SIZE, CANTGET, "get the file's size", .get_size = {size}));
}

herr_t
H5Fget_eoa(hid_t file_id, haddr_t *eoa)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*a", file_id, eoa);
    haddr_t unwanted;
    API_RETURN(FILE_OPERATION(file_id, GET_EOA, CANTGET, "get the end address", .get_eoa = {eoa ? eoa : &unwanted}));
}

herr_t
H5Fincrement_filesize(hid_t file_id, hsize_t increment)
{
    API_ENTER(-1);
    H5TRACE2("e", "ih", file_id, increment);
    API_RETURN(FILE_OPERATION(file_id, INCR_FILESIZE, CANTSET, "enlarge the file", .increment_filesize = {increment}));
}

ssize_t
H5Fget_file_image(hid_t file_id, void *buf_ptr, size_t buf_len)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "i*xz", file_id, buf_ptr, buf_len);
    size_t nbytes = 0;
    TRY(FILE_OPERATION(file_id, GET_FILE_IMAGE, CANTGET, "get the file's image",
                       .get_file_image = {buf_len, buf_ptr, &nbytes}));
    API_RETURN((ssize_t)nbytes);
}

static int
get_info(hid_t obj_id, H5F_info2_t *info)
{
    H5VL_native_file_optional_args_t args = {.get_info = {id_type(obj_id), info}};
    return file_operation(vol_object_from_any_id(obj_id), H5VL_NATIVE_FILE_GET_INFO, &args, H5E_CANTGET_g,
                          "describe the file");
}

herr_t
H5Fget_info2(hid_t obj_id, H5F_info2_t *file_info)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*FI", obj_id, file_info);
    TRY(ARGUMENT_GIVEN(file_info));
    API_RETURN(get_info(obj_id, file_info));
}

herr_t
H5Fget_info1(hid_t obj_id, H5F_info1_t *file_info)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", obj_id, file_info);
    TRY(ARGUMENT_GIVEN(file_info));
    H5F_info2_t info;
    TRY(get_info(obj_id, &info));
    *file_info = (H5F_info1_t){info.super.super_ext_size, {info.sohm.hdr_size, info.sohm.msgs_info}};
    API_RETURN(0);
}

herr_t
H5Fget_mdc_config(hid_t file_id, H5AC_cache_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Cc", file_id, config_ptr);
    if (!config_ptr || config_ptr->version != H5AC__CURR_CACHE_CONFIG_VERSION)
        return FAIL(ARGS, BADVALUE, "config_ptr is NULL, or its version is not set");
    API_RETURN(
        FILE_OPERATION(file_id, GET_MDC_CONF, CANTGET, "get the cache's settings", .get_mdc_config = {config_ptr}));
}

herr_t
H5Fset_mdc_config(hid_t file_id, const H5AC_cache_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Cc", file_id, config_ptr);
    API_RETURN(FILE_OPERATION(file_id, SET_MDC_CONFIG, CANTSET, "change the cache's settings",
                              .set_mdc_config = {config_ptr}));
}

herr_t
H5Fget_mdc_hit_rate(hid_t file_id, double *hit_rate_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*d", file_id, hit_rate_ptr);
    TRY(ARGUMENT_GIVEN(hit_rate_ptr));
    API_RETURN(FILE_OPERATION(file_id, GET_MDC_HR, CANTGET, "get the hit rate", .get_mdc_hit_rate = {hit_rate_ptr}));
}

herr_t
H5Freset_mdc_hit_rate_stats(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    API_RETURN(FILE_COMMAND(file_id, RESET_MDC_HIT_RATE, CANTSET, "reset the hit rate"));
}

herr_t
H5Fget_mdc_size(hid_t file_id, size_t *max_size_ptr, size_t *min_clean_size_ptr, size_t *cur_size_ptr,
                int *cur_num_entries_ptr)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*z*z*z*Is", file_id, max_size_ptr, min_clean_size_ptr, cur_size_ptr, cur_num_entries_ptr);
    uint32_t count = 0;
    TRY(FILE_OPERATION(file_id, GET_MDC_SIZE, CANTGET, "get the cache's size",
                       .get_mdc_size = {max_size_ptr, min_clean_size_ptr, cur_size_ptr, &count}));
    if (cur_num_entries_ptr)
        *cur_num_entries_ptr = (int)count;
    API_RETURN(0);
}

herr_t
H5Fget_mdc_image_info(hid_t file_id, haddr_t *image_addr, hsize_t *image_size)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*a*h", file_id, image_addr, image_size);
    API_RETURN(FILE_OPERATION(file_id, GET_MDC_IMAGE_INFO, CANTGET, "describe the cache image",
                              .get_mdc_image_info = {image_addr, image_size}));
}

herr_t
H5Fstart_mdc_logging(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    API_RETURN(FILE_COMMAND(file_id, START_MDC_LOGGING, LOGGING, "start the cache log"));
}

herr_t
H5Fstop_mdc_logging(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    API_RETURN(FILE_COMMAND(file_id, STOP_MDC_LOGGING, LOGGING, "stop the cache log"));
}

herr_t
H5Fget_mdc_logging_status(hid_t file_id, hbool_t *is_enabled, hbool_t *is_currently_logging)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*b*b", file_id, is_enabled, is_currently_logging);
    API_RETURN(FILE_OPERATION(file_id, GET_MDC_LOGGING_STATUS, LOGGING, "describe the cache log",
                              .get_mdc_logging_status = {is_enabled, is_currently_logging}));
}

herr_t
H5Fget_metadata_read_retry_info(hid_t file_id, H5F_retry_info_t *info)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*#", file_id, info);
    TRY(ARGUMENT_GIVEN(info));
    API_RETURN(FILE_OPERATION(file_id, GET_METADATA_READ_RETRY_INFO, CANTGET, "count the repeated reads",
                              .get_metadata_read_retry_info = {info}));
}

herr_t
H5Fget_page_buffering_stats(hid_t file_id, unsigned accesses[2], unsigned hits[2], unsigned misses[2],
                            unsigned evictions[2], unsigned bypasses[2])
{
    API_ENTER(-1);
    H5TRACE6("e", "i*Iu*Iu*Iu*Iu*Iu", file_id, accesses, hits, misses, evictions, bypasses);
    if (!accesses || !hits || !misses || !evictions || !bypasses)
        return FAIL(ARGS, BADVALUE, "none of the arrays may be NULL");
    API_RETURN(FILE_OPERATION(file_id, GET_PAGE_BUFFERING_STATS, CANTGET, "get the page buffer's counts",
                              .get_page_buffering_stats = {accesses, hits, misses, evictions, bypasses}));
}

herr_t
H5Freset_page_buffering_stats(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    API_RETURN(FILE_COMMAND(file_id, RESET_PAGE_BUFFERING_STATS, CANTSET, "reset the page buffer's counts"));
}

herr_t
H5Fclear_elink_file_cache(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    API_RETURN(FILE_COMMAND(file_id, CLEAR_ELINK_CACHE, CANTRELEASE, "close the files of external links"));
}

herr_t
H5Fstart_swmr_write(hid_t file_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", file_id);
    call_.collective_metadata = true;
    API_RETURN(FILE_COMMAND(file_id, START_SWMR_WRITE, SYSTEM, "start SWMR writing"));
}

herr_t
H5Fformat_convert(hid_t fid)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", fid);
    call_.collective_metadata = true;
    API_RETURN(FILE_COMMAND(fid, FORMAT_CONVERT, CANTCONVERT, "convert the file to the older format"));
}

static int
set_format_bounds(hid_t file_id, H5F_libver_t low, H5F_libver_t high)
{
    this_thread.call->collective_metadata = true;
    return FILE_OPERATION(file_id, SET_LIBVER_BOUNDS, CANTSET, "set the format's bounds",
                          .set_libver_bounds = {low, high});
}

herr_t
H5Fset_libver_bounds(hid_t file_id, H5F_libver_t low, H5F_libver_t high)
{
    API_ENTER(-1);
    H5TRACE3("e", "iFvFv", file_id, low, high);
    API_RETURN(set_format_bounds(file_id, low, high));
}

herr_t
H5Fset_latest_format(hid_t file_id, hbool_t latest_format)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", file_id, latest_format);
    API_RETURN(set_format_bounds(file_id, latest_format ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
}

herr_t
H5Fget_dset_no_attrs_hint(hid_t file_id, hbool_t *minimize)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", file_id, minimize);
    TRY(ARGUMENT_GIVEN(minimize));
    API_RETURN(
        FILE_OPERATION(file_id, GET_MIN_DSET_OHDR_FLAG, CANTSET, "get the hint", .get_min_dset_ohdr_flag = {minimize}));
}

herr_t
H5Fset_dset_no_attrs_hint(hid_t file_id, hbool_t minimize)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", file_id, minimize);
    API_RETURN(
        FILE_OPERATION(file_id, SET_MIN_DSET_OHDR_FLAG, CANTSET, "set the hint", .set_min_dset_ohdr_flag = {minimize}));
}

#ifdef H5_HAVE_PARALLEL
herr_t
H5Fget_mpi_atomicity(hid_t file_id, hbool_t *flag)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", file_id, flag);
    TRY(ARGUMENT_GIVEN(flag));
    API_RETURN(FILE_OPERATION(file_id, GET_MPI_ATOMICITY, CANTGET, "get MPI atomicity", .get_mpi_atomicity = {flag}));
}

herr_t
H5Fset_mpi_atomicity(hid_t file_id, hbool_t flag)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", file_id, flag);
    API_RETURN(FILE_OPERATION(file_id, SET_MPI_ATOMICITY, CANTSET, "set MPI atomicity", .set_mpi_atomicity = {flag}));
}
#endif
