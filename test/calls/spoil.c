/*
 * Finds a call of each public function that succeeds, and repeats it with each allocation failing and with each
 * argument in turn NULL, closed or huge. The call must neither crash nor hang nor leak; if it claims success without
 * memory its results must be the same, and its file must be as it was before or as the whole call leaves it.
 * Leaks of memory are seen under AddressSanitizer only. TEST_SEEDS is the number of different calls of each function,
 * and an argument limits the run to the functions whose names start with it.
 */
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "allocations.h"
#include "calls/fixtures.h"
#include "check.h"

enum {
    MAX_SEARCHES = 400,
    MAX_ARGUMENTS = 20,
    MAX_FILE_NBYTES = 32 << 20,
    SECONDS_ALLOWED = 60
};

__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void);

struct trial trial;

/* With the parent. */
static struct shared {
    char note[256];
    long nallocations, nspoilings;
} * shared;

static struct plan {
    const struct function *function;
    uint64_t seed;
    bool is_latest, keeps_failing;
    long failing_allocation;
    unsigned spoiled, spoiling; /* the argument, from 1, and which of its bad values */
} plan;

static struct outcome {
    bool has_succeeded, has_lacked_memory, has_closed;
    uint64_t results, contents;
    long nids, nbytes, ndescriptors; /* that are left over */
    unsigned narguments, nspoilings[MAX_ARGUMENTS];
} outcome;

static uint64_t first_contents[2];

unsigned
pick(unsigned nchoices)
{
    return trial.picked = (unsigned)random_below(&trial.seed, nchoices);
}

/* Its bytes, or its last element's offset, cannot be counted in 64 bits. */
static hid_t
huge_space(bool selects_last)
{
    const hsize_t size = ((hsize_t)1 << 62) + NELEMENTS;
    hid_t space = own(OK(H5Screate_simple(1, &size, NULL)));
    if (selects_last)
        OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){size - NELEMENTS}, NULL, (hsize_t[]){NELEMENTS},
                               NULL));
    return space;
}

void
spoil(const char *name, void *argument, size_t nbytes, enum spoiling spoiling)
{
    static const uint64_t wide[] = {UINT64_MAX, UINT64_MAX - 1, (uint64_t)1 << 63, INT64_MAX, ((uint64_t)1 << 62) + 1};
    static const uint32_t narrow[] = {UINT32_MAX, (uint32_t)1 << 31, INT32_MAX};
    hid_t *id = argument;
    void **pointer = argument;
    unsigned count = spoiling != SPOIL_NOTHING, which = plan.spoiling;
    if (spoiling == SPOIL_NUMBER)
        count = nbytes == sizeof *wide ? COUNT_OF(wide) : COUNT_OF(narrow);
    if (spoiling == SPOIL_SIZES && *pointer && *(uint64_t *)*pointer)
        count += COUNT_OF(wide);
    if (spoiling == SPOIL_ID && strstr(name, "space"))
        count += 2;
    outcome.nspoilings[outcome.narguments++] = count;
    if (outcome.narguments != plan.spoiled)
        return;
    snprintf(shared->note + strlen(shared->note), 64, ", %s spoiled in way %u", name, which);
    if (spoiling == SPOIL_NUMBER)
        memcpy(argument, nbytes == sizeof *wide ? (void *)&wide[which] : (void *)&narrow[which], nbytes);
    else if (spoiling == SPOIL_ID)
        *id = which ? huge_space(which == 2) : closed_id();
    else if (which)
        *(uint64_t *)*pointer = wide[which - 1];
    else
        *pointer = NULL;
}

void
begin_call(void)
{
    allocations = (struct allocations){.failing = plan.failing_allocation, .keeps_failing = plan.keeps_failing};
}

void
end_call(enum result_kind kind, int64_t result)
{
    outcome.has_lacked_memory = allocations_restore();
    bool has_errors = H5Eget_num(H5E_DEFAULT) > 0 || outcome.has_lacked_memory;
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    outcome.has_succeeded = kind == RESULT_POINTER ? result || !has_errors
                            : kind == RESULT_SIZE  ? (result && result != -1) || !has_errors
                                                   : result >= 0;
    outcome.results = fixtures_hash_output() + (kind == RESULT_ID || kind == RESULT_POINTER ? 0 : (uint64_t)result);
    if (kind == RESULT_ID && result > 0)
        own(result);
}

static herr_t
count_id(hid_t id __attribute__((unused)), void *count)
{
    ++*(long *)count;
    return 0;
}

static long
count_ids(void)
{
    long count = 0;
    for (H5I_type_t type = H5I_FILE; type < H5I_NTYPES; type++)
        if (type != H5I_ERROR_MSG)
            H5Iiterate(type, count_id, &count);
    return count;
}

static long
lowest_free_descriptor(void)
{
    int descriptor = dup(STDOUT_FILENO);
    close(descriptor);
    return descriptor;
}

static long
allocated_nbytes(void)
{
    return __sanitizer_get_current_allocated_bytes ? (long)__sanitizer_get_current_allocated_bytes() : 0;
}

static struct outcome
run(void)
{
    const struct function *function = plan.function;
    alarm(SECONDS_ALLOWED);
    snprintf(shared->note, sizeof shared->note, "seed %llu, format %d, allocation %ld%s", (unsigned long long)plan.seed,
             plan.is_latest, plan.failing_allocation, plan.keeps_failing ? " and on" : "");
    trial = (struct trial){.seed = plan.seed, .is_latest = plan.is_latest};
    outcome = (struct outcome){.nbytes = -allocated_nbytes(), .ndescriptors = -lowest_free_descriptor()};
    fixtures_begin(strncmp(function->name, "H5VL", 4) != 0);
    if (!(function->traits & STARTS_LIBRARY))
        OK(H5Eset_auto2(H5E_DEFAULT, NULL, NULL));
    function->call();
    if (strchr("PST", function->name[2]) && (outcome.has_lacked_memory || (plan.spoiled && outcome.has_succeeded)))
        fixtures_use();
    outcome.has_closed = fixtures_close();
    outcome.nids = count_ids();
    outcome.ndescriptors += lowest_free_descriptor();
    if (fixtures_have_file())
        outcome.contents = fixtures_file_is_untouched() ? first_contents[plan.is_latest] : contents_hash();
    H5close();
    outcome.nbytes += allocated_nbytes();
    return outcome;
}

static void
demand(bool holds, const char *complaint)
{
    if (holds)
        return;
    snprintf(shared->note + strlen(shared->note), 128, ": %s", complaint);
    _exit(1);
}

static void
demand_no_leak(const struct outcome *got)
{
    bool leaks = got->nbytes > 0 && !(got->has_succeeded && plan.function->traits & GIVES_MEMORY);
    if (leaks)
        __lsan_do_recoverable_leak_check();
    demand(!leaks, "memory leaks");
}

/* What the C library allocates once is no leak, so a trial that seems to leak is repeated. */
static struct outcome
run_spoiled(const struct outcome *valid)
{
    struct outcome got = run();
    if (got.nbytes > 0)
        got = run();
    demand_no_leak(&got);
    /* A call that is to close something cannot if it is not given it. */
    demand(got.nids <= valid->nids + (plan.spoiled || got.has_succeeded), "an ID leaks");
    demand(got.ndescriptors <= valid->ndescriptors, "a file stays open");
    demand(!valid->contents || got.contents, "the file is damaged");
    return got;
}

static struct outcome
find_valid_call(void)
{
    bool can_succeed = !(plan.function->traits & NEVER_SUCCEEDS);
    for (int i = 0; run().has_succeeded != can_succeed; i++, plan.seed++)
        demand(i < MAX_SEARCHES, can_succeed ? "valid.rules gives no call that succeeds" : "it does succeed");
    struct outcome valid = run();
    demand_no_leak(&valid);
    return valid;
}

static void
fail_each_allocation(const struct outcome *valid)
{
    const unsigned traits = plan.function->traits;
    for (plan.failing_allocation = 1;; plan.failing_allocation++, shared->nallocations++) {
        struct outcome got = run_spoiled(valid);
        if (!got.has_lacked_memory)
            break;
        demand(!got.has_succeeded || traits & IS_UNSTEADY || got.results == valid->results, "the results are wrong");
        demand(got.contents == valid->contents ||
                   (!(got.has_succeeded && got.has_closed) &&
                    (got.contents == first_contents[plan.is_latest] || traits & IS_PIECEMEAL)),
               "the file is wrong");
    }
    plan.failing_allocation = 0;
}

static void
spoil_each_argument(const struct outcome *valid)
{
    for (plan.spoiled = 1; plan.spoiled <= valid->narguments; plan.spoiled++)
        for (plan.spoiling = 0; plan.spoiling < valid->nspoilings[plan.spoiled - 1];
             plan.spoiling++, shared->nspoilings++)
            run_spoiled(valid);
}

static int
exercise(const struct function *function)
{
    const char *setting = getenv("TEST_SEEDS");
    if (!freopen("/dev/null", "w", stdout) || !freopen("errors.txt", "a", stderr))
        return 1;
    fprintf(stderr, "%s\n", function->name);
    fflush(stderr);
    uint64_t mix = hash_bytes(0, function->name, strlen(function->name)) >> 32;
    for (uint64_t i = 0; i < (setting ? strtoull(setting, NULL, 10) : 1); i++) {
        plan = (struct plan){function, (mix % 1000 + i * 1000) * 1000, (mix + i) % 2, (mix / 2 + i / 2) % 2, 0, 0, 0};
        const struct outcome valid = find_valid_call();
        fail_each_allocation(&valid);
        spoil_each_argument(&valid);
    }
    return 0;
}

int
main(int argc, char **argv)
{
    shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_FILE_NBYTES, MAX_FILE_NBYTES}) < 0)
        return 1;
    signal(SIGXFSZ, SIG_IGN);
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    fixtures_init();
    for (int i = 0; i < 2; i++) {
        contents_write(i);
        assert_true(first_contents[i] = contents_hash());
    }
    H5close();
    size_t nfunctions = 0, nfailed = 0;
    for (const struct function *function = functions; function->name; function++) {
        if (argc > 1 && strncmp(function->name, argv[1], strlen(argv[1])) != 0)
            continue;
        fflush(stdout);
        pid_t child = fork();
        if (child == 0)
            _exit(exercise(function));
        int status = -1;
        waitpid(child, &status, 0);
        nfunctions++;
        if (status != 0) {
            printf("%s ended with status %d: %s\n", function->name, status, shared->note);
            nfailed++;
        }
    }
    printf("%zu functions, %ld failed allocations, %ld spoiled arguments; %zu functions did not survive\n", nfunctions,
           shared->nallocations, shared->nspoilings, nfailed);
    return nfailed || !nfunctions;
}
