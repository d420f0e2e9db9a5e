/*
 * Values that a dataset creation list and a stored dataset have in common. Each owns what it points to, and is copied
 * deeply.
 */
#ifndef PLIST_STORAGE_SETTINGS_H
#define PLIST_STORAGE_SETTINGS_H

#include "type/type.h"

struct fill {
    H5D_alloc_time_t allocation_time;
    bool allocation_time_is_chosen; /* rather than following from the layout */
    H5D_fill_time_t fill_time;
    H5D_fill_value_t state;
    /* Set when the state is H5D_FILL_VALUE_USER_DEFINED. In a stored dataset the type is the dataset's, in file form.
     */
    struct type *type;
    void *value;
};

/* Replaces the value by a deep copy of one of that type, or with NULL makes it undefined. */
int fill_set_value(struct fill *fill, const struct type *type, const void *value);
/* Converts a value that the user defined, which is in the memory form. */
int fill_convert(const struct fill *fill, const struct type *type, void *out);
int fill_copy(const struct fill *fill, struct fill *out);
void fill_release(struct fill *fill);

struct external_files {
    size_t count;
    struct external_file {
        char *name;
        int64_t offset;
        hsize_t nbytes; /* the last may be H5F_UNLIMITED */
    } * files;
};

int external_files_append(struct external_files *files, const char *name, int64_t offset, hsize_t nbytes);
int external_files_copy(const struct external_files *files, struct external_files *out);
void external_files_release(struct external_files *files);

#endif
