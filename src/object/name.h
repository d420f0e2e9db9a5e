/*
 * The paths of open handles: building them, keeping them true as links and mounts change, and reporting them. A path
 * serves reports alone; no operation finds an object through it.
 */
#ifndef OBJECT_NAME_H
#define OBJECT_NAME_H

#include "format/link_store.h"
#include "object/object.h"

/* Steps over slashes and "." to the next component before end, and returns its length; 0 if there is none. */
size_t name_next(const char **at, const char *end);
/* The base with the components of a relative path added. *out is NULL if the base is. */
int name_join(const char *base, const char *path, const char *end, char **out);
/* Whether the path is the prefix or lies below it. */
bool name_is_within(const char *path, const char *prefix);

/* After a group's link has been removed, or has moved to a path, which is NULL if it is not known. */
int names_follow_link(const struct location *group, const struct link *link, const char *new_path);
/* Both while the child is mounted on the point, whose path may be NULL. */
int names_follow_mount(const struct location *point, struct file *child);
void names_follow_unmount(const struct location *point, struct file *child);

/* The path that H5Iget_name reports, to be freed; "" if there is none. Searches the file if no path is known. */
char *name_of(const struct location *at);

#endif
