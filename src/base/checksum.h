/* The hash that the file format uses for metadata checksums and for names in indexes. */
#ifndef BASE_CHECKSUM_H
#define BASE_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

/* Bob Jenkins's lookup3, little-endian. Metadata checksums have the seed 0. */
uint32_t checksum_lookup3(const void *bytes, size_t nbytes, uint32_t seed);

#endif
