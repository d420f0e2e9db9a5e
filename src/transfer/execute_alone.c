#include "store/raw.h"
#include "transfer/compact.h"
#include "transfer/execution.h"
#include "transfer/filtered.h"
#include "transfer/flow.h"
#include "transfer/transfer_file.h"

enum {
    SHORT_RUN_NBYTES = 16 << 10
};

int
execute_unbatched(const struct execution *execution, const struct job *job)
{
    const H5D_layout_t class = job->storage->layout.class;
    if (class == H5D_COMPACT)
        return compact_run(job) < 0 ? -1 : 1;
    if (class == H5D_VIRTUAL)
        return execution->request->expand(job->transfer->direction, job->entry, job->transfer->dxpl_id) < 0 ? -1 : 1;
    return 0;
}

static int
run_unfiltered(const struct execution *execution, bool *has_filtered)
{
    struct store *store = execution->container->store;
    struct flow flow;
    flow_init(&flow, store, execution->transfer->direction);
    flow.batch.fills_holes = comm_size(store_comm(store)) == 1;
    int status = 0;
    for (const struct job *job = execution->jobs; job < execution->jobs + execution->count && status >= 0; job++) {
        /* The sources of a virtual dataset may be datasets of this call. */
        if (job->storage->layout.class == H5D_VIRTUAL && flow_drain(&flow) < 0)
            status = -1;
        else if (job_is_filtered(job))
            *has_filtered = true;
        else if ((status = execute_unbatched(execution, job)) == 0)
            status = flow_add(&flow, job);
    }
    return flow_finish(&flow, MIN(status, 0));
}

static int
run_filtered(const struct execution *execution)
{
    if (execution->transfer->direction == TRANSFER_WRITE)
        return filtered_write(execution->jobs, execution->count);
    struct batch batch = {.store = execution->container->store, .direction = TRANSFER_READ};
    return batch_finish(&batch, filtered_read(execution->jobs, execution->count, &batch));
}

static __attribute__((noinline)) int
run_jobs(const struct execution *execution)
{
    bool has_filtered = false;
    TRY(run_unfiltered(execution, &has_filtered));
    return has_filtered ? run_filtered(execution) : 0;
}

/*
 * A loop of tiny transfers mostly moves one run of stored bytes as they are, which needs no flow and no batch.
 * Returns 1 if the job was such a one and has been done.
 */
static int
try_short_run(const struct job *job)
{
    const struct transfer_entry *entry = job->entry;
    struct storage *storage = job->storage;
    const struct layout *layout = &storage->layout;
    const bool is_chunked = layout->class == H5D_CHUNKED;
    const size_t size = storage->type->nbytes;
    if (job->conversion || layout->addr == HADDR_UNDEF || entry->file_space->nselected * size > SHORT_RUN_NBYTES ||
        (is_chunked ? job_is_filtered(job) : layout->class != H5D_CONTIGUOUS || storage->external.count))
        return 0;
    const struct plan plan = job_plan_of(job);
    hsize_t place[H5S_MAX_RANK];
    struct piece run;
    if (!plan_is_one_run(&plan, place, &run))
        return 0;
    struct chunk_record record = {.addr = layout->addr};
    if (is_chunked)
        TRY(chunk_index_lookup(storage->index, place, &record));
    if (record.addr == HADDR_UNDEF)
        return 0;
    struct store *store = storage->container->store;
    const haddr_t addr = record.addr + run.file * size;
    uint8_t *memory = (uint8_t *)entry->buffer + run.memory * size;
    TRY(job->transfer->direction == TRANSFER_READ ? store_read_raw(store, addr, run.length * size, memory)
                                                  : store_write_raw(store, addr, run.length * size, memory));
    return 1;
}

int
execute_alone(struct execution *execution)
{
    struct comm_lock *atomic = execution->container->transfer->atomic;
    if (LIKELY(!atomic)) {
        const int is_done = execution->count == 1 ? try_short_run(execution->jobs) : 0;
        return is_done ? MIN(is_done, 0) : run_jobs(execution);
    }
    TRY(comm_lock_take(atomic, execution->transfer->direction == TRANSFER_WRITE));
    const int status = run_jobs(execution);
    return comm_lock_drop(atomic) | status;
}
