/* Both spellings of the multi-dataset calls in one program, which is valid as C and as C++. */
#include <hdf5_hl.h>

int
main(void)
{
    const hsize_t length = 3;
    const int written[2][3] = {{1, 2, 3}, {4, 5, 6}};
    int read_back[2][3] = {{0}}, last[3] = {0};
    hid_t file = H5Fcreate("spellings.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    hid_t space = H5Screate_simple(1, &length, NULL);
    hid_t datasets[2], types[2] = {H5T_NATIVE_INT, H5T_NATIVE_INT}, all[2] = {H5S_ALL, H5S_ALL};
    void *buffers[2] = {read_back[0], read_back[1]};
    H5D_rw_multi_t records[2];
    for (int i = 0; i < 2; i++) {
        datasets[i] = H5Dcreate(file, i ? "b" : "a", H5T_STD_I16BE, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
        records[i].dset_id = datasets[i];
        records[i].dset_space_id = records[i].mem_space_id = H5S_ALL;
        records[i].mem_type_id = H5T_NATIVE_INT;
        records[i].u.wbuf = written[i];
    }
    if (H5Dwrite_multi(H5P_DEFAULT, 2, records) < 0 ||
        H5Dread_multi(2, datasets, types, all, all, H5P_DEFAULT, buffers) < 0 ||
        H5LTread_dataset_int(file, "b", last) < 0)
        return 1;
    return read_back[0][0] != 1 || read_back[1][2] != 6 || last[1] != 5;
}
