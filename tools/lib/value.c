#include "lib/value.h"

#include <float.h>
#include <math.h>

#include "lib/catalog.h"
#include "lib/output.h"

static int
compare_values(const void *a, const void *b)
{
    uint64_t x = ((const struct value_member *)a)->value, y = ((const struct value_member *)b)->value;
    return (x > y) - (x < y);
}

static void
take_members(struct value_type *type, hid_t id)
{
    int count = H5Tget_nmembers(id);
    AUTO_FREE uint8_t *value = type->kind == VALUE_ENUM ? tool_allocate(type->nbytes, 1) : NULL;
    type->count = (size_t)MAX(count, 0);
    type->members = tool_allocate(type->count, sizeof *type->members);
    for (unsigned i = 0; i < type->count; i++) {
        struct value_member *member = &type->members[i];
        char *name = H5Tget_member_name(id, i);
        member->name = tool_copy(name ? name : "");
        H5free_memory(name);
        if (value) {
            H5Tget_member_value(id, i, value);
            member->value = load_unsigned(value, type->nbytes);
        } else {
            AUTO_ID hid_t inner = H5Tget_member_type(id, i);
            member->offset = H5Tget_member_offset(id, i);
            member->type = value_type_create(inner);
        }
    }
    if (value)
        qsort(type->members, type->count, sizeof *type->members, compare_values);
}

static enum value_kind
kind_of(hid_t id)
{
    switch (H5Tget_class(id)) {
    case H5T_INTEGER:
        return H5Tget_sign(id) == H5T_SGN_2 ? VALUE_SIGNED : VALUE_UNSIGNED;
    case H5T_FLOAT:
        return VALUE_REAL;
    case H5T_STRING:
        return H5Tis_variable_str(id) > 0 ? VALUE_VARIABLE_STRING : VALUE_STRING;
    case H5T_ENUM:
        return VALUE_ENUM;
    case H5T_COMPOUND:
        return VALUE_COMPOUND;
    case H5T_ARRAY:
        return VALUE_ARRAY;
    case H5T_VLEN:
        return VALUE_SEQUENCE;
    case H5T_REFERENCE:
        return H5Tequal(id, H5T_STD_REF_OBJ) > 0       ? VALUE_OLD_OBJECT
               : H5Tequal(id, H5T_STD_REF_DSETREG) > 0 ? VALUE_OLD_REGION
                                                       : VALUE_REFERENCE;
    default:
        return VALUE_BYTES;
    }
}

struct value_type *
value_type_create(hid_t memory_type)
{
    struct value_type *type = tool_allocate(1, sizeof *type);
    type->kind = kind_of(memory_type);
    type->nbytes = H5Tget_size(memory_type);
    type->is_padded = type->kind == VALUE_STRING && H5Tget_strpad(memory_type) != H5T_STR_NULLTERM;
    if (type->kind == VALUE_ENUM || type->kind == VALUE_COMPOUND)
        take_members(type, memory_type);
    if (type->kind == VALUE_ARRAY || type->kind == VALUE_SEQUENCE) {
        AUTO_ID hid_t base = H5Tget_super(memory_type);
        type->base = value_type_create(base);
    }
    hsize_t dims[H5S_MAX_RANK];
    int rank = type->kind == VALUE_ARRAY ? H5Tget_array_dims2(memory_type, dims) : 0;
    if (rank > 0 && type->base->nbytes) {
        type->count = type->nbytes / type->base->nbytes;
        type->row_length = dims[rank - 1];
    }
    return type;
}

void
value_type_destroy(struct value_type *type)
{
    if (!type)
        return;
    for (size_t i = 0; type->members && i < type->count; i++) {
        free(type->members[i].name);
        value_type_destroy(type->members[i].type);
    }
    value_type_destroy(type->base);
    free(type->members);
    free(type);
}

static void
write_hex(struct text *text, const uint8_t *bytes, size_t nbytes)
{
    if (nbytes == 1)
        text_add(text, "0x");
    for (size_t i = 0; i < nbytes; i++) {
        const char digits[] = {':', "0123456789abcdef"[bytes[i] >> 4], "0123456789abcdef"[bytes[i] & 15]};
        text_bytes(text, digits + !i, sizeof digits - !i);
    }
}

static inline void
write_character(struct text *text, uint8_t character, bool escapes)
{
    enum {
        CONTINUATION_COLUMNS = 11
    };
    static const char plain[] = "\"\\\b\f\n\r\t", escaped[] = "\"\\bfnrt";
    bool is_printable = character >= ' ' && character <= '~';
    if (is_printable && !escapes) {
        text_char(text, (char)character);
        return;
    }
    const char *special = character ? strchr(plain, character) : NULL;
    if (special && escapes) {
        text_bytes(text, (char[]){'\\', escaped[special - plain]}, 2);
    } else if (special || is_printable) {
        text_char(text, (char)character);
        if (character == '\n' || character == '\r')
            text_spaces(text, CONTINUATION_COLUMNS);
    } else if (!character) {
        text_bytes(text, "\\000", 4);
    } else {
        /* The bytes above 127 are widened with their sign, as stock's are. */
        text_format(text, "\\%03o", (unsigned)(int8_t)character);
    }
}

/* A listing shortens long runs of one character, and the simple form has no spaces. */
static void
write_string(const struct value_writer *writer, const uint8_t *bytes, size_t length)
{
    enum {
        LONGEST_RUN = 8
    };
    struct text *text = writer->text;
    bool escapes = writer->style->escapes, is_open = false;
    bool counts_runs = writer->style->punctuation == PUNCTUATION_LIST;
    for (size_t i = 0; i < length; i++) {
        size_t run = 1;
        while (counts_runs && i + run < length && bytes[i + run] == bytes[i])
            run++;
        bool is_long = run > LONGEST_RUN;
        if (is_long || !is_open) {
            text_add(text, is_open ? "\" " : i ? " " : "");
            text_char(text, is_long ? '\'' : '"');
        }
        if (writer->style->punctuation != PUNCTUATION_SIMPLE)
            write_character(text, bytes[i], escapes);
        else if (bytes[i] <= ' ' || bytes[i] > '~')
            text_format(text, "%%%02x", bytes[i]);
        else
            text_char(text, (char)bytes[i]);
        is_open = !is_long;
        if (is_long) {
            text_format(text, "' repeats %zu times", run - 1);
            i += run - 1;
        }
    }
    text_add(text, !length ? "\"\"" : is_open ? "\"" : "");
}

static void
write_integer(const struct value_writer *writer, const struct value_type *type, const uint8_t *bytes)
{
    const struct style *style = writer->style;
    uint64_t number = load_unsigned(bytes, type->nbytes);
    unsigned unused = 64 - 8 * (unsigned)MIN(type->nbytes, 8);
    if (style->as_characters && type->nbytes == 1)
        write_character(writer->text, *bytes, style->escapes);
    else if (style->packed_nbits && (style->packed_offset || style->packed_nbits != 8 * type->nbytes))
        text_unsigned(writer->text, number >> style->packed_offset & UINT64_MAX >> (64 - style->packed_nbits));
    else if (type->kind == VALUE_SIGNED)
        text_signed(writer->text, (int64_t)(number << unused) >> unused);
    else
        text_unsigned(writer->text, number);
}

static double
half_value(unsigned bits)
{
    unsigned exponent = bits >> 10 & 31, mantissa = bits & 1023;
    double size = exponent == 31 ? (mantissa ? NAN : INFINITY)
                                 : (exponent ? 1024 + mantissa : 2 * mantissa) * 0x1p-25 * (double)(1u << exponent);
    return bits >> 15 ? -size : size;
}

static void
write_real(const struct value_writer *writer, size_t nbytes, const uint8_t *bytes)
{
    const struct style *style = writer->style;
    bool is_brief = style->punctuation == PUNCTUATION_DDL;
    union {
        float single;
        double plain;
        long double extended;
    } number;
    memcpy(&number, bytes, MIN(nbytes, sizeof number));
    if (nbytes > sizeof(double)) {
        text_format(writer->text, "%Lg", number.extended);
        return;
    }
    double value = nbytes == 2               ? half_value((unsigned)load_unsigned(bytes, 2))
                   : nbytes == sizeof(float) ? number.single

                                             : number.plain;
    if (style->real_format)
        text_format(writer->text, style->real_format, value);
    else if (is_brief || nbytes < sizeof(double))
        text_real(writer->text, value);
    else
        text_format(writer->text, "%.*g", DBL_DIG, value);
}

static void
write_enum(struct text *text, const struct value_type *type, const uint8_t *bytes)
{
    struct value_member key = {.value = load_unsigned(bytes, type->nbytes)};
    const struct value_member *member = bsearch(&key, type->members, type->count, sizeof key, compare_values);
    if (!member)
        write_hex(text, bytes, type->nbytes);
    for (const char *at = member ? member->name : ""; *at; at++) {
        if (*at == '\'' || *at == '?')
            text_char(text, '\\');
        write_character(text, (uint8_t)*at, true);
    }
}

/* By punctuation: what opens, separates and closes. */
struct marks {
    const char *open, *between, *close;
};

static const struct marks compound_marks[] = {{"{", ",", "}"}, {"{", ", \1", "}"}, {"", " ", ""}};
static const struct marks array_marks[] = {{"[ ", ",", " ]"}, {"[", ",\1", "]"}, {"", "  ", ""}};
static const struct marks sequence_marks[] = {{"(", ", ", ")"}, {"(", ",\1", ")"}, {"(", ",\1", ")"}};

static void
write_new_line(const struct value_writer *writer, unsigned level)
{
    if (writer->style->punctuation != PUNCTUATION_DDL)
        return;
    text_char(writer->text, '\n');
    text_spaces(writer->text, level * INDENT_COLUMNS);
}

static void
write_compound(struct value_writer *writer, const struct value_type *type, const uint8_t *bytes, unsigned level)
{
    const struct marks *marks = &compound_marks[writer->style->punctuation];
    text_add(writer->text, marks->open);
    for (size_t i = 0; i < type->count; i++) {
        if (i)
            text_add(writer->text, marks->between);
        write_new_line(writer, level + 1);
        if (writer->style->shows_labels)
            text_format(writer->text, "%s=", type->members[i].name);
        value_write(writer, type->members[i].type, bytes + type->members[i].offset, level + 1);
    }
    write_new_line(writer, level);
    text_add(writer->text, marks->close);
}

/* In the DDL each row starts a line, and so does whatever follows an inner array. */
static void
write_array(struct value_writer *writer, const struct value_type *type, const uint8_t *bytes, unsigned level)
{
    const struct marks *marks = &array_marks[writer->style->punctuation];
    text_add(writer->text, marks->open);
    for (size_t i = 0, column = 0; i < type->count; i++, column = column + 1 == type->row_length ? 0 : column + 1) {
        if (i)
            text_add(writer->text, marks->between);
        if (i && (!column || writer->has_ended_array))
            write_new_line(writer, level + 1);
        if (column && writer->style->punctuation == PUNCTUATION_DDL)
            text_char(writer->text, ' ');
        writer->has_ended_array = false;
        value_write(writer, type->base, bytes + i * type->base->nbytes, level + 1);
    }
    text_add(writer->text, marks->close);
    writer->has_ended_array = true;
}

static void
write_sequence(struct value_writer *writer, const struct value_type *type, const uint8_t *bytes, unsigned level)
{
    const struct marks *marks = &sequence_marks[writer->style->punctuation];
    hvl_t sequence;
    memcpy(&sequence, bytes, sizeof sequence);
    text_add(writer->text, marks->open);
    for (size_t i = 0; i < sequence.len; i++) {
        if (i)
            text_add(writer->text, marks->between);
        value_write(writer, type->base, (const uint8_t *)sequence.p + i * type->base->nbytes, level + 1);
    }
    text_add(writer->text, marks->close);
}

static const char *
kind_name(H5O_type_t kind)
{
    return kind == H5O_TYPE_GROUP            ? "GROUP"
           : kind == H5O_TYPE_DATASET        ? "DATASET"
           : kind == H5O_TYPE_NAMED_DATATYPE ? "DATATYPE"
                                             : "UNKNOWN";
}

static void
write_old_reference(struct value_writer *writer, const struct value_type *type, const uint8_t *bytes)
{
    /* Stock prints a pointer of its own where the address belongs, and fills its lines by that. */
    enum {
        POINTER_DIGITS = 14
    };
    static const hdset_reg_ref_t null;
    union {
        hobj_ref_t object;
        hdset_reg_ref_t region;
    } reference;
    memcpy(&reference, bytes, type->nbytes);
    if (memcmp(bytes, &null, type->nbytes) == 0) {
        text_add(writer->text, "NULL");
        return;
    }
    bool is_object = type->kind == VALUE_OLD_OBJECT;
    AUTO_ID hid_t object =
        H5Rdereference2(writer->container, H5P_DEFAULT, is_object ? H5R_OBJECT1 : H5R_DATASET_REGION1, &reference);
    H5O_info2_t info;
    if (object < 0 || H5Oget_info3(object, &info, H5O_INFO_BASIC) < 0) {
        text_add(writer->text, "<unknown>");
        return;
    }
    const char *path = catalog_path(object);
    text_format(writer->text, "%s ", kind_name(info.type));
    if (is_object && writer->style->punctuation != PUNCTUATION_DDL) {
        writer->text->length--;
        text_format(writer->text, "-%lu:%" PRIuHADDR " ", info.fileno, reference.object);
    } else if (is_object) {
        size_t before = writer->text->length;
        text_unsigned(writer->text, reference.object);
        writer->hidden_columns += POINTER_DIGITS - MIN(writer->text->length - before, POINTER_DIGITS);
        text_char(writer->text, ' ');
    }
    text_format(writer->text, "\"%s\"", path ? path : "");
}

/* Adds what one of the calls that name parts of a reference has to say. */
static void
add_name(struct text *text, ssize_t (*get)(const H5R_ref_t *, char *, size_t), const H5R_ref_t *reference)
{
    ssize_t length = get(reference, NULL, 0);
    char *room = length > 0 ? text_room(text, (size_t)length + 1) : NULL;
    if (room && get(reference, room, (size_t)length + 1) > 0)
        text->length += strlen(room);
}

H5O_type_t
value_reference_title(struct text *text, H5R_ref_t *reference)
{
    H5R_type_t kind = H5Rget_type(reference);
    AUTO_ID hid_t object = H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT);
    H5O_info2_t info;
    if (object < 0 || H5Oget_info3(object, &info, H5O_INFO_BASIC) < 0)
        info.type = H5O_TYPE_UNKNOWN;
    const char *path = object < 0 ? NULL : catalog_path(object);
    text_format(text, "%s \"", kind == H5R_ATTR ? "ATTRIBUTE" : kind_name(info.type));
    add_name(text, H5Rget_file_name, reference);
    text_add(text, path ? path : "");
    if (kind == H5R_ATTR) {
        text_char(text, '/');
        add_name(text, H5Rget_attr_name, reference);
    }
    text_char(text, '"');
    return info.type;
}

static void
write_reference(struct text *text, const uint8_t *bytes)
{
    H5R_ref_t reference;
    memcpy(&reference, bytes, sizeof reference);
    if (H5Rget_type(&reference) < H5R_OBJECT2)
        text_add(text, "NULL");
    else
        value_reference_title(text, &reference);
    /* Following a reference into another file leaves that file's ID in it, to be closed with the rest. */
    memcpy((uint8_t *)bytes, &reference, sizeof reference);
}

/* The characters of a string of either kind; NULL for a null one. */
static const uint8_t *
string_of(const struct value_type *type, const uint8_t *bytes, size_t *length)
{
    if (type->kind == VALUE_VARIABLE_STRING)
        memcpy(&bytes, bytes, sizeof(const uint8_t *));
    *length = !bytes                                ? 0
              : type->kind == VALUE_VARIABLE_STRING ? strlen((const char *)bytes)
              : type->is_padded                     ? type->nbytes
                                                    : strnlen((const char *)bytes, type->nbytes);
    return bytes;
}

void
value_write(struct value_writer *writer, const struct value_type *type, const uint8_t *bytes, unsigned level)
{
    size_t length;
    switch (writer->style->as_hex ? VALUE_BYTES : type->kind) {
    case VALUE_SIGNED:
    case VALUE_UNSIGNED:
        write_integer(writer, type, bytes);
        break;
    case VALUE_REAL:
        write_real(writer, type->nbytes, bytes);
        break;
    case VALUE_STRING:
    case VALUE_VARIABLE_STRING:
        if ((bytes = string_of(type, bytes, &length)))
            write_string(writer, bytes, length);
        else
            text_add(writer->text, "NULL");
        break;
    case VALUE_ENUM:
        write_enum(writer->text, type, bytes);
        break;
    case VALUE_COMPOUND:
        write_compound(writer, type, bytes, level);
        break;
    case VALUE_ARRAY:
        write_array(writer, type, bytes, level);
        break;
    case VALUE_SEQUENCE:
        write_sequence(writer, type, bytes, level);
        break;
    case VALUE_OLD_OBJECT:
    case VALUE_OLD_REGION:
        write_old_reference(writer, type, bytes);
        break;
    case VALUE_REFERENCE:
        write_reference(writer->text, bytes);
        break;
    case VALUE_BYTES:
        write_hex(writer->text, bytes, type->nbytes);
        break;
    }
}

void
value_pack(struct text *text, const struct value_type *type, const uint8_t *bytes)
{
    hvl_t items = {type->count, (void *)bytes};
    size_t length = type->kind >= VALUE_COMPOUND ? 0 : type->nbytes;
    if (type->kind == VALUE_STRING || type->kind == VALUE_VARIABLE_STRING)
        bytes = string_of(type, bytes, &length);
    else if (type->kind == VALUE_SEQUENCE)
        memcpy(&items, bytes, sizeof items);
    text_bytes(text, (const char *)bytes, length);
    for (size_t i = 0; type->base && i < items.len; i++)
        value_pack(text, type->base, (const uint8_t *)items.p + i * type->base->nbytes);
    for (size_t i = 0; type->kind == VALUE_COMPOUND && i < type->count; i++)
        value_pack(text, type->members[i].type, bytes + type->members[i].offset);
}
