/*
 * Committed datatypes, and the datatype of a dataset or attribute, which may be one. Whoever stores a committed type
 * counts a link to it, so it outlives its last name while it is in use.
 */
#ifndef OBJECT_DATATYPE_H
#define OBJECT_DATATYPE_H

#include "format/object_header.h"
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

/* Checks that elements of the type can be stored, and changes nothing. */
int stored_type_from_id(struct file *file, hid_t type_id, struct stored_type *out);
/* From a datatype message, or from the one in a header. */
int stored_type_decode(struct file *file, const struct message *message, struct stored_type *out);
int stored_type_read(struct file *file, haddr_t header, struct stored_type *out);
/* A constant message, whose bytes stay in the encoder. Storing it counts the link to a committed datatype. */
int stored_type_encode(struct container *container, const struct stored_type *stored, struct encoder *encoder,
                       struct message *out);
/* As type_encode with the encoding of an open file, and cheap when repeated. */
int type_encode_for(struct container *container, const struct type *type, struct encoder *out);
/* What H5Dget_type and H5Aget_type return: a read-only type in memory form, which is open if it is committed. */
hid_t stored_type_register(struct file *file, const struct stored_type *stored);
void stored_type_release(struct stored_type *stored);

/* Accepts NULL. */
void type_cache_destroy(struct type_cache *cache);

#endif
