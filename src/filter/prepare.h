/*
 * Fitting a pipeline to a new dataset: the can_apply and set_local steps.
 *
 * The caller first asks pipeline_needs_ids. If so, it lends IDs to pipeline_consult and takes the pipeline back from
 * the lent creation list, which foreign filters change. In every case it ends with pipeline_prepare.
 */
#ifndef FILTER_PREPARE_H
#define FILTER_PREPARE_H

#include "filter/pipeline.h"
#include "type/type.h"

struct filter_target {
    const struct type *type; /* in file form */
    unsigned rank;
    const hsize_t *chunk_dims;
    H5D_fill_value_t fill_state;
    const void *fill_value; /* of that type; NULL for zeros */
};

/* Whether a foreign filter wants to see the dataset. Loads the plugins that the pipeline needs. */
bool pipeline_needs_ids(const struct pipeline *pipeline, const struct filter_target *target);

/* Runs the foreign filters' callbacks. The space has the chunk's shape. The pipeline may be the list's own. */
int pipeline_consult(const struct pipeline *pipeline, hid_t dcpl_id, hid_t type_id, hid_t space_id);

/* Fails if a mandatory filter is missing or cannot apply. Gives the built-in steps their values, and all their names.
 */
int pipeline_prepare(struct pipeline *pipeline, const struct filter_target *target);

/* Fails unless every mandatory filter is available for writing. */
int pipeline_check_writable(const struct pipeline *pipeline);

#endif
