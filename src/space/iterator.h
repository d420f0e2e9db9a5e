/*
 * The object of a selection iterator ID, which hands out a selection as sequences of bytes. It has its own copy of the
 * dataspace, which may change or close meanwhile.
 */
#ifndef SPACE_ITERATOR_H
#define SPACE_ITERATOR_H

#include "space/space.h"

struct selection_iterator {
    struct space *space; /* a copy */
    size_t element_nbytes;
    bool is_sorted; /* each list of sequences ascends */
    hsize_t position;
};

/* Starts again, with a copy of the space. */
int selection_iterator_reset(struct selection_iterator *iterator, const struct space *space);
void selection_iterator_destroy(struct selection_iterator *iterator);

/* Fills at most max_sequences places of offsets and lengths, and returns how many; *nelements is what they hold. */
size_t selection_iterator_next(struct selection_iterator *iterator, size_t max_sequences, size_t max_elements,
                               size_t *nelements, hsize_t *offsets, size_t *lengths);

#endif
