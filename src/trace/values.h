/* Arguments and results as text, by the type codes of trace/types.def. */
#ifndef TRACE_VALUES_H
#define TRACE_VALUES_H

#include "base/base.h"

/* Short enough for one atomic write to a pipe. What does not fit is dropped. */
struct line {
    size_t length;
    char text[4096];
};

void line_print(struct line *line, const char *format, ...) __attribute__((format(printf, 2, 3)));

struct value {
    const struct value_type *type; /* NULL for a structure */
    unsigned depth;                /* of pointers */
    int extent;                    /* the earlier argument that gives an array's length, or -1 */
    union {
        uint64_t bits;
        double real;
        H5O_token_t token;
    };
};

/* What only higher layers know about an ID. */
struct value_hooks {
    const char *(*predefined_type_name)(hid_t id); /* or NULL */
    unsigned (*space_rank)(hid_t id);              /* or 0 */
};

extern struct value_hooks value_hooks;

/* Takes one item off the codes. */
struct value value_describe(const char **codes);
void value_fetch(struct value *value, va_list *arguments);
void value_print(struct line *line, const struct value *value, const struct value *earlier);

/* If the value points to an enumeration or to a mask known by the parameter's name, prints " name=...;". */
void value_print_output(struct line *line, const struct value *value, const char *name, int name_length);

#endif
