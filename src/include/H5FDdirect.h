/* The direct driver, which bypasses the page cache. */
#ifndef H5FDdirect_H
#define H5FDdirect_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define MBOUNDARY_DEF 4096
#define FBSIZE_DEF    4096
#define CBSIZE_DEF    (16 * 1024 * 1024)

#ifdef H5_HAVE_DIRECT
#define H5FD_DIRECT       (H5FDperform_init(H5FD_direct_init))
#define H5FD_DIRECT_VALUE H5_VFD_DIRECT

/* Use H5FD_DIRECT instead. The ID stays the library's. */
H5_DLL hid_t H5FD_direct_init(void);

/* The alignment of memory and the block size that O_DIRECT needs, and the buffer through which other requests go. */
H5_DLL herr_t H5Pset_fapl_direct(hid_t fapl_id, size_t alignment, size_t block_size, size_t cbuf_size);
H5_DLL herr_t H5Pget_fapl_direct(hid_t fapl_id, size_t *boundary, size_t *block_size, size_t *cbuf_size);
#else
#define H5FD_DIRECT       (H5I_INVALID_HID)
#define H5FD_DIRECT_VALUE H5_VFD_INVALID
#endif

#ifdef __cplusplus
}
#endif

#endif
