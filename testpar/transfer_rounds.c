/* Collective transfers that take many rounds, in which ranks with unequal shares advance at different speeds. */
#include "fixture.h"

enum {
    MAX_NDATASETS = 300,
    COUNTING_FILTER = 300
};

static int nencoded;
static long long nwritten;

int
MPI_File_write_at(MPI_File file, MPI_Offset offset, const void *bytes, int count, MPI_Datatype type, MPI_Status *status)
{
    nwritten += count;
    return PMPI_File_write_at(file, offset, bytes, count, type, status);
}

static size_t
count_encoding(unsigned flags, size_t nvalues __attribute__((unused)), const unsigned *values __attribute__((unused)),
               size_t nbytes, size_t *capacity __attribute__((unused)), void **bytes __attribute__((unused)))
{
    nencoded += !(flags & H5Z_FLAG_REVERSE);
    return nbytes;
}

struct layout {
    int ndatasets;
    hsize_t chunk; /* if 0, the datasets are contiguous and hold doubles */
    hsize_t share; /* a rank has one, two or three */
    hsize_t gap;   /* left unwritten after each rank's part */
    bool odd_ranks_go_backwards;
};

static hsize_t
start_of(const struct layout *layout, int whose)
{
    hsize_t start = 0;
    for (int r = 0; r < whose; r++)
        start += layout->share * (hsize_t)(1 + r % 3) + layout->gap;
    return start;
}

/* Reads each rank's part of every dataset, and the gap after it, in one call. */
static void
assert_my_parts(const struct layout *layout, H5D_rw_multi_t *records, hid_t dxpl)
{
    const hsize_t start = start_of(layout, rank), count = start_of(layout, rank + 1) - start;
    int *values = calloc(count * (size_t)layout->ndatasets, sizeof *values);
    hid_t space = select_range(start_of(layout, nranks), start, count);
    for (int n = 0; n < layout->ndatasets; n++)
        records[n] =
            (H5D_rw_multi_t){records[n].dset_id, space, H5T_NATIVE_INT, H5S_BLOCK, {values + count * (size_t)n}};
    OK(H5Dread_multi(dxpl, (size_t)layout->ndatasets, records));
    for (int n = 0; n < layout->ndatasets; n++)
        for (hsize_t i = 0; i < count; i++)
            if (values[count * (size_t)n + i] != (i < count - layout->gap ? n + (int)(start + i) : 0))
                fail_msg("element %d of dataset %d is %d", (int)(start + i), n, values[count * (size_t)n + i]);
    OK(H5Sclose(space));
    free(values);
}

/* Leaves the sums of all ranks in nencoded and nwritten. */
static void
write_and_check(const struct layout *layout)
{
    OK(H5Zregister(&(H5Z_class2_t){H5Z_CLASS_T_VERS, COUNTING_FILTER, 1, 1, "counting", NULL, NULL, count_encoding}));
    const hsize_t start = start_of(layout, rank), count = start_of(layout, rank + 1) - start - layout->gap;
    hid_t file = parallel_create("rounds.h5"), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), dxpl = collective_transfer();
    hid_t mine = select_range(start_of(layout, nranks), start, count);
    if (layout->chunk)
        OK(H5Pset_chunk(dcpl, 1, &layout->chunk) | H5Pset_filter(dcpl, COUNTING_FILTER, 0, 0, NULL));
    int *values = calloc(count + MAX_NDATASETS, sizeof *values);
    for (hsize_t i = 0; i < count + MAX_NDATASETS; i++)
        values[i] = (int)(start + i);
    H5D_rw_multi_t records[MAX_NDATASETS], listed[MAX_NDATASETS];
    for (int n = 0; n < layout->ndatasets; n++) {
        const char name[] = {(char)('a' + n / 26), (char)('a' + n % 26), 0};
        hid_t dataset = OK(H5Dcreate2(file, name, layout->chunk ? H5T_NATIVE_INT : H5T_NATIVE_DOUBLE, mine, H5P_DEFAULT,
                                      dcpl, H5P_DEFAULT));
        records[n] = (H5D_rw_multi_t){dataset, mine, H5T_NATIVE_INT, H5S_BLOCK, {values + n}};
        listed[layout->odd_ranks_go_backwards && rank % 2 ? layout->ndatasets - 1 - n : n] = records[n];
    }
    nwritten = nencoded = 0;
    OK(H5Dwrite_multi(dxpl, (size_t)layout->ndatasets, listed));
    long long nbytes = nwritten;
    MPI_Allreduce(MPI_IN_PLACE, &nencoded, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    assert_my_parts(layout, records, dxpl);
    close_all(file);
    MPI_Allreduce(&nbytes, &nwritten, 1, MPI_LONG_LONG, MPI_SUM, MPI_COMM_WORLD);
    OK(H5Sclose(mine) | H5Pclose(dcpl) | H5Pclose(dxpl));
    free(values);
}

static void
assert_encoded_once(const struct layout *layout)
{
    write_and_check(layout);
    assert_int_equal(nencoded,
                     (hsize_t)layout->ndatasets * ((start_of(layout, nranks) + layout->chunk - 1) / layout->chunk));
}

TEST(a_shared_chunk_is_encoded_once)
{
    assert_encoded_once(&(struct layout){.ndatasets = 24, .chunk = 30000, .share = 100001});
    assert_encoded_once(&(struct layout){.ndatasets = 24, .chunk = 50, .share = 10007});
}

TEST(chunks_that_nobody_completes_are_written)
{
    assert_encoded_once(&(struct layout){.ndatasets = 24, .chunk = 90000, .share = 100001, .gap = 7});
}

TEST(converted_values_are_written_once)
{
    const struct layout layout = {.ndatasets = MAX_NDATASETS, .share = 2501};
    write_and_check(&layout);
    assert_in_range(nwritten, 0, MAX_NDATASETS * start_of(&layout, nranks) * sizeof(double) * 21 / 20);
}

TEST(ranks_may_list_the_datasets_in_opposite_orders)
{
    write_and_check(
        &(struct layout){.ndatasets = 24, .chunk = 90000, .share = 100001, .gap = 1, .odd_ranks_go_backwards = true});
    write_and_check(
        &(struct layout){.ndatasets = MAX_NDATASETS, .share = 2501, .gap = 1, .odd_ranks_go_backwards = true});
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_shared_chunk_is_encoded_once),
    cmocka_unit_test(chunks_that_nobody_completes_are_written),
    cmocka_unit_test(converted_values_are_written_once),
    cmocka_unit_test(ranks_may_list_the_datasets_in_opposite_orders),
};
PARALLEL_MAIN(tests)
