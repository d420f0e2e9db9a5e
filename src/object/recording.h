/* Describing open objects to the recorder. */
#ifndef OBJECT_RECORDING_H
#define OBJECT_RECORDING_H

#include "object/dataset.h"
#include "object/file.h"
#include "trace/recorder.h"

static inline struct recorded_object
handle_recorded(const struct handle *handle)
{
    return (struct recorded_object){handle->at.file->name, handle->at.path, handle->at.addr, handle->mark};
}

/* Whether closing it can only free a little memory: it has no chunks to write, and takes no file or header with it. */
static inline bool
dataset_closes_at_once(const struct handle *handle)
{
    const struct dataset *dataset = dataset_of(handle);
    const struct file *file = handle->at.file;
    return !dataset->virtual && !dataset->storage.cache && file->is_held && !file->shared->objects.unlinked.count;
}

#endif
