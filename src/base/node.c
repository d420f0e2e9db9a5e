#include "base/node.h"

#include <stdatomic.h>

#ifdef H5_HAVE_PARALLEL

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
    enum {
        LINE_NBYTES = 64
    };
    if (node->memory)
        return 0;
    uint8_t *memory;
    MPI_Aint size = node->rank ? 0 : (MPI_Aint)(nbytes + LINE_NBYTES);
    int unit;
    TRY(comm_check(MPI_Win_allocate_shared(size, 1, MPI_INFO_NULL, node->mpi, &memory, &node->window),
                   "cannot allocate memory shared by the node"));
    TRY(comm_check(MPI_Win_shared_query(node->window, 0, &size, &unit, &memory), "cannot map the node's memory"));
    node->memory = memory + -(uintptr_t)memory % LINE_NBYTES;
    return 0;
}

int
node_barrier(const struct node *node)
{
    atomic_thread_fence(memory_order_seq_cst);
    int result = MPI_Barrier(node->mpi);
    atomic_thread_fence(memory_order_seq_cst);
    return comm_check(result, "the ranks of the node cannot meet");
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

int
node_barrier(const struct node *node)
{
    return node_share((struct node *)node, 0);
}

#endif
