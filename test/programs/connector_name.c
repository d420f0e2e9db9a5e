/* Creates a file and a group with the default connector, and prints that connector's name. */
#include <stdio.h>

#include <hdf5.h>

int
main(void)
{
    char name[32];
    hid_t file = H5Fcreate("default.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    hid_t group = H5Gcreate2(file, "g", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    return H5VLget_connector_name(group, name, sizeof name) < 0 || puts(name) < 0;
}
