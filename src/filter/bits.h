/*
 * Streams of numbers of any width up to 64 bits, most significant bit first, as n-bit and scale-offset store them. A
 * reader yields zeros past its end, so damaged input cannot lead it out of bounds.
 */
#ifndef FILTER_BITS_H
#define FILTER_BITS_H

#include "base/encoder.h"

enum {
    BITS_SLACK_NBYTES = 8 /* a writer needs this much room beyond its stream */
};

static inline uint64_t
low_bits(unsigned nbits)
{
    return nbits < 64 ? ((uint64_t)1 << nbits) - 1 : UINT64_MAX;
}

/* A number of 1 to 8 bytes in either order. */
static inline uint64_t
load_ordered(const uint8_t *bytes, size_t nbytes, bool is_big_endian)
{
    uint64_t value = load_uint(bytes, nbytes);
    return is_big_endian ? __builtin_bswap64(value) >> (64 - 8 * nbytes) : value;
}

static inline void
store_ordered(uint8_t *bytes, size_t nbytes, bool is_big_endian, uint64_t value)
{
    store_uint(bytes, nbytes, is_big_endian ? __builtin_bswap64(value) >> (64 - 8 * nbytes) : value);
}

/* After each write, the byte at "at" holds the pending bits and then zeros. */
struct bit_writer {
    uint8_t *at;
    uint64_t pending; /* at the top */
    unsigned npending;
};

static inline void
bits_put_short(struct bit_writer *writer, uint64_t value, unsigned nbits)
{
    unsigned total = writer->npending + nbits;
    uint64_t word = writer->pending | value << (64 - nbits) >> writer->npending, stored = htobe64(word);
    memcpy(writer->at, &stored, sizeof stored);
    writer->at += total / 8;
    writer->pending = word << (total & ~7u);
    writer->npending = total % 8;
}

/* Writes the low bits of the value, at least one. */
static inline void
bits_put(struct bit_writer *writer, uint64_t value, unsigned nbits)
{
    if (nbits > 56) {
        bits_put_short(writer, value >> 32, nbits - 32);
        nbits = 32;
    }
    bits_put_short(writer, value, nbits);
}

/* Yields zeros beyond the end. */
struct bit_reader {
    const uint8_t *bytes;
    size_t nbytes;
    uint64_t position;
};

static inline uint64_t
bits_get_short(struct bit_reader *reader, unsigned nbits)
{
    size_t at = reader->position / 8;
    uint64_t word = 0;
    if (LIKELY(at + 8 <= reader->nbytes))
        word = load_uint(reader->bytes + at, 8);
    else if (at < reader->nbytes)
        word = load_uint(reader->bytes + at, reader->nbytes - at);
    word = __builtin_bswap64(word) << reader->position % 8;
    reader->position += nbits;
    return word >> (64 - nbits);
}

/* Reads at least one bit. */
static inline uint64_t
bits_get(struct bit_reader *reader, unsigned nbits)
{
    if (nbits <= 56)
        return bits_get_short(reader, nbits);
    uint64_t high = bits_get_short(reader, nbits - 32);
    return high << 32 | bits_get_short(reader, 32);
}

#endif
