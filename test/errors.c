/* Error classes, stacks, reporters and their printed form. */
#include <stdio.h>

#include "check.h"

static char *
printed(hid_t stack)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    OK(stack == H5E_DEFAULT ? H5Eprint1(stream) : H5Eprint2(stack, stream));
    fclose(stream);
    return text;
}

static herr_t
keep_first(unsigned number, const H5E_error2_t *record, void *kept)
{
    assert_int_equal(number, 0);
    *(H5E_error2_t *)kept = *record;
    return 1;
}

static H5E_error2_t
first_record(hid_t stack, H5E_direction_t direction)
{
    H5E_error2_t record = {0};
    OK(H5Ewalk2(stack, direction, keep_first, &record));
    return record;
}

TEST(a_program_prints_its_own_errors)
{
    hid_t class = OK(H5Eregister_class("Solver", "libsolve", "2.1"));
    hid_t major = OK(H5Ecreate_msg(class, H5E_MAJOR, "Mesh")), minor = OK(H5Ecreate_msg(class, H5E_MINOR, "Tangled"));
    hid_t stack = OK(H5Ecreate_stack());
    OK(H5Epush2(stack, "mesh.c", "refine", 7, class, major, minor, "cell %d", 42));
    OK(H5Epush2(stack, "main.c", "main", 9, class, major, H5E_BADVALUE, "%s", ""));
    char name[4];
    H5E_type_t type;
    assert_int_equal(H5Eget_class_name(class, name, sizeof name), 6);
    assert_string_equal(name, "Sol");
    assert_int_equal(H5Eget_msg(minor, &type, name, sizeof name), 7);
    assert_int_equal(type, H5E_MINOR);
    OK(H5Eclose_msg(minor));
    OK(H5Eunregister_class(class));
    char *text = printed(stack);
    assert_string_equal(text, "Solver-DIAG: Error detected in libsolve (2.1) thread 1:\n"
                              "  #000: main.c line 9 in main()\n    major: Mesh\n    minor: Bad value\n"
                              "  #001: mesh.c line 7 in refine(): cell 42\n    major: Mesh\n    minor: Tangled\n");
    free(text);
    OK(H5Eclose_stack(stack));
}

TEST(a_class_takes_its_messages_with_it)
{
    hid_t class = OK(H5Eregister_class("A", "a", "1")), message = OK(H5Ecreate_msg(class, H5E_MAJOR, "m"));
    OK(H5Eunregister_class(class));
    assert_false(H5Iis_valid(message));
    FAILS(H5Ecreate_msg(class, H5E_MAJOR, "m"));
}

TEST(stacks_are_saved_joined_and_restored)
{
    FAILS(H5Fopen("missing.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    ssize_t depth = H5Eget_num(H5E_DEFAULT);
    assert_true(depth >= 2);
    assert_true(first_record(H5E_DEFAULT, H5E_WALK_DOWNWARD).min_num == H5E_CANTOPENFILE);
    assert_non_null(strstr(first_record(H5E_DEFAULT, H5E_WALK_UPWARD).desc, "errno = 2"));
    hid_t saved = OK(H5Eget_current_stack());
    assert_int_equal(H5Eget_num(H5E_DEFAULT), 0);
    hid_t other = OK(H5Ecreate_stack());
    OK(H5Epush2(other, "f", "g", 1, H5E_ERR_CLS, H5E_IO, H5E_READERROR, "outermost"));
    OK(H5Eappend_stack(saved, other, true));
    assert_false(H5Iis_valid(other));
    OK(H5Eset_current_stack(saved));
    assert_int_equal(H5Eget_num(H5E_DEFAULT), depth + 1);
    assert_string_equal(first_record(H5E_DEFAULT, H5E_WALK_DOWNWARD).desc, "outermost");
    OK(H5Epop(H5E_DEFAULT, 2));
    assert_int_equal(H5Eget_num(H5E_DEFAULT), depth - 1);
    OK(H5Eclear2(H5E_DEFAULT));
    assert_int_equal(H5Eget_num(H5E_DEFAULT), 0);
    FAILS(H5Eget_num(saved));
}

TEST(a_paused_stack_takes_nothing)
{
    hbool_t is_paused;
    OK(H5Eclear2(H5E_DEFAULT));
    OK(H5Epause_stack(H5E_DEFAULT));
    OK(H5Eis_paused(H5E_DEFAULT, &is_paused));
    assert_true(is_paused);
    FAILS(H5Gclose(-1));
    assert_int_equal(H5Eget_num(H5E_DEFAULT), 0);
    OK(H5Eresume_stack(H5E_DEFAULT));
    FAILS(H5Eresume_stack(H5E_DEFAULT));
}

static herr_t
count_report1(void *count)
{
    return ++*(int *)count;
}

static herr_t
count_report2(hid_t stack, void *count)
{
    assert_true(H5Eget_num(stack) > 0);
    return count_report1(count);
}

TEST(reporters_of_both_versions_run_once_for_each_failure)
{
    H5E_auto2_t original, current;
    H5E_auto1_t old;
    void *data;
    unsigned is_new;
    int count = 0;
    OK(H5Eget_auto2(H5E_DEFAULT, &original, &data));
    OK(H5Eset_auto2(H5E_DEFAULT, count_report2, &count));
    assert_true(H5Dopen2(-1, "x", H5P_DEFAULT) < 0);
    FAILS(H5Dopen2(-1, "x", H5P_DEFAULT));
    assert_int_equal(count, 1);
    FAILS(H5Eget_auto1(&old, &data));

    OK(H5Eset_auto1(count_report1, &count));
    OK(H5Eauto_is_v2(H5E_DEFAULT, &is_new));
    assert_false(is_new);
    assert_int_equal(H5Dget_storage_size(-1), 0);
    assert_int_equal(count, 2);
    OK(H5Eget_auto1(&old, &data));
    assert_true(old == count_report1 && data == &count);
    FAILS(H5Eget_auto2(H5E_DEFAULT, &current, &data));
    OK(H5Eset_auto2(H5E_DEFAULT, original, NULL));
}

static herr_t
check_old_record(int number, H5E_error1_t *record, void *count)
{
    assert_int_equal(number, (*(int *)count)++);
    assert_int_equal(record->line, 5);
    char *major = H5Eget_major(record->maj_num), *minor = H5Eget_minor(record->min_num);
    assert_string_equal(major, "Dataset");
    assert_string_equal(minor, "Read failed");
    OK(H5free_memory(major));
    OK(H5free_memory(minor));
    return 0;
}

TEST(version_1_calls_share_the_stack)
{
    int count = 0;
    OK(H5Eclear1());
    OK(H5Epush1("old.c", "old", 5, H5E_DATASET, H5E_READERROR, "plain"));
    OK(H5Ewalk1(H5E_WALK_DOWNWARD, check_old_record, &count));
    assert_int_equal(count, 1);
    char *text = printed(H5E_DEFAULT);
    assert_non_null(
        strstr(text, "HDF5-DIAG: Error detected in HDF5 (1.14.6) thread 1:\n  #000: old.c line 5 in old(): plain\n"));
    free(text);
}

#define CODES(call, major, minor)                                                          \
    do {                                                                                   \
        FAILS(call);                                                                       \
        H5E_error2_t outermost = first_record(H5E_DEFAULT, H5E_WALK_DOWNWARD);             \
        assert_true(outermost.maj_num == H5E_##major && outermost.min_num == H5E_##minor); \
    } while (0)

/* h5py chooses its exception classes from these. */
TEST(outermost_codes_are_the_usual_ones)
{
    hid_t file = OK(H5Fcreate("codes.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)), scalar = OK(H5Screate(H5S_SCALAR));
    H5O_info2_t info;
    hobj_ref_t null_reference = 0;
    CODES(H5Fcreate("codes.h5", H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT), FILE, CANTCREATE);
    CODES(H5Oopen(file, "none", H5P_DEFAULT), OHDR, CANTOPENOBJ);
    CODES(H5Dopen2(file, "none", H5P_DEFAULT), DATASET, CANTOPENOBJ);
    CODES(H5Gopen2(file, "none", H5P_DEFAULT), SYM, CANTCREATE);
    CODES(H5Aopen(file, "none", H5P_DEFAULT), ATTR, CANTCREATE);
    CODES(H5Aopen_by_name(file, ".", "none", H5P_DEFAULT, H5P_DEFAULT), ATTR, CANTOPENOBJ);
    CODES(H5Gcreate2(file, "a/b", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT), SYM, CANTCREATE);
    CODES(H5Dcreate2(file, "", H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT), DATASET, CANTCREATE);
    CODES(H5Adelete(file, "none"), ATTR, CANTDELETE);
    CODES(H5Ldelete(file, "none", H5P_DEFAULT), LINK, CANTDELETE);
    CODES(H5Lmove(file, "none", file, "other", H5P_DEFAULT, H5P_DEFAULT), LINK, CANTMOVE);
    CODES(H5Lcreate_hard(file, "none", file, "other", H5P_DEFAULT, H5P_DEFAULT), LINK, CANTCREATE);
    CODES(H5Ocopy(file, "none", file, "other", H5P_DEFAULT, H5P_DEFAULT), OHDR, CANTCOPY);
    CODES(H5Oget_info_by_name3(file, "none", &info, H5O_INFO_BASIC, H5P_DEFAULT), OHDR, CANTGET);
    CODES(H5Rdereference2(file, H5P_DEFAULT, H5R_OBJECT, &null_reference), REFERENCE, CANTOPENOBJ);
    CODES(H5Dclose(file), ARGS, BADTYPE);
    OK(H5Sclose(scalar));
    OK(H5Fclose(file));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_prints_its_own_errors),
        cmocka_unit_test(a_class_takes_its_messages_with_it),
        cmocka_unit_test(stacks_are_saved_joined_and_restored),
        cmocka_unit_test(a_paused_stack_takes_nothing),
        cmocka_unit_test(reporters_of_both_versions_run_once_for_each_failure),
        cmocka_unit_test(version_1_calls_share_the_stack),
        cmocka_unit_test(outermost_codes_are_the_usual_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
