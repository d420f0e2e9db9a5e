/* The life of a type, and questions about its structure. */
#include "type/build.h"

struct type *
type_create(H5T_class_t class, size_t nbytes)
{
    struct type *type = memory_allocate(1, sizeof *type);
    if (!type)
        return NULL;
    *type = (struct type){.references = 1, .class = class, .nbytes = nbytes};
    if (class == H5T_OPAQUE && !(type->tag = string_duplicate(""))) {
        free(type);
        return NULL;
    }
    return type;
}

void
type_destroy(struct type *type)
{
    VECTOR_EACH (member, &type->members) {
        free(member->name);
        type_drop(member->type);
    }
    type_drop(type->base);
    free(type->members.items);
    free(type->values.bytes);
    free(type->tag);
    free(type->dims);
    free(type->index);
    free(type);
}

/* Takes the flags and depth of a type inside into account. */
static void
inherit(struct type *type, const struct type *inner)
{
    type->has_blobs |= inner->has_blobs;
    type->has_forms |= inner->has_forms;
    type->depth = (uint8_t)MAX(type->depth, inner->depth + 1);
}

int
type_append(struct type *type, const char *name, size_t name_length, size_t offset, const struct type *member,
            const void *value)
{
    AUTO_FREE char *copy = string_duplicate_n(name, name_length);
    TRY_POINTER(copy);
    TRY(VECTOR_RESERVE(&type->members, type->members.count + 1));
    if (member)
        inherit(type, member);
    else
        TRY(buffer_append(&type->values, value, type->nbytes));
    type->members.items[type->members.count++] =
        (struct type_member){TAKE(copy), offset, member ? type_retain(member) : NULL};
    return 0;
}

struct type *
type_clone(const struct type *type)
{
    AUTO_TYPE struct type *copy = memory_duplicate(type, sizeof *type);
    if (!copy)
        return NULL;
    copy->references = 1;
    copy->hash = copy->identity = 0;
    copy->tag = NULL;
    copy->dims = NULL;
    copy->index = NULL;
    memset(&copy->members, 0, sizeof copy->members);
    copy->values = (struct buffer){0};
    if (type->base)
        type_retain(type->base);
    if (type->tag && !(copy->tag = string_duplicate(type->tag)))
        return NULL;
    if (type->dims && !(copy->dims = memory_duplicate(type->dims, type->rank * sizeof *type->dims)))
        return NULL;
    for (size_t i = 0; i < type->members.count; i++) {
        const struct type_member *member = &type->members.items[i];
        const uint8_t *value = member->type ? NULL : type->values.bytes + i * type->nbytes;
        TRY_OR_NULL(type_append(copy, member->name, SIZE_MAX, member->offset, member->type, value));
    }
    return TAKE(copy);
}

struct type *
type_own(struct type **place)
{
    if ((*place)->references > 1) {
        struct type *copy = type_clone(*place);
        if (!copy)
            return NULL;
        type_drop(*place);
        *place = copy;
    }
    (*place)->hash = (*place)->identity = 0;
    return *place;
}

struct type *
type_own_inside(struct type **place, bool to_string)
{
    struct type *type = type_own(place);
    if (!type || !type->base || (to_string && type->is_string))
        return type;
    if (type->members.count)
        return FAIL_NULL(DATATYPE, CANTINIT, "an enumeration cannot be changed once it has members");
    return type_own_inside(&type->base, to_string);
}

int
type_settle(struct type *type)
{
    if (type->base && type->base->references == 1)
        TRY(type_settle(type->base));
    type->has_forms = type->class == H5T_VLEN || type->class == H5T_REFERENCE;
    type->has_blobs = type->has_forms && (type->class == H5T_VLEN || type->reference_kind != H5R_OBJECT1);
    type->depth = 0;
    VECTOR_EACH (member, &type->members)
        if (member->type)
            inherit(type, member->type);
    if (type->base) {
        inherit(type, type->base);
        if (type->class == H5T_ENUM)
            type->nbytes = type->base->nbytes;
        ptrdiff_t nbytes;
        if (type->class == H5T_ARRAY) {
            if (multiply_overflows(type->nelements, type->base->nbytes, &nbytes))
                return FAIL(DATATYPE, OVERFLOW, "the size of an array datatype overflows");
            type->nbytes = (size_t)nbytes;
        }
    }
    if (type->bits.precision && type->class != H5T_STRING && !type->has_forms && type->nbytes > LARGEST_NUMBER_NBYTES)
        return FAIL(DATATYPE, BADRANGE, "a number is wider than %d bytes", LARGEST_NUMBER_NBYTES);
    if (type->depth > TYPE_MAX_DEPTH)
        return FAIL(DATATYPE, BADRANGE, "datatypes are nested more than %d deep", TYPE_MAX_DEPTH);
    return 0;
}

bool
type_contains(const struct type *type, H5T_class_t class)
{
    if (type->class == class)
        return true;
    if (type->class == H5T_COMPOUND)
        VECTOR_EACH (member, &type->members)
            if (type_contains(member->type, class))
                return true;
    return type->base && type_contains(type->base, class);
}

const struct type *
type_innermost(const struct type *type)
{
    while (type->base)
        type = type->base;
    return type;
}

H5T_order_t
type_order(const struct type *type)
{
    type = type_innermost(type);
    if (type->class != H5T_COMPOUND)
        return type->class == H5T_OPAQUE ? H5T_ORDER_NONE : type->bits.order;
    H5T_order_t common = H5T_ORDER_NONE;
    VECTOR_EACH (member, &type->members) {
        H5T_order_t order = type_order(member->type);
        if (order != H5T_ORDER_NONE)
            common = common == H5T_ORDER_NONE || common == order ? order : H5T_ORDER_MIXED;
    }
    return common;
}

int
type_check_storable(const struct type *type)
{
    if ((type->class == H5T_COMPOUND || type->class == H5T_ENUM) && !type->members.count)
        return FAIL(ARGS, BADTYPE, "datatype is not sensible: it has no members");
    if (type->class == H5T_COMPOUND)
        VECTOR_EACH (member, &type->members)
            if (member->type->class == H5T_COMPOUND)
                TRY(type_check_storable(member->type));
    return type->class == H5T_ARRAY || type->class == H5T_VLEN ? type_check_storable(type->base) : 0;
}
