/*
 * Which compressor deflates a chunk: the fastest whose output is about as small as zlib's at the level asked for. The
 * choice depends on the chunk alone, so the same chunk always gives the same bytes.
 */
#ifndef FILTER_DEFLATE_LEVEL_H
#define FILTER_DEFLATE_LEVEL_H

#include "filter/builtin.h"

enum {
    GREEDY_LEVEL = 2,
    FIRST_LAZY_LEVEL = 5,
    FIRST_DEEP_LEVEL = 7,
    USE_ZLIB = UINT8_MAX
};

/* One of libdeflate's levels, or USE_ZLIB. The input starts with so many bytes of noise. */
unsigned deflate_level(const struct pass *pass, unsigned zlib_level, size_t noise_nbytes);

#endif
