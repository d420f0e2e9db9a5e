#include "base/node.h"
#include "trace/recorder.h"
#include "transfer/allocation.h"
#include "transfer/blob_writer.h"
#include "transfer/chunk_cache.h"
#include "transfer/chunk_scheme.h"
#include "transfer/compact.h"
#include "transfer/execution.h"
#include "transfer/filtered.h"
#include "transfer/flow.h"
#include "transfer/transfer_file.h"

/* What any rank's part of the call holds. The bits below these are the causes of lost collective I/O. */
enum feature {
    ALL_CAUSES = 0xffff,
    HAS_PLAIN_CHUNKS = 1 << 16,
    HAS_FILTERED = 1 << 17,
    HAS_COMPACT = 1 << 18,
    HAS_BLOBS = 1 << 19,
    HAS_VIRTUAL = 1 << 20,
    WANTS_INDIVIDUAL_REQUESTS = 1 << 21,
    WANTS_MULTI_CHUNK = 1 << 22,
    HAS_CHUNK_THRESHOLD = 1 << 23,
    IS_READ = 1 << 24,
    IS_WRITE = 1 << 25,
    LACKS_CHUNKS = 1 << 26,
};

struct collective {
    struct execution *execution;
    struct comm *comm;
    uint64_t features;
    bool makes_collective_requests;
    struct chunk_scheme scheme;
    struct blob_writer blobs;
};

static void
collective_release(struct collective *collective)
{
    chunk_scheme_release(&collective->scheme);
    blob_writer_release(&collective->blobs);
    collective->execution->transfer->blob_file = NULL;
}

static bool
derived_types_are_allowed(void)
{
#ifdef H5_HAVE_PARALLEL
    return H5FD_mpi_opt_types_g;
#else
    return true;
#endif
}

/* A dataset that cannot be moved collectively is a cause only where this rank has no other. */
static uint64_t
my_features(const struct execution *execution)
{
    const struct dxpl *dxpl = execution->transfer->dxpl;
    uint64_t features = execution->transfer->direction == TRANSFER_READ ? IS_READ : IS_WRITE, causes = 0;
    bool has_collective_job = false;
    for (const struct job *job = execution->jobs; job < execution->jobs + execution->count; job++) {
        const H5D_layout_t class = job->storage->layout.class;
        const uint32_t cause = job_cause(job);
        causes |= cause;
        has_collective_job |= !cause;
        features |= job_is_filtered(job) ? HAS_FILTERED : class == H5D_CHUNKED ? HAS_PLAIN_CHUNKS : 0;
        features |= class == H5D_COMPACT ? HAS_COMPACT : class == H5D_VIRTUAL ? HAS_VIRTUAL : 0;
        features |= job->storage->type->has_blobs ? HAS_BLOBS : 0;
        features |= job->storage->lacks_chunks ? LACKS_CHUNKS : 0;
    }
    features |= has_collective_job ? 0 : causes;
    features |= derived_types_are_allowed() ? 0 : H5D_MPIO_MPI_OPT_TYPES_ENV_VAR_DISABLED;
    features |= dxpl->collective_mode == H5FD_MPIO_INDIVIDUAL_IO ? WANTS_INDIVIDUAL_REQUESTS : 0;
    if (dxpl->selection_io == H5D_SELECTION_IO_MODE_OFF) {
        features |= dxpl->chunk_mode == H5FD_MPIO_CHUNK_MULTI_IO ? WANTS_MULTI_CHUNK : 0;
        features |= dxpl->chunk_mode == H5FD_MPIO_CHUNK_DEFAULT && dxpl->link_chunk_threshold ? HAS_CHUNK_THRESHOLD : 0;
    }
    return features;
}

static bool
moves_alone(const struct collective *collective)
{
    return collective->features & H5D_MPIO_MPI_OPT_TYPES_ENV_VAR_DISABLED;
}

/* Whether ranks write on their own between rounds. Then neither we nor MPI-IO may rewrite the holes between pieces. */
static bool
has_lone_writers(const struct collective *collective)
{
    return collective->features & IS_WRITE && collective->features & (HAS_BLOBS | HAS_VIRTUAL);
}

/* Under multi-chunk each job runs through two flows, and each takes the chunks that the other leaves. */
static bool
takes_collective_chunk(void *data, const struct job *job, haddr_t addr)
{
    const bool is_collective = chunk_scheme_is_collective(data, addr);
    ((struct job *)job)->io_mode |= is_collective ? H5D_MPIO_CHUNK_COLLECTIVE : H5D_MPIO_CHUNK_INDEPENDENT;
    return is_collective;
}

static bool
takes_independent_chunk(void *data, const struct job *job UNUSED, haddr_t addr)
{
    return !chunk_scheme_is_collective(data, addr);
}

static int
add_jobs(const struct collective *collective, struct flow *flow)
{
    const struct execution *execution = collective->execution;
    for (struct job *job = execution->jobs; job < execution->jobs + execution->count; job++) {
        const bool is_chunked = job->storage->layout.class == H5D_CHUNKED;
        if (!job_cause(job) && !moves_alone(collective) && (!is_chunked || !flow->takes_chunk || job_is_filtered(job)))
            job->io_mode = is_chunked ? H5D_MPIO_CHUNK_COLLECTIVE : H5D_MPIO_CONTIGUOUS_COLLECTIVE;
        if (job_is_filtered(job))
            continue;
        int was_served = execute_unbatched(execution, job);
        TRY(was_served ? was_served : flow_add(flow, job));
    }
    return 0;
}

static int
move_independent_chunks(struct collective *collective)
{
    const struct execution *execution = collective->execution;
    struct flow flow;
    flow_init(&flow, execution->container->store, execution->transfer->direction);
    flow.takes_chunk = takes_independent_chunk;
    flow.takes_data = &collective->scheme;
    int status = 0;
    for (const struct job *job = execution->jobs; job < execution->jobs + execution->count && status == 0; job++)
        if (job->storage->layout.class == H5D_CHUNKED && !job_is_filtered(job))
            status = flow_add(&flow, job);
    return flow_finish(&flow, status);
}

/* Everything but the writing of filtered chunks. */
static int
run_flow(struct collective *collective)
{
    const struct execution *execution = collective->execution;
    const enum transfer_direction direction = execution->transfer->direction;
    struct flow flow;
    flow_init(&flow, execution->container->store, direction);
    /* Ranks may overlap, so in atomic mode they write in turn. */
    struct comm_lock *turn = direction == TRANSFER_WRITE ? execution->container->transfer->atomic : NULL;
    if (turn && comm_lock_take(turn, true) < 0)
        return comm_agree(collective->comm, -1);
    int status = 0;
    if (!moves_alone(collective) && !turn) {
        flow.batch.comm = collective->comm;
        flow.batch.makes_collective_requests = collective->makes_collective_requests;
        flow.batch.fills_holes = node_of(collective->comm)->is_whole && !has_lone_writers(collective);
    }
    if (collective->scheme.is_multi_chunk) {
        status = move_independent_chunks(collective);
        flow.takes_chunk = takes_collective_chunk;
        flow.takes_data = &collective->scheme;
    }
    if (status == 0)
        status = add_jobs(collective, &flow);
    if (status == 0 && direction == TRANSFER_READ && collective->features & HAS_FILTERED)
        status = filtered_read(execution->jobs, execution->count, &flow.batch);
    status = flow_finish(&flow, status);
    if (turn)
        status |= comm_lock_drop(turn);
    return flow.batch.comm ? status : comm_agree(collective->comm, status);
}

/* On one rank, independent writes may have left changed chunks in the caches. */
static int
flush_caches(const struct execution *execution)
{
    for (size_t i = 0; i < execution->count; i++)
        TRY(chunk_cache_flush(execution->jobs[i].storage));
    return 0;
}

static int
complete_dataset(struct container *container, haddr_t header)
{
    const struct comm *comm = store_comm(container->store);
    struct storage *storage = map_get(&container->transfer->storages, header);
    const int status = storage
                           ? 0
                           : FAIL(DATASET, WRITEERROR,
                                  "a dataset whose chunks lack storage must be open on every rank for its first write");
    if (comm_agree(comm, status) < 0 || !storage)
        return -1;
    TRY(comm_agree(comm, allocation_complete(storage, NULL, false)));
    storage->lacks_chunks = false;
    return 0;
}

static int
allocate_missing_chunks(const struct execution *execution)
{
    AUTO_FREE VECTOR(struct keyed) mine = {0};
    int status = VECTOR_RESERVE(&mine, execution->count);
    for (const struct job *job = execution->jobs; status == 0 && job < execution->jobs + execution->count; job++)
        if (job->storage->lacks_chunks)
            mine.items[mine.count++] = (struct keyed){job->storage->header, 0};
    return transfer_file_walk(execution->container, mine.items, mine.count, status, complete_dataset);
}

static int
write_all(struct collective *collective)
{
    struct execution *execution = collective->execution;
    const bool has_peers = collective->comm->size > 1, packs_blobs = collective->features & HAS_BLOBS && has_peers;
    /* Clocks need not be trusted to put earlier independent writes before this one. */
    if (collective->features & HAS_COMPACT && has_peers)
        TRY(compact_merge(execution->container));
    if (packs_blobs)
        TRY(blob_writer_prepare(&collective->blobs, execution->transfer, execution->jobs, execution->count,
                                execution->container));
    TRY(run_flow(collective));
    if (collective->features & HAS_FILTERED && !has_peers)
        TRY(filtered_write(execution->jobs, execution->count) < 0 ? -1 : flush_caches(execution));
    else if (collective->features & HAS_FILTERED)
        TRY(filtered_write_collective(execution->jobs, execution->count, execution->container,
                                      collective->makes_collective_requests));
    if (packs_blobs)
        TRY(blob_writer_finish(&collective->blobs));
    if (collective->features & HAS_COMPACT && has_peers)
        TRY(compact_merge(execution->container));
    return global_heap_end_change(execution->container);
}

static void
report(const struct collective *collective, uint32_t local_cause)
{
    struct execution *execution = collective->execution;
    const struct dxpl *dxpl = execution->transfer->dxpl;
    struct transfer_report *report = &execution->report;
    report->local_cause = local_cause;
    report->global_cause = collective->features & ALL_CAUSES;
    bool has_filtered = false;
    for (size_t i = 0; i < execution->count; i++) {
        report->io_mode |= execution->jobs[i].io_mode;
        has_filtered |= job_is_filtered(&execution->jobs[i]);
    }
    const bool is_one_plain_range = execution->count == 1 && report->io_mode == H5D_MPIO_CONTIGUOUS_COLLECTIVE &&
                                    dxpl->selection_io == H5D_SELECTION_IO_MODE_OFF;
    /* Filtered chunks are always assigned one by one, so they answer to either name. */
    if (collective->scheme.is_multi_chunk ||
        (has_filtered && !local_cause && dxpl->chunk_mode == H5FD_MPIO_CHUNK_MULTI_IO))
        report->chunk_mode = H5D_MPIO_MULTI_CHUNK;
    else if (!local_cause && !is_one_plain_range)
        report->chunk_mode = H5D_MPIO_LINK_CHUNK;
    report_selection_io(execution, !moves_alone(collective));
}

static int
agree_on_call(struct collective *collective, int status)
{
    RECORD_STAGE(WAITING);
    TRY(comm_vote(collective->comm, status, &collective->features));
    if (collective->features & IS_READ && collective->features & IS_WRITE)
        return FAIL(DATASET, BADVALUE, "some ranks read and others write in one collective call");
    return 0;
}

int
execute_collective(struct execution *execution, int status)
{
    const uint64_t mine = status < 0 ? 0 : my_features(execution);
    AUTO(collective) collective = {
        .execution = execution, .comm = store_comm(execution->container->store), .features = mine};
    TRY(agree_on_call(&collective, status));
    const uint64_t features = collective.features;
    /* Within one node the window has already done what MPI-IO's collective buffering would. */
    collective.makes_collective_requests = !node_of(collective.comm)->is_whole &&
                                           !(features & WANTS_INDIVIDUAL_REQUESTS) && !moves_alone(&collective) &&
                                           !has_lone_writers(&collective);
    if (features & LACKS_CHUNKS && features & IS_WRITE)
        TRY(allocate_missing_chunks(execution));
    /* Blobs are measured and written in one order, which two flows would upset. */
    if (features & HAS_PLAIN_CHUNKS && features & (WANTS_MULTI_CHUNK | HAS_CHUNK_THRESHOLD) &&
        !(features & HAS_BLOBS) && !moves_alone(&collective))
        TRY(chunk_scheme_choose(&collective.scheme, execution->jobs, execution->count, execution->transfer->dxpl,
                                collective.comm, features & WANTS_MULTI_CHUNK));
    TRY(execution->transfer->direction == TRANSFER_READ ? run_flow(&collective) : write_all(&collective));
    report(&collective, mine & ALL_CAUSES);
    return 0;
}
