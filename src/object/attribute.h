/*
 * Attributes. A handle remembers an attribute's name, type and shape, and goes to the file for its values, so that all
 * handles of one attribute agree. It follows a renaming, and keeps its object from being deleted.
 */
#ifndef OBJECT_ATTRIBUTE_H
#define OBJECT_ATTRIBUTE_H

#include "format/attribute_store.h"
#include "object/datatype.h"
#include "space/space.h"

struct attribute_handle {
    struct location at; /* of its object */
    const char *name;
    char *new_name; /* holds the name after a renaming */
    struct stored_type type;
    H5A_info_t info;
    struct attribute_spot spot;
    bool is_deleted;
    void *last_values;                        /* of a deleted attribute, unless they were kept in the heap */
    struct attribute_handle *next, *previous; /* of the same object */
    size_t space_nbytes;
    uint8_t space[]; /* the dataspace message, then the first name and the path */
};

struct attribute_handle *attribute_create(const struct location *object, const char *name, hid_t type_id,
                                          const struct space *space, H5T_cset_t cset);
/* Opens what attribute_find or attribute_store_at has just found. */
struct attribute_handle *attribute_open(const struct location *object, const struct stored_attribute *stored);
/* The handle is gone afterwards, on failure too. */
int attribute_close(struct attribute_handle *attribute);

/* As attribute_store_find, and none is an error. */
int attribute_find(const struct location *object, const char *name, struct stored_attribute *out);

struct space *attribute_space(const struct attribute_handle *attribute);
int attribute_read(const struct attribute_handle *attribute, const struct type *type, void *out, hid_t dxpl_id);
int attribute_write(const struct attribute_handle *attribute, const struct type *type, const void *values,
                    hid_t dxpl_id);

int attribute_delete(const struct location *object, const char *name);
int attribute_rename(const struct location *object, const char *name, const char *new_name);

/* An attribute as it is stored, in memory of its own. It can be released once attribute_value_init has been called. */
struct attribute_value {
    struct stored_type type;
    void *elements;
    struct space space;
};

int attribute_value_init(struct attribute_value *value, const struct location *object, const char *name);
void attribute_value_release(struct attribute_value *value);

/* Stores an attribute whose name, cset and values are set. It does not end the change. */
int attribute_insert(const struct location *object, const struct stored_type *type, const struct space *space,
                     struct stored_attribute *stored);
/* For header_hooks. */
int attribute_discard_values(struct container *container, const struct stored_attribute *stored);

#endif
