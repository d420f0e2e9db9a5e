/*
 * Version 1 B-trees, edited in place in their blocks.
 *
 * To its user a tree is one sequence: key, child, key, child, ..., key. A child is the address of a chunk or of a
 * symbol table node, and the keys on both sides bound what it holds. The root never moves. Each change is whole or
 * poisons the store, and appending leaves full nodes behind.
 */
#ifndef FORMAT_BTREE1_H
#define FORMAT_BTREE1_H

#include "format/container.h"

enum btree1_type {
    BTREE1_GROUP, /* a child holds what is above its left key, up to and including its right key */
    BTREE1_CHUNK  /* a child holds its left key, and what is above it and below its right key */
};

enum btree1_side {
    BTREE1_LEFT,
    BTREE1_RIGHT
};

enum {
    BTREE1_MAX_DEPTH = 48,
    BTREE1_MAX_KEY_NBYTES = 8 + 8 * (H5S_MAX_RANK + 1)
};

/* A plain value that the user fills in. The width of nodes comes from the container. */
struct btree1 {
    struct container *container;
    enum btree1_type type;
    size_t key_nbytes;
    haddr_t root;
};

/* Where the last search went on the lowest levels, which the next one tries first. Any values will do. */
struct btree1_hints {
    uint16_t indexes[3];
};

/* Sets *order below, at or above zero as the wanted item sorts before, with or after the key. Must not settle. */
struct btree1_search {
    int (*compare)(void *data, const uint8_t *key, int *order);
    void *data;
    struct btree1_hints *hints; /* may be NULL */
};

/* One child and the nodes above it. It holds blocks, so it ends when the store settles or the tree changes shape. */
struct btree1_path {
    unsigned depth;
    struct btree1_step {
        struct block *node;
        unsigned index;
    } steps[BTREE1_MAX_DEPTH];
};

/* Makes an empty tree and sets its root. */
int btree1_create(struct btree1 *tree);

/*
 * Finds the child whose range holds the item; for an item outside all ranges, the first or the last child. The
 * outermost two keys are never compared. Returns 1, or 0 if the tree is empty.
 */
int btree1_seek(const struct btree1 *tree, const struct btree1_search *search, struct btree1_path *path);
/* Moves to the neighbouring child. Returns 1, or 0, without moving, if there is none. */
int btree1_step(const struct btree1 *tree, struct btree1_path *path, enum btree1_side side);
/* Whether the child has no neighbour on that side. */
bool btree1_is_at_end(const struct btree1_path *path, enum btree1_side side);

haddr_t btree1_child(const struct btree1 *tree, const struct btree1_path *path);
/* Points into a block. */
const uint8_t *btree1_key(const struct btree1 *tree, const struct btree1_path *path, enum btree1_side side);

/* Both keep the path valid. A key is changed in every node that has a copy, and may point into a block. */
int btree1_set_child(const struct btree1 *tree, const struct btree1_path *path, haddr_t child);
int btree1_set_key(const struct btree1 *tree, const struct btree1_path *path, enum btree1_side side,
                   const uint8_t *key);

/* Gives an empty tree its first child. */
int btree1_insert_first(const struct btree1 *tree, const uint8_t *left_key, haddr_t child, const uint8_t *right_key);
/*
 * Divides the range of the path's child at the key: that child keeps its left key, and the new one follows it and
 * takes over its right key. The path moves to the new child, or ends with depth 0 if a node was split.
 */
int btree1_insert_after(const struct btree1 *tree, struct btree1_path *path, const uint8_t *key, haddr_t child);
/* The same after the last child of all, where the path must be, and with a new key at the end. Neither key
 * may point into a block. */
int btree1_append(const struct btree1 *tree, struct btree1_path *path, const uint8_t *key, haddr_t child,
                  const uint8_t *end_key);
/*
 * Takes the child out, together with the key that belongs to its range: the right one in a group, the left one for
 * chunks. The child's own space is the caller's to free. A tree that becomes empty has a key of zeros. Ends the path.
 */
int btree1_remove(const struct btree1 *tree, struct btree1_path *path);

/*
 * Visits the children from the left, each with the key on its left, until visit returns other than 0, and returns
 * that. visit may settle the store, but must not change the tree.
 */
int btree1_iterate(const struct btree1 *tree, int (*visit)(void *data, const uint8_t *left_key, haddr_t child),
                   void *data);

/* Frees the nodes, but not the children. */
int btree1_delete(const struct btree1 *tree);
/* The size of the nodes, without the children. */
int btree1_nbytes(const struct btree1 *tree, hsize_t *out);

#endif
