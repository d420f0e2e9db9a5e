/*
 * Converting one integer, float or bitfield of any width, order and layout, by way of its exact value.
 *
 * Out of range, an integer becomes the nearest one and a float infinite. A NaN becomes the integer 0, or a NaN with
 * all mantissa bits set. Ties round to even from an integer and away from zero from a float; a float never overflows
 * by rounding alone.
 */
#ifndef TYPE_BITWISE_H
#define TYPE_BITWISE_H

#include "type/type.h"

enum {
    NO_EXCEPTION = -1
};

bool bitwise_supports(const struct type *type);
size_t bitwise_scratch_nbytes(const struct type *from, const struct type *to);

/* Writes the default result. Returns the H5T_conv_except_t that arose, or NO_EXCEPTION. */
int bitwise_convert(const struct type *from, const struct type *to, const uint8_t *source, uint8_t *target,
                    uint8_t *scratch);

/* The exception that a cast between native numbers reports, which is not always the same. */
int bitwise_cast_exception(const struct type *from, const struct type *to, const uint8_t *source, uint8_t *scratch);

#endif
