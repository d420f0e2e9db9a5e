/* High-level library: images and palettes, which are datasets of bytes with attributes that say so. */
#ifndef H5IMpublic_H
#define H5IMpublic_H

#include "hdf5.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Stores an image whose pixels index a palette. */
H5_HLDLL herr_t H5IMmake_image_8bit(hid_t loc_id, const char *dset_name, hsize_t width, hsize_t height,
                                    const unsigned char *buffer);

/* Stores an RGB image; interlace is "INTERLACE_PIXEL" or "INTERLACE_PLANE". */
H5_HLDLL herr_t H5IMmake_image_24bit(hid_t loc_id, const char *dset_name, hsize_t width, hsize_t height,
                                     const char *interlace, const unsigned char *buffer);

/* An image's shape and number of palettes, and its width x height x planes bytes. */
H5_HLDLL herr_t H5IMget_image_info(hid_t loc_id, const char *dset_name, hsize_t *width, hsize_t *height,
                                   hsize_t *planes, char *interlace, hssize_t *npals);
H5_HLDLL herr_t H5IMread_image(hid_t loc_id, const char *dset_name, unsigned char *buffer);

/* Stores a table of pal_dims[0] colours with pal_dims[1] components each. */
H5_HLDLL herr_t H5IMmake_palette(hid_t loc_id, const char *pal_name, const hsize_t *pal_dims,
                                 const unsigned char *pal_data);

/* Add one palette to an image's list, or take that one off. */
H5_HLDLL herr_t H5IMlink_palette(hid_t loc_id, const char *image_name, const char *pal_name);
H5_HLDLL herr_t H5IMunlink_palette(hid_t loc_id, const char *image_name, const char *pal_name);

/* The length of that list, and the shape and colours of one of its palettes. */
H5_HLDLL herr_t H5IMget_npalettes(hid_t loc_id, const char *image_name, hssize_t *npals);
H5_HLDLL herr_t H5IMget_palette_info(hid_t loc_id, const char *image_name, int pal_number, hsize_t *pal_dims);
H5_HLDLL herr_t H5IMget_palette(hid_t loc_id, const char *image_name, int pal_number, unsigned char *pal_data);

/* Whether a dataset is marked as one. */
H5_HLDLL herr_t H5IMis_image(hid_t loc_id, const char *dset_name);
H5_HLDLL herr_t H5IMis_palette(hid_t loc_id, const char *dset_name);

#ifdef __cplusplus
}
#endif

#endif
