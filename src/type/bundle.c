/* A blob's ID is its offset plus one, in 8 bytes, and its size in 4. */
#include "type/bundle.h"

#include "type/conversion.h"

enum {
    BUNDLE_VERSION = 1
};

struct blobs {
    struct buffer written;
    struct cursor stored;
    size_t nunread; /* a blob has one owner, so nothing decodes to more than it took */
};

static void
blobs_release(struct blobs *blobs)
{
    buffer_release(&blobs->written);
}

static int
damaged(void)
{
    return FAIL(DATATYPE, CANTDECODE, "an encoded variable-length value or reference is damaged");
}

static int
put(void *data, const void *bytes, size_t nbytes, uint8_t *id)
{
    struct blobs *blobs = data;
    if (nbytes > UINT32_MAX)
        return FAIL(DATATYPE, BADRANGE, "a variable-length value of %zu bytes is too large to encode", nbytes);
    store_uint(id, 8, blobs->written.nbytes + 1);
    store_uint(id + 8, 4, nbytes);
    return buffer_append(&blobs->written, bytes, nbytes);
}

static int
get(void *data, const uint8_t *id, struct buffer *out)
{
    struct blobs *blobs = data;
    struct cursor in = blobs->stored;
    const size_t nbytes = load_uint(id + 8, 4);
    cursor_skip(&in, load_uint(id, 8) - 1);
    const struct cursor blob = cursor_slice(&in, nbytes);
    if (blob.overrun || nbytes > blobs->nunread)
        return damaged();
    blobs->nunread -= nbytes;
    out->nbytes = 0;
    return buffer_append(out, blob.at, nbytes);
}

static int
is_same_file(void *file UNUSED, hid_t location_id UNUSED)
{
    return 0;
}

static hid_t
no_file_id(void *file UNUSED)
{
    return damaged();
}

static int
convert(struct blobs *blobs, const struct type *from, const void *source, const struct type *to, void *target)
{
    const struct type_file file = {
        .blobs = blobs, .blob_put = put, .blob_get = get, .file_id = no_file_id, .is_same_file = is_same_file};
    struct conversion *conversion = conversion_find(from, to);
    TRY_POINTER(conversion);
    int status = conversion_run(conversion, &(struct conversion_context){&file, &file, .dxpl_id = H5P_DEFAULT}, source,
                                target, 1);
    conversion_drop(conversion);
    return status;
}

int
bundle_encode(const struct type *type, const void *element, struct encoder *out)
{
    AUTO_TYPE struct type *form = type_in_file(type, ENCODING_PLAIN);
    AUTO_FREE void *stored = form ? memory_zeroed(1, form->nbytes) : NULL;
    TRY_POINTER(stored);
    AUTO(blobs) blobs = {0};
    TRY(convert(&blobs, type, element, form, stored));
    encoder_u8(out, BUNDLE_VERSION);
    encoder_bytes(out, stored, form->nbytes);
    encoder_bytes(out, blobs.written.bytes, blobs.written.nbytes);
    return encoder_check(out);
}

int
bundle_decode(struct cursor *in, const struct type *type, void *element)
{
    AUTO_TYPE struct type *form = type_in_file(type, ENCODING_PLAIN);
    TRY_POINTER(form);
    const unsigned version = cursor_u8(in);
    const struct cursor stored = cursor_slice(in, form->nbytes);
    if (stored.overrun)
        return damaged();
    if (version != BUNDLE_VERSION)
        return FAIL(DATATYPE, VERSION, "an encoded variable-length value or reference has version %u", version);
    struct blobs blobs = {.nunread = cursor_left(in)};
    blobs.stored = cursor_slice(in, blobs.nunread);
    return convert(&blobs, form, stored.at, type, element);
}
