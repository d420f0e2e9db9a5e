#include "h5trace/events.h"

#include <endian.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    WINDOW_NBYTES = 1 << 18,
    MAX_RECORD_NBYTES = TRACE_MAX_NAME_LENGTH + 512
};

struct call_fields {
    enum trace_operation operation;
    uint32_t file, object, attribute;
};

struct reader {
    struct visitor *visitor;
    struct place place;
    int descriptor, error_number;
    uint64_t nfetched; /* of the log */
    bool is_cut_off, is_damaged;
    const uint8_t *at, *end;
    uint64_t time, latest;
    unsigned depth, latest_slot;
    /* What the short records go on from. */
    unsigned similar_slot, released_slot;
    uint32_t released_file;
    uint64_t similar_step;
    struct call_fields by_path;
    size_t path_length;
    char path[TRACE_MAX_NAME_LENGTH];
    struct call calls[TRACE_MAX_DEPTH];
    uint32_t names[TRACE_NSLOTS];
    uint8_t window[WINDOW_NBYTES];
};

/* Moves the window on, first through the settled part of the log and then through the buffer in the file's head. */
static void
fetch(struct reader *reader)
{
    const struct trace_header *header = &reader->place.stream->header;
    size_t nbytes = (size_t)(reader->end - reader->at);
    memmove(reader->window, reader->at, nbytes);
    while (nbytes < WINDOW_NBYTES && reader->nfetched < header->log_nbytes && !reader->is_cut_off) {
        bool is_settled = reader->nfetched < header->settled_nbytes;
        uint64_t left = (is_settled ? header->settled_nbytes : header->log_nbytes) - reader->nfetched;
        uint64_t offset = is_settled ? header->head_nbytes + reader->nfetched
                                     : sizeof *header + reader->nfetched - header->settled_nbytes;
        /* A program that is still running may have reused its buffer since the header was read. */
        ssize_t count =
            pread(reader->descriptor, reader->window + nbytes, MIN(left, WINDOW_NBYTES - nbytes), (off_t)offset);
        struct trace_header now;
        if (count > 0 && !is_settled && header->state == TRACE_OPEN &&
            pread(reader->descriptor, &now, sizeof now, 0) == sizeof now &&
            le64toh(now.settled_nbytes) != header->settled_nbytes)
            count = pread(reader->descriptor, reader->window + nbytes, (size_t)count,
                          (off_t)(header->head_nbytes + reader->nfetched));
        reader->error_number = count < 0 ? errno : 0;
        reader->is_cut_off = count <= 0;
        nbytes += (size_t)MAX(count, 0);
        reader->nfetched += (uint64_t)MAX(count, 0);
    }
    reader->at = reader->window;
    reader->end = reader->window + nbytes;
}

static inline uint64_t
take_number(struct reader *reader)
{
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64 && reader->at < reader->end; shift += 7) {
        number |= (uint64_t)(*reader->at & 0x7f) << shift;
        if (*reader->at++ < 0x80)
            return number;
    }
    reader->is_damaged = true;
    return 0;
}

static inline unsigned
take_below(struct reader *reader, uint64_t bound)
{
    uint64_t number = take_number(reader);
    reader->is_damaged |= number >= bound;
    return number < bound ? (unsigned)number : 0;
}

static inline uint32_t
take_name(struct reader *reader)
{
    return reader->names[take_below(reader, TRACE_NSLOTS)];
}

static inline uint64_t
take_step(struct reader *reader)
{
    uint64_t step = take_number(reader);
    return step >> 1 ^ (0 - (step & 1));
}

static inline uint64_t
take_time(struct reader *reader)
{
    reader->time += take_step(reader);
    /* Aligning can move a machine's first events a little before the origin. */
    uint64_t time = reader->time + reader->place.stream->shift;
    time = time >> 63 ? 0 : time;
    if (!reader->is_damaged)
        reader->latest = MAX(reader->latest, time);
    return time;
}

static struct call *
innermost(struct reader *reader)
{
    return reader->depth ? &reader->calls[reader->depth - 1] : NULL;
}

static void
read_name(struct reader *reader)
{
    unsigned slot = take_below(reader, TRACE_NSLOTS), length = take_below(reader, TRACE_MAX_NAME_LENGTH + 1);
    reader->is_damaged |= !slot || length > reader->end - reader->at;
    if (reader->is_damaged)
        return;
    reader->latest_slot = slot;
    reader->names[slot] = name_number((const char *)reader->at, length);
    reader->at += length;
}

static void
read_path(struct reader *reader, struct call *call)
{
    const size_t nshared = take_below(reader, reader->path_length + 1), nleft = (size_t)(reader->end - reader->at);
    const size_t nnew = strnlen((const char *)reader->at, nleft);
    const bool is_kept = OPERATION_KEEPS_PATH(call->operation) && call->file;
    reader->is_damaged |=
        nnew == nleft || nshared + nnew > sizeof reader->path || (is_kept && reader->latest_slot == TRACE_NSLOTS - 1);
    if (reader->is_damaged)
        return;
    memcpy(reader->path + nshared, reader->at, nnew);
    reader->path_length = nshared + nnew;
    reader->at += nnew + 1;
    call->object = name_below(call->object, reader->path, reader->path_length);
    if (is_kept)
        reader->names[++reader->latest_slot] = call->object;
}

/* Returns NULL if calls nest too deeply. */
static struct call *
begin_call(struct reader *reader)
{
    reader->is_damaged |= reader->depth == TRACE_MAX_DEPTH;
    if (reader->is_damaged)
        return NULL;
    struct call *call = &reader->calls[reader->depth];
    *call = (struct call){.place = reader->place, .depth = reader->depth, .rows = call->rows, .sizes = call->sizes};
    call->rows.count = call->sizes.count = 0;
    call->number = ++reader->visitor->ncalls;
    call->start = take_time(reader);
    return call;
}

static void
read_call(struct reader *reader, enum trace_record type)
{
    struct call *call = begin_call(reader);
    if (!call)
        return;
    struct call_fields fields = reader->by_path;
    if (type != RECORD_TYPE_NEXT_PATH_CALL) {
        fields.operation = take_below(reader, OPERATION_COUNT);
        fields.file = take_name(reader);
        fields.object = take_name(reader);
        fields.attribute = take_name(reader);
    }
    call->operation = fields.operation;
    call->file = fields.file;
    call->object = fields.object;
    call->attribute = fields.attribute;
    if (type != RECORD_TYPE_CALL) {
        reader->by_path = fields;
        read_path(reader, call);
    }
    reader->depth += !reader->is_damaged;
}

/* Until here, own_time holds the time of the inner calls. */
static void
end_call(struct reader *reader, uint64_t end)
{
    struct call *call = &reader->calls[--reader->depth];
    call->end = MAX(end, call->start);
    call->own_time = call->end - call->start - MIN(call->own_time, call->end - call->start);
    if (reader->depth)
        innermost(reader)->own_time += call->end - call->start;
    if (reader->visitor->call)
        reader->visitor->call(reader->visitor, call);
}

static void
read_return(struct reader *reader, struct call *call, bool is_plain)
{
    uint64_t end = take_time(reader);
    call->has_failed = !is_plain && take_below(reader, 2);
    call->nbytes += is_plain ? 0 : take_number(reader);
    if (!reader->is_damaged)
        end_call(reader, end);
}

static void
read_release(struct reader *reader, bool is_next)
{
    struct call *call = begin_call(reader);
    reader->released_file = is_next ? reader->released_file : take_name(reader);
    reader->released_slot = is_next ? reader->released_slot + 1 : take_below(reader, TRACE_NSLOTS);
    reader->is_damaged |= reader->released_slot == TRACE_NSLOTS;
    if (!call || reader->is_damaged)
        return;
    call->operation = OPERATION_H5Dclose;
    call->file = reader->released_file;
    call->object = reader->names[reader->released_slot];
    reader->depth++;
    end_call(reader, call->start);
}

static void
add_row(const struct reader *reader, struct call *call, struct row row)
{
    if (reader->is_damaged)
        return;
    LIST_PUSH(&call->rows, row);
    call->nbytes += row.nbytes;
}

static void
read_row(struct reader *reader, struct call *call)
{
    unsigned flags = take_below(reader, 2 * DATASET_CHUNKS);
    struct row row = {.file = take_name(reader),
                      .selection = flags & DATASET_SELECTION,
                      .is_filtered = flags & DATASET_FILTERED,
                      .shape = call->sizes.count};
    reader->is_damaged |= row.selection >= TRACE_SELECTION_COUNT;
    row.object = take_name(reader);
    uint64_t nelements = take_number(reader), element_nbytes = take_number(reader);
    row.nbytes = nelements * element_nbytes;
    if (flags & DATASET_MODES) {
        row.io_mode = take_below(reader, 8);
        row.chunk_mode = take_below(reader, 3);
        row.local_cause = take_below(reader, UINT32_MAX);
        row.global_cause = take_below(reader, UINT32_MAX);
    }
    if (flags & DATASET_CHUNKS) {
        row.nchunks = take_number(reader);
        row.chunk_nbytes = take_number(reader) * element_nbytes;
    } else {
        row.address = take_number(reader);
    }
    row.rank = take_below(reader, TRACE_MAX_RANK + 1);
    for (unsigned d = 0; d < row.rank; d++)
        LIST_PUSH(&call->sizes, take_number(reader));
    add_row(reader, call, row);
}

static void
read_similar(struct reader *reader, struct call *call, bool is_more)
{
    unsigned count = is_more ? take_below(reader, TRACE_NSLOTS - reader->similar_slot) : 1;
    if (!is_more) {
        reader->similar_slot = take_below(reader, TRACE_NSLOTS);
        reader->similar_step = take_step(reader);
    }
    struct row row = call->rows.items[call->rows.count - 1];
    while (count--) {
        row.object = reader->names[reader->similar_slot += is_more];
        row.address += reader->similar_step;
        add_row(reader, call, row);
    }
}

static void
read_naming(struct reader *reader)
{
    const uint32_t file = take_name(reader), before = take_name(reader), after = take_name(reader);
    if (reader->visitor->naming && !reader->is_damaged)
        reader->visitor->naming(reader->visitor, &reader->place, file, before, after);
}

static void
read_request(struct reader *reader, struct call *call)
{
    struct request request = {.place = reader->place, .call = call, .start = take_time(reader)};
    request.duration = take_number(reader);
    request.flags = take_below(reader, 2 * REQUEST_FAILED);
    request.file = take_name(reader);
    request.offset = take_number(reader);
    request.nbytes = take_number(reader);
    if (reader->is_damaged)
        return;
    reader->latest = MAX(reader->latest, request.start + request.duration);
    if (call)
        call->io_time += request.duration;
    if (reader->visitor->request)
        reader->visitor->request(reader->visitor, &request);
}

static void
read_mark(struct reader *reader, enum trace_record type)
{
    struct visitor *visitor = reader->visitor;
    uint64_t time = take_time(reader);
    uint32_t name = take_name(reader);
    if (type == RECORD_TYPE_PHASE) {
        reader->place.phase = name;
        if (visitor->phase && !reader->is_damaged)
            visitor->phase(visitor, &reader->place, time);
        return;
    }
    uint64_t nranks = take_number(reader);
    if (reader->depth)
        innermost(reader)->has_meeting = true;
    if (visitor->meeting && !reader->is_damaged)
        visitor->meeting(visitor, time, name, nranks);
}

static void
read_record(struct reader *reader)
{
    enum trace_record type = *reader->at++;
    struct call *call = innermost(reader);
    if (type == RECORD_TYPE_REQUEST) {
        read_request(reader, call);
    } else if (type == RECORD_TYPE_CALL || type == RECORD_TYPE_PATH_CALL || type == RECORD_TYPE_NEXT_PATH_CALL) {
        read_call(reader, type);
    } else if (type == RECORD_TYPE_RELEASE || type == RECORD_TYPE_NEXT_RELEASE) {
        read_release(reader, type == RECORD_TYPE_NEXT_RELEASE);
    } else if ((type == RECORD_TYPE_SIMILAR || type == RECORD_TYPE_MORE_SIMILAR) && call && call->rows.count) {
        read_similar(reader, call, type == RECORD_TYPE_MORE_SIMILAR);
    } else if (type == RECORD_TYPE_NAMING) {
        read_naming(reader);
    } else if ((type == RECORD_TYPE_RETURN || type == RECORD_TYPE_SUCCESS) && call) {
        read_return(reader, call, type == RECORD_TYPE_SUCCESS);
    } else if (type == RECORD_TYPE_DATASET && call) {
        read_row(reader, call);
    } else if (type == RECORD_TYPE_STAGE && call) {
        unsigned stage = take_below(reader, STAGE_COUNT);
        call->stage_times[stage] += take_number(reader);
    } else if (type == RECORD_TYPE_NAME) {
        read_name(reader);
    } else if (type == RECORD_TYPE_PHASE || type == RECORD_TYPE_MEETING) {
        read_mark(reader, type);
    } else if (type == RECORD_TYPE_THREAD) {
        reader->place.thread = take_below(reader, UINT32_MAX);
    } else {
        reader->is_damaged = true;
    }
}

static void
read_records(struct reader *reader)
{
    reader->at = reader->end = reader->window;
    while (!reader->is_damaged && !reader->visitor->is_done) {
        if (reader->end - reader->at < MAX_RECORD_NBYTES && !reader->is_cut_off &&
            reader->nfetched < reader->place.stream->header.log_nbytes)
            fetch(reader);
        if (reader->at == reader->end)
            break;
        read_record(reader);
    }
    /* A call whose end was lost with the rest of the file is not one that hung. */
    bool is_whole = !reader->is_cut_off && !reader->is_damaged && reader->place.stream->header.state != TRACE_ABANDONED;
    while (reader->depth) {
        innermost(reader)->is_unfinished = is_whole;
        end_call(reader, reader->latest);
    }
    if (reader->visitor->stream_end)
        reader->visitor->stream_end(reader->visitor, &reader->place, reader->latest);
}

int
stream_read(struct run *run, struct stream *stream, struct visitor *visitor)
{
    AUTO_FREE struct reader *reader = tool_resize(NULL, 1, sizeof *reader);
    memset(reader, 0, offsetof(struct reader, window));
    reader->visitor = visitor;
    reader->place = (struct place){stream, stream->header.rank, 0, 0};
    reader->descriptor = open(stream->path, O_RDONLY);
    reader->error_number = reader->descriptor < 0 ? errno : 0;
    if (reader->descriptor >= 0) {
        read_records(reader);
        close(reader->descriptor);
    }
    for (size_t i = 0; i < TRACE_MAX_DEPTH; i++) {
        free(reader->calls[i].rows.items);
        free(reader->calls[i].sizes.items);
    }
    if (reader->error_number)
        return tool_error("cannot read the trace of rank %" PRIu32 ": %s", stream->header.rank,
                          strerror(reader->error_number));
    if ((reader->is_cut_off || reader->is_damaged) && !stream->was_noted) {
        stream->was_noted = true;
        run_note(run,
                 "The trace of rank %" PRIu32 " is %s after %" PRIu64 " of its %" PRIu64
                 " bytes, and is read as far as that.",
                 stream->header.rank, reader->is_cut_off ? "cut off" : "damaged",
                 reader->nfetched - (uint64_t)(reader->end - reader->at), stream->header.log_nbytes);
    }
    return 0;
}

int
run_read(struct run *run, struct visitor *visitor)
{
    for (size_t i = 0; i < run->streams.count && !visitor->is_done; i++)
        if (stream_read(run, &run->streams.items[i], visitor) < 0)
            return -1;
    return 0;
}

const char *
operation_name(enum trace_operation operation)
{
#define NAME(name) #name,
    static const char *const names[] = {TRACE_OPERATIONS(NAME)};
    return names[operation];
}

const char *
selection_name(enum trace_selection selection)
{
    static const char *const names[] = {"none", "all", "points", "block", "strided", "irregular"};
    return names[selection];
}

const char *
io_mode_name(unsigned mode)
{
    static const char *const names[] = {"H5D_MPIO_NO_COLLECTIVE", "H5D_MPIO_CHUNK_INDEPENDENT",
                                        "H5D_MPIO_CHUNK_COLLECTIVE", "H5D_MPIO_CHUNK_MIXED"};
    return mode & H5D_MPIO_CONTIGUOUS_COLLECTIVE ? "H5D_MPIO_CONTIGUOUS_COLLECTIVE" : names[mode];
}

const char *
chunk_mode_name(unsigned mode)
{
    static const char *const names[] = {"H5D_MPIO_NO_CHUNK_OPTIMIZATION", "H5D_MPIO_LINK_CHUNK",
                                        "H5D_MPIO_MULTI_CHUNK"};
    return names[mode];
}

void
text_causes(struct text *out, unsigned causes)
{
    static const char *const names[] = {"SET_INDEPENDENT",
                                        "DATATYPE_CONVERSION",
                                        "DATA_TRANSFORMS",
                                        "MPI_OPT_TYPES_ENV_VAR_DISABLED",
                                        "NOT_SIMPLE_OR_SCALAR_DATASPACES",
                                        "NOT_CONTIGUOUS_OR_CHUNKED_DATASET",
                                        "PARALLEL_FILTERED_WRITES_DISABLED",
                                        "ERROR_WHILE_CHECKING_COLLECTIVE_POSSIBLE",
                                        "NO_SELECTION_IO"};
    const char *separator = "";
    for (size_t bit = 0; causes && bit < COUNT_OF(names); bit++)
        if (causes >> bit & 1) {
            text_format(out, "%sH5D_MPIO_%s", separator, names[bit]);
            separator = "|";
        }
}
