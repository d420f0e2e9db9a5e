/* A bounded group of filtered chunks that are encoded or decoded together, by the workers where that is allowed. */
#ifndef TRANSFER_CHUNK_GROUP_H
#define TRANSFER_CHUNK_GROUP_H

#include "transfer/job.h"

struct chunk_task {
    struct storage *storage;
    const hsize_t *place;
    const struct job *job; /* whose pieces these are; NULL if there are none */
    size_t first_piece, npieces;
    uint8_t *image;
    bool owns_image;
    bool keeps_image; /* when decoding: leave it in image */
    struct chunk_record record;
    struct buffer stored;
};

/* Set the options and zero the rest. */
struct chunk_group {
    struct filter_options options;
    VECTOR(struct chunk_task) tasks;
    VECTOR(struct piece) pieces;
    struct arena places;
    size_t nbytes;
    bool needs_caller; /* some task runs foreign code */
};

/* Valid until the next one is added. */
struct chunk_task *chunk_group_add(struct chunk_group *group, struct storage *storage, const hsize_t *place);
/* To the latest task. */
int chunk_group_add_pieces(struct chunk_group *group, const struct job *job, const struct piece *pieces, size_t count);
bool chunk_group_is_full(const struct chunk_group *group);

/*
 * Fills in each task's stored bytes, size and mask: from its image, or without one from its pieces, which must then
 * cover the chunk and belong to a job that runs anywhere.
 */
int chunk_group_encode(struct chunk_group *group);
/* Encodes, stores the chunks for this process alone, and clears the group. */
int chunk_group_write(struct chunk_group *group);

/* Decodes the stored bytes and moves the pieces to their buffers. With may_pause, other threads are let in meanwhile.
 */
int chunk_group_decode(struct chunk_group *group, bool may_pause);

void chunk_group_clear(struct chunk_group *group);
void chunk_group_release(struct chunk_group *group);

#endif
