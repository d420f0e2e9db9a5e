/*
 * The limit of the multi-dataset workloads: the same bytes with no format and no library. Each rank moves one
 * contiguous part of the file by the fastest plain calls that we know.
 */
#include <fcntl.h>
#include <unistd.h>

#include "share.h"

#ifdef H5_HAVE_PARALLEL

enum {
    SLICE_NVALUES = 1 << 16
};

static void
move_converted(int file, bool is_write, float *values, size_t count, off_t offset)
{
    static double slice[SLICE_NVALUES];
    for (size_t done = 0; done < count; done += SLICE_NVALUES, offset += (off_t)sizeof slice) {
        const size_t n = count - done < SLICE_NVALUES ? count - done : SLICE_NVALUES;
        for (size_t i = 0; is_write && i < n; i++)
            slice[i] = values[done + i];
        MUST(is_write ? pwrite(file, slice, n * sizeof *slice, offset) : pread(file, slice, n * sizeof *slice, offset));
        for (size_t i = 0; !is_write && i < n; i++)
            values[done + i] = (float)slice[i];
    }
}

void
run_bytes_alone(int variant)
{
    struct share share;
    share_init(&share, variant);
    const size_t count = share.ndatasets * share.ncells, size = variant & CONVERTED ? sizeof(double) : sizeof(float);
    const off_t offset = (off_t)(largest((double)(count * size)) * rank);
    if (rank == 0)
        unlink(FILE_NAME);
    for (int is_write = 1; is_write >= 0; is_write--) {
        float *values = is_write ? share.values : share.read_back;
        largest(0);
        const int file = (int)MUST(open(FILE_NAME, O_RDWR | O_CREAT, 0666));
        const double started = start_clock();
        if (is_write)
            fallocate(file, FALLOC_FL_KEEP_SIZE, offset, (off_t)(count * size));
        if (variant & CONVERTED)
            move_converted(file, is_write, values, count, offset);
        else
            MUST(is_write ? pwrite(file, values, count * size, offset) : pread(file, values, count * size, offset));
        MUST(close(file));
        report(is_write ? "write" : "read", started);
    }
    share_release(&share);
}

#endif
