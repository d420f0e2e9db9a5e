/* The numbers of the trace format, shared by the recorder and h5trace. They never change; new ones are appended. */
#ifndef TRACE_TRACE_FORMAT_H
#define TRACE_TRACE_FORMAT_H

#include <stdint.h>

/* An operation is named after the call, whatever its version and its _by_name, _by_idx, _anon or _async form. */
#define TRACE_OPERATIONS(X)                                                                                       \
    X(H5Fcreate)                                                                                                  \
    X(H5Fopen) X(H5Fflush) X(H5Fclose) X(H5Fdelete) X(H5Gcreate) X(H5Gopen) X(H5Gflush) X(H5Gclose) X(H5Dcreate)  \
        X(H5Dopen) X(H5Dread) X(H5Dwrite) X(H5Dread_multi) X(H5Dwrite_multi) X(H5Dread_chunk) X(H5Dwrite_chunk)   \
            X(H5Dset_extent) X(H5Dflush) X(H5Drefresh) X(H5Dclose) X(H5Acreate) X(H5Aopen) X(H5Aread) X(H5Awrite) \
                X(H5Adelete) X(H5Arename) X(H5Aiterate) X(H5Aclose) X(H5Oopen) X(H5Ocopy) X(H5Ovisit) X(H5Oflush) \
                    X(H5Oclose) X(H5Lcreate) X(H5Ldelete) X(H5Lmove) X(H5Literate) X(H5Tcommit) X(H5Topen)        \
                        X(H5Idec_ref)

enum trace_operation {
#define X(name) OPERATION_##name,
    TRACE_OPERATIONS(X)
#undef X
    OPERATION_COUNT
};

/* The time of a transfer that is in no stage and no driver request is planning and copying. */
enum trace_stage {
    STAGE_CONVERSION,
    STAGE_FILTERS,
    STAGE_WAITING,
    STAGE_COUNT
};

/* No bit at all is an independent read of raw data. A sync has no offset or size. */
enum {
    REQUEST_WRITE = 0x01,
    REQUEST_METADATA = 0x02,
    REQUEST_COLLECTIVE = 0x04,
    REQUEST_SYNC = 0x08,
    REQUEST_FAILED = 0x10
};

enum trace_selection {
    TRACE_NONE,
    TRACE_ALL,
    TRACE_POINTS,
    TRACE_BLOCK,
    TRACE_STRIDED,
    TRACE_IRREGULAR,
    TRACE_SELECTION_COUNT
};

#endif
