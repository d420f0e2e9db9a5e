#include "transfer/window.h"

#include <sched.h>

#include "transfer/coverage.h"

enum {
    PRIVATE_NSLOTS = 4, /* stays in a core's own cache */
    /* Moving this many unwanted bytes costs about as much as one more request. */
    REQUEST_WORTH_NBYTES = 4096,
    /* MPI-IO takes a few hundred bytes to describe each extent of a request. */
    REQUEST_NEXTENTS = 1 << 15,
};

static size_t
control_nbytes(size_t nslots)
{
    return nslots * (PAGE_NWORDS * sizeof(uint64_t) + sizeof(struct slot_lock));
}

static size_t
total_nbytes(size_t nslots, size_t nranks)
{
    return nslots * PAGE_NBYTES + control_nbytes(nslots) + nranks * sizeof(struct post);
}

static void
lay_out(struct window *window, uint8_t *memory, size_t nslots)
{
    window->nslots = nslots;
    window->bytes = memory;
    window->coverage = (uint64_t *)(memory + nslots * PAGE_NBYTES);
    window->locks = (struct slot_lock *)(window->coverage + nslots * PAGE_NWORDS);
    window->posts = (struct post *)(window->locks + nslots);
}

int
window_init_private(struct window *window)
{
    uint8_t *memory = aligned_alloc(64, round_up(total_nbytes(PRIVATE_NSLOTS, 1), 64));
    if (!memory)
        return FAIL(RESOURCE, NOSPACE, "no memory for a transfer window");
    lay_out(window, memory, PRIVATE_NSLOTS);
    memset(window->coverage, 0, control_nbytes(PRIVATE_NSLOTS));
    return 0;
}

int
window_init_shared(struct window *window, struct node *node)
{
    const size_t nslots =
        node->is_whole ? MIN((size_t)node->size * WINDOW_SLOTS_PER_RANK, WINDOW_MAX_SLOTS) : WINDOW_MAX_SLOTS;
    const bool is_new = !node->memory;
    TRY(node_share(node, total_nbytes(nslots, (size_t)node->size)));
    window->node = node;
    lay_out(window, node->memory, nslots);
    if (is_new && node->rank == 0)
        memset(window->coverage, 0, control_nbytes(nslots));
    return 0;
}

void
window_release(struct window *window)
{
    if (!window->node)
        free(window->bytes);
    free(window->extents.items);
}

/* Keeps the lowest pages of both lists. */
static void
merge_post(struct window *window, const struct post *post)
{
    struct page_use merged[WINDOW_MAX_SLOTS];
    size_t count = 0;
    for (size_t i = 0, j = 0; count < window->nslots && (i < window->count || j < post->count); count++) {
        int order = i == window->count ? 1
                    : j == post->count ? -1
                                       : COMPARE(window->pages[i].page, post->pages[j].page);
        merged[count] = order <= 0 ? window->pages[i++] : post->pages[j++];
        if (order == 0) {
            merged[count].low = MIN(merged[count].low, post->pages[j].low);
            merged[count].high = MAX(merged[count].high, post->pages[j].high);
            j++;
        }
    }
    memcpy(window->pages, merged, count * sizeof *merged);
    window->count = count;
}

void
window_choose_pages(struct window *window, bool may_wait)
{
    uint64_t still_coming = UINT64_MAX;
    window->count = 0;
    for (int rank = 0; rank < (window->node ? window->node->size : 1); rank++) {
        merge_post(window, &window->posts[rank]);
        still_coming = MIN(still_coming, window->posts[rank].still_coming);
    }
    size_t nready = 0;
    while (nready < window->count && window->pages[nready].page < still_coming)
        nready++;
    if (nready || may_wait)
        window->count = nready;
}

size_t
window_share_start(const struct window *window, int rank_offset)
{
    const struct node *node = window->node;
    return window->count * (size_t)((node ? node->rank : 0) + rank_offset) / (size_t)(node ? node->size : 1);
}

void
window_lock_slot(const struct window *window, size_t slot)
{
    while (window->node && atomic_exchange_explicit(&window->locks[slot].is_held, true, memory_order_acquire))
        sched_yield();
}

void
window_unlock_slot(const struct window *window, size_t slot)
{
    atomic_store_explicit(&window->locks[slot].is_held, false, memory_order_release);
}

/* The bytes between two extents, if they lie equally far apart in the file and in the window; otherwise SIZE_MAX. */
static size_t
gap_between(const struct extent *first, const struct extent *second)
{
    const size_t distance = (size_t)((uint8_t *)second->memory - (uint8_t *)first->memory);
    return second->addr - first->addr == distance ? distance - first->nbytes : SIZE_MAX;
}

/* Joins the previous extent if at most max_gap bytes lie between them. */
static int
add_extent(struct window *window, size_t slot, size_t low, size_t high, size_t max_gap)
{
    struct extent extent = {(window->pages[slot].page << PAGE_NBITS) + low, high - low,
                            window->bytes + slot * PAGE_NBYTES + low};
    if (window->extents.count) {
        struct extent *last = &window->extents.items[window->extents.count - 1];
        const size_t gap = gap_between(last, &extent);
        if (gap <= max_gap) {
            last->nbytes += gap + extent.nbytes;
            return 0;
        }
    }
    return VECTOR_PUSH(&window->extents, extent);
}

int
window_read_share(struct window *window, struct store *store, bool collective)
{
    int status = 0;
    window->extents.count = 0;
    for (size_t slot = window_share_start(window, 0); slot < window_share_start(window, 1); slot++)
        status |= add_extent(window, slot, window->pages[slot].low, window->pages[slot].high, REQUEST_WORTH_NBYTES);
    return status | store_read_extents(store, window->extents.items, status ? 0 : window->extents.count, collective);
}

static int
complete_from_file(const struct window *window, struct store *store, size_t slot)
{
    const struct page_use *use = &window->pages[slot];
    const uint64_t *bits = window->coverage + slot * PAGE_NWORDS;
    uint8_t *page = window->bytes + slot * PAGE_NBYTES;
    AUTO_FREE uint8_t *stored = memory_allocate(PAGE_NBYTES, 1);
    TRY_POINTER(stored);
    TRY(store_read_raw(store, (use->page << PAGE_NBITS) + use->low, use->high - use->low, stored + use->low));
    for (size_t end, hole = use->low; (hole = coverage_find(bits, hole, use->high, false)) < use->high; hole = end) {
        end = coverage_find(bits, hole, use->high, true);
        memcpy(page + hole, stored + hole, end - hole);
    }
    return 0;
}

static int
add_covered_extents(struct window *window, struct store *store, size_t slot, bool fill_holes)
{
    const struct page_use *use = &window->pages[slot];
    const uint64_t *bits = window->coverage + slot * PAGE_NWORDS;
    if (fill_holes &&
        coverage_has_more_runs(bits, use->low, use->high, 2 + (use->high - use->low) / REQUEST_WORTH_NBYTES)) {
        TRY(complete_from_file(window, store, slot));
        return add_extent(window, slot, use->low, use->high, 0);
    }
    for (size_t end, run = use->low; (run = coverage_find(bits, run, use->high, true)) < use->high; run = end) {
        end = coverage_find(bits, run, use->high, false);
        TRY(add_extent(window, slot, run, end, 0));
    }
    return 0;
}

/*
 * Every break in a write costs the kernel as much as a page of bytes. New datasets lie between blocks of metadata that
 * are not in the file yet, so reading such a gap asks no disk.
 */
static int
bridge_unwritten_gaps(struct window *window, struct store *store)
{
    struct extent *last = window->extents.items;
    for (size_t i = 1; i < window->extents.count; i++) {
        const struct extent next = window->extents.items[i];
        const size_t gap = gap_between(last, &next);
        if (gap > MIN(PAGE_NBYTES, (last->nbytes + next.nbytes) / 2) ||
            !store_seems_unwritten(store, last->addr + last->nbytes)) {
            *++last = next;
            continue;
        }
        TRY(store_read_raw(store, last->addr + last->nbytes, gap, (uint8_t *)last->memory + last->nbytes));
        last->nbytes += gap + next.nbytes;
    }
    window->extents.count = (size_t)(last - window->extents.items) + 1;
    return 0;
}

int
window_write_share(struct window *window, struct store *store, bool collective, bool fill_holes)
{
    int status = 0;
    size_t slot = window_share_start(window, 0);
    const size_t end = window_share_start(window, 1);
    for (uint64_t has_more = true; has_more;) {
        for (window->extents.count = 0; slot < end && window->extents.count < REQUEST_NEXTENTS; slot++) {
            if (status == 0)
                status = add_covered_extents(window, store, slot, fill_holes);
            coverage_clear(window->coverage + slot * PAGE_NWORDS, window->pages[slot].low, window->pages[slot].high);
        }
        if (status == 0 && fill_holes && window->extents.count > 1)
            status = bridge_unwritten_gaps(window, store);
        /* A collective request needs this rank even if it has failed or finished. */
        status |= store_write_extents(store, window->extents.items, status ? 0 : window->extents.count, collective);
        has_more = slot < end;
        TRY(comm_reduce(collective ? store_comm(store) : NULL, COMM_OR, &has_more, 1));
    }
    return status;
}
