/*
 * Compact datasets, whose values are part of their header.
 *
 * Under MPI-IO all ranks must hold the same header. So a rank notes the bytes that it writes in a patch, and the
 * patches are merged around a collective write, and before each copy and flush. Where they overlap, the later wins.
 */
#ifndef TRANSFER_COMPACT_H
#define TRANSFER_COMPACT_H

#include "transfer/job.h"

int compact_run(const struct job *job);

/* Collective. */
int compact_merge(struct container *container);

/* When a dataset is opened, and when it is deleted. */
void compact_apply_patch(struct storage *storage);
void compact_drop_patch(const struct storage *storage);

#endif
