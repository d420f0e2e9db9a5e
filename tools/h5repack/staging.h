/*
 * Writing a file beside its final place, in a directory of its own, and moving it there when it is complete. A driver
 * may make several files from one name, and all of them move.
 */
#ifndef H5REPACK_STAGING_H
#define H5REPACK_STAGING_H

#include "lib/tool.h"

/* Zero-initialise it. */
struct staging {
    char *home;      /* the directory of the final place */
    char *directory; /* in the home */
    char *path;      /* to write to */
};

/* Both report a failure. */
int staging_begin(struct staging *staging, const char *final_path);
int staging_commit(struct staging *staging);
/* Removes whatever has not been moved. */
void staging_release(struct staging *staging);

#endif
