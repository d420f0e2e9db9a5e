#include "type/kernels.h"

#include <math.h>

union real32 {
    float real;
    uint32_t bits;
};

union real64 {
    double real;
    uint64_t bits;
};

/* Processors cast to _Float16 only from float. Rounding to an odd float on the way keeps the second rounding right. */
static inline __attribute__((always_inline)) float
float_for_half(double value)
{
    const uint64_t dropped = ((uint64_t)1 << (DBL_MANT_DIG - FLT_MANT_DIG)) - 1;
    union real64 number = {value};
    number.bits = (number.bits | ((number.bits & dropped) + dropped)) & ~dropped;
    return (float)number.real;
}

/* No turn of the loop touches another's numbers, even if the two sides are one. */
#ifdef __clang__
#define EACH_NUMBER(i, count) for (size_t i = 0; i < (count); i++)
#else
#define EACH_NUMBER(i, count) _Pragma("GCC ivdep") _Pragma("GCC unroll 2") for (size_t i = 0; i < (count); i++)
#endif

/* Each rule sets result from value. S and T are the two C types, and the limits are those of S and T. */
#define RULE_WHOLE_WHOLE(S, s_low, s_high, T, t_low, t_high)                        \
    S low = (intmax_t)(s_low) < (intmax_t)(t_low) ? (S)(t_low) : (S)(s_low);        \
    S high = (uintmax_t)(s_high) > (uintmax_t)(t_high) ? (S)(t_high) : (S)(s_high); \
    value = value < low ? low : value;                                              \
    T result = (T)(value > high ? high : value)

/*
 * The highest integer may round up as a float, and is then just out of range; either way it bounds the casts. Where
 * there is no vector instruction for the cast, one branch is cheaper than three choices.
 */
#define RULE_REAL_WHOLE(S, s_low, s_high, T, t_low, t_high)                                    \
    bool has_lowest_nan = sizeof(T) == 8 || ((t_low) && sizeof(T) >= (sizeof(S) > 8 ? 2 : 4)); \
    T not_a_number = is_hard && has_lowest_nan ? (T)((uint64_t)1 << (8 * sizeof(T) - 1)) : 0;  \
    S low = (S)(t_low), high = (S)(t_high);                                                    \
    bool is_inside = (value > low) & (value < high);                                           \
    T result;                                                                                  \
    if ((sizeof(T) == 8 || sizeof(S) > 8) && LIKELY(is_inside)) {                              \
        result = (T)value;                                                                     \
    } else {                                                                                   \
        result = (T)(is_inside ? value : 0);                                                   \
        result = value >= high ? (T)(t_high) : result;                                         \
        result = value <= low ? (T)(t_low) : result;                                           \
        result = isnan((float)0 + value) ? not_a_number : result;                              \
    }

#define RULE_REAL_REAL(S, s_low, s_high, T, t_low, t_high)                                     \
    T result = sizeof(T) == 2 && sizeof(S) == 8 ? (T)float_for_half((double)value) : (T)value; \
    if ((long double)(s_high) > (long double)(t_high)) {                                       \
        result = value > (t_high) ? (T)INFINITY : result;                                      \
        result = value < (t_low) ? (T)-INFINITY : result;                                      \
    }

/*
 * AVX2 cannot cast 64-bit integers. Each half becomes the low bits of a double's mantissa instead, from which an exact
 * subtraction frees it, so that only the sum rounds.
 */
#define RULE_WHOLE_REAL(S, s_low, s_high, T, t_low, t_high)                          \
    RULE_REAL_REAL(S, s_low, s_high, T, t_low, t_high);                              \
    if (sizeof(S) == 8 && sizeof(T) == 8 && FLT_EVAL_METHOD == 0) {                  \
        uint64_t biased = (uint64_t)value - (uint64_t)(s_low);                       \
        union real64 upper = {.bits = biased >> 32 | 0x453ull << 52},                \
                     lower = {.bits = (uint32_t)biased | 0x433ull << 52};            \
        result = (T)(upper.real - (0x1p84 + 0x1p52 - (double)(s_low)) + lower.real); \
    }

#define UNALIGNED(T)                            \
    struct __attribute__((packed, may_alias)) { \
        T number;                               \
    }

#define KERNEL(t_name, T, t_kind, t_low, t_high, s_name, S, s_kind, s_low, s_high, set)                         \
    FOR_##set static void set##_##s_name##_##t_name(const uint8_t *source, uint8_t *target, size_t count,       \
                                                    bool is_hard UNUSED)                                        \
    {                                                                                                           \
        EACH_NUMBER(i, count)                                                                                   \
        {                                                                                                       \
            S value = ((const UNALIGNED(S) *)source)[i].number;                                                 \
            RULE_##s_kind##_##t_kind(S, s_low, s_high, T, t_low, t_high);                                       \
            ((UNALIGNED(T) *)target)[i].number = result;                                                        \
            if (NUMBER_VALUE_NBYTES(T) < sizeof(T))                                                             \
                memset(target + i * sizeof(T) + NUMBER_VALUE_NBYTES(T), 0, sizeof(T) - NUMBER_VALUE_NBYTES(T)); \
        }                                                                                                       \
    }

/* A list cannot be expanded inside itself, so the inner one is held back until a second scan. */
#define NOTHING()
#define NUMBERS_LATER() NUMBERS
#define SCAN_AGAIN(...) __VA_ARGS__

#define KERNEL_ROW(...)                                      NUMBERS_LATER NOTHING()()(KERNEL, __VA_ARGS__)
#define TABLE_ENTRY(t_name, T, kind, low, high, s_name, set) set##_##s_name##_##t_name,
#define TABLE_ROW(s_name, S, kind, low, high, set)           {NUMBERS_LATER NOTHING()()(TABLE_ENTRY, s_name, set)},

/*
 * Between the two common floats the bitwise conversion differs from a cast: ties round away from zero, rounding never
 * overflows, and a NaN keeps only its sign.
 */
#define BITWISE_KERNELS(set)                                                                                         \
    FOR_##set static void set##_narrow(const uint8_t *source, uint8_t *target, size_t count, bool is_hard UNUSED)    \
    {                                                                                                                \
        EACH_NUMBER(i, count)                                                                                        \
        {                                                                                                            \
            union real64 value;                                                                                      \
            memcpy(&value, source + 8 * i, 8);                                                                       \
            double size = fabs(value.real), nudged = (union real64){.bits = (value.bits & INT64_MAX) | 1}.real;      \
            union real32 result = {.real = (float)(size >= 0x1p128 ? INFINITY : size > FLT_MAX ? FLT_MAX : nudged)}; \
            result.bits |= isnan(result.real) ? INT32_MAX : 0;                                                       \
            result.bits |= (uint32_t)(value.bits >> 63 << 31);                                                       \
            memcpy(target + 4 * i, &result, 4);                                                                      \
        }                                                                                                            \
    }                                                                                                                \
    FOR_##set static void set##_widen(const uint8_t *source, uint8_t *target, size_t count, bool is_hard UNUSED)     \
    {                                                                                                                \
        EACH_NUMBER(i, count)                                                                                        \
        {                                                                                                            \
            float value;                                                                                             \
            memcpy(&value, source + 4 * i, 4);                                                                       \
            union real64 result = {.real = value};                                                                   \
            result.bits |= isnan(result.real) ? INT64_MAX : 0;                                                       \
            memcpy(target + 8 * i, &result, 8);                                                                      \
        }                                                                                                            \
    }

struct kernel_set {
    number_kernel *casts[NUMBER_COUNT][NUMBER_COUNT], *narrow, *widen;
};

#define KERNEL_SET(set)                  \
    SCAN_AGAIN(NUMBERS(KERNEL_ROW, set)) \
    BITWISE_KERNELS(set)                 \
    static const struct kernel_set set = {{SCAN_AGAIN(NUMBERS(TABLE_ROW, set))}, set##_narrow, set##_widen}

#define FOR_plain VECTORISED
#define FOR_wide  VECTORISED_WIDE
KERNEL_SET(plain);
KERNEL_SET(wide);

number_kernel *
kernel_find(enum number source, enum number target, bool is_hard)
{
    const struct kernel_set *set = HAS_WIDE_VECTORS() ? &wide : &plain;
    if (source == NUMBER_NONE || target == NUMBER_NONE || (!is_hard && MAX(source, target) > NUMBER_DOUBLE))
        return NULL;
    if (!is_hard && MIN(source, target) >= NUMBER_FLOAT)
        return source == NUMBER_DOUBLE ? set->narrow : set->widen;
    return set->casts[source][target];
}
