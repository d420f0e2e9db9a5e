/* The file that each trial starts with, and what a file holds in sum. */
#ifndef TEST_CALLS_CONTENTS_H
#define TEST_CALLS_CONTENTS_H

#include <hdf5.h>

#define FILE_NAME "trial.h5"

/* Each dataset and attribute has this many elements. */
#define NELEMENTS 4

/* A record of the tables, whose fields are "a" and "b". */
struct record {
    int a, b;
};

void contents_write(bool is_latest);
/* A hash of all links, comments, attributes and values; 0 if any cannot be read. */
uint64_t contents_hash(void);

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t nbytes);

#endif
