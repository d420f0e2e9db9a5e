/* Writes a netCDF-4 file from all ranks, or reads it back in another decomposition and prints it. */
#include <stdio.h>
#include <string.h>

/* The linters see this file where netCDF is not installed. */
#if __has_include(<netcdf_par.h>)
#include <mpi.h>
#include <netcdf.h>
#include <netcdf_par.h>

enum {
    NSTEPS = 4,
    NCOLUMNS = 24
};

static const char *const names[] = {"fixed", "growing", "packed"};
static int rank, nranks;

static void
check(int status)
{
    if (status != NC_NOERR) {
        fprintf(stderr, "%s\n", nc_strerror(status));
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
}

static void
write_file(void)
{
    int file, step, time, column, variables[3];
    check(nc_create_par("parallel.nc", NC_NETCDF4, MPI_COMM_WORLD, MPI_INFO_NULL, &file));
    check(nc_def_dim(file, "step", NSTEPS, &step));
    check(nc_def_dim(file, "time", NC_UNLIMITED, &time));
    check(nc_def_dim(file, "column", NCOLUMNS, &column));
    for (int i = 0; i < 3; i++) {
        check(nc_def_var(file, names[i], NC_FLOAT, 2, (int[]){i ? time : step, column}, &variables[i]));
        check(nc_put_att_text(file, variables[i], "units", 6, "kelvin"));
        check(nc_var_par_access(file, variables[i], i ? NC_COLLECTIVE : NC_INDEPENDENT));
    }
    check(nc_def_var_chunking(file, variables[2], NC_CHUNKED, (size_t[]){3, 5}));
    check(nc_def_var_deflate(file, variables[2], 1, 1, 2));
    check(nc_enddef(file));
    size_t share = NCOLUMNS / (size_t)nranks;
    for (size_t row = 0; row < NSTEPS; row++) {
        for (int i = 0; i < 3; i++) {
            double values[NCOLUMNS];
            for (size_t j = 0; j < share; j++)
                values[j] = (double)(1000 * i + 100 * row + rank * share + j);
            check(nc_put_vara_double(file, variables[i], (size_t[]){row, rank * share}, (size_t[]){1, share}, values));
        }
        check(nc_sync(file));
    }
    check(nc_close(file));
}

static void
read_file(void)
{
    int file;
    check(nc_open_par("parallel.nc", NC_NOWRITE, MPI_COMM_WORLD, MPI_INFO_NULL, &file));
    for (int i = 0; i < 3; i++) {
        int variable, mine[NSTEPS * NCOLUMNS], all[NSTEPS * NCOLUMNS], share = NCOLUMNS / nranks;
        check(nc_inq_varid(file, names[i], &variable));
        check(nc_var_par_access(file, variable, NC_COLLECTIVE));
        check(nc_get_vars_int(file, variable, (size_t[]){0, rank}, (size_t[]){NSTEPS, share}, (ptrdiff_t[]){1, nranks},
                              mine));
        MPI_Gather(mine, NSTEPS * share, MPI_INT, all, NSTEPS * share, MPI_INT, 0, MPI_COMM_WORLD);
        for (int j = 0; rank == 0 && j < NSTEPS * NCOLUMNS; j++)
            printf("%s %d\n", names[i], all[j]);
    }
    check(nc_close(file));
}

int
main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &nranks);
    if (strcmp(argv[argc - 1], "write") == 0)
        write_file();
    else
        read_file();
    return MPI_Finalize();
}
#endif
