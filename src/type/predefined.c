#include "type/build.h"
#include "type/handle.h"
#include "type/numbers.h"

#define ATOMIC(name, kind, size, byte_order, ...)         \
    PREDEFINED(name, .class = H5T_##kind, .nbytes = size, \
               .bits = {.precision = 8 * (size), .order = H5T_ORDER_##byte_order}, __VA_ARGS__)
#define NATIVE_INTEGER(name, c_type) \
    ATOMIC(NATIVE_##name, INTEGER, sizeof(c_type), HOST, .is_signed = (double)(c_type)-1 < 0)
#define IN_ORDER(nbits, order)                                                 \
    ATOMIC(STD_I##nbits##order, INTEGER, nbits / 8, order, .is_signed = true)  \
    ATOMIC(STD_U##nbits##order, INTEGER, nbits / 8, order, .is_signed = false) \
    ATOMIC(STD_B##nbits##order, BITFIELD, nbits / 8, order, .is_signed = false)
#define OF_WIDTH(nbits)                                      \
    IN_ORDER(nbits, BE)                                      \
    IN_ORDER(nbits, LE)                                      \
    NATIVE_INTEGER(INT##nbits, int##nbits##_t)               \
    NATIVE_INTEGER(UINT##nbits, uint##nbits##_t)             \
    NATIVE_INTEGER(INT_LEAST##nbits, int_least##nbits##_t)   \
    NATIVE_INTEGER(UINT_LEAST##nbits, uint_least##nbits##_t) \
    NATIVE_INTEGER(INT_FAST##nbits, int_fast##nbits##_t)     \
    NATIVE_INTEGER(UINT_FAST##nbits, uint_fast##nbits##_t)   \
    ATOMIC(NATIVE_B##nbits, BITFIELD, nbits / 8, HOST, .is_signed = false)
#define FLOATING(name, size, byte_order, exponent, mantissa, exponent_bias, is_implied)          \
    PREDEFINED(name, .class = H5T_FLOAT, .nbytes = size,                                         \
               .bits = {.precision = 1 + exponent + mantissa, .order = H5T_ORDER_##byte_order},  \
               .floating = {exponent + mantissa, mantissa, exponent, 0, mantissa, exponent_bias, \
                            is_implied ? H5T_NORM_IMPLIED : H5T_NORM_NONE, H5T_PAD_ZERO})

#define PREDEFINED(name, ...) hid_t H5T_##name##_g = H5I_INVALID_HID;
#include "type/predefined.def"
#undef PREDEFINED
#ifndef H5_HAVE__FLOAT16
hid_t H5T_NATIVE_FLOAT16_g = H5I_INVALID_HID;
#endif

enum {
#define PREDEFINED(name, ...) PLACE_##name,
#include "type/predefined.def"
#undef PREDEFINED
};

static const struct predefined {
    hid_t *id;
    struct type model;
} predefined[] = {
#define PREDEFINED(name, ...) {&H5T_##name##_g, {__VA_ARGS__}},
#include "type/predefined.def"
};

#define NUMBER_MODEL(name, ...) &predefined[PLACE_NATIVE_##name].model,
static const struct type *const number_models[] = {NUMBERS(NUMBER_MODEL, )};

int
predefined_init(void)
{
    for (size_t i = 0; i < COUNT_OF(predefined); i++) {
        AUTO_TYPE struct type *type = type_clone(&predefined[i].model);
        TRY_POINTER(type);
        TRY(type_settle(type));
        TRY(*predefined[i].id = type_register(type, TYPE_IMMUTABLE, ID_LIBRARY));
    }
    return 0;
}

void
predefined_shutdown(void)
{
    for (size_t i = 0; i < COUNT_OF(predefined); i++)
        *predefined[i].id = H5I_INVALID_HID;
}

bool
number_same_layout(const struct type *a, const struct type *b)
{
    return a->class == b->class && a->nbytes == b->nbytes && a->bits.precision == b->bits.precision &&
           a->bits.offset == b->bits.offset && a->bits.low_pad == b->bits.low_pad &&
           a->bits.high_pad == b->bits.high_pad && memcmp(&a->floating, &b->floating, sizeof a->floating) == 0;
}

enum number
number_of(const struct type *type)
{
    for (int i = 0; i < NUMBER_COUNT && type->bits.order != H5T_ORDER_VAX; i++)
        if (number_same_layout(type, number_models[i]) && type->is_signed == number_models[i]->is_signed)
            return (enum number)i;
    return NUMBER_NONE;
}
