/*
 * The values of a dataset or attribute, as filled lines of text or as raw bytes. A dataset is read a bounded batch at a
 * time, and a failure is reported with the object's name.
 */
#ifndef TOOLS_DATA_H
#define TOOLS_DATA_H

#include "lib/output.h"
#include "lib/source.h"
#include "lib/value.h"

enum binary_form {
    BINARY_NONE,
    BINARY_NATIVE,
    BINARY_FILE,
    BINARY_LITTLE,
    BINARY_BIG
};

/* The level is that of the line above the values. subset may be NULL. Both report a failure, naming the object. */
int data_print(struct output *out, const struct style *style, unsigned level, hid_t object,
               const struct subset *subset);
int data_write_binary(struct output *out, enum binary_form form, bool with_regions, hid_t object,
                      const struct subset *subset);

/* Adds the blocks or points of a selection, with a place to break the line after each. */
void text_selection(struct text *text, hid_t space, bool with_labels);

#endif
