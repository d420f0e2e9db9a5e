/* What is done alike to every property, and the kinds that are plain numbers. */
#include "plist/property.h"

const struct property_kind kind_private = {0};
const struct property_kind kind_byte = {.is_encoded = true, .encoded_nbytes = 1};
const struct property_kind kind_int = {.is_encoded = true, .encoded_nbytes = 4};
const struct property_kind kind_unsigned = {.is_encoded = true, .announced_nbytes = 4, .encoded_nbytes = 4};
const struct property_kind kind_size = {.is_encoded = true};
/* Doubles too, as their bits. */
const struct property_kind kind_wide = {.is_encoded = true, .announced_nbytes = 8, .encoded_nbytes = 8};

struct property_table property_tables[PLIST_NKINDS];

union number {
    uint8_t byte;
    uint16_t half;
    uint32_t word;
    uint64_t wide;
};

static uint64_t
number_load(const void *memory, size_t nbytes)
{
    union number number = {.wide = 0};
    memcpy(&number, memory, nbytes);
    return nbytes == 1 ? number.byte : nbytes == 2 ? number.half : nbytes == 4 ? number.word : number.wide;
}

static void
number_store(void *memory, size_t nbytes, uint64_t value)
{
    union number number = {.wide = value};
    if (nbytes == 1)
        number.byte = (uint8_t)value;
    else if (nbytes == 2)
        number.half = (uint16_t)value;
    else if (nbytes == 4)
        number.word = (uint32_t)value;
    memcpy(memory, &number, nbytes);
}

void
encoder_varying(struct encoder *out, uint64_t value)
{
    encoder_u8(out, nbytes_to_hold(value));
    encoder_uint(out, nbytes_to_hold(value), value);
}

uint64_t
cursor_varying(struct cursor *in)
{
    unsigned nbytes = cursor_u8(in);
    if (nbytes <= 8)
        return cursor_uint(in, nbytes);
    cursor_skip(in, UINT64_MAX);
    return 0;
}

static void
number_encode(struct encoder *out, size_t encoded_nbytes, uint64_t value)
{
    if (encoded_nbytes)
        encoder_uint(out, encoded_nbytes, value);
    else
        encoder_varying(out, value);
}

static uint64_t
number_decode(struct cursor *in, size_t encoded_nbytes)
{
    return encoded_nbytes ? cursor_uint(in, encoded_nbytes) : cursor_varying(in);
}

int
encoded_list_is_damaged(const char *what)
{
    return FAIL(PLIST, BADVALUE, "the encoded property list has a bad %s", what);
}

int
cursor_expect_size(struct cursor *in, unsigned nbytes)
{
    return cursor_u8(in) == nbytes ? 0 : encoded_list_is_damaged("size of number");
}

bool
fields_equal(const struct field *fields, const void *a, const void *b)
{
    for (const struct field *field = fields; field->nbytes; field++) {
        const char *left = (const char *)a + field->offset, *right = (const char *)b + field->offset;
        if ((field->nbytes > 8 ? strncmp(left, right, field->nbytes) : memcmp(left, right, field->nbytes)) != 0)
            return false;
    }
    return true;
}

void
fields_encode(const struct field *fields, const void *value, struct encoder *out)
{
    for (const struct field *field = fields; field->nbytes; field++) {
        const char *member = (const char *)value + field->offset;
        if (field->nbytes > 8) {
            size_t length = strnlen(member, field->nbytes - 1u);
            encoder_bytes(out, member, length);
            encoder_zeros(out, field->nbytes - length);
        } else {
            number_encode(out, field->encoded_nbytes, number_load(member, field->nbytes));
        }
    }
}

void
fields_decode(const struct field *fields, struct cursor *in, void *value)
{
    for (const struct field *field = fields; field->nbytes; field++) {
        char *member = (char *)value + field->offset;
        if (field->nbytes > 8) {
            const uint8_t *text = cursor_bytes(in, field->nbytes);
            if (text)
                memcpy(member, text, field->nbytes);
            member[field->nbytes - 1] = '\0';
        } else {
            uint64_t number = number_decode(in, field->encoded_nbytes);
            /* The only members of one byte are booleans. */
            number_store(member, field->nbytes, field->nbytes == 1 ? number != 0 : number);
        }
    }
}

int
property_find(enum plist_kind kind, uint64_t hidden, const char *name)
{
    const struct property_table *table = &property_tables[kind];
    for (size_t i = 0; i < table->count; i++)
        if (!(hidden >> i & 1) && strcmp(table->all[i]->name, name) == 0)
            return (int)i;
    return -1;
}

static void *
value_in(const struct property *property, const void *settings)
{
    return (char *)settings + property->offset;
}

static size_t
number_nbytes(const struct property *property)
{
    return property->kind->announced_nbytes ? property->kind->announced_nbytes : property->nbytes;
}

/* Values that bypass the setters must not take the library where a setter would not let it go. */
static int
check_range(const struct property *property, const void *value)
{
    size_t nbytes = number_nbytes(property);
    for (size_t at = 0; property->most && at < property->nbytes; at += nbytes) {
        uint64_t number = number_load((const char *)value + at, nbytes);
        if (number < property->least || number > property->most)
            return FAIL(PLIST, BADRANGE, "property '%s' cannot be %" PRIu64, property->name, number);
    }
    return 0;
}

bool
property_equal(const struct property *property, const void *a, const void *b)
{
    a = value_in(property, a);
    b = value_in(property, b);
    return property->kind->equal ? property->kind->equal(a, b) : memcmp(a, b, property->nbytes) == 0;
}

int
property_encode(const struct property *property, const void *settings, struct encoder *out)
{
    const struct property_kind *kind = property->kind;
    const char *value = value_in(property, settings);
    if (!kind->is_encoded && !kind->encode)
        return 0;
    encoder_string(out, property->name);
    if (kind->encode)
        return kind->encode(value, out);
    if (kind->announced_nbytes)
        encoder_u8(out, kind->announced_nbytes);
    size_t nbytes = number_nbytes(property);
    for (size_t at = 0; at < property->nbytes; at += nbytes)
        number_encode(out, kind->encoded_nbytes, number_load(value + at, nbytes));
    return 0;
}

int
property_decode(const struct property *property, struct cursor *in, void *settings)
{
    const struct property_kind *kind = property->kind;
    char *value = value_in(property, settings);
    if (kind->decode) {
        if (kind->release)
            kind->release(value);
        return kind->decode(in, value);
    }
    if (!kind->is_encoded)
        return FAIL(PLIST, NOTFOUND, "property '%s' has no encoding", property->name);
    if (kind->announced_nbytes)
        TRY(cursor_expect_size(in, kind->announced_nbytes));
    size_t nbytes = number_nbytes(property);
    for (size_t at = 0; at < property->nbytes; at += nbytes)
        number_store(value + at, nbytes, number_decode(in, kind->encoded_nbytes));
    return check_range(property, value);
}

static int
value_copy(const struct property *property, const void *value, void *out)
{
    if (property->kind->copy)
        return property->kind->copy(value, out);
    memcpy(out, value, property->nbytes);
    return 0;
}

int
property_replace(const struct property *property, void *settings, const void *replacement)
{
    void *value = value_in(property, settings);
    AUTO_FREE void *copy = memory_allocate(1, property->nbytes);
    TRY_POINTER(copy);
    TRY(value_copy(property, replacement, copy));
    if (property->kind->release)
        property->kind->release(value);
    memcpy(value, copy, property->nbytes);
    return 0;
}

int
property_get(const struct property *property, const void *settings, void *out)
{
    const void *value = value_in(property, settings);
    memset(out, 0, property_public_nbytes(property));
    return property->kind->export ? property->kind->export(value, out) : value_copy(property, value, out);
}

int
property_set(const struct property *property, void *settings, const void *in)
{
    if (property->kind->import) {
        property->kind->import(in, value_in(property, settings));
        return 0;
    }
    TRY(check_range(property, in));
    return property_replace(property, settings, in);
}
