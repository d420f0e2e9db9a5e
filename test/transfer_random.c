/* Random multi-dataset transfers in one process: layouts, filters, types, and selections on both sides. */
#include "transfer_model.h"

static void
run_seed(uint64_t seed)
{
    struct model model = {.seed = seed, .nranks = 1};
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    if (seed % 2)
        OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_V110, H5F_LIBVER_V110));
    if (seed % 3 == 0)
        OK(H5Pset_cache(fapl, 0, 0, 0, 0));
    hid_t file = OK(H5Fcreate("random.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    model_create(&model, file);
    for (int step = 0; step < 12; step++) {
        model_transfer(&model, step % 3 != 2, false, H5P_DEFAULT);
        model_resize(&model);
        if (step % 6 < 5)
            continue;
        model_close(&model);
        OK(H5Fclose(file));
        model_open(&model, file = OK(H5Fopen("random.h5", H5F_ACC_RDWR, fapl)));
    }
    model_close(&model);
    OK(H5Fclose(file) | H5Pclose(fapl));
    model_release(&model, "random.h5", seed < 4);
}

TEST(random_transfers_match_the_model)
{
    for (uint64_t seed = 0; seed < model_nseeds(30); seed++)
        run_seed(seed);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_transfers_match_the_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
