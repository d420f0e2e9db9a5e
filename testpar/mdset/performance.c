/* The performance test: one-dimensional datasets, of which each rank takes a consecutive block. */
#include <unistd.h>

#include "mdset.h"

static int
value_at(size_t dataset, size_t element)
{
    return (int)((dataset * 1000003 + element) % INT32_MAX);
}

static void
print_time(const char *what, const char *unit, double seconds)
{
    double least, most;
    MPI_Reduce(&seconds, &least, 1, MPI_DOUBLE, MPI_MIN, 0, MPI_COMM_WORLD);
    MPI_Reduce(&seconds, &most, 1, MPI_DOUBLE, MPI_MAX, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("%s DONE Elapsed time: %f%s (MIN) - %f%s (MAX)\n", what, least, unit, most, unit);
}

static void
print_modes(hid_t dxpl)
{
    static const char *const chunk_io[] = {"", "H5D_MPIO_CHUNK_INDEPENDENT", "H5D_MPIO_CHUNK_COLLECTIVE",
                                           "H5D_MPIO_CHUNK_MIXED"};
    static const char *const schemes[] = {"H5D_MPIO_NO_CHUNK_OPTIMIZATION", "H5D_MPIO_LINK_CHUNK",
                                          "H5D_MPIO_MULTI_CHUNK"};
    H5D_mpio_actual_io_mode_t io;
    H5D_mpio_actual_chunk_opt_mode_t scheme;
    uint32_t local_cause, global_cause;
    MUST(H5Pget_mpio_actual_io_mode(dxpl, &io));
    MUST(H5Pget_mpio_actual_chunk_opt_mode(dxpl, &scheme));
    MUST(H5Pget_mpio_no_collective_cause(dxpl, &local_cause, &global_cause));
    const char *name = io & H5D_MPIO_CONTIGUOUS_COLLECTIVE ? "H5D_MPIO_CONTIGUOUS_COLLECTIVE"
                       : io                                ? chunk_io[io & H5D_MPIO_CHUNK_MIXED]
                                                           : "H5D_MPIO_NO_COLLECTIVE";
    if (rank == 0)
        printf("Actual I/O mode: %s, chunk scheme: %s, no-collective cause: 0x%x\n", name, schemes[scheme % 3],
               (unsigned)global_cause);
}

static void
open_datasets(const struct options *options, hid_t file, bool creates, hid_t space, struct call *call)
{
    hid_t dcpl = MUST(H5Pcreate(H5P_DATASET_CREATE));
    const hsize_t chunk = options->chunk_length < options->nelements ? options->chunk_length : options->nelements;
    if (chunk)
        MUST(H5Pset_chunk(dcpl, 1, &chunk));
    for (size_t i = 0; i < call->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%05zu_dset", i + 1);
        call->datasets[i] = creates
                                ? MUST(H5Dcreate2(file, name, H5T_NATIVE_INT, space, H5P_DEFAULT, dcpl, H5P_DEFAULT))
                                : MUST(H5Dopen2(file, name, H5P_DEFAULT));
    }
    MUST(H5Pclose(dcpl));
}

/* The multi call and the loop are timed alike: from a barrier to their return, with closing timed apart. */
static size_t
run(const struct options *options, const char *path, bool is_write)
{
    const hsize_t total = options->nelements, start = total * (hsize_t)rank / (hsize_t)nranks;
    const hsize_t count = total * ((hsize_t)rank + 1) / (hsize_t)nranks - start;
    hid_t file_space = MUST(H5Screate_simple(1, &total, NULL)), memory_space = MUST(H5Screate_simple(1, &count, NULL));
    MUST(H5Sselect_hyperslab(file_space, H5S_SELECT_SET, &start, NULL, &count, NULL));
    hid_t file = file_for(path, is_write, false), dxpl = transfer_list(options->mode);
    struct call call;
    call_init(&call, options->ndatasets);
    open_datasets(options, file, is_write, file_space, &call);
    int *values = allocate(call.count, count * sizeof *values + !count);
    for (size_t i = 0; i < call.count; i++) {
        call.file_spaces[i] = file_space;
        call.memory_spaces[i] = memory_space;
        call.buffers[i] = values + i * count;
        for (size_t j = 0; j < count; j++)
            values[i * count + j] = is_write ? value_at(i, start + j) : -1;
    }

    MPI_Barrier(MPI_COMM_WORLD);
    const double started = MPI_Wtime();
    call_run(&call, is_write, options->loops, dxpl);
    const double moved = MPI_Wtime();
    for (size_t i = 0; i < call.count; i++)
        MUST(H5Dclose(call.datasets[i]));
    MUST(H5Fclose(file));
    const double closed = MPI_Wtime();

    const char *single = is_write ? "H5Dwrite" : "H5Dread";
    print_time(options->loops ? single : is_write ? "H5Dwrite_multi" : "H5Dread_multi", "sec", moved - started);
    if (rank == 0 && options->is_verbose)
        printf("%s:%d p0> %s DONE. Elapsed time: %f\n", __func__, __LINE__, single, closed - started);
    print_time("H5Fclose", "", closed - moved);
    print_modes(dxpl);
    size_t nerrors = 0;
    for (size_t i = 0; i < call.count * count; i++)
        nerrors += values[i] != value_at(i / count, start + i % count);
    free(values);
    call_release(&call);
    MUST(H5Sclose(file_space) | H5Sclose(memory_space) | H5Pclose(dxpl));
    return nerrors;
}

size_t
performance_test(const struct options *options)
{
    char *path = path_for(options->file_name);
    int exists = rank == 0 && access(path, F_OK) == 0;
    MPI_Bcast(&exists, 1, MPI_INT, 0, MPI_COMM_WORLD);
    const bool is_unspecified = !options->reads && !options->writes, reads_first = options->reads && exists;
    size_t nerrors = 0;
    if (options->reads && !options->writes && !exists) {
        if (rank == 0)
            fprintf(stderr, "ph5mdsettest: there is no file '%s' to read; write it first with -w\n", path);
        nerrors = rank == 0;
    } else {
        nerrors += reads_first ? run(options, path, false) : 0;
        nerrors += options->writes || is_unspecified ? run(options, path, true) : 0;
        nerrors += is_unspecified || (options->reads && !reads_first) ? run(options, path, false) : 0;
    }
    free(path);
    return nerrors;
}
