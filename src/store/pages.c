/*
 * The page cache, which turns many small requests into few: it reads ahead for metadata and, without MPI, holds back
 * small writes of raw data. A page holds one range of its bytes, which is all of them once it has proved useful.
 *
 * Under MPI-IO pages are used for committed metadata alone, and are dropped at each commit. While the file is being
 * opened, rank 0 broadcasts each one. Later, ranks cannot know what the others have cached, so rank 0 puts each page
 * that it reads into a feed, and a rank that misses a page in a collective call looks there before it reads the file.
 */
#include "base/call.h"
#include "driver/mpio_feed.h"
#include "store/state.h"

enum {
    RETURNS_PER_NEW_PAGE = 4, /* below this ratio the cache does not grow */
    /* The system fills its cache with new data faster in larger requests, which repays the copying for longer. */
    DIRECT_WRITE_NBYTES = 2 * PAGE_NBYTES,
    DIRECT_APPEND_NBYTES = 8 * PAGE_NBYTES,
    /* Enough for an object header and what usually follows it. */
    METADATA_GLANCE_NBYTES = 2048
};

struct page {
    size_t held_from, held_to;
    size_t dirty_from, dirty_to; /* within what is held */
    unsigned nmisses;
    bool was_used;
    struct page_message {
        uint64_t number, ncommits;
        uint8_t bytes[PAGE_NBYTES];
    } content;
};

static const uint64_t NO_PAGE = UINT64_MAX;

static struct page_statistics *
statistics_for(struct store *store, H5FD_mem_t type)
{
    return &store->statistics.pages[type == H5FD_MEM_DRAW];
}

static struct extent
dirty_part(struct page *page)
{
    return (struct extent){page->content.number * PAGE_NBYTES + page->dirty_from, page->dirty_to - page->dirty_from,
                           page->content.bytes + page->dirty_from};
}

/* Returns 1 if the follower, which may be NULL, starts where the pages end and so has been written with them. */
static int
write_dirty(struct store *store, const struct extent *follower)
{
    struct page_cache *cache = &store->pages;
    if (!cache->ndirty)
        return 0;
    struct extent extents[NPAGES + 1];
    size_t count = 0;
    for (; count < cache->ndirty; count++)
        extents[count] = dirty_part(cache->dirty[count]);
    qsort(extents, count, sizeof *extents, extent_compare);
    bool joins = follower && follower->addr == extents[count - 1].addr + extents[count - 1].nbytes;
    if (joins)
        extents[count++] = *follower;
    TRY(store_check_writable(store));
    TRY(io_write_extents(store, H5FD_MEM_DRAW, extents, count, false));
    for (size_t i = 0; i < cache->ndirty; i++)
        cache->dirty[i]->dirty_from = cache->dirty[i]->dirty_to = 0;
    cache->ndirty = 0;
    return joins;
}

int
pages_flush(struct store *store)
{
    return write_dirty(store, NULL);
}

int
pages_flush_before(struct store *store, const struct extent *last)
{
    int has_joined;
    TRY(has_joined = write_dirty(store, last));
    return has_joined ? 0 : io_write_extents(store, H5FD_MEM_SUPER, last, 1, false);
}

static bool
is_full(const struct page_cache *cache)
{
    return cache->pages.count >= (cache->feed ? MAX_NPAGES : MIN(NPAGES + cache->nadded, MAX_NPAGES));
}

static struct page *
page_evict(struct store *store, H5FD_mem_t type)
{
    struct page_cache *cache = &store->pages;
    struct page *page;
    while ((page = cache->pages.items[cache->hand++ % cache->pages.count])->was_used)
        page->was_used = false;
    if (page->dirty_to)
        TRY_OR_NULL(pages_flush(store));
    map_remove(&cache->index, page->content.number);
    if (type != H5FD_MEM_DRAW && (cache->evicted || (cache->evicted = calloc(MAX_NPAGES, sizeof *cache->evicted))))
        cache->evicted[page->content.number % MAX_NPAGES] = page->content.number + 1;
    statistics_for(store, type)->evictions++;
    return page;
}

static void
note_miss(struct page_cache *cache, uint64_t number)
{
    if (cache->evicted[number % MAX_NPAGES] != number + 1)
        cache->nreturns -= MIN(cache->nreturns, RETURNS_PER_NEW_PAGE);
    else if (cache->nreturns < NPAGES)
        cache->nreturns++;
    else
        cache->nadded++;
}

/* An empty page for a number that has none. */
static struct page *
page_add(struct store *store, H5FD_mem_t type, uint64_t number)
{
    struct page_cache *cache = &store->pages;
    struct page *page = NULL;
    if (type != H5FD_MEM_DRAW && cache->evicted)
        note_miss(cache, number);
    if (is_full(cache))
        page = page_evict(store, type);
    else if (VECTOR_RESERVE(&cache->pages, cache->pages.count + 1) == 0 && (page = memory_allocate(1, sizeof *page)))
        cache->pages.items[cache->pages.count++] = page;
    if (!page)
        return NULL;
    page->held_from = page->held_to = page->dirty_from = page->dirty_to = page->nmisses = 0;
    page->was_used = false;
    page->content.number = NO_PAGE;
    TRY_OR_NULL(map_put(&cache->index, number, page));
    page->content.number = number;
    return page;
}

/* Part of a page, into its place in a page's bytes. What cannot have been written is not asked for. */
static int
read_part(struct store *store, H5FD_mem_t type, uint64_t number, size_t from, size_t to, uint8_t *bytes)
{
    haddr_t addr = number * PAGE_NBYTES + from, end = store->driver_end;
    if (!store_has_peers(store))
        end = MIN(end, store->size - MIN(store->size, store->base));
    size_t nbytes = addr < end ? MIN(to - from, end - addr) : 0;
    memset(bytes + from + nbytes, 0, to - from - nbytes);
    return nbytes ? io_read(store, type, addr, nbytes, bytes + from) : 0;
}

static int
message_read(struct store *store, H5FD_mem_t type, uint64_t number, struct page_message *out)
{
    out->number = number;
    out->ncommits = store->ncommits;
    return read_part(store, type, number, 0, PAGE_NBYTES, out->bytes);
}

static bool
page_holds(const struct page *page, size_t from, size_t to)
{
    return page && page->held_from <= from && to <= page->held_to;
}

static int
page_load_for_all(struct store *store, H5FD_mem_t type, struct page *page)
{
    uint64_t number = page->content.number;
    int status = store_is_scribe(store) ? message_read(store, type, number, &page->content) : 0;
    page->content.ncommits = status < 0 ? UINT64_MAX : 0;
    int sent = comm_broadcast(store->comm, 0, &page->content, sizeof page->content);
    page->content.number = number;
    TRY(sent);
    TRY(page->content.ncommits ? comm_agree(store->comm, status) : 0);
    return ranges_add(&store->pages.fed, (struct range){number, 1}, NULL);
}

static bool
is_collective_call(const struct store *store)
{
    return store->pages.feed &&
           (store->pages.is_always_collective || (this_thread.call && this_thread.call->collective_metadata));
}

bool
store_feeds_ranks(const struct store *store)
{
    return store_is_scribe(store) && is_collective_call(store);
}

static bool
is_due_in_feed(const struct page_cache *cache, uint64_t number)
{
    return cache->feed && number * PAGE_NBYTES < cache->feed_end &&
           !ranges_contain(&cache->fed, (struct range){number, 1});
}

static int
feed_page(struct page_cache *cache, const struct page_message *message)
{
    struct range range = {message->number, 1};
    if (!cache->is_feeding)
        return ranges_add(&cache->unfed, range, NULL);
    feed_send(cache->feed, message);
    return ranges_add(&cache->fed, range, NULL);
}

int
pages_catch_up(struct store *store)
{
    struct page_cache *cache = &store->pages;
    if (cache->is_feeding || !store_feeds_ranks(store))
        return 0;
    cache->is_feeding = true;
    AUTO_FREE struct page_message *message = memory_allocate(1, sizeof *message);
    TRY_POINTER(message);
    for (struct range range = {0}; ranges_next(&cache->unfed, range_end(range), &range);) {
        for (uint64_t number = range.start; number < range_end(range); number++) {
            TRY(message_read(store, H5FD_MEM_OHDR, number, message));
            TRY(feed_page(cache, message));
        }
    }
    ranges_release(&cache->unfed);
    return 0;
}

/* Takes pages from the feed until this one has come, or nothing comes. */
static int
await_page(struct store *store, H5FD_mem_t type, uint64_t number)
{
    struct page_cache *cache = &store->pages;
    for (const struct page_message *message; is_due_in_feed(cache, number) && (message = feed_receive(cache->feed));) {
        if (message->number == NO_PAGE)
            break;
        TRY(ranges_add(&cache->fed, (struct range){message->number, 1}, NULL));
        if (message->ncommits == store->ncommits && !map_get(&cache->index, message->number)) {
            struct page *page;
            TRY_POINTER(page = page_add(store, type, message->number));
            page->content = *message;
            page->held_to = PAGE_NBYTES;
        }
    }
    return 0;
}

static int
page_load(struct store *store, H5FD_mem_t type, struct page *page)
{
    uint64_t number = page->content.number;
    page->held_from = page->dirty_from;
    page->held_to = page->dirty_to;
    if (page->dirty_to) {
        struct page_message stored;
        TRY(message_read(store, type, number, &stored));
        memcpy(page->content.bytes, stored.bytes, page->dirty_from);
        memcpy(page->content.bytes + page->dirty_to, stored.bytes + page->dirty_to, PAGE_NBYTES - page->dirty_to);
    } else if (store->is_opening && store_has_peers(store)) {
        TRY(page_load_for_all(store, type, page));
    } else {
        TRY(message_read(store, type, number, &page->content));
        if (store_is_scribe(store) && is_due_in_feed(&store->pages, number))
            TRY(feed_page(&store->pages, &page->content));
    }
    page->held_from = 0;
    page->held_to = PAGE_NBYTES;
    return 0;
}

/* Scattered requests would load a page each and use little of it. */
static bool
is_worth_loading(struct store *store, H5FD_mem_t type, struct page *page, size_t from)
{
    const struct page_cache *cache = &store->pages;
    if (store_has_peers(store) || page->dirty_to || page->nmisses++ >= (is_full(cache) ? 2u : type == H5FD_MEM_DRAW))
        return true;
    if (page->held_to)
        return from >= page->held_from && from <= page->held_to;
    const struct page *before = map_get(&cache->index, page->content.number - 1);
    return page_holds(before, 0, PAGE_NBYTES) && from < METADATA_GLANCE_NBYTES;
}

static struct page *
page_fetch(struct store *store, H5FD_mem_t type, uint64_t number, size_t from, size_t to)
{
    if (!store_is_scribe(store) && is_collective_call(store))
        TRY_OR_NULL(await_page(store, type, number));
    struct page *page = map_get(&store->pages.index, number);
    if (page_holds(page, from, to) || (!page && !(page = page_add(store, type, number))))
        return page;
    if (is_worth_loading(store, type, page, from))
        return page_load(store, type, page) < 0 ? NULL : page;
    if (type != H5FD_MEM_DRAW)
        to = MIN(MAX(to, from + METADATA_GLANCE_NBYTES), PAGE_NBYTES);
    page->held_from = page->held_to = 0;
    TRY_OR_NULL(read_part(store, type, number, from, to, page->content.bytes));
    page->held_from = from;
    page->held_to = to;
    return page;
}

static int
read_in_page(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out)
{
    size_t from = addr % PAGE_NBYTES;
    struct page *page = map_get(&store->pages.index, addr / PAGE_NBYTES);
    struct page_statistics *statistics = statistics_for(store, type);
    statistics->accesses++;
    if (LIKELY(page_holds(page, from, from + nbytes))) {
        statistics->hits++;
        page->was_used = true;
    } else {
        statistics->misses++;
        TRY_POINTER(page = page_fetch(store, type, addr / PAGE_NBYTES, from, from + nbytes));
    }
    memcpy(out, page->content.bytes + from, nbytes);
    return 0;
}

int
pages_read(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out)
{
    bool is_served = type == H5FD_MEM_DRAW ? store->pages.serves_raw : store->pages.serves_metadata;
    bool is_shared = store_has_peers(store) && (store->is_opening || store->pages.feed);
    /* Under MPI-IO global heaps are like raw data: any rank may write them, and each reads different ones. */
    if (store->comm && type == H5FD_MEM_GHEAP)
        is_served = false;
    if (!is_served || (nbytes >= PAGE_NBYTES / 2 && !is_shared)) {
        struct extent extent = {addr, nbytes, out};
        statistics_for(store, type)->bypasses++;
        TRY(io_read_extents(store, type, &extent, 1, false));
        pages_correct_read(store, &extent, 1);
        return 0;
    }
    for (size_t done = 0, part; done < nbytes; done += part) {
        part = MIN(nbytes - done, PAGE_NBYTES - (addr + done) % PAGE_NBYTES);
        TRY(read_in_page(store, type, addr + done, part, (uint8_t *)out + done));
    }
    return 0;
}

static int
write_in_page(struct store *store, haddr_t addr, size_t nbytes, const void *bytes)
{
    size_t from = addr % PAGE_NBYTES, to = from + nbytes;
    struct page *page = map_get(&store->pages.index, addr / PAGE_NBYTES);
    struct page_statistics *statistics = statistics_for(store, H5FD_MEM_DRAW);
    statistics->accesses++;
    ++*(page ? &statistics->hits : &statistics->misses);
    if (!page)
        TRY_POINTER(page = page_add(store, H5FD_MEM_DRAW, addr / PAGE_NBYTES));
    if (!page->dirty_to && store->pages.ndirty == NPAGES)
        TRY(pages_flush(store));
    bool is_apart = from > page->held_to || to < page->held_from || !page->held_to;
    if (is_apart && page->dirty_to) {
        TRY(page_load(store, H5FD_MEM_DRAW, page));
    } else {
        page->held_from = is_apart ? from : MIN(page->held_from, from);
        page->held_to = is_apart ? to : MAX(page->held_to, to);
    }
    if (!page->dirty_to)
        store->pages.dirty[store->pages.ndirty++] = page;
    page->dirty_from = page->dirty_to ? MIN(page->dirty_from, from) : from;
    page->dirty_to = MAX(page->dirty_to, to);
    page->was_used = true;
    memcpy(page->content.bytes + from, bytes, nbytes);
    return 0;
}

int
pages_write(struct store *store, haddr_t addr, size_t nbytes, const void *bytes)
{
    const bool appends = store->base + addr >= store->size;
    if (!store->pages.serves_raw || nbytes >= (appends ? DIRECT_APPEND_NBYTES : DIRECT_WRITE_NBYTES)) {
        struct extent extent = {addr, nbytes, (void *)bytes};
        statistics_for(store, H5FD_MEM_DRAW)->bypasses++;
        pages_note_write(store, &extent, 1);
        return io_write_extents(store, H5FD_MEM_DRAW, &extent, 1, false);
    }
    for (size_t done = 0, part; done < nbytes; done += part) {
        part = MIN(nbytes - done, PAGE_NBYTES - (addr + done) % PAGE_NBYTES);
        TRY(write_in_page(store, addr + done, part, (const uint8_t *)bytes + done));
    }
    return 0;
}

static void
copy_overlap(const struct extent *to, const struct extent *from)
{
    haddr_t start = MAX(to->addr, from->addr), end = MIN(to->addr + to->nbytes, from->addr + from->nbytes);
    if (start < end)
        memcpy((uint8_t *)to->memory + (start - to->addr), (uint8_t *)from->memory + (start - from->addr), end - start);
}

static void
reconcile(struct page *page, const struct extent *extent, bool is_write)
{
    if (!page || page->content.number == NO_PAGE)
        return;
    struct extent whole = {page->content.number * PAGE_NBYTES, PAGE_NBYTES, page->content.bytes},
                  dirty = dirty_part(page);
    copy_overlap(is_write ? &whole : extent, is_write ? extent : &dirty);
}

static void
reconcile_all(struct page_cache *cache, const struct extent *extents, size_t count, bool is_write)
{
    for (const struct extent *extent = extents; extent < extents + count; extent++) {
        if (extent->nbytes / PAGE_NBYTES > cache->pages.count) {
            VECTOR_EACH (page, &cache->pages)
                reconcile(*page, extent, is_write);
        } else {
            for (uint64_t n = extent->addr / PAGE_NBYTES; n * PAGE_NBYTES < extent->addr + extent->nbytes; n++)
                reconcile(map_get(&cache->index, n), extent, is_write);
        }
    }
}

void
pages_correct_read(struct store *store, const struct extent *extents, size_t count)
{
    if (store->pages.ndirty && count)
        reconcile_all(&store->pages, extents, count, false);
}

void
pages_note_write(struct store *store, const struct extent *extents, size_t count)
{
    if (store->pages.index.count && !store->comm && count)
        reconcile_all(&store->pages, extents, count, true);
}

void
pages_drop(struct store *store)
{
    struct page_cache *cache = &store->pages;
    VECTOR_EACH (page, &cache->pages)
        free(*page);
    cache->pages.count = cache->ndirty = 0;
    map_release(&cache->index);
}

int
pages_start_feed(struct store *store, int status)
{
    struct page_cache *cache = &store->pages;
    struct feed *feed = NULL;
    cache->feed_end = store->space.fresh_from;
    if (status == 0 && store_has_peers(store) && cache->feed_end > PAGE_NBYTES &&
        !(feed = feed_create(sizeof(struct page_message))))
        status = -1;
    if (comm_agree(store->comm, status) < 0 || (feed && feed_connect(feed, store->comm) < 0)) {
        feed_destroy(feed);
        return -1;
    }
    cache->feed = feed;
    return 0;
}

int
pages_release(struct store *store)
{
    pages_drop(store);
    free(store->pages.pages.items);
    free(store->pages.evicted);
    ranges_release(&store->pages.fed);
    ranges_release(&store->pages.unfed);
    return feed_destroy(store->pages.feed);
}
