/* What a datatype ID stands for: a type in the memory form, whether it may change, and where it is committed. */
#ifndef TYPE_HANDLE_H
#define TYPE_HANDLE_H

#include "type/conversion.h"

enum type_state {
    TYPE_TRANSIENT, /* may be changed and closed */
    TYPE_READ_ONLY, /* may be closed: committed types, and those of datasets and attributes */
    TYPE_IMMUTABLE  /* neither: predefined and locked types */
};

struct type_handle {
    struct type *type;
    enum type_state state;
    void *committed;                /* the object that vol/ keeps for a named datatype, or NULL */
    unsigned long file_number;      /* of the open file whose stored form the type has, or 0 */
    struct type_file *foreign_file; /* instead, for another connector's file; freed with the handle */
};

/* What this layer needs from vol/, which fills these in when it starts. */
struct type_hooks {
    /* Closes and frees handle->committed. After a failure it must still be valid. */
    int (*close_committed)(void *committed, void **request);
    /* The name of the file that an ID belongs to, to be freed; for a reference that is stored in another file. */
    char *(*file_name)(hid_t location_id);
    /* NULL, with an error pushed, once that file is closed. */
    const struct type_file *(*find_file)(unsigned long number);
};

extern struct type_hooks type_hooks;

/* NULL, with an error pushed, unless the ID is a datatype. */
struct type_handle *type_handle_from_id(hid_t id);

/* A new ID for the memory form of the type. The caller keeps its own reference. */
hid_t type_register(const struct type *type, enum type_state state, enum id_holder holder);
/* As type_register, for a named datatype. On success the ID owns the committed object. */
hid_t type_register_committed(const struct type *type, void *committed, enum id_holder holder);

/* A read-only ID for the form in an open file, with which H5Tconvert reaches that file. */
hid_t type_register_stored(const struct type *type, struct encoding encoding, unsigned long file_number,
                           enum id_holder holder);

/* A read-only ID for the type as it is, in either form, to show to foreign code. End with id_release(id, ID_LIBRARY).
 */
hid_t type_lend(const struct type *type);

#endif
