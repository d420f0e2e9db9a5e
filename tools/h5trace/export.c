/* Every event of a run, in formats that other programs read. */
#include "h5trace/output.h"
#include "src/trace/drishti_line.h"

struct exporter {
    struct visitor visitor;
    struct output *output;
    const struct run *run;
    uint64_t phase_start;
    uint32_t phase;
};

static struct text *
next_line(struct visitor *visitor)
{
    struct output *output = ((struct exporter *)visitor)->output;
    output_relieve(output);
    visitor->is_done = ferror(output->file);
    return &output->text;
}

static const char *
status_of(const struct call *call)
{
    return call->is_unfinished ? "unfinished" : call->has_failed ? "failed" : "ok";
}

/* A transfer has a line for each dataset, and any other call one without a row. */
static void
for_each_row(struct visitor *visitor, const struct call *call,
             void (*write)(struct text *, const struct call *, const struct row *))
{
    for (size_t i = 0; i < MAX(call->rows.count, 1); i++)
        write(next_line(visitor), call, call->rows.count ? &call->rows.items[i] : NULL);
}

static void
text_shape(struct text *out, const struct call *call, const struct row *row)
{
    for (unsigned d = 0; d < row->rank; d++) {
        text_add(out, d ? "x" : "");
        text_unsigned(out, call->sizes.items[row->shape + d]);
    }
}

/* Ends a field. */
static struct text *
next(struct text *out)
{
    text_char(out, ',');
    return out;
}

static void
csv_head(struct text *out, uint32_t rank, const char *layer, const char *operation, uint32_t file, uint32_t object)
{
    text_unsigned(out, rank);
    text_add(next(out), layer);
    text_add(next(out), operation);
    text_csv(next(out), name_text(file));
    text_csv(next(out), name_text(object));
}

static void
csv_place(struct text *out, const struct place *place, const struct call *call, const char *status)
{
    text_unsigned(next(out), place->stream->header.pid);
    text_unsigned(next(out), place->thread);
    text_unsigned(next(out), call ? call->number : 0);
    text_csv(next(out), name_text(place->phase));
    text_add(next(out), status);
}

static void
csv_row(struct text *out, const struct call *call, const struct row *row)
{
    csv_head(out, call->place.rank, "api", operation_name(call->operation), row ? row->file : call->file,
             row ? row->object : call->object);
    text_unsigned(next(next(out)), call->has_failed ? 0 : row ? row->nbytes : call->nbytes);
    text_fixed(next(out), call->start, 9);
    text_fixed(next(out), call->end - call->start, 9);
    text_add(next(out), row ? io_mode_name(row->io_mode) : "");
    text_causes(next(out), row ? row->global_cause : 0);
    csv_place(out, &call->place, call, status_of(call));
    text_csv(next(next(out)), name_text(call->attribute));
    text_add(next(out), row ? chunk_mode_name(row->chunk_mode) : "");
    text_causes(next(out), row ? row->local_cause : 0);
    text_add(next(out), row ? selection_name(row->selection) : "");
    next(out);
    if (row)
        text_shape(out, call, row);
    text_fixed(next(out), call_rest(call), 9);
    for (unsigned stage = 0; stage < STAGE_COUNT; stage++)
        text_fixed(next(out), call->stage_times[stage], 9);
    text_fixed(next(out), call->io_time, 9);
    text_char(out, '\n');
}

static void
csv_call(struct visitor *visitor, const struct call *call)
{
    for_each_row(visitor, call, csv_row);
}

static void
csv_request(struct visitor *visitor, const struct request *request)
{
    struct text *out = next_line(visitor);
    const struct call *call = request->call;
    csv_head(out, request->place.rank, "driver", request_name(request), request->file,
             call && !call_is_multi(call) ? call->object : 0);
    text_unsigned(next(out), request->offset);
    text_unsigned(next(out), request->nbytes);
    text_fixed(next(out), request->start, 9);
    text_fixed(next(out), request->duration, 9);
    text_add(next(out), request->flags & REQUEST_COLLECTIVE ? "collective" : "independent");
    csv_place(next(out), &request->place, call, request->flags & REQUEST_FAILED ? "failed" : "ok");
    text_add(next(out), request->flags & REQUEST_SYNC ? "" : request->flags & REQUEST_METADATA ? "metadata" : "raw");
    text_add(out, ",,,,,,,,,,\n");
}

int
export_csv(struct output *out, struct run *run)
{
    text_add(&out->text,
             "rank,layer,operation,file,object,offset,bytes,start,duration,io_mode,cause,pid,thread,call,phase,status,"
             "content,attribute,chunk_mode,local_cause,selection,shape,planning,conversion,filters,waiting,io\n");
    return run_read(run, &(struct exporter){{.call = csv_call, .request = csv_request}, .output = out}.visitor);
}

/* The JSON trace event format, with a process for each rank and a thread for each stream. It leaves "args" open. */
static struct text *
open_slice(struct visitor *visitor, const struct place *place, const char *category, const char *name, uint64_t start,
           uint64_t duration)
{
    struct text *out = next_line(visitor);
    size_t stream = (size_t)(place->stream - ((struct exporter *)visitor)->run->streams.items);
    text_add(out, ",\n{\"ph\":\"X\",\"name\":");
    text_json(out, name);
    text_format(out, ",\"cat\":\"%s\",\"pid\":%" PRIu32 ",\"tid\":%zu,\"ts\":", category, place->rank,
                2 * stream + 1 + (strcmp(category, "phase") == 0));
    text_fixed(out, start, 3);
    text_add(out, ",\"dur\":");
    text_fixed(out, duration, 3);
    text_add(out, ",\"args\":{");
    return out;
}

static void
perfetto_call(struct visitor *visitor, const struct call *call)
{
    struct text *out =
        open_slice(visitor, &call->place, "api", operation_name(call->operation), call->start, call->end - call->start);
    text_add(out, "\"file\":");
    text_json(out, name_text(call->file));
    text_add(out, ",\"object\":");
    text_json(out, name_text(call->object));
    if (call->attribute) {
        text_add(out, ",\"attribute\":");
        text_json(out, name_text(call->attribute));
    }
    if (call->rows.count) {
        text_format(out, ",\"datasets\":%zu,\"io_mode\":\"%s\",\"cause\":\"", call->rows.count,
                    io_mode_name(call->rows.items[0].io_mode));
        text_causes(out, call->rows.items[0].global_cause);
        text_char(out, '"');
    }
    text_format(out, ",\"bytes\":%" PRIu64 ",\"status\":\"%s\"}}", call->nbytes, status_of(call));
}

static void
perfetto_request(struct visitor *visitor, const struct request *request)
{
    struct text *out =
        open_slice(visitor, &request->place, "driver", request_name(request), request->start, request->duration);
    text_add(out, "\"file\":");
    text_json(out, name_text(request->file));
    text_format(out, ",\"offset\":%" PRIu64 ",\"bytes\":%" PRIu64 ",\"metadata\":%s,\"collective\":%s}}",
                request->offset, request->nbytes, request->flags & REQUEST_METADATA ? "true" : "false",
                request->flags & REQUEST_COLLECTIVE ? "true" : "false");
}

static void
perfetto_end_phase(struct visitor *visitor, const struct place *place, uint64_t time)
{
    struct exporter *exporter = (struct exporter *)visitor;
    if (exporter->phase)
        text_add(open_slice(visitor, place, "phase", name_text(exporter->phase), exporter->phase_start,
                            time - MIN(time, exporter->phase_start)),
                 "}}");
    exporter->phase = 0;
}

static void
perfetto_phase(struct visitor *visitor, const struct place *place, uint64_t time)
{
    perfetto_end_phase(visitor, place, time);
    ((struct exporter *)visitor)->phase = place->phase;
    ((struct exporter *)visitor)->phase_start = time;
}

int
export_perfetto(struct output *out, struct run *run)
{
    text_add(&out->text, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    for (size_t i = 0; i < run->streams.count; i++) {
        uint32_t rank = run->streams.items[i].header.rank;
        if (!i || rank != run->streams.items[i - 1].header.rank)
            text_format(&out->text,
                        "%s\n{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%" PRIu32
                        ",\"args\":{\"name\":\"rank %" PRIu32 "\"}}",
                        i ? "," : "", rank, rank);
    }
    struct exporter exporter = {
        {.call = perfetto_call, .request = perfetto_request, .phase = perfetto_phase, .stream_end = perfetto_end_phase},
        .output = out,
        .run = run};
    int status = run_read(run, &exporter.visitor);
    text_add(&out->text, "\n]}\n");
    return status;
}

static void
drishti_call(struct visitor *visitor, const struct call *call)
{
    bool is_attribute = call->operation == OPERATION_H5Aread || call->operation == OPERATION_H5Awrite;
    uint64_t origin = ((struct exporter *)visitor)->run->origin;
    for (size_t i = 0; i < (is_attribute ? 1 : call->rows.count) && !call->has_failed; i++) {
        struct text *out = next_line(visitor);
        uint64_t address = is_attribute ? 0 : call->rows.items[i].address;
        char *start = text_room(out, DRISHTI_LINE_NBYTES);
        out->length += (size_t)(drishti_line(start, call->place.rank, call_writes(call), is_attribute,
                                             origin + call->start, origin + call->end, address ? address : UINT64_MAX) -
                                start);
    }
}

int
export_drishti(struct output *out, struct run *run)
{
    return run_read(run, &(struct exporter){{.call = drishti_call}, .output = out, .run = run}.visitor);
}
