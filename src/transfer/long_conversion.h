/* Converting one long run with all workers. Each reads or writes its own slices, so conversion and I/O overlap. */
#ifndef TRANSFER_LONG_CONVERSION_H
#define TRANSFER_LONG_CONVERSION_H

#include "transfer/job.h"

/* For a process alone. Returns 1 if it has moved the piece of the tile at addr, and 0 if the piece does not suit. */
int long_conversion_try(const struct job *job, haddr_t addr, const struct piece *piece);

#endif
