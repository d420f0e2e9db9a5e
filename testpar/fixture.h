/* One-dimensional int datasets of which each rank owns a block, for the tests of collective transfers. */
#ifndef TESTPAR_FIXTURE_H
#define TESTPAR_FIXTURE_H

#include "parallel.h"
#include "stock_reader.h"

enum {
    BLOCK = 100
};
enum kind {
    CONTIGUOUS,
    CHUNKED,
    FILTERED,
    COMPACT,
    EXTERNAL
};

/* Chunks are one and a half blocks long, so that ranks share them. */
static inline hid_t
make_dataset_of(hid_t file, const char *name, enum kind kind, hid_t type, hsize_t block)
{
    const hsize_t total = block * (hsize_t)nranks, chunk = nranks > 1 ? block + block / 2 : block;
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), space = OK(H5Screate_simple(1, &total, NULL));
    if (kind == CHUNKED || kind == FILTERED)
        OK(H5Pset_chunk(dcpl, 1, &chunk));
    if (kind == FILTERED)
        OK(H5Pset_deflate(dcpl, 1));
    if (kind == COMPACT)
        OK(H5Pset_layout(dcpl, H5D_COMPACT));
    if (kind == EXTERNAL)
        OK(H5Pset_external(dcpl, "external.raw", 0, H5F_UNLIMITED));
    hid_t dataset = OK(H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Sclose(space) | H5Pclose(dcpl));
    return dataset;
}

static inline hid_t
make_dataset(hid_t file, const char *name, enum kind kind)
{
    return make_dataset_of(file, name, kind, H5T_NATIVE_INT, BLOCK);
}

static inline hid_t
select_range(hsize_t total, hsize_t start, hsize_t count)
{
    hid_t space = OK(H5Screate_simple(1, &total, NULL));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, NULL, &count, NULL));
    return space;
}

static inline hid_t
select_my_block(hsize_t block)
{
    return select_range(block * (hsize_t)nranks, block * (hsize_t)rank, block);
}

/* Element i of a dataset holds base + i. */
static inline int *
fill_my_block(int *values, int base)
{
    for (int i = 0; i < BLOCK; i++)
        values[i] = base + rank * BLOCK + i;
    return values;
}

/*
 * Checks a closed file, with this library and with the independent reader. The blocks of ranks from first_rank on hold
 * base + i, and the others zeros.
 */
static inline void
assert_stored(const char *file_name, const char *name, int base, int first_rank)
{
    const size_t total = (size_t)nranks * BLOCK;
    double *expected = calloc(2 * total, sizeof *expected), *values = expected + total;
    for (size_t i = (size_t)first_rank * BLOCK; i < total; i++)
        expected[i] = base + (double)i;
    hid_t file = parallel_open(file_name, H5F_ACC_RDONLY), dataset = OK(H5Dopen2(file, name, H5P_DEFAULT));
    OK(H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dclose(dataset));
    OK(H5Fclose(file));
    assert_memory_equal(values, expected, total * sizeof *values);
    if (rank == 0)
        assert_stock_reads(file_name, name, expected, total);
    MPI_Barrier(MPI_COMM_WORLD);
    free(expected);
}

/* Closes the file with every dataset that is open in it. */
static inline void
close_all(hid_t file)
{
    for (hid_t dataset; OK(H5Fget_obj_ids(file, H5F_OBJ_DATASET, 1, &dataset)) == 1;)
        OK(H5Dclose(dataset));
    OK(H5Fclose(file));
}

#endif
