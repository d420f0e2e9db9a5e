/* Copying and deleting objects that only some ranks have open, and that they close at different times. */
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

TEST(all_ranks_copy_and_move_alike)
{
    hid_t file = parallel_create("copies.h5"), text = text_type();
    add_number(file, "tree/n", 5);
    add_attribute(file, "tree", "word", text, &(const char *){"kept"});
    /* Only one rank has the original open, and has searched for its name. */
    hid_t object = rank == 0 ? OK(H5Oopen_by_token(file, info_at(file, "tree/n").token)) : H5I_INVALID_HID;
    if (rank == 0)
        assert_string_equal(name_of(object), "/tree/n");
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    OK(H5Ocopy(file, "tree", file, "copy", DEF, DEF));
    OK(H5Lmove(file, "copy", file, "moved", DEF, DEF));
    OK(H5Ldelete(file, "tree", DEF));
    if (rank == 0)
        OK(H5Oclose(object));
    OK(H5Fclose(file));
    file = parallel_open("copies.h5", H5F_ACC_RDONLY);
    char *word;
    read_attribute(file, "moved", "word", text, &word);
    assert_string_equal(word, "kept");
    assert_int_equal(number_at(file, "moved/n"), 5);
    OK(H5free_memory(word));
    OK(H5Tclose(text));
    OK(H5Fclose(file));
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(ranks_agree_on_when_an_object_goes),
                                          cmocka_unit_test(all_ranks_copy_and_move_alike)};

PARALLEL_MAIN(tests)
