/* Small arithmetic helpers. The *_overflows forms store the result and say whether it was too large for its type. */
#ifndef BASE_ARITHMETIC_H
#define BASE_ARITHMETIC_H

#include <stddef.h>
#include <stdint.h>

#define LIKELY(condition)   __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNUSED              __attribute__((unused))
#define COUNT_OF(array)     (sizeof(array) / sizeof *(array))

#undef MIN
#undef MAX
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
/* -1, 0 or 1, as qsort expects. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

#define add_overflows(a, b, out)      __builtin_add_overflow(a, b, out)
#define multiply_overflows(a, b, out) __builtin_mul_overflow(a, b, out)

static inline uint64_t
divide_up(uint64_t value, uint64_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

static inline uint64_t
round_up(uint64_t value, uint64_t multiple)
{
    return divide_up(value, multiple) * multiple;
}

/* The position of the highest set bit; 0 for 0. */
static inline unsigned
log2_floor(uint64_t value)
{
    return 63 - (unsigned)__builtin_clzll(value | 1);
}

/* The fewest bytes, at least one, that hold the value. */
static inline unsigned
nbytes_to_hold(uint64_t value)
{
    return log2_floor(value) / 8 + 1;
}

#endif
