/*
 * Each thread records into a stream of its own, without a lock. Only its owner frees a stream that is in use: stopping
 * merely ends the session, and the owner notices. The stream of a thread that ends is kept for the next new one.
 */
#include "trace/recorder_control.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "trace/process.h"
#include "trace/recorder_log.h"

struct open_call {
    const struct call *call;
    /* For a call that opens or creates a dataset by its path; else NULL. */
    const char *opening_file_name;
    struct name_mark opening_mark;
    bool has_totals; /* the rest holds only then */
    struct totals {
        uint64_t nbytes, stage_times[STAGE_COUNT];
    } totals;
};

struct stream {
    unsigned session, phase_number, depth;
    uint64_t accounted;        /* the time in requests and stages so far */
    uint64_t address;          /* in the latest dataset record */
    struct name_mark released; /* in the latest release record */
    struct call_fields {
        struct name_mark mark;
        unsigned operation, attribute;
    } by_path; /* in the latest call by path */
    struct open_call calls[TRACE_MAX_DEPTH];
    struct stream *next;
    bool is_idle;
    struct log log;
};

bool recorder_on;
struct recorder_hooks recorder_hooks;

static _Thread_local struct stream *own_stream __attribute__((tls_model("initial-exec")));
static _Thread_local bool makes_part __attribute__((tls_model("initial-exec")));
static pthread_key_t thread_end;
static atomic_uint session;
static atomic_bool has_given_up;

/* Under the mutex. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct stream *streams;
static char *directory;
static struct trace_header model;
static unsigned nthreads;

/* Under the library lock. */
static char *phase;
static unsigned phase_number;

/* Needs the mutex. */
static void
destroy_stream(struct stream *stream, bool is_inherited)
{
    struct stream **link = &streams;
    while (*link != stream)
        link = &(*link)->next;
    *link = stream->next;
    log_close(&stream->log, is_inherited);
    free(stream);
}

/* Needs the mutex. */
static void
leave_stream(void)
{
    struct stream *stream = TAKE(own_stream);
    pthread_setspecific(thread_end, NULL);
    if (stream && stream->session == session && !stream->depth)
        stream->is_idle = true;
    else if (stream)
        destroy_stream(stream, false);
}

static void
lock_streams(void)
{
    pthread_mutex_lock(&mutex);
}

static void
unlock_streams(void)
{
    pthread_mutex_unlock(&mutex);
}

static void
on_thread_end(void *stream UNUSED)
{
    lock_streams();
    leave_stream();
    unlock_streams();
}

static void
on_fork_in_child(void)
{
    own_stream = NULL;
    while (streams)
        destroy_stream(streams, true);
    unlock_streams();
}

/* Early, so that a fork takes this mutex after the library lock, as everything else does. */
__attribute__((constructor(101))) static void
install_handlers(void)
{
    pthread_key_create(&thread_end, on_thread_end);
    pthread_atfork(lock_streams, unlock_streams, on_fork_in_child);
}

void
recorder_give_up(const char *path, int error_number)
{
    if (!atomic_exchange(&has_given_up, true))
        fprintf(stderr, "h5loom: warning: cannot write the trace in %s: %s; going on without it\n", path,
                strerror(error_number));
}

/* Needs the mutex. Returns 0 or an error number. */
static int
take_stream(void)
{
    struct stream *stream = streams;
    while (stream && !stream->is_idle)
        stream = stream->next;
    if (!stream) {
        stream = calloc(1, sizeof *stream);
        int error = stream ? log_open(&stream->log, directory, &model) : ENOMEM;
        if (error) {
            free(stream);
            return error;
        }
        stream->session = session;
        stream->next = streams;
        streams = stream;
    }
    stream->is_idle = false;
    own_stream = stream;
    pthread_setspecific(thread_end, stream);
    log_commit(&stream->log,
               put_number(log_begin(&stream->log, RECORD_TYPE_THREAD, LOG_MAX_RECORD_NBYTES), nthreads++));
    return 0;
}

static __attribute__((noinline)) struct stream *
renew_stream(void)
{
    if (has_given_up)
        return NULL;
    int saved = errno;
    lock_streams();
    int error = own_stream && own_stream->session == session ? own_stream->log.error_number : 0;
    if (!error) {
        leave_stream();
        error = directory ? take_stream() : 0;
    }
    if (error)
        recorder_give_up(directory, error);
    unlock_streams();
    errno = saved;
    return error ? NULL : own_stream;
}

/* NULL if nothing can be recorded. */
static inline struct stream *
current_stream(void)
{
    struct stream *stream = own_stream;
    bool is_usable =
        stream && stream->session == atomic_load_explicit(&session, memory_order_relaxed) && !stream->log.error_number;
    return LIKELY(is_usable) ? stream : renew_stream();
}

/* MPI may start after the library has. */
static void
update_place(void)
{
    struct process_place place = process_place();
    lock_streams();
    model.rank = htole32((uint32_t)place.rank);
    model.nranks = htole32((uint32_t)place.nranks);
    for (struct stream *stream = streams; stream; stream = stream->next) {
        stream->log.header->rank = model.rank;
        stream->log.header->nranks = model.nranks;
    }
    unlock_streams();
}

static void
describe_process(void)
{
    model.host = htole64(process_host());
    model.job = htole64(process_job());
    model.process_start = htole64(process_start_time());
    model.origin_pid = htole32((uint32_t)getpid());
    model.epoch = htole64(clock_read(CLOCK_REALTIME) - clock_read(CLOCK_MONOTONIC));
    string_copy_out(program_invocation_short_name, model.program, sizeof model.program);
    gethostname(model.host_name, sizeof model.host_name - 1);
}

/* The absolute name, which holds if the program changes its directory. Other ranks are making the same one. */
static char *
make_directory(const char *path)
{
    AUTO_FREE char *partial = strdup(path);
    for (char *slash = partial; slash && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(partial, 0777);
    }
    return mkdir(path, 0777) == 0 || errno == EEXIST ? realpath(path, NULL) : NULL;
}

int
recorder_start(const char *path)
{
    has_given_up = false;
    char *absolute = make_directory(path);
    if (!absolute)
        return errno;
    recorder_stop();
    update_place();
    lock_streams();
    if (!model.process_start)
        describe_process();
    directory = absolute;
    int error = take_stream();
    if (error)
        free(TAKE(directory));
    unlock_streams();
    recorder_on = !error;
    return error;
}

void
recorder_stop(void)
{
    if (!recorder_on)
        return;
    recorder_on = false;
    update_place();
    lock_streams();
    session++;
    for (struct stream *stream = streams, *next; stream; stream = next) {
        next = stream->next;
        log_seal(&stream->log);
        if (stream->is_idle)
            destroy_stream(stream, false);
    }
    leave_stream();
    free(TAKE(directory));
    nthreads = 0;
    unlock_streams();
}

static __attribute__((noinline)) void
record_phase(struct stream *stream)
{
    struct log *log = &stream->log;
    stream->phase_number = phase_number;
    log_prepare_names(log);
    unsigned name = log_name(log, phase);
    log_commit(log, put_number(log_begin_timed(log, RECORD_TYPE_PHASE, LOG_MAX_RECORD_NBYTES), name));
}

int
recorder_set_phase(const char *name)
{
    char *copy = NULL;
    if (name)
        TRY_POINTER(copy = string_duplicate(name));
    free(phase);
    phase = copy;
    phase_number++;
    struct stream *stream = recorder_on ? current_stream() : NULL;
    if (stream)
        record_phase(stream);
    return 0;
}

static __attribute__((noinline)) unsigned
name_address(struct log *log, haddr_t addr)
{
    char text[48];
    return log_text(log, text, (size_t)snprintf(text, sizeof text, "(unnamed at %" PRIuHADDR ")", addr));
}

static __attribute__((noinline)) struct name_mark
make_mark(struct log *log, const struct recorded_object *object)
{
    log_prepare_names(log);
    unsigned file = log_name(log, object->file_name);
    unsigned name = !object->path && object->addr ? name_address(log, object->addr) : log_name(log, object->path);
    return (struct name_mark){log->generation, (uint16_t)file, (uint16_t)name};
}

static inline struct name_mark
mark_of(struct log *log, const struct recorded_object *object)
{
    return LIKELY(object->mark.generation == log->generation) ? object->mark : make_mark(log, object);
}

/* The stream, if the current call has yet to be recorded and can be. */
static inline struct stream *
entering_stream(void)
{
    struct stream *stream = current_stream();
    const struct call *call = this_thread.call;
    if (!stream || !call || stream->depth == TRACE_MAX_DEPTH ||
        (stream->depth && stream->calls[stream->depth - 1].call == call))
        return NULL;
    if (UNLIKELY(stream->phase_number != phase_number))
        record_phase(stream);
    return stream;
}

/* The path is written as it was given, which is quicker than joining it to the object's and looking that up. */
static inline __attribute__((always_inline)) void
record_call(struct stream *stream, struct call_fields fields, const char *path, const char *file_name)
{
    struct log *log = &stream->log;
    const struct name_mark mark = fields.mark;
    const bool is_next = path && memcmp(&fields, &stream->by_path, sizeof fields) == 0;
    const enum trace_record type = is_next ? RECORD_TYPE_NEXT_PATH_CALL
                                   : path  ? RECORD_TYPE_PATH_CALL
                                           : RECORD_TYPE_CALL;
    uint8_t *at = log_begin_timed(log, type, LOG_MAX_RECORD_NBYTES + TRACE_MAX_NAME_LENGTH);
    if (!is_next)
        at = put_number(put_number(put_number(put_number(at, fields.operation), mark.file), mark.object),
                        fields.attribute);
    if (path && !is_next)
        stream->by_path = fields;
    log_commit(log, path ? put_path(log, at, path) : at);

    struct open_call *open = &stream->calls[stream->depth++];
    open->call = this_thread.call;
    open->opening_file_name = NULL;
    open->has_totals = false;
    this_thread.call->traced = true;
    if (path && OPERATION_KEEPS_PATH(fields.operation) && mark.file) {
        open->opening_file_name = file_name;
        open->opening_mark = (struct name_mark){mark.generation, mark.file, (uint16_t)log->next_slot++};
    }
}

static __attribute__((noinline)) void
describe_call(struct stream *stream, enum trace_operation operation, hid_t id, const char *path, const char *attribute,
              struct name_mark *kept)
{
    struct recorded_subject subject = {0};
    if (!recorder_hooks.describe(id, &operation, &subject))
        return;
    if (path && id == H5I_INVALID_HID) {
        subject.object.file_name = TAKE(path);
        update_place();
    }
    struct name_mark mark =
        kept && kept->generation == stream->log.generation ? *kept : make_mark(&stream->log, &subject.object);
    if (kept)
        *kept = mark;
    if (operation == OPERATION_H5Fclose || operation == OPERATION_H5Fflush)
        mark.object = 0;
    const unsigned other = log_name(&stream->log, attribute ? attribute : subject.attribute);
    record_call(stream, (struct call_fields){mark, operation, other}, path, subject.object.file_name);
}

void
recorder_call(enum trace_operation operation, hid_t id, const char *path, const char *attribute)
{
    struct stream *stream = entering_stream();
    if (!stream)
        return;
    log_prepare_names(&stream->log);
    const struct kept_mark kept = recorder_hooks.find_mark(id);
    /* The calls on files, which come first, name no object, and H5Idec_ref has yet to become a close. */
    const bool is_plain = operation > OPERATION_H5Fdelete && operation < OPERATION_COUNT && !attribute;
    if (LIKELY(is_plain && kept.mark && kept.mark->generation == stream->log.generation))
        record_call(stream, (struct call_fields){*kept.mark, operation, 0}, path, kept.file_name);
    else
        describe_call(stream, operation, id, path, attribute, kept.mark);
}

bool
recorder_release(struct name_mark mark)
{
    struct stream *stream = entering_stream();
    if (!stream || mark.generation != stream->log.generation)
        return !stream;
    struct log *log = &stream->log;
    const bool is_next = name_mark_follows(mark, stream->released, 1);
    stream->released = mark;
    uint8_t *at = log_begin_timed(log, is_next ? RECORD_TYPE_NEXT_RELEASE : RECORD_TYPE_RELEASE, LOG_MAX_RECORD_NBYTES);
    log_commit(log, is_next ? at : put_number(put_number(at, mark.file), mark.object));
    return true;
}

/* The call's names are the dataset's, unless a link has led to another file. */
static void
mark_opened(const struct open_call *open, hid_t id)
{
    const struct kept_mark kept = recorder_hooks.find_mark(id);
    if (kept.mark && kept.file_name == open->opening_file_name)
        *kept.mark = open->opening_mark;
}

static __attribute__((noinline)) void
record_full_return(struct log *log, const struct open_call *open)
{
    const struct totals totals = open->has_totals ? open->totals : (struct totals){0};
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        if (totals.stage_times[stage])
            log_commit(log, put_number(put_number(log_begin(log, RECORD_TYPE_STAGE, LOG_MAX_RECORD_NBYTES), stage),
                                       totals.stage_times[stage]));
    uint8_t *at = log_begin_timed(log, RECORD_TYPE_RETURN, LOG_MAX_RECORD_NBYTES);
    log_commit(log, put_number(put_number(at, open->call->result < 0), totals.nbytes));
}

void
recorder_return(const struct call *call)
{
    struct stream *stream = own_stream;
    if (!stream || !stream->depth || stream->calls[stream->depth - 1].call != call)
        return;
    const struct open_call *open = &stream->calls[--stream->depth];
    struct log *log = &stream->log;
    if (LIKELY(call->result >= 0 && !open->has_totals))
        log_commit(log, log_begin_timed(log, RECORD_TYPE_SUCCESS, LOG_MAX_RECORD_NBYTES));
    else
        record_full_return(log, open);
    if (open->opening_file_name && call->result > 0)
        mark_opened(open, call->result);
    if (UNLIKELY(log->error_number))
        renew_stream();
}

/* The stream, if this thread is within a recorded call. */
static struct stream *
calling_stream(void)
{
    return own_stream && own_stream->depth ? own_stream : NULL;
}

static struct totals *
totals_of_call(struct stream *stream)
{
    struct open_call *open = &stream->calls[stream->depth - 1];
    if (!open->has_totals)
        open->totals = (struct totals){0};
    open->has_totals = true;
    return &open->totals;
}

void
recorder_bytes(uint64_t nbytes)
{
    struct stream *stream = calling_stream();
    if (stream)
        totals_of_call(stream)->nbytes += nbytes;
}

void
recorder_transfer(const struct recorded_transfer *transfer, const struct recorded_selection *selection)
{
    struct stream *stream = calling_stream();
    if (!stream)
        return;
    struct log *log = &stream->log;
    const struct name_mark mark = mark_of(log, &transfer->dataset);
    stream->address = transfer->address;
    bool has_modes = transfer->io_mode | transfer->chunk_mode | transfer->local_cause | transfer->global_cause;
    uint8_t *at = log_begin(log, RECORD_TYPE_DATASET, LOG_MAX_RECORD_NBYTES);
    *at++ = (uint8_t)(selection->kind | (transfer->is_filtered ? DATASET_FILTERED : 0) |
                      (has_modes ? DATASET_MODES : 0) | (selection->nchunks ? DATASET_CHUNKS : 0));
    at = put_number(put_number(put_pair(put_number(at, mark.file), mark.object), selection->nelements),
                    transfer->element_nbytes);
    if (has_modes)
        at = put_number(
            put_number(put_number(put_number(at, transfer->io_mode), transfer->chunk_mode), transfer->local_cause),
            transfer->global_cause);
    if (selection->nchunks)
        at = put_number(put_number(at, selection->nchunks), selection->chunk_nelements);
    else
        at = put_number(at, stream->address);
    *at++ = (uint8_t)selection->rank;
    for (unsigned d = 0; d < selection->rank; d++)
        at = put_number(at, selection->shape[d]);
    log_commit(log, at);
}

struct name_mark
recorder_similar(const struct recorded_object *dataset, haddr_t address)
{
    struct stream *stream = calling_stream();
    if (!stream)
        return (struct name_mark){0};
    struct log *log = &stream->log;
    const struct name_mark mark = mark_of(log, dataset);
    uint8_t *at = put_pair(log_begin(log, RECORD_TYPE_SIMILAR, LOG_MAX_RECORD_NBYTES), mark.object);
    log_commit(log, put_step(at, &stream->address, address));
    return mark;
}

void
recorder_more_similar(unsigned count, haddr_t last_address)
{
    struct stream *stream = calling_stream();
    if (!stream || !count)
        return;
    stream->address = last_address;
    log_commit(&stream->log,
               put_number(log_begin(&stream->log, RECORD_TYPE_MORE_SIMILAR, LOG_MAX_RECORD_NBYTES), count));
}

void
recorder_naming(const struct recorded_object *object)
{
    struct stream *stream = calling_stream();
    if (!stream)
        return;
    struct log *log = &stream->log;
    const struct name_mark mark = make_mark(log, object);
    const unsigned before = name_address(log, object->addr);
    uint8_t *at = log_begin(log, RECORD_TYPE_NAMING, LOG_MAX_RECORD_NBYTES);
    log_commit(log, put_number(put_number(put_number(at, mark.file), before), mark.object));
}

void
recorder_meeting(const char *file_name, int nranks)
{
    struct stream *stream = nranks > 1 ? current_stream() : NULL;
    if (!stream)
        return;
    struct log *log = &stream->log;
    uint64_t now = clock_now(&log->clock);
    log_prepare_names(log);
    unsigned file = log_name(log, file_name);
    uint8_t *at = put_time(log, log_begin(log, RECORD_TYPE_MEETING, LOG_MAX_RECORD_NBYTES), now);
    log_commit(log, put_number(put_number(at, file), (uint64_t)nranks));
}

/* The time since the start of a scope, less that of the scopes within it. */
static uint64_t
own_time(struct stream *stream, uint64_t start, uint64_t accounted)
{
    const uint64_t elapsed = clock_now(&stream->log.clock) - start;
    return elapsed - MIN(elapsed, stream->accounted - accounted);
}

void
recorder_stage_begin(struct recorded_stage *scope, enum trace_stage stage)
{
    struct stream *stream = calling_stream();
    if (stream)
        *scope = (struct recorded_stage){clock_now(&stream->log.clock), stream->accounted, stage};
}

void
recorder_stage_end(const struct recorded_stage *scope)
{
    struct stream *stream = calling_stream();
    if (!stream)
        return;
    uint64_t own = own_time(stream, scope->start, scope->accounted);
    totals_of_call(stream)->stage_times[scope->stage] += own;
    stream->accounted += own;
}

static size_t
count_errors(void)
{
    return this_thread.errors ? this_thread.errors->count : 0;
}

void
recorder_set_part(bool is_part)
{
    makes_part = is_part;
}

void
recorder_request_begin(struct recorded_request *scope, const char *file_name, unsigned flags, uint64_t offset,
                       uint64_t nbytes)
{
    struct stream *stream = makes_part ? NULL : current_stream();
    if (stream)
        *scope = (struct recorded_request){
            clock_now(&stream->log.clock), stream->accounted, offset, nbytes, file_name, flags, count_errors(), {0}};
}

static inline void
record_request(struct log *log, uint64_t start, uint64_t duration, unsigned flags, unsigned file, uint64_t offset,
               uint64_t nbytes)
{
    uint8_t *at = put_time(log, log_begin(log, RECORD_TYPE_REQUEST, LOG_MAX_RECORD_NBYTES), start);
    at = put_number(put_number(put_number(at, duration), flags), file);
    log_commit(log, put_number(put_number(at, offset), nbytes));
}

#define RANGE_FIELD(ranges, field, i) \
    (*(__typeof__((ranges)->field))((const char *)(ranges)->field + (i) * (ranges)->stride))

/* The driver took them in one call, whose time they share by size. */
static void
record_ranges(struct log *log, const struct recorded_request *scope, uint64_t duration, unsigned flags, unsigned file)
{
    const struct recorded_ranges *ranges = &scope->ranges;
    uint64_t total = 0, done = 0, spent = 0;
    for (size_t i = 0; i < ranges->count; i++)
        total += RANGE_FIELD(ranges, nbytes, i);
    for (size_t i = 0; i < ranges->count;) {
        uint64_t addr = RANGE_FIELD(ranges, addr, i), nbytes = 0;
        for (; i < ranges->count && RANGE_FIELD(ranges, addr, i) == addr + nbytes; i++)
            nbytes += RANGE_FIELD(ranges, nbytes, i);
        done += nbytes;
        uint64_t until = done == total ? duration : (uint64_t)((double)duration * (double)done / (double)total);
        record_request(log, scope->start + spent, until - spent, flags, file, scope->offset + addr, nbytes);
        spent = until;
    }
}

void
recorder_request_end(const struct recorded_request *scope)
{
    struct stream *stream = own_stream;
    if (!stream)
        return;
    struct log *log = &stream->log;
    uint64_t duration = own_time(stream, scope->start, scope->accounted);
    unsigned flags = scope->flags | (count_errors() > scope->error_depth ? REQUEST_FAILED : 0);
    log_prepare_names(log);
    unsigned file = log_name(log, scope->file_name);
    stream->accounted += duration;
    if (scope->ranges.count)
        record_ranges(log, scope, duration, flags, file);
    else
        record_request(log, scope->start, duration, flags, file, scope->offset, scope->nbytes);
}
