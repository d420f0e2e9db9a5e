/*
 * Lists as bytes, interchangeable with those of other HDF5 libraries: a version, the class, then each property's
 * terminated name and value in any order, and an empty name. Callbacks, drivers and user properties are left out.
 */
#ifndef PLIST_CODEC_H
#define PLIST_CODEC_H

#include "base/encoder.h"
#include "plist/plist.h"

int plist_encode(const struct plist *list, struct encoder *out);
/* The list must be of the required class, which may be PLIST_ROOT, or of one derived from it. */
hid_t plist_decode(struct cursor *in, enum plist_kind required, enum id_holder holder);

#endif
