/* How a dataset is stored, from its creation properties. */
#ifndef TOOLS_STORAGE_H
#define TOOLS_STORAGE_H

#include <limits.h>

#include "lib/tool.h"

struct filter {
    H5Z_filter_t id;
    unsigned flags;
    char name[256];
    size_t nvalues; /* the others are zero */
    unsigned values[256];
};

/* False once there are no more. */
bool filter_get(hid_t creation, unsigned index, struct filter *out);

struct external_file {
    char name[PATH_MAX];
    off_t offset;
    hsize_t nbytes;
};

struct external_file external_file(hid_t creation, unsigned index);

/* What H5Pget_virtual_filename or H5Pget_virtual_dsetname gives, to be freed. */
char *mapping_name(ssize_t (*get)(hid_t, size_t, char *, size_t), hid_t creation, size_t index);

/* The size of all elements in memory. */
hsize_t logical_nbytes(hid_t dataset);

#endif
