/* What attributes mean to a program, in whichever form they are stored. */
#include "objects.h"

static int
value_of(hid_t attribute)
{
    int value = -1;
    OK(H5Aread(attribute, H5T_NATIVE_INT, &value));
    return value;
}

TEST(a_link_creation_list_gives_a_names_encoding_too)
{
    hid_t file = new_file("encoding.h5"), space = OK(H5Screate(H5S_SCALAR)), lcpl = OK(H5Pcreate(H5P_LINK_CREATE));
    OK(H5Pset_char_encoding(lcpl, H5T_CSET_UTF8));
    hid_t attribute = OK(H5Acreate2(file, "a", H5T_NATIVE_INT, space, lcpl, DEF));
    H5A_info_t info;
    OK(H5Aget_info(attribute, &info));
    assert_int_equal(info.cset, H5T_CSET_UTF8);
    OK(H5Aclose(attribute) | H5Pclose(lcpl) | H5Sclose(space) | H5Fclose(file));
}

TEST(handles_of_one_attribute_agree)
{
    hid_t file = new_file("handles.h5"), space = OK(H5Screate(H5S_SCALAR));
    hid_t first = OK(H5Acreate2(file, "a", H5T_STD_I16BE, space, DEF, DEF)), second = OK(H5Aopen(file, "a", DEF));
    assert_int_equal(value_of(second), 0);
    OK(H5Awrite(first, H5T_NATIVE_DOUBLE, &(double){1e9}));
    assert_int_equal(value_of(second), INT16_MAX);
    FAILS_WITH(H5Acreate2(file, "a", H5T_NATIVE_INT, space, DEF, DEF), "already exists");
    FAILS_WITH(H5Aopen(file, "b", DEF), "can't locate attribute");
    FAILS(H5Awrite(first, H5T_C_S1, "x"));
    assert_int_equal(H5Aget_storage_size(first), 2);
    OK(H5Arename(file, "a", "b"));
    if (ON_H5LOOM) {
        char name[4];
        OK(H5Aget_name(second, sizeof name, name));
        assert_string_equal(name, "b");
        OK(H5Awrite(second, H5T_NATIVE_INT, &(int){INT16_MAX}));
    }
    OK(H5Adelete(file, "b"));
    FAILS(H5Adelete(file, "b"));
    assert_int_equal(value_of(first), INT16_MAX);
    FAILS(H5Awrite(first, H5T_NATIVE_INT, &(int){1}));
    OK(H5Aclose(first));
    OK(H5Aclose(second));
    OK(H5Sclose(space));
    OK(H5Fclose(file));
}

TEST(an_attribute_keeps_its_object_and_file)
{
    hid_t file = new_file("keeps.h5");
    add_group(file, "g");
    add_attribute(file, "g", "a", H5T_NATIVE_INT, &(int){3});
    hid_t attribute = OK(H5Aopen_by_name(file, "g", "a", DEF, DEF));
    if (ON_H5LOOM)
        assert_string_equal(name_of(attribute), "/g");
    OK(H5Ldelete(file, "g", DEF));
    add_group(file, "h");
    OK(H5Fclose(file));
    assert_false(is_closed("keeps.h5"));
    assert_int_equal(value_of(attribute), 3);
    OK(H5Aclose(attribute));
    assert_true(is_closed("keeps.h5"));
}

TEST(shapes_and_encodings_are_kept)
{
    hid_t file = new_file("shapes.h5"), acpl = OK(H5Pcreate(H5P_ATTRIBUTE_CREATE));
    OK(H5Pset_char_encoding(acpl, H5T_CSET_UTF8));
    hid_t spaces[] = {OK(H5Screate(H5S_NULL)), OK(H5Screate_simple(2, (hsize_t[]){2, 0}, NULL)),
                      OK(H5Screate_simple(2, (hsize_t[]){2, 3}, NULL))};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        int values[6] = {1, 2, 3, 4, 5, 6};
        hid_t attribute = OK(H5Acreate2(file, "\xc3\xa9", H5T_IEEE_F32BE, spaces[i], acpl, DEF));
        OK(H5Awrite(attribute, H5T_NATIVE_INT, values));
        OK(H5Aclose(attribute));
        attribute = OK(H5Aopen_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 0, DEF, DEF));
        hid_t space = OK(H5Aget_space(attribute)), type = OK(H5Aget_type(attribute));
        hid_t list = OK(H5Aget_create_plist(attribute));
        H5T_cset_t cset;
        OK(H5Pget_char_encoding(list, &cset));
        assert_int_equal(cset, H5T_CSET_UTF8);
        assert_true(OK(H5Sextent_equal(space, spaces[i])) && OK(H5Tequal(type, H5T_IEEE_F32BE)));
        FAILS(H5Tset_order(type, H5T_ORDER_LE));
        values[5] = 0;
        OK(H5Aread(attribute, H5T_NATIVE_INT, values));
        assert_int_equal(values[5], i == 2 ? 6 : 0);
        for (const hid_t *id = (hid_t[]){attribute, space, type, list, spaces[i], 0}; *id; id++)
            OK(H5Idec_ref(*id));
        OK(H5Adelete_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 0, DEF));
    }
    OK(H5Pclose(acpl));
    OK(H5Fclose(file));
}

struct record {
    const char *text;
    int number;
};

static hid_t
record_type(bool has_text, hid_t number_type)
{
    hid_t type = OK(H5Tcreate(H5T_COMPOUND, sizeof(struct record))), text = text_type();
    if (has_text)
        OK(H5Tinsert(type, "text", offsetof(struct record, text), text));
    OK(H5Tinsert(type, "number", offsetof(struct record, number), number_type));
    OK(H5Tclose(text));
    return type;
}

TEST(rewritten_strings_reuse_their_space)
{
    static char words[3000];
    memset(words, 'w', sizeof words - 1);
    hid_t file = new_file("strings.h5"), whole = record_type(true, H5T_NATIVE_INT);
    hid_t part = record_type(false, H5T_NATIVE_INT);
    add_attribute(file, ".", "a", whole, &(struct record){"first", 1});
    hid_t attribute = OK(H5Aopen(file, "a", DEF));
    for (int i = 0; i < 100; i++)
        OK(H5Awrite(attribute, whole, &(struct record){words + i, i}));
    assert_in_range(flushed_size(file), 0, 20000);
    OK(H5Awrite(attribute, part, &(struct record){NULL, 7}));
    struct record record = {0};
    OK(H5Aread(attribute, whole, &record));
    assert_int_equal(record.number, 7);
    assert_string_equal(record.text, words + 99);
    OK(H5free_memory((void *)record.text));
    OK(H5Aclose(attribute));
    OK(H5Tclose(whole));
    OK(H5Tclose(part));
    OK(H5Fclose(file));
}

TEST(a_type_that_is_changed_between_attributes_is_stored_anew)
{
    hid_t file = OK(H5Fcreate("changed.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t type = OK(H5Tcopy(H5T_C_S1)), scalar = OK(H5Screate(H5S_SCALAR));
    OK(H5Tset_size(type, H5T_VARIABLE));
    const char *const names[] = {"a", "b", "c", "d"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i == 2)
            OK(H5Tset_cset(type, H5T_CSET_UTF8));
        OK(H5Aclose(OK(H5Acreate2(file, names[i], type, scalar, H5P_DEFAULT, H5P_DEFAULT))));
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        hid_t attribute = OK(H5Aopen(file, names[i], H5P_DEFAULT)), stored = OK(H5Aget_type(attribute));
        assert_int_equal(H5Tget_cset(stored), i < 2 ? H5T_CSET_ASCII : H5T_CSET_UTF8);
        OK(H5Tclose(stored) | H5Aclose(attribute));
    }
    OK(H5Tclose(type) | H5Sclose(scalar) | H5Fclose(file));
}

static herr_t
note_attribute(hid_t object, const char *name, const H5A_info_t *info, void *names)
{
    assert_true(OK(H5Aexists(object, name)) && info->corder_valid && info->data_size == sizeof(int));
    return note_name(names, name);
}

static herr_t
note_old(hid_t object __attribute__((unused)), const char *name, void *names)
{
    return note_name(names, name);
}

TEST(attributes_are_listed_and_found_by_position)
{
    for (unsigned max_compact = 0; max_compact <= 8; max_compact += 8) {
        hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
        OK(H5Pset_attr_creation_order(fcpl, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
        OK(H5Pset_attr_phase_change(fcpl, max_compact, 0));
        hid_t file = new_file_as("listed.h5", H5F_LIBVER_V18, fcpl);
        for (const char *letter = "cadb"; *letter; letter++)
            add_attribute(file, ".", (char[]){*letter, '\0'}, H5T_NATIVE_INT, &(int){*letter});
        struct names names = {.left = 2};
        hsize_t position = 1;
        assert_int_equal(H5Aiterate2(file, H5_INDEX_CRT_ORDER, H5_ITER_INC, &position, note_attribute, &names), 7);
        OK(H5Aiterate_by_name(file, "/", H5_INDEX_NAME, H5_ITER_DEC, &position, note_attribute, &names, DEF));
        FAILS(H5Aiterate2(file, H5_INDEX_NAME, H5_ITER_INC, &position, note_attribute, &names));
        unsigned old_position = 2;
        OK(H5Aiterate1(file, &old_position, note_old, &names));
        assert_int_equal(old_position, 4);
        assert_string_equal(names.text, "a d a d b ");

        char name[4];
        H5A_info_t info;
        OK(H5Aget_name_by_idx(file, ".", H5_INDEX_CRT_ORDER, H5_ITER_DEC, 1, name, sizeof name, DEF));
        assert_string_equal(name, "d");
        OK(H5Aget_info_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 1, &info, DEF));
        assert_int_equal(info.corder, 3);
        OK(H5Aget_info_by_name(file, ".", "a", &info, DEF));
        assert_int_equal(info.corder, 1);
        FAILS(H5Aopen_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 4, DEF, DEF));
        FAILS(H5Arename(file, "a", "b"));
        OK(H5Pclose(fcpl));
        OK(H5Fclose(file));
    }
    assert_nothing_open();
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_creation_list_gives_a_names_encoding_too),
        cmocka_unit_test(handles_of_one_attribute_agree),
        cmocka_unit_test(an_attribute_keeps_its_object_and_file),
        cmocka_unit_test(shapes_and_encodings_are_kept),
        cmocka_unit_test(rewritten_strings_reuse_their_space),
        cmocka_unit_test(a_type_that_is_changed_between_attributes_is_stored_anew),
        cmocka_unit_test(attributes_are_listed_and_found_by_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
