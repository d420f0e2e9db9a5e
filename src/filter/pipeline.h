/*
 * A filter pipeline as a value, and running one over a chunk. A pipeline owns its steps. Reversing one fills exactly
 * the chunk or fails, whatever the stored bytes claim.
 */
#ifndef FILTER_PIPELINE_H
#define FILTER_PIPELINE_H

#include "base/base.h"

struct filter_step {
    H5Z_filter_t id;
    unsigned flags;
    char *name; /* may be NULL */
    size_t nvalues;
    unsigned *values;
};

/* All zeros is the empty pipeline. */
struct pipeline {
    size_t count;
    struct filter_step *steps;
};

/* Zero is the default in every field. */
struct filter_options {
    bool skip_checksums;
    H5Z_filter_func_t on_failure;
    void *failure_data;
};

int pipeline_copy(const struct pipeline *pipeline, struct pipeline *out);
void pipeline_release(struct pipeline *pipeline);

/* Copies the name, which may be NULL, and the values. Fails beyond H5Z_MAX_NFILTERS steps. */
int pipeline_append(struct pipeline *pipeline, H5Z_filter_t id, unsigned flags, const char *name, size_t nvalues,
                    const unsigned *values);
/* The first step with this filter, or NULL; pushes no error. */
struct filter_step *pipeline_find(const struct pipeline *pipeline, H5Z_filter_t id);
/* Both fail if the filter is not in the pipeline. Removing H5Z_FILTER_ALL, or from an empty pipeline, succeeds. */
int pipeline_modify(struct pipeline *pipeline, H5Z_filter_t id, unsigned flags, size_t nvalues, const unsigned *values);
int pipeline_remove(struct pipeline *pipeline, H5Z_filter_t id);

/* Whether it runs our own code only. If so, and without on_failure, the two calls below need no lock. */
bool pipeline_is_builtin(const struct pipeline *pipeline);

/* Filters a chunk for storage, replacing the buffer's contents. Optional steps that fail are marked in the mask. */
int pipeline_apply(const struct pipeline *pipeline, const struct filter_options *options, const void *chunk,
                   size_t nbytes, size_t element_nbytes, struct buffer *out, uint32_t *skipped_mask);

/* Fails if so few stored bytes cannot hold such a chunk, for which no memory need then be found. */
int pipeline_check_yield(const struct pipeline *pipeline, size_t stored_nbytes, size_t chunk_nbytes);

/* Undoes the steps that are not masked, filling exactly chunk_nbytes; a shorter result is an error. */
int pipeline_reverse(const struct pipeline *pipeline, const struct filter_options *options, uint32_t skipped_mask,
                     const void *stored, size_t stored_nbytes, void *chunk, size_t chunk_nbytes);

#endif
