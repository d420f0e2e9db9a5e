/* Comparing attributes, which are paired by name and read whole. */
#ifndef H5DIFF_ATTRIBUTES_H
#define H5DIFF_ATTRIBUTES_H

#include "h5diff/diff.h"

/* Two open attributes, and the paths of their objects. Returns the number of differences. */
uint64_t attributes_compare(struct diff *diff, const hid_t attributes[2], struct names paths);
/* Pairs the attributes of two objects by name. */
void attributes_compare_all(struct diff *diff, const hid_t objects[2], struct names paths);

#endif
