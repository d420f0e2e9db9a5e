/*
 * Groups: making one in the form that its settings and the file's format allow, and describing it. Links are link.h's;
 * nothing here depends on how a group stores them.
 */
#ifndef OBJECT_GROUP_H
#define OBJECT_GROUP_H

#include "object/object.h"
#include "plist/gcpl.h"

/* A NULL path makes a group without a name. */
struct handle *group_create(const struct location *from, const char *path, hid_t lcpl_id, hid_t gcpl_id, hid_t gapl_id);
/* Makes the root group of a new file, with the group settings of its creation list. */
int group_create_root(struct container *container, hid_t fcpl_id, haddr_t *addr);
/* Writes the settings that a stored group has into a group or file creation list. */
int group_describe(struct container *container, haddr_t addr, hid_t list_id);
/* The same as a struct, whose pipeline the caller releases. */
int group_settings(struct container *container, haddr_t addr, struct gcpl *out);
/* The index if the group has it, and otherwise that of names. */
int group_usable_index(struct container *container, haddr_t addr, H5_index_t *index);

int group_info(const struct location *group, H5G_info_t *out);

#endif
