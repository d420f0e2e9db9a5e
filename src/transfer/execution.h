/*
 * Running the checked jobs of one file, and saying what was done. A collective execution has the same result on every
 * rank, and its report comes from the code that moved the data.
 */
#ifndef TRANSFER_EXECUTION_H
#define TRANSFER_EXECUTION_H

#include "transfer/job.h"

struct execution {
    struct transfer *transfer;
    const struct transfer_request *request;
    struct container *container;
    struct job *jobs;
    size_t count;
    struct transfer_report report; /* filled in by the calls below */
};

int execute_alone(struct execution *execution);

/* Every rank of the file calls it, with jobs or without. status is that of its checks; the result is the same on all.
 */
int execute_collective(struct execution *execution, int status);

/* Serves a compact or virtual dataset and returns 1; returns 0 for any other. */
int execute_unbatched(const struct execution *execution, const struct job *job);

/* The H5D_mpio_no_collective_cause_t bit that keeps the job from MPI-IO's collective calls, or 0. */
uint32_t job_cause(const struct job *job);

/* Fills in the two selection I/O answers. is_collective says how the unfiltered values were moved. */
void report_selection_io(struct execution *execution, bool is_collective);

/* The whole report of execute_alone, which is made only if somebody will read it. */
void report_alone(struct execution *execution);
/* Adds one file's report to that of the call. */
void report_add(struct transfer_report *whole, const struct transfer_report *part);

/* Records a row for each job, once the report is complete. */
void report_to_recorder(const struct execution *execution);

#endif
