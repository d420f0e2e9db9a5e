/* Drivers that are stacked on MPI-IO, and the collective forms of the driver calls. */
#include <stdio.h>

#include "parallel.h"
#include "programs/stacked_driver.h"

#define NONE H5P_DEFAULT

enum {
    ROW_NVALUES = 3000
};

static const char *const dataset_names[] = {"plain", "chunked", "filtered"};

static void
write_rows(const char *name, hid_t fapl)
{
    hid_t file = OK(H5Fcreate(name, H5F_ACC_TRUNC, NONE, fapl)), dxpl = collective_transfer();
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){(hsize_t)nranks, ROW_NVALUES}, NULL));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){(hsize_t)rank, 0}, NULL, (hsize_t[]){1, ROW_NVALUES},
                           NULL));
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    int row[ROW_NVALUES];
    for (int i = 0; i < ROW_NVALUES; i++)
        row[i] = rank * ROW_NVALUES + i;
    for (size_t kind = 0; kind < COUNT_OF(dataset_names); kind++) {
        if (kind)
            OK(kind == 1 ? H5Pset_chunk(dcpl, 2, (hsize_t[]){(hsize_t)nranks, 700}) : H5Pset_deflate(dcpl, 1));
        hid_t dataset = OK(H5Dcreate2(file, dataset_names[kind], H5T_NATIVE_INT, space, NONE, dcpl, NONE));
        OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, kind == 1 ? NONE : dxpl, row));
        OK(H5Dclose(dataset));
        OK(H5Fflush(file, H5F_SCOPE_GLOBAL));
    }
    OK(H5Pclose(H5Fget_access_plist(file)));
    OK(H5Pclose(dcpl) | H5Sclose(space) | H5Pclose(dxpl) | H5Fclose(file));
}

static void
assert_has_rows(const char *name, hid_t fapl)
{
    hid_t file = OK(H5Fopen(name, H5F_ACC_RDONLY, fapl));
    int *values = calloc((size_t)nranks * ROW_NVALUES, sizeof *values);
    for (size_t kind = 0; kind < COUNT_OF(dataset_names); kind++) {
        hid_t dataset = OK(H5Dopen2(file, dataset_names[kind], NONE));
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, NONE, values) | H5Dclose(dataset));
        for (int i = 0; i < nranks * ROW_NVALUES; i++)
            assert_int_equal(values[i], i);
    }
    free(values);
    OK(H5Fclose(file));
    MPI_Barrier(MPI_COMM_WORLD);
}

static void
assert_same_bytes(const char *first, const char *second)
{
    FILE *a = fopen(first, "rb"), *b = fopen(second, "rb");
    assert_true(a && b);
    for (int byte = 0; byte != EOF;)
        assert_int_equal(byte = getc(a), getc(b));
    assert_true(fclose(a) == 0 && fclose(b) == 0);
}

TEST(the_splitter_copies_a_shared_file)
{
    hid_t shared = parallel_access(MPI_COMM_WORLD), fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    const hid_t copy_lists[] = {NONE, shared};
    /* What one rank has open besides must not change the steps that it takes with the others. */
    hid_t own = rank ? H5I_INVALID_HID : OK(H5Fcreate("own.h5", H5F_ACC_TRUNC, NONE, NONE));
    for (size_t i = 0; i < COUNT_OF(copy_lists); i++) {
        OK(H5Pset_fapl_splitter(fapl, &(H5FD_splitter_vfd_config_t){.magic = H5FD_SPLITTER_MAGIC,
                                                                    .version = H5FD_CURR_SPLITTER_VFD_CONFIG_VERSION,
                                                                    .rw_fapl_id = shared,
                                                                    .wo_fapl_id = copy_lists[i],
                                                                    .wo_path = "copy.h5"}));
        write_rows("main.h5", fapl);
        assert_same_bytes("main.h5", "copy.h5");
        assert_has_rows("copy.h5", NONE);
        assert_has_rows("main.h5", fapl);
    }
    OK(H5Pclose(fapl) | H5Pclose(shared) | (rank ? 0 : H5Fclose(own)));
}

TEST(a_programs_driver_stacks_on_mpi_io)
{
    hid_t driver = OK(H5FDregister(&stacked_class)), fapl = parallel_access(MPI_COMM_WORLD);
    stacked_inner_driver = H5FD_MPIO;
    OK(H5Pset_driver(fapl, driver, NULL));
    write_rows("stacked.h5", fapl);
    assert_true(stacked_nscalar_calls > 0);
    assert_has_rows("stacked.h5", NONE);
    assert_has_rows("stacked.h5", fapl);
    OK(H5Pclose(fapl) | H5FDunregister(driver));
}

TEST(vector_and_selection_calls_are_collective)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD), dxpl = collective_transfer();
    H5FD_t *file = H5FDopen("raw", H5F_ACC_RDWR | H5F_ACC_CREAT | H5F_ACC_TRUNC, fapl, HADDR_UNDEF);
    assert_non_null(file);
    const haddr_t end = 4 * (haddr_t)nranks, own = 2 * (haddr_t)rank;
    OK(H5FDset_eoa(file, H5FD_MEM_DRAW, end));
    H5FD_mem_t types[] = {H5FD_MEM_DRAW, H5FD_MEM_NOLIST};
    const uint8_t late[] = {(uint8_t)(end / 2 + own), (uint8_t)(end / 2 + own + 1)},
                  early[] = {(uint8_t)own, (uint8_t)(own + 1)};
    OK(H5FDwrite_vector(file, dxpl, 2, types, (haddr_t[]){late[0], own}, (size_t[]){2, 0},
                        (const void *[]){late, early}));

    /* One rank's bad request fails on all, and nothing is written. */
    FAILS(H5FDwrite_vector(file, dxpl, 1, types, (haddr_t[]){rank == nranks - 1 ? end : 0}, (size_t[]){2},
                           (const void *[]){late}));

    uint8_t bytes[256] = {0}, again[2] = {0};
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){end}, NULL));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){(hsize_t)rank % 2}, (hsize_t[]){2}, (hsize_t[]){end / 2},
                           NULL));
    OK(H5FDread_selection(file, H5FD_MEM_DRAW, dxpl, 1, &space, &space, (haddr_t[]){0}, (size_t[]){1},
                          (void *[]){bytes}));
    for (haddr_t i = 0; i < end; i++)
        assert_int_equal(bytes[i], i % 2 == (haddr_t)rank % 2 ? i : 0);
    OK(H5FDread_vector(file, dxpl, rank ? 0 : 2, types, (haddr_t[]){1, 2}, (size_t[]){2, 0}, (void *[]){bytes, again}));
    assert_true(rank || (bytes[0] == 1 && bytes[1] == 2 && again[0] == 2 && again[1] == 3));
    OK(H5FDclose(file) | H5Sclose(space) | H5Pclose(dxpl) | H5Pclose(fapl));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(the_splitter_copies_a_shared_file),
    cmocka_unit_test(a_programs_driver_stacks_on_mpi_io),
    cmocka_unit_test(vector_and_selection_calls_are_collective),
};

PARALLEL_MAIN(tests)
