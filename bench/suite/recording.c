/* What the recorder costs, and a long trace for h5trace to read. */
#include <dlfcn.h>

#include "bench.h"

enum {
    NDATASETS = 1000,
    NCALLS = 20000,
    NREPEATS_IN_TURN = 3,
    MIN_NTURNS = 4,
    /* Marking up to so many phases first makes the recorder's buffer fill up at another point in each turn. */
    NPHASES_A_BUFFER = 16384
};

struct targets {
    hid_t file, datasets[NDATASETS], attribute;
    char names[NDATASETS][16];
};

static void
targets_init(struct targets *targets)
{
    hid_t space = MUST(H5Screate(H5S_SCALAR));
    targets->file = create_file();
    for (int i = 0; i < NDATASETS; i++) {
        snprintf(targets->names[i], sizeof targets->names[i], "field%05d", i);
        targets->datasets[i] = MUST(
            H5Dcreate2(targets->file, targets->names[i], H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        MUST(H5Dwrite(targets->datasets[i], H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &i));
    }
    targets->attribute = MUST(H5Acreate2(targets->file, "step", H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT));
    MUST(H5Sclose(space));
}

static void
targets_release(const struct targets *targets)
{
    for (int i = 0; i < NDATASETS; i++)
        MUST(H5Dclose(targets->datasets[i]));
    MUST(H5Aclose(targets->attribute));
    MUST(H5Fclose(targets->file));
}

static void
read_in_turn(const struct targets *targets, int ncalls)
{
    for (int i = 0, value; i < ncalls; i++) {
        MUST(H5Dread(targets->datasets[i % NDATASETS], H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value));
        VERIFY(value == i % NDATASETS);
    }
}

static void
run_calls(int variant __attribute__((unused)))
{
    struct targets targets;
    targets_init(&targets);
    double started = start_clock();
    for (int i = 0; i < NCALLS; i++)
        MUST(H5Dwrite(targets.datasets[i % NDATASETS], H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                      &(int){i % NDATASETS}));
    report_each("H5Dwrite", started, NCALLS);
    started = start_clock();
    read_in_turn(&targets, NCALLS);
    report_each("H5Dread", started, NCALLS);
    started = start_clock();
    for (int i = 0; i < NCALLS; i++)
        MUST(H5Awrite(targets.attribute, H5T_NATIVE_INT, &i));
    report_each("H5Awrite", started, NCALLS);
    started = start_clock();
    for (int i = 0; i < NCALLS / 2; i++)
        MUST(H5Dclose(MUST(H5Dopen2(targets.file, targets.names[i % NDATASETS], H5P_DEFAULT))));
    report_each("H5Dopen and H5Dclose", started, NCALLS);
    targets_release(&targets);
}

static void
run_reads(int ncalls)
{
    struct targets targets;
    targets_init(&targets);
    read_in_turn(&targets, ncalls);
    targets_release(&targets);
}

const struct bench_case recording_cases[] = {
    {"one call", run_calls, 0},
    {"ten million calls", run_reads, 10000000},
    {0},
};

/* Two processes differ by more than the recorder costs, so one process takes turns with and without it. */
void
run_in_turns(const struct bench_case *chosen, const char *directory)
{
    herr_t (*start)(const char *) = (herr_t(*)(const char *))dlsym(RTLD_DEFAULT, "H5LOOMtrace_start");
    herr_t (*stop)(void) = (herr_t(*)(void))dlsym(RTLD_DEFAULT, "H5LOOMtrace_stop");
    herr_t (*phase)(const char *) = (herr_t(*)(const char *))dlsym(RTLD_DEFAULT, "H5LOOMtrace_phase");
    VERIFY(start && stop && phase);
    uint64_t seed = 1;
    const double started = now();
    for (int turn = 0; turn < MIN_NTURNS || turn % 2 || largest(now() - started) < 3; turn++) {
        /* Off, on, on, off: a drift then favours neither. */
        const bool records = (turn + 1) / 2 % 2;
        MUST(records ? start(directory) : 0);
        for (uint64_t left = records ? next_random(&seed) % NPHASES_A_BUFFER : 0; left; left--)
            MUST(phase(NULL));
        phase_prefix = records ? "recorded " : "unrecorded ";
        for (int i = 0; i < NREPEATS_IN_TURN; i++)
            chosen->run(chosen->variant);
        MUST(stop());
    }
    phase_prefix = "";
}
