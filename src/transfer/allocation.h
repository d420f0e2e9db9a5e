/* Giving a dataset space in the file, with its fill value in it. No byte that the space held before stays visible. */
#ifndef TRANSFER_ALLOCATION_H
#define TRANSFER_ALLOCATION_H

#include "transfer/storage.h"

/* Whether all of the dataset is given space when it is made or extended. */
bool allocation_is_early(const struct storage *storage);

/*
 * Allocates whatever is missing. Chunks that lie within old_dims, if that is not NULL, are known to be there, and
 * with is_empty none is. Collective.
 */
int allocation_complete(struct storage *storage, const hsize_t *old_dims, bool is_empty);

/* For a write that finds no contiguous storage, or no unfiltered chunk at the place. is_covered: it will write every
 * byte. */
int allocation_for_write(struct storage *storage, const hsize_t *place, bool is_covered, haddr_t *addr);

/* Sets elements to what new storage holds. Variable-length fill values are copied in the file for each element. */
int allocation_fill(const struct storage *storage, uint8_t *elements, size_t count);

bool allocation_fills_with_zeros(const struct storage *storage);
/* Whether allocation_fill changes the file. */
bool allocation_fill_has_blobs(const struct storage *storage);

#endif
