/* The forms in which h5trace writes a run. Those that read the run again return -1 if that fails. */
#ifndef H5TRACE_OUTPUT_H
#define H5TRACE_OUTPUT_H

#include "h5trace/findings.h"

/* Text on its way to a file. */
struct output {
    struct text text;
    FILE *file;
};

static inline void
output_flush(struct output *out)
{
    if (out->text.length)
        fwrite(out->text.bytes, 1, out->text.length, out->file);
    out->text.length = 0;
}

/* Call it between lines. */
static inline void
output_relieve(struct output *out)
{
    if (out->text.length >= 1 << 16)
        output_flush(out);
}

/* A number of nanoseconds, exactly, in a unit of 10^ndecimals of them. */
static inline void
text_fixed(struct text *text, uint64_t nanoseconds, unsigned ndecimals)
{
    uint64_t unit = 1;
    for (unsigned i = 0; i < ndecimals; i++)
        unit *= 10;
    text_unsigned(text, nanoseconds / unit);
    size_t point = text->length;
    text_unsigned(text, unit + nanoseconds % unit);
    text->bytes[point] = '.';
}

void summary_print(struct output *out, const struct analysis *analysis, const struct findings *findings);
/* Each table is cut to max_nrows. */
void summary_json(struct output *out, const struct analysis *analysis, const struct findings *findings,
                  size_t max_nrows);
int report_write(struct output *out, struct run *run, const struct analysis *analysis, const struct findings *findings);

int export_csv(struct output *out, struct run *run);
int export_perfetto(struct output *out, struct run *run);
int export_drishti(struct output *out, struct run *run);

#endif
