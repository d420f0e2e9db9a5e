/* Converting elements: numbers, strings, enumerations, compounds, variable-length data, references and transforms. */
#include <math.h>

#include "check.h"

/* Converts one value through each of the types in turn, and yields it as the C type of the last. */
#define THROUGH(from_type, value, to_type, ...) \
    (*(to_type *)through(&(from_type){value}, (hid_t[]){__VA_ARGS__}, COUNT_OF(((hid_t[]){__VA_ARGS__}))))

static void *
through(const void *value, const hid_t *types, size_t count)
{
    static long double element[4];
    memcpy(element, value, H5Tget_size(types[0]));
    for (size_t i = 1; i < count; i++)
        OK(H5Tconvert(types[i - 1], types[i], 1, element, NULL, H5P_DEFAULT));
    return element;
}

static hid_t
dataset_of(hid_t file, const char *name, hid_t type, hsize_t count)
{
    hid_t space = H5Screate_simple(1, &count, NULL);
    hid_t dataset = OK(H5Dcreate2(file, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    H5Sclose(space);
    return dataset;
}

static void
reclaim(hid_t type, hsize_t count, hid_t transfer, void *elements)
{
    hid_t space = H5Screate_simple(1, &count, NULL);
    OK(H5Treclaim(type, space, transfer, elements));
    H5Sclose(space);
}

TEST(numbers_at_the_edges)
{
    hid_t d = H5T_NATIVE_DOUBLE, f = H5T_NATIVE_FLOAT, i = H5T_NATIVE_INT;
    assert_int_equal(THROUGH(int, 300, int8_t, i, H5T_NATIVE_INT8), 127);
    assert_int_equal(THROUGH(int, -1, uint64_t, i, H5T_NATIVE_UINT64), 0);
    assert_int_equal(THROUGH(float, 0x1p31f, int, f, i), INT32_MAX);
    assert_int_equal(THROUGH(double, -1e-9, int, d, H5T_IEEE_F64BE, i), 0);
    assert_int_equal(THROUGH(double, -1e-9, int, d, H5T_VAX_F64, i), 0);
    assert_int_equal(THROUGH(double, NAN, int, d, H5T_IEEE_F64BE, i), 0);
    assert_int_equal(THROUGH(int, -217, unsigned, i, H5T_IEEE_F16LE, H5T_NATIVE_UINT), 0);
    assert_true(THROUGH(int, 81224, float, i, H5T_IEEE_F16BE, f) == INFINITY);
    assert_true(THROUGH(double, -1e39, float, d, f) == -INFINITY);
    assert_true(THROUGH(double, 0x1.ffffp-15, double, d, H5T_IEEE_F16BE, d) == 0x1p-14);
    assert_true(THROUGH(double, 1 + 0x1p-24, float, d, f) == 1);
    assert_true(THROUGH(double, 1 + 0x1p-24, float, d, H5T_IEEE_F32BE, f) == 1 + 0x1p-23f);
    assert_true(THROUGH(int64_t, INT64_MIN + 513, double, H5T_NATIVE_INT64, d) == (double)(INT64_MIN + 513));
    assert_true(THROUGH(uint64_t, UINT64_MAX, double, H5T_NATIVE_UINT64, d) == 0x1p64);
}

TEST(wide_and_odd_integers_keep_their_values)
{
    hid_t wide = OK(H5Tcopy(H5T_STD_I64BE));
    OK(H5Tset_precision(wide, 150));
    OK(H5Tset_offset(wide, 61));
    OK(H5Tset_pad(wide, H5T_PAD_ONE, H5T_PAD_ONE));
    for (uint64_t seed = 1, round = 0; round < 2000; round++) {
        int64_t whole = (int64_t)random_next(&seed) >> round % 64;
        double real = (double)whole * 0x1p80;
        assert_int_equal(THROUGH(int64_t, whole, int64_t, H5T_NATIVE_INT64, wide, H5T_NATIVE_INT64), whole);
        assert_true(THROUGH(double, real, double, H5T_NATIVE_DOUBLE, wide, H5T_NATIVE_DOUBLE) == real);
    }
    assert_true(THROUGH(double, 1e99, double, H5T_NATIVE_DOUBLE, wide, H5T_NATIVE_DOUBLE) == 0x1p149);
    H5Tclose(wide);
}

TEST(long_buffers_grow_and_shrink_in_place)
{
    enum {
        COUNT = 100003
    };
    const hid_t types[] = {H5T_NATIVE_SHORT, H5T_IEEE_F64BE,   H5T_NATIVE_INT64,   H5T_NATIVE_DOUBLE,
                           H5T_STD_I32BE,    H5T_NATIVE_FLOAT, H5T_NATIVE_LDOUBLE, H5T_NATIVE_SHORT};
    char *memory = malloc(COUNT * sizeof(long double) + 1);
    for (int i = 0; i < COUNT; i++)
        memcpy(memory + 1 + i * sizeof(short), &(short){(short)(i * 7)}, sizeof(short));
    for (size_t i = 1; i < COUNT_OF(types); i++)
        OK(H5Tconvert(types[i - 1], types[i], COUNT, memory + 1, NULL, H5P_DEFAULT));
    for (int i = 0; i < COUNT; i++)
        assert_memory_equal(memory + 1 + i * sizeof(short), &(short){(short)(i * 7)}, sizeof(short));
    free(memory);
}

static H5T_conv_ret_t
name_exception(H5T_conv_except_t exception, hid_t from, hid_t to, void *source, void *target, void *answer)
{
    assert_true(source && H5Tget_class(from) == H5T_FLOAT && H5Tequal(to, H5T_NATIVE_INT) > 0);
    *(int *)target = 1000 + (int)exception;
    return *(H5T_conv_ret_t *)answer;
}

TEST(exceptions_reach_the_program)
{
    hid_t transfer = H5Pcreate(H5P_DATASET_XFER);
    H5T_conv_ret_t answer = H5T_CONV_HANDLED;
    OK(H5Pset_type_conv_cb(transfer, name_exception, &answer));
    const double given[] = {3, 2.5, 1e10, -1e10, INFINITY, -INFINITY, NAN};
    const int expected[2][7] = {{3, 1003, 1000, 1001, 1000, 1001, 1003}, {3, 1003, 1000, 1001, 1004, 1005, 1006}};
    double values[7];
    for (int is_foreign = 0; is_foreign < 2; is_foreign++) {
        hid_t type = is_foreign ? H5T_VAX_F64 : H5T_NATIVE_DOUBLE;
        memcpy(values, given, sizeof values);
        OK(H5Tconvert(H5T_NATIVE_DOUBLE, type, 7, values, NULL, H5P_DEFAULT));
        OK(H5Tconvert(type, H5T_NATIVE_INT, 7, values, NULL, transfer));
        assert_memory_equal(values, expected[is_foreign], sizeof expected[0]);
    }
    answer = H5T_CONV_ABORT;
    FAILS(H5Tconvert(H5T_NATIVE_DOUBLE, H5T_NATIVE_INT, 1, (double[]){0.5}, NULL, transfer));
    H5Pclose(transfer);
}

TEST(strings_are_cut_and_padded)
{
    hid_t terminated = OK(H5Tcreate(H5T_STRING, 4)), spaced = OK(H5Tcopy(H5T_FORTRAN_S1));
    OK(H5Tset_size(spaced, 6));
    char text[] = "abcdefg h   ";
    OK(H5Tconvert(spaced, terminated, 2, text, NULL, H5P_DEFAULT));
    assert_memory_equal(text, "abc\0g h\0", 8);
    OK(H5Tconvert(terminated, spaced, 2, text, NULL, H5P_DEFAULT));
    assert_string_equal(text, "abc   g h   ");
    OK(H5Tset_cset(spaced, H5T_CSET_UTF8));
    FAILS(H5Tconvert(terminated, spaced, 1, text, NULL, H5P_DEFAULT));
    FAILS_WITH(H5Tconvert(terminated, H5T_NATIVE_INT, 1, text, NULL, H5P_DEFAULT), "string to an integer");
    H5Tclose(terminated), H5Tclose(spaced);
}

TEST(enumerations_convert_by_name)
{
    hid_t small = OK(H5Tenum_create(H5T_NATIVE_INT8)), large = OK(H5Tenum_create(H5T_NATIVE_INT));
    OK(H5Tenum_insert(small, "red", &(int8_t){-3}));
    OK(H5Tenum_insert(large, "blue", &(int){-3}));
    OK(H5Tenum_insert(large, "red", &(int){500}));
    assert_int_equal(THROUGH(int8_t, -3, int, small, large), 500);
    assert_int_equal(THROUGH(int8_t, 9, int, small, large), -1);
    assert_true(THROUGH(int8_t, -3, double, small, H5T_NATIVE_DOUBLE) == -3);
    FAILS(H5Tconvert(large, small, 1, &(int){500}, NULL, H5P_DEFAULT));
    H5Tclose(small), H5Tclose(large);
}

TEST(compounds_pair_members_by_name_and_keep_the_rest)
{
    enum {
        COUNT = 1500
    };
    static struct before {
        short pair[2];
        int dropped;
        double x;
        char c;
    } before[2 * COUNT];
    static struct after {
        char c, unlisted;
        int kept;
        int64_t pair[2];
        float x;
    } background[COUNT];
    hid_t inner[2], outer[2], pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = OK(H5Tarray_create2(i ? H5T_NATIVE_INT64 : H5T_NATIVE_SHORT, 1, (hsize_t[]){2}));
        inner[i] = OK(H5Tcreate(H5T_COMPOUND, H5Tget_size(pair[i])));
        OK(H5Tinsert(inner[i], "pair", 0, pair[i]));
        outer[i] = OK(H5Tcreate(H5T_COMPOUND, i ? sizeof *background : sizeof *before));
        OK(H5Tinsert(outer[i], "inner", i ? offsetof(struct after, pair) : 0, inner[i]));
        OK(H5Tinsert(outer[i], i ? "kept" : "dropped", 4, H5T_NATIVE_INT));
        OK(H5Tinsert(outer[i], "x", i ? offsetof(struct after, x) : offsetof(struct before, x),
                     i ? H5T_NATIVE_FLOAT : H5T_NATIVE_DOUBLE));
        OK(H5Tinsert(outer[i], "c", i ? 0 : offsetof(struct before, c), H5T_NATIVE_CHAR));
    }
    for (int i = 0; i < COUNT; i++) {
        before[i] = (struct before){{(short)i, (short)-i}, 9, i / 4.0, (char)i};
        background[i] = (struct after){.unlisted = 5, .kept = 2 * i};
    }
    OK(H5Tconvert(outer[0], outer[1], COUNT, before, background, H5P_DEFAULT));
    for (int i = 0; i < COUNT; i++) {
        struct after got;
        memcpy(&got, (char *)before + i * sizeof got, sizeof got);
        assert_true(got.c == (char)i && got.unlisted == 5 && got.kept == 2 * i);
        assert_true(got.pair[0] == i && got.pair[1] == -i && got.x == i / 4.0);
    }
    for (int i = 0; i < 2; i++)
        H5Tclose(pair[i]), H5Tclose(inner[i]), H5Tclose(outer[i]);
}

static void *
counted_allocate(size_t nbytes, void *count)
{
    ++*(int *)count;
    return malloc(nbytes);
}

static void
counted_free(void *memory, void *count)
{
    --*(int *)count;
    free(memory);
}

TEST(nested_sequences_are_stored_replaced_and_reclaimed)
{
    hid_t file = OK(H5Fcreate("sequences.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t string = OK(H5Tcreate(H5T_STRING, H5T_VARIABLE)), strings = OK(H5Tvlen_create(string));
    hid_t dataset = dataset_of(file, "d", strings, 2), transfer = H5Pcreate(H5P_DATASET_XFER);
    static char large[20000];
    memset(large, 'x', sizeof large - 1);
    hvl_t written[] = {{3, (char *[]){large, "", NULL}}, {0, NULL}}, read[2];
    for (int i = 0; i < 200; i++)
        OK(H5Dwrite(dataset, strings, H5S_ALL, H5S_ALL, H5P_DEFAULT, written));
    hsize_t file_nbytes;
    OK(H5Fget_filesize(file, &file_nbytes));
    assert_true(file_nbytes < 20 * sizeof large);
    int nlive = 0;
    OK(H5Pset_vlen_mem_manager(transfer, counted_allocate, &nlive, counted_free, &nlive));
    OK(H5Dread(dataset, strings, H5S_ALL, H5S_ALL, transfer, read));
    char **texts = read[0].p;
    assert_true(nlive == 3 && read[0].len == 3 && !read[1].len && !read[1].p && !texts[2]);
    assert_string_equal(texts[0], large);
    assert_string_equal(texts[1], "");
    reclaim(strings, 2, transfer, read);
    assert_int_equal(nlive, 0);
    H5Pclose(transfer), H5Dclose(dataset), H5Tclose(strings), H5Tclose(string), H5Fclose(file);
}

TEST(references_of_every_kind_come_back)
{
    for (size_t address_nbytes = 4; address_nbytes <= 8; address_nbytes += 4) {
        hid_t creation = H5Pcreate(H5P_FILE_CREATE);
        OK(H5Pset_sizes(creation, address_nbytes, 8));
        hid_t file = OK(H5Fcreate("references.h5", H5F_ACC_TRUNC, creation, H5P_DEFAULT));
        hid_t other = OK(H5Fcreate("other.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
        hid_t dataset = dataset_of(file, "new", H5T_STD_REF, 5), region = H5Dget_space(dataset);
        OK(H5Sselect_elements(region, H5S_SELECT_SET, 2, (hsize_t[]){3, 1}));
        H5R_ref_t written[5] = {0}, read[5];
        OK(H5Rcreate_object(file, "new", H5P_DEFAULT, &written[0]));
        OK(H5Rcreate_region(file, "new", region, H5P_DEFAULT, &written[1]));
        OK(H5Rcreate_attr(file, "new", "a", H5P_DEFAULT, &written[2]));
        OK(H5Rcreate_object(other, "/", H5P_DEFAULT, &written[3]));
        for (int i = 0; i < 2; i++)
            OK(H5Dwrite(dataset, H5T_STD_REF, H5S_ALL, H5S_ALL, H5P_DEFAULT, written));
        OK(H5Dread(dataset, H5T_STD_REF, H5S_ALL, H5S_ALL, H5P_DEFAULT, read));
        for (int i = 0; i < 3; i++)
            assert_true(H5Requal(&written[i], &read[i]) > 0);
        char name[16];
        OK(H5Rget_file_name(&read[3], name, sizeof name));
        assert_string_equal(name, "other.h5");
        assert_memory_equal(&read[4], &written[4], sizeof *read);
        reclaim(H5T_STD_REF, 5, H5P_DEFAULT, read);

        for (int i = 0; i < 2; i++) {
            hid_t type = i ? H5T_STD_REF_DSETREG : H5T_STD_REF_OBJ,
                  old = dataset_of(file, i ? "region" : "object", type, 1);
            hobj_ref_t reference[2] = {0}, again[2] = {0};
            OK(H5Rcreate(reference, file, "new", (H5R_type_t)i, i ? region : -1));
            OK(H5Dwrite(old, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, reference));
            OK(H5Dread(old, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, again));
            assert_memory_equal(reference, again, sizeof again);
            OK(H5Dread(old, H5T_STD_REF, H5S_ALL, H5S_ALL, H5P_DEFAULT, read));
            assert_true(H5Requal(&written[i], read) > 0);
            H5Rdestroy(read), H5Dclose(old);
        }
        reclaim(H5T_STD_REF, 5, H5P_DEFAULT, written);
        H5Sclose(region), H5Dclose(dataset), H5Pclose(creation), H5Fclose(other), H5Fclose(file);
        assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE), 0);
    }
}

static int ncommands[3];

/* Takes an opaque type of any size, and gives its first byte as a number by way of the library. */
static herr_t
first_byte(hid_t from, hid_t to, H5T_cdata_t *data, size_t count, size_t stride, size_t background_stride,
           void *elements, void *background, hid_t transfer)
{
    (void)background_stride, (void)background;
    if (data->command == H5T_CONV_INIT && H5Tget_size(from) == 7)
        return -1;
    ncommands[data->command]++;
    if (data->command != H5T_CONV_CONV)
        return 0;
    assert_int_equal(stride, 0);
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)elements)[i] = ((uint8_t *)elements)[i * H5Tget_size(from)];
    return H5Tconvert(H5T_NATIVE_UINT8, to, count, elements, NULL, transfer);
}

TEST(a_program_adds_and_removes_converters)
{
    hid_t three = OK(H5Tcreate(H5T_OPAQUE, 3)), seven = OK(H5Tcreate(H5T_OPAQUE, 7));
    hid_t from = OK(H5Tcreate(H5T_COMPOUND, 4)), to = OK(H5Tcreate(H5T_COMPOUND, 4));
    OK(H5Tinsert(from, "a", 1, three));
    OK(H5Tinsert(to, "a", 0, H5T_NATIVE_INT));
    H5T_cdata_t *data;
    OK(H5Tregister(H5T_PERS_SOFT, "first", H5T_NATIVE_OPAQUE, H5T_NATIVE_CHAR, first_byte));
    assert_true(H5Tfind(three, H5T_NATIVE_INT, &data) == first_byte && data->need_bkg == H5T_BKG_NO);
    uint8_t elements[] = {0, 5, 1, 1, 0, 200, 1, 1};
    OK(H5Tconvert(from, to, 2, elements, NULL, H5P_DEFAULT));
    assert_memory_equal(elements, ((int[]){5, 200}), sizeof elements);
    FAILS(H5Tconvert(seven, H5T_NATIVE_INT, 1, elements, NULL, H5P_DEFAULT));
    FAILS_WITH(H5Tregister(H5T_PERS_HARD, "refused", seven, H5T_NATIVE_INT, first_byte), "refuses");

    OK(H5Tregister(H5T_PERS_HARD, "low", H5T_NATIVE_UINT64, H5T_NATIVE_FLOAT, first_byte));
    assert_true(THROUGH(uint64_t, 0x0900000000000009, float, H5T_NATIVE_UINT64, H5T_NATIVE_FLOAT) == 9);
    OK(H5Tunregister(H5T_PERS_DONTCARE, NULL, -1, -1, first_byte));
    assert_memory_equal(ncommands, ((int[]){2, 2, 2}), sizeof ncommands);
    FAILS(H5Tconvert(from, to, 1, elements, NULL, H5P_DEFAULT));
    assert_int_equal(H5Tcompiler_conv(H5T_NATIVE_UINT64, H5T_NATIVE_FLOAT), 1);

    H5T_conv_t own = H5Tfind(H5T_NATIVE_UINT8, H5T_NATIVE_INT, &data);
    memcpy(elements, "\1\0\0\0\2\0\0", 8);
    OK(own(H5T_NATIVE_UINT8, H5T_NATIVE_INT, data, 2, 4, 0, elements, NULL, H5P_DEFAULT));
    assert_memory_equal(elements, ((int[]){1, 2}), sizeof elements);
    H5Tclose(from), H5Tclose(to), H5Tclose(three), H5Tclose(seven);
}

TEST(transforms_compute_in_the_type_of_the_elements)
{
    hid_t file = OK(H5Fcreate("transforms.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t dataset = dataset_of(file, "d", H5T_STD_I32BE, 3), transfer = H5Pcreate(H5P_DATASET_XFER);
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[]){-5, 0, 7}));
    static const struct {
        const char *expression;
        int whole[3];
        double real[3];
    } cases[] = {{"x/2*2", {-4, 0, 6}, {-5, 0, 7}},
                 {"1/2*x + 1/4.", {0, 0, 0}, {0.25, 0.25, 0.25}},
                 {" -(a - 1) * (b+x) / 4", {-15, 0, -21}, {-15, 0, -21}},
                 {"2.5e1", {25, 25, 25}, {25, 25, 25}}};
    int whole[3];
    double real[3];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OK(H5Pset_data_transform(transfer, cases[i].expression));
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, transfer, whole));
        OK(H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, transfer, real));
        for (size_t j = 0; j < 3; j++)
            assert_true(whole[j] == cases[i].whole[j] && real[j] == cases[i].real[j]);
    }
    OK(H5Pset_data_transform(transfer, "x/x"));
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, transfer, whole), "by zero");
    char deep[1000] = {0};
    const char *wrong[] = {"", "x+", "(x", "x)", "2x", "0x10", "x$", "1/0", memset(deep, '(', sizeof deep - 1)};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        FAILS(H5Pset_data_transform(transfer, wrong[i]));
    H5Pclose(transfer), H5Dclose(dataset), H5Fclose(file);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_at_the_edges),
        cmocka_unit_test(wide_and_odd_integers_keep_their_values),
        cmocka_unit_test(long_buffers_grow_and_shrink_in_place),
        cmocka_unit_test(exceptions_reach_the_program),
        cmocka_unit_test(strings_are_cut_and_padded),
        cmocka_unit_test(enumerations_convert_by_name),
        cmocka_unit_test(compounds_pair_members_by_name_and_keep_the_rest),
        cmocka_unit_test(nested_sequences_are_stored_replaced_and_reclaimed),
        cmocka_unit_test(references_of_every_kind_come_back),
        cmocka_unit_test(a_program_adds_and_removes_converters),
        cmocka_unit_test(transforms_compute_in_the_type_of_the_elements),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
