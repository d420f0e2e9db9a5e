/* Files through each of the library's drivers. */
#include "drivers.h"

#include <sys/stat.h>

static off_t
size_of(const char *name)
{
    struct stat status;
    return stat(name, &status) == 0 ? status.st_size : -1;
}

/* The caller frees it. */
static char *
contents_of(const char *name)
{
    FILE *stream = fopen(name, "rb");
    assert_non_null(stream);
    char *bytes = calloc(1, (size_t)size_of(name) + 1);
    assert_int_equal(fread(bytes, 1, (size_t)size_of(name), stream), size_of(name));
    fclose(stream);
    return bytes;
}

static void
verify_with(const char *name, hid_t fapl)
{
    hid_t file = OK(H5Fopen(name, H5F_ACC_RDONLY, fapl));
    sample_verify(file, 0);
    OK(H5Fclose(file));
}

TEST(every_driver_keeps_a_file_and_deletes_it)
{
    for (size_t i = 0; i < 2 * COUNT_OF(driver_file_names); i++) {
        const char *name = driver_file_names[i / 2];
        hid_t fapl = driver_list(name);
        OK(H5Pset_libver_bounds(fapl, i % 2 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
        take_turn(name, fapl, 0);
        hid_t file = OK(H5Fopen(name, H5F_ACC_RDONLY, fapl)), again = OK(H5Fopen(name, H5F_ACC_RDONLY, fapl)),
              reported = OK(H5Fget_access_plist(file));
        unsigned long number, same_number;
        OK(H5Fget_fileno(file, &number) | H5Fget_fileno(again, &same_number));
        assert_int_equal(number, same_number);
        assert_int_equal(H5Pget_driver(reported), H5Pget_driver(fapl));
        OK(H5Fclose(file) | H5Fclose(again));
        take_turn(name, reported, 1);
        assert_true(OK(H5Fis_accessible(name, fapl)));
        OK(H5Fdelete(name, fapl));
        FAILS(H5Fopen(name, H5F_ACC_RDONLY, fapl));
        OK(H5Pclose(reported) | H5Pclose(fapl));
    }
}

TEST(single_files_are_plain_files)
{
    const char *const names[] = {"core.h5", "tracked.h5", "stdio.h5", "log.h5", "direct.h5", "splitter.h5"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        hid_t fapl = driver_list(names[i]);
        take_turn(names[i], fapl, 0);
        verify_with(names[i], H5P_DEFAULT);
        OK(H5Pclose(fapl));
    }
    char *original = contents_of("splitter.h5"), *copy = contents_of("splitter-copy.h5");
    assert_int_equal(size_of("splitter.h5"), size_of("splitter-copy.h5"));
    assert_memory_equal(original, copy, (size_t)size_of("splitter.h5"));
    free(original);
    free(copy);
}

TEST(a_flushed_core_file_is_on_disk)
{
    hid_t fapl = driver_list("tracked.h5"), unlocked = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_file_locking(unlocked, false, true));
    hid_t file = OK(H5Fcreate("flushed.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    sample_write(file, 0);
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    verify_with("flushed.h5", unlocked);
    OK(H5Fclose(file) | H5Pclose(fapl) | H5Pclose(unlocked));
}

TEST(core_without_backing_store_leaves_the_disk_alone)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_fapl_core(fapl, 0, false));
    hid_t file = OK(H5Fcreate("memory.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    sample_write(file, 0);
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    uint8_t **bytes;
    OK(H5Fget_vfd_handle(file, H5P_DEFAULT, (void **)&bytes));
    assert_memory_equal(*bytes, "\211HDF", 4);
    OK(H5Fclose(file));
    assert_int_equal(size_of("memory.h5"), -1);

    take_turn("memory.h5", H5P_DEFAULT, 0);
    off_t size = size_of("memory.h5");
    file = OK(H5Fopen("memory.h5", H5F_ACC_RDWR, fapl));
    sample_write(file, 1);
    sample_verify(file, 0);
    OK(H5Fclose(file) | H5Pclose(fapl));
    assert_int_equal(size_of("memory.h5"), size);
}

static struct {
    int nblocks, nreferences;
    unsigned operations;
} tally;

static void *
tally_realloc(void *bytes, size_t nbytes, H5FD_file_image_op_t operation, void *data)
{
    assert_ptr_equal(data, &tally);
    tally.nblocks += !bytes;
    tally.operations |= 1u << operation;
    return realloc(bytes, nbytes);
}

static void *
tally_malloc(size_t nbytes, H5FD_file_image_op_t operation, void *data)
{
    return tally_realloc(NULL, nbytes, operation, data);
}

static void *
tally_memcpy(void *to, const void *from, size_t nbytes, H5FD_file_image_op_t operation, void *data)
{
    assert_true(data == &tally && tally.operations >> operation & 1);
    return memcpy(to, from, nbytes);
}

static herr_t
tally_free(void *bytes, H5FD_file_image_op_t operation, void *data)
{
    tally.nblocks -= data == &tally;
    tally.operations |= 1u << operation;
    free(bytes);
    return 0;
}

static void *
tally_share(void *data)
{
    tally.nreferences++;
    return data;
}

static herr_t
tally_unshare(void *data)
{
    tally.nreferences -= data == &tally;
    return 0;
}

TEST(file_images_use_the_programs_memory)
{
    take_turn("imaged.h5", H5P_DEFAULT, 0);
    char *image = contents_of("imaged.h5");
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    H5FD_file_image_callbacks_t callbacks = {tally_malloc, tally_memcpy,  tally_realloc, tally_free,
                                             NULL,         tally_unshare, &tally};
    FAILS(H5Pset_file_image_callbacks(fapl, &callbacks));
    callbacks.udata_copy = tally_share;
    OK(H5Pset_file_image_callbacks(fapl, &callbacks));
    OK(H5Pset_file_image(fapl, image, (size_t)size_of("imaged.h5")));
    FAILS(H5Pset_file_image_callbacks(fapl, &callbacks));
    FAILS(H5Fopen("needs core", H5F_ACC_RDONLY, fapl));
    OK(H5Pset_fapl_core(fapl, 100, true));
    FAILS(H5Fopen("imaged.h5", H5F_ACC_RDWR, fapl));
    hid_t copy = OK(H5Pcopy(fapl)), file = OK(H5Fopen("from image.h5", H5F_ACC_RDWR, copy));
    sample_write(file, 1);
    OK(H5Fclose(file) | H5Pclose(copy));
    take_turn("from image.h5", H5P_DEFAULT, 2);

    void *returned;
    size_t nbytes;
    OK(H5Pget_file_image(fapl, &returned, &nbytes) | H5Pget_file_image_callbacks(fapl, &callbacks));
    assert_int_equal(nbytes, size_of("imaged.h5"));
    assert_memory_equal(returned, image, nbytes);
    OK(callbacks.image_free(returned, H5FD_FILE_IMAGE_OP_NO_OP, callbacks.udata) |
       callbacks.udata_free(callbacks.udata) | H5Pclose(fapl));
    assert_true(tally.nblocks == 0 && tally.nreferences == 0);
    assert_int_equal(tally.operations, 0xff);
    free(image);
}

TEST(family_members_have_one_size)
{
    hid_t fapl = driver_list("family"), member_fapl;
    take_turn("sized-%d.h5", fapl, 0);
    assert_true(size_of("sized-0.h5") == MEMBER_NBYTES && size_of("sized-2.h5") == MEMBER_NBYTES);
    FAILS(H5Fopen("sized-0.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    const char *const bad_names[] = {"sized.h5", "sized-%s.h5", "%d-%d.h5", "sized-%n", "sized-%"};
    for (size_t i = 0; i < COUNT_OF(bad_names); i++)
        FAILS(H5Fcreate(bad_names[i], H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    OK(H5Pset_fapl_family(fapl, MEMBER_NBYTES + 1, H5P_DEFAULT));
    FAILS_WITH(H5Fopen("sized-%d.h5", H5F_ACC_RDONLY, fapl), "5000");
    OK(H5Pset_fapl_family(fapl, H5F_FAMILY_DEFAULT, H5P_DEFAULT));
    take_turn("sized-%d.h5", fapl, 1);

    hid_t file = OK(H5Fopen("sized-%d.h5", H5F_ACC_RDONLY, fapl)), reported = OK(H5Fget_access_plist(file));
    hsize_t nbytes;
    OK(H5Pget_fapl_family(reported, &nbytes, &member_fapl));
    assert_true(nbytes == MEMBER_NBYTES && H5Pget_driver(member_fapl) == H5FD_SEC2);
    int *descriptor;
    struct stat opened, named;
    OK(H5Pset_family_offset(fapl, MEMBER_NBYTES + 1) | H5Fget_vfd_handle(file, fapl, (void **)&descriptor));
    OK(fstat(*descriptor, &opened) | stat("sized-1.h5", &named));
    assert_int_equal(opened.st_ino, named.st_ino);
    OK(H5Fclose(file) | unlink("sized-2.h5"));
    FAILS(H5Fopen("sized-%d.h5", H5F_ACC_RDONLY, fapl));
    OK(H5Pclose(member_fapl) | H5Pclose(reported) | H5Pclose(fapl));
}

TEST(a_split_file_lists_its_objects_without_its_raw_data)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), fapl_ids[H5FD_MEM_NTYPES];
    H5FD_mem_t map[H5FD_MEM_NTYPES];
    char *names[H5FD_MEM_NTYPES];
    haddr_t starts[H5FD_MEM_NTYPES];
    bool is_relaxed;
    OK(H5Pset_fapl_split(fapl, NULL, H5P_DEFAULT, NULL, H5P_DEFAULT));
    OK(H5Pget_fapl_multi(fapl, map, fapl_ids, names, starts, &is_relaxed));
    assert_true(map[H5FD_MEM_GHEAP] == H5FD_MEM_DRAW && starts[H5FD_MEM_DRAW] == HADDR_MAX / 2 && is_relaxed);
    assert_string_equal(names[H5FD_MEM_DRAW], "%s.raw");
    for (int type = 0; type < H5FD_MEM_NTYPES; type++)
        OK(H5Pclose(fapl_ids[type]) | H5free_memory(names[type]));
    take_turn("parts", fapl, 0);
    assert_true(size_of("parts.raw") >= (off_t)(SAMPLE_LENGTH * sizeof(int)));
    OK(unlink("parts.raw"));
    FAILS(H5Fopen("parts", H5F_ACC_RDWR, fapl));
    int values[SAMPLE_LENGTH];
    hid_t file = OK(H5Fopen("parts", H5F_ACC_RDONLY, fapl)), dataset = OK(H5Dopen2(file, "sample0/plain", H5P_DEFAULT));
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), "missing");
    OK(H5Dclose(dataset) | H5Fclose(file));
    OK(H5Pset_fapl_split(fapl, ".same", H5P_DEFAULT, ".same", H5P_DEFAULT));
    FAILS_WITH(H5Fcreate("parts", H5F_ACC_TRUNC, H5P_DEFAULT, fapl), "same name");
    OK(H5Pclose(fapl));
}

TEST(the_splitter_can_do_without_its_copy)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), other = driver_list("family");
    H5FD_splitter_vfd_config_t config = {H5FD_SPLITTER_MAGIC,
                                         H5FD_CURR_SPLITTER_VFD_CONFIG_VERSION,
                                         H5P_DEFAULT,
                                         other,
                                         "nowhere/copy.h5",
                                         "splitter.log",
                                         false};
    FAILS(H5Pset_fapl_splitter(fapl, &config));
    config.wo_fapl_id = H5P_DEFAULT;
    OK(H5Pset_fapl_splitter(fapl, &config));
    FAILS(H5Fcreate("alone.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    config.ignore_wo_errs = true;
    config.rw_fapl_id = other;
    OK(H5Pset_fapl_stdio(other));
    OK(H5Pset_fapl_splitter(fapl, &config));
    take_turn("alone.h5", fapl, 0);
    assert_true(size_of("splitter.log") > 0);
    config.wo_path[0] = '\0';
    OK(H5Pget_fapl_splitter(fapl, &config));
    assert_true(strcmp(config.wo_path, "nowhere/copy.h5") == 0 && H5Pget_driver(config.rw_fapl_id) == H5FD_STDIO);
    OK(H5Pclose(config.rw_fapl_id) | H5Pclose(config.wo_fapl_id) | H5Pclose(fapl) | H5Pclose(other));
}

TEST(drivers_stack_four_deep)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    for (int depth = 0; depth < 4; depth++)
        OK(H5Pset_fapl_split(fapl, ".m", fapl, ".r", fapl));
    FAILS_WITH(H5Pset_fapl_split(fapl, ".m", fapl, ".r", fapl), "stacked");
    OK(H5Pclose(OK(H5Pcopy(fapl))) | H5Pclose(fapl));
}

TEST(the_log_reports_each_request)
{
    hid_t fapl = driver_list("log.h5");
    H5FD_t *file = H5FDopen("logged", H5F_ACC_RDWR | H5F_ACC_CREAT, fapl, HADDR_UNDEF);
    char bytes[10] = "";
    assert_int_equal(H5FDalloc(file, H5FD_MEM_BTREE, H5P_DEFAULT, 100), 0);
    OK(H5FDwrite(file, H5FD_MEM_BTREE, H5P_DEFAULT, 10, 10, bytes));
    OK(H5FDwrite(file, H5FD_MEM_BTREE, H5P_DEFAULT, 15, 10, bytes));
    OK(H5FDread(file, H5FD_MEM_BTREE, H5P_DEFAULT, 0, 10, bytes));
    OK(H5FDfree(file, H5FD_MEM_BTREE, H5P_DEFAULT, 60, 40));
    OK(H5FDtruncate(file, H5P_DEFAULT, true));
    OK(H5FDclose(file));
    char *log = contents_of("log.txt");
    const char *const lines[] = {
        "         0-        99 (       100 bytes) (H5FD_MEM_BTREE) Allocated\n",
        "        15-        24 (        10 bytes) (H5FD_MEM_BTREE) Written (",
        "        60-        99 (        40 bytes) (H5FD_MEM_BTREE) Freed\n",
        "Truncate: To         60 (",
        "Total number of write operations: 2\n",
        "\tAddr         15-        19 (         5 bytes) written to   2 times\n",
        "\tAddr         10-        59 (        50 bytes) read from   0 times\n",
        "\tAddr          0-        24 (        25 bytes) flavor is H5FD_MEM_BTREE\n",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        assert_non_null(strstr(log, lines[i]));
    free(log);
    OK(H5Pclose(fapl));
}

TEST(the_stdio_handle_is_a_stream)
{
    hid_t fapl = driver_list("stdio.h5");
    take_turn("stream.h5", fapl, 0);
    hid_t file = OK(H5Fopen("stream.h5", H5F_ACC_RDONLY, fapl));
    FILE **stream;
    OK(H5Fget_vfd_handle(file, H5P_DEFAULT, (void **)&stream) | fseek(*stream, 1, SEEK_SET));
    assert_int_equal(fgetc(*stream), 'H');
    sample_verify(file, 0);
    OK(H5Fclose(file) | H5Pclose(fapl));
}

TEST(drivers_are_found_by_name_and_value)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    char config[8];
    OK(H5Pset_driver_by_name(fapl, "family", "a setting"));
    assert_int_equal(H5Pget_driver_config_str(fapl, config, sizeof config), 9);
    assert_string_equal(config, "a setti");
    take_turn("named.h5", fapl, 0);
    assert_true(size_of("named-000000.h5") > 0);
    OK(H5Pset_driver_by_value(fapl, H5_VFD_SPLITTER, NULL));
    assert_true(H5Pget_driver(fapl) == H5FD_SPLITTER && !H5Pget_driver_info(fapl) &&
                H5Pget_driver_config_str(fapl, NULL, 0) == 0);
    take_turn("valued.h5", fapl, 0);
    verify_with("valued_wo.h5", H5P_DEFAULT);
    FAILS(H5Pset_driver_by_name(fapl, "no such driver", NULL));
    FAILS(H5Pset_driver_by_value(fapl, 999, NULL));
    FAILS(H5Pget_fapl_core(fapl, NULL, NULL));
    FAILS_WITH(H5Pset_fapl_onion(fapl, &(H5FD_onion_fapl_info_t){0}), "no onion driver");
    OK(H5Pclose(fapl));
}

TEST(the_environment_chooses_the_default_driver)
{
    const char *const cases[][2] = {
        {"core_paged", "chosen.h5"},    {"split", "chosen.h5.raw"}, {"multi", "chosen.h5-b.h5"},
        {"family", "chosen-000000.h5"}, {"log", "chosen.h5"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OK(H5close() | setenv("HDF5_DRIVER", cases[i][0], 1) | setenv("HDF5_DRIVER_CONFIG", "text", 1));
        hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
        assert_true(H5Pget_driver(fapl) != H5FD_SEC2 && H5Pget_driver_config_str(fapl, NULL, 0) == 4);
        take_turn("chosen.h5", H5P_DEFAULT, 0);
        assert_true(size_of(cases[i][1]) > 0);
        OK(H5Fdelete("chosen.h5", fapl) | H5Pclose(fapl));
    }
    OK(H5close() | unsetenv("HDF5_DRIVER") | unsetenv("HDF5_DRIVER_CONFIG"));
    assert_int_equal(H5Pget_driver(H5P_FILE_ACCESS_DEFAULT), H5FD_SEC2);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_driver_keeps_a_file_and_deletes_it),
        cmocka_unit_test(single_files_are_plain_files),
        cmocka_unit_test(a_flushed_core_file_is_on_disk),
        cmocka_unit_test(core_without_backing_store_leaves_the_disk_alone),
        cmocka_unit_test(file_images_use_the_programs_memory),
        cmocka_unit_test(family_members_have_one_size),
        cmocka_unit_test(a_split_file_lists_its_objects_without_its_raw_data),
        cmocka_unit_test(the_splitter_can_do_without_its_copy),
        cmocka_unit_test(drivers_stack_four_deep),
        cmocka_unit_test(the_log_reports_each_request),
        cmocka_unit_test(the_stdio_handle_is_a_stream),
        cmocka_unit_test(drivers_are_found_by_name_and_value),
        cmocka_unit_test(the_environment_chooses_the_default_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
