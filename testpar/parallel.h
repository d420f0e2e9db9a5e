/* What every MPI test program shares. A failed assertion on any rank ends the whole job. */
#ifndef TESTPAR_PARALLEL_H
#define TESTPAR_PARALLEL_H

#include <stdio.h>

#include "check.h"

static int rank, nranks;

static inline hid_t
parallel_access(MPI_Comm comm)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_fapl_mpio(fapl, comm, MPI_INFO_NULL));
    return fapl;
}

static inline hid_t
parallel_create(const char *name)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD), file = OK(H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    OK(H5Pclose(fapl));
    return file;
}

static inline hid_t
parallel_open(const char *name, unsigned flags)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD), file = OK(H5Fopen(name, flags, fapl));
    OK(H5Pclose(fapl));
    return file;
}

static inline hid_t
collective_transfer(void)
{
    hid_t dxpl = OK(H5Pcreate(H5P_DATASET_XFER));
    OK(H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE));
    return dxpl;
}

/* Starts MPI and runs the tests on every rank; only rank 0 reports progress. A first argument picks tests by pattern.
 */
#define PARALLEL_MAIN(tests)                                     \
    int main(int argc, char **argv)                              \
    {                                                            \
        parallel_start(&argc, &argv);                            \
        int nfailed = cmocka_run_group_tests(tests, NULL, NULL); \
        MPI_Finalize();                                          \
        return nfailed;                                          \
    }

static inline void
parallel_start(int *argc, char ***argv)
{
    MPI_Init(argc, argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &nranks);
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    if (*argc > 1)
        cmocka_set_test_filter((*argv)[1]);
    if (rank && !freopen("/dev/null", "w", stdout))
        MPI_Abort(MPI_COMM_WORLD, 1);
}

#endif
