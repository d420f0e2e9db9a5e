/* A checkpoint of several fields in one collective call, in the record form: a struct for each dataset. */
#include <hdf5.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NFIELDS = 3,
    NCELLS = 1000
};

static hid_t
checked(hid_t result)
{
    if (result < 0)
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    return result;
}

int
main(int argc, char **argv)
{
    int rank, nranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &nranks);

    static const char *const names[NFIELDS] = {"density", "pressure", "temperature"};
    static double fields[NFIELDS][NCELLS];
    for (int f = 0; f < NFIELDS; f++)
        for (int i = 0; i < NCELLS; i++)
            fields[f][i] = 1e6 * f + rank * NCELLS + i;

    hid_t fapl = checked(H5Pcreate(H5P_FILE_ACCESS)), dxpl = checked(H5Pcreate(H5P_DATASET_XFER));
    checked(H5Pset_fapl_mpio(fapl, MPI_COMM_WORLD, MPI_INFO_NULL));
    checked(H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE));
    hid_t file = checked(H5Fcreate("checkpoint.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl));

    /* Each rank owns one block of every field. */
    const hsize_t count = NCELLS, start = count * (hsize_t)rank, total = count * (hsize_t)nranks;
    hid_t mine = checked(H5Screate_simple(1, &total, NULL));
    checked(H5Sselect_hyperslab(mine, H5S_SELECT_SET, &start, NULL, &count, NULL));

    H5D_rw_multi_t records[NFIELDS];
    for (int f = 0; f < NFIELDS; f++) {
        hid_t dataset =
            checked(H5Dcreate2(file, names[f], H5T_IEEE_F64LE, mine, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
        records[f] = (H5D_rw_multi_t){.dset_id = dataset,
                                      .dset_space_id = mine,
                                      .mem_type_id = H5T_NATIVE_DOUBLE,
                                      .mem_space_id = H5S_BLOCK,
                                      .u.wbuf = fields[f]};
    }
    checked(H5Dwrite_multi(dxpl, NFIELDS, records));

    H5D_mpio_actual_io_mode_t mode;
    checked(H5Pget_mpio_actual_io_mode(dxpl, &mode));
    if (rank == 0)
        printf("wrote %d fields %s\n", NFIELDS, mode == H5D_MPIO_NO_COLLECTIVE ? "independently" : "collectively");

    for (int f = 0; f < NFIELDS; f++)
        checked(H5Dclose(records[f].dset_id));
    checked(H5Fclose(file));
    H5Sclose(mine);
    H5Pclose(dxpl);
    H5Pclose(fapl);
    return MPI_Finalize();
}
