/* Reading a run's records as calls and requests, one stream after another, in memory that does not grow with them. */
#ifndef H5TRACE_EVENTS_H
#define H5TRACE_EVENTS_H

#include "h5trace/run.h"

/* Times are nanoseconds since the run's first event. Files, objects, attributes and phases are numbers of names. */
struct place {
    const struct stream *stream;
    uint32_t rank, thread, phase;
};

/* One dataset's part in a transfer. */
struct row {
    uint32_t file, object;
    enum trace_selection selection;
    bool is_filtered;
    unsigned io_mode, chunk_mode, local_cause, global_cause;
    uint64_t nbytes, address, nchunks, chunk_nbytes;
    unsigned rank;
    size_t shape; /* where its sizes start in the call's list */
};

struct call {
    struct place place;
    uint64_t number; /* from 1, within the run */
    unsigned depth;
    enum trace_operation operation;
    uint32_t file, object, attribute;
    uint64_t start;
    /* The rest is complete only when the call itself is visited, which is after its requests and inner calls. */
    uint64_t end, nbytes;
    uint64_t own_time; /* without inner calls */
    uint64_t io_time, stage_times[STAGE_COUNT];
    bool has_failed, is_unfinished, has_meeting;
    LIST(struct row) rows;
    LIST(uint64_t) sizes;
};

struct request {
    struct place place;
    const struct call *call; /* NULL if no recorded call caused it */
    uint64_t start, duration, offset, nbytes;
    unsigned flags;
    uint32_t file;
};

/* The first member of a reader's state. Every function may be NULL. */
struct visitor {
    void (*call)(struct visitor *visitor, const struct call *call);
    void (*request)(struct visitor *visitor, const struct request *request);
    void (*phase)(struct visitor *visitor, const struct place *place, uint64_t time);
    void (*meeting)(struct visitor *visitor, uint64_t time, uint32_t file, uint64_t nranks);
    void (*naming)(struct visitor *visitor, const struct place *place, uint32_t file, uint32_t before, uint32_t after);
    void (*stream_end)(struct visitor *visitor, const struct place *place, uint64_t time);
    bool is_done; /* set to stop early */
    uint64_t ncalls;
};

/* A stream that is cut off or damaged is read as far as it goes, and noted once. -1 means that reading failed. */
int stream_read(struct run *run, struct stream *stream, struct visitor *visitor);
int run_read(struct run *run, struct visitor *visitor);

const char *operation_name(enum trace_operation operation);
const char *selection_name(enum trace_selection selection);
const char *io_mode_name(unsigned mode);
const char *chunk_mode_name(unsigned mode);
/* The names of the bits, joined by "|". */
void text_causes(struct text *out, unsigned causes);

static inline bool
call_writes(const struct call *call)
{
    return call->operation == OPERATION_H5Dwrite || call->operation == OPERATION_H5Dwrite_multi ||
           call->operation == OPERATION_H5Dwrite_chunk || call->operation == OPERATION_H5Awrite;
}

static inline bool
call_is_multi(const struct call *call)
{
    return call->operation == OPERATION_H5Dread_multi || call->operation == OPERATION_H5Dwrite_multi;
}

/* Whether it moves a dataset's values. */
static inline bool
call_is_transfer(const struct call *call)
{
    return call->operation >= OPERATION_H5Dread && call->operation <= OPERATION_H5Dwrite_chunk;
}

/* The call's own time that is in no stage and no request. */
static inline uint64_t
call_rest(const struct call *call)
{
    uint64_t known = call->io_time;
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        known += call->stage_times[stage];
    return call->own_time - MIN(known, call->own_time);
}

static inline const char *
request_name(const struct request *request)
{
    return request->flags & REQUEST_SYNC ? "sync" : request->flags & REQUEST_WRITE ? "write" : "read";
}

#endif
