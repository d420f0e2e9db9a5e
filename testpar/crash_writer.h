/*
 * The workload of test/file_workload.h on all ranks, and the check of what it leaves. Stands in for the calls by which
 * MPI changes a file, each of which first asks the test what becomes of it. Include it once.
 */
#ifndef TESTPAR_CRASH_WRITER_H
#define TESTPAR_CRASH_WRITER_H

#include <unistd.h>

#include "file_workload.h"
#include "parallel.h"

enum {
    NSTEPS = 4
};

static const char *const settings[] = {"earliest", "paged", "latest", "persistent"};

enum fate {
    FATE_WHOLE,
    FATE_HALF, /* the rest follows as a write of its own, so that there is a moment in between */
    FATE_NO_SPACE
};

/* The test defines these. Writes are numbered from 0 on each rank. */
static enum fate before_write(int number);
static void after_write(void);

/* The steps that a flush or close has confirmed; -1 until the file has been created. */
static int nflushed, nwrites;

/* NOLINTBEGIN(misc-definitions-in-headers) */

int
MPI_File_write_at(MPI_File file, MPI_Offset offset, const void *bytes, int count, MPI_Datatype type, MPI_Status *status)
{
    enum fate fate = before_write(nwrites++);
    int result =
        fate == FATE_NO_SPACE
            ? MPI_ERR_NO_SPACE
            : PMPI_File_write_at(file, offset, bytes, fate == FATE_HALF ? count - count / 2 : count, type, status);
    after_write();
    return result;
}

int
MPI_File_write_at_all(MPI_File file, MPI_Offset offset, const void *bytes, int count, MPI_Datatype type,
                      MPI_Status *status)
{
    bool fails = before_write(nwrites++) == FATE_NO_SPACE;
    after_write();
    int result = PMPI_File_write_at_all(file, offset, bytes, fails ? 0 : count, type, status);
    return fails ? MPI_ERR_NO_SPACE : result;
}

int
MPI_File_set_size(MPI_File file, MPI_Offset size)
{
    bool fails = before_write(nwrites++) == FATE_NO_SPACE;
    after_write();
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

/* NOLINTEND(misc-definitions-in-headers) */

static inline int64_t
least_of_ranks(int64_t value)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
    return value;
}

static inline bool
is_same_on_all_ranks(int64_t value)
{
    return least_of_ranks(value) == -least_of_ranks(-value);
}

struct writer {
    hid_t fcpl, fapl, dxpl;
};

static inline struct writer
writer_for(const char *setting)
{
    struct writer writer = {.dxpl = collective_transfer()};
    assert_true(workload_lists(setting, &writer.fcpl, &writer.fapl));
    OK(H5Pset_fapl_mpio(writer.fapl, MPI_COMM_WORLD, MPI_INFO_NULL));
    return writer;
}

static inline void
writer_close(struct writer writer)
{
    OK(H5Pclose(writer.dxpl) | H5Pclose(writer.fapl) | H5Pclose(writer.fcpl));
}

/* Each rank goes on until one of its calls fails, and then closes everything. Gives that call, or NULL. */
static inline const char *
write_file(struct writer writer, const char *name)
{
    if (rank == 0)
        unlink(name);
    MPI_Barrier(MPI_COMM_WORLD);
    nwrites = 0;
    nflushed = -1;
    struct workload work = workload_alone(H5Fcreate(name, H5F_ACC_EXCL, writer.fcpl, writer.fapl));
    work.dxpl = writer.dxpl;
    work.part = rank;
    work.nparts = nranks;
    assert_true(is_same_on_all_ranks(work.file < 0));
    if (work.file < 0)
        return work.failed;
    for (nflushed = 0; workload_step(&work, nflushed) && nflushed < NSTEPS - 1; nflushed++)
        if (workload_note(&work, H5Fflush(work.file, H5F_SCOPE_LOCAL), "flushing") < 0)
            break;
    workload_note(&work, H5Fclose(work.file), "closing the file");
    nflushed += !work.failed;
    return work.failed;
}

static inline void
assert_survived(const char *name, int nsteps)
{
    for (unsigned flags = 0; nsteps >= 0 && flags < 2; flags++) {
        struct workload work = workload_alone(parallel_open(name, flags ? H5F_ACC_RDWR : H5F_ACC_RDONLY));
        if (!workload_check(&work, nsteps, true))
            fail_msg("%s, %d steps flushed: %s", name, nsteps, work.failed);
        OK(H5Fclose(work.file));
    }
}

#endif
