/* Datatypes as text, in the language that h5dump prints, and back. */
#include <ctype.h>
#include <errno.h>

#include "hl/support.h"

enum {
    MAX_NESTING = 64,
    INDENT = 3,
    ENUM_VALUE_COLUMN = 19
};

#define NAMED(name)      \
    {                    \
#name, &name##_g \
    }
#define BOTH_ORDERS(stem) NAMED_PASTED(stem, BE), NAMED_PASTED(stem, LE)
#define NAMED_PASTED(a, b) \
    {                      \
#a #b, &a##b##_g   \
    }
#define ALL_WIDTHS(stem) BOTH_ORDERS(stem##8), BOTH_ORDERS(stem##16), BOTH_ORDERS(stem##32), BOTH_ORDERS(stem##64)

/* A type is printed by the first name that fits it. */
static const struct {
    const char *name;
    const hid_t *id;
} predefined[] = {
    ALL_WIDTHS(H5T_STD_I),
    ALL_WIDTHS(H5T_STD_U),
    ALL_WIDTHS(H5T_STD_B),
    BOTH_ORDERS(H5T_IEEE_F16),
    BOTH_ORDERS(H5T_IEEE_F32),
    BOTH_ORDERS(H5T_IEEE_F64),
    NAMED(H5T_NATIVE_SCHAR),
    NAMED(H5T_NATIVE_UCHAR),
    NAMED(H5T_NATIVE_SHORT),
    NAMED(H5T_NATIVE_USHORT),
    NAMED(H5T_NATIVE_INT),
    NAMED(H5T_NATIVE_UINT),
    NAMED(H5T_NATIVE_LONG),
    NAMED(H5T_NATIVE_ULONG),
    NAMED(H5T_NATIVE_LLONG),
    NAMED(H5T_NATIVE_ULLONG),
    NAMED(H5T_NATIVE_FLOAT16),
    NAMED(H5T_NATIVE_FLOAT),
    NAMED(H5T_NATIVE_DOUBLE),
    NAMED(H5T_NATIVE_LDOUBLE),
    {"H5T_NATIVE_CHAR", CHAR_MIN ? &H5T_NATIVE_SCHAR_g : &H5T_NATIVE_UCHAR_g},
};

/* Each is indexed by the value that it names. */
static const char *const paddings[] = {"H5T_STR_NULLTERM", "H5T_STR_NULLPAD", "H5T_STR_SPACEPAD"};
static const char *const character_sets[] = {"H5T_CSET_ASCII", "H5T_CSET_UTF8"};

static const char *const string_kinds[] = {"H5T_C_S1", "H5T_FORTRAN_S1"};
static const char *const reference_names[] = {"H5T_STD_REF_OBJECT", "H5T_STD_REF_DSETREG", "H5T_STD_REF"};
static const hid_t *const reference_types[] = {&H5T_STD_REF_OBJ_g, &H5T_STD_REF_DSETREG_g, &H5T_STD_REF_g};

static int print_type(FILE *out, hid_t type, int margin);

static void
print_line_start(FILE *out, int margin)
{
    fprintf(out, "\n%*s", margin + 2 * INDENT, "");
}

/* Returns the width. */
static int
print_quoted(FILE *out, char *owned_text)
{
    AUTO_FREE char *text = owned_text;
    REQUIRE(text, "a name cannot be read");
    int width = 2;
    fputc('"', out);
    for (const char *letter = text; *letter; letter++)
        width += fprintf(out, *letter == '"' || *letter == '\\' ? "\\%c" : "%c", *letter);
    fputc('"', out);
    return width;
}

static int
print_string(FILE *out, hid_t type, int margin)
{
    size_t padding = (size_t)H5Tget_strpad(type), set = (size_t)H5Tget_cset(type);
    REQUIRE(padding < COUNT_OF(paddings) && set < COUNT_OF(character_sets), "the kind of string is unknown");
    print_line_start(out, margin);
    if (H5Tis_variable_str(type) > 0)
        fputs("STRSIZE H5T_VARIABLE;", out);
    else
        fprintf(out, "STRSIZE %zu;", H5Tget_size(type));
    const char *lines[][2] = {{"STRPAD", paddings[padding]}, {"CSET", character_sets[set]}, {"CTYPE", string_kinds[0]}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        print_line_start(out, margin);
        fprintf(out, "%s %s;", lines[i][0], lines[i][1]);
    }
    return 0;
}

static int
print_opaque(FILE *out, hid_t type, int margin)
{
    print_line_start(out, margin);
    fprintf(out, "OPQ_SIZE %zu;", H5Tget_size(type));
    print_line_start(out, margin);
    fputs("OPQ_TAG ", out);
    TRY(print_quoted(out, H5Tget_tag(type)));
    fputc(';', out);
    return 0;
}

/* For sequences, arrays and enumerations. */
static int
print_base(FILE *out, hid_t type, int margin)
{
    hsize_t dims[H5S_MAX_RANK];
    int rank = H5Tget_class(type) == H5T_ARRAY ? H5Tget_array_dims2(type, dims) : 0;
    print_line_start(out, margin);
    for (int i = 0; i < rank; i++)
        fprintf(out, "[%" PRIuHSIZE "]%s", dims[i], i + 1 == rank ? " " : "");
    AUTO_ID hid_t base = H5Tget_super(type);
    return print_type(out, base, margin + INDENT);
}

/* The type through which an enumeration's values go to and from text. */
static hid_t
widest_like(hid_t base)
{
    return H5Tget_sign(base) == H5T_SGN_NONE ? H5T_NATIVE_UINT64 : H5T_NATIVE_INT64;
}

static int
print_enum(FILE *out, hid_t type, int margin)
{
    TRY(print_base(out, type, margin));
    fputc(';', out);
    AUTO_ID hid_t base = H5Tget_super(type);
    AUTO_FREE uint64_t *value = NULL;
    ALLOCATE(value, H5Tget_size(base), sizeof *value);
    for (int i = 0, count = H5Tget_nmembers(type); i < count; i++) {
        print_line_start(out, margin);
        int width = print_quoted(out, H5Tget_member_name(type, (unsigned)i));
        TRY(width);
        TRY(H5Tget_member_value(type, (unsigned)i, value));
        TRY(H5Tconvert(base, widest_like(base), 1, value, NULL, H5P_DEFAULT));
        fprintf(out, "%*s", width + INDENT < ENUM_VALUE_COLUMN ? ENUM_VALUE_COLUMN - width : INDENT, "");
        fprintf(out, widest_like(base) == H5T_NATIVE_INT64 ? "%" PRId64 ";" : "%" PRIu64 ";", *value);
    }
    return 0;
}

static int
print_compound(FILE *out, hid_t type, int margin)
{
    for (int i = 0, count = H5Tget_nmembers(type); i < count; i++) {
        AUTO_ID hid_t member = H5Tget_member_type(type, (unsigned)i);
        print_line_start(out, margin);
        TRY(print_type(out, member, margin + (H5Tget_class(member) == H5T_COMPOUND ? 2 : 1) * INDENT));
        fputc(' ', out);
        TRY(print_quoted(out, H5Tget_member_name(type, (unsigned)i)));
        fprintf(out, " : %zu;", H5Tget_member_offset(type, (unsigned)i));
    }
    return 0;
}

struct parser {
    const char *at;
    unsigned depth;
};

static hid_t parse_type(struct parser *parser);

static void
skip_blanks(struct parser *parser)
{
    while (isspace((unsigned char)*parser->at))
        parser->at++;
}

static bool
is_word_letter(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

static bool
accept(struct parser *parser, const char *token)
{
    skip_blanks(parser);
    size_t length = strlen(token);
    if (strncmp(parser->at, token, length) != 0 || (is_word_letter(*token) && is_word_letter(parser->at[length])))
        return false;
    parser->at += length;
    return true;
}

static int
unexpected(const struct parser *parser, const char *wanted)
{
    return FAIL("expected %s before \"%.30s\"", wanted, parser->at);
}

static int
expect(struct parser *parser, const char *token)
{
    return accept(parser, token) ? 0 : unexpected(parser, token);
}

/* Returns the index of the word that comes. */
static int
parse_choice(struct parser *parser, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (accept(parser, words[i]))
            return (int)i;
    return unexpected(parser, words[0]);
}

/* "KEY word;" */
static int
parse_setting(struct parser *parser, const char *key, const char *const *words, size_t count)
{
    TRY(expect(parser, key));
    int choice = parse_choice(parser, words, count);
    return choice < 0 || expect(parser, ";") < 0 ? -1 : choice;
}

static int
parse_number(struct parser *parser, bool is_signed, uint64_t *value)
{
    skip_blanks(parser);
    if (!isdigit((unsigned char)parser->at[is_signed && *parser->at == '-']))
        return unexpected(parser, "a number");
    char *end;
    errno = 0;
    *value = is_signed ? (uint64_t)strtoll(parser->at, &end, 10) : strtoull(parser->at, &end, 10);
    if (errno)
        return unexpected(parser, "a smaller number");
    parser->at = end;
    return 0;
}

static int
parse_quoted(struct parser *parser, char **text)
{
    TRY(expect(parser, "\""));
    const char *end = parser->at;
    while (*end && *end != '"')
        end += end[0] == '\\' && end[1] ? 2 : 1;
    REQUIRE(*end, "a quoted name does not end");
    ALLOCATE(*text, (size_t)(end - parser->at) + 1, 1);
    for (char *out = *text; parser->at < end; *out++ = *parser->at++)
        parser->at += parser->at[0] == '\\' && (parser->at[1] == '"' || parser->at[1] == '\\');
    parser->at++;
    return 0;
}

static hid_t
parse_string(struct parser *parser)
{
    uint64_t nbytes = H5T_VARIABLE;
    int padding, set;
    TRY(expect(parser, "STRSIZE"));
    if (!accept(parser, "H5T_VARIABLE"))
        TRY(parse_number(parser, false, &nbytes));
    TRY(expect(parser, ";"));
    TRY(padding = parse_setting(parser, "STRPAD", paddings, COUNT_OF(paddings)));
    TRY(set = parse_setting(parser, "CSET", character_sets, COUNT_OF(character_sets)));
    TRY(parse_setting(parser, "CTYPE", string_kinds, COUNT_OF(string_kinds)));
    AUTO_ID hid_t type = H5Tcopy(H5T_C_S1);
    TRY(H5Tset_size(type, (size_t)nbytes));
    TRY(H5Tset_strpad(type, (H5T_str_t)padding));
    TRY(H5Tset_cset(type, (H5T_cset_t)set));
    return hl_take(&type);
}

static hid_t
parse_opaque(struct parser *parser)
{
    uint64_t nbytes;
    AUTO_FREE char *tag = NULL;
    if (expect(parser, "OPQ_SIZE") < 0 || parse_number(parser, false, &nbytes) < 0 || expect(parser, ";") < 0 ||
        expect(parser, "OPQ_TAG") < 0 || parse_quoted(parser, &tag) < 0 || expect(parser, ";") < 0)
        return -1;
    AUTO_ID hid_t type = H5Tcreate(H5T_OPAQUE, (size_t)nbytes);
    TRY(type);
    TRY(H5Tset_tag(type, tag));
    return hl_take(&type);
}

static hid_t
parse_sequence(struct parser *parser)
{
    AUTO_ID hid_t base = parse_type(parser);
    return base < 0 ? -1 : H5Tvlen_create(base);
}

static hid_t
parse_array(struct parser *parser)
{
    hsize_t dims[H5S_MAX_RANK];
    unsigned rank = 0;
    while (accept(parser, "[")) {
        REQUIRE(rank < H5S_MAX_RANK, "an array has at most %d dimensions", H5S_MAX_RANK);
        TRY(parse_number(parser, false, &dims[rank++]));
        TRY(expect(parser, "]"));
    }
    AUTO_ID hid_t base = rank ? parse_type(parser) : unexpected(parser, "[");
    return base < 0 ? -1 : H5Tarray_create2(base, rank, dims);
}

static bool
at_block_end(struct parser *parser)
{
    skip_blanks(parser);
    return *parser->at == '}';
}

static hid_t
parse_enum(struct parser *parser)
{
    AUTO_ID hid_t base = parse_type(parser);
    TRY(base < 0 ? -1 : expect(parser, ";"));
    AUTO_ID hid_t type = H5Tenum_create(base);
    TRY(type);
    hid_t wide = widest_like(base);
    while (!at_block_end(parser)) {
        AUTO_FREE char *name = NULL;
        uint64_t value;
        TRY(parse_quoted(parser, &name));
        TRY(parse_number(parser, wide == H5T_NATIVE_INT64, &value));
        TRY(expect(parser, ";"));
        uint64_t stored = value;
        TRY(H5Tconvert(wide, base, 1, &stored, NULL, H5P_DEFAULT));
        uint64_t again = stored;
        TRY(H5Tconvert(base, wide, 1, &again, NULL, H5P_DEFAULT));
        REQUIRE(again == value, "the value of \"%s\" does not fit the enumeration's type", name);
        TRY(H5Tenum_insert(type, name, &stored));
    }
    return hl_take(&type);
}

/* A member without an offset follows all before it. */
static hid_t
parse_compound(struct parser *parser)
{
    AUTO_ID hid_t type = H5Tcreate(H5T_COMPOUND, 1);
    for (uint64_t end = 0; !at_block_end(parser);) {
        AUTO_ID hid_t member = parse_type(parser);
        AUTO_FREE char *name = NULL;
        uint64_t offset = end, nbytes = member < 0 ? 0 : H5Tget_size(member);
        TRY(member < 0 ? -1 : parse_quoted(parser, &name));
        if (accept(parser, ":"))
            TRY(parse_number(parser, false, &offset));
        TRY(expect(parser, ";"));
        REQUIRE(offset < SIZE_MAX - nbytes, "the offset of \"%s\" is too large", name);
        if (offset + nbytes > end)
            TRY(H5Tset_size(type, (size_t)(end = offset + nbytes)));
        TRY(H5Tinsert(type, name, (size_t)offset, member));
    }
    return hl_take(&type);
}

static hid_t
parse_reference(struct parser *parser)
{
    int kind = parse_choice(parser, reference_names, COUNT_OF(reference_names));
    return kind < 0 ? -1 : H5Tcopy(*reference_types[kind]);
}

/* The classes that are written as "WORD { ... }". */
static const struct {
    const char *word;
    hid_t (*parse)(struct parser *parser);
    int (*print)(FILE *out, hid_t type, int margin);
} blocks[H5T_NCLASSES] = {
    [H5T_STRING] = {"H5T_STRING", parse_string, print_string},
    [H5T_OPAQUE] = {"H5T_OPAQUE", parse_opaque, print_opaque},
    [H5T_COMPOUND] = {"H5T_COMPOUND", parse_compound, print_compound},
    [H5T_REFERENCE] = {"H5T_REFERENCE", parse_reference, NULL},
    [H5T_ENUM] = {"H5T_ENUM", parse_enum, print_enum},
    [H5T_VLEN] = {"H5T_VLEN", parse_sequence, print_base},
    [H5T_ARRAY] = {"H5T_ARRAY", parse_array, print_base},
};

static hid_t
parse_type(struct parser *parser)
{
    for (size_t i = 0; i < COUNT_OF(predefined); i++)
        if (accept(parser, predefined[i].name))
            return H5Tcopy(*predefined[i].id);
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        if (!blocks[i].word || !accept(parser, blocks[i].word))
            continue;
        REQUIRE(++parser->depth <= MAX_NESTING, "types are nested more than %d deep", MAX_NESTING);
        TRY(expect(parser, "{"));
        AUTO_ID hid_t type = blocks[i].parse(parser);
        TRY(type < 0 ? -1 : expect(parser, "}"));
        parser->depth--;
        return hl_take(&type);
    }
    return unexpected(parser, "a type");
}

static int
print_type(FILE *out, hid_t type, int margin)
{
    H5T_class_t class = H5Tget_class(type);
    TRY(class);
    if (blocks[class].print) {
        fprintf(out, "%s {", blocks[class].word);
        TRY(blocks[class].print(out, type, margin));
        return fprintf(out, "\n%*s}", margin + INDENT, "");
    }
    for (size_t i = 0; class == H5T_REFERENCE && i < COUNT_OF(reference_types); i++)
        if (H5Tequal(type, *reference_types[i]) > 0)
            return fprintf(out, " H5T_REFERENCE { %s }", reference_names[i]);
    for (size_t i = 0; i < COUNT_OF(predefined); i++)
        if (*predefined[i].id >= 0 && H5Tequal(type, *predefined[i].id) > 0)
            return fputs(predefined[i].name, out);
    return fputs(class == H5T_TIME    ? "H5T_TIME: not yet implemented"
                 : class == H5T_FLOAT ? "undefined float"
                                      : "undefined integer",
                 out);
}

hid_t
H5LTtext_to_dtype(const char *text, H5LT_lang_t lang_type)
{
    TRY(H5open());
    REQUIRE(text, "the text cannot be NULL");
    REQUIRE(lang_type == H5LT_DDL, "the only language is H5LT_DDL");
    struct parser parser = {text, 0};
    AUTO_ID hid_t type = parse_type(&parser);
    TRY(type);
    skip_blanks(&parser);
    return *parser.at ? unexpected(&parser, "the end") : hl_take(&type);
}

herr_t
H5LTdtype_to_text(hid_t dtype, char *str, H5LT_lang_t lang_type, size_t *len)
{
    REQUIRE(len, "len cannot be NULL");
    REQUIRE(lang_type == H5LT_DDL, "the only language is H5LT_DDL");
    AUTO_FREE char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    REQUIRE(out, "out of memory");
    int status = print_type(out, dtype, 0);
    bool is_whole = !ferror(out);
    REQUIRE(fclose(out) == 0 && is_whole && text, "out of memory");
    TRY(status);
    if (str)
        snprintf(str, *len, "%s", text);
    else
        *len = length + 1;
    return 0;
}
