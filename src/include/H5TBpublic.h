/*
 * High-level library: tables, which are one-dimensional datasets of named fields. The struct of a record in memory is
 * described by its size, and the offset and size of each field.
 */
#ifndef H5TBpublic_H
#define H5TBpublic_H

#include "hdf5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Creates a table that can grow, with chunks of chunk_size records. fill_data and buf may be NULL. */
H5_HLDLL herr_t H5TBmake_table(const char *table_title, hid_t loc_id, const char *dset_name, hsize_t nfields,
                               hsize_t nrecords, size_t type_size, const char *field_names[],
                               const size_t *field_offset, const hid_t *field_types, hsize_t chunk_size,
                               void *fill_data, int compress, const void *buf);

/* Add records at the end, or overwrite some. */
H5_HLDLL herr_t H5TBappend_records(hid_t loc_id, const char *dset_name, hsize_t nrecords, size_t type_size,
                                   const size_t *field_offset, const size_t *dst_sizes, const void *buf);
H5_HLDLL herr_t H5TBwrite_records(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords,
                                  size_t type_size, const size_t *field_offset, const size_t *dst_sizes,
                                  const void *buf);

/* Read all records, or some. */
H5_HLDLL herr_t H5TBread_table(hid_t loc_id, const char *dset_name, size_t dst_size, const size_t *dst_offset,
                               const size_t *dst_sizes, void *dst_buf);
H5_HLDLL herr_t H5TBread_records(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords, size_t type_size,
                                 const size_t *dst_offset, const size_t *dst_sizes, void *buf);

/* Move some fields of some records. They are chosen by names with commas between them, or by their numbers. */
H5_HLDLL herr_t H5TBwrite_fields_name(hid_t loc_id, const char *dset_name, const char *field_names, hsize_t start,
                                      hsize_t nrecords, size_t type_size, const size_t *field_offset,
                                      const size_t *dst_sizes, const void *buf);
H5_HLDLL herr_t H5TBread_fields_name(hid_t loc_id, const char *dset_name, const char *field_names, hsize_t start,
                                     hsize_t nrecords, size_t type_size, const size_t *field_offset,
                                     const size_t *dst_sizes, void *buf);
H5_HLDLL herr_t H5TBwrite_fields_index(hid_t loc_id, const char *dset_name, hsize_t nfields, const int *field_index,
                                       hsize_t start, hsize_t nrecords, size_t type_size, const size_t *field_offset,
                                       const size_t *dst_sizes, const void *buf);
H5_HLDLL herr_t H5TBread_fields_index(hid_t loc_id, const char *dset_name, hsize_t nfields, const int *field_index,
                                      hsize_t start, hsize_t nrecords, size_t type_size, const size_t *field_offset,
                                      const size_t *dst_sizes, void *buf);

/* Insert or remove records, and shift those after them. */
H5_HLDLL herr_t H5TBinsert_record(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords, size_t dst_size,
                                  const size_t *dst_offset, const size_t *dst_sizes, void *buf);
H5_HLDLL herr_t H5TBdelete_record(hid_t loc_id, const char *dset_name, hsize_t start, hsize_t nrecords);

/* Insert records of one table into another; make a third from two, at the place of the first. */
H5_HLDLL herr_t H5TBadd_records_from(hid_t loc_id, const char *dset_name1, hsize_t start1, hsize_t nrecords,
                                     const char *dset_name2, hsize_t start2);
H5_HLDLL herr_t H5TBcombine_tables(hid_t loc_id1, const char *dset_name1, hid_t loc_id2, const char *dset_name2,
                                   const char *dset_name3);

/* Rewrite a table with a field more or less. Its filters, fill values and attributes stay. */
H5_HLDLL herr_t H5TBinsert_field(hid_t loc_id, const char *dset_name, const char *field_name, hid_t field_type,
                                 hsize_t position, const void *fill_data, const void *buf);
H5_HLDLL herr_t H5TBdelete_field(hid_t loc_id, const char *dset_name, const char *field_name);

/* The numbers of fields and records, and the layout of a record. The caller provides the room for each name. */
H5_HLDLL herr_t H5TBget_table_info(hid_t loc_id, const char *dset_name, hsize_t *nfields, hsize_t *nrecords);
H5_HLDLL herr_t H5TBget_field_info(hid_t loc_id, const char *dset_name, char *field_names[], size_t *field_sizes,
                                   size_t *field_offsets, size_t *type_size);

/* The title of an open table, and its fill values as a record. */
H5_HLDLL herr_t H5TBAget_title(hid_t loc_id, char *table_title);
H5_HLDLL htri_t H5TBAget_fill(hid_t loc_id, const char *dset_name, hid_t dset_id, unsigned char *dst_buf);

#ifdef __cplusplus
}
#endif

#endif
