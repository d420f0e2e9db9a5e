/* Object copy lists, and the one setting of a mount list. */
#ifndef PLIST_OCPYPL_H
#define PLIST_OCPYPL_H

#include "plist/plist.h"

struct ocpypl {
    unsigned flags; /* H5O_COPY_* */
    /* Where to look first for a committed type to merge with, the last added first. */
    struct merge_path {
        char *path;
        struct merge_path *next;
    } * merge_paths;
    struct merge_callback {
        H5O_mcdt_search_cb_t function;
        void *data;
    } merge_callback;
};

int merge_paths_prepend(struct merge_path **paths, const char *path);
void merge_paths_release(struct merge_path **paths);

struct fmpl {
    bool is_local;
};

PLIST_ACCESSOR(ocpypl, PLIST_OBJECT_COPY)
PLIST_ACCESSOR(fmpl, PLIST_FILE_MOUNT)

#endif
