/* The words in which HDF5 describes a transfer, for what our executors do. */
#include "space/recording.h"
#include "transfer/execution.h"
#include "transfer/filtered.h"

enum {
    PREFETCH_DISTANCE = 12
};

uint32_t
job_cause(const struct job *job)
{
    const struct storage *storage = job->storage;
    if (storage->external.count || (storage->layout.class != H5D_CONTIGUOUS && storage->layout.class != H5D_CHUNKED))
        return H5D_MPIO_NOT_CONTIGUOUS_OR_CHUNKED_DATASET;
    return job->entry->file_space->class == H5S_NULL ? H5D_MPIO_NOT_SIMPLE_OR_SCALAR_DATASPACES : 0;
}

void
report_selection_io(struct execution *execution, bool is_collective)
{
    struct transfer_report *report = &execution->report;
    const H5D_selection_io_mode_t wish = execution->transfer->dxpl->selection_io;
    const bool is_parallel = store_comm(execution->container->store);
    bool has_plain = false, has_filtered = false, moves_filtered = false;
    for (const struct job *job = execution->jobs; job < execution->jobs + execution->count; job++) {
        if (job_cause(job) == H5D_MPIO_NOT_CONTIGUOUS_OR_CHUNKED_DATASET)
            report->no_selection_io_cause |= H5D_SEL_IO_NOT_CONTIGUOUS_OR_CHUNKED_DATASET;
        else if (job_is_filtered(job))
            has_filtered = true;
        else
            has_plain = true;
        moves_filtered |= job_is_filtered(job) && job->entry->file_space->nselected;
    }
    const uint32_t refusal = wish == H5D_SELECTION_IO_MODE_OFF                       ? H5D_SEL_IO_DISABLE_BY_API
                             : wish == H5D_SELECTION_IO_MODE_DEFAULT && !is_parallel ? H5D_SEL_IO_DEFAULT_OFF
                                                                                     : 0;
    if (refusal)
        report->no_selection_io_cause = refusal;
    else if (has_filtered)
        report->no_selection_io_cause |= H5D_SEL_IO_DATASET_FILTER;
    else if (has_plain && !is_collective)
        report->no_selection_io_cause |= H5D_SEL_IO_NO_VECTOR_OR_SELECTION_IO_CB;
    if (moves_filtered)
        report->selection_io_mode |= is_collective ? H5D_VECTOR_IO : H5D_SCALAR_IO;
    if (has_plain && (refusal || has_filtered || !is_collective))
        report->selection_io_mode |= H5D_SCALAR_IO;
    if (has_plain && !refusal && !has_filtered && is_parallel)
        report->selection_io_mode |= H5D_SELECTION_IO;
}

void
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

void
report_add(struct transfer_report *whole, const struct transfer_report *part)
{
    whole->io_mode |= part->io_mode;
    whole->chunk_mode = MAX(whole->chunk_mode, part->chunk_mode);
    whole->local_cause |= part->local_cause;
    whole->global_cause |= part->global_cause;
    whole->selection_io_mode |= part->selection_io_mode;
    whole->no_selection_io_cause |= part->no_selection_io_cause;
}

static bool
have_same_sizes(const hsize_t *a, const hsize_t *b, unsigned rank)
{
    for (unsigned d = 0; d < rank; d++)
        if (a[d] != b[d])
            return false;
    return true;
}

/* Whether their rows would differ only in name and address. */
static bool
are_similar(const struct job *job, const struct job *other)
{
    const struct storage *a = job->storage, *b = other->storage;
    const struct space *space = job->entry->file_space, *other_space = other->entry->file_space;
    if (space != other_space &&
        (space->kind != SELECTION_ALL || other_space->kind != SELECTION_ALL || space->class != other_space->class ||
         space->rank != other_space->rank || !have_same_sizes(space->dims, other_space->dims, space->rank)))
        return false;
    return job->io_mode == other->io_mode && (a->type == b->type || a->type->nbytes == b->type->nbytes) &&
           a->layout.class == b->layout.class &&
           (a->layout.class == H5D_CHUNKED
                ? job_is_filtered(job) == job_is_filtered(other) &&
                      have_same_sizes(a->layout.chunk_dims, b->layout.chunk_dims, space->rank)
                : a->external.count == b->external.count);
}

static haddr_t
address_of(const struct job *job, haddr_t base)
{
    const struct layout *layout = &job->storage->layout;
    return layout->class == H5D_CONTIGUOUS && layout->addr != HADDR_UNDEF ? base + layout->addr : 0;
}

/* The values that were just moved have pushed the datasets out of the processor's cache. */
static void
prefetch_storage(const struct job *job)
{
    __builtin_prefetch(&job->storage->type);
    __builtin_prefetch(&job->storage->external.count);
    __builtin_prefetch(&job->storage->layout);
}

/* Records a job that is similar to the one before it, and the run of such jobs that it starts. Returns their number. */
static size_t
record_similar(const struct job *job, const struct job *end, const struct recorded_transfer *row, haddr_t base)
{
    const struct name_mark mark = recorder_similar(&row->dataset, row->address);
    const haddr_t step = row->address - address_of(job - 1, base);
    unsigned count = 1;
    for (; job + count < end; count++) {
        prefetch_storage(job + count + MIN(PREFETCH_DISTANCE, end - job - count - 1));
        if (!name_mark_follows(job[count].entry->mark, mark, count) ||
            address_of(job + count, base) != row->address + count * step || !are_similar(job + count, job))
            break;
    }
    recorder_more_similar(count - 1, row->address + (count - 1) * step);
    return count;
}

void
report_to_recorder(const struct execution *execution)
{
    const struct transfer_report *report = &execution->report;
    const struct store *store = execution->container->store;
    const haddr_t base = store_base(store);
    for (const struct job *job = execution->jobs, *end = job + execution->count; job < end;) {
        const struct storage *storage = job->storage;
        struct recorded_transfer row;
        row.dataset = (struct recorded_object){store_name(store), job->entry->name, storage->header, job->entry->mark};
        row.address = address_of(job, base);
        if (job != execution->jobs && are_similar(job, job - 1)) {
            job += record_similar(job, end, &row, base);
            continue;
        }
        const uint32_t cause = store_comm(store) ? job_cause(job) : 0;
        row.element_nbytes = storage->type->nbytes;
        row.is_filtered = job_is_filtered(job);
        row.io_mode = job->io_mode;
        row.chunk_mode = report->chunk_mode;
        row.local_cause = report->local_cause | cause;
        row.global_cause = report->global_cause | cause;
        const bool has_chunks = storage->layout.class == H5D_CHUNKED;
        selection_record(job->entry->file_space, has_chunks ? storage->layout.chunk_dims : NULL, &row);
        job++;
    }
}
