/* Comparing two numbers under the chosen tolerance. */
#include <float.h>
#include <math.h>

#include "h5diff/values.h"

enum {
    COLUMN_WIDTH = 15
};

static void
end_column(struct text *text, size_t start, char separator)
{
    size_t used = text->length - start;
    text_spaces(text, used < COLUMN_WIDTH ? COLUMN_WIDTH - used : 0);
    text_char(text, separator);
}

static void
add_integer(struct text *text, __int128 value, char separator)
{
    size_t start = text->length;
    if (value < 0)
        text_char(text, '-');
    text_unsigned(text, (uint64_t)MIN(value < 0 ? -value : value, UINT64_MAX));
    end_column(text, start, separator);
}

uint64_t
integers_compare(struct values *values, __int128 a, __int128 b)
{
    const struct options *options = values->diff->options;
    bool is_relative = options->tolerance == TOLERANCE_RELATIVE;
    __int128 distance = a < b ? b - a : a - b;
    if (distance == 0 || (options->tolerance == TOLERANCE_ABSOLUTE && (long double)distance <= options->allowed))
        return 0;
    double ratio = is_relative && a ? fabs((double)distance / (double)a) : INFINITY;
    if (is_relative && ratio <= options->allowed)
        return 0;
    struct text *text = values_start_line(values, is_relative);
    if (!text)
        return 1;
    add_integer(text, a, ' ');
    add_integer(text, b, ' ');
    add_integer(text, distance, is_relative ? ' ' : '\n');
    if (is_relative)
        a ? text_format(text, "%-14f\n", ratio) : text_add(text, "not comparable\n");
    return 1;
}

/* Not every compiler has a type for these. */
static double
half_to_double(uint16_t bits)
{
    int exponent = bits >> 10 & 0x1f, fraction = bits & 0x3ff;
    double magnitude = exponent == 0x1f ? (fraction ? NAN : INFINITY)
                                        : ldexp(exponent ? fraction | 0x400 : fraction, MAX(exponent, 1) - 25);
    return bits >> 15 ? -magnitude : magnitude;
}

static long double
load_float(const uint8_t *bytes, size_t nbytes)
{
    union {
        uint16_t half;
        float single;
        double twice;
        long double extended;
    } value;
    if (nbytes == sizeof value.twice)
        return memcpy(&value, bytes, sizeof value.twice), value.twice;
    memcpy(&value, bytes, MIN(nbytes, sizeof value));
    if (nbytes == sizeof value.half)
        return half_to_double(value.half);
    return nbytes == sizeof value.single ? value.single : value.extended;
}

/* Results are those of arithmetic in the compared type. */
static long double
rounded(long double value, size_t nbytes)
{
    return nbytes <= sizeof(float) ? (float)value : nbytes == sizeof(double) ? (double)value : value;
}

static long double
epsilon_of(size_t nbytes)
{
    return nbytes <= sizeof(float) ? FLT_EPSILON : nbytes == sizeof(double) ? DBL_EPSILON : LDBL_EPSILON;
}

static void
add_float(struct text *text, long double value, size_t nbytes, char separator)
{
    size_t start = text->length;
    if (nbytes > sizeof(double))
        text_format(text, "%Lg", value);
    else
        text_real(text, (double)value);
    end_column(text, start, separator);
}

uint64_t
floats_compare(struct values *values, const struct form *form, const uint8_t *first, const uint8_t *second)
{
    const struct options *options = values->diff->options;
    const size_t nbytes = MAX(form->nbytes[0], form->nbytes[1]);
    const long double a = load_float(first, form->nbytes[0]), b = load_float(second, form->nbytes[1]);
    const long double distance = fabsl(rounded(a - b, nbytes));
    const bool has_nan = isnan(a) || isnan(b);
    const bool is_relative = options->tolerance == TOLERANCE_RELATIVE && !has_nan;
    const long double ratio = is_relative && a != 0 ? fabsl(rounded(1 - rounded(b / a, nbytes), nbytes)) : INFINITY;
    bool differs;
    if (has_nan)
        differs = !(isnan(a) && isnan(b)) && (!options->ignores_nans || options->tolerance == TOLERANCE_NONE ||
                                              options->tolerance == TOLERANCE_EPSILON);
    else if (options->tolerance == TOLERANCE_NONE)
        differs = a != b || !signbit(a) != !signbit(b);
    else if (options->tolerance == TOLERANCE_EPSILON)
        differs = a != b && distance >= epsilon_of(nbytes);
    else
        differs = a != b && !((is_relative ? ratio : distance) <= options->allowed);
    struct text *text = differs ? values_start_line(values, is_relative) : NULL;
    if (text && is_relative) {
        text_format(text, "%-15.10Lg %-15.10Lg %-15.10Lg ", a, b, distance);
        a != 0 ? text_format(text, "%-14.10Lg\n", ratio) : text_add(text, "not comparable\n");
    } else if (text) {
        add_float(text, a, nbytes, ' ');
        add_float(text, b, nbytes, ' ');
        add_float(text, has_nan ? -(a - b) : distance, nbytes, '\n');
    }
    return differs;
}
