/* Unlimited selections, with which virtual datasets map a growing source: regular hyperslabs with one endless axis. */
#ifndef SPACE_UNLIMITED_H
#define SPACE_UNLIMITED_H

#include "space/space.h"

/* The endless dimension, or -1 if the selection is finite. The other functions need an unlimited selection. */
int unlimited_dimension(const struct space *space);

/* The elements selected at one coordinate of the endless dimension. */
hsize_t unlimited_slice_nelements(const struct space *space);

/* How many coordinates below size are selected in the endless dimension. */
hsize_t unlimited_count_slices(const struct space *space, hsize_t size);

/*
 * The least size of the endless dimension that holds that many selected coordinates. With include_gap it is the
 * greatest such size, which reaches to the next selected coordinate.
 */
hsize_t unlimited_size_for(const struct space *space, hsize_t nslices, bool include_gap);

/* How many blocks end below size; *has_partial, unless NULL, says whether one more starts below it. */
hsize_t unlimited_count_blocks(const struct space *space, hsize_t size, bool *has_partial);

/* Makes the selection finite by dropping what lies at or beyond size in the endless dimension. */
int unlimited_clip(struct space *space, hsize_t size);

/* Initialises *out with the same extent and just one block of the endless dimension, whose count must be unlimited. */
int unlimited_block(const struct space *space, hsize_t index, struct space *out);

#endif
