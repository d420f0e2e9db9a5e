/* A growable string, with number formatting that gives printf's digits at several times its speed. */
#ifndef TOOLS_TEXT_H
#define TOOLS_TEXT_H

#include <stdarg.h>

#include "lib/tool.h"

/* Zero-initialise it. It is terminated only by text_string. */
struct text {
    char *bytes;
    size_t length, capacity;
};

void text_grow(struct text *text, size_t more);
void text_release(struct text *text);

/* Room for that many more bytes, which the caller then adds to the length. */
static inline char *
text_room(struct text *text, size_t more)
{
    if (__builtin_expect(more >= text->capacity - text->length, 0))
        text_grow(text, more);
    return text->bytes + text->length;
}

static inline void
text_bytes(struct text *text, const char *bytes, size_t length)
{
    char *room = text_room(text, length);
    if (length)
        memcpy(room, bytes, length);
    text->length += length;
}

static inline void
text_add(struct text *text, const char *string)
{
    text_bytes(text, string, strlen(string));
}

static inline void
text_char(struct text *text, char character)
{
    *text_room(text, 1) = character;
    text->length++;
}

static inline void
text_spaces(struct text *text, size_t count)
{
    memset(text_room(text, count), ' ', count);
    text->length += count;
}

static inline const char *
text_string(struct text *text)
{
    *text_room(text, 0) = '\0';
    return text->bytes;
}

void text_format(struct text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_format_list(struct text *text, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));
/* Coordinates or sizes; an unlimited one is spelt out. */
void text_numbers(struct text *text, unsigned count, const hsize_t *numbers, const char *separator);
void text_unsigned(struct text *text, uint64_t value);
void text_signed(struct text *text, int64_t value);
/* As "%g". */
void text_real(struct text *text, double value);

#endif
