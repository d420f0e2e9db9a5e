/* MPI_Finalize closes what a program has left open, also if the library was started before MPI. */
#include "file_workload.h"
#include "parallel.h"

static const char *const names[] = {"first.h5", "second.h5"};

TEST(files_are_whole_after_mpi_has_ended)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct workload work = workload_alone(H5Fopen(names[i], H5F_ACC_RDONLY, H5P_DEFAULT));
        assert_true(workload_check(&work, 1, false));
        OK(H5Fclose(work.file));
    }
}

int
main(int argc, char **argv)
{
    OK(H5open());
    parallel_start(&argc, &argv);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct workload work = {
            .file = parallel_create(names[i]), .dxpl = collective_transfer(), .part = rank, .nparts = nranks};
        assert_true(workload_step(&work, 0));
        OK(H5Dopen2(work.file, "plain", H5P_DEFAULT));
        OK(H5Aopen_by_name(work.file, "step 0", "attribute 0", H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Fget_access_plist(work.file));
    }
    MPI_Finalize();
    const struct CMUnitTest tests[] = {cmocka_unit_test(files_are_whole_after_mpi_has_ended)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
