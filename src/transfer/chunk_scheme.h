/*
 * The two schemes for unfiltered chunks in a collective transfer. Link-chunk moves all of them collectively.
 * Multi-chunk does so only for chunks that enough ranks touch, and each rank moves the others by itself.
 */
#ifndef TRANSFER_CHUNK_SCHEME_H
#define TRANSFER_CHUNK_SCHEME_H

#include "transfer/job.h"

/* Zero-initialise it. */
struct chunk_scheme {
    bool is_multi_chunk;
    VECTOR(haddr_t) touched;     /* the chunks of this rank, ascending */
    struct buffer is_collective; /* a byte for each */
};

/*
 * Collective. Unless is_forced, multi-chunk is chosen when the ranks select fewer chunks each than the list's
 * threshold. Ranks are counted where a chunk's address hashes to, so that no rank holds more than its share of the
 * list.
 */
int chunk_scheme_choose(struct chunk_scheme *scheme, const struct job *jobs, size_t count, const struct dxpl *dxpl,
                        const struct comm *comm, bool is_forced);

bool chunk_scheme_is_collective(const struct chunk_scheme *scheme, haddr_t addr);
void chunk_scheme_release(struct chunk_scheme *scheme);

#endif
