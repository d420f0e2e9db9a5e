/* External links: where their files are looked for, how they are opened, and how long they stay open. */
#include <sys/stat.h>
#include <unistd.h>

#include "objects.h"

static void
make_target(const char *name, int value)
{
    hid_t file = new_file(name);
    add_number(file, "g/n", value);
    OK(H5Fclose(file));
}

static int
number_through(hid_t file, const char *path, hid_t dapl)
{
    int value = -1;
    hid_t dataset = OK(H5Dopen2(file, path, dapl));
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, DEF, &value));
    OK(H5Dclose(dataset));
    return value;
}

TEST(objects_keep_their_external_file_open)
{
    make_target("target.h5", 1);
    hid_t file = new_file("source.h5");
    OK(H5Lcreate_external("target.h5", "//g", file, "link", DEF, DEF));
    OK(H5Lcreate_external("target.h5", "absent", file, "dangles", DEF, DEF));
    add_number(file, "link/sub/new", 2);
    FAILS(H5Gopen2(file, "dangles", DEF));

    char value[64];
    const char *file_name, *path;
    H5L_info2_t info;
    OK(H5Lget_info2(file, "link", &info, DEF));
    OK(H5Lget_val(file, "link", value, sizeof value, DEF));
    OK(H5Lunpack_elink_val(value, info.u.val_size, NULL, &file_name, &path));
    assert_string_equal(file_name, "target.h5");
    assert_string_equal(path, "/g");
    FAILS(H5Lunpack_elink_val(value, info.u.val_size - 1, NULL, &file_name, &path));

    hid_t group = OK(H5Gopen2(file, "link/sub", DEF));
    OK(H5Fclose(file));
    assert_true(is_closed("source.h5"));
    assert_false(is_closed("target.h5"));
    assert_string_equal(name_of(group), "/g/sub");
    assert_int_equal(number_at(group, "/g/sub/new"), 2);
    OK(H5Gclose(group));
    assert_true(is_closed("target.h5"));
}

TEST(files_are_searched_in_order)
{
    static const char *const places[] = {"listed/t.h5", "prefix/t.h5", "beside/t.h5", "t.h5", "real/t.h5"};
    for (const char *const *name = (const char *[]){"listed", "prefix", "beside", "real", NULL}; *name; name++)
        assert_int_equal(mkdir(*name, 0700), 0);
    for (size_t i = 0; i < COUNT_OF(places); i++)
        make_target(places[i], (int)i);
    hid_t file = new_file("real/source.h5"), dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    OK(H5Lcreate_external("/no/such/directory/t.h5", "g", file, "link", DEF, DEF));
    OK(H5Fclose(file));
    assert_int_equal(symlink("../real/source.h5", "beside/source.h5"), 0);
    file = OK(H5Fopen("beside/source.h5", H5F_ACC_RDONLY, DEF));
    OK(H5Pset_elink_prefix(dapl, "prefix"));
    setenv("HDF5_EXT_PREFIX", "nowhere:listed", 1);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_int_equal(number_through(file, "link/n", dapl), i);
        assert_int_equal(unlink(places[i]), 0);
    }
    FAILS_WITH(H5Dopen2(file, "link/n", dapl), "can't open file");
    unsetenv("HDF5_EXT_PREFIX");
    OK(H5Pclose(dapl));
    OK(H5Fclose(file));
}

static herr_t
choose_flags(const char *parent_file, const char *parent_group, const char *child_file, const char *child_path,
             unsigned *flags, hid_t fapl, void *wanted)
{
    assert_string_equal(parent_file, "asking.h5");
    assert_string_equal(parent_group, "/holder");
    assert_string_equal(child_file, "asked.h5");
    assert_string_equal(child_path, "g");
    assert_true(OK(H5Pisa_class(fapl, H5P_FILE_ACCESS)));
    *flags = *(unsigned *)wanted;
    return 0;
}

TEST(the_access_list_chooses_how_files_open)
{
    make_target("asked.h5", 1);
    hid_t file = new_file("asking.h5"), gapl = OK(H5Pcreate(H5P_GROUP_ACCESS)), lcpl = making_parents();
    OK(H5Lcreate_external("asked.h5", "g", file, "holder/link", lcpl, DEF));
    OK(H5Pset_elink_acc_flags(gapl, H5F_ACC_RDONLY));
    FAILS(H5Gcreate2(file, "holder/link/new", DEF, DEF, gapl));
    unsigned flags = H5F_ACC_RDWR;
    OK(H5Pset_elink_cb(gapl, choose_flags, &flags));
    OK(H5Gclose(OK(H5Gcreate2(file, "holder/link/new", DEF, DEF, gapl))));
    flags = H5F_ACC_TRUNC;
    FAILS(H5Gopen2(file, "holder/link", gapl));
    assert_string_equal(tree_of(file, "holder/link"), "n new ");
    OK(H5Pclose(lcpl));
    OK(H5Pclose(gapl));
    OK(H5Fclose(file));
}

static hid_t
new_caching_file(const char *name, unsigned cache_size)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_elink_file_cache_size(fapl, cache_size));
    hid_t file = OK(H5Fcreate(name, H5F_ACC_TRUNC, DEF, fapl));
    OK(H5Pclose(fapl));
    return file;
}

TEST(the_cache_keeps_the_latest_files)
{
    hid_t file = new_caching_file("caching.h5", 2);
    for (char name[] = "0"; *name < '3'; ++*name) {
        make_target(name, *name);
        OK(H5Lcreate_external(name, "g/n", file, name, DEF, DEF));
    }
    for (const char *digit = "0102"; *digit; digit++)
        assert_int_equal(number_at(file, (char[]){*digit, '\0'}), *digit);
    assert_true(!is_closed("0") && is_closed("1") && !is_closed("2"));
    OK(H5Fclear_elink_file_cache(file));
    assert_true(is_closed("0"));
    assert_int_equal(number_at(file, "2"), '2');
    OK(H5Fclose(file));
    assert_true(is_closed("2"));
}

TEST(files_that_cache_each_other_still_close)
{
    hid_t first = new_caching_file("first.h5", 4), second = new_caching_file("second.h5", 4);
    add_number(first, "n", 6);
    OK(H5Lcreate_external("second.h5", "back", first, "there", DEF, DEF));
    OK(H5Lcreate_external("first.h5", "/", second, "back", DEF, DEF));
    OK(H5Lcreate_external("first.h5", "loop", first, "loop", DEF, DEF));
    OK(H5Fclose(second));
    assert_int_equal(number_at(first, "there/there/n"), 6);
    FAILS_WITH(H5Oopen(first, "loop", DEF), "too many links");
    OK(H5Fclose(first));
    assert_true(is_closed("first.h5") && is_closed("second.h5"));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_keep_their_external_file_open),   cmocka_unit_test(files_are_searched_in_order),
        cmocka_unit_test(the_access_list_chooses_how_files_open),  cmocka_unit_test(the_cache_keeps_the_latest_files),
        cmocka_unit_test(files_that_cache_each_other_still_close),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
