/* Buffered output by lines. A line is ended by the start of the next, so that text can still be added to it. */
#ifndef TOOLS_OUTPUT_H
#define TOOLS_OUTPUT_H

#include "lib/text.h"

enum {
    INDENT_COLUMNS = 3 /* for each level */
};

struct output {
    FILE *file; /* NULL discards everything */
    struct text text;
    bool is_in_line;
};

/* Ends the current line, if there is one, and indents the next by that many columns. */
void output_line(struct output *out, size_t columns);
/* The same by levels, with the line's text. */
void output_format(struct output *out, unsigned level, const char *format, ...) __attribute__((format(printf, 3, 4)));
/* The same without formatting. */
void output_text(struct output *out, unsigned level, const char *text);
void output_end_line(struct output *out);
/* Hands what has gathered to the file; with when_full only if that is a lot. Ends the tool if the file refuses it. */
void output_flush(struct output *out, bool when_full);

#endif
