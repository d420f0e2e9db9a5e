/* Datasets and attributes in one call. */
#include "hl/support.h"

/* HDF5's Fortran library imports this, though no installed header declares it. */
H5_HLDLL herr_t H5LT_set_attribute_numerical(hid_t loc_id, const char *obj_name, const char *attr_name, size_t size,
                                             hid_t type_id, const void *data);

herr_t
H5LTmake_dataset(hid_t loc_id, const char *dset_name, int rank, const hsize_t *dims, hid_t type_id, const void *buffer)
{
    hid_t dataset = hl_make_dataset(loc_id, dset_name, rank, dims, type_id, buffer);
    return dataset < 0 ? -1 : H5Dclose(dataset);
}

herr_t
H5LTread_dataset(hid_t loc_id, const char *dset_name, hid_t type_id, void *buffer)
{
    AUTO_ID hid_t dataset = H5Dopen2(loc_id, dset_name, H5P_DEFAULT);
    TRY(dataset);
    return H5Dread(dataset, type_id, H5S_ALL, H5S_ALL, H5P_DEFAULT, buffer);
}

herr_t
H5LT_set_attribute_numerical(hid_t loc_id, const char *obj_name, const char *attr_name, size_t size, hid_t type_id,
                             const void *data)
{
    AUTO_ID hid_t object = H5Oopen(loc_id, obj_name, H5P_DEFAULT);
    TRY(object);
    return hl_set_attribute(object, attr_name, type_id, &(hsize_t){size}, data);
}

static hid_t
open_attribute(hid_t location, const char *object_name, const char *name)
{
    return H5Aopen_by_name(location, object_name, name, H5P_DEFAULT, H5P_DEFAULT);
}

herr_t
H5LTget_attribute(hid_t loc_id, const char *obj_name, const char *attr_name, hid_t mem_type_id, void *data)
{
    AUTO_ID hid_t attribute = open_attribute(loc_id, obj_name, attr_name);
    TRY(attribute);
    return H5Aread(attribute, mem_type_id, data);
}

#define ATTRIBUTE_CALLS(suffix, c_type, type_id)                                                                       \
    herr_t H5LTset_attribute_##suffix(hid_t loc_id, const char *obj_name, const char *attr_name, const c_type *buffer, \
                                      size_t size)                                                                     \
    {                                                                                                                  \
        return H5LT_set_attribute_numerical(loc_id, obj_name, attr_name, size, type_id, buffer);                       \
    }                                                                                                                  \
    herr_t H5LTget_attribute_##suffix(hid_t loc_id, const char *obj_name, const char *attr_name, c_type *data)         \
    {                                                                                                                  \
        return H5LTget_attribute(loc_id, obj_name, attr_name, type_id, data);                                          \
    }

#define DATASET_AND_ATTRIBUTE_CALLS(c_type, type_id)                                                     \
    herr_t H5LTmake_dataset_##c_type(hid_t loc_id, const char *dset_name, int rank, const hsize_t *dims, \
                                     const c_type *buffer)                                               \
    {                                                                                                    \
        return H5LTmake_dataset(loc_id, dset_name, rank, dims, type_id, buffer);                         \
    }                                                                                                    \
    herr_t H5LTread_dataset_##c_type(hid_t loc_id, const char *dset_name, c_type *buffer)                \
    {                                                                                                    \
        return H5LTread_dataset(loc_id, dset_name, type_id, buffer);                                     \
    }                                                                                                    \
    ATTRIBUTE_CALLS(c_type, c_type, type_id)

DATASET_AND_ATTRIBUTE_CALLS(char, H5T_NATIVE_CHAR)
DATASET_AND_ATTRIBUTE_CALLS(short, H5T_NATIVE_SHORT)
DATASET_AND_ATTRIBUTE_CALLS(int, H5T_NATIVE_INT)
DATASET_AND_ATTRIBUTE_CALLS(long, H5T_NATIVE_LONG)
DATASET_AND_ATTRIBUTE_CALLS(float, H5T_NATIVE_FLOAT)
DATASET_AND_ATTRIBUTE_CALLS(double, H5T_NATIVE_DOUBLE)
ATTRIBUTE_CALLS(uchar, unsigned char, H5T_NATIVE_UCHAR)
ATTRIBUTE_CALLS(ushort, unsigned short, H5T_NATIVE_USHORT)
ATTRIBUTE_CALLS(uint, unsigned, H5T_NATIVE_UINT)
ATTRIBUTE_CALLS(ulong, unsigned long, H5T_NATIVE_ULONG)
ATTRIBUTE_CALLS(long_long, long long, H5T_NATIVE_LLONG)
ATTRIBUTE_CALLS(ullong, unsigned long long, H5T_NATIVE_ULLONG)

herr_t
H5LTmake_dataset_string(hid_t loc_id, const char *dset_name, const char *buf)
{
    AUTO_ID hid_t type = hl_string_type(buf);
    TRY(type);
    return H5LTmake_dataset(loc_id, dset_name, 0, NULL, type, buf);
}

herr_t
H5LTread_dataset_string(hid_t loc_id, const char *dset_name, char *buf)
{
    AUTO_ID hid_t dataset = H5Dopen2(loc_id, dset_name, H5P_DEFAULT);
    TRY(dataset);
    AUTO_ID hid_t type = H5Dget_type(dataset);
    return H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, buf);
}

herr_t
H5LTset_attribute_string(hid_t loc_id, const char *obj_name, const char *attr_name, const char *attr_data)
{
    AUTO_ID hid_t object = H5Oopen(loc_id, obj_name, H5P_DEFAULT);
    TRY(object);
    return hl_set_text(object, attr_name, attr_data);
}

herr_t
H5LTget_attribute_string(hid_t loc_id, const char *obj_name, const char *attr_name, char *data)
{
    AUTO_ID hid_t attribute = open_attribute(loc_id, obj_name, attr_name);
    TRY(attribute);
    AUTO_ID hid_t type = H5Aget_type(attribute);
    return H5Aread(attribute, type, data);
}

/* Every result is optional. */
struct description {
    int *rank;
    hsize_t *dims;
    H5T_class_t *class;
    size_t *nbytes;
};

/* Takes over the ID of a dataset or an attribute. */
static int
describe(hid_t opened, struct description out)
{
    AUTO_ID hid_t id = opened;
    TRY(id);
    bool is_dataset = H5Iget_type(id) == H5I_DATASET;
    AUTO_ID hid_t type = is_dataset ? H5Dget_type(id) : H5Aget_type(id);
    TRY(type);
    AUTO_ID hid_t space = is_dataset ? H5Dget_space(id) : H5Aget_space(id);
    int rank = H5Sget_simple_extent_dims(space, out.dims, NULL);
    TRY(rank);
    if (out.rank)
        *out.rank = rank;
    if (out.class)
        *out.class = H5Tget_class(type);
    if (out.nbytes)
        *out.nbytes = H5Tget_size(type);
    return 0;
}

herr_t
H5LTget_dataset_ndims(hid_t loc_id, const char *dset_name, int *rank)
{
    return describe(H5Dopen2(loc_id, dset_name, H5P_DEFAULT), (struct description){.rank = rank});
}

herr_t
H5LTget_dataset_info(hid_t loc_id, const char *dset_name, hsize_t *dims, H5T_class_t *type_class, size_t *type_size)
{
    return describe(H5Dopen2(loc_id, dset_name, H5P_DEFAULT), (struct description){NULL, dims, type_class, type_size});
}

herr_t
H5LTget_attribute_ndims(hid_t loc_id, const char *obj_name, const char *attr_name, int *rank)
{
    return describe(open_attribute(loc_id, obj_name, attr_name), (struct description){.rank = rank});
}

herr_t
H5LTget_attribute_info(hid_t loc_id, const char *obj_name, const char *attr_name, hsize_t *dims,
                       H5T_class_t *type_class, size_t *type_size)
{
    return describe(open_attribute(loc_id, obj_name, attr_name),
                    (struct description){NULL, dims, type_class, type_size});
}

herr_t
H5LTfind_attribute(hid_t loc_id, const char *name)
{
    return H5Aexists(loc_id, name);
}

herr_t
H5LTfind_dataset(hid_t loc_id, const char *name)
{
    return H5LTpath_valid(loc_id, name, false);
}

static htri_t
step_is_valid(hid_t location, const char *path, bool needs_object)
{
    htri_t exists = H5Lexists(location, path, H5P_DEFAULT);
    return exists > 0 && needs_object ? H5Oexists_by_name(location, path, H5P_DEFAULT) : exists;
}

htri_t
H5LTpath_valid(hid_t loc_id, const char *path, hbool_t check_object_valid)
{
    REQUIRE(path && *path, "the path cannot be NULL or empty");
    REQUIRE(H5Iis_valid(loc_id) > 0, "not a location ID");
    AUTO_FREE char *prefix = NULL;
    ALLOCATE(prefix, strlen(path) + 1, 1);
    htri_t is_valid = true;
    for (size_t end = strspn(path, "/"); path[end] && is_valid > 0; end += strspn(path + end, "/")) {
        size_t length = strcspn(path + end, "/");
        bool is_dot = length == 1 && path[end] == '.';
        end += length;
        memcpy(prefix, path, end);
        if (!is_dot)
            is_valid = step_is_valid(loc_id, prefix, check_object_valid || path[end + strspn(path + end, "/")]);
    }
    return is_valid;
}
