/*
 * The n-bit filter: just the significant bits of each number, and all bytes of anything else, in one bit stream of
 * bits / 8 + 1 bytes.
 *
 * Its values are their own count, whether the chunk is stored as it is, the elements of a chunk, and the type:
 *     number    1, size, order (1 is big-endian), precision, offset
 *     array     2, size, base type
 *     compound  3, size, member count, and for each member its offset and type
 *     other     4, size
 */
#include "filter/bits.h"
#include "filter/builtin.h"

enum {
    VALUE_COUNT,
    VALUE_IS_UNPACKED,
    VALUE_NELEMENTS,
    VALUE_TYPE,
    MAX_NVALUES = 4096
};

enum {
    PART_NUMBER = 1,
    PART_ARRAY,
    PART_COMPOUND,
    PART_OTHER
};

/* Some bits of up to 8 bytes of an element. */
struct field {
    uint32_t offset;
    uint8_t nbytes, shift, nbits;
    bool is_big_endian;
};

/* An element as a flat list of fields, in the order of the stream. */
struct packing {
    const unsigned *next, *end;
    VECTOR(struct field) fields;
    size_t element_nbytes, nelements;
    uint64_t nbits;
};

static void
packing_release(struct packing *packing)
{
    free(packing->fields.items);
}

static int
bad_values(void)
{
    return FAIL(PLINE, BADVALUE, "the values of the n-bit filter do not describe a datatype");
}

static size_t
next_value(struct packing *packing)
{
    return packing->next < packing->end ? *packing->next++ : UINT_MAX;
}

/* Takes the number's bytes eight at a time, from the most significant end. */
static int
add_number(struct packing *packing, size_t offset, size_t nbytes, bool is_big_endian, uint64_t low, uint64_t nbits)
{
    if (!nbits || low + nbits > 8 * (uint64_t)nbytes)
        return bad_values();
    /* Members that overlap could multiply the work without bound. */
    if ((packing->nbits += nbits) > 8 * (uint64_t)packing->element_nbytes)
        return bad_values();
    for (size_t end = nbytes, start; end; end = start) {
        start = end > 8 ? end - 8 : 0;
        uint64_t from = MAX(low, 8 * (uint64_t)start), to = MIN(low + nbits, 8 * (uint64_t)end);
        if (from < to)
            TRY(VECTOR_PUSH(&packing->fields,
                            (struct field){(uint32_t)(offset + (is_big_endian ? nbytes - end : start)),
                                           (uint8_t)(end - start), (uint8_t)(from - 8 * start), (uint8_t)(to - from),
                                           is_big_endian}));
    }
    return 0;
}

/* Reads the type of a part that lies at the offset and may take up to room bytes. */
static int
add_part(struct packing *packing, size_t offset, size_t room, unsigned depth, size_t *nbytes)
{
    size_t kind = next_value(packing), part_nbytes;
    *nbytes = next_value(packing);
    if (!*nbytes || *nbytes > room || depth > TYPE_MAX_DEPTH)
        return bad_values();
    switch (kind) {
    case PART_NUMBER: {
        size_t order = next_value(packing), precision = next_value(packing), low = next_value(packing);
        return order > 1 ? bad_values() : add_number(packing, offset, *nbytes, order, low, precision);
    }
    case PART_ARRAY: {
        const unsigned *base = packing->next;
        size_t done = 0;
        do {
            packing->next = base;
            TRY(add_part(packing, offset + done, *nbytes - done, depth + 1, &part_nbytes));
            done += part_nbytes;
        } while (*nbytes - done >= part_nbytes);
        return 0;
    }
    case PART_COMPOUND: {
        size_t nmembers = next_value(packing);
        for (size_t i = 0; i < nmembers; i++) {
            size_t at = next_value(packing);
            TRY(add_part(packing, offset + at, at < *nbytes ? *nbytes - at : 0, depth + 1, &part_nbytes));
        }
        return nmembers ? 0 : bad_values();
    }
    case PART_OTHER:
        return add_number(packing, offset, *nbytes, true, 0, 8 * (uint64_t)*nbytes);
    default:
        return bad_values();
    }
}

/* Leaves the fields empty if the chunk is stored as it is. */
static int
packing_init(struct packing *packing, const struct filter_step *step, size_t chunk_nbytes)
{
    if (step->nvalues < VALUE_TYPE || step->values[VALUE_COUNT] != step->nvalues)
        return bad_values();
    if (step->values[VALUE_IS_UNPACKED])
        return 0;
    packing->next = step->values + VALUE_TYPE;
    packing->end = step->values + step->nvalues;
    packing->nelements = step->values[VALUE_NELEMENTS];
    packing->element_nbytes = step->nvalues > VALUE_TYPE + 1 ? step->values[VALUE_TYPE + 1] : 0;
    if (!chunk_nbytes || (uint64_t)packing->nelements * packing->element_nbytes != chunk_nbytes)
        return FAIL(PLINE, BADVALUE,
                    "the n-bit filter is set for %zu elements of %zu bytes, but the chunk has %zu bytes",
                    packing->nelements, packing->element_nbytes, chunk_nbytes);
    size_t nbytes;
    return add_part(packing, 0, packing->element_nbytes, 0, &nbytes);
}

static int
nbit_apply(struct pass *pass)
{
    AUTO(packing) packing = {0};
    TRY(packing_init(&packing, pass->step, pass->in_nbytes));
    if (!packing.fields.count)
        return pass_unchanged(pass);
    struct bit_writer writer = {0};
    TRY_POINTER(writer.at = pass_output(pass, packing.nbits * packing.nelements / 8 + 1 + BITS_SLACK_NBYTES));
    pass->out_nbytes -= BITS_SLACK_NBYTES;
    const struct field *first = packing.fields.items, *end = first + packing.fields.count;
    size_t step = packing.element_nbytes;
    for (const uint8_t *element = pass->in, *last = element + pass->in_nbytes; element < last; element += step)
        for (const struct field *field = first; field < end; field++)
            bits_put(&writer,
                     load_ordered(element + field->offset, field->nbytes, field->is_big_endian) >> field->shift,
                     field->nbits);
    return 0;
}

static int
nbit_reverse(struct pass *pass)
{
    AUTO(packing) packing = {0};
    TRY(packing_init(&packing, pass->step, pass->chunk_nbytes));
    if (!packing.fields.count)
        return pass_unchanged(pass);
    if (pass->in_nbytes < divide_up(packing.nbits * packing.nelements, 8))
        return FAIL(PLINE, READERROR, "the n-bit stream ends before its last element");
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, pass->chunk_nbytes));
    memset(out, 0, pass->out_nbytes);
    struct bit_reader reader = {pass->in, pass->in_nbytes, 0};
    const struct field *first = packing.fields.items, *end = first + packing.fields.count;
    size_t step = packing.element_nbytes;
    for (uint8_t *element = out, *last = out + pass->out_nbytes; element < last; element += step)
        for (const struct field *field = first; field < end; field++)
            store_ordered(element + field->offset, field->nbytes, field->is_big_endian,
                          bits_get(&reader, field->nbits) << field->shift);
    return 0;
}

struct description {
    size_t count;
    size_t nested_end; /* where the first array of arrays or compounds ends, or 0 */
    unsigned values[MAX_NVALUES];
};

static void
put(struct description *description, size_t value)
{
    if (description->count++ < MAX_NVALUES)
        description->values[description->count - 1] = (unsigned)value;
}

static unsigned
kind_of(const struct type *type)
{
    return type->class == H5T_INTEGER || type->class == H5T_FLOAT ? PART_NUMBER
           : type->class == H5T_ARRAY                             ? PART_ARRAY
           : type->class == H5T_COMPOUND                          ? PART_COMPOUND
                                                                  : PART_OTHER;
}

static int
describe(struct description *description, const struct type *type)
{
    put(description, kind_of(type));
    put(description, type->nbytes);
    if (type->class == H5T_ARRAY) {
        TRY(describe(description, type->base));
        if (!description->nested_end && (type->base->class == H5T_ARRAY || type->base->class == H5T_COMPOUND))
            description->nested_end = description->count;
    } else if (type->class == H5T_COMPOUND) {
        put(description, type->members.count);
        VECTOR_EACH (member, &type->members) {
            put(description, member->offset);
            TRY(describe(description, member->type));
        }
    } else if (kind_of(type) == PART_NUMBER) {
        if (type->bits.order != H5T_ORDER_LE && type->bits.order != H5T_ORDER_BE)
            return FAIL(PLINE, BADTYPE, "the n-bit filter needs numbers in little-endian or big-endian order");
        put(description, type->bits.order == H5T_ORDER_BE);
        put(description, type->bits.precision);
        put(description, type->bits.offset);
        if (type->bits.precision != 8 * type->nbytes)
            description->values[VALUE_IS_UNPACKED] = false;
    }
    return description->count > MAX_NVALUES
               ? FAIL(PLINE, BADTYPE, "the datatype has too many parts for the n-bit filter")
               : 0;
}

static int
nbit_prepare(struct filter_step *step, const struct filter_target *target)
{
    struct description description;
    description.count = VALUE_TYPE;
    description.nested_end = 0;
    description.values[VALUE_IS_UNPACKED] = true;
    TRY(filter_target_nelements(target, &description.values[VALUE_NELEMENTS]));
    if (kind_of(target->type) != PART_OTHER)
        TRY(describe(&description, target->type));
    /* HDF5 1.14 loses its place after such an array, and would read the members that follow wrongly. */
    if (description.nested_end && description.nested_end < description.count)
        description.values[VALUE_IS_UNPACKED] = true;
    description.values[VALUE_COUNT] = (unsigned)description.count;
    return filter_step_set_values(step, description.count, description.values);
}

const struct builtin_filter nbit_filter = {"nbit", nbit_apply, nbit_reverse, nbit_prepare};
