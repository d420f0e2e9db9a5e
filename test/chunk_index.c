/*
 * A seeded model of datasets with each chunk index: cells are written, and extents grow and shrink, in turns.
 * "chunk_index TURN" plays one turn, so that two libraries can take turns on the same files.
 */
#include "check.h"

enum {
    NTURNS = 6,
    FILL = -7
};

static const struct shape {
    const char *name;
    hsize_t room[2]; /* the largest extent that it is given */
    hsize_t chunk[2];
    bool unlimited[2], is_filtered, is_early;
    H5D_chunk_index_t newest_index;
} shapes[] = {
    {"single", {6, 5}, {6, 5}, {false, false}, false, false, H5D_CHUNK_IDX_SINGLE},
    {"single filtered", {6, 5}, {6, 5}, {false, false}, true, false, H5D_CHUNK_IDX_SINGLE},
    {"implicit", {20, 31}, {3, 2}, {false, false}, false, true, H5D_CHUNK_IDX_NONE},
    {"fixed", {20, 31}, {3, 2}, {false, false}, true, false, H5D_CHUNK_IDX_FARRAY},
    {"fixed paged", {70, 61}, {1, 1}, {false, false}, false, false, H5D_CHUNK_IDX_FARRAY},
    {"extensible", {300, 9}, {2, 2}, {true, false}, true, false, H5D_CHUNK_IDX_EARRAY},
    {"extensible last", {7, 900}, {1, 1}, {false, true}, false, false, H5D_CHUNK_IDX_EARRAY},
    {"tree", {110, 100}, {1, 1}, {true, true}, false, false, H5D_CHUNK_IDX_BT2},
    {"tree filtered", {50, 60}, {2, 1}, {true, true}, true, false, H5D_CHUNK_IDX_BT2},
};

static const struct format {
    const char *file_name;
    H5F_libver_t oldest;
    size_t address_nbytes, length_nbytes;
    unsigned node_k;
} formats[] = {
    {"oldest.h5", H5F_LIBVER_EARLIEST, 8, 8, 32},
    {"narrow_nodes.h5", H5F_LIBVER_V18, 4, 8, 3},
    {"newest.h5", H5F_LIBVER_LATEST, 8, 8, 32},
    {"newest_narrow.h5", H5F_LIBVER_V110, 4, 8, 32},
};

struct model {
    const struct shape *shape;
    hsize_t dims[2];
    int *cells;
    uint64_t seed;
    hid_t dataset; /* negative while earlier turns are replayed */
};

static void
write_block(struct model *model, const hsize_t *start, const hsize_t *count)
{
    int *values = malloc(count[0] * count[1] * sizeof *values);
    for (hsize_t i = 0; i < count[0] * count[1]; i++)
        model->cells[(start[0] + i / count[1]) * model->shape->room[1] + start[1] + i % count[1]] = values[i] =
            (int)random_below(&model->seed, 1000);
    if (model->dataset >= 0) {
        hid_t space = OK(H5Dget_space(model->dataset)), memory = OK(H5Screate_simple(2, count, NULL));
        OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL));
        OK(H5Dwrite(model->dataset, H5T_NATIVE_INT, memory, space, H5P_DEFAULT, values));
        OK(H5Sclose(space));
        OK(H5Sclose(memory));
    }
    free(values);
}

static void
write_at_random(struct model *model, hsize_t largest)
{
    hsize_t start[2], count[2];
    for (int d = 0; d < 2; d++) {
        if (model->dims[d] == 0)
            return;
        start[d] = random_below(&model->seed, model->dims[d]);
        count[d] = 1 + random_below(&model->seed, model->dims[d] - start[d]) % largest;
    }
    write_block(model, start, count);
}

static void
resize(struct model *model, hsize_t nrows, hsize_t ncolumns)
{
    const hsize_t *room = model->shape->room;
    model->dims[0] = nrows;
    model->dims[1] = ncolumns;
    for (hsize_t i = 0; i < room[0] * room[1]; i++)
        if (i / room[1] >= nrows || i % room[1] >= ncolumns)
            model->cells[i] = FILL;
    if (model->dataset >= 0)
        OK(H5Dset_extent(model->dataset, model->dims));
}

static void
play(struct model *model, int turn)
{
    const hsize_t *room = model->shape->room;
    for (int round = 0; round < 2; round++) {
        resize(model, room[0], room[1]);
        if (turn % 3 == round)
            write_block(model, (hsize_t[]){0, 0}, room);
        for (int i = 0; i < 150; i++)
            write_at_random(model, i % 50 ? 2 : 1000);
        hsize_t nrows = turn == 3 && round == 0 ? 0 : room[0] - random_below(&model->seed, room[0]);
        resize(model, nrows, room[1] - random_below(&model->seed, room[1]));
        for (int i = 0; i < 30; i++)
            write_at_random(model, 3);
    }
}

static int
count_chunk(const hsize_t *offset __attribute__((unused)), unsigned mask __attribute__((unused)), haddr_t addr,
            hsize_t nbytes, void *total)
{
    assert_true(addr != HADDR_UNDEF);
    *(hsize_t *)total += nbytes;
    return 0;
}

static void
verify(const struct model *model)
{
    const hsize_t *room = model->shape->room;
    hsize_t dims[2], total = 0;
    hid_t space = OK(H5Dget_space(model->dataset));
    OK(H5Sget_simple_extent_dims(space, dims, NULL));
    assert_memory_equal(dims, model->dims, sizeof dims);
    int *values = calloc(room[0] * room[1], sizeof *values);
    OK(H5Dread(model->dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    for (hsize_t row = 0; row < dims[0]; row++)
        assert_memory_equal(values + row * dims[1], model->cells + row * room[1], dims[1] * sizeof *values);
    OK(H5Dchunk_iter(model->dataset, H5P_DEFAULT, count_chunk, &total));
    assert_int_equal(total, H5Dget_storage_size(model->dataset));
    free(values);
    OK(H5Sclose(space));
}

static hid_t
create_dataset(hid_t file, const struct shape *shape)
{
    hsize_t max_dims[2];
    for (int d = 0; d < 2; d++)
        max_dims[d] = shape->unlimited[d] ? H5S_UNLIMITED : shape->room[d];
    hid_t space = OK(H5Screate_simple(2, shape->room, max_dims)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_chunk(dcpl, 2, shape->chunk));
    OK(H5Pset_fill_value(dcpl, H5T_NATIVE_INT, &(int){FILL}));
    if (shape->is_filtered)
        OK(H5Pset_fletcher32(dcpl));
    if (shape->is_early)
        OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_EARLY));
    hid_t dataset = OK(H5Dcreate2(file, shape->name, H5T_STD_I32LE, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Pclose(dcpl));
    OK(H5Sclose(space));
    return dataset;
}

static void
take_turn_on(hid_t file, const struct format *format, const struct shape *shape, int turn)
{
    struct model model = {shape, {shape->room[0], shape->room[1]}, NULL, shape->room[0] + format->node_k, -1};
    model.cells = malloc(shape->room[0] * shape->room[1] * sizeof *model.cells);
    for (hsize_t i = 0; i < shape->room[0] * shape->room[1]; i++)
        model.cells[i] = FILL;
    for (int earlier = 0; earlier < turn; earlier++)
        play(&model, earlier);
    model.dataset = turn ? OK(H5Dopen2(file, shape->name, H5P_DEFAULT)) : create_dataset(file, shape);
    H5D_chunk_index_t index;
    OK(H5Dget_chunk_index_type(model.dataset, &index));
    assert_int_equal(index, format->oldest >= H5F_LIBVER_V110 ? shape->newest_index : H5D_CHUNK_IDX_BTREE);
    verify(&model);
    play(&model, turn);
    verify(&model);
    OK(H5Dclose(model.dataset));
    if (turn == NTURNS - 1)
        OK(H5Ldelete(file, shape->name, H5P_DEFAULT));
    free(model.cells);
}

static void
take_turn(int turn)
{
    for (const struct format *format = formats; format < formats + COUNT_OF(formats); format++) {
        hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
        OK(H5Pset_libver_bounds(fapl, format->oldest, H5F_LIBVER_LATEST));
        OK(H5Pset_sizes(fcpl, format->address_nbytes, format->length_nbytes));
        OK(H5Pset_istore_k(fcpl, format->node_k));
        hid_t file = OK(turn ? H5Fopen(format->file_name, H5F_ACC_RDWR, fapl)
                             : H5Fcreate(format->file_name, H5F_ACC_TRUNC, fcpl, fapl));
        for (size_t i = 0; i < COUNT_OF(shapes); i++)
            take_turn_on(file, format, &shapes[i], turn);
        OK(H5Fclose(file));
        OK(H5Pclose(fapl));
        OK(H5Pclose(fcpl));
    }
}

TEST(every_index_follows_the_model)
{
    for (int turn = 0; turn < NTURNS; turn++)
        take_turn(turn);
}

/* Chunks far apart reach the secondary blocks and the paged data blocks of an extensible array. */
static void
scatter_chunks(int turn)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){1}));
    hid_t file =
        OK(turn ? H5Fopen("sparse.h5", H5F_ACC_RDWR, fapl) : H5Fcreate("sparse.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){1 << 20}, (hsize_t[]){H5S_UNLIMITED}));
    hid_t dataset = OK(turn ? H5Dopen2(file, "sparse", H5P_DEFAULT)
                            : H5Dcreate2(file, "sparse", H5T_NATIVE_HSIZE, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    hsize_t nwritten = 0, count;
    for (int played = 0; played <= turn; played++) {
        for (hsize_t offset = (hsize_t)played; offset < 1 << 20; offset += 8 * (1 + offset / 40), nwritten++) {
            hsize_t value;
            uint32_t mask;
            if (played == turn)
                OK(H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, &offset, sizeof offset, &offset));
            OK(H5Dread_chunk(dataset, H5P_DEFAULT, &offset, &mask, &value));
            assert_int_equal(value, offset);
        }
    }
    OK(H5Dget_num_chunks(dataset, space, &count));
    assert_int_equal(count, nwritten);
    OK(H5Dclose(dataset));
    if (turn == NTURNS - 1)
        OK(H5Ldelete(file, "sparse", H5P_DEFAULT));
    OK(H5Sclose(space));
    OK(H5Fclose(file));
    OK(H5Pclose(fapl));
    OK(H5Pclose(dcpl));
}

TEST(an_extensible_array_holds_scattered_chunks)
{
    for (int turn = 0; turn < NTURNS; turn++)
        scatter_chunks(turn);
}

static int chosen_turn;

TEST(one_turn)
{
    take_turn(chosen_turn);
    scatter_chunks(chosen_turn);
}

int
main(int argc, char **argv)
{
    const struct CMUnitTest all[] = {cmocka_unit_test(every_index_follows_the_model),
                                     cmocka_unit_test(an_extensible_array_holds_scattered_chunks)};
    const struct CMUnitTest one[] = {cmocka_unit_test(one_turn)};
    if (argc < 2)
        return cmocka_run_group_tests(all, NULL, NULL);
    chosen_turn = (int)strtol(argv[1], NULL, 10);
    return cmocka_run_group_tests(one, NULL, NULL);
}
