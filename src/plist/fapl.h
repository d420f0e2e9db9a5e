/*
 * File access lists.
 *
 * A list holds a library reference to its driver and its connector, and its own copy of their info, which it makes
 * through hooks because it lies below them. It holds duplicates of its MPI objects, and may outlive MPI.
 */
#ifndef PLIST_FAPL_H
#define PLIST_FAPL_H

#include "plist/plist.h"

struct driver_setting {
    hid_t id;
    void *info;   /* may be NULL */
    char *config; /* may be NULL */
};

struct connector_setting {
    hid_t id;
    void *info; /* may be NULL */
};

struct file_image {
    void *bytes; /* NULL for none */
    size_t nbytes;
    H5FD_file_image_callbacks_t callbacks;
};

struct chunk_cache_settings {
    size_t nslots, nbytes;
    double preemption;
};

struct fapl {
    struct driver_setting driver;
    struct connector_setting connector;
#ifdef H5_HAVE_PARALLEL
    MPI_Comm mpi_comm; /* MPI_COMM_NULL for none */
    MPI_Info mpi_info; /* MPI_INFO_NULL for none */
#endif
    int collective_metadata_reads; /* 0 or 1 */
    bool collective_metadata_writes;
    bool sync;                             /* H5LOOMset_sync */
    bool use_locks, ignore_disabled_locks; /* as set: whoever opens a file applies HDF5_USE_FILE_LOCKING */
    H5F_libver_t oldest_format, newest_format;
    H5F_close_degree_t close_degree;
    hsize_t alignment_threshold, alignment;
    hsize_t metadata_block_nbytes, small_data_block_nbytes;
    size_t sieve_nbytes;
    struct chunk_cache_settings chunk_cache;
    unsigned collect_references;
    unsigned external_file_cache_size;
    unsigned read_attempts; /* 0 until set */
    bool evict_on_close;
    uint64_t relaxed_checks; /* H5F_RFIC_* */
    size_t page_buffer_nbytes;
    unsigned page_buffer_metadata_percent, page_buffer_raw_percent;
    struct flush_callback {
        H5F_flush_cb_t function;
        void *data;
    } flush_callback;
    struct file_image image;
    /* Which member's handle H5Fget_vfd_handle returns. */
    hsize_t family_offset;
    H5FD_mem_t multi_type;
    /* For repair tools, which set them by name with H5Pset. */
    bool clear_status_flags, skip_eof_check, drop_free_space, family_to_single, want_posix_fd;
    hsize_t family_new_size;
    bool logs_cache, logs_cache_from_open;
    char *cache_log_location;
    H5AC_cache_image_config_t cache_image;
    H5AC_cache_config_t cache;
};

PLIST_ACCESSOR(fapl, PLIST_FILE_ACCESS)

/* How the info of a driver or a connector is handled. The ID is live and no info is NULL. */
struct info_hooks {
    int (*copy)(hid_t id, const void *info, void **out);
    int (*free)(hid_t id, void *info);
    bool (*equal)(hid_t id, const void *a, const void *b);
};

/* driver_module_init and vol_module_init fill these in, and then set the defaults. */
extern struct info_hooks fapl_driver_hooks, fapl_connector_hooks;

/* These copy what they are given, which may be what the list holds now. They do not check the ID's type. */
int fapl_set_driver(struct fapl *fapl, hid_t driver_id, const void *info, const char *config);
int fapl_set_connector(struct fapl *fapl, hid_t connector_id, const void *info);
/* The same for H5P_DEFAULT and for every list that is created later. */
int fapl_set_default_driver(hid_t driver_id, const void *info, const char *config);
int fapl_set_default_connector(hid_t connector_id, const void *info);

#ifdef H5_HAVE_PARALLEL
/* Both make duplicates, so both are collective. Null handles are passed on as they are; an output may be NULL. */
int fapl_set_mpi(struct fapl *fapl, MPI_Comm comm, MPI_Info info);
int fapl_get_mpi(const struct fapl *fapl, MPI_Comm *comm, MPI_Info *info);
#endif

/* What H5Pset_mdc_config and H5Fset_mdc_config demand. Accepts NULL, and refuses it. */
int cache_config_check(const H5AC_cache_config_t *config);

#endif
