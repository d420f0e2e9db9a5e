/*
 * Counts what one collective write of 1,000 datasets costs a rank: MPI calls, file requests and memory. Each rank has
 * 2 KB of every dataset, in alternate rows. It uses MPI's profiling interface, and runs on any number of ranks.
 * With an argument the datasets are compressed. It prints the counters' greatest values on any rank, in their order.
 */
#include <hdf5.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    NDATASETS = 1000,
    NROWS = 16,
    NCOLUMNS = 32
};
enum counter {
    REDUCTIONS,
    OTHER_MESSAGES,
    FILE_REQUESTS,
    EXTRA_KIB,
    NCOUNTERS
};

static long counts[NCOUNTERS];

#define COUNTED(counter, name, parameters, arguments) \
    int name parameters                               \
    {                                                 \
        counts[counter]++;                            \
        return P##name arguments;                     \
    }

COUNTED(REDUCTIONS, MPI_Allreduce, (const void *from, void *to, int n, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
        (from, to, n, type, op, comm))
COUNTED(OTHER_MESSAGES, MPI_Barrier, (MPI_Comm comm), (comm))
COUNTED(OTHER_MESSAGES, MPI_Bcast, (void *bytes, int n, MPI_Datatype type, int root, MPI_Comm comm),
        (bytes, n, type, root, comm))
COUNTED(OTHER_MESSAGES, MPI_Isend,
        (const void *bytes, int n, MPI_Datatype type, int to, int tag, MPI_Comm comm, MPI_Request *request),
        (bytes, n, type, to, tag, comm, request))
COUNTED(OTHER_MESSAGES, MPI_Allgather,
        (const void *from, int n, MPI_Datatype type, void *to, int m, MPI_Datatype to_type, MPI_Comm comm),
        (from, n, type, to, m, to_type, comm))
COUNTED(OTHER_MESSAGES, MPI_Alltoall,
        (const void *from, int n, MPI_Datatype type, void *to, int m, MPI_Datatype to_type, MPI_Comm comm),
        (from, n, type, to, m, to_type, comm))
COUNTED(OTHER_MESSAGES, MPI_Allgatherv,
        (const void *from, int n, MPI_Datatype type, void *to, const int *m, const int *at, MPI_Datatype to_type,
         MPI_Comm comm),
        (from, n, type, to, m, at, to_type, comm))
COUNTED(FILE_REQUESTS, MPI_File_write_at,
        (MPI_File file, MPI_Offset at, const void *bytes, int n, MPI_Datatype type, MPI_Status *status),
        (file, at, bytes, n, type, status))
COUNTED(FILE_REQUESTS, MPI_File_write_at_all,
        (MPI_File file, MPI_Offset at, const void *bytes, int n, MPI_Datatype type, MPI_Status *status),
        (file, at, bytes, n, type, status))

static long
peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

int
main(int argc, char **argv)
{
    static H5D_rw_multi_t records[NDATASETS];
    static float values[NROWS * NCOLUMNS];
    int rank, nranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &nranks);
    hid_t fapl = H5Pcreate(H5P_FILE_ACCESS), dxpl = H5Pcreate(H5P_DATASET_XFER), dcpl = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, MPI_INFO_NULL);
    H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE);
    if (argc > 1 && (H5Pset_chunk(dcpl, 2, (hsize_t[]){NROWS, NCOLUMNS}) < 0 || H5Pset_deflate(dcpl, 1) < 0))
        return EXIT_FAILURE;
    hid_t file = H5Fcreate("counts.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl);
    hid_t space = H5Screate_simple(2, (hsize_t[]){(hsize_t)nranks * NROWS, NCOLUMNS}, NULL);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){(hsize_t)rank, 0}, (hsize_t[]){(hsize_t)nranks, 1},
                        (hsize_t[]){NROWS, NCOLUMNS}, NULL);
    for (int i = 0; i < NDATASETS; i++) {
        char name[16];
        snprintf(name, sizeof name, "d%d", i);
        hid_t dataset = H5Dcreate2(file, name, H5T_NATIVE_FLOAT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT);
        records[i] = (H5D_rw_multi_t){dataset, space, H5T_NATIVE_FLOAT, H5S_BLOCK, {values}};
    }
    for (int counter = 0; counter < NCOUNTERS; counter++)
        counts[counter] = counter == EXTRA_KIB ? -peak_kib() : 0;
    const herr_t status = H5Dwrite_multi(dxpl, NDATASETS, records);
    counts[EXTRA_KIB] += peak_kib();
    long most[NCOUNTERS];
    MPI_Reduce(counts, most, NCOUNTERS, MPI_LONG, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%ld %ld %ld %ld\n", most[REDUCTIONS], most[OTHER_MESSAGES], most[FILE_REQUESTS],
               (most[EXTRA_KIB] + 512) / 1024);
    MPI_Finalize();
    return status < 0;
}
