/*
 * Dataspaces: an extent and a selection in it. They know nothing about files.
 *
 * A selection has an order, in which transfers pair its elements with those of another: row-major, except that points
 * keep the order in which they were given. An element's number in that order is its position.
 */
#ifndef SPACE_SPACE_H
#define SPACE_SPACE_H

#include "base/encoder.h"
#include "base/id.h"

enum selection_kind {
    SELECTION_NONE,
    SELECTION_ALL,
    SELECTION_POINTS,
    SELECTION_REGULAR,
    SELECTION_SPANS
};

/* One dimension of a regular hyperslab. Blocks never touch: touching ones are merged, and count 1 has stride 1. */
struct axis {
    hsize_t start, stride, count, block;
};

/* One dimension of an irregular hyperslab: ascending, disjoint intervals. Lists are immutable and shared. */
struct span_list {
    size_t references, count;
    hsize_t nelements;
    struct span {
        hsize_t low, high;      /* inclusive */
        hsize_t nbefore;        /* elements in the earlier spans of this list */
        struct span_list *down; /* what each coordinate of the interval selects; NULL in the last dimension */
    } spans[];
};

struct space {
    H5S_class_t class;
    unsigned rank;
    enum selection_kind kind;
    bool has_offset;   /* offset[] is added to every selected coordinate */
    hsize_t nelements; /* of the extent */
    hsize_t nselected;
    hsize_t *points;         /* SELECTION_POINTS: rank coordinates for each */
    struct span_list *spans; /* SELECTION_SPANS */
    hsize_t dims[H5S_MAX_RANK];
    struct axis axes[H5S_MAX_RANK]; /* SELECTION_REGULAR */
    hsize_t max_dims[H5S_MAX_RANK];
    hssize_t offset[H5S_MAX_RANK];
};

/* Sets up a space in the caller's memory with everything selected. max_dims may be NULL; rank 0 is a scalar. */
int space_init(struct space *space, unsigned rank, const hsize_t *dims, const hsize_t *max_dims);
void space_release(struct space *space);

struct space *space_copy(const struct space *space);
void space_destroy(struct space *space);

/* NULL, with an error pushed, unless the ID is a dataspace. */
struct space *space_from_id(hid_t id);
/* Takes the space over, on failure too. */
hid_t space_register(struct space *space, enum id_holder holder);

/* The dataspace message. The decoder initialises *out, with everything selected. */
int extent_encode(const struct space *space, struct encoder *out);
int extent_decode(struct cursor *in, struct space *out);

int space_module_init(void);

#endif
