/*
 * High-level library: packet tables, which are one-dimensional datasets that records are appended to and read from in
 * turn.
 */
#ifndef H5PTpublic_H
#define H5PTpublic_H

#include "hdf5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A new, empty table with chunks of chunk_size records, and a creation list or a gzip level (-1 for none). */
H5_HLDLL hid_t H5PTcreate(hid_t loc_id, const char *dset_name, hid_t dtype_id, hsize_t chunk_size, hid_t plist_id);
H5_HLDLL hid_t H5PTcreate_fl(hid_t loc_id, const char *dset_name, hid_t dtype_id, hsize_t chunk_size, int compression);

/* Open a table, close it, and test its ID; H5PTis_valid returns 0 for a good one. */
H5_HLDLL hid_t H5PTopen(hid_t loc_id, const char *dset_name);
H5_HLDLL herr_t H5PTclose(hid_t table_id);
H5_HLDLL herr_t H5PTis_valid(hid_t table_id);

/* Adds records at the end. */
H5_HLDLL herr_t H5PTappend(hid_t table_id, size_t nrecords, const void *data);

/* Read records by position, and count them. */
H5_HLDLL herr_t H5PTread_packets(hid_t table_id, hsize_t start, size_t nrecords, void *data);
H5_HLDLL herr_t H5PTget_num_packets(hid_t table_id, hsize_t *nrecords);

/* Reads records at the table's cursor, and moves it on. */
H5_HLDLL herr_t H5PTget_next(hid_t table_id, size_t nrecords, void *data);

/* Rewind, move and read the cursor. */
H5_HLDLL herr_t H5PTcreate_index(hid_t table_id);
H5_HLDLL herr_t H5PTset_index(hid_t table_id, hsize_t pt_index);
H5_HLDLL herr_t H5PTget_index(hid_t table_id, hsize_t *pt_index);

/* Whether records are variable-length sequences, and freeing those of bufflen records that were read. */
H5_HLDLL herr_t H5PTis_varlen(hid_t table_id);
H5_HLDLL herr_t H5PTfree_vlen_buff(hid_t table_id, size_t bufflen, void *buff);

/* The table's dataset and type. The IDs stay the table's: do not close them. */
H5_HLDLL hid_t H5PTget_dataset(hid_t table_id);
H5_HLDLL hid_t H5PTget_type(hid_t table_id);

#ifdef __cplusplus
}
#endif

#endif
