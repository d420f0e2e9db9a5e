/*
 * The report: one page with its style, its script and its data. The data has a bounded size, because neighbouring
 * calls are merged and requests are sampled where there are too many to draw.
 */
#include "h5trace/output.h"

enum {
    MAX_NSLICES = 150000,
    MIN_NSLICES_A_RANK = 16,
    MAX_NPOINTS = 50000,
    MAX_NROWS = 5000
};

#define EMBED(name, path)                                                                    \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection"); \
    extern const char name[] __attribute__((visibility("hidden")))

EMBED(report_page, "h5trace/report.html");
EMBED(report_style, "h5trace/report.css");
EMBED(report_script, "h5trace/report.js");

/* Some calls of one thread. The longest stands for them all. */
struct slice {
    uint64_t start, end, ncalls, nbytes, longest;
    enum trace_operation operation;
    uint32_t rank, name;
};

struct drawing {
    struct visitor visitor;
    uint64_t resolution; /* calls that lie within this much time are merged */
    double point_share;
    uint64_t random;
    struct slice slice;
    struct text slices, points, names;
    struct index numbers; /* of the names that are used */
    uint32_t nnames;
};

static void
drawing_release(struct drawing *drawing)
{
    text_release(&drawing->slices);
    text_release(&drawing->points);
    text_release(&drawing->names);
    index_release(&drawing->numbers);
}

static void
add_numbers(struct text *out, const uint64_t *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        text_add(out, out->length ? "," : "");
        text_unsigned(out, numbers[i]);
    }
}

static uint32_t
use_name(struct drawing *drawing, uint32_t name)
{
    uint32_t *number = index_at(&drawing->numbers, name);
    if (!*number) {
        text_add(&drawing->names, drawing->nnames ? "," : "");
        text_json(&drawing->names, name_text(name));
        *number = ++drawing->nnames;
    }
    return *number - 1;
}

static void
end_slice(struct visitor *visitor, const struct place *place __attribute__((unused)),
          uint64_t time __attribute__((unused)))
{
    struct drawing *drawing = (struct drawing *)visitor;
    const struct slice *slice = &drawing->slice;
    if (slice->ncalls) {
        const uint64_t fields[] = {
            slice->rank,   slice->start, slice->end - slice->start, slice->operation, use_name(drawing, slice->name),
            slice->ncalls, slice->nbytes};
        add_numbers(&drawing->slices, fields, COUNT_OF(fields));
    }
    drawing->slice = (struct slice){0};
}

static void
draw_call(struct visitor *visitor, const struct call *call)
{
    struct drawing *drawing = (struct drawing *)visitor;
    struct slice *slice = &drawing->slice;
    if (call->depth)
        return;
    if (call->end - slice->start >= drawing->resolution)
        end_slice(visitor, NULL, 0);
    if (!slice->ncalls++)
        slice->start = call->start;
    if (call->end - call->start >= slice->longest) {
        slice->longest = call->end - call->start;
        slice->operation = call->operation;
        slice->name = call->object ? call->object : call->file;
    }
    slice->rank = call->place.rank;
    slice->end = MAX(call->end, slice->start);
    slice->nbytes += call->nbytes;
}

/* By chance, because a fixed stride would fall in step with a program's own rhythm. */
static void
draw_request(struct visitor *visitor, const struct request *request)
{
    struct drawing *drawing = (struct drawing *)visitor;
    drawing->random = drawing->random * 6364136223846793005u + 1442695040888963407u;
    if (!request->nbytes || (double)(drawing->random >> 11) * 0x1p-53 >= drawing->point_share)
        return;
    const uint64_t fields[] = {
        request->place.rank, request->start, request->duration, request->flags, use_name(drawing, request->file),
        request->offset,     request->nbytes};
    add_numbers(&drawing->points, fields, COUNT_OF(fields));
}

static int
write_data(struct output *output, struct run *run, const struct analysis *analysis, const struct findings *findings)
{
    struct text *out = &output->text;
    uint64_t nrequests = 0, nslices = MAX(MAX_NSLICES / 2 / run->streams.count, MIN_NSLICES_A_RANK);
    for (int i = 0; i < 4; i++)
        nrequests += analysis->requests[i / 2][i % 2].count;
    AUTO(drawing) drawing = {{.call = draw_call, .request = draw_request, .stream_end = end_slice},
                             .resolution = analysis->nouter_calls > MAX_NSLICES ? analysis->span / nslices + 1 : 0,
                             .point_share = MAX_NPOINTS / (double)MAX(nrequests, MAX_NPOINTS)};
    if (run_read(run, &drawing.visitor) < 0)
        return -1;
    text_add(out, "{\"summary\":");
    summary_json(output, analysis, findings, MAX_NROWS);
    text_format(out, ",\"resolution\":%" PRIu64 ",\"pointShare\":%g,\"operations\":[", drawing.resolution,
                drawing.point_share);
    for (unsigned operation = 0; operation < OPERATION_COUNT; operation++)
        text_format(out, "%s\"%s\"", operation ? "," : "", operation_name(operation));
    AUTO(text) sizes = {0};
    for (int is_metadata = 0; is_metadata < 2; is_metadata++)
        add_numbers(&sizes, analysis->size_counts[is_metadata], NSIZE_CLASSES);
    text_format(out, "],\n\"sizes\":[%s],\n\"names\":[%s],\n\"slices\":[%s],\n\"points\":[%s]}", text_string(&sizes),
                text_string(&drawing.names), text_string(&drawing.slices), text_string(&drawing.points));
    return 0;
}

/* The page has three marks, for the style, the data and the script in that order. */
int
report_write(struct output *out, struct run *run, const struct analysis *analysis, const struct findings *findings)
{
    static const char mark[] = "/*PART*/";
    const char *const parts[] = {report_style, NULL, report_script}, *rest = report_page;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *end = strstr(rest, mark);
        text_bytes(&out->text, rest, (size_t)(end - rest));
        rest = end + strlen(mark);
        if (parts[i])
            text_add(&out->text, parts[i]);
        else if (write_data(out, run, analysis, findings) < 0)
            return -1;
    }
    text_add(&out->text, rest);
    return 0;
}
