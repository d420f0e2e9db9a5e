/* Extents, and what the H5S calls and the buffer calls do with bad arguments. */
#include "check.h"

static const hsize_t zeros[H5S_MAX_RANK + 1], ones[] = {1, 1};

TEST(extents_are_kept_and_compared)
{
    hid_t space = OK(H5Screate(H5S_SIMPLE)), scalar = OK(H5Screate(H5S_SCALAR)), null = OK(H5Screate(H5S_NULL));
    assert_int_equal(H5Sget_simple_extent_npoints(scalar), 1);
    assert_int_equal(H5Sget_simple_extent_npoints(null), 0);
    assert_int_equal(H5Sis_simple(null), 0);
    assert_int_equal(H5Sextent_equal(scalar, null), 0);
    OK(H5Sset_extent_simple(space, 2, (hsize_t[]){3, 4}, (hsize_t[]){H5S_UNLIMITED, 5}));
    hsize_t found[4];
    assert_int_equal(H5Sget_simple_extent_dims(space, found, found + 2), 2);
    assert_memory_equal(found, ((hsize_t[]){3, 4, H5S_UNLIMITED, 5}), sizeof found);
    assert_int_equal(H5Sget_select_npoints(space), 12);
    OK(H5Sextent_copy(null, space));
    assert_int_equal(H5Sextent_equal(null, space), 1);

    OK(H5Sselect_elements(space, H5S_SELECT_SET, 1, (hsize_t[]){2, 3}));
    OK(H5Sselect_copy(null, space));
    assert_int_equal(H5Sget_select_elem_npoints(null), 1);
    FAILS(H5Sselect_copy(scalar, space));
    OK(H5Sset_extent_simple(space, 2, (hsize_t[]){2, 4}, NULL));
    assert_int_equal(H5Sget_select_type(space), H5S_SEL_POINTS);
    assert_int_equal(H5Sselect_valid(space), 0);
    OK(H5Sset_extent_simple(space, 3, (hsize_t[]){2, 4, 2}, NULL));
    assert_int_equal(H5Sget_select_npoints(space), 16);
    OK(H5Sset_extent_none(space));
    assert_int_equal(H5Sget_simple_extent_type(space), H5S_NULL);
    assert_int_equal(H5Sget_simple_extent_ndims(space), 0);
}

TEST(a_regular_hyperslab_is_returned_as_it_was_given)
{
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){50, 50}, NULL));
    const hsize_t given[] = {1, 2, 3, 9, 4, 1, 3, 2};
    hsize_t found[8];
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, given, given + 2, given + 4, given + 6));
    hid_t copy = OK(H5Scopy(space));
    OK(H5Sget_regular_hyperslab(copy, found, found + 2, found + 4, found + 6));
    assert_memory_equal(found, given, sizeof found);
    assert_int_equal(H5Sget_select_hyper_nblocks(copy), 4);
    OK(H5Sget_select_hyper_blocklist(copy, 2, 2, found));
    assert_memory_equal(found, ((hsize_t[]){7, 2, 9, 3, 10, 2, 12, 3}), sizeof found);
}

TEST(impossible_sizes_are_refused)
{
    const hsize_t huge[] = {(hsize_t)1 << 40, (hsize_t)1 << 40}, last[] = {H5S_UNLIMITED - 2, 0};
    FAILS(H5Screate(H5S_NO_CLASS));
    FAILS(H5Screate_simple(-1, zeros, NULL));
    FAILS(H5Screate_simple(1, NULL, NULL));
    FAILS_WITH(H5Screate_simple(H5S_MAX_RANK + 1, zeros, NULL), "at most 32");
    FAILS_WITH(H5Screate_simple(1, ones, zeros), "maxdims is smaller");
    FAILS(H5Screate_simple(1, (hsize_t[]){H5S_UNLIMITED}, NULL));
    hid_t vast = OK(H5Screate_simple(2, huge, NULL));
    FAILS_WITH(H5Sget_simple_extent_npoints(vast), "more elements");
    FAILS_WITH(H5Sget_select_npoints(vast), "more elements");
    OK(H5Sclose(vast));
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){4, 4}, NULL)), scalar = OK(H5Screate(H5S_SCALAR));
    FAILS_WITH(H5Sselect_hyperslab(space, H5S_SELECT_SET, zeros, NULL, huge, NULL), "beyond");
    FAILS_WITH(H5Sselect_hyperslab(space, H5S_SELECT_SET, last, NULL, (hsize_t[]){5, 1}, NULL), "beyond");
    FAILS_WITH(H5Sselect_hyperslab(space, H5S_SELECT_SET, zeros, ones, (hsize_t[]){2, 2}, (hsize_t[]){2, 1}),
               "overlap");
    FAILS_WITH(H5Sselect_hyperslab(space, H5S_SELECT_SET, zeros, zeros, ones, NULL), "stride");
    FAILS(H5Sselect_hyperslab(space, H5S_SELECT_APPEND, zeros, NULL, ones, NULL));
    FAILS(H5Sselect_hyperslab(space, H5S_SELECT_SET, NULL, NULL, ones, NULL));
    FAILS(H5Sselect_hyperslab(scalar, H5S_SELECT_SET, zeros, NULL, ones, NULL));
    FAILS(H5Sselect_elements(space, H5S_SELECT_OR, 1, zeros));
    FAILS(H5Sselect_elements(space, H5S_SELECT_SET, 0, zeros));
    FAILS(H5Sselect_elements(space, H5S_SELECT_SET, SIZE_MAX, zeros));
    FAILS(H5Sselect_elements(scalar, H5S_SELECT_SET, 1, zeros));
    FAILS(H5Soffset_simple(scalar, NULL));
    FAILS(H5Sselect_intersect_block(space, ones, zeros));
    FAILS(H5Scombine_select(space, H5S_SELECT_OR, space));
    FAILS(H5Sget_select_bounds(space, NULL, NULL));
    FAILS(H5Sis_regular_hyperslab(space));
    FAILS(H5Ssel_iter_create(space, 0, 0));
    FAILS(H5Ssel_iter_create(space, 1, 8));
    FAILS(H5Ssel_iter_close(space));
    assert_int_equal(H5Sget_select_npoints(space), 16);
    OK(H5Sclose(space));
    FAILS_WITH(H5Sget_select_npoints(space), "not a dataspace");
    FAILS(H5Sclose(H5T_NATIVE_INT));
}

TEST(version_bounds_limit_the_encodings)
{
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){(hsize_t)1 << 40}, NULL)), old = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(old, H5F_LIBVER_EARLIEST, H5F_LIBVER_V110));
    const hsize_t far[] = {(hsize_t)1 << 35};
    uint8_t bytes[200];
    size_t nbytes = sizeof bytes;
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, far, NULL, ones, NULL));
    OK(H5Sencode2(space, bytes, &nbytes, old));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_OR, zeros, NULL, (hsize_t[]){2}, NULL));
    FAILS_WITH(H5Sencode2(space, bytes, &nbytes, old), "version bounds");
    OK(H5Sencode1(space, bytes, &nbytes));
    assert_int_equal(H5Sselect_shape_same(OK(H5Sdecode(bytes)), space), 1);
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 1, far));
    FAILS_WITH(H5Sencode2(space, bytes, &nbytes, old), "version bounds");
    OK(H5Sencode2(space, bytes, &nbytes, H5P_DEFAULT));

    /* The message type, the versions, the rank and the selection's type and number width. */
    static const size_t fields[] = {0, 1, 7, 8, 31, 35, 39, 40};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        bytes[fields[i]] ^= 0x40;
        FAILS(H5Sdecode(bytes));
        bytes[fields[i]] ^= 0x40;
    }
    FAILS(H5Sdecode(NULL));
}

static herr_t
stop_at_three(void *element, hid_t type, unsigned rank, const hsize_t *point, void *space)
{
    assert_true(type == H5T_NATIVE_INT && rank == 1);
    *(int *)element = 1;
    if (point[0] == 0)
        OK(H5Sclose(*(hid_t *)space));
    return point[0] == 3 ? 42 : 0;
}

static herr_t
supply_too_much(const void **bytes, size_t *nbytes, void *data)
{
    *bytes = data;
    *nbytes = 7 * sizeof(int);
    return 0;
}

TEST(buffer_calls_obey_their_callbacks)
{
    int values[8] = {0};
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){6}, NULL));
    FAILS_WITH(H5Dscatter(supply_too_much, values, H5T_NATIVE_INT, space, values), "28 bytes");
    FAILS_WITH(H5Dgather(space, values, H5T_NATIVE_INT, 8, values, NULL, NULL), "too small");
    FAILS(H5Dgather(space, values, H5T_NATIVE_INT, 3, values, NULL, NULL));
    FAILS(H5Diterate(NULL, H5T_NATIVE_INT, space, stop_at_three, NULL));
    assert_int_equal(H5Diterate(values, H5T_NATIVE_INT, space, stop_at_three, &space), 42);
    assert_memory_equal(values, ((int[]){1, 1, 1, 1, 0, 0, 0, 0}), sizeof values);
}

TEST(each_filled_string_has_memory_of_its_own)
{
    hid_t text = OK(H5Tcopy(H5T_C_S1)), space = OK(H5Screate_simple(1, (hsize_t[]){2}, NULL));
    OK(H5Tset_size(text, H5T_VARIABLE));
    const char *value = "word";
    char *strings[2];
    OK(H5Dfill(&value, text, strings, text, space));
    assert_string_equal(strings[1], value);
    assert_true(strings[0] != strings[1] && strings[0] != value);
    OK(H5Treclaim(text, space, H5P_DEFAULT, strings));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(extents_are_kept_and_compared),
        cmocka_unit_test(a_regular_hyperslab_is_returned_as_it_was_given),
        cmocka_unit_test(impossible_sizes_are_refused),
        cmocka_unit_test(version_bounds_limit_the_encodings),
        cmocka_unit_test(buffer_calls_obey_their_callbacks),
        cmocka_unit_test(each_filled_string_has_memory_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
