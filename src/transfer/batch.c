#include "transfer/batch.h"

#include "base/sort.h"
#include "trace/recorder.h"
#include "transfer/coverage.h"
#include "transfer/long_runs.h"
#include "transfer/window.h"

enum {
    MAX_NPARTS = 1 << 15,
    MAX_NLONG_RUNS = 1 << 12,
    LONG_RUN_NBYTES = PAGE_NBYTES,
    /* Ranks whose runs alternate take turns at the file for each, which costs more than joining them in the window. */
    LONG_SHARED_RUN_NBYTES = 4 * PAGE_NBYTES
};

/* A piece that lies within one page. */
struct part {
    uint8_t *memory;
    size_t memory_step;
    uint32_t offset, length, count, file_step;
};

/* Consecutive parts of one page. It is stored as a struct keyed, under the page's number. */
union stretch {
    struct {
        uint16_t first, count, low, last;
    };
    uint64_t value;
};

struct batch_lists {
    VECTOR(struct part) parts, spare_parts;
    VECTOR(struct keyed) stretches;
    size_t nmoved_stretches, nmoved_parts; /* once sorted, the first ones have been moved */
    uint64_t open_page;
    union stretch open; /* the stretch that is growing; its count is 0 if there is none */
    struct long_runs long_runs;
    uintptr_t reclaimed_from, reclaimed_to;
    struct window private_window, shared_window;
};

enum round_flags {
    SOME_RANK_GOES_ON = 1,
    SOME_RANK_HAS_PAGES = 2,
    SOME_RANK_HAS_LONG_RUNS = 4,
    SOME_RANK_DRAINS = 8,
    SOME_RANK_HAS_RECLAIMED = 16 /* and will plan on, whatever this round moves */
};
/* With the first two, a rank has more pieces to come. */
enum purpose {
    MAKE_ROOM,
    RECLAIM,
    DRAIN,
    FINISH
};

/* Fresh memory costs a page fault for every 4 KiB, which is more than the copying that it serves. */
static struct batch_lists *spare_lists;

static void
lists_destroy(struct batch_lists *lists)
{
    if (!lists)
        return;
    free(lists->parts.items);
    free(lists->spare_parts.items);
    free(lists->stretches.items);
    long_runs_release(&lists->long_runs);
    window_release(&lists->private_window);
    free(lists->shared_window.extents.items);
    free(lists);
}

void
batch_drop_spare(void)
{
    lists_destroy(TAKE(spare_lists));
}

static int
take_lists(struct batch *batch)
{
    if (!batch->lists)
        TRY_POINTER(batch->lists = spare_lists ? TAKE(spare_lists) : memory_zeroed(1, sizeof *batch->lists));
    return 0;
}

static void
give_lists_back(struct batch *batch)
{
    struct batch_lists *lists = TAKE(batch->lists);
    if (!lists)
        return;
    lists->parts.count = lists->stretches.count = lists->long_runs.extents.count = 0;
    lists->nmoved_parts = lists->nmoved_stretches = 0;
    lists->open.count = 0;
    batch_drop_spare();
    spare_lists = lists;
}

static int
close_stretch(struct batch_lists *lists)
{
    if (lists->open.count)
        TRY(VECTOR_PUSH(&lists->stretches, (struct keyed){lists->open_page, lists->open.value}));
    lists->open.count = 0;
    return 0;
}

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
    TRY(take_lists(batch));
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

/* Joins rounds until this rank has what it came for. */
static int
run_rounds(struct batch *batch, enum purpose purpose, int status)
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

static inline int
add_part(struct batch *batch, haddr_t addr, uint64_t memory, const struct piece *shape, uint64_t length, uint64_t count)
{
    struct batch_lists *lists = batch->lists;
    if (UNLIKELY(lists->parts.count == MAX_NPARTS))
        TRY(run_rounds(batch, MAKE_ROOM, 0));
    const uint32_t offset = addr % PAGE_NBYTES, step = (uint32_t)shape->file_step;
    const uint16_t last = (uint16_t)(offset + (count - 1) * step + length - 1);
    if (lists->open_page != addr >> PAGE_NBITS || !lists->open.count) {
        TRY(close_stretch(lists));
        lists->open_page = addr >> PAGE_NBITS;
        lists->open = (union stretch){{(uint16_t)lists->parts.count, 0, (uint16_t)offset, last}};
    }
    TRY(VECTOR_PUSH(&lists->parts, (struct part){(uint8_t *)(uintptr_t)memory, shape->memory_step, offset,
                                                 (uint32_t)length, (uint32_t)count, step}));
    lists->open.count++;
    lists->open.low = (uint16_t)MIN(lists->open.low, offset);
    lists->open.last = MAX(lists->open.last, last);
    return 0;
}

static int
add_long_runs(struct batch *batch, struct piece piece)
{
    for (; piece.count; piece.count--, piece.file += piece.file_step, piece.memory += piece.memory_step) {
        if (batch->lists->long_runs.extents.count == MAX_NLONG_RUNS)
            TRY(run_rounds(batch, MAKE_ROOM, 0));
        TRY(VECTOR_PUSH(&batch->lists->long_runs.extents,
                        (struct extent){piece.file, piece.length, (void *)(uintptr_t)piece.memory}));
    }
    return 0;
}

static int
split_by_page(struct batch *batch, struct piece piece)
{
    while (piece.count) {
        const uint64_t room = PAGE_NBYTES - piece.file % PAGE_NBYTES;
        uint64_t count = 1;
        if (piece.length <= room) {
            count = piece.count == 1 ? 1 : MIN(piece.count, (room - piece.length) / piece.file_step + 1);
            TRY(add_part(batch, piece.file, piece.memory, &piece, piece.length, count));
        } else {
            for (uint64_t done = 0, length = room; done < piece.length; done += length, length = PAGE_NBYTES)
                TRY(add_part(batch, piece.file + done, piece.memory + done, &piece, MIN(length, piece.length - done),
                             1));
        }
        piece.file += count * piece.file_step;
        piece.memory += count * piece.memory_step;
        piece.count -= count;
    }
    return 0;
}

static bool
goes_straight(const struct batch *batch, const struct piece *piece)
{
    const bool has_company = piece->count > 1 || batch->lists->parts.count || batch->lists->long_runs.extents.count;
    return piece->length >= LONG_SHARED_RUN_NBYTES || batch->direction == TRANSFER_READ || !has_company ||
           comm_size(batch->comm) == 1 || !node_of(batch->comm)->is_whole;
}

static inline int
list_piece(struct batch *batch, const struct piece *piece, bool may_overlap)
{
    if (UNLIKELY(!batch->lists))
        TRY(take_lists(batch));
    if (piece->length >= LONG_RUN_NBYTES && !may_overlap && goes_straight(batch, piece))
        return add_long_runs(batch, *piece);
    if (piece->count == 1 && piece->file % PAGE_NBYTES + piece->length <= PAGE_NBYTES)
        return add_part(batch, piece->file, piece->memory, piece, piece->length, 1);
    return split_by_page(batch, *piece);
}

static int
list_held(struct batch *batch)
{
    const struct piece piece = batch->held;
    batch->held.count = 0;
    return piece.count ? list_piece(batch, &piece, batch->held_may_overlap) : 0;
}

/* Adds single runs for as long as they stay within the open stretch's page, and returns how many that was. */
static size_t
extend_stretch(struct batch_lists *lists, const struct piece_frame *frame, const struct piece *pieces, size_t count)
{
    const uint64_t unit = frame->unit_nbytes, origin = frame->addr - (lists->open_page << PAGE_NBITS);
    uint8_t *const memory = (uint8_t *)frame->memory;
    struct part *restrict parts = lists->parts.items + lists->parts.count;
    uint64_t low = lists->open.low, high = lists->open.last + 1u;
    size_t i = 0;
    for (count = MIN(count, MIN(lists->parts.capacity, MAX_NPARTS) - lists->parts.count); i < count; i++) {
        const uint64_t offset = origin + pieces[i].file * unit, length = pieces[i].length * unit;
        if (pieces[i].count != 1 || offset >= PAGE_NBYTES || offset + length > PAGE_NBYTES)
            break;
        parts[i] = (struct part){memory + pieces[i].memory * unit, 0, (uint32_t)offset, (uint32_t)length, 1, 0};
        low = MIN(low, offset);
        high = MAX(high, offset + length);
    }
    lists->parts.count += i;
    lists->open =
        (union stretch){{lists->open.first, (uint16_t)(lists->open.count + i), (uint16_t)low, (uint16_t)(high - 1)}};
    return i;
}

int
batch_add(struct batch *batch, const struct piece_frame *frame, const struct piece *pieces, size_t count)
{
    const uint64_t unit = frame->unit_nbytes, addr = frame->addr, memory = (uintptr_t)frame->memory;
    struct piece *held = &batch->held;
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        const struct piece bytes = {addr + piece->file * unit, memory + piece->memory * unit,
                                    piece->length * unit,      piece->count,
                                    piece->file_step * unit,   piece->memory_step * unit};
        if (frame->may_overlap && count > 1) {
            if (UNLIKELY(held->count))
                TRY(list_held(batch));
            TRY(list_piece(batch, &bytes, true));
            piece += extend_stretch(batch->lists, frame, piece + 1, (size_t)(pieces + count - piece - 1));
        } else if (held->count == 1 && bytes.count == 1 && held->file + held->length == bytes.file &&
                   held->memory + held->length == bytes.memory) {
            held->length += bytes.length;
            batch->held_may_overlap |= frame->may_overlap;
        } else {
            TRY(list_held(batch));
            *held = bytes;
            batch->held_may_overlap = frame->may_overlap;
        }
    }
    return 0;
}

static int
settle(struct batch *batch, enum purpose purpose, int status)
{
    const struct piece *held = &batch->held;
    if (batch->has_failed)
        return -1;
    /* A lone run, as tiny transfers are, needs no lists. */
    if (!batch->comm && !batch->lists &&
        (status < 0 || !held->count || (held->count == 1 && held->length < LONG_RUN_NBYTES))) {
        if (status < 0 || !held->count)
            return status;
        batch->held.count = 0;
        void *memory = (void *)(uintptr_t)held->memory;
        return batch->direction == TRANSFER_READ ? store_read_raw(batch->store, held->file, held->length, memory)
                                                 : store_write_raw(batch->store, held->file, held->length, memory);
    }
    if (status == 0)
        status = list_held(batch);
    return batch->has_failed ? -1 : run_rounds(batch, purpose, status);
}

int
batch_drain(struct batch *batch)
{
    return settle(batch, DRAIN, 0);
}

int
batch_reclaim(struct batch *batch, const void *memory, size_t nbytes)
{
    TRY(take_lists(batch));
    batch->lists->reclaimed_from = (uintptr_t)memory;
    batch->lists->reclaimed_to = (uintptr_t)memory + nbytes;
    return settle(batch, RECLAIM, 0);
}

int
batch_finish(struct batch *batch, int status)
{
    status = settle(batch, FINISH, status < 0 ? -1 : 0);
    give_lists_back(batch);
    return status;
}
