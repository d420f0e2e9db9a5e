/* Writes the first inputs of each target into a folder of its name, which must exist. */
#include <hdf5_hl.h>
#include <sys/stat.h>

#include "damage/seeds.h"

static char bytes[1 << 14];

static void
save(const char *prefix, unsigned number, const void *input, size_t nbytes)
{
    FILE *file = fopen(seed_name(prefix, number), "ab");
    assert_non_null(file);
    assert_int_equal(fwrite(input, 1, nbytes, file), nbytes);
    assert_int_equal(fclose(file), 0);
}

/* One of each pair has an odd size, which makes the target change it. */
static void
save_files(void)
{
    for (unsigned i = 0; i < 2 * NSEEDS; i++) {
        seed_file(seed_name("file/", i), i / 2);
        struct stat status;
        OK(stat(seed_name("file/", i), &status));
        save("file/", i, "", (i + (size_t)status.st_size) % 2);
    }
}

static void
save_list(unsigned number, hid_t list)
{
    size_t nbytes = sizeof bytes;
    OK(H5Pencode2(list, bytes, &nbytes, H5P_DEFAULT));
    save("plist/", number, bytes, nbytes);
    OK(H5Pclose(list));
}

static void
save_lists(void)
{
    hid_t classes[] = {H5P_FILE_CREATE, H5P_FILE_ACCESS, H5P_GROUP_CREATE, H5P_DATASET_ACCESS,
                       H5P_LINK_CREATE, H5P_OBJECT_COPY, H5P_DATASET_XFER, H5P_DATASET_CREATE};
    unsigned number = 0;
    for (; number < COUNT_OF(classes); number++)
        save_list(number, OK(H5Pcreate(classes[number])));
    hid_t list = seed_dcpl(2, 3), space = seed_space(3);
    OK(H5Pset_deflate(list, 3));
    OK(H5Pset_fill_value(list, H5T_NATIVE_INT, &number));
    save_list(number++, list);
    OK(H5Pset_virtual(list = seed_dcpl(0, 0), space, ".", "source", space));
    save_list(number++, list);
    OK(H5Pset_external(list = seed_dcpl(0, 0), "values.bin", 0, 100));
    save_list(number++, list);
    OK(H5Pset_data_transform(list = OK(H5Pcreate(H5P_DATASET_XFER)), "x+1"));
    save_list(number++, list);
    OK(H5Pset_elink_fapl(list = OK(H5Pcreate(H5P_LINK_ACCESS)), H5P_FILE_ACCESS_DEFAULT));
    save_list(number++, list);
    OK(H5Padd_merge_committed_dtype_path(list = OK(H5Pcreate(H5P_OBJECT_COPY)), "/types"));
    save_list(number, list);
    OK(H5Sclose(space));
}

int
main(void)
{
    static const char *const transforms[] = {"x", "(5/9.0)*(x-32)", "-x*x+2e3/x", "x/-1 - (+3)"};
    save_files();
    save_lists();
    OK(H5LOOMtrace_start("trace"));
    OK(H5LOOMtrace_phase("seed"));
    seed_file("traced.h5", 0);
    OK(H5LOOMtrace_stop());
    for (unsigned i = 0; i < COUNT_OF(transforms); i++)
        save("transform/", i, transforms[i], strlen(transforms[i]));
    for (unsigned i = 0; i < NSEED_TYPES; i++) {
        hid_t type = seed_type(i);
        size_t nbytes = 0;
        OK(H5Tencode(type, NULL, &nbytes));
        OK(H5Tencode(type, bytes, &nbytes));
        save("type/", i, bytes, nbytes + 16);
        OK(H5LTdtype_to_text(type, bytes, H5LT_DDL, &(size_t){sizeof bytes}));
        save("type_text/", i, bytes, strlen(bytes));
        OK(H5Tclose(type));
    }
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    for (unsigned i = 0; i < 2 * NSEED_SPACES; i++) {
        hid_t space = seed_space(i / 2);
        size_t nbytes = 0;
        OK(H5Pset_libver_bounds(fapl, i % 2 ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
        OK(H5Sencode2(space, NULL, &nbytes, fapl));
        OK(H5Sencode2(space, bytes, &nbytes, fapl));
        save("selection/", i, bytes, nbytes);
        OK(H5Sclose(space));
    }
    return H5Pclose(fapl) < 0;
}
