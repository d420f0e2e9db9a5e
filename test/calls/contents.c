#include "calls/contents.h"

#include <hdf5_hl.h>

#include "check.h"

static const int numbers[2 * NELEMENTS] = {11, 12, 13, 14, 15, 16, 17, 18};
static const char *const texts[NELEMENTS] = {"one", "two", "", "four"};

static void
add_attributes(hid_t object, hid_t string_type, hid_t space, int nmore)
{
    OK(H5LTset_attribute_int(object, ".", "attribute", numbers, NELEMENTS));
    OK(H5LTset_attribute_string(object, ".", "text", "text"));
    hid_t attribute = OK(H5Acreate2(object, "strings", string_type, space, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Awrite(attribute, string_type, texts) | H5Aclose(attribute));
    for (int i = 0; i < nmore; i++)
        OK(H5LTset_attribute_int(object, ".", (char[]){'x', (char)('a' + i), 0}, &i, 1));
    OK(H5Oset_comment(object, "comment"));
}

static void
add_dataset(hid_t file, const char *name, hid_t type, hid_t space, hid_t dcpl, const void *values)
{
    hid_t dataset = OK(H5Dcreate2(file, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT));
    if (values)
        OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    OK(H5Dclose(dataset));
}

static void
add_datasets(hid_t file, hid_t string_type, hid_t space)
{
    hid_t dcpl = OK(H5Pcreate(H5P_DATASET_CREATE));
    hid_t growing = OK(H5Screate_simple(1, (hsize_t[]){NELEMENTS}, (hsize_t[]){H5S_UNLIMITED}));
    add_dataset(file, "plain", H5T_NATIVE_INT, space, dcpl, numbers);
    add_dataset(file, "scale", H5T_NATIVE_INT, space, dcpl, numbers);
    OK(H5Pset_chunk(dcpl, 1, (hsize_t[]){3}));
    add_dataset(file, "strings", string_type, growing, dcpl, texts);
    OK(H5Pset_shuffle(dcpl) | H5Pset_deflate(dcpl, 1));
    add_dataset(file, "dataset", H5T_NATIVE_INT, growing, dcpl, numbers);
    OK(H5Pclose(dcpl));
    OK(H5Pset_virtual(dcpl = OK(H5Pcreate(H5P_DATASET_CREATE)), space, ".", "plain", space));
    add_dataset(file, "virtual", H5T_NATIVE_INT, space, dcpl, NULL);
    OK(H5Pclose(dcpl) | H5Sclose(growing));
}

static void
add_high_level(hid_t file)
{
    hid_t dataset = OK(H5Dopen2(file, "dataset", H5P_DEFAULT)), scale = OK(H5Dopen2(file, "scale", H5P_DEFAULT));
    OK(H5DSset_scale(scale, "name"));
    OK(H5DSattach_scale(dataset, scale, 0));
    OK(H5DSset_label(dataset, 0, "label"));
    OK(H5Dclose(dataset) | H5Dclose(scale));
    OK(H5IMmake_image_8bit(file, "image", 2, 2, (const unsigned char *)numbers));
    OK(H5IMmake_palette(file, "palette", (hsize_t[]){2, 3}, (const unsigned char *)numbers));
    OK(H5IMlink_palette(file, "image", "palette"));
    OK(H5TBmake_table("title", file, "table", 2, NELEMENTS, sizeof(struct record), (const char *[]){"a", "b"},
                      (size_t[]){0, sizeof(int)}, (hid_t[]){H5T_NATIVE_INT, H5T_NATIVE_INT}, 3, (int[]){7, 8}, 0,
                      numbers));
    OK(H5LTmake_dataset_string(file, "text", "text"));
}

/* In the latest format the root's links and attributes are dense, and those of "group" are compact. */
void
contents_write(bool is_latest)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(fapl, is_latest ? H5F_LIBVER_LATEST : H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST));
    hid_t file = OK(H5Fcreate(FILE_NAME, H5F_ACC_TRUNC, H5P_DEFAULT, fapl));
    hid_t group = OK(H5Gcreate2(file, "group", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    hid_t type = OK(H5Tcopy(H5T_C_S1)), space = OK(H5Screate_simple(1, (hsize_t[]){NELEMENTS}, NULL));
    OK(H5Tset_size(type, H5T_VARIABLE));
    add_datasets(file, type, space);
    add_high_level(file);
    add_attributes(file, type, space, 6);
    add_attributes(group, type, space, 0);
    OK(H5Tcommit2(file, "type", type, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_soft("/group", file, "link", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_soft("/dataset", group, "link", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_hard(file, "dataset", group, "dataset", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Lcreate_external(FILE_NAME, "/group", file, "external", H5P_DEFAULT, H5P_DEFAULT));
    OK(H5Tclose(type) | H5Sclose(space) | H5Gclose(group) | H5Fclose(file) | H5Pclose(fapl));
}

uint64_t
hash_bytes(uint64_t hash, const void *bytes, size_t nbytes)
{
    for (size_t i = 0; i < nbytes; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u + 1;
    return hash;
}

static uint64_t
hash_text(uint64_t hash, const char *text)
{
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash;
}

/* Closes the type and the space. Values that hold addresses are only read, and very many are only counted. */
static herr_t
hash_values(uint64_t *hash, hid_t id, hid_t type, hid_t space)
{
    hssize_t count = H5Sget_simple_extent_npoints(space);
    size_t size = H5Tget_size(type);
    herr_t status = size ? 0 : -1;
    *hash = hash_bytes(*hash, &count, sizeof count);
    if (size && count > 0 && (size_t)count <= 4096 / size) {
        void *values[4096 / sizeof(void *)] = {0};
        status = H5Iget_type(id) == H5I_ATTR ? H5Aread(id, type, values)
                                             : H5Dread(id, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
        if (H5Tis_variable_str(type) > 0)
            for (hssize_t i = 0; i < count; i++)
                *hash = hash_text(*hash, values[i]);
        else if (!H5Tdetect_class(type, H5T_VLEN) && !H5Tdetect_class(type, H5T_REFERENCE))
            *hash = hash_bytes(*hash, values, (size_t)count * size);
        H5Treclaim(type, space, H5P_DEFAULT, values);
    }
    return status | H5Tclose(type) | H5Sclose(space);
}

static herr_t
hash_attribute(hid_t object, const char *name, const H5A_info_t *info __attribute__((unused)), void *hash)
{
    hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    *(uint64_t *)hash = hash_text(*(uint64_t *)hash, name);
    herr_t status = hash_values(hash, attribute, H5Aget_type(attribute), H5Aget_space(attribute));
    return status | H5Aclose(attribute);
}

static herr_t
hash_link(hid_t root, const char *name, const H5L_info2_t *info, void *data)
{
    uint64_t *hash = data;
    char text[256] = "";
    *hash = hash_text(*hash, name);
    if (info->type != H5L_TYPE_HARD)
        return 0;
    hid_t object = H5Oopen(root, name, H5P_DEFAULT);
    H5O_info2_t about = {0};
    herr_t status = H5Oget_comment(object, text, sizeof text) < 0 ? -1 : H5Oget_info3(object, &about, H5O_INFO_BASIC);
    *hash = hash_bytes(hash_text(*hash, text), &about.rc, sizeof about.rc);
    status |= H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_INC, NULL, hash_attribute, hash);
    if (about.type == H5O_TYPE_DATASET)
        status |= hash_values(hash, object, H5Dget_type(object), H5Dget_space(object));
    return status | H5Oclose(object);
}

uint64_t
contents_hash(void)
{
    uint64_t hash = 0;
    hid_t file = H5Fopen(FILE_NAME, H5F_ACC_RDONLY, H5P_DEFAULT);
    herr_t status = hash_link(file, "/", &(H5L_info2_t){.type = H5L_TYPE_HARD}, &hash);
    status |= H5Lvisit2(file, H5_INDEX_NAME, H5_ITER_INC, hash_link, &hash);
    return (status | H5Fclose(file)) < 0 ? 0 : hash | 1;
}
