/*
 * The links of a group, whether they are in a symbol table, in its header (compact) or in a fractal heap (dense).
 *
 * A group is named by its header's address. A store changes its form as it grows and shrinks, and never touches the
 * link counts of targets. Each change is whole or poisons the store; expected failures change nothing. Only
 * link_store_iterate and link_store_at settle. Names that are passed in need no terminator.
 */
#ifndef FORMAT_LINK_STORE_H
#define FORMAT_LINK_STORE_H

#include "format/object_header.h"
#include "plist/gcpl.h"

struct link {
    const char *name;
    size_t name_length;
    H5L_type_t type;
    H5T_cset_t cset;
    bool has_order;
    int64_t order;
    haddr_t addr; /* of a hard link's target */
    /* A soft link's path, without a terminator, or the data of any other kind. */
    const void *value;
    size_t value_nbytes;
};

/* Makes the header of an empty group, with a link count of 1. */
int link_store_create(struct container *container, const struct gcpl *settings, haddr_t *group);
/* Frees the trees and heaps, but not the header, which must be deleted next. */
int link_store_delete(struct container *container, haddr_t group);

static inline bool
link_store_is_in(const struct object_header *header)
{
    return object_header_has(header, MESSAGE_SYMBOL_TABLE) || object_header_has(header, MESSAGE_LINK_INFO);
}

/* Overwrites the settings that the group records, in a gcpl that holds the defaults and no pipeline. */
int link_store_settings(struct container *container, haddr_t group, struct gcpl *out);
/* Sets everything but mounted. */
int link_store_info(struct container *container, haddr_t group, H5G_info_t *out);
int link_store_nbytes(struct container *container, haddr_t group, H5_ih_info_t *out);

/* 1, or 0 if there is none. The link's name is the caller's; its value is valid until the next call on this file. */
int link_store_lookup(struct container *container, haddr_t group, const char *name, size_t length, struct link *out);
/* Gives the link the next creation order, if that is tracked. Fails with "name already exists". */
int link_store_insert(struct container *container, haddr_t group, const struct link *link);
/* 1, or 0 if there is none. */
int link_store_remove(struct container *container, haddr_t group, const char *name, size_t length);

/* The link at a position; beyond the last is an error. Its terminated name and its value are kept in the buffer. */
int link_store_at(struct container *container, haddr_t group, H5_index_t index, H5_iter_order_t order, hsize_t position,
                  struct buffer *kept, struct link *out);

/*
 * Visits links until visit returns other than 0, and returns that. It starts at *position and leaves there the place
 * after the last link visited; position may be NULL. Names are terminated, and a link stays valid throughout its visit.
 * visit may do anything but close the file or delete the group. Links that it removes are skipped, and links that it
 * adds are not visited.
 */
int link_store_iterate(struct container *container, haddr_t group, H5_index_t index, H5_iter_order_t order,
                       hsize_t *position, int (*visit)(void *data, const struct link *link), void *data);

#endif
