/* Reading the datatype message. Sizes are taken as the message states them, and put right by type_reform. */
#include "type/build.h"
#include "type/message.h"

enum {
    CLASS_COMPLEX = 11,
    REMEMBERED_NBITS = 8,
    LARGEST_REMEMBERED_NBYTES = 1 << 14
};

struct header {
    unsigned version, flags, depth;
};

static struct type *decode(struct cursor *in, unsigned depth);

static int
damaged(const char *what)
{
    return FAIL(DATATYPE, BADVALUE, "the datatype message is damaged: %s", what);
}

static int
decode_float(struct cursor *in, unsigned flags, struct type *type)
{
    struct float_layout *layout = &type->floating;
    layout->sign_position = flags >> 8 & 0xff;
    layout->exponent_position = cursor_u8(in);
    layout->exponent_nbits = cursor_u8(in);
    layout->mantissa_position = cursor_u8(in);
    layout->mantissa_nbits = cursor_u8(in);
    layout->bias = cursor_u32(in);
    layout->inner_pad = flags & FLAG_INNER_PAD ? H5T_PAD_ONE : H5T_PAD_ZERO;
    layout->norm = flags & FLAG_LEADING_BIT_IMPLIED ? H5T_NORM_IMPLIED
                   : flags & FLAG_LEADING_BIT_SET   ? H5T_NORM_MSBSET
                                                    : H5T_NORM_NONE;
    TRY(cursor_check(in));
    if (flags & FLAG_LEADING_BIT_IMPLIED && flags & FLAG_LEADING_BIT_SET)
        return damaged("unknown normalization");
    if (!layout->exponent_nbits || !layout->mantissa_nbits || !float_layout_fits(layout, 8 * type->nbytes))
        return damaged("the fields of a floating-point number do not fit it");
    return 0;
}

static int
decode_number(struct cursor *in, struct header header, struct type *type)
{
    struct type_bits *bits = &type->bits;
    bits->order = header.flags & FLAG_BIG_ENDIAN ? H5T_ORDER_BE : H5T_ORDER_LE;
    if (type->class != H5T_TIME) {
        bits->low_pad = header.flags & FLAG_LOW_PAD ? H5T_PAD_ONE : H5T_PAD_ZERO;
        bits->high_pad = header.flags & FLAG_HIGH_PAD ? H5T_PAD_ONE : H5T_PAD_ZERO;
        bits->offset = cursor_u16(in);
    }
    bits->precision = cursor_u16(in);
    type->is_signed = type->class == H5T_INTEGER && header.flags & FLAG_SIGNED;
    TRY(cursor_check(in));
    if (!bits->precision || bits->offset + bits->precision > 8 * type->nbytes)
        return damaged("a number's bits do not fit its size");
    if (type->class != H5T_FLOAT)
        return 0;
    if (header.version >= MESSAGE_VERSION_PACKED && header.flags & FLAG_VAX) {
        if (bits->order != H5T_ORDER_BE)
            return damaged("unknown byte order");
        bits->order = H5T_ORDER_VAX;
    }
    return decode_float(in, header.flags, type);
}

static void
decode_text_flags(unsigned flags, struct type *type)
{
    type->string_pad = (H5T_str_t)(flags & 0xf);
    type->cset = (H5T_cset_t)(flags >> 4 & 0xf);
}

static int
decode_tag(struct cursor *in, unsigned flags, struct type *type)
{
    const char *tag = (const char *)cursor_bytes(in, flags & 0xff);
    TRY(cursor_check(in));
    free(type->tag);
    TRY_POINTER(type->tag = string_duplicate_n(tag, flags & 0xff));
    return 0;
}

static int
decode_reference(unsigned flags, struct type *type)
{
    unsigned kind = flags & 0xf, version = flags >> 4 & 0xf;
    if (kind >= H5R_MAXTYPE)
        return damaged("unknown kind of reference");
    if (kind >= H5R_OBJECT2 && version != REFERENCE_ENCODING_VERSION)
        return FAIL(DATATYPE, VERSION, "the reference datatype has version %u", version);
    type->reference_kind = (H5R_type_t)MIN(kind, H5R_OBJECT2);
    type->bits.order = H5T_ORDER_NONE;
    return 0;
}

static const char *
decode_name(struct cursor *in, unsigned version)
{
    const char *name = cursor_string(in);
    if (version < MESSAGE_VERSION_PACKED)
        cursor_skip(in, 7 - strlen(name) % 8);
    return name;
}

static struct type *
decode_member_type(struct cursor *in, struct header header)
{
    hsize_t dims[4];
    unsigned rank = 0;
    if (header.version == MESSAGE_VERSION_FIRST) {
        rank = cursor_u8(in);
        cursor_skip(in, 11);
        for (size_t i = 0; i < COUNT_OF(dims); i++)
            dims[i] = cursor_u32(in);
        if (rank > COUNT_OF(dims))
            TRY_OR_NULL(damaged("a member has more than four dimensions"));
    }
    AUTO_TYPE struct type *type = decode(in, header.depth + 1);
    return type && rank ? type_create_array(type, rank, dims) : TAKE(type);
}

static bool
members_ascend(const struct type *type)
{
    for (size_t i = 1; i < type->members.count; i++) {
        const struct type_member *before = &type->members.items[i - 1];
        if (before->offset + before->type->nbytes > type->members.items[i].offset)
            return false;
    }
    return true;
}

static int
decode_compound(struct cursor *in, struct header header, struct type *type)
{
    for (unsigned i = 0; i < (header.flags & 0xffff); i++) {
        const char *name = decode_name(in, header.version);
        size_t offset = cursor_uint(in, header.version < MESSAGE_VERSION_PACKED ? 4 : nbytes_to_hold(type->nbytes));
        AUTO_TYPE struct type *member = decode_member_type(in, header);
        TRY_POINTER(member);
        if (offset + member->nbytes > type->nbytes)
            return damaged("a member extends past the end of its compound");
        TRY(type_append(type, name, SIZE_MAX, offset, member, NULL));
    }
    if (members_ascend(type))
        return 0;
    AUTO_TYPE struct type *sorted = type_clone(type);
    TRY_POINTER(sorted);
    type_sort_members(sorted);
    return members_ascend(sorted) ? 0 : damaged("members overlap");
}

static int
decode_enum(struct cursor *in, struct header header, struct type *type)
{
    unsigned count = header.flags & 0xffff;
    TRY_POINTER(type->base = decode(in, header.depth + 1));
    if (type->base->nbytes != type->nbytes || type->base->has_forms || type->base->depth)
        return damaged("an enumeration does not match its base type");
    struct cursor names = *in;
    for (unsigned i = 0; i < count; i++)
        decode_name(in, header.version);
    const uint8_t *values = cursor_bytes(in, (uint64_t)count * type->nbytes);
    TRY(cursor_check(in));
    for (unsigned i = 0; i < count; i++)
        TRY(type_append(type, decode_name(&names, header.version), SIZE_MAX, 0, NULL, values + i * type->nbytes));
    return 0;
}

static int
decode_sequence(struct cursor *in, struct header header, struct type *type)
{
    if ((header.flags & 0xf) > 1)
        return damaged("unknown kind of variable-length value");
    type->is_string = header.flags & 1;
    if (type->is_string)
        decode_text_flags(header.flags >> 4, type);
    TRY_POINTER(type->base = decode(in, header.depth + 1));
    return 0;
}

static int
decode_array(struct cursor *in, struct header header, struct type **place)
{
    hsize_t dims[H5S_MAX_RANK];
    bool is_packed = header.version >= MESSAGE_VERSION_PACKED;
    unsigned rank = cursor_u8(in);
    if (!rank || rank > H5S_MAX_RANK)
        return damaged("an array's rank is out of range");
    cursor_skip(in, is_packed ? 0 : 3);
    for (unsigned i = 0; i < rank; i++)
        dims[i] = cursor_u32(in);
    cursor_skip(in, is_packed ? 0 : 4 * rank);
    AUTO_TYPE struct type *base = decode(in, header.depth + 1), *stated = TAKE(*place);
    TRY_POINTER(base);
    TRY_POINTER(*place = type_create_array(base, rank, dims));
    return (*place)->nbytes == stated->nbytes ? 0 : damaged("an array's size is not that of its elements");
}

/* Version 1.14 of the API has no complex class, so programs see the compound that h5py and others use for one. */
static int
decode_complex(struct cursor *in, struct header header, struct type *type)
{
    if (header.version < MESSAGE_VERSION_COMPLEX || (header.flags & 7) != 1)
        return FAIL(DATATYPE, CANTLOAD, "only complex numbers of two like parts, real and imaginary, can be read");
    AUTO_TYPE struct type *part = decode(in, header.depth + 1);
    TRY_POINTER(part);
    if (part->class != H5T_FLOAT || 2 * part->nbytes != type->nbytes)
        return damaged("a complex number is not two floating-point numbers");
    type->class = H5T_COMPOUND;
    TRY(type_append(type, "r", 1, 0, part, NULL));
    return type_append(type, "i", 1, part->nbytes, part, NULL);
}

static int
decode_properties(struct cursor *in, struct header header, struct type **place)
{
    struct type *type = *place;
    switch ((int)type->class) {
    case H5T_INTEGER:
    case H5T_FLOAT:
    case H5T_TIME:
    case H5T_BITFIELD:
        return decode_number(in, header, type);
    case H5T_STRING:
        type->bits = (struct type_bits){.precision = 8 * type->nbytes, .order = H5T_ORDER_NONE};
        decode_text_flags(header.flags, type);
        return 0;
    case H5T_OPAQUE:
        return decode_tag(in, header.flags, type);
    case H5T_COMPOUND:
        return decode_compound(in, header, type);
    case H5T_REFERENCE:
        return decode_reference(header.flags, type);
    case H5T_ENUM:
        return decode_enum(in, header, type);
    case H5T_VLEN:
        return decode_sequence(in, header, type);
    case H5T_ARRAY:
        return decode_array(in, header, place);
    case CLASS_COMPLEX:
        return decode_complex(in, header, type);
    default:
        return FAIL(DATATYPE, CANTLOAD, "the datatype message has the unknown class %d", (int)type->class);
    }
}

static struct type *
decode(struct cursor *in, unsigned depth)
{
    uint32_t first = cursor_u32(in);
    size_t nbytes = cursor_u32(in);
    struct header header = {first >> 4 & 0xf, first >> 8, depth};
    TRY_OR_NULL(cursor_check(in));
    if (header.version < MESSAGE_VERSION_FIRST || header.version > MESSAGE_VERSION_COMPLEX)
        return FAIL_NULL(DATATYPE, VERSION, "the datatype message has version %u", header.version);
    if (depth > TYPE_MAX_DEPTH)
        return FAIL_NULL(DATATYPE, BADRANGE, "datatypes are nested more than %d deep", TYPE_MAX_DEPTH);
    if (!nbytes)
        TRY_OR_NULL(damaged("the size is zero"));
    AUTO_TYPE struct type *type = type_create((H5T_class_t)(first & 0xf), nbytes);
    if (!type || decode_properties(in, header, &type) < 0 || type_settle(type) < 0)
        return NULL;
    type->version = type->depth ? (uint8_t)MIN(header.version, MESSAGE_VERSION_REFERENCES) : 0;
    return TAKE(type);
}

static struct type *
decode_as_form(struct cursor *in, uint8_t address_nbytes)
{
    AUTO_TYPE struct type *stated = decode(in, 0);
    return stated ? type_reform(stated, address_nbytes) : NULL;
}

/* Files repeat a few types many times. Those are decoded once, and then even compare equal by address. */
static struct remembered {
    struct type *type;
    struct buffer message;
    uint8_t address_nbytes;
} remembered[1 << REMEMBERED_NBITS];

struct type *
type_decode(struct cursor *in)
{
    struct cursor start = *in, ahead = *in;
    struct remembered *entry = &remembered[cursor_u64(&ahead) * 0x9e3779b97f4a7c15u >> (64 - REMEMBERED_NBITS)];
    if (entry->type && entry->address_nbytes == in->address_nbytes && entry->message.nbytes <= cursor_left(in) &&
        memcmp(entry->message.bytes, in->at, entry->message.nbytes) == 0) {
        cursor_skip(in, entry->message.nbytes);
        return type_retain(entry->type);
    }
    AUTO_TYPE struct type *type = decode_as_form(in, in->address_nbytes);
    size_t nbytes = (size_t)(in->at - start.at);
    if (type && nbytes <= LARGEST_REMEMBERED_NBYTES) {
        type_drop(TAKE(entry->type));
        entry->message.nbytes = 0;
        TRY_OR_NULL(buffer_append(&entry->message, start.at, nbytes));
        entry->type = type_retain(type);
        entry->address_nbytes = in->address_nbytes;
    }
    return TAKE(type);
}

void
type_forget_decoded(void)
{
    for (size_t i = 0; i < COUNT_OF(remembered); i++) {
        type_drop(TAKE(remembered[i].type));
        buffer_release(&remembered[i].message);
    }
}

struct type *
type_deserialize(struct cursor *in)
{
    if (cursor_u8(in) != SERIAL_KIND)
        return FAIL_NULL(DATATYPE, BADMESG, "not an encoded datatype");
    unsigned version = cursor_u8(in);
    if (version != SERIAL_VERSION)
        return FAIL_NULL(DATATYPE, VERSION, "the encoded datatype has version %u", version);
    return decode_as_form(in, 0);
}
