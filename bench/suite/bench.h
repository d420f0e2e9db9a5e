/*
 * The benchmark program: one binary, run against each library in turn by bench/run.
 *
 * "bench CASE" runs one case a few times in the current directory and prints "CASE<tab>PHASE<tab>SECONDS" for each
 * phase, and then its peak memory. Every value that is read is verified, and closing the file is inside the clock.
 * "bench CASE DIRECTORY" runs it for some seconds, by turns with and without recording there.
 */
#ifndef BENCH_SUITE_BENCH_H
#define BENCH_SUITE_BENCH_H

#include <hdf5.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FILE_NAME "bench.h5"

struct bench_case {
    const char *name;
    void (*run)(int variant);
    int variant;
};

/* Each list ends with a case that has no name. */
extern const struct bench_case parallel_cases[], object_cases[], value_cases[], recording_cases[];

void run_flushed_datasets(int per_step);
void run_flushed_appends(int variant);

extern int rank, nranks;
extern const char *phase_prefix;

void run_in_turns(const struct bench_case *chosen, const char *directory);

#define MUST(call)        must((int64_t)(call), #call, __FILE__, __LINE__)
#define VERIFY(condition) ((condition) ? (void)0 : (void)must(-1, #condition, __FILE__, __LINE__))
int64_t must(int64_t result, const char *text, const char *file, int line);

/* Its pages have been touched, so that no library pays for that. */
void *allocate(size_t count, size_t size);

/* Of all ranks' values. */
double largest(double value);

/* Seconds, after the ranks have met. */
double start_clock(void);
double now(void);
/* Prints the slowest rank's time since the start. */
void report(const char *phase, double started);
/* The same, divided among so many calls. */
void report_each(const char *phase, double started, int ncalls);
/* Prints the size of the file. */
void report_size(void);

/* The previous file is removed first, outside the clock. */
hid_t create_file(void);
hid_t open_file(void);

/* A size that BENCH_SCALE, a percentage, changes: to try shapes that nobody has tuned for. */
size_t scaled(size_t size);

uint64_t next_random(uint64_t *seed);
/* A smooth field with noise in its low bits, which compresses about as simulation output does. */
float field_value(size_t index);

#endif
