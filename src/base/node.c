#include "base/node.h"

#include <sched.h>
#include <stdatomic.h>

#ifdef H5_HAVE_PARALLEL

enum {
    LINE_NBYTES = 64,
    NSPINS_PER_YIELD = 2048,
    QUESTION_NBITS = 8
};

/* A ballot in one cache line, with the number of the meeting above its question. */
struct ballot_box {
    _Alignas(LINE_NBYTES) _Atomic uint64_t label;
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
    const size_t nboxes = 2 * (size_t)node->size;
    uint8_t *memory;
    MPI_Aint size = node->rank ? 0 : (MPI_Aint)(LINE_NBYTES + nboxes * sizeof(struct ballot_box) + nbytes);
    int unit;
    TRY(comm_check(MPI_Win_allocate_shared(size, 1, MPI_INFO_NULL, node->mpi, &memory, &node->window),
                   "cannot allocate memory shared by the node"));
    int status =
        comm_check(MPI_Win_shared_query(node->window, 0, &size, &unit, &memory), "cannot map the node's memory");
    struct ballot_box *boxes = (struct ballot_box *)(memory + -(uintptr_t)memory % LINE_NBYTES);
    for (size_t i = 0; status == 0 && node->rank == 0 && i < nboxes; i++)
        atomic_store(&boxes[i].label, 0);
    TRY(comm_check(MPI_Allreduce(MPI_IN_PLACE, &status, 1, MPI_INT, MPI_MIN, node->mpi),
                   "the ranks of the node cannot meet"));
    if (status < 0)
        return FAIL(RESOURCE, NOSPACE, "some rank cannot map the node's memory");
    node->boxes = boxes;
    node->memory = (uint8_t *)(boxes + nboxes);
    return 0;
}

/* Returns the question. */
static uint64_t
await(const struct node *node, const struct ballot_box *box)
{
    for (unsigned nspins = 0;;) {
        const uint64_t label = atomic_load_explicit(&box->label, memory_order_acquire);
        if (label >> QUESTION_NBITS == node->nmeetings)
            return label % (1 << QUESTION_NBITS);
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

struct ballot
ballot_for(enum comm_operation operation, const uint64_t *values, size_t count)
{
    struct ballot ballot = {.question = (operation + 1) * (NODE_MAX_NVALUES + 1) + count};
    for (size_t i = 0; i < count; i++)
        ballot.values[i] = values[i];
    return ballot;
}

void
ballot_combine(struct ballot *into, const struct ballot *other)
{
    if (into->question != other->question)
        into->question = 0;
    for (size_t i = 0; i < into->question % (NODE_MAX_NVALUES + 1); i++)
        into->values[i] = combine(into->question / (NODE_MAX_NVALUES + 1) - 1, into->values[i], other->values[i]);
}

void
node_reduce(struct node *node, struct ballot *ballot)
{
    /* Two sets take turns: whoever begins a meeting knows that every rank has read the last but one. */
    struct ballot_box *boxes = node->boxes + (++node->nmeetings % 2) * (size_t)node->size, *mine = boxes + node->rank;
    memcpy(mine->values, ballot->values, sizeof mine->values);
    atomic_store_explicit(&mine->label, node->nmeetings << QUESTION_NBITS | ballot->question, memory_order_release);
    for (const struct ballot_box *box = boxes; box < boxes + node->size; box++) {
        if (box == mine)
            continue;
        struct ballot other = {.question = await(node, box)};
        memcpy(other.values, box->values, sizeof other.values);
        ballot_combine(ballot, &other);
    }
}

void
node_barrier(struct node *node)
{
    node_reduce(node, &(struct ballot){0});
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
