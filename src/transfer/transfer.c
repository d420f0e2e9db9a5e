#include "transfer/transfer.h"

#include "trace/recorder.h"
#include "transfer/execution.h"
#include "transfer/filtered.h"
#include "transfer/transfer_file.h"

enum {
    FEW_JOBS = 4
};

struct call_jobs {
    struct transfer transfer;
    const struct transfer_request *request;
    bool is_collective, wants_report;
    struct job *jobs, few[FEW_JOBS];
    size_t count; /* of those that passed their checks */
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

/* Brings the file's jobs, in their order, to the front of those from *next on, and steps over them. */
static struct execution
take_jobs(struct call_jobs *call, size_t *next, struct container *container)
{
    struct execution execution = {.transfer = &call->transfer, .request = call->request, .container = container};
    execution.jobs = call->count ? call->jobs + *next : call->few;
    for (size_t i = *next; i < call->count; i++) {
        if (call->jobs[i].storage->container != container)
            continue;
        if (i != *next) {
            const struct job job = call->jobs[i];
            memmove(call->jobs + *next + 1, call->jobs + *next, (i - *next) * sizeof job);
            call->jobs[*next] = job;
        }
        ++*next;
        execution.count++;
    }
    return execution;
}

static void
add_report(struct call_jobs *call, const struct execution *execution)
{
    const struct transfer_report *part = &execution->report;
    struct transfer_report *whole = &call->report;
    whole->io_mode |= part->io_mode;
    whole->chunk_mode = MAX(whole->chunk_mode, part->chunk_mode);
    whole->local_cause |= part->local_cause;
    whole->global_cause |= part->global_cause;
    whole->selection_io_mode |= part->selection_io_mode;
    whole->no_selection_io_cause |= part->no_selection_io_cause;
    RECORD(report_to_recorder(execution));
}

static void
report_alone(struct execution *execution)
{
    struct transfer_report *report = &execution->report;
    if (store_comm(execution->container->store)) {
        report->local_cause = H5D_MPIO_SET_INDEPENDENT;
        for (size_t i = 0; i < execution->count; i++)
            report->local_cause |= job_cause(&execution->jobs[i]);
        report->global_cause = report->local_cause;
    }
    report_selection_io(execution, false);
}

static int
run_alone(struct call_jobs *call)
{
    for (size_t next = 0; next < call->count;) {
        struct execution execution = take_jobs(call, &next, call->jobs[next].storage->container);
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
            TRY(store_end_change(storage->container->store));
        else
            store_settle(storage->container->store);
    }
    return 0;
}

static struct comm *
comm_of(const struct transfer_file *file)
{
    return store_comm(file->container->store);
}

static bool
names_file(const struct transfer_request *request, const struct transfer_file *file)
{
    for (size_t i = 0; i < request->count; i++)
        if (request->entries[i].storage && request->entries[i].storage->container == file->container)
            return true;
    return false;
}

static int
run_file(struct call_jobs *call, size_t *next, const struct transfer_file *file, int status)
{
    struct execution execution = take_jobs(call, next, file->container);
    TRY(execute_collective(&execution, status));
    store_settle(file->container->store);
    add_report(call, &execution);
    return 0;
}

/* The files that share a communicator with this one, which is their oldest. Its ranks first agree on which are named.
 */
static int
run_files_of_comm(struct call_jobs *call, size_t *next, const struct transfer_file *first, int status)
{
    const struct comm *comm = comm_of(first);
    const struct transfer_file *files[64];
    for (const struct transfer_file *file = first; file;) {
        uint64_t named = 0;
        size_t count = 0;
        for (; file && count < COUNT_OF(files); file = file->next) {
            if (comm_of(file) == comm) {
                named |= (uint64_t)names_file(call->request, file) << count;
                files[count++] = file;
            }
        }
        if (count == 1 && files[0] == first)
            return run_file(call, next, first, status);
        TRY(comm_vote(comm, status, &named));
        for (size_t i = 0; i < count; i++)
            if (named >> i & 1)
                TRY(run_file(call, next, files[i], 0));
    }
    return 0;
}

/* Whether it is the oldest file of a communicator that the request names through any file. */
static bool
leads_named_comm(const struct transfer_request *request, const struct transfer_file *leader)
{
    bool is_named = false, is_reached = false;
    for (const struct transfer_file *file = transfer_files; file && !is_named; file = file->next) {
        is_reached |= file == leader;
        if (comm_of(file) == comm_of(leader) && !is_reached)
            return false;
        is_named = comm_of(file) == comm_of(leader) && names_file(request, file);
    }
    return is_named;
}

/* The oldest file that this rank shares with others, if it shares all such files with the same ranks. */
static const struct transfer_file *
leader_of_only_peers(void)
{
    const struct transfer_file *leader = NULL;
    for (const struct transfer_file *file = transfer_files; file; file = file->next) {
        if (comm_of(file)->size > 1 && leader && comm_of(file) != comm_of(leader))
            return NULL;
        if (comm_of(file)->size > 1 && !leader)
            leader = file;
    }
    return leader;
}

static int
run_collective(struct call_jobs *call, int status)
{
    size_t next = 0;
    bool names_any = false;
    for (size_t i = 0; i < call->request->count && !names_any; i++)
        names_any = call->request->entries[i].storage;
    if (!names_any) {
        const struct transfer_file *leader = leader_of_only_peers();
        return leader ? run_files_of_comm(call, &next, leader, status) : status;
    }
    for (const struct transfer_file *file = transfer_files; file; file = file->next)
        if (leads_named_comm(call->request, file))
            status |= run_files_of_comm(call, &next, file, status);
    return status;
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
    call.count = 0;
    call.report = (struct transfer_report){0};
    int status = check_entries(&call);
    if (call.is_collective)
        status = run_collective(&call, status);
    else if (status == 0)
        status = run_alone(&call) < 0 ? -1 : end_alone(&call);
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
