/*
 * The original form of a group: a version 1 B-tree of symbol table nodes, with the names in a local heap. Names are
 * unique and kept in the order of strcmp. It holds hard and soft links only.
 */
#ifndef FORMAT_SYMBOL_TABLE_H
#define FORMAT_SYMBOL_TABLE_H

#include "format/btree1.h"
#include "format/link_store.h"

/* Valid until the store settles. */
struct symbol_table {
    struct btree1 tree;
    struct local_heap *heap;
    struct btree1_hints *hints;
};

/* Makes an empty table, and encodes its message. */
int symbol_table_create(struct container *container, size_t heap_nbytes, struct encoder *message);
int symbol_table_open(struct object_header *header, struct symbol_table *out);
int symbol_table_delete(struct symbol_table *table);

static inline bool
symbol_table_can_hold(const struct link *link)
{
    return link->cset == H5T_CSET_ASCII && (link->type == H5L_TYPE_HARD || link->type == H5L_TYPE_SOFT);
}

/* Each returns 1 if it did its job, and 0, changing nothing, if the name is missing or taken. */
int symbol_table_lookup(struct symbol_table *table, const char *name, size_t length, struct link *out);
int symbol_table_insert(struct symbol_table *table, const struct link *link);
int symbol_table_remove(struct symbol_table *table, const char *name, size_t length);

/* Visits the links in the order of their names until visit fails. visit must not settle. */
int symbol_table_each(struct symbol_table *table, int (*visit)(void *data, const struct link *link), void *data);
int symbol_table_count(struct symbol_table *table, hsize_t *out);
int symbol_table_nbytes(struct symbol_table *table, H5_ih_info_t *out);

#endif
