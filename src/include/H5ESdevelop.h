/* Event set calls for connector authors. */
#ifndef H5ESdevelop_H
#define H5ESdevelop_H

#include "H5ESpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Hands a connector's unfinished request to an event set, which frees it when it ends. */
H5_DLL herr_t H5ESinsert_request(hid_t es_id, hid_t connector_id, void *request);

/* Lists up to array_len unfinished requests with their connectors; count gets the number of all. */
H5_DLL herr_t H5ESget_requests(hid_t es_id, H5_iter_order_t order, hid_t *connector_ids, void **requests,
                               size_t array_len, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
