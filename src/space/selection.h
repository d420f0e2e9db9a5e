/* Questions about a selection of any kind. */
#ifndef SPACE_SELECTION_H
#define SPACE_SELECTION_H

#include "space/space.h"

/* Whether the selection, moved by its offset, is finite and lies inside an extent of the same rank. */
bool selection_fits(const struct space *space, const hsize_t *dims);

/* Selected elements, in row-major numbering of the extent: count runs of length elements, step apart. */
struct selection_run {
    hsize_t start, length, count, step;
};

/*
 * The elements from a position below nselected onwards, as far as one strided run can describe them. Trailing
 * dimensions that are selected whole are merged into the run, and the offset is applied. The selection must fit.
 */
void selection_locate(const struct space *space, hsize_t position, struct selection_run *out);

#endif
