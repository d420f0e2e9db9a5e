/* Connectors of a program's own, stacks of them, and event sets. */
#include "check.h"
#include "watcher.h"

static hid_t connector, file;

/* With pass_through on top if asked. */
static void
begin(bool is_covered)
{
    connector = OK(H5VLregister_connector(&watcher_class, H5P_DEFAULT));
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(is_covered ? H5Pset_vol(fapl, H5VL_PASSTHRU, &(H5VL_pass_through_info_t){connector, NULL})
                  : H5Pset_vol(fapl, connector, NULL));
    watcher.opened_files = 0;
    watcher.outcome = H5VL_REQUEST_STATUS_SUCCEED;
    file = OK(H5Fcreate("watched.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    OK(H5Pclose(fapl));
}

static void
end(void)
{
    OK(H5VLunregister_connector(connector));
    assert_int_equal(watcher.started, 1);
    OK(H5Fclose(file));
    assert_true(!watcher.started && !watcher.objects && !watcher.contexts && !watcher.requests);
}

TEST(connectors_are_found_by_name_and_value)
{
    assert_false(H5VLis_connector_registered_by_name("watcher"));
    begin(false);
    char name[16];
    H5VL_class_value_t value;
    hbool_t is_native = false;
    assert_true(H5VLis_connector_registered_by_value(WATCHER_VALUE) > 0);
    assert_int_equal(H5VLpeek_connector_id_by_name("watcher"), connector);
    assert_int_equal(H5VLpeek_connector_id_by_value(H5_VOL_NATIVE), H5VL_NATIVE);
    const hid_t shared[] = {H5VLget_connector_id(file),
                            H5VLget_connector_id_by_name("watcher"),
                            H5VLget_connector_id_by_value(WATCHER_VALUE),
                            H5VLregister_connector(&watcher_class, H5P_DEFAULT),
                            H5VLregister_connector_by_name("watcher", H5P_DEFAULT),
                            H5VLregister_connector_by_value(WATCHER_VALUE, H5P_DEFAULT)};
    for (size_t i = 0; i < COUNT_OF(shared); i++) {
        assert_int_equal(shared[i], connector);
        OK(H5VLclose(shared[i]));
    }
    assert_int_equal(H5VLget_connector_name(file, name, sizeof name), 7);
    assert_string_equal(name, "watcher");
    OK(H5VLget_value(connector, &value));
    assert_int_equal(value, WATCHER_VALUE);
    OK(H5VLobject_is_native(file, &is_native));
    assert_true(is_native);
    FAILS(H5VLunregister_connector(H5VL_NATIVE));
    FAILS(H5VLregister_connector_by_name("nobody", H5P_DEFAULT));
    FAILS(H5VLregister_connector(&(H5VL_class_t){.version = 2, .name = "old"}, H5P_DEFAULT));
    FAILS_WITH(H5Dopen2(file, "d", H5P_DEFAULT), "method");
    end();
}

static herr_t
check_wrapped(hid_t group, const char *name IGNORED, const H5L_info2_t *info IGNORED, void *expected)
{
    char connector_name[16];
    OK(H5VLget_connector_name(group, connector_name, sizeof connector_name));
    assert_string_equal(connector_name, expected);
    assert_true(H5Lexists(group, "g", H5P_DEFAULT) > 0);
    return 3;
}

TEST(a_connector_sees_default_lists_and_wraps_what_callbacks_get)
{
    for (int is_covered = 0; is_covered < 2; is_covered++) {
        begin(is_covered);
        assert_int_equal(watcher.opened_files, 1);
        OK(H5Gclose(OK(H5Gcreate2(file, "g", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
        const hid_t defaults[] = {H5P_LINK_CREATE_DEFAULT, H5P_GROUP_CREATE_DEFAULT, H5P_GROUP_ACCESS_DEFAULT,
                                  H5P_DATASET_XFER_DEFAULT};
        assert_memory_equal(watcher.lists, defaults, sizeof defaults);
        assert_int_equal(H5Literate_by_name2(file, ".", H5_INDEX_NAME, H5_ITER_INC, NULL, check_wrapped,
                                             is_covered ? "pass_through" : "watcher", H5P_DEFAULT),
                         3);
        end();
    }
}

TEST(pass_through_keeps_its_settings)
{
    void *info, *copy;
    char *text;
    int order = 1;
    uint64_t flags, native_flags;
    OK(H5VLconnector_str_to_info("under_vol=0;under_info={}", H5VL_PASSTHRU, &info));
    OK(H5VLcopy_connector_info(H5VL_PASSTHRU, &copy, info));
    OK(H5VLcmp_connector_info(&order, H5VL_PASSTHRU, info, copy));
    assert_int_equal(order, 0);
    OK(H5VLconnector_info_to_str(copy, H5VL_PASSTHRU, &text));
    assert_string_equal(text, "under_vol=0;under_info={}");
    OK(H5VLintrospect_get_cap_flags(info, H5VL_PASSTHRU, &flags));
    OK(H5VLget_cap_flags(H5VL_NATIVE, &native_flags));
    assert_int_equal(flags, native_flags);

    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), top;
    OK(H5Pset_vol(fapl, H5VL_PASSTHRU, info));
    file = OK(H5Fcreate("passed.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t again = OK(H5Freopen(file)), reported = OK(H5Fget_access_plist(again));
    OK(H5Pget_vol_id(reported, &top));
    assert_int_equal(top, H5VL_PASSTHRU);
    OK(H5VLclose(top));
    OK(H5Fclose(again));
    OK(H5Fclose(file));
    assert_true(H5Fis_accessible("passed.h5", reported) > 0);
    OK(H5Fdelete("passed.h5", reported));
    FAILS(H5Fis_accessible("passed.h5", reported));
    OK(H5Pclose(reported));
    OK(H5Pclose(fapl));
    OK(H5free_memory(text));
    OK(H5VLfree_connector_info(H5VL_PASSTHRU, info));
    OK(H5VLfree_connector_info(H5VL_PASSTHRU, copy));
}

TEST(deferred_work_gets_the_context_of_its_call)
{
    begin(false);
    int found;
    OK(H5VLregister_opt_operation(H5VL_SUBCLS_GROUP, "save", &watcher.operation));
    FAILS(H5VLregister_opt_operation(H5VL_SUBCLS_GROUP, "save", &found));
    OK(H5VLfind_opt_operation(H5VL_SUBCLS_GROUP, "save", &found));
    assert_true(found == watcher.operation && found >= H5VL_RESERVED_NATIVE_OPTIONAL);
    hid_t group = OK(H5Gcreate2(file, "g", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    H5VL_optional_args_t args = {found, NULL};
    OK(H5VLgroup_optional_op(group, &args, H5P_DEFAULT, H5ES_NONE));
    assert_int_equal(watcher.contexts, 1);

    int before = watcher.objects;
    void *native = H5VLobject(file);
    H5VL_loc_params_t self = {.obj_type = H5I_FILE, .type = H5VL_OBJECT_BY_SELF};
    OK(H5VLstart_lib_state());
    OK(H5VLrestore_lib_state(watcher.state));
    void *opened = H5VLgroup_open(native, &self, watcher.native, "g", watcher.lists[2], watcher.lists[3], NULL);
    hid_t wrapped = OK(H5VLwrap_register(opened, H5I_GROUP));
    OK(H5VLfinish_lib_state());
    OK(H5VLfree_lib_state(watcher.state));
    assert_int_equal(watcher.objects, before + 1);
    OK(H5Gclose(wrapped));
    OK(H5Gclose(group));
    OK(H5VLunregister_opt_operation(H5VL_SUBCLS_GROUP, "save"));
    FAILS(H5VLfind_opt_operation(H5VL_SUBCLS_GROUP, "save", &found));
    end();
}

TEST(a_connector_converts_to_the_stored_form_and_back)
{
    file = OK(H5Fcreate("forms.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t text = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(text, H5T_VARIABLE));
    hid_t stored = OK(H5VLget_file_type(H5VLobject(file), H5VL_NATIVE, text));
    assert_int_equal(H5Tget_size(stored), 16);
    char *element[2] = {"kept in the heap"}, *background[2] = {0};
    OK(H5Tconvert(text, stored, 1, element, background, H5P_DEFAULT));
    OK(H5Tconvert(stored, text, 1, element, background, H5P_DEFAULT));
    assert_string_equal(element[0], "kept in the heap");
    OK(H5free_memory(element[0]));
    OK(H5Tclose(stored));
    OK(H5Tclose(text));
    OK(H5Fclose(file));
}

/* A container whose blob IDs have 6 bytes: a slot's number first, and all bits set for null. */
static struct shelf {
    char blobs[4][32];
    size_t sizes[4], nused, ndeleted;
} shelf;

static herr_t
shelf_describe(void *object IGNORED, H5VL_file_get_args_t *args, hid_t dxpl IGNORED, void **request IGNORED)
{
    args->args.get_cont_info.info->blob_id_size = 6;
    return 0;
}

static herr_t
shelf_put(void *object IGNORED, const void *bytes, size_t nbytes, void *id, void *context IGNORED)
{
    memcpy(shelf.blobs[shelf.nused], bytes, shelf.sizes[shelf.nused] = nbytes);
    *(uint8_t *)memset(id, 0, 6) = (uint8_t)shelf.nused++;
    return 0;
}

static herr_t
shelf_get(void *object IGNORED, const void *id, void *out, size_t nbytes, void *context IGNORED)
{
    assert_int_equal(nbytes, shelf.sizes[*(const uint8_t *)id]);
    memcpy(out, shelf.blobs[*(const uint8_t *)id], nbytes);
    return 0;
}

static herr_t
shelf_operate(void *object IGNORED, void *id, H5VL_blob_specific_args_t *args)
{
    if (args->op_type == H5VL_BLOB_ISNULL)
        *args->args.is_null.isnull = *(uint8_t *)id == 0xff;
    else if (args->op_type == H5VL_BLOB_SETNULL)
        memset(id, 0xff, 6);
    else
        shelf.ndeleted++;
    return 0;
}

TEST(another_bottom_connector_keeps_values_in_its_own_blobs)
{
    connector = OK(H5VLregister_connector(&(H5VL_class_t){.version = H5VL_VERSION,
                                                          .value = 402,
                                                          .name = "shelf",
                                                          .file_cls = {.get = shelf_describe},
                                                          .blob_cls = {shelf_put, shelf_get, shelf_operate, NULL}},
                                          H5P_DEFAULT));
    hid_t text = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(text, H5T_VARIABLE));
    hid_t words = OK(H5Tvlen_create(text)), stored = OK(H5VLget_file_type(&shelf, connector, words));
    assert_int_equal(H5Tget_size(stored), 10);
    hvl_t element = {3, (char *[]){"one", NULL, "three"}}, background = {0};
    OK(H5Tconvert(words, stored, 1, &element, &background, H5P_DEFAULT));
    assert_true(shelf.nused == 3 && shelf.sizes[2] == 30 && !memcmp(shelf.blobs[1], "three", 5));
    assert_memory_equal(&element, ((uint8_t[]){3, 0, 0, 0, 2, 0, 0, 0, 0, 0}), 10);
    background = element;
    OK(H5Tconvert(stored, words, 1, &element, &(hvl_t){0}, H5P_DEFAULT));
    char **texts = element.p;
    assert_true(element.len == 3 && !strcmp(texts[0], "one") && !texts[1] && !strcmp(texts[2], "three"));
    hid_t scalar = OK(H5Screate(H5S_SCALAR));
    OK(H5Treclaim(words, scalar, H5P_DEFAULT, &element));
    OK(H5Tconvert(words, stored, 1, &element, &background, H5P_DEFAULT));
    assert_true(shelf.ndeleted == 3 && ((uint8_t *)&element)[4] == 0xff);
    FAILS_WITH(H5VLget_file_type(&shelf, connector, H5T_STD_REF_OBJ), "only native files");
    OK(H5Sclose(scalar) | H5Tclose(stored) | H5Tclose(words) | H5Tclose(text) | H5VLunregister_connector(connector));
}

TEST(tokens_and_blobs_are_forwarded)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_vol(fapl, H5VL_PASSTHRU, &(H5VL_pass_through_info_t){H5VL_NATIVE, NULL}));
    void *opened = H5VLfile_create("blobs.h5", H5F_ACC_TRUNC | H5F_ACC_RDWR | H5F_ACC_CREAT, H5P_FILE_CREATE_DEFAULT,
                                   fapl, H5P_DATASET_XFER_DEFAULT, NULL);
    assert_non_null(opened);
    uint8_t id[H5VL_MAX_BLOB_ID_SIZE];
    char back[5], *text;
    hbool_t is_null = true;
    H5VL_blob_specific_args_t ask = {H5VL_BLOB_ISNULL, .args.is_null = {&is_null}};
    OK(H5VLblob_put(opened, H5VL_PASSTHRU, "blob", sizeof back, id, NULL));
    OK(H5VLblob_specific(opened, H5VL_PASSTHRU, id, &ask));
    OK(H5VLblob_get(opened, H5VL_PASSTHRU, id, back, sizeof back, NULL));
    assert_true(!is_null && strcmp(back, "blob") == 0);
    H5O_token_t tokens[2];
    int order = 0;
    OK(H5VLtoken_from_str(opened, H5I_FILE, H5VL_PASSTHRU, "96", &tokens[0]));
    OK(H5VLtoken_from_str(opened, H5I_FILE, H5VL_PASSTHRU, "97", &tokens[1]));
    OK(H5VLtoken_cmp(opened, H5VL_PASSTHRU, &tokens[0], &tokens[1], &order));
    OK(H5VLtoken_to_str(opened, H5I_FILE, H5VL_PASSTHRU, &tokens[1], &text));
    assert_true(order < 0 && strcmp(text, "97") == 0);
    OK(H5free_memory(text));
    OK(H5VLfile_close(opened, H5VL_PASSTHRU, H5P_DATASET_XFER_DEFAULT, NULL));
    OK(H5Pclose(fapl));
}

static int
count_insertion(const H5ES_op_info_t *info, void *count)
{
    assert_int_equal(info->op_ins_count, (*(int *)count)++);
    return 0;
}

static int
count_completion(const H5ES_op_info_t *info, H5ES_status_t status, hid_t errors IGNORED, void *counts)
{
    assert_true(status != H5ES_STATUS_SUCCEED || info->op_exec_time == 5);
    ((int *)counts)[status]++;
    return 0;
}

static void
create_and_close(const char *name, hid_t set)
{
    hid_t group = OK(H5Gcreate_async(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT, set));
    OK(H5Gclose_async(group, set));
}

static void
track_requests(bool is_covered)
{
    begin(is_covered);
    hid_t set = OK(H5EScreate()), owners[3];
    int inserted = 0, completed[4] = {0};
    size_t count;
    uint64_t counter;
    hbool_t has_failed;
    void *tokens[3];
    OK(H5ESregister_insert_func(set, count_insertion, &inserted));
    OK(H5ESregister_complete_func(set, count_completion, completed));
    create_and_close("a", set);
    watcher.requests++;
    OK(H5ESinsert_request(set, connector, &count));
    OK(H5ESget_requests(set, H5_ITER_DEC, owners, tokens, 3, &count));
    assert_true(count == 3 && owners[0] == connector && tokens[0] == &count && (tokens[2] == &watcher) != is_covered);
    watcher.outcome = H5VL_REQUEST_STATUS_IN_PROGRESS;
    OK(H5ESwait(set, 1000, &count, &has_failed));
    assert_true(count == 3 && !has_failed);
    FAILS(H5ESclose(set));
    watcher.outcome = H5VL_REQUEST_STATUS_SUCCEED;
    OK(H5ESwait(set, H5ES_WAIT_FOREVER, &count, &has_failed));
    assert_true(count == 0 && completed[H5ES_STATUS_SUCCEED] == 3);
    create_and_close("b", set);
    OK(H5EScancel(set, &count, &has_failed));
    OK(H5ESget_op_counter(set, &counter));
    assert_true(count == 0 && completed[H5ES_STATUS_CANCELED] == 2 && counter == 5 && inserted == 5);
    OK(H5ESclose(set));
    end();
}

TEST(event_sets_track_requests)
{
    track_requests(false);
#ifdef H5LOOM_VERSION
    track_requests(true);
#endif
}

TEST(event_sets_keep_failures)
{
    begin(false);
    hid_t set = OK(H5EScreate());
    size_t count;
    hbool_t has_failed;
    H5ES_err_info_t failures[2];
    create_and_close("a", set);
    watcher.outcome = H5VL_REQUEST_STATUS_FAIL;
    OK(H5ESwait(set, H5ES_WAIT_FOREVER, &count, &has_failed));
    assert_true(has_failed);
    OK(H5ESget_count(set, &count));
    assert_int_equal(count, 1);
    OK(H5ESget_err_count(set, &count));
    OK(H5ESget_err_status(set, &has_failed));
    assert_true(count == 1 && has_failed);
    OK(H5ESget_err_info(set, 2, failures, &count));
    assert_int_equal(count, 1);
    assert_string_equal(failures[0].api_name, "H5Gcreate_async");
    assert_non_null(strstr(failures[0].api_args, "lcpl_id=H5P_DEFAULT, gcpl_id=H5P_DEFAULT"));
    assert_string_equal(failures[0].app_func_name, "create_and_close");
    OK(H5ESfree_err_info(1, failures));
    OK(H5EScancel(set, &count, &has_failed));
    OK(H5ESclose(set));
    end();
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connectors_are_found_by_name_and_value),
        cmocka_unit_test(a_connector_sees_default_lists_and_wraps_what_callbacks_get),
        cmocka_unit_test(pass_through_keeps_its_settings),
        cmocka_unit_test(deferred_work_gets_the_context_of_its_call),
        cmocka_unit_test(a_connector_converts_to_the_stored_form_and_back),
        cmocka_unit_test(another_bottom_connector_keeps_values_in_its_own_blobs),
        cmocka_unit_test(tokens_and_blobs_are_forwarded),
        cmocka_unit_test(event_sets_track_requests),
        cmocka_unit_test(event_sets_keep_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
