/*
 * Walking the links and attributes of a file, and recognising objects that have been met before. A walk enters each
 * group once, so it ends in a file whose links form a circle.
 */
#ifndef TOOLS_TREE_H
#define TOOLS_TREE_H

#include "lib/tool.h"

enum {
    MAX_GROUP_DEPTH = 4000 /* the walks recurse */
};

enum node_kind {
    NODE_GROUP,
    NODE_DATASET,
    NODE_DATATYPE,
    NODE_SOFT_LINK,
    NODE_EXTERNAL_LINK,
    NODE_USER_LINK,
    NODE_UNREADABLE /* a hard link whose object cannot be looked at */
};

struct identity {
    unsigned long file_number;
    H5O_token_t token;
};

/* Objects, each with the first path by which it was reached. Zero-initialise it. */
struct seen {
    struct seen_entry *entries;
    size_t count, capacity;
};

/* The object's path, or NULL. */
const char *seen_find(const struct seen *seen, const struct identity *identity);
/* The same; an object that is new is added, with a copy of the path. */
const char *seen_add(struct seen *seen, const struct identity *identity, const char *path);
void seen_release(struct seen *seen);

struct order {
    H5_index_t index;
    H5_iter_order_t direction;
};

#define ORDER_BY_NAME ((struct order){H5_INDEX_NAME, H5_ITER_INC})

struct link {
    char *name;
    H5L_info2_t info;
};

/* The links of one group, or the attributes of one object (with names only). */
struct listing {
    LIST(struct link) links;
};

/* Where creation order is asked for but not kept, both go by name. Zero-initialise the listing. */
int listing_of_links(struct listing *listing, hid_t group, struct order order);
int listing_of_attributes(struct listing *listing, hid_t object, struct order order);
void listing_release(struct listing *listing);

/* What a link is, and for a hard one what it leads to. */
struct node {
    char *path;
    enum node_kind kind;
    H5L_type_t link_type;
    struct identity identity; /* of an object */
    unsigned link_count;      /* of an object */
    const char *first_path;   /* in a tree, if the object has come before; its members do not come again */
    /* Where a soft or external link points; target_file is NULL for a soft one. */
    char *target_file, *target_path;
};

/* Describes a link of the group, or with NULL the object itself. Sets neither path. */
void node_init(struct node *node, hid_t location, const struct link *link);
void node_release(struct node *node);

/* An object and everything below it: each group is followed by its members. Symbolic links are not followed. */
struct tree {
    LIST(struct node) nodes;
    struct seen seen;
    bool is_complete;
};

/* The first node is the object at that path, and the others' paths start with it. After a failure the rest is there. */
int tree_init(struct tree *tree, hid_t file, const char *path, struct order order);
void tree_release(struct tree *tree);

/* The parent's path, one slash, and the name; to be freed. */
char *path_join(const char *parent, const char *name);

#endif
