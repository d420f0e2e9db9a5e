/*
 * The scale-offset filter: each element as its distance from the chunk's minimum, in as few bits as all need.
 * Floating-point distances are first multiplied by a power of ten and rounded. All ones stands for the fill value.
 *
 * A stream is a head of 21 bytes (the bits of a code in 4, the number 8 in 1, the minimum in 8, zeros) and then the
 * codes in bits / 8 + 1 bytes. HDF5 1.14.6 refuses codes as wide as an element, so such a chunk skips the filter.
 */
#include <math.h>

#include "filter/bits.h"
#include "filter/builtin.h"

enum {
    VALUE_SCALE_TYPE,
    VALUE_FACTOR, /* decimal digits to keep, or for integers the bits of a code, with 0 for as many as needed */
    VALUE_NELEMENTS,
    VALUE_IS_FLOAT,
    VALUE_NBYTES,
    VALUE_IS_SIGNED,
    VALUE_IS_BIG_ENDIAN,
    VALUE_HAS_FILL,
    VALUE_FILL, /* two values, the low half first */
    NVALUES = 20,
    HEAD_NBYTES = 21
};

struct scaling {
    size_t nelements;
    unsigned nbytes;
    int factor;
    bool is_float, is_big_endian, has_fill;
    uint64_t fill, sign; /* flipping the sign bit orders signed integers as unsigned ones */
    double scale, tolerance;
    /* Of one chunk. */
    unsigned nbits;
    uint64_t minimum;
};

static bool
is_supported(bool is_float, size_t nbytes)
{
    return nbytes == 4 || nbytes == 8 || (!is_float && (nbytes == 1 || nbytes == 2));
}

static int
scaling_init(struct scaling *scaling, const struct filter_step *step, size_t chunk_nbytes)
{
    const unsigned *values = step->values;
    if (step->nvalues != NVALUES || !is_supported(values[VALUE_IS_FLOAT], values[VALUE_NBYTES]))
        return FAIL(ARGS, BADVALUE, "the values of the scale-offset filter do not describe a datatype");
    unsigned nbits = 8 * values[VALUE_NBYTES];
    int factor = (int)values[VALUE_FACTOR];
    *scaling = (struct scaling){
        .nelements = values[VALUE_NELEMENTS],
        .nbytes = values[VALUE_NBYTES],
        .factor = values[VALUE_IS_FLOAT] ? factor : MAX(factor, 0),
        .is_float = values[VALUE_IS_FLOAT],
        .is_big_endian = values[VALUE_IS_BIG_ENDIAN],
        .has_fill = values[VALUE_HAS_FILL],
        .fill = (values[VALUE_FILL] | (uint64_t)values[VALUE_FILL + 1] << 32) & low_bits(nbits),
        .sign = (uint64_t)(values[VALUE_IS_SIGNED] != 0) << (nbits - 1),
        .scale = nbits == 32 ? powf(10, (float)factor) : pow(10, factor),
        .tolerance = nbits == 32 ? powf(10, -(float)factor) : pow(10, -(double)factor),
    };
    if (values[VALUE_SCALE_TYPE] != (scaling->is_float ? H5Z_SO_FLOAT_DSCALE : H5Z_SO_INT))
        return FAIL(ARGS, BADVALUE, "scale type %u does not suit the datatype", values[VALUE_SCALE_TYPE]);
    if (!scaling->is_float && scaling->factor > (int)nbits)
        return FAIL(ARGS, BADVALUE, "%d bits are more than an element has", scaling->factor);
    if ((uint64_t)scaling->nelements * scaling->nbytes != chunk_nbytes)
        return FAIL(PLINE, BADVALUE, "the scale-offset filter is set for %zu elements, but the chunk has %zu bytes",
                    scaling->nelements, chunk_nbytes);
    return 0;
}

/* Integers that are to keep all their bits have no head. */
static bool
is_idle(const struct scaling *scaling)
{
    return !scaling->is_float && scaling->factor == 8 * (int)scaling->nbytes;
}

static inline uint64_t
element_at(const struct scaling *scaling, const uint8_t *elements, size_t i)
{
    return load_ordered(elements + i * scaling->nbytes, scaling->nbytes, scaling->is_big_endian);
}

static inline double
real_value(const struct scaling *scaling, uint64_t bits)
{
    union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return scaling->nbytes == 4 ? narrow.value : wide.value;
}

/* Readers compute in the elements' own precision, so that all of them get the same last digit. */
static inline uint64_t
real_decode(const struct scaling *scaling, uint64_t code)
{
    double minimum = real_value(scaling, scaling->minimum);
    union {
        float value;
        uint32_t bits;
    } narrow = {(float)(int64_t)code / (float)scaling->scale + (float)minimum};
    union {
        double value;
        uint64_t bits;
    } wide = {(double)(int64_t)code / scaling->scale + minimum};
    return scaling->nbytes == 4 ? narrow.bits : wide.bits;
}

/* The scaled distance from the minimum, not yet rounded. */
static inline double
real_distance(const struct scaling *scaling, uint64_t bits)
{
    double value = real_value(scaling, bits), minimum = real_value(scaling, scaling->minimum);
    float scale = (float)scaling->scale;
    return scaling->nbytes == 4 ? (float)value * scale - (float)minimum * scale
                                : value * scaling->scale - minimum * scaling->scale;
}

static inline bool
is_fill(const struct scaling *scaling, uint64_t bits)
{
    if (!scaling->has_fill || bits == scaling->fill || !scaling->is_float)
        return scaling->has_fill && bits == scaling->fill;
    double difference = real_value(scaling, bits) - real_value(scaling, scaling->fill);
    return fabs(scaling->nbytes == 4 ? (float)difference : difference) < scaling->tolerance;
}

/* Orders the elements as unsigned numbers, with infinities and NaNs at the ends. */
static inline uint64_t
order_key(const struct scaling *scaling, uint64_t bits)
{
    if (!scaling->is_float)
        return bits ^ scaling->sign;
    uint64_t sign = (uint64_t)1 << (8 * scaling->nbytes - 1);
    return bits ^ (bits & sign ? sign | (sign - 1) : sign);
}

/* Finds the minimum and the width of a code. Values that no code can stand for take the whole width. */
static void
measure(struct scaling *scaling, const uint8_t *elements)
{
    uint64_t least_key = UINT64_MAX, greatest_key = 0, least = 0, greatest = 0;
    for (size_t i = 0; i < scaling->nelements; i++) {
        uint64_t bits = element_at(scaling, elements, i), key = order_key(scaling, bits);
        if (is_fill(scaling, bits))
            continue;
        if (key <= least_key)
            least_key = key, least = bits;
        if (key >= greatest_key)
            greatest_key = key, greatest = bits;
    }
    unsigned width = 8 * scaling->nbytes;
    uint64_t largest_code = (greatest - least) & low_bits(width);
    scaling->minimum = scaling->is_float ? least : (least ^ scaling->sign) - scaling->sign;
    if (scaling->is_float) {
        double distance = round(real_distance(scaling, greatest));
        bool is_codable = distance <= ldexp(1, (int)width - 1) && scaling->scale > 0;
        largest_code = is_codable ? (uint64_t)distance : UINT64_MAX;
    }
    if (!scaling->is_float && scaling->factor)
        scaling->nbits = (unsigned)scaling->factor;
    else if (largest_code > low_bits(width) - 2)
        scaling->nbits = width;
    else if (largest_code + scaling->has_fill)
        scaling->nbits = log2_floor(largest_code + scaling->has_fill) + 1;
}

static int
scale_offset_apply(struct pass *pass)
{
    struct scaling scaling;
    TRY(scaling_init(&scaling, pass->step, pass->in_nbytes));
    if (is_idle(&scaling))
        return pass_unchanged(pass);
    const uint8_t *in = pass->in;
    measure(&scaling, in);
    if (scaling.nbits == 8 * scaling.nbytes)
        return PASS_DECLINED;
    uint8_t *out;
    TRY_POINTER(
        out = pass_output(pass, HEAD_NBYTES + (uint64_t)scaling.nelements * scaling.nbits / 8 + 1 + BITS_SLACK_NBYTES));
    pass->out_nbytes -= BITS_SLACK_NBYTES;
    memset(out, 0, HEAD_NBYTES + 1);
    store_uint(out, 4, scaling.nbits);
    out[4] = 8;
    store_uint(out + 5, 8, scaling.minimum);
    const struct scaling fixed = scaling;
    struct bit_writer writer = {.at = out + HEAD_NBYTES};
    for (size_t i = 0; fixed.nbits && i < fixed.nelements; i++) {
        uint64_t bits = element_at(&fixed, in, i), code = bits - fixed.minimum;
        if (is_fill(&fixed, bits)) {
            code = UINT64_MAX;
        } else if (fixed.is_float) {
            double distance = real_distance(&fixed, bits);
            code = (uint64_t)(int64_t)distance;
            code += distance - (double)(int64_t)code >= 0.5;
        }
        bits_put(&writer, code, fixed.nbits);
    }
    return 0;
}

static int
scale_offset_reverse(struct pass *pass)
{
    struct scaling scaling;
    TRY(scaling_init(&scaling, pass->step, pass->chunk_nbytes));
    if (is_idle(&scaling))
        return pass_unchanged(pass);
    if (pass->in_nbytes < HEAD_NBYTES)
        return FAIL(PLINE, READERROR, "the scale-offset stream ends within its head");
    scaling.nbits = (unsigned)load_uint(pass->in, 4);
    scaling.minimum = load_uint(pass->in + 5, MIN(pass->in[4], 8));
    struct bit_reader reader = {pass->in + HEAD_NBYTES, pass->in_nbytes - HEAD_NBYTES, 0};
    if (scaling.nbits == 8 * scaling.nbytes)
        return FAIL(PLINE, UNSUPPORTED,
                    "the scale-offset codes are as wide as the elements, which HDF5 1.14.6 does not read");
    if (scaling.nbits > 8 * scaling.nbytes || reader.nbytes < divide_up((uint64_t)scaling.nelements * scaling.nbits, 8))
        return FAIL(PLINE, READERROR, "the scale-offset stream cannot hold codes of %u bits", scaling.nbits);
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, pass->chunk_nbytes));
    const struct scaling fixed = scaling;
    for (size_t i = 0; i < fixed.nelements; i++) {
        uint64_t code = fixed.nbits ? bits_get(&reader, fixed.nbits) : 0;
        uint64_t bits = fixed.has_fill && code == low_bits(fixed.nbits) ? fixed.fill
                        : fixed.is_float                                ? real_decode(&fixed, code)
                                                                        : code + fixed.minimum;
        store_ordered(out + i * fixed.nbytes, fixed.nbytes, fixed.is_big_endian, bits);
    }
    return 0;
}

static int
scale_offset_prepare(struct filter_step *step, const struct filter_target *target)
{
    const struct type *type = target->type;
    bool is_float = type->class == H5T_FLOAT, is_big_endian = type->bits.order == H5T_ORDER_BE;
    if ((!is_float && type->class != H5T_INTEGER) || !is_supported(is_float, type->nbytes) ||
        (!is_big_endian && type->bits.order != H5T_ORDER_LE))
        return FAIL(PLINE, BADTYPE, "scale-offset needs integers of 1, 2, 4 or 8 bytes, or floats of 4 or 8");
    if (step->nvalues < H5Z_SCALEOFFSET_USER_NPARMS)
        return FAIL(PLINE, BADVALUE, "scale-offset needs a scale type and a factor");
    bool has_fill = target->fill_state != H5D_FILL_VALUE_UNDEFINED;
    uint64_t fill = has_fill && target->fill_value ? load_ordered(target->fill_value, type->nbytes, is_big_endian) : 0;
    unsigned values[NVALUES] = {
        [VALUE_SCALE_TYPE] = step->values[VALUE_SCALE_TYPE],
        [VALUE_FACTOR] = step->values[VALUE_FACTOR],
        [VALUE_IS_FLOAT] = is_float,
        [VALUE_NBYTES] = (unsigned)type->nbytes,
        [VALUE_IS_SIGNED] = !is_float && type->is_signed,
        [VALUE_IS_BIG_ENDIAN] = is_big_endian,
        [VALUE_HAS_FILL] = has_fill,
        [VALUE_FILL] = (unsigned)fill,
        [VALUE_FILL + 1] = (unsigned)(fill >> 32),
    };
    TRY(filter_target_nelements(target, &values[VALUE_NELEMENTS]));
    return filter_step_set_values(step, NVALUES, values);
}

const struct builtin_filter scale_offset_filter = {"scaleoffset", scale_offset_apply, scale_offset_reverse,
                                                   scale_offset_prepare};
