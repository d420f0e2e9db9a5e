#include <math.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "bench.h"

enum {
    NREPEATS = 10
};

int rank, nranks = 1;
const char *phase_prefix = "";

static const char *case_name;
static hid_t access_list = H5P_DEFAULT;
static bool is_parallel;

int64_t
must(int64_t result, const char *text, const char *file, int line)
{
    if (result < 0) {
        fprintf(stderr, "%s:%d: %s failed in the case %s\n", file, line, text, case_name);
        abort();
    }
    return result;
}

void *
allocate(size_t count, size_t size)
{
    void *memory = malloc(count * size + 1);
    VERIFY(memory);
    return memset(memory, 0x55, count * size);
}

double
now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double
largest(double value)
{
#ifdef H5_HAVE_PARALLEL
    if (is_parallel)
        MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
#endif
    return value;
}

double
start_clock(void)
{
    largest(0);
    return now();
}

static void
print(const char *phase, double value)
{
    value = largest(value);
    if (rank == 0)
        printf("%s\t%s%s\t%.9g\n", case_name, phase_prefix, phase, value);
}

void
report(const char *phase, double started)
{
    print(phase, now() - started);
}

void
report_each(const char *phase, double started, int ncalls)
{
    print(phase, (now() - started) / ncalls);
}

void
report_size(void)
{
    struct stat status;
    MUST(stat(FILE_NAME, &status));
    print("file bytes", (double)status.st_size);
}

hid_t
create_file(void)
{
    if (rank == 0)
        unlink(FILE_NAME);
    largest(0);
    return MUST(H5Fcreate(FILE_NAME, H5F_ACC_TRUNC, H5P_DEFAULT, access_list));
}

hid_t
open_file(void)
{
    return MUST(H5Fopen(FILE_NAME, H5F_ACC_RDONLY, access_list));
}

size_t
scaled(size_t size)
{
    const char *percent = getenv("BENCH_SCALE");
    return percent && *percent ? size * strtoul(percent, NULL, 10) / 100 + 1 : size;
}

uint64_t
next_random(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return *seed >> 24;
}

float
field_value(size_t index)
{
    uint64_t seed = index * 2654435761u;
    return (float)(floor(4096 * sin((double)index / 3000)) + (double)(next_random(&seed) >> 20 & 15)) / 64;
}

static const struct bench_case *
find_case(const struct bench_case *cases, const char *kind, const char *name)
{
    for (; cases->name; cases++) {
        if (!name)
            printf("%s\t%s\n", kind, cases->name);
        else if (strcmp(cases->name, name) == 0)
            return cases;
    }
    return NULL;
}

/* Slow cases vary least, so they are not repeated. */
static void
repeat(const struct bench_case *chosen)
{
    const double started = now();
    for (int i = 0; i < NREPEATS && largest(now() - started) < 1.5; i++)
        chosen->run(chosen->variant);
}

/* Without an argument it lists the cases. */
int
main(int argc, char **argv)
{
    case_name = argc > 1 ? argv[1] : NULL;
    const struct bench_case *chosen = NULL;
#ifdef H5_HAVE_PARALLEL
    is_parallel = (chosen = find_case(parallel_cases, "parallel", case_name));
    if (is_parallel) {
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &nranks);
        access_list = MUST(H5Pcreate(H5P_FILE_ACCESS));
        MUST(H5Pset_fapl_mpio(access_list, MPI_COMM_WORLD, MPI_INFO_NULL));
    }
#endif
    chosen = chosen ? chosen : find_case(object_cases, "serial", case_name);
    chosen = chosen ? chosen : find_case(value_cases, "serial", case_name);
    chosen = chosen ? chosen : find_case(recording_cases, "recording", case_name);
    if (!chosen)
        return case_name && fprintf(stderr, "there is no case '%s'\n", case_name);
    const char *format = getenv("BENCH_FORMAT");
    if (format && strcmp(format, "latest") == 0) {
        access_list = is_parallel ? access_list : MUST(H5Pcreate(H5P_FILE_ACCESS));
        MUST(H5Pset_libver_bounds(access_list, H5F_LIBVER_V110, H5F_LIBVER_LATEST));
    }
    if (argc > 2)
        run_in_turns(chosen, argv[2]);
    else
        repeat(chosen);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    print("peak KiB", (double)usage.ru_maxrss);
#ifdef H5_HAVE_PARALLEL
    if (is_parallel) {
        MUST(H5Pclose(access_list));
        MPI_Finalize();
    }
#endif
    return 0;
}
