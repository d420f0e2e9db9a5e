/*
 * A pool of threads for filters and large conversions.
 *
 * Tasks touch private data only: no IDs, no blocks, no foreign code and no MPI. The pool starts on first use, and
 * again in a forked child.
 */
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include "base/base.h"

/* How many tasks can run at once, the caller included: H5LOOM_THREADS, or this process's share of its cores. */
unsigned workers_count(void);

/* Tells the pool how many processes of this job compete for the node's cores. */
void workers_share_node(unsigned nprocesses);

/* Runs task(data, i) for each i below count and waits. If any fails, so does this, with that task's errors. */
int workers_run(size_t count, int (*task)(void *data, size_t index), void *data);

void workers_shutdown(void);

#endif
