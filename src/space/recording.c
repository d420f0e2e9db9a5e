#include "space/recording.h"

#include "space/hyperslab.h"
#include "space/selection.h"

/* Exact for one block; blocks that are further apart than a chunk are taken to share no chunk. */
static void
count_chunks(const struct space *space, const struct axis *axes, const hsize_t *chunk_dims,
             struct recorded_selection *out)
{
    out->nchunks = out->chunk_nelements = 1;
    for (unsigned d = 0; d < space->rank; d++) {
        const struct axis *axis = &axes[d];
        hsize_t chunk = chunk_dims[d],
                low = (axis->start + (space->has_offset ? (hsize_t)space->offset[d] : 0)) % chunk;
        hsize_t spanned = (low + axis_last(axis) - axis->start) / chunk + 1;
        out->nchunks *= axis->count == 1 ? spanned : MIN(spanned, axis->count * ((low + axis->block - 1) / chunk + 1));
        out->chunk_nelements *= MIN(chunk, space->dims[d]);
    }
}

void
selection_record(const struct space *file_space, const hsize_t *chunk_dims, const struct recorded_transfer *transfer)
{
    hsize_t shape[H5S_MAX_RANK];
    struct recorded_selection selection = {TRACE_ALL, file_space->nselected, 0, 0, file_space->rank, shape};
    if (!file_space->nselected) {
        selection = (struct recorded_selection){.kind = TRACE_NONE};
    } else if (file_space->kind == SELECTION_ALL) {
        selection.shape = file_space->dims;
    } else if (file_space->kind == SELECTION_REGULAR) {
        selection.kind = TRACE_BLOCK;
        for (unsigned d = 0; d < selection.rank; d++) {
            shape[d] = axis_last(&file_space->axes[d]) - file_space->axes[d].start + 1;
            selection.kind = file_space->axes[d].count > 1 ? TRACE_STRIDED : selection.kind;
        }
    } else {
        hsize_t low[H5S_MAX_RANK];
        selection.kind = file_space->kind == SELECTION_POINTS ? TRACE_POINTS : TRACE_IRREGULAR;
        selection_box(file_space, low, shape);
        for (unsigned d = 0; d < selection.rank; d++)
            shape[d] -= low[d] - 1;
    }
    struct axis scratch[H5S_MAX_RANK];
    const struct axis *axes = chunk_dims && file_space->nselected ? hyperslab_axes(file_space, scratch) : NULL;
    if (axes)
        count_chunks(file_space, axes, chunk_dims, &selection);
    recorder_transfer(transfer, &selection);
}
