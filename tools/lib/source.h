/* The elements of a dataset, of part of one, or of an attribute, in order and a bounded batch at a time. */
#ifndef TOOLS_SOURCE_H
#define TOOLS_SOURCE_H

#include "lib/slab.h"

struct subset {
    hsize_t start[H5S_MAX_RANK], stride[H5S_MAX_RANK], count[H5S_MAX_RANK], block[H5S_MAX_RANK];
};

struct source {
    hid_t object, memory_type;   /* borrowed */
    const struct subset *subset; /* NULL for everything */
    struct slabs slabs;          /* of the selected elements, as an array of their own */
    hsize_t nelements, next_slab;
    size_t element_nbytes;
    bool reclaims;
    /* The current batch. */
    uint8_t *elements;
    size_t count;
};

int source_init(struct source *source, hid_t object, hid_t memory_type, const struct subset *subset);
/* 1 with the next batch, 0 at the end, or -1. */
int source_next(struct source *source);
void source_release(struct source *source);

/* Where in the dataset the element with that number lies. */
void source_coordinates(const struct source *source, hsize_t number, hsize_t *coordinates);

/* Of a dataset or an attribute. */
hid_t stored_type(hid_t object);
hid_t stored_space(hid_t object);

#endif
