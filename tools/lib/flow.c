#include "lib/flow.h"

static void
flow_new_line(struct flow *flow, hsize_t number, bool continues)
{
    struct text *text = &flow->out->text;
    if (flow->column)
        text_add(text, flow->line_end);
    output_line(flow->out, flow->indent);
    flow->was_broken = continues;
    size_t before = text->length;
    if (flow->source) {
        hsize_t coordinates[H5S_MAX_RANK];
        coordinates[0] = 0;
        source_coordinates(flow->source, number, coordinates);
        text_char(text, '(');
        text_numbers(text, MAX(flow->source->slabs.rank, 1), coordinates, ",");
        text_add(text, "): ");
    }
    text_spaces(text, continues ? flow->continuation_columns : 0);
    text_add(text, flow->line_start);
    flow->column = flow->start_column = flow->indent + text->length - before;
}

static size_t
visible_length(const struct text *text)
{
    size_t length = 0;
    for (size_t i = 0; i < text->length; i++)
        length += (signed char)text->bytes[i] >= ' ';
    return length;
}

static size_t
unbroken_length(const char *at, const char *end)
{
    const char *stop = memchr(at, VALUE_BREAK, (size_t)(end - at));
    return (size_t)((stop ? stop : end) - at);
}

void
flow_add(struct flow *flow, const struct text *element, size_t hidden_columns, hsize_t number, bool starts_line)
{
    struct text *text = &flow->out->text;
    size_t margin = (*flow->separator != '\0') + (*flow->line_end != '\0') + hidden_columns;
    if (flow->column + element->length + margin > flow->width) {
        size_t columns = visible_length(element) + margin;
        starts_line |=
            flow->column + columns > flow->width && (flow->was_broken || flow->start_column + columns <= flow->width);
    }
    flow->was_broken = false;
    const char *at = element->bytes, *end = at + element->length;
    size_t length = unbroken_length(at, end);
    starts_line |= flow->column + length + margin > flow->width;
    if (starts_line) {
        flow_new_line(flow, number, false);
    } else if (*flow->separator) {
        text_char(text, *flow->separator);
        flow->column++;
    }
    for (;;) {
        text_bytes(text, at, length);
        flow->column += length;
        if ((at += length + 1) >= end)
            break;
        length = unbroken_length(at, end);
        if (flow->column + length + margin > flow->width)
            flow_new_line(flow, number, true);
    }
    flow->column += hidden_columns;
}

struct flow
flow_for(struct output *out, const struct style *style, size_t indent, bool is_text)
{
    return (struct flow){.out = out,
                         .indent = indent,
                         .width = style->width - MIN(style->unprinted_columns, style->width),
                         .continuation_columns = style->continuation_columns,
                         .line_start = is_text ? "\"" : "",
                         .separator = is_text ? "" : " ",
                         .line_end = is_text ? "\"" : ""};
}

void
output_filled(struct output *out, const struct style *style, unsigned level, struct text *text)
{
    struct style filled = *style;
    filled.unprinted_columns = INDENT_COLUMNS;
    struct flow flow = flow_for(out, &filled, level * INDENT_COLUMNS, false);
    flow_add(&flow, text, 0, 0, true);
}
