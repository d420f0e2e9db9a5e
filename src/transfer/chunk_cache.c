#include "transfer/chunk_cache.h"

#include "base/map.h"
#include "base/sort.h"
#include "transfer/chunk.h"
#include "transfer/chunk_group.h"

enum {
    ALLOWANCE_NBYTES = 16 << 20,
    ENTRY_NBYTES = 128
};

struct cached_chunk {
    struct cached_chunk *newer, *older;
    uint8_t *image;
    bool is_changed;
    hsize_t place[];
};

struct chunk_cache {
    struct map by_number;
    struct cached_chunk *newest, *oldest;
    size_t nchanged;
    size_t borrowed_nbytes;
};

static size_t lent_nbytes;

static void
unlink_chunk(struct chunk_cache *cache, const struct cached_chunk *chunk)
{
    *(chunk->newer ? &chunk->newer->older : &cache->newest) = chunk->older;
    *(chunk->older ? &chunk->older->newer : &cache->oldest) = chunk->newer;
}

static void
link_newest(struct chunk_cache *cache, struct cached_chunk *chunk)
{
    chunk->newer = NULL;
    chunk->older = cache->newest;
    *(cache->newest ? &cache->newest->newer : &cache->oldest) = chunk;
    cache->newest = chunk;
}

static void
set_changed(struct chunk_cache *cache, struct cached_chunk *chunk, bool is_changed)
{
    cache->nchanged = cache->nchanged + is_changed - chunk->is_changed;
    chunk->is_changed = is_changed;
}

static struct cached_chunk *
lookup(const struct storage *storage, const hsize_t *place)
{
    return storage->cache ? map_get(&storage->cache->by_number, chunk_number(storage, place)) : NULL;
}

uint8_t *
chunk_cache_find(struct storage *storage, const hsize_t *place, bool will_change)
{
    struct cached_chunk *chunk = lookup(storage, place);
    if (!chunk)
        return NULL;
    unlink_chunk(storage->cache, chunk);
    link_newest(storage->cache, chunk);
    if (will_change)
        set_changed(storage->cache, chunk, true);
    return chunk->image;
}

int
chunk_cache_add(struct storage *storage, const hsize_t *place, uint8_t *image, bool is_changed)
{
    AUTO_FREE uint8_t *owned = image;
    if (!storage->cache)
        TRY_POINTER(storage->cache = memory_zeroed(1, sizeof *storage->cache));
    AUTO_FREE struct cached_chunk *chunk = memory_zeroed(1, sizeof *chunk + storage->space.rank * sizeof *place);
    TRY_POINTER(chunk);
    TRY(map_put(&storage->cache->by_number, chunk_number(storage, place), chunk));
    memcpy(chunk->place, place, storage->space.rank * sizeof *place);
    chunk->image = TAKE(owned);
    set_changed(storage->cache, chunk, is_changed);
    link_newest(storage->cache, TAKE(chunk));
    return 0;
}

static void
discard(struct storage *storage, struct cached_chunk *chunk)
{
    set_changed(storage->cache, chunk, false);
    map_remove(&storage->cache->by_number, chunk_number(storage, chunk->place));
    unlink_chunk(storage->cache, chunk);
    free(chunk->image);
    free(chunk);
}

void
chunk_cache_drop(struct storage *storage, const hsize_t *place)
{
    struct cached_chunk *chunk = lookup(storage, place);
    if (chunk)
        discard(storage, chunk);
}

/* Writes the changed ones among the oldest chunks, in the order of the grid. */
static int
write_oldest(struct storage *storage, size_t count)
{
    struct chunk_cache *cache = storage->cache;
    AUTO_FREE VECTOR(struct keyed) order = {0};
    for (struct cached_chunk *chunk = cache->oldest; chunk && count--; chunk = chunk->newer)
        if (chunk->is_changed)
            TRY(VECTOR_PUSH(&order, (struct keyed){chunk_number(storage, chunk->place), (uintptr_t)chunk}));
    TRY(sort_keyed(order.items, order.count));
    AUTO(chunk_group) group = {0};
    for (size_t i = 0, nwritten = 0; i < order.count; i++) {
        const struct cached_chunk *chunk = (struct cached_chunk *)(uintptr_t)order.items[i].value;
        struct chunk_task *task = chunk_group_add(&group, storage, chunk->place);
        TRY_POINTER(task);
        task->image = chunk->image;
        if (i + 1 < order.count && !chunk_group_is_full(&group))
            continue;
        TRY(chunk_group_write(&group));
        for (; nwritten <= i; nwritten++)
            set_changed(cache, (struct cached_chunk *)(uintptr_t)order.items[nwritten].value, false);
    }
    return 0;
}

int
chunk_cache_trim(struct storage *storage)
{
    struct chunk_cache *cache = storage->cache;
    if (!cache)
        return 0;
    const size_t own_nbytes = storage->cache_nbytes, entry_nbytes = storage->layout.nbytes + ENTRY_NBYTES;
    const size_t free_nbytes = own_nbytes ? ALLOWANCE_NBYTES - (lent_nbytes - cache->borrowed_nbytes) : 0;
    const size_t most = own_nbytes / storage->layout.nbytes + free_nbytes / entry_nbytes;
    if (cache->by_number.count > most) {
        /* Writing some more than must leave gives the workers enough to share. */
        if (cache->oldest->is_changed || cache->by_number.count > most + 1)
            TRY(write_oldest(storage, cache->by_number.count - most + most / 2));
        while (cache->by_number.count > most)
            discard(storage, cache->oldest);
    }
    const size_t nborrowed = cache->by_number.count - MIN(cache->by_number.count, own_nbytes / storage->layout.nbytes);
    lent_nbytes = lent_nbytes - cache->borrowed_nbytes + nborrowed * entry_nbytes;
    cache->borrowed_nbytes = nborrowed * entry_nbytes;
    return 0;
}

int
chunk_cache_flush(struct storage *storage)
{
    return storage->cache && storage->cache->nchanged ? write_oldest(storage, SIZE_MAX) : 0;
}

int
chunk_cache_renumber(struct storage *storage)
{
    struct chunk_cache *cache = storage->cache;
    if (!cache || !cache->by_number.count)
        return 0;
    /* The map keeps its slots, so putting the same number of keys back cannot fail. */
    memset(cache->by_number.slots, 0, cache->by_number.capacity * sizeof *cache->by_number.slots);
    cache->by_number.count = 0;
    for (struct cached_chunk *chunk = cache->oldest; chunk; chunk = chunk->newer)
        TRY(map_put(&cache->by_number, chunk_number(storage, chunk->place), chunk));
    return 0;
}

void
chunk_cache_release(struct storage *storage)
{
    struct chunk_cache *cache = storage->cache;
    if (!cache)
        return;
    while (cache->oldest)
        discard(storage, cache->oldest);
    lent_nbytes -= cache->borrowed_nbytes;
    map_release(&cache->by_number);
    free(TAKE(storage->cache));
}
