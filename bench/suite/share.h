/* The multi-dataset workloads: which cells of each two-dimensional dataset a rank has, and what they hold. */
#ifndef BENCH_SUITE_SHARE_H
#define BENCH_SUITE_SHARE_H

#include "bench.h"

enum variant {
    ROWS = 0,
    COLUMNS = 1,
    POINTS = 2,
    PATTERN = 3,
    CHUNKED = 4,
    CONVERTED = 8,
    LOOP = 16,
    INDEPENDENT = 32,
    LARGE = 64,
    COMPRESSED = 128,
};

struct share {
    size_t ndatasets, ncells;
    hsize_t dims[2], chunk_dims[2];
    hsize_t start[2], stride[2], count[2]; /* unless the pattern is POINTS */
    hsize_t *points;                       /* each cell's coordinates, in the order of the buffer */
    float *values, *read_back;             /* ncells for each dataset */
};

void share_init(struct share *share, int variant);
/* Verifies what was read back, too. */
void share_release(struct share *share);

/* The same workload through PnetCDF's nonblocking calls. */
void run_pnetcdf(int variant);
void run_bytes_alone(int variant);

#endif
