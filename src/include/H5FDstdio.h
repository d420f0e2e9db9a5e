/* The stdio driver, on C streams. */
#ifndef H5FDstdio_H
#define H5FDstdio_H

#include "H5Ipublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_STDIO (H5FDperform_init(H5FD_stdio_init))

/* Use H5FD_STDIO instead. The ID stays the library's. */
H5_DLL hid_t H5FD_stdio_init(void);

/* Chooses the driver. */
H5_DLL herr_t H5Pset_fapl_stdio(hid_t fapl_id);

#ifdef __cplusplus
}
#endif

#endif
