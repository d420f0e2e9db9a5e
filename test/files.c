/* Creating, opening, sharing, describing and closing files. */
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "file_workload.h"

static hid_t
create(const char *name, hid_t fcpl, hid_t fapl, int nsteps)
{
    struct workload work = workload_alone(OK(H5Fcreate(name, H5F_ACC_TRUNC, fcpl, fapl)));
    for (int step = 0; step < nsteps; step++)
        assert_true(workload_step(&work, step));
    return work.file;
}

static void
assert_holds_and_close(hid_t file, int nsteps)
{
    struct workload work = workload_alone(file);
    if (!workload_check(&work, nsteps, false))
        fail_msg("%s", work.failed);
    OK(H5Fclose(file));
}

static off_t
size_of(const char *name)
{
    struct stat status;
    OK(stat(name, &status));
    return status.st_size;
}

static void
patch(const char *name, off_t offset, const void *bytes, size_t nbytes)
{
    int descriptor = OK(open(name, O_WRONLY | O_CREAT, 0600));
    assert_int_equal(pwrite(descriptor, bytes, nbytes, offset), nbytes);
    close(descriptor);
}

static hid_t
access_with(H5F_close_degree_t degree, H5F_libver_t oldest, H5F_libver_t newest)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_fclose_degree(fapl, degree));
    OK(H5Pset_libver_bounds(fapl, oldest, newest));
    return fapl;
}

TEST(settings_choose_the_superblock_and_come_back)
{
    const unsigned versions[COUNT_OF(workload_settings)] = {0, 3, 2, 3, 2, 1, 2, 0};
    for (size_t i = 0; i < COUNT_OF(workload_settings); i++) {
        hid_t fcpl, fapl;
        assert_true(workload_lists(workload_settings[i], &fcpl, &fapl));
        OK(H5Fclose(create("settings.h5", fcpl, fapl, 4)));
        hid_t file = OK(H5Fopen("settings.h5", H5F_ACC_RDONLY, H5P_DEFAULT)), stored = OK(H5Fget_create_plist(file));
        H5F_info2_t info;
        OK(H5Fget_info2(file, &info));
        assert_int_equal(info.super.version, versions[i]);
        assert_int_equal(info.super.super_ext_size > 0, i >= 2 && versions[i] >= 2);
        struct {
            hsize_t user_block, threshold;
            size_t widths[2];
            unsigned k[3], nindexes;
            H5F_fspace_strategy_t strategy;
            hbool_t persists;
        } got[2];
        memset(got, 0, sizeof got);
        for (int j = 0; j < 2; j++) {
            hid_t list = j ? stored : fcpl;
            OK(H5Pget_userblock(list, &got[j].user_block));
            OK(H5Pget_sizes(list, &got[j].widths[0], &got[j].widths[1]));
            OK(H5Pget_sym_k(list, &got[j].k[0], &got[j].k[1]));
            OK(H5Pget_istore_k(list, &got[j].k[2]));
            OK(H5Pget_shared_mesg_nindexes(list, &got[j].nindexes));
            OK(H5Pget_file_space_strategy(list, &got[j].strategy, &got[j].persists, &got[j].threshold));
        }
        assert_memory_equal(&got[0], &got[1], sizeof *got);
        haddr_t end;
        OK(H5Fget_eoa(file, &end));
        assert_int_equal(end, size_of("settings.h5"));
        assert_holds_and_close(file, 4);
        OK(H5Pclose(stored) | H5Pclose(fcpl) | H5Pclose(fapl));
    }
}

TEST(addresses_and_lengths_of_any_width)
{
    for (size_t address_nbytes = 2; address_nbytes <= 16; address_nbytes *= 2) {
        for (size_t length_nbytes = 2; length_nbytes <= 16; length_nbytes *= 2) {
            hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
            OK(H5Pset_sizes(fcpl, address_nbytes, length_nbytes));
            OK(H5Fclose(create("widths.h5", fcpl, H5P_DEFAULT, 0)));
            hid_t file = OK(H5Fopen("widths.h5", H5F_ACC_RDWR, H5P_DEFAULT));
            OK(H5Gclose(OK(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
            if (address_nbytes == 2)
                FAILS(H5Fincrement_filesize(file, 1 << 16));
            OK(H5Fclose(file));
            file = OK(H5Fopen("widths.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
            assert_int_equal(H5Lexists(file, "group", H5P_DEFAULT), 1);
            OK(H5Fclose(file) | H5Pclose(fcpl));
        }
    }
}

TEST(user_block_is_left_alone_and_may_be_added_later)
{
    static char bytes[1 << 17], text[8];
    OK(H5Fclose(create("plain.h5", H5P_DEFAULT, H5P_DEFAULT, 1)));
    int descriptor = OK(open("plain.h5", O_RDONLY));
    patch("wrapped.h5", 65536, bytes, OK(read(descriptor, bytes, sizeof bytes)));
    close(descriptor);
    patch("wrapped.h5", 65530, "mine", 5);
    struct workload work = workload_alone(OK(H5Fopen("wrapped.h5", H5F_ACC_RDWR, H5P_DEFAULT)));
    assert_true(workload_step(&work, 1));
    OK(H5Fclose(work.file));
    assert_holds_and_close(H5Fopen("wrapped.h5", H5F_ACC_RDONLY, H5P_DEFAULT), 2);
    descriptor = OK(open("wrapped.h5", O_RDONLY));
    assert_int_equal(pread(descriptor, text, 5, 65530), 5);
    assert_string_equal(text, "mine");
    close(descriptor);
}

TEST(an_empty_file_opened_for_writing_becomes_a_new_one)
{
    herr_t (*const drivers[])(hid_t) = {H5Pset_fapl_sec2, H5Pset_fapl_stdio};
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
        OK(drivers[i](fapl));
        assert_int_equal(fclose(fopen("empty.h5", "w")), 0);
        FAILS_WITH(H5Fopen("empty.h5", H5F_ACC_RDONLY, fapl), "file signature not found");
        hid_t file = OK(H5Fopen("empty.h5", H5F_ACC_RDWR, fapl));
        OK(H5Gclose(H5Gcreate2(file, "g", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
        OK(H5Fclose(file));
        file = OK(H5Fopen("empty.h5", H5F_ACC_RDWR, fapl));
        assert_int_equal(H5Lexists(file, "g", H5P_DEFAULT), 1);
        OK(H5Fclose(file) | H5Pclose(fapl));
    }
}

TEST(opening_can_create_a_missing_file_and_keeps_another)
{
    for (int round = 0; round < 2; round++) {
        hid_t file = OK(H5Fopen("either.h5", H5F_ACC_RDWR | H5F_ACC_CREAT, H5P_DEFAULT));
        assert_int_equal(H5Lexists(file, "link", H5P_DEFAULT), round);
        OK(round ? 0 : H5Lcreate_soft("/", file, "link", H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Fclose(file));
    }
    patch("other.txt", 0, "text", 4);
    FAILS_WITH(H5Fopen("other.txt", H5F_ACC_RDWR | H5F_ACC_CREAT, H5P_DEFAULT), "file signature not found");
    assert_int_equal(size_of("other.txt"), 4);
}

TEST(bad_files_are_named_as_such)
{
    FAILS_WITH(H5Fopen("missing.h5", H5F_ACC_RDONLY, H5P_DEFAULT), "errno = 2");
    FAILS(H5Fis_accessible("missing.h5", H5P_DEFAULT));
    FAILS_WITH(H5Fopen(".", H5F_ACC_RDONLY, H5P_DEFAULT), "errno = 21");
    patch("text.h5", 3000, "text", 4);
    FAILS_WITH(H5Fopen("text.h5", H5F_ACC_RDWR, H5P_DEFAULT), "file signature not found");
    assert_int_equal(H5Fis_accessible("text.h5", H5P_DEFAULT), 0);
    FAILS(H5Fdelete("text.h5", H5P_DEFAULT));
    assert_int_equal(size_of("text.h5"), 3004);
    FAILS_WITH(H5Fcreate("text.h5", H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT), "errno = 17");

    hid_t latest = access_with(H5F_CLOSE_DEFAULT, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST);
    hid_t old = access_with(H5F_CLOSE_DEFAULT, H5F_LIBVER_EARLIEST, H5F_LIBVER_V18);
    OK(H5Fclose(create("bad.h5", H5P_DEFAULT, latest, 1)));
    FAILS_WITH(H5Fopen("bad.h5", H5F_ACC_RDONLY, old), "exceeds high bound");
    OK(truncate("bad.h5", size_of("bad.h5") - 1));
    FAILS_WITH(H5Fopen("bad.h5", H5F_ACC_RDONLY, H5P_DEFAULT), "truncated file");
    patch("bad.h5", 20, "?", 1);
    FAILS_WITH(H5Fopen("bad.h5", H5F_ACC_RDONLY, H5P_DEFAULT), "checksum");
    patch("bad.h5", 8, "\x07", 1);
    FAILS_WITH(H5Fopen("bad.h5", H5F_ACC_RDONLY, H5P_DEFAULT), "version");
    assert_int_equal(H5Fis_accessible("bad.h5", H5P_DEFAULT), 1);
    OK(H5Fdelete("bad.h5", H5P_DEFAULT));
    assert_int_equal(access("bad.h5", F_OK), -1);
    OK(H5Pclose(latest) | H5Pclose(old));
}

TEST(one_file_opened_twice_is_shared)
{
    hid_t first = create("shared.h5", H5P_DEFAULT, H5P_DEFAULT, 1);
    OK(link("shared.h5", "alias.h5"));
    FAILS_WITH(H5Fcreate("alias.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT), "already open");
    hid_t strong = access_with(H5F_CLOSE_STRONG, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST);
    FAILS_WITH(H5Fopen("alias.h5", H5F_ACC_RDWR, strong), "close degree");
    hid_t second = OK(H5Fopen("alias.h5", H5F_ACC_RDONLY, H5P_DEFAULT)), third = OK(H5Freopen(second));
    unsigned long numbers[2];
    OK(H5Fget_fileno(first, &numbers[0]) | H5Fget_fileno(third, &numbers[1]));
    assert_int_equal(numbers[0], numbers[1]);
    char name[16];
    assert_int_equal(H5Fget_name(third, name, sizeof name), 8);
    assert_string_equal(name, "alias.h5");
    hid_t group = OK(H5Gopen2(second, "step 0", H5P_DEFAULT)), ids[4];
    assert_int_equal(H5Fget_obj_count(first, H5F_OBJ_ALL), 4);
    assert_int_equal(H5Fget_obj_count(first, H5F_OBJ_ALL | H5F_OBJ_LOCAL), 1);
    assert_int_equal(H5Fget_obj_ids(second, H5F_OBJ_ALL | H5F_OBJ_LOCAL, 4, ids), 2);
    assert_true(ids[0] == second && ids[1] == group);
    OK(H5Gclose(group) | H5Fclose(first) | H5Fclose(second));
    assert_holds_and_close(third, 1);
    first = OK(H5Fopen("shared.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    FAILS_WITH(H5Fopen("shared.h5", H5F_ACC_RDWR, H5P_DEFAULT), "read-only");
    FAILS(H5Gcreate2(first, "new", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Fflush(first, H5F_SCOPE_GLOBAL) | H5Fclose(first) | H5Pclose(strong));
}

TEST(close_degrees)
{
    for (H5F_close_degree_t degree = H5F_CLOSE_WEAK; degree <= H5F_CLOSE_STRONG; degree++) {
        hid_t fapl = access_with(degree, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST),
              file = create("degree.h5", H5P_DEFAULT, fapl, 1);
        hid_t group = OK(H5Gopen2(file, "step 0", H5P_DEFAULT)),
              attribute = OK(H5Aopen(group, "attribute 1", H5P_DEFAULT));
        OK(H5Iinc_ref(group));
        if (degree == H5F_CLOSE_SEMI)
            FAILS_WITH(H5Fclose(file), "still open");
        else
            OK(H5Fclose(file));
        assert_int_equal(H5Iis_valid(group), degree != H5F_CLOSE_STRONG);
        assert_int_equal(H5Iis_valid(attribute), degree != H5F_CLOSE_STRONG);
        if (degree != H5F_CLOSE_STRONG) {
            assert_int_equal(H5Lexists(group, "values", H5P_DEFAULT), 1);
            FAILS(H5Fcreate("degree.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
            OK(H5Gclose(group) | H5Gclose(group) | H5Aclose(attribute)); // NOLINT(misc-redundant-expression)
        }
        if (degree == H5F_CLOSE_SEMI)
            OK(H5Fclose(file));
        assert_holds_and_close(H5Fopen("degree.h5", H5F_ACC_RDONLY, H5P_DEFAULT), 1);
        OK(H5Pclose(fapl));
    }
}

TEST(locks_keep_writers_apart)
{
    unsetenv("HDF5_USE_FILE_LOCKING");
    hid_t file = create("locked.h5", H5P_DEFAULT, H5P_DEFAULT, 1), unlocked = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_file_locking(unlocked, false, false));
    int other = OK(open("locked.h5", O_RDONLY));
    assert_int_equal(flock(other, LOCK_SH | LOCK_NB), -1);
    FAILS_WITH(H5Fopen("locked.h5", H5F_ACC_RDONLY, unlocked), "locking");
    OK(H5Fclose(file));
    OK(flock(other, LOCK_SH | LOCK_NB));
    FAILS_WITH(H5Fopen("locked.h5", H5F_ACC_RDWR, H5P_DEFAULT), "unable to lock");
    FAILS_WITH(H5Fcreate("locked.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT), "unable to lock");
    assert_holds_and_close(H5Fopen("locked.h5", H5F_ACC_RDONLY, H5P_DEFAULT), 1);
    assert_holds_and_close(H5Fopen("locked.h5", H5F_ACC_RDWR, unlocked), 1);
    setenv("HDF5_USE_FILE_LOCKING", "FALSE", 1);
    assert_holds_and_close(H5Fopen("locked.h5", H5F_ACC_RDWR, H5P_DEFAULT), 1);
    setenv("HDF5_USE_FILE_LOCKING", "TRUE", 1);
    FAILS(H5Fopen("locked.h5", H5F_ACC_RDWR, unlocked));
    unsetenv("HDF5_USE_FILE_LOCKING");
    close(other);
    OK(H5Pclose(unlocked));
}

TEST(image_is_a_whole_file)
{
    hid_t fapl = access_with(H5F_CLOSE_DEFAULT, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST),
          file = create("imaged.h5", H5P_DEFAULT, fapl, 3);
    OK(H5Fstart_swmr_write(file));
    size_t nbytes = OK(H5Fget_file_image(file, NULL, 0));
    char *image = test_malloc(nbytes);
    FAILS(H5Fget_file_image(file, image, nbytes - 1));
    assert_int_equal(H5Fget_file_image(file, image, nbytes), nbytes);
    patch("copy.h5", 0, image, nbytes);
    assert_holds_and_close(H5Fopen("copy.h5", H5F_ACC_RDONLY, H5P_DEFAULT), 3);
    OK(H5Pset_file_image(fapl, image, nbytes));
    FAILS(H5Fopen("copy.h5", H5F_ACC_RDONLY, fapl));
    OK(H5Pset_fapl_core(fapl, 4096, false));
    assert_holds_and_close(H5Fopen("no such file", H5F_ACC_RDONLY, fapl), 3);
    test_free(image);
    OK(H5Fclose(file) | H5Pclose(fapl));
}

TEST(swmr_needs_the_newer_format)
{
    hid_t file = create("old.h5", H5P_DEFAULT, H5P_DEFAULT, 0);
    FAILS(H5Fstart_swmr_write(file));
    OK(H5Fclose(file));
    FAILS(H5Fopen("old.h5", H5F_ACC_RDWR | H5F_ACC_SWMR_WRITE, H5P_DEFAULT));
    struct workload work =
        workload_alone(OK(H5Fcreate("new.h5", H5F_ACC_TRUNC | H5F_ACC_SWMR_WRITE, H5P_DEFAULT, H5P_DEFAULT)));
    unsigned intent;
    OK(H5Fget_intent(work.file, &intent));
    assert_int_equal(intent, H5F_ACC_RDWR | H5F_ACC_SWMR_WRITE);
    FAILS(H5Fstart_swmr_write(work.file));
    assert_true(workload_step(&work, 0));
    OK(H5Fclose(work.file));
    file = OK(H5Fopen("new.h5", H5F_ACC_RDONLY | H5F_ACC_SWMR_READ, H5P_DEFAULT));
    H5F_retry_info_t retries;
    OK(H5Fget_metadata_read_retry_info(file, &retries));
    assert_int_equal(retries.nbins, 2);
    assert_holds_and_close(file, 1);
}

TEST(open_file_describes_itself)
{
    hid_t fcpl, fapl;
    assert_true(workload_lists("paged", &fcpl, &fapl));
    OK(H5Pset_page_buffer_size(fapl, 3 * 4096 - 1, 0, 0));
    FAILS(H5Fcreate("described.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t file = create("described.h5", fcpl, fapl, 1);
    OK(H5Fset_libver_bounds(file, H5F_LIBVER_V110, H5F_LIBVER_V112));
    hid_t used = OK(H5Fget_access_plist(file));
    H5F_libver_t oldest, newest;
    H5F_close_degree_t degree;
    size_t nbytes, cached_nbytes;
    OK(H5Pget_libver_bounds(used, &oldest, &newest) | H5Pget_fclose_degree(used, &degree));
    OK(H5Pget_page_buffer_size(used, &nbytes, NULL, NULL));
    assert_true(oldest == H5F_LIBVER_V110 && newest == H5F_LIBVER_V112 && degree == H5F_CLOSE_WEAK &&
                nbytes == 2 * 4096);

    unsigned counts[5][2];
    OK(H5Fget_page_buffering_stats(file, counts[0], counts[1], counts[2], counts[3], counts[4]));
    assert_true(counts[0][1] > 0);
    OK(H5Freset_page_buffering_stats(file));
    OK(H5Fget_page_buffering_stats(file, counts[0], counts[1], counts[2], counts[3], counts[4]));
    assert_int_equal(counts[0][1], 0);

    H5AC_cache_config_t config = {.version = H5AC__CURR_CACHE_CONFIG_VERSION};
    OK(H5Fget_mdc_config(file, &config));
    config.initial_size = 3 << 20;
    OK(H5Fset_mdc_config(file, &config));
    int nblocks;
    double rate;
    OK(H5Fget_mdc_size(file, &nbytes, NULL, &cached_nbytes, &nblocks) | H5Fget_mdc_hit_rate(file, &rate));
    assert_true(nbytes == 3 << 20 && cached_nbytes > 0 && nblocks > 0 && rate > 0);
    OK(H5Freset_mdc_hit_rate_stats(file));
    OK(H5Fget_mdc_hit_rate(file, &rate));
    assert_true(rate == 0);
    hbool_t flags[2];
    OK(H5Fget_mdc_logging_status(file, &flags[0], &flags[1]));
    assert_false(flags[0] || flags[1]);
    FAILS(H5Fstart_mdc_logging(file));
    OK(H5Fset_dset_no_attrs_hint(file, true));
    OK(H5Fget_dset_no_attrs_hint(file, &flags[0]));
    assert_true(flags[0]);

    int *descriptor;
    struct stat by_handle, by_name;
    OK(H5Fget_vfd_handle(file, H5P_DEFAULT, (void **)&descriptor));
    OK(fstat(*descriptor, &by_handle) | stat("described.h5", &by_name));
    assert_int_equal(by_handle.st_ino, by_name.st_ino);
    OK(H5Fclose(file) | H5Pclose(used) | H5Pclose(fapl) | H5Pclose(fcpl));
}

TEST(format_conversion_and_growth)
{
    hid_t fcpl, fapl;
    assert_true(workload_lists("paged", &fcpl, &fapl));
    OK(H5Fclose(create("converted.h5", fcpl, fapl, 3)));
    hid_t file = OK(H5Fopen("converted.h5", H5F_ACC_RDWR, H5P_DEFAULT));
    OK(H5Fformat_convert(file));
    OK(H5Fclose(file));
    off_t size = size_of("converted.h5");
    file = OK(H5Fopen("converted.h5", H5F_ACC_RDWR, H5P_DEFAULT));
    H5F_info2_t info;
    OK(H5Fget_info2(file, &info));
    assert_true(info.super.version == 2 && info.free.tot_space == 0);
    OK(H5Fincrement_filesize(file, 1000));
    hsize_t reported;
    OK(H5Fget_filesize(file, &reported));
    assert_holds_and_close(file, 3);
    assert_int_equal(size_of("converted.h5"), size + 1000);
    assert_int_equal(reported, size + 1000);
    OK(H5Pclose(fapl) | H5Pclose(fcpl));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(settings_choose_the_superblock_and_come_back),
        cmocka_unit_test(addresses_and_lengths_of_any_width),
        cmocka_unit_test(user_block_is_left_alone_and_may_be_added_later),
        cmocka_unit_test(an_empty_file_opened_for_writing_becomes_a_new_one),
        cmocka_unit_test(opening_can_create_a_missing_file_and_keeps_another),
        cmocka_unit_test(bad_files_are_named_as_such),
        cmocka_unit_test(one_file_opened_twice_is_shared),
        cmocka_unit_test(close_degrees),
        cmocka_unit_test(locks_keep_writers_apart),
        cmocka_unit_test(image_is_a_whole_file),
        cmocka_unit_test(swmr_needs_the_newer_format),
        cmocka_unit_test(open_file_describes_itself),
        cmocka_unit_test(format_conversion_and_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
