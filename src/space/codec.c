/* Format specification VIII.A. */
#include "space/codec.h"

#include "space/hyperslab.h"
#include "space/selection.h"

enum {
    DATASPACE_MESSAGE = 1,
    IS_REGULAR = 0x01
};

static unsigned
width_for(hsize_t largest)
{
    return largest > UINT32_MAX ? 8 : largest > UINT16_MAX ? 4 : 2;
}

static hsize_t
largest_coordinate(const struct space *space)
{
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK], largest = 0;
    selection_box(space, low, high);
    for (unsigned d = 0; d < space->rank; d++)
        largest = MAX(largest, high[d]);
    return largest;
}

static int
too_new(const char *what)
{
    return FAIL(DATASPACE, BADVALUE, "the version bounds allow no encoding of %s", what);
}

/* Version 1 of points and of blocks: 4-byte numbers, after a length. */
static void
encode_old_head(struct encoder *out, unsigned rank, hsize_t count, hsize_t nnumbers)
{
    encoder_u32(out, 1);
    encoder_u32(out, 0);
    encoder_u32(out, 8 + 4 * nnumbers);
    encoder_u32(out, rank);
    encoder_u32(out, count);
}

static int
encode_points(const struct space *space, struct encoder *out)
{
    unsigned width = width_for(MAX(largest_coordinate(space), space->nselected));
    if (width < 8 && out->encoding.oldest < H5F_LIBVER_V112) {
        encode_old_head(out, space->rank, space->nselected, space->nselected * space->rank);
        width = 4;
    } else if (out->encoding.newest < H5F_LIBVER_V112) {
        return too_new("points beyond 2^32");
    } else {
        encoder_u32(out, 2);
        encoder_u8(out, width);
        encoder_u32(out, space->rank);
        encoder_uint(out, width, space->nselected);
    }
    for (hsize_t i = 0; i < space->nselected * space->rank; i++)
        encoder_uint(out, width, space->points[i]);
    return 0;
}

static void
encode_regular(const struct space *space, unsigned version, struct encoder *out)
{
    struct axis axes[H5S_MAX_RANK];
    hsize_t largest = 0;
    for (unsigned d = 0; d < space->rank; d++) {
        /* Each of endlessly many touching blocks may stand for a source of its own. */
        axes[d] = axis_is_unlimited(&space->axes[d]) ? hyperslab_given_axis(space, d) : space->axes[d];
        if (axes[d].count == 1)
            axes[d].stride = 1;
        /* All ones means unlimited, so a count or block needs room for one more; H5S_UNLIMITED wraps to 0. */
        largest |= axes[d].start | axes[d].stride | (axes[d].count + 1) | (axes[d].block + 1);
    }
    unsigned width = version == 2 ? 8 : width_for(largest);
    encoder_u32(out, version);
    encoder_u8(out, IS_REGULAR);
    if (version == 2)
        encoder_u32(out, 4 + 32 * space->rank);
    else
        encoder_u8(out, width);
    encoder_u32(out, space->rank);
    for (unsigned d = 0; d < space->rank; d++) {
        encoder_uint(out, width, axes[d].start);
        encoder_uint(out, width, axes[d].stride);
        encoder_uint(out, width, axes[d].count);
        encoder_uint(out, width, axes[d].block);
    }
}

static int
encode_hyperslab(const struct space *space, struct encoder *out)
{
    bool is_regular = space->kind == SELECTION_REGULAR;
    hsize_t nblocks = space->is_unlimited ? H5S_UNLIMITED : hyperslab_count_blocks(space, false);
    unsigned width = width_for(MAX(largest_coordinate(space), nblocks)), version = 1;
    if (out->encoding.oldest >= H5F_LIBVER_V112 || (width == 8 && !is_regular))
        version = 3;
    else if (is_regular && (width == 8 || (nblocks >= 4 && out->encoding.oldest >= H5F_LIBVER_V110)))
        version = 2;
    if (version > 1 && out->encoding.newest < (version == 2 ? H5F_LIBVER_V110 : H5F_LIBVER_V112))
        return too_new("this unlimited or very large hyperslab");
    if (is_regular && version > 1) {
        encode_regular(space, version, out);
        return 0;
    }
    AUTO_FREE hsize_t *corners = NULL;
    TRY_POINTER(corners = memory_allocate(nblocks, 2 * space->rank * sizeof *corners));
    hyperslab_list_blocks(space, false, 0, nblocks, corners);
    if (version == 1) {
        encode_old_head(out, space->rank, nblocks, nblocks * 2 * space->rank);
        width = 4;
    } else {
        encoder_u32(out, version);
        encoder_u8(out, 0);
        encoder_u8(out, width);
        encoder_u32(out, space->rank);
        encoder_uint(out, width, nblocks);
    }
    for (hsize_t i = 0; i < nblocks * 2 * space->rank; i++)
        encoder_uint(out, width, corners[i]);
    return 0;
}

int
selection_encode(const struct space *space, struct encoder *out)
{
    encoder_u32(out, selection_type(space));
    if (space->kind == SELECTION_POINTS) {
        TRY(encode_points(space, out));
    } else if (hyperslab_is_selected(space)) {
        TRY(encode_hyperslab(space, out));
    } else {
        encoder_u32(out, 1);
        encoder_zeros(out, 8);
    }
    return encoder_check(out);
}

struct head {
    unsigned type, flags, width, rank;
};

static int
decode_head(struct cursor *in, struct head *head)
{
    static const unsigned newest[] = {
        [H5S_SEL_NONE] = 1, [H5S_SEL_POINTS] = 2, [H5S_SEL_HYPERSLABS] = 3, [H5S_SEL_ALL] = 1};
    *head = (struct head){.type = cursor_u32(in), .width = 4};
    unsigned version = cursor_u32(in);
    TRY(cursor_check(in));
    if (head->type >= COUNT_OF(newest) || !version || version > newest[head->type])
        return FAIL(DATASPACE, VERSION, "an encoded selection has type %u and version %u", head->type, version);
    if (version == 1) {
        cursor_skip(in, 8);
    } else if (head->type == H5S_SEL_POINTS) {
        head->width = cursor_u8(in);
    } else {
        head->flags = cursor_u8(in);
        head->width = version == 2 ? 8 : cursor_u8(in);
        cursor_skip(in, version == 2 ? 4 : 0);
    }
    if (head->type == H5S_SEL_NONE || head->type == H5S_SEL_ALL)
        return cursor_check(in);
    head->rank = cursor_u32(in);
    TRY(cursor_check(in));
    if (!head->rank || head->rank > H5S_MAX_RANK || head->flags & ~IS_REGULAR ||
        (head->width != 2 && head->width != 4 && head->width != 8))
        return FAIL(DATASPACE, BADVALUE, "an encoded selection has rank %u, flags %#x and %u-byte numbers", head->rank,
                    head->flags, head->width);
    return 0;
}

static hsize_t
decode_size(struct cursor *in, unsigned width)
{
    const uint8_t *bytes = cursor_bytes(in, width);
    return bytes ? load_address(bytes, width) : 0;
}

static int
decode_regular(struct cursor *in, unsigned width, struct space *space)
{
    struct axis axes[H5S_MAX_RANK];
    for (unsigned d = 0; d < space->rank; d++) {
        axes[d].start = cursor_uint(in, width);
        axes[d].stride = cursor_uint(in, width);
        axes[d].count = decode_size(in, width);
        axes[d].block = decode_size(in, width);
    }
    TRY(cursor_check(in));
    return hyperslab_set_axes(space, axes);
}

static int
decode_block(struct cursor *in, unsigned width, struct space *space)
{
    hsize_t start[H5S_MAX_RANK], size[H5S_MAX_RANK], count[H5S_MAX_RANK];
    for (unsigned d = 0; d < space->rank; d++)
        start[d] = cursor_uint(in, width);
    for (unsigned d = 0; d < space->rank; d++) {
        hsize_t last = cursor_uint(in, width);
        if (last < start[d] || last >= H5S_UNLIMITED - 1)
            return FAIL(DATASPACE, BADVALUE, "a block of an encoded selection has impossible corners");
        size[d] = last - start[d] + 1;
        count[d] = 1;
    }
    return selection_add_hyperslab(space, H5S_SELECT_OR, start, NULL, count, size);
}

static int
decode_body(struct cursor *in, const struct head *head, struct space *space)
{
    selection_set_none(space);
    if (head->type == H5S_SEL_ALL)
        selection_set_all(space);
    if (!head->rank)
        return 0;
    if (head->rank != space->rank)
        return FAIL(DATASPACE, BADRANGE, "an encoded selection of rank %u does not suit a dataspace of rank %u",
                    head->rank, space->rank);
    if (head->flags & IS_REGULAR)
        return decode_regular(in, head->width, space);
    bool has_points = head->type == H5S_SEL_POINTS;
    hsize_t count = cursor_uint(in, head->width);
    TRY(cursor_check(in));
    if (!cursor_holds(in, count, (has_points ? 1 : 2) * head->rank * head->width))
        return FAIL(DATASPACE, OVERFLOW, "an encoded selection ends before its %" PRIuHSIZE " parts", count);
    for (hsize_t i = 0; i < count; i++) {
        hsize_t point[H5S_MAX_RANK];
        for (unsigned d = 0; has_points && d < head->rank; d++)
            point[d] = cursor_uint(in, head->width);
        TRY(has_points ? selection_add_points(space, H5S_SELECT_APPEND, 1, point)
                       : decode_block(in, head->width, space));
    }
    return hyperslab_settle(space);
}

int
selection_decode(struct cursor *in, struct space *space)
{
    struct head head;
    TRY(decode_head(in, &head));
    if (decode_body(in, &head, space) == 0)
        return 0;
    selection_set_none(space);
    return -1;
}

int
selection_decode_alone(struct cursor *in, struct space *out)
{
    static const hsize_t zeros[H5S_MAX_RANK];
    struct cursor ahead = *in;
    struct head head;
    space_init_null(out);
    TRY(decode_head(&ahead, &head));
    TRY(space_init(out, head.rank, zeros, NULL));
    return selection_decode(in, out);
}

int
space_encode(const struct space *space, struct encoder *out)
{
    GROWING_ENCODER(extent, ENCODING_PLAIN);
    TRY(extent_encode(space, &extent));
    encoder_u8(out, DATASPACE_MESSAGE);
    encoder_u8(out, 0);
    encoder_u8(out, extent.encoding.length_nbytes);
    encoder_u32(out, extent.nbytes);
    encoder_bytes(out, extent.bytes, extent.nbytes);
    return selection_encode(space, out);
}

int
space_decode(struct cursor *in, struct space *out)
{
    space_init_null(out);
    if (cursor_u8(in) != DATASPACE_MESSAGE)
        return FAIL(DATASPACE, BADMESG, "not an encoded dataspace");
    unsigned version = cursor_u8(in);
    if (version)
        return FAIL(DATASPACE, VERSION, "an encoded dataspace has version %u", version);
    uint8_t length_nbytes = cursor_u8(in);
    struct cursor extent = cursor_slice(in, cursor_u32(in));
    extent.length_nbytes = length_nbytes ? length_nbytes : 8;
    TRY(extent_decode(&extent, out));
    return selection_decode(in, out);
}
