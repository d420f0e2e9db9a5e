/* Finding the files of one run in a trace directory, and putting their clocks on one scale. */
#ifndef H5TRACE_RUN_H
#define H5TRACE_RUN_H

#include "h5trace/names.h"
#include "src/trace/trace_format.h"

/* One thread's file. */
struct stream {
    char *path;
    struct trace_header header; /* in the machine's byte order */
    uint64_t shift;             /* from its times to nanoseconds since the run's first event */
    bool was_noted;
};

struct run {
    LIST(struct stream) streams; /* by rank */
    uint32_t program, nranks, nranks_present;
    size_t number, count; /* among the runs of the directory, from 1 */
    uint64_t origin;      /* of the first event, since 1970 */
    LIST(char *) notes;   /* what a reader of the results should know */
    size_t nnotes_dropped;
};

/* Run 0 is the one that ended last. Reports a failure and returns -1. */
int run_open(struct run *run, const char *directory, uint64_t number);
void run_note(struct run *run, const char *format, ...) __attribute__((format(printf, 2, 3)));
void run_release(struct run *run);

#endif
