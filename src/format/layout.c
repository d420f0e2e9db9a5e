/* Format specification IV.A.2.i. The element size is stored as one more dimension of a chunk. */
#include "format/layout.h"

#include "format/object_header.h"

enum {
    EDGE_CHUNKS_ARE_UNFILTERED = 0x01,
    SINGLE_CHUNK_IS_FILTERED = 0x02
};

static int
decode_compact(struct cursor *in, hsize_t nbytes, struct layout *out)
{
    const uint8_t *values = cursor_bytes(in, nbytes);
    TRY(cursor_check(in));
    out->nbytes = nbytes;
    TRY_POINTER(out->compact = memory_duplicate(values, nbytes));
    return 0;
}

static int
decode_chunk_dims(struct cursor *in, unsigned ndims, unsigned width, struct layout *out)
{
    if (ndims < 2 || ndims > H5S_MAX_RANK + 1 || width < 1 || width > 8)
        return FAIL(OHDR, BADVALUE, "layout message has %u chunk dimensions of %u bytes", ndims, width);
    out->rank = ndims - 1;
    out->nbytes = 1;
    for (unsigned i = 0; i < out->rank; i++)
        out->nbytes *= out->chunk_dims[i] = cursor_uint(in, width);
    out->nbytes *= out->element_nbytes = cursor_uint(in, width);
    if (out->nbytes == 0)
        return FAIL(OHDR, BADVALUE, "layout message has a chunk dimension of 0");
    return cursor_check(in);
}

static int
decode_early_version(struct cursor *in, struct layout *out)
{
    unsigned ndims = cursor_u8(in);
    out->class = cursor_u8(in);
    cursor_skip(in, 5);
    if (out->class > H5D_CHUNKED)
        return FAIL(OHDR, BADVALUE, "layout message version %u has class %d", out->version, out->class);
    if (out->class != H5D_COMPACT)
        out->addr = cursor_address(in);
    if (out->class == H5D_CHUNKED)
        return decode_chunk_dims(in, ndims, 4, out);
    cursor_skip(in, 4 * ndims);
    return out->class == H5D_COMPACT ? decode_compact(in, cursor_u32(in), out) : cursor_check(in);
}

static int
decode_indexed(struct cursor *in, struct layout *out)
{
    unsigned flags = cursor_u8(in);
    unsigned ndims = cursor_u8(in);
    unsigned width = cursor_u8(in);
    if (flags & ~(EDGE_CHUNKS_ARE_UNFILTERED | SINGLE_CHUNK_IS_FILTERED))
        return FAIL(OHDR, BADVALUE, "layout message version %u has unknown flags 0x%x", out->version, flags);
    out->edge_chunks_are_unfiltered = flags & EDGE_CHUNKS_ARE_UNFILTERED;
    TRY(decode_chunk_dims(in, ndims, width, out));
    struct index_settings *settings = &out->index_settings;
    switch (out->index_kind = cursor_u8(in)) {
    case H5D_CHUNK_IDX_SINGLE:
        out->single_is_filtered = flags & SINGLE_CHUNK_IS_FILTERED;
        if (out->single_is_filtered) {
            out->single_nbytes = cursor_length(in);
            out->single_filter_mask = cursor_u32(in);
        }
        break;
    case H5D_CHUNK_IDX_NONE:
        break;
    case H5D_CHUNK_IDX_FARRAY:
        settings->page_bits = cursor_u8(in);
        break;
    case H5D_CHUNK_IDX_EARRAY:
        settings->max_bits = cursor_u8(in);
        settings->index_elements = cursor_u8(in);
        settings->min_pointers = cursor_u8(in);
        settings->min_elements = cursor_u8(in);
        settings->page_bits = cursor_u8(in);
        break;
    case H5D_CHUNK_IDX_BT2:
        settings->node_nbytes = cursor_u32(in);
        settings->split_percent = cursor_u8(in);
        settings->merge_percent = cursor_u8(in);
        break;
    default:
        return FAIL(OHDR, BADVALUE, "layout message version %u has chunk index type %d", out->version, out->index_kind);
    }
    out->addr = cursor_address(in);
    return cursor_check(in);
}

int
layout_decode(struct cursor *in, struct layout *out)
{
    out->addr = HADDR_UNDEF;
    out->version = cursor_u8(in);
    if (out->version < 1 || out->version > 5)
        return FAIL(OHDR, VERSION, "layout message has version %u", out->version);
    if (out->version < 3)
        return decode_early_version(in, out);
    out->class = cursor_u8(in);
    if (out->class == H5D_COMPACT)
        return decode_compact(in, cursor_u16(in), out);
    if (out->class == H5D_CHUNKED && out->version > 3)
        return decode_indexed(in, out);
    if (out->class == H5D_CHUNKED) {
        unsigned ndims = cursor_u8(in);
        out->addr = cursor_address(in);
        return decode_chunk_dims(in, ndims, 4, out);
    }
    out->addr = cursor_address(in);
    if (out->class == H5D_CONTIGUOUS)
        out->nbytes = cursor_length(in);
    else if (out->class == H5D_VIRTUAL && out->version > 3)
        out->heap_index = cursor_u32(in);
    else
        return FAIL(OHDR, BADVALUE, "layout message version %u has class %d", out->version, out->class);
    return cursor_check(in);
}

static int
fit_chunks(struct layout *layout, const struct space *space)
{
    if (layout->rank != space->rank)
        return FAIL(DATASET, BADVALUE, "dimensionality of chunks doesn't match the dataspace");
    hsize_t limit = layout->version < 5 ? UINT32_MAX : INT64_MAX;
    layout->nbytes = layout->element_nbytes;
    for (unsigned i = 0; i < layout->rank; i++) {
        if (layout->chunk_dims[i] == 0)
            return FAIL(DATASET, BADVALUE, "chunk size must be > 0, dim = %u", i);
        if (multiply_overflows(layout->nbytes, layout->chunk_dims[i], &layout->nbytes) || layout->nbytes > limit)
            return FAIL(DATASET, CANTINIT, "chunk size must be < 4GB");
    }
    return 0;
}

int
layout_fit(struct layout *layout, const struct space *space, size_t element_nbytes)
{
    layout->element_nbytes = element_nbytes;
    if (layout->class == H5D_CHUNKED)
        return fit_chunks(layout, space);
    if (layout->class == H5D_VIRTUAL)
        return 0;
    hsize_t nbytes;
    if (space->nelements == SPACE_VAST || multiply_overflows(space->nelements, element_nbytes, &nbytes))
        return FAIL(DATASET, OVERFLOW, "size of dataset's storage overflowed");
    if (layout->class == H5D_COMPACT && !layout->compact) {
        if (nbytes > MESSAGE_MAX_NBYTES - 4)
            return FAIL(DATASET, CANTINIT, "compact dataset size is bigger than header message maximum size");
        TRY_POINTER(layout->compact = memory_zeroed(nbytes, 1));
        layout->nbytes = nbytes;
    }
    if (layout->class == H5D_CONTIGUOUS && (layout->version < 3 || layout->addr == HADDR_UNDEF))
        layout->nbytes = nbytes;
    if (layout->nbytes < nbytes)
        return FAIL(DATASET, BADVALUE, "the dataset needs %" PRIuHSIZE " bytes but its layout has %" PRIuHSIZE, nbytes,
                    layout->nbytes);
    return 0;
}

static void
encode_chunk_dims(const struct layout *layout, unsigned width, struct encoder *out)
{
    for (unsigned i = 0; i < layout->rank; i++)
        encoder_uint(out, width, layout->chunk_dims[i]);
    encoder_uint(out, width, layout->element_nbytes);
}

static void
encode_indexed(const struct layout *layout, struct encoder *out)
{
    hsize_t largest = layout->element_nbytes;
    for (unsigned i = 0; i < layout->rank; i++)
        largest = MAX(largest, layout->chunk_dims[i]);
    encoder_u8(out, (layout->edge_chunks_are_unfiltered ? EDGE_CHUNKS_ARE_UNFILTERED : 0) |
                        (layout->single_is_filtered ? SINGLE_CHUNK_IS_FILTERED : 0));
    encoder_u8(out, layout->rank + 1);
    encoder_u8(out, nbytes_to_hold(largest));
    encode_chunk_dims(layout, nbytes_to_hold(largest), out);
    encoder_u8(out, layout->index_kind);
    const struct index_settings *settings = &layout->index_settings;
    if (layout->single_is_filtered) {
        encoder_length(out, layout->single_nbytes);
        encoder_u32(out, layout->single_filter_mask);
    } else if (layout->index_kind == H5D_CHUNK_IDX_FARRAY) {
        encoder_u8(out, settings->page_bits);
    } else if (layout->index_kind == H5D_CHUNK_IDX_EARRAY) {
        encoder_u8(out, settings->max_bits);
        encoder_u8(out, settings->index_elements);
        encoder_u8(out, settings->min_pointers);
        encoder_u8(out, settings->min_elements);
        encoder_u8(out, settings->page_bits);
    } else if (layout->index_kind == H5D_CHUNK_IDX_BT2) {
        encoder_u32(out, settings->node_nbytes);
        encoder_u8(out, settings->split_percent);
        encoder_u8(out, settings->merge_percent);
    }
    encoder_address(out, layout->addr);
}

int
layout_encode(const struct layout *layout, struct encoder *out)
{
    encoder_u8(out, MAX(layout->version, 3));
    encoder_u8(out, layout->class);
    if (layout->class == H5D_COMPACT) {
        encoder_u16(out, layout->nbytes);
        encoder_bytes(out, layout->compact, layout->nbytes);
    } else if (layout->class == H5D_CONTIGUOUS) {
        if (nbytes_to_hold(layout->nbytes) > out->encoding.length_nbytes)
            return FAIL(DATASET, OVERFLOW, "the dataset is too large for a file with %u-byte lengths",
                        out->encoding.length_nbytes);
        encoder_address(out, layout->addr);
        encoder_length(out, layout->nbytes);
    } else if (layout->class == H5D_VIRTUAL) {
        encoder_address(out, layout->addr);
        encoder_u32(out, layout->heap_index);
    } else if (layout->version > 3) {
        encode_indexed(layout, out);
    } else {
        encoder_u8(out, layout->rank + 1);
        encoder_address(out, layout->addr);
        encode_chunk_dims(layout, 4, out);
    }
    return encoder_check(out);
}

int
layout_save(struct container *container, haddr_t header_addr, struct layout *layout)
{
    GROWING_ENCODER(out, container->encoding);
    TRY(layout_encode(layout, &out));
    struct object_header *header = object_header_load(container, header_addr);
    TRY_POINTER(header);
    struct message message = message_from(MESSAGE_LAYOUT, 0, &out);
    TRY(object_header_write(header, &message));
    layout->is_changed = false;
    return 0;
}

void
layout_release(struct layout *layout)
{
    free(TAKE(layout->compact));
}
