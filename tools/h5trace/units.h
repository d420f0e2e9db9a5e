/* Sizes and times for people. A result lasts to the end of the full expression that asks for it. */
#ifndef H5TRACE_UNITS_H
#define H5TRACE_UNITS_H

#include <stdint.h>
#include <stdio.h>

struct short_text {
    char text[32];
};

/* Three significant digits, in the first unit that keeps the value below 1000. */
static inline struct short_text
in_units(uint64_t number, const char *const *units)
{
    double value = (double)number;
    struct short_text out;
    const char *const *unit = units;
    for (; value >= 999.5 && unit[1]; unit++)
        value /= 1000;
    snprintf(out.text, sizeof out.text, "%.*f %s",
             unit == units || value >= 99.95 ? 0
             : value >= 9.995                ? 1
                                             : 2,
             value, *unit);
    return out;
}

#define SIZE_TEXT(nbytes)      in_units(nbytes, (const char *const[]){"B", "kB", "MB", "GB", "TB", "PB", NULL}).text
#define TIME_TEXT(nanoseconds) in_units(nanoseconds, (const char *const[]){"ns", "us", "ms", "s", NULL}).text

#endif
