#include "h5trace/run.h"

#include <dirent.h>
#include <endian.h>
#include <errno.h>
#include <stdarg.h>

#include "h5trace/events.h"

enum {
    MAX_NNOTES = 8,
    MAX_NRANKS = 1 << 24,
    MEETING_SEARCH_NCALLS = 1000
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

void
run_note(struct run *run, const char *format, ...)
{
    char *note;
    va_list arguments;
    va_start(arguments, format);
    if (run->notes.count < MAX_NNOTES && vasprintf(&note, format, arguments) >= 0)
        LIST_PUSH(&run->notes, note);
    else
        run->nnotes_dropped++;
    va_end(arguments);
}

static void
to_host_order(struct trace_header *header)
{
    uint32_t *words[] = {&header->version, &header->head_nbytes, &header->state,     &header->rank,
                         &header->nranks,  &header->pid,         &header->origin_pid};
    uint64_t *longs[] = {&header->log_nbytes,    &header->settled_nbytes, &header->host,     &header->job,
                         &header->process_start, &header->epoch,          &header->last_time};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        *words[i] = le32toh(*words[i]);
    for (size_t i = 0; i < COUNT_OF(longs); i++)
        *longs[i] = le64toh(*longs[i]);
    header->program[sizeof header->program - 1] = '\0';
}

static int
complain(const char *path, const char *what)
{
    AUTO(text) shown = {0};
    text_plain(&shown, path);
    return tool_error("%s: %s", text_string(&shown), what);
}

static int
add_stream(struct run *run, const char *directory, const char *name)
{
    AUTO_FREE char *path = tool_format("%s/%s", directory, name);
    struct trace_header header = {0};
    FILE *file = fopen(path, "rb");
    size_t nbytes = file ? fread(&header, 1, sizeof header, file) : 0;
    int error = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (error)
        return complain(path, strerror(error));
    if (memcmp(header.magic, TRACE_MAGIC, MIN(nbytes, sizeof header.magic)) != 0)
        return complain(path, "not an h5loom trace");
    if (nbytes < sizeof header) {
        run_note(run, "%s is cut off within its header, and is left out.", name);
        return 0;
    }
    to_host_order(&header);
    if (!header.version || header.version > TRACE_VERSION)
        return complain(path, "the trace has a version that this h5trace does not know");
    if (header.rank >= header.nranks || header.nranks > MAX_NRANKS || header.head_nbytes <= sizeof header ||
        header.settled_nbytes > MIN(header.log_nbytes, (uint64_t)INT64_MAX / 2))
        return complain(path, "the trace's header is damaged");
    LIST_PUSH(&run->streams, (struct stream){.path = tool_copy(path), .header = header});
    return 0;
}

static int
is_trace_name(const struct dirent *entry)
{
    const char *suffix = strrchr(entry->d_name, '.');
    return suffix && strcmp(suffix, TRACE_SUFFIX) == 0;
}

static int
add_streams(struct run *run, const char *directory)
{
    AUTO_FREE struct dirent **entries = NULL;
    int count = scandir(directory, &entries, is_trace_name, versionsort), status = 0;
    if (count < 0)
        return complain(directory,
                        errno == ENOTDIR ? "not a trace: give the directory that H5LOOM_TRACE named" : strerror(errno));
    for (int i = 0; i < count; i++) {
        status = status < 0 ? status : add_stream(run, directory, entries[i]->d_name);
        free(entries[i]);
    }
    if (status == 0 && !run->streams.count)
        return complain(directory, count ? "every trace here is cut off within its header"
                                         : "no h5loom trace here; record one with H5LOOM_TRACE=DIR");
    return status;
}

static int
compare_jobs(const struct trace_header *a, const struct trace_header *b)
{
    return a->job != b->job ? COMPARE(a->job, b->job) : COMPARE(a->nranks, b->nranks);
}

static int
compare_processes(const struct trace_header *a, const struct trace_header *b)
{
    return a->process_start != b->process_start ? COMPARE(a->process_start, b->process_start)
           : a->host != b->host                 ? COMPARE(a->host, b->host)
                                                : COMPARE(a->origin_pid, b->origin_pid);
}

static int
by_job_and_start(const void *first, const void *second)
{
    const struct trace_header *a = &((const struct stream *)first)->header,
                              *b = &((const struct stream *)second)->header;
    return compare_jobs(a, b) ? compare_jobs(a, b) : compare_processes(a, b);
}

static int
by_rank(const void *first, const void *second)
{
    const struct stream *a = first, *b = second;
    return a->header.rank != b->header.rank ? COMPARE(a->header.rank, b->header.rank) : strverscmp(a->path, b->path);
}

struct group {
    size_t first, count;
    uint64_t last_time;
};

static int
by_end(const void *a, const void *b)
{
    return COMPARE(((const struct group *)a)->last_time, ((const struct group *)b)->last_time);
}

/*
 * Ranks never talk about the trace, so a run is told by what its processes have in common. In order of starting, a
 * process begins a new run if its rank is taken, or if a process of the run had ended well before it started.
 */
static struct group
next_group(const struct run *run, size_t first)
{
    const uint64_t clock_error = 5000000000;
    AUTO(index) ranks = {0};
    struct group group = {first, 0, 0};
    uint64_t first_end = UINT64_MAX;
    for (const struct stream *stream = run->streams.items + first; first + group.count < run->streams.count;
         stream++, group.count++) {
        const struct trace_header *header = &stream->header;
        uint32_t *is_taken = index_at(&ranks, header->rank);
        if (group.count &&
            (compare_jobs(header, &stream[-1].header) ||
             (compare_processes(header, &stream[-1].header) && (*is_taken || header->process_start > first_end))))
            break;
        *is_taken = true;
        group.last_time = MAX(group.last_time, header->last_time);
        if (header->state == TRACE_CLOSED)
            first_end = MIN(first_end, header->last_time + clock_error);
    }
    return group;
}

static int
choose_run(struct run *run, uint64_t number)
{
    qsort(run->streams.items, run->streams.count, sizeof *run->streams.items, by_job_and_start);
    AUTO_FREE struct group *groups = tool_allocate(run->streams.count, sizeof *groups);
    for (size_t first = 0; first < run->streams.count; first += groups[run->count++].count)
        groups[run->count] = next_group(run, first);
    qsort(groups, run->count, sizeof *groups, by_end);
    if (number > run->count)
        return tool_error("there is no run %" PRIu64 ": the directory holds %zu", number, run->count);
    run->number = number ? number : run->count;
    const struct group *group = &groups[run->number - 1];
    for (size_t i = 0; i < run->streams.count; i++)
        if (i - group->first >= group->count)
            free(run->streams.items[i].path);
    run->streams.count = group->count;
    memmove(run->streams.items, run->streams.items + group->first, group->count * sizeof *run->streams.items);
    qsort(run->streams.items, run->streams.count, sizeof *run->streams.items, by_rank);
    if (run->count > 1)
        run_note(run, "This is run %zu of the %zu in the directory; --run=N chooses another.", run->number, run->count);
    return 0;
}

/* What the start of a stream says about its clock. */
struct opening {
    struct visitor visitor;
    uint32_t nranks, meeting_file;
    uint64_t first_time, meeting_time;
    size_t ncalls;
};

static void
see_time(struct opening *opening, uint64_t time)
{
    opening->first_time = MIN(opening->first_time, time);
    opening->visitor.is_done |= opening->nranks == 1 || ++opening->ncalls > MEETING_SEARCH_NCALLS;
}

static void
see_call(struct visitor *visitor, const struct call *call)
{
    see_time((struct opening *)visitor, call->start);
}

static void
see_request(struct visitor *visitor, const struct request *request)
{
    see_time((struct opening *)visitor, request->call ? request->call->start : request->start);
}

static void
see_phase(struct visitor *visitor, const struct place *place __attribute__((unused)), uint64_t time)
{
    see_time((struct opening *)visitor, time);
}

static void
see_meeting(struct visitor *visitor, uint64_t time, uint32_t file, uint64_t nranks)
{
    struct opening *opening = (struct opening *)visitor;
    if (nranks == opening->nranks && !opening->meeting_time) {
        opening->meeting_time = time;
        opening->meeting_file = file;
        visitor->is_done = true;
    }
}

/*
 * The processes of a machine share one clock. Machines are aligned by the moment at which all ranks left the
 * reduction of their first common file opening, and without one by the time of day.
 */
static int
align_clocks(struct run *run)
{
    size_t count = run->streams.count;
    AUTO_FREE struct opening *openings = tool_allocate(count, sizeof *openings);
    AUTO(index) hosts = {0}; /* the stream that speaks for each */
    const struct opening *reference = NULL;
    uint64_t meeting = 0;
    for (size_t i = 0; i < count; i++) {
        struct stream *stream = &run->streams.items[i];
        openings[i] =
            (struct opening){{.call = see_call, .request = see_request, .phase = see_phase, .meeting = see_meeting},
                             .nranks = run->nranks,
                             .first_time = UINT64_MAX};
        if (stream_read(run, stream, &openings[i].visitor) < 0)
            return -1;
        if (!reference && openings[i].meeting_time) {
            reference = &openings[i];
            meeting = reference->meeting_time + stream->header.epoch;
        }
        if (reference && openings[i].meeting_file != reference->meeting_file)
            openings[i].meeting_time = 0;
        uint32_t *speaker = index_at(&hosts, stream->header.host);
        if (!*speaker || (!openings[*speaker - 1].meeting_time && openings[i].meeting_time))
            *speaker = (uint32_t)i + 1;
    }
    run->origin = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        struct stream *stream = &run->streams.items[i];
        size_t speaker = *index_at(&hosts, stream->header.host) - 1;
        stream->shift = openings[speaker].meeting_time ? meeting - openings[speaker].meeting_time
                                                       : run->streams.items[speaker].header.epoch;
        if (openings[i].first_time != UINT64_MAX)
            run->origin = MIN(run->origin, openings[i].first_time + stream->shift);
    }
    for (size_t i = 0; i < count; i++)
        run->streams.items[i].shift -= run->origin;
    return 0;
}

int
run_open(struct run *run, const char *directory, uint64_t number)
{
    if (add_streams(run, directory) < 0 || choose_run(run, number) < 0)
        return -1;
    const struct trace_header *first = &run->streams.items[0].header;
    run->program = name_number(first->program, strlen(first->program));
    run->nranks = first->nranks;
    for (size_t i = 0; i < run->streams.count; i++) {
        const struct trace_header *header = &run->streams.items[i].header;
        run->nranks_present += !i || header->rank != run->streams.items[i - 1].header.rank;
        if (header->state == TRACE_ABANDONED)
            run_note(run, "The trace of rank %" PRIu32 " is cut off: it could not be written any further.",
                     header->rank);
    }
    if (run->nranks_present < run->nranks)
        run_note(run, "Only %" PRIu32 " of the %" PRIu32 " ranks have left a trace.", run->nranks_present, run->nranks);
    return align_clocks(run);
}

void
run_release(struct run *run)
{
    for (size_t i = 0; i < run->streams.count; i++)
        free(run->streams.items[i].path);
    for (size_t i = 0; i < run->notes.count; i++)
        free(run->notes.items[i]);
    free(run->streams.items);
    free(run->notes.items);
}
