/* The order of names that have a length instead of a terminator; it is that of strcmp. */
#ifndef FORMAT_NAMES_H
#define FORMAT_NAMES_H

#include "base/base.h"

static inline int
name_compare(const char *a, size_t a_length, const char *b, size_t b_length)
{
    int order = memcmp(a, b, MIN(a_length, b_length));
    return order ? order : COMPARE(a_length, b_length);
}

static inline int
name_compare_terminated(const char *a, size_t a_length, const char *b)
{
    int order = strncmp(a, b, a_length);
    return order ? order : -(strnlen(b, a_length + 1) > a_length);
}

#endif
