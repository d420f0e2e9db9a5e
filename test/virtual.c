/* Virtual datasets: fixed, unlimited and numbered mappings, missing sources, views and cycles. */
#include "check.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FILL = -1
};

#define UNLIMITED H5S_UNLIMITED

#define EXPECT(dataset, ...) expect(dataset, (int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})), __LINE__)

static hid_t
line(hsize_t length, hsize_t start, hsize_t stride, hsize_t count, hsize_t block)
{
    hid_t space = OK(H5Screate_simple(1, &length, (hsize_t[]){UNLIMITED}));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, &stride, &count, &block));
    return space;
}

static hid_t
whole(hsize_t length)
{
    return OK(H5Screate_simple(1, &length, NULL));
}

static hid_t
new_list(void)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_fill_value(dcpl, H5T_NATIVE_INT, &(int){FILL}));
    return dcpl;
}

/* Closes the spaces. */
static void
map(hid_t dcpl, hid_t target, const char *file_name, const char *path, hid_t source)
{
    OK(H5Pset_virtual(dcpl, target, file_name, path, source));
    OK(H5Sclose(target));
    OK(H5Sclose(source));
}

/* Closes the list. */
static hid_t
create(hid_t file, const char *name, hsize_t length, hid_t dcpl)
{
    hid_t space = OK(H5Screate_simple(1, &length, (hsize_t[]){UNLIMITED}));
    hid_t dataset = OK(H5Dcreate2(file, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Sclose(space));
    OK(H5Pclose(dcpl));
    return dataset;
}

static hid_t
new_file(const char *name)
{
    return OK(H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
}

/* A dataset that counts up from first. */
static void
add_source(hid_t file, const char *name, int first, hsize_t length)
{
    int values[64];
    for (hsize_t i = 0; i < length; i++)
        values[i] = first + (int)i;
    hid_t dcpl = new_list();
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){4}));
    hid_t dataset = create(file, name, length, dcpl);
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dclose(dataset));
}

static void
source_file(const char *name, int first, hsize_t length)
{
    hid_t file = new_file(name);
    add_source(file, "s", first, length);
    OK(H5Fclose(file));
}

static void
expect(hid_t dataset, const int *expected, size_t count, int line_number)
{
    int values[64];
    hid_t space = OK(H5Dget_space(dataset));
    _assert_int_equal(H5Sget_simple_extent_npoints(space), count, __FILE__, line_number);
    memset(values, 0x55, sizeof values);
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    _assert_memory_equal(values, expected, count * sizeof *values, __FILE__, line_number);
    OK(H5Sclose(space));
}

static hid_t
open_with_view(hid_t file, H5D_vds_view_t view, hsize_t gap)
{
    hid_t dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    OK(H5Pset_virtual_view(dapl, view));
    OK(H5Pset_virtual_printf_gap(dapl, gap));
    hid_t dataset = OK(H5Dopen2(file, "v", dapl));
    OK(H5Pclose(dapl));
    return dataset;
}

TEST(fixed_mappings_read_write_and_survive_a_copy)
{
    source_file("a.h5", 10, 3);
    hid_t file = new_file("fixed.h5"), dcpl = new_list();
    add_source(file, "local", 20, 6);
    map(dcpl, line(9, 0, 2, 3, 1), "a.h5", "s", whole(3));
    map(dcpl, line(9, 1, 2, 2, 1), ".", "local", line(6, 4, 1, 1, 2));
    map(dcpl, line(9, 6, 1, 1, 2), "late.h5", "s", whole(2));
    OK(H5Dclose(create(file, "v", 9, dcpl)));
    hid_t dataset = OK(H5Dopen2(file, "v", H5P_DEFAULT));
    EXPECT(dataset, 10, 24, 11, 25, 12, FILL, FILL, FILL, FILL);
    FAILS_WITH(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[9]){0}), "unmapped");
    FAILS_WITH(H5Dset_extent(dataset, (hsize_t[]){7}), "not large enough");
    source_file("late.h5", 30, 2);
    hid_t part = line(9, 1, 1, 1, 2), memory = whole(2);
    OK(H5Dwrite(dataset, H5T_NATIVE_DOUBLE, memory, part, H5P_DEFAULT, (double[]){1, 2}));
    EXPECT(dataset, 10, 1, 2, 25, 12, FILL, 30, 31, FILL);
    size_t count;
    char name[16];
    OK(H5Pget_virtual_count(dcpl = OK(H5Dget_create_plist(dataset)), &count));
    OK(H5Pget_virtual_filename(dcpl, 2, name, sizeof name));
    assert_int_equal(count, 3);
    assert_string_equal(name, "late.h5");
    OK(H5Ocopy(file, "v", file, "copy", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dclose(dataset));
    OK(H5Ldelete(file, "v", H5P_DEFAULT));
    OK(H5Fclose(file));
    file = OK(H5Fopen("fixed.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    EXPECT(dataset = OK(H5Dopen2(file, "copy", H5P_DEFAULT)), 10, 1, 2, 25, 12, FILL, 30, 31, FILL);
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
    OK(H5Pclose(dcpl));
    OK(H5Sclose(part));
    OK(H5Sclose(memory));
}

TEST(unlimited_mappings_follow_their_sources)
{
    hid_t file = new_file("unlimited.h5"), dcpl = new_list();
    add_source(file, "a", 10, 5);
    add_source(file, "b", 20, 1);
    map(dcpl, line(0, 0, 3, UNLIMITED, 2), ".", "a", line(0, 0, 1, 1, UNLIMITED));
    map(dcpl, line(0, 2, 3, UNLIMITED, 1), ".", "b", line(0, 0, 1, 1, UNLIMITED));
    OK(H5Dclose(create(file, "v", 0, dcpl)));
    hid_t dataset = open_with_view(file, H5D_VDS_LAST_AVAILABLE, 0);
    EXPECT(dataset, 10, 11, 20, 12, 13, FILL, 14);
    OK(H5Dclose(dataset));
    EXPECT(dataset = open_with_view(file, H5D_VDS_FIRST_MISSING, 0), 10, 11, 20, 12, 13);
    hid_t source = OK(H5Dopen2(file, "b", H5P_DEFAULT));
    OK(H5Dset_extent(source, (hsize_t[]){3}));
    OK(H5Dwrite(source, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[]){1, 2, 3}));
    OK(H5Dclose(source));
    OK(H5Drefresh(dataset));
    EXPECT(dataset, 10, 11, 1, 12, 13, 2, 14);
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

TEST(numbered_sources_may_have_gaps_and_a_prefix)
{
    assert_int_equal(mkdir("parts", 0777), 0);
    source_file("parts/part%0.h5", 10, 2);
    source_file("parts/part%2.h5", 30, 2);
    source_file("parts/part%5.h5", 60, 2);
    hid_t file = new_file("parts/numbered.h5"), dcpl = new_list();
    map(dcpl, line(0, 1, 3, UNLIMITED, 2), "part%%%b.h5", "s", whole(2));
    OK(H5Dclose(create(file, "v", 0, dcpl)));
    hid_t dataset = open_with_view(file, H5D_VDS_LAST_AVAILABLE, 0);
    EXPECT(dataset, FILL, 10, 11);
    OK(H5Dclose(dataset));
    EXPECT(dataset = open_with_view(file, H5D_VDS_FIRST_MISSING, 9), FILL, 10, 11, FILL);
    OK(H5Dclose(dataset));
    EXPECT(dataset = open_with_view(file, H5D_VDS_LAST_AVAILABLE, 1), FILL, 10, 11, FILL, FILL, FILL, FILL, 30, 31);
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));

    assert_int_equal(rename("parts/numbered.h5", "numbered.h5"), 0);
    file = OK(H5Fopen("numbered.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    hid_t dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    OK(H5Pset_virtual_prefix(dapl, "${ORIGIN}/parts"));
    EXPECT(dataset = OK(H5Dopen2(file, "v", dapl)), FILL, 10, 11);
    OK(H5Dclose(dataset));
    OK(H5Pclose(dapl));
    OK(H5Fclose(file));
}

TEST(overlaps_and_short_sources_leave_the_fill_value)
{
    hid_t file = new_file("overlap.h5"), dcpl = new_list();
    add_source(file, "a", 10, 3);
    add_source(file, "b", 20, 3);
    map(dcpl, line(6, 0, 1, 1, 3), ".", "a", whole(3));
    map(dcpl, line(6, 1, 1, 1, 4), ".", "b", line(4, 0, 1, 1, 4));
    hid_t dataset = create(file, "v", 6, dcpl), points = whole(6), memory = whole(5);
    EXPECT(dataset, 10, 20, 21, 22, FILL, FILL);
    int values[5];
    OK(H5Sselect_elements(points, H5S_SELECT_SET, 5, (hsize_t[]){3, 5, 0, 1, 3}));
    OK(H5Dread(dataset, H5T_NATIVE_INT, memory, points, H5P_DEFAULT, values));
    assert_memory_equal(values, ((int[]){22, FILL, 10, 20, 22}), sizeof values);
    OK(H5Sclose(points));
    OK(H5Sclose(memory));
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

TEST(nesting_works_and_a_cycle_is_an_error)
{
    hid_t file = new_file("nested.h5"), inner = new_list(), outer = new_list(), cycle = new_list();
    add_source(file, "a", 10, 2);
    map(inner, line(3, 1, 1, 1, 2), ".", "a", whole(2));
    map(outer, line(4, 0, 1, 1, 3), ".", "inner", whole(3));
    map(cycle, line(2, 0, 1, 1, 2), ".", "cycle", whole(2));
    OK(H5Dclose(create(file, "inner", 3, inner)));
    hid_t dataset = create(file, "outer", 4, outer);
    EXPECT(dataset, FILL, 10, 11, FILL);
    OK(H5Dclose(dataset));
    dataset = create(file, "cycle", 2, cycle);
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int[2]){0}), "cycle");
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
    OK(H5Fclose(new_file("nested.h5")));
}

/* Random blocks of a 12 by 12 virtual dataset take random runs of a source, and random slabs of it are read. */
TEST(random_mappings_match_a_model)
{
    hid_t file = new_file("random.h5");
    add_source(file, "s", 100, 64);
    for (uint64_t seed = 1, round = 0; round < 40; round++) {
        int model[12][12], values[12][12];
        memset(model, 0xff, sizeof model);
        hid_t dcpl = new_list(), space = OK(H5Screate_simple(2, (hsize_t[]){12, 12}, NULL));
        for (hsize_t tile = 0; tile < 9; tile += 1 + random_below(&seed, 2)) {
            hsize_t start[] = {tile / 3 * 4, tile % 3 * 4}, first = random_below(&seed, 30);
            hsize_t count[] = {4 - random_below(&seed, 2), 4 - random_below(&seed, 2)};
            OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL));
            map(dcpl, H5Scopy(space), ".", "s", line(64, first, 2, count[0] * count[1], 1));
            for (hsize_t i = 0; i < count[0] * count[1]; i++)
                model[start[0] + i / count[1]][start[1] + i % count[1]] = (int)(100 + first + 2 * i);
        }
        hid_t dataset = OK(H5Dcreate_anon(file, H5T_NATIVE_INT, space, dcpl, H5P_DEFAULT));
        hsize_t start[] = {random_below(&seed, 3), random_below(&seed, 3)}, stride[] = {1 + round % 3, 1 + round % 2};
        hsize_t count[] = {9 / stride[0], 9 / stride[1]};
        OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, stride, count, NULL));
        OK(H5Dread(dataset, H5T_NATIVE_INT, round % 5 ? H5S_BLOCK : space, space, H5P_DEFAULT, values));
        for (hsize_t i = 0; i < count[0] * count[1]; i++) {
            hsize_t row = start[0] + i / count[1] * stride[0], column = start[1] + i % count[1] * stride[1];
            assert_int_equal(round % 5 ? values[i / 12][i % 12] : values[row][column], model[row][column]);
        }
        OK(H5Dclose(dataset));
        OK(H5Sclose(space));
        OK(H5Pclose(dcpl));
    }
    OK(H5Fclose(file));
}

TEST(a_source_that_cannot_be_opened_is_an_error)
{
    source_file("held.h5", 7, 2);
    hid_t file = new_file("of held.h5"), dcpl = new_list();
    map(dcpl, line(2, 0, 1, 1, 2), "held.h5", "s", whole(2));
    hid_t dataset = create(file, "v", 2, dcpl);
    int values[2], descriptor = open("held.h5", O_RDWR);
    OK(flock(descriptor, LOCK_EX));
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), "held.h5");
    OK(ftruncate(descriptor, 200) | close(descriptor));
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), "held.h5");
    OK(remove("held.h5"));
    EXPECT(dataset, FILL, FILL);
    source_file("held.h5", 7, 2);
    EXPECT(dataset, 7, 8);
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fixed_mappings_read_write_and_survive_a_copy),
        cmocka_unit_test(unlimited_mappings_follow_their_sources),
        cmocka_unit_test(numbered_sources_may_have_gaps_and_a_prefix),
        cmocka_unit_test(random_mappings_match_a_model),
        cmocka_unit_test(overlaps_and_short_sources_leave_the_fill_value),
        cmocka_unit_test(a_source_that_cannot_be_opened_is_an_error),
        cmocka_unit_test(nesting_works_and_a_cycle_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
