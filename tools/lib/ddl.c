#include "lib/ddl.h"

#include "lib/catalog.h"

static struct seen unnamed;

bool
ddl_declare_unnamed(hid_t type)
{
    struct identity identity;
    return H5Tcommitted(type) > 0 && !catalog_path(type) && identity_of(type, &identity) == 0 &&
           !seen_add(&unnamed, &identity, "");
}

void
ddl_forget_unnamed(void)
{
    seen_release(&unnamed);
}

const char *
order_words(hid_t type)
{
    static const char *const words[] = {" little-endian", " big-endian", " mixed-endian"};
    H5T_order_t order = H5Tget_order(type);
    return H5Tget_size(type) < 2 ? "" : order >= 0 && order <= H5T_ORDER_VAX ? words[order] : " unknown-byte-order";
}

static const char *
standard_name(hid_t type, H5T_class_t class)
{
#define NAMED(name)                   \
    {                                 \
        "H5T_" #name, &H5T_##name##_g \
    }
#define ORDERS(name) NAMED(name##LE), NAMED(name##BE)
#define WIDTHS(name) ORDERS(name##32), ORDERS(name##64), ORDERS(name##8), ORDERS(name##16)
    static const struct standard {
        const char *name;
        const hid_t *id;
    } integers[] = {WIDTHS(STD_I), WIDTHS(STD_U), {0}}, bitfields[] = {WIDTHS(STD_B), {0}},
      floats[] = {ORDERS(IEEE_F64), ORDERS(IEEE_F32), ORDERS(IEEE_F16), NAMED(VAX_F32), NAMED(VAX_F64), {0}};
    const struct standard *standard = class == H5T_INTEGER ? integers : class == H5T_FLOAT ? floats : bitfields;
    while (standard->name && H5Tequal(type, *standard->id) <= 0)
        standard++;
    return standard->name;
}

static void
add_number(struct text *text, hid_t type, H5T_class_t class)
{
    const char *name = standard_name(type, class);
    if (name || class == H5T_BITFIELD)
        text_add(text, name ? name : "undefined bitfield");
    else
        text_format(text, "%zu-bit%s %s %zu-bit precision", 8 * H5Tget_size(type), order_words(type),
                    class == H5T_FLOAT                  ? "floating-point"
                    : H5Tget_sign(type) == H5T_SGN_NONE ? "unsigned integer"
                                                        : "integer",
                    H5Tget_precision(type));
}

static void
add_string(struct output *out, unsigned level, hid_t type)
{
    static const char *const pads[] = {"STRPAD H5T_STR_NULLTERM;", "STRPAD H5T_STR_NULLPAD;",
                                       "STRPAD H5T_STR_SPACEPAD;"};
    static const char *const sets[] = {"CSET H5T_CSET_ASCII;", "CSET H5T_CSET_UTF8;"};
    size_t pad = (size_t)H5Tget_strpad(type), set = (size_t)H5Tget_cset(type);
    text_add(&out->text, "H5T_STRING {");
    output_text(out, level + 1, "STRSIZE ");
    if (H5Tis_variable_str(type) > 0)
        text_add(&out->text, "H5T_VARIABLE");
    else
        text_unsigned(&out->text, H5Tget_size(type));
    text_char(&out->text, ';');
    output_text(out, level + 1, pad < COUNT_OF(pads) ? pads[pad] : "STRPAD H5T_STR_UNKNOWN;");
    output_text(out, level + 1, set < COUNT_OF(sets) ? sets[set] : "CSET H5T_CSET_UNKNOWN;");
    output_text(out, level + 1, "CTYPE H5T_C_S1;");
    output_text(out, level, "}");
}

void
text_enum_value(struct text *text, hid_t type, unsigned member)
{
    AUTO_ID hid_t base = H5Tget_super(type);
    size_t nbytes = H5Tget_size(type);
    bool is_signed = H5Tget_sign(base) == H5T_SGN_2;
    AUTO_FREE uint8_t *value = tool_allocate(MAX(nbytes, sizeof(uint64_t)), 1);
    H5Tget_member_value(type, member, value);
    uint64_t number;
    if (nbytes > sizeof number ||
        H5Tconvert(base, is_signed ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64, 1, value, NULL, H5P_DEFAULT) < 0) {
        for (size_t i = 0; i < nbytes; i++)
            text_format(text, "%s%02x", i ? "" : "0x", value[i]);
        return;
    }
    memcpy(&number, value, sizeof number);
    if (is_signed)
        text_signed(text, (int64_t)number);
    else
        text_unsigned(text, number);
}

static void
add_members(struct output *out, unsigned level, hid_t type, bool is_enum)
{
    enum {
        NAME_COLUMNS = 16
    };
    text_add(&out->text, is_enum ? "H5T_ENUM {" : "H5T_COMPOUND {");
    if (is_enum) {
        AUTO_ID hid_t base = H5Tget_super(type);
        output_text(out, level + 1, "");
        ddl_type(out, level + 1, base);
        text_char(&out->text, ';');
    }
    for (int i = 0, count = H5Tget_nmembers(type); i < count; i++) {
        char *name = H5Tget_member_name(type, (unsigned)i);
        output_text(out, level + 1, "");
        if (!is_enum) {
            AUTO_ID hid_t member = H5Tget_member_type(type, (unsigned)i);
            ddl_type(out, level + 1, member);
        }
        text_format(&out->text, "%s\"%s\"", is_enum ? "" : " ", name ? name : "");
        if (is_enum) {
            text_spaces(&out->text, 1 + NAME_COLUMNS - (name ? strnlen(name, NAME_COLUMNS) : 0));
            text_enum_value(&out->text, type, (unsigned)i);
        }
        text_char(&out->text, ';');
        H5free_memory(name);
    }
    output_text(out, level, "}");
}

static void
add_container(struct output *out, unsigned level, hid_t type, bool is_array)
{
    AUTO_ID hid_t base = H5Tget_super(type);
    hsize_t dims[H5S_MAX_RANK];
    text_add(&out->text, is_array ? "H5T_ARRAY { [" : "H5T_VLEN { ");
    if (is_array) {
        int rank = H5Tget_array_dims2(type, dims);
        text_numbers(&out->text, (unsigned)MAX(rank, 0), dims, "][");
        text_add(&out->text, "] ");
    }
    ddl_type(out, level, base);
    text_add(&out->text, " }");
}

static void
add_opaque(struct output *out, unsigned level, hid_t type)
{
    char *tag = H5Tget_tag(type);
    text_add(&out->text, "H5T_OPAQUE {");
    output_format(out, level + 1, "OPAQUE_TAG \"%s\";", tag ? tag : "");
    output_text(out, level, "}");
    H5free_memory(tag);
}

void
ddl_type(struct output *out, unsigned level, hid_t type)
{
    H5T_class_t class = H5Tget_class(type);
    if (class == H5T_INTEGER || class == H5T_FLOAT || class == H5T_BITFIELD)
        add_number(&out->text, type, class);
    else if (class == H5T_STRING)
        add_string(out, level, type);
    else if (class == H5T_COMPOUND || class == H5T_ENUM)
        add_members(out, level, type, class == H5T_ENUM);
    else if (class == H5T_ARRAY || class == H5T_VLEN)
        add_container(out, level, type, class == H5T_ARRAY);
    else if (class == H5T_OPAQUE)
        add_opaque(out, level, type);
    else if (class == H5T_REFERENCE)
        text_format(&out->text, "H5T_REFERENCE { H5T_STD_REF%s }",
                    H5Tequal(type, H5T_STD_REF_OBJ) > 0       ? "_OBJECT"
                    : H5Tequal(type, H5T_STD_REF_DSETREG) > 0 ? "_DSETREG"
                                                              : "");
    else
        text_add(&out->text, class == H5T_TIME ? "H5T_TIME: not yet implemented" : "unknown datatype");
}

static void
add_space(struct text *text, hid_t space)
{
    hsize_t dims[H5S_MAX_RANK], max_dims[H5S_MAX_RANK];
    int rank = H5Sget_simple_extent_dims(space, dims, max_dims);
    if (rank <= 0) {
        text_add(text, H5Sget_simple_extent_type(space) == H5S_SCALAR ? "SCALAR" : "NULL");
        return;
    }
    text_add(text, "SIMPLE { ( ");
    text_numbers(text, (unsigned)rank, dims, ", ");
    text_add(text, " ) / ( ");
    text_numbers(text, (unsigned)rank, max_dims, ", ");
    text_add(text, " ) }");
}

void
ddl_type_and_space(struct output *out, unsigned level, hid_t type, hid_t space)
{
    bool is_committed = H5Tcommitted(type) > 0;
    const char *path = is_committed ? catalog_path(type) : NULL;
    struct identity identity;
    output_text(out, level, "DATATYPE  ");
    if (path)
        text_format(&out->text, "\"%s\"", path);
    else if (is_committed && identity_of(type, &identity) == 0 && seen_find(&unnamed, &identity))
        text_format(&out->text, "\"/#%" PRIu64 "\"", identity_address(&identity));
    else
        ddl_type(out, level, type);
    output_text(out, level, "DATASPACE  ");
    add_space(&out->text, space);
}
