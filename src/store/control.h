/*
 * A store's life, for the code that knows the superblock: open, lay out, commit, close. Under MPI-IO the calls that
 * can fail are collective, and fail on all ranks or on none.
 */
#ifndef STORE_CONTROL_H
#define STORE_CONTROL_H

#include "driver/driver.h"
#include "plist/fapl.h"
#include "store/ranges.h"
#include "store/store.h"

/*
 * Takes over the driver's file, on failure too, and empties it if flags has ACCESS_TRUNCATE. Until store_lay_out the
 * address space is the file as it is, and until store_finish_opening rank 0 reads for all ranks.
 */
struct store *store_open(H5FD_t *file, const char *name, unsigned flags, const struct fapl *fapl);
/* Before store_lay_out: finishes an interrupted commit, in memory if the file is read-only. 1 if there was one. */
int store_recover(struct store *store);

struct store_layout {
    haddr_t base;
    haddr_t end, limit;  /* from the base: of allocated space, and of what the file's addresses can reach */
    hsize_t page_nbytes; /* 0 unless the file has the paged strategy */
    bool aggregates;     /* whether room for metadata may be set aside */
};

/* May be repeated until something has been allocated or freed. */
int store_lay_out(struct store *store, const struct store_layout *layout);

/* A commit that has changes calls both. After prepare, the end address is final and nothing may be allocated. */
struct commit_hooks {
    int (*prepare)(void *data);
    int (*finish)(void *data);
    void *data;
};

void store_set_hooks(struct store *store, struct commit_hooks hooks);
/* What hands cached changes to the store before a commit that nobody has asked for. */
void store_set_write_back(struct store *store, int (*write_back)(void *data), void *data);
/* status is how opening has gone on this rank. */
int store_finish_opening(struct store *store, int status);

/* Makes these bytes what the file holds there: by writing them, or in memory if it is read-only. Copies them. */
int store_overlay(struct store *store, const struct extent *extents, size_t count);

enum commit_kind {
    COMMIT_QUIET, /* the library's own */
    COMMIT_FLUSH, /* also flushes the driver, and makes each rank's writes visible to the others */
    COMMIT_LAST   /* nothing but store_close follows */
};

/* If status is negative on any rank, the commit is still made but the call fails. A failed commit poisons the store. */
int store_commit(struct store *store, enum commit_kind kind, int status);
/* Frees the store, on failure too. What is not committed is lost. */
int store_close(struct store *store);

/* From now on no committed space is reused, since readers may still be looking at it. */
void store_start_swmr(struct store *store);

/* How often a block is read before its checksum counts as wrong. */
unsigned store_read_attempts(const struct fapl *fapl, unsigned flags);

H5FD_t *store_driver(const struct store *store);
/* These count from the start of the file: its size, without any journal; and the end that the superblock records. */
haddr_t store_file_size(struct store *store);
haddr_t store_recorded_end(const struct store *store);

/* Moves the end address that far beyond the end of the file. */
int store_grow(struct store *store, hsize_t nbytes);

/* Free space is kept in pools, which are numbered as the file-space message numbers its managers. */
enum {
    STORE_NPOOLS = 12
};

/* The pool that takes space of this type and size. */
unsigned store_pool(const struct store *store, H5FD_mem_t type, hsize_t nbytes);
/* What can be allocated now, and what is freed but must wait for a commit. */
const struct ranges *store_free_space(const struct store *store, unsigned pool);
const struct ranges *store_held_space(const struct store *store, unsigned pool);
/* Takes in space that the file records as free. */
int store_adopt_space(struct store *store, unsigned pool, struct range range);

struct store_statistics {
    size_t cached_nbytes, nblocks;
    uint64_t block_hits, block_misses;
    struct page_statistics {
        unsigned accesses, hits, misses, evictions, bypasses;
    } pages[2]; /* metadata, raw data */
};

/* The counters may be reset. */
struct store_statistics *store_statistics(struct store *store);

#endif
