/*
 * The hooks through which the library tells the recorder what it does. Each is one statement, evaluates its arguments
 * only while recording is on, never fails and never communicates. docs/tracing.md describes what is written.
 */
#ifndef TRACE_RECORDER_H
#define TRACE_RECORDER_H

#include "base/call.h"
#include "trace/name_mark.h"
#include "trace/trace_format.h"

extern bool recorder_on;

#define RECORD(action)             \
    do {                           \
        if (UNLIKELY(recorder_on)) \
            action;                \
    } while (0)

/*
 * Records the current public call from here until it returns, with its status: RECORD_CALL(H5Dopen, loc_id, name).
 * The subject is the ID, or the path from it if that is not NULL. For file operations without an ID, pass
 * H5I_INVALID_HID and the file's name. Only the first hook that a call reaches counts.
 */
#define RECORD_CALL(operation, id, path) RECORD(recorder_call(OPERATION_##operation, id, path, NULL))
/* The same for an attribute that is given by name. */
#define RECORD_ATTRIBUTE_CALL(operation, id, path, attribute) \
    RECORD(recorder_call(OPERATION_##operation, id, path, attribute))
/* Adds to the bytes that the recorded call has moved, where it has no dataset rows: attributes and direct chunks. */
#define RECORD_BYTES(nbytes) RECORD(recorder_bytes(nbytes))

/* Counts the rest of the scope, less any requests and stages within it, as CONVERSION, FILTERS or WAITING. */
#define RECORD_STAGE(stage)               \
    AUTO(recorded_stage) recorded_stage_; \
    recorded_stage_.start = 0;            \
    RECORD(recorder_stage_begin(&recorded_stage_, STAGE_##stage))

/*
 * Records the rest of the scope as one driver request, which has failed if an error is pushed meanwhile. flags are
 * REQUEST_* bits, and the offset counts from the start of the file. Stages within it are not its time. It needs no
 * lock.
 */
#define RECORD_REQUEST(file_name, flags, offset, nbytes) \
    AUTO(recorded_request) recorded_request_;            \
    recorded_request_.start = 0;                         \
    RECORD(recorder_request_begin(&recorded_request_, file_name, flags, offset, nbytes))

/* The same for an array of structures with addr and nbytes. Those that touch count as one request. */
#define RECORD_EXTENTS(file_name, flags, base, extents, count)             \
    RECORD_REQUEST(file_name, flags, base, 0);                             \
    if (UNLIKELY(recorded_request_.start) && (count))                      \
        recorded_request_.ranges = (struct recorded_ranges)                \
        {                                                                  \
            &(extents)->addr, &(extents)->nbytes, sizeof *(extents), count \
        }

/* For a task of several threads that together make a request which their caller records: theirs are left out. */
#define RECORD_AS_PART()                                \
    AUTO(recorded_part) recorded_part_ = {recorder_on}; \
    if (UNLIKELY(recorded_part_.is_on))                 \
    recorder_set_part(true)

/* Just after a reduction in which all ranks opening a file took part. The ranks' clocks are aligned by it. */
#define RECORD_MEETING(file_name, nranks) RECORD(recorder_meeting(file_name, nranks))

/* A file and an object in it. The names are borrowed, and are not looked at while the mark holds. */
struct recorded_object {
    const char *file_name, *path; /* each may be NULL */
    haddr_t addr;                 /* of its header, which names an object without a path; or 0 */
    struct name_mark mark;
};

/* One dataset's part in a transfer. selection_record, in space/recording.h, adds the selection and records it. */
struct recorded_transfer {
    struct recorded_object dataset;
    size_t element_nbytes; /* in the file */
    bool is_filtered;
    unsigned io_mode, chunk_mode, local_cause, global_cause; /* as the queries of a transfer list give them */
    haddr_t address;                                         /* of contiguous storage; 0 if there is none */
};

struct recorded_selection {
    enum trace_selection kind;
    uint64_t nelements;
    uint64_t nchunks, chunk_nelements; /* the chunks that it touches; 0 if the dataset has none */
    unsigned rank;
    const hsize_t *shape; /* of its bounding box */
};

struct recorded_stage {
    uint64_t start, accounted;
    enum trace_stage stage;
};

struct recorded_part {
    bool is_on;
};

struct recorded_request {
    uint64_t start, accounted, offset, nbytes;
    const char *file_name;
    unsigned flags;
    size_t error_depth;
    struct recorded_ranges {
        const haddr_t *addr;
        const size_t *nbytes;
        size_t stride, count;
    } ranges;
};

void recorder_call(enum trace_operation operation, hid_t id, const char *path, const char *attribute);
void recorder_bytes(uint64_t nbytes);
void recorder_transfer(const struct recorded_transfer *transfer, const struct recorded_selection *selection);
/* One more dataset, which differs from the latest one only in its name and address. Returns its mark. */
struct name_mark recorder_similar(const struct recorded_object *dataset, haddr_t address);
/* So many more after that one, whose marks follow each other and whose addresses go on in the same steps. */
void recorder_more_similar(unsigned count, haddr_t last_address);
/* The object, which had no path, has been given one. */
void recorder_naming(const struct recorded_object *object);
void recorder_meeting(const char *file_name, int nranks);
void recorder_stage_begin(struct recorded_stage *scope, enum trace_stage stage);
void recorder_stage_end(const struct recorded_stage *scope);
void recorder_request_begin(struct recorded_request *scope, const char *file_name, unsigned flags, uint64_t offset,
                            uint64_t nbytes);
void recorder_request_end(const struct recorded_request *scope);
void recorder_set_part(bool is_part);

static inline void
recorded_part_release(const struct recorded_part *scope)
{
    if (UNLIKELY(scope->is_on))
        recorder_set_part(false);
}

static inline void
recorded_stage_release(const struct recorded_stage *scope)
{
    if (UNLIKELY(scope->start))
        recorder_stage_end(scope);
}

static inline void
recorded_request_release(const struct recorded_request *scope)
{
    if (UNLIKELY(scope->start))
        recorder_request_end(scope);
}

#endif
