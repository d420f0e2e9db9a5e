/* Comparing the elements of two datasets or attributes, and printing those that differ. */
#ifndef H5DIFF_VALUES_H
#define H5DIFF_VALUES_H

#include "h5diff/comparable.h"
#include "h5diff/form.h"

struct values {
    struct diff *diff;
    const struct form *form;
    struct names names; /* for the heading */
    const struct shape *shape;
    const struct subset *subset; /* NULL if elements are numbered over the whole shape */
    bool has_heading;
    uint64_t count;  /* of differences so far */
    hsize_t element; /* the one being compared */
};

/* Compares packed elements, which are numbered from first, until the limit of differences is reached. */
void values_compare(struct values *values, const void *a, const void *b, size_t count, hsize_t first);

/* Prints the heading of the table unless it has been. */
void values_say_heading(struct values *values, bool is_relative);
/* Starts the line of one difference; NULL if differences are not shown. */
struct text *values_start_line(struct values *values, bool is_relative);

/* In numbers.c and references.c. Each returns the number of differences. */
uint64_t integers_compare(struct values *values, __int128 a, __int128 b);
uint64_t floats_compare(struct values *values, const struct form *form, const uint8_t *a, const uint8_t *b);
uint64_t references_compare(struct values *values, const uint8_t *a, const uint8_t *b);

/* What follows the last slash of each name. */
struct names names_shortened(struct names names);

#endif
