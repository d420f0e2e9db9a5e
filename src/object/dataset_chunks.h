/* A dataset's chunks as a list, and the change of its index to the oldest kind. Neither moves a chunk's bytes. */
#ifndef OBJECT_DATASET_CHUNKS_H
#define OBJECT_DATASET_CHUNKS_H

#include "object/dataset.h"

/* The stored chunks in the index's order, in one allocation. */
struct chunk_list {
    uint64_t mark; /* the store's, when the list was made */
    size_t count, entry_nbytes;
    max_align_t entries[];
};

struct chunk_entry {
    struct chunk_record record;
    hsize_t offset[];
};

static inline const struct chunk_entry *
chunk_list_entry(const struct chunk_list *list, size_t index)
{
    return (const struct chunk_entry *)((const char *)list->entries + index * list->entry_nbytes);
}

/*
 * Makes dataset->chunk_list current. It is kept until the file changes, so that asking for each chunk by its number
 * takes linear time.
 */
int dataset_list_chunks(struct dataset *dataset);

/* Opens the index alone, for a dataset whose storage is not open. */
int dataset_open_index(struct dataset *dataset);

/* Gives the dataset a version 3 layout message, with a version 1 B-tree if it is chunked. No chunk moves. */
int dataset_convert_format(struct dataset *dataset);

#endif
