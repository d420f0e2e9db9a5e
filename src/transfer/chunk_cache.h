/*
 * Decoded chunks of a filtered dataset, kept so that small transfers do not filter the same chunk again and again.
 *
 * Each dataset may keep what its access list asks for, and borrow from one allowance for the whole process, so that a
 * row of chunks or one large chunk fits without tuning. Changed chunks are written when they leave or are flushed.
 */
#ifndef TRANSFER_CHUNK_CACHE_H
#define TRANSFER_CHUNK_CACHE_H

#include "transfer/storage.h"

/* The image, valid until the cache next changes; NULL if it is not there. */
uint8_t *chunk_cache_find(struct storage *storage, const hsize_t *place, bool will_change);

/* Takes the image over, on failure too. The chunk must not be there yet. */
int chunk_cache_add(struct storage *storage, const hsize_t *place, uint8_t *image, bool is_changed);

/* Forgets a chunk, changed or not. */
void chunk_cache_drop(struct storage *storage, const hsize_t *place);

/* Brings the cache within its limit. */
int chunk_cache_trim(struct storage *storage);
int chunk_cache_flush(struct storage *storage);

/* After the extent has grown. */
int chunk_cache_renumber(struct storage *storage);

/* Forgets everything. */
void chunk_cache_release(struct storage *storage);

#endif
