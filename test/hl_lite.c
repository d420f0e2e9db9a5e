/* H5LT, H5DO and H5LD. Where H5LOOM_VERSION is tested, stock has a defect. */
#include <hdf5_hl.h>

#include "check.h"

#define NONE H5P_DEFAULT

#define ATTRIBUTE_ROUND_TRIP(suffix, type)                              \
    do {                                                                \
        const type given[2] = {1, 100};                                 \
        type back[2] = {0};                                             \
        OK(H5LTset_attribute_##suffix(file, "int", #suffix, given, 1)); \
        OK(H5LTset_attribute_##suffix(file, "int", #suffix, given, 2)); \
        OK(H5LTget_attribute_##suffix(file, "int", #suffix, back));     \
        assert_true(back[0] == 1 && back[1] == 100);                    \
    } while (0)

#define ROUND_TRIPS(type)                                                                  \
    do {                                                                                   \
        type values[3] = {0};                                                              \
        OK(H5LTmake_dataset_##type(file, #type, 2, (hsize_t[]){1, 3}, (type[]){1, 2, 3})); \
        OK(H5LTread_dataset_##type(file, #type, values));                                  \
        assert_true(values[0] == 1 && values[2] == 3);                                     \
        ATTRIBUTE_ROUND_TRIP(type, type);                                                  \
    } while (0)

TEST(datasets_and_attributes_take_one_call)
{
    hid_t file = OK(H5Fcreate("lite.h5", H5F_ACC_TRUNC, NONE, NONE));
    ROUND_TRIPS(int);
    ROUND_TRIPS(char);
    ROUND_TRIPS(short);
    ROUND_TRIPS(long);
    ROUND_TRIPS(float);
    ROUND_TRIPS(double);
    ATTRIBUTE_ROUND_TRIP(uchar, unsigned char);
    ATTRIBUTE_ROUND_TRIP(ushort, unsigned short);
    ATTRIBUTE_ROUND_TRIP(uint, unsigned);
    ATTRIBUTE_ROUND_TRIP(ulong, unsigned long);
    ATTRIBUTE_ROUND_TRIP(long_long, long long);
    ATTRIBUTE_ROUND_TRIP(ullong, unsigned long long);
    char text[16];
    OK(H5LTmake_dataset_string(file, "text", "hello"));
    OK(H5LTread_dataset_string(file, "text", text));
    assert_string_equal(text, "hello");
    OK(H5LTset_attribute_string(file, "/", "unit", "metres"));
    OK(H5LTset_attribute_string(file, "/", "unit", "m"));
    OK(H5LTget_attribute_string(file, "/", "unit", text));
    assert_string_equal(text, "m");

    int ranks[2];
    hsize_t dims[3];
    H5T_class_t classes[2];
    size_t sizes[2];
    OK(H5LTget_dataset_ndims(file, "short", &ranks[0]));
    OK(H5LTget_dataset_info(file, "short", dims, &classes[0], &sizes[0]));
    assert_true(ranks[0] == 2 && dims[1] == 3 && classes[0] == H5T_INTEGER && sizes[0] == 2);
    OK(H5LTget_attribute_ndims(file, "int", "double", &ranks[1]));
    OK(H5LTget_attribute_info(file, "int", "double", dims, &classes[1], &sizes[1]));
    assert_true(ranks[1] == 1 && dims[0] == 2 && classes[1] == H5T_FLOAT && sizes[1] == 8);
    assert_true(H5LTfind_dataset(file, "long") == 1 && H5LTfind_dataset(file, "none") == 0);
    assert_true(H5LTfind_attribute(file, "unit") == 1 && H5LTfind_attribute(file, "none") == 0);
    FAILS(H5LTread_dataset_int(file, "none", ranks));
    assert_int_equal(H5Fget_obj_count(file, H5F_OBJ_ALL), 1);
    OK(H5Fclose(file));
}

TEST(an_attribute_stays_if_its_replacement_is_refused)
{
#ifndef H5LOOM_VERSION
    skip();
#endif
    static double many[10000];
    hid_t file = OK(H5Fcreate("kept.tmp", H5F_ACC_TRUNC, NONE, NONE));
    OK(H5LTset_attribute_double(file, "/", "a", (double[]){4}, 1));
    FAILS(H5LTset_attribute_double(file, "/", "a", many, COUNT_OF(many)));
    assert_true(H5Eget_num(H5E_DEFAULT) > 0);
    OK(H5LTget_attribute_double(file, "/", "a", many));
    assert_true(many[0] == 4);
    OK(H5Fclose(file));
}

TEST(paths_are_checked_step_by_step)
{
    hid_t file = OK(H5Fcreate("paths.h5", H5F_ACC_TRUNC, NONE, NONE));
    OK(H5Gclose(OK(H5Gcreate2(file, "g", NONE, NONE, NONE))));
    OK(H5Lcreate_soft("/nowhere", file, "g/dangling", NONE, NONE));
    static const struct {
        const char *path;
        htri_t as_link, as_object;
    } cases[] = {{"/", 1, 1}, {".", 1, 1}, {"./g", 1, 1}, {"/g/dangling", 1, 0}, {"x/y/z", 0, 0}, {"g/x", 0, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(H5LTpath_valid(file, cases[i].path, false), cases[i].as_link);
        assert_int_equal(H5LTpath_valid(file, cases[i].path, true), cases[i].as_object);
    }
    assert_false(H5LTpath_valid(file, "g/dangling/x", true));
    OK(H5Fclose(file));
}

static void
check_text(const char *given, const char *expected, size_t nbytes)
{
    hid_t type = OK(H5LTtext_to_dtype(given, H5LT_DDL));
    assert_int_equal(H5Tget_size(type), nbytes);
    size_t length = 0;
    OK(H5LTdtype_to_text(type, NULL, H5LT_DDL, &length));
    char *text = malloc(length);
    OK(H5LTdtype_to_text(type, text, H5LT_DDL, &length));
    assert_string_equal(text, expected);
    hid_t again = OK(H5LTtext_to_dtype(text, H5LT_DDL));
    assert_true(H5Tequal(type, again) > 0);
    free(text);
    OK(H5Tclose(again));
    OK(H5Tclose(type));
}

TEST(types_go_to_text_and_back)
{
    check_text(" H5T_IEEE_F32BE\n", "H5T_IEEE_F32BE", 4);
    check_text("H5T_OPAQUE{OPQ_SIZE 19;OPQ_TAG \"a tag\";}",
               "H5T_OPAQUE {\n      OPQ_SIZE 19;\n      OPQ_TAG \"a tag\";\n   }", 19);
    check_text("H5T_ARRAY { [5][7] H5T_VLEN { H5T_STD_U8LE } }",
               "H5T_ARRAY {\n      [5][7] H5T_VLEN {\n         H5T_STD_U8LE\n      }\n   }", 35 * sizeof(hvl_t));
    check_text("H5T_STRING { STRSIZE H5T_VARIABLE; STRPAD H5T_STR_NULLPAD; CSET H5T_CSET_UTF8; CTYPE H5T_C_S1; }",
               "H5T_STRING {\n      STRSIZE H5T_VARIABLE;\n      STRPAD H5T_STR_NULLPAD;\n      CSET H5T_CSET_UTF8;\n"
               "      CTYPE H5T_C_S1;\n   }",
               sizeof(char *));
    check_text("H5T_COMPOUND { H5T_STD_I16BE \"a\" : 2; H5T_COMPOUND { H5T_ENUM { H5T_STD_U16BE; \"x\" 300; } \"e\"; } "
               "\"c\"; }",
               "H5T_COMPOUND {\n      H5T_STD_I16BE \"a\" : 2;\n      H5T_COMPOUND {\n            H5T_ENUM {\n"
               "               H5T_STD_U16BE;\n               \"x\"                300;\n            } \"e\" : 0;\n"
               "         } \"c\" : 4;\n   }",
               6);
#ifdef H5LOOM_VERSION
    check_text("H5T_ENUM { H5T_STD_I64LE; \"\\\"\" -5000000000; }",
               "H5T_ENUM {\n      H5T_STD_I64LE;\n      \"\\\"\"               -5000000000;\n   }", 8);
    check_text("H5T_REFERENCE{H5T_STD_REF_OBJECT}", " H5T_REFERENCE { H5T_STD_REF_OBJECT }", 8);
    static const char *const wrong[] = {"",
                                        "H5T_STD_I32",
                                        "H5T_STD_I8LE x",
                                        "H5T_VLEN { H5T_STD_I8LE",
                                        "H5T_ARRAY { H5T_STD_I8LE }",
                                        "H5T_ENUM { H5T_STD_I8LE; \"a\" 200; }",
                                        "H5T_COMPOUND { H5T_STD_I8LE \"a",
                                        "H5T_ARRAY { [99999999999999999999] H5T_STD_I8LE }"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        FAILS(H5LTtext_to_dtype(wrong[i], H5LT_DDL));
    char deep[1000] = "";
    for (char *end = deep; end < deep + 900;)
        end = stpcpy(end, "H5T_VLEN{");
    FAILS_WITH(H5LTtext_to_dtype(deep, H5LT_DDL), "nested");
#endif
}

TEST(images_open_copied_or_in_place)
{
    static int many[100000];
    hid_t file = OK(H5Fcreate("image.h5", H5F_ACC_TRUNC, NONE, NONE));
    OK(H5LTmake_dataset_int(file, "d", 1, (hsize_t[]){1}, (int[]){5}));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    size_t nbytes = (size_t)OK(H5Fget_file_image(file, NULL, 0));
    static const unsigned choices[] = {0, H5LT_FILE_IMAGE_OPEN_RW, H5LT_FILE_IMAGE_DONT_COPY,
                                       H5LT_FILE_IMAGE_DONT_COPY | H5LT_FILE_IMAGE_OPEN_RW,
                                       H5LT_FILE_IMAGE_DONT_COPY | H5LT_FILE_IMAGE_DONT_RELEASE};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        void *bytes = malloc(nbytes);
        OK(H5Fget_file_image(file, bytes, nbytes));
        hid_t opened = OK(H5LTopen_file_image(bytes, nbytes, choices[i]));
        if (!(choices[i] & H5LT_FILE_IMAGE_DONT_COPY))
            free(bytes);
        if (choices[i] & H5LT_FILE_IMAGE_OPEN_RW)
            OK(H5LTmake_dataset_int(opened, "e", 1, (hsize_t[]){COUNT_OF(many)}, many));
        int value = 0;
        OK(H5LTread_dataset_int(opened, "d", &value));
        assert_int_equal(value, 5);
        OK(H5Fclose(opened));
        if (choices[i] & H5LT_FILE_IMAGE_DONT_RELEASE)
            free(bytes);
    }
    FAILS(H5LTopen_file_image(many, sizeof many, 0));
    OK(H5Fclose(file));
}

static herr_t
note_boundary(hid_t dataset __attribute__((unused)), hsize_t *dims, void *rows)
{
    *(hsize_t *)rows = *(hsize_t *)rows * 10 + dims[0];
    return 0;
}

TEST(appended_elements_are_flushed_and_followed)
{
    struct cell {
        short id;
        struct {
            double x, y;
        } at;
    } row[2] = {0}, cells[4];
    hid_t point = OK(H5Tcreate(H5T_COMPOUND, sizeof row->at)), type = OK(H5Tcreate(H5T_COMPOUND, sizeof *row));
    OK(H5Tinsert(point, "x", 0, H5T_NATIVE_DOUBLE));
    OK(H5Tinsert(point, "y,z", sizeof(double), H5T_NATIVE_DOUBLE));
    OK(H5Tinsert(type, "id", 0, H5T_NATIVE_SHORT));
    OK(H5Tinsert(type, "at", offsetof(struct cell, at), point));
    hid_t file = OK(H5Fcreate("growing.h5", H5F_ACC_TRUNC, NONE, NONE));
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){0, 2}, (hsize_t[]){H5S_UNLIMITED, 2}));
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    hsize_t flushed_at = 0, dims[2];
    OK(H5Pset_chunk(dcpl, 2, (hsize_t[]){1, 2}));
    OK(H5Pset_append_flush(dapl, 2, (hsize_t[]){2, 0}, note_boundary, &flushed_at));
    hid_t dataset = OK(H5Dcreate2(file, "d", type, space, NONE, dcpl, dapl));
    for (short i = 0; i < 5; i++) {
        for (short j = 0; j < 2; j++)
            row[j].at.y = row[j].id = (short)(10 * i + j);
        OK(H5DOappend(dataset, NONE, 0, 1, type, row));
    }
    FAILS(H5DOappend(dataset, NONE, 2, 1, type, row));
    assert_int_equal(flushed_at, 24);
    OK(H5LDget_dset_dims(dataset, dims));
    OK(H5LDget_dset_elmts(dataset, (hsize_t[]){4, 1}, dims, NULL, (struct cell[6]){0}));
    OK(H5LDget_dset_elmts(dataset, (hsize_t[]){3, 2}, dims, NULL, cells));
    assert_true(dims[0] == 5 && cells[0].id == 30 && cells[3].at.y == 41);
    struct __attribute__((packed)) {
        double y;
        short id;
    } fields[6];
    assert_int_equal(H5LDget_dset_type_size(dataset, NULL), sizeof *row);
    assert_int_equal(H5LDget_dset_type_size(dataset, "at.y\\,z,id"), sizeof *fields);
    OK(H5LDget_dset_elmts(dataset, (hsize_t[]){4, 1}, dims, "at.y\\,z,id", fields));
    assert_true(fields[0].id == 1 && fields[3].y == 31 && fields[4].id == 40 && fields[5].y == 41);
    FAILS(H5LDget_dset_elmts(dataset, dims, dims, NULL, cells));
    FAILS(H5LDget_dset_elmts(dataset, (hsize_t[]){4, 2}, dims, "id,", cells));
    uint32_t mask;
    OK(H5DOwrite_chunk(dataset, NONE, 0, (hsize_t[]){0, 0}, sizeof row, row));
    OK(H5DOread_chunk(dataset, NONE, (hsize_t[]){0, 0}, &mask, cells));
    assert_int_equal(cells[1].id, 41);
    const hid_t ids[] = {dataset, dapl, dcpl, space, type, point, file};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        OK(H5Idec_ref(ids[i]));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(datasets_and_attributes_take_one_call),
        cmocka_unit_test(an_attribute_stays_if_its_replacement_is_refused),
        cmocka_unit_test(paths_are_checked_step_by_step),
        cmocka_unit_test(types_go_to_text_and_back),
        cmocka_unit_test(images_open_copied_or_in_place),
        cmocka_unit_test(appended_elements_are_flushed_and_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
