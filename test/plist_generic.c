/* Property list classes, and properties by name. */
#include <stdio.h>

#include "check.h"

/* The callbacks that have run, a letter for each. */
static char events[256];

static herr_t
note(char letter)
{
    events[strlen(events)] = letter;
    return 0;
}

#define EXPECT_EVENTS(text)                \
    do {                                   \
        assert_string_equal(events, text); \
        memset(events, 0, sizeof events);  \
    } while (0)
#define IGNORED __attribute__((unused))

static herr_t
on_create(const char *name IGNORED, size_t size IGNORED, void *value)
{
    *(int *)value += 100;
    return note('c');
}
static herr_t
on_copy(const char *name IGNORED, size_t size IGNORED, void *value)
{
    *(int *)value += 1000;
    return note('y');
}
static herr_t
on_close(const char *name IGNORED, size_t size IGNORED, void *value IGNORED)
{
    return note('x');
}
static herr_t
on_set(hid_t id IGNORED, const char *name IGNORED, size_t size IGNORED, void *value)
{
    *(int *)value *= 2;
    return *(int *)value < 0 ? -1 : note('s');
}
static herr_t
on_get(hid_t id IGNORED, const char *name IGNORED, size_t size IGNORED, void *value)
{
    *(int *)value += 1;
    return note('g');
}
static herr_t
on_delete(hid_t id IGNORED, const char *name IGNORED, size_t size IGNORED, void *value IGNORED)
{
    return note('d');
}
static int
on_compare(const void *a, const void *b, size_t size IGNORED)
{
    note('=');
    return *(const int *)a % 1000 - *(const int *)b % 1000;
}
static herr_t
on_list(hid_t id, void *letter)
{
    return H5Iget_type(id) == H5I_GENPROP_LST && *(char *)letter != '!' ? note(*(char *)letter) : -1;
}
static herr_t
on_list_copy(hid_t id, hid_t original, void *letter)
{
    return id == original ? -1 : on_list(id, letter);
}

static hid_t
plain_class(hid_t parent, const char *name)
{
    return OK(H5Pcreate_class(parent, name, NULL, NULL, NULL, NULL, NULL, NULL));
}

static herr_t
register_int(hid_t class, const char *name, int value)
{
    return H5Pregister2(class, name, sizeof value, &value, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
}

static int
get_int(hid_t list, const char *name)
{
    int value = 0;
    OK(H5Pget(list, name, &value));
    return value;
}

static size_t
count(hid_t id)
{
    size_t nproperties = 0;
    OK(H5Pget_nprops(id, &nproperties));
    return nproperties;
}

TEST(property_callbacks_run_in_order)
{
    hid_t class = plain_class(H5P_ROOT, "counted");
    OK(H5Pregister2(class, "n", sizeof(int), &(int){5}, on_create, on_set, on_get, on_delete, on_copy, on_compare,
                    on_close));
    hid_t list = OK(H5Pcreate(class));
    assert_int_equal(get_int(list, "n"), 106);
    assert_int_equal(get_int(list, "n"), 106);
    OK(H5Pset(list, "n", &(int){4}));
    FAILS(H5Pset(list, "n", &(int){-4}));
    EXPECT_EVENTS("cggsd");
    hid_t copy = OK(H5Pcopy(list));
    assert_int_equal(get_int(copy, "n"), 1009);
    assert_true(OK(H5Pequal(list, copy)));
    EXPECT_EVENTS("yg=");
    OK(H5Premove(copy, "n"));
    assert_false(OK(H5Pequal(list, copy)));
    OK(H5Pcopy_prop(copy, list, "n"));
    OK(H5Pcopy_prop(list, copy, "n"));
    assert_int_equal(strspn(events, "dcy"), 4);
    memset(events, 0, sizeof events);
    assert_int_equal(get_int(list, "n"), 1109);
    OK(H5Pclose(list));
    OK(H5Pclose(copy));
    EXPECT_EVENTS("gxx");
    OK(H5Pclose_class(class));
}

TEST(class_callbacks_run_from_child_to_parent)
{
    hid_t parent = OK(H5Pcreate_class(H5P_ROOT, "parent", on_list, "C", on_list_copy, "Y", on_list, "X"));
    hid_t child = OK(H5Pcreate_class(parent, "child", on_list, "c", on_list_copy, "y", on_list, "x"));
    hid_t failing = OK(H5Pcreate_class(parent, "failing", on_list, "!", NULL, NULL, on_list, "x"));
    FAILS(H5Pcreate(failing));
    FAILS(H5Pcreate_class(parent, "data only", NULL, "c", NULL, NULL, NULL, NULL));
    OK(H5Pclose_class(parent));
    hid_t list = OK(H5Pcreate(child));
    OK(H5Pclose_class(child));
    OK(H5Pclose(OK(H5Pcopy(list))));
    OK(H5Pclose(list));
    EXPECT_EVENTS("cCyYxXxX");
    OK(H5Pclose_class(failing));
}

TEST(a_class_changes_only_for_later_lists)
{
    hid_t class = plain_class(H5P_ROOT, "growing");
    OK(register_int(class, "first", 1));
    FAILS(register_int(class, "first", 1));
    FAILS(H5Pregister2(class, "empty", 4, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    hid_t early = OK(H5Pcreate(class)), twin = OK(H5Pcopy(class));
    assert_true(OK(H5Pequal(class, twin)));
    OK(H5Pregister1(class, "second", 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL));
    assert_false(OK(H5Pequal(class, twin)));
    hid_t late = OK(H5Pcreate(class));
    assert_false(OK(H5Pexist(early, "second")));
    assert_true(OK(H5Pexist(late, "second")));
    FAILS(H5Pget(late, "second", &(int){0}));
    OK(H5Pcopy_prop(twin, class, "second"));
    OK(H5Pcopy_prop(twin, class, "first"));
    assert_true(OK(H5Pequal(class, twin)));
    FAILS(H5Pcopy_prop(twin, late, "first"));
    FAILS(H5Pequal(class, late));
    OK(H5Punregister(twin, "first"));
    FAILS(H5Punregister(twin, "first"));
    assert_int_equal(count(twin), 1);
    assert_int_equal(get_int(late, "first"), 1);
    OK(H5Pclose(early) | H5Pclose(late) | H5Pclose_class(class) | H5Pclose_class(twin));
}

TEST(a_derived_class_serves_as_its_parent)
{
    hid_t class = plain_class(H5P_DATASET_CREATE, "annotated");
    OK(register_int(class, "note", 7));
    hid_t list = OK(H5Pcreate(class)), own = OK(H5Pget_class(list)), parent = OK(H5Pget_class_parent(own));
    assert_true(OK(H5Pequal(parent, H5P_DATASET_CREATE)));
    assert_true(OK(H5Pisa_class(list, class)) && OK(H5Pisa_class(list, H5P_OBJECT_CREATE)));
    assert_false(OK(H5Pisa_class(list, H5P_GROUP_CREATE)) || OK(H5Pisa_class(H5P_DATASET_CREATE_DEFAULT, class)));
    char *name = H5Pget_class_name(own);
    assert_string_equal(name, "annotated");
    assert_int_equal(count(list), count(H5P_DATASET_CREATE) + count(H5P_OBJECT_CREATE) + 1);
    OK(H5Pset_chunk(list, 1, (hsize_t[]){2}));
    hid_t file = OK(H5Fcreate("derived.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          space = OK(H5Screate_simple(1, (hsize_t[]){4}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "d", H5T_NATIVE_INT, space, H5P_DEFAULT, list, H5P_DEFAULT)),
          stored = OK(H5Dget_create_plist(dataset));
    assert_int_equal(H5Pget_layout(stored), H5D_CHUNKED);
    OK(H5Pclose(stored) | H5Dclose(dataset) | H5Sclose(space) | H5Fclose(file) | H5free_memory(name));
    OK(H5Pclose(list) | H5Pclose_class(own) | H5Pclose_class(parent) | H5Pclose_class(class));
}

static herr_t
collect_name(hid_t id IGNORED, const char *name, void *last)
{
    note(name[0]);
    return last && *(char *)last == name[0] ? 5 : 0;
}

TEST(iteration_can_stop_and_resume)
{
    hid_t class = plain_class(H5P_LINK_CREATE, "listed");
    OK(register_int(class, "Property 1", 1) | register_int(class, "Qroperty 2", 2));
    hid_t list = OK(H5Pcreate(class));
    OK(H5Pinsert2(list, "own", sizeof(int), &(int){3}, NULL, NULL, NULL, NULL, NULL, NULL));
    FAILS(H5Pinsert1(list, "own", sizeof(int), &(int){3}, NULL, NULL, NULL, NULL, NULL));
    int index = 0;
    assert_int_equal(H5Piterate(list, &index, collect_name, "i"), 5);
    assert_int_equal(index, 3);
    assert_int_equal(strspn(events, "oPQi"), 4);
    memset(events, 0, sizeof events);
    assert_int_equal(H5Piterate(list, &index, collect_name, NULL), 0);
    assert_int_equal(index, 5);
    EXPECT_EVENTS("ic");
    assert_int_equal(H5Piterate(class, NULL, collect_name, NULL), 0);
    assert_int_equal(strspn(events, "PQ"), 2);
    memset(events, 0, sizeof events);
    OK(H5Pclose(list) | H5Pclose_class(class));
}

TEST(the_librarys_properties_are_copied_to_other_classes)
{
    hid_t transfer = OK(H5Pcreate(H5P_DATASET_XFER)), access = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_buffer(transfer, 777, NULL, NULL) | H5Pset_data_transform(transfer, "x+1"));
    OK(H5Pcopy_prop(access, transfer, "max_temp_buf") | H5Pcopy_prop(access, transfer, "data_transform"));
    OK(H5Pclose(transfer));
    hid_t copy = OK(H5Pcopy(access));
    assert_true(OK(H5Pequal(copy, access)));
    size_t nbytes = 0;
    OK(H5Pget(copy, "max_temp_buf", &nbytes));
    assert_int_equal(nbytes, 777);
    OK(H5Pset(copy, "max_temp_buf", &(size_t){888}));
    assert_false(OK(H5Pequal(copy, access)));

    transfer = OK(H5Pcreate(H5P_DATASET_XFER));
    OK(H5Pcopy_prop(transfer, copy, "max_temp_buf") | H5Pcopy_prop(transfer, copy, "data_transform"));
    OK(H5Premove(copy, "data_transform"));
    char text[8];
    OK(H5Pget_data_transform(transfer, text, sizeof text));
    assert_string_equal(text, "x+1");
    assert_int_equal(H5Pget_buffer(transfer, NULL, NULL), 888);

    hid_t class = OK(H5Pcreate_class(H5P_ROOT, "mine", NULL, NULL, NULL, NULL, NULL, NULL));
    OK(H5Pcopy_prop(class, H5P_DATASET_XFER, "max_temp_buf"));
    hid_t list = OK(H5Pcreate(class));
    OK(H5Pget(list, "max_temp_buf", &nbytes));
    assert_int_equal(nbytes, 1 << 20);
    OK(H5Pclose(list) | H5Pclose_class(class) | H5Pclose(transfer) | H5Pclose(copy) | H5Pclose(access));
}

/* The caller closes the decoded list. */
static hid_t
recode_fill(hid_t type, const void *value)
{
    hid_t list = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_fill_value(list, type, value));
    uint8_t bytes[1024];
    size_t nbytes = sizeof bytes;
    OK(H5Pencode2(list, bytes, &nbytes, H5P_DEFAULT));
    OK(H5Pclose(list));
    return OK(H5Pdecode(bytes));
}

TEST(encoded_fill_values_carry_what_they_point_to)
{
    hid_t string = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(string, H5T_VARIABLE));
    hid_t sequence = OK(H5Tvlen_create(string)), scalar = OK(H5Screate(H5S_SCALAR));
    hid_t list = recode_fill(sequence, &(hvl_t){3, (char *[]){"first", NULL, ""}});
    hvl_t words;
    OK(H5Pget_fill_value(list, sequence, &words));
    char **texts = words.p;
    assert_true(words.len == 3 && !strcmp(texts[0], "first") && !texts[1] && !strcmp(texts[2], ""));
    OK(H5Treclaim(sequence, scalar, H5P_DEFAULT, &words) | H5Pclose(list));

    hobj_ref_t address = 0;
    list = recode_fill(H5T_STD_REF_OBJ, &(hobj_ref_t){96});
    OK(H5Pget_fill_value(list, H5T_STD_REF_OBJ, &address) | H5Pclose(list));
    assert_int_equal(address, 96);

    hid_t file = OK(H5Fcreate("fill.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Gclose(H5Gcreate2(file, "target", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
    H5R_ref_t reference;
    OK(H5Rcreate_object(file, "target", H5P_DEFAULT, &reference));
    list = recode_fill(H5T_STD_REF, &reference);
    OK(H5Rdestroy(&reference) | H5Fclose(file));
    OK(H5Pget_fill_value(list, H5T_STD_REF, &reference));
    hid_t target = OK(H5Ropen_object(&reference, H5P_DEFAULT, H5P_DEFAULT));
    char name[16];
    OK(H5Iget_name(target, name, sizeof name));
    assert_string_equal(name, "/target");
    OK(H5Oclose(target) | H5Rdestroy(&reference) | H5Pclose(list));
    OK(H5Sclose(scalar) | H5Tclose(sequence) | H5Tclose(string));
}

TEST(the_librarys_properties_have_names_too)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), other = OK(H5Pcreate(H5P_FILE_ACCESS));
    size_t nbytes = 0;
    OK(H5Pset(fapl, "sieve_buf_size", &(size_t){123}));
    OK(H5Pcopy_prop(other, fapl, "sieve_buf_size"));
    OK(H5Pget_sieve_buf_size(other, &nbytes));
    assert_int_equal(nbytes, 123);
    OK(H5Pget_size(H5P_FILE_ACCESS, "rdcc_w0", &nbytes));
    assert_int_equal(nbytes, sizeof(double));
    FAILS(H5Pset(fapl, "no such property", &nbytes));
    size_t before = count(fapl);
    OK(H5Premove(fapl, "gc_ref"));
    assert_int_equal(count(fapl), before - 1);
    assert_false(OK(H5Pexist(fapl, "gc_ref")));
    FAILS(H5Pset(fapl, "align", &(hsize_t){0}));

    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    H5D_alloc_time_t time;
    assert_int_equal(get_int(dcpl, "alloc_time_state"), 1);
    OK(H5Pset(dcpl, "alloc_time_state", &(unsigned){0}));
    OK(H5Pset_layout(dcpl, H5D_COMPACT));
    OK(H5Pget_alloc_time(dcpl, &time));
    assert_int_equal(time, H5D_ALLOC_TIME_LATE);
    OK(H5Pclose(fapl) | H5Pclose(other) | H5Pclose(dcpl));
}

TEST(the_librarys_own_lists_and_classes_cannot_be_closed)
{
    OK(H5Pclose(H5P_FILE_ACCESS_DEFAULT));
    assert_int_equal(H5Pexist(H5P_FILE_ACCESS_DEFAULT, "sieve_buf_size"), 1);
    FAILS(H5Pclose_class(H5P_FILE_ACCESS));
    FAILS(H5Pclose(H5P_FILE_ACCESS));
    OK(H5Pclose(H5P_DEFAULT));
    assert_int_equal(H5Pcopy(H5P_DEFAULT), H5P_DEFAULT);
    OK(H5Pclose(OK(H5Pcreate(H5P_FILE_ACCESS))));
}

TEST(closing_the_library_closes_open_lists)
{
    hid_t class = OK(H5Pcreate_class(H5P_LINK_ACCESS, "left open", NULL, NULL, NULL, NULL, on_list, "x"));
    OK(H5Pset_elink_fapl(OK(H5Pcreate(class)), H5P_FILE_ACCESS_DEFAULT));
    OK(H5close());
    EXPECT_EVENTS("x");
    OK(H5Pclose(OK(H5Pcreate(H5P_LINK_ACCESS))));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(property_callbacks_run_in_order),
        cmocka_unit_test(class_callbacks_run_from_child_to_parent),
        cmocka_unit_test(a_class_changes_only_for_later_lists),
        cmocka_unit_test(a_derived_class_serves_as_its_parent),
        cmocka_unit_test(iteration_can_stop_and_resume),
        cmocka_unit_test(the_librarys_properties_have_names_too),
        cmocka_unit_test(the_librarys_properties_are_copied_to_other_classes),
        cmocka_unit_test(encoded_fill_values_carry_what_they_point_to),
        cmocka_unit_test(the_librarys_own_lists_and_classes_cannot_be_closed),
        cmocka_unit_test(closing_the_library_closes_open_lists),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
