/* Writing the datatype message. */
#include "type/message.h"
#include "type/type.h"

/* The oldest version that can describe the type or, with as_decoded, that it has been seen in. */
static unsigned
least_version(const struct type *type, bool as_decoded)
{
    unsigned version = MESSAGE_VERSION_FIRST;
    if (type->class == H5T_ARRAY)
        version = MESSAGE_VERSION_ARRAYS;
    else if (type->class == H5T_FLOAT && type->bits.order == H5T_ORDER_VAX)
        version = MESSAGE_VERSION_PACKED;
    else if (type->class == H5T_REFERENCE && type->reference_kind == H5R_OBJECT2)
        version = MESSAGE_VERSION_REFERENCES;
    if (as_decoded)
        version = MAX(version, type->version);
    unsigned inner = type->base ? least_version(type->base, as_decoded) : 0;
    version = MAX(version, inner);
    if (type->class == H5T_COMPOUND)
        VECTOR_EACH (member, &type->members) {
            inner = least_version(member->type, as_decoded);
            version = MAX(version, inner);
        }
    return version;
}

static unsigned
version_of_release(H5F_libver_t release)
{
    return release >= H5F_LIBVER_V112  ? MESSAGE_VERSION_REFERENCES
           : release >= H5F_LIBVER_V18 ? MESSAGE_VERSION_PACKED
                                       : MESSAGE_VERSION_FIRST;
}

/* Types with members, and arrays, take the version chosen for the whole; the others gain nothing from a newer one. */
static unsigned
own_version(const struct type *type, unsigned chosen)
{
    if (type->class == H5T_VLEN)
        return own_version(type->base, chosen);
    return type->base || type->class == H5T_COMPOUND ? chosen : least_version(type, false);
}

static int
check_number(const struct type *type)
{
    const struct type_bits *bits = &type->bits;
    const struct float_layout *layout = &type->floating;
    if (bits->order == H5T_ORDER_VAX && type->class != H5T_FLOAT)
        return FAIL(DATATYPE, BADVALUE, "the file format has VAX order for floating-point numbers only");
    if ((bits->precision | bits->offset) > UINT16_MAX || layout->bias > UINT32_MAX ||

        (layout->sign_position | layout->exponent_position | layout->exponent_nbits | layout->mantissa_position |
         layout->mantissa_nbits) > UINT8_MAX)
        return FAIL(DATATYPE, BADRANGE, "a number's fields are too wide for the file format");
    return 0;
}

static unsigned
class_flags(const struct type *type)
{
    const struct type_bits *bits = &type->bits;
    const struct float_layout *layout = &type->floating;
    unsigned order = (bits->order != H5T_ORDER_LE) * FLAG_BIG_ENDIAN | (bits->order == H5T_ORDER_VAX) * FLAG_VAX;
    unsigned number =
        order | (bits->low_pad == H5T_PAD_ONE) * FLAG_LOW_PAD | (bits->high_pad == H5T_PAD_ONE) * FLAG_HIGH_PAD;
    unsigned text = (unsigned)type->string_pad | (unsigned)type->cset << 4;
    switch (type->class) {
    case H5T_INTEGER:
    case H5T_BITFIELD:
        return number | type->is_signed * FLAG_SIGNED;
    case H5T_FLOAT:
        return number | (layout->inner_pad == H5T_PAD_ONE) * FLAG_INNER_PAD |
               (layout->norm == H5T_NORM_MSBSET) * FLAG_LEADING_BIT_SET |
               (layout->norm == H5T_NORM_IMPLIED) * FLAG_LEADING_BIT_IMPLIED | (unsigned)layout->sign_position << 8;
    case H5T_TIME:
        return order;
    case H5T_STRING:
        return text;
    case H5T_OPAQUE:
        return (unsigned)round_up(strlen(type->tag), 8);
    case H5T_REFERENCE:
        return (unsigned)type->reference_kind | (type->reference_kind == H5R_OBJECT2) * REFERENCE_ENCODING_VERSION << 4;
    case H5T_VLEN:
        return type->is_string ? 1 | text << 4 : 0;
    default:
        return (unsigned)type->members.count;
    }
}

/* Writes length bytes of the text and zeros up to a multiple. */
static void
encode_padded(struct encoder *out, const char *text, size_t length, size_t multiple)
{
    encoder_bytes(out, text, length);
    encoder_zeros(out, round_up(length, multiple) - length);
}

static int encode(const struct type *type, unsigned version, struct encoder *out);

static int
encode_members(const struct type *type, unsigned version, struct encoder *out)
{
    bool is_packed = version >= MESSAGE_VERSION_PACKED;
    if (type->members.count > UINT16_MAX)
        return FAIL(DATATYPE, BADRANGE, "the file format allows a datatype %d members", UINT16_MAX);
    VECTOR_EACH (member, &type->members) {
        encode_padded(out, member->name, strlen(member->name) + 1, is_packed ? 1 : 8);
        if (!member->type)
            continue;
        encoder_uint(out, is_packed ? nbytes_to_hold(type->nbytes) : 4, member->offset);
        if (version == MESSAGE_VERSION_FIRST)
            encoder_zeros(out, 28); /* the dimensions that a member had before there were arrays */
        TRY(encode(member->type, version, out));
    }
    encoder_bytes(out, type->values.bytes, type->values.nbytes);
    return 0;
}

static void
encode_dimensions(const struct type *type, unsigned version, struct encoder *out)
{
    encoder_uint(out, version < MESSAGE_VERSION_PACKED ? 4 : 1, type->rank);
    for (unsigned i = 0; i < type->rank; i++)
        encoder_u32(out, type->dims[i]);
    for (unsigned i = 0; i < type->rank && version < MESSAGE_VERSION_PACKED; i++)
        encoder_u32(out, i);
}

static int
encode_number(const struct type *type, struct encoder *out)
{
    TRY(check_number(type));
    if (type->class != H5T_TIME)
        encoder_u16(out, type->bits.offset);
    encoder_u16(out, type->bits.precision);
    if (type->class == H5T_FLOAT) {
        encoder_u8(out, type->floating.exponent_position);
        encoder_u8(out, type->floating.exponent_nbits);
        encoder_u8(out, type->floating.mantissa_position);
        encoder_u8(out, type->floating.mantissa_nbits);
        encoder_u32(out, type->floating.bias);
    }
    return 0;
}

static int
encode(const struct type *type, unsigned version, struct encoder *out)
{
    unsigned flags = class_flags(type);
    if (type->nbytes > UINT32_MAX)
        return FAIL(DATATYPE, BADRANGE, "the file format allows no datatype of 4 GiB or more");
    encoder_u32(out, (unsigned)type->class | own_version(type, version) << 4 | flags << 8);
    encoder_u32(out, type->nbytes);
    switch (type->class) {
    case H5T_STRING:
    case H5T_REFERENCE:
        return 0;
    case H5T_OPAQUE:
        if (flags > UINT8_MAX)
            return FAIL(DATATYPE, BADRANGE, "the file format allows a tag 248 bytes");
        encode_padded(out, type->tag, strlen(type->tag), 8);
        return 0;
    case H5T_ENUM:
        TRY(encode(type->base, version, out));
        return encode_members(type, version, out);
    case H5T_COMPOUND:
        return encode_members(type, version, out);
    case H5T_ARRAY:
        encode_dimensions(type, version, out);
        return encode(type->base, version, out);
    case H5T_VLEN:
        return encode(type->base, version, out);
    default:
        return encode_number(type, out);
    }
}

int
type_encode(const struct type *type, struct encoder *out)
{
    unsigned version = MESSAGE_VERSION_FIRST, needed = least_version(type, false);
    unsigned newest = version_of_release(out->encoding.newest);
    if (needed > newest)
        return FAIL(DATATYPE, BADRANGE, "the datatype needs message version %u, which the version bounds exclude",
                    needed);
    if (type->depth) {
        unsigned wanted = least_version(type, true), oldest = version_of_release(out->encoding.oldest);
        version = MAX(MIN(wanted, newest), oldest);
    }
    TRY(encode(type, version, out));
    return encoder_check(out);
}

int
type_serialize(const struct type *type, struct encoder *out)
{
    AUTO_TYPE struct type *in_memory = type_in_memory(type);
    TRY_POINTER(in_memory);
    encoder_u8(out, SERIAL_KIND);
    encoder_u8(out, SERIAL_VERSION);
    return type_encode(in_memory, out);
}
