/* The settings of the drivers that keep one file: core, stdio, log and direct. */
#include "api/drivers.h"
#include "driver/core.h"
#include "driver/direct.h"
#include "driver/log.h"
#include "driver/stream.h"

hid_t
H5FD_core_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&core_class));
}

herr_t
H5Pset_fapl_core(hid_t fapl_id, size_t increment, hbool_t backing_store)
{
    API_ENTER(-1);
    H5TRACE3("e", "izb", fapl_id, increment, backing_store);
    API_RETURN(list_use_driver(fapl_id, &core_class,
                               &(struct core_settings){increment, core_defaults.page_nbytes, backing_store, false}));
}

herr_t
H5Pget_fapl_core(hid_t fapl_id, size_t *increment, hbool_t *backing_store)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*z*b", fapl_id, increment, backing_store);
    const struct core_settings *settings = list_driver_settings(fapl_id, &core_class, &core_defaults);
    TRY_POINTER(settings);
    GIVE(increment, settings->increment);
    GIVE(backing_store, settings->has_backing_store);
    API_RETURN(0);
}

herr_t
H5Pset_core_write_tracking(hid_t fapl_id, hbool_t is_enabled, size_t page_size)
{
    API_ENTER(-1);
    H5TRACE3("e", "ibz", fapl_id, is_enabled, page_size);
    REQUIRE(page_size, BADVALUE, "page_size cannot be zero");
    const struct core_settings *settings = list_driver_settings(fapl_id, &core_class, &core_defaults);
    TRY_POINTER(settings);
    API_RETURN(list_use_driver(
        fapl_id, &core_class,
        &(struct core_settings){settings->increment, page_size, settings->has_backing_store, is_enabled}));
}

herr_t
H5Pget_core_write_tracking(hid_t fapl_id, hbool_t *is_enabled, size_t *page_size)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*b*z", fapl_id, is_enabled, page_size);
    const struct core_settings *settings = list_driver_settings(fapl_id, &core_class, &core_defaults);
    TRY_POINTER(settings);
    GIVE(is_enabled, settings->tracks_writes);
    GIVE(page_size, settings->page_nbytes);
    API_RETURN(0);
}

hid_t
H5FD_stdio_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&stream_class));
}

herr_t
H5Pset_fapl_stdio(hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", fapl_id);
    API_RETURN(list_use_driver(fapl_id, &stream_class, NULL));
}

hid_t
H5FD_log_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&log_class));
}

herr_t
H5Pset_fapl_log(hid_t fapl_id, const char *logfile, unsigned long long flags, size_t buf_size)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*sULz", fapl_id, logfile, flags, buf_size);
    /* The driver's maps grow with the file. */
    (void)buf_size;
    API_RETURN(list_use_driver(fapl_id, &log_class, &(struct log_settings){(char *)logfile, flags}));
}

#ifdef H5_HAVE_DIRECT

hid_t
H5FD_direct_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&direct_class));
}

herr_t
H5Pset_fapl_direct(hid_t fapl_id, size_t alignment, size_t block_size, size_t cbuf_size)
{
    API_ENTER(-1);
    H5TRACE4("e", "izzz", fapl_id, alignment, block_size, cbuf_size);
    const struct direct_settings settings = {alignment ? alignment : direct_defaults.memory_alignment,
                                             block_size ? block_size : direct_defaults.block_nbytes,
                                             cbuf_size ? cbuf_size : direct_defaults.buffer_nbytes};
    REQUIRE(settings.buffer_nbytes % settings.block_nbytes == 0, BADVALUE,
            "copy buffer size must be a multiple of block size");
    API_RETURN(list_use_driver(fapl_id, &direct_class, &settings));
}

herr_t
H5Pget_fapl_direct(hid_t fapl_id, size_t *boundary, size_t *block_size, size_t *cbuf_size)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*z*z*z", fapl_id, boundary, block_size, cbuf_size);
    const struct direct_settings *settings = list_driver_settings(fapl_id, &direct_class, &direct_defaults);
    TRY_POINTER(settings);
    GIVE(boundary, settings->memory_alignment);
    GIVE(block_size, settings->block_nbytes);
    GIVE(cbuf_size, settings->buffer_nbytes);
    API_RETURN(0);
}

#endif
