/* MPI_Finalize closes the files that were left open, though the library started before MPI did. */
#include "parallel.h"

static const char *const names[] = {"first.h5", "second.h5"};
static int values[2];

/* Each file is kept open by a dataset alone, and the ranks open those in different orders. */
static void
leave_open(void)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD);
    OK(H5Pset_fclose_degree(fapl, H5F_CLOSE_WEAK));
    hid_t files[2], space = OK(H5Screate_simple(1, (hsize_t[]){(hsize_t)nranks}, NULL));
    for (int i = 0; i < 2; i++) {
        files[i] = OK(H5Fcreate(names[i], H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
        OK(H5Dclose(OK(H5Dcreate2(files[i], "d", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
    }
    OK(H5Sselect_elements(space, H5S_SELECT_SET, 1, (hsize_t[]){(hsize_t)rank}));
    for (int i = 0; i < 2; i++) {
        int which = (i + rank) % 2;
        values[which] = 100 * which + rank + 1;
        hid_t dataset = OK(H5Dopen2(files[which], "d", H5P_DEFAULT));
        OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, H5P_DEFAULT, &values[which]));
    }
    for (int i = 0; i < 2; i++)
        OK(H5Fclose(files[i]));
}

TEST(the_files_are_complete)
{
    assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
    for (int i = 0; i < 2 && !rank; i++) {
        int *all = calloc((size_t)nranks, sizeof *all);
        hid_t file = OK(H5Fopen(names[i], H5F_ACC_RDONLY, H5P_DEFAULT)), dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT));
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, all));
        for (int other = 0; other < nranks; other++)
            assert_int_equal(all[other], values[i] + other);
        free(all);
    }
}

int
main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_files_are_complete)};
    H5open();
    parallel_start(&argc, &argv);
    leave_open();
    MPI_Finalize();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
