/*
 * File creation lists: the root group's settings, with what the superblock and its extension fix for the file's life.
 */
#ifndef PLIST_FCPL_H
#define PLIST_FCPL_H

#include "plist/gcpl.h"

enum {
    FCPL_GROUP_BTREE,
    FCPL_CHUNK_BTREE
};

enum {
    FCPL_MAX_BTREE_K = 32767,
    FCPL_MIN_PAGE_NBYTES = 512,
    FCPL_MAX_PAGE_NBYTES = 1 << 30
};

struct fcpl {
    struct gcpl root;
    hsize_t userblock_nbytes;
    uint8_t address_nbytes, length_nbytes;
    unsigned superblock_version; /* of an open file; no call sets it */
    unsigned symbol_leaf_k, btree_k[2];
    H5F_fspace_strategy_t space_strategy;
    bool persist_free_space;
    hsize_t free_space_threshold, page_nbytes;
    /* Shared object header messages. */
    unsigned shared_nindexes, shared_types[H5O_SHMESG_MAX_NINDEXES], shared_min_nbytes[H5O_SHMESG_MAX_NINDEXES];
    unsigned shared_list_max, shared_btree_min;
};

PLIST_ACCESSOR(fcpl, PLIST_FILE_CREATE)

#endif
