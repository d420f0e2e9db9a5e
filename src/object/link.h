/*
 * Making, moving, deleting, describing and listing links. Each keeps the counts of hard links right, and the names of
 * open handles true.
 */
#ifndef OBJECT_LINK_H
#define OBJECT_LINK_H

#include "object/path.h"

/* Where a new link goes. */
struct link_place {
    const struct location *from;
    const char *path;
    hid_t lcpl_id, lapl_id;
};

int link_create_hard(const struct link_place *place, const struct location *target);
int link_create_soft(const struct link_place *place, const char *target);
/* For external links too. */
int link_create_user(const struct link_place *place, H5L_type_t type, const void *value, size_t nbytes);

int link_copy(const struct entry *entry, const struct link_place *place);
int link_move(const struct entry *entry, const struct link_place *place);
int link_delete(const struct entry *entry);
/* Gives up what a link holds that is about to go: its target's count, or what its class's callback frees. */
int link_let_go(struct file *file, const struct link *link);

/* Both need a terminated name. */
int link_info(const struct file *file, const struct link *link, H5L_info2_t *out);
int link_value(const struct link *link, void *out, size_t nbytes);

/* As H5Literate2. The result is the last that the callback gave. */
int link_iterate(const struct location *group, const H5VL_link_iterate_args_t *args);

#endif
