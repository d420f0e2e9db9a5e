/* Bit strings here are little-endian, and are followed by SLACK bytes so that they can be handled in whole words. */
#include "type/bitwise.h"

enum {
    SLACK = 8,
    STEP_NBITS = 56
};

/* magnitude * 2^exponent, where the magnitude has length significant bits. */
struct value {
    bool is_negative, is_infinite, is_nan;
    uint8_t *magnitude;
    int64_t length, exponent;
};

static uint64_t
ones(size_t nbits)
{
    return ((uint64_t)1 << nbits) - 1;
}

static inline uint64_t
bits_get(const uint8_t *bits, size_t at, size_t nbits)
{
    const uint8_t *word = bits + at / 64 * 8;
    uint64_t value = load_uint(word, 8) >> at % 64;
    if (at % 64 + nbits > 64)
        value |= load_uint(word + 8, 8) << (64 - at % 64);
    return value & ones(nbits);
}

static inline void
bits_put(uint8_t *bits, size_t at, size_t nbits, uint64_t value)
{
    uint8_t *word = bits + at / 64 * 8;
    uint64_t change = (bits_get(bits, at, nbits) ^ value) & ones(nbits);
    store_uint(word, 8, load_uint(word, 8) ^ change << at % 64);
    if (at % 64 + nbits > 64)
        store_uint(word + 8, 8, load_uint(word + 8, 8) ^ change >> (64 - at % 64));
}

/* Loops over nbits in pieces, of n bits from bit "done" on. */
#define EACH_PIECE(nbits) for (size_t done = 0, n; (n = MIN((size_t)(nbits)-done, STEP_NBITS)) > 0; done += n)

static inline void
bits_copy(uint8_t *to, size_t to_at, const uint8_t *from, size_t from_at, size_t nbits)
{
    EACH_PIECE(nbits)
    bits_put(to, to_at + done, n, bits_get(from, from_at + done, n));
}

static inline void
bits_fill(uint8_t *bits, size_t at, size_t nbits, bool is_set)
{
    EACH_PIECE(nbits)
    bits_put(bits, at + done, n, is_set ? UINT64_MAX : 0);
}

/* How many bits there are up to the highest that is set. */
static inline size_t
bits_length(const uint8_t *bits, size_t at, size_t nbits)
{
    size_t length = 0;
    EACH_PIECE(nbits)
    {
        uint64_t piece = bits_get(bits, at + done, n);
        length = piece ? done + log2_floor(piece) + 1 : length;
    }
    return length;
}

/* Adds one, after inverting if asked. Returns the carry. */
static bool
bits_increment(uint8_t *bits, size_t at, size_t nbits, bool inverts)
{
    uint64_t carry = 1;
    EACH_PIECE(nbits)
    {
        uint64_t piece = (bits_get(bits, at + done, n) ^ (inverts ? ones(n) : 0)) + carry;
        bits_put(bits, at + done, n, piece);
        carry = piece >> n;
    }
    return carry;
}

/* Between the type's order and little-endian, in either direction. VAX has its 16-bit words in reverse. */
static void
reorder(const struct type *type, const uint8_t *from, uint8_t *to)
{
    size_t nbytes = type->nbytes, within_word = type->bits.order == H5T_ORDER_VAX;
    if (type->bits.order == H5T_ORDER_LE)
        memcpy(to, from, nbytes);
    else
        for (size_t i = 0; i < nbytes; i++)
            to[i] = from[(nbytes - 1 - i) ^ within_word];
}

static bool
is_implied(const struct float_layout *layout)
{
    return layout->norm == H5T_NORM_IMPLIED;
}

/* The stored bits of the mantissa that lie below the binary point. */
static int64_t
fraction_nbits(const struct float_layout *layout)
{
    return (int64_t)layout->mantissa_nbits - !is_implied(layout);
}

static void
load_float(const struct float_layout *layout, const uint8_t *bits, struct value *value)
{
    uint64_t exponent = bits_get(bits, layout->exponent_position, layout->exponent_nbits);
    value->is_negative = bits_get(bits, layout->sign_position, 1);
    bits_copy(value->magnitude, 0, bits, layout->mantissa_position, layout->mantissa_nbits);
    if (exponent == ones(layout->exponent_nbits)) {
        value->is_nan = bits_length(value->magnitude, 0, (size_t)fraction_nbits(layout)) > 0;
        value->is_infinite = !value->is_nan;
    }
    bits_put(value->magnitude, layout->mantissa_nbits, 1, is_implied(layout) && exponent);
    value->length = (int64_t)bits_length(value->magnitude, 0, layout->mantissa_nbits + 1);
    value->exponent = (int64_t)MAX(exponent, 1) - (int64_t)layout->bias - fraction_nbits(layout);
}

/* The scratch holds the magnitude, and then room for one element. */
static struct value
load(const struct type *type, const uint8_t *source, uint8_t *scratch)
{
    struct value value = {.magnitude = scratch};
    uint8_t *bits = scratch + type->nbytes + SLACK;
    size_t precision = type->bits.precision;
    reorder(type, source, bits);
    if (type->class == H5T_FLOAT) {
        load_float(&type->floating, bits, &value);
        return value;
    }
    bits_copy(value.magnitude, 0, bits, type->bits.offset, precision);
    value.is_negative = type->is_signed && bits_get(value.magnitude, precision - 1, 1);
    if (value.is_negative)
        bits_increment(value.magnitude, 0, precision, true);
    value.length = (int64_t)bits_length(value.magnitude, 0, precision);
    return value;
}

/* Whether any bit of the magnitude below that position is set. */
static bool
has_bits_below(const struct value *value, int64_t position)
{
    return position > 0 && bits_length(value->magnitude, 0, (size_t)MIN(position, value->length)) > 0;
}

/* Puts the magnitude, shifted right by that many bits (or left), into a field of zeros, as far as it fits. */
static void
place(const struct value *value, int64_t shift, uint8_t *bits, size_t at, size_t nbits)
{
    int64_t from = MAX(shift, 0), to = MAX(-shift, 0), count = MIN(value->length - from, (int64_t)nbits - to);
    if (count > 0)
        bits_copy(bits, at + (size_t)to, value->magnitude, (size_t)from, (size_t)count);
}

static int
store_integer(const struct type *type, const struct value *value, uint8_t *bits)
{
    size_t at = type->bits.offset, precision = type->bits.precision, nbits = precision - type->is_signed;
    int64_t length = value->length ? value->length + value->exponent : 0;
    if (value->is_nan)
        return H5T_CONV_EXCEPT_NAN;
    bool is_lowest = value->is_negative && length == (int64_t)precision && !has_bits_below(value, value->length - 1);
    bool fits = value->is_negative && !type->is_signed ? !value->length : length <= (int64_t)nbits || is_lowest;
    if (value->is_infinite || !fits) {
        bits_fill(bits, at, nbits, !value->is_negative);
        bits_fill(bits, at + nbits, type->is_signed, value->is_negative);
        if (value->is_infinite)
            return value->is_negative ? H5T_CONV_EXCEPT_NINF : H5T_CONV_EXCEPT_PINF;
        return value->is_negative ? H5T_CONV_EXCEPT_RANGE_LOW : H5T_CONV_EXCEPT_RANGE_HI;
    }
    place(value, -value->exponent, bits, at, precision);
    if (value->is_negative)
        bits_increment(bits, at, precision, true);
    return has_bits_below(value, -value->exponent) ? H5T_CONV_EXCEPT_TRUNCATE : NO_EXCEPTION;
}

/* Writes the mantissa of a finite value that is not zero, and returns the biased exponent, which may be too large. */
static int64_t
store_mantissa(const struct float_layout *layout, const struct value *value, bool from_integer, uint8_t *bits)
{
    size_t at = layout->mantissa_position, fraction = (size_t)fraction_nbits(layout);
    int64_t exponent = value->length - 1 + value->exponent + (int64_t)layout->bias;
    int64_t shift = value->length - 1 - (int64_t)fraction + MAX(1 - exponent, 0);
    exponent = MAX(exponent, 0);
    place(value, shift, bits, at, fraction);
    bool rounds_up = shift > 0 && shift <= value->length && bits_get(value->magnitude, (size_t)shift - 1, 1) &&
                     (!from_integer || has_bits_below(value, shift - 1) || bits_get(bits, at, 1));
    if (rounds_up && bits_increment(bits, at, fraction, false)) {
        if (!from_integer && exponent + 1 == (int64_t)ones(layout->exponent_nbits))
            bits_fill(bits, at, fraction, true);
        else
            exponent++;
    }
    return exponent;
}

static int
store_float(const struct float_layout *layout, const struct value *value, bool from_integer, uint8_t *bits)
{
    size_t fraction = (size_t)fraction_nbits(layout);
    int64_t highest = (int64_t)ones(layout->exponent_nbits), exponent = 0;
    int exception = NO_EXCEPTION;
    bits_fill(bits, layout->mantissa_position, layout->mantissa_nbits, false);
    if (value->is_nan || value->is_infinite) {
        exponent = highest;
        exception = value->is_nan        ? H5T_CONV_EXCEPT_NAN
                    : value->is_negative ? H5T_CONV_EXCEPT_NINF
                                         : H5T_CONV_EXCEPT_PINF;
    } else if (value->length) {
        exponent = store_mantissa(layout, value, from_integer, bits);
        if (exponent >= highest)
            exception = H5T_CONV_EXCEPT_RANGE_HI;
        else if (from_integer && value->length - 1 > (int64_t)fraction)
            exception = H5T_CONV_EXCEPT_PRECISION;
    }
    if (exponent >= highest)
        bits_fill(bits, layout->mantissa_position, fraction, value->is_nan);
    bits_fill(bits, layout->mantissa_position + fraction, !is_implied(layout), exponent > 0);
    bits_put(bits, layout->exponent_position, layout->exponent_nbits, (uint64_t)MIN(exponent, highest));
    bits_put(bits, layout->sign_position, 1, value->is_negative);
    return exception;
}

bool
bitwise_supports(const struct type *type)
{
    const struct float_layout *layout = &type->floating;
    if (type->bits.order == H5T_ORDER_VAX && (type->class != H5T_FLOAT || type->nbytes % 2))
        return false;
    return type->class != H5T_FLOAT || (layout->exponent_nbits && layout->exponent_nbits <= STEP_NBITS &&
                                        layout->mantissa_nbits && layout->bias >> STEP_NBITS == 0);
}

size_t
bitwise_scratch_nbytes(const struct type *from, const struct type *to)
{
    return from->nbytes + MAX(from->nbytes, to->nbytes) + 2 * SLACK;
}

/* Leaves the result in bits, little-endian. */
static int
store(const struct type *from, const struct type *to, const struct value *value, uint8_t *bits)
{
    size_t at = to->bits.offset, precision = to->bits.precision;
    memset(bits, to->bits.high_pad == H5T_PAD_ONE ? 0xff : 0, to->nbytes);
    bits_fill(bits, 0, at, to->bits.low_pad == H5T_PAD_ONE);
    bits_fill(bits, at, precision, to->floating.inner_pad == H5T_PAD_ONE);
    if (to->class == H5T_FLOAT)
        return store_float(&to->floating, value, from->class == H5T_INTEGER, bits);
    if (to->class == H5T_INTEGER)
        return store_integer(to, value, bits);
    place(value, 0, bits, at, precision);
    return from->bits.precision > precision ? H5T_CONV_EXCEPT_RANGE_HI : NO_EXCEPTION;
}

int
bitwise_convert(const struct type *from, const struct type *to, const uint8_t *source, uint8_t *target,
                uint8_t *scratch)
{
    struct value value = load(from, source, scratch);
    uint8_t *bits = scratch + from->nbytes + SLACK;
    int exception = store(from, to, &value, bits);
    reorder(to, bits, target);
    return exception;
}

/* Whether a finite value is beyond the highest number of nbits ones whose top bit is worth 2^top. */
static bool
exceeds(const struct value *value, int64_t top, int64_t nbits)
{
    int64_t own_top = value->length - 1 + value->exponent, rest = value->length - nbits;
    if (!value->length || own_top != top)
        return value->length && own_top > top;
    for (int64_t i = MAX(rest, 0); i < value->length; i++)
        if (!bits_get(value->magnitude, (size_t)i, 1))
            return false;
    return has_bits_below(value, rest);
}

int
bitwise_cast_exception(const struct type *from, const struct type *to, const uint8_t *source, uint8_t *scratch)
{
    struct value value = load(from, source, scratch);
    int out_of_range = value.is_negative ? H5T_CONV_EXCEPT_RANGE_LOW : H5T_CONV_EXCEPT_RANGE_HI;
    if (to->class == H5T_INTEGER) {
        int64_t nbits = (int64_t)to->bits.precision - to->is_signed;
        if (value.is_nan)
            return H5T_CONV_EXCEPT_TRUNCATE;
        if (value.is_infinite || (!value.is_negative && exceeds(&value, nbits - 1, nbits)))
            return out_of_range;
        return store(from, to, &value, scratch + from->nbytes + SLACK);
    }
    int64_t digits = fraction_nbits(&to->floating) + 1;
    if (value.is_nan || (from->class == H5T_FLOAT && from->nbytes < to->nbytes))
        return NO_EXCEPTION;
    if (value.is_infinite || exceeds(&value, (int64_t)to->floating.bias, digits))
        return out_of_range;
    return from->class == H5T_INTEGER && has_bits_below(&value, value.length - digits) ? H5T_CONV_EXCEPT_PRECISION
                                                                                       : NO_EXCEPTION;
}
