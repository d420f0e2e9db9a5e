/*
 * Mounts. A mount belongs to the file handle that made it and is seen through every handle of that shared file.
 * A hierarchy of mounts stays open, whole, for as long as any of its files is held or has an open object.
 */
#ifndef OBJECT_MOUNT_H
#define OBJECT_MOUNT_H

#include "object/object.h"

int mount_file(const struct location *from, const char *path, struct file *child);
int mount_remove(const struct location *from, const char *path);

/*
 * For a handle that has a parent or mounts, and is neither held nor referenced. If that is true of the whole
 * hierarchy, takes it apart and calls file_try_close on each of its files, this one too.
 */
int mount_try_close(struct file *file);
/* Flushes every file of the hierarchy: H5F_SCOPE_GLOBAL. */
int mount_flush_all(struct file *file);

/* The file that is mounted on the group at this address, or NULL. */
struct file *mount_at(const struct file *file, haddr_t addr);
struct file *mount_top(struct file *file);
/* Whether the file is the ancestor, or is mounted somewhere below it. */
bool mount_is_below(const struct file *file, const struct file *ancestor);

#endif
