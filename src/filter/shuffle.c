/*
 * The shuffle filter: the first bytes of all elements, then their second bytes, and so on. Bytes after the last whole
 * element stay where they are. Its one value is the element size.
 */
#include "filter/builtin.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2_INLINE static inline __attribute__((always_inline, target("avx2")))

/*
 * Both kernels take 32 elements at a time, 16 in each half of a register. Interleaving the bytes of the first half of
 * the registers with those of the second rotates the bits of each byte's index by one, and separating even from odd
 * bytes rotates them back. A transposition is one such round for each bit of the element size.
 */
AVX2_INLINE void
split_elements(const uint8_t *in, uint8_t *out, size_t count, size_t size)
{
    const __m256i low_bytes = _mm256_set1_epi16(0xff);
    for (size_t i = 0; i + 32 <= count; i += 32) {
        __m256i rows[16], next[16];
#pragma GCC unroll 16
        for (size_t k = 0; k < size; k++)
            rows[k] =
                _mm256_loadu2_m128i((const __m128i *)(in + (i + 16) * size) + k, (const __m128i *)(in + i * size) + k);
#pragma GCC unroll 4
        for (int round = 0; round < __builtin_ctzl(size); round++) {
#pragma GCC unroll 8
            for (size_t k = 0; k < size / 2; k++) {
                __m256i a = rows[2 * k], b = rows[2 * k + 1];
                next[k] = _mm256_packus_epi16(_mm256_and_si256(a, low_bytes), _mm256_and_si256(b, low_bytes));
                next[size / 2 + k] = _mm256_packus_epi16(_mm256_srli_epi16(a, 8), _mm256_srli_epi16(b, 8));
            }
#pragma GCC unroll 16
            for (size_t k = 0; k < size; k++)
                rows[k] = next[k];
        }
#pragma GCC unroll 16
        for (size_t k = 0; k < size; k++)
            _mm256_storeu_si256((__m256i *)(out + k * count + i), rows[k]);
    }
}

AVX2_INLINE void
join_elements(const uint8_t *in, uint8_t *out, size_t count, size_t size)
{
    for (size_t i = 0; i + 32 <= count; i += 32) {
        __m256i rows[16], next[16];
#pragma GCC unroll 16
        for (size_t k = 0; k < size; k++)
            rows[k] = _mm256_loadu_si256((const __m256i *)(in + k * count + i));
#pragma GCC unroll 4
        for (int round = 0; round < __builtin_ctzl(size); round++) {
#pragma GCC unroll 8
            for (size_t k = 0; k < size / 2; k++) {
                next[2 * k] = _mm256_unpacklo_epi8(rows[k], rows[size / 2 + k]);
                next[2 * k + 1] = _mm256_unpackhi_epi8(rows[k], rows[size / 2 + k]);
            }
#pragma GCC unroll 16
            for (size_t k = 0; k < size; k++)
                rows[k] = next[k];
        }
#pragma GCC unroll 16
        for (size_t k = 0; k < size; k++)
            _mm256_storeu2_m128i((__m128i *)(out + (i + 16) * size) + k, (__m128i *)(out + i * size) + k, rows[k]);
    }
}

/* Returns how many elements it has done. */
__attribute__((target("avx2"))) static size_t
transpose_avx2(const uint8_t *in, uint8_t *out, size_t count, size_t size, bool is_reverse)
{
    switch (size) {
#define KERNELS(constant)                                                                                \
    case constant:                                                                                       \
        is_reverse ? join_elements(in, out, count, constant) : split_elements(in, out, count, constant); \
        return count / 32 * 32;
        KERNELS(2)
        KERNELS(4)
        KERNELS(8)
        KERNELS(16)
#undef KERNELS
    default:
        return 0;
    }
}
#endif

static int
transpose(struct pass *pass, bool is_reverse)
{
    enum {
        TILE_NELEMENTS = 256 /* few enough to stay in the cache from one byte to the next */
    };
    if (pass->step->nvalues != 1 || !pass->step->values[0])
        return FAIL(ARGS, BADVALUE, "shuffle needs one element size");
    size_t size = pass->step->values[0], count = pass->in_nbytes / size, done = 0;
    if (size == 1 || count < 2)
        return pass_unchanged(pass);
    const uint8_t *in = pass->in;
    uint8_t *out;
    TRY_POINTER(out = pass_output(pass, pass->in_nbytes));
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        done = transpose_avx2(in, out, count, size, is_reverse);
#endif
    for (; done < count; done += TILE_NELEMENTS) {
        size_t end = MIN(done + TILE_NELEMENTS, count);
        for (size_t k = 0; k < size; k++) {
            if (is_reverse)
#pragma GCC unroll 8
                for (size_t i = done; i < end; i++)
                    out[i * size + k] = in[k * count + i];
            else
#pragma GCC unroll 8
                for (size_t i = done; i < end; i++)
                    out[k * count + i] = in[i * size + k];
        }
    }
    memcpy(out + count * size, in + count * size, pass->in_nbytes % size);
    return 0;
}

static int
shuffle_apply(struct pass *pass)
{
    return transpose(pass, false);
}

static int
shuffle_reverse(struct pass *pass)
{
    return transpose(pass, true);
}

static int
shuffle_prepare(struct filter_step *step, const struct filter_target *target)
{
    return filter_step_set_values(step, 1, &(unsigned){(unsigned)target->type->nbytes});
}

const struct builtin_filter shuffle_filter = {"shuffle", shuffle_apply, shuffle_reverse, shuffle_prepare};
