/* What the tests of groups, links, attributes and copying share. */
#ifndef TEST_OBJECTS_H
#define TEST_OBJECTS_H

#include <stdio.h>

#include "check.h"

/* Short, because nearly every call here takes two or three default lists. */
#define DEF H5P_DEFAULT

/* Guards what h5loom does better than stock, so that the rest of a test can be checked on stock. */
#ifdef H5LOOM_VERSION
#define ON_H5LOOM true
#else
#define ON_H5LOOM false
#endif

static inline hid_t
new_file_as(const char *name, H5F_libver_t oldest, hid_t fcpl)
{
    hid_t fapl = OK(H5Pcreate(H5P_FILE_ACCESS));
    OK(H5Pset_libver_bounds(fapl, oldest, H5F_LIBVER_LATEST));
    hid_t file = OK(H5Fcreate(name, H5F_ACC_TRUNC, fcpl, fapl));
    OK(H5Pclose(fapl));
    return file;
}

static inline hid_t
new_file(const char *name)
{
    return new_file_as(name, H5F_LIBVER_EARLIEST, DEF);
}

static inline hid_t
making_parents(void)
{
    hid_t lcpl = OK(H5Pcreate(H5P_LINK_CREATE));
    OK(H5Pset_create_intermediate_group(lcpl, 1));
    return lcpl;
}

static inline void
add_group(hid_t location, const char *path)
{
    hid_t lcpl = making_parents();
    OK(H5Gclose(OK(H5Gcreate2(location, path, lcpl, DEF, DEF))));
    OK(H5Pclose(lcpl));
}

static inline void
add_values(hid_t location, const char *path, hid_t type, hsize_t count, const void *values)
{
    hid_t lcpl = making_parents(), space = OK(H5Screate_simple(1, &count, NULL));
    hid_t dataset = OK(H5Dcreate2(location, path, type, space, lcpl, DEF, DEF));
    OK(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, DEF, values));
    OK(H5Dclose(dataset));
    OK(H5Sclose(space));
    OK(H5Pclose(lcpl));
}

static inline void
add_number(hid_t location, const char *path, int value)
{
    add_values(location, path, H5T_NATIVE_INT, 1, &value);
}

static inline void
read_values(hid_t location, const char *path, hid_t type, void *out)
{
    hid_t dataset = OK(H5Dopen2(location, path, DEF));
    OK(H5Dread(dataset, type, H5S_ALL, H5S_ALL, DEF, out));
    OK(H5Dclose(dataset));
}

static inline int
number_at(hid_t location, const char *path)
{
    int value = -1;
    read_values(location, path, H5T_NATIVE_INT, &value);
    return value;
}

static inline void
add_attribute(hid_t location, const char *path, const char *name, hid_t type, const void *value)
{
    hid_t space = OK(H5Screate(H5S_SCALAR));
    hid_t attribute = OK(H5Acreate_by_name(location, path, name, type, space, DEF, DEF, DEF));
    OK(H5Awrite(attribute, type, value));
    OK(H5Aclose(attribute));
    OK(H5Sclose(space));
}

static inline void
read_attribute(hid_t location, const char *path, const char *name, hid_t type, void *out)
{
    hid_t attribute = OK(H5Aopen_by_name(location, path, name, DEF, DEF));
    OK(H5Aread(attribute, type, out));
    OK(H5Aclose(attribute));
}

static inline hid_t
text_type(void)
{
    hid_t type = OK(H5Tcopy(H5T_C_S1));
    OK(H5Tset_size(type, H5T_VARIABLE));
    return type;
}

static inline H5O_info2_t
info_at(hid_t location, const char *path)
{
    H5O_info2_t info;
    OK(H5Oget_info_by_name3(location, path, &info, H5O_INFO_BASIC | H5O_INFO_NUM_ATTRS, DEF));
    return info;
}

static inline bool
is_same_object(hid_t a, const char *a_path, hid_t b, const char *b_path)
{
    H5O_info2_t first = info_at(a, a_path), second = info_at(b, b_path);
    return first.fileno == second.fileno && memcmp(&first.token, &second.token, sizeof first.token) == 0;
}

/* Valid until the next call. */
static inline const char *
name_of(hid_t id)
{
    static char name[256];
    name[0] = '\0';
    ssize_t length = OK(H5Iget_name(id, name, sizeof name));
    assert_int_equal(length, strlen(name));
    return name;
}

static inline hsize_t
flushed_size(hid_t file)
{
    hsize_t nbytes;
    OK(H5Fflush(file, H5F_SCOPE_LOCAL));
    OK(H5Fget_filesize(file, &nbytes));
    return nbytes;
}

/* The names that an iteration has been shown, each followed by a space. */
struct names {
    char text[1024];
    int left; /* if not 0, the iteration is stopped with the result 7 after this many more */
};

static inline herr_t
note_name(struct names *names, const char *name)
{
    size_t used = strlen(names->text);
    snprintf(names->text + used, sizeof names->text - used, "%s ", name);
    return names->left && --names->left == 0 ? 7 : 0;
}

static inline herr_t
note_link(hid_t group, const char *name, const H5L_info2_t *info __attribute__((unused)), void *names)
{
    assert_true(OK(H5Lexists(group, name, DEF)));
    return note_name(names, name);
}

/* The paths of all links below a group. Valid until the next call. */
static inline const char *
tree_of(hid_t location, const char *path)
{
    static struct names names;
    names = (struct names){0};
    OK(H5Lvisit_by_name2(location, path, H5_INDEX_NAME, H5_ITER_INC, note_link, &names, DEF));
    return names.text;
}

static inline void
assert_nothing_open(void)
{
    assert_int_equal(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_FILE | H5F_OBJ_GROUP | H5F_OBJ_DATASET | H5F_OBJ_ATTR), 0);
}

/* Whether the library has let go of a file. If so, this empties it. */
static inline bool
is_closed(const char *name)
{
    hid_t file;
    H5E_BEGIN_TRY file = H5Fcreate(name, H5F_ACC_TRUNC, DEF, DEF);
    H5E_END_TRY return file >= 0 && H5Fclose(file) >= 0;
}

#endif
