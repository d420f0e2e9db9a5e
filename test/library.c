/* The library as a whole: versions, closing and restarting, exit, and the kinds of ID that programs define. */
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

TEST(versions_are_reported)
{
    unsigned major, minor, release;
    hbool_t is_safe;
    OK(H5get_libversion(&major, &minor, &release));
    assert_int_equal(major * 10000 + minor * 100 + release, 11406);
    OK(H5is_library_threadsafe(&is_safe));
    assert_true(is_safe);
    OK(H5check_version(1, 14, 0));
#ifdef H5LOOM_VERSION
    char text[40];
    OK(H5LOOMget_version(&major, &minor, &release));
    snprintf(text, sizeof text, "%u.%u.%u", major, minor, release);
    assert_string_equal(text, H5LOOM_VERSION);
#endif
}

TEST(memory_is_lent_and_taken_back)
{
    assert_null(H5allocate_memory(0, false));
    char *bytes = H5allocate_memory(3, true);
    assert_memory_equal(bytes, "\0\0", 3);
    bytes[2] = 7;
    bytes = H5resize_memory(bytes, 4000);
    assert_int_equal(bytes[2], 7);
    OK(H5free_memory(bytes));
    size_t kept = 1;
    OK(H5set_free_list_limits(0, 0, 0, 0, 0, 0));
    OK(H5garbage_collect());
    OK(H5get_free_list_sizes(NULL, NULL, NULL, &kept));
    assert_int_equal(kept, 0);
}

/* Leaves an ID of every kind open, with the file's own closed or not. */
static hid_t
abandon(const char *name, bool closes_file)
{
    hid_t file = OK(H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)), scalar = OK(H5Screate(H5S_SCALAR));
    hid_t group = OK(H5Gcreate2(file, "g", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)), type = OK(H5Tcopy(H5T_NATIVE_INT));
    OK(H5Tcommit2(file, "t", type, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t dataset = OK(H5Dcreate2(group, "d", type, scalar, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &(int){17}));
    OK(H5Acreate2(dataset, "a", type, scalar, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dget_type(dataset));
    OK(H5Fget_access_plist(file));
    OK(H5EScreate());
    OK(H5Ecreate_msg(H5Eregister_class("c", "l", "v"), H5E_MAJOR, "m"));
    if (closes_file)
        OK(H5Fclose(file));
    return dataset;
}

static void
check_abandoned(const char *name)
{
    int value = 0;
    hid_t file = OK(H5Fopen(name, H5F_ACC_RDWR, H5P_DEFAULT)), dataset = OK(H5Dopen2(file, "g/d", H5P_DEFAULT));
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value));
    assert_int_equal(value, 17);
    assert_true(OK(H5Aexists(dataset, "a")));
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

static int last_callback;

static void
note_closing(void *number)
{
    hbool_t is_terminating = false;
    OK(H5is_library_terminating(&is_terminating));
    assert_true(is_terminating);
    last_callback = last_callback * 10 + (int)(intptr_t)number;
}

TEST(closing_the_library_closes_files_and_it_starts_again)
{
    for (int round = 0; round < 4; round++) {
        abandon("left.h5", round % 2);
        last_callback = 0;
        OK(H5atclose(note_closing, (void *)1));
        OK(H5atclose(note_closing, (void *)2));
        OK(H5close());
        OK(H5close());
        assert_int_equal(last_callback, 21);
        assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
        check_abandoned("left.h5");
    }
    assert_true(H5dont_atexit() < 0);
}

TEST(exit_closes_files)
{
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        abandon("exit.h5", false);
        exit(0);
    }
    int status = -1;
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    check_abandoned("exit.h5");
}

TEST(a_child_that_exits_leaves_its_parents_file_alone)
{
    OK(H5close());
    hid_t dataset = abandon("parent.h5", false);
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &(int){3}));
    int ends[2], status = -1;
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    close(ends[!child]);
    if (!child) {
        abandon("child.h5", false);
        exit((int)read(ends[0], &status, 1));
    }
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &(int){17}));
    OK(H5Gcreate2(H5Iget_file_id(dataset), "later", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5close());
    close(ends[1]);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    check_abandoned("child.h5");
    check_abandoned("parent.h5");
    hid_t file = OK(H5Fopen("parent.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    assert_true(H5Lexists(file, "later", H5P_DEFAULT) > 0);
    OK(H5Fclose(file));
}

TEST(a_child_that_closes_a_flushed_file_does_not_cut_it)
{
    static char text[1 << 16], read_back[sizeof text];
    OK(H5close());
    hid_t file = OK(H5Iget_file_id(abandon("cut.h5", false)));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    int ends[2], status = -1;
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    close(ends[!child]);
    if (!child)
        _exit(read(ends[0], &status, 1) || H5close());
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){sizeof text}, NULL));
    hid_t later = OK(H5Dcreate2(file, "later", H5T_NATIVE_CHAR, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dwrite(later, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, memset(text, 'x', sizeof text)));
    close(ends[1]);
    waitpid(child, &status, 0);
    assert_int_equal(status, 0);
    OK(H5Dread(later, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_back));
    assert_true(memcmp(read_back, text, sizeof text) == 0);
    OK(H5close());
    check_abandoned("cut.h5");
}

TEST(a_file_gets_a_new_id_from_its_objects)
{
    OK(H5close());
    hid_t dataset = abandon("again.h5", true), ids[8];
    assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE), 0);
    hid_t file = OK(H5Iget_file_id(dataset));
    assert_int_equal(H5Iget_file_id(file), file);
    assert_int_equal(H5Iget_ref(file), 2);
    assert_int_equal(H5Fget_obj_ids(H5F_OBJ_ALL, H5F_OBJ_FILE | H5F_OBJ_DATASET | H5F_OBJ_ATTR, 2, ids), 2);
    assert_true(ids[0] == file && ids[1] == dataset);
    assert_int_equal(H5Idec_ref(file), 1);
    assert_int_equal(H5Idec_ref(file), 0);
    assert_int_equal(H5Iget_type(file), H5I_BADID);
    assert_int_equal(H5Dget_storage_size(dataset), sizeof(int));
    OK(H5close());
}

static herr_t
count_free(void *count, void **request __attribute__((unused)))
{
    ++*(int *)count;
    return 0;
}

static int
is_object(void *object, hid_t id __attribute__((unused)), void *wanted)
{
    return object == wanted;
}

static herr_t
count_id(hid_t id __attribute__((unused)), void *count)
{
    return count_free(count, NULL);
}

TEST(programs_define_kinds_of_id)
{
    int freed[3] = {0}, seen = 0;
    hsize_t count;
    H5I_type_t type = (H5I_type_t)OK(H5Iregister_type(0, 0, count_free));
    hid_t ids[3];
    for (size_t i = 0; i < 3; i++)
        ids[i] = OK(H5Iregister(type, &freed[i]));
    assert_ptr_equal(H5Iobject_verify(ids[1], type), &freed[1]);
    assert_ptr_equal(H5Isearch(type, is_object, &freed[2]), &freed[2]);
    OK(H5Iiterate(type, count_id, &seen));
    assert_int_equal(seen, 3);
    assert_ptr_equal(H5Iremove_verify(ids[0], type), &freed[0]);
    assert_int_equal(H5Iinc_ref(ids[2]), 2);
    OK(H5Iclear_type(type, false));
    OK(H5Inmembers(type, &count));
    assert_true(count == 1 && !freed[0] && freed[1] && !freed[2]);
    assert_int_equal(H5Iinc_type_ref(type), 2);
    assert_int_equal(H5Idec_type_ref(type), 1);
    assert_int_equal(H5Iget_type_ref(type), 1);
    assert_int_equal(H5Idec_type_ref(type), 0);
    assert_true(freed[2] == 1 && H5Itype_exists(type) == 0);
    FAILS(H5Iregister(type, freed));
    FAILS(H5Idestroy_type(H5I_FILE));
    for (int i = 0; i < 300; i++)
        OK(H5Idestroy_type((H5I_type_t)OK(H5Iregister_type(0, 0, NULL))));
}

static herr_t
realize_space(void *discarded __attribute__((unused)), hid_t *actual)
{
    *actual = H5Screate_simple(1, (hsize_t[]){5}, NULL);
    return 0;
}

static herr_t
discard_future(void *discarded)
{
    return count_free(discarded, NULL);
}

TEST(a_future_becomes_its_object_when_it_is_used)
{
    int discarded = 0;
    hid_t space = OK(H5Iregister_future(H5I_DATASPACE, &discarded, realize_space, discard_future));
    assert_int_equal(H5Sget_simple_extent_npoints(space), 5);
    assert_int_equal(discarded, 1);
    OK(H5Sclose(space));
    assert_int_equal(discarded, 1);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(versions_are_reported),
        cmocka_unit_test(memory_is_lent_and_taken_back),
        cmocka_unit_test(closing_the_library_closes_files_and_it_starts_again),
        cmocka_unit_test(exit_closes_files),
        cmocka_unit_test(a_child_that_exits_leaves_its_parents_file_alone),
        cmocka_unit_test(a_child_that_closes_a_flushed_file_does_not_cut_it),
        cmocka_unit_test(a_file_gets_a_new_id_from_its_objects),
        cmocka_unit_test(programs_define_kinds_of_id),
        cmocka_unit_test(a_future_becomes_its_object_when_it_is_used),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
