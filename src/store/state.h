/* What the files of this folder share. Nothing outside it includes this. */
#ifndef STORE_STATE_H
#define STORE_STATE_H

#include <stdatomic.h>

#include "base/map.h"
#include "store/control.h"
#include "store/raw.h"

struct cached_block {
    struct block block;
    struct cached_block *previous, *next;
    /* While it is dirty: how many of its first bytes a commit can reach, and, for the journal, what they hold. */
    size_t committed_nbytes;
    uint8_t *committed;
    uint64_t ncommits_at_use;
    bool is_dirty, is_dropped, was_used;
    _Alignas(8) uint8_t room[];
};

struct block_list {
    struct cached_block *first, *last;
    size_t count, nbytes;
    size_t largest_nbytes; /* no block in the list is larger */
};

struct block_cache {
    struct map index;
    struct block_list clean, dirty, dropped;
    uint64_t generation;
    /* Each limit doubles when its blocks keep coming back after they were evicted, or committed. */
    unsigned clean_doublings, dirty_doublings;
    haddr_t *evicted; /* a table by hash that remembers recent evictions; NULL before the first */
    size_t nreturns;
};

enum {
    PAGE_NBYTES = 16 << 10,
    NPAGES = 64, /* at first, and the most that are dirty */
    MAX_NPAGES = 1024
};

struct page_cache {
    struct map index;
    VECTOR(struct page *) pages;
    struct page *dirty[NPAGES];
    size_t hand, ndirty;
    /* The capacity grows while nearly all pages of metadata that are missed have been evicted before. */
    size_t nadded, nreturns;
    uint64_t *evicted; /* MAX_NPAGES recent numbers plus one, each at its remainder; NULL before the first */
    bool serves_metadata, serves_raw;

    /* Between ranks. */
    struct feed *feed;
    struct ranges fed, unfed; /* page numbers: that have been through the feed; that rank 0 has read and not sent */
    haddr_t feed_end;
    bool is_always_collective, is_feeding;
};

struct allocator {
    haddr_t end, limit;
    haddr_t fresh_from; /* the end at the last commit */
    haddr_t blank_from; /* nothing was ever written from here on */
    struct ranges free[STORE_NPOOLS], held[STORE_NPOOLS];
    struct ranges fresh; /* what has been allocated below fresh_from since the last commit */
    struct range blank;
    hsize_t held_nbytes;
    hsize_t page_nbytes, alignment, alignment_threshold;
    /* For sizing the runs of metadata. The first is 0 if there are none. */
    hsize_t least_run_nbytes, open_run_nbytes, metadata_nbytes, grown_nbytes;
    hsize_t latest_block_nbytes; /* of the last metadata that made the file grow */
    struct range node_run;       /* what is left of the space that has been set aside for small index nodes */
    hsize_t node_nbytes;         /* of such nodes since the last commit */
    H5FD_mem_t pool_types[H5FD_MEM_NTYPES];
    bool is_drivers; /* the driver has address spaces of its own and hands out new space */
    bool has_changed, has_filtered;
    uint64_t history; /* a hash of all requests */
};

struct store {
    H5FD_t *file;
    const struct driver_extras *extras; /* NULL for a driver that has none, and so no journal */
    struct comm *comm;
    char *name;
    haddr_t base;
    haddr_t size;       /* from the start of the file: no byte beyond it has been written */
    haddr_t driver_end; /* from the base: what the driver has been told */
    bool is_writable, is_opening, is_committing, syncs, is_swmr_reader, is_swmr_writer;
    bool is_poisoned;
    bool is_abandoned; /* all ranks know that it is poisoned */
    bool is_finished, needs_resizing;
    bool has_written; /* since the ranks last made their writes visible to one another */
    unsigned read_attempts;
    uint32_t time;
    uint64_t nchanges, ncommits;
    atomic_uint nsharers;
    _Atomic haddr_t shared_end;
    struct commit_hooks hooks;
    int (*write_back)(void *data);
    void *write_back_data;
    struct block_cache blocks;
    struct page_cache pages;
    struct allocator space;
    /* Bytes that stand in for the file's, in ascending order from its start. */
    VECTOR(struct extent) overlay;
    struct arena overlay_bytes;
    struct store_statistics statistics;
};

static inline bool
store_has_peers(const struct store *store)
{
    return comm_size(store->comm) > 1;
}

/* Whether this process is the one that writes metadata. */
static inline bool
store_is_scribe(const struct store *store)
{
    return comm_rank(store->comm) == 0;
}

static inline uint64_t
hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

/* For a walk over the bytes of many small blocks. */
static inline void
blocks_prefetch(const struct cached_block *cached)
{
    for (size_t offset = 0; cached && offset < 384; offset += 64)
        __builtin_prefetch((const uint8_t *)cached + offset);
}

/* io.c: the driver, without any cache. A failed write poisons the store. */
int io_read_extents(struct store *store, H5FD_mem_t type, const struct extent *extents, size_t count, bool collective);
int io_write_extents(struct store *store, H5FD_mem_t type, const struct extent *extents, size_t count, bool collective);
int io_read(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out);
int io_write(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, const void *bytes);
int io_set_end(struct store *store, haddr_t end);
/* Collective, and agreed. Waits for the device if the store is to survive a power loss. */
int io_barrier(struct store *store, int status);
void io_wait_for_sharers(struct store *store);
int io_check_range(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes);

/* pages.c: the file's bytes as they will be once the pages are flushed. */
int pages_read(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out);
int pages_write(struct store *store, haddr_t addr, size_t nbytes, const void *bytes);
/* For requests that go round the cache: after reading the extents from the file, and before writing them to it. */
void pages_correct_read(struct store *store, const struct extent *extents, size_t count);
void pages_note_write(struct store *store, const struct extent *extents, size_t count);
int pages_flush(struct store *store);
/* Also writes that metadata, after the pages and perhaps in the same request. */
int pages_flush_before(struct store *store, const struct extent *last);
/* Dirty ones too. */
void pages_drop(struct store *store);
/* Collective. Also agrees on the status. */
int pages_start_feed(struct store *store, int status);
/* At its first collective call, rank 0 sends the pages that it has read alone, since it may not read them again. */
int pages_catch_up(struct store *store);
int pages_release(struct store *store);

/* store.c: for a reader, moves the end address to where another process may have put it. */
int store_follow_writer(struct store *store);

/* blocks.c */
int blocks_seal(struct store *store);
/* The block at the address if it has been in use since the last commit, so that its space cannot hold anything else. */
const struct block *blocks_find_current(const struct store *store, haddr_t addr);
void blocks_mark_clean(struct store *store);
bool blocks_need_commit(const struct store *store);
void blocks_release(struct store *store);

/* allocator.c */
int allocator_init(struct store *store, const struct fapl *fapl);
int allocator_free(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes);
/* Makes held space free, at the start of a commit. */
int allocator_unhold(struct store *store);
void allocator_mark_committed(struct store *store);
bool allocator_needs_commit(const struct store *store);
void allocator_release(struct store *store);

/* journal.c. A journal is built in memory, written at the end of the file, and erased when it has been applied. */
struct journal {
    struct buffer bytes;
    haddr_t addr; /* from the base, once it is written */
};

/* Adds the differences between two versions of a range. *changed is the smallest range that holds them all. */
int journal_add(struct journal *journal, haddr_t offset, const uint8_t *old, const uint8_t *new, size_t nbytes,
                struct range *changed);
int journal_write(struct store *store, struct journal *journal);
int journal_erase(struct store *store, const struct journal *journal);
void journal_release(struct journal *journal);

#endif
