#include "lib/output.h"

#include <errno.h>

enum {
    FULL_NBYTES = 1 << 16
};

void
output_flush(struct output *out, bool when_full)
{
    if (out->text.length < (when_full ? FULL_NBYTES : 1))
        return;
    if (out->file && fwrite(out->text.bytes, out->text.length, 1, out->file) != 1) {
        tool_error("cannot write the output: %s", strerror(errno));
        exit(EXIT_FAILURE);
    }
    out->text.length = 0;
}

void
output_end_line(struct output *out)
{
    if (out->is_in_line)
        text_char(&out->text, '\n');
    out->is_in_line = false;
    output_flush(out, true);
}

void
output_line(struct output *out, size_t columns)
{
    output_end_line(out);
    text_spaces(&out->text, columns);
    out->is_in_line = true;
}

void
output_text(struct output *out, unsigned level, const char *text)
{
    output_line(out, level * INDENT_COLUMNS);
    text_add(&out->text, text);
}

void
output_format(struct output *out, unsigned level, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    output_line(out, level * INDENT_COLUMNS);
    text_format_list(&out->text, format, arguments);
    va_end(arguments);
}
