/*
 * The executor for values that are stored as they are: contiguous, external and unfiltered chunks.
 *
 * It finds each tile's address and hands the pieces to a batch. Elements that need conversion pass through a staging
 * buffer of bounded size, so any amount of them can be moved collectively.
 */
#ifndef TRANSFER_FLOW_H
#define TRANSFER_FLOW_H

#include "transfer/external.h"
#include "transfer/job.h"

struct flow {
    struct batch batch;
    /* Optional: says which of the job's chunks this flow moves. */
    bool (*takes_chunk)(void *data, const struct job *job, haddr_t addr);
    void *takes_data;
    /* Private. */
    const struct job *job;
    haddr_t tile_addr;
    bool skips_tile;
    bool tile_is_zeros; /* wherever this job has yet to write */
    struct staging *staging;
    struct external_cursor external;
};

/* For a process alone. Field by field, because clearing the whole struct is a tenth of a tiny transfer's time. */
static inline void
flow_init(struct flow *flow, struct store *store, enum transfer_direction direction)
{
    flow->batch.store = store;
    flow->batch.direction = direction;
    flow->batch.comm = NULL;
    flow->batch.makes_collective_requests = flow->batch.fills_holes = flow->batch.has_failed = false;
    flow->batch.held.count = 0;
    flow->batch.lists = NULL;
    flow->takes_chunk = NULL;
    flow->staging = NULL;
    flow->external.file = NULL;
}

int flow_add(struct flow *flow, const struct job *job);

/* As batch_drain and batch_finish; what was read has then been converted too. */
int flow_drain(struct flow *flow);
int flow_finish(struct flow *flow, int status);

void flow_drop_spare(void);

#endif
