/*
 * The one path walker, through mounts and hard, soft, external and user-defined links, and the making of new objects
 * at a path. Starting locations are borrowed. A link access ID may be any list derived from that class, or H5P_DEFAULT.
 */
#ifndef OBJECT_PATH_H
#define OBJECT_PATH_H

#include "object/object.h"

/* The root group that absolute paths start at. Borrowed: it needs no release. */
struct location path_root(struct file *file);

/* The object at the end of the path. The caller releases *out. */
int path_find(const struct location *from, const char *path, hid_t lapl_id, struct location *out);
/* path_find and handle_open. The access list serves both. */
struct handle *path_open(const struct location *from, const char *path, const struct object_kind *kind,
                         hid_t access_id);

/* The place for a new link. Declare it as AUTO(site) site = {0}. */
struct site {
    struct location group; /* the deepest group that exists; a new object belongs in group.file */
    char *names;           /* of the groups still to be made and of the link, between slashes; NULL if anonymous */
    hid_t lcpl_id;
};

/* Changes nothing. Fails unless the file is writable and the name is free. A NULL path is for an anonymous object. */
int site_find(const struct location *from, const char *path, hid_t lcpl_id, hid_t lapl_id, struct site *out);
/*
 * Links a new object, whose header has a link count of 1 and whose kind and addr are set, opens it and ends the change.
 * Takes the object over: on failure it is destroyed and deleted from the file.
 */
struct handle *site_finish(struct site *site, struct object *object);
void site_release(struct site *site);

#endif
