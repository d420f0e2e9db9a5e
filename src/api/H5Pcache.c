/* File access lists: caches and buffers. */
#include "api/properties.h"
#include "plist/fapl.h"

herr_t
H5Pset_cache(hid_t plist_id, int mdc_nelmts, size_t rdcc_nslots, size_t rdcc_nbytes, double rdcc_w0)
{
    API_ENTER(-1);
    H5TRACE5("e", "iIszzd", plist_id, mdc_nelmts, rdcc_nslots, rdcc_nbytes, rdcc_w0);
    REQUIRE(rdcc_w0 >= 0 && rdcc_w0 <= 1, BADVALUE, "raw data cache w0 value must be between 0.0 and 1.0 inclusive");
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    (void)mdc_nelmts;
    fapl->chunk_cache = (struct chunk_cache_settings){rdcc_nslots, rdcc_nbytes, rdcc_w0};
    API_RETURN(0);
}

herr_t
H5Pget_cache(hid_t plist_id, int *mdc_nelmts, size_t *rdcc_nslots, size_t *rdcc_nbytes, double *rdcc_w0)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*Is*z*z*d", plist_id, mdc_nelmts, rdcc_nslots, rdcc_nbytes, rdcc_w0);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(mdc_nelmts, 0);
    GIVE(rdcc_nslots, fapl->chunk_cache.nslots);
    GIVE(rdcc_nbytes, fapl->chunk_cache.nbytes);
    GIVE(rdcc_w0, fapl->chunk_cache.preemption);
    API_RETURN(0);
}

herr_t
H5Pset_sieve_buf_size(hid_t fapl_id, size_t size)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", fapl_id, size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->sieve_nbytes = size;
    API_RETURN(0);
}

herr_t
H5Pget_sieve_buf_size(hid_t fapl_id, size_t *size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", fapl_id, size);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(size, fapl->sieve_nbytes);
    API_RETURN(0);
}

herr_t
H5Pset_elink_file_cache_size(hid_t plist_id, unsigned efc_size)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, efc_size);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    fapl->external_file_cache_size = efc_size;
    API_RETURN(0);
}

herr_t
H5Pget_elink_file_cache_size(hid_t plist_id, unsigned *efc_size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, efc_size);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(efc_size, fapl->external_file_cache_size);
    API_RETURN(0);
}

herr_t
H5Pset_evict_on_close(hid_t fapl_id, hbool_t evict_on_close)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", fapl_id, evict_on_close);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    fapl->evict_on_close = evict_on_close;
    API_RETURN(0);
}

herr_t
H5Pget_evict_on_close(hid_t fapl_id, hbool_t *evict_on_close)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", fapl_id, evict_on_close);
    SETTINGS(fapl, fapl_id, FILE_ACCESS);
    GIVE(evict_on_close, fapl->evict_on_close);
    API_RETURN(0);
}

herr_t
H5Pset_page_buffer_size(hid_t plist_id, size_t buf_size, unsigned min_meta_per, unsigned min_raw_per)
{
    API_ENTER(-1);
    H5TRACE4("e", "izIuIu", plist_id, buf_size, min_meta_per, min_raw_per);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    REQUIRE((uint64_t)min_meta_per + min_raw_per <= 100, BADVALUE,
            "the shares of metadata and raw data cannot exceed 100 percent together");
    fapl->page_buffer_nbytes = buf_size;
    fapl->page_buffer_metadata_percent = min_meta_per;
    fapl->page_buffer_raw_percent = min_raw_per;
    API_RETURN(0);
}

herr_t
H5Pget_page_buffer_size(hid_t plist_id, size_t *buf_size, unsigned *min_meta_perc, unsigned *min_raw_perc)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*z*Iu*Iu", plist_id, buf_size, min_meta_perc, min_raw_perc);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(buf_size, fapl->page_buffer_nbytes);
    GIVE(min_meta_perc, fapl->page_buffer_metadata_percent);
    GIVE(min_raw_perc, fapl->page_buffer_raw_percent);
    API_RETURN(0);
}

herr_t
H5Pset_mdc_config(hid_t plist_id, H5AC_cache_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Cc", plist_id, config_ptr);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    TRY(cache_config_check(config_ptr));
    fapl->cache = *config_ptr;
    API_RETURN(0);
}

herr_t
H5Pget_mdc_config(hid_t plist_id, H5AC_cache_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Cc", plist_id, config_ptr);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    REQUIRE(config_ptr && config_ptr->version == H5AC__CURR_CACHE_CONFIG_VERSION, BADVALUE,
            "config_ptr must point to a configuration whose version is set");
    *config_ptr = fapl->cache;
    API_RETURN(0);
}

static int
check_image_version(const H5AC_cache_image_config_t *config)
{
    REQUIRE(config && config->version == H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION, BADVALUE,
            "config_ptr must point to a configuration whose version is set");
    return 0;
}

herr_t
H5Pset_mdc_image_config(hid_t plist_id, H5AC_cache_image_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*CC", plist_id, config_ptr);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    TRY(check_image_version(config_ptr));
    REQUIRE(!config_ptr->save_resize_status, BADVALUE, "save_resize_status must be false");
    REQUIRE(config_ptr->entry_ageout == H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE, BADVALUE,
            "entry_ageout must be H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE");
    fapl->cache_image = *config_ptr;
    API_RETURN(0);
}

herr_t
H5Pget_mdc_image_config(hid_t plist_id, H5AC_cache_image_config_t *config_ptr)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*CC", plist_id, config_ptr);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    TRY(check_image_version(config_ptr));
    *config_ptr = fapl->cache_image;
    API_RETURN(0);
}

herr_t
H5Pset_mdc_log_options(hid_t plist_id, hbool_t is_enabled, const char *location, hbool_t start_on_access)
{
    API_ENTER(-1);
    H5TRACE4("e", "ib*sb", plist_id, is_enabled, location, start_on_access);
    REQUIRE(location, BADVALUE, "location cannot be NULL");
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    TRY(text_replace(&fapl->cache_log_location, location));
    fapl->logs_cache = is_enabled;
    fapl->logs_cache_from_open = start_on_access;
    API_RETURN(0);
}

herr_t
H5Pget_mdc_log_options(hid_t plist_id, hbool_t *is_enabled, char *location, size_t *location_size,
                       hbool_t *start_on_access)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*bx*z*b", plist_id, is_enabled, location, location_size, start_on_access);
    SETTINGS(fapl, plist_id, FILE_ACCESS);
    GIVE(is_enabled, fapl->logs_cache);
    GIVE(start_on_access, fapl->logs_cache_from_open);
    if (location_size)
        *location_size =
            fapl->cache_log_location ? string_copy_out(fapl->cache_log_location, location, *location_size) + 1 : 0;
    API_RETURN(0);
}
