/* The communicator and the hints that a file access list keeps, and the driver calls that use them. */
#include "parallel.h"

TEST(a_list_keeps_its_own_communicator_and_hints)
{
    MPI_Comm comm, stored_comm;
    MPI_Info info, stored_info;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &comm);
    MPI_Info_create(&info);
    MPI_Info_set(info, "cb_nodes", "1");
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), twin = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_mpi_params(fapl, comm, info));
    OK(H5Pset_mpi_params(twin, comm, info));
    assert_true(OK(H5Pequal(fapl, twin)));
    MPI_Info_set(info, "cb_nodes", "2");
    OK(H5Pset_mpi_params(twin, comm, info));
    assert_false(OK(H5Pequal(fapl, twin)));
    FAILS(H5Pset_mpi_params(twin, MPI_COMM_NULL, info));
    MPI_Comm_free(&comm);
    MPI_Info_free(&info);

    hid_t copy = OK(H5Pcopy(fapl));
    OK(H5Pclose(fapl) | H5Pclose(twin));
    OK(H5Pget_mpi_params(copy, &stored_comm, &stored_info));
    char value[8] = "";
    int size, is_there;
    MPI_Comm_size(stored_comm, &size);
    MPI_Info_get(stored_info, "cb_nodes", sizeof value - 1, value, &is_there);
    assert_int_equal(size, (nranks + 1 - rank % 2) / 2);
    assert_string_equal(value, "1");
    MPI_Comm_free(&stored_comm);
    MPI_Info_free(&stored_info);
    OK(H5Pclose(copy));
}

TEST(one_rank_alone_may_copy_a_list)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD);
    for (int i = 0; rank == 0 && i < 5000; i++) {
        hid_t copy = OK(H5Pcopy(fapl));
        assert_true(OK(H5Pequal(copy, fapl)));
        OK(H5Pclose(copy));
    }
    OK(H5Fclose(OK(H5Fcreate("copied.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl))));
    /* The list stays open, for the library to close as MPI ends. */
}

TEST(ranks_may_pass_vectors_of_different_lengths)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD), dxpl = collective_transfer();
    H5FD_t *file = H5FDopen("vectors", H5F_ACC_RDWR | H5F_ACC_CREAT | H5F_ACC_TRUNC, fapl, HADDR_UNDEF);
    OK(H5FDset_eoa(file, H5FD_MEM_DRAW, 2 * (haddr_t)nranks));
    H5FD_mem_t types[] = {H5FD_MEM_DRAW, H5FD_MEM_NOLIST};
    haddr_t addrs[] = {2 * (haddr_t)rank + 1, 2 * (haddr_t)rank};
    uint32_t count = 2 - (uint32_t)rank % 3;
    char bytes[3] = "";
    OK(H5FDwrite_vector(file, dxpl, count, types, addrs, (size_t[]){1, 0}, (const void *[]){"a", "b"}));
    OK(H5FDread_vector(file, dxpl, count, types, addrs, (size_t[]){1, 0}, (void *[]){bytes, bytes + 1}));
    assert_int_equal(strspn(bytes, "ab"), count);
    OK(H5FDclose(file) | H5Pclose(dxpl) | H5Pclose(fapl));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(ranks_may_pass_vectors_of_different_lengths),
    cmocka_unit_test(a_list_keeps_its_own_communicator_and_hints),
    cmocka_unit_test(one_rank_alone_may_copy_a_list),
};

PARALLEL_MAIN(tests)
