/* Seeded datatypes of every class, nested. */
#ifndef TEST_RANDOM_TYPE_H
#define TEST_RANDOM_TYPE_H

#include <stdio.h>

#include "check.h"

static inline hid_t random_type(uint64_t *seed, unsigned depth);

/* The members leave gaps, and are inserted out of order. */
static inline hid_t
random_compound(uint64_t *seed, unsigned depth)
{
    hid_t members[4];
    size_t offsets[4], count = 1 + random_below(seed, 4), nbytes = 0, first = random_below(seed, count);
    for (size_t i = 0; i < count; i++) {
        members[i] = random_type(seed, depth - 1);
        offsets[i] = nbytes + random_below(seed, 3);
        nbytes = offsets[i] + H5Tget_size(members[i]);
    }
    hid_t type = OK(H5Tcreate(H5T_COMPOUND, nbytes + random_below(seed, 3)));
    for (size_t i = 0; i < count; i++) {
        size_t at = (first + i) % count;
        char name[16];
        snprintf(name, sizeof name, "%.*s%u", (int)random_below(seed, 9), "abcdefgh", (unsigned)at);
        OK(H5Tinsert(type, name, offsets[at], members[at]));
        H5Tclose(members[at]);
    }
    return type;
}

static inline hid_t
random_leaf(uint64_t *seed)
{
    const hid_t models[] = {
        H5T_STD_I8LE,        H5T_STD_U16BE,     H5T_STD_I32LE, H5T_STD_I64BE,  H5T_IEEE_F32BE,    H5T_IEEE_F64LE,
        H5T_STD_B16BE,       H5T_C_S1,          H5T_C_S1,      H5T_FORTRAN_S1, H5T_NATIVE_OPAQUE, H5T_STD_REF_OBJ,
        H5T_STD_REF_DSETREG, H5T_NATIVE_LDOUBLE};
    size_t choice = random_below(seed, COUNT_OF(models) + 1);
    if (choice == COUNT_OF(models)) {
        hid_t type = OK(H5Tenum_create(H5T_STD_I16BE));
        OK(H5Tenum_insert(type, "seven!!", (uint8_t[]){0, 7}));
        OK(H5Tenum_insert(type, "negative", (uint8_t[]){0xff, 0}));
        return type;
    }
    hid_t type = OK(H5Tcopy(models[choice]));
    if (H5Tget_class(type) == H5T_STRING)
        OK(H5Tset_size(type, choice % 2 ? 1 + random_below(seed, 300) : H5T_VARIABLE));
    if (H5Tget_class(type) == H5T_OPAQUE)
        OK(H5Tset_tag(type, &"a long tag"[random_below(seed, 10)]));
    return type;
}

static inline hid_t
random_type(uint64_t *seed, unsigned depth)
{
    size_t choice = depth ? random_below(seed, 6) : 0;
    if (choice < 2)
        return random_leaf(seed);
    if (choice < 4)
        return random_compound(seed, depth);
    hid_t base = random_type(seed, depth - 1);
    hid_t type = OK(choice == 4 ? H5Tvlen_create(base)
                                : H5Tarray_create2(base, 1 + (unsigned)random_below(seed, 2), (hsize_t[]){2, 3}));
    H5Tclose(base);
    return type;
}

#endif
