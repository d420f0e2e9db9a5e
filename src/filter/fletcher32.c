/* The Fletcher32 filter: appends a checksum of the big-endian 16-bit words, stored little-endian. */
#include "filter/builtin.h"

enum {
    CHECKSUM_NBYTES = 4,
    ROW_NBYTES = 16,
    MAX_NROWS = 256 /* before a lane's second sum could overflow */
};

/* Modulo 65535, where a sum that is not zero never becomes zero. */
static uint64_t
reduce(uint64_t sum)
{
    return sum ? (sum - 1) % 65535 + 1 : 0;
}

/*
 * Each of the eight words of a row has sums of its own, which vector instructions keep. The words are summed in the
 * machine's byte order, since modulo 65535 exchanging two bytes is multiplying by 256.
 */
static uint32_t
fletcher32(const uint8_t *bytes, size_t nbytes)
{
    typedef uint32_t lanes __attribute__((vector_size(ROW_NBYTES)));
    const bool is_little = BYTE_ORDER == LITTLE_ENDIAN;
    uint64_t first = 0, second = 0;
    while (nbytes >= ROW_NBYTES) {
        size_t nrows = MIN(nbytes / ROW_NBYTES, MAX_NROWS);
        lanes sums[2] = {{0}}, totals[2] = {{0}};
        for (size_t i = 0; i < nrows; i++, bytes += ROW_NBYTES, nbytes -= ROW_NBYTES) {
            lanes row;
            memcpy(&row, bytes, sizeof row);
            totals[!is_little] += sums[!is_little] += row & 0xffff;
            totals[is_little] += sums[is_little] += row >> 16;
        }
        second += 8 * nrows * first;
        for (unsigned word = 0; word < 8; word++) {
            uint64_t sum = sums[word % 2][word / 2], total = totals[word % 2][word / 2], scale = is_little ? 256 : 1;
            first += scale * sum;
            second += scale * (8 * total - word * sum);
        }
        first = reduce(first);
        second = reduce(second);
    }
    for (size_t i = 0; i < nbytes; i += 2)
        second += first += (unsigned)bytes[i] << 8 | (i + 1 < nbytes ? bytes[i + 1] : 0);
    return (uint32_t)(reduce(second) << 16 | reduce(first));
}

static int
fletcher32_apply(struct pass *pass)
{
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, pass->in_nbytes + CHECKSUM_NBYTES));
    store_uint(mempcpy(out, pass->in, pass->in_nbytes), CHECKSUM_NBYTES, fletcher32(pass->in, pass->in_nbytes));
    return 0;
}

static int
fletcher32_reverse(struct pass *pass)
{
    if (pass->in_nbytes < CHECKSUM_NBYTES)
        return FAIL(STORAGE, READERROR, "the chunk is too short to have a Fletcher32 checksum");
    pass->out = pass->in;
    pass->out_nbytes = pass->in_nbytes - CHECKSUM_NBYTES;
    if (pass->skip_checksums)
        return 0;
    uint64_t stored = load_uint(pass->in + pass->out_nbytes, CHECKSUM_NBYTES);
    uint32_t sum = fletcher32(pass->in, pass->out_nbytes);
    /* Before HDF5 1.6.3, little-endian machines summed the words in their own order. */
    uint32_t old_sum = (sum & 0x00ff00ff) << 8 | (sum >> 8 & 0x00ff00ff);
    return stored == sum || stored == old_sum ? 0
                                              : FAIL(STORAGE, READERROR, "data error detected by Fletcher32 checksum");
}

const struct builtin_filter fletcher32_filter = {"fletcher32", fletcher32_apply, fletcher32_reverse, NULL};
