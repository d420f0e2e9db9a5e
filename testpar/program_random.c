/*
 * Random programs. The ranks make the same changes, and between them each reads, asks and holds open whatever it likes,
 * without a barrier. Every value must match a model, and no flush may find that the ranks' metadata differ.
 */
#include "parallel.h"

enum {
    NDATASETS = 14,
    NGROUPS = 3,
    NATTRIBUTES = 24,
    MAX_NUMBERS = 6000,
    MAX_TEXTS = 300,
    TEXT_NBYTES = 320
};

enum layout {
    COMPACT,
    CONTIGUOUS,
    CHUNKED,
    DEFLATED,
    DEFLATED_EARLY,
    NLAYOUTS
};

/* Texts stand for the numbers that they begin with. 0 is an element never written, or no attribute. */
static struct dataset {
    bool exists, has_texts;
    enum layout layout;
    unsigned group;
    hsize_t count;
    int values[MAX_NUMBERS], attributes[NATTRIBUTES];
} datasets[NDATASETS];

static hid_t file, fapl, collective, text_type, held[NDATASETS];
static uint64_t common_seed, own_seed;

static unsigned
common(uint64_t bound)
{
    return (unsigned)random_below(&common_seed, bound);
}

static unsigned
own(uint64_t bound)
{
    return (unsigned)random_below(&own_seed, bound);
}

struct name {
    char text[32];
};

static struct name
name_of(char letter, unsigned number)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "%c%u", letter, number);
    return name;
}

static struct name
path_of(const struct dataset *dataset)
{
    struct name name;
    snprintf(name.text, sizeof name.text, "g%u/d%d", dataset->group, (int)(dataset - datasets));
    return name;
}

static hid_t
open_dataset(const struct dataset *dataset)
{
    return OK(H5Dopen2(file, path_of(dataset).text, H5P_DEFAULT));
}

static char *
text_for(int value, char *out)
{
    snprintf(out, TEXT_NBYTES, "%-*d", value % 7 ? 0 : value % 300, value);
    return out;
}

static int
take_number(char *text)
{
    int value = text ? (int)strtol(text, NULL, 10) : 0;
    free(text);
    return value;
}

static void
check_values(const struct dataset *dataset, hid_t id, hid_t dxpl)
{
    static int numbers[MAX_NUMBERS];
    char *texts[MAX_TEXTS];
    OK(dataset->has_texts ? H5Dread(id, text_type, H5S_ALL, H5S_ALL, dxpl, texts)
                          : H5Dread(id, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, dxpl, numbers));
    for (hsize_t i = 0; i < dataset->count; i++)
        assert_int_equal(dataset->has_texts ? take_number(texts[i]) : numbers[i], dataset->values[i]);
}

/* Attributes with odd numbers are texts. */
static herr_t
check_attribute(hid_t id, const char *name, const H5A_info_t *info __attribute__((unused)), void *unseen)
{
    const long number = strtol(name + 1, NULL, 10);
    hid_t attribute = OK(H5Aopen(id, name, H5P_DEFAULT));
    char *text = NULL;
    int value = 0, *wanted = (int *)unseen + number;
    OK(number % 2 ? H5Aread(attribute, text_type, &text) : H5Aread(attribute, H5T_NATIVE_INT, &value));
    assert_int_equal(value + take_number(text), *wanted);
    *wanted = 0;
    return H5Aclose(attribute);
}

static void
check_attributes(const struct dataset *dataset, hid_t id)
{
    int unseen[NATTRIBUTES];
    memcpy(unseen, dataset->attributes, sizeof unseen);
    OK(H5Aiterate2(id, H5_INDEX_NAME, (H5_iter_order_t)own(H5_ITER_N), NULL, check_attribute, unseen));
    assert_memory_equal(unseen, (int[NATTRIBUTES]){0}, sizeof unseen);
}

static void
hold(unsigned index, hid_t id)
{
    if (held[index])
        OK(H5Dclose(held[index]));
    held[index] = id;
}

static herr_t
pass_by(hid_t id __attribute__((unused)), const char *name __attribute__((unused)),
        const H5O_info2_t *info __attribute__((unused)), void *data __attribute__((unused)))
{
    return 0;
}

static void
look_alone(void)
{
    const unsigned index = own(NDATASETS), way = own(9);
    const struct dataset *dataset = &datasets[index];
    if (way < 2 || !dataset->exists) {
        hold(index, way == 0 && dataset->exists ? open_dataset(dataset) : 0);
        return;
    }
    hid_t id = open_dataset(dataset);
    if (way == 2)
        check_attributes(dataset, id);
    else if (way == 3)
        OK(H5Ovisit3(file, H5_INDEX_NAME, (H5_iter_order_t)own(H5_ITER_N), pass_by, NULL, H5O_INFO_ALL));
    else if (way == 4 && dataset->layout >= CHUNKED)
        OK(H5Dget_num_chunks(id, H5S_ALL, &(hsize_t){0}));
    else if (way == 5)
        OK(H5Oget_native_info(id, &(H5O_native_info_t){0}, H5O_NATIVE_INFO_ALL) | H5Fget_freespace(file));
    else
        check_values(dataset, id, H5P_DEFAULT);
    OK(H5Dclose(id));
}

static hsize_t
random_count(const struct dataset *dataset)
{
    return common(dataset->has_texts || dataset->layout == COMPACT || common(2) ? MAX_TEXTS : MAX_NUMBERS);
}

static void
create(struct dataset *dataset)
{
    *dataset = (struct dataset){.exists = true, .has_texts = common(3) == 0};
    dataset->layout = (enum layout)common(NLAYOUTS);
    dataset->group = common(NGROUPS);
    dataset->count = 1 + random_count(dataset);
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    if (dataset->layout == COMPACT)
        OK(H5Pset_layout(dcpl, H5D_COMPACT));
    if (dataset->layout >= CHUNKED)
        OK(H5Pset_chunk(dcpl, 1, &(hsize_t){1 + common(common(2) ? 40 : 700)}));
    if (dataset->layout >= DEFLATED)
        OK(H5Pset_deflate(dcpl, 1));
    if (dataset->layout == DEFLATED_EARLY)
        OK(H5Pset_alloc_time(dcpl, H5D_ALLOC_TIME_EARLY));
    if (common(2))
        OK(H5Pset_attr_creation_order(dcpl, H5P_CRT_ORDER_TRACKED | H5P_CRT_ORDER_INDEXED));
    OK(H5Pset_fill_time(dcpl, H5D_FILL_TIME_ALLOC));
    hid_t space =
        OK(H5Screate_simple(1, &dataset->count, dataset->layout >= CHUNKED ? &(hsize_t){H5S_UNLIMITED} : NULL));
    hid_t type = dataset->has_texts ? text_type : common(2) ? H5T_STD_I32BE : H5T_STD_I32LE;
    OK(H5Dclose(OK(H5Dcreate2(file, path_of(dataset).text, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT))));
    OK(H5Sclose(space) | H5Pclose(dcpl));
}

static void
resize(struct dataset *dataset, hid_t id)
{
    dataset->count = random_count(dataset);
    OK(H5Dset_extent(id, &dataset->count));
    memset(dataset->values + dataset->count, 0, (MAX_NUMBERS - dataset->count) * sizeof *dataset->values);
}

static void
change_attribute(struct dataset *dataset, hid_t id)
{
    const unsigned number = common(NATTRIBUTES);
    const struct name name = name_of('a', number);
    int *value = &dataset->attributes[number];
    if (*value && common(2)) {
        OK(H5Adelete(id, name.text));
        *value = 0;
        return;
    }
    hid_t type = number % 2 ? text_type : H5T_NATIVE_INT, space = OK(H5Screate(H5S_SCALAR));
    hid_t attribute = OK(*value ? H5Aopen(id, name.text, H5P_DEFAULT)
                                : H5Acreate2(id, name.text, type, space, H5P_DEFAULT, H5P_DEFAULT));
    *value = 1 + (int)common(99999);
    const char *text = text_for(*value, (char[TEXT_NBYTES]){0});
    OK(H5Awrite(attribute, type, number % 2 ? (const void *)&text : value));
    OK(H5Aclose(attribute) | H5Sclose(space));
}

union share {
    int numbers[MAX_NUMBERS];
    struct {
        char *texts[MAX_TEXTS], letters[MAX_TEXTS][TEXT_NBYTES];
    };
};

/* Blocks of a range go to the ranks in turn, and in some writes also to nobody. Returns this rank's selection. */
static hid_t
deal_blocks(struct dataset *dataset, union share *share)
{
    const bool is_whole = common(2);
    const hsize_t start = is_whole ? 0 : common(dataset->count);
    const hsize_t end = is_whole ? dataset->count : start + 1 + common(dataset->count - start);
    const unsigned length = 1 + common(common(2) ? 5 : 500), ntakers = (unsigned)nranks + common(2);
    hid_t space = OK(H5Screate_simple(1, &dataset->count, NULL));
    OK(H5Sselect_none(space));
    for (hsize_t i = start, shift = common(ntakers), count = 0; i < end; i++) {
        const int taker = (int)((i / length + shift) % ntakers);
        if (taker < nranks)
            dataset->values[i] = 1 + (int)common(999999);
        if (taker != rank)
            continue;
        if (dataset->has_texts)
            share->texts[count] = text_for(dataset->values[i], share->letters[count]);
        else
            share->numbers[count] = dataset->values[i];
        count++;
        OK(H5Sselect_hyperslab(space, H5S_SELECT_OR, &i, NULL, &(hsize_t){1}, NULL));
    }
    return space;
}

static void
write_some(void)
{
    static union share shares[NDATASETS];
    hid_t ids[NDATASETS], types[NDATASETS], blocks[NDATASETS], spaces[NDATASETS];
    const void *buffers[NDATASETS];
    size_t count = 0;
    for (struct dataset *dataset = datasets; dataset < datasets + NDATASETS; dataset++) {
        if (!dataset->exists || !dataset->count || common(3))
            continue;
        spaces[count] = deal_blocks(dataset, &shares[count]);
        if (!H5Sget_select_npoints(spaces[count]) && own(2)) {
            OK(H5Sclose(spaces[count]));
            continue;
        }
        ids[count] = open_dataset(dataset);
        types[count] = dataset->has_texts ? text_type : H5T_NATIVE_INT;
        blocks[count] = H5S_BLOCK;
        buffers[count] = &shares[count];
        count++;
    }
    OK(H5Dwrite_multi(count, ids, types, blocks, spaces, collective, buffers));
    while (count--)
        OK(H5Dclose(ids[count]) | H5Sclose(spaces[count]));
}

static void
reopen(unsigned flags, hid_t access)
{
    for (unsigned i = 0; i < NDATASETS; i++)
        hold(i, 0);
    OK(H5Fclose(file));
    file = OK(H5Fopen("program.h5", flags, access));
}

static void
use_together(struct dataset *dataset, unsigned way)
{
    hid_t id = open_dataset(dataset);
    if (way < 3 && dataset->layout >= CHUNKED)
        resize(dataset, id);
    else if (way < 5)
        check_values(dataset, id, collective);
    else
        for (unsigned count = 1 + common(6); count--;)
            change_attribute(dataset, id);
    OK(H5Dclose(id));
}

static void
change_together(void)
{
    struct dataset *dataset = &datasets[common(NDATASETS)];
    const struct dataset *other = &datasets[common(NDATASETS)];
    const struct name path = path_of(dataset);
    const unsigned way = common(24);
    if (!dataset->exists && other->exists && way < 6) {
        *dataset = *other;
        OK(H5Ocopy(file, path_of(other).text, file, path_of(dataset).text, H5P_DEFAULT, H5P_DEFAULT));
    } else if (!dataset->exists) {
        create(dataset);
    } else if (way < 10) {
        use_together(dataset, way);
    } else if (way < 19) {
        write_some();
    } else if (way < 21) {
        OK(H5Ldelete(file, path.text, H5P_DEFAULT));
        dataset->exists = false;
    } else if (way == 21) {
        dataset->group = (dataset->group + 1) % NGROUPS;
        OK(H5Lmove(file, path.text, file, path_of(dataset).text, H5P_DEFAULT, H5P_DEFAULT));
    } else if (way == 22 || common(3)) {
        OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    } else {
        reopen(H5F_ACC_RDWR, fapl);
    }
}

static void
create_file(uint64_t seed)
{
    hid_t fcpl = OK(H5Pcreate(H5P_FILE_CREATE));
    if (seed % 5 == 3)
        OK(H5Pset_file_space_strategy(fcpl, H5F_FSPACE_STRATEGY_PAGE, true, 1));
    if (seed % 5 == 4) {
        OK(H5Pset_shared_mesg_nindexes(fcpl, 1));
        OK(H5Pset_shared_mesg_index(fcpl, 0, H5O_SHMESG_ALL_FLAG, 8));
    }
    OK(H5Pset_libver_bounds(fapl, seed % 2 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
    file = OK(H5Fcreate("program.h5", H5F_ACC_TRUNC, fcpl, fapl));
    OK(H5Pclose(fcpl));
    for (unsigned i = 0; i < NGROUPS; i++)
        OK(H5Gclose(OK(H5Gcreate2(file, name_of('g', i).text, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
    memset(datasets, 0, sizeof datasets);
}

static void
run_program(uint64_t seed)
{
    common_seed = seed;
    own_seed = 1000 * seed + (uint64_t)rank;
    create_file(seed);
    for (int step = 0; step < 200; step++) {
        change_together();
        for (unsigned count = own(4); count--;)
            look_alone();
    }
    reopen(H5F_ACC_RDONLY, H5P_DEFAULT);
    for (const struct dataset *dataset = datasets; dataset < datasets + NDATASETS; dataset++) {
        if (!dataset->exists)
            continue;
        hid_t id = open_dataset(dataset);
        check_values(dataset, id, H5P_DEFAULT);
        check_attributes(dataset, id);
        OK(H5Dclose(id));
    }
    OK(H5Fclose(file));
    MPI_Barrier(MPI_COMM_WORLD);
}

TEST(ranks_may_read_what_they_like_between_changes)
{
    const char *nseeds = getenv("TEST_SEEDS");
    fapl = parallel_access(MPI_COMM_WORLD);
    collective = collective_transfer();
    OK(H5Tset_size(text_type = OK(H5Tcopy(H5T_C_S1)), H5T_VARIABLE));
    for (uint64_t seed = 0; seed < (nseeds ? strtoull(nseeds, NULL, 10) : 5); seed++)
        run_program(seed);
    OK(H5Tclose(text_type) | H5Pclose(collective) | H5Pclose(fapl));
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(ranks_may_read_what_they_like_between_changes)};
PARALLEL_MAIN(tests)
