/*
 * Prints what the library makes of seeded numbers, between every pair of many types, and of data transforms. Values on
 * which stock is plainly wrong are left out; test/conversions.c has the right answers for those.
 */
#include <math.h>
#include <stdio.h>

#include "check.h"

enum {
    COUNT = 96,
    WIDEST = 16
};

static hid_t
integer_of(hid_t model, size_t precision, size_t offset, H5T_pad_t pad)
{
    hid_t type = H5Tcopy(model);
    H5Tset_precision(type, precision);
    H5Tset_offset(type, offset);
    H5Tset_pad(type, pad, pad);
    return type;
}

static hid_t
float_of(size_t nbytes, size_t exponent_nbits)
{
    hid_t type = H5Tcopy(H5T_IEEE_F32LE);
    size_t mantissa_nbits = 8 * nbytes - 1 - exponent_nbits;
    H5Tset_precision(type, 8 * WIDEST);
    H5Tset_fields(type, 8 * nbytes - 1, mantissa_nbits, exponent_nbits, 0, mantissa_nbits);
    H5Tset_size(type, nbytes);
    H5Tset_ebias(type, ((size_t)1 << (exponent_nbits - 1)) - 1);
    return type;
}

static long double
value_of(hid_t type, const uint8_t *bytes)
{
    long double value[2] = {0};
    memcpy(value, bytes, H5Tget_size(type));
    H5Tconvert(type, H5T_NATIVE_LDOUBLE, 1, value, NULL, H5P_DEFAULT);
    return value[0];
}

/* Few significant bits make ties and exact powers of two common. */
static void
make_element(hid_t type, uint64_t *seed, uint8_t *bytes)
{
    static const long double specials[] = {0.0L, -0.0L, INFINITY, -INFINITY, NAN};
    long double value[2] = {0};
    uint64_t digits = random_next(seed) >> random_below(seed, 64);
    int shift = (int)random_below(seed, 140) - 60;
    if (H5Tget_class(type) != H5T_FLOAT) {
        digits <<= random_below(seed, 3) ? 0 : (unsigned)(shift + 60) % 64;
        digits = random_below(seed, 2) ? digits : ~digits;
        for (size_t i = 0, nbytes = H5Tget_size(type); i < nbytes; i++)
            bytes[H5Tget_order(type) == H5T_ORDER_BE ? nbytes - 1 - i : i] = (uint8_t)(digits >> 8 * (i % 8));
        return;
    }
    size_t choice = random_below(seed, 60);
    value[0] = choice < COUNT_OF(specials)
                   ? specials[choice]
                   : ldexpl(choice % 2 ? digits : -(long double)digits, shift / (choice % 3 ? 6 : 1));
    /* Through a type that holds the value exactly, so that both libraries start from the same bits. */
    size_t sign, exponent, exponent_nbits, mantissa, mantissa_nbits;
    H5Tget_fields(type, &sign, &exponent, &exponent_nbits, &mantissa, &mantissa_nbits);
    int power, kept = mantissa_nbits < 52 ? (int)mantissa_nbits : 52;
    if (isfinite(value[0])) {
        long double fraction = ldexpl(truncl(ldexpl(frexpl(value[0], &power), kept)), -kept);
        value[0] = ldexpl(fraction, power % (int)(H5Tget_ebias(type) - 3));
    }
    H5Tconvert(H5T_NATIVE_LDOUBLE, type, 1, value, NULL, H5P_DEFAULT);
    memcpy(bytes, value, H5Tget_size(type));
}

static bool
trips_stock(hid_t from, hid_t to, const uint8_t *element)
{
    if (H5Tget_class(from) == H5T_BITFIELD)
        return false;
    long double value = value_of(from, element), size = fabsl(value);
    bool from_real = H5Tget_class(from) == H5T_FLOAT, from_half = from_real && H5Tget_size(from) == 2;
    if (H5Tget_class(to) == H5T_INTEGER)
        return from_real &&
               ((value < 0 && (value > -1 || H5Tget_offset(to))) || (from_half && !(value >= 0 && value < 32768)) ||
                value == ldexpl(1, (int)H5Tget_precision(to) - (H5Tget_sign(to) == H5T_SGN_2)));
    int bias = (int)H5Tget_ebias(to);
    return from_real ? size && size < ldexpl(1, 1 - bias) : size >= ldexpl(1, bias + 1);
}

static H5T_conv_ret_t
count_exception(H5T_conv_except_t exception, hid_t from, hid_t to, void *source, void *target, void *counts)
{
    (void)from, (void)to, (void)source, (void)target;
    ((unsigned *)counts)[exception]++;
    return H5T_CONV_UNHANDLED;
}

static void
print_pair(hid_t from, hid_t to, uint64_t seed)
{
    static long double room[COUNT * WIDEST / sizeof(long double)], again[COUNT_OF(room)];
    uint8_t *elements = (uint8_t *)room;
    size_t nbytes = H5Tget_size(from), count = 0;
    for (size_t i = 0; i < COUNT; i++) {
        make_element(from, &seed, elements + count * nbytes);
        count += !trips_stock(from, to, elements + count * nbytes);
    }
    memcpy(again, room, sizeof room);
    OK(H5Tconvert(from, to, count, elements, NULL, H5P_DEFAULT));
    /* Stock leaves the unused bytes of a long double as it finds them. */
    size_t stride = H5Tget_size(to), shown = H5Tequal(to, H5T_NATIVE_LDOUBLE) > 0 ? H5Tget_precision(to) / 8 : stride;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < shown; j++)
            printf(j ? "%02x" : " %02x", elements[i * stride + j]);
    /* Stock's bitwise routines are careless about exceptions between integers and floats. */
    if (H5Tget_class(from) == H5Tget_class(to) || H5Tcompiler_conv(from, to) > 0) {
        hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
        unsigned counts[H5T_CONV_EXCEPT_NAN + 1] = {0};
        H5Pset_type_conv_cb(transfer, count_exception, counts);
        OK(H5Tconvert(from, to, count, again, NULL, transfer));
        for (int kind = 0; kind <= H5T_CONV_EXCEPT_NAN; kind++)
            if (kind != H5T_CONV_EXCEPT_TRUNCATE && kind != H5T_CONV_EXCEPT_PRECISION)
                printf(" !%u", counts[kind]);
        H5Pclose(transfer);
    }
}

static void
print_transforms(hid_t type)
{
    static const char *const expressions[] = {"x*2+1",     "(5/9.0)*(x-32)", "1/2*x + 7/2", "-2*-3-1+x",
                                              "x*x/(y+1)", "100/x",          "3.5",         "+x*1e-1*3"};
    hid_t file = H5Fcreate("transforms.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    hid_t space = H5Screate_simple(1, &(hsize_t){4}, NULL), transfer = H5Pcreate(H5P_DATASET_XFER);
    hid_t dataset = H5Dcreate2(file, "d", H5T_STD_I16BE, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[]){33, 41, 50, 63}));
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        double values[4];
        OK(H5Pset_data_transform(transfer, expressions[i]));
        OK(H5Dread(dataset, type, H5S_ALL, H5S_ALL, transfer, values));
        H5Tconvert(type, H5T_NATIVE_DOUBLE, 4, values, NULL, H5P_DEFAULT);
        printf("%s: %a %a %a %a\n", expressions[i], values[0], values[1], values[2], values[3]);
    }
    H5Pclose(transfer), H5Sclose(space), H5Dclose(dataset), H5Fclose(file);
}

int
main(void)
{
    const hid_t types[] = {H5T_STD_I8LE,
                           H5T_STD_U8LE,
                           H5T_STD_I16LE,
                           H5T_STD_U16LE,
                           H5T_STD_I32LE,
                           H5T_STD_U32LE,
                           H5T_STD_I64LE,
                           H5T_STD_U64LE,
                           H5T_IEEE_F16LE,
                           H5T_IEEE_F32LE,
                           H5T_IEEE_F64LE,
                           H5T_NATIVE_LDOUBLE,
                           H5T_STD_I8BE,
                           H5T_STD_I16BE,
                           H5T_STD_U16BE,
                           H5T_STD_I32BE,
                           H5T_STD_U32BE,
                           H5T_STD_I64BE,
                           H5T_STD_U64BE,
                           H5T_IEEE_F16BE,
                           H5T_IEEE_F32BE,
                           H5T_IEEE_F64BE,
                           H5T_VAX_F32,
                           H5T_VAX_F64,
                           integer_of(H5T_STD_I32LE, 13, 5, H5T_PAD_ONE),
                           integer_of(H5T_STD_U64BE, 47, 3, H5T_PAD_ZERO),
                           float_of(3, 7),
                           float_of(16, 15),
                           H5T_STD_B8LE,
                           H5T_STD_B32BE,
                           integer_of(H5T_STD_B16LE, 11, 2, H5T_PAD_ONE)};
    for (size_t i = 0; i < COUNT_OF(types); i++)
        for (size_t j = 0; j < COUNT_OF(types); j++)
            if ((H5Tget_class(types[i]) == H5T_BITFIELD) == (H5Tget_class(types[j]) == H5T_BITFIELD)) {
                printf("%zu to %zu:", i, j);
                print_pair(types[i], types[j], 100 * i + j);
                printf("\n");
            }
    const hid_t computed[] = {H5T_NATIVE_SHORT, H5T_NATIVE_UINT, H5T_NATIVE_LLONG, H5T_NATIVE_FLOAT, H5T_NATIVE_DOUBLE};
    for (size_t i = 0; i < COUNT_OF(computed); i++)
        print_transforms(computed[i]);
    return 0;
}
