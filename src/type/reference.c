/* Format specification VIII.B. A region has its length and rank before it, and a name its length in two bytes. */
#include "type/reference.h"

enum {
    FLAG_EXTERNAL = 1
};

int
reference_set_location(struct reference *reference, hid_t file_id)
{
    TRY(id_retain(file_id, ID_APPLICATION));
    hid_t before = reference->location_id;
    reference->location_id = file_id;
    return before > 0 && id_release(before, ID_APPLICATION) < 0 ? -1 : 0;
}

int
reference_clear(struct reference *reference)
{
    hid_t location_id = reference->location_id;
    free(reference->file_name);
    free(reference->attribute_name);
    free(reference->region);
    memset(reference, 0, sizeof *reference);
    /* A strong close of the file may have ended the ID already. */
    return id_entry(location_id) && id_release(location_id, ID_APPLICATION) < 0 ? -1 : 0;
}

/* Leaves a half-made reference null. */
static int
abandon(struct reference *reference)
{
    reference_clear(reference);
    return -1;
}

int
reference_copy(const struct reference *reference, struct reference *out)
{
    const struct reference from = *reference;
    *out = from;
    out->location_id = 0;
    out->file_name = out->attribute_name = NULL;
    out->region = NULL;
    if ((from.file_name && !(out->file_name = string_duplicate(from.file_name))) ||
        (from.attribute_name && !(out->attribute_name = string_duplicate(from.attribute_name))) ||
        (from.region && !(out->region = memory_duplicate(from.region, from.region_nbytes))) ||
        (from.location_id > 0 && reference_set_location(out, from.location_id) < 0))
        return abandon(out);
    return 0;
}

static bool
same_name(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

bool
reference_equal(const struct reference *a, const struct reference *b)
{
    return a->kind == b->kind && a->token_nbytes == b->token_nbytes &&
           memcmp(&a->token, &b->token, MIN(a->token_nbytes, sizeof a->token)) == 0 &&
           same_name(a->file_name, b->file_name) && same_name(a->attribute_name, b->attribute_name) &&
           a->region_nbytes == b->region_nbytes && (!a->region || memcmp(a->region, b->region, a->region_nbytes) == 0);
}

static int
encode_name(struct encoder *out, const char *name)
{
    size_t length = strlen(name);
    if (length > UINT16_MAX)
        return FAIL(REFERENCE, CANTENCODE, "a name in a reference is longer than %d bytes", UINT16_MAX);
    encoder_u16(out, length);
    encoder_bytes(out, name, length);
    return 0;
}

static int
check_header(int kind, size_t token_nbytes)
{
    if (kind < H5R_OBJECT2 || kind > H5R_ATTR || token_nbytes > sizeof(H5O_token_t))
        return FAIL(REFERENCE, BADVALUE, "not a valid reference");
    return 0;
}

int
reference_encode(const struct reference *reference, const char *file_name, struct encoder *out)
{
    TRY(check_header(reference->kind, reference->token_nbytes));
    encoder_u8(out, (uint8_t)reference->kind);
    encoder_u8(out, file_name ? FLAG_EXTERNAL : 0);
    encoder_u8(out, reference->token_nbytes);
    encoder_bytes(out, &reference->token, reference->token_nbytes);
    if (file_name)
        TRY(encode_name(out, file_name));
    if (reference->kind == H5R_DATASET_REGION2) {
        encoder_u32(out, reference->region_nbytes);
        encoder_u32(out, reference->region_rank);
        encoder_bytes(out, reference->region, reference->region_nbytes);
    }
    if (reference->kind == H5R_ATTR)
        TRY(encode_name(out, reference->attribute_name));
    return encoder_check(out);
}

static char *
decode_name(struct cursor *in)
{
    size_t length = cursor_u16(in);
    const char *name = (const char *)cursor_bytes(in, length);
    return cursor_check(in) < 0 ? NULL : string_duplicate_n(name, length);
}

static int
decode_region(struct cursor *in, struct reference *out)
{
    out->region_nbytes = cursor_u32(in);
    uint32_t rank = cursor_u32(in);
    const uint8_t *region = cursor_bytes(in, out->region_nbytes);
    TRY(cursor_check(in));
    if (rank > H5S_MAX_RANK)
        return FAIL(REFERENCE, BADVALUE, "a referenced region has rank %" PRIu32, rank);
    out->region_rank = (uint8_t)rank;
    TRY_POINTER(out->region = memory_duplicate(region, out->region_nbytes));
    return 0;
}

int
reference_decode(struct cursor *in, struct reference *out)
{
    memset(out, 0, sizeof *out);
    unsigned kind = cursor_u8(in);
    unsigned flags = cursor_u8(in);
    uint8_t token_nbytes = cursor_u8(in);
    const uint8_t *token = cursor_bytes(in, token_nbytes);
    TRY(cursor_check(in));
    TRY(check_header((int)kind, token_nbytes));
    out->kind = (int8_t)kind;
    out->token_nbytes = token_nbytes;
    memcpy(&out->token, token, token_nbytes);
    if ((flags & FLAG_EXTERNAL && !(out->file_name = decode_name(in))) ||
        (kind == H5R_DATASET_REGION2 && decode_region(in, out) < 0) ||
        (kind == H5R_ATTR && !(out->attribute_name = decode_name(in))))
        return abandon(out);
    return 0;
}
