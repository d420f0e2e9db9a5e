/*
 * Freeing the blobs that several ranks overwrite or delete.
 *
 * Each rank notes the blobs that it finds, before any rank changes the elements. In the end all discard all of them in
 * the same order. A collection that one rank has emptied is freed as a whole, so that the others need not read it.
 * Blobs that cannot be read only keep their space.
 */
#ifndef TRANSFER_BLOB_SWEEP_H
#define TRANSFER_BLOB_SWEEP_H

#include "transfer/job.h"

/* Set the container and leave the rest zero. */
struct blob_sweep {
    struct container *container;
    VECTOR(struct doomed_blob) blobs;
};

/* Like the file's own, but what is discarded through it is only noted. */
struct type_file blob_sweep_file(struct blob_sweep *sweep, const struct type_file *own);
/* Independent. Notes the blobs that a write is going to replace. */
void blob_sweep_survey(struct blob_sweep *sweep, const struct job *job);
/* Collective. */
int blob_sweep_finish(struct blob_sweep *sweep);
void blob_sweep_release(struct blob_sweep *sweep);

#endif
