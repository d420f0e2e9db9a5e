/* Writes first.h5 and second.h5, which differ in known ways, for the tests of h5diff and ph5diff. */
#include "check.h"

#include <math.h>

enum {
    NROWS = 700,
    NCOLUMNS = 1000
};

static void
put_with(hid_t file, const char *name, hid_t type, int rank, const hsize_t *dims, const void *values, hid_t creation)
{
    hid_t space = OK(H5Screate_simple(rank, dims, NULL));
    hid_t dataset = OK(H5Dcreate2(file, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    if (values)
        OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dclose(dataset));
    OK(H5Sclose(space));
}

static void
put(hid_t file, const char *name, hid_t type, hsize_t count, const void *values)
{
    put_with(file, name, type, 1, &count, values, H5P_DEFAULT);
}

static void
put_attribute(hid_t file, const char *path, const char *name, int value)
{
    hid_t space = OK(H5Screate(H5S_SCALAR));
    hid_t attribute =
        OK(H5Acreate_by_name(file, path, name, H5T_NATIVE_INT, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, H5T_NATIVE_INT, &value));
    OK(H5Aclose(attribute));
    OK(H5Sclose(space));
}

static void
put_composites(hid_t file, int k)
{
    struct record {
        int colour;
        double pair[2];
        const char *text;
        hvl_t row;
        char code[4];
    } records[] = {{0, {1, 2}, "same", {1, (int[]){1}}, "ab"},
                   {k, {1, 2 + k}, k ? "cat" : "cart", {1 + k, (int[]){1, 2}}, "ab"}};
    records[1].code[1] = (char)('b' + k);
    hid_t colour = OK(H5Tenum_create(H5T_NATIVE_INT)),
          pair = OK(H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, (hsize_t[]){2}));
    hid_t text = OK(H5Tcreate(H5T_STRING, H5T_VARIABLE)), row = OK(H5Tvlen_create(H5T_NATIVE_INT));
    hid_t code = OK(H5Tcreate(H5T_STRING, 4)), record = OK(H5Tcreate(H5T_COMPOUND, sizeof(struct record)));
    OK(H5Tenum_insert(colour, "RED", &(int){0}));
    OK(H5Tenum_insert(colour, "GREEN", &(int){1}));
    OK(H5Tinsert(record, "colour", offsetof(struct record, colour), colour));
    OK(H5Tinsert(record, "pair", offsetof(struct record, pair), pair));
    OK(H5Tinsert(record, "text", offsetof(struct record, text), text));
    OK(H5Tinsert(record, "row", offsetof(struct record, row), row));
    OK(H5Tinsert(record, "code", offsetof(struct record, code), code));
    put(file, "records", record, 2, records);
    put(file, "opaque", OK(H5Tcreate(H5T_OPAQUE, 2)), 1, (uint8_t[]){1, (uint8_t)(2 + k)});
    OK(H5Tcommit2(file, "type", k ? pair : code, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Tclose(k ? pair : code));
}

static void
put_references(hid_t file, int k)
{
    H5R_ref_t references[4] = {0};
    hid_t space = OK(H5Screate_simple(1, (hsize_t[]){4}, NULL));
    OK(H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){0}, NULL, (hsize_t[]){2 + k}, NULL));
    put(file, "references", H5T_STD_REF, 4, NULL);
    OK(H5Rcreate_object(file, "integers", H5P_DEFAULT, &references[0]));
    OK(H5Rcreate_region(file, "integers", space, H5P_DEFAULT, &references[1]));
    OK(H5Rcreate_attr(file, "group", "changed", H5P_DEFAULT, &references[2]));
    OK(H5Rcreate_object(file, "references", H5P_DEFAULT, &references[3]));
    hid_t dataset = OK(H5Dopen2(file, "references", H5P_DEFAULT));
    OK(H5Dwrite(dataset, H5T_STD_REF, H5S_ALL, H5S_ALL, H5P_DEFAULT, references));
    for (size_t i = 0; i < COUNT_OF(references); i++)
        OK(H5Rdestroy(&references[i]));
    OK(H5Dclose(dataset));
    OK(H5Sclose(space));
}

/* Every seventh value differs, from row 200 on. */
static void
put_large(hid_t file, int k)
{
    static double values[NROWS * NCOLUMNS];
    for (int i = 0; i < NROWS * NCOLUMNS; i++)
        values[i] = i % 1000 + (k && i % 7 == 0 && i >= 200 * NCOLUMNS);
    put_with(file, "large", H5T_NATIVE_DOUBLE, 2, (hsize_t[]){NROWS, NCOLUMNS}, values, H5P_DEFAULT);
    put_attribute(file, "large", "note", k);
}

static void
write_file(const char *name, int k)
{
    hid_t file = OK(H5Fcreate(name, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    char long_name[1001] = {0};
    memset(long_name, 'n', sizeof long_name - 1);
    put(file, long_name, H5T_NATIVE_INT, 1, &k);
    put(file, "integers", H5T_NATIVE_INT, 4, (int[]){1, 100 + k, k ? INT32_MAX : INT32_MIN, 5 * k});
    put(file, "reals", H5T_NATIVE_DOUBLE, 5, (double[]){NAN, k ? 1 : NAN, INFINITY, 1e-20 * (1 + k), 100 + k});
    put(file, "widths", k ? H5T_NATIVE_INT64 : H5T_NATIVE_INT8, 1, k ? (void *)&(int64_t){7} : &(int8_t){7});
    put(file, "shapes", H5T_NATIVE_INT, 1 + k, (int[]){1, 2});
    put(file, "classes", k ? H5T_NATIVE_FLOAT : H5T_NATIVE_INT, 1, &(int){0});
    put(file, "signs", k ? H5T_NATIVE_UINT : H5T_NATIVE_INT, 1, &(int){0});
    put(file, "empty", H5T_NATIVE_INT, 1, NULL);
    OK(H5Gclose(OK(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
    put(file, k ? "group/only second" : "group/only first", H5T_NATIVE_INT, 1, &k);
    put(file, "group.same", H5T_NATIVE_INT, 1, &(int){3});
    put_attribute(file, "group", "changed", k);
    put_attribute(file, "group", k ? "second" : "first", 0);
    OK(H5Lcreate_soft("/integers", file, "soft", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_soft(k ? "nowhere" : "nothing", file, "dangling", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_soft("/", file, "group/up", H5P_DEFAULT, H5P_DEFAULT));
    put_composites(file, k);
    put_references(file, k);
    put_large(file, k);
    OK(H5Fclose(file));
}

int
main(void)
{
    write_file("first.h5", 0);
    write_file("second.h5", 1);
    return 0;
}
