#include "h5diff/values.h"

#include <ctype.h>

enum {
    SKIPPED_NBYTES = 2048, /* equal elements are passed over this many at a time */
    MAX_ENUM_NAME_NBYTES = 1024
};

struct names
names_shortened(struct names names)
{
    for (int i = 0; i < 2; i++)
        if (strrchr(names.of[i], '/'))
            names.of[i] = strrchr(names.of[i], '/') + 1;
    return names;
}

void
values_say_heading(struct values *values, bool is_relative)
{
    struct diff *diff = values->diff;
    if (values->has_heading)
        return;
    values->has_heading = true;
    for (int i = 0; i < 2; i++) {
        diff_say(diff, i ? "           " : "size:           ");
        shape_say(diff, values->shape->rank, values->shape->dims);
    }
    diff_say(diff, "\n%-15s %-15s %-15s %s\n%s------------------------------------------------------------\n",
             "position", values->names.of[0], values->names.of[1],
             is_relative ? "difference      relative       " : "difference          ",
             is_relative ? "------------" : "");
}

static void
add_position(const struct values *values, struct text *text)
{
    const struct subset *subset = values->subset;
    hsize_t position[H5S_MAX_RANK], number = values->element;
    for (int d = values->shape->rank; d-- > 0;) {
        hsize_t size = subset ? subset->count[d] * subset->block[d] : values->shape->dims[d];
        position[d] = number % size;
        number /= size;
        if (subset)
            position[d] =
                subset->start[d] + position[d] / subset->block[d] * subset->stride[d] + position[d] % subset->block[d];
    }
    text_add(text, "[ ");
    for (int d = 0; d < values->shape->rank; d++) {
        text_unsigned(text, position[d]);
        text_char(text, ' ');
    }
    text_char(text, ']');
}

/* A trial of one slab prints no heading, and reports the kind that its first line would have had. */
static struct text *
start_line(struct values *values, bool is_relative)
{
    struct diff *diff = values->diff;
    if (!diff_shows_values(diff))
        return NULL;
    if (!values->names.of[0] && !values->has_heading)
        diff->findings |= is_relative ? FOUND_RELATIVE_HEADING : FOUND_PLAIN_HEADING;
    values->has_heading |= !values->names.of[0];
    values_say_heading(values, is_relative);
    transcript_bound(diff->out);
    if (values->shape->rank)
        add_position(values, &diff->out->text);
    return &diff->out->text;
}

struct text *
values_start_line(struct values *values, bool is_relative)
{
    struct text *text = start_line(values, is_relative);
    if (text)
        text_spaces(text, values->shape->rank ? 10 : 16);
    return text;
}

static void
add_character(struct text *text, char character)
{
    static const char plain[] = "\"\\\b\f\n\r\t", escaped[] = "\"\\bfnrt";
    const char *found = character ? strchr(plain, character) : NULL;
    text_spaces(text, 12);
    if (found)
        text_format(text, "\\%c", escaped[found - plain]);
    else if (isprint((unsigned char)character))
        text_char(text, character);
    else
        text_format(text, "\\%03o", (unsigned)(signed char)character);
}

static uint64_t
compare_characters(struct values *values, char left, char right, size_t index)
{
    struct text *text = left != right ? start_line(values, false) : NULL;
    if (text) {
        if (values->shape->rank == 0)
            text_format(text, "[ %zu]", index);
        add_character(text, left);
        add_character(text, right);
        text_char(text, '\n');
    }
    return left != right;
}

/* A difference in length counts once. Scripts expect the shorter string on the left, and otherwise the second. */
static uint64_t
compare_strings(struct values *values, const char *a, size_t a_length, const char *b, size_t b_length)
{
    const char *shorter = a_length < b_length ? a : b, *longer = a_length < b_length ? b : a;
    size_t common = MIN(a_length, b_length);
    uint64_t count = a_length != b_length;
    if (memcmp(a, b, common) == 0) {
        for (size_t i = common; i < MAX(a_length, b_length); i++)
            compare_characters(values, '\0', longer[i], i);
        return count;
    }
    for (size_t i = 0; i < common; i++)
        count += compare_characters(values, shorter[i], longer[i], i);
    return count;
}

static uint64_t
compare_string_pointers(struct values *values, const uint8_t *a, const uint8_t *b)
{
    const char *first, *second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    first = first ? first : "";
    second = second ? second : "";
    return compare_strings(values, first, strlen(first), second, strlen(second));
}

static __int128
load_integer(const uint8_t *bytes, size_t nbytes, bool is_signed)
{
    uint64_t value = load_unsigned(bytes, nbytes);
    bool is_negative = is_signed && value >> (8 * nbytes - 1);
    return is_negative ? (__int128)value - ((__int128)1 << 8 * nbytes) : value;
}

/* Members are the same if their names are. */
static uint64_t
compare_enums(struct values *values, const struct form *form, const uint8_t *a, const uint8_t *b)
{
    static const char invalid[] = "**INVALID VALUE**";
    char names[2][MAX_ENUM_NAME_NBYTES];
    for (int i = 0; i < 2; i++)
        if (H5Tenum_nameof(form->types[i], i ? b : a, names[i], sizeof names[i]) < 0)
            memcpy(names[i], invalid, sizeof invalid);
    if (strcmp(names[0], names[1]) == 0 &&
        (strcmp(names[0], invalid) != 0 || (form->nbytes[0] == form->nbytes[1] && memcmp(a, b, form->nbytes[0]) == 0)))
        return 0;
    struct text *text = values_start_line(values, false);
    if (text)
        text_format(text, "%-16s %-17s\n", names[0], names[1]);
    return 1;
}

static bool
is_zero(const uint8_t *bytes, size_t nbytes)
{
    return !bytes[0] && memcmp(bytes, bytes + 1, nbytes - 1) == 0;
}

static uint64_t compare_element(struct values *values, const struct form *form, const uint8_t *a, const uint8_t *b);

/* Compares the parts that both have. A difference in their number counts once. */
static uint64_t
compare_rows(struct values *values, const struct form *base, const uint8_t *a, size_t a_count, const uint8_t *b,
             size_t b_count)
{
    uint64_t count = a_count != b_count;
    struct text *text = count ? values_start_line(values, false) : NULL;
    if (text)
        text_format(text, "length %-8zu length %-8zu\n", a_count, b_count);
    for (size_t i = 0; i < MIN(a_count, b_count); i++)
        count += compare_element(values, base, a + i * base->nbytes[0], b + i * base->nbytes[1]);
    return count;
}

static uint64_t
compare_sequences(struct values *values, const struct form *base, const uint8_t *a, const uint8_t *b)
{
    hvl_t first, second;
    memcpy(&first, a, sizeof first);
    memcpy(&second, b, sizeof second);
    return compare_rows(values, base, first.p, first.len, second.p, second.len);
}

static uint64_t
compare_element(struct values *values, const struct form *form, const uint8_t *a, const uint8_t *b)
{
    const size_t *nbytes = form->nbytes;
    uint64_t count = 0;
    if (form->is_flat && memcmp(a, b, nbytes[0]) == 0)
        return 0;
    switch (form->kind) {
    case FORM_INTEGER:
        return integers_compare(values, load_integer(a, nbytes[0], form->is_signed[0]),
                                load_integer(b, nbytes[1], form->is_signed[1]));
    case FORM_FLOAT:
        return floats_compare(values, form, a, b);
    case FORM_ENUM:
        return compare_enums(values, form, a, b);
    case FORM_BYTES:
        for (size_t i = 0; i < MAX(nbytes[0], nbytes[1]); i++)
            count += integers_compare(values, i < nbytes[0] ? a[i] : 0, i < nbytes[1] ? b[i] : 0);
        return count;
    case FORM_STRING:
        return compare_strings(values, (const char *)a,
                               form->is_terminated ? strnlen((const char *)a, nbytes[0]) : nbytes[0], (const char *)b,
                               form->is_terminated ? strnlen((const char *)b, nbytes[1]) : nbytes[1]);
    case FORM_STRING_POINTER:
        return compare_string_pointers(values, a, b);
    case FORM_COMPOUND:
        for (const struct form *part = form->parts; part < form->parts + form->nparts; part++)
            count += compare_element(values, part, a + part->offsets[0], b + part->offsets[1]);
        return count;
    case FORM_ARRAY:
        return compare_rows(values, form->parts, a, nbytes[0] / form->parts->nbytes[0], b,
                            nbytes[1] / form->parts->nbytes[1]);
    case FORM_SEQUENCE:
        return compare_sequences(values, form->parts, a, b);
    case FORM_REFERENCE:
        if (!is_zero(a, nbytes[0]) && !is_zero(b, nbytes[1]))
            return references_compare(values, a, b);
        break;
    case FORM_OLD_REFERENCE:
        break;
    }
    return is_zero(a, nbytes[0]) != is_zero(b, nbytes[1]);
}

void
values_compare(struct values *values, const void *a, const void *b, size_t count, hsize_t first)
{
    const struct form *form = values->form;
    const uint64_t limit = values->diff->options->limit;
    const size_t step = form->is_flat ? MAX(SKIPPED_NBYTES / form->nbytes[0], 1) : count;
    for (size_t start = 0; start < count && values->count < limit; start += step) {
        const size_t length = MIN(step, count - start);
        const uint8_t *left = (const uint8_t *)a + start * form->nbytes[0];
        const uint8_t *right = (const uint8_t *)b + start * form->nbytes[1];
        if (form->is_flat && memcmp(left, right, length * form->nbytes[0]) == 0)
            continue;
        for (size_t i = 0; i < length && values->count < limit; i++) {
            values->element = first + start + i;
            values->count += compare_element(values, form, left + i * form->nbytes[0], right + i * form->nbytes[1]);
        }
    }
}
