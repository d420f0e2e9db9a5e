/* Prints the encoding and the native form of seeded nested datatypes, and what is read back under each version bound.
 */
#include <stdio.h>

#include "random_type.h"

/* The library is free to choose the message version of a type inside another, so only the outermost is shown. */
static void
print_type(hid_t type, bool with_version)
{
    static uint8_t bytes[1 << 18];
    size_t nbytes = 0;
    H5T_class_t class = H5Tget_class(type);
    OK(H5Tencode(type, NULL, &nbytes));
    OK(H5Tencode(type, bytes, &nbytes));
    bool is_derived = class == H5T_COMPOUND || class == H5T_ARRAY || class == H5T_VLEN || class == H5T_ENUM;
    printf("{%x ", with_version ? bytes[2] : bytes[2] & 15);
    for (size_t i = 3; i < (is_derived ? 10 : nbytes); i++)
        printf("%02x", bytes[i]);
    for (int i = 0; is_derived && i < (class == H5T_COMPOUND ? H5Tget_nmembers(type) : 1); i++) {
        hid_t inner = class == H5T_COMPOUND ? H5Tget_member_type(type, (unsigned)i) : H5Tget_super(type);
        if (class == H5T_COMPOUND)
            printf(" +%zu", H5Tget_member_offset(type, (unsigned)i));
        print_type(inner, false);
        H5Tclose(inner);
    }
    printf("}");
}

int
main(void)
{
    static const H5F_libver_t oldest[] = {H5F_LIBVER_EARLIEST, H5F_LIBVER_V18, H5F_LIBVER_V112};
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        hid_t type = random_type(&seed, 3), native = OK(H5Tget_native_type(type, H5T_DIR_DEFAULT));
        print_type(type, true);
        printf("\norder %d, native ", H5Tget_order(type));
        print_type(native, false);
        for (H5T_class_t class = 0; class < H5T_NCLASSES; class ++)
            printf(" %d", H5Tdetect_class(type, class));
        printf("\n");

        hid_t access = H5Pcreate(H5P_FILE_ACCESS);
        H5Pset_libver_bounds(access, oldest[round % COUNT_OF(oldest)], H5F_LIBVER_LATEST);
        hid_t file = OK(H5Fcreate("types.h5", H5F_ACC_TRUNC, H5P_DEFAULT, access)), space = H5Screate(H5S_SCALAR);
        H5Dclose(OK(H5Dcreate2(file, "d", type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
        H5Fclose(file);
        file = OK(H5Fopen("types.h5", H5F_ACC_RDONLY, H5P_DEFAULT));
        hid_t dataset = OK(H5Dopen2(file, "d", H5P_DEFAULT)), stored = OK(H5Dget_type(dataset));
        print_type(stored, true);
        printf("\n");
        H5Tclose(stored), H5Dclose(dataset), H5Fclose(file), H5Sclose(space), H5Pclose(access);
        H5Tclose(native), H5Tclose(type);
    }
    return 0;
}
