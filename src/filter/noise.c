#include "filter/noise.h"

#include "base/cursor.h"

enum {
    SEGMENT_NBYTES = 4096,
    WINDOW_NBYTES = 32768, /* how far back deflate can refer */
    NANCHORS = 1024,
    ANCHOR_NBYTES = 4
};

/*
 * Whether two of the bytes are equal at most 4% more often than by chance. That bounds the entropy from below, at 7.94
 * bits, and random bytes miss it once in millions of segments.
 */
static bool
is_evenly_spread(const uint8_t *segment)
{
    uint16_t counts[2][256] = {{0}};
    for (size_t i = 0; i < SEGMENT_NBYTES; i += 2) {
        counts[0][segment[i]]++;
        counts[1][segment[i + 1]]++;
    }
    uint32_t npairs = 0;
    for (size_t value = 0; value < 256; value++) {
        uint32_t count = (uint32_t)counts[0][value] + counts[1][value];
        npairs += count * count - count;
    }
    return npairs <= SEGMENT_NBYTES * (SEGMENT_NBYTES - 1) / 256 * 104 / 100;
}

/*
 * Repeats are sampled where a byte is zero, which a copy has in the same places as its original. So about 256 repeated
 * bytes pass unnoticed, once: the prefix ends before the first original that is found.
 */
size_t
noise_prefix(const uint8_t *bytes, size_t nbytes)
{
    if (nbytes < 4 * SEGMENT_NBYTES || !is_evenly_spread(bytes))
        return 0;
    struct {
        uint32_t word;
        size_t place;
    } anchors[NANCHORS] = {{0}};
    size_t prefix = SEGMENT_NBYTES, limit = nbytes - ANCHOR_NBYTES;
    bool is_growing = true;
    for (size_t at = 0;; at++) {
        const uint8_t *zero = memchr(bytes + at, 0, limit - MIN(at, limit));
        at = zero ? (size_t)(zero - bytes) : nbytes;
        while (is_growing && prefix <= at) {
            is_growing = prefix + SEGMENT_NBYTES <= nbytes && is_evenly_spread(bytes + prefix);
            prefix += is_growing ? SEGMENT_NBYTES : 0;
        }
        if (!zero || !prefix || at >= prefix + WINDOW_NBYTES)
            return prefix;
        uint32_t word = (uint32_t)load_uint(zero, ANCHOR_NBYTES) | 1,
                 slot = word * 0x9e3779b1u / (UINT32_MAX / NANCHORS + 1);
        if (anchors[slot].word == word && at - anchors[slot].place <= WINDOW_NBYTES) {
            prefix = MIN(prefix, anchors[slot].place / SEGMENT_NBYTES * SEGMENT_NBYTES);
            is_growing = false;
            /* What follows the noise may be all zeros. */
            at += 64;
        } else {
            anchors[slot].word = word;
            anchors[slot].place = at;
        }
    }
}
