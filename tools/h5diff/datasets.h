/* Comparing the values of two datasets, a slab at a time. */
#ifndef H5DIFF_DATASETS_H
#define H5DIFF_DATASETS_H

#include "h5diff/diff.h"

/* Returns the number of differences. Collective while diff->large_nslabs is set outside a trial. */
uint64_t datasets_compare(struct diff *diff, const hid_t datasets[2], struct names paths);
/* For a rank that was to share a dataset and did not get that far: takes part without comparing. */
void datasets_abstain(struct diff *diff);

#endif
