#include "transfer/compact.h"

#include <time.h>

#include "base/sort.h"
#include "transfer/transfer_file.h"

/* For each byte: 0 if this rank has not written it, and otherwise the write's stamp with the value in the low bits. */
struct compact_patch {
    size_t nbytes;
    uint64_t bytes[];
};

/* Orders writes by the microsecond, and then by rank, so that an element comes whole from one of them. */
static uint64_t
stamp_now(const struct comm *comm)
{
    static const time_t EPOCH = 1700000000;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t microseconds = (uint64_t)MAX(now.tv_sec - EPOCH, 1) * 1000000 + (uint64_t)now.tv_nsec / 1000;
    return microseconds << 13 | (uint64_t)comm->rank % 32 << 8;
}

struct compact_run {
    const struct job *job;
    struct scratch scratch;
    struct compact_patch *patch;
    uint64_t stamp;
};

static void
patch_note(struct compact_patch *patch, uint64_t stamp, const struct storage *storage, const struct piece *piece)
{
    const size_t size = storage->type->nbytes;
    for (size_t run = 0; run < piece->count; run++) {
        const size_t start = (piece->file + run * piece->file_step) * size;
        for (size_t i = start; i < start + piece->length * size; i++)
            patch->bytes[i] = stamp | storage->layout.compact[i];
    }
}

static int
visit(void *data, struct tile *tile)
{
    struct compact_run *run = data;
    struct storage *storage = run->job->storage;
    TRY(job_move_image(run->job, &run->scratch, tile->pieces, tile->count, storage->layout.compact));
    for (size_t i = 0; run->patch && i < tile->count; i++)
        patch_note(run->patch, run->stamp, storage, &tile->pieces[i]);
    return 0;
}

static struct compact_patch *
patch_for(const struct storage *storage)
{
    struct map *patches = &storage->container->transfer->patches;
    struct compact_patch *patch = map_get(patches, storage->header);
    if (patch)
        return patch;
    AUTO_FREE struct compact_patch *fresh =
        memory_zeroed(1, sizeof *fresh + storage->layout.nbytes * sizeof *fresh->bytes);
    if (!fresh || map_put(patches, storage->header, fresh) < 0)
        return NULL;
    fresh->nbytes = storage->layout.nbytes;
    return TAKE(fresh);
}

int
compact_run(const struct job *job)
{
    struct storage *storage = job->storage;
    struct compact_run run = {.job = job};
    if (job->transfer->direction == TRANSFER_WRITE && job->entry->file_space->nselected) {
        if (storage_peers(storage)) {
            TRY_POINTER(run.patch = patch_for(storage));
            run.stamp = stamp_now(storage_peers(storage));
        } else {
            storage->layout.is_changed = true;
        }
    }
    int status = job_plan(job, visit, &run);
    scratch_release(&run.scratch);
    return status | storage_save_layout(storage);
}

void
compact_apply_patch(struct storage *storage)
{
    const struct compact_patch *patch = map_get(&storage->container->transfer->patches, storage->header);
    for (size_t i = 0; patch && i < MIN(patch->nbytes, storage->layout.nbytes); i++)
        if (patch->bytes[i])
            storage->layout.compact[i] = (uint8_t)patch->bytes[i];
}

void
compact_drop_patch(const struct storage *storage)
{
    free(map_remove(&storage->container->transfer->patches, storage->header));
}

static int
merge_into(struct storage *storage, const struct comm *comm)
{
    const size_t nbytes = storage ? storage->layout.nbytes : 0;
    AUTO_FREE uint64_t *votes = storage ? memory_zeroed(nbytes, sizeof *votes) : NULL;
    if (comm_agree(comm, votes ? 0 : -1) < 0 || !votes)
        return -1;
    const struct compact_patch *patch = map_get(&storage->container->transfer->patches, storage->header);
    if (patch)
        memcpy(votes, patch->bytes, nbytes * sizeof *votes);
    TRY(comm_reduce(comm, COMM_MAX, votes, nbytes));
    for (size_t i = 0; i < nbytes; i++)
        if (votes[i])
            storage->layout.compact[i] = (uint8_t)votes[i];
    compact_drop_patch(storage);
    return comm_agree(comm, layout_save(storage->container, storage->header, &storage->layout));
}

/* The ranks go through the union of their patched datasets in the order of their addresses. */
static int
merge_dataset(struct container *container, haddr_t header)
{
    struct storage *storage = storage_borrow(container, header);
    int status = merge_into(storage, store_comm(container->store));
    storage_return(storage);
    return status;
}

int
compact_merge(struct container *container)
{
    const struct map *patches = &container->transfer->patches;
    AUTO_FREE VECTOR(struct keyed) mine = {0};
    int status = VECTOR_RESERVE(&mine, patches->count);
    MAP_EACH (slot, patches)
        if (status == 0)
            mine.items[mine.count++] = (struct keyed){slot->key, 0};
    return transfer_file_walk(container, mine.items, mine.count, status, merge_dataset);
}
