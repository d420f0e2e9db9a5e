/* The closest datatype of this machine. Every function here also yields the alignment that a compiler would give it. */
#include <stdalign.h>

#include "type/build.h"
#include "type/conversion.h"
#include "type/members.h"

static struct type *native(const struct type *type, size_t *alignment);

/* The first candidate that has at least that many bits, or else the last. */
static struct type *
smallest_holding(size_t nbits, const hid_t candidates[4], size_t *alignment)
{
    const struct type *type = NULL;
    for (size_t i = 0; i < 4 && (!type || 8 * type->nbytes < nbits); i++)
        if (candidates[i] >= 0)
            type = type_from_id(candidates[i]);
    if (!type)
        return NULL;
    *alignment = type->nbytes > 8 ? alignof(long double) : MIN(type->nbytes, alignof(int64_t));
    return type_retain(type);
}

static struct type *
native_compound(const struct type *type, size_t *alignment)
{
    AUTO_TYPE struct type *result = type_create(H5T_COMPOUND, 0);
    if (!result)
        return NULL;
    *alignment = 1;
    VECTOR_EACH (member, &type->members) {
        size_t member_alignment = 1;
        AUTO_TYPE struct type *member_type = native(member->type, &member_alignment);
        if (!member_type)
            return NULL;
        size_t offset = round_up(result->nbytes, member_alignment);
        if (add_overflows(offset, member_type->nbytes, &result->nbytes) || result->nbytes > PTRDIFF_MAX)
            return FAIL_NULL(DATATYPE, OVERFLOW, "the size of a compound datatype overflows");
        TRY_OR_NULL(type_append(result, member->name, SIZE_MAX, offset, member_type, NULL));
        *alignment = MAX(*alignment, member_alignment);
    }
    result->nbytes = round_up(result->nbytes, *alignment);
    return TAKE(result);
}

static struct type *
native_enum(const struct type *type, const struct type *base)
{
    AUTO_TYPE struct type *result = type_create_enum(base);
    AUTO_FREE uint8_t *values = memory_allocate(type->members.count, base->nbytes);
    struct conversion *conversion = result && values ? conversion_find(type->base, base) : NULL;
    int status = conversion ? conversion_run(conversion, &(struct conversion_context){0}, type->values.bytes, values,
                                             type->members.count)
                            : -1;
    conversion_drop(conversion);
    TRY_OR_NULL(status);
    for (size_t i = 0; i < type->members.count; i++)
        TRY_OR_NULL(type_append(result, type->members.items[i].name, SIZE_MAX, 0, NULL, values + i * base->nbytes));
    return TAKE(result);
}

static struct type *
native_derived(const struct type *type, size_t *alignment)
{
    AUTO_TYPE struct type *base = native(type->base, alignment);
    if (!base)
        return NULL;
    if (type->class == H5T_VLEN)
        *alignment = alignof(hvl_t);
    if (type->is_string || type_equal(base, type->base))
        return type_retain(type);
    return type->class == H5T_VLEN    ? type_create_sequence(base)
           : type->class == H5T_ARRAY ? type_create_array(base, type->rank, type->dims)
                                      : native_enum(type, base);
}

static struct type *
native(const struct type *type, size_t *alignment)
{
    const hid_t signed_ids[] = {H5T_NATIVE_INT8_g, H5T_NATIVE_INT16_g, H5T_NATIVE_INT32_g, H5T_NATIVE_INT64_g};
    const hid_t unsigned_ids[] = {H5T_NATIVE_UINT8_g, H5T_NATIVE_UINT16_g, H5T_NATIVE_UINT32_g, H5T_NATIVE_UINT64_g};
    const hid_t bitfield_ids[] = {H5T_NATIVE_B8_g, H5T_NATIVE_B16_g, H5T_NATIVE_B32_g, H5T_NATIVE_B64_g};
    const hid_t float_ids[] = {H5T_NATIVE_FLOAT16_g, H5T_NATIVE_FLOAT_g, H5T_NATIVE_DOUBLE_g, H5T_NATIVE_LDOUBLE_g};
    if ((type->class == H5T_COMPOUND || type->class == H5T_ENUM) && !type->members.count)
        return FAIL_NULL(ARGS, BADTYPE, "the datatype has no members");
    switch (type->class) {
    case H5T_INTEGER:
        return smallest_holding(type->bits.precision, type->is_signed ? signed_ids : unsigned_ids, alignment);
    case H5T_BITFIELD:
        return smallest_holding(type->bits.precision, bitfield_ids, alignment);
    case H5T_FLOAT:
        return smallest_holding(8 * type->nbytes, float_ids, alignment);
    case H5T_TIME:
        return FAIL_NULL(ARGS, BADTYPE, "a time has no native datatype");
    case H5T_COMPOUND:
        return native_compound(type, alignment);
    case H5T_ENUM:
    case H5T_VLEN:
    case H5T_ARRAY:
        return native_derived(type, alignment);
    default:
        *alignment =
            type->class == H5T_REFERENCE && type->reference_kind != H5R_DATASET_REGION1 ? alignof(hobj_ref_t) : 1;
        return type_retain(type);
    }
}

struct type *
type_native(const struct type *type)
{
    size_t alignment;
    return native(type, &alignment);
}
