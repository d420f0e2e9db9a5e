/* Committed datatypes, and the datatype of a dataset or attribute, which may be one. */
#ifndef OBJECT_DATATYPE_H
#define OBJECT_DATATYPE_H

#include "object/object.h"

struct datatype {
    struct object object;
    struct type *type; /* in file form */
};

/* A NULL path commits it without a name. */
struct handle *datatype_commit(const struct location *from, const char *path, const struct type *type, hid_t lcpl_id,
                               hid_t tcpl_id, hid_t tapl_id);

/* The datatype of stored elements. */
struct stored_type {
    struct type *type; /* in file form */
    haddr_t committed; /* the header of the committed datatype in the same file, or HADDR_UNDEF */
};

/*
 * Checks that elements of the type can be stored, and changes nothing. Whoever then stores a message that points to a
 * committed datatype adds the link with object_adjust_links.
 */
int stored_type_from_id(struct file *file, hid_t type_id, struct stored_type *out);
/* What H5Dget_type and H5Aget_type return: a read-only type in memory form, which is open if it is committed. */
hid_t stored_type_register(struct file *file, const struct stored_type *stored);
void stored_type_release(struct stored_type *stored);

#endif
