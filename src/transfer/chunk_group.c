#include "transfer/chunk_group.h"

#include "base/workers.h"
#include "trace/recorder.h"
#include "transfer/chunk.h"

enum {
    USUAL_NBYTES = 4 << 20,
    MAX_NBYTES = 32 << 20, /* unless each worker needs more for one chunk */
    TASKS_PER_WORKER = 8,  /* so that little time is lost waiting for the last */
    MAX_NTASKS = 4096,
    WORTH_WORKERS_NBYTES = 64 << 10,
};

struct chunk_task *
chunk_group_add(struct chunk_group *group, struct storage *storage, const hsize_t *place)
{
    hsize_t *copy;
    TRY_OR_NULL(ARENA_ARRAY(&group->places, storage->space.rank, &copy));
    memcpy(copy, place, storage->space.rank * sizeof *copy);
    if (!group->tasks.count || group->tasks.items[group->tasks.count - 1].storage != storage)
        group->needs_caller |= group->options.on_failure || !pipeline_is_builtin(&storage->pipeline);
    TRY_OR_NULL(VECTOR_PUSH(
        &group->tasks, (struct chunk_task){.storage = storage, .place = copy, .first_piece = group->pieces.count}));
    group->nbytes += storage->layout.nbytes;
    return &group->tasks.items[group->tasks.count - 1];
}

int
chunk_group_add_pieces(struct chunk_group *group, const struct job *job, const struct piece *pieces, size_t count)
{
    struct chunk_task *task = &group->tasks.items[group->tasks.count - 1];
    TRY(VECTOR_RESERVE(&group->pieces, group->pieces.count + count));
    memcpy(group->pieces.items + group->pieces.count, pieces, count * sizeof *pieces);
    group->pieces.count += count;
    group->nbytes += count * sizeof *pieces;
    task->npieces += count;
    task->job = job;
    return 0;
}

bool
chunk_group_is_full(const struct chunk_group *group)
{
    const size_t count = group->tasks.count, nworkers = group->needs_caller ? 1 : workers_count();
    return count >= MAX_NTASKS || (group->nbytes >= MAX_NBYTES && count >= nworkers) ||
           (group->nbytes >= USUAL_NBYTES && (nworkers == 1 || count >= TASKS_PER_WORKER * nworkers));
}

static int
run_tasks(struct chunk_group *group, int (*task)(void *group, size_t index))
{
    RECORD_STAGE(FILTERS);
    if (!group->needs_caller && group->nbytes >= WORTH_WORKERS_NBYTES)
        return workers_run(group->tasks.count, task, group);
    for (size_t i = 0; i < group->tasks.count; i++)
        TRY(task(group, i));
    return 0;
}

/* Where the whole chunk lies in the caller's buffer just as it is stored, if it does. */
static uint8_t *
image_in_buffer(const struct chunk_group *group, const struct chunk_task *task)
{
    const struct piece *piece = &group->pieces.items[task->first_piece];
    if (task->npieces != 1 || task->job->conversion || piece->count != 1 ||
        piece->length != chunk_nelements(task->storage))
        return NULL;
    return (uint8_t *)task->job->entry->buffer + piece->memory * task->storage->type->nbytes;
}

static int
move_pieces(const struct chunk_group *group, const struct chunk_task *task, uint8_t *image)
{
    AUTO(scratch) scratch = {0};
    return job_move_image(task->job, &scratch, group->pieces.items + task->first_piece, task->npieces, image);
}

static int
encode_task(void *data, size_t index)
{
    const struct chunk_group *group = data;
    struct chunk_task *task = &group->tasks.items[index];
    const struct storage *storage = task->storage;
    AUTO_FREE uint8_t *made = NULL;
    const uint8_t *image = task->image ? task->image : image_in_buffer(group, task);
    if (!image) {
        const bool is_inside =
            chunk_nelements_within(storage, task->place, storage->space.dims) == chunk_nelements(storage);
        TRY_POINTER(image = made =
                        is_inside ? memory_allocate(storage->layout.nbytes, 1) : chunk_image_filled(storage));
        TRY(move_pieces(group, task, made));
    }
    TRY(chunk_encode(storage, &group->options, task->place, image, &task->stored, &task->record.filter_mask));
    task->record.nbytes = task->stored.nbytes;
    return 0;
}

int
chunk_group_encode(struct chunk_group *group)
{
    return run_tasks(group, encode_task);
}

int
chunk_group_write(struct chunk_group *group)
{
    TRY(chunk_group_encode(group));
    VECTOR_EACH (task, &group->tasks)
        TRY(chunk_store(task->storage, task->place, task->stored.bytes, task->stored.nbytes, task->record.filter_mask,
                        true));
    chunk_group_clear(group);
    return 0;
}

static int
decode_task(void *data, size_t index)
{
    const struct chunk_group *group = data;
    struct chunk_task *task = &group->tasks.items[index];
    uint8_t *in_buffer = task->keeps_image ? NULL : image_in_buffer(group, task);
    AUTO_FREE uint8_t *image = NULL;
    TRY(pipeline_check_yield(&task->storage->pipeline, task->record.nbytes, task->storage->layout.nbytes));
    if (!in_buffer)
        TRY_POINTER(image = memory_allocate(task->storage->layout.nbytes, 1));
    TRY(chunk_decode(task->storage, &group->options, &task->record, task->stored.bytes, in_buffer ? in_buffer : image));
    buffer_release(&task->stored);
    if (!in_buffer && task->job->runs_anywhere)
        TRY(move_pieces(group, task, image));
    if (task->keeps_image || !task->job->runs_anywhere) {
        task->image = TAKE(image);
        task->owns_image = true;
    }
    return 0;
}

int
chunk_group_decode(struct chunk_group *group, bool may_pause)
{
    VECTOR_EACH (task, &group->tasks)
        task->storage->nreaders++;
    bool paused = may_pause && !group->needs_caller && library_pause();
    int status = run_tasks(group, decode_task);
    VECTOR_EACH (task, &group->tasks)
        task->storage->nreaders--;
    library_resume(paused);
    TRY(status);
    VECTOR_EACH (task, &group->tasks)
        if (!task->job->runs_anywhere)
            TRY(move_pieces(group, task, task->image));
    return 0;
}

void
chunk_group_clear(struct chunk_group *group)
{
    VECTOR_EACH (task, &group->tasks) {
        buffer_release(&task->stored);
        if (task->owns_image)
            free(task->image);
    }
    arena_release(&group->places);
    group->tasks.count = group->pieces.count = group->nbytes = 0;
    group->needs_caller = false;
}

void
chunk_group_release(struct chunk_group *group)
{
    chunk_group_clear(group);
    free(group->tasks.items);
    free(group->pieces.items);
}
