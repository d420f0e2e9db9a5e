/* Finding members of compounds and enumerations in constant time, through hash tables kept with the type. */
#ifndef TYPE_MEMBERS_H
#define TYPE_MEMBERS_H

#include "type/type.h"

struct member_index {
    size_t count;    /* of the members entered */
    size_t capacity; /* of each table */
    size_t end;      /* the first byte after all these members of a compound */
    /* Member numbers plus one: by name, then by value. */
    uint32_t slots[];
};

uint64_t hash_bytes(const void *bytes, size_t nbytes);

/* Brings the tables up to date. Until the type next changes, the searches only read, so workers may call them. */
int type_index_members(const struct type *type);
/* The member's number, or -1 with no error pushed. */
int type_find_name(const struct type *type, const char *name);
int type_find_value(const struct type *type, const void *value);

static inline const uint8_t *
type_member_value(const struct type *type, size_t member)
{
    return type->values.bytes + member * type->nbytes;
}

#endif
