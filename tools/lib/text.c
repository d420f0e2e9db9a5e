#include "lib/text.h"

#include <math.h>

void
text_grow(struct text *text, size_t more)
{
    text->bytes = tool_resize(text->bytes, text->length + more + 64, 2);
    text->capacity = 2 * (text->length + more + 64);
}

void
text_release(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

void
text_format_list(struct text *text, const char *format, va_list arguments)
{
    for (size_t wanted = 64;;) {
        char *room = text_room(text, wanted);
        va_list copy;
        va_copy(copy, arguments);
        int length = vsnprintf(room, text->capacity - text->length, format, copy);
        va_end(copy);
        wanted = (size_t)MAX(length, 0);
        if (wanted < text->capacity - text->length) {
            text->length += wanted;
            return;
        }
    }
}

void
text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

void
text_numbers(struct text *text, unsigned count, const hsize_t *numbers, const char *separator)
{
    for (unsigned i = 0; i < count; i++) {
        if (i)
            text_add(text, separator);
        if (numbers[i] == H5S_UNLIMITED)
            text_add(text, "H5S_UNLIMITED");
        else
            text_unsigned(text, numbers[i]);
    }
}

#define DECADE(tens) tens "0" tens "1" tens "2" tens "3" tens "4" tens "5" tens "6" tens "7" tens "8" tens "9"

static const char digit_pairs[] = DECADE("0") DECADE("1") DECADE("2") DECADE("3") DECADE("4") DECADE("5") DECADE("6")
    DECADE("7") DECADE("8") DECADE("9");

/* The powers that a double holds exactly. */
static const double powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* Writes exactly that many digits, with leading zeros. */
static inline void
put_digits(char *to, size_t count, uint64_t value)
{
    for (; count >= 2; value /= 100)
        memcpy(to + (count -= 2), digit_pairs + value % 100 * 2, 2);
    if (count)
        *to = (char)('0' + value);
}

void
text_unsigned(struct text *text, uint64_t value)
{
    size_t count = 1;
    for (uint64_t limit = 10; count < 20 && value >= limit; limit *= 10)
        count++;
    put_digits(text_room(text, count), count, value);
    text->length += count;
}

void
text_signed(struct text *text, int64_t value)
{
    *text_room(text, 1) = '-';
    text->length += value < 0;
    text_unsigned(text, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

static double
scale(double value, int power)
{
    const int most = COUNT_OF(powers_of_ten) - 1;
    for (; power > most; power -= most)
        value *= powers_of_ten[most];
    for (; power < -most; power += most)
        value /= powers_of_ten[most];
    return power < 0 ? value / powers_of_ten[-power] : value * powers_of_ten[power];
}

/*
 * The six leading digits of a positive, normal number and the power of ten of the first. Scaling is good to some
 * fourteen digits, which settles the rounding unless the number lies next to a tie; then this gives up.
 */
static bool
six_digits(double value, uint32_t *digits, int *exponent)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    *exponent = ((int)(bits >> 52) - 1023) * 78913 >> 18; /* times log10(2): right, or one too small */
    double scaled = scale(value, 5 - *exponent);
    if (scaled >= 1e6)
        scaled = scale(value, 5 - ++*exponent);
    *digits = (uint32_t)scaled;
    double excess = scaled - *digits - 0.5;
    if (fabs(excess) < 1e-7) {
        /* A number with few bits is scaled exactly by a small power, so its tie is a true one and goes to even. */
        if (excess != 0 || bits << 40 || *exponent > 5 || *exponent < -4)
            return false;
        *digits += *digits & 1;
    }
    *digits += excess > 0;
    if (*digits == 1000000) {
        *digits = 100000;
        ++*exponent;
    }
    return true;
}

void
text_real(struct text *text, double value)
{
    uint32_t number = 0;
    int exponent = 0;
    if (value != 0 && (!isnormal(value) || !six_digits(fabs(value), &number, &exponent))) {
        text_format(text, "%g", value);
        return;
    }
    char digits[16] = {0}, *at = text_room(text, 32);
    put_digits(digits, 6, number);
    int count = 6;
    while (count > 1 && digits[count - 1] == '0')
        count--;
    *at = '-';
    at += signbit(value) != 0;
    bool is_scientific = exponent < -4 || exponent > 5;
    int whole = is_scientific ? 1 : exponent + 1;
    if (whole > 0) {
        memcpy(at, digits, 8);
        at[whole] = '.';
        memcpy(at + whole + 1, digits + whole, 8);
        at += count > whole ? count + 1 : whole;
    } else {
        memcpy(at, "0.000", sizeof "0.000");
        memcpy(at + 2 - whole, digits, 8);
        at += 2 - whole + count;
    }
    if (is_scientific) {
        size_t width = abs(exponent) < 100 ? 2 : 3;
        *at++ = 'e';
        *at++ = exponent < 0 ? '-' : '+';
        put_digits(at, width, (uint64_t)abs(exponent));
        at += width;
    }
    text->length = (size_t)(at - text->bytes);
}
