/* The core driver, which keeps a file in memory. */
#ifndef H5FDcore_H
#define H5FDcore_H

#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5FD_CORE       (H5FDperform_init(H5FD_core_init))
#define H5FD_CORE_VALUE H5_VFD_CORE

/* Use H5FD_CORE instead. The ID stays the library's. */
H5_DLL hid_t H5FD_core_init(void);

/* Memory grows by increment bytes at a time. With backing_store, flushes write it to the named file. */
H5_DLL herr_t H5Pset_fapl_core(hid_t fapl_id, size_t increment, hbool_t backing_store);
H5_DLL herr_t H5Pget_fapl_core(hid_t fapl_id, size_t *increment, hbool_t *backing_store);

#ifdef __cplusplus
}
#endif

#endif
