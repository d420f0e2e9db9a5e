/* io_patterns PATTERN slow|fixed: a way of wasting time that h5trace must find, or its twin, in which it must find
 * none. */
#include <stdio.h>
#include <unistd.h>

#include "check.h"

enum {
    NDATASETS = 300,
    SIDE = 2048,
    NELEMENTS = SIDE * SIDE
};

static bool is_slow;
static int rank, nranks = 1;
static hid_t fapl, dxpl, file;
static int values[NELEMENTS];

static hid_t
create(const char *name, hsize_t nrows, hsize_t ncolumns, hid_t dcpl)
{
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){nrows, ncolumns}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Sclose(space));
    return dataset;
}

static hid_t
select_block(hid_t dataset, hsize_t row, hsize_t column, hsize_t nrows, hsize_t ncolumns)
{
    hid_t space = OK(H5Dget_space(dataset));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){row, column}, NULL, (hsize_t[]){nrows, ncolumns}, NULL));
    return space;
}

static void
move(bool writes, hid_t dataset, hsize_t row, hsize_t column, hsize_t nrows, hsize_t ncolumns)
{
    hid_t space = select_block(dataset, row, column, nrows, ncolumns);
    OK(writes ? H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, dxpl, values)
              : H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, dxpl, values));
    OK(H5Sclose(space));
}

/* A square that has been written and closed, opened with a chunk cache of that size. */
static hid_t
stored_square(hsize_t chunk_nrows, hsize_t chunk_ncolumns, bool is_compressed, size_t cache_nbytes)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), dapl = OK(H5Pcreate(H5P_DATASET_ACCESS));
    if (chunk_nrows)
        OK(H5Pset_chunk(dcpl, 2, (hsize_t[]){chunk_nrows, chunk_ncolumns}));
    if (is_compressed)
        OK(H5Pset_deflate(dcpl, 1));
    hid_t dataset = create("square", SIDE, SIDE, dcpl);
    move(true, dataset, 0, 0, SIDE, SIDE);
    OK(H5Dclose(dataset));
    OK(H5Pset_chunk_cache(dapl, 521, cache_nbytes, 1));
    return OK(H5Dopen2(file, "square", dapl));
}

static void
loop(void)
{
    hid_t datasets[NDATASETS], types[NDATASETS], memory_spaces[NDATASETS], spaces[NDATASETS];
    const void *buffers[NDATASETS];
    for (int i = 0; i < NDATASETS; i++) {
        char name[32];
        snprintf(name, sizeof name, "field%03d", i);
        datasets[i] = create(name, (hsize_t)nranks, 1000, H5P_DEFAULT);
        types[i] = H5T_NATIVE_INT;
        memory_spaces[i] = H5S_BLOCK;
        spaces[i] = select_block(datasets[i], (hsize_t)rank, 0, 1, 1000);
        buffers[i] = values;
    }
    for (int i = 0; i < NDATASETS && is_slow; i++)
        OK(H5Dwrite(datasets[i], types[i], memory_spaces[i], spaces[i], dxpl, buffers[i]));
    if (!is_slow)
        OK(H5Dwrite_multi(NDATASETS, datasets, types, memory_spaces, spaces, dxpl, buffers));
}

static void
small_requests(void)
{
    hid_t dataset = create("rows", 1000, 100, H5P_DEFAULT);
    for (hsize_t row = 0, count = is_slow ? 1 : 500; row < 1000; row += count)
        move(true, dataset, row, 0, count, 100);
}

static void
random_requests(void)
{
    hid_t dataset = stored_square(0, 0, false, 0);
    for (hsize_t i = 0; i < SIDE / 4; i++)
        move(false, dataset, 4 * (is_slow ? i * 293 % (SIDE / 4) : i), 0, 4, SIDE);
}

static void
misaligned_requests(void)
{
    hid_t dataset = create("blocks", SIDE, SIDE, H5P_DEFAULT);
    for (hsize_t row = 0; row < SIDE; row += 8)
        move(true, dataset, row, 0, 4, SIDE);
}

static void
read_again(void)
{
    hid_t dataset = stored_square(0, 0, false, 0);
    for (int i = 0; i < (is_slow ? 5 : 1); i++)
        move(false, dataset, 0, 0, SIDE / 2, SIDE);
}

static void
chunks_cut(void)
{
    hid_t dataset = is_slow ? stored_square(32, SIDE, true, 32 << 20) : stored_square(SIDE, 32, true, 32 << 20);
    for (hsize_t column = 0; column < 512; column += 32)
        move(false, dataset, 0, column, SIDE, 32);
}

static void
decompressed_again(void)
{
    hid_t dataset = stored_square(SIDE / 4, SIDE, true, is_slow ? 0 : 32 << 20);
    for (hsize_t i = 0; i < 32; i++)
        move(false, dataset, i % 4 * 512 + i / 4 * 64, 0, 64, SIDE);
}

static void
metadata(void)
{
    hid_t scalar = OK(H5Screate(H5S_SCALAR));
    for (int i = 0; i < 2000 && is_slow; i++) {
        char name[32];
        snprintf(name, sizeof name, "step%d", i);
        hid_t group = OK(H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        hid_t attribute = OK(H5Acreate2(group, "count", H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Awrite(attribute, H5T_NATIVE_INT, &i));
        OK(H5Aclose(attribute));
        OK(H5Gclose(group));
    }
    if (!is_slow)
        move(true, create("counts", 2000, 1, H5P_DEFAULT), 0, 0, 2000, 1);
}

static void
flushing(void)
{
    hid_t dataset = create("steps", 100, 10000, H5P_DEFAULT);
    for (hsize_t row = 0; row < 100; row++) {
        move(true, dataset, row, 0, 1, 10000);
        if (is_slow || row % 50 == 49)
            OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    }
}

/* The rest need two ranks or more. */
static void
lost_collective(void)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    if (is_slow)
        OK(H5Pset_external(dcpl, "values.bin", 0, H5F_UNLIMITED));
    move(true, create("field", (hsize_t)nranks, 100000, dcpl), (hsize_t)rank, 0, 1, 100000);
}

static void
independent(void)
{
    dxpl = is_slow ? H5P_DEFAULT : dxpl;
    move(true, create("field", (hsize_t)nranks, 100000, H5P_DEFAULT), (hsize_t)rank, 0, 1, 100000);
}

/* The twin's ranks are all slow, which keeps a busy machine's own unfairness small beside the run. */
static void
straggler(void)
{
    hid_t dataset = create("field", (hsize_t)nranks, 100000, H5P_DEFAULT);
    if (rank == 1 || !is_slow)
        sleep(1);
    move(true, dataset, (hsize_t)rank, 0, 1, 100000);
}

static void
abort_job(void)
{
    hid_t dataset = create("field", (hsize_t)nranks, 1000, H5P_DEFAULT);
    move(true, dataset, (hsize_t)rank, 0, 1, 1000);
#ifdef H5_HAVE_PARALLEL
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == 1) {
        sleep(2);
        MPI_Abort(MPI_COMM_WORLD, 3);
        pause();
    }
#endif
    move(true, dataset, (hsize_t)rank, 0, 1, 1000);
}

int
main(int argc, char **argv)
{
#define PATTERN(name) \
    {                 \
#name, name   \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } patterns[] = {
        PATTERN(loop),       PATTERN(small_requests),  PATTERN(random_requests),    PATTERN(misaligned_requests),
        PATTERN(read_again), PATTERN(chunks_cut),      PATTERN(decompressed_again), PATTERN(metadata),
        PATTERN(flushing),   PATTERN(lost_collective), PATTERN(independent),        PATTERN(straggler),
        PATTERN(abort_job)};
    size_t i = 0;
    while (argc >= 3 && i < COUNT_OF(patterns) && strcmp(argv[1], patterns[i].name) != 0)
        i++;
    if (argc < 3 || i == COUNT_OF(patterns))
        return 2;
    is_slow = strcmp(argv[2], "slow") == 0;
    /* On purpose before MPI starts. */
    fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    dxpl = OK(H5Pcreate(H5P_DATASET_XFER));
#ifdef H5_HAVE_PARALLEL
    if (argc > 3) {
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &nranks);
        OK(H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, MPI_INFO_NULL));
        OK(H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE));
    }
#endif
    OK(H5Pset_fclose_degree(fapl, H5F_CLOSE_STRONG));
    if (patterns[i].run == misaligned_requests && !is_slow)
        OK(H5Pset_alignment(fapl, 4096, 4096));
    for (int k = 0; k < NELEMENTS; k++)
        values[k] = k / 3;
    file = OK(H5Fcreate("pattern.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    patterns[i].run();
    OK(H5Fclose(file));
#ifdef H5_HAVE_PARALLEL
    if (argc > 3)
        MPI_Finalize();
#endif
    return 0;
}
