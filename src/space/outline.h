/*
 * The size and bounds of a selection without carrying out its deferred unions, so that a loop which adds a hyperslab
 * and asks for those takes n log n time. The first question settles the space and starts a tally, which later unions
 * keep up.
 */
#ifndef SPACE_OUTLINE_H
#define SPACE_OUTLINE_H

#include "space/hyperslab.h"

/*
 * As space_from_id, or a stand-in in the scratch space, which needs no release: it has the selection's type, count,
 * bounding box and offset, and is good for nothing else.
 */
const struct space *outline_from_id(hid_t id, struct space *scratch);

/* Before the hyperslab joins the operands of a space with a tally. */
int outline_add(struct space *space, struct span_list *hyperslab);

#endif
