/* Groups, paths, and hard, soft and user-defined links. */
#include "objects.h"

TEST(paths_ignore_dots_and_extra_slashes)
{
    hid_t file = new_file("paths.h5");
    add_number(file, "a//b/./n", 5);
    hid_t group = OK(H5Gopen2(file, "//a/./b/", DEF));
    assert_int_equal(number_at(group, "./n"), 5);
    assert_int_equal(number_at(group, "/a/b/n"), 5);
    assert_string_equal(tree_of(file, "."), "a a/b a/b/n ");
    FAILS_WITH(H5Gopen2(group, "absent", DEF), "object 'absent' doesn't exist");
    FAILS_WITH(H5Gopen2(group, "absent/x", DEF), "component not found");
    FAILS_WITH(H5Gopen2(group, "n", DEF), "not a group");
    FAILS(H5Dopen2(file, "a", DEF));
    FAILS(H5Topen2(file, "a", DEF));
    FAILS(H5Gopen2(group, "n/x", DEF));
    FAILS_WITH(H5Gcreate2(group, "n", DEF, DEF, DEF), "name already exists");
    FAILS_WITH(H5Gcreate2(group, ".", DEF, DEF, DEF), "name already exists");
    FAILS(H5Gcreate2(group, "x/y", DEF, DEF, DEF));
    OK(H5Gclose(group));
    OK(H5Fclose(file));
}

TEST(existence_needs_all_but_the_last_link)
{
    static const struct {
        const char *path;
        int link, object;
    } cases[] = {{"/", 1, 1},       {".", 0, 1},       {"g/", 1, 1},          {"no", 0, 0},           {"no/no", -1, -1},
                 {"dangles", 1, 0}, {"outside", 1, 0}, {"dangles/x", -1, -1}, {"g/number/x", -1, -1}, {"loop", 1, -1}};
    hid_t file = new_file("exists.h5");
    add_number(file, "g/number", 1);
    OK(H5Lcreate_soft("no", file, "dangles", DEF, DEF));
    OK(H5Lcreate_soft("loop", file, "loop", DEF, DEF));
    OK(H5Lcreate_external("no.h5", "no", file, "outside", DEF, DEF));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        htri_t link, object;
        H5E_BEGIN_TRY link = H5Lexists(file, cases[i].path, DEF);
        object = H5Oexists_by_name(file, cases[i].path, DEF);
        H5E_END_TRY assert_int_equal(link, cases[i].link);
        assert_int_equal(object, cases[i].object);
    }
    OK(H5Fclose(file));
}

TEST(a_failed_creation_leaves_no_groups)
{
    hid_t file = new_file_as("nothing.h5", H5F_LIBVER_V18, DEF), other = new_file("other.h5");
    hid_t lcpl = making_parents(), empty = OK(H5Tcreate(H5T_COMPOUND, 4));
    add_number(file, "n", 1);
    FAILS(H5Tcommit2(file, "a/b/type", empty, lcpl, DEF, DEF));
    FAILS(H5Lcreate_hard(other, ".", file, "a/b/far", lcpl, DEF));
    FAILS(H5Lcreate_ud(file, "a/b/user", 200, NULL, 0, lcpl, DEF));
    if (ON_H5LOOM) {
        static char target[70000];
        memset(target, 'x', sizeof target - 1);
        FAILS(H5Lcreate_soft(target, file, "a/b/long", lcpl, DEF));
        assert_string_equal(tree_of(file, "."), "n ");
    }
    add_number(file, "after", 2);
    OK(H5Tclose(empty));
    OK(H5Pclose(lcpl));
    OK(H5Fclose(other));
    OK(H5Fclose(file));
}

TEST(read_only_files_refuse_changes)
{
    hid_t file = new_file("fixed.h5");
    add_group(file, "g");
    OK(H5Fclose(file));
    file = OK(H5Fopen("fixed.h5", H5F_ACC_RDONLY, DEF));
    FAILS(H5Gcreate2(file, "new", DEF, DEF, DEF));
    FAILS(H5Gcreate_anon(file, DEF, DEF));
    FAILS(H5Lcreate_soft("g", file, "soft", DEF, DEF));
    FAILS(H5Lmove(file, "g", file, "h", DEF, DEF));
    FAILS(H5Ldelete(file, "g", DEF));
    FAILS(H5Oset_comment(file, "text"));
    if (ON_H5LOOM)
        FAILS(H5Ocopy(file, "g", file, "h", DEF, DEF));
    assert_string_equal(tree_of(file, "."), "g ");
    OK(H5Fclose(file));
}

TEST(groups_on_the_way_inherit_creation_order)
{
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    OK(H5Pset_link_creation_order(fcpl, H5P_CRT_ORDER_TRACKED));
    OK(H5Pset_link_phase_change(fcpl, 20, 10));
    hid_t file = new_file_as("inherit.h5", H5F_LIBVER_EARLIEST, fcpl);
    add_number(file, "a/b/n", 1);
    hid_t group = OK(H5Gopen2(file, "a/b", DEF)), gcpl = OK(H5Gget_create_plist(group));
    unsigned order, max_compact, min_dense;
    OK(H5Pget_link_creation_order(gcpl, &order));
    OK(H5Pget_link_phase_change(gcpl, &max_compact, &min_dense));
    assert_int_equal(order, H5P_CRT_ORDER_TRACKED);
    assert_int_equal(max_compact, 20);
    OK(H5Pclose(gcpl));
    OK(H5Pclose(fcpl));
    OK(H5Gclose(group));
    OK(H5Fclose(file));
}

TEST(soft_links_are_followed_up_to_the_limit)
{
    hid_t file = new_file("soft.h5"), lapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    add_number(file, "g/0", 9);
    for (int i = 1; i <= 17; i++) {
        char name[16], target[16];
        snprintf(name, sizeof name, "g/%d", i);
        snprintf(target, sizeof target, i % 2 ? "%d" : "/g//%d/", i - 1);
        OK(H5Lcreate_soft(target, file, name, DEF, DEF));
    }
    assert_int_equal(number_at(file, "g/16"), 9);
    FAILS_WITH(H5Dopen2(file, "g/17", DEF), "too many links");
    OK(H5Pset_nlinks(lapl, 17));
    hid_t dataset = OK(H5Dopen2(file, "g/17", lapl));
    assert_string_equal(name_of(dataset), "/g/17");

    H5L_info2_t info;
    char value[8];
    OK(H5Lget_info2(file, "g/2", &info, DEF));
    assert_int_equal(info.type, H5L_TYPE_SOFT);
    assert_int_equal(info.u.val_size, 5);
    OK(H5Lget_val(file, "g/2", value, sizeof value, DEF));
    assert_string_equal(value, "/g/1");
    OK(H5Lget_val(file, "g/2", value, 3, DEF));
    assert_string_equal(value, "/g");
    FAILS(H5Lget_val(file, "g/0", value, sizeof value, DEF));

    H5G_stat_t status;
    OK(H5Gget_objinfo(file, "g/2", false, &status));
    assert_true(status.type == H5G_LINK && status.linklen == 5);
    OK(H5Gget_objinfo(file, "g/2", true, &status));
    assert_true(status.type == H5G_DATASET && status.nlink == 1);
    OK(H5Dclose(dataset));
    OK(H5Pclose(lapl));
    OK(H5Fclose(file));
}

TEST(links_move_and_copy)
{
    hid_t file = new_file("move.h5"), other = new_file("move2.h5"), lcpl = making_parents();
    add_number(file, "a/n", 3);
    OK(H5Lcreate_soft("/a/n", file, "s", DEF, DEF));
    OK(H5Pset_char_encoding(lcpl, H5T_CSET_UTF8));
    OK(H5Lcopy(file, "a/n", H5L_SAME_LOC, "b/c/m", lcpl, DEF));
    assert_int_equal(info_at(file, "a/n").rc, 2);
    H5L_info2_t info;
    OK(H5Lget_info2(file, "b/c/m", &info, DEF));
    assert_int_equal(info.cset, H5T_CSET_UTF8);
    OK(H5Lmove(H5L_SAME_LOC, "a/n", file, "n", DEF, DEF));
    assert_int_equal(info_at(file, "n").rc, 2);
    FAILS(H5Lmove(file, "n", file, "s", DEF, DEF));
    FAILS(H5Lmove(file, "absent", file, "t", DEF, DEF));
    FAILS(H5Lmove(file, "n", other, "n", DEF, DEF));
    FAILS(H5Ldelete(file, ".", DEF));
    FAILS(H5Ldelete(file, "absent", DEF));
    if (ON_H5LOOM)
        FAILS_WITH(H5Lmove(file, "b", file, "b/c/b", DEF, DEF), "into itself");
    OK(H5Lmove(file, "s", other, "s", DEF, DEF));
    assert_string_equal(tree_of(file, "."), "a b b/c b/c/m n ");
    assert_string_equal(tree_of(other, "."), "s ");
    OK(H5Pclose(lcpl));
    OK(H5Fclose(other));
    OK(H5Fclose(file));
}

static herr_t
note_old(hid_t group __attribute__((unused)), const char *name, void *names)
{
    return note_name(names, name);
}

static herr_t
refuse(hid_t group, const char *name, const H5L_info2_t *info, void *names)
{
    return note_link(group, name, info, names) - 3;
}

TEST(links_are_listed_and_found_by_position)
{
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    OK(H5Pset_link_creation_order(fcpl, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
    hid_t file = new_file_as("order.h5", H5F_LIBVER_EARLIEST, fcpl);
    for (const char *letter = "cadb"; *letter; letter++)
        add_number(file, (char[]){*letter, '\0'}, *letter);
    struct names names = {.left = 2};
    hsize_t position = 1;
    assert_int_equal(H5Literate2(file, H5_INDEX_CRT_ORDER, H5_ITER_INC, &position, note_link, &names), 7);
    assert_int_equal(position, 3);
    assert_int_equal(H5Literate2(file, H5_INDEX_NAME, H5_ITER_DEC, &position, note_link, &names), 0);
    int old_position = 2;
    OK(H5Giterate(file, ".", &old_position, note_old, &names));
    assert_int_equal(old_position, 4);
    FAILS(H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, refuse, &names));
    FAILS(H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, &position, note_link, &names));
    assert_string_equal(names.text, "a d a c d a ");

    char name[4];
    assert_int_equal(H5Lget_name_by_idx(file, ".", H5_INDEX_CRT_ORDER, H5_ITER_DEC, 1, name, sizeof name, DEF), 1);
    assert_string_equal(name, "d");
    hid_t object = OK(H5Oopen_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 1, DEF));
    assert_string_equal(name_of(object), "/b");
    OK(H5Oclose(object));
    OK(H5Ldelete_by_idx(file, ".", H5_INDEX_CRT_ORDER, H5_ITER_INC, 0, DEF));
    FAILS(H5Ldelete_by_idx(file, ".", H5_INDEX_NAME, H5_ITER_INC, 3, DEF));
    H5G_info_t info;
    OK(H5Gget_info(file, &info));
    assert_true(info.nlinks == 3 && info.max_corder == 4 && !info.mounted);
    assert_string_equal(tree_of(file, "."), "a b d ");
    OK(H5Pclose(fcpl));
    OK(H5Fclose(file));
}

static herr_t
note_object(hid_t start, const char *name, const H5O_info2_t *info, void *names)
{
    assert_int_equal(info_at(start, name).type, info->type);
    return note_name(names, name);
}

TEST(visits_enter_each_group_once)
{
    hid_t file = new_file("visit.h5");
    add_number(file, "a/b/n", 1);
    OK(H5Lcreate_hard(file, "/", file, "a/b/root", DEF, DEF));
    OK(H5Lcreate_hard(file, "a/b", file, "c", DEF, DEF));
    OK(H5Lcreate_hard(file, "a/b/n", file, "d", DEF, DEF));
    OK(H5Lcreate_soft("a", file, "e", DEF, DEF));
    assert_string_equal(tree_of(file, "."), "a a/b a/b/n a/b/root c d e ");
    struct names names = {0};
    OK(H5Ovisit3(file, H5_INDEX_CRT_ORDER, H5_ITER_DEC, note_object, &names, H5O_INFO_BASIC));
    OK(H5Ovisit_by_name3(file, "d", H5_INDEX_NAME, H5_ITER_INC, note_object, &names, H5O_INFO_BASIC, DEF));
    names.left = 2;
    assert_int_equal(H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, note_object, &names, H5O_INFO_BASIC), 7);
    assert_string_equal(names.text, ". d c a . . a ");
    OK(H5Fclose(file));
}

static herr_t
delete_ahead(hid_t start, const char *name, const H5O_info2_t *info __attribute__((unused)), void *names)
{
    if (strcmp(name, "a") == 0) {
        OK(H5Ldelete(start, "a", DEF));
        OK(H5Ldelete(start, "b", DEF));
    }
    return note_name(names, name);
}

TEST(a_visit_skips_what_its_callback_deletes)
{
    if (!ON_H5LOOM)
        skip();
    hid_t file = new_file("ahead.h5");
    add_number(file, "a/n", 1);
    add_number(file, "b/n", 2);
    add_number(file, "c/n", 3);
    struct names names = {0};
    OK(H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, delete_ahead, &names, H5O_INFO_BASIC));
    assert_string_equal(names.text, ". a c c/n ");
    OK(H5Fclose(file));
}

/* A link class whose data is the path of its target. */
#define USER_LINK ((H5L_type_t)187)

static struct names user_events;

static herr_t
user_create(const char *name, hid_t group, const void *data, size_t nbytes, hid_t lcpl __attribute__((unused)))
{
    assert_int_equal(H5Iget_type(group), H5I_GROUP);
    assert_int_equal(nbytes, strlen(data) + 1);
    return strcmp(name, "refused") == 0 ? -1 : note_name(&user_events, "create");
}

static herr_t
user_arrive(const char *name, hid_t group __attribute__((unused)), const void *data __attribute__((unused)),
            size_t nbytes __attribute__((unused)))
{
    return note_name(&user_events, name);
}

static hid_t
user_traverse(const char *name __attribute__((unused)), hid_t group, const void *data,
              size_t nbytes __attribute__((unused)), hid_t lapl, hid_t dxpl __attribute__((unused)))
{
    return H5Oopen(group, data, lapl);
}

static herr_t
user_delete(const char *name, hid_t file, const void *data __attribute__((unused)),
            size_t nbytes __attribute__((unused)))
{
    assert_int_equal(H5Iget_type(file), H5I_FILE);
    return strcmp(name, "made") == 0 ? 0 : note_name(&user_events, "delete");
}

static ssize_t
user_query(const char *name __attribute__((unused)), const void *data, size_t nbytes, void *out, size_t out_nbytes)
{
    if (out)
        memcpy(out, data, nbytes < out_nbytes ? nbytes : out_nbytes);
    return (ssize_t)nbytes;
}

TEST(user_defined_links_run_their_callbacks)
{
    const H5L_class_t class = {H5L_LINK_CLASS_T_VERS, USER_LINK,     "path",      user_create, user_arrive,
                               user_arrive,           user_traverse, user_delete, user_query};
    hid_t file = new_file("user.h5");
    add_number(file, "g/n", 4);
    assert_false(OK(H5Lis_registered(USER_LINK)));
    OK(H5Lregister(&class));
    OK(H5Lcreate_ud(file, "made", USER_LINK, "/g", 3, DEF, DEF));
    FAILS(H5Lcreate_ud(file, "refused", USER_LINK, "/g", 3, DEF, DEF));
    assert_true(!ON_H5LOOM || !OK(H5Lexists(file, "refused", DEF)));
    assert_int_equal(number_at(file, "made/n"), 4);
    char value[8];
    OK(H5Lget_val(file, "made", value, sizeof value, DEF));
    assert_string_equal(value, "/g");
    OK(H5Lmove(file, "made", file, "moved", DEF, DEF));
    add_group(file, "holder");
    OK(H5Lcopy(file, "moved", file, "holder/copied", DEF, DEF));
    OK(H5Ldelete(file, "holder", DEF));
    assert_string_equal(user_events.text, "create moved copied delete ");
    OK(H5Lcreate_ud(file, "loop", USER_LINK, "loop", 5, DEF, DEF));
    if (ON_H5LOOM)
        FAILS(H5Oopen(file, "loop", DEF));

    OK(H5Lunregister(USER_LINK));
    FAILS(H5Lunregister(USER_LINK));
    FAILS(H5Gopen2(file, "moved", DEF));
    FAILS(H5Ldelete(file, "moved", DEF));
    H5L_info2_t info;
    OK(H5Lget_info2(file, "moved", &info, DEF));
    assert_true(info.type == USER_LINK && info.u.val_size == 0);
    FAILS(H5Lregister(&(H5L_class_t){H5L_LINK_CLASS_T_VERS, H5L_TYPE_SOFT, .trav_func = user_traverse}));
    FAILS(H5Lregister(&(H5L_class_t){H5L_LINK_CLASS_T_VERS, .id = USER_LINK}));
    OK(H5Fclose(file));
    assert_nothing_open();
}

TEST(a_huge_size_hint_does_not_make_a_huge_group)
{
    hid_t file = new_file("hint.h5"), group = OK(H5Gcreate1(file, "g", UINT32_MAX));
    OK(H5Lcreate_soft("/", group, "link", DEF, DEF));
    assert_int_equal(H5Lexists(file, "g/link", DEF), 1);
    hsize_t nbytes;
    OK(H5Fget_filesize(file, &nbytes));
    assert_in_range(nbytes, 1 << 20, 2 << 20);
    OK(H5Gclose(group) | H5Fclose(file));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_ignore_dots_and_extra_slashes),
        cmocka_unit_test(existence_needs_all_but_the_last_link),
        cmocka_unit_test(a_failed_creation_leaves_no_groups),
        cmocka_unit_test(read_only_files_refuse_changes),
        cmocka_unit_test(groups_on_the_way_inherit_creation_order),
        cmocka_unit_test(soft_links_are_followed_up_to_the_limit),
        cmocka_unit_test(links_move_and_copy),
        cmocka_unit_test(links_are_listed_and_found_by_position),
        cmocka_unit_test(visits_enter_each_group_once),
        cmocka_unit_test(a_visit_skips_what_its_callback_deletes),
        cmocka_unit_test(user_defined_links_run_their_callbacks),
        cmocka_unit_test(a_huge_size_hint_does_not_make_a_huge_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
