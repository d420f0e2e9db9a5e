/*
 * The ranks that share a file, and the few ways in which they talk.
 *
 * Everything here is collective unless it says otherwise. A NULL comm is a process alone, and every call then does
 * the obvious, so that callers need no conditionals. Counts of any size are split as MPI requires.
 */
#ifndef BASE_COMM_H
#define BASE_COMM_H

#include "base/base.h"

struct comm {
    int rank, size;
#ifdef H5_HAVE_PARALLEL
    MPI_Comm mpi;
    struct node *node;
    struct comm *next;
    unsigned references;
    MPI_Datatype ballot_type;
    MPI_Op ballot_operation;
    bool is_out_of_step;
#endif
};

/* Independent. */
static inline int
comm_rank(const struct comm *comm)
{
    return comm ? comm->rank : 0;
}

/* Independent. */
static inline int
comm_size(const struct comm *comm)
{
    return comm ? comm->size : 1;
}

/* Independent. Whether the process is between MPI_Init and MPI_Finalize. */
static inline bool
comm_mpi_is_running(void)
{
    int has_started = 0, has_ended = 0;
#ifdef H5_HAVE_PARALLEL
    MPI_Initialized(&has_started);
    MPI_Finalized(&has_ended);
#endif
    return has_started && !has_ended;
}

#ifdef H5_HAVE_PARALLEL
/* Works on a duplicate that returns errors. Files on the same ranks, in the same order, share one. */
struct comm *comm_create(MPI_Comm mpi);
/* Independent. Turns an MPI result into 0, or into -1 with MPI's own words pushed after "what". */
int comm_check(int mpi_result, const char *what);
#endif
void comm_destroy(struct comm *comm);
/* Frees what is kept between files for the ranks of MPI_COMM_WORLD. Not for H5close, which one rank may call alone. */
void comm_shutdown(void);

enum comm_operation {
    COMM_MIN,
    COMM_MAX,
    COMM_SUM,
    COMM_OR
};

int comm_barrier(const struct comm *comm);
int comm_broadcast(const struct comm *comm, int root, void *bytes, size_t nbytes);
/*
 * In place, element by element. If the ranks come with different operations or small counts, they are in different
 * calls: that fails on all of them, and so does every later reduction, at once. All other talk follows a reduction.
 */
int comm_reduce(const struct comm *comm, enum comm_operation operation, uint64_t *values, size_t count);

/*
 * Succeeds on every rank if status is 0 or more on all of them. Otherwise it fails on every rank, with an error that
 * names the lowest failed rank and repeats its cause.
 */
int comm_agree(const struct comm *comm, int status);
/* As comm_agree, and the same reduction leaves in *flags the OR of all ranks' flags. */
int comm_vote(const struct comm *comm, int status, uint64_t *flags);

/* Every rank gets all ranks' bytes, in rank order. sizes, if not NULL, has a place for each rank. */
int comm_gather_all(const struct comm *comm, const void *bytes, size_t nbytes, struct buffer *all, uint64_t *sizes);

/* Sends outgoing[r] to each rank r. What arrives is laid end to end in rank order, with its size in sizes[r]. */
int comm_exchange(const struct comm *comm, const struct buffer *outgoing, struct buffer *incoming, uint64_t *sizes);

#endif
