/* Moving the bytes of elements: the first and last step of most conversions, and all there is to many. */
#include "type/kernels.h"

/* With a constant width each element takes one load and one store, or two that overlap for the sizes between. */
static inline __attribute__((always_inline)) void
copy_each(struct batch batch, size_t nbytes, size_t width)
{
    const uint8_t *restrict source = batch.source;
    uint8_t *restrict target = batch.target;
    if (nbytes == width) {
#pragma GCC unroll 4
        for (size_t i = 0; i < batch.count; i++)
            memcpy(target + i * batch.target_stride, source + i * batch.source_stride, width);
        return;
    }
    for (size_t i = 0; i < batch.count; i++, source += batch.source_stride, target += batch.target_stride) {
        memcpy(target, source, width);
        memcpy(target + nbytes - width, source + nbytes - width, width);
    }
}

void
batch_copy(struct batch batch, size_t nbytes)
{
    if (batch.source_stride == nbytes && batch.target_stride == nbytes)
        memcpy(batch.target, batch.source, batch.count * nbytes);
    else if (nbytes > 64)
        BATCH_EACH(batch)
    memcpy(target, source, nbytes);
    else if (nbytes >= 32) copy_each(batch, nbytes, 32);
    else if (nbytes >= 16) copy_each(batch, nbytes, 16);
    else if (nbytes >= 8) copy_each(batch, nbytes, 8);
    else if (nbytes >= 4) copy_each(batch, nbytes, 4);
    else if (nbytes >= 2) copy_each(batch, nbytes, 2);
    else copy_each(batch, nbytes, 1);
}

#define REVERSE_EACH(nbits, source_stride, target_stride)            \
    _Pragma("GCC unroll 4") for (size_t i = 0; i < batch.count; i++) \
    {                                                                \
        uint##nbits##_t value;                                       \
        memcpy(&value, source + i * (source_stride), sizeof value);  \
        value = __builtin_bswap##nbits(value);                       \
        memcpy(target + i * (target_stride), &value, sizeof value);  \
    }

#define REVERSE_WORDS(source_stride, target_stride)          \
    const uint8_t *restrict source = batch.source;           \
    uint8_t *restrict target = batch.target;                 \
    if (nbytes == 2)                                         \
        REVERSE_EACH(16, source_stride(2), target_stride(2)) \
    else if (nbytes == 4)                                    \
        REVERSE_EACH(32, source_stride(4), target_stride(4)) \
    else                                                     \
        REVERSE_EACH(64, source_stride(8), target_stride(8))

#define PACKED(width)        width
#define SOURCE_STRIDE(width) batch.source_stride
#define TARGET_STRIDE(width) batch.target_stride

VECTORISED_WIDE static void
reverse_packed(struct batch batch, size_t nbytes)
{
    REVERSE_WORDS(PACKED, PACKED)
}

static void
reverse_strided(struct batch batch, size_t nbytes)
{
    REVERSE_WORDS(SOURCE_STRIDE, TARGET_STRIDE)
}

void
batch_reverse(struct batch batch, size_t nbytes)
{
    if (nbytes != 2 && nbytes != 4 && nbytes != 8) {
        BATCH_EACH(batch)
        for (size_t i = 0; i < nbytes; i++)
            target[i] = source[nbytes - 1 - i];
    } else if (batch.source_stride == nbytes && batch.target_stride == nbytes && HAS_WIDE_VECTORS()) {
        reverse_packed(batch, nbytes);
    } else {
        reverse_strided(batch, nbytes);
    }
}
