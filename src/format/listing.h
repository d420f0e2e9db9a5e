/*
 * A list of the names of a group's links or an object's attributes, for iteration and for access by position.
 *
 * A large listing stays with its header until the next change, so that a loop over positions sorts once. A listing that
 * is in use outlives a change, but is then stale, and its user must look each name up again.
 */
#ifndef FORMAT_LISTING_H
#define FORMAT_LISTING_H

#include "base/base.h"

struct listing_entry {
    const char *name;
    int64_t order;
    uint64_t value;  /* a hard link's address, or the size of an attribute's values */
    uint32_t number; /* in the order of storage */
    uint8_t type, cset;
    bool has_order;
};

enum listing_key {
    LISTING_BY_STORAGE,
    LISTING_BY_NAME,
    LISTING_BY_ORDER
};

struct listing {
    struct listing **owner; /* NULL once it is stale */
    unsigned users;
    enum listing_key key;
    size_t first; /* entries before this one have been removed */
    VECTOR(struct listing_entry) entries;
    struct arena names;
};

/* Adds an entry with its number and a copy of the name, for the caller to fill in. It is valid until the next. */
struct listing_entry *listing_add(struct listing *listing, const char *name, size_t length);

/* Where a listing comes from. fill adds entries in the order of storage, and must not settle. */
struct listing_source {
    struct listing **owner;
    int (*fill)(void *data, struct listing *listing);
    void *data;
};

/* A listing in use, in one order. Zero-initialise it, so that AUTO(listing_walk) works. */
struct listing_walk {
    struct listing *listing;
    const struct listing_entry *entries;
    size_t count;
    bool descends;
};

int listing_walk_init(struct listing_walk *walk, const struct listing_source *source, enum listing_key key,
                      H5_iter_order_t order);
void listing_walk_release(struct listing_walk *walk);

static inline const struct listing_entry *
listing_walk_entry(const struct listing_walk *walk, size_t position)
{
    return &walk->entries[walk->descends ? walk->count - 1 - position : position];
}

static inline bool
listing_walk_is_stale(const struct listing_walk *walk)
{
    return !walk->listing->owner;
}

/* To be called at each change. Removing the first or the last entry keeps the listing. */
void listing_invalidate(struct listing **owner);
void listing_note_removal(struct listing **owner, const char *name, size_t length);

#endif
