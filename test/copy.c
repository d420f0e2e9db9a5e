/* H5Ocopy and its options. */
#include "objects.h"

static void
copy_with(unsigned flags, hid_t source, const char *from, hid_t target, const char *to)
{
    hid_t options = OK(H5Pcreate(H5P_OBJECT_COPY));
    OK(H5Pset_copy_object(options, flags));
    OK(H5Ocopy(source, from, target, to, options, DEF));
    OK(H5Pclose(options));
}

static H5L_type_t
link_type(hid_t location, const char *path)
{
    H5L_info2_t info;
    OK(H5Lget_info2(location, path, &info, DEF));
    return info.type;
}

static hsize_t
free_space_at(hid_t location, const char *path)
{
    H5O_native_info_t info;
    OK(H5Oget_native_info_by_name(location, path, &info, H5O_NATIVE_INFO_HDR, DEF));
    return info.hdr.space.free;
}

TEST(null_messages_are_preserved_on_request)
{
    for (H5F_libver_t oldest = H5F_LIBVER_EARLIEST; oldest <= H5F_LIBVER_V18; oldest++) {
        hid_t file = new_file("source.h5"), large = OK(H5Tcreate(H5T_OPAQUE, 3000));
        OK(H5Fset_libver_bounds(file, oldest, H5F_LIBVER_LATEST) | H5Tset_tag(large, "room"));
        add_number(file, "n", 1);
        add_attribute(file, "n", "gone", large, (char[3000]){0});
        for (char name[] = "a"; *name < 'g'; ++*name)
            add_attribute(file, "n", name, H5T_NATIVE_INT, &(int){3});
        OK(H5Adelete_by_name(file, "n", "gone", DEF));
        assert_true(free_space_at(file, "n") >= 3000);
        copy_with(0, file, "n", file, "tight");
        copy_with(H5O_COPY_PRESERVE_NULL_FLAG, file, "n", file, "roomy");
        OK(H5Fclose(file) | H5Tclose(large));
        file = OK(H5Fopen("source.h5", H5F_ACC_RDONLY, DEF));
        assert_true(free_space_at(file, "tight") < 1000);
        assert_in_range(free_space_at(file, "roomy"), free_space_at(file, "n"), free_space_at(file, "n") + 256);
        assert_true(number_at(file, "roomy") == 1 && info_at(file, "roomy").num_attrs == 6);
        OK(H5Fclose(file));
    }
}

TEST(trees_keep_their_shape)
{
    hid_t source = new_file("source.h5"), target = new_file("target.h5"), far = new_file("far.h5");
    add_number(far, "n", 2);
    OK(H5Fclose(far));
    add_number(source, "top/sub/n", 1);
    add_attribute(source, "top/sub", "a", H5T_NATIVE_INT, &(int){3});
    OK(H5Oset_comment_by_name(source, "top/sub/n", "note", DEF));
    OK(H5Lcreate_hard(source, "top/sub/n", source, "top/twin", DEF, DEF));
    OK(H5Lcreate_hard(source, "top", source, "top/sub/up", DEF, DEF));
    OK(H5Lcreate_soft("sub/n", source, "top/soft", DEF, DEF));
    OK(H5Lcreate_soft("absent", source, "top/dangles", DEF, DEF));
    OK(H5Lcreate_external("far.h5", "n", source, "top/far", DEF, DEF));

    copy_with(0, source, "top", target, "plain");
    assert_string_equal(tree_of(target, "plain"), "dangles far soft sub sub/n sub/up twin ");
    assert_true(is_same_object(target, "plain/sub/up", target, "plain"));
    assert_true(info_at(target, "plain").rc == 2 && info_at(target, "plain/twin").rc == 2);
    assert_true(link_type(target, "plain/soft") == H5L_TYPE_SOFT &&
                link_type(target, "plain/far") == H5L_TYPE_EXTERNAL);
    char comment[8];
    int value;
    OK(H5Oget_comment_by_name(target, "plain/twin", comment, sizeof comment, DEF));
    assert_string_equal(comment, "note");
    read_attribute(target, "plain/sub", "a", H5T_NATIVE_INT, &value);
    assert_int_equal(value, 3);

    copy_with(H5O_COPY_EXPAND_SOFT_LINK_FLAG | H5O_COPY_EXPAND_EXT_LINK_FLAG | H5O_COPY_WITHOUT_ATTR_FLAG, source,
              "top", target, "expanded");
    assert_true(link_type(target, "expanded/far") == H5L_TYPE_HARD && number_at(target, "expanded/far") == 2);
    assert_true(link_type(target, "expanded/dangles") == H5L_TYPE_SOFT && info_at(target, "expanded/soft").rc == 3);
    assert_int_equal(info_at(target, "expanded/sub").num_attrs, 0);

    copy_with(H5O_COPY_SHALLOW_HIERARCHY_FLAG, source, "top", source, "top/sub/shallow");
    assert_string_equal(tree_of(source, "top/sub/shallow"), "dangles far soft sub twin ");
    FAILS(H5Ocopy(source, "top", target, "plain", DEF, DEF));
    FAILS(H5Ocopy(source, "absent", target, "other", DEF, DEF));
    OK(H5Fclose(source));
    OK(H5Fclose(target));
    assert_true(is_closed("far.h5"));
}

TEST(values_in_the_heap_are_copied_between_address_widths)
{
    static char large[100000] = "large";
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE)), text = text_type(), blob = OK(H5Tcreate(H5T_OPAQUE, sizeof large));
    OK(H5Pset_sizes(fcpl, ON_H5LOOM ? 4 : 8, ON_H5LOOM ? 4 : 8));
    hid_t source = new_file_as("wide.h5", H5F_LIBVER_V18, DEF);
    hid_t target = new_file_as("narrow.h5", H5F_LIBVER_EARLIEST, fcpl);
    add_values(source, "g/words", text, 2, (const char *[]){"one", "two"});
    add_attribute(source, "g", "word", text, &(const char *){"three"});
    add_attribute(source, "g", "large", blob, large);
    copy_with(0, source, "g", target, "g");
    OK(H5Fclose(source));
    char *words[3];
    read_values(target, "g/words", text, words);
    read_attribute(target, "g", "word", text, &words[2]);
    for (int i = 0; i < 3; i++) {
        assert_string_equal(words[i], ((const char *[]){"one", "two", "three"}[i]));
        OK(H5free_memory(words[i]));
    }
    large[0] = '\0';
    read_attribute(target, "g", "large", blob, large);
    assert_string_equal(large, "large");
    OK(H5Tclose(text));
    OK(H5Tclose(blob));
    OK(H5Pclose(fcpl));
    OK(H5Fclose(target));
}

static void
assert_leads_to_pair(hid_t dataset, hid_t file)
{
    int pair[2];
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, DEF, pair));
    assert_int_equal(pair[1], 20);
    assert_int_equal(info_at(dataset, ".").fileno, info_at(file, ".").fileno);
    OK(H5Dclose(dataset));
}

TEST(references_are_expanded_or_made_null)
{
    hid_t source = new_file("refers.h5"), target = new_file("referred.h5");
    add_values(source, "pair", H5T_NATIVE_INT, 2, (int[]){10, 20});
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){2}, NULL));
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 1, (hsize_t[]){1}));
    hobj_ref_t objects[2] = {0};
    hdset_reg_ref_t region;
    H5R_ref_t reference;
    OK(H5Rcreate(&objects[0], source, "pair", H5R_OBJECT, H5I_INVALID_HID));
    OK(H5Rcreate(&region, source, "pair", H5R_DATASET_REGION, space));
    OK(H5Rcreate_object(source, "pair", DEF, &reference));
    add_values(source, "g/objects", H5T_STD_REF_OBJ, 2, objects);
    add_values(source, "g/new", H5T_STD_REF, 1, &reference);
    add_attribute(source, "g", "region", H5T_STD_REF_DSETREG, &region);
    OK(H5Rdestroy(&reference));
    OK(H5Sclose(space));

    copy_with(0, source, "g/objects", source, "within");
    read_values(source, "within", H5T_STD_REF_OBJ, objects);
    assert_leads_to_pair(OK(H5Rdereference2(source, DEF, H5R_OBJECT, &objects[0])), source);
    copy_with(0, source, "g", target, "plain");
    read_values(target, "plain/objects", H5T_STD_REF_OBJ, objects);
    assert_int_equal(objects[0], 0);

    copy_with(H5O_COPY_EXPAND_REFERENCE_FLAG, source, "g", target, "expanded");
    OK(H5Fclose(source));
    read_values(target, "expanded/objects", H5T_STD_REF_OBJ, objects);
    assert_leads_to_pair(OK(H5Rdereference2(target, DEF, H5R_OBJECT, &objects[0])), target);
    FAILS(H5Rdereference2(target, DEF, H5R_OBJECT, &objects[1]));
    read_attribute(target, "expanded", "region", H5T_STD_REF_DSETREG, &region);
    assert_leads_to_pair(OK(H5Rdereference2(target, DEF, H5R_DATASET_REGION, &region)), target);
    space = OK(H5Rget_region(target, H5R_DATASET_REGION, &region));
    assert_true(H5Sget_select_npoints(space) == 1 && H5Sget_simple_extent_npoints(space) == 2);
    read_values(target, "expanded/new", H5T_STD_REF, &reference);
    assert_leads_to_pair(OK(H5Ropen_object(&reference, DEF, DEF)), target);
    assert_non_null(strstr(tree_of(target, "."), "~obj_pointed_by_"));
    OK(H5Rdestroy(&reference));
    OK(H5Sclose(space));
    OK(H5Fclose(target));
}

/* It is not null, and its address is one that no object can ever have. */
static void
assert_dangles(hid_t file, const hobj_ref_t *reference)
{
    assert_in_range(*reference, 1, 7);
    FAILS(H5Rdereference2(file, DEF, H5R_OBJECT, reference));
}

TEST(nested_references_are_translated_too)
{
    if (!ON_H5LOOM)
        skip();
    hid_t source = new_file("nested.h5"), target = new_file("nested2.h5"), type = OK(H5Tvlen_create(H5T_STD_REF_OBJ));
    add_values(source, "g/pair", H5T_NATIVE_INT, 2, (int[]){10, 20});
    hobj_ref_t references[2] = {0, 1 << 30};
    OK(H5Rcreate(&references[0], source, "g/pair", H5R_OBJECT, H5I_INVALID_HID));
    hvl_t list = {2, references};
    add_attribute(source, "g", "list", type, &list);
    copy_with(H5O_COPY_EXPAND_REFERENCE_FLAG, source, "g", target, "g");
    assert_string_equal(tree_of(target, "."), "g g/pair ");
    read_attribute(target, "g", "list", type, &list);
    assert_leads_to_pair(OK(H5Rdereference2(target, DEF, H5R_OBJECT, list.p)), target);
    assert_dangles(target, (hobj_ref_t *)list.p + 1);
    OK(H5free_memory(list.p));
    copy_with(0, source, "g", target, "plain");
    read_attribute(target, "plain", "list", type, &list);
    assert_dangles(target, list.p);
    OK(H5free_memory(list.p));
    OK(H5Tclose(type));
    OK(H5Fclose(source));
    OK(H5Fclose(target));
}

TEST(a_failed_copy_leaves_nothing)
{
    if (!ON_H5LOOM)
        skip();
    hid_t source = new_file("broken.h5"), target = new_file("clean.h5"), options = OK(H5Pcreate(H5P_OBJECT_COPY));
    add_values(source, "g/wild", H5T_STD_REF_OBJ, 1, &(hobj_ref_t){1 << 30});
    OK(H5Pset_copy_object(options, H5O_COPY_EXPAND_REFERENCE_FLAG));
    for (int i = 0; i < 100; i++)
        FAILS(H5Ocopy(source, "g", target, "g", options, DEF));
    assert_string_equal(tree_of(target, "."), "");
    assert_in_range(flushed_size(target), 0, 10000);
    OK(H5Pclose(options));
    OK(H5Fclose(source));
    OK(H5Fclose(target));
}

static void
add_typed(hid_t file, const char *type_path, const char *path, int mark)
{
    /* Stock is documented to compare attributes, but tells only the types apart. */
    hid_t type = OK(H5Tcopy(ON_H5LOOM || mark == 2 ? H5T_NATIVE_INT : H5T_NATIVE_SHORT));
    OK(H5Tcommit2(file, type_path, type, DEF, DEF, DEF));
    add_attribute(type, ".", "mark", H5T_NATIVE_INT, &mark);
    add_values(file, path, type, 1, &mark);
    OK(H5Tclose(type));
}

static bool
uses_type(hid_t file, const char *path, const char *type_path)
{
    hid_t dataset = OK(H5Dopen2(file, path, DEF)), type = OK(H5Dget_type(dataset));
    assert_true(OK(H5Tcommitted(type)));
    bool is_same = is_same_object(type, ".", file, type_path);
    OK(H5Tclose(type));
    OK(H5Dclose(dataset));
    return is_same;
}

static H5O_mcdt_search_ret_t
give_answer(void *answer)
{
    return *(H5O_mcdt_search_ret_t *)answer;
}

TEST(committed_types_merge_if_their_attributes_match)
{
    hid_t source = new_file("typed.h5"), target = new_file("merged.h5"), options = OK(H5Pcreate(H5P_OBJECT_COPY));
    add_typed(source, "type", "n", 2);
    add_typed(target, "differs", "one", 1);
    add_typed(target, "matches", "two", 2);
    copy_with(H5O_COPY_MERGE_COMMITTED_DTYPE_FLAG, source, "n", target, "merged");
    assert_true(uses_type(target, "merged", "matches"));
    assert_int_equal(info_at(target, "matches").rc, 3);

    H5O_mcdt_search_ret_t answer = H5O_MCDT_SEARCH_ERROR;
    OK(H5Pset_copy_object(options, H5O_COPY_MERGE_COMMITTED_DTYPE_FLAG));
    OK(H5Padd_merge_committed_dtype_path(options, "differs"));
    OK(H5Pset_mcdt_search_cb(options, give_answer, &answer));
    FAILS(H5Ocopy(source, "n", target, "refused", options, DEF));
    answer = H5O_MCDT_SEARCH_STOP;
    OK(H5Ocopy(source, "n", target, "stopped", options, DEF));
    assert_false(uses_type(target, "stopped", "matches"));
    OK(H5Padd_merge_committed_dtype_path(options, "two"));
    OK(H5Ocopy(source, "n", target, "hinted", options, DEF));
    assert_true(uses_type(target, "hinted", "matches"));

    copy_with(0, source, "/", target, "all");
    assert_true(uses_type(target, "all/n", "all/type"));
    assert_int_equal(info_at(target, "all/type").rc, 2);
    OK(H5Pclose(options));
    OK(H5Fclose(source));
    OK(H5Fclose(target));
    assert_nothing_open();
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trees_keep_their_shape),
        cmocka_unit_test(null_messages_are_preserved_on_request),
        cmocka_unit_test(values_in_the_heap_are_copied_between_address_widths),
        cmocka_unit_test(references_are_expanded_or_made_null),
        cmocka_unit_test(nested_references_are_translated_too),
        cmocka_unit_test(a_failed_copy_leaves_nothing),
        cmocka_unit_test(committed_types_merge_if_their_attributes_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
