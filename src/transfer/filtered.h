/*
 * The executors for filtered chunks. Each takes all the jobs of one file, and serves those that have a pipeline. They
 * hold a bounded group of chunks at a time, whatever the size of the transfer.
 */
#ifndef TRANSFER_FILTERED_H
#define TRANSFER_FILTERED_H

#include "transfer/batch.h"
#include "transfer/job.h"

static inline bool
job_is_filtered(const struct job *job)
{
    return job->storage->pipeline.count && job->storage->layout.class == H5D_CHUNKED;
}

/* The stored bytes come through the batch, which may be a collective one and is left drained. */
int filtered_read(const struct job *jobs, size_t count, struct batch *batch);

/* For a process that has the file to itself. */
int filtered_write(const struct job *jobs, size_t count);

/* Collective, for ranks with no such job too. The result is the same on every rank. */
int filtered_write_collective(const struct job *jobs, size_t count, struct container *container,
                              bool makes_collective_requests);

#endif
