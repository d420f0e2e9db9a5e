/*
 * The six chunk indexes behind one interface. A chunk is named by its place in the grid of chunks.
 *
 * An index is made in the file at its first insertion. It sets layout->addr and layout->is_changed when the layout
 * message must be rewritten, and never frees or touches the chunks themselves.
 */
#ifndef FORMAT_CHUNK_INDEX_H
#define FORMAT_CHUNK_INDEX_H

#include "format/layout.h"

struct chunk_record {
    haddr_t addr; /* HADDR_UNDEF if the chunk is not stored */
    hsize_t nbytes;
    uint32_t filter_mask;
};

struct chunk_index;

/* Reads nothing. The layout and both arrays are borrowed, and dims may change between calls. */
struct chunk_index *chunk_index_open(struct container *container, struct layout *layout, const hsize_t *dims,
                                     const hsize_t *max_dims, bool is_filtered);
/* Accepts NULL. */
void chunk_index_close(struct chunk_index *index);

/* Fastest when places come in row-major order, and safe for any place. */
int chunk_index_lookup(struct chunk_index *index, const hsize_t *place, struct chunk_record *out);
/* Adds the record or replaces it. Not for the implicit index, whose chunks all lie at layout->addr. */
int chunk_index_insert(struct chunk_index *index, const hsize_t *place, const struct chunk_record *record);
int chunk_index_remove(struct chunk_index *index, const hsize_t *place);

/* The bytes that the chunks of an implicit index take together. */
hsize_t chunk_index_implicit_nbytes(const struct chunk_index *index);

/* Visits stored chunks in the index's order until visit returns other than 0, and returns that. visit may settle the
 * store. */
int chunk_index_iterate(struct chunk_index *index,
                        int (*visit)(void *data, const hsize_t *place, const struct chunk_record *record), void *data);

/* Frees the index's own blocks. */
int chunk_index_delete(struct chunk_index *index);
int chunk_index_nbytes(struct chunk_index *index, hsize_t *out);

#endif
