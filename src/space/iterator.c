#include "space/iterator.h"

#include "space/selection.h"
#include "space/unlimited.h"

/* As much of an unlimited selection as any program will live to see. */
#define ENDLESS_NELEMENTS ((hsize_t)1 << 56)

int
selection_iterator_reset(struct selection_iterator *iterator, const struct space *space)
{
    struct space *copy;
    TRY_POINTER(copy = space_copy(space));
    if (copy->is_unlimited && unlimited_clip(copy, ENDLESS_NELEMENTS / MAX(1, unlimited_slice_nelements(copy))) < 0) {
        space_destroy(copy);
        return -1;
    }
    space_destroy(iterator->space);
    iterator->space = copy;
    iterator->position = 0;
    return 0;
}

void
selection_iterator_destroy(struct selection_iterator *iterator)
{
    space_destroy(iterator->space);
    free(iterator);
}

size_t
selection_iterator_next(struct selection_iterator *iterator, size_t max_sequences, size_t max_elements,
                        size_t *nelements, hsize_t *offsets, size_t *lengths)
{
    size_t count = 0, unit = iterator->element_nbytes;
    hsize_t first = iterator->position, end = first + MIN(max_elements, iterator->space->nselected - first);
    for (struct selection_run run = {0}; iterator->position < end; run.count--, run.start += run.step) {
        if (!run.count)
            selection_locate(iterator->space, iterator->position, &run);
        hsize_t offset = run.start * unit, length = MIN(run.length, end - iterator->position);
        if (count && offsets[count - 1] + lengths[count - 1] == offset) {
            lengths[count - 1] += length * unit;
        } else if (count == max_sequences || (count && iterator->is_sorted && offset < offsets[count - 1])) {
            break;
        } else {
            offsets[count] = offset;
            lengths[count++] = length * unit;
        }
        iterator->position += length;
    }
    *nelements = iterator->position - first;
    return count;
}
