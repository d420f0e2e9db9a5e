/*
 * The native connector's callbacks.
 *
 * Its objects are a struct file for H5I_FILE, a struct handle for H5I_GROUP, H5I_DATASET and H5I_DATATYPE, and a
 * struct attribute_handle for H5I_ATTR. Callbacks push no outer error: that is for the public function.
 */
#ifndef VOL_NATIVE_H
#define VOL_NATIVE_H

#include "object/object.h"

extern const H5VL_class_t native_class;

/* Fills in object_hooks. vol_module_init calls it. */
void native_install_hooks(void);

/* Where a native object is, borrowed: the root group for a file, and its object for an attribute. */
int native_location(void *native, H5I_type_t type, struct location *out);
/* The file handle through which a native object was opened, borrowed. */
struct file *native_file_of(void *native, H5I_type_t type);
/* The object that the parameters name, in any of their four ways. The caller releases *out. */
int native_find(void *native, const H5VL_loc_params_t *where, struct location *out);
/* Ends an operation that changed nothing: settles the location's store, and returns status. */
int native_settled(const struct location *at, int status);
int native_lacks_arguments(void) __attribute__((cold));
int native_unknown_operation(int operation) __attribute__((cold));

void *native_attribute_create(void *native, const H5VL_loc_params_t *where, const char *name, hid_t type_id,
                              hid_t space_id, hid_t acpl_id, hid_t aapl_id, hid_t dxpl_id, void **request);
void *native_attribute_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t aapl_id,
                            hid_t dxpl_id, void **request);
herr_t native_attribute_read(void *attribute, hid_t type_id, void *buffer, hid_t dxpl_id, void **request);
herr_t native_attribute_write(void *attribute, hid_t type_id, const void *buffer, hid_t dxpl_id, void **request);
herr_t native_attribute_get(void *native, H5VL_attr_get_args_t *args, hid_t dxpl_id, void **request);
herr_t native_attribute_specific(void *native, const H5VL_loc_params_t *where, H5VL_attr_specific_args_t *args,
                                 hid_t dxpl_id, void **request);
herr_t native_attribute_optional(void *native, H5VL_optional_args_t *args, hid_t dxpl_id, void **request);
herr_t native_attribute_close(void *attribute, hid_t dxpl_id, void **request);

void *native_dataset_create(void *native, const H5VL_loc_params_t *where, const char *name, hid_t lcpl_id,
                            hid_t type_id, hid_t space_id, hid_t dcpl_id, hid_t dapl_id, hid_t dxpl_id, void **request);
void *native_dataset_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t dapl_id, hid_t dxpl_id,
                          void **request);
herr_t native_dataset_read(size_t count, void *datasets[], hid_t memory_type_ids[], hid_t memory_space_ids[],
                           hid_t file_space_ids[], hid_t dxpl_id, void *buffers[], void **request);
herr_t native_dataset_write(size_t count, void *datasets[], hid_t memory_type_ids[], hid_t memory_space_ids[],
                            hid_t file_space_ids[], hid_t dxpl_id, const void *buffers[], void **request);
herr_t native_dataset_get(void *dataset, H5VL_dataset_get_args_t *args, hid_t dxpl_id, void **request);
herr_t native_dataset_specific(void *dataset, H5VL_dataset_specific_args_t *args, hid_t dxpl_id, void **request);
herr_t native_dataset_optional(void *dataset, H5VL_optional_args_t *args, hid_t dxpl_id, void **request);

void *native_datatype_commit(void *native, const H5VL_loc_params_t *where, const char *name, hid_t type_id,
                             hid_t lcpl_id, hid_t tcpl_id, hid_t tapl_id, hid_t dxpl_id, void **request);
void *native_datatype_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t tapl_id, hid_t dxpl_id,
                           void **request);
herr_t native_datatype_get(void *datatype, H5VL_datatype_get_args_t *args, hid_t dxpl_id, void **request);
herr_t native_datatype_specific(void *datatype, H5VL_datatype_specific_args_t *args, hid_t dxpl_id, void **request);

void *native_file_create(const char *name, unsigned flags, hid_t fcpl_id, hid_t fapl_id, hid_t dxpl_id, void **request);
void *native_file_open(const char *name, unsigned flags, hid_t fapl_id, hid_t dxpl_id, void **request);
herr_t native_file_get(void *native, H5VL_file_get_args_t *args, hid_t dxpl_id, void **request);
herr_t native_file_specific(void *native, H5VL_file_specific_args_t *args, hid_t dxpl_id, void **request);
herr_t native_file_optional(void *native, H5VL_optional_args_t *args, hid_t dxpl_id, void **request);
herr_t native_file_close(void *file, hid_t dxpl_id, void **request);

void *native_group_create(void *native, const H5VL_loc_params_t *where, const char *name, hid_t lcpl_id, hid_t gcpl_id,
                          hid_t gapl_id, hid_t dxpl_id, void **request);
void *native_group_open(void *native, const H5VL_loc_params_t *where, const char *name, hid_t gapl_id, hid_t dxpl_id,
                        void **request);
herr_t native_group_get(void *native, H5VL_group_get_args_t *args, hid_t dxpl_id, void **request);
/* As in stock, mount and unmount are given a group, so the caller opens "/" for a file ID. */
herr_t native_group_specific(void *group, H5VL_group_specific_args_t *args, hid_t dxpl_id, void **request);
herr_t native_group_optional(void *native, H5VL_optional_args_t *args, hid_t dxpl_id, void **request);

herr_t native_link_create(H5VL_link_create_args_t *args, void *native, const H5VL_loc_params_t *where, hid_t lcpl_id,
                          hid_t lapl_id, hid_t dxpl_id, void **request);
/* In these two, and for the object of a new hard link, a NULL native object stands for H5L_SAME_LOC. */
herr_t native_link_copy(void *source, const H5VL_loc_params_t *from, void *target, const H5VL_loc_params_t *to,
                        hid_t lcpl_id, hid_t lapl_id, hid_t dxpl_id, void **request);
herr_t native_link_move(void *source, const H5VL_loc_params_t *from, void *target, const H5VL_loc_params_t *to,
                        hid_t lcpl_id, hid_t lapl_id, hid_t dxpl_id, void **request);
herr_t native_link_get(void *native, const H5VL_loc_params_t *where, H5VL_link_get_args_t *args, hid_t dxpl_id,
                       void **request);
herr_t native_link_specific(void *native, const H5VL_loc_params_t *where, H5VL_link_specific_args_t *args,
                            hid_t dxpl_id, void **request);

void *native_object_open(void *native, const H5VL_loc_params_t *where, H5I_type_t *opened_type, hid_t dxpl_id,
                         void **request);
herr_t native_object_copy(void *source, const H5VL_loc_params_t *from, const char *source_name, void *target,
                          const H5VL_loc_params_t *to, const char *target_name, hid_t ocpypl_id, hid_t lcpl_id,
                          hid_t dxpl_id, void **request);
herr_t native_object_get(void *native, const H5VL_loc_params_t *where, H5VL_object_get_args_t *args, hid_t dxpl_id,
                         void **request);
herr_t native_object_specific(void *native, const H5VL_loc_params_t *where, H5VL_object_specific_args_t *args,
                              hid_t dxpl_id, void **request);
herr_t native_object_optional(void *native, const H5VL_loc_params_t *where, H5VL_optional_args_t *args, hid_t dxpl_id,
                              void **request);

#endif
