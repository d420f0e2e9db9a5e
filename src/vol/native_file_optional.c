/* The file operations that only the native connector has. */
#include "driver/mpio.h"
#include "format/superblock.h"
#include "object/external.h"
#include "object/file.h"
#include "store/raw.h"
#include "transfer/transfer.h"
#include "vol/native.h"

static int
get_image(struct file *file, const H5VL_native_file_get_file_image_t *args)
{
    struct container *container = file_container(file);
    struct store *store = container->store;
    H5FD_class_value_t driver = store_driver(store)->cls->value;
    if (driver == H5_VFD_MULTI || driver == H5_VFD_FAMILY)
        return FAIL(FILE, BADVALUE, "the multi and family drivers cannot give a file image");
    /* Under MPI-IO a flush is collective and this call is not, so there the image is that of the last flush. */
    if (comm_size(store_comm(store)) == 1)
        TRY(file_flush(file));
    *args->image_len = store_end(store);
    if (!args->buf)
        return 0;
    if (args->buf_size < *args->image_len)
        return FAIL(FILE, BADVALUE, "supplied buffer too small");
    TRY(store_read_raw(store, 0, *args->image_len, args->buf));
    superblock_clear_status(container, args->buf);
    return 0;
}

static int
get_free_sections(struct container *container, const H5VL_native_file_get_free_sections_t *args)
{
    if (args->type < H5FD_MEM_DEFAULT || args->type >= H5FD_MEM_NTYPES)
        return FAIL(ARGS, BADVALUE, "invalid type of file space");
    return file_space_list(container, args->type, args->sect_info, args->nsects, args->sect_count);
}

static int
get_cache_config(const struct fapl *fapl, H5AC_cache_config_t *out)
{
    if (!out || out->version != H5AC__CURR_CACHE_CONFIG_VERSION)
        return FAIL(CACHE, BADVALUE, "the cache configuration has an unknown version");
    *out = fapl->cache;
    return 0;
}

static void
get_cache_size(struct file *file, const H5VL_native_file_get_mdc_size_t *args)
{
    const H5AC_cache_config_t *config = &file->shared->fapl->cache;
    const struct store_statistics *statistics = store_statistics(file_container(file)->store);
    if (args->max_size)
        *args->max_size = config->initial_size;
    if (args->min_clean_size)
        *args->min_clean_size = (size_t)((double)config->initial_size * config->min_clean_fraction);
    if (args->cur_size)
        *args->cur_size = statistics->cached_nbytes;
    if (args->cur_num_entries)
        *args->cur_num_entries = (uint32_t)statistics->nblocks;
}

static int
check_page_buffer(const struct file *file)
{
    return file_has_page_buffer(file) ? 0 : FAIL(FILE, BADVALUE, "page buffering not enabled on file");
}

static int
get_page_statistics(struct file *file, const H5VL_native_file_get_page_buffering_stats_t *args)
{
    TRY(check_page_buffer(file));
    const struct page_statistics *pages = store_statistics(file_container(file)->store)->pages;
    for (size_t i = 0; i < 2; i++) {
        args->accesses[i] = pages[i].accesses;
        args->hits[i] = pages[i].hits;
        args->misses[i] = pages[i].misses;
        args->evictions[i] = pages[i].evictions;
        args->bypasses[i] = pages[i].bypasses;
    }
    return 0;
}

/* Stock counts retries by the classes of its cache, which have no counterpart here, so there are bins but no counts. */
static void
get_retry_info(const struct shared_file *shared, H5F_retry_info_t *out)
{
    memset(out, 0, sizeof *out);
    for (unsigned retries = store_read_attempts(shared->fapl, shared->flags) - 1; retries; retries /= 10)
        out->nbins++;
}

static int
set_bounds(struct file *file, const H5VL_native_file_set_libver_bounds_t *args)
{
    if (args->low < H5F_LIBVER_EARLIEST || args->high <= H5F_LIBVER_EARLIEST || args->high > H5F_LIBVER_LATEST ||
        args->low > args->high)
        return FAIL(ARGS, BADVALUE, "invalid version bounds");
    file_container(file)->encoding.oldest = args->low;
    file_container(file)->encoding.newest = args->high;
    return 0;
}

#ifdef H5_HAVE_PARALLEL
static int
handle_atomicity(struct container *container, int operation, const H5VL_native_file_optional_args_t *args)
{
    struct store *store = container->store;
    if (driver_extras(store_driver(store)) != &mpio_extras)
        return FAIL(FILE, BADVALUE, "incorrect VFL driver, does not support MPI atomicity mode");
    if (operation == H5VL_NATIVE_FILE_SET_MPI_ATOMICITY) {
        TRY(mpio_set_atomicity(store_driver(store), args->set_mpi_atomicity.flag));
        return transfer_file_set_atomic(container, args->set_mpi_atomicity.flag);
    }
    if (args->get_mpi_atomicity.flag)
        *args->get_mpi_atomicity.flag = mpio_is_atomic(store_driver(store));
    return 0;
}
#endif

static int
handle_cache_operation(struct file *file, int operation, H5VL_native_file_optional_args_t *args)
{
    struct store_statistics *statistics = store_statistics(file_container(file)->store);
    struct range image = file_container(file)->superblock->cache_image;
    uint64_t lookups = statistics->block_hits + statistics->block_misses;
    switch (operation) {
    case H5VL_NATIVE_FILE_GET_MDC_CONF:
        return get_cache_config(file->shared->fapl, args->get_mdc_config.config);
    case H5VL_NATIVE_FILE_SET_MDC_CONFIG:
        TRY(cache_config_check(args->set_mdc_config.config));
        file->shared->fapl->cache = *args->set_mdc_config.config;
        return 0;
    case H5VL_NATIVE_FILE_GET_MDC_HR:
        *args->get_mdc_hit_rate.hit_rate = lookups ? (double)statistics->block_hits / (double)lookups : 0;
        return 0;
    case H5VL_NATIVE_FILE_RESET_MDC_HIT_RATE:
        statistics->block_hits = statistics->block_misses = 0;
        return 0;
    case H5VL_NATIVE_FILE_GET_MDC_SIZE:
        get_cache_size(file, &args->get_mdc_size);
        return 0;
    case H5VL_NATIVE_FILE_START_MDC_LOGGING:
    case H5VL_NATIVE_FILE_STOP_MDC_LOGGING:
        return FAIL(FILE, UNSUPPORTED, "h5loom does not log its metadata cache");
    case H5VL_NATIVE_FILE_GET_MDC_LOGGING_STATUS:
        if (args->get_mdc_logging_status.is_enabled)
            *args->get_mdc_logging_status.is_enabled = false;
        if (args->get_mdc_logging_status.is_currently_logging)
            *args->get_mdc_logging_status.is_currently_logging = false;
        return 0;
    case H5VL_NATIVE_FILE_GET_MDC_IMAGE_INFO:
        if (args->get_mdc_image_info.addr)
            *args->get_mdc_image_info.addr = image.start;
        if (args->get_mdc_image_info.len)
            *args->get_mdc_image_info.len = image.nbytes;
        return 0;
    case H5VL_NATIVE_FILE_RESET_PAGE_BUFFERING_STATS:
        TRY(check_page_buffer(file));
        memset(statistics->pages, 0, sizeof statistics->pages);
        return 0;
    case H5VL_NATIVE_FILE_GET_PAGE_BUFFERING_STATS:
        return get_page_statistics(file, &args->get_page_buffering_stats);
    default:
        return FAIL(VOL, UNSUPPORTED, "unknown optional operation on a file");
    }
}

static bool
takes_arguments(int operation)
{
    switch (operation) {
    case H5VL_NATIVE_FILE_CLEAR_ELINK_CACHE:
    case H5VL_NATIVE_FILE_RESET_MDC_HIT_RATE:
    case H5VL_NATIVE_FILE_START_SWMR_WRITE:
    case H5VL_NATIVE_FILE_START_MDC_LOGGING:
    case H5VL_NATIVE_FILE_STOP_MDC_LOGGING:
    case H5VL_NATIVE_FILE_FORMAT_CONVERT:
    case H5VL_NATIVE_FILE_RESET_PAGE_BUFFERING_STATS:
    case H5VL_NATIVE_FILE_POST_OPEN:
        return false;
    default:
        return true;
    }
}

herr_t
native_file_optional(void *native, H5VL_optional_args_t *optional, hid_t dxpl_id UNUSED, void **request UNUSED)
{
    H5VL_native_file_optional_args_t *args = optional->args;
    struct file *file = native;
    if (!args && takes_arguments(optional->op_type))
        return FAIL(ARGS, BADVALUE, "the operation has no arguments");
    if (optional->op_type == H5VL_NATIVE_FILE_GET_INFO)
        TRY_POINTER(file = native_file_of(native, args->get_info.type));
    struct container *container = file_container(file);
    struct store *store = container->store;
    hsize_t ignored;
    switch (optional->op_type) {
    case H5VL_NATIVE_FILE_POST_OPEN:
        return 0;
    case H5VL_NATIVE_FILE_CLEAR_ELINK_CACHE:
        return external_cache_clear(file->shared);
    case H5VL_NATIVE_FILE_GET_FILE_IMAGE:
        return get_image(file, &args->get_file_image);
    case H5VL_NATIVE_FILE_GET_FREE_SECTIONS:
        return get_free_sections(container, &args->get_free_sections);
    case H5VL_NATIVE_FILE_GET_FREE_SPACE:
        return file_space_measure(container, args->get_freespace.size, &ignored);
    case H5VL_NATIVE_FILE_GET_INFO:
        return container_info(container, args->get_info.finfo);
    case H5VL_NATIVE_FILE_GET_SIZE:
        return (*args->get_size.size = store_file_size(store)) == HADDR_UNDEF ? -1 : 0;
    case H5VL_NATIVE_FILE_GET_EOA:
        *args->get_eoa.eoa = store_base(store) + store_end(store);
        return 0;
    case H5VL_NATIVE_FILE_INCR_FILESIZE:
        return store_grow(store, args->increment_filesize.increment);
    case H5VL_NATIVE_FILE_GET_VFD_HANDLE:
        return driver_get_handle(store_driver(store), args->get_vfd_handle.fapl_id, args->get_vfd_handle.file_handle);
    case H5VL_NATIVE_FILE_GET_METADATA_READ_RETRY_INFO:
        get_retry_info(file->shared, args->get_metadata_read_retry_info.info);
        return 0;
    case H5VL_NATIVE_FILE_START_SWMR_WRITE:
        return file_start_swmr_write(file);
    case H5VL_NATIVE_FILE_FORMAT_CONVERT:
        return container_convert_format(container);
    case H5VL_NATIVE_FILE_SET_LIBVER_BOUNDS:
        return set_bounds(file, &args->set_libver_bounds);
    case H5VL_NATIVE_FILE_GET_MIN_DSET_OHDR_FLAG:
        *args->get_min_dset_ohdr_flag.minimize = file->shared->minimizes_dataset_headers;
        return 0;
    case H5VL_NATIVE_FILE_SET_MIN_DSET_OHDR_FLAG:
        file->shared->minimizes_dataset_headers = args->set_min_dset_ohdr_flag.minimize;
        return 0;
#ifdef H5_HAVE_PARALLEL
    case H5VL_NATIVE_FILE_GET_MPI_ATOMICITY:
    case H5VL_NATIVE_FILE_SET_MPI_ATOMICITY:
        return handle_atomicity(file_container(file), optional->op_type, args);
#endif
    default:
        return handle_cache_operation(file, optional->op_type, args);
    }
}
