#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "mdset.h"

int rank, nranks;

static const char usage[] =
    "usage: ph5mdsettest [OPTION...]\n"
    "Without -d it runs the feature test, in every transfer mode unless one is chosen.\n"
    "  -d N     run the performance test, on N datasets\n"
    "  -n N     elements in each dataset (1024)\n"
    "  -k N     elements in each chunk (0: contiguous)\n"
    "  -f NAME  the performance test's file (mdset_perf.h5)\n"
    "  -w, -r   write, read. With both, an existing file is read first; with neither, it is written and then read\n"
    "  -c       collective transfers (the default)\n"
    "  -i       collective transfers with H5FD_MPIO_INDIVIDUAL_IO\n"
    "  -s       the default transfer list: independent transfers\n"
    "  -u       a loop of H5Dwrite or H5Dread instead of one multi-dataset call\n"
    "  -x       delete the feature test's files\n"
    "  -v       say more\n"
    "  -h       show this\n";

int64_t
must(int64_t result, const char *text, int line)
{
    if (result < 0) {
        fprintf(stderr, "ph5mdsettest: rank %d, line %d: %s failed\n", rank, line, text);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    return result;
}

void *
allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    must(memory ? 0 : -1, "an allocation", __LINE__);
    return memory;
}

char *
path_for(const char *name)
{
    const char *prefix = getenv("HDF5_PARAPREFIX");
    const bool has_prefix = prefix && *prefix && *name != '/';
    const size_t nbytes = (has_prefix ? strlen(prefix) : 0) + strlen(name) + 2;
    char *path = allocate(nbytes, 1);
    snprintf(path, nbytes, "%s%s%s", has_prefix ? prefix : "", has_prefix ? "/" : "", name);
    return path;
}

hid_t
file_for(const char *path, bool creates, bool is_writable)
{
    hid_t fapl = MUST(H5Pcreate(H5P_FILE_ACCESS));
    MUST(H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, MPI_INFO_NULL));
    hid_t file = creates ? MUST(H5Fcreate(path, H5F_ACC_TRUNC, H5P_DEFAULT, fapl))
                         : MUST(H5Fopen(path, is_writable ? H5F_ACC_RDWR : H5F_ACC_RDONLY, fapl));
    MUST(H5Pclose(fapl));
    return file;
}

hid_t
transfer_list(enum transfer_mode mode)
{
    hid_t dxpl = MUST(H5Pcreate(H5P_DATASET_XFER));
    if (mode != MODE_INDEPENDENT)
        MUST(H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE));
    if (mode == MODE_INDIVIDUAL)
        MUST(H5Pset_dxpl_mpio_collective_opt(dxpl, H5FD_MPIO_INDIVIDUAL_IO));
    return dxpl;
}

const char *
mode_name(enum transfer_mode mode)
{
    return mode == MODE_COLLECTIVE ? "collective" : mode == MODE_INDIVIDUAL ? "individual" : "independent";
}

void
call_init(struct call *call, size_t count)
{
    hid_t *ids = allocate(count, 4 * sizeof *ids);
    *call = (struct call){count, ids, ids + count, ids + 2 * count, ids + 3 * count, allocate(count, sizeof(void *))};
    for (size_t i = 0; i < count; i++)
        call->types[i] = H5T_NATIVE_INT;
}

void
call_run(const struct call *call, bool is_write, bool loops, hid_t dxpl)
{
    if (!loops && is_write)
        MUST(H5Dwrite_multi(call->count, call->datasets, call->types, call->memory_spaces, call->file_spaces, dxpl,
                            (const void **)call->buffers));
    else if (!loops)
        MUST(H5Dread_multi(call->count, call->datasets, call->types, call->memory_spaces, call->file_spaces, dxpl,
                           call->buffers));
    for (size_t i = 0; loops && i < call->count; i++) {
        if (is_write)
            MUST(H5Dwrite(call->datasets[i], call->types[i], call->memory_spaces[i], call->file_spaces[i], dxpl,
                          call->buffers[i]));
        else
            MUST(H5Dread(call->datasets[i], call->types[i], call->memory_spaces[i], call->file_spaces[i], dxpl,
                         call->buffers[i]));
    }
}

void
call_release(struct call *call)
{
    free(call->datasets);
    free(call->buffers);
}

static bool
parse_count(int option, size_t least, size_t *out)
{
    enum {
        MOST = 2000000000
    };
    char *end;
    errno = 0;
    const long long number = strtoll(optarg, &end, 10);
    *out = (size_t)number;
    if (!errno && end != optarg && !*end && number >= (long long)least && number <= MOST)
        return true;
    if (rank == 0)
        fprintf(stderr, "ph5mdsettest: -%c needs a whole number from %zu to %d, not '%s'\n", option, least, MOST,
                optarg);
    return false;
}

/* The exit status if there is nothing to run; otherwise -1. */
static int
parse_options(int argc, char **argv, struct options *options)
{
    bool is_valid = true;
    opterr = rank == 0;
    for (int option; is_valid && (option = getopt(argc, argv, "wrcisuvxhf:d:n:k:")) != -1;) {
        options->writes |= option == 'w';
        options->reads |= option == 'r';
        options->loops |= option == 'u';
        options->is_verbose |= option == 'v';
        options->deletes_files |= option == 'x';
        if (option == 'c' || option == 'i' || option == 's') {
            options->has_mode = true;
            options->mode = option == 'c' ? MODE_COLLECTIVE : option == 'i' ? MODE_INDIVIDUAL : MODE_INDEPENDENT;
        } else if (option == 'f') {
            options->file_name = optarg;
        } else if (option == 'd' || option == 'n') {
            is_valid = parse_count(option, 1, option == 'd' ? &options->ndatasets : &options->nelements);
        } else if (option == 'k') {
            is_valid = parse_count(option, 0, &options->chunk_length);
        } else if (option == 'h') {
            return rank == 0 && fputs(usage, stdout) < 0;
        }
        is_valid &= option != '?';
    }
    if (is_valid && optind < argc && rank == 0)
        fprintf(stderr, "ph5mdsettest: unexpected argument '%s'\n", argv[optind]);
    return is_valid && optind == argc ? -1 : EXIT_FAILURE;
}

int
main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &nranks);
    struct options options = {.file_name = "mdset_perf.h5", .nelements = 1024};
    int status = parse_options(argc, argv, &options);
    if (status < 0) {
        uint64_t nerrors = options.ndatasets ? performance_test(&options) : feature_test(&options);
        MPI_Allreduce(MPI_IN_PLACE, &nerrors, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
        if (rank == 0 && nerrors)
            printf("PHDF5 multi-dset tests finished with %" PRIu64 " errors\n", nerrors);
        else if (rank == 0)
            puts("PHDF5 multi-dset tests finished with no errors");
        status = nerrors > 255 ? 255 : (int)nerrors;
    }
    MPI_Finalize();
    return status;
}
