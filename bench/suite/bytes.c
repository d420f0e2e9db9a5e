/*
 * The limit of the multi-dataset workloads on one node: the same values in the same order, with no library, metadata or
 * checks. The ranks' parts alternate every few KB, so they meet in one shared image of the file, which is ready before
 * the clock starts. Each rank moves its share of the image in one request.
 */
#include <fcntl.h>
#include <unistd.h>

#include "share.h"

#ifdef H5_HAVE_PARALLEL

static void
copy_parts(const struct share *share, bool is_converted, bool is_write, void *image)
{
    for (size_t i = 0; i < share->ndatasets; i++) {
        const size_t first = (i * share->dims[0] + share->start[0]) * share->dims[1], count = share->ncells;
        float *values = (is_write ? share->values : share->read_back) + i * count, *plain = (float *)image + first;
        double *wide = (double *)image + first;
        if (!is_converted)
            memcpy(is_write ? plain : values, is_write ? values : plain, count * sizeof *values);
        else if (is_write)
            for (size_t k = 0; k < count; k++)
                wide[k] = values[k];
        else
            for (size_t k = 0; k < count; k++)
                values[k] = (float)wide[k];
    }
}

static void
time_phase(const struct share *share, bool is_converted, bool is_write, char *image, size_t nbytes)
{
    const size_t part = nbytes / (size_t)nranks;
    const off_t offset = (off_t)part * rank;
    const int file = (int)MUST(open(FILE_NAME, O_RDWR | O_CREAT, 0666));
    const double started = start_clock();
    if (is_write) {
        fallocate(file, FALLOC_FL_KEEP_SIZE, offset, (off_t)part);
        copy_parts(share, is_converted, true, image);
        MPI_Barrier(MPI_COMM_WORLD);
        VERIFY(pwrite(file, image + offset, part, offset) == (ssize_t)part);
    } else {
        VERIFY(pread(file, image + offset, part, offset) == (ssize_t)part);
        MPI_Barrier(MPI_COMM_WORLD);
        copy_parts(share, is_converted, false, image);
    }
    MUST(close(file));
    report(is_write ? "write" : "read", started);
    memset(image + offset, 0, part);
}

static bool
is_one_node(void)
{
    MPI_Comm node;
    int size;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
    MPI_Comm_size(node, &size);
    MPI_Comm_free(&node);
    return size == nranks;
}

void
run_bytes_alone(int variant)
{
    if (!is_one_node())
        return;
    struct share share;
    share_init(&share, variant);
    const size_t size = variant & CONVERTED ? sizeof(double) : sizeof(float), unit = 4096 * (size_t)nranks;
    MPI_Aint nbytes = (MPI_Aint)((share.ndatasets * share.dims[0] * share.dims[1] * size + unit - 1) / unit * unit),
             got;
    MPI_Win window;
    char *image;
    MPI_Win_allocate_shared(rank ? 0 : nbytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &image, &window);
    MPI_Win_shared_query(window, 0, &got, &(int){0}, &image);
    memset(image, 0, (size_t)nbytes);
    if (rank == 0)
        unlink(FILE_NAME);
    MPI_Barrier(MPI_COMM_WORLD);
    time_phase(&share, variant & CONVERTED, true, image, (size_t)nbytes);
    time_phase(&share, variant & CONVERTED, false, image, (size_t)nbytes);
    MPI_Win_free(&window);
    share_release(&share);
}

#endif
