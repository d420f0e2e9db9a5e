/* With -DPLUGIN, a filter plugin that inverts every byte; otherwise a program that prints what it can do with it. */
#include <stdio.h>

#include <H5PLextern.h>

enum {
    FILTER = 307
};

#ifdef PLUGIN
static size_t
invert(unsigned flags, size_t nvalues, const unsigned *values, size_t nbytes, size_t *capacity, void **bytes)
{
    for (size_t i = 0; i < nbytes; i++)
        ((unsigned char *)*bytes)[i] ^= 0xff;
    return nbytes;
}

H5PL_type_t
H5PLget_plugin_type(void)
{
    return H5PL_TYPE_FILTER;
}

const void *
H5PLget_plugin_info(void)
{
    static const H5Z_class2_t class = {H5Z_CLASS_T_VERS, FILTER, 1, 1, "invert", NULL, NULL, invert};
    return &class;
}
#else
int
main(int argc, char **argv)
{
    if (argc > 1 && (H5PLset_loading_state(H5PL_ALL_PLUGIN) < 0 || H5PLappend(argv[1]) < 0))
        return 1;
    if (H5Zfilter_avail(FILTER) <= 0)
        return puts("absent") < 0;
    const hsize_t one = 1;
    hid_t file = H5Fcreate("plugin.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT), dcpl = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(dcpl, 1, &one);
    H5Pset_filter(dcpl, FILTER, H5Z_FLAG_MANDATORY, 0, NULL);
    hid_t dataset =
        H5Dcreate2(file, "d", H5T_NATIVE_UCHAR, H5Screate_simple(1, &one, NULL), H5P_DEFAULT, dcpl, H5P_DEFAULT);
    unsigned char value = 1;
    H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, (hsize_t[]){0}, 1, &value);
    /* The plugin is found again after the library has been closed. */
    H5close();
    dataset = H5Dopen2(H5Fopen("plugin.h5", H5F_ACC_RDONLY, H5P_DEFAULT), "d", H5P_DEFAULT);
    if (argc > 1)
        H5PLappend(argv[1]);
    return H5Dread(dataset, H5T_NATIVE_UCHAR, H5S_ALL, H5S_ALL, H5P_DEFAULT, &value) < 0 || printf("%d\n", value) < 0;
}
#endif
