/*
 * A commit takes the file from one valid state to the next:
 *
 *     1. raw data and new blocks, which the old state does not reach
 *     2. the journal of the changes to old blocks; once it is whole, the commit has happened
 *     3. those changes, in place, children before parents
 *     4. the journal is erased or, at close, cut off
 *
 * Drivers other than sec2 and mpio get steps 1 and 3 only. Under MPI-IO the ranks first make sure that they hold the
 * same changes, and rank 0 writes them.
 */
#include <limits.h>
#include <time.h>

#include "store/state.h"
#include "trace/recorder.h"

enum {
    /* A smaller block is rewritten whole, so that changed neighbours go in one request. */
    LEAST_TRIMMED_NBYTES = 4096
};

struct write {
    struct extent extent;
    unsigned rank; /* in the order of writing */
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
        TRY(VECTOR_PUSH(&plan->new, (struct write){rest, 0, type}));
    }
    struct range part = {0, old_nbytes};
    if (old_nbytes && cached->committed)
        TRY(journal_add(&plan->journal, store->base + block->addr, cached->committed, block->bytes, old_nbytes, &part));
    if (!part.nbytes)
        return 0;
    if (old_nbytes < LEAST_TRIMMED_NBYTES)
        part = (struct range){0, old_nbytes};
    struct extent changed = {block->addr + part.start, part.nbytes, block->bytes + part.start};
    return VECTOR_PUSH(&plan->changed, (struct write){changed, write_rank(store, block), type});
}

static int
write_compare(const void *left, const void *right)
{
    const struct write *a = left, *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->extent.addr, b->extent.addr);
}

static int
writes_run(struct store *store, struct writes *writes)
{
    if (!writes->count)
        return 0;
    qsort(writes->items, writes->count, sizeof *writes->items, write_compare);
    struct extent batch[1024];
    size_t count = 0;
    VECTOR_EACH (write, writes) {
        batch[count++] = write->extent;
        const struct write *next = write + 1 < writes->items + writes->count ? write + 1 : NULL;
        if (count == COUNT_OF(batch) || !next || next->type != write->type ||
            next->extent.addr < write->extent.addr + write->extent.nbytes) {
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
    for (const struct cached_block *cached = store->blocks.dirty.first; cached; cached = cached->next)
        TRY(plan_block(store, plan, cached));
    TRY(writes_run(store, &plan->new));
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
    status = io_barrier(store, status == 0 && has_journal ? journal_write(store, &plan.journal) : status);
    status = io_barrier(store, status == 0 ? writes_run(store, &plan.changed) : status);
    return status == 0 && has_journal && kind != COMMIT_LAST ? journal_erase(store, &plan.journal) : status;
}

static uint64_t
hash_block(const struct block *block)
{
    uint64_t lanes[4] = {block->addr, block->nbytes, 2, 3}, words[4];
    size_t at = 0;
    for (; block->nbytes - at >= sizeof words; at += sizeof words) {
        memcpy(words, block->bytes + at, sizeof words);
        for (size_t i = 0; i < COUNT_OF(lanes); i++)
            lanes[i] = hash_mix(lanes[i], words[i]);
    }
    memset(words, 0, sizeof words);
    memcpy(words, block->bytes + at, block->nbytes - at);
    uint64_t hash = 0;
    for (size_t i = 0; i < COUNT_OF(lanes); i++)
        hash = hash_mix(hash_mix(hash, lanes[i]), words[i]);
    return hash;
}

static int
compare_with_peers(struct store *store, enum commit_kind kind, int status, bool *caller_failed)
{
    if (!store_has_peers(store))
        return status;
    uint64_t hash = hash_mix(store->space.history, kind);
    for (const struct cached_block *cached = store->blocks.dirty.first; cached; cached = cached->next)
        hash += hash_block(&cached->block);
    uint64_t values[] = {hash, ~hash, status < 0, (uint32_t)time(NULL), *caller_failed};
    RECORD_STAGE(WAITING);
    TRY(comm_reduce(store->comm, COMM_MAX, values, COUNT_OF(values)));
    store->time = (uint32_t)values[3];
    *caller_failed = values[4];
    if (values[2])
        return comm_agree(store->comm, status);
    if (values[0] != ~values[1])
        return FAIL(
            FILE, INCONSISTENTSTATE,
            "the ranks have made different changes to the metadata of '%s', so it stays as it was last flushed; "
            "every rank must make each call that changes metadata, with the same arguments",
            store->name);
    return 0;
}

static int
prepare(struct store *store, bool has_changes)
{
    TRY(store_check_writable(store));
    io_wait_for_sharers(store);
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
sync_with_peers(struct store *store, int status)
{
    RECORD_REQUEST(store->name, REQUEST_SYNC, 0, 0);
    return store->extras->sync(store->file) < 0 ? -1 : status;
}

static int
commit_steps(struct store *store, enum commit_kind kind, bool *caller_failed)
{
    bool has_changes = store->blocks.dirty.first || store->space.has_changed;
    TRY(compare_with_peers(store, kind, prepare(store, has_changes), caller_failed));
    int status = has_changes ? write_blocks(store, kind) : io_barrier(store, 0);
    if (!store->extras && kind != COMMIT_QUIET && status == 0)
        status =
            driver_truncate(store->file, kind == COMMIT_LAST) < 0 ? -1 : driver_flush(store->file, kind == COMMIT_LAST);
    /* MPI promises that one rank sees another's writes only after a sync, a barrier and a sync. */
    bool publishes = store->comm && kind == COMMIT_FLUSH;
    TRY(comm_agree(store->comm, publishes ? sync_with_peers(store, status) : status));
    if (publishes && store_has_peers(store))
        TRY(comm_agree(store->comm, sync_with_peers(store, 0)));
    if (has_changes) {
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
        !store->is_committing && (!store->is_poisoned || store_has_peers(store)))
        TRY(commit_unasked(store));
    store_settle(store);
    return 0;
}
