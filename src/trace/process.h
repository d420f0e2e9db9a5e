/* Where this process stands in its job, found without a word to any other rank. */
#ifndef TRACE_PROCESS_H
#define TRACE_PROCESS_H

#include "base/base.h"

struct process_place {
    int rank, nranks; /* in MPI_COMM_WORLD; 0 and 1 for a process alone */
    bool is_in_job;
};

/* Asks MPI if it has started, and otherwise the variables that launchers set. Needs the library lock. */
struct process_place process_place(void);

/* Hashes that are equal for all processes of a booted machine, and of a job if its launcher names it (else 0). */
uint64_t process_host(void);
uint64_t process_job(void);

/* When the process started, in nanoseconds since 1970, to a hundredth of a second. */
uint64_t process_start_time(void);

/* Writes all the bytes, at the offset unless that is negative. Returns 0 or an error number, and raises no SIGXFSZ. */
int process_write(int descriptor, const void *bytes, size_t nbytes, int64_t offset);

#endif
