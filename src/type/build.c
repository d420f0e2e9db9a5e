#include "type/build.h"

#include "type/members.h"

static struct type *
create_derived(H5T_class_t class, size_t nbytes, const struct type *base)
{
    AUTO_TYPE struct type *type = type_create(class, nbytes);
    if (!type)
        return NULL;
    type->base = type_retain(base);
    TRY_OR_NULL(type_settle(type));
    return TAKE(type);
}

struct type *
type_create_enum(const struct type *base)
{
    return create_derived(H5T_ENUM, base->nbytes, base);
}

struct type *
type_create_sequence(const struct type *base)
{
    return create_derived(H5T_VLEN, sizeof(hvl_t), base);
}

struct type *
type_create_array(const struct type *base, unsigned rank, const hsize_t *dims)
{
    AUTO_TYPE struct type *type = create_derived(H5T_ARRAY, 0, base);
    if (!type || !(type->dims = memory_duplicate(dims, rank * sizeof *dims)))
        return NULL;
    type->rank = rank;
    type->nelements = 1;
    for (unsigned i = 0; i < rank; i++)
        if (!dims[i] || multiply_overflows(type->nelements, dims[i], &type->nelements))
            return FAIL_NULL(ARGS, BADVALUE, "an array datatype's dimension is zero or too large");
    TRY_OR_NULL(type_settle(type));
    return TAKE(type);
}

int
type_insert_member(struct type **place, const char *name, size_t offset, const struct type *member)
{
    struct type *type = type_own(place);
    TRY_POINTER(type);
    TRY(type_index_members(type));
    if (type_find_name(type, name) >= 0)
        return FAIL(DATATYPE, CANTINSERT, "member name is not unique: '%s'", name);
    if (offset > type->nbytes || member->nbytes > type->nbytes - offset)
        return FAIL(DATATYPE, CANTINSERT, "member extends past end of compound type: '%s'", name);
    if (member->depth >= TYPE_MAX_DEPTH)
        return FAIL(DATATYPE, BADRANGE, "datatypes are nested more than %d deep", TYPE_MAX_DEPTH);
    if (offset < type->index->end)
        VECTOR_EACH (other, &type->members)
            if (offset < other->offset + other->type->nbytes && other->offset < offset + member->nbytes)
                return FAIL(DATATYPE, CANTINSERT, "member overlaps with another member: '%s' and '%s'", name,
                            other->name);
    return type_append(type, name, SIZE_MAX, offset, member, NULL);
}

int
type_insert_value(struct type **place, const char *name, const void *value)
{
    struct type *type = type_own(place);
    TRY_POINTER(type);
    TRY(type_index_members(type));
    if (type_find_name(type, name) >= 0)
        return FAIL(DATATYPE, CANTINIT, "name redefinition: '%s'", name);
    if (type_find_value(type, value) >= 0)
        return FAIL(DATATYPE, CANTINIT, "value redefinition: '%s'", name);
    return type_append(type, name, SIZE_MAX, 0, NULL, value);
}

static int
compare_offsets(const void *a, const void *b)
{
    return COMPARE(((const struct type_member *)a)->offset, ((const struct type_member *)b)->offset);
}

void
type_sort_members(struct type *type)
{
    if (type->members.count)
        qsort(type->members.items, type->members.count, sizeof *type->members.items, compare_offsets);
    free(TAKE(type->index));
}

bool
float_layout_fits(const struct float_layout *layout, size_t nbits)
{
    return layout->sign_position < nbits && layout->exponent_nbits <= nbits && layout->mantissa_nbits <= nbits &&
           layout->exponent_position <= nbits - layout->exponent_nbits &&
           layout->mantissa_position <= nbits - layout->mantissa_nbits;
}

/* Keeps sizes far enough from the limit that their bits can be counted and added. */
static int
check_bit_count(size_t nbits)
{
    return nbits > SIZE_MAX / 32 ? FAIL(ARGS, BADRANGE, "%zu is too large for a datatype", nbits) : 0;
}

/* Gives a number this precision within its size, moving it down if it must. */
static int
fit_precision(struct type *type, size_t precision)
{
    type->bits.precision = precision;
    type->bits.offset = MIN(type->bits.offset, 8 * type->nbytes - precision);
    if (type->class == H5T_FLOAT && !float_layout_fits(&type->floating, type->bits.offset + precision))
        return FAIL(ARGS, BADVALUE, "adjust sign, mantissa, and exponent fields first");
    return 0;
}

/* Turns a string of either kind into one of that size, which may be H5T_VARIABLE. */
static int
resize_string(struct type *type, size_t nbytes)
{
    type_drop(TAKE(type->base));
    type->is_string = nbytes == H5T_VARIABLE;
    type->class = type->is_string ? H5T_VLEN : H5T_STRING;
    type->nbytes = type->is_string ? sizeof(char *) : nbytes;
    if (!type->is_string) {
        type->bits = (struct type_bits){.precision = 8 * nbytes, .order = H5T_ORDER_NONE};
        return 0;
    }
    type->bits = (struct type_bits){0};
    TRY_POINTER(type->base = (struct type *)type_from_id(H5T_NATIVE_UCHAR_g));
    type_retain(type->base);
    return 0;
}

int
type_set_size(struct type **place, size_t nbytes)
{
    if (nbytes != H5T_VARIABLE)
        TRY(check_bit_count(nbytes));
    struct type *type = type_own_inside(place, true);
    TRY_POINTER(type);
    if (type->class == H5T_STRING || type->is_string) {
        TRY(resize_string(type, nbytes));
    } else if (type->class == H5T_REFERENCE) {
        return FAIL(DATATYPE, CANTINIT, "the size of a reference cannot be changed");
    } else {
        VECTOR_EACH (member, &type->members)
            if (member->offset + member->type->nbytes > nbytes)
                return FAIL(ARGS, BADVALUE, "size shrinking will cut off member '%s'", member->name);
        type->nbytes = nbytes;
        if (type->bits.precision)
            TRY(fit_precision(type, MIN(type->bits.precision, 8 * nbytes)));
    }
    return type_settle(*place);
}

/* The innermost type, made private, if it is a number, time or bitfield. */
static struct type *
own_number(struct type **place)
{
    struct type *type = type_own_inside(place, false);
    if (type && type->class == H5T_STRING)
        return FAIL_NULL(ARGS, UNSUPPORTED, "a string's bits follow from its size");
    if (type && (type->class == H5T_REFERENCE || !type->bits.precision))
        return FAIL_NULL(DATATYPE, UNSUPPORTED, "operation not defined for datatype class");
    return type;
}

int
type_set_precision(struct type **place, size_t precision)
{
    TRY(check_bit_count(precision));
    struct type *type = own_number(place);
    TRY_POINTER(type);
    if (precision > 8 * type->nbytes) {
        type->nbytes = divide_up(precision, 8);
        type->bits.offset = 0;
    }
    TRY(fit_precision(type, precision));
    return type_settle(*place);
}

int
type_set_offset(struct type **place, size_t offset)
{
    if (!offset && type_innermost(*place)->class == H5T_STRING)
        return 0;
    TRY(check_bit_count(offset));
    struct type *type = own_number(place);
    TRY_POINTER(type);
    type->bits.offset = offset;
    type->nbytes = MAX(type->nbytes, divide_up(offset + type->bits.precision, 8));
    return type_settle(*place);
}

int
type_set_order(struct type **place, H5T_order_t order)
{
    struct type *type = type_own_inside(place, false);
    TRY_POINTER(type);
    if (order == H5T_ORDER_NONE && type->class != H5T_REFERENCE && type->class != H5T_OPAQUE &&
        type->class != H5T_STRING)
        return FAIL(ARGS, BADVALUE, "this datatype needs a byte order");
    if (type->class == H5T_COMPOUND && !type->members.count)
        return FAIL(ARGS, UNINITIALIZED, "the compound datatype has no members");
    VECTOR_EACH (member, &type->members)
        TRY(type_set_order(&member->type, order));
    if (type->bits.precision)
        type->bits.order = order;
    return 0;
}

static bool
is_packed(const struct type *type)
{
    type = type_innermost(type);
    size_t nbytes = 0;
    VECTOR_EACH (member, &type->members) {
        if (!is_packed(member->type))
            return false;
        nbytes += member->type->nbytes;
    }
    return type->class != H5T_COMPOUND || nbytes == type->nbytes;
}

int
type_pack(struct type **place)
{
    if (is_packed(*place))
        return 0;
    struct type *type = type_own_inside(place, false);
    TRY_POINTER(type);
    type_sort_members(type);
    size_t offset = 0;
    VECTOR_EACH (member, &type->members) {
        TRY(type_pack(&member->type));
        member->offset = offset;
        offset += member->type->nbytes;
    }
    type->nbytes = MAX(offset, 1);
    return type_settle(*place);
}
