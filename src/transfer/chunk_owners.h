/*
 * Who encodes which filtered chunk in a round of a collective write. Every rank derives the same from all ranks'
 * offers.
 *
 * Datasets are matched by the address of their header, so the ranks may list different ones in any order. An incomplete
 * chunk waits for a slower rank that may have the rest; if its parts still come in different rounds, it is read back
 * and encoded again.
 */
#ifndef TRANSFER_CHUNK_OWNERS_H
#define TRANSFER_CHUNK_OWNERS_H

#include "base/sort.h"
#include "format/chunk_index.h"

/* What a rank offers in one round. */
enum {
    ROUND_NBYTES = 4 << 20,
    ROUND_NOFFERS = 4096
};

struct offer {
    haddr_t header;
    hsize_t number;
    uint64_t nbytes;             /* of its parts */
    uint64_t nselected, nwithin; /* of the chunk's elements: those offered, and all within the extent */
    uint64_t image_nbytes;
    uint64_t job; /* the place in its rank's list */
};

struct shared_chunk {
    haddr_t header;
    hsize_t number;
    int owner;
    struct chunk_record record;
};

/* An offer of any rank; they are listed in rank order. */
struct assignment {
    int rank;
    bool waits;
    size_t chunk;
    const uint8_t *parts; /* for the chunk's owner */
};

/* Set the first three members and leave the rest zero. */
struct ownership {
    size_t nranks;
    uint64_t slowest_job; /* the least place that a rank has reached in its list */
    struct buffer all_offers;
    size_t noffers, nwaiting;
    struct assignment *assignments;
    struct keyed *order;                /* of the offers, by chunk and then by rank */
    VECTOR(struct shared_chunk) chunks; /* that do not wait */
    struct rank_load *loads;
};

/* Independent. sizes says how many bytes of the offers are each rank's. */
int ownership_assign(struct ownership *plan, const uint64_t *sizes);
void ownership_release(struct ownership *plan);

static inline const struct offer *
offer_at(const struct ownership *plan, size_t index)
{
    return (const struct offer *)plan->all_offers.bytes + index;
}

/* The memory that an offer needs, here or at its owner. */
static inline uint64_t
offer_cost(const struct offer *offer)
{
    return MAX(offer->nbytes, offer->image_nbytes);
}

#endif
