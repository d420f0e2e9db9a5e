/*
 * What the two halves of the version 2 B-tree share. Format specification III.A.2:
 *
 *     header  "BTHD", version, type, node size (4), record size (2), depth (2), split %, merge %,
 *             root address, records in the root (2), records in the tree (length), checksum
 *     node    "BTLF" or "BTIN", version, type, n records, n + 1 pointers unless it is a leaf, checksum
 *     pointer address, records in that child, records in its subtree unless it is a leaf
 *
 * A node does not know its own count, which its parent holds.
 */
#ifndef FORMAT_BTREE2_NODE_H
#define FORMAT_BTREE2_NODE_H

#include "format/btree2.h"

enum {
    BTREE2_MAX_LEVELS = 40,
    BTREE2_PREFIX_NBYTES = 6,
    BTREE2_DEPTH_OFFSET = 12,
    BTREE2_ROOT_OFFSET = 16
};

/* What follows from the header's constants. Level 0 is the leaves. */
struct btree2_geometry {
    size_t node_nbytes;
    unsigned count_nbytes, nlevels;
    struct btree2_level {
        unsigned capacity;
        /* Other writers split and merge only on meeting these counts exactly, so no node but the root passes them. */
        unsigned most, fewest;
        unsigned pointer_nbytes, total_nbytes; /* of the pointers in such a node; 0 in a leaf */
    } levels[BTREE2_MAX_LEVELS];
};

struct btree2_pointer {
    haddr_t addr;
    unsigned count;
    hsize_t total;
};

struct btree2_node {
    struct block *block;
    unsigned level, count;
    hsize_t total;
    unsigned index; /* on a path: the record found, or else the child or gap taken */
};

/* An opened tree and one path in it, by level. */
struct btree2_walk {
    struct store *store;
    struct encoding encoding;
    enum btree2_type type;
    size_t record_nbytes;
    bool is_swmr_writer;
    struct block *header;
    const struct btree2_geometry *geometry;
    struct btree2_pointer root;
    unsigned depth;  /* the root's level */
    unsigned bottom; /* the level at which the path ends */
    struct btree2_node path[BTREE2_MAX_LEVELS];
};

extern const struct block_kind btree2_node_kind;

int btree2_walk_open(const struct btree2 *tree, struct btree2_walk *out);
int btree2_node_load(const struct btree2_walk *walk, struct btree2_pointer pointer, unsigned level,
                     struct btree2_node *out);
struct btree2_pointer btree2_pointer_decode(const struct btree2_walk *walk, unsigned level, const uint8_t *bytes);

/* Fills the path of a tree that is not empty. Returns 1 if it ends at a match, or 0 at a gap in a leaf. */
int btree2_walk_seek(struct btree2_walk *walk, const struct btree2_search *search);

static inline uint8_t *
btree2_record_at(const struct btree2_walk *walk, const struct btree2_node *node, unsigned index)
{
    return node->block->bytes + BTREE2_PREFIX_NBYTES + index * walk->record_nbytes;
}

static inline uint8_t *
btree2_pointer_at(const struct btree2_walk *walk, const struct btree2_node *node, unsigned index)
{
    return btree2_record_at(walk, node, node->count) + index * walk->geometry->levels[node->level].pointer_nbytes;
}

static inline struct btree2_pointer
btree2_child_of(const struct btree2_walk *walk, const struct btree2_node *node, unsigned index)
{
    return btree2_pointer_decode(walk, node->level, btree2_pointer_at(walk, node, index));
}

/* Up to the checksum. */
static inline size_t
btree2_used_nbytes(const struct btree2_walk *walk, const struct btree2_node *node)
{
    return (size_t)(btree2_pointer_at(walk, node, node->count + 1) - node->block->bytes);
}

#endif
