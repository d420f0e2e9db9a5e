/* The _async and older forms of calls do what the plain ones do. */
#include "check.h"

#define NONE H5P_DEFAULT

static hid_t file, space;

static void
begin(void)
{
    file = OK(H5Fcreate("forms.h5", H5F_ACC_TRUNC, NONE, NONE));
    space = OK(H5Screate_simple(1, (hsize_t[]){4}, NULL));
}

static void
end(void)
{
    OK(H5Sclose(space));
    assert_int_equal(H5Fget_obj_count(file, H5F_OBJ_ALL), 1);
    OK(H5Fclose(file));
}

static hid_t
chunked_list(void)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){2}));
    return dcpl;
}

/* Closes the object. */
static void
check_name(hid_t id, const char *expected)
{
    char name[32];
    bool is_attribute = H5Iget_type(OK(id)) == H5I_ATTR;
    OK(is_attribute ? H5Aget_name(id, sizeof name, name) : H5Iget_name(id, name, sizeof name));
    assert_string_equal(name, expected);
    OK(H5Idec_ref(id));
}

static herr_t
count_link(hid_t group, const char *name, const H5L_info2_t *info __attribute__((unused)), void *count)
{
    *(int *)count += H5Lexists(group, name, NONE);
    return 0;
}

TEST(async_file_group_and_link_calls_finish_at_once)
{
    hid_t set = OK(H5EScreate());
    H5G_info_t info[3];
    H5O_info2_t object;
    hbool_t exists = false;
    int count = 0;
    file = OK(H5Fcreate_async("async.h5", H5F_ACC_TRUNC, NONE, NONE, set));
    hid_t group = OK(H5Gcreate_async(file, "g", NONE, NONE, NONE, set));
    OK(H5Lcreate_soft_async("/g", group, "soft", NONE, NONE, set));
    OK(H5Ocopy_async(file, "g", file, "h", NONE, NONE, set));
    OK(H5Lcreate_hard_async(file, "h", group, "hard", NONE, NONE, set));
    OK(H5Oflush_async(group, set));
    OK(H5Orefresh_async(group, set));
    OK(H5Gget_info_async(group, &info[0], set));
    OK(H5Gget_info_by_name_async(file, "h", &info[1], NONE, set));
    OK(H5Gget_info_by_idx_async(file, ".", H5_INDEX_NAME, H5_ITER_DEC, 1, &info[2], NONE, set));
    assert_true(info[0].nlinks == 2 && info[1].nlinks == 1 && info[2].nlinks == 2);
    OK(H5Gclose_async(group, set));
    OK(H5Fflush_async(file, H5F_SCOPE_LOCAL, set));
    OK(H5Fclose_async(file, set));

    hid_t first = OK(H5Fopen_async("async.h5", H5F_ACC_RDWR, NONE, set));
    file = OK(H5Freopen_async(first, set));
    OK(H5Oget_info_by_name_async(file, "h", &object, H5O_INFO_BASIC, NONE, set));
    OK(H5Literate_async(file, H5_INDEX_NAME, H5_ITER_INC, NULL, count_link, &count, set));
    assert_true(object.rc == 2 && count == 2);
    check_name(H5Gopen_async(file, "h", NONE, set), "/h");
    check_name(H5Oopen_by_idx_async(file, "g", H5_INDEX_NAME, H5_ITER_INC, 0, NONE, set), "/g/hard");
    OK(H5Oclose_async(OK(H5Oopen_async(file, "g", NONE, set)), set));
    OK(H5Ldelete_async(file, "g", NONE, set));
    OK(H5Lexists_async(file, "h", &exists, NONE, set));
    assert_true(exists);
    OK(H5Ldelete_by_idx_async(file, ".", H5_INDEX_NAME, H5_ITER_INC, 0, NONE, set));
    assert_false(H5Lexists(file, "h", NONE));
    size_t running = 1;
    OK(H5ESwait(set, H5ES_WAIT_NONE, &running, &exists));
    assert_true(!running && !exists);
    OK(H5ESclose(set));
    OK(H5Fclose(first));
    OK(H5Fclose(file));
}

TEST(async_dataset_and_attribute_calls_finish_at_once)
{
    begin();
    hid_t set = OK(H5EScreate()), dcpl = chunked_list();
    hid_t dataset = OK(H5Dcreate_async(file, "d", H5T_NATIVE_INT, space, NONE, dcpl, NONE, set));
    OK(H5Dset_extent_async(dataset, (hsize_t[]){3}, set));
    hid_t extent = OK(H5Dget_space_async(dataset, set));
    assert_int_equal(H5Sget_simple_extent_npoints(extent), 3);
    int values[4] = {1, 2, 3, 4}, back[4] = {0};
    hbool_t exists[2];
    hid_t attribute = OK(H5Acreate_async(dataset, "a", H5T_NATIVE_INT, space, NONE, NONE, set));
    OK(H5Awrite_async(attribute, H5T_NATIVE_INT, values, set));
    OK(H5Aclose_async(attribute, set));
    check_name(H5Acreate_by_name_async(file, "d", "b", H5T_NATIVE_INT, space, NONE, NONE, NONE, set), "b");
    OK(H5Arename_async(dataset, "a", "x", set));
    OK(H5Arename_by_name_async(file, "d", "b", "y", NONE, set));
    OK(H5Aexists_async(dataset, "a", &exists[0], set));
    OK(H5Aexists_by_name_async(file, "d", "y", &exists[1], NONE, set));
    assert_true(!exists[0] && exists[1]);
    attribute = OK(H5Aopen_async(dataset, "x", NONE, set));
    OK(H5Aread_async(attribute, H5T_NATIVE_INT, back, set));
    assert_memory_equal(back, values, sizeof values);
    check_name(attribute, "x");
    check_name(H5Aopen_by_name_async(file, "d", "y", NONE, NONE, set), "y");
    check_name(H5Aopen_by_idx_async(file, "d", H5_INDEX_NAME, H5_ITER_DEC, 1, NONE, NONE, set), "x");
    OK(H5Dclose_async(dataset, set));
    check_name(H5Dopen_async(file, "d", NONE, set), "/d");
    OK(H5Sclose(extent));
    OK(H5Pclose(dcpl));
    OK(H5ESclose(set));
    end();
}

static herr_t
append_name(hid_t id __attribute__((unused)), const char *name, void *names)
{
    char *end = (char *)names + strlen(names);
    snprintf(end, 12, "%s ", name);
    return 0;
}

TEST(old_group_calls_handle_links)
{
    begin();
    char text[64] = "";
    hsize_t count;
    H5G_stat_t status;
    int position = 1;
    hid_t group = OK(H5Gcreate1(file, "g", 500));
    OK(H5Glink(file, H5G_LINK_HARD, "g", "hard"));
    OK(H5Glink2(file, "/g", H5G_LINK_SOFT, group, "soft"));
    OK(H5Gmove2(group, "soft", file, "s"));
    OK(H5Gmove(file, "hard", "h"));
    OK(H5Giterate(file, ".", &position, append_name, text));
    assert_string_equal(text, "h s ");
    assert_int_equal(position, 3);
    OK(H5Gget_linkval(file, "s", sizeof text, text));
    assert_string_equal(text, "/g");
    OK(H5Gget_objinfo(file, "s", true, &status));
    assert_true(status.nlink == 2 && status.type == H5G_GROUP);
    OK(H5Gset_comment(file, "h", "note"));
    assert_int_equal(H5Gget_comment(file, "g", sizeof text, text), 4);
    OK(H5Gunlink(file, "g"));
    OK(H5Gget_num_objs(file, &count));
    assert_int_equal(count, 2);
    assert_int_equal(H5Gget_objname_by_idx(file, 0, text, sizeof text), 1);
    assert_int_equal(H5Gget_objtype_by_idx(file, 0), H5G_GROUP);
    check_name(H5Gopen1(file, "h"), "/h");
    OK(H5Gclose(group));
    end();
}

TEST(old_dataset_and_attribute_calls_work)
{
    begin();
    hid_t dcpl = chunked_list(), dataset = OK(H5Dcreate1(file, "d", H5T_NATIVE_INT, space, dcpl));
    OK(H5Dset_extent(dataset, (hsize_t[]){1}));
    OK(H5Dextend(dataset, (hsize_t[]){3}));
    OK(H5Dextend(dataset, (hsize_t[]){2}));
    hid_t extent = OK(H5Dget_space(dataset));
    assert_int_equal(H5Sget_simple_extent_npoints(extent), 3);
    check_name(H5Acreate1(dataset, "b", H5T_NATIVE_INT, space, NONE), "b");
    check_name(H5Acreate1(dataset, "a", H5T_NATIVE_INT, space, NONE), "a");
    assert_int_equal(H5Aget_num_attrs(dataset), 2);
    check_name(H5Aopen_idx(dataset, 1), "a");
    check_name(H5Aopen_name(dataset, "b"), "b");
    char names[32] = "";
    OK(H5Aiterate1(dataset, NULL, append_name, names));
    assert_string_equal(names, "b a ");
    check_name(H5Dopen1(file, "d"), "/d");
    H5F_info1_t info;
    OK(H5Fget_info1(dataset, &info));
    assert_int_equal(info.super_ext_size, 0);
    OK(H5Fset_latest_format(file, true));
    OK(H5Sclose(extent));
    OK(H5Pclose(dcpl));
    OK(H5Dclose(dataset));
    end();
    assert_true(H5Fis_hdf5("forms.h5") > 0);
}

static herr_t
follow_link(hid_t group, const char *name, const H5L_info1_t *info, void *count)
{
    H5O_info1_t object;
    OK(H5Oget_info_by_name1(group, name, &object, NONE));
    assert_int_equal(object.addr, info->u.address);
    ++*(int *)count;
    return 0;
}

static herr_t
follow_object(hid_t start, const char *name, const H5O_info1_t *info, void *count)
{
    H5O_info1_t object;
    OK(H5Oget_info_by_name2(start, name, &object, H5O_INFO_BASIC | H5O_INFO_HDR, NONE));
    assert_true(object.addr == info->addr && object.hdr.space.total == info->hdr.space.total && object.hdr.nmesgs);
    ++*(int *)count;
    return 0;
}

TEST(old_link_and_object_calls_speak_of_addresses)
{
    begin();
    check_name(H5Gcreate1(file, "g", 0), "/g");
    hid_t group = OK(H5Gcreate1(file, "g/h", 0));
    H5L_info1_t links[2];
    H5O_info1_t objects[4];
    H5O_token_t token;
    haddr_t addr;
    OK(H5Lget_info1(file, "g/h", &links[0], NONE));
    OK(H5Lget_info_by_idx1(file, "g", H5_INDEX_NAME, H5_ITER_INC, 0, &links[1], NONE));
    OK(H5Oget_info1(group, &objects[0]));
    OK(H5Oget_info2(group, &objects[1], H5O_INFO_BASIC));
    OK(H5Oget_info_by_idx1(file, "g", H5_INDEX_NAME, H5_ITER_INC, 0, &objects[2], NONE));
    OK(H5Oget_info_by_idx2(file, "g", H5_INDEX_NAME, H5_ITER_INC, 0, &objects[3], H5O_INFO_BASIC, NONE));
    OK(H5VLnative_addr_to_token(file, links[0].u.address, &token));
    OK(H5VLnative_token_to_addr(file, token, &addr));
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        assert_true(objects[i].addr == addr && links[i % 2].u.address == addr);
    check_name(H5Oopen_by_addr(file, addr), "/g/h");
    int count = 0;
    OK(H5Literate1(file, H5_INDEX_NAME, H5_ITER_INC, NULL, follow_link, &count));
    OK(H5Literate_by_name1(file, "g", H5_INDEX_NAME, H5_ITER_INC, NULL, follow_link, &count, NONE));
    OK(H5Lvisit1(file, H5_INDEX_NAME, H5_ITER_INC, follow_link, &count));
    OK(H5Lvisit_by_name1(file, "g", H5_INDEX_NAME, H5_ITER_INC, follow_link, &count, NONE));
    assert_int_equal(count, 5);
    OK(H5Ovisit1(file, H5_INDEX_NAME, H5_ITER_INC, follow_object, &count));
    OK(H5Ovisit2(group, H5_INDEX_NAME, H5_ITER_INC, follow_object, &count, H5O_INFO_ALL));
    OK(H5Ovisit_by_name1(file, "g", H5_INDEX_NAME, H5_ITER_INC, follow_object, &count, NONE));
    OK(H5Ovisit_by_name2(file, "g", H5_INDEX_NAME, H5_ITER_INC, follow_object, &count, H5O_INFO_ALL, NONE));
    assert_int_equal(count, 13);
    OK(H5Gclose(group));
    end();
}

static void
check_region(hid_t region)
{
    hsize_t low, high;
    OK(H5Sget_select_bounds(OK(region), &low, &high));
    assert_true(low == 1 && high == 2 && H5Sget_simple_extent_npoints(region) == 4);
    OK(H5Sclose(region));
}

static void
make_target(void)
{
    begin();
    OK(H5Dclose(OK(H5Dcreate2(file, "d", H5T_NATIVE_INT, space, NONE, NONE, NONE))));
    OK(H5Aclose(OK(H5Acreate_by_name(file, "d", "a", H5T_NATIVE_INT, space, NONE, NONE, NONE))));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){1}, NULL, (hsize_t[]){2}, NULL));
}

TEST(old_references_are_followed)
{
    make_target();
    hobj_ref_t object, null = 0;
    hdset_reg_ref_t region;
    H5O_type_t type;
    char name[8];
    OK(H5Rcreate(&object, file, "d", H5R_OBJECT, -1));
    OK(H5Rcreate(&region, file, "d", H5R_DATASET_REGION, space));
    check_name(H5Rdereference1(file, H5R_OBJECT, &object), "/d");
    check_name(H5Rdereference2(file, NONE, H5R_DATASET_REGION, &region), "/d");
    check_region(H5Rget_region(file, H5R_DATASET_REGION, &region));
    OK(H5Rget_obj_type2(file, H5R_DATASET_REGION, &region, &type));
    assert_true(type == H5O_TYPE_DATASET && H5Rget_obj_type1(file, H5R_OBJECT, &object) == H5G_DATASET);
    assert_int_equal(H5Rget_name(file, H5R_OBJECT, &object, name, sizeof name), 2);
    assert_int_equal(H5Rget_name(file, H5R_OBJECT, &null, name, sizeof name), 0);
    end();
}

TEST(references_open_their_own_file)
{
    make_target();
    H5R_ref_t references[3], copy;
    H5O_type_t type;
    char name[16];
    OK(H5Rcreate_object(file, "d", NONE, &references[0]));
    OK(H5Rcreate_region(file, "d", space, NONE, &references[1]));
    OK(H5Rcreate_attr(file, "d", "a", NONE, &references[2]));
    OK(H5Rcopy(&references[1], &copy));
    assert_true(H5Requal(&copy, &references[1]) > 0 && H5Requal(&copy, &references[0]) == 0);
    OK(H5Rdestroy(&copy));
    hid_t holder = OK(H5Fcreate("holder.h5", H5F_ACC_TRUNC, NONE, NONE)),
          three = OK(H5Screate_simple(1, (hsize_t[]){3}, NULL));
    hid_t attribute = OK(H5Acreate2(holder, "r", H5T_STD_REF, three, NONE, NONE));
    OK(H5Awrite(attribute, H5T_STD_REF, references));
    OK(H5Treclaim(H5T_STD_REF, three, NONE, references));
    end();

    OK(H5Aread(attribute, H5T_STD_REF, references));
    OK(H5Rget_file_name(&references[0], name, sizeof name));
    assert_string_equal(name, "forms.h5");
    assert_int_equal(H5Rget_type(&references[2]), H5R_ATTR);
    assert_int_equal(H5Rget_attr_name(&references[2], name, sizeof name), 1);
    assert_int_equal(H5Rget_obj_name(&references[1], NONE, name, sizeof name), 2);
    OK(H5Rget_obj_type3(&references[0], NONE, &type));
    assert_int_equal(type, H5O_TYPE_DATASET);
    check_name(H5Ropen_object(&references[0], NONE, NONE), "/d");
    check_name(H5Ropen_object_async(&references[2], NONE, NONE, H5ES_NONE), "/d");
    check_region(H5Ropen_region(&references[1], NONE, NONE));
    check_region(H5Ropen_region_async(&references[1], NONE, NONE, H5ES_NONE));
    check_name(H5Ropen_attr(&references[2], NONE, NONE), "a");
    check_name(H5Ropen_attr_async(&references[2], NONE, NONE, H5ES_NONE), "a");
    FAILS(H5Ropen_attr(&references[0], NONE, NONE));
    OK(H5Treclaim(H5T_STD_REF, three, NONE, references));
    assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE), 1);
    OK(H5Sclose(three));
    OK(H5Aclose(attribute));
    OK(H5Fclose(holder));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(async_file_group_and_link_calls_finish_at_once),
        cmocka_unit_test(async_dataset_and_attribute_calls_finish_at_once),
        cmocka_unit_test(old_group_calls_handle_links),
        cmocka_unit_test(old_dataset_and_attribute_calls_work),
        cmocka_unit_test(old_link_and_object_calls_speak_of_addresses),
        cmocka_unit_test(old_references_are_followed),
        cmocka_unit_test(references_open_their_own_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
