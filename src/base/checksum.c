#include "base/checksum.h"

#include "base/cursor.h"

static inline uint32_t
rotate(uint32_t word, unsigned nbits)
{
    return word << nbits | word >> (32 - nbits);
}

static inline void
absorb(uint32_t state[3], const uint8_t *twelve)
{
    for (size_t i = 0; i < 3; i++)
        state[i] += (uint32_t)load_uint(twelve + 4 * i, 4);
}

uint32_t
checksum_lookup3(const void *bytes, size_t nbytes, uint32_t seed)
{
    static const unsigned mix_rotations[] = {4, 6, 8, 16, 19, 4}, final_rotations[] = {14, 11, 25, 16, 4, 14, 24};
    const uint32_t start = 0xdeadbeef + (uint32_t)nbytes + seed;
    uint32_t state[3] = {start, start, start};
    const uint8_t *at = bytes;
    if (!nbytes)
        return start;
    for (; nbytes > 12; nbytes -= 12, at += 12) {
        absorb(state, at);
#pragma GCC unroll 6
        for (unsigned i = 0; i < 6; i++) {
            uint32_t *previous = &state[(i + 2) % 3];
            state[i % 3] = (state[i % 3] - *previous) ^ rotate(*previous, mix_rotations[i]);
            *previous += state[(i + 1) % 3];
        }
    }
    uint8_t last[12] = {0};
    absorb(state, memcpy(last, at, nbytes));
#pragma GCC unroll 7
    for (unsigned i = 0; i < 7; i++) {
        uint32_t previous = state[(i + 1) % 3];
        state[(i + 2) % 3] = (state[(i + 2) % 3] ^ previous) - rotate(previous, final_rotations[i]);
    }
    return state[2];
}
