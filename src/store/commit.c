/*
 * A commit takes the file from one valid state to the next:
 *
 *     1. raw data and new blocks, which the old state does not reach
 *     2. the journal of the changes to old blocks; once it is whole, the commit has happened
 *     3. those changes, in place; children before parents if there is no journal, or readers follow without it
 *     4. the journal is erased or, at close, cut off
 *
 * Drivers other than sec2 and mpio get steps 1 and 3 only. Under MPI-IO the ranks first make sure that they hold the
 * same changes, and rank 0 writes them.
 */
#include <limits.h>
#include <time.h>

#include "base/sort.h"
#include "store/state.h"
#include "trace/recorder.h"

enum {
    /* Rewriting this many unchanged bytes between two changes costs less than a second request. */
    MAX_BRIDGE_NBYTES = 4096,
    MAX_BRIDGE_BLOCKS = 8,
    BATCH_NEXTENTS = 1024
};

struct write {
    struct extent extent;
    struct range changed; /* within the extent; the rest is written only to join a neighbour */
    unsigned rank;        /* in the order of writing */
    H5FD_mem_t type;
};

struct writes {
    struct write *items;
    size_t count, capacity;
};

struct plan {
    struct writes new, changed;
    struct journal journal;
};

static void
plan_release(struct plan *plan)
{
    free(plan->new.items);
    free(plan->changed.items);
    journal_release(&plan->journal);
}

/* A reader that knows no journal must find the end address past all that it can reach. */
static unsigned
write_rank(const struct store *store, const struct block *block)
{
    if (store->extras && !store->is_swmr_writer)
        return 0;
    if (block->addr == 0)
        return store->extras && store->space.end >= store->space.fresh_from ? 0 : UINT_MAX;
    return block->height + 1;
}

static int
plan_block(const struct store *store, struct plan *plan, const struct cached_block *cached)
{
    const struct block *block = &cached->block;
    H5FD_mem_t type = store->extras ? H5FD_MEM_SUPER : block->kind->memory_type;
    size_t old_nbytes = cached->committed_nbytes;
    if (old_nbytes < block->nbytes) {
        struct extent rest = {block->addr + old_nbytes, block->nbytes - old_nbytes, block->bytes + old_nbytes};
        TRY(VECTOR_PUSH(&plan->new, (struct write){rest, {0, rest.nbytes}, 0, type}));
    }
    struct range part = {0, old_nbytes};
    if (old_nbytes && cached->committed)
        TRY(journal_add(&plan->journal, store->base + block->addr, cached->committed, block->bytes, old_nbytes, &part));
    if (!part.nbytes)
        return 0;
    struct extent old = {block->addr, old_nbytes, block->bytes};
    return VECTOR_PUSH(&plan->changed, (struct write){old, part, write_rank(store, block), type});
}

/* By rank, and then by address. The values are indexes. */
static int
writes_sort(const struct writes *writes, struct keyed *order)
{
    bool has_ranks = false;
    for (size_t i = 0; i < writes->count; i++) {
        order[i] = (struct keyed){writes->items[i].extent.addr, i};
        has_ranks |= writes->items[i].rank > 0;
    }
    TRY(sort_keyed(order, writes->count));
    for (size_t i = 0; has_ranks && i < writes->count; i++)
        order[i].key = writes->items[order[i].value].rank;
    return has_ranks ? sort_keyed(order, writes->count) : 0;
}

/* Whether the two can go in one request. If so, the blocks that lie between them have been added to the batch. */
static bool
joins(const struct store *store, const struct write *write, const struct write *next, bool may_bridge,
      struct extent *batch, size_t *count)
{
    haddr_t at = write->extent.addr + write->extent.nbytes;
    if (next->extent.addr + next->changed.start - (write->extent.addr + range_end(write->changed)) > MAX_BRIDGE_NBYTES)
        return false;
    size_t nadded = 0;
    for (const struct block *block;
         may_bridge && at < next->extent.addr && nadded < MAX_BRIDGE_BLOCKS && (block = blocks_find_current(store, at));
         at += block->nbytes)
        batch[*count + nadded++] = (struct extent){at, block->nbytes, block->bytes};
    if (at == next->extent.addr)
        *count += nadded;
    return at == next->extent.addr;
}

static int
writes_run(struct store *store, const struct writes *writes, bool may_bridge)
{
    if (!writes->count)
        return 0;
    AUTO_FREE struct keyed *order = memory_allocate(writes->count, sizeof *order);
    TRY(order ? writes_sort(writes, order) : -1);
    struct extent batch[BATCH_NEXTENTS + MAX_BRIDGE_BLOCKS];
    bool is_joined = false;
    for (size_t i = 0, count = 0; i < writes->count; i++) {
        const struct write *write = &writes->items[order[i].value];
        const struct write *next = i + 1 < writes->count ? &writes->items[order[i + 1].value] : NULL;
        struct extent *part = &batch[count++];
        bool ends_batch = count >= BATCH_NEXTENTS || !next || next->type != write->type ||
                          next->extent.addr < write->extent.addr + write->extent.nbytes;
        size_t from = is_joined ? 0 : write->changed.start;
        is_joined = !ends_batch && joins(store, write, next, may_bridge, batch, &count);
        size_t to = is_joined ? write->extent.nbytes : range_end(write->changed);
        *part = (struct extent){write->extent.addr + from, to - from, (uint8_t *)write->extent.memory + from};
        if (ends_batch) {
            pages_note_write(store, batch, count);
            TRY(io_write_extents(store, write->type, batch, count, false));
            count = 0;
        }
    }
    return 0;
}

static int
write_new_blocks(struct store *store, struct plan *plan)
{
    TRY(VECTOR_RESERVE(&plan->new, store->blocks.dirty.count));
    for (const struct cached_block *cached = store->blocks.dirty.first; cached; cached = cached->next)
        TRY(plan_block(store, plan, cached));
    TRY(writes_run(store, &plan->new, false));
    /* A file shorter than its end address counts as damaged. A journal lengthens it; only the first commit has none. */
    haddr_t end = store->space.end;
    if (store->extras && !plan->journal.bytes.nbytes && store->size < store->base + end && !store->space.fresh_from)
        TRY(io_write(store, H5FD_MEM_SUPER, end - 1, 1, ""));
    return 0;
}

/* Every rank goes through the steps, because a sync is collective. */
static int
write_blocks(struct store *store, enum commit_kind kind)
{
    AUTO(plan) plan = {0};
    int status = io_barrier(store, store_is_scribe(store) ? write_new_blocks(store, &plan) : 0);
    bool has_journal = plan.journal.bytes.nbytes > 0;
    if (status == 0)
        status = has_journal ? journal_write(store, &plan.journal) : pages_flush(store);
    status = io_barrier(store, status);
    status = io_barrier(store,
                        status == 0 ? writes_run(store, &plan.changed, has_journal && !store->is_swmr_writer) : status);
    return status == 0 && has_journal && kind != COMMIT_LAST ? journal_erase(store, &plan.journal) : status;
}

static uint64_t
hash_block(const struct block *block)
{
    const uint64_t seed = hash_mix(hash_mix(0, block->addr), block->nbytes);
    uint64_t lanes[4] = {seed, seed + 1, seed + 2, seed + 3}, words[4];
    size_t at = 0;
    for (; block->nbytes - at >= sizeof words; at += sizeof words) {
        memcpy(words, block->bytes + at, sizeof words);
#pragma GCC unroll 4
        for (size_t i = 0; i < COUNT_OF(lanes); i++)
            lanes[i] = hash_mix(lanes[i], words[i]);
    }
    memset(words, 0, sizeof words);
    memcpy(words, block->bytes + at, block->nbytes - at);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        hash += hash_mix(hash_mix(lanes[i], words[i]), i);
    return hash;
}

static int
refuse_difference(const struct store *store)
{
    uint64_t history[] = {store->space.history, ~store->space.history};
    TRY(comm_reduce(store->comm, COMM_MAX, history, COUNT_OF(history)));
    return FAIL(FILE, INCONSISTENTSTATE,
                "the ranks have made different changes to the metadata of '%s' (%s), so it stays as it was last "
                "flushed; every rank must make each call that changes metadata, with the same arguments",
                store->name,
                history[0] == ~history[1] ? "they took the same space: look first at the values of attributes"
                                          : "they took different space: look first for a call that some left out");
}

static int
compare_with_peers(struct store *store, enum commit_kind kind, int status, bool *caller_failed)
{
    if (!store_has_peers(store))
        return status;
    uint64_t hash = hash_mix(store->space.history, kind);
    for (const struct cached_block *cached = store->blocks.dirty.first; cached; cached = cached->next) {
        blocks_prefetch(cached->next);
        hash += hash_block(&cached->block);
    }
    uint64_t values[] = {hash, ~hash, status < 0, (uint32_t)time(NULL), *caller_failed, store->has_written};
    RECORD_STAGE(WAITING);
    TRY(comm_reduce(store->comm, COMM_MAX, values, COUNT_OF(values)));
    store->time = (uint32_t)values[3];
    *caller_failed = values[4];
    store->has_written = values[5];
    if (values[2])
        return comm_agree(store->comm, status);
    return values[0] == ~values[1] ? 0 : refuse_difference(store);
}

static int
prepare(struct store *store, bool has_changes)
{
    TRY(store_check_writable(store));
    io_wait_for_sharers(store);
    /* The newest raw data mostly ends where the journal starts, so one request serves both, unless it is recorded. */
    if (!has_changes || !store->extras || store->syncs || recorder_on)
        TRY(pages_flush(store));
    if (!has_changes)
        return 0;
    TRY(store->hooks.prepare(store->hooks.data));
    TRY(allocator_unhold(store));
    if (!store->space.is_drivers)
        TRY(io_set_end(store, store->space.end));
    TRY(store->hooks.finish(store->hooks.data));
    return blocks_seal(store);
}

static int
sync_own(struct store *store)
{
    RECORD_REQUEST(store->name, REQUEST_SYNC, 0, 0);
    return store->extras->sync(store->file);
}

static int
commit_steps(struct store *store, enum commit_kind kind, bool *caller_failed)
{
    bool has_changes = store->blocks.dirty.first || store->space.has_changed;
    TRY(compare_with_peers(store, kind, prepare(store, has_changes), caller_failed));
    if (store->comm && !has_changes && !store->has_written && !store->syncs)
        return 0;
    int status = has_changes ? write_blocks(store, kind) : io_barrier(store, 0);
    if (!store->extras && kind != COMMIT_QUIET && status == 0)
        status =
            driver_truncate(store->file, kind == COMMIT_LAST) < 0 ? -1 : driver_flush(store->file, kind == COMMIT_LAST);
    /* Ranks that began to sync before rank 0 has written would make it wait for the device twice. */
    TRY(comm_agree(store->comm, status));
    /* MPI promises that one rank sees another's writes only after a sync, a barrier and a sync. */
    bool publishes = store->comm && kind == COMMIT_FLUSH;
    if (publishes)
        TRY(comm_agree(store->comm, sync_own(store)));
    if (publishes && store_has_peers(store))
        TRY(comm_agree(store->comm, sync_own(store)));
    store->has_written = !publishes && (store->has_written || has_changes);
    if (has_changes) {
        /* After the last commit the blocks are only freed. */
        if (kind != COMMIT_LAST)
            blocks_mark_clean(store);
        allocator_mark_committed(store);
        store->needs_resizing = true;
        store->ncommits++;
        if (store->comm)
            pages_drop(store);
    }
    return 0;
}

int
store_commit(struct store *store, enum commit_kind kind, int status)
{
    if (!store->is_writable)
        return status;
    if (store->is_abandoned)
        return store_check_writable(store);
    store->is_committing = true;
    bool has_failed = status < 0;
    int outcome = commit_steps(store, kind, &has_failed);
    store->is_committing = false;
    if (outcome < 0) {
        store->is_poisoned = store->is_abandoned = true;
        return -1;
    }
    store->is_finished = kind == COMMIT_LAST;
    return has_failed ? comm_agree(store->comm, status) : 0;
}

bool
store_is_abandoned(const struct store *store)
{
    return store->is_abandoned;
}

void
store_set_write_back(struct store *store, int (*write_back)(void *data), void *data)
{
    store->write_back = write_back;
    store->write_back_data = data;
}

/* Cached values may refer to space that this commit frees. If they cannot be written, their own flush will say so. */
static int
commit_unasked(struct store *store)
{
    size_t depth = error_depth();
    store->is_committing = true;
    if (store->write_back && store->write_back(store->write_back_data) < 0 && !store->is_poisoned)
        error_rewind(depth);
    store->is_committing = false;
    return store_commit(store, COMMIT_QUIET, 0);
}

int
store_end_change(struct store *store)
{
    if (UNLIKELY(blocks_need_commit(store) || allocator_needs_commit(store)) && !store->is_opening &&
        !store->is_committing && !store->is_abandoned && (!store->is_poisoned || store_has_peers(store)))
        TRY(commit_unasked(store));
    store_settle(store);
    return 0;
}
