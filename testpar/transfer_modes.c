/* The five queries that say what a transfer did. Built against stock, it checks the cases in which we answer alike. */
#include "fixture.h"

struct answers {
    unsigned io, scheme, cause, selection, no_selection;
};

#define ASSERT_ANSWERS(dxpl, ...) assert_answers(dxpl, (struct answers){__VA_ARGS__}, __LINE__)

static void
assert_answers(hid_t dxpl, struct answers expected, int line)
{
    H5D_mpio_actual_io_mode_t io;
    H5D_mpio_actual_chunk_opt_mode_t scheme;
    uint32_t local, global, selection, no_selection;
    OK(H5Pget_mpio_actual_io_mode(dxpl, &io) | H5Pget_mpio_actual_chunk_opt_mode(dxpl, &scheme));
    OK(H5Pget_mpio_no_collective_cause(dxpl, &local, &global));
    OK(H5Pget_actual_selection_io_mode(dxpl, &selection) | H5Pget_no_selection_io_cause(dxpl, &no_selection));
    const struct answers got = {io, scheme, local, selection, no_selection};
    if (memcmp(&got, &expected, sizeof got) != 0 || global != local)
        fail_msg("line %d: io %u, scheme %u, causes %#x and %#x, selection %#x, no selection %#x", line, io, scheme,
                 local, global, selection, no_selection);
}

static hid_t file, dxpl, mine, datasets[EXTERNAL + 1];
static double values[BLOCK];

static int
set_up(void **state __attribute__((unused)))
{
    file = parallel_create("modes.h5");
    for (enum kind kind = CONTIGUOUS; kind <= EXTERNAL; kind++)
        datasets[kind] = make_dataset(file, (char[]){(char)('a' + kind), 0}, kind);
    dxpl = collective_transfer();
    mine = select_my_block(BLOCK);
    return 0;
}

static int
tear_down(void **state __attribute__((unused)))
{
    close_all(file);
    return H5Pclose(dxpl) | H5Sclose(mine);
}

/* Writes, and then reads, the datasets whose kinds are bits of the mask. Both must give the same answers. */
#define ASSERT_TRANSFERS(kinds, type, ...) assert_transfers(kinds, type, (struct answers){__VA_ARGS__}, __LINE__)

static void
assert_transfers(unsigned kinds, hid_t type, struct answers expected, int line)
{
    hid_t ids[COUNT_OF(datasets)], types[COUNT_OF(ids)], blocks[COUNT_OF(ids)], spaces[COUNT_OF(ids)];
    void *buffers[COUNT_OF(ids)];
    size_t count = 0;
    for (size_t kind = 0; kind < COUNT_OF(ids); kind++) {
        ids[count] = datasets[kind], types[count] = type, blocks[count] = H5S_BLOCK, spaces[count] = mine,
        buffers[count] = values;
        count += kinds >> kind & 1;
    }
    OK(H5Dwrite_multi(count, ids, types, blocks, spaces, dxpl, (const void **)buffers));
    assert_answers(dxpl, expected, line);
    OK(H5Dread_multi(count, ids, types, blocks, spaces, dxpl, buffers));
    assert_answers(dxpl, expected, line);
}

TEST(layouts_and_their_mixtures)
{
    ASSERT_ANSWERS(dxpl, 0, 0, 0, 0, 0);
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 4, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 2, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << CONTIGUOUS | 1 << CHUNKED, H5T_NATIVE_DOUBLE, 6, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << FILTERED, H5T_NATIVE_INT, 2, 1, 0, 2, 0x20);
    ASSERT_TRANSFERS(1 << CONTIGUOUS | 1 << CHUNKED | 1 << FILTERED, H5T_NATIVE_INT, 6, 1, 0, 3, 0x20);
    ASSERT_TRANSFERS(1 << COMPACT, H5T_NATIVE_INT, 0, 0, 0x20, 0, 2);
    ASSERT_TRANSFERS(1 << EXTERNAL, H5T_NATIVE_INT, 0, 0, 0x20, 0, 2);
    OK(H5Pset_dxpl_mpio_chunk_opt(dxpl, H5FD_MPIO_CHUNK_MULTI_IO));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 2, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << FILTERED, H5T_NATIVE_INT, 2, 2, 0, 2, 0x20);
    hid_t copy = OK(H5Pcopy(dxpl));
    ASSERT_ANSWERS(copy, 2, 2, 0, 2, 0x20);
    OK(H5Pclose(copy));
    FAILS(H5Pget_mpio_actual_io_mode(H5P_DEFAULT, NULL));
    OK(H5Pget_mpio_actual_io_mode(dxpl, NULL));
}

TEST(empty_selections_and_null_dataspaces)
{
    OK(H5Sselect_none(mine));
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 4, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 2, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << FILTERED, H5T_NATIVE_INT, 2, 1, 0, 0, 0x20);
    hid_t space = OK(H5Screate(H5S_NULL));
    hid_t null = OK(H5Dcreate2(file, "null", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dwrite(null, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, dxpl, values));
    ASSERT_ANSWERS(dxpl, 0, 0, 0x10, 4, 0);
    OK(H5Sclose(space));
}

TEST(independent_and_serial_requests)
{
    OK(H5Pset_dxpl_mpio_collective_opt(dxpl, H5FD_MPIO_INDIVIDUAL_IO));
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 4, 1, 0, 4, 0);
    OK(H5Dwrite(datasets[FILTERED], H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, values));
    OK(H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_INDEPENDENT));
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 0, 0, 1, 5, 8);
    ASSERT_TRANSFERS(1 << COMPACT, H5T_NATIVE_INT, 0, 0, 0x21, 0, 2);
    OK(H5Dread(datasets[FILTERED], H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, values));
    ASSERT_ANSWERS(dxpl, 0, 0, 1, 1, 0x20);

    char name[32];
    snprintf(name, sizeof name, "serial%d.h5", rank);
    hid_t serial = OK(H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    datasets[CONTIGUOUS] = make_dataset(serial, "a", CONTIGUOUS);
    OK(H5Pclose(dxpl));
    dxpl = OK(H5Pcreate(H5P_DATASET_XFER));
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 0, 0, 0, 1, 0x200);
    OK(H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE));
    FAILS(H5Dwrite(datasets[CONTIGUOUS], H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, values));
    close_all(serial);
}

static void
select_chunks(hsize_t total, hsize_t own_chunk, bool takes_first)
{
    OK(H5Sclose(mine));
    mine = select_range(total, 10 * own_chunk, 10);
    if (takes_first)
        OK(H5Sselect_hyperslab(mine, H5S_SELECT_OR, (hsize_t[]){(hsize_t)rank % 10}, NULL, (hsize_t[]){1}, NULL));
}

TEST(link_chunk_and_multi_chunk)
{
    OK(H5Pset_selection_io(dxpl, H5D_SELECTION_IO_MODE_OFF));
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 4, 0, 0, 1, 1);
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 2, 1, 0, 1, 1);

    /* Each rank has a chunk of its own, and may also touch the first, which all share. */
    const hsize_t total = 10 * ((hsize_t)nranks + 1), own = (hsize_t)rank + 1;
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), space = OK(H5Screate_simple(1, &total, NULL));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){10}));
    datasets[CHUNKED] = OK(H5Dcreate2(file, "tens", H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Pclose(dcpl) | H5Sclose(space));
    select_chunks(total, own, true);
    OK(H5Pset_dxpl_mpio_chunk_opt_num(dxpl, 2));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 2, 1, 0, 1, 1);
    OK(H5Pset_dxpl_mpio_chunk_opt_num(dxpl, 3));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, nranks > 1 ? 3 : 1, 2, 0, 1, 1);
    OK(H5Pset_dxpl_mpio_chunk_opt(dxpl, H5FD_MPIO_CHUNK_ONE_IO));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 2, 1, 0, 1, 1);
    OK(H5Pset_dxpl_mpio_chunk_opt(dxpl, H5FD_MPIO_CHUNK_MULTI_IO));
    select_chunks(total, own, false);
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 1, 2, 0, 1, 1);
    select_chunks(total, 0, false);
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, nranks > 1 ? 2 : 1, 2, 0, 1, 1);
    OK(H5Pset_dxpl_mpio_chunk_opt_ratio(dxpl, 100));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, 1, 2, 0, 1, 1);
    if (rank == nranks - 1)
        OK(H5Sselect_none(mine));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_INT, rank == nranks - 1 ? 0 : 1, 2, 0, 1, 1);
}

#ifdef H5LOOM_VERSION
TEST(we_stay_collective_where_stock_does_not)
{
    OK(H5Pset_buffer(dxpl, 64, NULL, NULL));
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_DOUBLE, 4, 1, 0, 4, 0);
    ASSERT_TRANSFERS(1 << CONTIGUOUS | 1 << COMPACT, H5T_NATIVE_INT, 4, 1, 0, 4, 2);
    OK(H5Pset_selection_io(dxpl, H5D_SELECTION_IO_MODE_OFF) | H5Pset_data_transform(dxpl, "x + 1"));
    ASSERT_TRANSFERS(1 << CHUNKED, H5T_NATIVE_DOUBLE, 2, 1, 0, 1, 1);
    FAILS(H5Dwrite(datasets[CONTIGUOUS], dxpl, H5S_BLOCK, mine, dxpl, values));
    ASSERT_ANSWERS(dxpl, 0, 0, 0, 0, 0);
}
#endif

TEST(derived_types_can_be_turned_off)
{
    H5FD_mpi_opt_types_g = false;
    ASSERT_TRANSFERS(1 << CONTIGUOUS, H5T_NATIVE_INT, 0, 0, 8, 5, 8);
    H5FD_mpi_opt_types_g = true;
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test_setup_teardown(layouts_and_their_mixtures, set_up, tear_down),
    cmocka_unit_test_setup_teardown(empty_selections_and_null_dataspaces, set_up, tear_down),
    cmocka_unit_test_setup_teardown(independent_and_serial_requests, set_up, tear_down),
    cmocka_unit_test_setup_teardown(link_chunk_and_multi_chunk, set_up, tear_down),
    cmocka_unit_test_setup_teardown(derived_types_can_be_turned_off, set_up, tear_down),
#ifdef H5LOOM_VERSION
    cmocka_unit_test_setup_teardown(we_stay_collective_where_stock_does_not, set_up, tear_down),
#endif
};
PARALLEL_MAIN(tests)
