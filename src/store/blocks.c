/*
 * The block cache. Clean blocks are evicted in the order of loading, with a second chance for those in use. Dirty
 * blocks stay until a commit. A dropped block's memory lasts until the store settles, so that a damaged file whose
 * structures share a block cannot make its users touch freed memory.
 */
#include <time.h>

#include "base/checksum.h"
#include "base/encoder.h"
#include "store/state.h"

/* Twice the largest block is allowed on top of each, or a large heap would be read or written for every change. */
enum {
    FIRST_CLEAN_LIMIT = 2 << 20,
    FIRST_DIRTY_LIMIT = 4 << 20,
    MAX_DOUBLINGS = 4,
    NREMEMBERED = 8192,
    RETURNS_PER_DOUBLING = 256,
    BLOCK_OVERHEAD_NBYTES = 192,
    GROWTH_NBYTES = 512, /* the memory of a block that has grown is a multiple of this */
    CHECKSUM_NBYTES = 4
};

static struct cached_block *
cached_of(struct block *block)
{
    return (struct cached_block *)block;
}

static void
list_append(struct block_list *list, struct cached_block *cached)
{
    cached->previous = list->last;
    cached->next = NULL;
    *(list->last ? &list->last->next : &list->first) = cached;
    list->last = cached;
    list->count++;
    list->nbytes += cached->block.nbytes;
    list->largest_nbytes = MAX(list->largest_nbytes, cached->block.nbytes);
}

static void
list_remove(struct block_list *list, struct cached_block *cached)
{
    *(cached->previous ? &cached->previous->next : &list->first) = cached->next;
    *(cached->next ? &cached->next->previous : &list->last) = cached->previous;
    list->count--;
    list->nbytes -= cached->block.nbytes;
}

static bool
list_exceeds(const struct block_list *list, size_t limit)
{
    return list->nbytes + list->count * BLOCK_OVERHEAD_NBYTES > limit + 2 * list->largest_nbytes;
}

static void
cached_destroy(struct cached_block *cached)
{
    if (cached->block.bytes != cached->room)
        free(cached->block.bytes);
    free(cached->committed);
    free(cached);
}

static void
view_destroy(struct block *block)
{
    if (block->view && block->kind->view_destroy)
        block->kind->view_destroy(block->view);
    block->view = NULL;
}

static void
cached_drop(struct block_cache *cache, struct cached_block *cached)
{
    list_remove(cached->is_dirty ? &cache->dirty : &cache->clean, cached);
    map_remove(&cache->index, cached->block.addr);
    cached->is_dirty = false;
    cached->is_dropped = true;
    list_append(&cache->dropped, cached);
    cache->generation++;
    view_destroy(&cached->block);
}

static __attribute__((noinline)) void
list_destroy(struct block_list *list)
{
    for (struct cached_block *cached = list->first, *next; cached; cached = next) {
        next = cached->next;
        view_destroy(&cached->block);
        cached_destroy(cached);
    }
    *list = (struct block_list){0};
}

static struct cached_block *
cached_create(struct store *store, const struct block_kind *kind, haddr_t addr, size_t nbytes)
{
    if (!store_holds(store, kind->memory_type, addr, nbytes) || nbytes > PTRDIFF_MAX / 2)
        return FAIL_NULL(CACHE, BADRANGE, "the %s at address %" PRIuHADDR " (%zu bytes) lies outside the file",
                         kind->name, addr, nbytes);
    struct cached_block *cached = memory_allocate(1, sizeof *cached + nbytes);
    if (cached)
        *cached = (struct cached_block){.block = {.addr = addr, .nbytes = nbytes, .bytes = cached->room, .kind = kind},
                                        .ncommits_at_use = store->ncommits};
    return cached;
}

/* Takes the block over, on failure too. */
static struct block *
cached_enter(struct block_cache *cache, struct cached_block *cached, int status)
{
    if (status < 0 || map_put(&cache->index, cached->block.addr, cached) < 0) {
        cached_destroy(cached);
        return NULL;
    }
    list_append(cached->is_dirty ? &cache->dirty : &cache->clean, cached);
    return &cached->block;
}

static bool
may_be_behind(const struct store *store)
{
    return UNLIKELY(store->pages.feed && !store->pages.is_feeding);
}

/* If this fails, the other ranks read for themselves. */
static void
try_catching_up(struct store *store)
{
    size_t depth = error_depth();
    if (may_be_behind(store) && pages_catch_up(store) < 0)
        error_rewind(depth);
}

static inline struct block *
cache_find(struct store *store, const struct block_kind *kind, haddr_t addr)
{
    struct cached_block *cached = map_get(&store->blocks.index, addr);
    if (!cached)
        return NULL;
    cached->was_used = true;
    if (cached->block.kind == kind)
        cached->ncommits_at_use = store->ncommits;
    store->statistics.block_hits++;
    return &cached->block;
}

static haddr_t *
eviction_slot(const struct block_cache *cache, haddr_t addr)
{
    return &cache->evicted[hash_mix(0, addr) % NREMEMBERED];
}

static void
note_miss(struct store *store, haddr_t addr)
{
    struct block_cache *cache = &store->blocks;
    store->statistics.block_misses++;
    if (cache->evicted && *eviction_slot(cache, addr) == addr && ++cache->nreturns % RETURNS_PER_DOUBLING == 0)
        cache->clean_doublings = MIN(cache->clean_doublings + 1, MAX_DOUBLINGS);
}

/* This and find_slowly are apart, so that a hit costs no more than the lookup. */
static __attribute__((noinline)) struct block *
load_slowly(struct store *store, const struct block_kind *kind, haddr_t addr, size_t nbytes)
{
    try_catching_up(store);
    struct block *block = cache_find(store, kind, addr);
    if (block && (block->kind != kind || block->nbytes != nbytes))
        return FAIL_NULL(CACHE, BADTYPE,
                         "address %" PRIuHADDR " is used for both a %s of %zu bytes and a %s of %zu bytes", addr,
                         block->kind->name, block->nbytes, kind->name, nbytes);
    if (block)
        return block;
    struct cached_block *cached = cached_create(store, kind, addr, nbytes);
    if (!cached)
        return NULL;
    note_miss(store, addr);
    return cached_enter(&store->blocks, cached, pages_read(store, kind->memory_type, addr, nbytes, cached->room));
}

struct block *
store_load(struct store *store, const struct block_kind *kind, haddr_t addr, size_t nbytes)
{
    struct block *block = may_be_behind(store) ? NULL : cache_find(store, kind, addr);
    return LIKELY(block && block->kind == kind && block->nbytes == nbytes) ? block
                                                                           : load_slowly(store, kind, addr, nbytes);
}

static inline struct block *
find_of_kind(struct store *store, const struct block_kind *kind, haddr_t addr)
{
    struct block *block = cache_find(store, kind, addr);
    return block && block->kind == kind ? block : NULL;
}

static __attribute__((noinline)) struct block *
find_slowly(struct store *store, const struct block_kind *kind, haddr_t addr)
{
    try_catching_up(store);
    return find_of_kind(store, kind, addr);
}

struct block *
store_cached(struct store *store, const struct block_kind *kind, haddr_t addr)
{
    return may_be_behind(store) ? find_slowly(store, kind, addr) : find_of_kind(store, kind, addr);
}

int
store_peek(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out)
{
    size_t present = nbytes;
    if (!store_holds(store, type, addr, nbytes)) {
        TRY(io_check_range(store, type, addr, 1));
        present = MIN(nbytes, store_end(store) - addr);
        memset((uint8_t *)out + present, 0, nbytes - present);
    }
    /* Each type may have an end of its own. */
    haddr_t end = store->space.is_drivers
                      ? driver_get_eoa(store->file, type == H5FD_MEM_GHEAP ? H5FD_MEM_DRAW : type) - store->base
                      : 0;
    if (addr < end && present > end - addr) {
        present = end - addr;
        memset((uint8_t *)out + present, 0, nbytes - present);
    }
    return pages_read(store, type, addr, present, out);
}

static bool
has_right_checksum(const struct block *block, size_t summed_nbytes)
{
    return checksum_lookup3(block->bytes, summed_nbytes, 0) == load_uint(block->bytes + summed_nbytes, CHECKSUM_NBYTES);
}

int
store_verify(struct store *store, struct block *block, size_t summed_nbytes)
{
    if (block->summed_nbytes)
        return 0;
    if (summed_nbytes > block->nbytes || block->nbytes - summed_nbytes < CHECKSUM_NBYTES)
        return FAIL(CACHE, BADVALUE, "the %s at address %" PRIuHADDR " has no room for its checksum", block->kind->name,
                    block->addr);
    /* A SWMR reader may have caught the writer halfway. */
    for (unsigned attempt = 1; !has_right_checksum(block, summed_nbytes); attempt++) {
        if (attempt >= store->read_attempts)
            return FAIL(CACHE, READERROR, "incorrect metadata checksum in the %s at address %" PRIuHADDR,
                        block->kind->name, block->addr);
        nanosleep(&(struct timespec){.tv_nsec = 1000L << MIN(attempt, 13)}, NULL);
        TRY(io_read(store, block->kind->memory_type, block->addr, block->nbytes, block->bytes));
    }
    block->summed_nbytes = summed_nbytes;
    return 0;
}

static bool
keeps_journal(const struct store *store)
{
    return store->extras && store_is_scribe(store);
}

struct block *
store_place(struct store *store, const struct block_kind *kind, haddr_t addr, size_t nbytes)
{
    TRY_OR_NULL(store_check_writable(store));
    struct cached_block *cached = cached_create(store, kind, addr, nbytes);
    if (!cached)
        return NULL;
    memset(cached->room, 0, nbytes);
    cached->is_dirty = true;
    store_forget(store, addr);
    store->nchanges++;
    return cached_enter(&store->blocks, cached, 0);
}

struct block *
store_create(struct store *store, const struct block_kind *kind, size_t nbytes)
{
    haddr_t addr;
    TRY_OR_NULL(store_allocate(store, kind->memory_type, nbytes, &addr));
    return store_place(store, kind, addr, nbytes);
}

static int
check_not_dropped(const struct cached_block *cached)
{
    if (cached->is_dropped)
        return FAIL(CACHE, BADVALUE, "the %s at address %" PRIuHADDR " is used after it was deleted",
                    cached->block.kind->name, cached->block.addr);
    return 0;
}

static __attribute__((noinline)) int
make_dirty(struct store *store, struct cached_block *cached)
{
    const struct block *block = &cached->block;
    TRY(store_check_writable(store));
    TRY(check_not_dropped(cached));
    cached->committed_nbytes = store_is_fresh(store, block->addr, block->nbytes) ? 0 : block->nbytes;
    if (cached->committed_nbytes && keeps_journal(store))
        TRY_POINTER(cached->committed = memory_duplicate(block->bytes, block->nbytes));
    list_remove(&store->blocks.clean, cached);
    list_append(&store->blocks.dirty, cached);
    cached->is_dirty = true;
    store->nchanges++;
    return 0;
}

int
store_modify(struct store *store, struct block *block)
{
    if (UNLIKELY(!cached_of(block)->is_dirty))
        return make_dirty(store, cached_of(block));
    store->nchanges++;
    return store_check_writable(store);
}

static int
cached_reserve(struct cached_block *cached, size_t nbytes)
{
    struct block *block = &cached->block;
    if (nbytes <= block->nbytes)
        return 0;
    bool is_inline = block->bytes == cached->room;
    uint8_t *bytes = block->bytes;
    if (is_inline || nbytes > round_up(block->nbytes, GROWTH_NBYTES))
        TRY_POINTER(bytes = memory_resize(is_inline ? NULL : bytes, divide_up(nbytes, GROWTH_NBYTES), GROWTH_NBYTES));
    if (is_inline)
        memcpy(bytes, cached->room, block->nbytes);
    memset(bytes + block->nbytes, 0, nbytes - block->nbytes);
    block->bytes = bytes;
    return 0;
}

static int
cached_move(struct store *store, struct cached_block *cached, size_t nbytes)
{
    struct block *block = &cached->block;
    haddr_t old_addr = block->addr, addr;
    TRY(store_allocate(store, block->kind->memory_type, nbytes, &addr));
    if (addr == old_addr)
        return FAIL(CACHE, BADVALUE, "the %s at address %" PRIuHADDR " lies in free space", block->kind->name, addr);
    store_forget(store, addr);
    TRY(map_put(&store->blocks.index, addr, cached));
    map_remove(&store->blocks.index, old_addr);
    block->addr = addr;
    cached->committed_nbytes = 0;
    return allocator_free(store, block->kind->memory_type, old_addr, block->nbytes);
}

/* For a dirty block whose space has that size already. */
static int
cached_set_size(struct store *store, struct cached_block *cached, size_t nbytes)
{
    store->blocks.generation++;
    TRY(cached_reserve(cached, nbytes));
    list_remove(&store->blocks.dirty, cached);
    cached->block.nbytes = nbytes;
    cached->committed_nbytes = MIN(cached->committed_nbytes, nbytes);
    list_append(&store->blocks.dirty, cached);
    return 0;
}

int
store_grow_in_place(struct store *store, struct block *block, size_t nbytes)
{
    int grew = store_try_extend(store, block->kind->memory_type, block->addr, block->nbytes, nbytes - block->nbytes);
    if (grew <= 0)
        return grew;
    TRY(store_modify(store, block));
    TRY(cached_set_size(store, cached_of(block), nbytes));
    return 1;
}

int
store_resize(struct store *store, struct block *block, size_t nbytes)
{
    TRY(store_modify(store, block));
    if (nbytes == block->nbytes)
        return 0;
    int grew = nbytes > block->nbytes ? store_grow_in_place(store, block, nbytes) : 0;
    if (grew)
        return MIN(grew, 0);
    if (nbytes < block->nbytes && !store->space.page_nbytes)
        TRY(allocator_free(store, block->kind->memory_type, block->addr + nbytes, block->nbytes - nbytes));
    else
        TRY(cached_move(store, cached_of(block), nbytes));
    return cached_set_size(store, cached_of(block), nbytes);
}

int
store_delete(struct store *store, struct block *block)
{
    TRY(check_not_dropped(cached_of(block)));
    TRY(allocator_free(store, block->kind->memory_type, block->addr, block->nbytes));
    cached_drop(&store->blocks, cached_of(block));
    return 0;
}

void
store_forget(struct store *store, haddr_t addr)
{
    struct cached_block *cached = map_get(&store->blocks.index, addr);
    if (cached)
        cached_drop(&store->blocks, cached);
}

void
store_evict(struct store *store, struct block *block)
{
    struct cached_block *cached = cached_of(block);
    if (!cached->is_dropped)
        cached_drop(&store->blocks, cached);
    list_remove(&store->blocks.dropped, cached);
    cached_destroy(cached);
}

int
store_free(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes)
{
    TRY(allocator_free(store, type, addr, nbytes));
    if (nbytes && type != H5FD_MEM_DRAW)
        store_forget(store, addr);
    return 0;
}

static __attribute__((noinline)) void
evict(struct block_cache *cache, size_t limit)
{
    if (!cache->evicted)
        cache->evicted = calloc(NREMEMBERED, sizeof *cache->evicted);
    for (size_t chances = cache->clean.count; list_exceeds(&cache->clean, limit - limit / 8);) {
        struct cached_block *oldest = cache->clean.first;
        if (oldest->was_used && chances) {
            chances--;
            oldest->was_used = false;
            list_remove(&cache->clean, oldest);
            list_append(&cache->clean, oldest);
        } else {
            if (cache->evicted)
                *eviction_slot(cache, oldest->block.addr) = oldest->block.addr;
            cached_drop(cache, oldest);
        }
    }
}

void
store_favour(struct store *store, struct block *block)
{
    struct cached_block *cached = cached_of(block);
    if (cached->is_dirty || cached->is_dropped)
        return;
    cached->was_used = true;
    list_remove(&store->blocks.clean, cached);
    list_append(&store->blocks.clean, cached);
}

void
store_settle(struct store *store)
{
    struct block_cache *cache = &store->blocks;
    if (UNLIKELY(store->is_opening || store->is_committing))
        return;
    size_t limit = (size_t)FIRST_CLEAN_LIMIT << cache->clean_doublings;
    if (UNLIKELY(list_exceeds(&cache->clean, limit)))
        evict(cache, limit);
    if (cache->dropped.first)
        list_destroy(&cache->dropped);
}

uint64_t
store_generation(const struct store *store)
{
    return store->blocks.generation;
}

uint64_t
store_stamp(const struct store *store)
{
    return store->blocks.generation + store->nchanges + store->ncommits;
}

int
store_refresh(struct store *store)
{
    if (store->is_writable)
        return 0;
    while (store->blocks.clean.first)
        cached_drop(&store->blocks, store->blocks.clean.first);
    list_destroy(&store->blocks.dropped);
    pages_drop(store);
    return store_follow_writer(store);
}

const struct block *
blocks_find_current(const struct store *store, haddr_t addr)
{
    const struct cached_block *cached = map_get(&store->blocks.index, addr);
    return cached && (cached->is_dirty || cached->ncommits_at_use == store->ncommits) ? &cached->block : NULL;
}

int
blocks_seal(struct store *store)
{
    for (struct cached_block *cached = store->blocks.dirty.first; cached; cached = cached->next) {
        struct block *block = &cached->block;
        if (block->kind->seal)
            TRY(block->kind->seal(block));
        if (!block->summed_nbytes)
            continue;
        if (block->summed_nbytes + CHECKSUM_NBYTES > block->nbytes)
            return FAIL(CACHE, CANTSERIALIZE, "a %s has no room for its checksum", block->kind->name);
        store_uint(block->bytes + block->summed_nbytes, CHECKSUM_NBYTES,
                   checksum_lookup3(block->bytes, block->summed_nbytes, 0));
    }
    return 0;
}

void
blocks_mark_clean(struct store *store)
{
    struct block_cache *cache = &store->blocks;
    size_t nrewritten = 0;
    bool was_full = blocks_need_commit(store);
    for (struct cached_block *cached = cache->dirty.first, *next; cached; cached = next) {
        next = cached->next;
        nrewritten += cached->committed_nbytes > 0;
        free(cached->committed);
        cached->committed = NULL;
        cached->is_dirty = false;
        list_append(&cache->clean, cached);
    }
    if (was_full && nrewritten > cache->dirty.count / 8)
        cache->dirty_doublings = MIN(cache->dirty_doublings + 1, MAX_DOUBLINGS);
    cache->dirty = (struct block_list){0};
}

bool
blocks_need_commit(const struct store *store)
{
    return list_exceeds(&store->blocks.dirty, (size_t)FIRST_DIRTY_LIMIT << store->blocks.dirty_doublings);
}

void
blocks_release(struct store *store)
{
    struct block_cache *cache = &store->blocks;
    list_destroy(&cache->clean);
    list_destroy(&cache->dirty);
    list_destroy(&cache->dropped);
    map_release(&cache->index);
    free(cache->evicted);
}

struct store_statistics *
store_statistics(struct store *store)
{
    store->statistics.cached_nbytes = store->blocks.clean.nbytes + store->blocks.dirty.nbytes;
    store->statistics.nblocks = store->blocks.index.count;
    return &store->statistics;
}
