/*
 * Selections as bytes: in region references, in virtual dataset mappings and in what H5Sencode returns. Encoding stays
 * within the format's bounds or fails; decoding treats the bytes as untrusted.
 */
#ifndef SPACE_CODEC_H
#define SPACE_CODEC_H

#include "space/space.h"

/* Chooses the version from the encoder's bounds, and fails if none that they allow can hold the selection. */
int selection_encode(const struct space *space, struct encoder *out);

/* Replaces the selection of a space, whose rank must be the encoded one. */
int selection_decode(struct cursor *in, struct space *space);

/*
 * Initialises *out for a selection whose extent is not known: a simple space of the encoded rank with dimensions of 0,
 * or of rank 0 for "all" and "none", which encode no rank. space_set_extent supplies the extent later.
 */
int selection_decode_alone(struct cursor *in, struct space *out);

/* Extent and selection, as H5Sencode gives them. The decoder initialises *out. */
int space_encode(const struct space *space, struct encoder *out);
int space_decode(struct cursor *in, struct space *out);

#endif
