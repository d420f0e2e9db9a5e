/* The memory of calls that reach a large heap of variable-length values, however few of them they move. */
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum {
    COUNT = 64000,
    LENGTH = 999,
    HEAP_NBYTES = COUNT * (LENGTH + 1),
    STRIDE = 40
};

static hid_t file, dataset, text_type, space;
static char *texts[COUNT];

/* Freed memory must be used again at once. */
const char *
__asan_default_options(void)
{
    return "quarantine_size_mb=0";
}

static void
select_every(hsize_t stride)
{
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, &(hsize_t){0}, &stride, &(hsize_t){COUNT / stride}, NULL));
}

static void
write_every(hsize_t stride, char letter)
{
    static char text[LENGTH + 1];
    for (size_t i = 0; i < COUNT; i++)
        texts[i] = i ? text : memset(text, letter, LENGTH);
    select_every(stride);
    OK(H5Dwrite(dataset, text_type, H5S_BLOCK, space, H5P_DEFAULT, texts));
}

/* Every value that the stride picks has the first letter if STRIDE picks it too, and else the second. */
static void
assert_every(hsize_t stride, const char *letters)
{
    select_every(stride);
    OK(H5Dread(dataset, text_type, H5S_BLOCK, space, H5P_DEFAULT, texts));
    for (size_t i = 0; i < COUNT / stride; i++) {
        assert_int_equal(strspn(texts[i], (char[]){letters[i * stride % STRIDE != 0], '\0'}), LENGTH);
        OK(H5free_memory(texts[i]));
    }
}

static long
peak_nbytes(void)
{
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss * 1024;
}

static void
read_a_few(void)
{
    const long before = peak_nbytes();
    assert_every(STRIDE, "aa");
    assert_in_range(peak_nbytes() - before, 0, HEAP_NBYTES / 3);
}

static void
delete_all(void)
{
    const long before = peak_nbytes();
    OK(H5Dclose(dataset));
    OK(H5Ldelete(file, "texts", H5P_DEFAULT));
    assert_in_range(peak_nbytes() - before, 0, HEAP_NBYTES / 3);
    hsize_t nbytes;
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    OK(H5Fget_filesize(file, &nbytes));
    assert_in_range(nbytes - (hsize_t)OK(H5Fget_freespace(file)), 0, 16384);
}

/* The limit on changed metadata is not far below this heap's size, and a commit holds it about three times over. */
static void
overwrite_a_few(void)
{
    const long before = peak_nbytes();
    write_every(STRIDE, 'b');
    assert_in_range(peak_nbytes() - before, 0, HEAP_NBYTES / 2 * 3);
    assert_every(1, "ba");
    delete_all();
}

/* The calls end in another file than the one whose heap they use. */
static void
use_through_a_virtual_dataset(void)
{
    hid_t source = dataset, dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    OK(H5Sselect_all(space));
    OK(H5Pset_virtual(dcpl, space, "heap.h5", "texts", space));
    hid_t other = OK(H5Fcreate("virtual.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    dataset = OK(H5Dcreate2(other, "texts", text_type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    read_a_few();
    read_a_few();
    write_every(STRIDE, 'b');
    /* What has been replaced makes room for as much again. */
    hsize_t before, after;
    OK(H5Fget_filesize(file, &before));
    for (int round = 0; round < 2; round++)
        write_every(STRIDE, 'c');
    OK(H5Fget_filesize(file, &after));
    assert_in_range(after, 0, before + HEAP_NBYTES / STRIDE);
    assert_every(1, "ca");
    OK(H5Dclose(dataset) | H5Fclose(other) | H5Pclose(dcpl));
    dataset = source;
    delete_all();
}

/* In a process of its own, which has its own peak. */
static void
run_on_a_large_heap(void (*action)(void))
{
    const pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        OK(H5Tset_size(text_type = OK(H5Tcopy(H5T_C_S1)), H5T_VARIABLE));
        space = OK(H5Screate_simple(1, &(hsize_t){COUNT}, NULL));
        file = OK(H5Fcreate("heap.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
        dataset = OK(H5Dcreate2(file, "texts", text_type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        write_every(1, 'a');
        OK(H5Fflush(file, H5F_SCOPE_LOCAL));
        action();
        _exit(0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(remove("heap.h5"), 0);
    assert_int_equal(status, 0);
}

TEST(a_sparse_read_keeps_little_of_the_heap)
{
    run_on_a_large_heap(read_a_few);
}

TEST(a_deletion_keeps_little_of_the_heap)
{
    run_on_a_large_heap(delete_all);
}

TEST(a_sparse_write_frees_what_it_replaces_in_steps)
{
    run_on_a_large_heap(overwrite_a_few);
}

TEST(the_source_of_a_virtual_dataset_is_no_different)
{
    run_on_a_large_heap(use_through_a_virtual_dataset);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_sparse_read_keeps_little_of_the_heap),
                                       cmocka_unit_test(a_deletion_keeps_little_of_the_heap),
                                       cmocka_unit_test(a_sparse_write_frees_what_it_replaces_in_steps),
                                       cmocka_unit_test(the_source_of_a_virtual_dataset_is_no_different)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
