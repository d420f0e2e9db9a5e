#include "share.h"

#ifdef H5_HAVE_PARALLEL

/* All ranks shuffle the cells alike, and each takes its turn of them. */
static void
deal_points(struct share *share)
{
    const size_t total = share->dims[0] * share->dims[1];
    size_t *order = allocate(total, sizeof *order);
    uint64_t seed = 1;
    for (size_t i = 0; i < total; i++) {
        const size_t other = next_random(&seed) % (i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    share->points = allocate(total, 2 * sizeof *share->points);
    share->ncells = 0;
    for (size_t i = (size_t)rank; i < total; i += (size_t)nranks, share->ncells++) {
        share->points[2 * share->ncells] = order[i] / share->dims[1];
        share->points[2 * share->ncells + 1] = order[i] % share->dims[1];
    }
    free(order);
}

void
share_init(struct share *share, int variant)
{
    const hsize_t me = (hsize_t)rank, n = (hsize_t)nranks;
    const hsize_t side = variant & LARGE        ? 2896
                         : variant & COMPRESSED ? 512
                                                : 32,
                  nrows = scaled(side), ncolumns = variant & (LARGE | COMPRESSED) ? side : scaled(side);
    *share = (struct share){.ndatasets = variant & LARGE        ? 8
                                         : variant & COMPRESSED ? 32
                                                                : scaled(1000),
                            .dims = {nrows, ncolumns},
                            .chunk_dims = {(nrows + 3) / 4, (ncolumns + 3) / 4},
                            .stride = {1, 1},
                            .count = {nrows, ncolumns}};
    if ((variant & PATTERN) == COLUMNS) {
        share->start[1] = me;
        share->stride[1] = n;
        share->count[1] = (ncolumns - me + n - 1) / n;
    } else {
        share->start[0] = nrows * me / n;
        share->count[0] = nrows * (me + 1) / n - share->start[0];
    }
    share->ncells = share->count[0] * share->count[1];
    if ((variant & PATTERN) == POINTS)
        deal_points(share);
    const size_t count = share->ndatasets * share->ncells;
    share->values = allocate(count, sizeof(float));
    share->read_back = allocate(count, sizeof(float));
    for (size_t i = 0; i < count; i++)
        share->values[i] = variant & COMPRESSED ? field_value(i + me * count) : (float)((i * n + me) % 16777213);
}

void
share_release(struct share *share)
{
    VERIFY(memcmp(share->values, share->read_back, share->ndatasets * share->ncells * sizeof(float)) == 0);
    free(share->points);
    free(share->values);
    free(share->read_back);
}

#endif
