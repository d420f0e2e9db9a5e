/* Starting and ending the call trace and the recorder with the library. */
#ifndef API_TRACING_H
#define API_TRACING_H

#include "base/base.h"

/* Reads HDF5_DEBUG and H5LOOM_TRACE. Call it last at start-up. */
void tracing_init(void);
/* Call it after the last file has been closed. */
void tracing_shutdown(void);

/* Under RECORD: records the current call as the close of a live dataset ID. */
void tracing_close_dataset(hid_t id);

#endif
