/* The numbers of the trace format, shared by the recorder and h5trace. They never change; new ones are appended. */
#ifndef TRACE_TRACE_FORMAT_H
#define TRACE_TRACE_FORMAT_H

#include <stdint.h>

#define TRACE_MAGIC  "H5LTRACE"
#define TRACE_SUFFIX ".h5trace"

enum {
    TRACE_VERSION = 2,      /* which adds the records from RECORD_TYPE_PATH_CALL on */
    TRACE_NSLOTS = 1 << 14, /* for names; slot 0 is always the empty one */
    TRACE_MAX_NAME_LENGTH = 4095,
    TRACE_MAX_DEPTH = 16, /* of calls within calls */
    TRACE_MAX_RANK = 32
};

enum trace_state {
    TRACE_OPEN, /* the process is running, or has died */
    TRACE_CLOSED,
    TRACE_ABANDONED /* the file could not be written any further */
};

/*
 * The start of a file, in little-endian order. A buffer follows, and at head_nbytes the settled part of the log.
 * The log goes on in the first log_nbytes - settled_nbytes bytes of the buffer.
 */
struct trace_header {
    char magic[8];
    uint32_t version, head_nbytes;
    uint64_t log_nbytes, settled_nbytes;
    uint32_t state, rank, nranks, pid;
    uint64_t host, job;     /* hashes; job is 0 if the launcher does not name it */
    uint64_t process_start; /* with origin_pid, of the process that first recorded: a forked child keeps both */
    uint64_t epoch;         /* what to add to a time in the log to count it from 1970, as the other times here are */
    uint64_t last_time;
    uint32_t origin_pid, reserved;
    char program[80], host_name[80];
};

/* A record is its type and then these fields, all as LEB128 numbers. A time is a zigzag step from the one before. */
enum trace_record {
    RECORD_TYPE_NAME = 1, /* slot, length, and that many bytes */
    RECORD_TYPE_CALL,     /* time, operation, file, object, attribute */
    RECORD_TYPE_RETURN,   /* time, failed, bytes */
    RECORD_TYPE_STAGE,    /* stage, nanoseconds */
    RECORD_TYPE_DATASET,  /* flags, file, object, elements, element size, what the flags add, rank, and that many sizes
                           */
    RECORD_TYPE_REQUEST,  /* time, nanoseconds, flags, file, offset, bytes */
    RECORD_TYPE_PHASE,    /* time, name */
    RECORD_TYPE_MEETING,  /* time, file, ranks */
    RECORD_TYPE_THREAD,   /* number */
    /* Short forms of the above, for what a program does to each of many datasets. */
    RECORD_TYPE_PATH_CALL,     /* as a call, then a path from the object: bytes shared with the last, the rest, 0 */
    RECORD_TYPE_SUCCESS,       /* time: a return without failure or bytes */
    RECORD_TYPE_SIMILAR,       /* the call's previous dataset record, with another object and a step in the address */
    RECORD_TYPE_MORE_SIMILAR,  /* a count of further ones, each with the next slot's object and the same step */
    RECORD_TYPE_RELEASE,       /* time, file, object: a whole H5Dclose that only frees memory */
    RECORD_TYPE_NEXT_RELEASE,  /* time: the same for the file of the previous one and the next slot's object */
    RECORD_TYPE_NAMING,        /* file, an object's name while it had no link, and the link's */
    RECORD_TYPE_NEXT_PATH_CALL /* time, path: the other fields are those of the previous call by path */
};

/* An operation is named after the call, whatever its version and its _by_name, _by_idx, _anon or _async form. */
/* clang-format off */
#define TRACE_OPERATIONS(X) \
    X(H5Fcreate) X(H5Fopen) X(H5Fflush) X(H5Fclose) X(H5Fdelete) X(H5Gcreate) X(H5Gopen) X(H5Gflush) X(H5Gclose) \
    X(H5Dcreate) X(H5Dopen) X(H5Dread) X(H5Dwrite) X(H5Dread_multi) X(H5Dwrite_multi) X(H5Dread_chunk) \
    X(H5Dwrite_chunk) X(H5Dset_extent) X(H5Dflush) X(H5Drefresh) X(H5Dclose) X(H5Acreate) X(H5Aopen) X(H5Aread) \
    X(H5Awrite) X(H5Adelete) X(H5Arename) X(H5Aiterate) X(H5Aclose) X(H5Oopen) X(H5Ocopy) X(H5Ovisit) \
    X(H5Oflush) X(H5Oclose) X(H5Lcreate) X(H5Ldelete) X(H5Lmove) X(H5Literate) X(H5Tcommit) X(H5Topen)
/* clang-format on */

enum trace_operation {
#define X(name) OPERATION_##name,
    TRACE_OPERATIONS(X)
#undef X
    OPERATION_COUNT,
    /* For the hook alone: it is recorded as the close that it causes. */
    OPERATION_H5Idec_ref
};

/* If such a call names a file, the name that its path leads to takes the slot after the one filled last. */
#define OPERATION_KEEPS_PATH(operation) ((operation) == OPERATION_H5Dopen || (operation) == OPERATION_H5Dcreate)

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

/* The flags of a dataset record. */
enum {
    DATASET_SELECTION = 0x07,
    DATASET_FILTERED = 0x08,
    DATASET_MODES = 0x10, /* adds the I/O mode, the chunk mode, the local cause and the global cause */
    DATASET_CHUNKS = 0x20 /* adds the chunks touched and the elements of one; otherwise there is an address, or 0 */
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
