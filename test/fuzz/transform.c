/* Parses a data transform, and reads integers and floating-point numbers through it. */
#include "fuzz/target.h"

static hid_t
dataset_create(void)
{
    hid_t fapl = H5Pcreate(H5P_FILE_ACCESS), space = H5Screate_simple(1, &(hsize_t){4}, NULL);
    H5Pset_fapl_core(fapl, 4096, false);
    hid_t file = H5Fcreate("transform.h5", H5F_ACC_TRUNC, H5P_DEFAULT, fapl);
    hid_t dataset = H5Dcreate2(file, "values", H5T_NATIVE_INT64, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    if (H5Dwrite(dataset, H5T_NATIVE_INT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, (int64_t[]){0, -1, INT64_MIN, 7}) < 0)
        abort();
    return dataset;
}

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    static hid_t dataset;
    dataset = dataset ? dataset : dataset_create();
    char *text = strndup((const char *)bytes, nbytes);
    hid_t dxpl = H5Pcreate(H5P_DATASET_XFER), types[] = {H5T_NATIVE_INT64, H5T_NATIVE_UCHAR, H5T_NATIVE_FLOAT};
    int64_t values[4];
    if (H5Pset_data_transform(dxpl, text) >= 0)
        for (size_t i = 0; i < sizeof types / sizeof *types; i++)
            H5Dread(dataset, types[i], H5S_ALL, H5S_ALL, dxpl, values);
    H5Pclose(dxpl);
    free(text);
}
