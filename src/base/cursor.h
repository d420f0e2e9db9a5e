/*
 * The one way to read untrusted bytes. All numbers are little-endian.
 *
 * A read past the end yields zero and marks the cursor, so a decoder reads like the specification's table and calls
 * cursor_check before a value sizes memory or a loop.
 */
#ifndef BASE_CURSOR_H
#define BASE_CURSOR_H

#include <endian.h>

#include "base/base.h"

/* How one file spells addresses and lengths, and between which releases' formats its writers choose. */
struct encoding {
    uint8_t address_nbytes, length_nbytes;
    H5F_libver_t oldest, newest;
};

/* For encodings that are not part of a file, such as H5Tencode's. */
#define ENCODING_PLAIN ((struct encoding){8, 8, H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST})

/* A number of any width, from bytes known to be there. Bytes beyond the eighth are ignored. */
static inline uint64_t
load_uint(const uint8_t *bytes, size_t nbytes)
{
    uint64_t value = 0;
    if (nbytes >= 8) {
        memcpy(&value, bytes, 8);
        return le64toh(value);
    }
    if (nbytes == 4) {
        uint32_t word;
        memcpy(&word, bytes, 4);
        return le32toh(word);
    }
    while (nbytes--)
        value = value << 8 | bytes[nbytes];
    return value;
}

/* As load_uint, with all ones in any width meaning HADDR_UNDEF. */
static inline haddr_t
load_address(const uint8_t *bytes, size_t nbytes)
{
    uint64_t value = load_uint(bytes, nbytes);
    return nbytes < 8 && value == ((uint64_t)1 << 8 * nbytes) - 1 ? HADDR_UNDEF : value;
}

struct cursor {
    const uint8_t *at, *end;
    uint8_t address_nbytes, length_nbytes;
    bool overrun;
};

static inline struct cursor
cursor_over(const void *bytes, size_t nbytes, struct encoding encoding)
{
    return (struct cursor){bytes, (const uint8_t *)bytes + nbytes, encoding.address_nbytes, encoding.length_nbytes,
                           false};
}

static inline size_t
cursor_left(const struct cursor *in)
{
    return (size_t)(in->end - in->at);
}

/* Whether count items of that size can still follow. */
static inline bool
cursor_holds(const struct cursor *in, uint64_t count, uint64_t item_nbytes)
{
    uint64_t nbytes;
    return !multiply_overflows(count, item_nbytes, &nbytes) && nbytes <= cursor_left(in);
}

/* Steps over the bytes and returns where they start, or NULL if they are not all there. */
static inline const uint8_t *
cursor_bytes(struct cursor *in, uint64_t nbytes)
{
    if (UNLIKELY(nbytes > cursor_left(in))) {
        in->at = in->end;
        in->overrun = true;
        return NULL;
    }
    in->at += nbytes;
    return in->at - nbytes;
}

static inline void
cursor_skip(struct cursor *in, uint64_t nbytes)
{
    cursor_bytes(in, nbytes);
}

/* Steps over the bytes and returns a cursor confined to them. */
static inline struct cursor
cursor_slice(struct cursor *in, uint64_t nbytes)
{
    struct cursor slice = *in;
    cursor_skip(in, nbytes);
    slice.end = in->overrun ? slice.at : in->at;
    slice.overrun = in->overrun;
    return slice;
}

static inline uint64_t
cursor_uint(struct cursor *in, size_t nbytes)
{
    const uint8_t *bytes = cursor_bytes(in, nbytes);
    return bytes ? load_uint(bytes, nbytes) : 0;
}

static inline uint8_t
cursor_u8(struct cursor *in)
{
    return (uint8_t)cursor_uint(in, 1);
}

static inline uint16_t
cursor_u16(struct cursor *in)
{
    return (uint16_t)cursor_uint(in, 2);
}

static inline uint32_t
cursor_u32(struct cursor *in)
{
    return (uint32_t)cursor_uint(in, 4);
}

static inline uint64_t
cursor_u64(struct cursor *in)
{
    return cursor_uint(in, 8);
}

static inline haddr_t
cursor_address(struct cursor *in)
{
    const uint8_t *bytes = cursor_bytes(in, in->address_nbytes);
    return bytes ? load_address(bytes, in->address_nbytes) : HADDR_UNDEF;
}

static inline uint64_t
cursor_length(struct cursor *in)
{
    return cursor_uint(in, in->length_nbytes);
}

/* Steps over a terminated string and returns it; "" if the terminator is missing. */
static inline const char *
cursor_string(struct cursor *in)
{
    const char *text =
        (const char *)cursor_bytes(in, cursor_left(in) ? strnlen((const char *)in->at, cursor_left(in)) + 1 : 1);
    return text ? text : "";
}

/* Steps over a four-letter signature and says whether it is the expected one. */
static inline bool
cursor_signature(struct cursor *in, const char *expected)
{
    const uint8_t *bytes = cursor_bytes(in, 4);
    return bytes && memcmp(bytes, expected, 4) == 0;
}

static inline int
cursor_check(const struct cursor *in)
{
    return in->overrun ? FAIL(OHDR, OVERFLOW, "an encoded structure ends before its last field") : 0;
}

#endif
