/* The stored form of datatypes in the files of connectors that do not stand on the native one. */
#ifndef VOL_FOREIGN_FILE_H
#define VOL_FOREIGN_FILE_H

#include "type/type.h"
#include "vol/vol.h"

/* An ID with which H5Tconvert keeps variable-length values and references in the connector's blobs. */
hid_t foreign_file_register_type(const struct vol_object *file, const struct type *type);

#endif
