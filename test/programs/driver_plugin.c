/* Built as a shared library, a driver plugin. Built as a program, a user of that plugin. */
#include <H5PLextern.h>

#include "drivers.h"
#include "programs/stacked_driver.h"

H5PL_type_t
H5PLget_plugin_type(void)
{
    return H5PL_TYPE_VFD;
}

const void *
H5PLget_plugin_info(void)
{
    return &stacked_class;
}

/* The argument says how the driver is chosen: by "name", by "value", or by the "environment". */
int
main(int argc, char **argv)
{
    const char *way = argc > 1 ? argv[1] : "";
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    assert_int_equal(H5FDis_driver_registered_by_name("stacked"), *way == 'e');
    if (*way == 'n')
        OK(H5Pset_driver_by_name(fapl, "stacked", NULL));
    if (*way == 'v')
        OK(H5Pset_driver_by_value(fapl, STACKED_VALUE, NULL));
    take_turn("plugged.h5", fapl, 0);
    H5FD_t *file = H5FDopen("plugged.h5", H5F_ACC_RDONLY, fapl, HADDR_UNDEF);
    assert_string_equal(file->cls->name, "stacked");
    return H5FDclose(file) < 0 || H5Pclose(fapl) < 0;
}
