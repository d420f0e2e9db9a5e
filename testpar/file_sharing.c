/* Files open on several ranks: agreement on metadata, visibility, hints, communicators and who reads what. */
#include <sys/stat.h>

#include "file_workload.h"
#include "parallel.h"

static int nreads;

/* MPI's profiling interface lets a program stand in for any call. */
int
MPI_File_read_at(MPI_File file, MPI_Offset offset, void *bytes, int count, MPI_Datatype type, MPI_Status *status)
{
    nreads++;
    return PMPI_File_read_at(file, offset, bytes, count, type, status);
}

static struct workload
workload_on(MPI_Comm comm, hid_t file)
{
    struct workload work = {.file = OK(file), .dxpl = collective_transfer()};
    MPI_Comm_rank(comm, &work.part);
    MPI_Comm_size(comm, &work.nparts);
    return work;
}

static void
assert_holds(const char *name, int nsteps)
{
    MPI_Barrier(MPI_COMM_WORLD);
    struct workload work = workload_alone(H5Fopen(name, H5F_ACC_RDONLY, H5P_DEFAULT));
    if (!workload_check(&work, nsteps, false))
        fail_msg("%s", work.failed);
    OK(H5Fclose(work.file));
    MPI_Barrier(MPI_COMM_WORLD);
}

TEST(every_kind_of_file)
{
    for (size_t i = 0; i < COUNT_OF(workload_settings); i++) {
        hid_t fcpl, fapl;
        assert_true(workload_lists(workload_settings[i], &fcpl, &fapl));
        OK(H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, MPI_INFO_NULL));
        OK(H5LOOMset_sync(fapl, i == 1));
        for (int step = 0; step < 6; step += 2) {
            struct workload work = workload_on(MPI_COMM_WORLD, step ? H5Fopen("kinds.h5", H5F_ACC_RDWR, fapl)
                                                                    : H5Fcreate("kinds.h5", H5F_ACC_TRUNC, fcpl, fapl));
            if (!workload_check(&work, step, false) || !workload_step(&work, step) || !workload_step(&work, step + 1))
                fail_msg("%s: %s", workload_settings[i], work.failed);
            OK(H5Fclose(work.file) | H5Pclose(work.dxpl));
        }
        assert_holds("kinds.h5", 6);
        OK(H5Pclose(fcpl) | H5Pclose(fapl));
    }
}

static void
diverge(hid_t file, int way)
{
    bool is_odd_one = rank == nranks - 1;
    if (way == 0 || (way == 1 && is_odd_one))
        OK(H5Gclose(OK(H5Gcreate2(file, is_odd_one ? "left" : "rite", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
    if (way == 2) {
        hid_t group = OK(H5Gopen2(file, "step 0", H5P_DEFAULT)),
              attribute = OK(H5Aopen(group, "attribute 3", H5P_DEFAULT));
        OK(H5Awrite(attribute, H5T_NATIVE_INT, &rank));
        OK(H5Aclose(attribute) | H5Gclose(group));
    }
}

TEST(differing_metadata_is_refused_on_every_rank)
{
    for (int way = 0; nranks > 1 && way < 6; way++) {
        struct workload work = workload_on(MPI_COMM_WORLD, parallel_create("differ.h5"));
        assert_true(workload_step(&work, 0));
        OK(H5Fflush(work.file, H5F_SCOPE_LOCAL));
        diverge(work.file, way / 2);
        if (way % 2)
            FAILS_WITH(H5Fflush(work.file, H5F_SCOPE_LOCAL), way / 2 == 1 ? "left out" : "values of attributes");
        FAILS_WITH(H5Fclose(work.file), way % 2 ? "last flushed" : "different changes");
        assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
        OK(H5Pclose(work.dxpl));
        assert_holds("differ.h5", 1);
    }
}

struct label {
    char kind;
    long double weight;
    char text[20];
};

static hid_t
label_type(void)
{
    hid_t type = OK(H5Tcreate(H5T_COMPOUND, sizeof(struct label))), text = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(text, 20));
    OK(H5Tinsert(type, "kind", offsetof(struct label, kind), H5T_NATIVE_CHAR));
    OK(H5Tinsert(type, "weight", offsetof(struct label, weight), H5T_NATIVE_LDOUBLE));
    OK(H5Tinsert(type, "text", offsetof(struct label, text), text));
    OK(H5Tclose(text));
    return type;
}

static void
write_label(hid_t object, const char *name, hid_t type, int garbage, char kind)
{
    struct label label;
    memset(&label, garbage, sizeof label);
    label.kind = kind;
    label.weight = 2;
    memcpy(label.text, "one\0two", 8);
    hid_t space = OK(H5Screate(H5S_SCALAR)), dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_fill_value(dcpl, type, &label));
    if (kind == 'k')
        OK(H5Dclose(OK(H5Dcreate2(object, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT))));
    hid_t attribute = OK(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, type, &label));
    OK(H5Aclose(attribute) | H5Sclose(space) | H5Pclose(dcpl));
}

TEST(padding_of_attributes_may_differ_between_ranks)
{
    hid_t type = label_type(), fapl = parallel_access(MPI_COMM_WORLD);
    for (int is_dense = 0; is_dense < 2; is_dense++) {
        OK(H5Pset_libver_bounds(fapl, is_dense ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
        hid_t file = OK(H5Fcreate("padded.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
        hid_t group = OK(H5Gcreate2(file, "first", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        for (int i = 0; i < 12; i++)
            write_label(group, (char[]){(char)('a' + i), '\0'}, type, rank + i % 2, 'k');
        OK(H5Arename(group, "a", "renamed"));
        OK(H5Adelete(group, "b"));
        OK(H5Ocopy(file, "first", file, "copy", H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Ocopy(file, "first", file, "deleted", H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Ldelete(file, "deleted", H5P_DEFAULT));
        OK(H5Fflush(file, H5F_SCOPE_LOCAL));
        write_label(group, "differs", type, rank + 1, (char)rank);
        OK(H5Gclose(group));
        if (nranks > 1)
            FAILS_WITH(H5Fclose(file), "different changes");
        else
            OK(H5Fclose(file));
        file = parallel_open("padded.h5", H5F_ACC_RDONLY);
        hid_t attribute = OK(H5Aopen_by_name(file, "copy", "renamed", H5P_DEFAULT, H5P_DEFAULT));
        struct label label;
        OK(H5Aread(attribute, type, &label));
        assert_true(label.kind == 'k' && label.weight == 2);
        assert_memory_equal(label.text, "one\0two", 8);
        OK(H5Aclose(attribute));
        OK(H5Fclose(file));
    }
    OK(H5Tclose(type) | H5Pclose(fapl));
}

TEST(padding_inside_sequences_may_differ_between_ranks)
{
    struct label labels[2];
    memset(labels, rank + 1, sizeof labels);
    for (int i = 0; i < 2; i++) {
        labels[i].kind = 'k';
        labels[i].weight = i;
        memcpy(labels[i].text, "one", 4);
    }
    hid_t label = label_type(), inner = OK(H5Tvlen_create(label)), type = OK(H5Tvlen_create(inner));
    hvl_t value = {2, (hvl_t[]){{2, labels}, {0, NULL}}};
    hid_t file = parallel_create("nested.h5"), space = OK(H5Screate(H5S_SCALAR));
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Pset_fill_value(dcpl, type, &value));
    hid_t dataset = OK(H5Dcreate2(file, "filled", type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    hid_t attribute = OK(H5Acreate2(file, "labels", type, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, type, &value));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    for (int is_fill = 0; is_fill < 2; is_fill++) {
        OK(is_fill ? H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value) : H5Aread(attribute, type, &value));
        const hvl_t *lists = value.p;
        const struct label *second = (const struct label *)lists[0].p + 1;
        assert_true(value.len == 2 && lists[0].len == 2 && lists[1].len == 0);
        assert_true(second->kind == 'k' && second->weight == 1 && strcmp(second->text, "one") == 0);
        OK(H5Treclaim(type, space, H5P_DEFAULT, &value));
    }
    OK(H5Aclose(attribute) | H5Dclose(dataset) | H5Pclose(dcpl) | H5Sclose(space));
    OK(H5Tclose(type) | H5Tclose(inner) | H5Tclose(label));
    OK(H5Fclose(file));
}

TEST(an_id_that_only_some_ranks_hold_does_not_upset_closing)
{
    hid_t fapl = parallel_access(MPI_COMM_WORLD);
    OK(H5Pset_fclose_degree(fapl, H5F_CLOSE_WEAK));
    hid_t file = OK(H5Fcreate("weak.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t group = OK(H5Gcreate2(file, "kept", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(rank ? H5Gclose(group) : H5Fclose(file));
    OK(rank ? H5Fclose(file) : H5Gclose(group));
    file = parallel_create("linking.h5");
    OK(H5Lcreate_external("weak.h5", "kept", file, "link", H5P_DEFAULT, H5P_DEFAULT));
    group = OK(H5Gopen2(file, "link", H5P_DEFAULT));
    if (rank == 0)
        OK(H5Fclose(OK(H5Iget_file_id(group))));
    OK(H5Gclose(group));
    OK(H5Fclose(file) | H5Pclose(fapl));
}

static void
transfer_row(hid_t dataset, int row, int *values, hsize_t count, bool is_write)
{
    hid_t space = OK(H5Dget_space(dataset));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){row, 0}, NULL, (hsize_t[]){1, count}, NULL));
    OK(is_write ? H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, H5P_DEFAULT, values)
                : H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, H5P_DEFAULT, values));
    OK(H5Sclose(space));
}

TEST(writes_are_seen_after_a_flush_or_in_atomic_mode)
{
    enum {
        COUNT = 2000
    };
    int values[COUNT];
    hid_t file = parallel_create("seen.h5"), space = OK(H5Screate_simple(2, (hsize_t[]){nranks, COUNT}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "rows", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    for (int round = 0; round < 4; round++) {
        hbool_t is_atomic;
        OK(H5Fget_mpi_atomicity(file, &is_atomic));
        assert_int_equal(is_atomic, round > 0 && round % 2 == 0);
        OK(H5Fset_mpi_atomicity(file, round % 2));
        for (int i = 0; i < COUNT; i++)
            values[i] = 100 * round + rank;
        transfer_row(dataset, rank, values, COUNT, true);
        OK(round % 2 ? MPI_Barrier(MPI_COMM_WORLD) : H5Fflush(dataset, H5F_SCOPE_GLOBAL));
        transfer_row(dataset, (rank + 1) % nranks, values, COUNT, false);
        for (int i = 0; i < COUNT; i++)
            assert_int_equal(values[i], 100 * round + (rank + 1) % nranks);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    MPI_File *handle;
    int is_set;
    OK(H5Fget_vfd_handle(file, H5P_DEFAULT, (void **)&handle));
    MPI_File_get_atomicity(*handle, &is_set);
    assert_true(is_set);
    OK(H5Dclose(dataset) | H5Sclose(space));
    OK(H5Fclose(file));
    file = OK(H5Fopen("seen.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    FAILS(H5Fset_mpi_atomicity(file, true));
    OK(H5Fclose(file));
}

TEST(atomic_mode_covers_a_whole_transfer)
{
    enum {
        NROWS = 64,
        NCOLUMNS = 2048
    };
    static int values[NROWS * NCOLUMNS];
    hid_t file = parallel_create("atomic.h5"), dxpl = collective_transfer();
    hid_t space = OK(H5Screate_simple(2, (hsize_t[]){NROWS, (hsize_t)2 * NCOLUMNS}, NULL));
    hid_t dataset = OK(H5Dcreate2(file, "halves", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0, 0}, NULL, (hsize_t[]){NROWS, NCOLUMNS}, NULL));
    OK(H5Fset_mpi_atomicity(file, true));
    for (int round = 0; round < 40; round++) {
        for (size_t i = 0; i < COUNT_OF(values); i++)
            values[i] = 100 * round + rank;
        OK(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, round % 8 ? H5P_DEFAULT : dxpl, values));
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_BLOCK, space, H5P_DEFAULT, values));
        assert_true(memcmp(values, values + 1, sizeof values - sizeof *values) == 0);
    }
    OK(H5Dclose(dataset) | H5Sclose(space) | H5Pclose(dxpl));
    OK(H5Fclose(file));
}

/* H5Fclose refuses while a dataset is open, and programs that do not look go on to open the file again. */
TEST(closing_a_forgotten_handle_keeps_what_was_written_since)
{
    static char text[1 << 16], read_back[sizeof text];
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){sizeof text}, NULL));
    for (int is_serial = 0; is_serial < 2; is_serial++) {
        hid_t forgotten = parallel_create("twice.h5");
        OK(H5Gclose(OK(H5Gcreate2(forgotten, "early", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
        OK(H5Fflush(forgotten, H5F_SCOPE_LOCAL));
        if (!is_serial || rank == nranks - 1) {
            hid_t file = is_serial ? OK(H5Fopen("./twice.h5", H5F_ACC_RDWR, H5P_DEFAULT))
                                   : parallel_open("twice.h5", H5F_ACC_RDWR);
            hid_t later = OK(H5Dcreate2(file, "later", H5T_NATIVE_CHAR, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
            OK(H5Dwrite(later, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, memset(text, 'x', sizeof text)));
            OK(H5Dclose(later));
            OK(H5Fclose(file));
        }
        MPI_Barrier(MPI_COMM_WORLD);
        OK(H5Fclose(forgotten));
        hid_t file = parallel_open("twice.h5", H5F_ACC_RDONLY), later = OK(H5Dopen2(file, "later", H5P_DEFAULT));
        OK(H5Dread(later, H5T_NATIVE_CHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, read_back));
        assert_true(memcmp(read_back, memset(text, 'x', sizeof text), sizeof text) == 0);
        OK(H5Dclose(later));
        OK(H5Fclose(file));
    }
    OK(H5Sclose(space));
}

static void
assert_hint(MPI_Info info, const char *key, const char *expected)
{
    char value[64];
    int is_there;
    MPI_Info_get(info, key, sizeof value - 1, value, &is_there);
    assert_true(is_there);
    assert_string_equal(value, expected);
}

TEST(hints_reach_mpi_io_and_come_back)
{
    MPI_Info given, used;
    MPI_Info_create(&given);
    MPI_Info_set(given, "cb_buffer_size", "2097152");
    MPI_Info_set(given, "no_such_hint", "kept");
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    FAILS(H5Pget_fapl_mpio(fapl, NULL, &used));
    FAILS(H5Pset_fapl_mpio(fapl, MPI_COMM_NULL, given));
    OK(H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, given));
    MPI_Info_free(&given);
    hid_t file = OK(H5Fcreate("hints.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl)), stored = OK(H5Fget_access_plist(file));
    MPI_File *handle;
    OK(H5Fget_vfd_handle(file, H5P_DEFAULT, (void **)&handle));
    MPI_File_get_info(*handle, &used);
    assert_hint(used, "cb_buffer_size", "2097152");
    MPI_Info_free(&used);
    MPI_Comm comm;
    int relation;
    OK(H5Pget_fapl_mpio(stored, &comm, &used));
    assert_hint(used, "no_such_hint", "kept");
    MPI_Comm_compare(comm, MPI_COMM_WORLD, &relation);
    assert_int_equal(relation, MPI_CONGRUENT);
    MPI_Info_free(&used);
    MPI_Comm_free(&comm);
    OK(H5Fclose(file));
    FAILS(H5Fcreate("hints.h5", H5F_ACC_EXCL, H5P_DEFAULT, stored));
    assert_int_equal(H5Fis_accessible("hints.h5", stored), 1);
    OK(H5Fdelete("hints.h5", stored));
    FAILS_WITH(H5Fopen("hints.h5", H5F_ACC_RDONLY, fapl), "hints.h5");
    OK(H5Pclose(fapl) | H5Pclose(stored));
}

TEST(several_files_on_several_communicators)
{
    MPI_Comm comms[] = {MPI_COMM_WORLD, MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_NULL, MPI_COMM_NULL};
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &comms[3]);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &comms[4]);
    struct workload works[COUNT_OF(comms)];
    char names[COUNT_OF(comms)][32];
    for (size_t i = 0; i < COUNT_OF(comms); i++) {
        snprintf(names[i], sizeof *names, "several %zu %d.h5", i, i == 2 ? rank : i == 3 ? rank % 2 : 0);
        hid_t fapl = parallel_access(comms[i]);
        works[i] = workload_on(comms[i], H5Fcreate(names[i], H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
        OK(H5Pclose(fapl));
    }
    MPI_Comm_free(&comms[3]);
    MPI_Comm_free(&comms[4]);
    for (int step = 0; step < 4; step++)
        for (size_t i = 0; i < COUNT_OF(comms); i++)
            assert_true(workload_step(&works[i], step));
    for (size_t i = 0; i < COUNT_OF(comms); i++) {
        OK(H5Fclose(works[i].file) | H5Pclose(works[i].dxpl));
        assert_holds(names[i], 4);
    }
}

enum {
    NGROUPS = 600
};

static void
open_groups(hid_t file, int first, int end, hid_t gapl)
{
    for (int i = first; i < end; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        OK(H5Gclose(OK(H5Gopen2(file, name, gapl))));
    }
}

static hid_t
open_many_groups(bool is_always_collective)
{
    hid_t file = parallel_create("groups.h5"), fapl = parallel_access(MPI_COMM_WORLD);
    for (int i = 0; i < NGROUPS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        OK(H5Gclose(OK(H5Gcreate2(file, name, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
    }
    OK(H5Fclose(file));
    OK(H5Pset_all_coll_metadata_ops(fapl, is_always_collective));
    nreads = 0;
    file = OK(H5Fopen("groups.h5", H5F_ACC_RDONLY, fapl));
    assert_int_equal(nreads, rank == 0);
    OK(H5Pclose(fapl));
    return file;
}

TEST(one_rank_reads_metadata_for_all)
{
    hid_t file = open_many_groups(true);
    open_groups(file, 0, NGROUPS, H5P_DEFAULT);
    assert_in_range(nreads, rank ? 0 : 2, rank ? 0 : NGROUPS / 16);
    OK(H5Fclose(file));
}

TEST(shared_reading_is_right_when_caches_differ)
{
    hid_t gapl = OK(H5Pcreate(H5P_GROUP_ACCESS));
    OK(H5Pset_all_coll_metadata_ops(gapl, true));
    for (int loner = 0; loner < nranks && loner < 2; loner++) {
        hid_t file = open_many_groups(false);
        if (rank == loner)
            open_groups(file, NGROUPS / 3, NGROUPS / 2, H5P_DEFAULT);
        nreads = 0;
        open_groups(file, 0, NGROUPS, gapl);
        assert_true(rank == 0 || nreads == 0);
        OK(H5Fclose(file));
    }
    OK(H5Pclose(gapl));
}

TEST(a_broken_promise_of_collective_reads_does_not_hang)
{
    hid_t file = open_many_groups(true);
    if (rank == nranks - 1)
        open_groups(file, 0, NGROUPS, H5P_DEFAULT);
    MPI_Barrier(MPI_COMM_WORLD);
    open_groups(file, 0, NGROUPS / 2, H5P_DEFAULT);
    OK(H5Fclose(file));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(every_kind_of_file),
    cmocka_unit_test(differing_metadata_is_refused_on_every_rank),
    cmocka_unit_test(padding_of_attributes_may_differ_between_ranks),
    cmocka_unit_test(padding_inside_sequences_may_differ_between_ranks),
    cmocka_unit_test(an_id_that_only_some_ranks_hold_does_not_upset_closing),
    cmocka_unit_test(writes_are_seen_after_a_flush_or_in_atomic_mode),
    cmocka_unit_test(atomic_mode_covers_a_whole_transfer),
    cmocka_unit_test(closing_a_forgotten_handle_keeps_what_was_written_since),
    cmocka_unit_test(hints_reach_mpi_io_and_come_back),
    cmocka_unit_test(several_files_on_several_communicators),
    cmocka_unit_test(one_rank_reads_metadata_for_all),
    cmocka_unit_test(shared_reading_is_right_when_caches_differ),
    cmocka_unit_test(a_broken_promise_of_collective_reads_does_not_hang),
};

PARALLEL_MAIN(tests)
