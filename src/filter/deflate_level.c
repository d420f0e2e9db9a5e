#include "filter/deflate_level.h"

#include "base/cursor.h"

enum data_kind {
    /* Of up to three bytes that vary. They repeat in threes, which libdeflate's fast levels find only nearby. */
    NARROW_ELEMENTS,
    /* libdeflate's level 1 finds no match of three bytes at all, and loses up to half on regular numbers. */
    WIDE_ELEMENTS,
    /* A deeper search would ignore short matches in the whole chunk if its first plane has few values. */
    SHORT_PLANES,
    LONG_PLANES,
    /* Shuffling has shown much of each number to be noise, so that a missed match matters little. */
    NOISY_PLANES
};

/* By zlib's level. Its level 3 searches further than its level 4. */
static const uint8_t levels[][10] = {
    [NARROW_ELEMENTS] = {0, USE_ZLIB, USE_ZLIB, USE_ZLIB, 3, 5, 6, 7, 8, 9},
    [WIDE_ELEMENTS] = {0, 2, 2, 2, 3, 5, 6, 7, 8, 9},
    [SHORT_PLANES] = {0, 1, 2, 2, 2, 5, 6, 7, 8, 9},
    [LONG_PLANES] = {0, 1, 2, USE_ZLIB, 3, 5, 6, 7, 8, 9},
    [NOISY_PLANES] = {0, 1, 1, 1, 1, 3, 5, 7, 8, 9},
};

/* Whether the first of every four bytes is zero throughout a sample, as in floats that were rounded. */
static bool
has_idle_bytes(const uint8_t *bytes, size_t nbytes)
{
    enum {
        NSAMPLES = 64
    };
    size_t nzeros = 0;
    for (size_t i = 0; i < NSAMPLES && nbytes >= 4; i++)
        nzeros += !bytes[((nbytes / 4 / NSAMPLES) | 1) * i % (nbytes / 4) * 4];
    return nzeros == NSAMPLES;
}

static enum data_kind
kind_of(const struct pass *pass, size_t noise_nbytes)
{
    enum {
        MAX_SHORT_NBYTES = 64 << 10
    };
    const size_t size = pass->element_nbytes;
    if (!pass->is_shuffled)
        return size < 4 || (size == 4 && has_idle_bytes(pass->in, pass->in_nbytes)) ? NARROW_ELEMENTS : WIDE_ELEMENTS;
    if (size > 2 && noise_nbytes > pass->in_nbytes / 5)
        return NOISY_PLANES;
    return pass->in_nbytes <= MAX_SHORT_NBYTES ? SHORT_PLANES : LONG_PLANES;
}

/* Whether it is mostly runs of various values, as labels are. libdeflate's shallow searches lose a third on those. */
static bool
is_mostly_runs(const uint8_t *bytes, size_t nbytes)
{
    enum {
        NSAMPLES = 256,
        SAMPLE_NBYTES = 16
    };
    size_t nruns = 0, nzero_runs = 0;
    if (nbytes < NSAMPLES * SAMPLE_NBYTES)
        return false;
    for (size_t i = 0, step = nbytes / NSAMPLES; i < NSAMPLES; i++) {
        /* Uneven steps, lest they fall in with the data's period. */
        const uint8_t *sample = bytes + i * step + i * 37 % (step - SAMPLE_NBYTES + 1);
        const uint64_t word = load_uint(sample, 8);
        nruns += word == load_uint(sample + 8, 8);
        nzero_runs += !(word | load_uint(sample + 8, 8));
    }
    return nruns >= NSAMPLES * 2 / 3 && nruns < NSAMPLES && nruns - nzero_runs >= NSAMPLES / 64;
}

unsigned
deflate_level(const struct pass *pass, unsigned zlib_level, size_t noise_nbytes)
{
    const unsigned level = levels[kind_of(pass, noise_nbytes)][zlib_level];
    const bool is_shallow = level && level < FIRST_DEEP_LEVEL;
    return is_shallow && !noise_nbytes && is_mostly_runs(pass->in, pass->in_nbytes) ? USE_ZLIB : level;
}
