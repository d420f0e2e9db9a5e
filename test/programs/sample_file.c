/* Writes sample.h5 and linked.h5, which hold a little of everything that the tools can print. */
#include <math.h>

#include "random_type.h"

static void
add_dataset(hid_t file, const char *name, hid_t type, hid_t memory_type, int rank, const hsize_t *dims, hid_t creation,
            const void *values)
{
    hid_t space = H5Screate_simple(rank, dims, NULL);
    hid_t dataset = OK(H5Dcreate2(file, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT));
    if (values)
        OK(H5Dwrite(dataset, memory_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    H5Dclose(dataset), H5Sclose(space);
}

static void
add_list(hid_t file, const char *name, hid_t type, hsize_t count, const void *values)
{
    add_dataset(file, name, type, type, 1, &count, H5P_DEFAULT, values);
}

static void
add_attribute(hid_t file, const char *object, const char *name, hid_t type, hsize_t count, const void *values)
{
    hid_t space = H5Screate_simple(count > 1, &count, NULL);
    hid_t attribute = OK(H5Acreate_by_name(file, object, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, type, values));
    H5Aclose(attribute), H5Sclose(space);
}

static void
add_numbers(hid_t file)
{
    enum {
        COUNT = 600000
    };
    static int counting[COUNT];
    static double reals[60000];
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++)
        counting[i] = i;
    /* Any bits, few bits, and decimals that end in a tie. */
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        uint64_t bits = random_next(&seed);
        memcpy(&reals[i], &bits, sizeof bits);
        if (i % 3)
            reals[i] =
                i % 3 == 1 ? (double)(bits >> 42) / (double)(1 << bits % 30) : (double)(bits % 1000000 * 10 + 5) / 1e4;
    }
    memcpy(reals, (double[]){0, -0.0, INFINITY, NAN, 999999.5, 1e-5, 0.0001, 100000, 5e-324}, 9 * sizeof *reals);
    add_list(file, "reals", H5T_NATIVE_DOUBLE, COUNT_OF(reals), reals);
    add_dataset(file, "grid", H5T_STD_I16BE, H5T_NATIVE_INT, 2, (hsize_t[]){3, 4}, H5P_DEFAULT, counting);
    add_dataset(file, "halves", H5T_IEEE_F16LE, H5T_NATIVE_DOUBLE, 1, (hsize_t[]){3}, H5P_DEFAULT,
                (double[]){-1.5, 0x1p-24, INFINITY});
    add_attribute(file, "grid", "a/b", H5T_NATIVE_INT, 30, counting);

    hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(creation, 3, (hsize_t[]){1, 50, 100});
    H5Pset_shuffle(creation), H5Pset_deflate(creation, 1), H5Pset_fletcher32(creation);
    H5Pset_fill_value(creation, H5T_NATIVE_INT, &(int){-9});
    add_dataset(file, "large", H5T_STD_I32LE, H5T_NATIVE_INT, 3, (hsize_t[]){2, 300, 1000}, creation, counting);
    H5Pclose(creation);

    creation = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_external(creation, "raw.bin", 4, 16);
    add_dataset(file, "external", H5T_STD_I32LE, H5T_NATIVE_INT, 1, (hsize_t[]){4}, creation, counting);
    H5Pclose(creation);

    creation = H5Pcreate(H5P_DATASET_CREATE);
    hid_t source = H5Screate_simple(2, (hsize_t[]){3, 4}, NULL), target = H5Screate_simple(1, (hsize_t[]){24}, NULL);
    H5Sselect_hyperslab(target, H5S_SELECT_SET, (hsize_t[]){0}, (hsize_t[]){2}, (hsize_t[]){12}, NULL);
    OK(H5Pset_virtual(creation, target, ".", "grid", source));
    add_dataset(file, "virtual", H5T_STD_I16BE, 0, 1, (hsize_t[]){24}, creation, NULL);
    H5Pclose(creation), H5Sclose(source), H5Sclose(target);
}

static void
add_structures(hid_t file)
{
    struct record {
        int8_t colour;
        const char *text;
        hvl_t numbers;
        short square[2][2];
    };
    hid_t colour = H5Tenum_create(H5T_NATIVE_INT8), text = H5Tcreate(H5T_STRING, H5T_VARIABLE);
    hid_t numbers = H5Tvlen_create(H5T_NATIVE_FLOAT), square = H5Tarray_create2(H5T_NATIVE_SHORT, 2, (hsize_t[]){2, 2});
    hid_t record = H5Tcreate(H5T_COMPOUND, sizeof(struct record)), padded = H5Tcreate(H5T_STRING, 14);
    H5Tenum_insert(colour, "dark red", &(int8_t){-1});
    H5Tinsert(record, "colour", offsetof(struct record, colour), colour);
    H5Tinsert(record, "text", offsetof(struct record, text), text);
    H5Tinsert(record, "numbers", offsetof(struct record, numbers), numbers);
    H5Tinsert(record, "square", offsetof(struct record, square), square);
    OK(H5Tcommit2(file, "record", record, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    add_list(file, "records", record, 2,
             (struct record[]){{-1, "a \"b\"\n\xc3\xa9", {2, (float[]){0.5f, 2}}, {{1, 2}, {3, 4}}}, {.colour = 7}});
    OK(H5Tcommit_anon(file, colour, H5P_DEFAULT, H5P_DEFAULT));
    add_list(file, "colours", colour, 1, &(int8_t){-1});
    H5Tset_strpad(padded, H5T_STR_NULLPAD);
    add_attribute(file, "/", "padded", padded, 1, (char[14]){"ab"});
    add_list(file, "bytes", H5T_NATIVE_CHAR, 5, "text");

    hid_t group = OK(H5Gcreate2(file, "types", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    uint64_t seed = 3;
    for (char name[] = "a"; *name <= 'z'; ++*name) {
        hid_t type = random_type(&seed, 2);
        add_list(group, name, type, 2, NULL);
        H5Tclose(type);
    }
    H5Gclose(group), H5Tclose(colour), H5Tclose(text), H5Tclose(numbers), H5Tclose(square), H5Tclose(record),
        H5Tclose(padded);
}

static void
add_references(hid_t file)
{
    hid_t space = H5Screate_simple(2, (hsize_t[]){3, 4}, NULL);
    H5R_ref_t references[6] = {0};
    OK(H5Rcreate_object(file, "grid", H5P_DEFAULT, &references[0]));
    OK(H5Rcreate_object(file, "group", H5P_DEFAULT, &references[1]));
    OK(H5Rcreate_attr(file, "grid", "a/b", H5P_DEFAULT, &references[2]));
    H5Sselect_hyperslab(space, H5S_SELECT_SET, (hsize_t[]){1, 1}, NULL, (hsize_t[]){2, 2}, NULL);
    OK(H5Rcreate_region(file, "grid", space, H5P_DEFAULT, &references[3]));
    H5Sselect_elements(space, H5S_SELECT_SET, 2, (hsize_t[]){2, 3, 0, 1});
    OK(H5Rcreate_region(file, "grid", space, H5P_DEFAULT, &references[4]));
    add_list(file, "references", H5T_STD_REF, COUNT_OF(references), references);
    for (size_t i = 0; i < 5; i++)
        H5Rdestroy(&references[i]);
    H5Sclose(space);
}

/* What stock's tools cannot print goes here too. */
static void
write_linked_file(void)
{
    hid_t file = OK(H5Fcreate("linked.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          list = H5Tvlen_create(H5T_STD_REF_OBJ);
    hobj_ref_t reference;
    add_list(file, "far", H5T_NATIVE_INT, 1, &(int){42});
    add_list(file, "circle", H5T_STD_REF_OBJ, 1, NULL);
    OK(H5Rcreate(&reference, file, "circle", H5R_OBJECT, -1));
    hid_t circle = OK(H5Dopen2(file, "circle", H5P_DEFAULT));
    OK(H5Dwrite(circle, H5T_STD_REF_OBJ, H5S_ALL, H5S_ALL, H5P_DEFAULT, &reference));
    add_list(file, "nested", list, 1, &(hvl_t){1, &reference});
    H5Dclose(circle), H5Tclose(list), H5Fclose(file);
}

static void
write_dangling_file(void)
{
    hid_t file = OK(H5Fcreate("dangling.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          space = H5Screate_simple(1, (hsize_t[]){1}, NULL);
    H5R_ref_t references[3];
    add_list(file, "gone", H5T_NATIVE_INT, 1, &(int){42});
    OK(H5Rcreate_object(file, "gone", H5P_DEFAULT, &references[0]));
    OK(H5Rcreate_attr(file, "gone", "unit", H5P_DEFAULT, &references[1]));
    OK(H5Rcreate_region(file, "gone", space, H5P_DEFAULT, &references[2]));
    add_list(file, "references", H5T_STD_REF, COUNT_OF(references), references);
    for (size_t i = 0; i < COUNT_OF(references); i++)
        H5Rdestroy(&references[i]);
    OK(H5Ldelete(file, "gone", H5P_DEFAULT));
    H5Sclose(space), H5Fclose(file);
}

static void
write_loops_file(void)
{
    hid_t file = OK(H5Fcreate("loops.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Gclose(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)));
    OK(H5Lcreate_external("loops.h5", "/group/loop", file, "group/loop", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_external("loops.h5", "/group", file, "inside", H5P_DEFAULT, H5P_DEFAULT));
    H5Fclose(file);
}

int
main(int argc, char **argv)
{
    write_linked_file();
    write_dangling_file();
    write_loops_file();
    hid_t file = OK(H5Fcreate("sample.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT)),
          creation = H5Pcreate(H5P_GROUP_CREATE);
    add_numbers(file);
    add_structures(file);
    H5Pset_link_creation_order(creation, H5P_CRT_ORDER_TRACKED);
    hid_t group = OK(H5Gcreate2(file, "group", H5P_DEFAULT, creation, H5P_DEFAULT));
    OK(H5Oset_comment(group, "a comment"));
    OK(H5Lcreate_soft("/grid", group, "soft", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_soft("nowhere", group, "dangling", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_external("linked.h5", "far", group, "out side", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_hard(file, "bytes", group, "again", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_hard(file, "group", group, "loop", H5P_DEFAULT, H5P_DEFAULT));
    if (argc < 2 || strcmp(argv[1], "--for-1.10") != 0)
        add_references(file);
    H5Gclose(group), H5Pclose(creation);
    return H5Fclose(file) < 0;
}
