/*
 * One chunk at a time: its place in the grid, its image in memory, and its bytes in the file. A filtered chunk is never
 * rewritten in place, so the last commit stays whole.
 */
#ifndef TRANSFER_CHUNK_H
#define TRANSFER_CHUNK_H

#include "transfer/piece.h"
#include "transfer/storage.h"

/* Row-major numbering of the current grid, and back. */
hsize_t chunk_number(const struct storage *storage, const hsize_t *place);
void chunk_place(const struct storage *storage, hsize_t number, hsize_t *place);

/* How many of its elements lie within an extent. */
hsize_t chunk_nelements_within(const struct storage *storage, const hsize_t *place, const hsize_t *dims);

static inline hsize_t
chunk_nelements(const struct storage *storage)
{
    return storage->layout.nbytes / storage->type->nbytes;
}

/* Whether it passes through the pipeline: chunks on the edge may be exempt. */
bool chunk_is_filtered(const struct storage *storage, const hsize_t *place);

/* The record with which to read it; every filter is masked if it is not filtered. */
int chunk_find(struct storage *storage, const hsize_t *place, struct chunk_record *out);

/* Needs no lock if the pipeline does not. */
int chunk_decode(const struct storage *storage, const struct filter_options *options, const struct chunk_record *record,
                 const void *stored, void *image);
int chunk_encode(const struct storage *storage, const struct filter_options *options, const hsize_t *place,
                 const void *image, struct buffer *out, uint32_t *mask);

/* New images, which the caller frees: of a chunk that was never written, and of whatever the file has at the place. */
uint8_t *chunk_image_filled(const struct storage *storage);
uint8_t *chunk_image_load(struct storage *storage, const struct filter_options *options, const hsize_t *place);

/* Enters a chunk that has been written to new space, and frees the one that it replaces. */
int chunk_replace(struct storage *storage, const hsize_t *place, const struct chunk_record *record);

/* Stores encoded bytes in new space, so that the last commit stays whole. Of all ranks, exactly one passes does_write.
 */
int chunk_store(struct storage *storage, const hsize_t *place, const void *bytes, size_t nbytes, uint32_t mask,
                bool does_write);

#endif
