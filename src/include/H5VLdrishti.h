/* The Drishti connector, which forwards every call and logs each read and write to PROGRAM.RANK.drishti. */
#ifndef H5VLdrishti_H
#define H5VLdrishti_H

#include "H5VLpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5VL_DRISHTI         (H5VL_drishti_register())
#define H5VL_DRISHTI_NAME    "drishti"
#define H5VL_DRISHTI_VALUE   313
#define H5VL_DRISHTI_VERSION 1

typedef struct H5VL_drishti_info_t {
    hid_t under_vol_id;
    void *under_vol_info;
} H5VL_drishti_info_t;

/* Use H5VL_DRISHTI instead. The ID stays the library's. Only h5loom has this call. */
H5_DLL hid_t H5VL_drishti_register(void);

#ifdef __cplusplus
}
#endif

#endif
