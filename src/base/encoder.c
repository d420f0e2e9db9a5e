#include "base/encoder.h"

bool
encoder_grow(struct encoder *out, size_t nbytes)
{
    size_t wanted;
    uint8_t *bytes = NULL;
    if (out->grows && !out->failed && !add_overflows(out->nbytes, nbytes, &wanted))
        bytes = memory_resize(out->owns_bytes ? out->bytes : NULL, wanted, 2);
    if (!bytes) {
        out->failed = true;
        return false;
    }
    if (!out->owns_bytes && out->nbytes)
        memcpy(bytes, out->bytes, out->nbytes);
    out->bytes = bytes;
    out->capacity = 2 * wanted;
    out->owns_bytes = true;
    return true;
}
