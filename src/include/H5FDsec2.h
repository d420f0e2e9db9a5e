/* The default driver: plain POSIX reads and writes. */
#ifndef H5FDsec2_H
#define H5FDsec2_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_SEC2       (H5FDperform_init(H5FD_sec2_init))
#define H5FD_SEC2_VALUE H5_VFD_SEC2

/* Use H5FD_SEC2 instead. The ID stays the library's. */
H5_DLL hid_t H5FD_sec2_init(void);

/* Chooses the driver. Its files, like those of MPI-IO, survive a death in the middle of a flush. */
H5_DLL herr_t H5Pset_fapl_sec2(hid_t fapl_id);

#ifdef __cplusplus
}
#endif

#endif
