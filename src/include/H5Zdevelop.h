/* Filters supplied by a program. */
#ifndef H5Zdevelop_H
#define H5Zdevelop_H

#include "H5Ipublic.h"
#include "H5Zpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5Z_CLASS_T_VERS (1)

typedef struct H5Z_cb_t {
    H5Z_filter_func_t func;
    void *op_data;
} H5Z_cb_t;

typedef htri_t (*H5Z_can_apply_func_t)(hid_t dcpl_id, hid_t type_id, hid_t space_id);
typedef herr_t (*H5Z_set_local_func_t)(hid_t dcpl_id, hid_t type_id, hid_t space_id);
typedef size_t (*H5Z_func_t)(unsigned int flags, size_t cd_nelmts, const unsigned int cd_values[], size_t nbytes,
                             size_t *buf_size, void **buf);

typedef struct H5Z_class2_t {
    int version;
    H5Z_filter_t id;
    unsigned encoder_present;
    unsigned decoder_present;
    const char *name;
    H5Z_can_apply_func_t can_apply;
    H5Z_set_local_func_t set_local;
    H5Z_func_t filter;
} H5Z_class2_t;

/* Adds or replaces a filter, from an H5Z_class2_t or H5Z_class1_t. It runs on the thread that makes the transfer. */
H5_DLL herr_t H5Zregister(const void *cls);

/* Removes a filter that no open object uses. */
H5_DLL herr_t H5Zunregister(H5Z_filter_t id);

/* Older forms, which H5_NO_DEPRECATED_SYMBOLS hides. */
#ifndef H5_NO_DEPRECATED_SYMBOLS

typedef struct H5Z_class1_t {
    H5Z_filter_t id;
    const char *name;
    H5Z_can_apply_func_t can_apply;
    H5Z_set_local_func_t set_local;
    H5Z_func_t filter;
} H5Z_class1_t;

#endif

#ifdef __cplusplus
}
#endif

#endif
