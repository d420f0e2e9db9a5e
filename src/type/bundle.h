/*
 * One element that points to memory, as bytes that mean the same in any process: a version, the element in the file
 * form, and the blobs that it names. References name their files.
 */
#ifndef TYPE_BUNDLE_H
#define TYPE_BUNDLE_H

#include "type/type.h"

/* The type is in the memory form. */
int bundle_encode(const struct type *type, const void *element, struct encoder *out);
/* Takes the rest of the cursor. The element starts as zeros, and needs type_reclaim after a failure too. */
int bundle_decode(struct cursor *in, const struct type *type, void *element);

#endif
