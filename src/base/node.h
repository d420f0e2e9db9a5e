/* The ranks of a communicator that run on one machine, and memory that they share. */
#ifndef BASE_NODE_H
#define BASE_NODE_H

#include "base/comm.h"

struct node {
    int rank, size;
    bool is_whole; /* there is no other node */
    uint8_t *memory;
#ifdef H5_HAVE_PARALLEL
    struct ballot_box *boxes; /* shared too; all ranks have them or none has */
    uint64_t nmeetings;
    MPI_Comm mpi;
    MPI_Win window;
#endif
};

/* Independent. NULL for a process alone. */
struct node *node_of(const struct comm *comm);

/* Collective over the node. The first call maps node->memory, which is not initialised; later ones must ask for no
 * more. */
int node_share(struct node *node, size_t nbytes);

/* Collective over a node that has memory. What any rank stored in shared memory before it, every rank sees after it. */
void node_barrier(struct node *node);

#ifdef H5_HAVE_PARALLEL
/* For comm.c. */
enum {
    NODE_MAX_NVALUES = 7
};
/* What a rank brings to a small reduction. */
struct ballot {
    uint64_t question; /* an operation and a count; 0 once ballots for different questions have been combined */
    uint64_t values[NODE_MAX_NVALUES];
};
struct ballot ballot_for(enum comm_operation operation, const uint64_t *values, size_t count);
void ballot_combine(struct ballot *into, const struct ballot *other);
/* Collective over a node that has boxes. Combines all ballots, and is a node_barrier, in a fifth of MPI's time. */
void node_reduce(struct node *node, struct ballot *ballot);
struct node *node_create(const struct comm *comm);
void node_destroy(struct node *node);
#endif

#endif
