#include "trace/values.h"

#include <stdio.h>

#include "base/id.h"

enum {
    MAX_STRING_LENGTH = 512,
    MAX_ARRAY_LENGTH = H5S_MAX_RANK,
    LINE_END_NBYTES = 32 /* kept free for what ends a line */
};

struct value_type {
    const char *code;
    size_t nbytes;
    void (*print)(struct line *line, const struct value *value);
    const char *names; /* separated by commas */
    const int *numbers;
};

struct value_hooks value_hooks;

void
line_print(struct line *line, const char *format, ...)
{
    size_t room = sizeof line->text - LINE_END_NBYTES - line->length;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line->text + line->length, room, format, arguments);
    va_end(arguments);
    line->length += MIN((size_t)MAX(length, 0), room - 1);
}

static int64_t
signed_value(const struct value *value)
{
    return value->type->nbytes < 8 ? (int32_t)value->bits : (int64_t)value->bits;
}

static void
print_signed(struct line *line, const struct value *value)
{
    line_print(line, "%" PRId64, signed_value(value));
}

static void
print_unsigned(struct line *line, const struct value *value)
{
    line_print(line, "%" PRIu64, value->bits);
}

static void
print_size(struct line *line, const struct value *value)
{
    value->bits == H5S_UNLIMITED ? line_print(line, "H5S_UNLIMITED") : print_unsigned(line, value);
}

static void
print_address(struct line *line, const struct value *value)
{
    value->bits == HADDR_UNDEF ? line_print(line, "UNDEF") : print_unsigned(line, value);
}

static void
print_pointer(struct line *line, const struct value *value)
{
    value->bits ? line_print(line, "%#" PRIx64, value->bits) : line_print(line, "NULL");
}

static void
print_real(struct line *line, const struct value *value)
{
    line_print(line, "%g", value->real);
}

static void
print_boolean(struct line *line, const struct value *value)
{
    line_print(line, value->bits ? "TRUE" : "FALSE");
}

static void
print_status(struct line *line, const struct value *value)
{
    line_print(line, signed_value(value) < 0 ? "FAIL" : "SUCCEED");
}

static void
print_answer(struct line *line, const struct value *value)
{
    signed_value(value) < 0 ? line_print(line, "FAIL(%d)", (int)signed_value(value)) : print_boolean(line, value);
}

static void
print_token(struct line *line, const struct value *value)
{
    for (size_t i = 0; i < sizeof value->token.__data; i++)
        line_print(line, "%02x", value->token.__data[i]);
}

static void
print_id(struct line *line, const struct value *value)
{
    static const char *const kinds[] = {
        [H5I_FILE] = "file",
        [H5I_GROUP] = "group",
        [H5I_DATATYPE] = "dtype",
        [H5I_DATASPACE] = "dspace",
        [H5I_DATASET] = "dset",
        [H5I_MAP] = "map",
        [H5I_ATTR] = "attr",
        [H5I_VFL] = "file driver",
        [H5I_VOL] = "VOL plugin",
        [H5I_GENPROP_CLS] = "genprop class",
        [H5I_GENPROP_LST] = "genprop list",
        [H5I_ERROR_CLASS] = "err class",
        [H5I_ERROR_MSG] = "err msg",
        [H5I_ERROR_STACK] = "err stack",
        [H5I_SPACE_SEL_ITER] = "dataspace selection iterator",
        [H5I_EVENTSET] = "event set",
    };
    hid_t id = (hid_t)value->bits;
    H5I_type_t type = id_type(id);
    const char *name = id < 0 ? "FAIL" : !id ? "H5P_DEFAULT" : value_hooks.predefined_type_name(id);
    if (name)
        line_print(line, "%s", name);
    else
        line_print(line, "%#" PRIx64 " (%s)", value->bits,
                   type <= 0           ? "error"
                   : type < H5I_NTYPES ? kinds[type]
                                       : "user type");
}

#ifdef H5_HAVE_PARALLEL
static void
print_communicator(struct line *line, const struct value *value)
{
    MPI_Comm comm = (MPI_Comm)(uintptr_t)value->bits;
    if (comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF || comm == MPI_COMM_NULL)
        line_print(line, "MPI_COMM_%s", comm == MPI_COMM_WORLD ? "WORLD" : comm == MPI_COMM_SELF ? "SELF" : "NULL");
    else
        print_pointer(line, value);
}
#endif

/* Prints the name of a number, if the type has one. */
static bool
print_name(struct line *line, const struct value_type *type, int64_t number)
{
    const int *candidate = type->numbers;
    for (const char *name = type->names; *name; candidate++) {
        size_t length = strcspn(name, ", ");
        if (*candidate == number) {
            line_print(line, "%.*s", (int)length, name);
            return true;
        }
        name += length + strspn(name + length, ", ");
    }
    return false;
}

static void
print_enum(struct line *line, const struct value *value)
{
    if (!print_name(line, value->type, signed_value(value)))
        print_signed(line, value);
}

static void
print_mask(struct line *line, const struct value *value)
{
    if (!value->bits)
        print_enum(line, value);
    for (uint64_t rest = value->bits; rest; rest &= rest - 1) {
        line_print(line, "%s", rest == value->bits ? "" : " | ");
        if (!print_name(line, value->type, (int64_t)(rest & -rest)))
            line_print(line, "%#" PRIx64, rest & -rest);
    }
}

static const struct value_type types[] = {
#define VALUE(code, type, format) {code, sizeof(type), print_##format, NULL, NULL},
#define ENUM(code, type, ...)     {code, sizeof(type), print_enum, #__VA_ARGS__, (const int[]){__VA_ARGS__}},
#define MASK(code, type, ...)     {code, sizeof(type), print_mask, #__VA_ARGS__, (const int[]){__VA_ARGS__}},
#define ALIAS(code, type)
#define STRUCT(code, type)
#include "trace/types.def"
};

/* The queries of a transfer list return these as plain integers, so they go by the end of the parameter's name. */
static const struct value_type named_masks[] = {MASK(
    "no_selection_io_cause", uint32_t, H5D_SEL_IO_DISABLE_BY_API, H5D_SEL_IO_NOT_CONTIGUOUS_OR_CHUNKED_DATASET,
    H5D_SEL_IO_CONTIGUOUS_SIEVE_BUFFER, H5D_SEL_IO_NO_VECTOR_OR_SELECTION_IO_CB, H5D_SEL_IO_PAGE_BUFFER,
    H5D_SEL_IO_DATASET_FILTER, H5D_SEL_IO_CHUNK_CACHE, H5D_SEL_IO_TCONV_BUF_TOO_SMALL, H5D_SEL_IO_BKG_BUF_TOO_SMALL,
    H5D_SEL_IO_DEFAULT_OFF) MASK("actual_selection_io_mode", uint32_t, H5D_SCALAR_IO, H5D_VECTOR_IO, H5D_SELECTION_IO)};

static const struct value_type *
find_type(const char *code, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (*types[i].code == *code && strncmp(types[i].code, code, length) == 0)
            return &types[i];
    return NULL;
}

struct value
value_describe(const char **codes)
{
    const char *at = *codes;
    struct value value = {.depth = (unsigned)strspn(at, "*"), .extent = -1};
    at += value.depth;
    if (*at == '[') {
        value.extent = (int)strtol(at + 2, NULL, 10);
        at += strcspn(at, "]") + 1;
    }
    size_t length = *at >= 'A' && *at <= 'Z' ? 2 : *at != '\0';
    value.type = find_type(at, length);
    *codes = at + length;
    return value;
}

void
value_fetch(struct value *value, va_list *arguments)
{
    if (value->depth || !value->type || (value->type->print == print_pointer && value->type->nbytes > sizeof(int)))
        value->bits = (uintptr_t)va_arg(*arguments, void *);
    else if (value->type->print == print_real)
        value->real = va_arg(*arguments, double);
    else if (value->type->print == print_token)
        value->token = va_arg(*arguments, H5O_token_t);
    else
        value->bits = value->type->nbytes > sizeof(int) ? va_arg(*arguments, uint64_t) : va_arg(*arguments, unsigned);
}

static void
print_string(struct line *line, const char *text)
{
    static const char specials[] = "\"\\\n\r\t", escapes[] = "\"\\nrt";
    line_print(line, "\"");
    size_t length = strnlen(text, MAX_STRING_LENGTH);
    for (size_t i = 0; i < length; i++) {
        const char *special = strchr(specials, text[i]);
        if (special)
            line_print(line, "\\%c", escapes[special - specials]);
        else
            line_print(line, text[i] >= ' ' && text[i] <= '~' ? "%c" : "\\%03o", (unsigned char)text[i]);
    }
    line_print(line, text[length] ? "\"..." : "\"");
}

static void
print_element(struct line *line, const struct value_type *type, uint64_t address, size_t index)
{
    const uint8_t *bytes = (const uint8_t *)(uintptr_t)address + index * type->nbytes;
    struct value element = {.type = type};
    uint32_t word;
    if (type->nbytes == sizeof word)
        element.bits = *(uint32_t *)memcpy(&word, bytes, sizeof word);
    else
        memcpy(&element.token, bytes, type->nbytes);
    type->print(line, &element);
}

void
value_print(struct line *line, const struct value *value, const struct value *earlier)
{
    if (value->type && !value->depth) {
        value->type->print(line, value);
        return;
    }
    bool is_readable = value->type && value->depth == 1 && value->bits;
    if (is_readable && strcmp(value->type->code, "s") == 0) {
        print_string(line, (const char *)(uintptr_t)value->bits);
        return;
    }
    print_pointer(line, value);
    if (!is_readable || value->extent < 0)
        return;
    const struct value *extent = &earlier[value->extent];
    int64_t length =
        extent->type->print == print_id ? value_hooks.space_rank((hid_t)extent->bits) : signed_value(extent);
    /* A length that the call will refuse must not be believed. */
    if (length <= 0 || length > MAX_ARRAY_LENGTH)
        return;
    for (int64_t i = 0; i < length; i++) {
        line_print(line, i ? ", " : " {");
        print_element(line, value->type, value->bits, (size_t)i);
    }
    line_print(line, "}");
}

static bool
ends_with(const char *name, int length, const char *end)
{
    return (size_t)length >= strlen(end) && memcmp(name + length - strlen(end), end, strlen(end)) == 0;
}

void
value_print_output(struct line *line, const struct value *value, const char *name, int name_length)
{
    const struct value_type *type = value->type;
    if (!type || value->depth != 1 || !value->bits || value->extent >= 0)
        return;
    if (type->nbytes == sizeof(uint32_t) && ends_with(name, name_length, "no_collective_cause"))
        type = find_type("Dn", 2);
    for (size_t i = 0; i < COUNT_OF(named_masks); i++)
        if (type->nbytes == sizeof(uint32_t) && ends_with(name, name_length, named_masks[i].code))
            type = &named_masks[i];
    if (!type->names)
        return;
    line_print(line, " %.*s=", name_length, name);
    print_element(line, type, value->bits, 0);
    line_print(line, ";");
}
