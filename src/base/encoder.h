/*
 * The cursor's counterpart: writes little-endian fields into memory that is given, or that grows.
 * A failure is sticky, so an encoder writes all its fields and then calls encoder_check once.
 */
#ifndef BASE_ENCODER_H
#define BASE_ENCODER_H

#include "base/cursor.h"

/* Bytes beyond the eighth are zero. */
static inline void
store_uint(uint8_t *bytes, size_t nbytes, uint64_t value)
{
    uint64_t little = htole64(value);
    if (nbytes == 8) {
        memcpy(bytes, &little, 8);
    } else if (nbytes == 4) {
        memcpy(bytes, &little, 4);
    } else {
        for (size_t i = 0; i < nbytes; i++, value >>= 8)
            bytes[i] = (uint8_t)value;
    }
}

static inline void
store_address(uint8_t *bytes, size_t nbytes, haddr_t address)
{
    if (address == HADDR_UNDEF)
        memset(bytes, 0xff, nbytes);
    else
        store_uint(bytes, nbytes, address);
}

struct encoder {
    uint8_t *bytes;
    size_t nbytes, capacity;
    struct encoding encoding;
    bool grows, owns_bytes, failed;
};

/* Declares an encoder that starts on the stack, moves to the heap if it must, and is released at scope exit. */
#define GROWING_ENCODER(name, file_encoding) \
    uint8_t name##_start[512];               \
    AUTO(encoder) name = {                   \
        .bytes = name##_start, .capacity = sizeof name##_start, .encoding = (file_encoding), .grows = true}

/* An encoder over fixed memory, such as a block. It needs no release. */
static inline struct encoder
encoder_over(void *bytes, size_t capacity, struct encoding encoding)
{
    return (struct encoder){.bytes = bytes, .capacity = capacity, .encoding = encoding};
}

static inline void
encoder_release(struct encoder *out)
{
    if (out->owns_bytes)
        free(out->bytes);
}

bool encoder_grow(struct encoder *out, size_t nbytes);

/* Room for the next bytes, valid until the next write; NULL after a failure. */
static inline uint8_t *
encoder_claim(struct encoder *out, size_t nbytes)
{
    if (UNLIKELY(nbytes > out->capacity - out->nbytes) && !encoder_grow(out, nbytes))
        return NULL;
    out->nbytes += nbytes;
    return out->bytes + out->nbytes - nbytes;
}

static inline void
encoder_bytes(struct encoder *out, const void *bytes, size_t nbytes)
{
    uint8_t *room = encoder_claim(out, nbytes);
    if (room && nbytes)
        memcpy(room, bytes, nbytes);
}

static inline void
encoder_zeros(struct encoder *out, size_t nbytes)
{
    uint8_t *room = encoder_claim(out, nbytes);
    if (room)
        memset(room, 0, nbytes);
}

/* With its terminator. */
static inline void
encoder_string(struct encoder *out, const char *text)
{
    encoder_bytes(out, text, strlen(text) + 1);
}

static inline void
encoder_uint(struct encoder *out, size_t nbytes, uint64_t value)
{
    uint8_t *room = encoder_claim(out, nbytes);
    if (room)
        store_uint(room, nbytes, value);
}

#define encoder_u8(out, value)  encoder_uint(out, 1, value)
#define encoder_u16(out, value) encoder_uint(out, 2, value)
#define encoder_u32(out, value) encoder_uint(out, 4, value)
#define encoder_u64(out, value) encoder_uint(out, 8, value)

static inline void
encoder_address(struct encoder *out, haddr_t address)
{
    uint8_t *room = encoder_claim(out, out->encoding.address_nbytes);
    if (room)
        store_address(room, out->encoding.address_nbytes, address);
}

static inline void
encoder_length(struct encoder *out, uint64_t length)
{
    encoder_uint(out, out->encoding.length_nbytes, length);
}

static inline int
encoder_check(const struct encoder *out)
{
    return out->failed ? FAIL(OHDR, CANTENCODE, "no room to encode a structure") : 0;
}

#endif
