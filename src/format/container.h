/* An open HDF5 file as the format code sees it: its store and what its superblock says. */
#ifndef FORMAT_CONTAINER_H
#define FORMAT_CONTAINER_H

#include "base/encoder.h"
#include "store/store.h"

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
    struct superblock *superblock; /* private to container.c and superblock.c */
    /* State that other modules keep for the file; NULL until they need it. */
    struct global_heap *global_heap;
    struct transfer_file *transfer;
};

#endif
