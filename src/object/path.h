/*
 * The one path walker, through mounts and hard, soft, external and user-defined links, and the making of new objects
 * at a path. Starting locations are borrowed. A link access ID may be any list derived from that class, or H5P_DEFAULT.
 */
#ifndef OBJECT_PATH_H
#define OBJECT_PATH_H

#include "format/link_store.h"
#include "object/object.h"

/* The root group that absolute paths start at. Borrowed: it needs no release. */
struct location path_root(struct file *file);

/* The object at the end of the path. The caller releases *out. */
int path_find(const struct location *from, const char *path, hid_t lapl_id, struct location *out);
/* path_find and handle_open. The access list serves both. */
struct handle *path_open(const struct location *from, const char *path, const struct object_kind *kind,
                         hid_t access_id);

/* 1 if the path leads to an object, 0 if its last link is missing or dangles. */
int path_exists(const struct location *from, const char *path, hid_t lapl_id);

/* A link and the group that holds it. Declare it as AUTO(entry) entry = {0}. */
struct entry {
    struct location group;
    struct link link; /* with a terminated name and value, both kept below */
    struct buffer kept;
};

enum entry_status {
    ENTRY_MISSING,
    ENTRY_FOUND,
    ENTRY_SELF, /* the path, such as "." or "/", names the group and no link */
};

/* Follows all links but the last. Returns an entry_status, or -1. */
int entry_probe(const struct location *from, const char *path, hid_t lapl_id, struct entry *out);
/* As entry_probe, and anything but ENTRY_FOUND is an error. */
int entry_find(const struct location *from, const char *path, hid_t lapl_id, struct entry *out);
/* The link at a position in the group at the path. */
int entry_at(const struct location *from, const H5VL_loc_by_idx_t *where, struct entry *out);
void entry_release(struct entry *entry);

/* The place for a new link. Declare it as AUTO(site) site = {0}. */
struct site {
    struct location group; /* the deepest group that exists; a new object belongs in group.file */
    char *names;           /* of the groups still to be made and of the link, between slashes; NULL if anonymous */
    hid_t lcpl_id;
    char short_name[40]; /* holds the names if they are one short one */
};

/* Changes nothing. Fails unless the file is writable and the name is free. A NULL path is for an anonymous object. */
int site_find(const struct location *from, const char *path, hid_t lcpl_id, hid_t lapl_id, struct site *out);
/*
 * Links a new object, whose header has a link count of 1 and whose kind and addr are set, opens it and ends the change.
 * Takes the object over: on failure it is destroyed and deleted from the file.
 */
struct handle *site_finish(struct site *site, struct object *object);
/*
 * Makes the missing groups and inserts a link under the site's name. A hard link must be counted already, and is
 * discounted on failure. Afterwards the site's group is the one that holds the link, and its names are the link's.
 */
int site_link(struct site *site, struct link link);
void site_release(struct site *site);

#endif
