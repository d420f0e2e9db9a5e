/*
 * Equality of types. Types that were once found equal share an identity number, and unequal ones nearly always differ
 * in their hash, so a repeated comparison looks at neither's structure.
 */
#include "type/members.h"

enum {
    NSCALARS = 21
};

/* What must agree besides names, values and inner types. The text settings of a variable-length string come last. */
static void
scalars(const struct type *type, uint64_t out[NSCALARS + 1])
{
    const struct type_bits *bits = &type->bits;
    const struct float_layout *layout = &type->floating;
    uint64_t text = (uint64_t)type->cset << 8 | (uint64_t)type->string_pad;
    const uint64_t values[NSCALARS + 1] = {(uint64_t)type->class,
                                           type->nbytes,
                                           type->address_nbytes,
                                           type->members.count,
                                           type->rank,
                                           bits->precision,
                                           bits->offset,
                                           (uint64_t)bits->order,
                                           (uint64_t)bits->low_pad,
                                           (uint64_t)bits->high_pad,
                                           layout->sign_position,
                                           layout->exponent_position,
                                           layout->exponent_nbits,
                                           layout->mantissa_position,
                                           layout->mantissa_nbits,
                                           layout->bias,
                                           (uint64_t)layout->norm,
                                           (uint64_t)layout->inner_pad,
                                           type->is_signed + 2u * type->is_string,
                                           (uint64_t)type->reference_kind,
                                           type->is_string ? 0 : text,
                                           text};
    memcpy(out, values, sizeof values);
}

static uint64_t
mix(uint64_t a, uint64_t b)
{
    return hash_bytes((uint64_t[]){a, b}, 2 * sizeof a);
}

uint64_t
type_compute_hash(const struct type *type)
{
    uint64_t values[NSCALARS + 1];
    scalars(type, values);
    uint64_t hash = hash_bytes(values, NSCALARS * sizeof *values);
    if (type->base)
        hash = mix(hash, type_hash(type->base));
    if (type->tag)
        hash = mix(hash, hash_bytes(type->tag, strlen(type->tag)));
    hash = mix(hash, hash_bytes(type->dims, type->rank * sizeof *type->dims));
    /* A sum, since the order of members does not count. */
    for (size_t i = 0; i < type->members.count; i++) {
        const struct type_member *member = &type->members.items[i];
        hash += mix(hash_bytes(member->name, strlen(member->name)),
                    member->type ? mix(member->offset, type_hash(member->type))
                                 : hash_bytes(type_member_value(type, i), type->nbytes));
    }
    return ((struct type *)type)->hash = hash + !hash;
}

static bool
same_structure(const struct type *a, const struct type *b, bool is_strict)
{
    bool (*same)(const struct type *, const struct type *) = is_strict ? type_equal : type_equivalent;
    uint64_t a_values[NSCALARS + 1], b_values[NSCALARS + 1];
    scalars(a, a_values);
    scalars(b, b_values);
    if (memcmp(a_values, b_values, (NSCALARS + is_strict) * sizeof *a_values) != 0 ||
        (a->tag && strcmp(a->tag, b->tag) != 0) ||
        (a->rank && memcmp(a->dims, b->dims, a->rank * sizeof *a->dims) != 0) || (a->base && !same(a->base, b->base)))
        return false;
    for (size_t i = 0; i < a->members.count; i++) {
        const struct type_member *member = &a->members.items[i];
        ptrdiff_t j = (ptrdiff_t)i;
        if (strcmp(member->name, b->members.items[i].name) != 0 &&
            (type_index_members(b) < 0 || (j = type_find_name(b, member->name)) < 0))
            return false;
        const struct type_member *partner = &b->members.items[j];
        if (member->type ? member->offset != partner->offset || !same(member->type, partner->type)
                         : memcmp(type_member_value(a, i), type_member_value(b, (size_t)j), a->nbytes) != 0)
            return false;
    }
    return true;
}

bool
type_equal(const struct type *a, const struct type *b)
{
    static uint64_t last_identity;
    if (a == b || (a->identity && a->identity == b->identity))
        return true;
    if (type_hash(a) != type_hash(b) || !same_structure(a, b, true))
        return false;
    /* The oldest number wins, so that a family of equal types settles on one. */
    uint64_t oldest = MIN(a->identity - 1, b->identity - 1) + 1;
    ((struct type *)a)->identity = ((struct type *)b)->identity = oldest ? oldest : ++last_identity;
    return true;
}

bool
type_equivalent(const struct type *a, const struct type *b)
{
    if (!a->has_blobs)
        return type_equal(a, b);
    return a == b || (type_hash(a) == type_hash(b) && same_structure(a, b, false));
}
