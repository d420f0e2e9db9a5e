/* Describing a selection to the recorder. */
#ifndef SPACE_RECORDING_H
#define SPACE_RECORDING_H

#include "space/space.h"
#include "trace/recorder.h"

/* Records one dataset's part in the current call. Call it under RECORD or recorder_on. chunk_dims is NULL without
 * chunks. */
void selection_record(const struct space *file_space, const hsize_t *chunk_dims,
                      const struct recorded_transfer *transfer);

#endif
