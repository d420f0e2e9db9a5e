#include "transfer/transfer.h"

#include "base/shortage.h"
#include "format/global_heap.h"
#include "trace/recorder.h"
#include "transfer/execution.h"
#include "transfer/filtered.h"
#include "transfer/named_files.h"

enum {
    FEW_JOBS = 4
};

struct call_jobs {
    struct transfer transfer;
    const struct transfer_request *request;
    bool is_collective, wants_report;
    struct job *jobs, few[FEW_JOBS];
    size_t count;  /* of those that passed their checks */
    size_t ntaken; /* of those that take_jobs has handed out */
    struct transfer_report report;
};

static void
call_jobs_release(struct call_jobs *call)
{
    for (size_t i = 0; i < call->count; i++)
        job_release(&call->jobs[i]);
    if (call->jobs != call->few)
        free(call->jobs);
}

int
transfer_blame_entry(size_t index, size_t count, const char *name)
{
    if (count < 2)
        return -1;
    if (name)
        return FAIL(ARGS, BADVALUE, "entry %zu (dataset '%s') is not valid", index, name);
    return FAIL(ARGS, BADVALUE, "entry %zu is not valid", index);
}

static int
check_mode(const struct call_jobs *call, const struct job *job)
{
    const struct storage *storage = job->storage;
    if (call->is_collective)
        return store_comm(storage->container->store)
                   ? 0
                   : FAIL(DATASET, UNSUPPORTED,
                          "a collective transfer needs a file that is open through the MPI-IO driver");
    if (call->transfer.direction == TRANSFER_WRITE && (job_is_filtered(job) || storage->type->has_blobs) &&
        job->entry->file_space->nselected && storage_peers(storage))
        return FAIL(IO, NO_INDEPENDENT,
                    "several ranks cannot write %s independently; make the write collective with "
                    "H5Pset_dxpl_mpio(dxpl, H5FD_MPIO_COLLECTIVE) and call it on every rank",
                    job_is_filtered(job) ? "a filtered dataset" : "variable-length data");
    return 0;
}

static int
check_entries(struct call_jobs *call)
{
    static uint64_t call_number;
    const struct transfer_request *request = call->request;
    if (request->is_refused)
        return -1;
    if (request->count > FEW_JOBS)
        TRY_POINTER(call->jobs = memory_allocate(request->count, sizeof *call->jobs));
    const uint64_t number = ++call_number;
    for (size_t i = 0; i < request->count; i++) {
        struct job *job = &call->jobs[i];
        call->count++;
        if (job_init(job, &call->transfer, &request->entries[i]) < 0 || check_mode(call, job) < 0)
            return transfer_blame_entry(i, request->count, request->entries[i].name);
        job->repeats_storage = job->storage->last_call == number;
        job->storage->last_call = number;
    }
    return 0;
}

/* Brings the file's jobs, in their order, to the front of those that have not been taken, and takes them. */
static struct execution
take_jobs(struct call_jobs *call, struct container *container)
{
    struct execution execution = {.transfer = &call->transfer, .request = call->request, .container = container};
    execution.jobs = call->count ? call->jobs + call->ntaken : call->few;
    for (size_t i = call->ntaken; i < call->count; i++) {
        if (call->jobs[i].storage->container != container)
            continue;
        if (i != call->ntaken) {
            const struct job job = call->jobs[i];
            memmove(call->jobs + call->ntaken + 1, call->jobs + call->ntaken, (i - call->ntaken) * sizeof job);
            call->jobs[call->ntaken] = job;
        }
        call->ntaken++;
        execution.count++;
    }
    return execution;
}

static void
add_report(struct call_jobs *call, const struct execution *execution)
{
    report_add(&call->report, &execution->report);
    RECORD(report_to_recorder(execution));
}

static int
run_alone(struct call_jobs *call)
{
    while (call->ntaken < call->count) {
        struct execution execution = take_jobs(call, call->jobs[call->ntaken].storage->container);
        TRY(execute_alone(&execution));
        if (call->wants_report || UNLIKELY(recorder_on)) {
            report_alone(&execution);
            add_report(call, &execution);
        }
    }
    return 0;
}

/* Ends the call for one file. A rank that writes alone among others changes no metadata, and must not commit. */
static int
end_alone(const struct call_jobs *call)
{
    const struct container *previous = NULL;
    for (size_t i = 0; i < call->count; previous = call->jobs[i++].storage->container) {
        const struct storage *storage = call->jobs[i].storage;
        if (storage->container == previous)
            continue;
        if (call->transfer.direction == TRANSFER_WRITE && !storage_peers(storage))
            TRY(global_heap_end_change(storage->container));
        else
            global_heap_end_read(storage->container);
    }
    return 0;
}

static int
run_collective(void *data, struct container *container, int status)
{
    struct call_jobs *call = data;
    struct execution execution = take_jobs(call, container);
    TRY(execute_collective(&execution, status));
    global_heap_end_read(container);
    add_report(call, &execution);
    return 0;
}

/* Stored elements may still name blobs that the write has discarded, which no commit must see. */
static void
poison_for_blobs(const struct call_jobs *call)
{
    for (size_t i = 0; i < call->count; i++)
        if (call->jobs[i].storage->type->has_blobs)
            store_poison(call->jobs[i].storage->container->store);
}

int
transfer_run(const struct transfer_request *request)
{
    struct dxpl *dxpl = dxpl_from_id(request->dxpl_id);
    TRY_POINTER(dxpl);
    AUTO(call_jobs) call;
    call.transfer = (struct transfer){request->direction, dxpl, request->dxpl_id, NULL};
    call.request = request;
    call.is_collective = dxpl->transfer_mode == H5FD_MPIO_COLLECTIVE;
    call.wants_report = request->dxpl_id != H5P_DEFAULT && request->dxpl_id != H5P_LST_DATASET_XFER_ID_g;
    call.jobs = call.few;
    call.count = call.ntaken = 0;
    call.report = (struct transfer_report){0};
    size_t depth = error_depth();
    int status = check_entries(&call);
    const bool may_write = status == 0 && request->direction == TRANSFER_WRITE;
    if (call.is_collective)
        status = named_files_visit(request, (struct file_visitor){run_collective, &call}, status);
    else if (status == 0)
        status = run_alone(&call) < 0 ? -1 : end_alone(&call);
    if (UNLIKELY(status < 0) && may_write && shortage_since(depth))
        poison_for_blobs(&call);
    if (call.wants_report)
        dxpl->report = status < 0 ? (struct transfer_report){0} : call.report;
    return status;
}

int
transfer_run_alone(enum transfer_direction direction, const struct transfer_entry *entry, hid_t dxpl_id)
{
    const struct dxpl *dxpl = dxpl_from_id(dxpl_id);
    TRY_POINTER(dxpl);
    const struct transfer_request request = {direction, entry, 1, dxpl_id, false, NULL};
    AUTO(call_jobs) call = {.transfer = {direction, dxpl, dxpl_id, NULL}, .request = &request};
    call.jobs = call.few;
    TRY(check_entries(&call));
    struct execution execution = {.transfer = &call.transfer,
                                  .request = &request,
                                  .container = entry->storage->container,
                                  .jobs = call.jobs,
                                  .count = 1};
    return execute_alone(&execution);
}

struct filling {
    const struct job *job;
    struct scratch scratch;
};

static int
fill_tile(void *data, struct tile *tile)
{
    struct filling *filling = data;
    return job_read_fill(filling->job, &filling->scratch, tile->pieces, tile->count);
}

int
transfer_fill(const struct transfer_entry *entry, hid_t dxpl_id)
{
    const struct transfer transfer = {TRANSFER_READ, dxpl_from_id(dxpl_id), dxpl_id, NULL};
    TRY_POINTER(transfer.dxpl);
    AUTO(job) job = {0};
    TRY(job_init(&job, &transfer, entry));
    struct filling filling = {.job = &job};
    int status = job_plan(&job, fill_tile, &filling);
    scratch_release(&filling.scratch);
    return status;
}
