/* The lines of a Drishti log, which both the connector and h5trace write. */
#ifndef TRACE_DRISHTI_LINE_H
#define TRACE_DRISHTI_LINE_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    DRISHTI_LINE_NBYTES = 128
};

/* Several times faster than printf. */
static inline char *
put_decimal(char *at, uint64_t number)
{
    char digits[20], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    return mempcpy(at, first, (size_t)(digits + sizeof digits - first));
}

/* Takes nanoseconds since 1970, writes microseconds, and returns the end. An offset of UINT64_MAX is written as -1. */
static inline char *
drishti_line(char *at, unsigned rank, bool is_write, bool is_attribute, uint64_t start, uint64_t end, uint64_t offset)
{
    at = put_decimal(stpcpy(at, "HDF5;"), rank);
    at = stpcpy(stpcpy(at, is_write ? ";write" : ";read"), is_attribute ? "-metadata;" : ";");
    at = stpcpy(put_decimal(at, start / 1000), ";");
    at = stpcpy(put_decimal(at, end / 1000), ";");
    at = stpcpy(put_decimal(at, end / 1000 - start / 1000), ";");
    return stpcpy(offset == UINT64_MAX ? stpcpy(at, "-1") : put_decimal(at, offset), "\n");
}

#endif
