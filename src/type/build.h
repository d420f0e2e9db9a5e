/*
 * Making and changing datatypes.
 *
 * A change takes the place that holds a reference, since a shared type is first replaced by a copy. After a failure
 * the type there is still valid but may be half changed, so callers change a reference of their own.
 */
#ifndef TYPE_BUILD_H
#define TYPE_BUILD_H

#include "type/type.h"

/* Everything but the class and size is zero, and the tag of an opaque type is empty. */
struct type *type_create(H5T_class_t class, size_t nbytes);
/* Copies one level; the types inside are shared. */
struct type *type_clone(const struct type *type);
struct type *type_create_enum(const struct type *base);
struct type *type_create_sequence(const struct type *base);
struct type *type_create_array(const struct type *base, unsigned rank, const hsize_t *dims);

/* Makes the type at that place private and returns it. */
struct type *type_own(struct type **place);
/* The same down to the innermost type or, with to_string, the first string. Call type_settle after changing it. */
struct type *type_own_inside(struct type **place, bool to_string);
/* Works out a private type's flags, depth and derived size from the types in it. */
int type_settle(struct type *type);

int type_insert_member(struct type **place, const char *name, size_t offset, const struct type *member);
int type_insert_value(struct type **place, const char *name, const void *value);
/* Adds to a private type without any check; member is NULL for an enumeration, and value for a compound. */
int type_append(struct type *type, const char *name, size_t name_length, size_t offset, const struct type *member,
                const void *value);
/* Sorts the members of a private compound by offset. */
void type_sort_members(struct type *type);

int type_set_size(struct type **place, size_t nbytes);
int type_set_precision(struct type **place, size_t precision);
int type_set_offset(struct type **place, size_t offset);
int type_set_order(struct type **place, H5T_order_t order);
int type_pack(struct type **place);

/* The closest type of this machine, with members aligned as a C compiler would. */
struct type *type_native(const struct type *type);

/* The form for that width of addresses, or with 0 for memory, whatever form the type claims to have. */
struct type *type_reform(const struct type *type, uint8_t address_nbytes);

/* Whether the fields of a floating-point type lie below that bit. */
bool float_layout_fits(const struct float_layout *layout, size_t nbits);

/* Forgets the types that the decoder keeps for messages that it meets again. */
void type_forget_decoded(void);

#endif
