/* Pairing the objects below two paths by name, and comparing each pair. */
#ifndef H5DIFF_WALK_H
#define H5DIFF_WALK_H

#include "h5diff/diff.h"

/* Collective. Compares what the options name, in the two open files. */
void walk_compare(struct diff *diff);

#endif
