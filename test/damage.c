/*
 * Damaged files give a result or an error: no crash, no hang and no great use of memory.
 * "damage FIRST COUNT" runs other cases than the usual ones; each leaves its file behind as damaged.h5.
 */
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "damage/checksums.h"
#include "damage/exercise.h"
#include "damage/seeds.h"

enum {
    MAX_FILE_NBYTES = 1 << 17,
    MAX_SECONDS = 5,
    MAX_KIB = 1 << 20,
    CASES_IN_PROCESS = 250
};

static const char *const path = "damaged.h5";
static unsigned first_case, ncases = 1500;
static struct image {
    size_t nbytes;
    uint8_t bytes[MAX_FILE_NBYTES];
} seeds[NSEEDS], damaged;

static void
image_load(struct image *image)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    image->nbytes = fread(image->bytes, 1, MAX_FILE_NBYTES, file);
    assert_true(feof(file));
    fclose(file);
}

static void
image_save(const struct image *image)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(image->bytes, 1, image->nbytes, file) != image->nbytes || fclose(file) != 0)
        abort();
}

static int
make_seeds(void **state __attribute__((unused)))
{
    for (unsigned i = 0; i < NSEEDS; i++) {
        seed_file(path, i);
        image_load(&seeds[i]);
    }
    return H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

/* Most of a file is unused zeros, so changes go near bytes that are not. */
static size_t
pick_offset(const struct image *seed, uint64_t *random)
{
    size_t offset;
    do
        offset = random_below(random, seed->nbytes - 16);
    while (!seed->bytes[offset]);
    return offset + (random_below(random, 2) ? 0 : random_below(random, 8));
}

static void
damage(unsigned number)
{
    static const uint8_t extremes[] = {0, 1, 2, 0x7f, 0x80, 0xff};
    const struct image *seed = &seeds[number % NSEEDS];
    uint64_t random = number;
    damaged.nbytes = seed->nbytes;
    memcpy(damaged.bytes, seed->bytes, seed->nbytes);
    for (uint64_t nchanges = 1 + random_below(&random, 6); nchanges--;) {
        uint8_t *at = damaged.bytes + pick_offset(seed, &random);
        uint64_t choice = random_next(&random), value = choice >> 8;
        if (choice % 5 == 0)
            *at = (uint8_t)value;
        else if (choice % 5 == 1)
            *at ^= 1u << value % 8;
        else if (choice % 5 == 2)
            *at += value % 2 ? 1 : -1;
        else if (choice % 5 == 3)
            memset(at, extremes[value % COUNT_OF(extremes)], 1u << (value >> 8) % 4);
        else
            memcpy(at, seed->bytes + pick_offset(seed, &random), 2u << value % 3);
    }
    checksums_repair(seed->bytes, damaged.bytes, seed->nbytes);
    if (random_below(&random, 16) == 0)
        damaged.nbytes = random_below(&random, seed->nbytes);
}

static unsigned
use(const struct image *image, bool changes)
{
    image_save(image);
    return exercise_file(H5Fopen(path, changes ? H5F_ACC_RDWR : H5F_ACC_RDONLY, H5P_DEFAULT), changes);
}

/* The limit is on processor time, so that a busy machine does not look like a hang; the alarm is for waiting. */
static void
run_cases(unsigned *number, unsigned end)
{
    for (int signal_number = 1; signal_number < SIGSYS; signal_number++)
        signal(signal_number, SIG_DFL);
    for (; *number < end; ++*number) {
        damage(*number);
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MAX_SECONDS}, NULL);
        alarm(10 * MAX_SECONDS);
        use(&damaged, *number / NSEEDS % 2);
        struct rusage usage;
        if (getrusage(RUSAGE_SELF, &usage) != 0 || usage.ru_maxrss > MAX_KIB)
            exit(2);
        if (H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE | H5F_OBJ_DATASET | H5F_OBJ_GROUP | H5F_OBJ_ATTR) != 0)
            exit(3);
    }
    --*number;
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    exit(0);
}

TEST(whole_files_can_be_used)
{
    for (unsigned i = 0; i < NSEEDS; i++)
        assert_true(use(&seeds[i], true) > 0 || i % NSEED_CONTENTS == 0);
}

TEST(repaired_checksums_hide_a_change)
{
    damaged = seeds[NSEED_CONTENTS + 1];
    unsigned nvalues = use(&damaged, false);
    uint8_t *name = memmem(damaged.bytes, damaged.nbytes, "OHDR", 4);
    assert_non_null(name = memmem(name, damaged.nbytes - (size_t)(name - damaged.bytes), "data", 4));
    *name = 'D';
    assert_true(use(&damaged, false) < nvalues);
    checksums_repair(seeds[NSEED_CONTENTS + 1].bytes, damaged.bytes, damaged.nbytes);
    assert_int_equal(use(&damaged, false), nvalues);
}

static void
assert_false_size_is_not_copied(H5D_alloc_time_t time, const char *cause)
{
    static const uint8_t size[8] = {0x34, 0x12};
    static struct image whole;
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), dcpl = seed_dcpl(10, 1);
    OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
    OK(H5Pset_alloc_time(dcpl, time));
    hid_t file = OK(H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){0x1234, 1}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "data", H5T_NATIVE_UINT8, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, (hsize_t[]){0, 0}, 10, "ten bytes"));
    OK(H5Dclose(dataset) | H5Sclose(space));
    OK(H5Pclose(dcpl));
    OK(H5Pclose(fapl));
    OK(H5Fclose(file));
    image_load(&whole);
    damaged = whole;
    for (uint8_t *at; (at = memmem(damaged.bytes, damaged.nbytes, size, sizeof size));)
        at[3] = 1;
    checksums_repair(whole.bytes, damaged.bytes, whole.nbytes);
    image_save(&damaged);
    file = OK(H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT));
    FAILS_WITH(H5Ocopy(file, "data", file, "copy", H5P_DEFAULT, H5P_DEFAULT), cause);
    OK(H5Fclose(file));
}

/* The size of an implicit index, and of a new fixed array, follows from the dataspace alone. */
TEST(a_false_size_is_not_copied)
{
    assert_false_size_is_not_copied(H5D_ALLOC_TIME_EARLY, "past the end of the file");
    assert_false_size_is_not_copied(H5D_ALLOC_TIME_INCR, "more chunks than its fixed array");
}

TEST(a_few_bytes_get_no_memory_for_a_huge_chunk)
{
    const hsize_t size = (hsize_t)3 << 30;
    hid_t file = OK(H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)), dcpl = seed_dcpl(size, 1);
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){size, 1}, NULL));
    OK(H5Pset_deflate(dcpl, 1));
    hid_t dataset = OK(H5Dcreate2(file, "data", H5T_NATIVE_UINT8, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, (hsize_t[]){0, 0}, 4, "few"));
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 1, (hsize_t[]){5, 0}));
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_UINT8, H5S_BLOCK, space, H5P_DEFAULT, &(uint8_t){0}), "cannot hold a chunk");
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Pclose(dcpl) | H5Fclose(file));
}

TEST(damaged_files_do_no_harm)
{
    unsigned *number = mmap(NULL, sizeof *number, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    unsigned end = first_case + ncases, nfailures = 0;
    assert_true(number != MAP_FAILED);
    for (*number = first_case; *number < end; ++*number) {
        fflush(NULL);
        pid_t child = (pid_t)OK(fork());
        if (!child)
            run_cases(number, end - *number > CASES_IN_PROCESS ? *number + CASES_IN_PROCESS : end);
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        if (status)
            print_error("case %u ends with signal %d, status %d\n", *number, WTERMSIG(status), WEXITSTATUS(status));
        nfailures += status != 0;
    }
    munmap(number, sizeof *number);
    assert_int_equal(nfailures, 0);
}

int
main(int argc, char **argv)
{
    if (argc == 3) {
        first_case = (unsigned)strtoul(argv[1], NULL, 10);
        ncases = (unsigned)strtoul(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_files_can_be_used), cmocka_unit_test(repaired_checksums_hide_a_change),
        cmocka_unit_test(a_false_size_is_not_copied), cmocka_unit_test(a_few_bytes_get_no_memory_for_a_huge_chunk),
        cmocka_unit_test(damaged_files_do_no_harm)};
    return cmocka_run_group_tests(tests, make_seeds, NULL);
}
