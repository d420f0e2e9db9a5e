#include "transfer/batch.h"

#include "transfer/rounds.h"

enum {
    MAX_NLONG_RUNS = 1 << 12,
    LONG_RUN_NBYTES = PAGE_NBYTES,
    /* Ranks whose runs alternate take turns at the file for each, which costs more than joining them in the window. */
    LONG_SHARED_RUN_NBYTES = 4 * PAGE_NBYTES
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

static inline int
add_part(struct batch *batch, haddr_t addr, uint64_t memory, const struct piece *shape, uint64_t length, uint64_t count)
{
    struct batch_lists *lists = batch->lists;
    if (UNLIKELY(lists->parts.count == MAX_NPARTS))
        TRY(rounds_run(batch, MAKE_ROOM, 0));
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
            TRY(rounds_run(batch, MAKE_ROOM, 0));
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
        status = take_lists(batch) < 0 ? -1 : list_held(batch);
    return batch->has_failed ? -1 : rounds_run(batch, purpose, status);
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
