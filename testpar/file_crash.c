/*
 * A job whose file is looked at before each write of each rank, or whose write or allocation fails on one rank.
 * file_kills.sh does really kill the same job.
 */
#include <fcntl.h>
#include <sys/file.h>

#include "allocations.h"
#include "crash_writer.h"

enum {
    MAX_FILE_NBYTES = 1 << 20,
    MAX_COPIES = 1000
};

static bool makes_copies, disk_stays_full;
static int faulty_write = -1, lock = -1;
static int ncopies, flushed_in_copy[MAX_COPIES];
static char first_cause[1024];

static const char *
copy_name(int owner, int number)
{
    static char name[32];
    snprintf(name, sizeof name, "copy %d %d.h5", owner, number);
    return name;
}

/* The lock keeps other ranks from writing until it is closed. */
static void
copy_file(void)
{
    static char bytes[MAX_FILE_NBYTES];
    int copy = OK(open(copy_name(rank, ncopies), O_WRONLY | O_CREAT | O_EXCL, 0600));
    OK(flock(lock = OK(open("crash.h5", O_RDONLY)), LOCK_EX));
    ssize_t nbytes = OK(read(lock, bytes, sizeof bytes));
    assert_int_equal(write(copy, bytes, nbytes), nbytes);
    close(copy);
    assert_true(ncopies < MAX_COPIES);
    flushed_in_copy[ncopies++] = nflushed;
}

static enum fate
before_write(int number)
{
    if (faulty_write >= 0 && (disk_stays_full ? number >= faulty_write : number == faulty_write))
        return FATE_NO_SPACE;
    if (makes_copies)
        copy_file();
    return makes_copies && number % 2 == 0 ? FATE_HALF : FATE_WHOLE;
}

static void
after_write(void)
{
    if (lock >= 0)
        close(lock);
    lock = -1;
}

/* Every rank takes part in hundreds of openings, which is slow where ranks outnumber cores. */
static void
skip_on_many_ranks(void)
{
    if (nranks > 2)
        skip();
}

static size_t
count_settings(void)
{
    return getenv("TEST_EXHAUSTIVE") ? COUNT_OF(settings) : 2;
}

TEST(the_file_before_and_within_every_write)
{
    skip_on_many_ranks();
    for (size_t i = 0; i < count_settings(); i++) {
        struct writer writer = writer_for(settings[i]);
        ncopies = 0;
        makes_copies = true;
        assert_null(write_file(writer, "crash.h5"));
        makes_copies = false;
        for (int owner = 0; owner < nranks; owner++) {
            int count = ncopies, flushed[MAX_COPIES];
            memcpy(flushed, flushed_in_copy, sizeof flushed);
            MPI_Bcast(&count, 1, MPI_INT, owner, MPI_COMM_WORLD);
            MPI_Bcast(flushed, count, MPI_INT, owner, MPI_COMM_WORLD);
            assert_true(count > (owner ? 0 : 8 * NSTEPS));
            print_message("%s: %d moments on rank %d\n", settings[i], count, owner);
            for (int number = 0; number < count; number++) {
                assert_survived(copy_name(owner, number), flushed[number]);
                if (rank == 0)
                    OK(unlink(copy_name(owner, number)));
            }
        }
        writer_close(writer);
    }
}

static herr_t
keep_cause(unsigned number __attribute__((unused)), const H5E_error2_t *error, void *data __attribute__((unused)))
{
    if (!*first_cause && error->desc)
        snprintf(first_cause, sizeof first_cause, "%s", error->desc);
    return 0;
}

static herr_t
keep_first_cause(hid_t stack, void *data)
{
    return H5Ewalk2(stack, H5E_WALK_UPWARD, keep_cause, data);
}

TEST(every_write_fails)
{
    skip_on_many_ranks();
    OK(H5Eset_auto2(H5E_DEFAULT, keep_first_cause, NULL));
    for (size_t i = 0; i < count_settings() * (size_t)nranks; i++) {
        const int culprit = (int)i % nranks;
        const size_t setting = i / (size_t)nranks;
        struct writer writer = writer_for(settings[setting]);
        disk_stays_full = setting % 2;
        int write = 0;
        for (bool has_succeeded = false; !has_succeeded; write++) {
            *first_cause = 0;
            faulty_write = rank == culprit ? write : -1;
            const char *failed_call = write_file(writer, "crash.h5");
            has_succeeded = !failed_call;
            assert_true(is_same_on_all_ranks(failed_call ? (int64_t)strlen(failed_call) : -1));
            assert_true(is_same_on_all_ranks(nflushed));
            assert_true(rank != culprit || has_succeeded == (nwrites == write));
            assert_true(has_succeeded || (strstr(first_cause, "crash.h5") && strstr(first_cause, "errno = 28")));
            faulty_write = -1;
            assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
            assert_survived("crash.h5", nflushed);
        }
        print_message("%s: %d failures on rank %d\n", settings[setting], write - 1, culprit);
        assert_true(write > 1);
        writer_close(writer);
    }
}

/* Of the library's, on one rank. The others fail when they next wait for it. */
TEST(every_allocation_fails)
{
    skip_on_many_ranks();
    OK(H5Eset_auto2(H5E_DEFAULT, NULL, NULL));
    const bool is_exhaustive = getenv("TEST_EXHAUSTIVE");
    struct allocations plan = allocations_of_library();
    if (!plan.callers_to)
        skip();
    for (size_t i = 0; i < (is_exhaustive ? COUNT_OF(settings) : 1) * (size_t)nranks; i++) {
        const int culprit = (int)i % nranks;
        struct writer writer = writer_for(settings[i / (size_t)nranks]);
        plan.keeps_failing = i / (size_t)nranks >= 2;
        long number = 1;
        for (bool was_reached = true; was_reached; number += is_exhaustive || number < 20 ? 1 : 11) {
            plan.failing = rank == culprit ? number : 0;
            allocations = plan;
            bool has_succeeded = !write_file(writer, "crash.h5");
            was_reached = least_of_ranks(-allocations_restore()) < 0;
            assert_true(was_reached || has_succeeded);
            assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
            assert_survived("crash.h5", (int)-least_of_ranks(-nflushed));
        }
        print_message("%ld allocations on rank %d\n", number, culprit);
        assert_true(number > 100);
        writer_close(writer);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(the_file_before_and_within_every_write),
    cmocka_unit_test(every_write_fails),
    cmocka_unit_test(every_allocation_fails),
};

PARALLEL_MAIN(tests)
