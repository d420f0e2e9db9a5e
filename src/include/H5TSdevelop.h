/* The library lock, for connectors that run threads of their own. */
#ifndef H5TSdevelop_H
#define H5TSdevelop_H

#include "H5Ipublic.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Gives up the lock wholly, and says how many times this thread held it. */
H5_DLL herr_t H5TSmutex_release(unsigned int *lock_count);

/* Takes it that many times if it is free; it does not wait. */
H5_DLL herr_t H5TSmutex_acquire(unsigned int lock_count, bool *acquired);

/* A count that rises whenever a thread takes the lock. */
H5_DLL herr_t H5TSmutex_get_attempt_count(unsigned int *count);

#ifdef __cplusplus
}
#endif

#endif
