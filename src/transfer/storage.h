/*
 * The stored values of one dataset: their allocation, fill value, extent and chunks.
 *
 * Under MPI-IO the calls that change storage are collective, and unfiltered storage is allocated in full, so
 * that any rank can write to it alone.
 */
#ifndef TRANSFER_STORAGE_H
#define TRANSFER_STORAGE_H

#include <stdatomic.h>

#include "filter/pipeline.h"
#include "format/chunk_index.h"
#include "plist/storage_settings.h"
#include "space/space.h"
#include "type/conversion.h"

struct storage {
    /* The dataset fills these in, the rest being zero, and keeps owning what they point to. */
    struct container *container;
    haddr_t header;
    struct type *type; /* in file form */
    const struct type_file *type_file;
    struct pipeline pipeline;
    struct fill fill;
    struct external_files external;
    char *external_prefix; /* the directory for relative external names, or NULL */
    size_t cache_nbytes;   /* the chunk cache size that the access list asks for */
    /* Private. */
    struct chunk_index *index;
    struct chunk_cache *cache;
    bool lacks_chunks;     /* under MPI-IO: a serial program has left some unwritten */
    uint64_t last_call;    /* the number of the latest transfer that named this dataset */
    uint64_t change_count; /* tells a read that has let other threads in whether its chunks are still current */
    atomic_uint nreaders;  /* threads that are decoding its chunks without the lock */
    /* The dataset's again. The space has everything selected. */
    struct layout layout;
    struct space space;
};

/* For a dataset whose header, layout message included, has just been made. Allocates now if the fill settings or MPI-IO
 * ask for it. */
int storage_create(struct storage *storage);
/* For a stored dataset. */
int storage_open(struct storage *storage);
/* What both of those start with: checks the sizes and opens the chunk index. */
int storage_attach(struct storage *storage);
/* Writes back cached chunks. */
int storage_flush(struct storage *storage);
/* Frees private state and writes nothing. */
void storage_release(struct storage *storage);
/* Frees the values, their blobs and the chunk index in the file. It needs no storage_open. */
int storage_delete(struct storage *storage);

/* Changes space.dims, drops and clears what falls outside, and allocates. The caller checks max_dims and saves the
 * extent. */
int storage_resize(struct storage *storage, const hsize_t *dims);

/* Rewrites the layout message if it has changed. */
static inline int
storage_save_layout(struct storage *storage)
{
    return storage->layout.is_changed ? layout_save(storage->container, storage->header, &storage->layout) : 0;
}

/* The ranks that must all make each change to it, or NULL if this process is the only one. */
static inline struct comm *
storage_peers(const struct storage *storage)
{
    struct comm *comm = store_comm(storage->container->store);
    return comm_size(comm) > 1 ? comm : NULL;
}

int storage_nbytes(struct storage *storage, hsize_t *out);
int storage_status(struct storage *storage, H5D_space_status_t *out);

/* Chunks as they are stored. An offset is the coordinates of a chunk's first element, and is checked. */
int storage_chunk_find(struct storage *storage, const hsize_t *offset, struct chunk_record *out);
int storage_chunk_read(struct storage *storage, const hsize_t *offset, uint32_t *filter_mask, void *out);
int storage_chunk_write(struct storage *storage, const hsize_t *offset, uint32_t filter_mask, const void *bytes,
                        size_t nbytes);
/* As chunk_index_iterate, but with offsets. */
int storage_chunk_iterate(struct storage *storage,
                          int (*visit)(void *data, const hsize_t *offset, const struct chunk_record *record),
                          void *data);

/* Chunks are numbered in 64 bits. A dataset that has more can be made and described, but not used or resized. */
int storage_check_grid(const struct storage *storage, const hsize_t *dims);

#endif
