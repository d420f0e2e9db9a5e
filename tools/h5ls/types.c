/* Datatypes in words. */
#include "h5ls/list.h"
#include "lib/catalog.h"
#include "lib/ddl.h"

enum {
    INNER_COLUMNS = 4,
    NAME_COLUMNS = 16
};

size_t
text_escaped(struct text *text, const char *name, bool escapes_spaces)
{
    static const char plain[] = "\"\\\b\f\n\r\t ", escaped[] = "\"\\bfnrt ";
    size_t before = text->length;
    for (; *name; name++) {
        const char *special = *name != ' ' || escapes_spaces ? strchr(plain, *name) : NULL;
        if (special)
            text_bytes(text, (char[]){'\\', escaped[special - plain]}, 2);
        else if (*name >= ' ' && *name <= '~')
            text_char(text, *name);
        else
            text_format(text, "\\%03o", (unsigned char)*name);
    }
    return text->length - before;
}

static const char *
common_name(hid_t type)
{
    static const struct {
        const hid_t *id;
        const char *name;
    } names[] = {{&H5T_NATIVE_SCHAR_g, "native signed char"},
                 {&H5T_NATIVE_UCHAR_g, "native unsigned char"},
                 {&H5T_NATIVE_INT_g, "native int"},
                 {&H5T_NATIVE_UINT_g, "native unsigned int"},
                 {&H5T_NATIVE_SHORT_g, "native short"},
                 {&H5T_NATIVE_USHORT_g, "native unsigned short"},
                 {&H5T_NATIVE_LONG_g, "native long"},
                 {&H5T_NATIVE_ULONG_g, "native unsigned long"},
                 {&H5T_NATIVE_LLONG_g, "native long long"},
                 {&H5T_NATIVE_ULLONG_g, "native unsigned long long"},
                 {&H5T_NATIVE_FLOAT16_g, "native _Float16"},
                 {&H5T_NATIVE_FLOAT_g, "native float"},
                 {&H5T_NATIVE_DOUBLE_g, "native double"},
                 {&H5T_NATIVE_B8_g, "native 8-bit field"},
                 {&H5T_NATIVE_B16_g, "native 16-bit field"},
                 {&H5T_NATIVE_B32_g, "native 32-bit field"},
                 {&H5T_NATIVE_B64_g, "native 64-bit field"},
                 {&H5T_IEEE_F16BE_g, "IEEE 16-bit big-endian float"},
                 {&H5T_IEEE_F16LE_g, "IEEE 16-bit little-endian float"},
                 {&H5T_IEEE_F32BE_g, "IEEE 32-bit big-endian float"},
                 {&H5T_IEEE_F32LE_g, "IEEE 32-bit little-endian float"},
                 {&H5T_IEEE_F64BE_g, "IEEE 64-bit big-endian float"},
                 {&H5T_IEEE_F64LE_g, "IEEE 64-bit little-endian float"},
                 {&H5T_STD_REF_OBJ_g, "object reference"},
                 {&H5T_STD_REF_DSETREG_g, "dataset region reference"},
                 {&H5T_STD_REF_g, "standard reference"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (*names[i].id >= 0 && H5Tequal(type, *names[i].id) > 0)
            return names[i].name;
    return NULL;
}

static const char *
plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void
describe_padding(struct text *text, size_t nbits, H5T_pad_t pad, size_t position)
{
    text_format(text, "%zu %s bit%s at bit %zu", nbits, pad == H5T_PAD_ONE ? "one" : "zero", plural(nbits), position);
}

static void
describe_precision(struct output *out, size_t column, hid_t type)
{
    size_t nbits = 8 * H5Tget_size(type), precision = H5Tget_precision(type), offset = (size_t)H5Tget_offset(type);
    H5T_pad_t low, high;
    if (precision == nbits || H5Tget_pad(type, &low, &high) < 0)
        return;
    output_line(out, column);
    text_format(&out->text, "(%zu bit%s of precision beginning at bit %zu)", precision, plural(precision), offset);
    output_line(out, column);
    text_char(&out->text, '(');
    if (offset)
        describe_padding(&out->text, offset, low, 0);
    if (offset + precision < nbits) {
        text_add(&out->text, offset ? ", " : "");
        describe_padding(&out->text, nbits - offset - precision, high, offset + precision);
    }
    text_char(&out->text, ')');
}

static void
describe_fields(struct output *out, size_t column, hid_t type)
{
    size_t sign, exponent, exponent_nbits, mantissa, mantissa_nbits;
    if (H5Tget_fields(type, &sign, &exponent, &exponent_nbits, &mantissa, &mantissa_nbits) < 0)
        return;
    H5T_norm_t norm = H5Tget_norm(type);
    output_line(out, column);
    text_format(&out->text, "(significant for %zu bit%s at bit %zu, %s)", mantissa_nbits, plural(mantissa_nbits),
                mantissa,
                norm == H5T_NORM_IMPLIED  ? "msb implied"
                : norm == H5T_NORM_MSBSET ? "msb always set"
                                          : "no normalization");
    output_line(out, column);
    text_format(&out->text, "(exponent for %zu bit%s at bit %zu, bias is 0x%zx)", exponent_nbits,
                plural(exponent_nbits), exponent, H5Tget_ebias(type));
    output_line(out, column);
    text_format(&out->text, "(sign bit at %zu)", sign);
    if (1 + exponent_nbits + mantissa_nbits < H5Tget_precision(type)) {
        output_line(out, column);
        text_format(&out->text, "(internal padding bits are %s)", H5Tget_inpad(type) == H5T_PAD_ONE ? "one" : "zero");
    }
}

static void
describe_number(struct output *out, size_t column, hid_t type, H5T_class_t class)
{
    text_format(&out->text, "%zu-bit%s %s", 8 * H5Tget_size(type), order_words(type),
                class == H5T_FLOAT                  ? "floating-point"
                : class == H5T_BITFIELD             ? "bitfield"
                : H5Tget_sign(type) == H5T_SGN_NONE ? "unsigned integer"
                                                    : "integer");
    describe_precision(out, column, type);
    if (class == H5T_FLOAT)
        describe_fields(out, column, type);
}

static void
describe_string(struct text *text, hid_t type)
{
    static const char *const pads[] = {"null-terminated", "null-padded", "space-padded"};
    static const char *const sets[] = {"ASCII", "UTF-8"};
    size_t pad = (size_t)H5Tget_strpad(type), set = (size_t)H5Tget_cset(type);
    if (H5Tis_variable_str(type) > 0)
        text_add(text, "variable-length");
    else
        text_format(text, "%zu-byte", H5Tget_size(type));
    text_format(text, " %s %s string", pad < COUNT_OF(pads) ? pads[pad] : "unknown-format",
                set < COUNT_OF(sets) ? sets[set] : "unknown-character-set");
}

static void
describe_members(struct output *out, size_t column, hid_t type, bool is_enum)
{
    struct text *text = &out->text;
    text_add(text, is_enum ? "enum " : "struct");
    if (is_enum) {
        AUTO_ID hid_t base = H5Tget_super(type);
        describe_type(out, column + INNER_COLUMNS, base);
    }
    text_add(text, " {");
    for (int i = 0, count = H5Tget_nmembers(type); i < count; i++) {
        char *name = H5Tget_member_name(type, (unsigned)i);
        output_line(out, column + INNER_COLUMNS);
        text_add(text, is_enum ? "" : "\"");
        size_t length = text_escaped(text, name ? name : "", is_enum);
        H5free_memory(name);
        text_add(text, is_enum ? "" : "\"");
        text_spaces(text, NAME_COLUMNS - MIN(length, NAME_COLUMNS));
        if (is_enum) {
            text_add(text, " = ");
            text_enum_value(text, type, (unsigned)i);
        } else {
            AUTO_ID hid_t member = H5Tget_member_type(type, (unsigned)i);
            text_format(text, " +%-4zu ", H5Tget_member_offset(type, (unsigned)i));
            describe_type(out, column + INNER_COLUMNS, member);
        }
    }
    output_line(out, column);
    text_char(text, '}');
    if (!is_enum)
        text_format(text, " %zu byte%s", H5Tget_size(type), plural(H5Tget_size(type)));
}

static void
describe_container(struct output *out, size_t column, hid_t type, bool is_array)
{
    AUTO_ID hid_t base = H5Tget_super(type);
    hsize_t dims[H5S_MAX_RANK];
    text_add(&out->text, is_array ? "[" : "variable length of");
    if (is_array) {
        int rank = H5Tget_array_dims2(type, dims);
        text_numbers(&out->text, (unsigned)MAX(rank, 0), dims, ",");
        text_add(&out->text, "] ");
    } else {
        output_line(out, column + INNER_COLUMNS);
    }
    describe_type(out, column + INNER_COLUMNS, base);
}

static void
describe_opaque(struct output *out, size_t column, hid_t type)
{
    char *tag = H5Tget_tag(type);
    text_format(&out->text, "%zu-byte opaque type", H5Tget_size(type));
    output_line(out, column);
    text_add(&out->text, "(tag = \"");
    text_escaped(&out->text, tag ? tag : "", false);
    text_add(&out->text, "\")");
    H5free_memory(tag);
}

void
describe_type(struct output *out, size_t column, hid_t type)
{
    struct identity identity;
    if (H5Tcommitted(type) > 0 && identity_of(type, &identity) == 0)
        text_format(&out->text, "shared-%lu:%" PRIu64, identity.file_number, identity_address(&identity));
    H5T_class_t class = H5Tget_class(type);
    bool is_number = class == H5T_INTEGER || class == H5T_FLOAT || class == H5T_BITFIELD;
    const char *name = is_number || class == H5T_REFERENCE ? common_name(type) : NULL;
    if (name)
        text_add(&out->text, name);
    else if (is_number)
        describe_number(out, column, type, class);
    else if (class == H5T_STRING)
        describe_string(&out->text, type);
    else if (class == H5T_COMPOUND || class == H5T_ENUM)
        describe_members(out, column, type, class == H5T_ENUM);
    else if (class == H5T_ARRAY || class == H5T_VLEN)
        describe_container(out, column, type, class == H5T_ARRAY);
    else if (class == H5T_OPAQUE)
        describe_opaque(out, column, type);
    else
        text_format(&out->text, "%zu-byte class-%d unknown", H5Tget_size(type), (int)class);
}
