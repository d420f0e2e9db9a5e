#include "base/node.h"

#include <sched.h>
#include <stdatomic.h>

#ifdef H5_HAVE_PARALLEL

enum {
    LINE_NBYTES = 64,
    NSPINS_PER_YIELD = 2048
};

/* What one rank brings to a meeting. */
struct ballot {
    _Alignas(LINE_NBYTES) _Atomic uint64_t meeting;
    uint64_t values[NODE_MAX_NVALUES];
};

struct node *
node_create(const struct comm *comm)
{
    struct node node = {.window = MPI_WIN_NULL};
    TRY_OR_NULL(comm_check(MPI_Comm_split_type(comm->mpi, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node.mpi),
                           "cannot find the ranks of this node"));
    MPI_Comm_rank(node.mpi, &node.rank);
    MPI_Comm_size(node.mpi, &node.size);
    node.is_whole = node.size == comm->size;
    struct node *copy = memory_duplicate(&node, sizeof node);
    if (!copy)
        MPI_Comm_free(&node.mpi);
    return copy;
}

void
node_destroy(struct node *node)
{
    if (!node)
        return;
    int finalized;
    MPI_Finalized(&finalized);
    if (!finalized && node->window != MPI_WIN_NULL)
        MPI_Win_free(&node->window);
    if (!finalized)
        MPI_Comm_free(&node->mpi);
    free(node);
}

struct node *
node_of(const struct comm *comm)
{
    return comm ? comm->node : NULL;
}

int
node_share(struct node *node, size_t nbytes)
{
    if (node->memory)
        return 0;
    const size_t nballots = 2 * (size_t)node->size;
    uint8_t *memory;
    MPI_Aint size = node->rank ? 0 : (MPI_Aint)(LINE_NBYTES + nballots * sizeof(struct ballot) + nbytes);
    int unit;
    TRY(comm_check(MPI_Win_allocate_shared(size, 1, MPI_INFO_NULL, node->mpi, &memory, &node->window),
                   "cannot allocate memory shared by the node"));
    int status =
        comm_check(MPI_Win_shared_query(node->window, 0, &size, &unit, &memory), "cannot map the node's memory");
    struct ballot *ballots = (struct ballot *)(memory + -(uintptr_t)memory % LINE_NBYTES);
    for (size_t i = 0; status == 0 && node->rank == 0 && i < nballots; i++)
        atomic_store(&ballots[i].meeting, 0);
    TRY(comm_check(MPI_Allreduce(MPI_IN_PLACE, &status, 1, MPI_INT, MPI_MIN, node->mpi),
                   "the ranks of the node cannot meet"));
    if (status < 0)
        return FAIL(RESOURCE, NOSPACE, "some rank cannot map the node's memory");
    node->ballots = ballots;
    node->memory = (uint8_t *)(ballots + nballots);
    return 0;
}

static void
await(const struct node *node, const struct ballot *ballot)
{
    for (unsigned nspins = 0; atomic_load_explicit(&ballot->meeting, memory_order_acquire) != node->nmeetings;) {
        if (++nspins % NSPINS_PER_YIELD)
            continue;
        /* The late rank may need this core, or be held up by a message of the program's that only we can advance. */
        int has_message;
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, node->mpi, &has_message, MPI_STATUS_IGNORE);
        sched_yield();
    }
}

static uint64_t
combine(enum comm_operation operation, uint64_t a, uint64_t b)
{
    return operation == COMM_MIN   ? MIN(a, b)
           : operation == COMM_MAX ? MAX(a, b)
           : operation == COMM_SUM ? a + b
                                   : a | b;
}

void
node_reduce(struct node *node, enum comm_operation operation, uint64_t *values, size_t count)
{
    /* Two sets take turns: whoever begins a meeting knows that every rank has read the last but one. */
    struct ballot *ballots = node->ballots + (++node->nmeetings % 2) * (size_t)node->size, *mine = ballots + node->rank;
    for (size_t i = 0; i < count; i++)
        mine->values[i] = values[i];
    atomic_store_explicit(&mine->meeting, node->nmeetings, memory_order_release);
    for (const struct ballot *other = ballots; other < ballots + node->size; other++) {
        await(node, other);
        for (size_t i = 0; other != mine && i < count; i++)
            values[i] = combine(operation, values[i], other->values[i]);
    }
}

void
node_barrier(struct node *node)
{
    node_reduce(node, COMM_OR, NULL, 0);
}

#else

struct node *
node_of(const struct comm *comm UNUSED)
{
    return NULL;
}

int
node_share(struct node *node UNUSED, size_t nbytes UNUSED)
{
    return FAIL(INTERNAL, UNSUPPORTED, "this library was built without MPI");
}

void
node_barrier(struct node *node UNUSED)
{
}

#endif
