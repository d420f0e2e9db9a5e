#include "space/unlimited.h"

#include "space/hyperslab.h"
#include "space/selection.h"

int
unlimited_dimension(const struct space *space)
{
    for (unsigned d = 0; space->is_unlimited && d < space->rank; d++)
        if (axis_is_unlimited(&space->axes[d]))
            return (int)d;
    return -1;
}

static const struct axis *
endless_axis(const struct space *space)
{
    return &space->axes[unlimited_dimension(space)];
}

hsize_t
unlimited_slice_nelements(const struct space *space)
{
    hsize_t nelements = 1;
    for (unsigned d = 0; d < space->rank; d++)
        if (!axis_is_unlimited(&space->axes[d]))
            nelements *= space->axes[d].count * space->axes[d].block;
    return nelements;
}

hsize_t
unlimited_count_slices(const struct space *space, hsize_t size)
{
    const struct axis *axis = endless_axis(space);
    hsize_t reach = size > axis->start ? size - axis->start : 0;
    return axis->count == 1 ? reach : reach / axis->stride * axis->block + MIN(reach % axis->stride, axis->block);
}

hsize_t
unlimited_size_for(const struct space *space, hsize_t nslices, bool include_gap)
{
    const struct axis *axis = endless_axis(space);
    if (!nslices)
        return include_gap ? axis->start : 0;
    if (axis->count == 1)
        return axis->start + nslices;
    hsize_t size = axis->start + nslices / axis->block * axis->stride + nslices % axis->block;
    return include_gap || nslices % axis->block ? size : size - (axis->stride - axis->block);
}

/* Mappings that name a source for each block need the blocks as they were given, even if they touch. */
hsize_t
unlimited_count_blocks(const struct space *space, hsize_t size, bool *has_partial)
{
    hsize_t block = hyperslab_given_axis(space, (unsigned)unlimited_dimension(space)).block;
    hsize_t nslices = unlimited_count_slices(space, size);
    if (has_partial)
        *has_partial = nslices % block != 0;
    return nslices / block;
}

int
unlimited_clip(struct space *space, hsize_t size)
{
    int d = unlimited_dimension(space);
    hsize_t nslices = unlimited_count_slices(space, size);
    struct axis axes[H5S_MAX_RANK];
    memcpy(axes, space->axes, space->rank * sizeof *axes);
    axes[d].block = MIN(axes[d].block, nslices);
    axes[d].count = nslices ? divide_up(nslices, axes[d].block) : 0;
    TRY(hyperslab_set_axes(space, axes));
    if (axes[d].count * axes[d].block == nslices)
        return 0;
    LOCAL_SPACE(below);
    space_init_extent(&below, space);
    axes[d] = (struct axis){0, 1, 1, size};
    TRY(hyperslab_set_axes(&below, axes));
    return selection_combine(space, H5S_SELECT_AND, &below);
}

int
unlimited_block(const struct space *space, hsize_t index, struct space *out)
{
    space_init_extent(out, space);
    int d = unlimited_dimension(space);
    struct axis axis = hyperslab_given_axis(space, (unsigned)d);
    hsize_t start;
    if (axis.count != H5S_UNLIMITED || multiply_overflows(index, axis.stride, &start) ||
        add_overflows(start, axis.start, &start))
        return FAIL(DATASPACE, BADRANGE, "the unlimited selection has no block %" PRIuHSIZE, index);
    memcpy(out->axes, space->axes, space->rank * sizeof axis);
    out->axes[d] = (struct axis){start, 1, 1, axis.block};
    return hyperslab_set_axes(out, out->axes);
}
