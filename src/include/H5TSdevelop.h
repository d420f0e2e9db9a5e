/* The library lock, for connectors that run threads of their own. */
#ifndef H5TSdevelop_H
#define H5TSdevelop_H

#include "H5Ipublic.h"

#ifdef __cplusplus
extern "C" {
#endif

H5_DLL herr_t H5TSmutex_acquire(unsigned int lock_count, bool *acquired);
H5_DLL herr_t H5TSmutex_get_attempt_count(unsigned int *count);
H5_DLL herr_t H5TSmutex_release(unsigned int *lock_count);

#ifdef __cplusplus
}
#endif

#endif
