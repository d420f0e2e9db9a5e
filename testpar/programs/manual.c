/*
 * Gives the manual's C examples their surroundings: FRAGMENT names a file with one of them, and the variables here have
 * the names that they use. With or without one, it writes the run.h5 that the manual's commands look at.
 */
#include <stdlib.h>
#include <string.h>

#include <hdf5.h>

enum {
    SIDE = 128
};

size_t count = 1;
hid_t fapl, dxpl_id, d, t, fs = H5S_ALL, ms = H5S_ALL;
hid_t dset_ids[1], mem_type_ids[1], mem_space_ids[1] = {H5S_ALL}, file_space_ids[1] = {H5S_ALL};
double p[SIDE * SIDE], read_back[SIDE * SIDE];
const void *write_buffers[1] = {p};
void *read_buffers[1] = {read_back};

static herr_t
give_up(hid_t stack, void *stream)
{
    H5Eprint2(stack, stream);
    _Exit(EXIT_FAILURE);
}

int
main(void)
{
    H5Eset_auto2(H5E_DEFAULT, give_up, NULL);
    fapl = H5Pcreate(H5P_FILE_ACCESS);
    dxpl_id = H5Pcreate(H5P_DATASET_XFER);
    hid_t file = H5Fcreate("run.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl);
    hid_t group = H5Gcreate2(file, "step1", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    hid_t space = H5Screate_simple(2, (hsize_t[]){SIDE, SIDE}, NULL);
    mem_type_ids[0] = t = H5T_NATIVE_DOUBLE;
    dset_ids[0] = d = H5Dcreate2(group, "density", t, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    for (int i = 0; i < SIDE * SIDE; i++)
        p[i] = i + 0.5;

#ifdef FRAGMENT
#include FRAGMENT
#endif
#ifndef FRAGMENT_WRITES
    H5Dwrite(d, t, ms, fs, dxpl_id, p);
#endif
    H5Dclose(d);
    H5Gclose(group);
    H5Fclose(file);

    /* Through the list that the example may have changed. */
    file = H5Fopen("run.h5", H5F_ACC_RDONLY, fapl);
    memset(read_back, 0, sizeof read_back);
    H5Dread(H5Dopen2(file, "step1/density", H5P_DEFAULT), t, ms, fs, dxpl_id, read_back);
    for (int i = 0; i < SIDE * SIDE; i++)
        if (read_back[i] != i + 0.5)
            return EXIT_FAILURE;
    return EXIT_SUCCESS;
}
