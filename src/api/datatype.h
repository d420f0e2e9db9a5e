/* What the H5T calls share. A change is made on a draft, so a call that fails leaves the ID's type as it was. */
#ifndef API_DATATYPE_H
#define API_DATATYPE_H

#include "api/api.h"
#include "type/handle.h"

/* Declares the type behind an ID, or returns the call's failure value. */
#define DATATYPE(name, id, failure_value)       \
    const struct type *name = type_from_id(id); \
    if (UNLIKELY(!name))                        \
    return failure_value

/* NULL, with an error pushed, unless the ID is a datatype that may be changed. */
struct type_handle *datatype_changeable(hid_t id);

/* A change to a datatype, made on a reference of its own so that a failure leaves the ID's type as it was. */
struct draft {
    struct type_handle *handle;
    struct type *type;
};

int draft_init(struct draft *draft, hid_t id);
/* Settles the changed type and gives it to the ID. */
int draft_keep(struct draft *draft);
void draft_release(struct draft *draft);

/* Gives the application an ID for a type that was just made, or is NULL, and drops the reference. */
hid_t datatype_hand_out(struct type *type);

/* The class as programs see it, to which a variable-length string is a string. */
static inline H5T_class_t
datatype_public_class(const struct type *type)
{
    return type->is_string ? H5T_STRING : type->class;
}

/* H5Treclaim. */
int api_reclaim(hid_t type_id, hid_t space_id, hid_t dxpl_id, void *buffer);

#endif
