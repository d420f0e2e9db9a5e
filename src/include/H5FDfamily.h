/* The family driver, which spreads a file over numbered members of one size. */
#ifndef H5FDfamily_H
#define H5FDfamily_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_FAMILY       (H5FDperform_init(H5FD_family_init))
#define H5FD_FAMILY_VALUE H5_VFD_FAMILY

/* Use H5FD_FAMILY instead. The ID stays the library's. */
H5_DLL hid_t H5FD_family_init(void);

/* The members' size and access list. The file's name has one integer conversion, such as %d, for their numbers. */
H5_DLL herr_t H5Pset_fapl_family(hid_t fapl_id, hsize_t memb_size, hid_t memb_fapl_id);
H5_DLL herr_t H5Pget_fapl_family(hid_t fapl_id, hsize_t *memb_size, hid_t *memb_fapl_id);

#ifdef __cplusplus
}
#endif

#endif
