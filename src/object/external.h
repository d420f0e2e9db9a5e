/*
 * Opening the files that external links and virtual datasets name, and the cache that keeps them open. The places are
 * tried in a fixed order, and a file that is found is held by a counted reference.
 */
#ifndef OBJECT_EXTERNAL_H
#define OBJECT_EXTERNAL_H

#include "object/object.h"

struct external_search {
    const char *variable; /* the environment variable that lists directories */
    const char *prefix;   /* from the access list, or NULL */
    unsigned flags;       /* H5F_ACC_* */
    hid_t fapl_id;
};

/*
 * Tries the name as it is if it is absolute, and then its last component or the relative name in each of: the
 * variable's directories, the prefix, the parent's directory, the current directory, and the directory that the parent
 * really is in. Gives a reference, which file_drop ends. With 0, *out is NULL if no such file could be opened;
 * if one is there all the same, *obstacle says why not. The caller frees that text.
 */
int external_open(struct file *parent, const char *name, const struct external_search *search, struct file **out,
                  char **obstacle);

/* Lets go of the cached files: H5Fclear_elink_file_cache. */
int external_cache_clear(struct shared_file *shared);

/* Opens the file of an external link in a group, as external_open does, and points *path into the value. If there is no
 * such file, an error says so, though the result is 0. */
int external_link_open(const struct location *group, const void *value, size_t nbytes, hid_t lapl_id,
                       struct file **file, const char **path);

#endif
