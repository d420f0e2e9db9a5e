#include "h5trace/names.h"

#include "src/trace/trace_format.h"

static LIST(char *) texts;
static struct index numbers;

static struct index_slot *
probe(const struct index *index, uint64_t key)
{
    size_t i = (size_t)((key ^ key >> 29) * 0x9e3779b97f4a7c15u >> 32);
    while (index->slots[i &= index->capacity - 1].value && index->slots[i].key != key)
        i++;
    return &index->slots[i];
}

uint32_t *
index_at(struct index *index, uint64_t key)
{
    if (2 * index->count >= index->capacity) {
        struct index old = *index;
        index->capacity = MAX(2 * old.capacity, 64);
        index->slots = tool_allocate(index->capacity, sizeof *index->slots);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.slots[i].value)
                *probe(index, old.slots[i].key) = old.slots[i];
        free(old.slots);
    }
    struct index_slot *slot = probe(index, key);
    index->count += !slot->value;
    slot->key = key;
    return &slot->value;
}

void
index_release(struct index *index)
{
    free(index->slots);
    *index = (struct index){0};
}

/* The length of the UTF-8 character at the start, or 0 if there is none. */
static size_t
decode(const char *string, size_t length, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)string;
    *code = *bytes;
    if (*code < 0x80)
        return *code != 0;
    size_t count = *code >= 0xf8 ? 0 : *code >= 0xf0 ? 4 : *code >= 0xe0 ? 3 : *code >= 0xc0 ? 2 : 0;
    if (!count || count > length)
        return 0;
    *code &= 0x7fu >> count;
    for (size_t i = 1; i < count; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3f);
    }
    return *code >= least[count] && *code <= 0x10ffff && (*code & ~0x7ffu) != 0xd800 ? count : 0;
}

uint32_t
name_number(const char *bytes, size_t length)
{
    if (!length)
        return 0;
    static struct text valid;
    uint64_t hash = 0;
    valid.length = 0;
    for (size_t i = 0, count; i < length; i += MAX(count, 1)) {
        uint32_t code;
        count = decode(bytes + i, length - i, &code);
        hash = (hash + code) * 0x100000001b3u;
        if (count)
            text_bytes(&valid, bytes + i, count);
        else
            text_format(&valid, "\\x%02x", (uint8_t)bytes[i]);
    }
    for (;; hash++) {
        uint32_t *number = index_at(&numbers, hash);
        if (!*number) {
            LIST_PUSH(&texts, tool_copy(text_string(&valid)));
            *number = (uint32_t)texts.count;
        }
        if (strcmp(name_text(*number), text_string(&valid)) == 0)
            return *number;
    }
}

uint32_t
name_below(uint32_t group, const char *path, size_t length)
{
    static struct text joined;
    joined.length = 0;
    text_add(&joined, length && *path == '/' ? "/" : name_text(group));
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && path[end] != '/')
            end++;
        if (end == start || (end == start + 1 && path[start] == '.'))
            continue;
        if (joined.length && joined.bytes[joined.length - 1] != '/')
            text_char(&joined, '/');
        text_bytes(&joined, path + start, end - start);
    }
    return name_number(joined.bytes, MIN(joined.length, TRACE_MAX_NAME_LENGTH));
}

const char *
name_text(uint32_t name)
{
    return name ? texts.items[name - 1] : "";
}

void
names_release(void)
{
    while (texts.count)
        free(texts.items[--texts.count]);
    index_release(&numbers);
}

/* Controls, line separators, and the marks that turn the direction of writing. */
static bool
is_control(uint32_t code)
{
    return code < 0x20 || (code >= 0x7f && code < 0xa0) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

/* Copies the string, but hands the controls and the special characters to escape. */
static void
add_escaped(struct text *out, const char *string, const char *specials, void (*escape)(struct text *out, uint32_t code))
{
    for (size_t left = strlen(string), count; left; left -= count, string += count) {
        uint32_t code;
        count = decode(string, left, &code);
        if (!count || is_control(code) || (count == 1 && code < 'a' && strchr(specials, *string)))
            escape(out, count ? code : 0xfffd);
        else if (count == 1)
            text_char(out, *string);
        else
            text_bytes(out, string, count);
        count = MAX(count, 1);
    }
}

static void
escape_json(struct text *out, uint32_t code)
{
    text_format(out, "\\u%04x", (unsigned)code);
}

static void
escape_plain(struct text *out, uint32_t code)
{
    text_format(out, code == '\n' ? "\\n" : code < 0x80 ? "\\x%02x" : "\\u%04x", (unsigned)code);
}

static void
escape_csv(struct text *out, uint32_t code)
{
    if (code == '"')
        text_add(out, "\"\"");
    else if (code == '\n' || code == '\r' || code == '\t')
        text_char(out, (char)code);
    else
        escape_plain(out, code);
}

void
text_json(struct text *out, const char *string)
{
    text_char(out, '"');
    add_escaped(out, string, "\"\\<>&", escape_json);
    text_char(out, '"');
}

void
text_csv(struct text *out, const char *string)
{
    const char *quote = strpbrk(string, "\",;\n\r\t") ? "\"" : "";
    text_add(out, quote);
    if (*string && strchr("=+-@\t\r", *string))
        text_char(out, '\'');
    add_escaped(out, string, "\"", escape_csv);
    text_add(out, quote);
}

void
text_plain(struct text *out, const char *string)
{
    add_escaped(out, string, "", escape_plain);
}
