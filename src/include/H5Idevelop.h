/* Identifiers for objects that a connector has yet to make. */
#ifndef H5Idevelop_H
#define H5Idevelop_H

#include "H5Ipublic.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef herr_t (*H5I_future_realize_func_t)(void *future_object, hid_t *actual_object_id);
typedef herr_t (*H5I_future_discard_func_t)(void *future_object);

/* An ID whose object realize_cb makes at its first use. discard_cb frees the placeholder. */
H5_DLL hid_t H5Iregister_future(H5I_type_t type, const void *object, H5I_future_realize_func_t realize_cb,
                                H5I_future_discard_func_t discard_cb);

#ifdef __cplusplus
}
#endif

#endif
