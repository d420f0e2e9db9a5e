/* Gives changed bytes of a file their checksums back, so that a reader gets as far as decoding them. */
#ifndef TEST_DAMAGE_CHECKSUMS_H
#define TEST_DAMAGE_CHECKSUMS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum {
    SUMMED_MAX_NBYTES = 2200
};

static inline uint32_t
word_at(const uint8_t *bytes, size_t nbytes)
{
    uint32_t word = 0;
    for (size_t i = nbytes < 4 ? nbytes : 4; i--;)
        word = word << 8 | bytes[i];
    return word;
}

static inline uint32_t
rotated(uint32_t word, int nbits)
{
    return word << nbits | word >> (32 - nbits);
}

/* Jenkins's lookup3, written apart from the library's. */
static inline uint32_t
metadata_checksum(const uint8_t *bytes, size_t nbytes)
{
    static const int mixing[] = {4, 6, 8, 16, 19, 4}, ending[] = {14, 11, 25, 16, 4, 14, 24};
    uint32_t start = 0xdeadbeef + (uint32_t)nbytes, state[3] = {start, start, start};
    for (;; bytes += 12, nbytes -= 12) {
        for (size_t i = 0; i < 3 && 4 * i < nbytes; i++)
            state[i] += word_at(bytes + 4 * i, nbytes - 4 * i);
        if (nbytes <= 12)
            break;
        for (int i = 0; i < 6; i++) {
            state[i % 3] = (state[i % 3] - state[(i + 2) % 3]) ^ rotated(state[(i + 2) % 3], mixing[i]);
            state[(i + 2) % 3] += state[(i + 1) % 3];
        }
    }
    for (int i = 0; i < 7; i++)
        state[(i + 2) % 3] = (state[(i + 2) % 3] ^ state[(i + 1) % 3]) - rotated(state[(i + 1) % 3], ending[i]);
    return state[2];
}

static inline void
checksum_put(uint8_t *at, uint32_t checksum)
{
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(checksum >> 8 * i);
}

static inline bool
starts_summed_structure(const uint8_t *bytes)
{
    static const char signatures[] = "\x89HDFOHDROCHKBTHDBTINBTLFFRHPFHIBFHDBFSHDFSSESMTBSMLIFAHDFADBEAHDEAIBEASBEADB";
    for (size_t i = 0; i + 4 < sizeof signatures; i += 4)
        if (bytes[0] == (uint8_t)signatures[i] && memcmp(bytes, signatures + i, 4) == 0)
            return true;
    return false;
}

/* A heap's direct block has its checksum in its head, and is summed with zeros there. */
static inline uint32_t
direct_block_checksum(const uint8_t *bytes, size_t nbytes, size_t offset)
{
    uint8_t copy[SUMMED_MAX_NBYTES];
    memcpy(copy, bytes, nbytes);
    checksum_put(copy + offset, 0);
    return metadata_checksum(copy, nbytes);
}

/* Finds a structure's extent by trying sizes on the old bytes, and sums the new ones. */
static inline void
structure_repair(const uint8_t *old, uint8_t *changed, size_t left)
{
    left = left < SUMMED_MAX_NBYTES ? left : SUMMED_MAX_NBYTES;
    if (memcmp(old, "FHDB", 4) == 0) {
        for (size_t nbytes = 512; nbytes <= left; nbytes *= 2)
            for (size_t offset = 11; offset <= 18; offset++)
                if (direct_block_checksum(old, nbytes, offset) == word_at(old + offset, 4))
                    checksum_put(changed + offset, direct_block_checksum(changed, nbytes, offset));
        return;
    }
    for (size_t nbytes = 4; nbytes + 4 <= left; nbytes++) {
        uint32_t stored = word_at(old + nbytes, 4);
        if (stored > 0xffff && stored != UINT32_MAX && metadata_checksum(old, nbytes) == stored) {
            checksum_put(changed + nbytes, metadata_checksum(changed, nbytes));
            return;
        }
    }
}

/* Repairs the structures in which the changed bytes differ from the old, which had right checksums. */
static inline void
checksums_repair(const uint8_t *old, uint8_t *changed, size_t nbytes)
{
    bool differs = false;
    for (size_t at = nbytes; at--;) {
        differs |= old[at] != changed[at];
        if (differs && nbytes - at >= 4 && starts_summed_structure(old + at)) {
            structure_repair(old + at, changed + at, nbytes - at);
            differs = false;
        }
    }
}

#endif
