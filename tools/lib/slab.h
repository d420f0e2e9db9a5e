/* Dividing a dataset into boxes that fit a memory budget, so that a tool's memory does not grow with the data. */
#ifndef TOOLS_SLAB_H
#define TOOLS_SLAB_H

#include "lib/tool.h"

enum {
    SLAB_NBYTES = 8 << 20 /* a good budget */
};

struct slabs {
    unsigned rank;
    hsize_t dims[H5S_MAX_RANK], shape[H5S_MAX_RANK];
    hsize_t count;        /* of slabs; 0 if there are no elements */
    size_t max_nelements; /* in one slab; at least 1 */
};

struct slab {
    hsize_t start[H5S_MAX_RANK], size[H5S_MAX_RANK];
    hsize_t first; /* the row-major number of its first element */
    size_t nelements;
};

/*
 * Slabs that follow each other in row-major order, each one run of elements. chunk, the shape of the dataset's chunks,
 * may be NULL; slabs end on its boundaries where the budget allows. Rank 0 is a scalar.
 */
void slabs_in_order(struct slabs *slabs, unsigned rank, const hsize_t *dims, const hsize_t *chunk,
                    size_t element_nbytes, size_t budget_nbytes);
/* For when the order does not matter: slabs of whole chunks, and at least one chunk whatever the budget. */
void slabs_of_chunks(struct slabs *slabs, unsigned rank, const hsize_t *dims, const hsize_t *chunk,
                     size_t element_nbytes, size_t budget_nbytes);

/* Any slab, by its number. */
void slabs_get(const struct slabs *slabs, hsize_t index, struct slab *out);

/* Between a slab of the dataset and packed memory. */
int slab_read(hid_t dataset, hid_t memory_type, const struct slab *slab, void *elements);
int slab_write(hid_t dataset, hid_t memory_type, const struct slab *slab, const void *elements);

/* Whether elements of the type own memory after a read, which elements_reclaim frees. */
bool elements_need_reclaiming(hid_t memory_type);
void elements_reclaim(hid_t memory_type, void *elements, size_t count);

/* Fills in the shape of a dataset's chunks and returns it, or NULL if it has none. */
const hsize_t *dataset_chunk_shape(hid_t dataset, hsize_t shape[H5S_MAX_RANK]);

#endif
