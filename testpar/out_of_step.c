/* Programs whose ranks are in different collective calls get errors, not a hang, and their file keeps its last flush.
 */
#include "fixture.h"

static hid_t file, dataset, dxpl, mine;
static int values[BLOCK];

static int
set_up(void **state __attribute__((unused)))
{
    file = parallel_create("step.h5");
    dataset = make_dataset(file, "flushed", CONTIGUOUS);
    dxpl = collective_transfer();
    mine = select_my_block(BLOCK);
    OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, fill_my_block(values, 1000)));
    return H5Fflush(file, H5F_SCOPE_LOCAL);
}

/* The same ranks can go on with the file, or with others, once they have closed it. */
static int
tear_down(void **state __attribute__((unused)))
{
    OK(H5Dclose(dataset) | H5Pclose(dxpl) | H5Sclose(mine));
    if (nranks > 1)
        FAILS_WITH(H5Fclose(file), "different collective calls");
    else
        OK(H5Fclose(file));
    assert_stored("step.h5", "flushed", 1000, 0);
    return 0;
}

TEST(one_rank_passes_an_invalid_transfer_list)
{
    FAILS_WITH(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, mine, rank ? dxpl : mine, fill_my_block(values, 2000)),
               rank ? "different collective calls" : "");
}

TEST(one_rank_skips_a_collective_read)
{
    if (rank)
        FAILS_WITH(H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, values), "different collective calls");
}

TEST(one_rank_makes_enough_changes_for_a_commit)
{
    hid_t group = 0;
    H5E_BEGIN_TRY
    for (int i = 0; rank == 0 && group >= 0 && i < 20000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        if ((group = H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)) >= 0)
            OK(H5Gclose(group));
    }
    H5E_END_TRY
    assert_int_equal(group < 0, rank == 0 && nranks > 1);
}

/* Of all calls, freeing strings has the exchanges that look most like those of a close. */
TEST(one_rank_deletes_while_the_others_close)
{
    hid_t type = OK(H5Tcopy(H5T_C_S1)), space = OK(H5Screate(H5S_SCALAR));
    OK(H5Tset_size(type, H5T_VARIABLE));
    hid_t strings = OK(H5Dcreate2(file, "strings", type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dwrite(strings, type, H5S_ALL, H5S_ALL, dxpl, &(const char *){"text"}));
    OK(H5Dclose(strings) | H5Sclose(space) | H5Tclose(type) | H5Fflush(file, H5F_SCOPE_LOCAL));
    if (rank == 0 && nranks > 1)
        FAILS_WITH(H5Ldelete(file, "strings", H5P_DEFAULT), "different collective calls");
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test_setup_teardown(one_rank_deletes_while_the_others_close, set_up, tear_down),
    cmocka_unit_test_setup_teardown(one_rank_passes_an_invalid_transfer_list, set_up, tear_down),
    cmocka_unit_test_setup_teardown(one_rank_skips_a_collective_read, set_up, tear_down),
    cmocka_unit_test_setup_teardown(one_rank_makes_enough_changes_for_a_commit, set_up, tear_down),
};

PARALLEL_MAIN(tests)
