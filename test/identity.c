/* Objects against their handles: names, link counts, deletion, mounts, tokens and comments. */
#include "objects.h"

TEST(names_follow_moves_and_unlinks)
{
    hid_t file = new_file("names.h5");
    add_number(file, "a/b/n", 1);
    add_group(file, "ab");
    OK(H5Lcreate_soft("a/b", file, "soft", DEF, DEF));
    hid_t dataset = OK(H5Dopen2(file, "a/b/n", DEF)), similar = OK(H5Gopen2(file, "ab", DEF));
    hid_t alias = OK(H5Dopen2(file, "soft/n", DEF));
    OK(H5Lmove(file, "soft", file, "ab/soft", DEF, DEF));
    assert_string_equal(name_of(alias), "/ab/soft/n");
    OK(H5Lmove(file, "a", file, "longer", DEF, DEF));
    if (ON_H5LOOM)
        assert_string_equal(name_of(dataset), "/longer/b/n");
    assert_string_equal(name_of(similar), "/ab");
    OK(H5Lmove(file, "longer/b/n", similar, "m", DEF, DEF));
    if (ON_H5LOOM)
        assert_string_equal(name_of(dataset), "/ab/m");
    OK(H5Lcreate_hard(file, "ab/m", file, "second", DEF, DEF));
    OK(H5Ldelete(file, "ab", DEF));
    assert_string_equal(name_of(similar), "");
    if (ON_H5LOOM) {
        assert_string_equal(name_of(dataset), "/second");
        OK(H5Ldelete(file, "second", DEF));
        assert_string_equal(name_of(dataset), "");
    }
    assert_string_equal(name_of(file), "/");
    OK(H5Dclose(alias));
    OK(H5Dclose(dataset));
    OK(H5Gclose(similar));
    OK(H5Fclose(file));
}

TEST(an_unlinked_object_lives_until_it_is_closed)
{
    hid_t file = new_file("unlinked.h5");
    add_number(file, "g/n", 8);
    hid_t group = OK(H5Gopen2(file, "g", DEF)), anonymous = OK(H5Gcreate_anon(file, DEF, DEF));
    OK(H5Ldelete(file, "g", DEF));
    add_number(file, "other", 9);
    assert_int_equal(info_at(group, ".").rc, 0);
    assert_int_equal(info_at(anonymous, ".").rc, 0);
    assert_int_equal(number_at(group, "n"), 8);
    FAILS(H5Odecr_refcount(group));
    OK(H5Olink(group, anonymous, "back", DEF, DEF));
    OK(H5Olink(anonymous, file, "named", DEF, DEF));
    assert_string_equal(name_of(anonymous), "/named");
    OK(H5Oincr_refcount(group));
    assert_int_equal(info_at(group, ".").rc, 2);
    OK(H5Odecr_refcount(group));
    OK(H5Gclose(group));
    OK(H5Gclose(anonymous));
    OK(H5Fclose(file));
    file = OK(H5Fopen("unlinked.h5", H5F_ACC_RDONLY, DEF));
    assert_int_equal(number_at(file, "named/back/n"), 8);
    assert_int_equal(info_at(file, "named/back").rc, 1);
    OK(H5Fclose(file));
}

TEST(deleted_trees_give_their_space_back)
{
    static int values[1000];
    for (int is_new = 0; is_new < 2; is_new++) {
        hid_t file = new_file_as("space.h5", is_new ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, DEF);
        hid_t text = text_type();
        hsize_t early_nbytes = 0;
        for (int round = 0; round < 40; round++) {
            hid_t type = OK(H5Tcopy(H5T_NATIVE_INT));
            OK(H5Tcommit_anon(file, type, DEF, DEF));
            add_values(file, "top/middle/values", type, COUNT_OF(values), values);
            add_attribute(file, "top/middle", "typed", type, values);
            if (ON_H5LOOM)
                add_attribute(file, "top", "text", text, &(const char *){"some words, kept in the global heap"});
            OK(H5Tclose(type));
            hid_t open = round % 2 ? OK(H5Gopen2(file, "top/middle", DEF)) : OK(H5Gcreate_anon(file, DEF, DEF));
            OK(H5Ldelete(file, "top", DEF));
            OK(H5Gclose(open));
            hsize_t nbytes = flushed_size(file);
            if (round < 4 && nbytes > early_nbytes)
                early_nbytes = nbytes;
            assert_in_range(nbytes, 0, early_nbytes + 2048);
        }
        OK(H5Tclose(text));
        OK(H5Fclose(file));
    }
}

static herr_t
count_object(hid_t start __attribute__((unused)), const char *name __attribute__((unused)),
             const H5O_info2_t *info __attribute__((unused)), void *count)
{
    ++*(int *)count;
    return 0;
}

TEST(depth_costs_no_stack)
{
    const int depth = ON_H5LOOM ? 30000 : 100;
    hid_t file = new_file_as("deep.h5", H5F_LIBVER_V18, DEF), below = OK(H5Gcreate_anon(file, DEF, DEF));
    for (int i = 1; i < depth; i++) {
        hid_t above = OK(H5Gcreate_anon(file, DEF, DEF));
        OK(H5Olink(below, above, "g", DEF, DEF));
        OK(H5Gclose(below));
        below = above;
    }
    OK(H5Olink(below, file, "top", DEF, DEF));
    OK(H5Gclose(below));
    OK(H5Ocopy(file, "top", file, "copy", DEF, DEF));
    OK(H5Ldelete(file, "top", DEF));
    int count = 0;
    OK(H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, count_object, &count, H5O_INFO_BASIC));
    assert_int_equal(count, depth + 1);
    OK(H5Fclose(file));
}

TEST(committed_types_count_their_users)
{
    hid_t file = new_file("types.h5"), other = new_file("types2.h5"), type = OK(H5Tcopy(H5T_NATIVE_INT));
    OK(H5Tcommit2(file, "type", type, DEF, DEF, DEF));
    add_values(file, "n", type, 1, &(int){4});
    add_attribute(file, ".", "a", type, &(int){5});
    add_values(other, "n", type, 1, &(int){6});
    assert_int_equal(info_at(file, "type").rc, 3);
    OK(H5Tclose(type));
    hid_t dataset = OK(H5Dopen2(file, "n", DEF));
    type = OK(H5Dget_type(dataset));
    assert_true(OK(H5Tcommitted(type)));
    assert_string_equal(name_of(type), "/type");
    OK(H5Pclose(OK(H5Tget_create_plist(type))));
    OK(H5Ldelete(file, "type", DEF));
    OK(H5Adelete(file, "a"));
    assert_int_equal(info_at(type, ".").rc, 1);
    OK(H5Tclose(type));
    OK(H5Dclose(dataset));
    assert_int_equal(number_at(file, "n"), 4);
    OK(H5Fclose(file));
    assert_int_equal(number_at(other, "n"), 6);
    OK(H5Fclose(other));
}

TEST(mounts_hide_and_rename)
{
    hid_t parent = new_file("parent.h5"), child = new_file("child.h5"), third = new_file("third.h5");
    add_number(parent, "point/n", 1);
    add_number(child, "n", 2);
    add_group(child, "inner");
    hid_t point = OK(H5Gopen2(parent, "point", DEF)), hidden = OK(H5Dopen2(parent, "point/n", DEF));
    hid_t early = OK(H5Dopen2(child, "n", DEF));
    OK(H5Fmount(parent, "point", child, DEF));
    hid_t late = OK(H5Dopen2(parent, "point/n", DEF));
    assert_int_equal(number_at(parent, "point/n"), 2);
    assert_int_equal(number_at(early, "/point/n"), 2);
    assert_string_equal(tree_of(parent, "."), "point point/inner point/n ");
    assert_string_equal(name_of(hidden), "");
    assert_string_equal(name_of(early), "/n");
    assert_string_equal(name_of(late), "/point/n");
    H5G_info_t info;
    OK(H5Gget_info(point, &info));
    assert_true(info.mounted);

    FAILS(H5Fmount(parent, "point/inner", child, DEF));
    FAILS(H5Fmount(point, ".", third, DEF));
    FAILS(H5Fmount(parent, "point/inner", parent, DEF));
    FAILS(H5Funmount(parent, "point/inner"));
    FAILS(H5Lcreate_hard(parent, "point/n", parent, "across", DEF, DEF));
    OK(H5Lmove(parent, "point", parent, "moved", DEF, DEF));
    if (ON_H5LOOM)
        assert_string_equal(name_of(late), "/moved/n");
    OK(H5Lmove(parent, "moved", parent, "point", DEF, DEF));
    OK(H5Fflush(early, H5F_SCOPE_GLOBAL));

    OK(H5Funmount(parent, "point"));
    assert_int_equal(number_at(parent, "point/n"), 1);
    assert_string_equal(name_of(hidden), "/point/n");
    assert_string_equal(name_of(early), "/n");
    assert_string_equal(name_of(late), "/n");
    for (const hid_t *id = (hid_t[]){point, hidden, early, late, 0}; *id; id++)
        OK(H5Oclose(*id));
    for (const hid_t *id = (hid_t[]){parent, child, third, 0}; *id; id++)
        OK(H5Fclose(*id));
}

TEST(a_hierarchy_closes_with_its_last_object)
{
    static const char *const names[] = {"top.h5", "middle.h5", "bottom.h5"};
    hid_t files[3];
    for (int i = 0; i < 3; i++) {
        files[i] = new_file(names[i]);
        add_group(files[i], "m");
        add_number(files[i], "n", i);
    }
    OK(H5Fmount(files[1], "m", files[2], DEF));
    OK(H5Fmount(files[0], "m", files[1], DEF));
    hid_t group = OK(H5Gopen2(files[0], "m/m/m", DEF));
    for (int i = 0; i < 3; i++)
        OK(H5Fclose(files[i]));
    assert_int_equal(number_at(group, "/n"), 0);
    assert_int_equal(number_at(group, "/m/m/n"), 2);
    OK(H5Gclose(group));
    for (int i = 0; i < 3; i++)
        assert_true(is_closed(names[i]));
}

TEST(tokens_name_objects)
{
    hid_t file = new_file("tokens.h5");
    add_number(file, "g/n", 1);
    H5O_token_t token = info_at(file, "g/n").token, parsed;
    char *text;
    int order;
    OK(H5Otoken_to_str(file, &token, &text));
    OK(H5Otoken_from_str(file, text, &parsed));
    OK(H5Otoken_cmp(file, &token, &parsed, &order));
    assert_int_equal(order, 0);
    hid_t object = OK(H5Oopen_by_token(file, parsed));
    assert_int_equal(H5Iget_type(object), H5I_DATASET);
    assert_string_equal(name_of(object), "/g/n");
    FAILS(H5Oopen_by_addr(file, strtoull(text, NULL, 10) + 3));
    OK(H5free_memory(text));
    OK(H5Oclose(object));
    OK(H5Fclose(file));
}

TEST(searched_names_stay_true)
{
    hid_t file = new_file("search.h5");
    add_number(file, "a/b/n", 1);
    hid_t first = OK(H5Oopen_by_token(file, info_at(file, "a/b/n").token));
    assert_string_equal(name_of(first), "/a/b/n");
    add_group(file, "a/later");
    hid_t second = OK(H5Oopen_by_token(file, info_at(file, "a/later").token));
    assert_string_equal(name_of(second), "/a/later");
    OK(H5Lmove(file, "a/b", file, "c", DEF, DEF));
    assert_string_equal(name_of(first), "/c/n");
    OK(H5Oclose(first));
    OK(H5Oclose(second));
    OK(H5Fclose(file));
}

TEST(objects_describe_themselves)
{
    hid_t file = new_file("info.h5");
    add_group(file, "g");
    add_attribute(file, "g", "a", H5T_NATIVE_INT, &(int){1});
    char comment[8];
    assert_int_equal(H5Oget_comment_by_name(file, "g", comment, sizeof comment, DEF), 0);
    OK(H5Oset_comment_by_name(file, "g", "a long comment", DEF));
    assert_int_equal(H5Oget_comment_by_name(file, "g", comment, sizeof comment, DEF), 14);
    assert_memory_equal(comment, "a long ", ON_H5LOOM ? 8 : 7);
    OK(H5Oset_comment_by_name(file, "g", NULL, DEF));
    assert_int_equal(H5Oget_comment_by_name(file, "g", NULL, 0, DEF), 0);
    assert_int_equal(info_at(file, "g").num_attrs, 1);
    H5O_native_info_t native;
    OK(H5Oget_native_info_by_name(file, "g", &native, H5O_NATIVE_INFO_ALL, DEF));
    assert_true(native.hdr.version == 1 && native.meta_size.obj.index_size > 0 && native.meta_size.obj.heap_size > 0);
    assert_int_equal(native.hdr.space.total, native.hdr.space.meta + native.hdr.space.mesg + native.hdr.space.free);
    OK(H5Fclose(file));
}

static herr_t
note_flush(hid_t id, void *flushed)
{
    *(hid_t *)flushed = id;
    return 0;
}

TEST(objects_flush_refresh_and_cork)
{
    hid_t flushed = 0, fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_object_flush_cb(fapl, note_flush, &flushed));
    hid_t file = OK(H5Fcreate("flush.h5", H5F_ACC_TRUNC, DEF, fapl)), group = OK(H5Gcreate2(file, "g", DEF, DEF, DEF));
    OK(H5Oflush(group));
    assert_int_equal(flushed, group);
    hbool_t is_corked;
    FAILS(H5Oenable_mdc_flushes(group));
    OK(H5Odisable_mdc_flushes(group));
    FAILS(H5Odisable_mdc_flushes(group));
    OK(H5Oare_mdc_flushes_disabled(group, &is_corked));
    assert_true(is_corked);
    OK(H5Oenable_mdc_flushes(group));
    add_number(group, "n", 3);
    OK(H5Gclose(group));
    OK(H5Fclose(file));
    file = OK(H5Fopen("flush.h5", H5F_ACC_RDONLY, DEF));
    group = OK(H5Gopen2(file, "g", DEF));
    OK(H5Grefresh(group));
    assert_int_equal(number_at(group, "n"), 3);
    OK(H5Gclose(group));
    OK(H5Fclose(file));
    OK(H5Pclose(fapl));
    assert_nothing_open();
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_follow_moves_and_unlinks),
        cmocka_unit_test(an_unlinked_object_lives_until_it_is_closed),
        cmocka_unit_test(deleted_trees_give_their_space_back),
        cmocka_unit_test(depth_costs_no_stack),
        cmocka_unit_test(committed_types_count_their_users),
        cmocka_unit_test(mounts_hide_and_rename),
        cmocka_unit_test(a_hierarchy_closes_with_its_last_object),
        cmocka_unit_test(tokens_name_objects),
        cmocka_unit_test(searched_names_stay_true),
        cmocka_unit_test(objects_describe_themselves),
        cmocka_unit_test(objects_flush_refresh_and_cork),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
