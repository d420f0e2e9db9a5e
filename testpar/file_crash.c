/*
 * A job that is killed before any write of any rank, or whose write fails. A kill is not survived by mpiexec, so the
 * program copies the file at each such moment and examines the copies afterwards. It stands in for MPI's writes.
 */
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "file_workload.h"
#include "parallel.h"

enum {
    NSTEPS = 4,
    MAX_FILE_NBYTES = 1 << 20,
    MAX_COPIES = 1000
};

static bool makes_copies;
static int nwrites, faulty_write = -1, nflushed;
static int ncopies, flushed_in_copy[MAX_COPIES];

static const char *
copy_name(int owner, int number)
{
    static char name[32];
    snprintf(name, sizeof name, "copy %d %d.h5", owner, number);
    return name;
}

/* Returns a descriptor that keeps other ranks from writing until it is closed. */
static int
copy_file(void)
{
    static char bytes[MAX_FILE_NBYTES];
    int original = OK(open("crash.h5", O_RDONLY)),
        copy = OK(open(copy_name(rank, ncopies), O_WRONLY | O_CREAT | O_EXCL, 0600));
    OK(flock(original, LOCK_EX));
    ssize_t nbytes = OK(read(original, bytes, sizeof bytes));
    assert_int_equal(write(copy, bytes, nbytes), nbytes);
    close(copy);
    assert_true(ncopies < MAX_COPIES);
    flushed_in_copy[ncopies++] = nflushed;
    return original;
}

int
MPI_File_write_at(MPI_File file, MPI_Offset offset, const void *bytes, int count, MPI_Datatype type, MPI_Status *status)
{
    if (nwrites++ == faulty_write)
        return MPI_ERR_NO_SPACE;
    /* Half of each larger request, so that the rest follows as a write of its own and copies hold torn writes. */
    int lock = makes_copies ? copy_file() : -1;
    int result = PMPI_File_write_at(file, offset, bytes, makes_copies && count > 40 && nwrites % 2 ? count / 2 : count,
                                    type, status);
    if (lock >= 0)
        close(lock);
    return result;
}

int
MPI_File_write_at_all(MPI_File file, MPI_Offset offset, const void *bytes, int count, MPI_Datatype type,
                      MPI_Status *status)
{
    bool fails = nwrites++ == faulty_write;
    if (makes_copies)
        close(copy_file());
    int result = PMPI_File_write_at_all(file, offset, bytes, fails ? 0 : count, type, status);
    return fails ? MPI_ERR_NO_SPACE : result;
}

int
MPI_File_set_size(MPI_File file, MPI_Offset size)
{
    bool fails = nwrites++ == faulty_write;
    if (makes_copies)
        close(copy_file());
    MPI_Barrier(MPI_COMM_WORLD);
    int result = PMPI_File_set_size(file, size);
    return fails ? MPI_ERR_NO_SPACE : result;
}

/* The device need not be waited for here. */
int
MPI_File_sync(MPI_File file __attribute__((unused)))
{
    return MPI_SUCCESS;
}

static bool
is_same_on_all_ranks(int value)
{
    int bounds[] = {value, -value};
    MPI_Allreduce(MPI_IN_PLACE, bounds, 2, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    return bounds[0] == -bounds[1];
}

static bool
write_file(const char *setting)
{
    hid_t fcpl, fapl;
    assert_true(workload_lists(setting, &fcpl, &fapl));
    OK(H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, MPI_INFO_NULL));
    if (rank == 0)
        unlink("crash.h5");
    MPI_Barrier(MPI_COMM_WORLD);
    nwrites = 0;
    nflushed = -1;
    struct workload work = workload_alone(H5Fcreate("crash.h5", H5F_ACC_EXCL, fcpl, fapl));
    work = (struct workload){work.file, collective_transfer(), rank, nranks, work.failed, {0}, 0};
    if (work.file >= 0) {
        for (nflushed = 0; workload_step(&work, nflushed) && nflushed < NSTEPS - 1; nflushed++)
            if (workload_note(&work, H5Fflush(work.file, H5F_SCOPE_LOCAL), "flushing") < 0)
                break;
        workload_note(&work, H5Fclose(work.file), "closing the file");
        nflushed += !work.failed;
    }
    OK(H5Pclose(work.dxpl) | H5Pclose(fapl) | H5Pclose(fcpl));
    assert_true(is_same_on_all_ranks(work.failed ? (int)strlen(work.failed) : -1));
    assert_true(is_same_on_all_ranks(nflushed));
    return !work.failed;
}

static void
assert_survived(const char *name, int nsteps)
{
    for (unsigned flags = 0; nsteps >= 0 && flags < 2; flags++) {
        struct workload work = workload_alone(parallel_open(name, flags ? H5F_ACC_RDWR : H5F_ACC_RDONLY));
        if (!workload_check(&work, nsteps, true))
            fail_msg("%s, %d steps flushed: %s", name, nsteps, work.failed);
        OK(H5Fclose(work.file));
    }
}

/* Every rank takes part in hundreds of openings, which is slow where ranks outnumber cores. */
static void
skip_on_many_ranks(void)
{
    if (nranks > 2)
        skip();
}

TEST(killed_before_every_write)
{
    skip_on_many_ranks();
    for (int i = 0; i < 2; i++) {
        ncopies = 0;
        makes_copies = true;
        assert_true(write_file(i ? "paged" : "earliest"));
        makes_copies = false;
        for (int owner = 0; owner < nranks; owner++) {
            int count = ncopies, flushed[MAX_COPIES];
            memcpy(flushed, flushed_in_copy, sizeof flushed);
            MPI_Bcast(&count, 1, MPI_INT, owner, MPI_COMM_WORLD);
            MPI_Bcast(flushed, count, MPI_INT, owner, MPI_COMM_WORLD);
            assert_true(count > (owner ? 0 : 8 * NSTEPS));
            print_message("%d moments on rank %d\n", count, owner);
            for (int number = 0; number < count; number++) {
                assert_survived(copy_name(owner, number), flushed[number]);
                if (rank == 0)
                    OK(unlink(copy_name(owner, number)));
            }
        }
    }
}

TEST(every_write_fails)
{
    skip_on_many_ranks();
    OK(H5Eset_auto2(H5E_DEFAULT, NULL, NULL));
    for (int culprit = 0; culprit < nranks; culprit++) {
        int write = 0;
        for (bool has_succeeded = false; !has_succeeded; write++) {
            faulty_write = rank == culprit ? write : -1;
            has_succeeded = write_file("earliest");
            assert_true(rank != culprit || has_succeeded == (nwrites == write));
            faulty_write = -1;
            assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
            assert_survived("crash.h5", nflushed);
        }
        print_message("%d failures on rank %d\n", write - 1, culprit);
        assert_true(write > 1);
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(killed_before_every_write),
    cmocka_unit_test(every_write_fails),
};

PARALLEL_MAIN(tests)
