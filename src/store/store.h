/*
 * One open file as an address space: cached metadata blocks, raw data, allocation and commit.
 * Addresses are relative to the file's base address.
 *
 * 1. A block pointer stays valid until the block is deleted or store_settle runs. Only the top of an operation, or
 *    the gap between two steps of an iteration, may settle; so hold no block across foreign code or library_pause.
 * 2. store_modify comes before any change to a block's bytes. Changed blocks reach the file only in a commit.
 * 3. Between commits nothing that the last commit reaches is overwritten, and its freed space is not reused.
 * 4. Allocation depends only on the sequence of allocations, frees and commits, so all ranks compute the same.
 * 5. A change that fails halfway poisons the store: there is no further commit, and the last one stands.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/comm.h"

struct store;
struct block;

struct block_kind {
    const char *name; /* for messages */
    H5FD_mem_t memory_type;
    /* Both optional. seal finishes the bytes before they are written; view_destroy frees block->view. */
    int (*seal)(struct block *block);
    void (*view_destroy)(void *view);
};

struct block {
    haddr_t addr;
    size_t nbytes;
    uint8_t *bytes;
    const struct block_kind *kind;
    /* The rest belongs to the block's user. */
    void *view;           /* a parsed form, or NULL */
    size_t summed_nbytes; /* if not 0, a commit stores the checksum of that many bytes right after them */
    unsigned height;      /* above the leaves of its structure: a commit writes lower blocks first */
};

/* The height of an object header's first chunk, which is written after all that it can point to. */
enum {
    HEIGHT_OBJECT_HEADER = 1000
};

/* NULL on failure. A cached block of another kind or size at that address is an error. */
struct block *store_load(struct store *store, const struct block_kind *kind, haddr_t addr, size_t nbytes);
/* The block of this kind that is cached at the address, whatever its size; otherwise NULL, and no error. */
struct block *store_cached(struct store *store, const struct block_kind *kind, haddr_t addr);
/* Reads metadata that is not cached, to learn a block's size. Bytes past the end address are zero. */
int store_peek(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out);
/* Checks the checksum that follows the first bytes, unless summed_nbytes is set already, and sets it. */
int store_verify(struct store *store, struct block *block, size_t summed_nbytes);

/*
 * Both give a zeroed, modified block: in new space, or in space that the caller has allocated and that the last commit
 * does not reach. It is written whole, with no journal.
 */
struct block *store_create(struct store *store, const struct block_kind *kind, size_t nbytes);
struct block *store_place(struct store *store, const struct block_kind *kind, haddr_t addr, size_t nbytes);
int store_modify(struct store *store, struct block *block);
/* Keeps the bytes, zeroes new ones and moves the block if it must; the caller looks at addr and bytes again. */
int store_resize(struct store *store, struct block *block, size_t nbytes);
/* As store_resize to a larger size, if the block can stay where it is: 1 if it grew, 0 if not. */
int store_grow_in_place(struct store *store, struct block *block, size_t nbytes);
/* Drops the block and frees its space. */
int store_delete(struct store *store, struct block *block);
/* Drops the block at the address, if one is cached, and leaves its space allocated. */
void store_forget(struct store *store, haddr_t addr);
/* As store_forget, changed or not, and frees the memory at once: nobody else may hold the block. */
void store_evict(struct store *store, struct block *block);

int store_allocate(struct store *store, H5FD_mem_t type, hsize_t nbytes, haddr_t *addr);
/* For a chunk. Whoever compresses data minds the file's size, so from then on less room is left for metadata. */
int store_allocate_chunk(struct store *store, hsize_t nbytes, bool is_filtered, haddr_t *addr);
int store_free(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes);

/* Whether space that the last store_allocate gave has never been written, and so reads as zeros. The same on all ranks.
 */
bool store_is_blank(const struct store *store, haddr_t addr, hsize_t nbytes);

/* Grows allocated space where it lies, if what follows it is free: 1 if it did, 0 if not. */
int store_try_extend(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes, hsize_t extra_nbytes);
/* Whether the range lies within the file's allocated space. */
bool store_holds(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes);
/* The end of allocated space, which bounds the size of any structure and the number of structures. */
haddr_t store_end(const struct store *store);
/* Whether this space was allocated since the last commit, so that overwriting it cannot harm what is committed. */
bool store_is_fresh(const struct store *store, haddr_t addr, hsize_t nbytes);

/*
 * For a reader: drops every block and all cached bytes, so that what follows is read from the file again, and follows
 * the file's growth. It does nothing to a writer. No block pointer survives it.
 */
int store_refresh(struct store *store);

/* Advances whenever a block is dropped or its bytes move. Until then block pointers survive settling and commits. */
uint64_t store_generation(const struct store *store);
/* Advances also with every change and commit. Until then all blocks hold what they did, and modified ones still are. */
uint64_t store_stamp(const struct store *store);

/* Wraps a change to a structure: if it failed after modifying anything since the mark, the store is poisoned. */
uint64_t store_mark(const struct store *store);
int store_guard(struct store *store, uint64_t mark, int status);
void store_poison(struct store *store);
/* Whether a commit has failed, which all ranks know. Their metadata may then differ, so they must not meet over it. */
bool store_is_abandoned(const struct store *store);

/* Makes a block the last one to be evicted, for now. */
void store_favour(struct store *store, struct block *block);
/* Evicts clean blocks above the cache's limit. Independent. */
void store_settle(struct store *store);
/* Ends an operation that changed metadata, on every rank: settles, and commits if changed blocks have passed their
 * limit. */
int store_end_change(struct store *store);

/* Fails, naming the reason, if the file is read-only or poisoned. */
int store_check_writable(const struct store *store);
bool store_is_writable(const struct store *store);
/* The ranks that share the file; NULL unless it is open through MPI-IO. */
struct comm *store_comm(const struct store *store);
/*
 * Whether this is the rank that reads metadata for all, and is doing so in this call. What it loads is sent to the
 * others, so it should now visit what they will need and it may not, such as the chunk index of a dataset being opened.
 */
bool store_feeds_ranks(const struct store *store);
/* Where address 0 lies in the file. */
haddr_t store_base(const struct store *store);
const char *store_name(const struct store *store);
/* The time for timestamps, which is the same on all ranks. */
uint32_t store_time(const struct store *store);

#endif
