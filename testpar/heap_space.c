/* The space of variable-length values that several ranks overwrite or delete. */
#include "fixture.h"

enum {
    COUNT = 300,
    LENGTH = 400
};

struct record {
    char *kept, *text;
};

static hid_t
record_type(bool has_kept)
{
    hid_t type = OK(H5Tcreate(H5T_COMPOUND, sizeof(struct record))), text = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(text, H5T_VARIABLE));
    if (has_kept)
        OK(H5Tinsert(type, "kept", offsetof(struct record, kept), text));
    OK(H5Tinsert(type, "text", offsetof(struct record, text), text));
    OK(H5Tclose(text));
    return type;
}

/* Writes a rank's block, or every nth element of it. The texts are all one letter. */
static void
write_block(hid_t dataset, bool has_kept, int owner, hsize_t stride, char letter)
{
    static char text[LENGTH + 1];
    struct record records[COUNT];
    for (int i = 0; i < COUNT; i++)
        records[i] = (struct record){"kept", memset(text, letter, LENGTH)};
    hid_t type = record_type(has_kept), space = OK(H5Dget_space(dataset)), dxpl = collective_transfer();
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){(hsize_t)owner * COUNT}, &stride,
                           (hsize_t[]){COUNT / stride}, NULL));
    OK(H5Dwrite(dataset, type, H5S_BLOCK, space, dxpl, records));
    OK(H5Tclose(type) | H5Sclose(space) | H5Pclose(dxpl));
}

static void
assert_letters(hid_t dataset, char even, char odd)
{
    hid_t type = record_type(true), space = OK(H5Dget_space(dataset));
    struct record *records = calloc((size_t)nranks * COUNT, sizeof *records);
    OK(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, records));
    for (int i = 0; i < nranks * COUNT; i++) {
        assert_string_equal(records[i].kept, "kept");
        assert_int_equal(strspn(records[i].text, (char[]){(char)(i % 2 ? odd : even), '\0'}), LENGTH);
    }
    OK(H5Treclaim(type, space, H5P_DEFAULT, records));
    OK(H5Tclose(type) | H5Sclose(space));
    free(records);
}

static void
assert_small(hid_t file)
{
    hsize_t nbytes;
    OK(H5Fget_filesize(file, &nbytes));
    assert_in_range(nbytes, 1, (hsize_t)nranks * COUNT * LENGTH * 6);
}

TEST(overwritten_values_give_their_space_back)
{
    hid_t type = record_type(true);
    for (enum kind kind = CONTIGUOUS; kind <= (nranks > 6 ? FILTERED : COMPACT); kind++) {
        hid_t file = parallel_create("heap.h5"), dataset = make_dataset_of(file, "records", kind, type, COUNT);
        write_block(dataset, true, rank, 1, 'a');
        for (int round = 0; round < 12; round++) {
            write_block(dataset, false, (rank + round) % nranks, 1, (char)('b' + round));
            write_block(dataset, false, rank, 2, (char)('B' + round));
            assert_letters(dataset, (char)('B' + round), (char)('b' + round));
        }
        assert_small(file);
        for (int owner = 0; owner < 2 * nranks; owner++)
            write_block(dataset, false, owner / 2, 1, 'z');
        close_all(file);
        file = parallel_open("heap.h5", H5F_ACC_RDONLY);
        assert_letters(OK(H5Dopen2(file, "records", H5P_DEFAULT)), 'z', 'z');
        close_all(file);
    }
    OK(H5Tclose(type));
}

TEST(deleted_values_give_their_space_back)
{
    hid_t type = record_type(true), file = parallel_create("heap.h5");
    hid_t other = make_dataset_of(file, "other", CONTIGUOUS, type, COUNT);
    write_block(other, true, rank, 1, 'o');
    for (int round = 0; round < 12; round++) {
        hid_t dataset = make_dataset_of(file, "records", (enum kind)(round % COMPACT), type, COUNT);
        write_block(dataset, true, rank, 1, 'a');
        OK(H5Dclose(dataset));
        OK(H5Ldelete(file, "records", H5P_DEFAULT));
    }
    assert_small(file);
    assert_letters(other, 'o', 'o');
    close_all(file);
    OK(H5Tclose(type));
}

/* More collections lose a value than one call may keep modified. */
TEST(a_sparse_write_over_a_large_heap_frees_what_it_replaces)
{
    enum {
        NTEXTS = 12000,
        STRIDE = 30
    };
    static char old[1000], *texts[NTEXTS];
    hid_t type = OK(H5Tcopy(H5T_C_S1)), file = parallel_create("heap.h5"), dxpl = collective_transfer();
    OK(H5Tset_size(type, H5T_VARIABLE));
    const hsize_t block = NTEXTS / (hsize_t)nranks, total = block * (hsize_t)nranks;
    hid_t dataset = make_dataset_of(file, "texts", CONTIGUOUS, type, block), mine = select_my_block(block);
    for (hsize_t i = 0; i < block; i++)
        texts[i] = memset(old, 'a', sizeof old - 1);
    OK(H5Dwrite(dataset, type, H5S_BLOCK, mine, dxpl, texts));
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    for (hsize_t i = 0; i < block; i++)
        texts[i] = "new";
    OK(H5Sselect_hyperslab(mine, H5S_SELECT_SET, &(hsize_t){block * (hsize_t)rank}, &(hsize_t){STRIDE},
                           &(hsize_t){(block - 1) / STRIDE + 1}, NULL));
    OK(H5Dwrite(dataset, type, H5S_BLOCK, mine, dxpl, texts));
    OK(H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, texts));
    for (hsize_t i = 0; i < total; i++) {
        assert_string_equal(texts[i], i % block % STRIDE ? old : "new");
        OK(H5free_memory(texts[i]));
    }
    OK(H5Dclose(dataset));
    OK(H5Ldelete(file, "texts", H5P_DEFAULT));
    hsize_t nbytes;
    OK(H5Fget_filesize(file, &nbytes));
    assert_in_range(nbytes - (hsize_t)OK(H5Fget_freespace(file)), 0, 16384);
    OK(H5Tclose(type) | H5Pclose(dxpl) | H5Sclose(mine) | H5Fclose(file));
}

TEST(nested_sequences_may_be_written_twice_in_one_call)
{
    hid_t inner = OK(H5Tvlen_create(H5T_NATIVE_INT)), type = OK(H5Tvlen_create(inner));
    hid_t file = parallel_create("heap.h5"), dxpl = collective_transfer(), mine = select_my_block(1);
    hid_t dataset = make_dataset_of(file, "lists", CONTIGUOUS, type, 1);
    hvl_t first = {1, &(hvl_t){1, &(int){-1}}}, second = {1, &(hvl_t){1, &rank}}, read_back;
    H5D_rw_multi_t records[] = {{dataset, mine, type, H5S_BLOCK, {&first}},
                                {dataset, mine, type, H5S_BLOCK, {&second}}};
    for (int round = 0; round < 2; round++)
        OK(H5Dwrite_multi(dxpl, 2, records));
    OK(H5Dread(dataset, type, H5S_BLOCK, mine, dxpl, &read_back));
    hvl_t *list = read_back.p;
    assert_int_equal(*(int *)list->p, rank);
    OK(H5free_memory(list->p) | H5free_memory(list));
    OK(H5Tclose(type) | H5Tclose(inner) | H5Pclose(dxpl) | H5Sclose(mine));
    close_all(file);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(overwritten_values_give_their_space_back),
    cmocka_unit_test(deleted_values_give_their_space_back),
    cmocka_unit_test(a_sparse_write_over_a_large_heap_frees_what_it_replaces),
    cmocka_unit_test(nested_sequences_may_be_written_twice_in_one_call),
};

PARALLEL_MAIN(tests)
