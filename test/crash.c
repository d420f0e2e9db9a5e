/*
 * Files that survive a killed writer, failing writes, a power loss and a lack of memory. The program stands in for the
 * system calls that change a file, and for malloc.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "allocations.h"
#include "file_workload.h"
#include "stock_reader.h"

enum {
    NSTEPS = 5,
    SECTOR_NBYTES = 512,
    END_ADDRESS_OFFSET = 40, /* in a superblock of version 0 */
    MAX_FILE_NBYTES = 1 << 20
};

static const char *const settings[] = {"earliest", "latest", "persistent", "paged"};

enum fault {
    FAULT_NONE,
    FAULT_KILL,
    FAULT_TEAR,    /* killed with half of the write done */
    FAULT_ERROR,   /* this write and no other */
    FAULT_FULL,    /* this write, halfway, and all after it */
    FAULT_STUTTER, /* every write is interrupted, and then cut short */
    FAULT_RECORD
};

/* Shared with the child that is killed. */
static struct state {
    enum fault fault;
    int nwrites, faulty_write, nflushed;
} * shared;

static struct event {
    enum {
        EVENT_WRITE,
        EVENT_RESIZE,
        EVENT_SYNC
    } kind;
    off_t offset;
    size_t nbytes;
    uint8_t *bytes;
    int nflushed;
} events[4096];
static size_t nevents;

static void
arm(enum fault fault, int faulty_write)
{
    shared->fault = fault;
    shared->faulty_write = faulty_write;
    shared->nwrites = 0;
}

static void
record(struct event event, const void *bytes)
{
    assert_true(nevents < COUNT_OF(events));
    event.nflushed = shared->nflushed;
    event.bytes = bytes ? memcpy(malloc(event.nbytes), bytes, event.nbytes) : NULL;
    events[nevents++] = event;
}

/* How many of the bytes may be written, or -1. */
static ssize_t
allow(size_t nbytes)
{
    if (!shared)
        return (ssize_t)nbytes;
    int write = shared->nwrites++;
    bool is_faulty = write == shared->faulty_write, is_after = write > shared->faulty_write;
    switch (shared->fault) {
    case FAULT_KILL:
    case FAULT_TEAR:
        if (is_after || (is_faulty && (shared->fault == FAULT_KILL || nbytes < 2)))
            raise(SIGKILL);
        return (ssize_t)(is_faulty ? nbytes / 2 : nbytes);
    case FAULT_ERROR:
        errno = EIO;
        return is_faulty ? -1 : (ssize_t)nbytes;
    case FAULT_FULL:
        errno = ENOSPC;
        return is_after || (is_faulty && nbytes < 2) ? -1 : (ssize_t)(is_faulty ? nbytes / 2 : nbytes);
    case FAULT_STUTTER:
        errno = EINTR;
        return write % 2 ? (ssize_t)(nbytes - nbytes / 3) : -1;
    default:
        return (ssize_t)nbytes;
    }
}

ssize_t
pwrite(int descriptor, const void *bytes, size_t nbytes, off_t offset)
{
    ssize_t allowed = allow(nbytes);
    if (shared && shared->fault == FAULT_RECORD)
        record((struct event){.kind = EVENT_WRITE, .offset = offset, .nbytes = nbytes}, bytes);
    return allowed < 0 ? -1 : syscall(SYS_pwrite64, descriptor, bytes, allowed, offset);
}

ssize_t
pwritev(int descriptor, const struct iovec *pieces, int count, off_t offset)
{
    static uint8_t joined[MAX_FILE_NBYTES];
    size_t nbytes = 0;
    for (int i = 0; i < count; nbytes += pieces[i++].iov_len)
        memcpy(joined + nbytes, pieces[i].iov_base, pieces[i].iov_len);
    return pwrite(descriptor, joined, nbytes, offset);
}

int
ftruncate(int descriptor, off_t size)
{
    if (shared && shared->fault == FAULT_RECORD)
        record((struct event){.kind = EVENT_RESIZE, .offset = size}, NULL);
    return allow(1) < 0 ? -1 : (int)syscall(SYS_ftruncate, descriptor, size);
}

int
fdatasync(int descriptor __attribute__((unused)))
{
    if (shared && shared->fault == FAULT_RECORD)
        record((struct event){.kind = EVENT_SYNC}, NULL);
    return 0;
}

static char last_cause[512];

static herr_t
keep_innermost(unsigned number, const H5E_error2_t *error, void *data __attribute__((unused)))
{
    if (number == 0 && !*last_cause && error->desc)
        snprintf(last_cause, sizeof last_cause, "%s", error->desc);
    return 0;
}

static herr_t
keep_first_cause(hid_t stack, void *data)
{
    return H5Ewalk2(stack, H5E_WALK_UPWARD, keep_innermost, data);
}

/* Counts in nflushed the steps that a flush or close has confirmed; -1 until the file has been created. */
static bool
write_file(hid_t fcpl, hid_t fapl, int nsteps)
{
    shared->nflushed = -1;
    *last_cause = 0;
    unlink("crash.h5");
    struct workload work = workload_alone(H5Fcreate("crash.h5", H5F_ACC_EXCL, fcpl, fapl));
    if (work.file < 0)
        return false;
    for (shared->nflushed = 0; workload_step(&work, shared->nflushed) && shared->nflushed < nsteps - 1;
         shared->nflushed++)
        if (workload_note(&work, H5Fflush(work.file, H5F_SCOPE_LOCAL), "flushing") < 0)
            break;
    workload_note(&work, H5Fclose(work.file), "closing the file");
    shared->nflushed += !work.failed;
    return !work.failed;
}

static void
assert_holds(unsigned flags, int nflushed, const char *when)
{
    struct workload work = workload_alone(H5Fopen("crash.h5", flags, H5P_DEFAULT));
    if (!workload_check(&work, nflushed, true))
        fail_msg("%s, %d steps flushed: %s (%s)", when, nflushed, work.failed, last_cause);
    if (flags == H5F_ACC_RDWR)
        OK(H5Gclose(OK(H5Gcreate2(work.file, "afterwards", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
    OK(H5Fclose(work.file));
}

static size_t
slurp_file(const char *name, uint8_t *bytes)
{
    int descriptor = OK(open(name, O_RDONLY));
    size_t nbytes = OK(read(descriptor, bytes, MAX_FILE_NBYTES));
    close(descriptor);
    return nbytes;
}

static size_t
slurp(uint8_t *bytes)
{
    return slurp_file("crash.h5", bytes);
}

static void
restore(const uint8_t *bytes, size_t nbytes)
{
    unlink("crash.h5");
    int descriptor = OK(open("crash.h5", O_WRONLY | O_CREAT, 0600));
    assert_int_equal(write(descriptor, bytes, nbytes), nbytes);
    close(descriptor);
}

static bool
has_journal(void)
{
    static uint8_t bytes[MAX_FILE_NBYTES];
    size_t nbytes = slurp(bytes);
    return nbytes >= 8 && memcmp(bytes + nbytes - 8, "H5LOOMJL", 8) == 0;
}

static void
assert_survived(const char *setting, int number)
{
    static uint8_t before[MAX_FILE_NBYTES], after[MAX_FILE_NBYTES];
    char when[64];
    int nflushed = shared->nflushed;
    arm(FAULT_NONE, 0);
    if (nflushed < 0)
        return;
    snprintf(when, sizeof when, "%s, fault %d", setting, number);
    *last_cause = 0;
    size_t nbytes = slurp(before);
    assert_holds(H5F_ACC_RDONLY, nflushed, when);
    assert_int_equal(slurp(after), nbytes);
    assert_memory_equal(before, after, nbytes);
    assert_holds(H5F_ACC_RDWR, nflushed, when);
    assert_false(has_journal());
    assert_holds(H5F_ACC_RDONLY, nflushed, when);
}

/* Runs the writer, or else a recovery, in a child, and says whether it was killed. */
static bool
is_killed(enum fault fault, int write, hid_t fcpl, hid_t fapl)
{
    pid_t child = OK(fork());
    if (child == 0) {
        arm(fault, write);
        _exit(fcpl >= 0 ? !write_file(fcpl, fapl, NSTEPS) : H5Fclose(H5Fopen("crash.h5", H5F_ACC_RDWR, fapl)) < 0);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    arm(FAULT_NONE, 0);
    assert_true(status == 0 || (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    return status != 0;
}

static void
kill_at_every_write(enum fault fault)
{
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        hid_t fcpl, fapl;
        assert_true(workload_lists(settings[i], &fcpl, &fapl));
        int write = 0, njournals = 0;
        for (; is_killed(fault, write, fcpl, fapl); write++) {
            njournals += has_journal();
            assert_survived(settings[i], write);
        }
        print_message("%s: %d kills, of which %d left a journal\n", settings[i], write, njournals);
        assert_true(njournals >= NSTEPS);
        assert_int_equal(shared->nflushed, NSTEPS);
        OK(H5Pclose(fcpl));
        OK(H5Pclose(fapl));
    }
}

TEST(killed_before_every_write)
{
    kill_at_every_write(FAULT_KILL);
}

TEST(killed_within_every_write)
{
    kill_at_every_write(FAULT_TEAR);
}

/* Kills the writer in the commit of that step, at the first write after the journal. */
static void
leave_journal(int step)
{
    int write = 0;
    while (is_killed(FAULT_KILL, write, H5P_DEFAULT, H5P_DEFAULT) && (shared->nflushed < step || !has_journal()))
        write++;
    assert_true(has_journal());
}

TEST(killed_during_recovery)
{
    static uint8_t bytes[MAX_FILE_NBYTES];
    leave_journal(1);
    size_t nbytes = slurp(bytes);
    for (enum fault fault = FAULT_KILL; fault <= FAULT_TEAR; fault++) {
        int write = 0;
        for (bool was_killed = true; was_killed; write++) {
            restore(bytes, nbytes);
            was_killed = is_killed(fault, write, H5I_INVALID_HID, H5P_DEFAULT);
            shared->nflushed = 2;
            assert_survived("recovery", write);
        }
        assert_true(write > 3);
    }
    double rows[2 * ROWS_PER_STEP];
    for (int i = 0; i < 2 * ROWS_PER_STEP; i++)
        rows[i] = workload_value(i / ROWS_PER_STEP, i % ROWS_PER_STEP);
    assert_stock_reads("crash.h5", "compressed", rows, COUNT_OF(rows));
}

static uint64_t
little_endian(const uint8_t *bytes)
{
    uint64_t value = 0;
    for (int i = 7; i >= 0; i--)
        value = value << 8 | bytes[i];
    return value;
}

static int
count_groups(void)
{
    hid_t file = OK(H5Fopen("crash.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    int count = (int)(OK(H5Lexists(file, "step 0", H5P_DEFAULT)) + OK(H5Lexists(file, "step 1", H5P_DEFAULT)));
    OK(H5Fclose(file));
    return count;
}

TEST(journal_counts_only_if_whole_and_undisturbed)
{
    static uint8_t bytes[MAX_FILE_NBYTES];
    leave_journal(1);
    size_t nbytes = slurp(bytes);
    assert_int_equal(count_groups(), 2);
    uint8_t *record = bytes + nbytes - 24 - little_endian(bytes + nbytes - 24);
    record[16] ^= 1;
    restore(bytes, nbytes);
    assert_int_equal(count_groups(), 1);
    record[16] ^= 1;
    /* As if another library had since moved the end address a little. */
    while (little_endian(record) != END_ADDRESS_OFFSET)
        record += 16 + 2 * little_endian(record + 8);
    bytes[END_ADDRESS_OFFSET] = 0xff;
    restore(bytes, nbytes);
    assert_int_equal(count_groups(), 1);
    shared->nflushed = 1;
    assert_survived("disturbed", 0);
}

/* The first release wrote this file, and was killed between two writes in place of the flush that adds "second". */
TEST(a_released_journal_is_recovered)
{
    static uint8_t bytes[MAX_FILE_NBYTES];
    const char *source = getenv("H5LOOM_SOURCE");
    char path[4096];
    if (!source)
        skip();
    snprintf(path, sizeof path, "%s/test/released/journal1.h5", source);
    size_t nbytes = slurp_file(path, bytes);
    restore(bytes, nbytes - 1);
    hid_t file = OK(H5Fopen("crash.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
    assert_false(OK(H5Lexists(file, "second", H5P_DEFAULT)));
    OK(H5Fclose(file));
    restore(bytes, nbytes);
    for (unsigned flags = H5F_ACC_RDONLY; flags <= H5F_ACC_RDWR; flags++) {
        int values[3];
        file = OK(H5Fopen("crash.h5", flags, H5P_DEFAULT));
        hid_t dataset = OK(H5Dopen2(file, "second", H5P_DEFAULT));
        OK(H5Dread(dataset, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
        assert_memory_equal(values, ((int[]){4, 5, 6}), sizeof values);
        OK(H5Dclose(dataset) | H5Fclose(file));
        assert_int_equal(has_journal(), flags == H5F_ACC_RDONLY);
    }
    assert_stock_reads("crash.h5", "first", (double[]){1, 2, 3}, 3);
    assert_stock_reads("crash.h5", "second", (double[]){4, 5, 6}, 3);
}

TEST(every_write_fails)
{
    for (size_t i = 0; i < 2 * COUNT_OF(settings); i++) {
        hid_t fcpl, fapl;
        assert_true(workload_lists(settings[i / 2], &fcpl, &fapl));
        int write = 0;
        for (; arm(i % 2 ? FAULT_FULL : FAULT_ERROR, write), !write_file(fcpl, fapl, NSTEPS); write++) {
            assert_non_null(strstr(last_cause, "crash.h5"));
            assert_non_null(strstr(last_cause, i % 2 ? "errno = 28" : "errno = 5"));
            assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
            assert_survived(settings[i / 2], write);
        }
        assert_int_equal(shared->nwrites, write);
        arm(FAULT_NONE, 0);
        OK(H5Pclose(fcpl));
        OK(H5Pclose(fapl));
    }
}

TEST(interrupted_and_short_writes_are_retried)
{
    arm(FAULT_STUTTER, 0);
    assert_true(write_file(H5P_DEFAULT, H5P_DEFAULT, NSTEPS));
    assert_survived("stuttering", 0);
}

/* The disk after the first events: all up to the last sync, and of the rest any sectors and sizes, in any order. */
static void
lose_power(size_t count, uint64_t *seed)
{
    static uint8_t disk[MAX_FILE_NBYTES];
    size_t order[COUNT_OF(events)], nsynced = count, size = 0;
    while (nsynced && events[nsynced - 1].kind != EVENT_SYNC)
        nsynced--;
    for (size_t i = 0; i < count; i++) {
        size_t other = i < nsynced ? i : nsynced + random_below(seed, i - nsynced + 1);
        order[i] = order[other];
        order[other] = i;
    }
    memset(disk, 0, sizeof disk);
    for (size_t i = 0; i < count; i++) {
        const struct event *event = &events[order[i]];
        size_t start = (size_t)event->offset, end = start + event->nbytes;
        bool is_whole = i < nsynced || random_below(seed, 3) == 0;
        if (!is_whole && random_below(seed, 2))
            continue;
        if (event->kind == EVENT_RESIZE && start < size)
            memset(disk + start, 0, size - start);
        size = event->kind == EVENT_RESIZE || end > size ? end : size;
        for (size_t at = start, next; at < end; at = next) {
            next = (at / SECTOR_NBYTES + 1) * SECTOR_NBYTES;
            if (is_whole || random_below(seed, 2))
                memcpy(disk + at, event->bytes + (at - start), (next < end ? next : end) - at);
        }
    }
    restore(disk, size);
}

TEST(power_loss_with_sync)
{
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        hid_t fcpl, fapl;
        assert_true(workload_lists(settings[i], &fcpl, &fapl));
        OK(i % 2 ? H5LOOMset_sync(fapl, true) : setenv("H5LOOM_SYNC", "1", 1));
        arm(FAULT_RECORD, 0);
        assert_true(write_file(fcpl, fapl, NSTEPS));
        record((struct event){.kind = EVENT_SYNC}, NULL);
        arm(FAULT_NONE, 0);
        unsetenv("H5LOOM_SYNC");
        for (size_t count = 0; count < nevents; count++) {
            for (int repeat = 0; repeat < (events[count].kind == EVENT_SYNC ? 4 : 1); repeat++) {
                lose_power(count, &seed);
                shared->nflushed = events[count].nflushed;
                assert_survived(settings[i], (int)count);
            }
        }
        while (nevents)
            free(events[--nevents].bytes);
        OK(H5Pclose(fcpl));
        OK(H5Pclose(fapl));
    }
}

TEST(every_allocation_fails)
{
    for (size_t i = 0; i < 2; i++) {
        hid_t fcpl, fapl;
        assert_true(workload_lists(i ? "paged" : "earliest", &fcpl, &fapl));
        long number = 1;
        for (bool was_reached = true; was_reached; number++) {
            allocations = (struct allocations){.failing = number};
            bool has_succeeded = write_file(fcpl, fapl, GROUP_LIFE + 1);
            was_reached = allocations_restore();
            assert_true(was_reached || has_succeeded);
            assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
            char when[64];
            snprintf(when, sizeof when, "format %zu, allocation %ld", i, number);
            if (shared->nflushed >= 0)
                assert_holds(H5F_ACC_RDONLY, shared->nflushed, when);
        }
        print_message("%ld allocations\n", number);
        assert_true(number > 100);
        OK(H5Pclose(fcpl));
        OK(H5Pclose(fapl));
    }
}

int
main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(killed_before_every_write),
        cmocka_unit_test(killed_within_every_write),
        cmocka_unit_test(killed_during_recovery),
        cmocka_unit_test(journal_counts_only_if_whole_and_undisturbed),
        cmocka_unit_test(every_write_fails),
        cmocka_unit_test(interrupted_and_short_writes_are_retried),
        cmocka_unit_test(power_loss_with_sync),
        cmocka_unit_test(every_allocation_fails),
        cmocka_unit_test(a_released_journal_is_recovered),
    };
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || H5Eset_auto2(H5E_DEFAULT, keep_first_cause, NULL) < 0)
        return 1;
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
