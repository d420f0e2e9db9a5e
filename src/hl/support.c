#include "hl/support.h"

hid_t
hl_save_errors(void)
{
    return H5Eget_num(H5E_DEFAULT) > 0 ? H5Eget_current_stack() : H5I_INVALID_HID;
}

void
hl_restore_errors(hid_t saved)
{
    if (saved >= 0)
        H5Eset_current_stack(saved);
}

static herr_t
find_shortage(unsigned number, const H5E_error2_t *record, void *has_lacked)
{
    (void)number;
    *(bool *)has_lacked |= record->maj_num == H5E_RESOURCE && record->min_num == H5E_NOSPACE;
    return 0;
}

bool
hl_has_lacked_memory(void)
{
    bool has_lacked = false;
    return H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, find_shortage, &has_lacked) < 0 || has_lacked;
}

void
hl_close_indirect(const hid_t *id)
{
    if (*id <= 0)
        return;
    hid_t errors = hl_save_errors();
    H5Idec_ref(*id);
    hl_restore_errors(errors);
}

hid_t
hl_string_type(const char *text)
{
    REQUIRE(text, "the text cannot be NULL");
    AUTO_ID hid_t type = H5Tcopy(H5T_C_S1);
    TRY(H5Tset_size(type, strlen(text) + 1));
    return hl_take(&type);
}

static int
create_attribute(hid_t object, const char *name, hid_t type, hid_t space, const void *values)
{
    AUTO_ID hid_t attribute = H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    TRY(attribute);
    return H5Awrite(attribute, type, values);
}

/* The format has no way to resize an attribute, so the old one is kept in memory until the new one stands. */
static int
replace_attribute(hid_t object, const char *name, hid_t type, hid_t space, const void *values)
{
    AUTO_ID hid_t old = H5Aopen(object, name, H5P_DEFAULT);
    TRY(old);
    AUTO_ID hid_t old_type = H5Aget_type(old), old_space = H5Aget_space(old);
    hssize_t count = H5Sget_simple_extent_npoints(old_space);
    TRY(count);
    AUTO_FREE void *old_values = NULL;
    ALLOCATE(old_values, (size_t)count, H5Tget_size(old_type));
    TRY(H5Aread(old, old_type, old_values));
    int status = H5Aclose(hl_take(&old)) < 0 ? -1 : H5Adelete(object, name);
    bool is_gone = status >= 0;
    if (is_gone)
        status = create_attribute(object, name, type, space, values);
    hid_t errors = hl_save_errors();
    if (status < 0 && is_gone && (H5Aexists(object, name) == 0 || H5Adelete(object, name) >= 0))
        create_attribute(object, name, old_type, old_space, old_values);
    hl_reclaim(old_type, (hsize_t)count, old_values);
    hl_restore_errors(errors);
    return status;
}

int
hl_set_attribute(hid_t object, const char *name, hid_t type, const hsize_t *count, const void *values)
{
    REQUIRE(values, "the values cannot be NULL");
    htri_t exists = H5Aexists(object, name);
    TRY(exists);
    AUTO_ID hid_t space = count ? H5Screate_simple(1, count, NULL) : H5Screate(H5S_SCALAR);
    TRY(space);
    return (exists ? replace_attribute : create_attribute)(object, name, type, space, values);
}

int
hl_set_text(hid_t object, const char *name, const char *text)
{
    AUTO_ID hid_t type = hl_string_type(text);
    TRY(type);
    return hl_set_attribute(object, name, type, NULL, text);
}

hssize_t
hl_get_attribute(hid_t object, const char *name, hid_t type, void *pointer_to_values)
{
    void *values = NULL;
    memcpy(pointer_to_values, &values, sizeof values);
    htri_t exists = H5Aexists(object, name);
    if (exists <= 0)
        return exists;
    AUTO_ID hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    TRY(attribute);
    AUTO_ID hid_t space = H5Aget_space(attribute);
    hssize_t count = H5Sget_simple_extent_npoints(space);
    TRY(count);
    /* With room for one more, which callers append. */
    ALLOCATE(values, (size_t)count + 1, H5Tget_size(type));
    memcpy(pointer_to_values, &values, sizeof values);
    return H5Aread(attribute, type, values) < 0 ? -1 : count;
}

int
hl_get_text(hid_t object, const char *name, char **text)
{
    *text = NULL;
    htri_t exists = H5Aexists(object, name);
    if (exists <= 0)
        return exists;
    AUTO_ID hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    TRY(attribute);
    AUTO_ID hid_t type = H5Aget_type(attribute), space = H5Aget_space(attribute);
    TRY(type < 0 ? type : space);
    if (H5Tget_class(type) != H5T_STRING || H5Sget_simple_extent_npoints(space) != 1)
        return 0;
    if (H5Tis_variable_str(type) > 0)
        return H5Aread(attribute, type, text);
    ALLOCATE(*text, H5Tget_size(type) + 1, 1);
    return H5Aread(attribute, type, *text);
}

int
hl_reclaim(hid_t type, hsize_t count, void *values)
{
    AUTO_ID hid_t space = H5Screate_simple(1, &count, NULL);
    return H5Treclaim(type, space, H5P_DEFAULT, values);
}

int
hl_dataset_dims(hid_t dataset, hsize_t *dims)
{
    AUTO_ID hid_t space = H5Dget_space(dataset);
    TRY(space);
    return H5Sget_simple_extent_dims(space, dims, NULL);
}

hid_t
hl_make_dataset(hid_t location, const char *name, int rank, const hsize_t *dims, hid_t type, const void *values)
{
    AUTO_ID hid_t space = H5Screate_simple(rank, dims, NULL);
    TRY(space);
    AUTO_ID hid_t dataset = H5Dcreate2(location, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    TRY(dataset);
    if (values)
        TRY(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values));
    return hl_take(&dataset);
}

hid_t
hl_make_records(hid_t location, const char *name, hid_t type, hsize_t count, hid_t dcpl)
{
    AUTO_ID hid_t space = H5Screate_simple(1, &count, &(hsize_t){H5S_UNLIMITED});
    TRY(space);
    return name ? H5Dcreate2(location, name, type, space, H5P_DEFAULT, dcpl, H5P_DEFAULT)
                : H5Dcreate_anon(location, type, space, dcpl, H5P_DEFAULT);
}

hssize_t
hl_count_records(hid_t dataset)
{
    hsize_t dims[H5S_MAX_RANK];
    int rank = hl_dataset_dims(dataset, dims);
    TRY(rank);
    REQUIRE(rank == 1, "a table has one dimension, not %d", rank);
    return (hssize_t)dims[0];
}

static hid_t
select_records(hid_t dataset, hsize_t start, hsize_t count)
{
    AUTO_ID hid_t space = H5Dget_space(dataset);
    TRY(space);
    hsize_t dims[H5S_MAX_RANK];
    REQUIRE(H5Sget_simple_extent_dims(space, dims, NULL) == 1, "a table has one dimension");
    REQUIRE(start <= dims[0] && count <= dims[0] - start,
            "%" PRIuHSIZE " records from number %" PRIuHSIZE " go past the table's %" PRIuHSIZE, count, start, dims[0]);
    TRY(H5Sselect_hyperslab(space, H5S_SELECT_SET, &start, NULL, &count, NULL));
    return hl_take(&space);
}

int
hl_read_records(hid_t dataset, hid_t type, hsize_t start, hsize_t count, void *values)
{
    AUTO_ID hid_t space = select_records(dataset, start, count);
    TRY(space);
    return count ? H5Dread(dataset, type, H5S_BLOCK, space, H5P_DEFAULT, values) : 0;
}

int
hl_write_records(hid_t dataset, hid_t type, hsize_t start, hsize_t count, const void *values)
{
    AUTO_ID hid_t space = select_records(dataset, start, count);
    TRY(space);
    return count ? H5Dwrite(dataset, type, H5S_BLOCK, space, H5P_DEFAULT, values) : 0;
}

int
hl_append_records(hid_t dataset, hid_t type, hsize_t old_count, hsize_t count, const void *values)
{
    REQUIRE(old_count + count >= count, "too many records");
    TRY(H5Dset_extent(dataset, &(hsize_t){old_count + count}));
    if (hl_write_records(dataset, type, old_count, count, values) >= 0)
        return 0;
    hid_t errors = hl_save_errors();
    H5Dset_extent(dataset, &old_count);
    hl_restore_errors(errors);
    return -1;
}
