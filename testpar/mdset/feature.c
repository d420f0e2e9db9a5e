/*
 * The feature test: layouts x selections x transfer modes x multi or loop, with and without one rank leaving out the
 * last dataset. Every transfer is made twice, and every value is checked: those selected, and those that are not.
 */
#include <unistd.h>

#include "mdset.h"

enum {
    NROWS = 128,
    NCOLUMNS = 32,
    NCELLS = NROWS * NCOLUMNS,
    NDATASETS = 4,
    FILL = -7,
    UNTOUCHED = -9
};
enum selection {
    ROWS,
    COLUMNS,
    INSET,
    STRIDED,
    NONE,
    TWO_POINTS,
    ONE_POINT,
    NSELECTIONS
};
enum layouts {
    MIXED,
    CHUNKED,
    CONTIGUOUS,
    NLAYOUTS
};

static const char *const selection_names[] = {"rows", "columns",    "inset block", "strided blocks",
                                              "none", "two points", "one point"};

struct scenario {
    enum selection selection;
    enum layouts layouts;
    enum transfer_mode mode;
    bool loops, omits;
};

/* The cells of one rank, as a hyperslab or as points. */
struct share {
    hsize_t start[2], stride[2], count[2], block[2];
    size_t npoints;
    hsize_t points[2][2];
};

static struct share
share_of(enum selection selection, hsize_t owner)
{
    const hsize_t n = (hsize_t)nranks, row = NROWS * owner / n, nrows = NROWS * (owner + 1) / n - row;
    const hsize_t column = NCOLUMNS * owner / n, ncolumns = NCOLUMNS * (owner + 1) / n - column;
    struct share share = {{row, 0}, {1, 1}, {nrows, NCOLUMNS}, {1, 1}, 0, {{row + nrows - 1, NCOLUMNS - 1}, {row, 3}}};
    if (selection == COLUMNS)
        return (struct share){.start = {0, column}, .stride = {1, 1}, .count = {NROWS, ncolumns}, .block = {1, 1}};
    if (selection == INSET)
        return (struct share){.start = {row + 1, 2},
                              .stride = {1, 1},
                              .count = {nrows > 2 ? nrows - 2 : 0, NCOLUMNS - 4},
                              .block = {1, 1}};
    if (selection == STRIDED)
        return (struct share){.start = {row, 1}, .stride = {3, 5}, .count = {nrows / 3, 6}, .block = {2, 3}};
    if (selection != ROWS) {
        share.count[0] = 0;
        share.npoints = selection == NONE || !nrows ? 0 : selection == TWO_POINTS ? 2 : 1;
    }
    return share;
}

static bool
share_holds(const struct share *share, size_t cell)
{
    const hsize_t at[2] = {cell / NCOLUMNS, cell % NCOLUMNS};
    bool holds = true;
    for (int d = 0; d < 2; d++)
        holds &= at[d] >= share->start[d] && (at[d] - share->start[d]) / share->stride[d] < share->count[d] &&
                 (at[d] - share->start[d]) % share->stride[d] < share->block[d];
    for (size_t i = 0; i < share->npoints; i++)
        holds |= share->points[i][0] == at[0] && share->points[i][1] == at[1];
    return holds;
}

static hid_t
space_for(const struct share *share)
{
    hid_t space = MUST(H5Screate_simple(2, (hsize_t[]){NROWS, NCOLUMNS}, NULL));
    if (share->npoints)
        MUST(H5Sselect_elements(space, H5S_SELECT_SET, share->npoints, &share->points[0][0]));
    else if (share->count[0] && share->count[1])
        MUST(H5Sselect_hyperslab(space, H5S_SELECT_SET, share->start, share->stride, share->count, share->block));
    else
        MUST(H5Sselect_none(space));
    return space;
}

static int
value_at(int pass, size_t dataset, size_t cell)
{
    return pass * 1000000 + (int)(dataset * 10000 + cell);
}

static bool
leaves_out(const struct scenario *scenario, int who, size_t dataset)
{
    return scenario->omits && who == (nranks > 1) && dataset == NDATASETS - 1;
}

/* d1 has two chunks split by rows and d2 two split by columns; d3 and d4 are contiguous. */
static hid_t
create_dataset(hid_t file, enum layouts layouts, size_t number, hid_t space)
{
    hid_t dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE));
    MUST(H5Pset_fill_value(dcpl, H5T_NATIVE_INT, &(int){FILL}));
    if (layouts == CHUNKED || (layouts == MIXED && number < 2))
        MUST(H5Pset_chunk(dcpl, 2, number % 2 ? (hsize_t[]){NROWS, NCOLUMNS / 2} : (hsize_t[]){NROWS / 2, NCOLUMNS}));
    hid_t dataset = MUST(H5Dcreate2(file, (char[]){'d', (char)('1' + number), 0}, H5T_NATIVE_INT, space, H5P_DEFAULT,
                                    dcpl, H5P_DEFAULT));
    MUST(H5Pclose(dcpl));
    return dataset;
}

static size_t
check_whole(const struct scenario *scenario, hid_t dataset, size_t number)
{
    int values[NCELLS], expected[NCELLS];
    MUST(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    for (size_t cell = 0; cell < NCELLS; cell++)
        expected[cell] = FILL;
    for (int owner = 0; owner < nranks; owner++) {
        const struct share share = share_of(scenario->selection, (hsize_t)owner);
        for (size_t cell = 0; cell < NCELLS && !leaves_out(scenario, owner, number); cell++)
            expected[cell] = share_holds(&share, cell) ? value_at(2, number, cell) : expected[cell];
    }
    size_t nerrors = 0;
    for (size_t cell = 0; cell < NCELLS; cell++)
        nerrors += values[cell] != expected[cell];
    return nerrors;
}

static size_t
run_phase(const struct scenario *scenario, const char *path, bool is_write)
{
    static int values[NDATASETS][NCELLS];
    const struct share mine = share_of(scenario->selection, (hsize_t)rank), nothing = share_of(NONE, 0);
    hid_t file = file_for(path, is_write, false), dxpl = transfer_list(scenario->mode), space = space_for(&mine),
          empty = space_for(&nothing);
    struct call call;
    call_init(&call, NDATASETS);
    for (size_t i = 0; i < NDATASETS; i++) {
        call.datasets[i] = is_write ? create_dataset(file, scenario->layouts, i, space)
                                    : MUST(H5Dopen2(file, (char[]){'d', (char)('1' + i), 0}, H5P_DEFAULT));
        call.file_spaces[i] = call.memory_spaces[i] = leaves_out(scenario, rank, i) ? empty : space;
        call.buffers[i] = values[i];
    }
    /* A loop of collective calls must be as long on every rank, so there the dataset is left out by selecting nothing.
     */
    call.count -= !scenario->loops && leaves_out(scenario, rank, NDATASETS - 1);
    size_t nerrors = 0;
    for (int pass = 1; pass <= 2; pass++) {
        for (size_t i = 0; i < (size_t)NDATASETS * NCELLS; i++)
            values[i / NCELLS][i % NCELLS] = is_write ? value_at(pass, i / NCELLS, i % NCELLS) : UNTOUCHED;
        call_run(&call, is_write, scenario->loops, dxpl);
        for (size_t i = 0; i < (size_t)NDATASETS * NCELLS && !is_write; i++) {
            const bool was_read = share_holds(&mine, i % NCELLS) && !leaves_out(scenario, rank, i / NCELLS);
            nerrors += values[i / NCELLS][i % NCELLS] != (was_read ? value_at(2, i / NCELLS, i % NCELLS) : UNTOUCHED);
        }
    }
    for (size_t i = 0; i < NDATASETS; i++) {
        nerrors += is_write ? 0 : check_whole(scenario, call.datasets[i], i);
        MUST(H5Dclose(call.datasets[i]));
    }
    call_release(&call);
    MUST(H5Sclose(space) | H5Sclose(empty) | H5Pclose(dxpl) | H5Fclose(file));
    return nerrors;
}

static size_t
run_scenario(const struct options *options, const struct scenario *scenario, const char *path)
{
    run_phase(scenario, path, true);
    const size_t nerrors = run_phase(scenario, path, false);
    if (nerrors || (options->is_verbose && rank == 0))
        printf("rank %d: %s, %s datasets, %s, %s%s: %zu wrong values\n", rank, selection_names[scenario->selection],
               (const char *[]){"mixed", "chunked", "contiguous"}[scenario->layouts], mode_name(scenario->mode),
               scenario->loops ? "loop" : "multi", scenario->omits ? ", one left out" : "", nerrors);
    return nerrors;
}

size_t
feature_test(const struct options *options)
{
    size_t nerrors = 0;
    for (enum selection selection = ROWS; selection < NSELECTIONS; selection++) {
        char name[16];
        snprintf(name, sizeof name, "ParaEg%d.h5", (int)selection);
        char *path = path_for(name);
        /* Downwards, so that the file that stays behind is the plainest: mixed layouts, and nothing left out. */
        for (unsigned number = NLAYOUTS * NMODES * 4; number-- > 0;) {
            const struct scenario scenario = {selection, number / (NMODES * 4), number / 4 % NMODES, number & 1,
                                              number & 2};
            if ((!options->has_mode || scenario.mode == options->mode) && (scenario.loops || !options->loops))
                nerrors += run_scenario(options, &scenario, path);
        }
        if (options->deletes_files && rank == 0)
            MUST(unlink(path));
        free(path);
    }
    return nerrors;
}
