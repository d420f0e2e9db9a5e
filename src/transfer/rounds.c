#include "transfer/rounds.h"

#include "trace/recorder.h"
#include "transfer/coverage.h"

enum round_flags {
    SOME_RANK_GOES_ON = 1,
    SOME_RANK_HAS_PAGES = 2,
    SOME_RANK_HAS_LONG_RUNS = 4,
    SOME_RANK_DRAINS = 8,
    SOME_RANK_HAS_RECLAIMED = 16 /* and will plan on, whatever this round moves */
};

static void
post_pages(const struct batch_lists *lists, const struct window *window, uint64_t still_coming)
{
    struct post *post = window_my_post(window);
    post->count = 0;
    post->still_coming = still_coming;
    for (size_t i = lists->nmoved_stretches; i < lists->stretches.count; i++) {
        const struct keyed *item = &lists->stretches.items[i];
        const union stretch stretch = {.value = item->value};
        if (!post->count || post->pages[post->count - 1].page != item->key) {
            if (post->count == window->nslots)
                break;
            post->pages[post->count++] = (struct page_use){item->key, PAGE_NBYTES, 0};
        }
        struct page_use *use = &post->pages[post->count - 1];
        use->low = MIN(use->low, stretch.low);
        use->high = MAX(use->high, stretch.last + 1u);
    }
}

static void
copy_stretch(enum transfer_direction direction, const struct part *part, size_t count, uint8_t *page,
             uint64_t *coverage)
{
    for (const struct part *end = part + count; part < end; part++) {
        if (direction == TRANSFER_READ) {
            runs_copy(part->memory, part->memory_step, page + part->offset, part->file_step, part->length, part->count);
        } else {
            runs_copy(page + part->offset, part->file_step, part->memory, part->memory_step, part->length, part->count);
            coverage_mark(coverage, part->offset, part->length, part->count, part->file_step);
        }
    }
}

/* Between this rank's memory and the window. Each rank starts at another slot, so that they seldom meet. */
static void
copy_parts(const struct batch *batch, const struct window *window)
{
    struct batch_lists *lists = batch->lists;
    size_t starts[WINDOW_MAX_SLOTS + 1], next = lists->nmoved_stretches;
    for (size_t slot = 0; slot < window->count; slot++) {
        starts[slot] = next;
        while (next < lists->stretches.count && lists->stretches.items[next].key == window->pages[slot].page)
            next++;
    }
    starts[window->count] = lists->nmoved_stretches = next;
    const bool is_write = batch->direction == TRANSFER_WRITE;
    for (size_t turn = 0, first = window_share_start(window, is_write); turn < window->count; turn++) {
        const size_t slot = (first + turn) % window->count;
        if (starts[slot] == starts[slot + 1])
            continue;
        if (is_write)
            window_lock_slot(window, slot);
        for (size_t i = starts[slot]; i < starts[slot + 1]; i++) {
            const union stretch stretch = {.value = lists->stretches.items[i].value};
            copy_stretch(batch->direction, lists->parts.items + stretch.first, stretch.count,
                         window->bytes + slot * PAGE_NBYTES, window->coverage + slot * PAGE_NWORDS);
            lists->nmoved_parts += stretch.count;
        }
        if (is_write)
            window_unlock_slot(window, slot);
    }
}

static void
meet_node(const struct window *window)
{
    RECORD_STAGE(WAITING);
    if (window->node)
        node_barrier(window->node);
}

/* Every step runs whatever the one before gave, because other ranks wait for it. */
static int
move_pages(const struct batch *batch, struct window *window, bool may_wait)
{
    window_choose_pages(window, may_wait);
    if (batch->direction == TRANSFER_WRITE) {
        copy_parts(batch, window);
        meet_node(window);
        return window_write_share(window, batch->store, batch->makes_collective_requests, batch->fills_holes);
    }
    int status = window_read_share(window, batch->store, batch->makes_collective_requests);
    meet_node(window);
    copy_parts(batch, window);
    return status;
}

/* The ranks agree on what the round holds. The vote is also the barrier that makes their posts visible. */
static int
vote(struct batch *batch, int status, uint64_t *flags)
{
    if (!batch->comm)
        return status;
    RECORD_STAGE(WAITING);
    atomic_thread_fence(memory_order_seq_cst);
    batch->has_failed = comm_vote(batch->comm, status, flags) < 0;
    atomic_thread_fence(memory_order_seq_cst);
    return batch->has_failed ? -1 : 0;
}

/* A node maps its window when some rank first has pages for it; the posts must then be made anew. */
static int
open_shared_window(struct batch *batch)
{
    uint64_t none = 0;
    return vote(batch, window_init_shared(&batch->lists->shared_window, node_of(batch->comm)), &none);
}

/* NULL, without an error, if the node has no window yet. */
static int
find_window(struct batch *batch, struct window **out)
{
    struct batch_lists *lists = batch->lists;
    struct node *node = node_of(batch->comm);
    *out = NULL;
    if (node && node->memory) {
        TRY(window_init_shared(&lists->shared_window, node));
        *out = &lists->shared_window;
    } else if (!node && lists->stretches.count) {
        if (!lists->private_window.bytes)
            TRY(window_init_private(&lists->private_window));
        *out = &lists->private_window;
    }
    return 0;
}

/* Moves the parts that are left to the front of the lists. */
static int
compact_lists(struct batch_lists *lists)
{
    __auto_type kept = lists->spare_parts;
    kept.count = 0;
    TRY(VECTOR_RESERVE(&kept, lists->parts.count - lists->nmoved_parts));
    size_t nkept = 0;
    for (size_t i = lists->nmoved_stretches; i < lists->stretches.count; i++) {
        union stretch stretch = {.value = lists->stretches.items[i].value};
        memcpy(kept.items + kept.count, lists->parts.items + stretch.first, stretch.count * sizeof *kept.items);
        stretch.first = (uint16_t)kept.count;
        kept.count += stretch.count;
        lists->stretches.items[nkept++] = (struct keyed){lists->stretches.items[i].key, stretch.value};
    }
    if (kept.count) {
        lists->spare_parts = lists->parts;
        lists->parts = kept;
    }
    lists->parts.count = kept.count;
    lists->stretches.count = nkept;
    lists->nmoved_parts = lists->nmoved_stretches = 0;
    return 0;
}

static int
prepare_rounds(struct batch *batch, struct window **window)
{
    TRY(close_stretch(batch->lists));
    TRY(sort_keyed(batch->lists->stretches.items, batch->lists->stretches.count));
    return find_window(batch, window);
}

static bool
uses_reclaimed_memory(const struct batch_lists *lists)
{
    for (size_t i = lists->nmoved_stretches; i < lists->stretches.count; i++) {
        const union stretch stretch = {.value = lists->stretches.items[i].value};
        for (const struct part *part = lists->parts.items + stretch.first, *end = part + stretch.count; part < end;
             part++)
            if ((uintptr_t)part->memory >= lists->reclaimed_from && (uintptr_t)part->memory < lists->reclaimed_to)
                return true;
    }
    return lists->long_runs.extents.count;
}

static uint64_t
work_left(const struct batch_lists *lists, enum purpose purpose)
{
    uint64_t work = lists->nmoved_parts < lists->parts.count ? SOME_RANK_HAS_PAGES : 0;
    work |= lists->long_runs.extents.count ? SOME_RANK_HAS_LONG_RUNS : 0;
    work |= purpose == DRAIN && work ? SOME_RANK_DRAINS : 0;
    return work | (purpose == RECLAIM && !uses_reclaimed_memory(lists) ? SOME_RANK_HAS_RECLAIMED : 0);
}

/* The flags are from before the round: only a vote shows that the other ranks have done their part for us. */
static bool
is_done(const struct batch *batch, enum purpose purpose, uint64_t mine, uint64_t flags)
{
    switch (purpose) {
    case MAKE_ROOM:
        return mine == SOME_RANK_GOES_ON ||
               (batch->comm && batch->lists->parts.count - batch->lists->nmoved_parts <= MAX_NPARTS / 2);
    case RECLAIM:
        return mine & SOME_RANK_HAS_RECLAIMED;
    case DRAIN:
        /* Together, or each rank would decompress while the others wait for it. */
        return !(flags & SOME_RANK_DRAINS);
    default:
        return !flags;
    }
}

int
rounds_run(struct batch *batch, enum purpose purpose, int status)
{
    struct window *window = NULL;
    if (status == 0)
        status = prepare_rounds(batch, &window);
    for (struct batch_lists *lists = batch->lists;;) {
        uint64_t mine = purpose == FINISH ? 0 : SOME_RANK_GOES_ON;
        if (status == 0)
            mine |= work_left(lists, purpose);
        if (status == 0 && window)
            post_pages(lists, window, purpose < DRAIN && batch->comm ? lists->open_page : UINT64_MAX);
        uint64_t flags = mine;
        TRY(vote(batch, status, &flags));
        if (flags & SOME_RANK_HAS_PAGES && !window) {
            TRY(open_shared_window(batch));
            window = &lists->shared_window;
            continue;
        }
        /* Before the pages: where ranks overlap, a hole that is rewritten must already hold another rank's long run. */
        const bool is_last = purpose == FINISH && !batch->comm && !(flags & SOME_RANK_HAS_PAGES);
        if (flags & SOME_RANK_HAS_LONG_RUNS && (batch->comm || purpose != FINISH || is_last))
            status = long_runs_move(&lists->long_runs, batch->store, batch->direction, batch->makes_collective_requests,
                                    is_last);
        if (flags & SOME_RANK_HAS_PAGES)
            status |= move_pages(batch, window, flags & SOME_RANK_HAS_RECLAIMED);
        if (status == 0 && is_done(batch, purpose, mine, flags))
            return compact_lists(lists);
    }
}
