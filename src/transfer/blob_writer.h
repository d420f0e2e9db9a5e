/*
 * Variable-length data in a collective write.
 *
 * The global heap is metadata, which ranks cannot change on their own. So each rank packs its blobs into whole
 * collections and writes them as raw data. A first pass over the jobs measures them; all ranks allocate all of them;
 * the transfer itself then fills them. The blobs that the write replaces are freed last.
 */
#ifndef TRANSFER_BLOB_WRITER_H
#define TRANSFER_BLOB_WRITER_H

#include "driver/extent.h"
#include "format/global_heap.h"
#include "transfer/blob_sweep.h"

struct blob_writer {
    struct type_file type_file; /* for transfer->blob_file */
    struct container *container;
    struct blob_pack pack;
    bool is_measuring;
    VECTOR(struct extent) packs;
    size_t nwritten;
    struct blob_sweep replaced;
};

/* Collective. Sets transfer->blob_file. The jobs must then run in this order, those with a pipeline last. */
int blob_writer_prepare(struct blob_writer *writer, struct transfer *transfer, const struct job *jobs, size_t count,
                        struct container *container);
/* Collective. Writes what is left. */
int blob_writer_finish(struct blob_writer *writer);
void blob_writer_release(struct blob_writer *writer);

#endif
