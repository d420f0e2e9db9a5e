/*
 * The superblock in its four versions, its extension and the driver's information. Format specification II. Bringing it
 * up to date allocates nothing.
 */
#ifndef FORMAT_SUPERBLOCK_H
#define FORMAT_SUPERBLOCK_H

#include "format/file_space.h"

enum {
    DEFAULT_SYMBOL_LEAF_K = 4,
    DEFAULT_GROUP_NODE_K = 16,
    DEFAULT_CHUNK_NODE_K = 32
};

/* Version 3 only. */
enum {
    STATUS_WRITING = 0x01,
    STATUS_CLAIMED = 0x02, /* h5loom's own: the writer holds a claim on the file for as long as it lives */
    STATUS_SWMR_WRITING = 0x04
};

/* What the container's public fields leave out. */
struct superblock {
    haddr_t offset; /* in the file; also the base address and the size of the user block */
    haddr_t end;    /* as it was read, from the base */
    unsigned status;
    bool forgets_driver; /* the driver information is ignored, and dropped by the next commit */
    haddr_t extension, driver_block;
    size_t driver_nbytes; /* of the driver's own bytes; 0 if they are not kept up to date */
    struct range cache_image;
    struct file_space space;
};

/* 1 if the signature is at one of its possible offsets, else 0. The store must not be laid out yet. */
int superblock_locate(struct store *store, haddr_t *offset);
/* Reads the superblock at superblock->offset. The store must not be laid out yet. */
int superblock_read(struct container *container);
int superblock_read_driver_block(struct container *container);
int superblock_read_extension(struct container *container);

/* Takes the first space of a new file; then makes the extension, if the settings need one. */
int superblock_create(struct container *container);
int superblock_create_extension(struct container *container);

/* Brings all of it up to date without allocating. */
int superblock_update(struct container *container);

size_t superblock_nbytes(const struct container *container);
/* Clears the status of an encoded superblock. */
void superblock_clear_status(const struct container *container, uint8_t *bytes);

#endif
