/*
 * What each thread keeps from one chunk to the next, since making it anew costs more than filtering a small chunk. No
 * other thread sees it, so it needs no lock.
 */
#ifndef FILTER_WORKSPACE_H
#define FILTER_WORKSPACE_H

#include "base/base.h"

struct workspace {
    struct buffer scratch[2];
    /* Of deflate.c; a compressor for each level that has been used. */
    void *compressors[10], *decompressor;
    void *zlib_streams[10]; /* for compressing, by level */
};

/* The calling thread's, which is freed when the thread ends. */
struct workspace *workspace_get(void);
/* Frees the calling thread's now. */
void workspace_discard(void);

void deflate_release(struct workspace *workspace);

#endif
