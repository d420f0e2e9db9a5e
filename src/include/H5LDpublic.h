/* High-level library: following a dataset that grows. */
#ifndef H5LDpublic_H
#define H5LDpublic_H

#include "hdf5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The present extent. */
H5_HLDLL herr_t H5LDget_dset_dims(hid_t did, hsize_t *cur_dims);

/* The size in memory of an element, or of the members in fields, such as "a,b.c"; 0 on failure. */
H5_HLDLL size_t H5LDget_dset_type_size(hid_t did, const char *fields);

/* Reads those members of the elements by which cur_dims exceeds prev_dims. */
H5_HLDLL herr_t H5LDget_dset_elmts(hid_t did, const hsize_t *prev_dims, const hsize_t *cur_dims, const char *fields,
                                   void *buf);

#ifdef __cplusplus
}
#endif

#endif
