/* Where a dataset looks for its external files and its virtual sources. */
#include "objects.h"

#include <stdio.h>
#include <sys/stat.h>

static const hsize_t one = 1;

static void
create_with_value(const char *file_name, hid_t dcpl, const int *value)
{
    hid_t file = new_file(file_name), space = OK(H5Screate_simple(1, &one, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "d", H5T_NATIVE_INT, space, DEF, dcpl, DEF));
    OK(value ? H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, DEF, value) : 0);
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Fclose(file));
}

/* The library is started anew, since stock reads the environment only then. */
static int
value_found(const char *variable, const char *setting, herr_t (*set_prefix)(hid_t, const char *), const char *prefix)
{
    OK(H5close());
    OK(setting ? setenv(variable, setting, 1) : unsetenv(variable));
    hid_t file = OK(H5Fopen("home/main.h5", H5F_ACC_RDONLY, DEF)), dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    OK(set_prefix(dapl, prefix));
    hid_t dataset = OK(H5Dopen2(file, "d", dapl));
    int value;
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, DEF, &value));
    OK(H5Dclose(dataset) | H5Pclose(dapl) | H5Fclose(file) | unsetenv(variable));
    return value;
}

/* The file in each place holds the place's number. */
static const char *const places[] = {".", "listed", "named", "home/near"};

static void
assert_search_order(const char *variable, herr_t (*set_prefix)(hid_t, const char *))
{
    assert_int_equal(value_found(variable, NULL, set_prefix, ""), 0);
    assert_int_equal(value_found(variable, NULL, set_prefix, "listed"), 1);
    assert_int_equal(value_found(variable, "", set_prefix, "listed"), 1);
    assert_int_equal(value_found(variable, "named", set_prefix, "listed"), 2);
    assert_int_equal(value_found(variable, NULL, set_prefix, "${ORIGIN}/near"), 3);
    assert_int_equal(value_found(variable, "${ORIGIN}/near", set_prefix, "listed"), 3);
}

TEST(external_files_follow_the_environment_and_then_the_list)
{
    for (int i = 0; i < (int)COUNT_OF(places); i++) {
        char name[32];
        snprintf(name, sizeof name, "%s/values", places[i]);
        FILE *stream = fopen(name, "wb");
        assert_int_equal(fwrite(&i, sizeof i, 1, stream), 1);
        OK(fclose(stream));
    }
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_external(dcpl, "values", 0, sizeof(int)));
    create_with_value("home/main.h5", dcpl, NULL);
    OK(H5Pclose(dcpl));
    assert_search_order("HDF5_EXTFILE_PREFIX", H5Pset_efile_prefix);
}

TEST(virtual_sources_follow_the_environment_and_then_the_list)
{
    for (int i = 0; i < (int)COUNT_OF(places); i++) {
        char name[32];
        snprintf(name, sizeof name, "%s/source.h5", places[i]);
        create_with_value(name, DEF, &i);
    }
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), space = OK(H5Screate_simple(1, &one, NULL));
    OK(H5Pset_virtual(dcpl, space, "source.h5", "d", space));
    OK(H5Pset_fill_value(dcpl, H5T_NATIVE_INT, &(int){-1}));
    create_with_value("home/main.h5", dcpl, NULL);
    OK(H5Pclose(dcpl) | H5Sclose(space));
    assert_search_order("HDF5_VDS_PREFIX", H5Pset_virtual_prefix);
    assert_int_equal(value_found("HDF5_VDS_PREFIX", "missing:named", H5Pset_virtual_prefix, ""), 2);
}

static int
make_places(void **state __attribute__((unused)))
{
    int status = mkdir("home", 0700);
    for (size_t i = 1; i < COUNT_OF(places); i++)
        status |= mkdir(places[i], 0700);
    return status;
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(external_files_follow_the_environment_and_then_the_list),
        cmocka_unit_test(virtual_sources_follow_the_environment_and_then_the_list),
    };
    return cmocka_run_group_tests(tests, make_places, NULL);
}
