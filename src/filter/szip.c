/*
 * The szip filter, through libaec: the size of the chunk in 4 bytes, then the coded stream.
 * Its values are the options, the pixels of a block, the bits of a pixel and the pixels of a scanline.
 */
#include "filter/builtin.h"

#ifdef H5_HAVE_FILTER_SZIP
#include <szlib.h>

enum {
    PREFIX_NBYTES = 4
};

static int
read_parameters(const struct filter_step *step, SZ_com_t *out)
{
    const unsigned *values = step->values;
    if (step->nvalues != H5Z_SZIP_TOTAL_NPARMS)
        return FAIL(ARGS, BADVALUE, "szip needs %d values", H5Z_SZIP_TOTAL_NPARMS);
    unsigned block = values[H5Z_SZIP_PARM_PPB], nbits = values[H5Z_SZIP_PARM_BPP], line = values[H5Z_SZIP_PARM_PPS];
    if (!block || block % 2 || block > SZ_MAX_PIXELS_PER_BLOCK || !nbits || (nbits > 32 && nbits != 64) || !line ||
        line > SZ_MAX_PIXELS_PER_SCANLINE)
        return FAIL(ARGS, BADVALUE, "szip cannot code pixels of %u bits in blocks of %u and lines of %u", nbits, block,
                    line);
    *out = (SZ_com_t){.options_mask = (int)values[H5Z_SZIP_PARM_MASK],
                      .bits_per_pixel = (int)nbits,
                      .pixels_per_block = (int)block,
                      .pixels_per_scanline = (int)line};
    return 0;
}

/* libaec ignores bytes after the last whole pixel, which an earlier filter may have left. */
static int
check_whole_pixels(const SZ_com_t *parameters, size_t nbytes)
{
    int nbits = parameters->bits_per_pixel;
    size_t pixel_nbytes = nbits > 32 ? 8 : nbits > 16 ? 4 : nbits > 8 ? 2 : 1;
    return nbytes % pixel_nbytes || nbytes > UINT32_MAX
               ? FAIL(PLINE, BADVALUE, "szip cannot code %zu bytes as pixels of %d bits", nbytes, nbits)
               : 0;
}

static int
szip_apply(struct pass *pass)
{
    SZ_com_t parameters;
    uint8_t *out;
    size_t nbytes = pass->in_nbytes;
    TRY(read_parameters(pass->step, &parameters));
    TRY(check_whole_pixels(&parameters, nbytes));
    TRY_POINTER(out = pass_output(pass, PREFIX_NBYTES + nbytes));
    store_uint(out, PREFIX_NBYTES, nbytes);
    if (SZ_BufftoBuffCompress(out + PREFIX_NBYTES, &nbytes, pass->in, pass->in_nbytes, &parameters) != SZ_OK)
        return FAIL(PLINE, CANTFILTER, "szip cannot make the chunk smaller");
    pass->out_nbytes = PREFIX_NBYTES + nbytes;
    return 0;
}

static int
szip_reverse(struct pass *pass)
{
    SZ_com_t parameters;
    uint8_t *out;
    TRY(read_parameters(pass->step, &parameters));
    if (pass->in_nbytes < PREFIX_NBYTES)
        return FAIL(PLINE, READERROR, "the chunk is too short for szip");
    TRY_POINTER(out = pass_output(pass, load_uint(pass->in, PREFIX_NBYTES)));
    if (SZ_BufftoBuffDecompress(out, &pass->out_nbytes, pass->in + PREFIX_NBYTES, pass->in_nbytes - PREFIX_NBYTES,
                                &parameters) != SZ_OK)
        return FAIL(PLINE, READERROR, "the szip stream is damaged");
    return 0;
}

static int
szip_prepare(struct filter_step *step, const struct filter_target *target)
{
    const struct type *type = type_innermost(target->type);
    H5T_order_t order = type_order(type);
    if (type->class == H5T_COMPOUND || type->class == H5T_OPAQUE || (order != H5T_ORDER_LE && order != H5T_ORDER_BE))
        return FAIL(PLINE, BADTYPE, "szip needs numbers in little-endian or big-endian order");
    if (step->nvalues < H5Z_SZIP_USER_NPARMS)
        return FAIL(PLINE, BADVALUE, "szip needs its options and the pixels of a block");
    size_t nbits = type->bits.offset ? 8 * target->type->nbytes : type->bits.precision;
    if (nbits > 24 && nbits <= 64)
        nbits = nbits <= 32 ? 32 : 64;
    unsigned block = step->values[H5Z_SZIP_PARM_PPB], nelements;
    TRY(filter_target_nelements(target, &nelements));
    if (nelements < block)
        return FAIL(ARGS, BADVALUE, "pixels per block greater than total number of elements in the chunk");
    hsize_t row = target->chunk_dims[target->rank - 1];
    unsigned values[] = {
        [H5Z_SZIP_PARM_MASK] =
            (step->values[H5Z_SZIP_PARM_MASK] & ~(unsigned)(SZ_LSB_OPTION_MASK | SZ_MSB_OPTION_MASK)) |
            (order == H5T_ORDER_LE ? SZ_LSB_OPTION_MASK : SZ_MSB_OPTION_MASK),
        [H5Z_SZIP_PARM_PPB] = block,
        [H5Z_SZIP_PARM_BPP] = (unsigned)nbits,
        [H5Z_SZIP_PARM_PPS] = (unsigned)MIN(row < block ? nelements : row, block * SZ_MAX_BLOCKS_PER_SCANLINE),
    };
    return filter_step_set_values(step, COUNT_OF(values), values);
}

const struct builtin_filter szip_filter = {"szip", szip_apply, szip_reverse, szip_prepare};
#endif
