/* The numbers that the compiler can compute with, as a list for templates. */
#ifndef TYPE_NUMBERS_H
#define TYPE_NUMBERS_H

#include <float.h>

#include "type/type.h"

#define H5T_ORDER_HOST (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? H5T_ORDER_LE : H5T_ORDER_BE)

#if defined(H5_HAVE__FLOAT16) && defined(__FLT16_MAX__)
#define HALF_NUMBER(X, ...) X(FLOAT16, _Float16, REAL, -65504.0f, 65504.0f, __VA_ARGS__)
#else
#define HALF_NUMBER(X, ...)
#endif

/* X(name after H5T_NATIVE_, C type, WHOLE or REAL, lowest value, highest value, the further arguments) */
#define NUMBERS(X, ...)                                             \
    X(INT8, int8_t, WHOLE, INT8_MIN, INT8_MAX, __VA_ARGS__)         \
    X(UINT8, uint8_t, WHOLE, 0, UINT8_MAX, __VA_ARGS__)             \
    X(INT16, int16_t, WHOLE, INT16_MIN, INT16_MAX, __VA_ARGS__)     \
    X(UINT16, uint16_t, WHOLE, 0, UINT16_MAX, __VA_ARGS__)          \
    X(INT32, int32_t, WHOLE, INT32_MIN, INT32_MAX, __VA_ARGS__)     \
    X(UINT32, uint32_t, WHOLE, 0, UINT32_MAX, __VA_ARGS__)          \
    X(INT64, int64_t, WHOLE, INT64_MIN, INT64_MAX, __VA_ARGS__)     \
    X(UINT64, uint64_t, WHOLE, 0, UINT64_MAX, __VA_ARGS__)          \
    X(FLOAT, float, REAL, -FLT_MAX, FLT_MAX, __VA_ARGS__)           \
    X(DOUBLE, double, REAL, -DBL_MAX, DBL_MAX, __VA_ARGS__)         \
    X(LDOUBLE, long double, REAL, -LDBL_MAX, LDBL_MAX, __VA_ARGS__) \
    HALF_NUMBER(X, __VA_ARGS__)

#define NUMBER_CONSTANT(name, ...) NUMBER_##name,

enum number {
    NUMBER_NONE = -1,
    NUMBERS(NUMBER_CONSTANT, ) NUMBER_COUNT
};

/* The bytes of a number that hold its value: x87's long double leaves the rest undefined. */
#define NUMBER_VALUE_NBYTES(c_type) (sizeof(c_type) > 10 && LDBL_MANT_DIG == 64 ? 10 : sizeof(c_type))

/* The number that the type is, in either byte order. */
enum number number_of(const struct type *type);

/* Whether two numbers, times or bitfields agree in everything but their byte order and sign. */
bool number_same_layout(const struct type *a, const struct type *b);

/* Makes the predefined types and their IDs, and forgets the IDs. */
int predefined_init(void);
void predefined_shutdown(void);

#endif
