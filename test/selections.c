/* Selections against a model: a list of element numbers, in the order in which a transfer would visit them. */
#include "check.h"

enum {
    MAX_RANK = 4,
    MAX_NELEMENTS = 12 * 12 * 12 * 12
};

struct model {
    hid_t space;
    int rank;
    hsize_t dims[MAX_RANK];
    size_t nelements;
    bool selected[MAX_NELEMENTS];
};

static uint64_t seed;
static uint32_t numbers[MAX_NELEMENTS];

static void
model_init(struct model *model, int rank, const hsize_t *dims)
{
    *model = (struct model){.space = OK(H5Screate_simple(rank, dims, NULL)), .rank = rank, .nelements = 1};
    for (int d = 0; d < rank; d++)
        model->nelements *= model->dims[d] = dims[d];
    OK(H5Sselect_none(model->space));
}

static void
model_init_random(struct model *model)
{
    hsize_t dims[MAX_RANK];
    for (int d = 0; d < MAX_RANK; d++)
        dims[d] = 1 + random_below(&seed, 12);
    model_init(model, 1 + (int)random_below(&seed, MAX_RANK), dims);
}

static bool
combine(H5S_seloper_t operation, bool a, bool b)
{
    const bool results[] = {b, a || b, a && b, a != b, a && !b, b && !a};
    return results[operation];
}

static void
add_random_hyperslab(struct model *model, H5S_seloper_t operation)
{
    hsize_t start[MAX_RANK], stride[MAX_RANK], count[MAX_RANK], block[MAX_RANK];
    for (int d = 0; d < model->rank; d++) {
        bool is_whole = random_below(&seed, 3) == 0;
        start[d] = is_whole ? 0 : random_below(&seed, model->dims[d]);
        hsize_t room = model->dims[d] - start[d];
        block[d] = is_whole ? room : 1 + random_below(&seed, room < 3 ? room : 3);
        stride[d] = block[d] + random_below(&seed, 3);
        count[d] = 1 + random_below(&seed, (room - block[d]) / stride[d] + 1);
    }
    OK(H5Sselect_hyperslab(model->space, operation, start, stride, count, block));
    for (size_t i = 0; i < model->nelements; i++) {
        bool is_inside = true;
        size_t rest = i;
        for (int d = model->rank; d--; rest /= model->dims[d]) {
            hsize_t at = rest % model->dims[d] - start[d];
            is_inside &= at / stride[d] < count[d] && at % stride[d] < block[d];
        }
        model->selected[i] = combine(operation, model->selected[i], is_inside);
    }
}

static void
add_random_hyperslabs(struct model *model, size_t count)
{
    H5S_seloper_t operation = H5S_SELECT_OR;
    for (size_t i = 0; i < count; i++) {
        add_random_hyperslab(model, operation);
        if (random_below(&seed, 3) == 0)
            operation = (H5S_seloper_t)random_below(&seed, H5S_SELECT_NOTA + 1);
    }
}

static size_t
list_model(const struct model *model, uint32_t *out)
{
    size_t count = 0;
    for (uint32_t i = 0; i < model->nelements; i++)
        if (model->selected[i])
            out[count++] = i;
    return count;
}

struct sink {
    uint32_t *at;
    const hsize_t *dims;
};

static herr_t
drain(const void *bytes, size_t nbytes, void *data)
{
    struct sink *sink = data;
    sink->at = mempcpy(sink->at, bytes, nbytes);
    return 0;
}

static herr_t
visit(void *element, hid_t type __attribute__((unused)), unsigned rank, const hsize_t *point, void *data)
{
    struct sink *sink = data;
    hsize_t number = 0;
    for (unsigned d = 0; d < rank; d++)
        number = number * sink->dims[d] + point[d];
    assert_int_equal(*(uint32_t *)element, number);
    return drain(element, sizeof(uint32_t), data);
}

/* Every way of listing the selection must give these elements. */
static void
assert_selects(hid_t space, const uint32_t *expected, size_t count)
{
    static uint32_t found[MAX_NELEMENTS];
    uint32_t piece[7];
    hsize_t dims[MAX_RANK];
    OK(H5Sget_simple_extent_dims(space, dims, NULL));
    assert_int_equal(H5Sget_select_npoints(space), count);
    for (int way = 0; way < 3; way++) {
        struct sink sink = {found, dims};
        if (way == 0) {
            OK(H5Dgather(space, numbers, H5T_NATIVE_UINT32, sizeof piece, piece, drain, &sink));
        } else if (way == 1) {
            OK(H5Diterate(numbers, H5T_NATIVE_UINT32, space, visit, &sink));
        } else {
            hid_t iterator = OK(H5Ssel_iter_create(space, sizeof *numbers, 0));
            hsize_t offsets[3];
            size_t lengths[3], nsequences, nelements;
            do {
                OK(H5Ssel_iter_get_seq_list(iterator, 3, 50, &nsequences, &nelements, offsets, lengths));
                for (size_t i = 0; i < nsequences; i++)
                    drain((char *)numbers + offsets[i], lengths[i], &sink);
            } while (nsequences);
            OK(H5Ssel_iter_close(iterator));
        }
        assert_int_equal(sink.at - found, count);
        assert_memory_equal(found, expected, count * sizeof *found);
    }
}

static void
assert_matches(hid_t space, const struct model *model)
{
    static uint32_t expected[MAX_NELEMENTS];
    assert_selects(space, expected, list_model(model, expected));
}

static hid_t
recode(hid_t space, H5F_libver_t oldest)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(fapl, oldest, H5F_LIBVER_LATEST));
    size_t nbytes = 0;
    OK(H5Sencode2(space, NULL, &nbytes, fapl));
    void *bytes = malloc(nbytes);
    OK(H5Sencode2(space, bytes, &nbytes, fapl));
    hid_t copy = OK(H5Sdecode(bytes));
    assert_true(H5Sextent_equal(space, copy) > 0);
    free(bytes);
    OK(H5Pclose(fapl));
    return copy;
}

TEST(set_operations_agree_with_the_model)
{
    static struct model a, b;
    for (uint64_t round = 0; round < 400; round++) {
        seed = round;
        model_init_random(&a);
        add_random_hyperslabs(&a, 1 + random_below(&seed, 9));
        assert_matches(a.space, &a);
        hid_t copy = recode(a.space, (H5F_libver_t)(round % H5F_LIBVER_NBOUNDS));
        assert_matches(copy, &a);
        assert_true(H5Sselect_shape_same(copy, a.space) > 0);
        OK(H5Sclose(copy));

        model_init(&b, a.rank, a.dims);
        add_random_hyperslabs(&b, 2);
        H5S_seloper_t operation = (H5S_seloper_t)(1 + random_below(&seed, H5S_SELECT_NOTA));
        if (H5Sget_select_npoints(a.space) && H5Sget_select_npoints(b.space)) {
            copy = OK(H5Scombine_select(a.space, operation, b.space));
            assert_matches(a.space, &a);
            OK(H5Smodify_select(a.space, operation, b.space));
            for (size_t i = 0; i < a.nelements; i++)
                a.selected[i] = combine(operation, a.selected[i], b.selected[i]);
            assert_matches(copy, &a);
            assert_matches(a.space, &a);
            OK(H5Sclose(copy));
        }
        OK(H5Sclose(a.space));
        OK(H5Sclose(b.space));
    }
}

static void
assert_outline_matches(const struct model *model)
{
    hsize_t low[MAX_RANK], high[MAX_RANK], found_low[MAX_RANK], found_high[MAX_RANK];
    hssize_t count = 0;
    for (size_t i = 0; i < model->nelements; i++) {
        size_t rest = i;
        for (int d = model->rank; model->selected[i] && d--; rest /= model->dims[d]) {
            const hsize_t at = rest % model->dims[d];
            low[d] = count && low[d] < at ? low[d] : at;
            high[d] = count && high[d] > at ? high[d] : at;
        }
        count += model->selected[i];
    }
    assert_int_equal(H5Sget_select_npoints(model->space), count);
    assert_true(H5Sselect_valid(model->space) > 0);
    if (!count)
        return;
    OK(H5Sget_select_bounds(model->space, found_low, found_high));
    assert_memory_equal(found_low, low, (size_t)model->rank * sizeof *low);
    assert_memory_equal(found_high, high, (size_t)model->rank * sizeof *high);
}

TEST(counts_and_bounds_follow_each_operation)
{
    static struct model model;
    for (uint64_t round = 0; round < 150; round++) {
        seed = round;
        model_init_random(&model);
        for (int step = 0; step < 20; step++) {
            const bool is_union = random_below(&seed, 6);
            add_random_hyperslab(&model,
                                 is_union ? H5S_SELECT_OR : (H5S_seloper_t)random_below(&seed, H5S_SELECT_NOTA + 1));
            if (random_below(&seed, 4))
                assert_outline_matches(&model);
        }
        assert_matches(model.space, &model);
        OK(H5Sclose(model.space));
    }
}

static herr_t
supply(const void **bytes, size_t *nbytes, void *data)
{
    struct sink *sink = data;
    *bytes = sink->at++;
    *nbytes = sizeof *sink->at;
    return 0;
}

TEST(fill_scatter_and_blocks_touch_just_the_selection)
{
    static struct model model;
    static uint32_t filled[MAX_NELEMENTS], scattered[MAX_NELEMENTS], listed[MAX_NELEMENTS];
    for (uint64_t round = 0; round < 150; round++) {
        seed = round + 1000;
        model_init_random(&model);
        add_random_hyperslabs(&model, 1 + round % 4);
        memset(filled, 0xff, sizeof filled);
        memset(scattered, 0xff, sizeof scattered);
        list_model(&model, listed);
        OK(H5Dfill(round % 2 ? &(double){7} : NULL, H5T_NATIVE_DOUBLE, filled, H5T_NATIVE_UINT32, model.space));
        OK(H5Dscatter(supply, &(struct sink){listed, NULL}, H5T_NATIVE_UINT32, model.space, scattered));
        for (size_t i = 0; i < model.nelements; i++) {
            assert_int_equal(filled[i], model.selected[i] ? round % 2 * 7 : UINT32_MAX);
            assert_int_equal(scattered[i], model.selected[i] ? i : UINT32_MAX);
            hsize_t point[MAX_RANK], rest = i;
            for (int d = model.rank; d--; rest /= model.dims[d])
                point[d] = rest % model.dims[d];
            assert_int_equal(H5Sselect_intersect_block(model.space, point, point), model.selected[i]);
        }
        OK(H5Sclose(model.space));
    }
}

/* A target of another shape, with as many elements as the source selects. */
static hid_t
make_target(size_t count, uint64_t round, uint32_t *listed)
{
    static hsize_t points[2 * MAX_NELEMENTS];
    hid_t target = OK(H5Screate_simple(2, (hsize_t[]){MAX_NELEMENTS / 9, 9}, NULL));
    OK(H5Sselect_hyperslab(target, H5S_SELECT_SET, (hsize_t[]){0, 2}, NULL, (hsize_t[]){count / 7, 7}, NULL));
    OK(H5Sselect_hyperslab(target, H5S_SELECT_OR, (hsize_t[]){count / 7, 2}, NULL, (hsize_t[]){1, count % 7}, NULL));
    for (size_t i = 0; i < count; i++) {
        size_t place = round % 3 ? i : count - 1 - i;
        points[2 * i] = place / 7;
        points[2 * i + 1] = 2 + place % 7;
        listed[i] = (uint32_t)(points[2 * i] * 9 + points[2 * i + 1]);
    }
    if (round % 3 == 0 && count)
        OK(H5Sselect_elements(target, H5S_SELECT_SET, count, points));
    return target;
}

TEST(projection_keeps_the_partners)
{
    static struct model source, window;
    static uint32_t sources[MAX_NELEMENTS], targets[MAX_NELEMENTS];
    for (uint64_t round = 0; round < 400; round++) {
        seed = round + 2000;
        model_init_random(&source);
        model_init(&window, source.rank, source.dims);
        add_random_hyperslabs(&source, 1 + round % 2 * 3);
        add_random_hyperslabs(&window, 1 + round / 2 % 2 * 3);
        size_t count = list_model(&source, sources), nkept = 0;
        bool is_same_shape = round % 5 < 2 || count > MAX_NELEMENTS / 2;
        hid_t target = is_same_shape ? OK(H5Scopy(source.space)) : make_target(count, round, targets);
        for (size_t i = 0; i < count; i++)
            if (window.selected[sources[i]])
                targets[nkept++] = is_same_shape ? sources[i] : targets[i];
        hid_t result = OK(H5Sselect_project_intersection(source.space, target, window.space));
        assert_selects(result, targets, nkept);
        const hid_t spaces[] = {result, target, source.space, window.space};
        for (size_t i = 0; i < COUNT_OF(spaces); i++)
            OK(H5Sclose(spaces[i]));
    }
}

static hid_t
grid(hsize_t nrows, hsize_t ncolumns)
{
    return OK(H5Screate_simple(2, (hsize_t[]){nrows, ncolumns}, NULL));
}

static void
add_block(hid_t space, H5S_seloper_t operation, hsize_t row, hsize_t column, hsize_t nrows, hsize_t ncolumns)
{
    OK(H5Sselect_hyperslab(space, operation, (hsize_t[]){row, column}, NULL, (hsize_t[]){nrows, ncolumns}, NULL));
}

TEST(points_keep_their_order)
{
    hid_t space = grid(5, 10), line = OK(H5Screate_simple(1, (hsize_t[]){20}, NULL)), window = grid(5, 10);
    OK(H5Sselect_elements(space, H5S_SELECT_APPEND, 2, (hsize_t[]){3, 3, 0, 1}));
    OK(H5Sselect_elements(space, H5S_SELECT_PREPEND, 2, (hsize_t[]){4, 9, 2, 0}));
    OK(H5Sselect_elements(space, H5S_SELECT_APPEND, 1, (hsize_t[]){3, 3}));
    assert_selects(space, (uint32_t[]){49, 20, 33, 1, 33}, 5);
    for (H5F_libver_t oldest = H5F_LIBVER_EARLIEST; oldest < H5F_LIBVER_NBOUNDS; oldest++) {
        hid_t copy = recode(space, oldest);
        assert_selects(copy, (uint32_t[]){49, 20, 33, 1, 33}, 5);
        OK(H5Sclose(copy));
    }
    hsize_t found[4] = {0};
    OK(H5Sget_select_elem_pointlist(space, 4, 2, found));
    assert_memory_equal(found, ((hsize_t[]){3, 3, 0, 0}), sizeof found);

    hid_t iterator = OK(H5Ssel_iter_create(space, 1, H5S_SEL_ITER_GET_SEQ_LIST_SORTED));
    size_t lengths[4], nsequences, nelements;
    for (size_t i = 0; i < 4; i++) {
        if (i == 3)
            OK(H5Ssel_iter_reset(iterator, space));
        OK(H5Ssel_iter_get_seq_list(iterator, 4, 9, &nsequences, &nelements, found, lengths));
        assert_int_equal(nsequences, ((size_t[]){1, 2, 2, 1})[i]);
    }
    OK(H5Ssel_iter_close(iterator));

    OK(H5Sselect_hyperslab(line, H5S_SELECT_SET, (hsize_t[]){10}, NULL, (hsize_t[]){5}, NULL));
    add_block(window, H5S_SELECT_SET, 3, 0, 2, 10);
    hid_t result = OK(H5Sselect_project_intersection(space, line, window));
    assert_selects(result, (uint32_t[]){10, 12, 14}, 3);
    OK(H5Sclose(result));
    result = OK(H5Sselect_project_intersection(window, window, space));
    assert_selects(result, (uint32_t[]){33, 49}, 2);
    FAILS(H5Sselect_project_intersection(window, line, space));
    FAILS_WITH(H5Sselect_hyperslab(space, H5S_SELECT_OR, found, NULL, (hsize_t[]){1, 1}, NULL), "points");
}

TEST(offsets_move_every_kind)
{
    hid_t space = grid(6, 10);
    hsize_t bounds[4];
    for (int kind = 0; kind < 3; kind++) {
        add_block(space, H5S_SELECT_SET, 1, 2, 1, 2);
        if (kind == 1)
            add_block(space, H5S_SELECT_OR, 2, 3, 1, 1);
        if (kind == 2)
            OK(H5Sselect_elements(space, H5S_SELECT_SET, 3, (hsize_t[]){1, 2, 1, 3, 2, 3}));
        size_t count = kind ? 3 : 2;
        OK(H5Soffset_simple(space, (hssize_t[]){2, -2}));
        assert_selects(space, (uint32_t[]){30, 31, 41}, count);
        OK(H5Sget_select_bounds(space, bounds, bounds + 2));
        assert_memory_equal(bounds, ((hsize_t[]){3, 0, kind ? 4 : 3, 1}), sizeof bounds);
        OK(H5Soffset_simple(space, (hssize_t[]){0, -3}));
        assert_int_equal(H5Sselect_valid(space), 0);
        FAILS(H5Sget_select_bounds(space, bounds, bounds + 2));
        FAILS_WITH(H5Dfill(NULL, H5T_NATIVE_INT, numbers, H5T_NATIVE_INT, space), "not within the extent");
        OK(H5Soffset_simple(space, NULL));
        hid_t before = OK(H5Scopy(space));
        OK(H5Sselect_adjust(space, (hssize_t[]){1, -4}));
        assert_selects(space, (uint32_t[]){6, 7, 17}, count);
        assert_true(H5Sselect_shape_same(space, before) > 0);
        FAILS(H5Sselect_adjust(space, (hssize_t[]){1, 0}));
        OK(H5Sclose(before));
    }
    OK(H5Soffset_simple(space, (hssize_t[]){1, 1}));
    OK(H5Sselect_all(space));
    assert_selects(space, numbers, 60);
}

TEST(shapes_ignore_leading_dimensions_of_one)
{
    hid_t flat = grid(8, 8), deep = OK(H5Screate_simple(3, (hsize_t[]){4, 9, 9}, NULL)), whole = grid(2, 3);
    add_block(flat, H5S_SELECT_SET, 1, 1, 2, 3);
    OK(H5Sselect_hyperslab(deep, H5S_SELECT_SET, (hsize_t[]){2, 4, 5}, NULL, (hsize_t[]){1, 2, 3}, NULL));
    assert_int_equal(H5Sselect_shape_same(flat, deep), 1);
    assert_int_equal(H5Sselect_shape_same(deep, whole), 1);
    add_block(flat, H5S_SELECT_OR, 3, 1, 1, 1);
    OK(H5Sselect_hyperslab(deep, H5S_SELECT_OR, (hsize_t[]){2, 6, 5}, NULL, (hsize_t[]){1, 1, 1}, NULL));
    assert_int_equal(H5Sselect_shape_same(flat, deep), 1);
    add_block(flat, H5S_SELECT_XOR, 3, 1, 1, 2);
    assert_int_equal(H5Sselect_shape_same(flat, deep), 0);
    add_block(flat, H5S_SELECT_SET, 1, 1, 3, 2);
    assert_int_equal(H5Sselect_shape_same(flat, whole), 0);
    OK(H5Sselect_hyperslab(deep, H5S_SELECT_SET, (hsize_t[]){0, 0, 0}, NULL, (hsize_t[]){2, 1, 3}, NULL));
    assert_int_equal(H5Sselect_shape_same(deep, whole), 0);
}

/* Were this quadratic, the test would run for minutes. */
TEST(many_unions_in_any_order_become_regular)
{
    enum {
        COUNT = 100000
    };
    hid_t space = grid(3 * COUNT, 10);
    OK(H5Sselect_none(space));
    for (hsize_t i = 0; i < COUNT; i++) {
        add_block(space, H5S_SELECT_OR, 3 * (i * 7919 % COUNT), 2, 2, 5);
        if (i > COUNT / 2)
            assert_int_equal(H5Sget_select_npoints(space), 10 * (i + 1));
    }
    hsize_t found[8];
    OK(H5Sget_regular_hyperslab(space, found, found + 2, found + 4, found + 6));
    assert_memory_equal(found, ((hsize_t[]){0, 2, 3, 1, COUNT, 1, 2, 5}), sizeof found);
    for (hsize_t i = 1; i < COUNT; i++)
        add_block(space, H5S_SELECT_NOTB, 3 * i, 0, 1, 10);
    assert_int_equal(H5Sis_regular_hyperslab(space), 0);
    assert_int_equal(H5Sget_select_hyper_nblocks(space), COUNT);
    OK(H5Sget_select_hyper_blocklist(space, COUNT - 1, 2, found));
    assert_memory_equal(found, ((hsize_t[]){3 * COUNT - 2, 2, 3 * COUNT - 2, 6}), 4 * sizeof *found);
}

TEST(unlimited_selections_are_clipped_by_finite_ones)
{
    hid_t space = grid(20, 2), finite = grid(20, 2);
    const hsize_t start[] = {1, 0}, stride[] = {4, 1}, count[] = {H5S_UNLIMITED, 1}, block[] = {3, 1};
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, stride, count, block));
    assert_int_equal(H5Sget_select_npoints(space), (hssize_t)H5S_UNLIMITED);
    assert_int_equal(H5Sselect_valid(space), 0);
    FAILS(H5Sget_select_hyper_nblocks(space));
    hid_t iterator = OK(H5Ssel_iter_create(space, 1, 0));
    size_t nsequences, nelements, lengths[4];
    hsize_t offsets[4];
    OK(H5Ssel_iter_get_seq_list(iterator, 4, 9, &nsequences, &nelements, offsets, lengths) |
       H5Ssel_iter_close(iterator));
    assert_memory_equal(offsets, ((hsize_t[]){2, 4, 6, 10}), sizeof offsets);
    FAILS(H5Sselect_hyperslab(space, H5S_SELECT_OR, start, NULL, block, NULL));
    FAILS(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, stride, (hsize_t[]){H5S_UNLIMITED, H5S_UNLIMITED}, NULL));
    hid_t copy = recode(space, H5F_LIBVER_EARLIEST);
    add_block(copy, H5S_SELECT_AND, 2, 0, 5, 2);
    assert_selects(copy, (uint32_t[]){4, 6, 10, 12}, 4);
    add_block(finite, H5S_SELECT_SET, 0, 0, 9, 1);
    hid_t rest = OK(H5Scombine_hyperslab(finite, H5S_SELECT_NOTB, start, stride, count, block));
    assert_selects(rest, (uint32_t[]){0, 8, 16}, 3);
}

static hid_t
space_with_points(size_t count, const hsize_t *points)
{
    hid_t space = OK(H5Screate_simple(3, (hsize_t[]){3, 4, 6}, NULL));
    OK(H5Sselect_elements(space, H5S_SELECT_SET, count, points));
    return space;
}

static hid_t
numbered_dataset(hid_t file, H5D_layout_t layout, bool is_filtered)
{
    hid_t list = OK(H5Pcreate(H5P_DATASET_CREATE)), space = OK(H5Screate_simple(3, (hsize_t[]){3, 4, 6}, NULL));
    OK(layout == H5D_CHUNKED ? H5Pset_chunk(list, 3, (hsize_t[]){2, 3, 4}) : H5Pset_layout(list, layout));
    if (is_filtered)
        OK(H5Pset_deflate(list, 1));
    hid_t dataset = OK(H5Dcreate_anon(file, H5T_NATIVE_UINT32, space, list, H5P_DEFAULT));
    OK(H5Dwrite(dataset, H5T_NATIVE_UINT32, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers));
    OK(H5Sclose(space) | H5Pclose(list));
    return dataset;
}

TEST(a_coordinate_equal_to_its_dimension_carries)
{
    hid_t file = OK(H5Fcreate("carry.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t space = space_with_points(4, (hsize_t[]){0, 4, 6, 0, 1, 6, 2, 3, 5, 0, 4, 2});
    const uint32_t named[] = {30, 12, 71, 26};
    assert_int_equal(H5Sselect_valid(space), 1);
    uint32_t values[72] = {0}, expected[72];
    OK(H5Dgather(space, numbers, H5T_NATIVE_UINT32, sizeof named, values, NULL, NULL));
    assert_memory_equal(values, named, sizeof named);
    for (int kind = 0; kind < 4; kind++) {
        hid_t dataset = numbered_dataset(file, kind < H5D_CHUNKED ? (H5D_layout_t)kind : H5D_CHUNKED, kind == 3);
        OK(H5Dread(dataset, H5T_NATIVE_UINT32, H5S_BLOCK, space, H5P_DEFAULT, memset(values, 0, sizeof values)));
        assert_memory_equal(values, named, sizeof named);
        memcpy(expected, numbers, sizeof expected);
        for (size_t i = 0; i < COUNT_OF(named); i++)
            expected[named[i]] += 100;
        OK(H5Dwrite(dataset, H5T_NATIVE_UINT32, space, space, H5P_DEFAULT, numbers + 100));
        OK(H5Dread(dataset, H5T_NATIVE_UINT32, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        assert_memory_equal(values, expected, sizeof expected);
        OK(H5Dclose(dataset));
    }
    OK(H5Sclose(space) | H5Fclose(file));
}

TEST(no_point_carries_out_of_the_extent_or_further_than_one)
{
    hid_t file = OK(H5Fcreate("carry.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    hid_t dataset = numbered_dataset(file, H5D_CONTIGUOUS, false), good = space_with_points(2, (hsize_t[6]){1});
    const hsize_t bad[][6] = {{2, 3, 6}, {3, 0, 0}, {2, 4, 0}, {0, 1, 7}, {0, 1, H5S_UNLIMITED}};
    uint32_t values[72];
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        hid_t space = space_with_points(2, bad[i]);
        assert_int_equal(H5Sselect_valid(space), 0);
        FAILS_WITH(H5Dwrite(dataset, H5T_NATIVE_UINT32, good, space, H5P_DEFAULT, numbers), "not within the extent");
        FAILS_WITH(H5Dread(dataset, H5T_NATIVE_UINT32, space, good, H5P_DEFAULT, values), "not within the extent");
        FAILS_WITH(H5Dfill(NULL, H5T_NATIVE_UINT32, values, H5T_NATIVE_UINT32, space), "not within the extent");
        OK(H5Sclose(space));
    }
    hid_t lone = space_with_points(1, (hsize_t[]){0, 1, 6});
    FAILS_WITH(H5Dread(dataset, H5T_NATIVE_UINT32, H5S_BLOCK, lone, H5P_DEFAULT, values), "not within the extent");
    OK(H5Sclose(lone) | H5Sclose(good) | H5Dclose(dataset) | H5Fclose(file));
}

int
main(void)
{
    for (uint32_t i = 0; i < MAX_NELEMENTS; i++)
        numbers[i] = i;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(set_operations_agree_with_the_model),
        cmocka_unit_test(counts_and_bounds_follow_each_operation),
        cmocka_unit_test(fill_scatter_and_blocks_touch_just_the_selection),
        cmocka_unit_test(projection_keeps_the_partners),
        cmocka_unit_test(points_keep_their_order),
        cmocka_unit_test(a_coordinate_equal_to_its_dimension_carries),
        cmocka_unit_test(no_point_carries_out_of_the_extent_or_further_than_one),
        cmocka_unit_test(offsets_move_every_kind),
        cmocka_unit_test(shapes_ignore_leading_dimensions_of_one),
        cmocka_unit_test(many_unions_in_any_order_become_regular),
        cmocka_unit_test(unlimited_selections_are_clipped_by_finite_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
