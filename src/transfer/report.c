/* The words in which HDF5 describes a transfer, for what our executors do. */
#include "transfer/execution.h"
#include "transfer/filtered.h"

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
