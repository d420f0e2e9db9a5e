/*
 * High-level library: dimension scales, which are datasets that give the coordinates along a dimension of others. did
 * is the dataset, dsid the scale and idx the dimension.
 */
#ifndef H5DSpublic_H
#define H5DSpublic_H

#include "hdf5.h"

#ifdef __cplusplus
extern "C" {
#endif

#define DIMENSION_SCALE_CLASS "DIMENSION_SCALE"
#define DIMENSION_LIST        "DIMENSION_LIST"
#define REFERENCE_LIST        "REFERENCE_LIST"

#define DIMENSION_LABELS "DIMENSION_LABELS"

typedef herr_t (*H5DS_iterate_t)(hid_t dset, unsigned dim, hid_t scale, void *visitor_data);

/* Marks a dataset as a scale; dimname may be NULL. */
H5_HLDLL herr_t H5DSset_scale(hid_t dsid, const char *dimname);

/* Whether a dataset is a scale, and the name that it was given as one. */
H5_HLDLL htri_t H5DSis_scale(hid_t did);
H5_HLDLL ssize_t H5DSget_scale_name(hid_t did, char *name, size_t size);

/* Make, remove and test the tie between a dimension and a scale, which both datasets record in attributes. */
H5_HLDLL herr_t H5DSattach_scale(hid_t did, hid_t dsid, unsigned int idx);
H5_HLDLL herr_t H5DSdetach_scale(hid_t did, hid_t dsid, unsigned int idx);
H5_HLDLL htri_t H5DSis_attached(hid_t did, hid_t dsid, unsigned int idx);

/* Count or visit the scales of a dimension. The visitor's ID of the scale is closed when it returns. */
H5_HLDLL int H5DSget_num_scales(hid_t did, unsigned int idx);
H5_HLDLL herr_t H5DSiterate_scales(hid_t did, unsigned int dim, int *idx, H5DS_iterate_t visitor, void *visitor_data);

/* A dimension's label, which needs no scale. */
H5_HLDLL herr_t H5DSset_label(hid_t did, unsigned int idx, const char *label);
H5_HLDLL ssize_t H5DSget_label(hid_t did, unsigned int idx, char *label, size_t size);

/*
 * Whether ties of this object are stored as H5R_ref_t, as they are outside HDF5 files, rather than as old references.
 */
H5_HLDLL herr_t H5DSwith_new_ref(hid_t obj_id, hbool_t *with_new_ref);

#ifdef __cplusplus
}
#endif

#endif
