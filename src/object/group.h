/* Groups. */
#ifndef OBJECT_GROUP_H
#define OBJECT_GROUP_H

#include "object/object.h"

/* A NULL path makes a group without a name. */
struct handle *group_create(const struct location *from, const char *path, hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id);
/* Makes the root group of a new file, with the group settings of its creation list. */
int group_create_root(struct container *container, hid_t fcpl_id, haddr_t *addr);
/* Writes the settings that a stored group has into a group or file creation list. */
int group_describe(struct container *container, haddr_t addr, hid_t list_id);

int group_info(const struct location *group, H5G_info_t *out);

#endif
