/*
 * "write" stores seeded values under every built-in filter. "read" shows each dataset's filter values and a hash of
 * what it holds, so that two libraries can be compared as writers and as readers.
 */
#include <stdio.h>

#include "check.h"

enum {
    NROWS = 70,
    NCOLUMNS = 37,
    NELEMENTS = NROWS * NCOLUMNS,
    MAX_NBYTES = 64
};

static hid_t file;
static uint64_t seed;
static unsigned char bytes[NELEMENTS * MAX_NBYTES];

static hid_t
chunked(void)
{
    hid_t dcpl = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(dcpl, 2, (hsize_t[]){33, 21});
    return dcpl;
}

/* Closes the list. A dataset that the filter refuses is left out, which the listing shows. */
static void
store(const char *filter, size_t number, hid_t type, hid_t dcpl, hid_t memory_type, const void *values)
{
    char name[64];
    snprintf(name, sizeof name, "%s-%02zu", filter, number);
    hid_t space = H5Screate_simple(2, (hsize_t[]){NROWS, NCOLUMNS}, NULL);
    hid_t dataset = H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT);
    if (dataset >= 0 &&
        (H5Dwrite(dataset, memory_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) < 0 || H5Dclose(dataset) < 0))
        exit(2);
    H5Sclose(space);
    H5Pclose(dcpl);
}

static hid_t
narrowed(hid_t base, size_t precision, size_t offset)
{
    hid_t type = H5Tcopy(base);
    H5Tset_precision(type, precision);
    H5Tset_offset(type, offset);
    return type;
}

static hid_t
mixed_compound(void)
{
    hid_t inner = H5Tcreate(H5T_COMPOUND, 4), outer = H5Tcreate(H5T_COMPOUND, 45), text = H5Tcopy(H5T_C_S1);
    H5Tinsert(inner, "b", 2, narrowed(H5T_STD_I16BE, 9, 3));
    H5Tinsert(inner, "a", 0, narrowed(H5T_STD_U8LE, 3, 1));
    H5Tset_size(text, 11);
    H5Tinsert(outer, "text", 12, text);
    H5Tinsert(outer, "wide", 24, narrowed(H5T_STD_U64LE, 61, 2));
    H5Tinsert(outer, "real", 32, H5T_IEEE_F64BE);
    H5Tinsert(outer, "bits", 40, H5T_STD_B32LE);
    H5Tinsert(outer, "pairs", 0, H5Tarray_create2(inner, 1, (hsize_t[]){3}));
    return outer;
}

static void
write_lossless(void)
{
    hid_t text = H5Tcopy(H5T_C_S1);
    H5Tset_size(text, 3);
    const hid_t types[] = {H5T_STD_U8LE,
                           H5T_STD_I16BE,
                           H5T_STD_I32LE,
                           H5T_IEEE_F32BE,
                           H5T_IEEE_F64LE,
                           H5T_NATIVE_LDOUBLE,
                           narrowed(H5T_STD_I32LE, 17, 4),
                           narrowed(H5T_STD_U64BE, 43, 11),
                           narrowed(H5T_STD_U16LE, 12, 0),
                           narrowed(H5T_STD_U32LE, 20, 0),
                           H5Tarray_create2(narrowed(H5T_STD_U16LE, 5, 7), 1, (hsize_t[]){2}),
                           H5Tarray_create2(H5T_STD_I32LE, 1, (hsize_t[]){4}),
                           mixed_compound(),
                           text,
                           H5T_STD_B16LE};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        /* Small values, which szip can shorten and which leave no bit beyond a narrow type's precision. */
        for (size_t k = 0; k < sizeof bytes; k++)
            bytes[k] = (unsigned char)random_below(&seed, 8);
        hid_t dcpl = chunked();
        H5Pset_shuffle(dcpl);
        H5Pset_deflate(dcpl, (unsigned)i % 10);
        H5Pset_fletcher32(dcpl);
        store("deflate", i, types[i], dcpl, types[i], bytes);
        H5Pset_fletcher32(dcpl = chunked());
        H5Pset_shuffle(dcpl);
        store("fletcher", i, types[i], dcpl, types[i], bytes);
        H5Pset_szip(dcpl = chunked(), i % 2 ? H5_SZIP_EC_OPTION_MASK : H5_SZIP_NN_OPTION_MASK, i % 3 ? 8 : 32);
        store("szip", i, types[i], dcpl, types[i], bytes);
        for (size_t k = 0; k < sizeof bytes; k++)
            bytes[k] = (unsigned char)random_next(&seed);
        H5Pset_nbit(dcpl = chunked());
        store("nbit", i, types[i], dcpl, types[i], bytes);
    }
}

static void
write_scaled(void)
{
    const hid_t types[] = {H5T_STD_I8LE,   H5T_STD_U8LE,   H5T_STD_I16BE,  H5T_STD_U16LE,
                           H5T_STD_I32LE,  H5T_STD_U32BE,  H5T_STD_I64BE,  H5T_STD_U64LE,
                           H5T_IEEE_F32LE, H5T_IEEE_F32BE, H5T_IEEE_F64LE, H5T_IEEE_F64BE};
    static const struct {
        const char *name;
        double spread, fill;
        int nbits, ndigits;
        bool has_fill;
    } cases[] = {{"scaled-small", 100, 7, 0, 2, true},
                 {"scaled-constant", 0, 0, 0, 1, false},
                 {"scaled-unfilled", 3000, 0, 0, 0, false},
                 {"scaled-fixed", 20, 3, 8, 4, true},
                 {"scaled-medium", 2e5, -9, 0, 3, true}};
    static double values[NELEMENTS];
    for (size_t c = 0; c < COUNT_OF(cases); c++) {
        for (size_t i = 0; i < COUNT_OF(types); i++) {
            /* Stock cannot read its own chunks whose values need every bit. */
            if (cases[c].spread > (double)((uint64_t)1 << (8 * H5Tget_size(types[i]) - 1)))
                continue;
            for (size_t k = 0; k < NELEMENTS; k++) {
                double value = 5 + cases[c].spread * ((double)random_below(&seed, 1000000) / 1e6 - 0.3);
                values[k] = k % 50 == 0 && cases[c].has_fill      ? cases[c].fill
                            : H5Tget_class(types[i]) == H5T_FLOAT ? value
                                                                  : (int)value;
            }
            hid_t dcpl = chunked();
            H5Pset_fill_value(dcpl, H5T_NATIVE_DOUBLE, cases[c].has_fill ? &cases[c].fill : NULL);
            if (H5Tget_class(types[i]) == H5T_FLOAT)
                H5Pset_scaleoffset(dcpl, H5Z_SO_FLOAT_DSCALE, cases[c].ndigits);
            else
                H5Pset_scaleoffset(dcpl, H5Z_SO_INT, cases[c].nbits);
            store(cases[c].name, i, types[i], dcpl, H5T_NATIVE_DOUBLE, values);
        }
    }
}

static uint64_t
hash_bytes(size_t nbytes)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < nbytes; i++)
        hash = hash * 1000003 + bytes[i];
    return hash;
}

static herr_t
print_dataset(hid_t group, const char *name, const H5L_info2_t *info __attribute__((unused)),
              void *data __attribute__((unused)))
{
    hid_t dataset = H5Dopen2(group, name, H5P_DEFAULT), dcpl = H5Dget_create_plist(dataset),
          type = H5Dget_type(dataset);
    printf("%s:", name);
    for (int i = 0; i < H5Pget_nfilters(dcpl); i++) {
        unsigned values[64], flags;
        size_t nvalues = COUNT_OF(values);
        char label[32];
        H5Z_filter_t filter = H5Pget_filter2(dcpl, (unsigned)i, &flags, &nvalues, values, sizeof label, label, NULL);
        printf(" [%d %s %u]", filter, label, flags);
        for (size_t k = 0; k < nvalues; k++)
            printf(" %u", values[k]);
    }
    memset(bytes, 0, sizeof bytes);
    herr_t status = H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, bytes);
    printf(" values %" PRIx64, hash_bytes(NELEMENTS * H5Tget_size(type)));
    /* Two compressors may say the same in different ways. */
    if (strncmp(name, "deflate", 7) != 0)
        printf(" stored %" PRIuHSIZE, H5Dget_storage_size(dataset));
    printf("\n");
    H5Tclose(type);
    H5Pclose(dcpl);
    H5Dclose(dataset);
    return status;
}

int
main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    if (strcmp(argv[1], "write") == 0) {
        H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
        file = H5Fcreate("filters.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
        write_lossless();
        write_scaled();
    } else {
        file = H5Fopen("filters.h5", H5F_ACC_RDONLY, H5P_DEFAULT);
        if (H5Literate2(file, H5_INDEX_NAME, H5_ITER_INC, NULL, print_dataset, NULL) < 0)
            return 1;
    }
    return H5Fclose(file) < 0;
}
