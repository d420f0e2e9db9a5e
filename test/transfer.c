/* Serial transfers that the random model does not reach: refusals, blobs, compounds, external files and threads. */
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>

#include "check.h"

static hid_t
make_dataset(hid_t file, const char *name, hid_t type, hsize_t count, hid_t dcpl)
{
    hid_t space = OK(H5Screate_simple(1, &count, NULL));
    hid_t dataset = OK(H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Sclose(space));
    return dataset;
}

enum layout {
    CONTIGUOUS,
    CHUNKED,
    FILTERED,
    COMPACT,
    NLAYOUTS
};

static hid_t
list_for(enum layout layout, hsize_t chunk)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    if (layout == CHUNKED || layout == FILTERED)
        OK(H5Pset_chunk(dcpl, 1, &chunk));
    if (layout == FILTERED)
        OK(H5Pset_deflate(dcpl, 1));
    if (layout == COMPACT)
        OK(H5Pset_layout(dcpl, H5D_COMPACT));
    return dcpl;
}

static hid_t
new_file(void)
{
    return OK(H5Fcreate("transfer.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
}

static hid_t
string_type(void)
{
    hid_t type = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(type, H5T_VARIABLE));
    return type;
}

TEST(a_bad_entry_is_named_and_nothing_is_written)
{
    int values[4] = {1, 2, 3, 4};
    hid_t file = new_file(), three = OK(H5Screate_simple(1, (hsize_t[]){3}, NULL)),
          five = OK(H5Screate_simple(1, (hsize_t[]){5}, NULL));
    hid_t a = make_dataset(file, "a", H5T_NATIVE_INT, 4, H5P_DEFAULT),
          b = make_dataset(file, "b", H5T_NATIVE_INT, 4, H5P_DEFAULT);
    const H5D_rw_multi_t bad[] = {
        {three, H5S_ALL, H5T_NATIVE_INT, H5S_ALL, {values}}, {b, five, H5T_NATIVE_INT, H5S_ALL, {values}},
        {b, H5S_ALL, H5T_C_S1, H5S_ALL, {values}},           {b, H5S_ALL, H5T_NATIVE_INT, three, {values}},
        {b, H5S_ALL, H5T_NATIVE_INT, H5S_ALL, {NULL}},       {b, H5S_BLOCK, H5T_NATIVE_INT, H5S_ALL, {values}},
        {b, H5S_PLIST, H5T_NATIVE_INT, H5S_ALL, {values}},   {b, H5S_ALL, H5T_NATIVE_INT, H5S_PLIST, {values}},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const H5D_rw_multi_t records[] = {{a, H5S_ALL, H5T_NATIVE_INT, H5S_ALL, {values}}, bad[i]};
        FAILS_WITH(H5Dwrite_multi(H5P_DEFAULT, 2, records), "entry 1");
    }
    FAILS_WITH(H5Dwrite_multi(H5P_DEFAULT, 2, NULL), "NULL");
    FAILS_WITH(H5Dread_multi(1, &a, NULL, NULL, NULL, H5P_DEFAULT, NULL), "mem_type_id");
    OK(H5Dwrite_multi(H5P_DEFAULT, 0, NULL));
    assert_int_equal(H5Dget_storage_size(a), 0);
    OK(H5Dclose(a) | H5Dclose(b) | H5Sclose(three) | H5Sclose(five));
    OK(H5Fclose(file));
}

TEST(two_entries_write_different_members_of_the_same_elements)
{
    enum {
        COUNT = 500
    };
    struct pair {
        int left;
        double right;
    } pairs[COUNT];
    int lefts[COUNT];
    double rights[COUNT];
    for (int i = 0; i < COUNT; i++)
        rights[i] = -(lefts[i] = i + 1);
    hid_t both = OK(H5Tcreate(H5T_COMPOUND, sizeof *pairs)), left = OK(H5Tcreate(H5T_COMPOUND, sizeof *lefts)),
          right = OK(H5Tcreate(H5T_COMPOUND, sizeof *rights));
    OK(H5Tinsert(both, "left", offsetof(struct pair, left), H5T_NATIVE_INT) |
       H5Tinsert(left, "left", 0, H5T_NATIVE_INT));
    OK(H5Tinsert(both, "right", offsetof(struct pair, right), H5T_NATIVE_DOUBLE) |
       H5Tinsert(right, "right", 0, H5T_NATIVE_DOUBLE));
    for (enum layout layout = CONTIGUOUS; layout < NLAYOUTS; layout++) {
        hid_t file = new_file(), dcpl = list_for(layout, 64), dataset = make_dataset(file, "pairs", both, COUNT, dcpl);
        const H5D_rw_multi_t records[] = {{dataset, H5S_ALL, left, H5S_ALL, {lefts}},
                                          {dataset, H5S_ALL, right, H5S_ALL, {rights}}};
        OK(H5Dwrite_multi(H5P_DEFAULT, 2, records));
        OK(H5Dread(dataset, both, H5S_ALL, H5S_ALL, H5P_DEFAULT, pairs));
        for (int i = 0; i < COUNT; i++)
            assert_true(pairs[i].left == i + 1 && pairs[i].right == -i - 1);
        OK(H5Dclose(dataset) | H5Pclose(dcpl));
        OK(H5Fclose(file));
    }
    OK(H5Tclose(both) | H5Tclose(left) | H5Tclose(right));
}

TEST(strings_stay_whole_when_a_later_entry_fails)
{
    const char *old[] = {"old", "older"}, *new[] = {"new", "newer"}, *other[] = {"other", "another"};
    char *read_back[2];
    hid_t file = new_file(), text = OK(H5Tcopy(H5T_C_S1)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Tset_size(text, H5T_VARIABLE) | H5Pset_external(dcpl, "no/such/folder", 0, H5F_UNLIMITED));
    hid_t strings = make_dataset(file, "strings", text, 2, H5P_DEFAULT);
    hid_t others = make_dataset(file, "others", text, 2, H5P_DEFAULT);
    hid_t unreachable = make_dataset(file, "unreachable", H5T_NATIVE_INT, 1, dcpl);
    OK(H5Dwrite(strings, text, H5S_ALL, H5S_ALL, H5P_DEFAULT, old));
    const H5D_rw_multi_t records[] = {{strings, H5S_ALL, text, H5S_ALL, {new}},
                                      {unreachable, H5S_ALL, H5T_NATIVE_INT, H5S_ALL, {&(int){1}}}};
    FAILS_WITH(H5Dwrite_multi(H5P_DEFAULT, 2, records), "no/such/folder");
    OK(H5Dwrite(others, text, H5S_ALL, H5S_ALL, H5P_DEFAULT, other));
    OK(H5Dread(strings, text, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_back));
    for (int i = 0; i < 2; i++) {
        assert_string_equal(read_back[i], new[i]);
        OK(H5free_memory(read_back[i]));
    }
    OK(H5Dclose(strings) | H5Dclose(others) | H5Dclose(unreachable) | H5Tclose(text) | H5Pclose(dcpl));
    OK(H5Fclose(file));
}

TEST(strings_survive_fill_values_and_points_that_come_twice)
{
    const char *fill = "unset", *first[] = {"one", "two", "three"}, *second[] = {"four", "five", "six"};
    const char *expected[] = {"unset", "five", "unset", "unset", "six", "unset"};
    hid_t type = string_type(), space = OK(H5Screate_simple(1, (hsize_t[]){6}, NULL));
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 3, (hsize_t[]){4, 1, 4}));
    for (enum layout layout = CONTIGUOUS; layout < NLAYOUTS; layout++) {
        hid_t file = new_file(), dcpl = list_for(layout, 2);
        OK(H5Pset_fill_value(dcpl, type, &fill));
        hid_t dataset = make_dataset(file, "strings", type, 6, dcpl);
        OK(H5Dwrite(dataset, type, H5S_BLOCK, space, H5P_DEFAULT, first));
        OK(H5Dwrite(dataset, type, H5S_BLOCK, space, H5P_DEFAULT, second));
        char *strings[6];
        OK(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, strings));
        for (size_t i = 0; i < 6; i++) {
            assert_string_equal(strings[i], expected[i]);
            H5free_memory(strings[i]);
        }
        OK(H5Dclose(dataset) | H5Pclose(dcpl));
        OK(H5Fclose(file));
    }
    OK(H5Tclose(type) | H5Sclose(space));
}

TEST(deleting_strings_gives_their_space_back)
{
    enum {
        COUNT = 200
    };
    static char text[1000];
    const char *strings[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        strings[i] = memset(text, 'x', sizeof text - 1);
    hid_t file = new_file(), type = string_type();
    for (int round = 0; round < 40; round++) {
        hid_t dcpl = list_for(round % NLAYOUTS, 32), dataset = make_dataset(file, "strings", type, COUNT, dcpl);
        OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, strings));
        OK(H5Dclose(dataset) | H5Pclose(dcpl));
        OK(H5Fflush(file, H5F_SCOPE_LOCAL));
        OK(H5Ldelete(file, "strings", H5P_DEFAULT));
    }
    OK(H5Tclose(type) | H5Fclose(file));
    struct stat status;
    OK(stat("transfer.h5", &status));
    assert_in_range(status.st_size, 0, 3 * COUNT * sizeof text);
}

TEST(a_dataset_without_storage_reads_as_zero_bytes)
{
    hid_t file = new_file(), stored = OK(H5Tenum_create(H5T_STD_I16BE)), native = OK(H5Tenum_create(H5T_NATIVE_INT));
    OK(H5Tenum_insert(stored, "seven", (uint8_t[]){0, 7}) | H5Tenum_insert(native, "seven", &(int){7}));
    hid_t dataset = make_dataset(file, "unwritten", stored, 2, H5P_DEFAULT);
    int values[2] = {5, 5};
    OK(H5Dread(dataset, native, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    assert_true(values[0] == 0 && values[1] == 0);
    OK(H5Dclose(dataset) | H5Tclose(stored) | H5Tclose(native));
    OK(H5Fclose(file));
}

TEST(a_growing_index_leaves_little_space_unused)
{
    enum {
        COUNT = 200000
    };
    int *values = calloc(COUNT, sizeof *values);
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), dcpl = list_for(CHUNKED, 1);
    OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
    hid_t file = OK(H5Fcreate("transfer.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){COUNT}, (hsize_t[]){H5S_UNLIMITED}));
    hid_t dataset = OK(H5Dcreate2(file, "values", H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    hsize_t nbytes;
    OK(H5Fflush(file, H5F_SCOPE_LOCAL) | H5Fget_filesize(file, &nbytes));
    assert_in_range(OK(H5Fget_freespace(file)), 0, nbytes / 30);
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Pclose(dcpl) | H5Pclose(fapl));
    OK(H5Fclose(file));
    free(values);
}

TEST(external_files_lie_end_to_end)
{
    short values[10] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, raw[6];
    hid_t file = new_file(), dcpl = list_for(CONTIGUOUS, 0), dxpl = OK(H5Pcreate(H5P_DATASET_XFER));
    OK(H5Pset_external(dcpl, "first.raw", 2, 3 * sizeof(short)));
    OK(H5Pset_external(dcpl, "second.raw", 0, 9 * sizeof(short)));
    hid_t dataset = make_dataset(file, "outside", H5T_NATIVE_SHORT, 12, dcpl);
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_SHORT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (short[12]){0}), "first.raw");
    OK(H5Pset_dataset_io_hyperslab_selection(dxpl, 1, H5S_SELECT_SET, (hsize_t[]){0}, NULL, (hsize_t[]){9}, NULL));
    OK(H5Dwrite(dataset, H5T_NATIVE_SHORT, H5S_BLOCK, H5S_PLIST, dxpl, values));
    FILE *second = fopen("second.raw", "rb");
    assert_true(second && fread(raw, sizeof *raw, 6, second) == 6 && fclose(second) == 0);
    assert_memory_equal(raw, values + 3, sizeof raw);
    int read_back[12];
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_back));
    for (int i = 0; i < 12; i++)
        assert_int_equal(read_back[i], i < 9 ? i : 0);
    OK(H5Dclose(dataset) | H5Pclose(dcpl) | H5Pclose(dxpl));
    OK(H5Fclose(file));
}

enum {
    LONG_COUNT = 3000017
};

struct reader {
    hid_t dataset, type;
    size_t nwrong;
};

static void *
read_long_dataset(void *data)
{
    struct reader *reader = data;
    const bool is_int = H5Tequal(reader->type, H5T_NATIVE_INT) > 0;
    double *values = calloc(LONG_COUNT, sizeof *values);
    reader->nwrong = H5Dread(reader->dataset, reader->type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0;
    for (int i = 0; i < LONG_COUNT; i++)
        reader->nwrong += (is_int ? ((int *)values)[i] : values[i]) != i % 100003;
    free(values);
    return NULL;
}

TEST(long_transfers_are_right_with_workers_and_threads)
{
    int *values = calloc(LONG_COUNT, sizeof *values);
    for (int i = 0; i < LONG_COUNT; i++)
        values[i] = i % 100003;
    hid_t file = new_file();
    struct reader readers[2 * COMPACT];
    pthread_t threads[COUNT_OF(readers)];
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        hid_t dcpl = list_for(i / 2, 400000);
        readers[i] = (struct reader){
            make_dataset(file, (char[]){(char)('a' + i), 0}, i % 2 ? H5T_STD_I64BE : H5T_NATIVE_INT, LONG_COUNT, dcpl),
            i % 2 ? H5T_NATIVE_DOUBLE : H5T_NATIVE_INT, 0};
        OK(H5Dwrite(readers[i].dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) | H5Pclose(dcpl));
        assert_int_equal(pthread_create(&threads[i], NULL, read_long_dataset, &readers[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(readers[i].nwrong, 0);
        OK(H5Dclose(readers[i].dataset));
    }
    OK(H5Fclose(file));
    free(values);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_entry_is_named_and_nothing_is_written),
        cmocka_unit_test(two_entries_write_different_members_of_the_same_elements),
        cmocka_unit_test(strings_stay_whole_when_a_later_entry_fails),
        cmocka_unit_test(strings_survive_fill_values_and_points_that_come_twice),
        cmocka_unit_test(deleting_strings_gives_their_space_back),
        cmocka_unit_test(a_dataset_without_storage_reads_as_zero_bytes),
        cmocka_unit_test(a_growing_index_leaves_little_space_unused),
        cmocka_unit_test(external_files_lie_end_to_end),
        cmocka_unit_test(long_transfers_are_right_with_workers_and_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
