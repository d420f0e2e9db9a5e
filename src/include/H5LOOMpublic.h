/* Calls that only h5loom has. A portable program tests for H5LOOM_VERSION. */
#ifndef H5LOOMpublic_H
#define H5LOOMpublic_H

#include "H5Ipublic.h"

#ifdef __cplusplus
extern "C" {
#endif

/* h5loom's own version. H5get_libversion gives that of the HDF5 interface. Any pointer may be NULL. */
H5_DLL herr_t H5LOOMget_version(unsigned *major, unsigned *minor, unsigned *release);

/* Whether a flush also waits for the storage device, so that it survives a power loss. Off by default. */
H5_DLL herr_t H5LOOMset_sync(hid_t fapl_id, hbool_t sync);
H5_DLL herr_t H5LOOMget_sync(hid_t fapl_id, hbool_t *sync);

/* Starts and stops recording I/O events into a directory, as H5LOOM_TRACE does for a whole run. Independent. */
H5_DLL herr_t H5LOOMtrace_start(const char *directory);
H5_DLL herr_t H5LOOMtrace_stop(void);

/* Names the phase to which this process's further events belong; NULL ends the phase. */
H5_DLL herr_t H5LOOMtrace_phase(const char *name);

#ifdef __cplusplus
}
#endif

#endif
