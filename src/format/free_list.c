#include "format/free_list.h"

enum {
    SHRINK_PERCENT = 80,
    EXPAND_PERCENT = 120,
    HEAP_FIRST_ROW = 1,
    HEAP_INDIRECT = 3
};

size_t
free_list_header_nbytes(struct encoding encoding)
{
    return 18 + 7 * encoding.length_nbytes + encoding.address_nbytes;
}

int
free_list_decode(struct cursor *in, enum free_list_client client, struct free_list *out)
{
    if (!cursor_signature(in, "FSHD"))
        return FAIL(FSPACE, BADVALUE, "wrong free-space manager signature");
    unsigned version = cursor_u8(in);
    out->client = cursor_u8(in);
    out->total_nbytes = cursor_length(in);
    cursor_length(in);
    out->section_count = cursor_length(in);
    cursor_length(in);
    out->class_count = cursor_u16(in);
    cursor_skip(in, 4);
    out->address_bits = cursor_u16(in);
    out->max_section_nbytes = cursor_length(in);
    out->sections_addr = cursor_address(in);
    out->sections_nbytes = cursor_length(in);
    out->sections_allocated = cursor_length(in);
    TRY(cursor_check(in));
    if (version != 0)
        return FAIL(FSPACE, VERSION, "free-space manager has version %u", version);
    if (out->client != client || !out->address_bits)
        return FAIL(FSPACE, BADVALUE, "free-space manager is of the wrong kind");
    return 0;
}

int
free_list_encode(const struct free_list *list, struct encoder *out)
{
    encoder_bytes(out, "FSHD\0", 5);
    encoder_u8(out, list->client);
    encoder_length(out, list->total_nbytes);
    encoder_length(out, list->section_count);
    encoder_length(out, list->section_count);
    encoder_length(out, 0);
    encoder_u16(out, list->class_count);
    encoder_u16(out, SHRINK_PERCENT);
    encoder_u16(out, EXPAND_PERCENT);
    encoder_u16(out, list->address_bits);
    encoder_length(out, list->max_section_nbytes);
    encoder_address(out, list->sections_addr);
    encoder_length(out, list->sections_nbytes);
    encoder_length(out, list->sections_allocated);
    return encoder_check(out);
}

struct widths {
    size_t count, size, start;
};

static struct widths
widths_of(const struct free_list *list)
{
    return (struct widths){nbytes_to_hold(list->section_count), nbytes_to_hold(list->max_section_nbytes),
                           divide_up(list->address_bits, 8)};
}

int
free_list_sections_decode(const struct free_list *list, haddr_t header, struct cursor *in,
                          int (*visit)(void *data, const struct free_section *section), void *data)
{
    if (!cursor_signature(in, "FSSE"))
        return FAIL(FSPACE, BADVALUE, "wrong free-space section list signature");
    unsigned version = cursor_u8(in);
    if (version != 0)
        return FAIL(FSPACE, VERSION, "free-space section list has version %u", version);
    if (cursor_address(in) != header)
        return FAIL(FSPACE, BADVALUE, "free-space section list belongs to another manager");
    struct widths widths = widths_of(list);
    for (hsize_t left = list->section_count; left;) {
        uint64_t count = cursor_uint(in, widths.count);
        struct free_section section = {.nbytes = cursor_uint(in, widths.size)};
        TRY(cursor_check(in));
        if (!count || count > left || !section.nbytes)
            return FAIL(FSPACE, BADVALUE, "free-space section list disagrees with its manager");
        for (left -= count; count; count--) {
            section.start = cursor_uint(in, widths.start);
            section.type = cursor_u8(in);
            if (list->client == FREE_LIST_OF_HEAP && (section.type == HEAP_FIRST_ROW || section.type == HEAP_INDIRECT))
                cursor_skip(in, widths.start + 6);
            TRY(cursor_check(in));
            if (section.start > UINT64_MAX - section.nbytes)
                return FAIL(FSPACE, OVERFLOW, "a free-space section ends beyond the last address");
            TRY(visit(data, &section));
        }
    }
    return 0;
}

size_t
free_list_sections_bound(const struct free_list *list, struct encoding encoding)
{
    struct widths widths = widths_of(list);
    return 9 + encoding.address_nbytes + list->section_count * (widths.count + widths.size + widths.start + 1);
}

static int
compare_sections(const void *left, const void *right)
{
    const struct free_section *a = left, *b = right;
    return a->nbytes != b->nbytes ? COMPARE(a->nbytes, b->nbytes) : COMPARE(a->start, b->start);
}

int
free_list_sections_encode(const struct free_list *list, haddr_t header, struct free_section *sections,
                          struct encoder *out)
{
    struct widths widths = widths_of(list);
    if (list->section_count)
        qsort(sections, list->section_count, sizeof *sections, compare_sections);
    encoder_bytes(out, "FSSE\0", 5);
    encoder_address(out, header);
    for (size_t i = 0, end = 0; i < list->section_count;) {
        while (end < list->section_count && sections[end].nbytes == sections[i].nbytes)
            end++;
        encoder_uint(out, widths.count, end - i);
        encoder_uint(out, widths.size, sections[i].nbytes);
        for (; i < end; i++) {
            encoder_uint(out, widths.start, sections[i].start);
            encoder_u8(out, sections[i].type);
        }
    }
    return encoder_check(out);
}
