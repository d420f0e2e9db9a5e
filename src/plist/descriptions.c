/*
 * The library's classes: their inheritance, their defaults and a row for each property.
 * The quoted names are HDF5's, because programs and encoded lists use them.
 */
#include "plist/dapl.h"
#include "plist/dcpl.h"
#include "plist/dxpl.h"
#include "plist/fcpl.h"
#include "plist/lcpl.h"
#include "plist/ocpypl.h"
#include "plist/property.h"

#define PROPERTY(list, member, text, how, ...)                                        \
    {                                                                                 \
        .name = (text), .kind = &kind_##how, .offset = offsetof(struct list, member), \
        .nbytes = sizeof((struct list *)0)->member, __VA_ARGS__                       \
    }
#define FLAG(list, member, text, how) PROPERTY(list, member, text, how, .most = 1)

#define OCPL_INITIAL                                                                          \
    {                                                                                         \
        .header_flags = OCPL_STORE_TIMES, .max_compact_attributes = OCPL_DEFAULT_MAX_COMPACT, \
        .min_dense_attributes = OCPL_DEFAULT_MIN_DENSE                                        \
    }
#define GCPL_INITIAL                           \
    {                                          \
        .object = OCPL_INITIAL, .group = {     \
            0,                                 \
            GCPL_DEFAULT_MAX_COMPACT,          \
            GCPL_DEFAULT_MIN_DENSE,            \
            GCPL_DEFAULT_ESTIMATED_LINKS,      \
            GCPL_DEFAULT_ESTIMATED_NAME_LENGTH \
        }                                      \
    }
#define LAPL_INITIAL                                         \
    {                                                        \
        .max_links = 16, .external_flags = LAPL_PARENT_FLAGS \
    }

static const struct ocpl ocpl_initial = OCPL_INITIAL;
static const struct property ocpl_properties[] = {
    PROPERTY(ocpl, pipeline, "pline", pipeline, .public_nbytes = 72),
    PROPERTY(ocpl, min_dense_attributes, "min dense attr", unsigned, .most = UINT16_MAX),
    PROPERTY(ocpl, max_compact_attributes, "max compact attr", unsigned, .most = UINT16_MAX),
    PROPERTY(ocpl, header_flags, "object header flags", byte, .most = 0x3f),
};

static const struct gcpl gcpl_initial = GCPL_INITIAL;
static const struct property gcpl_properties[] = {
    PROPERTY(gcpl, link_order, "link info", unsigned, .public_nbytes = 48, .most = 3),
    PROPERTY(gcpl, group, "group info", group, .public_nbytes = 16),
};

static const struct fcpl fcpl_initial = {
    .root = GCPL_INITIAL,
    .address_nbytes = 8,
    .length_nbytes = 8,
    .symbol_leaf_k = 4,
    .btree_k = {16, 32},
    .space_strategy = H5F_FSPACE_STRATEGY_FSM_AGGR,
    .free_space_threshold = 1,
    .page_nbytes = 4096,
    .shared_min_nbytes = {250, 250, 250, 250, 250, 250},
    .shared_list_max = 50,
    .shared_btree_min = 40,
};
static const struct property fcpl_properties[] = {
    PROPERTY(fcpl, space_strategy, "file_space_strategy", byte, .most = H5F_FSPACE_STRATEGY_NONE),
    PROPERTY(fcpl, btree_k, "btree_rank", unsigned, .least = 1, .most = FCPL_MAX_BTREE_K),
    PROPERTY(fcpl, userblock_nbytes, "block_size", size),
    PROPERTY(fcpl, symbol_leaf_k, "symbol_leaf", unsigned, .least = 1, .most = UINT32_MAX),
    PROPERTY(fcpl, page_nbytes, "file_space_page_size", size, .least = FCPL_MIN_PAGE_NBYTES,
             .most = FCPL_MAX_PAGE_NBYTES),
    FLAG(fcpl, persist_free_space, "free_space_persist", byte),
    PROPERTY(fcpl, shared_types, "shmsg_message_types", unsigned, .most = H5O_SHMESG_ALL_FLAG),
    PROPERTY(fcpl, superblock_version, "super_version", private, .most = 3),
    PROPERTY(fcpl, length_nbytes, "obj_byte_num", byte, .least = 2, .most = 32),
    PROPERTY(fcpl, free_space_threshold, "free_space_threshold", size),
    PROPERTY(fcpl, address_nbytes, "addr_byte_num", byte, .least = 2, .most = 32),
    PROPERTY(fcpl, shared_min_nbytes, "shmsg_message_minsize", unsigned),
    PROPERTY(fcpl, shared_btree_min, "shmsg_btree_min", unsigned, .most = H5O_SHMESG_MAX_LIST_SIZE),
    PROPERTY(fcpl, shared_list_max, "shmsg_list_max", unsigned, .most = H5O_SHMESG_MAX_LIST_SIZE),
    PROPERTY(fcpl, shared_nindexes, "num_shmsg_indexes", unsigned, .most = H5O_SHMESG_MAX_NINDEXES),
};

static const struct dcpl dcpl_initial = {
    .object = OCPL_INITIAL,
    .fill = {.allocation_time = H5D_ALLOC_TIME_LATE, .fill_time = H5D_FILL_TIME_IFSET, .state = H5D_FILL_VALUE_DEFAULT},
    .layout = {.class = H5D_CONTIGUOUS},
};
static const struct property dcpl_properties[] = {
    PROPERTY(dcpl, layout, "layout", layout, .public_nbytes = 2256),
    PROPERTY(dcpl, external, "efl", external_files, .public_nbytes = 32),
    FLAG(dcpl, minimize_header, "dset_oh_minimize", byte),
    PROPERTY(dcpl, fill.allocation_time_is_chosen, "alloc_time_state", allocation_state, .public_nbytes = 4),
    PROPERTY(dcpl, fill, "fill_value", fill, .public_nbytes = 88),
};

struct fapl fapl_initial = {
#ifdef H5_HAVE_PARALLEL
    .mpi_comm = MPI_COMM_NULL,
    .mpi_info = MPI_INFO_NULL,
#endif
    .use_locks = true,
    .ignore_disabled_locks = true,
    .newest_format = H5F_LIBVER_LATEST,
    .alignment_threshold = 1,
    .alignment = 1,
    .metadata_block_nbytes = 2048,
    .small_data_block_nbytes = 2048,
    .sieve_nbytes = 64 << 10,
    .chunk_cache = {521, 1 << 20, 0.75},
    .cache_image = {.version = H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION,
                    .entry_ageout = H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE},
    .cache =
        {
            .version = H5AC__CURR_CACHE_CONFIG_VERSION,
            .evictions_enabled = true,
            .set_initial_size = true,
            .initial_size = 2 << 20,
            .min_clean_fraction = 0.3,
            .max_size = 32 << 20,
            .min_size = 1 << 20,
            .epoch_length = 50000,
            .incr_mode = H5C_incr__threshold,
            .lower_hr_threshold = 0.9,
            .increment = 2,
            .apply_max_increment = true,
            .max_increment = 4 << 20,
            .flash_incr_mode = H5C_flash_incr__add_space,
            .flash_multiple = 1,
            .flash_threshold = 0.25,
            .decr_mode = H5C_decr__age_out_with_threshold,
            .upper_hr_threshold = 0.999,
            .decrement = 0.9,
            .apply_max_decrement = true,
            .max_decrement = 1 << 20,
            .epochs_before_eviction = 3,
            .apply_empty_reserve = true,
            .empty_reserve = 0.1,
            .dirty_bytes_threshold = 256 << 10,
            .metadata_write_strategy = H5AC_METADATA_WRITE_STRATEGY__DISTRIBUTED,
        },
};
static const struct property fapl_properties[] = {
    PROPERTY(fapl, connector, "vol_connector_info", connector),
    PROPERTY(fapl, driver, "vfd_info", driver),
    FLAG(fapl, want_posix_fd, "want_posix_fd", private),
    PROPERTY(fapl, alignment, "align", size, .least = 1, .most = UINT64_MAX),
    FLAG(fapl, clear_status_flags, "clear_status_flags", private),
    PROPERTY(fapl, read_attempts, "metadata_read_attempts", unsigned),
    PROPERTY(fapl, page_buffer_nbytes, "page_buffer_size", size),
    PROPERTY(fapl, cache_image, "mdc_initCacheImageCfg", cache_image),
    PROPERTY(fapl, chunk_cache.preemption, "rdcc_w0", wide),
    FLAG(fapl, evict_on_close, "evict_on_close_flag", byte),
    PROPERTY(fapl, external_file_cache_size, "efc_size", unsigned),
    FLAG(fapl, family_to_single, "family_to_single", private),
    PROPERTY(fapl, close_degree, "close_degree", byte, .most = H5F_CLOSE_STRONG),
    PROPERTY(fapl, small_data_block_nbytes, "sdata_block_size", size),
    PROPERTY(fapl, cache_log_location, "mdc_log_location", string),
    PROPERTY(fapl, metadata_block_nbytes, "meta_block_size", size),
    PROPERTY(fapl, sieve_nbytes, "sieve_buf_size", size),
    PROPERTY(fapl, family_offset, "family_offset", size),
    PROPERTY(fapl, page_buffer_metadata_percent, "page_buffer_min_meta_perc", unsigned, .most = 100),
    PROPERTY(fapl, newest_format, "libver_high_bound", byte, .least = H5F_LIBVER_V18, .most = H5F_LIBVER_LATEST),
    FLAG(fapl, ignore_disabled_locks, "ignore_disabled_file_locks", byte),
    FLAG(fapl, use_locks, "use_file_locking", byte),
    PROPERTY(fapl, oldest_format, "libver_low_bound", byte, .most = H5F_LIBVER_LATEST),
    PROPERTY(fapl, flush_callback, "object_flush_cb", private),
    PROPERTY(fapl, multi_type, "multi_type", byte),
    FLAG(fapl, skip_eof_check, "skip_eof_check", private),
    PROPERTY(fapl, family_new_size, "family_newsize", private),
    PROPERTY(fapl, page_buffer_raw_percent, "page_buffer_min_raw_perc", unsigned, .most = 100),
    FLAG(fapl, drop_free_space, "null_fsm_addr", private),
    PROPERTY(fapl, cache, "mdc_initCacheCfg", cache_config),
#ifdef H5_HAVE_PARALLEL
    FLAG(fapl, collective_metadata_reads, "collective_metadata_read", int),
    FLAG(fapl, collective_metadata_writes, "collective_metadata_write", byte),
    PROPERTY(fapl, mpi_comm, "mpi_params_comm", mpi_comm),
    PROPERTY(fapl, mpi_info, "mpi_params_info", mpi_info),
#endif
    PROPERTY(fapl, chunk_cache.nbytes, "rdcc_nbytes", size),
    PROPERTY(fapl, chunk_cache.nslots, "rdcc_nslots", size),
    FLAG(fapl, logs_cache, "use_mdc_logging", byte),
    PROPERTY(fapl, image, "file_image_info", file_image),
    PROPERTY(fapl, alignment_threshold, "threshold", size),
    PROPERTY(fapl, relaxed_checks, "rfic_flags", wide, .most = H5F_RFIC_ALL),
    PROPERTY(fapl, collect_references, "gc_ref", unsigned),
    FLAG(fapl, logs_cache_from_open, "start_mdc_log_on_access", byte),
    /* Ours alone, and not encoded, because other libraries refuse a name that they do not know. */
    FLAG(fapl, sync, "h5loom_sync", private),
};

static const struct lapl lapl_initial = LAPL_INITIAL;
static const struct property lapl_properties[] = {
    PROPERTY(lapl, external_callback, "external link callback", private),
    PROPERTY(lapl, max_links, "max soft links", size),
#ifdef H5_HAVE_PARALLEL
    FLAG(lapl, collective_metadata, "collective_metadata_read", int),
#endif
    PROPERTY(lapl, external_prefix, "external link prefix", string),
    PROPERTY(lapl, external_flags, "external link flags", unsigned),
    PROPERTY(lapl, external_fapl_id, "external link fapl", fapl_id),
};

static const struct dapl dapl_initial = {
    .link = LAPL_INITIAL,
    .chunk_cache = {H5D_CHUNK_CACHE_NSLOTS_DEFAULT, H5D_CHUNK_CACHE_NBYTES_DEFAULT, H5D_CHUNK_CACHE_W0_DEFAULT},
    .virtual_view = H5D_VDS_LAST_AVAILABLE,
};
static const struct property dapl_properties[] = {
    PROPERTY(dapl, chunk_cache.preemption, "rdcc_w0", wide),
    PROPERTY(dapl, virtual_prefix, "vds_prefix", string),
    PROPERTY(dapl, external_file_prefix, "external file prefix", string),
    PROPERTY(dapl, append_flush, "append_flush", append_flush),
    PROPERTY(dapl, virtual_view, "vds_view", byte, .most = H5D_VDS_LAST_AVAILABLE),
    PROPERTY(dapl, printf_gap, "vds_printf_gap", size),
    PROPERTY(dapl, chunk_cache.nbytes, "rdcc_nbytes", cache_size),
    PROPERTY(dapl, chunk_cache.nslots, "rdcc_nslots", cache_size),
};

static const struct mapl mapl_initial = {LAPL_INITIAL, 16 << 10, 1 << 20};
static const struct property mapl_properties[] = {
    PROPERTY(mapl, key_prefetch_nbytes, "key_prefetch_size", size),
    PROPERTY(mapl, key_allocation_nbytes, "key_alloc_size", size),
};

static const struct dxpl dxpl_initial = {
    .buffer_nbytes = 1 << 20,
    .multi_chunk_percent = 60,
    .checksums = H5Z_ENABLE_EDC,
    .split_ratios = {0.1, 0.5, 0.9},
    .vector_size = 1024,
};
static const struct property dxpl_properties[] = {
    PROPERTY(dxpl, report.global_cause, "global_no_collective_cause", private),
    PROPERTY(dxpl, background_buffer, "bkgr_buf", private),
    PROPERTY(dxpl, selection_io, "selection_io_mode", byte),
    PROPERTY(dxpl, report.selection_io_mode, "actual_selection_io_mode", private),
    PROPERTY(dxpl, multi_chunk_percent, "mpio_chunk_opt_ratio", unsigned),
    PROPERTY(dxpl, split_ratios, "btree_split_ratio", wide),
    PROPERTY(dxpl, report.io_mode, "actual_io_mode", private),
    PROPERTY(dxpl, buffer_nbytes, "max_temp_buf", size, .least = 1, .most = SIZE_MAX),
    PROPERTY(dxpl, report.local_cause, "local_no_collective_cause", private),
    PROPERTY(dxpl, report.chunk_mode, "actual_chunk_opt_mode", private),
    PROPERTY(dxpl, allocate_data, "vlen_alloc_info", private),
    PROPERTY(dxpl, checksums, "err_detect", byte, .most = H5Z_ENABLE_EDC),
    PROPERTY(dxpl, allocate, "vlen_alloc", private),
    PROPERTY(dxpl, collective_mode, "mpio_collective_opt", byte),
    PROPERTY(dxpl, selection, "dset_io_selection", selection),
    FLAG(dxpl, may_modify_write_buffer, "modify_write_buf", byte),
    PROPERTY(dxpl, conversion_buffer, "tconv_buf", private),
    PROPERTY(dxpl, background, "bkgr_buf_type", byte, .most = H5T_BKG_YES),
    PROPERTY(dxpl, transform, "data_transform", transform),
    PROPERTY(dxpl, vector_size, "vec_size", size),
    PROPERTY(dxpl, free, "vlen_free", private),
    PROPERTY(dxpl, report.no_selection_io_cause, "no_selection_io_cause", private),
    PROPERTY(dxpl, chunk_mode, "mpio_chunk_opt_hard", byte),
    PROPERTY(dxpl, exception_callback, "type_conv_cb", private),
    PROPERTY(dxpl, filter_callback, "filter_cb", private),
    PROPERTY(dxpl, link_chunk_threshold, "mpio_chunk_opt_num", unsigned),
    PROPERTY(dxpl, free_data, "vlen_free_info", private),
    PROPERTY(dxpl, transfer_mode, "io_xfer_mode", byte, .most = H5FD_MPIO_COLLECTIVE),
};

static const struct fmpl fmpl_initial;
static const struct property fmpl_properties[] = {
    FLAG(fmpl, is_local, "local", private),
};

static const struct strcpl strcpl_initial;
static const struct property strcpl_properties[] = {
    PROPERTY(strcpl, encoding, "character_encoding", byte, .most = H5T_CSET_UTF8),
};

static const struct lcpl lcpl_initial;
static const struct property lcpl_properties[] = {
    PROPERTY(lcpl, create_parents, "intermediate_group", unsigned),
};

static const struct ocpypl ocpypl_initial;
static const struct property ocpypl_properties[] = {
    PROPERTY(ocpypl, merge_callback, "committed dtype list search", private),
    PROPERTY(ocpypl, merge_paths, "merge committed dtype list", merge_paths),
    PROPERTY(ocpypl, flags, "copy object", unsigned, .most = H5O_COPY_ALL),
};

static const char empty_initial;

#define OWN(list)       list##_properties, COUNT_OF(list##_properties), &list##_initial, sizeof list##_initial
#define INHERITED(list) NULL, 0, &list##_initial, sizeof list##_initial

/* An abstract class has no public default list. */
#define CLASSES(ABSTRACT, CONCRETE)                                                  \
    ABSTRACT(ROOT, "root", USER, INHERITED(empty))                                   \
    ABSTRACT(OBJECT_CREATE, "object create", ROOT, OWN(ocpl))                        \
    ABSTRACT(STRING_CREATE, "string create", ROOT, OWN(strcpl))                      \
    CONCRETE(LINK_ACCESS, "link access", ROOT, OWN(lapl))                            \
    CONCRETE(GROUP_CREATE, "group create", OBJECT_CREATE, OWN(gcpl))                 \
    CONCRETE(OBJECT_COPY, "object copy", ROOT, OWN(ocpypl))                          \
    CONCRETE(GROUP_ACCESS, "group access", LINK_ACCESS, INHERITED(lapl))             \
    CONCRETE(FILE_CREATE, "file create", GROUP_CREATE, OWN(fcpl))                    \
    CONCRETE(FILE_ACCESS, "file access", ROOT, OWN(fapl))                            \
    CONCRETE(DATASET_CREATE, "dataset create", OBJECT_CREATE, OWN(dcpl))             \
    CONCRETE(DATASET_ACCESS, "dataset access", LINK_ACCESS, OWN(dapl))               \
    CONCRETE(DATASET_XFER, "data transfer", ROOT, OWN(dxpl))                         \
    CONCRETE(FILE_MOUNT, "file mount", ROOT, OWN(fmpl))                              \
    CONCRETE(DATATYPE_CREATE, "datatype create", OBJECT_CREATE, INHERITED(ocpl))     \
    CONCRETE(DATATYPE_ACCESS, "datatype access", LINK_ACCESS, INHERITED(lapl))       \
    CONCRETE(MAP_CREATE, "map create", OBJECT_CREATE, INHERITED(ocpl))               \
    CONCRETE(MAP_ACCESS, "map access", LINK_ACCESS, OWN(mapl))                       \
    CONCRETE(ATTRIBUTE_CREATE, "attribute create", STRING_CREATE, INHERITED(strcpl)) \
    CONCRETE(ATTRIBUTE_ACCESS, "attribute access", LINK_ACCESS, INHERITED(lapl))     \
    CONCRETE(LINK_CREATE, "link create", STRING_CREATE, OWN(lcpl))                   \
    CONCRETE(VOL_INITIALIZE, "VOL initialization", ROOT, INHERITED(empty))           \
    CONCRETE(REFERENCE_ACCESS, "reference access", FILE_ACCESS, INHERITED(fapl))

#define CLASS_VARIABLE(kind, ...) hid_t H5P_CLS_##kind##_ID_g = H5I_INVALID_HID;
#define BOTH_VARIABLES(kind, ...) \
    hid_t H5P_CLS_##kind##_ID_g = H5I_INVALID_HID, H5P_LST_##kind##_ID_g = H5I_INVALID_HID;
CLASSES(CLASS_VARIABLE, BOTH_VARIABLES)

#define ABSTRACT_ROW(kind, name, parent, ...) \
    [PLIST_##kind] = {name, PLIST_##parent, &H5P_CLS_##kind##_ID_g, NULL, __VA_ARGS__},
#define CONCRETE_ROW(kind, name, parent, ...) \
    [PLIST_##kind] = {name, PLIST_##parent, &H5P_CLS_##kind##_ID_g, &H5P_LST_##kind##_ID_g, __VA_ARGS__},
const struct class_description class_descriptions[PLIST_NKINDS] = {CLASSES(ABSTRACT_ROW, CONCRETE_ROW)};
