/*
 * Fractal heaps: byte strings of any size behind short IDs, for dense links, dense attributes and shared messages.
 *
 * A heap is a view of cached blocks: it needs no release and is valid until the store settles. Its free-space manager
 * is kept in the file, and lists the free parts of the blocks that exist.
 */
#ifndef FORMAT_FRACTAL_HEAP_H
#define FORMAT_FRACTAL_HEAP_H

#include "filter/pipeline.h"
#include "format/container.h"

struct fractal_heap;

enum fractal_heap_use {
    HEAP_OF_LINKS,   /* IDs take 7 bytes */
    HEAP_OF_MESSAGES /* IDs take 8 bytes */
};

/* The pipeline may be NULL or empty. */
struct fractal_heap *fractal_heap_create(struct container *container, enum fractal_heap_use use,
                                         const struct pipeline *pipeline, haddr_t *addr);
/* Fails if the heap's IDs are longer than the use allows. */
struct fractal_heap *fractal_heap_load(struct container *container, enum fractal_heap_use use, haddr_t addr);
int fractal_heap_delete(struct fractal_heap *heap);
int fractal_heap_nbytes(struct fractal_heap *heap, hsize_t *out);

/* The object's bytes are valid until the heap changes or the store settles; those of a tiny one lie in the ID. */
int fractal_heap_read(struct fractal_heap *heap, const uint8_t *id, struct cursor *out);
int fractal_heap_insert(struct fractal_heap *heap, const void *bytes, size_t nbytes, uint8_t *id);
/* Right after an insertion: the object in its modified block, or NULL unless it is stored there as it is. */
uint8_t *fractal_heap_newest(const struct fractal_heap *heap);
int fractal_heap_remove(struct fractal_heap *heap, const uint8_t *id);
/* Overwrites part of an object: 1, or 0 if the object cannot change without getting another ID. */
int fractal_heap_write(struct fractal_heap *heap, const uint8_t *id, size_t offset, const void *bytes, size_t nbytes);

#endif
