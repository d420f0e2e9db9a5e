/*
 * Version 2 B-trees: ordered records of one size, edited in place in their blocks.
 *
 * Records are opaque bytes, and are always copied in and out, so the user holds no block. A record's position is the
 * number of records before it. An iteration that may change the tree resumes by key: btree2_position, then
 * btree2_read. The header never moves. Each change is whole or poisons the store, and ascending insertion leaves full
 * nodes behind.
 */
#ifndef FORMAT_BTREE2_H
#define FORMAT_BTREE2_H

#include "format/container.h"

enum btree2_type {
    BTREE2_HUGE_INDIRECT = 1,
    BTREE2_HUGE_INDIRECT_FILTERED,
    BTREE2_HUGE_DIRECT,
    BTREE2_HUGE_DIRECT_FILTERED,
    BTREE2_LINK_NAME,
    BTREE2_LINK_ORDER,
    BTREE2_SHARED_MESSAGE,
    BTREE2_ATTRIBUTE_NAME,
    BTREE2_ATTRIBUTE_ORDER,
    BTREE2_CHUNK,
    BTREE2_CHUNK_FILTERED
};

/* A plain value that the user fills in. A stored tree with another type or record size is an error. */
struct btree2 {
    struct container *container;
    enum btree2_type type;
    size_t record_nbytes;
    haddr_t addr; /* of the header */
};

/* Sets *order below, at or above zero as the wanted record sorts before, with or after this one. Must not settle. */
struct btree2_search {
    int (*compare)(void *data, const uint8_t *record, int *order);
    void *data;
    /* If records sort first by a hash of four bytes, compare is called only for those that have the wanted one. */
    bool is_hashed;
    uint8_t hash_offset;
    uint32_t hash;
};

/* Makes an empty tree and sets its address. */
int btree2_create(struct btree2 *tree, size_t node_nbytes);
int btree2_count(const struct btree2 *tree, hsize_t *out);

/* These three return 1 if a record matches and 0 if none does. A place for a record may be NULL. */
int btree2_find(const struct btree2 *tree, const struct btree2_search *search, uint8_t *record_out);
int btree2_replace(const struct btree2 *tree, const struct btree2_search *search, const uint8_t *record);
int btree2_remove(const struct btree2 *tree, const struct btree2_search *search, uint8_t *record_out);
/* Returns 1 if the record was added, and 0, changing nothing, if one matches already. */
int btree2_insert(const struct btree2 *tree, const struct btree2_search *search, const uint8_t *record);

/* How many records sort before the wanted one. Returns 1 if the next one matches, else 0. */
int btree2_position(const struct btree2 *tree, const struct btree2_search *search, hsize_t *out);
/* Copies consecutive records, which must all exist, in ascending order. */
int btree2_read(const struct btree2 *tree, hsize_t position, size_t count, uint8_t *records_out);

/*
 * Visits the records in ascending order until visit returns other than 0, and returns that. visit may settle the
 * store, but must not change the tree.
 */
int btree2_iterate(const struct btree2 *tree, int (*visit)(void *data, const uint8_t *record), void *data);

/* Frees the header and the nodes. */
int btree2_delete(const struct btree2 *tree);
int btree2_nbytes(const struct btree2 *tree, hsize_t *out);

#endif
