/* The multi-dataset workloads through PnetCDF: a nonblocking request for each variable, and one wait for all. */
#include "share.h"

#ifdef WITH_PNETCDF
#include <pnetcdf.h>
#include <unistd.h>

static int
define_variables(const struct share *share, int variant)
{
    int file, dims[2], variable;
    if (rank == 0)
        unlink(FILE_NAME);
    MPI_Barrier(MPI_COMM_WORLD);
    MUST(ncmpi_create(MPI_COMM_WORLD, FILE_NAME, NC_64BIT_DATA, MPI_INFO_NULL, &file));
    MUST(ncmpi_def_dim(file, "rows", (MPI_Offset)share->dims[0], &dims[0]));
    MUST(ncmpi_def_dim(file, "columns", (MPI_Offset)share->dims[1], &dims[1]));
    for (size_t i = 0; i < share->ndatasets; i++) {
        char name[32];
        snprintf(name, sizeof name, "field%05zu", i);
        MUST(ncmpi_def_var(file, name, variant & CONVERTED ? NC_DOUBLE : NC_FLOAT, 2, dims, &variable));
    }
    MUST(ncmpi_enddef(file));
    return file;
}

static int
request(int file, int variable, const struct share *share, MPI_Offset *const *points, bool is_write)
{
    const MPI_Offset *start = (const MPI_Offset *)share->start, *count = (const MPI_Offset *)share->count;
    float *values = (is_write ? share->values : share->read_back) + (size_t)variable * share->ncells;
    if (share->points)
        return is_write ? ncmpi_iput_varn_float(file, variable, (int)share->ncells, points, NULL, values, NULL)
                        : ncmpi_iget_varn_float(file, variable, (int)share->ncells, points, NULL, values, NULL);
    const MPI_Offset *stride = (const MPI_Offset *)share->stride;
    if (stride[1] > 1)
        return is_write ? ncmpi_iput_vars_float(file, variable, start, count, stride, values, NULL)
                        : ncmpi_iget_vars_float(file, variable, start, count, stride, values, NULL);
    return is_write ? ncmpi_iput_vara_float(file, variable, start, count, values, NULL)
                    : ncmpi_iget_vara_float(file, variable, start, count, values, NULL);
}

void
run_pnetcdf(int variant)
{
    struct share share;
    share_init(&share, variant);
    MPI_Offset **points = allocate(share.points ? share.ncells : 0, sizeof *points);
    for (size_t i = 0; share.points && i < share.ncells; i++)
        points[i] = (MPI_Offset *)share.points + 2 * i;
    for (int is_write = 1; is_write >= 0; is_write--) {
        int file = is_write ? define_variables(&share, variant) : -1;
        if (!is_write)
            MUST(ncmpi_open(MPI_COMM_WORLD, FILE_NAME, NC_NOWRITE, MPI_INFO_NULL, &file));
        const double started = start_clock();
        for (size_t i = 0; i < share.ndatasets; i++)
            MUST(request(file, (int)i, &share, points, is_write));
        MUST(ncmpi_wait_all(file, NC_REQ_ALL, NULL, NULL));
        MUST(ncmpi_close(file));
        report(is_write ? "write" : "read", started);
    }
    free(points);
    share_release(&share);
}

#endif
