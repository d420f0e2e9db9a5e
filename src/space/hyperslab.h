/*
 * Hyperslabs, regular or not, for the rest of this folder and the H5S calls.
 *
 * A series of unions, differences or symmetric differences is put off and folded as a whole when the space is next
 * looked at, so that building a selection piece by piece is not quadratic.
 */
#ifndef SPACE_HYPERSLAB_H
#define SPACE_HYPERSLAB_H

#include "space/spans.h"

struct deferred {
    H5S_seloper_t operation;
    struct span_fold operands;
    /* What the result will be, for space/outline.h. */
    struct tally {
        bool is_kept;
        hsize_t nselected, low[H5S_MAX_RANK], high[H5S_MAX_RANK];
        struct span_list *settled; /* the space's own selection, once it is needed */
    } tally;
};

/* For a settled, finite hyperslab. */
int hyperslab_start_deferring(struct space *space, H5S_seloper_t operation);
/* Forgets what was put off. */
void hyperslab_stop_deferring(struct space *space);

static inline bool
hyperslab_is_selected(const struct space *space)
{
    return space->kind == SELECTION_REGULAR || space->kind == SELECTION_SPANS;
}

static inline hsize_t
axis_last(const struct axis *axis)
{
    return axis->start + (axis->count - 1) * axis->stride + axis->block - 1;
}

static inline bool
axis_is_unlimited(const struct axis *axis)
{
    return axis->count == H5S_UNLIMITED || axis->block == H5S_UNLIMITED;
}

/* Drops the old selection. The caller fills in what the new kind needs. */
static inline void
selection_reset(struct space *space, enum selection_kind kind, hsize_t nselected)
{
    if (space->kind == SELECTION_POINTS || space->spans || space->deferred)
        space_release(space);
    space->kind = kind;
    space->nselected = nselected;
    space->is_unlimited = false;
    space->has_offset = space->was_offset && kind != SELECTION_ALL;
}

/* Carries out what was put off. */
int hyperslab_settle(struct space *space);

/* Selects the axes, which may be the space's own, after checking them. They need not be in normal form. */
int hyperslab_set_axes(struct space *space, const struct axis *axes);
/* Takes the reference over, and selects nothing or a regular hyperslab if that is what the list is. */
void hyperslab_set_spans(struct space *space, struct span_list *list);

/* The axes of a regular hyperslab or of everything, using the scratch array if need be; NULL for other kinds. */
const struct axis *hyperslab_axes(const struct space *space, struct axis *scratch);
/* One axis of a regular hyperslab as the program gave it, before touching blocks were merged. */
struct axis hyperslab_given_axis(const struct space *space, unsigned dimension);
/* The selected coordinates of any finite selection in a simple space. */
int hyperslab_spans(const struct space *space, struct span_list **out);

/* The blocks of a finite hyperslab, in row-major order; as_given keeps touching blocks apart. */
hsize_t hyperslab_count_blocks(const struct space *space, bool as_given);
/* Writes the low and then the high corner of each of count blocks, as far as there are any. */
void hyperslab_list_blocks(const struct space *space, bool as_given, hsize_t first, hsize_t count, hsize_t *out);

#endif
