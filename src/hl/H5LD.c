/*
 * Following a dataset that grows. A list of fields separates them by commas, and the levels of each by dots; a
 * backslash takes the next character as it is.
 */
#include "hl/support.h"

/* Reads one level's name, and leaves *text at the separator after it. */
static int
next_name(const char **text, char *name)
{
    const char *start = name;
    for (; **text && **text != ',' && **text != '.'; ++*text) {
        *text += **text == '\\';
        REQUIRE(**text, "the list of fields ends in a backslash");
        *name++ = **text;
    }
    *name = '\0';
    REQUIRE(name > start, "a field's name is empty");
    return 0;
}

/* A compound that holds only the next field of the list, packed. */
static hid_t
next_field(hid_t type, const char **text)
{
    AUTO_FREE char *name = NULL;
    ALLOCATE(name, strlen(*text) + 1, 1);
    TRY(next_name(text, name));
    REQUIRE(H5Tget_class(type) == H5T_COMPOUND, "'%s' is asked of a type that is not a compound", name);
    int index;
    H5E_BEGIN_TRY index = H5Tget_member_index(type, name);
    H5E_END_TRY
    REQUIRE(index >= 0, "there is no field '%s'", name);
    AUTO_ID hid_t member = H5Tget_member_type(type, (unsigned)index);
    bool goes_deeper = **text == '.';
    *text += goes_deeper;
    AUTO_ID hid_t inner = goes_deeper ? next_field(member, text) : hl_take(&member);
    TRY(inner);
    AUTO_ID hid_t field = H5Tcreate(H5T_COMPOUND, H5Tget_size(inner));
    TRY(H5Tinsert(field, name, 0, inner));
    return hl_take(&field);
}

static hid_t
native_type_of(hid_t dataset)
{
    AUTO_ID hid_t stored = H5Dget_type(dataset);
    return stored < 0 ? -1 : H5Tget_native_type(stored, H5T_DIR_DEFAULT);
}

size_t
H5LDget_dset_type_size(hid_t did, const char *fields)
{
    AUTO_ID hid_t type = native_type_of(did);
    if (type < 0 || !fields)
        return type < 0 ? 0 : H5Tget_size(type);
    size_t nbytes = 0;
    do {
        AUTO_ID hid_t field = next_field(type, &fields);
        if (field < 0)
            return 0;
        nbytes += H5Tget_size(field);
    } while (*fields++);
    return nbytes;
}

herr_t
H5LDget_dset_dims(hid_t did, hsize_t *cur_dims)
{
    REQUIRE(cur_dims, "cur_dims cannot be NULL");
    return hl_dataset_dims(did, cur_dims) < 0 ? -1 : 0;
}

herr_t
H5LDget_dset_elmts(hid_t did, const hsize_t *prev_dims, const hsize_t *cur_dims, const char *fields, void *buf)
{
    REQUIRE(prev_dims && cur_dims && buf, "the dimensions and the buffer cannot be NULL");
    AUTO_ID hid_t type = native_type_of(did);
    TRY(type);
    AUTO_ID hid_t space = H5Dget_space(did);
    const hsize_t origin[H5S_MAX_RANK] = {0};
    TRY(H5Sselect_hyperslab(space, H5S_SELECT_SET, origin, NULL, cur_dims, NULL));
    TRY(H5Sselect_hyperslab(space, H5S_SELECT_NOTB, origin, NULL, prev_dims, NULL));
    hssize_t count = H5Sget_select_npoints(space);
    REQUIRE(count > 0, "the dataset has not grown");
    if (!fields)
        return H5Dread(did, type, H5S_BLOCK, space, H5P_DEFAULT, buf);
    size_t record_nbytes = H5LDget_dset_type_size(did, fields);
    if (!record_nbytes)
        return -1;
    char *column = buf;
    do {
        AUTO_ID hid_t field = next_field(type, &fields);
        TRY(field);
        size_t nbytes = H5Tget_size(field);
        AUTO_FREE char *values = NULL;
        ALLOCATE(values, (size_t)count, nbytes);
        TRY(H5Dread(did, field, H5S_BLOCK, space, H5P_DEFAULT, values));
        for (size_t i = 0; i < (size_t)count; i++)
            memcpy(column + i * record_nbytes, values + i * nbytes, nbytes);
        column += nbytes;
    } while (*fields++);
    return 0;
}
