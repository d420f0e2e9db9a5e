/* Finding bytes that deflate cannot shorten, such as the low bytes of measured numbers, which shuffling puts first. */
#ifndef FILTER_NOISE_H
#define FILTER_NOISE_H

#include "base/base.h"

/* How many leading bytes are so evenly spread, and so rarely repeated, that storing them costs under 1% more. */
size_t noise_prefix(const uint8_t *bytes, size_t nbytes);

#endif
