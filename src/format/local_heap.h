/*
 * Local heaps: the terminated strings of a symbol table or of an external-file list, each at a multiple of 8.
 *
 * A heap is a view of cached blocks: it needs no release and is valid until the store settles. A large heap is cached
 * and written in pages, so that a change costs the same at any size.
 */
#ifndef FORMAT_LOCAL_HEAP_H
#define FORMAT_LOCAL_HEAP_H

#include "format/container.h"

struct local_heap;

/* Makes a heap with room for that many bytes, which already holds the empty string at offset 0. */
struct local_heap *local_heap_create(struct container *container, size_t nbytes, haddr_t *addr);
struct local_heap *local_heap_load(struct container *container, haddr_t addr);
int local_heap_delete(struct local_heap *heap);
hsize_t local_heap_nbytes(const struct local_heap *heap);

/* The string at an offset, valid until the next call on this heap; NULL on failure. */
const char *local_heap_string(struct local_heap *heap, hsize_t offset);

/* For looking at many strings in a row. Set the heap and zero the rest; it ends when the heap changes. */
struct local_heap_reader {
    struct local_heap *heap;
    /* The part of the latest page in which every string has its end. */
    const char *bytes;
    hsize_t start;
    size_t nbytes;
};

const char *local_heap_read_elsewhere(struct local_heap_reader *reader, hsize_t offset);

/* As local_heap_string. */
static inline const char *
local_heap_read(struct local_heap_reader *reader, hsize_t offset)
{
    return offset - reader->start < reader->nbytes ? reader->bytes + (offset - reader->start)
                                                   : local_heap_read_elsewhere(reader, offset);
}

/* The text needs no terminator. */
int local_heap_insert(struct local_heap *heap, const char *text, size_t length, hsize_t *offset);
int local_heap_remove(struct local_heap *heap, hsize_t offset);

#endif
