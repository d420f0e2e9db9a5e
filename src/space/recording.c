#include "space/recording.h"

#include "space/selection.h"

/* Exact for one block; blocks that are further apart than a chunk are taken to share no chunk. */
static hsize_t
count_chunks(const struct axis *axis, hsize_t low, hsize_t high, hsize_t chunk)
{
    hsize_t spanned = high / chunk - low / chunk + 1;
    if (!axis || axis->count == 1)
        return spanned;
    return MIN(spanned, axis->count * ((low + axis->block - 1) / chunk - low / chunk + 1));
}

void
selection_record(const struct space *file_space, const hsize_t *chunk_dims, const struct recorded_transfer *transfer)
{
    static const enum trace_selection kinds[] = {[SELECTION_NONE] = TRACE_NONE,
                                                 [SELECTION_ALL] = TRACE_ALL,
                                                 [SELECTION_POINTS] = TRACE_POINTS,
                                                 [SELECTION_REGULAR] = TRACE_BLOCK,
                                                 [SELECTION_SPANS] = TRACE_IRREGULAR};
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK], shape[H5S_MAX_RANK];
    struct recorded_selection selection = {kinds[file_space->kind], file_space->nselected, 0, 0, 0, shape};
    if (selection_box(file_space, low, high)) {
        selection.rank = file_space->rank;
        selection.nchunks = selection.chunk_nelements =
            chunk_dims && (file_space->kind == SELECTION_ALL || file_space->kind == SELECTION_REGULAR);
    }
    for (unsigned d = 0; d < selection.rank; d++) {
        const struct axis *axis = file_space->kind == SELECTION_REGULAR ? &file_space->axes[d] : NULL;
        shape[d] = high[d] - low[d] + 1;
        if (axis && axis->count > 1)
            selection.kind = TRACE_STRIDED;
        if (selection.nchunks && chunk_dims) {
            hsize_t offset = file_space->has_offset ? (hsize_t)file_space->offset[d] : 0;
            selection.nchunks *= count_chunks(axis, low[d] + offset, high[d] + offset, chunk_dims[d]);
            selection.chunk_nelements *= MIN(chunk_dims[d], file_space->dims[d]);
        }
    }
    recorder_transfer(transfer, &selection);
}
