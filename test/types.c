/* Making, changing, encoding and committing datatypes. */
#include "random_type.h"

static hid_t
string_of(size_t nbytes)
{
    return OK(H5Tcreate(H5T_STRING, nbytes));
}

static hid_t
decoded_copy(hid_t type)
{
    size_t nbytes = 0;
    OK(H5Tencode(type, NULL, &nbytes));
    void *bytes = malloc(nbytes);
    OK(H5Tencode(type, bytes, &nbytes));
    hid_t copy = OK(H5Tdecode(bytes));
    free(bytes);
    return copy;
}

TEST(predefined_types_cannot_change)
{
    FAILS_WITH(H5Tclose(H5T_NATIVE_INT), "immutable");
    FAILS_WITH(H5Tset_size(H5T_NATIVE_INT, 2), "read-only");
    hid_t copy = OK(H5Tcopy(H5T_NATIVE_INT)), second = OK(H5Tcopy(copy));
    OK(H5Tset_sign(copy, H5T_SGN_NONE));
    assert_true(H5Tequal(copy, H5T_NATIVE_UINT) > 0);
    assert_true(H5Tequal(second, H5T_NATIVE_INT) > 0);
    OK(H5Tlock(second));
    FAILS(H5Tclose(second));
    OK(H5Tclose(copy));
}

TEST(numbers_keep_their_bits_within_their_size)
{
    hid_t type = OK(H5Tcopy(H5T_STD_I32BE));
    H5T_pad_t low, high;
    OK(H5Tset_precision(type, 12));
    OK(H5Tset_offset(type, 30));
    assert_int_equal(H5Tget_size(type), 6);
    OK(H5Tset_size(type, 2));
    assert_int_equal(H5Tget_offset(type), 4);
    assert_int_equal(H5Tget_precision(type), 12);
    OK(H5Tset_precision(type, 100));
    assert_int_equal(H5Tget_size(type), 13);
    OK(H5Tset_pad(type, H5T_PAD_ONE, H5T_PAD_BACKGROUND));
    OK(H5Tget_pad(type, &low, &high));
    assert_true(low == H5T_PAD_ONE && high == H5T_PAD_BACKGROUND);
    uint8_t encoded[64];
    OK(H5Tencode(type, encoded, &(size_t){sizeof encoded}));
    hid_t decoded = OK(H5Tdecode(encoded));
    OK(H5Tget_pad(decoded, &low, &high) | H5Tclose(decoded));
    assert_true(low == H5T_PAD_ONE && high == H5T_PAD_ZERO);
    FAILS(H5Tset_order(type, H5T_ORDER_NONE));
    FAILS(H5Tset_precision(type, SIZE_MAX));
    FAILS_WITH(H5Tset_size(type, 16385), "wider than");
    FAILS(H5Tget_cset(type));
    H5Tclose(type);
}

TEST(a_refused_change_leaves_a_float_as_it_was)
{
    hid_t type = OK(H5Tcopy(H5T_IEEE_F32LE));
    size_t fields[5];
    FAILS_WITH(H5Tset_size(type, 2), "fields first");
    FAILS_WITH(H5Tset_fields(type, 31, 20, 8, 0, 23), "overlap");
    FAILS(H5Tset_fields(type, 32, 23, 8, 0, 23));
    assert_true(H5Tequal(type, H5T_IEEE_F32LE) > 0);
    OK(H5Tset_fields(type, 15, 10, 5, 0, 10));
    OK(H5Tset_size(type, 2));
    OK(H5Tset_ebias(type, 15));
    assert_true(H5Tequal(type, H5T_IEEE_F16LE) > 0);
    OK(H5Tset_norm(type, H5T_NORM_MSBSET));
    OK(H5Tset_inpad(type, H5T_PAD_ONE));
    hid_t copy = decoded_copy(type);
    OK(H5Tget_fields(copy, &fields[0], &fields[1], &fields[2], &fields[3], &fields[4]));
    assert_memory_equal(fields, ((size_t[]){15, 10, 5, 0, 10}), sizeof fields);
    assert_true(H5Tget_norm(copy) == H5T_NORM_MSBSET && H5Tget_inpad(copy) == H5T_PAD_ONE && H5Tget_ebias(copy) == 15);
    H5Tclose(copy), H5Tclose(type);
}

TEST(strings_change_between_fixed_and_variable)
{
    hid_t type = string_of(H5T_VARIABLE), other = string_of(H5T_VARIABLE);
    OK(H5Tset_cset(type, H5T_CSET_UTF8));
    OK(H5Tset_strpad(type, H5T_STR_SPACEPAD));
    assert_true(H5Tis_variable_str(type) > 0 && H5Tget_class(type) == H5T_STRING && H5Tequal(type, other) > 0);
    assert_int_equal(H5Tdetect_class(type, H5T_VLEN), 0);
    OK(H5Tset_size(type, 5));
    assert_true(H5Tis_variable_str(type) == 0 && H5Tget_size(type) == 5 && H5Tget_precision(type) == 40);
    assert_true(H5Tget_cset(type) == H5T_CSET_UTF8 && H5Tget_strpad(type) == H5T_STR_SPACEPAD);
    H5Tclose(type), H5Tclose(other);
}

TEST(compounds_check_and_pack_their_members)
{
    hid_t inner = OK(H5Tcreate(H5T_COMPOUND, 16)), outer = OK(H5Tcreate(H5T_COMPOUND, 64));
    OK(H5Tinsert(inner, "b", 8, H5T_STD_I16BE));
    OK(H5Tinsert(inner, "a", 0, H5T_STD_I8LE));
    FAILS_WITH(H5Tinsert(inner, "a", 4, H5T_STD_I8LE), "not unique");
    FAILS_WITH(H5Tinsert(inner, "c", 7, H5T_STD_I16LE), "overlaps");
    FAILS_WITH(H5Tinsert(inner, "c", SIZE_MAX, H5T_STD_I16LE), "past end");
    FAILS_WITH(H5Tset_size(inner, 9), "cut off");
    assert_int_equal(H5Tget_order(inner), H5T_ORDER_MIXED);
    hid_t array = OK(H5Tarray_create1(inner, 1, (hsize_t[]){3}, NULL));
    OK(H5Tinsert(outer, "array", 10, array));
    OK(H5Tpack(outer));
    OK(H5Tset_order(outer, H5T_ORDER_BE));
    assert_true(H5Tget_size(outer) == 9 && H5Tget_order(outer) == H5T_ORDER_BE);
    assert_true(H5Tget_size(inner) == 16 && H5Tget_member_index(inner, "a") == 1 &&
                H5Tget_member_offset(inner, 0) == 8);
    assert_int_equal(H5Tget_member_class(outer, 0), H5T_ARRAY);
    assert_int_equal(H5Tget_array_dims1(array, (hsize_t[]){0}, NULL), 1);
    FAILS(H5Tget_member_type(outer, 1));
    FAILS_WITH(H5Tarray_create2(inner, 2, (hsize_t[]){1ull << 31, 1ull << 31}), "overflows");
    H5Tclose(array), H5Tclose(inner), H5Tclose(outer);
}

TEST(enumerations_find_names_and_values_in_any_order)
{
    enum {
        COUNT = 20000
    };
    hid_t up = OK(H5Tcreate(H5T_ENUM, sizeof(int))), down = OK(H5Tenum_create(H5T_NATIVE_INT));
    char name[16];
    for (int i = 0; i < 2 * COUNT; i++) {
        int value = i < COUNT ? i : 2 * COUNT - 1 - i;
        snprintf(name, sizeof name, "n%d", value);
        OK(H5Tenum_insert(i < COUNT ? up : down, name, &value));
    }
    assert_true(H5Tequal(up, down) > 0);
    int value = 77;
    OK(H5Tenum_nameof(down, &value, name, sizeof name));
    assert_string_equal(name, "n77");
    FAILS_WITH(H5Tenum_nameof(down, &value, name, 3), "truncated");
    OK(H5Tenum_valueof(down, "n123", &value));
    assert_int_equal(value, 123);
    FAILS_WITH(H5Tenum_insert(up, "other", &value), "value redefinition");
    FAILS(H5Tenum_valueof(down, "other", &value));
    FAILS(H5Tset_size(up, 8));
    OK(H5Tenum_insert(up, "other", &(int){-1}));
    assert_int_equal(H5Tequal(up, down), 0);
    H5Tclose(up), H5Tclose(down);
}

TEST(nesting_has_a_limit)
{
    hid_t type = OK(H5Tcopy(H5T_NATIVE_INT));
    for (int i = 0; i < 64; i++) {
        hid_t outer = OK(H5Tvlen_create(type));
        H5Tclose(type);
        type = outer;
    }
    FAILS_WITH(H5Tvlen_create(type), "64 deep");
    H5Tclose(decoded_copy(type));
    H5Tclose(type);
}

TEST(random_types_survive_encoding_and_files)
{
    for (uint64_t round = 0; round < 12; round++) {
        hid_t access = H5Pcreate(H5P_FILE_ACCESS), creation = H5Pcreate(H5P_FILE_CREATE);
        OK(H5Pset_libver_bounds(access, (H5F_libver_t)(round % 4), H5F_LIBVER_LATEST));
        OK(H5Pset_sizes(creation, round % 3 ? 8 : 4, 8));
        hid_t file = OK(H5Fcreate("types.h5", H5F_ACC_TRUNC, creation, access));
        for (int pass = 0; pass < 2; pass++) {
            uint64_t seed = round;
            for (char name[] = "a"; *name <= 'z'; ++*name) {
                hid_t type = random_type(&seed, 3);
                hid_t other = pass ? OK(H5Topen2(file, name, H5P_DEFAULT)) : decoded_copy(type);
                assert_true(H5Tequal(type, other) > 0);
                if (!pass)
                    OK(H5Tcommit2(file, name, type, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
                H5Tclose(type), H5Tclose(other);
            }
            OK(H5Fclose(file));
            file = pass ? H5I_INVALID_HID : OK(H5Fopen("types.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
        }
        H5Pclose(access), H5Pclose(creation);
    }
}

TEST(damaged_encodings_give_a_type_or_an_error)
{
    static uint8_t bytes[1 << 22];
    unsigned nrefused = 0;
    for (uint64_t round = 0; round < 3000; round++) {
        uint64_t seed = round;
        hid_t type = random_type(&seed, 2), decoded;
        size_t nbytes = 0;
        OK(H5Tencode(type, NULL, &nbytes));
        OK(H5Tencode(type, bytes, &nbytes));
        bytes[random_below(&seed, nbytes)] ^= (uint8_t)(1 << random_below(&seed, 8));
        H5E_BEGIN_TRY
        decoded = H5Tdecode(bytes);
        H5E_END_TRY
        nrefused += decoded < 0;
        if (decoded >= 0)
            assert_true(H5Tget_size(decoded) > 0 && H5Tclose(decoded) >= 0);
        memset(bytes, 0, nbytes);
        H5Tclose(type);
    }
    assert_in_range(nrefused, 300, 2700);
}

TEST(a_complex_number_reads_as_a_compound)
{
    uint8_t bytes[64] = {3, 0, 0x5b, 1, 0, 0, 16};
    uint8_t part[32];
    OK(H5Tencode(H5T_IEEE_F64LE, part, &(size_t){sizeof part}));
    memcpy(bytes + 10, part + 2, 20);
    hid_t complex = OK(H5Tdecode(bytes)), expected = OK(H5Tcreate(H5T_COMPOUND, 16));
    OK(H5Tinsert(expected, "r", 0, H5T_IEEE_F64LE));
    OK(H5Tinsert(expected, "i", 8, H5T_IEEE_F64LE));
    assert_true(H5Tequal(complex, expected) > 0);
    bytes[2] = 0x6b;
    FAILS_WITH(H5Tdecode(bytes), "version 6");
    H5Tclose(complex), H5Tclose(expected);
}

TEST(committing_follows_the_rules)
{
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    OK(H5Pset_libver_bounds(access, H5F_LIBVER_EARLIEST, H5F_LIBVER_V110));
    hid_t file = OK(H5Fcreate("named.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access));
    hid_t type = OK(H5Tcopy(H5T_VAX_F32)), empty = OK(H5Tcreate(H5T_COMPOUND, 4)), newer = OK(H5Tcopy(H5T_STD_REF));
    FAILS_WITH(H5Tcommit1(file, "a", H5T_NATIVE_INT), "immutable");
    FAILS_WITH(H5Tcommit1(file, "a", empty), "no members");
    FAILS_WITH(H5Tcommit1(file, "a", newer), "version bounds");
    FAILS(H5Tflush(type));
    OK(H5Tcommit_anon(file, type, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Olink(type, file, "a", H5P_DEFAULT, H5P_DEFAULT));
    FAILS_WITH(H5Tcommit1(file, "b", type), "already committed");
    FAILS(H5Tset_ebias(type, 1));
    OK(H5Tflush(type));
    OK(H5Trefresh(type));
    OK(H5Pclose(OK(H5Tget_create_plist(type))));
    OK(H5Tclose(type));
    type = OK(H5Topen1(file, "a"));
    hid_t space = H5Screate(H5S_SCALAR);
    hid_t dataset = OK(H5Dcreate2(file, "d", type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)),
          copy = OK(H5Tcopy(dataset));
    assert_true(H5Tcommitted(type) > 0 && H5Tcommitted(copy) == 0 && H5Tequal(copy, H5T_VAX_F32) > 0);
    FAILS(H5Topen2(file, "d", H5P_DEFAULT));
    H5Tclose(copy), H5Dclose(dataset), H5Sclose(space), H5Tclose(type), H5Tclose(empty), H5Tclose(newer);
    H5Pclose(access), H5Fclose(file);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(predefined_types_cannot_change),
        cmocka_unit_test(numbers_keep_their_bits_within_their_size),
        cmocka_unit_test(a_refused_change_leaves_a_float_as_it_was),
        cmocka_unit_test(strings_change_between_fixed_and_variable),
        cmocka_unit_test(compounds_check_and_pack_their_members),
        cmocka_unit_test(enumerations_find_names_and_values_in_any_order),
        cmocka_unit_test(nesting_has_a_limit),
        cmocka_unit_test(random_types_survive_encoding_and_files),
        cmocka_unit_test(damaged_encodings_give_a_type_or_an_error),
        cmocka_unit_test(a_complex_number_reads_as_a_compound),
        cmocka_unit_test(committing_follows_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
