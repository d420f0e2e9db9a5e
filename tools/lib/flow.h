/* Filling lines with elements. They break where those of stock's tools do, because scripts compare the two. */
#ifndef TOOLS_FLOW_H
#define TOOLS_FLOW_H

#include "lib/output.h"
#include "lib/source.h"
#include "lib/value.h"

struct flow {
    struct output *out;
    const struct source *source; /* if lines start with an index */
    size_t indent, width, continuation_columns;
    const char *line_start, *separator, *line_end;
    size_t column, start_column;
    bool was_broken; /* the last element went on to another line */
};

struct flow flow_for(struct output *out, const struct style *style, size_t indent, bool is_text);
/*
 * An element that does not fit moves to the next line if it fits there, or if the one before it was broken.
 * Otherwise it starts where it is, if it can, and breaks where it may.
 */
void flow_add(struct flow *flow, const struct text *element, size_t hidden_columns, hsize_t number, bool starts_line);

/* Starts a line with one text, which may break wherever it has a VALUE_BREAK. */
void output_filled(struct output *out, const struct style *style, unsigned level, struct text *text);

#endif
