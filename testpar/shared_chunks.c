/* Collective writes of filtered chunks that ranks share, large enough to take many rounds. */
#include "fixture.h"

enum {
    NDATASETS = 24,
    COUNTING_FILTER = 300
};

static int nencoded;

static size_t
count_encoding(unsigned flags, size_t nvalues __attribute__((unused)), const unsigned *values __attribute__((unused)),
               size_t nbytes, size_t *capacity __attribute__((unused)), void **bytes __attribute__((unused)))
{
    nencoded += !(flags & H5Z_FLAG_REVERSE);
    return nbytes;
}

struct layout {
    hsize_t chunk, share; /* a rank has one, two or three shares */
    hsize_t gap;          /* left unwritten after each rank's part */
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

static void
assert_my_part(const struct layout *layout, hid_t dataset, int base)
{
    const hsize_t start = start_of(layout, rank), count = start_of(layout, rank + 1) - start;
    int *values = calloc(count, sizeof *values);
    hid_t space = select_range(start_of(layout, nranks), start, count);
    OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, H5P_DEFAULT, values));
    for (hsize_t i = 0; i < count; i++)
        if (values[i] != (i < count - layout->gap ? base + (int)(start + i) : 0))
            fail_msg("element %d of dataset %d is %d", (int)(start + i), base, values[i]);
    OK(H5Sclose(space));
    free(values);
}

/* Returns how many more encodings there were than chunks. */
static int
write_and_check(const struct layout *layout)
{
    OK(H5Zregister(&(H5Z_class2_t){H5Z_CLASS_T_VERS, COUNTING_FILTER, 1, 1, "counting", NULL, NULL, count_encoding}));
    const hsize_t total = start_of(layout, nranks), start = start_of(layout, rank);
    const hsize_t count = start_of(layout, rank + 1) - start - layout->gap;
    hid_t file = parallel_create("shared.h5"), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), dxpl = collective_transfer();
    hid_t mine = select_range(total, start, count);
    OK(H5Pset_chunk(dcpl, 1, &layout->chunk) | H5Pset_filter(dcpl, COUNTING_FILTER, 0, 0, NULL));
    int *values = calloc(count + NDATASETS, sizeof *values);
    for (hsize_t i = 0; i < count + NDATASETS; i++)
        values[i] = (int)(start + i);
    H5D_rw_multi_t records[NDATASETS];
    hid_t datasets[NDATASETS];
    for (int i = 0; i < NDATASETS; i++) {
        const char name[] = {(char)('a' + i), 0};
        datasets[i] = OK(H5Dcreate2(file, name, H5T_NATIVE_INT, mine, H5P_DEFAULT, dcpl, H5P_DEFAULT));
        records[layout->odd_ranks_go_backwards && rank % 2 ? NDATASETS - 1 - i : i] =
            (H5D_rw_multi_t){datasets[i], mine, H5T_NATIVE_INT, H5S_BLOCK, {values + i}};
    }
    nencoded = 0;
    OK(H5Dwrite_multi(dxpl, NDATASETS, records));
    MPI_Allreduce(MPI_IN_PLACE, &nencoded, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    for (int i = 0; i < NDATASETS; i++)
        assert_my_part(layout, datasets[i], i);
    close_all(file);
    OK(H5Sclose(mine) | H5Pclose(dcpl) | H5Pclose(dxpl));
    free(values);
    return nencoded - NDATASETS * (int)((total + layout->chunk - 1) / layout->chunk);
}

TEST(a_chunk_is_encoded_once_although_ranks_have_unequal_shares)
{
    assert_int_equal(write_and_check(&(struct layout){.chunk = 30000, .share = 100001}), 0);
    assert_int_equal(write_and_check(&(struct layout){.chunk = 50, .share = 10007}), 0);
}

TEST(chunks_that_nobody_completes_are_written)
{
    assert_int_equal(write_and_check(&(struct layout){.chunk = 90000, .share = 100001, .gap = 7}), 0);
}

TEST(ranks_may_list_shared_chunks_in_opposite_orders)
{
    write_and_check(&(struct layout){.chunk = 90000, .share = 100001, .gap = 1, .odd_ranks_go_backwards = true});
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_chunk_is_encoded_once_although_ranks_have_unequal_shares),
    cmocka_unit_test(chunks_that_nobody_completes_are_written),
    cmocka_unit_test(ranks_may_list_shared_chunks_in_opposite_orders),
};
PARALLEL_MAIN(tests)
