/* Any call from any thread. Threads count their faults, because cmocka's assertions belong to the main thread. */
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

enum {
    NTHREADS = 4,
    NVALUES = 1 << 17,
    CHUNK = 1 << 13
};

static atomic_int faults;
static hid_t file;
static _Atomic hid_t shared[2];

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static void
expect(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    faults++;
    fprintf(stderr, "line %d: %s\n", line, condition);
}

static void
run_threads(void *(*work)(void *))
{
    pthread_t threads[NTHREADS];
    for (intptr_t i = 0; i < NTHREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, (void *)i), 0);
    for (size_t i = 0; i < NTHREADS; i++)
        pthread_join(threads[i], NULL);
    assert_int_equal(faults, 0);
}

static hid_t
make_dataset(hid_t location, const char *name, hsize_t count, bool is_compressed)
{
    hid_t space = H5Screate_simple(1, &count, is_compressed ? (hsize_t[]){H5S_UNLIMITED} : NULL);
    hid_t dcpl = H5Pcreate(H5P_DATASET_CREATE);
    if (is_compressed)
        EXPECT(H5Pset_chunk(dcpl, 1, (hsize_t[]){CHUNK}) >= 0 && H5Pset_shuffle(dcpl) >= 0 &&
               H5Pset_deflate(dcpl, 1) >= 0);
    hid_t dataset = H5Dcreate2(location, name, H5T_STD_I32BE, space, H5P_DEFAULT, dcpl, H5P_DEFAULT);
    int *values = malloc(count * sizeof *values);
    for (hsize_t i = 0; i < count; i++)
        values[i] = (int)i;
    EXPECT(H5Dwrite(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0);
    EXPECT(H5Pclose(dcpl) >= 0 && H5Sclose(space) >= 0);
    free(values);
    return dataset;
}

/* Reads the first values. Returns whether that worked; wrong values are a fault. */
static bool
reads_right(hid_t dataset, hsize_t count)
{
    double *values = calloc(count, sizeof *values);
    hid_t space = H5Screate_simple(1, &count, NULL);
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0}, NULL, &count, NULL);
    bool has_read = H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_BLOCK, space, H5P_DEFAULT, values) >= 0;
    hsize_t right = 0;
    while (right < count && values[right] == (double)right)
        right++;
    EXPECT(!has_read || right == count);
    H5Sclose(space);
    free(values);
    return has_read;
}

static void *
use_own_file(void *number)
{
    char name[32];
    snprintf(name, sizeof name, "own%d.h5", (int)(intptr_t)number);
    for (int round = 0; round < 6; round++) {
        hid_t own = H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
        hid_t dataset = make_dataset(own, "d", NVALUES / 4, round % 2);
        EXPECT(reads_right(dataset, NVALUES / 4));
        EXPECT(H5Fclose(own) >= 0 && H5Dclose(dataset) >= 0);
    }
    return NULL;
}

/* It comes first, so that the threads also race to start the library. */
TEST(threads_use_files_of_their_own)
{
    run_threads(use_own_file);
}

static herr_t
open_member(hid_t group, const char *name, const H5L_info2_t *info __attribute__((unused)), void *count)
{
    ++*(int *)count;
    return H5Oclose(H5Oopen(group, name, H5P_DEFAULT));
}

static void *
build_in_shared_file(void *number)
{
    char name[32];
    for (int i = 0; i < 40; i++) {
        snprintf(name, sizeof name, "%d.%d", (int)(intptr_t)number, i);
        hid_t dataset = make_dataset(file, name, 100, i % 4 == 0), scalar = H5Screate(H5S_SCALAR);
        hid_t attribute = H5Acreate2(file, name, H5T_NATIVE_INT, scalar, H5P_DEFAULT, H5P_DEFAULT);
        int back = -1, count = 0;
        EXPECT(H5Awrite(attribute, H5T_NATIVE_INT, &i) >= 0 && H5Aread(attribute, H5T_NATIVE_INT, &back) >= 0 &&
               back == i);
        EXPECT(reads_right(dataset, 100));
        EXPECT(H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, open_member, &count) >= 0 && count > i / 2);
        EXPECT(i % 2 == 0 || H5Ldelete(file, name, H5P_DEFAULT) >= 0);
        EXPECT(i % 16 || H5Fflush(file, H5F_SCOPE_LOCAL) >= 0);
        EXPECT(H5Aclose(attribute) >= 0 && H5Sclose(scalar) >= 0 && H5Dclose(dataset) >= 0);
    }
    return NULL;
}

TEST(threads_build_one_file)
{
    H5G_info_t info;
    file = OK(H5Fcreate("built.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    run_threads(build_in_shared_file);
    OK(H5Gget_info(file, &info));
    assert_int_equal(info.nlinks, NTHREADS * 20);
    OK(H5Fclose(file));
}

/* Thread 0 resizes and rewrites, and replaces the datasets under the readers' hands. */
static void *
read_during_changes(void *number)
{
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    for (int round = 0; round < 16; round++) {
        int which = round % 2;
        if (number) {
            hid_t dataset = shared[which];
            EXPECT(reads_right(dataset, NVALUES / 2) || !H5Iis_valid(dataset));
            continue;
        }
        EXPECT(H5Dset_extent(shared[1], (hsize_t[]){NVALUES / 2 + (hsize_t)round * 1000}) >= 0);
        EXPECT(H5Dclose(atomic_exchange(&shared[which], make_dataset(file, "next", NVALUES, which))) >= 0);
        EXPECT(H5Ldelete(file, "next", H5P_DEFAULT) >= 0);
        EXPECT(round % 4 || H5Fflush(file, H5F_SCOPE_LOCAL) >= 0);
    }
    return NULL;
}

TEST(reads_are_right_while_datasets_shrink_and_close)
{
    file = OK(H5Fcreate("changing.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    shared[0] = make_dataset(file, "plain", NVALUES, false);
    shared[1] = make_dataset(file, "compressed", NVALUES, true);
    run_threads(read_during_changes);
    OK(H5Dclose(shared[0]));
    OK(H5Dclose(shared[1]));
    assert_int_equal(H5Fget_obj_count(file, H5F_OBJ_ALL), 1);
    OK(H5Fclose(file));
}

#ifdef __SANITIZE_THREAD__
/* By default ThreadSanitizer ends a child that starts threads, as the library's does to inflate chunks. */
const char *__tsan_default_options(void);

const char *
__tsan_default_options(void)
{
    return "die_after_fork=0";
}
#endif

static atomic_bool has_forked;

/* Thread 0 forks children that refresh a dataset which the other threads were reading. */
static void *
read_during_forks(void *number)
{
    while (number && !has_forked)
        EXPECT(reads_right(shared[0], NVALUES));
    for (int round = 0; !number && round < 20 && !faults; round++) {
        int status = -1;
        usleep(1000);
        pid_t child = fork();
        if (!child) {
            alarm(20);
            _exit(H5Drefresh(shared[0]) < 0 || !reads_right(shared[0], NVALUES));
        }
        EXPECT(waitpid(child, &status, 0) == child && status == 0);
    }
    has_forked = true;
    return NULL;
}

TEST(a_child_does_not_wait_for_its_parents_readers)
{
    file = OK(H5Fcreate("forked.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dclose(make_dataset(file, "compressed", NVALUES, true)));
    OK(H5Fclose(file));
    file = OK(H5Fopen("forked.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    shared[0] = OK(H5Dopen2(file, "compressed", H5P_DEFAULT));
    run_threads(read_during_forks);
    OK(H5Dclose(shared[0]));
    OK(H5Fclose(file));
}

static void *
fail_in_own_way(void *number)
{
    char name[32];
    snprintf(name, sizeof name, "missing%d.h5", (int)(intptr_t)number);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    for (int i = 0; i < 100; i++)
        EXPECT(H5Fopen(name, H5F_ACC_RDONLY, H5P_DEFAULT) < 0 && check_error_mentions(name));
    return NULL;
}

/* A read that touches the guarded page stays in this handler until another thread has finished a read of its own. */
static struct {
    void *page;
    atomic_bool is_stopped, was_overtaken, gave_up;
} guard;

static void
wait_to_be_overtaken(int number __attribute__((unused)))
{
    guard.is_stopped = true;
    for (int i = 0; i < 20000 && !guard.was_overtaken; i++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    guard.gave_up = !guard.was_overtaken;
    mprotect(guard.page, CHUNK * sizeof(int), PROT_READ | PROT_WRITE);
}

static void *
overtake(void *unused)
{
    while (!guard.is_stopped)
        usleep(100);
    EXPECT(reads_right(shared[1], CHUNK));
    guard.was_overtaken = true;
    return unused;
}

TEST(a_read_finishes_while_another_is_under_way)
{
    file = OK(H5Fcreate("at-once.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Dclose(make_dataset(file, "0", CHUNK, true)) | H5Dclose(make_dataset(file, "1", CHUNK, true)));
    shared[0] = OK(H5Dopen2(file, "0", H5P_DEFAULT));
    shared[1] = OK(H5Dopen2(file, "1", H5P_DEFAULT));
    guard.page = mmap(NULL, CHUNK * sizeof(int), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct sigaction before;
    OK(sigaction(SIGSEGV, &(struct sigaction){.sa_handler = wait_to_be_overtaken}, &before));
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, overtake, NULL), 0);
    OK(H5Dread(shared[0], H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, guard.page));
    pthread_join(other, NULL);
    OK(sigaction(SIGSEGV, &before, NULL));
    assert_true(!guard.gave_up && !faults && ((int *)guard.page)[CHUNK - 1] == CHUNK - 1);
    OK(munmap(guard.page, CHUNK * sizeof(int)) | H5Dclose(shared[0]) | H5Dclose(shared[1]) | H5Fclose(file));
}

TEST(each_thread_has_its_own_errors)
{
    OK(H5Eclear2(H5E_DEFAULT));
    run_threads(fail_in_own_way);
    assert_int_equal(H5Eget_num(H5E_DEFAULT), 0);
}

static void *
find_lock_taken(void *number __attribute__((unused)))
{
    bool acquired = true;
    EXPECT(H5TSmutex_acquire(1, &acquired) >= 0 && !acquired);
    return NULL;
}

TEST(a_connector_can_hold_the_lock)
{
    bool acquired = false;
    unsigned before, after, depth;
    OK(H5TSmutex_get_attempt_count(&before));
    OK(H5Iis_valid(0));
    OK(H5TSmutex_get_attempt_count(&after));
    assert_true(after > before);
    OK(H5TSmutex_acquire(2, &acquired));
    assert_true(acquired);
    run_threads(find_lock_taken);
    OK(H5TSmutex_release(&depth));
    assert_int_equal(depth, 2);
    run_threads(fail_in_own_way);
}

int
main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_use_files_of_their_own),
        cmocka_unit_test(threads_build_one_file),
        cmocka_unit_test(reads_are_right_while_datasets_shrink_and_close),
        cmocka_unit_test(a_child_does_not_wait_for_its_parents_readers),
        cmocka_unit_test(a_read_finishes_while_another_is_under_way),
        cmocka_unit_test(each_thread_has_its_own_errors),
        cmocka_unit_test(a_connector_can_hold_the_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
