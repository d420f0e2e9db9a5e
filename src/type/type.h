/*
 * Datatypes as values. They know nothing about files.
 *
 * A type is shared by reference count and never changes while it is shared; a change through an ID copies it first.
 * Types with variable-length parts or references have two forms, in memory and in a file, which differ in size.
 */
#ifndef TYPE_TYPE_H
#define TYPE_TYPE_H

#include "base/encoder.h"
#include "base/id.h"

struct type {
    size_t references;
    H5T_class_t class;
    size_t nbytes;
    bool has_blobs; /* some part of an element keeps its value in a file's global heap */
};

struct type *type_retain(const struct type *type);
/* Accepts NULL. */
void type_drop(struct type *type);
bool type_equal(const struct type *a, const struct type *b);

/* New references; the same type where the forms do not differ. */
struct type *type_in_file(const struct type *type, struct encoding encoding);
struct type *type_in_memory(const struct type *type);

/* The datatype message. The decoder returns the form in the file. */
int type_encode(const struct type *type, struct encoder *out);
struct type *type_decode(struct cursor *in);

/* Borrowed. NULL, with an error pushed, unless the ID is a datatype. */
const struct type *type_from_id(hid_t id);

int type_module_init(void);

#endif
