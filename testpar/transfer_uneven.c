/* Collective transfers in which stock loses data, hangs or refuses. */
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "fixture.h"

static hid_t file, dxpl, mine;
static int values[4][BLOCK];

static int
set_up(void **state __attribute__((unused)))
{
    file = parallel_create("uneven.h5");
    dxpl = collective_transfer();
    mine = select_my_block(BLOCK);
    return 0;
}

static int
tear_down(void **state __attribute__((unused)))
{
    return H5Pclose(dxpl) | H5Sclose(mine);
}

/* The nth buffer, filled so that the dataset will hold 1000 * (n + 1) + i. */
static H5D_rw_multi_t
my_record(hid_t dataset, int n)
{
    return (H5D_rw_multi_t){dataset, mine, H5T_NATIVE_INT, H5S_BLOCK, {fill_my_block(values[n], 1000 * (n + 1))}};
}

TEST(ranks_list_different_compressed_datasets)
{
    hid_t a = make_dataset(file, "a", FILTERED), b = make_dataset(file, "b", FILTERED),
          c = make_dataset(file, "c", FILTERED);
    H5D_rw_multi_t records[] = {my_record(rank % 2 ? a : b, !(rank % 2)), my_record(rank % 2 ? b : a, rank % 2),
                                my_record(c, 2)};
    /* The first rank does not even have the third open. */
    if (rank == 0)
        OK(H5Dclose(c));
    OK(H5Dwrite_multi(dxpl, rank ? 3 : 2, records));
    close_all(file);
    assert_stored("uneven.h5", "a", 1000, 0);
    assert_stored("uneven.h5", "b", 2000, 0);
    assert_stored("uneven.h5", "c", 3000, 1);
}

TEST(ranks_write_different_parts_of_a_compact_dataset)
{
    H5D_rw_multi_t together = my_record(make_dataset(file, "a", COMPACT), 0),
                   apart = my_record(make_dataset(file, "b", COMPACT), 1);
    OK(H5Dwrite_multi(dxpl, 1, &together));
    hid_t next = select_range((hsize_t)nranks * BLOCK, (hsize_t)(rank + 1) % (hsize_t)nranks * BLOCK, 1);
    OK(H5Dread(together.dset_id, H5T_NATIVE_INT, H5S_BLOCK, next, H5P_DEFAULT, values[2]));
    assert_int_equal(values[2][0], 1000 + (rank + 1) % nranks * BLOCK);
    OK(H5Dwrite_multi(H5P_DEFAULT, 1, &apart));
    OK(H5Dclose(apart.dset_id) | H5Sclose(next));
    hid_t again = OK(H5Dopen2(file, "b", H5P_DEFAULT));
    OK(H5Dread(again, H5T_NATIVE_INT, H5S_BLOCK, mine, H5P_DEFAULT, values[2]));
    assert_memory_equal(values[2], values[1], sizeof values[1]);
    OK(H5Dclose(again));
    close_all(file);
    assert_stored("uneven.h5", "a", 1000, 0);
    assert_stored("uneven.h5", "b", 2000, 0);
}

TEST(the_later_write_to_a_compact_dataset_wins_and_is_copied)
{
    hid_t together = make_dataset(file, "a", COMPACT), apart = make_dataset(file, "b", COMPACT);
    int *all = calloc((size_t)nranks * BLOCK, sizeof *all);
    OK(H5Dwrite(together, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, all));
    OK(H5Dwrite(together, H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, fill_my_block(values[0], 1000)));
    OK(H5Dwrite(apart, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, all));
    MPI_Barrier(MPI_COMM_WORLD);
    usleep(1000);
    for (int i = 0; i < nranks * BLOCK; i++)
        all[i] = 2000 + i;
    if (rank == 0)
        OK(H5Dwrite(apart, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, all));
    OK(H5Ocopy(file, "b", file, "c", H5P_DEFAULT, H5P_DEFAULT));
    free(all);
    close_all(file);
    assert_stored("uneven.h5", "a", 1000, 0);
    assert_stored("uneven.h5", "b", 2000, 0);
    assert_stored("uneven.h5", "c", 2000, 0);
}

TEST(an_edge_chunk_of_strings_keeps_its_fill_value)
{
    const hsize_t total = 5 * (hsize_t)nranks;
    const char *fill = "none", *strings[5] = {"a", "b", "c", "d", "e"};
    hid_t type = OK(H5Tcopy(H5T_C_S1)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), block = select_my_block(5);
    hid_t space = OK(H5Screate_simple(1, &total, (hsize_t[]){H5S_UNLIMITED})),
          last = select_range(total + 1, total - 1, 2);
    OK(H5Tset_size(type, H5T_VARIABLE));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){4}) | H5Pset_deflate(dcpl, 1) | H5Pset_fill_value(dcpl, type, &fill));
    hid_t dataset = OK(H5Dcreate2(file, "a", type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Dwrite(dataset, type, H5S_BLOCK, block, dxpl, strings));
    OK(H5Dset_extent(dataset, (hsize_t[]){total + 1}));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    char *read_back[2];
    OK(H5Dread(dataset, type, H5S_BLOCK, last, dxpl, read_back));
    assert_string_equal(read_back[0], "e");
    assert_string_equal(read_back[1], fill);
    OK(H5free_memory(read_back[0]) | H5free_memory(read_back[1]));
    OK(H5Tclose(type) | H5Pclose(dcpl) | H5Sclose(block) | H5Sclose(space) | H5Sclose(last));
    close_all(file);
}

TEST(one_rank_closes_the_library_between_files)
{
    for (int round = 0; round < 2; round++) {
        H5D_rw_multi_t record = my_record(make_dataset(file, "a", CHUNKED), round);
        OK(H5Dwrite_multi(dxpl, 1, &record));
        close_all(file);
        assert_stored("uneven.h5", "a", 1000 * (round + 1), 0);
        OK(tear_down(NULL));
        if (rank == 0)
            OK(H5close());
        OK(set_up(NULL));
    }
    OK(H5Fclose(file));
}

static bool dawdles;

/* Leaves time for another rank's write to fall between the reading of a hole and its rewriting. */
int
MPI_File_read_at(MPI_File handle, MPI_Offset offset, void *bytes, int count, MPI_Datatype type, MPI_Status *status)
{
    int result = PMPI_File_read_at(handle, offset, bytes, count, type, status);
    if (dawdles)
        usleep(20000);
    return result;
}

/* The first rank writes everything in one run, and the others every third of the same values. */
TEST(holes_between_small_pieces_keep_an_overlapping_long_run)
{
    enum {
        COUNT = 120000
    };
    static int all[COUNT], read_back[COUNT];
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){COUNT}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "a", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    if (rank)
        OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0}, (hsize_t[]){3}, (hsize_t[]){COUNT / 3}, NULL));
    for (int pass = 1; pass <= 3; pass++) {
        for (int i = 0; i < COUNT; i++)
            all[i] = pass + i;
        dawdles = rank > 0;
        OK(H5Dwrite(dataset, H5T_NATIVE_INT, space, space, dxpl, all));
        dawdles = false;
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, dxpl, read_back));
        assert_true(memcmp(all, read_back, sizeof all) == 0);
    }
    OK(H5Sclose(space));
    close_all(file);
}

TEST(chunks_that_a_serial_program_left_out_are_allocated_by_a_collective_write)
{
    OK(H5Fclose(file));
    if (rank == 0) {
        hid_t serial = OK(H5Fcreate("uneven.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
        H5D_rw_multi_t record = my_record(make_dataset(serial, "partly", CHUNKED), 3);
        make_dataset(serial, "never", CHUNKED);
        OK(H5Dwrite_multi(H5P_DEFAULT, 1, &record));
        close_all(serial);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    file = parallel_open("uneven.h5", H5F_ACC_RDWR);
    if (rank == 0)
        OK(H5Dclose(OK(H5Dopen2(file, "partly", H5P_DEFAULT))));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    H5D_rw_multi_t partly = my_record(OK(H5Dopen2(file, "partly", H5P_DEFAULT)), 0),
                   never = my_record(OK(H5Dopen2(file, "never", H5P_DEFAULT)), 1);
    if (rank == 1)
        FAILS_WITH(H5Dwrite_multi(H5P_DEFAULT, 1, &partly), "make the first write to it collective");
    OK(H5Dwrite_multi(dxpl, rank == 0, &partly));
    OK(H5Dwrite_multi(H5P_DEFAULT, 1, &partly) | H5Dwrite_multi(H5P_DEFAULT, 1, &never));
    close_all(file);
    assert_stored("uneven.h5", "partly", 1000, 0);
    assert_stored("uneven.h5", "never", 2000, 0);
}

TEST(a_bad_argument_on_one_rank_fails_on_all_and_writes_nothing)
{
    static const char *const causes[] = {"dataset", "different numbers of elements", "buffer is NULL", "not within",
                                         "datatype"};
    hid_t a = make_dataset(file, "a", CONTIGUOUS), b = make_dataset(file, "b", FILTERED);
    hid_t too_few = OK(H5Screate_simple(1, (hsize_t[]){BLOCK - 1}, NULL)),
          outside = select_range((hsize_t)nranks * BLOCK, (hsize_t)nranks * BLOCK - 1, BLOCK);
    char culprit[32];
    snprintf(culprit, sizeof culprit, "rank %d", nranks - 1);
    for (size_t fault = 0; fault < COUNT_OF(causes); fault++) {
        H5D_rw_multi_t records[] = {my_record(a, 0), my_record(b, 1)}, *bad = &records[1];
        if (rank == nranks - 1)
            *bad = (H5D_rw_multi_t){fault == 0 ? too_few : b,
                                    fault == 3 ? outside : mine,
                                    fault == 4 ? -1 : H5T_NATIVE_INT,
                                    fault == 1 ? too_few : H5S_BLOCK,
                                    {fault == 2 ? NULL : values[1]}};
        FAILS_WITH(H5Dwrite_multi(dxpl, 2, records), causes[fault]);
        assert_true(check_error_mentions("entry 1") && (nranks == 1 || check_error_mentions(culprit)));
        FAILS_WITH(H5Dread_multi(dxpl, 2, records), causes[fault]);
    }
    /* With no valid dataset at all, the ranks of the open files are meant. */
    FAILS(H5Dwrite(rank == nranks - 1 ? -1 : a, H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, values[0]));
    hid_t other = parallel_create("other.h5");
    FAILS(H5Dwrite(rank == nranks - 1 ? -1 : a, H5T_NATIVE_INT, H5S_BLOCK, mine, dxpl, values[0]));
    H5D_rw_multi_t record = my_record(b, 1);
    FAILS(H5Dread_multi(dxpl, 1, rank == nranks - 1 ? NULL : &record));
    OK(H5Fclose(other));
    OK(H5Sclose(too_few) | H5Sclose(outside));
    close_all(file);
    assert_stored("uneven.h5", "a", 0, nranks);
    assert_stored("uneven.h5", "b", 0, nranks);
}

TEST(a_rank_with_no_datasets_takes_part)
{
    H5D_rw_multi_t records[] = {my_record(make_dataset(file, "a", CHUNKED), 0),
                                my_record(make_dataset(file, "b", FILTERED), 1)};
    OK(rank ? H5Dwrite_multi(dxpl, 2, records) : H5Dwrite_multi(0, NULL, NULL, NULL, NULL, dxpl, NULL));
    OK(H5Dread_multi(dxpl, rank ? 2 : 0, records));
    /* It finds the others with more files open too, of the same ranks or of its own. */
    hid_t other = parallel_create("other.h5"), fapl = parallel_access(MPI_COMM_SELF);
    hid_t own = rank ? H5I_INVALID_HID : OK(H5Fcreate("own.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    H5D_rw_multi_t record = my_record(make_dataset(other, "c", FILTERED), 2);
    OK(H5Dwrite_multi(dxpl, rank ? 1 : 0, &record));
    OK(H5Dwrite_multi(dxpl, 0, NULL));
    OK(H5Pclose(fapl) | (rank ? 0 : H5Fclose(own)));
    close_all(other);
    assert_stored("other.h5", "c", 3000, 1);
    close_all(file);
    assert_stored("uneven.h5", "a", 1000, 1);
    assert_stored("uneven.h5", "b", 2000, 1);
}

TEST(a_compressed_write_converts_beside_a_compact_dataset)
{
    H5D_rw_multi_t records[] = {my_record(make_dataset_of(file, "a", FILTERED, H5T_IEEE_F64BE, BLOCK), 0),
                                my_record(make_dataset(file, "b", COMPACT), 1)};
    OK(H5Pset_data_transform(dxpl, "x + 5") | H5Dwrite_multi(dxpl, 2, records));
    close_all(file);
    assert_stored("uneven.h5", "a", 1005, 0);
    assert_stored("uneven.h5", "b", 2005, 0);
}

TEST(one_dataset_twice_and_two_files_in_one_call)
{
    hid_t other = parallel_create("other.h5"), twice = make_dataset(file, "a", FILTERED);
    const hsize_t total = (hsize_t)nranks * BLOCK, start = (hsize_t)rank * BLOCK;
    H5D_rw_multi_t records[] = {my_record(make_dataset(other, "c", CHUNKED), 2), my_record(twice, 0),
                                my_record(make_dataset(other, "b", CONTIGUOUS), 1), my_record(twice, 0)};
    records[1].dset_space_id = select_range(total, start, 30);
    records[3].dset_space_id = select_range(total, start + 30, BLOCK - 30);
    records[3].u.wbuf = values[0] + 30;
    /* The first rank names only one of the files. */
    H5D_rw_multi_t one_file[] = {records[1], records[3]};
    OK(rank ? H5Dwrite_multi(dxpl, 4, records) : H5Dwrite_multi(dxpl, 2, one_file));
    memset(values, 0, sizeof values);
    OK(H5Dread_multi(dxpl, 4, records));
    assert_memory_equal(values[0], fill_my_block(values[3], 1000), sizeof values[0]);
    assert_int_equal(values[1][7], rank ? 2007 + rank * BLOCK : 0);
    OK(H5Sclose(records[1].dset_space_id) | H5Sclose(records[3].dset_space_id));
    close_all(file);
    close_all(other);
    assert_stored("uneven.h5", "a", 1000, 0);
    assert_stored("other.h5", "b", 2000, 1);
    assert_stored("other.h5", "c", 3000, 1);
}

static char *
text_of(int element, int pass, char *text)
{
    const int length = element % 50 == 49 ? 5000 : element % 9;
    memset(text, 'a' + (element + pass) % 26, (size_t)length);
    text[length] = '\0';
    return text;
}

static void
check_strings(const char *name)
{
    static char text[5001], word[5010];
    hid_t dataset = OK(H5Dopen2(file, name, H5P_DEFAULT)), type = OK(H5Dget_type(dataset));
    char **strings = calloc((size_t)nranks * BLOCK, sizeof *strings);
    OK(H5Dread(dataset, type, H5S_ALL, H5S_ALL, dxpl, strings));
    FILE *dump = rank == 0 && H5Fget_obj_count(file, H5F_OBJ_DATASET) == 1 ? stock_dump("uneven.h5", name) : NULL;
    for (int i = 0; i < nranks * BLOCK; i++) {
        assert_string_equal(strings[i], text_of(i, 1, text));
        H5free_memory(strings[i]);
        if (dump) {
            assert_int_equal(fscanf(dump, " %5009[^, \n]%*[, \n]", word), 1);
            assert_true(strlen(word) == strlen(text) + 2 && memcmp(word + 1, text, strlen(text)) == 0);
        }
    }
    if (dump)
        fclose(dump);
    free(strings);
    OK(H5Tclose(type) | H5Dclose(dataset));
}

TEST(variable_length_data_is_written_collectively)
{
    static char texts[BLOCK][5001];
    char *strings[BLOCK];
    hvl_t sequences[BLOCK], read_back[BLOCK];
    hid_t string = OK(H5Tcopy(H5T_C_S1)), sequence = OK(H5Tvlen_create(H5T_NATIVE_INT));
    OK(H5Tset_size(string, H5T_VARIABLE));
    H5D_rw_multi_t records[] = {
        {make_dataset_of(file, "filtered", FILTERED, string, BLOCK), mine, string, H5S_BLOCK, {strings}},
        {make_dataset_of(file, "contiguous", CONTIGUOUS, string, BLOCK), mine, string, H5S_BLOCK, {strings}},
        {make_dataset_of(file, "compact", COMPACT, string, BLOCK), mine, string, H5S_BLOCK, {strings}},
        {make_dataset_of(file, "sequences", CHUNKED, sequence, BLOCK), mine, sequence, H5S_BLOCK, {sequences}},
    };
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < BLOCK; i++) {
            strings[i] = text_of(rank * BLOCK + i, pass, texts[i]);
            sequences[i] = (hvl_t){(size_t)i, fill_my_block(values[0], pass)};
        }
        OK(H5Dwrite_multi(dxpl, COUNT_OF(records), records));
    }
    check_strings("contiguous");
    check_strings("filtered");
    if (nranks > 1)
        FAILS_WITH(H5Dwrite_multi(H5P_DEFAULT, 1, &records[1]), "H5FD_MPIO_COLLECTIVE");
    close_all(file);
    file = parallel_open("uneven.h5", H5F_ACC_RDONLY);
    check_strings("contiguous");
    check_strings("filtered");
    check_strings("compact");
    OK(H5Dread(OK(H5Dopen2(file, "sequences", H5P_DEFAULT)), sequence, H5S_BLOCK, mine, dxpl, read_back));
    for (size_t i = 0; i < BLOCK; i++) {
        assert_true(read_back[i].len == i && (!i || memcmp(read_back[i].p, values[0], i * sizeof(int)) == 0));
        H5free_memory(read_back[i].p);
    }
    OK(H5Tclose(string) | H5Tclose(sequence));
    close_all(file);
}

TEST(an_independent_compressed_write_needs_a_single_rank)
{
    H5D_rw_multi_t record = my_record(make_dataset(file, "a", FILTERED), 0);
    if (nranks > 1)
        FAILS_WITH(H5Dwrite_multi(H5P_DEFAULT, 1, &record), "H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE)");
    close_all(file);
    if (rank == nranks - 1) {
        hid_t fapl = parallel_access(MPI_COMM_SELF), alone = OK(H5Fopen("uneven.h5", H5F_ACC_RDWR, fapl));
        record.dset_id = OK(H5Dopen2(alone, "a", H5P_DEFAULT));
        OK(H5Dwrite_multi(H5P_DEFAULT, 1, &record) | H5Pclose(fapl));
        close_all(alone);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    assert_stored("uneven.h5", "a", 1000, nranks - 1);
}

/* In KiB, since the last call. */
static long
peak_memory(void)
{
    long peak = -1;
    FILE *status = fopen("/proc/self/status", "r"), *reset = fopen("/proc/self/clear_refs", "w");
    assert_true(status && reset);
    for (char line[256]; fgets(line, sizeof line, status);)
        if (strncmp(line, "VmHWM:", 6) == 0)
            peak = strtol(line + 6, NULL, 10);
    fputs("5", reset);
    fclose(reset);
    fclose(status);
    return peak;
}

static void
assert_memory_is_bounded(hid_t dataset, hid_t space, hid_t type, void *buffer, long most_mib)
{
    peak_memory();
    const long before = peak_memory();
    OK(H5Dwrite(dataset, type, H5S_BLOCK, space, dxpl, buffer));
    OK(H5Dread(dataset, type, H5S_BLOCK, space, dxpl, buffer));
    H5D_mpio_actual_io_mode_t mode;
    OK(H5Pget_mpio_actual_io_mode(dxpl, &mode));
    assert_int_not_equal(mode, H5D_MPIO_NO_COLLECTIVE);
#ifdef __SANITIZE_ADDRESS__
    most_mib *= 20;
#endif
    assert_in_range(peak_memory() - before + 1024, 0, 1024 * most_mib);
    OK(H5Sclose(space));
}

TEST(large_conversions_and_many_chunks_take_bounded_memory)
{
    enum {
        NCONVERTED = 12 << 20,
        NCHUNKS = 16000,
        CHUNK = 64
    };
    /* Between nodes, the window and MPI-IO's own collective buffer are 16 MiB each. */
    const long most_mib = getenv("MPIR_CVAR_NUM_CLIQUES") ? 72 : 24;
    float *floats = calloc(NCONVERTED, sizeof *floats);
    for (size_t i = 0; i < NCONVERTED; i++)
        floats[i] = (float)(i % 9973 + (size_t)rank);
    hid_t wide = make_dataset_of(file, "wide", CONTIGUOUS, H5T_IEEE_F64LE, NCONVERTED);
    assert_memory_is_bounded(wide, select_my_block(NCONVERTED), H5T_NATIVE_FLOAT, floats, most_mib);

    const hsize_t block = NCHUNKS * CHUNK / (hsize_t)nranks, total = block * (hsize_t)nranks;
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), space = OK(H5Screate_simple(1, &total, NULL));
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){CHUNK}));
    hid_t many = OK(H5Dcreate2(file, "many", H5T_NATIVE_FLOAT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){(hsize_t)rank}, (hsize_t[]){(hsize_t)nranks}, &block,
                           NULL));
    assert_memory_is_bounded(many, space, H5T_NATIVE_FLOAT, floats, most_mib);
    for (size_t i = 0; i < NCONVERTED; i++)
        if (floats[i] != (float)(i % 9973 + (size_t)rank))
            fail_msg("element %zu is %g", i, floats[i]);
    free(floats);
    OK(H5Pclose(dcpl));
    close_all(file);
}

TEST(an_io_error_on_one_rank_is_an_error_on_all)
{
    enum {
        LONG_BLOCK = 1 << 16
    };
    hid_t dataset = make_dataset_of(file, "a", CONTIGUOUS, H5T_NATIVE_INT, LONG_BLOCK),
          block = select_my_block(LONG_BLOCK);
    int *data = calloc(LONG_BLOCK, sizeof *data);
    /* Each rank makes its own requests, so that the limit is sure to meet one. */
    OK(H5Pset_dxpl_mpio_collective_opt(dxpl, H5FD_MPIO_INDIVIDUAL_IO));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    if (rank == nranks - 1)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, usual.rlim_max});
    FAILS(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, block, dxpl, data));
    assert_true(nranks == 1 || check_error_mentions("failed on rank"));
    setrlimit(RLIMIT_FSIZE, &usual);
    OK(H5Dclose(dataset) | H5Sclose(block));
    FAILS(H5Fclose(file));
    free(data);
}

/* The second rank cannot join the write before it has the message, and the first must go on sending it meanwhile. */
TEST(a_message_in_flight_advances_during_a_collective_write)
{
    enum {
        NVALUES = 1 << 20
    };
    static int message[2 * NVALUES];
    H5D_rw_multi_t record = my_record(make_dataset(file, "a", CONTIGUOUS), 0);
    OK(H5Dwrite_multi(dxpl, 1, &record));
    MPI_Datatype alternate;
    MPI_Type_vector(NVALUES, 1, 2, MPI_INT, &alternate);
    MPI_Type_commit(&alternate);
    message[2 * NVALUES - 2] = rank == 0;
    if (rank == 1)
        MPI_Recv(message, 1, alternate, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Request request;
    MPI_Isend(message, 1, alternate, rank == 0 && nranks > 1 ? 1 : MPI_PROC_NULL, 0, MPI_COMM_WORLD, &request);
    OK(H5Dwrite_multi(dxpl, 1, &record));
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Type_free(&alternate);
    assert_int_equal(message[2 * NVALUES - 2], rank < 2);
    close_all(file);
    assert_stored("uneven.h5", "a", 1000, 0);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test_setup_teardown(a_message_in_flight_advances_during_a_collective_write, set_up, tear_down),
    cmocka_unit_test_setup_teardown(ranks_list_different_compressed_datasets, set_up, tear_down),
    cmocka_unit_test_setup_teardown(ranks_write_different_parts_of_a_compact_dataset, set_up, tear_down),
    cmocka_unit_test_setup_teardown(the_later_write_to_a_compact_dataset_wins_and_is_copied, set_up, tear_down),
    cmocka_unit_test_setup_teardown(an_edge_chunk_of_strings_keeps_its_fill_value, set_up, tear_down),
    cmocka_unit_test_setup_teardown(one_rank_closes_the_library_between_files, set_up, tear_down),
    cmocka_unit_test_setup_teardown(holes_between_small_pieces_keep_an_overlapping_long_run, set_up, tear_down),
    cmocka_unit_test_setup_teardown(chunks_that_a_serial_program_left_out_are_allocated_by_a_collective_write, set_up,
                                    tear_down),
    cmocka_unit_test_setup_teardown(a_bad_argument_on_one_rank_fails_on_all_and_writes_nothing, set_up, tear_down),
    cmocka_unit_test_setup_teardown(a_rank_with_no_datasets_takes_part, set_up, tear_down),
    cmocka_unit_test_setup_teardown(a_compressed_write_converts_beside_a_compact_dataset, set_up, tear_down),
    cmocka_unit_test_setup_teardown(one_dataset_twice_and_two_files_in_one_call, set_up, tear_down),
    cmocka_unit_test_setup_teardown(variable_length_data_is_written_collectively, set_up, tear_down),
    cmocka_unit_test_setup_teardown(an_independent_compressed_write_needs_a_single_rank, set_up, tear_down),
    cmocka_unit_test_setup_teardown(large_conversions_and_many_chunks_take_bounded_memory, set_up, tear_down),
    cmocka_unit_test_setup_teardown(an_io_error_on_one_rank_is_an_error_on_all, set_up, tear_down),
};
PARALLEL_MAIN(tests)
