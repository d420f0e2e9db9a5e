/*
 * "modify FILE" adds and deletes links, objects and attributes all over somebody else's file, the same on any library.
 * What cannot be opened is left alone, and any other failure is reported.
 */
#include <stdio.h>

#include "check.h"

enum {
    MAX_OBJECTS = 150,
    MAX_NAME = 1024,
    NADDED = 24
};

static char paths[MAX_OBJECTS][MAX_NAME];
static size_t npaths;
static bool has_references;

static void
note_type(hid_t type)
{
    has_references |= type < 0 || H5Tdetect_class(type, H5T_REFERENCE) != 0;
    H5Tclose(type);
}

static herr_t
note_attribute(hid_t object, const char *name, const H5A_info_t *info, void *data)
{
    (void)info, (void)data;
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    note_type(H5Aget_type(attribute));
    H5Aclose(attribute);
    return 0;
}

static herr_t
note_object(hid_t root, const char *name, const H5O_info2_t *info, void *data)
{
    (void)data;
    hid_t object = H5Oopen(root, name, H5P_DEFAULT);
    if (object < 0 || H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, NULL, note_attribute, NULL) < 0)
        has_references = true;
    else if (npaths < MAX_OBJECTS && strlen(name) < MAX_NAME)
        snprintf(paths[npaths++], MAX_NAME, "%s", name);
    if (info->type == H5O_TYPE_DATASET)
        note_type(H5Dget_type(object));
    H5Oclose(object);
    return 0;
}

static const char *
added_name(unsigned number)
{
    static char name[32];
    snprintf(name, sizeof name, "%c added %u", 'A' + number * 5 % 58, number);
    return name;
}

static void
add_attributes(hid_t object)
{
    static int values[1500];
    const char *text = "some words";
    hid_t string = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(string, H5T_VARIABLE));
    for (unsigned i = 0; i < NADDED; i++) {
        hsize_t count = i == 7 ? COUNT_OF(values) : 1 + i % 5;
        values[i % count]++;
        hid_t space = OK(H5Screate_simple(1, &count, NULL)), type = count == 1 ? string : H5T_NATIVE_INT;
        hid_t attribute = OK(H5Acreate2(object, added_name(i), type, space, H5P_DEFAULT, H5P_DEFAULT));
        OK(H5Awrite(attribute, type, count == 1 ? (const void *)&text : values));
        OK(H5Aclose(attribute));
        OK(H5Sclose(space));
    }
    OK(H5Tclose(string));
}

static void
add_members(hid_t group)
{
    static const int values[] = {1, 2, 3, 4, 5, 6, 7};
    hid_t space = OK(H5Screate_simple(1, &(hsize_t){COUNT_OF(values)}, NULL));
    for (unsigned i = 0; i < NADDED; i++) {
        if (i % 3 == 0) {
            OK(H5Lcreate_soft("/nowhere", group, added_name(i), H5P_DEFAULT, H5P_DEFAULT));
        } else if (i % 3 == 1) {
            OK(H5Gclose(OK(H5Gcreate2(group, added_name(i), H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT))));
        } else {
            hid_t id =
                OK(H5Dcreate2(group, added_name(i), H5T_STD_I16BE, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
            OK(H5Dwrite(id, H5T_NATIVE_INT, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
            OK(H5Dclose(id));
        }
    }
    OK(H5Sclose(space));
}

/* Deletes a third of the attributes that were there, adds some, and deletes half or most of those. */
static void
change_object(hid_t object, size_t number)
{
    H5O_info2_t info;
    OK(H5Oget_info3(object, &info, H5O_INFO_BASIC | H5O_INFO_NUM_ATTRS));
    for (hsize_t i = info.num_attrs; i--;)
        if (i % 3 == number % 3)
            OK(H5Adelete_by_idx(object, ".", H5_INDEX_NAME, H5_ITER_INC, i, H5P_DEFAULT));
    add_attributes(object);
    if (info.type == H5O_TYPE_GROUP)
        add_members(object);
    for (unsigned i = 0; i < NADDED; i++) {
        if (i % (number % 2 ? 2 : 11) == 0)
            continue;
        OK(H5Adelete(object, added_name(i)));
        if (info.type == H5O_TYPE_GROUP)
            OK(H5Ldelete(object, added_name(i), H5P_DEFAULT));
    }
    OK(H5Oclose(object));
}

int
main(int argc, char **argv)
{
    hid_t file = argc == 2 ? H5Fopen(argv[1], H5F_ACC_RDWR, H5P_DEFAULT) : -1;
    if (file < 0)
        return 1;
    H5E_BEGIN_TRY
    {
        has_references |= H5Ovisit3(file, H5_INDEX_NAME, H5_ITER_INC, note_object, NULL, H5O_INFO_BASIC) < 0;
    }
    H5E_END_TRY
    for (size_t i = 0; i < npaths; i++)
        change_object(OK(H5Oopen(file, paths[i], H5P_DEFAULT)), i);
    /* A reference to a deleted object would lead to whatever took its place. */
    for (size_t i = npaths; !has_references && i-- > 1;)
        if (i % 3 == 1)
            OK(H5Ldelete(file, paths[i], H5P_DEFAULT));
    hid_t last = OK(H5Gcreate2(file, "added last", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    add_members(last);
    OK(H5Gclose(last));
    return H5Fclose(file) < 0;
}
