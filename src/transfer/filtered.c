#include "transfer/filtered.h"

#include "transfer/allocation.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"
#include "transfer/chunk_group.h"

/* A write of fewer chunks waits in the cache, where the workers later find several to share. */
enum {
    STREAMED_NCHUNKS = 4
};

struct filtered_run {
    const struct job *job;
    struct batch *batch;
    struct chunk_group group;
    struct scratch scratch;
    /* Where the pieces of the current tile go. */
    enum {
        TO_IMAGE,
        TO_GROUP,
        TO_FILL
    } route;
    uint8_t *image;
};

static void
filtered_run_release(struct filtered_run *run)
{
    chunk_group_release(&run->group);
    scratch_release(&run->scratch);
}

static bool
covers_chunk(const struct storage *storage, const struct tile *tile)
{
    return tile->nselected == chunk_nelements_within(storage, tile->place, storage->space.dims);
}

static uint64_t
count_changes(const struct chunk_group *group)
{
    uint64_t count = 0;
    VECTOR_EACH (task, &group->tasks)
        count += task->storage->change_count;
    return count;
}

static int
read_group(struct filtered_run *run)
{
    struct chunk_group *group = &run->group;
    if (!group->tasks.count)
        return 0;
    TRY(batch_drain(run->batch));
    const uint64_t nchanges = count_changes(group);
    TRY(chunk_group_decode(group, !run->batch->comm));
    const bool is_current = nchanges == count_changes(group);
    VECTOR_EACH (task, &group->tasks) {
        if (is_current && task->keeps_image && !chunk_cache_find(task->storage, task->place, false)) {
            TRY(chunk_cache_add(task->storage, task->place, TAKE(task->image), false));
            TRY(chunk_cache_trim(task->storage));
        }
    }
    chunk_group_clear(group);
    return 0;
}

static int
route_read(struct filtered_run *run, const struct tile *tile)
{
    struct storage *storage = run->job->storage;
    if (run->group.tasks.count && chunk_group_is_full(&run->group))
        TRY(read_group(run));
    run->route = TO_IMAGE;
    run->image = chunk_cache_find(storage, tile->place, false);
    if (run->image)
        return 0;
    struct chunk_record record;
    TRY(chunk_find(storage, tile->place, &record));
    run->route = record.addr == HADDR_UNDEF ? TO_FILL : TO_GROUP;
    if (run->route == TO_FILL)
        return 0;
    struct chunk_task *task = chunk_group_add(&run->group, storage, tile->place);
    TRY_POINTER(task);
    task->record = record;
    task->keeps_image = !covers_chunk(storage, tile) || run->job->entry->file_space->nselected == tile->nselected;
    TRY(buffer_resize(&task->stored, record.nbytes));
    const struct piece whole = {.length = record.nbytes, .count = 1};
    const struct piece_frame frame = {1, record.addr, task->stored.bytes, false};
    return record.nbytes ? batch_add(run->batch, &frame, &whole, 1) : 0;
}

static int
route_write(struct filtered_run *run, const struct tile *tile)
{
    const struct job *job = run->job;
    struct storage *storage = job->storage;
    const bool replaces_chunk = covers_chunk(storage, tile) && !job_needs_background(job);
    storage->change_count++;
    if (run->group.tasks.count && chunk_group_is_full(&run->group))
        TRY(chunk_group_write(&run->group));
    if (replaces_chunk && job->runs_anywhere && !allocation_fill_has_blobs(storage) &&
        job->entry->file_space->nselected / STREAMED_NCHUNKS >= chunk_nelements(storage)) {
        run->route = TO_GROUP;
        chunk_cache_drop(storage, tile->place);
        return chunk_group_add(&run->group, storage, tile->place) ? 0 : -1;
    }
    run->route = TO_IMAGE;
    run->image = chunk_cache_find(storage, tile->place, true);
    if (run->image)
        return 0;
    TRY(chunk_cache_trim(storage));
    /* If a conversion fails halfway, the rest of the chunk must keep its values. */
    run->image = replaces_chunk && job->runs_anywhere ? chunk_image_filled(storage)
                                                      : chunk_image_load(storage, &run->group.options, tile->place);
    return run->image ? chunk_cache_add(storage, tile->place, run->image, true) : -1;
}

static int
visit(void *data, struct tile *tile)
{
    struct filtered_run *run = data;
    if (tile->is_first_list)
        TRY(run->batch ? route_read(run, tile) : route_write(run, tile));
    if (run->route == TO_GROUP)
        return chunk_group_add_pieces(&run->group, run->job, tile->pieces, tile->count);
    if (run->route == TO_FILL)
        return job_read_fill(run->job, &run->scratch, tile->pieces, tile->count);
    return job_move_image(run->job, &run->scratch, tile->pieces, tile->count, run->image);
}

int
filtered_read(const struct job *jobs, size_t count, struct batch *batch)
{
    if (!count)
        return 0;
    AUTO(filtered_run) run = {.batch = batch, .group.options = dxpl_filter_options(jobs->transfer->dxpl)};
    for (run.job = jobs; run.job < jobs + count; run.job++) {
        if (!job_is_filtered(run.job))
            continue;
        if (run.job->repeats_storage)
            TRY(read_group(&run));
        TRY(job_plan(run.job, visit, &run));
    }
    return read_group(&run);
}

int
filtered_write(const struct job *jobs, size_t count)
{
    AUTO(filtered_run) run = {.group.options = dxpl_filter_options(jobs->transfer->dxpl)};
    for (run.job = jobs; run.job < jobs + count; run.job++) {
        if (!job_is_filtered(run.job))
            continue;
        if (run.job->repeats_storage)
            TRY(chunk_group_write(&run.group));
        TRY(job_plan(run.job, visit, &run));
        TRY(chunk_cache_trim(run.job->storage));
    }
    return run.group.tasks.count ? chunk_group_write(&run.group) : 0;
}
