/* Where things are put in a file, how freed space comes back, and how many requests all that takes. */
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "check.h"
#include "file_workload.h"

enum {
    PAGE_NBYTES = 4096,
    MAX_NBYTES = 100000
};

static int nreads, nwrites;

ssize_t
pread(int descriptor, void *bytes, size_t nbytes, off_t offset)
{
    nreads++;
    return syscall(SYS_pread64, descriptor, bytes, nbytes, offset);
}

ssize_t
pwrite(int descriptor, const void *bytes, size_t nbytes, off_t offset)
{
    nwrites++;
    return syscall(SYS_pwrite64, descriptor, bytes, nbytes, offset);
}

ssize_t
pwritev(int descriptor, const struct iovec *pieces, int count, off_t offset)
{
    nwrites++;
    return syscall(SYS_pwritev, descriptor, pieces, count, offset, 0);
}

static off_t
size_of(const char *name)
{
    struct stat status;
    OK(stat(name, &status));
    return status.st_size;
}

static const char *
name_of(int number)
{
    static char name[16];
    snprintf(name, sizeof name, "%d", number);
    return name;
}

/* Without values, the dataset is allocated and left as it is. */
static haddr_t
add_dataset(hid_t file, int number, hsize_t nbytes, const uint8_t *values)
{
    hid_t space = OK(H5Screate_simple(1, &nbytes, NULL)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_alloc_time(dcpl, values ? H5D_ALLOC_TIME_LATE : H5D_ALLOC_TIME_EARLY));
    hid_t dataset = OK(H5Dcreate2(file, name_of(number), H5T_NATIVE_UINT8, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    if (values)
        OK(H5Dwrite(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    haddr_t addr = H5Dget_offset(dataset);
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Pclose(dcpl));
    return addr;
}

static void
transfer_part(hid_t file, int number, hsize_t start, hsize_t nbytes, uint8_t *values, bool is_write)
{
    hid_t dataset = OK(H5Dopen2(file, name_of(number), H5P_DEFAULT)), space = OK(H5Dget_space(dataset));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, NULL, &nbytes, NULL));
    OK(is_write ? H5Dwrite(dataset, H5T_NATIVE_UINT8, space, space, H5P_DEFAULT, values)
                : H5Dread(dataset, H5T_NATIVE_UINT8, space, space, H5P_DEFAULT, values));
    OK(H5Dclose(dataset) | H5Sclose(space));
}

static void
assert_part(hid_t file, int number, hsize_t start, hsize_t nbytes, const uint8_t *expected)
{
    static uint8_t values[MAX_NBYTES];
    transfer_part(file, number, start, nbytes, values, false);
    assert_memory_equal(values + start, expected + start, nbytes);
}

static hsize_t
random_size(uint64_t *seed, hsize_t most)
{
    hsize_t size = 1 + random_below(seed, (hsize_t)2 << random_below(seed, 17));
    return size < most ? size : most;
}

struct model {
    hsize_t nbytes;
    haddr_t addr;
    uint8_t values[MAX_NBYTES];
};

static void
assert_free_space_is_unused(hid_t file, haddr_t base, const struct model *models, size_t count)
{
    static H5F_sect_info_t sections[4096];
    size_t nsections = OK(H5Fget_free_sections(file, H5FD_MEM_DEFAULT, COUNT_OF(sections), sections));
    hsize_t total = 0;
    for (const H5F_sect_info_t *section = sections; section < sections + nsections; total += section++->size)
        for (const struct model *model = models; model < models + count; model++)
            assert_true(!model->nbytes || model->addr >= base + section->addr + section->size ||
                        model->addr + model->nbytes <= base + section->addr);
    assert_int_equal(H5Fget_freespace(file), total);
}

static void
assert_well_placed(const char *setting, const struct model *model)
{
    if (!strcmp(setting, "aligned") && model->nbytes >= 300)
        assert_int_equal(model->addr % 512, 0);
    if (!strcmp(setting, "paged"))
        assert_true(model->nbytes >= PAGE_NBYTES ? model->addr % PAGE_NBYTES == 0
                                                 : model->addr % PAGE_NBYTES + model->nbytes <= PAGE_NBYTES);
}

/* Datasets that are never written must read as zeros, whatever their space held before. */
TEST(random_use_of_space)
{
    static struct model models[120];
    for (size_t setting = 0; setting < COUNT_OF(workload_settings); setting++) {
        uint64_t seed = setting;
        hid_t fcpl, fapl;
        hsize_t base;
        assert_true(workload_lists(workload_settings[setting], &fcpl, &fapl));
        OK(H5Pget_userblock(fcpl, &base));
        hid_t file = OK(H5Fcreate("random.h5", H5F_ACC_TRUNC, fcpl, fapl));
        memset(models, 0, sizeof models);
        for (int step = 0; step < 4000; step++) {
            int number = (int)random_below(&seed, COUNT_OF(models));
            struct model *model = &models[number];
            uint64_t action = random_below(&seed, 200);
            hsize_t start = model->nbytes ? random_below(&seed, model->nbytes) : 0;
            hsize_t nbytes = random_size(&seed, (model->nbytes ? model->nbytes : MAX_NBYTES) - start);
            if (!model->nbytes) {
                memset(model->values, action % 2 ? step | 1 : 0, model->nbytes = nbytes);
                model->addr = add_dataset(file, number, nbytes, action % 2 ? model->values : NULL);
                assert_well_placed(workload_settings[setting], model);
            } else if (action < 40) {
                assert_part(file, number, 0, model->nbytes, model->values);
                OK(H5Ldelete(file, name_of(number), H5P_DEFAULT));
                model->nbytes = 0;
            } else if (action < 120) {
                memset(model->values + start, step, nbytes);
                transfer_part(file, number, start, nbytes, model->values, true);
            } else if (action < 195) {
                assert_part(file, number, start, nbytes, model->values);
            } else if (action < 199) {
                OK(H5Fflush(file, H5F_SCOPE_LOCAL));
                assert_free_space_is_unused(file, base, models, COUNT_OF(models));
            } else {
                OK(H5Fclose(file));
                file = OK(H5Fopen("random.h5", H5F_ACC_RDWR, fapl));
            }
        }
        OK(H5Fclose(file) | H5Pclose(fcpl) | H5Pclose(fapl));
    }
}

/* Each round replaces a dataset; with reopens, only a file that records its free space can stay small. */
static off_t
size_after_churn(const char *setting, bool reopens, int nrounds)
{
    static uint8_t values[MAX_NBYTES];
    hid_t fcpl, fapl;
    assert_true(workload_lists(setting, &fcpl, &fapl));
    hid_t file = OK(H5Fcreate("churn.h5", H5F_ACC_TRUNC, fcpl, fapl));
    for (int round = 0; round < nrounds; round++) {
        add_dataset(file, round, round % 2 ? 3000 : MAX_NBYTES, values);
        if (round >= 4)
            OK(H5Ldelete(file, name_of(round - 4), H5P_DEFAULT));
        OK(reopens ? H5Fclose(file) : round % 3 ? 0 : H5Fflush(file, H5F_SCOPE_LOCAL));
        file = reopens ? OK(H5Fopen("churn.h5", H5F_ACC_RDWR, fapl)) : file;
    }
    OK(H5Fclose(file) | H5Pclose(fcpl) | H5Pclose(fapl));
    return size_of("churn.h5");
}

TEST(freed_space_is_reused)
{
    for (size_t i = 0; i < COUNT_OF(workload_settings); i++)
        assert_in_range(size_after_churn(workload_settings[i], false, 200), 2 * MAX_NBYTES, 5 * MAX_NBYTES);
    assert_in_range(size_after_churn("persistent", true, 200), 2 * MAX_NBYTES, 5 * MAX_NBYTES);
    assert_in_range(size_after_churn("paged", true, 200), 2 * MAX_NBYTES, 5 * MAX_NBYTES);
}

TEST(replacing_a_stored_dataset_needs_no_flush_to_reuse_its_space)
{
    static uint8_t values[MAX_NBYTES];
    hid_t file = OK(H5Fcreate("replaced.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    haddr_t addr = add_dataset(file, 0, MAX_NBYTES, values);
    add_dataset(file, 1, MAX_NBYTES, values);
    OK(H5Fclose(file));
    file = OK(H5Fopen("replaced.h5", H5F_ACC_RDWR, H5P_DEFAULT));
    OK(H5Ldelete(file, "0", H5P_DEFAULT));
    assert_int_equal(add_dataset(file, 0, MAX_NBYTES, values), addr);
    OK(H5Ldelete(file, "0", H5P_DEFAULT) | H5Ldelete(file, "1", H5P_DEFAULT));
    OK(H5Fclose(file));
    assert_true(size_of("replaced.h5") < 4096);
}

/* The index's last page is first written after a flush, where the old one lay until a journal covered it. */
TEST(a_chunk_index_is_whole_in_space_that_the_file_had_given_back)
{
    enum {
        NCHUNKS = 1024 + 900
    };
    static uint8_t note[20000], values[NCHUNKS];
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST) | H5Pset_chunk(dcpl, 1, &(hsize_t){1}));
    hid_t file = OK(H5Fcreate("given_back.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t note_space = OK(H5Screate_simple(1, &(hsize_t){sizeof note}, NULL));
    hid_t attribute = OK(H5Acreate2(file, "note", H5T_NATIVE_UINT8, note_space, H5P_DEFAULT, H5P_DEFAULT));
    hid_t space = OK(H5Screate_simple(1, &(hsize_t){NCHUNKS}, NULL));
    for (hsize_t round = 0; round < 2; round++) {
        if (round) {
            OK(H5Ldelete(file, "0", H5P_DEFAULT));
            OK(H5Fflush(file, H5F_SCOPE_LOCAL));
            OK(H5Awrite(attribute, H5T_NATIVE_UINT8, memset(note, 1, sizeof note)));
            OK(H5Fflush(file, H5F_SCOPE_LOCAL));
        }
        OK(H5Dclose(OK(H5Dcreate2(file, "0", H5T_NATIVE_UINT8, space, H5P_DEFAULT, dcpl, H5P_DEFAULT))));
        memset(values, 0, sizeof values);
        const hsize_t places[] = {0, NCHUNKS - 1 - round};
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            values[places[i]] = 7;
            transfer_part(file, 0, places[i], 1, values, true);
            OK(H5Fflush(file, H5F_SCOPE_LOCAL));
        }
    }
    OK(H5Aclose(attribute) | H5Sclose(note_space) | H5Sclose(space) | H5Pclose(dcpl) | H5Pclose(fapl));
    OK(H5Fclose(file));
    file = OK(H5Fopen("given_back.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    assert_part(file, 0, 0, NCHUNKS, values);
    OK(H5Fclose(file));
}

TEST(small_datasets_lie_together_and_take_few_requests)
{
    enum {
        COUNT = 5000,
        NBYTES = 1000
    };
    static uint8_t values[NBYTES];
    nreads = nwrites = 0;
    hid_t file = OK(H5Fcreate("small.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    int nbreaks = 0;
    haddr_t next = 0;
    for (int i = 0; i < COUNT; i++) {
        haddr_t addr = add_dataset(file, i, NBYTES, memset(values, i, NBYTES));
        nbreaks += addr != next;
        next = addr + NBYTES;
    }
    OK(H5Fclose(file));
    assert_in_range(nbreaks, 1, COUNT / 40);
    assert_in_range(nwrites + nreads, 1, COUNT / 15);
    nreads = 0;
    file = OK(H5Fopen("small.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    for (int i = 0; i < COUNT; i++)
        assert_part(file, i, 0, NBYTES, memset(values, i, NBYTES));
    OK(H5Fclose(file));
    assert_in_range(nreads, 1, COUNT / 5);
}

/* More metadata than is kept in memory, so that blocks are committed and evicted on the way. */
TEST(metadata_beyond_the_cache)
{
    enum {
        COUNT = 1200
    };
    static uint8_t values[40000], stored[sizeof values];
    hsize_t nbytes = sizeof values;
    hid_t file = OK(H5Fcreate("large.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          space = OK(H5Screate_simple(1, &nbytes, NULL));
    for (int i = 0; i < 2 * COUNT; i++) {
        hid_t group = OK(i < COUNT ? H5Gcreate2(file, name_of(i), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)
                                   : H5Gopen2(file, name_of(i - COUNT), H5P_DEFAULT));
        hid_t attribute = OK(i < COUNT ? H5Acreate2(group, "a", H5T_NATIVE_UINT8, space, H5P_DEFAULT, H5P_DEFAULT)
                                       : H5Aopen(group, "a", H5P_DEFAULT));
        memset(values, i % COUNT, sizeof values);
        OK(i < COUNT ? H5Awrite(attribute, H5T_NATIVE_UINT8, values) : H5Aread(attribute, H5T_NATIVE_UINT8, stored));
        assert_true(i < COUNT || memcmp(values, stored, sizeof values) == 0);
        OK(H5Aclose(attribute) | H5Gclose(group));
        size_t cached_nbytes;
        OK(H5Fget_mdc_size(file, NULL, NULL, &cached_nbytes, NULL));
        assert_true(cached_nbytes < (size_t)(i < COUNT ? 8 : 40) << 20);
    }

    OK(H5Sclose(space) | H5Fclose(file));
}

/* Names in the order of the alphabet lead all over the file. Afterwards more pages are changed than are written at
 * once. */
TEST(scattered_metadata_is_read_about_once)
{
    enum {
        COUNT = 12000,
        NBYTES = 100,
        STEP = 7919
    };
    uint8_t values[NBYTES];
    hid_t file = OK(H5Fcreate("scattered.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    for (int i = 0; i < COUNT; i++)
        add_dataset(file, i * STEP % COUNT, NBYTES, memset(values, 0, NBYTES));
    OK(H5Fclose(file));
    file = OK(H5Fopen("scattered.h5", H5F_ACC_RDWR, H5P_DEFAULT));
    nreads = 0;
    for (int i = 0; i < COUNT; i++)
        OK(H5Dclose(OK(H5Dopen2(file, name_of(i), H5P_DEFAULT))));
    assert_in_range(nreads, 1, COUNT / 5);
    for (int i = 0; i < COUNT; i++)
        transfer_part(file, i, 0, NBYTES, memset(values, i, NBYTES), true);
    OK(H5Fclose(file));
    file = OK(H5Fopen("scattered.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    for (int i = 0; i < COUNT; i++)
        assert_part(file, i, 0, NBYTES, memset(values, i, NBYTES));
    OK(H5Fclose(file));
}

TEST(a_compressed_file_has_little_unused_room)
{
    static uint8_t values[1 << 16];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof values; i++)
        values[i] = (uint8_t)random_below(&seed, 200);
    hid_t file = OK(H5Fcreate("packed.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t space = OK(H5Screate_simple(1, &(hsize_t){sizeof values}, NULL)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_chunk(dcpl, 1, &(hsize_t){sizeof values / 4}) | H5Pset_deflate(dcpl, 4));
    for (int i = 0; i < 100; i++) {
        hid_t dataset = OK(H5Dcreate2(file, name_of(i), H5T_NATIVE_UINT8, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
        OK(H5Dwrite(dataset, H5T_NATIVE_UINT8, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        OK(H5Dclose(dataset));
        OK(H5Fflush(file, H5F_SCOPE_LOCAL));
        if (i >= 20)
            assert_in_range(OK(H5Fget_freespace(file)), 0, size_of("packed.h5") / 125);
    }
    OK(H5Pclose(dcpl) | H5Sclose(space) | H5Fclose(file));
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_use_of_space),
        cmocka_unit_test(freed_space_is_reused),
        cmocka_unit_test(replacing_a_stored_dataset_needs_no_flush_to_reuse_its_space),
        cmocka_unit_test(a_chunk_index_is_whole_in_space_that_the_file_had_given_back),
        cmocka_unit_test(small_datasets_lie_together_and_take_few_requests),
        cmocka_unit_test(metadata_beyond_the_cache),
        cmocka_unit_test(scattered_metadata_is_read_about_once),
        cmocka_unit_test(a_compressed_file_has_little_unused_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
