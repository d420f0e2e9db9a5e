/*
 * An open HDF5 file as the format code sees it: its store and what its superblock says.
 * Under MPI-IO, creating, opening, flushing and closing are collective and fail on all ranks or on none.
 */
#ifndef FORMAT_CONTAINER_H
#define FORMAT_CONTAINER_H

#include "base/encoder.h"
#include "store/store.h"

struct fapl;
struct fcpl;

struct container {
    struct store *store;
    struct encoding encoding;
    haddr_t root; /* the root group's object header */
    unsigned symbol_leaf_k, group_node_k, chunk_node_k;
    bool is_swmr_reader, is_swmr_writer;
    unsigned superblock_version;
    /* The shared-message table: HADDR_UNDEF and 0 if the file has none. */
    haddr_t shared_table;
    unsigned shared_index_count;
    struct superblock *superblock; /* see format/superblock.h */
    /* State that other modules keep for the file; NULL until they need it. */
    struct global_heap *global_heap;
    struct transfer_file *transfer;
};

/* Refuses settings that no file can have together, before an old file is truncated for them. */
int container_check_settings(const struct fcpl *fcpl, const struct fapl *fapl, unsigned flags);
/*
 * Both take a zeroed container with a store that has just been opened, and ACCESS_* flags. Whatever they return,
 * container_finish_opening comes next; after container_create the caller first makes the root group.
 */
int container_create(struct container *container, const struct fcpl *fcpl, const struct fapl *fapl, unsigned flags);
int container_open(struct container *container, const struct fapl *fapl, unsigned flags);
int container_finish_opening(struct container *container, unsigned flags, int status);

/* In both, status is how this rank's preparations went; see store_commit. */
int container_flush(struct container *container, int status);
int container_commit_last(struct container *container, int status);
/* Closes the store and frees all, on failure too. */
int container_close(struct container *container);

/* Marks the file as being written for concurrent readers, and commits. */
int container_start_swmr(struct container *container, bool uses_locks);

/* Makes the superblock and its extension readable by HDF5 1.8. */
int container_convert_format(struct container *container);

/* Sets what the superblock and its extension say, and leaves the root group's settings alone. */
int container_settings(struct container *container, struct fcpl *out);
int container_info(struct container *container, H5F_info2_t *out);

#endif
