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
    /* Private, and zero to begin with. */
    const struct job *job;
    haddr_t tile_addr;
    bool skips_tile;
    struct staging *staging;
    struct external_cursor external;
};

int flow_add(struct flow *flow, const struct job *job);

/* As batch_drain and batch_finish; what was read has then been converted too. */
int flow_drain(struct flow *flow);
int flow_finish(struct flow *flow, int status);

void flow_drop_spare(void);

#endif
