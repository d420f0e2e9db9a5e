/* Metadata cache settings, as H5Pset_mdc_config and H5Fset_mdc_config take them. */
#ifndef H5ACpublic_H
#define H5ACpublic_H

#include "H5Cpublic.h"
#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5AC__CURR_CACHE_CONFIG_VERSION              1
#define H5AC__MAX_TRACE_FILE_NAME_LEN                1024
#define H5AC_METADATA_WRITE_STRATEGY__PROCESS_0_ONLY 0
#define H5AC_METADATA_WRITE_STRATEGY__DISTRIBUTED    1

#define H5AC__CURR_CACHE_IMAGE_CONFIG_VERSION 1
#define H5AC__CACHE_IMAGE__ENTRY_AGEOUT__NONE -1
#define H5AC__CACHE_IMAGE__ENTRY_AGEOUT__MAX  100

typedef struct H5AC_cache_config_t {
    int version;
    hbool_t rpt_fcn_enabled;
    hbool_t open_trace_file;
    hbool_t close_trace_file;
    char trace_file_name[H5AC__MAX_TRACE_FILE_NAME_LEN + 1];
    hbool_t evictions_enabled;
    hbool_t set_initial_size;
    size_t initial_size;
    double min_clean_fraction;
    size_t max_size;
    size_t min_size;
    long int epoch_length;
    enum H5C_cache_incr_mode incr_mode;
    double lower_hr_threshold;
    double increment;
    hbool_t apply_max_increment;
    size_t max_increment;
    enum H5C_cache_flash_incr_mode flash_incr_mode;
    double flash_multiple;
    double flash_threshold;
    enum H5C_cache_decr_mode decr_mode;
    double upper_hr_threshold;
    double decrement;
    hbool_t apply_max_decrement;
    size_t max_decrement;
    int epochs_before_eviction;
    hbool_t apply_empty_reserve;
    double empty_reserve;
    size_t dirty_bytes_threshold;
    int metadata_write_strategy;
} H5AC_cache_config_t;

typedef struct H5AC_cache_image_config_t {
    int version;
    hbool_t generate_image;
    hbool_t save_resize_status;
    int entry_ageout;
} H5AC_cache_image_config_t;

#ifdef __cplusplus
}
#endif

#endif
