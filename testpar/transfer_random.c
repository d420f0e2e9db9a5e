/* Random multi-dataset transfers in which each rank has a list of its own, which may be empty. */
#include "parallel.h"
#include "transfer_model.h"

static void
run_step(struct model *model, hid_t file, bool is_write)
{
    enum {
        INDEPENDENT,
        INDIVIDUAL,
        MULTI_CHUNK,
        NKINDS = 7
    };
    const uint64_t kind = random_below(&model->seed, NKINDS);
    hid_t dxpl = kind == INDEPENDENT ? OK(H5Pcreate(H5P_DATASET_XFER)) : collective_transfer();
    if (kind == INDIVIDUAL)
        OK(H5Pset_dxpl_mpio_collective_opt(dxpl, H5FD_MPIO_INDIVIDUAL_IO));
    if (kind == MULTI_CHUNK)
        OK(H5Pset_selection_io(dxpl, H5D_SELECTION_IO_MODE_OFF) |
           H5Pset_dxpl_mpio_chunk_opt(dxpl, H5FD_MPIO_CHUNK_MULTI_IO));
    /* Independent transfers are ordered among ranks only by what the program does around them. */
    if (kind == INDEPENDENT)
        MPI_Barrier(MPI_COMM_WORLD);
    model_transfer(model, is_write, kind == INDEPENDENT && is_write && nranks > 1, dxpl);
    if (kind == INDEPENDENT)
        OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    OK(H5Pclose(dxpl));
}

static void
run_seed(uint64_t seed)
{
    struct model model = {.seed = seed + 1000 * (uint64_t)nranks, .rank = rank, .nranks = nranks};
    hid_t fapl = parallel_access(MPI_COMM_WORLD);
    if (seed % 2)
        OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_V110, H5F_LIBVER_V110));
    OK(H5Pset_all_coll_metadata_ops(fapl, seed % 3 == 0));
    hid_t file = OK(H5Fcreate("random.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    model_create(&model, file);
    for (int step = 0; step < 6; step++) {
        run_step(&model, file, step % 3 != 2);
        model_resize(&model);
        if (step % 3 < 2)
            continue;
        model_close(&model);
        OK(H5Fclose(file));
        model_open(&model, file = OK(H5Fopen("random.h5", H5F_ACC_RDWR, fapl)));
    }
    model_close(&model);
    OK(H5Fclose(file) | H5Pclose(fapl));
    model_release(&model, "random.h5", seed < 2);
    MPI_Barrier(MPI_COMM_WORLD);
}

TEST(random_transfers_match_the_model)
{
    for (uint64_t seed = 0; seed < model_nseeds(12); seed++)
        run_seed(seed);
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(random_transfers_match_the_model)};
PARALLEL_MAIN(tests)
