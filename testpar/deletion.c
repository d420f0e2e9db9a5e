/* Deleting objects that only some ranks have open, and that they close at different times. */
#include "objects.h"
#include "parallel.h"

TEST(ranks_agree_on_when_an_object_goes)
{
    static int values[5000];
    values[4999] = 7;
    hid_t file = parallel_create("deletion.h5");
    hsize_t early_nbytes = 0;
    for (int round = 0; round < 24; round++) {
        add_values(file, "tree/values", H5T_NATIVE_INT, COUNT_OF(values), values);
        MPI_Barrier(MPI_COMM_WORLD);
        bool holds = rank == round % nranks;
        hid_t group = holds ? OK(H5Gopen2(file, "tree", DEF)) : H5I_INVALID_HID;
        OK(H5Ldelete(file, "tree", DEF));
        add_number(file, "other", round);
        hsize_t nbytes = flushed_size(file);
        if (holds) {
            read_values(group, "values", H5T_NATIVE_INT, values);
            assert_int_equal(values[4999], 7);
            OK(H5Gclose(group));
        }
        assert_int_equal(number_at(file, "other"), round);
        OK(H5Ldelete(file, "other", DEF));
        if (round < 6 && nbytes > early_nbytes)
            early_nbytes = nbytes;
        assert_in_range(nbytes, 0, early_nbytes + sizeof values);
    }
    hid_t anonymous = OK(H5Gcreate_anon(file, DEF, DEF));
    if (rank == 0)
        OK(H5Gclose(anonymous));
    add_number(file, "last", 1);
    if (rank != 0)
        OK(H5Gclose(anonymous));
    OK(H5Fclose(file));
    file = parallel_open("deletion.h5", H5F_ACC_RDONLY);
    assert_string_equal(tree_of(file, "."), "last ");
    OK(H5Fclose(file));
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(ranks_agree_on_when_an_object_goes)};

PARALLEL_MAIN(tests)
