/*
 * Walking all that lies below a group, depth first, through hard links and mounts, and without recursion.
 * Each group is entered once. Links that a callback removes are skipped.
 */
#ifndef OBJECT_VISIT_H
#define OBJECT_VISIT_H

#include "format/link_store.h"
#include "object/object.h"

struct visited {
    const char *path; /* from the group where the walk started */
    const struct link *link;
    const struct location *group;  /* that holds the link */
    const struct location *target; /* without a path; NULL unless the link is a hard one */
    bool is_first;                 /* no earlier link led to the target */
};

/* Each goes on until the callback returns other than 0, and returns that. */
int visit_tree(const struct location *start, H5_index_t index, H5_iter_order_t order,
               int (*visit)(void *data, const struct visited *visited), void *data);
/* H5Lvisit2 and H5Ovisit3. */
int visit_links(const struct location *start, const H5VL_link_iterate_args_t *args);
int visit_objects(const struct location *start, const H5VL_object_visit_args_t *args);

/* A table whose keys are objects of any number of files. Zero-initialise it. It does not own the values. */
struct object_map {
    VECTOR(struct file_map {
        unsigned long number;
        struct map map;
    }) files;
};

void *object_map_get(const struct object_map *map, const struct location *at);
int object_map_put(struct object_map *map, const struct location *at, void *value);
void object_map_release(struct object_map *map);

/* A group's links as they were at one moment, with terminated names and values. Zero-initialise it. */
struct link_list {
    VECTOR(struct link) links;
    struct arena texts;
};

/* In the order of the index if the group has it, and otherwise by name. */
int link_list_init(struct link_list *list, const struct location *group, H5_index_t index, H5_iter_order_t order);
void link_list_release(struct link_list *list);

#endif
