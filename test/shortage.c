/*
 * A program that reads and changes every structure of the format goes on while its allocations fail, and leaves a file
 * that can be read. Every 97th allocation has its turn or, with TEST_EXHAUSTIVE=1, every one.
 */
#include <fcntl.h>
#include <unistd.h>

#include "allocations.h"
#include "damage/exercise.h"
#include "damage/seeds.h"

static const char *const path = "short.h5";

static herr_t
count_attribute(hid_t object __attribute__((unused)), const char *name __attribute__((unused)),
                const H5A_info_t *info __attribute__((unused)), void *count)
{
    ++*(long *)count;
    return 0;
}

static herr_t
look_at(hid_t root, const char *name, const H5O_info2_t *info, void *data __attribute__((unused)))
{
    long count = 0;
    OK(H5Aiterate_by_name(root, name, H5_INDEX_NAME, H5_ITER_INC, NULL, count_attribute, &count, H5P_DEFAULT));
    assert_int_equal(count, info->num_attrs);
    return 0;
}

static void
assert_readable(void)
{
    hid_t file = OK(H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT));
    OK(H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, look_at, NULL, H5O_INFO_ALL));
    OK(H5Fclose(file));
}

TEST(any_allocation_may_fail)
{
    static uint8_t bytes[1 << 17];
    const long stride = getenv("TEST_EXHAUSTIVE") ? 1 : 97;
    long nfailures = 0;
    /* libaec leaks when its own allocations fail. */
    struct allocations plan = allocations_of_library();
    OK(H5Eset_auto2(H5E_DEFAULT, NULL, NULL));
    for (unsigned seed = 0; seed < NSEEDS; seed++) {
        seed_file(path, seed);
        int descriptor = OK(open(path, O_RDWR));
        ssize_t nbytes = OK(read(descriptor, bytes, sizeof bytes));
        bool was_reached = true;
        for (long number = 1 + seed % stride; was_reached; number += stride) {
            assert_int_equal(pwrite(descriptor, bytes, (size_t)nbytes, 0), nbytes);
            OK(ftruncate(descriptor, nbytes));
            plan.failing = number;
            allocations = plan;
            exercise_file(H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT), true);
            nfailures += was_reached = allocations_restore();
            if (H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE | H5F_OBJ_DATASET | H5F_OBJ_GROUP))
                fail_msg("seed %u, allocation %ld leaves an ID open", seed, number);
            assert_readable();
        }
        close(descriptor);
    }
    print_message("%ld allocations failed\n", nfailures);
    assert_true(nfailures > NSEEDS);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
