/* What valid.rules makes arguments of. Each thing is made when a trial first asks for it, and ends with the trial. */
#ifndef TEST_CALLS_FIXTURES_H
#define TEST_CALLS_FIXTURES_H

#include <H5VLconnector.h>
#include <hdf5.h>

#include "calls/contents.h"
#include "calls/trial.h"

/* For spoil.c. */
void fixtures_init(void);
void fixtures_begin(bool may_pass_through);
/* Works with the lists, dataspaces and types, whatever the call has done to them. */
void fixtures_use(void);
uint64_t fixtures_hash_output(void);
/* Says whether all could be closed without a failure. */
bool fixtures_close(void);
bool fixtures_have_file(void);
bool fixtures_file_is_untouched(void);

/* Closes the ID at the end of the trial. */
hid_t own(hid_t id);
hid_t closed_id(void);

/* Zeros. Those of output are compared between calls that succeed. */
void *scratch(void);
void *output(void);
/* Copies that are followed by zeros. */
void *copy_of(const void *bytes, size_t nbytes);
#define LIST(type, ...) copy_of((type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__})
#define SIZES(...)      LIST(hsize_t, __VA_ARGS__)

const char *file_name(void);
hid_t file(void);
hid_t other_file(void);
hid_t object(const char *name);
hid_t attribute(void);
hid_t packets(void);
H5O_token_t *token(void);
haddr_t address(void);
H5R_ref_t *reference(void);
void *old_reference(H5R_type_t kind);
void *file_image(void);
size_t file_image_nbytes(void);
H5FD_t *driver_file(bool is_owned);

/* Each trial has either numbers or variable-length strings for values. */
const char *dataset_name(void);
const char *attribute_name(void);
hid_t element_type(void);
void *values(void);
void *room_for_values(void);

hid_t some_type(void);
hid_t some_space(void);
hid_t simple_space(void);
hid_t hyperslab(void);
hid_t list(hid_t class);
hid_t some_list(void);
/* Of any class, with many settings. */
hid_t set_list(hid_t class);
hid_t some_set_list(void);
hid_t own_class(void);
hid_t error_class(void);
hid_t error_stack(void);
H5I_type_t id_type(void);
void *encoded(hid_t id);

const H5FD_class_t *driver_class(void);
const H5VL_class_t *connector_class(void);
const H5L_class_t *link_class(void);
const H5Z_class2_t *filter_class(void);
H5VL_loc_params_t *place(H5I_type_t type, const char *name);

#define OPENED(kind, name, access_list) \
    H5VL##kind##_open(H5VLobject(file()), place(H5I_FILE, NULL), H5VL_NATIVE, name, access_list, 0, NULL)
#define OPTIONAL(kind, operation, ...) \
    LIST(H5VL_optional_args_t, {operation, LIST(H5VL_native_##kind##_optional_args_t, {__VA_ARGS__})})
/* An access list "id", after those statements. */
#define WITH_DRIVER(...)                  \
    ({                                    \
        hid_t id = list(H5P_FILE_ACCESS); \
        __VA_ARGS__;                      \
        id;                               \
    })
#define SPLITTER \
    LIST(H5FD_splitter_vfd_config_t, {H5FD_SPLITTER_MAGIC, H5FD_CURR_SPLITTER_VFD_CONFIG_VERSION, 0, 0, "twin.h5"})
#define ROS3 LIST(H5FD_ros3_fapl_t, {H5FD_CURR_ROS3_FAPL_T_VERSION})
#ifdef H5_HAVE_FILTER_SZIP
#define SZIP_TRAITS 0
#else
#define SZIP_TRAITS NEVER_SUCCEEDS
#endif

intptr_t return_zero(void);
herr_t scatter_values(const void **bytes, size_t *nbytes, void *data);

#endif
