#include "base/comm.h"

#include "base/id.h"
#include "base/node.h"
#include "base/workers.h"

#ifdef H5_HAVE_PARALLEL

enum {
    MAX_MESSAGE_NBYTES = 1 << 30
};

static struct comm *comms;
/* Setting up a communicator and its node costs more than a small checkpoint, so the usual one is kept. */
static struct comm *world;

int
comm_check(int mpi_result, const char *what)
{
    if (LIKELY(mpi_result == MPI_SUCCESS))
        return 0;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    MPI_Error_string(mpi_result, text, &length);
    return FAIL(INTERNAL, MPI, "%s: %s", what, text);
}

static bool
has_same_ranks(MPI_Comm a, MPI_Comm b)
{
    int relation = MPI_UNEQUAL;
    MPI_Comm_compare(a, b, &relation);
    return relation == MPI_IDENT || relation == MPI_CONGRUENT;
}

static void
combine_ballots(void *others, void *ballots, int *count, MPI_Datatype *type UNUSED)
{
    for (int i = 0; i < *count; i++)
        ballot_combine((struct ballot *)ballots + i, (const struct ballot *)others + i);
}

static void
free_handles(struct comm *comm)
{
    MPI_Op_free(&comm->ballot_operation);
    MPI_Type_free(&comm->ballot_type);
    MPI_Comm_free(&comm->mpi);
}

struct comm *
comm_create(MPI_Comm mpi)
{
    for (struct comm *comm = comms; comm; comm = comm->next) {
        if (!comm->is_out_of_step && has_same_ranks(comm->mpi, mpi)) {
            comm->references++;
            return comm;
        }
    }
    struct comm made = {.references = 1, .next = comms};
    TRY_OR_NULL(comm_check(MPI_Comm_dup(mpi, &made.mpi), "cannot duplicate the communicator"));
    MPI_Comm_set_errhandler(made.mpi, MPI_ERRORS_RETURN);
    MPI_Comm_rank(made.mpi, &made.rank);
    MPI_Comm_size(made.mpi, &made.size);
    MPI_Type_contiguous(sizeof(struct ballot) / sizeof(uint64_t), MPI_UINT64_T, &made.ballot_type);
    MPI_Type_commit(&made.ballot_type);
    MPI_Op_create(combine_ballots, true, &made.ballot_operation);
    made.node = node_create(&made);
    struct comm *comm = made.node ? memory_duplicate(&made, sizeof made) : NULL;
    if (comm_agree(&made, comm ? 0 : -1) < 0 || !comm) {
        node_destroy(made.node);
        free_handles(&made);
        free(comm);
        return NULL;
    }
    workers_share_node((unsigned)made.node->size);
    comms = comm;
    if (has_same_ranks(mpi, MPI_COMM_WORLD)) {
        comm_destroy(world);
        world = comm;
        comm->references++;
    }
    return comm;
}

void
comm_destroy(struct comm *comm)
{
    if (!comm || --comm->references)
        return;
    struct comm **link = &comms;
    while (*link != comm)
        link = &(*link)->next;
    *link = comm->next;
    node_destroy(comm->node);
    int finalized;
    MPI_Finalized(&finalized);
    if (!finalized)
        free_handles(comm);
    free(comm);
}

void
comm_shutdown(void)
{
    comm_destroy(TAKE(world));
}

static bool
meets_in_memory(const struct comm *comm)
{
    return comm->node && comm->node->is_whole && comm->node->boxes;
}

int
comm_barrier(const struct comm *comm)
{
    uint64_t nothing = 0;
    return comm_reduce(comm, COMM_OR, &nothing, 1);
}

int
comm_broadcast(const struct comm *comm, int root, void *bytes, size_t nbytes)
{
    for (size_t done = 0; comm_size(comm) > 1 && done < nbytes; done += MAX_MESSAGE_NBYTES)
        TRY(comm_check(
            MPI_Bcast((uint8_t *)bytes + done, (int)MIN(nbytes - done, MAX_MESSAGE_NBYTES), MPI_BYTE, root, comm->mpi),
            "cannot broadcast"));
    return 0;
}

/* All small reductions look alike to MPI, so that those of different calls can meet and tell. */
static int
reduce_few(struct comm *comm, enum comm_operation operation, uint64_t *values, size_t count)
{
    struct ballot ballot = ballot_for(operation, values, count);
    if (!comm->is_out_of_step && meets_in_memory(comm))
        node_reduce(comm->node, &ballot);
    else if (!comm->is_out_of_step)
        TRY(comm_check(MPI_Allreduce(MPI_IN_PLACE, &ballot, 1, comm->ballot_type, comm->ballot_operation, comm->mpi),
                       "cannot combine the ranks' values"));
    comm->is_out_of_step |= !ballot.question;
    if (UNLIKELY(comm->is_out_of_step))
        return FAIL(INTERNAL, MPI,
                    "the ranks have been in different collective calls, so the files that they share stay as they were "
                    "last flushed; close them, and make each collective call on every rank");
    for (size_t i = 0; i < count; i++)
        values[i] = ballot.values[i];
    return 0;
}

int
comm_reduce(const struct comm *comm, enum comm_operation operation, uint64_t *values, size_t count)
{
    enum {
        MAX_COUNT = MAX_MESSAGE_NBYTES / sizeof *values
    };
    if (comm_size(comm) == 1)
        return 0;
    if (count <= NODE_MAX_NVALUES)
        return reduce_few((struct comm *)comm, operation, values, count);
    const MPI_Op operations[] = {[COMM_MIN] = MPI_MIN, [COMM_MAX] = MPI_MAX, [COMM_SUM] = MPI_SUM, [COMM_OR] = MPI_BOR};
    /* Some MPI libraries order unsigned numbers as if they were signed, so these travel as signed ones. */
    const uint64_t sign = operation == COMM_MIN || operation == COMM_MAX ? (uint64_t)1 << 63 : 0;
    int result = MPI_SUCCESS;
    for (size_t i = 0; i < count; i++)
        values[i] ^= sign;
    for (size_t done = 0; done < count && result == MPI_SUCCESS; done += MAX_COUNT)
        result = MPI_Allreduce(MPI_IN_PLACE, values + done, (int)MIN(count - done, MAX_COUNT), MPI_INT64_T,
                               operations[operation], comm->mpi);
    for (size_t i = 0; i < count; i++)
        values[i] ^= sign;
    return comm_check(result, "cannot combine the ranks' values");
}

static int
gather_sizes(const struct comm *comm, uint64_t mine, uint64_t *sizes)
{
    return comm_check(MPI_Allgather(&mine, 1, MPI_UINT64_T, sizes, 1, MPI_UINT64_T, comm->mpi), "cannot gather sizes");
}

/* Makes room for what the ranks will send, on all ranks or on none. */
static int
prepare_to_receive(const struct comm *comm, const uint64_t *sizes, struct buffer *incoming)
{
    uint64_t total = 0;
    for (int rank = 0; rank < comm->size; rank++)
        total += sizes[rank];
    return comm_agree(comm, buffer_resize(incoming, total));
}

/* Scratch arrays with a place for each rank; without them no rank could go on, so all fail together. */
static void *
rank_arrays(const struct comm *comm, size_t nbytes_per_rank)
{
    AUTO_FREE void *arrays = memory_allocate((size_t)comm->size, nbytes_per_rank);
    return comm_agree(comm, arrays ? 0 : -1) < 0 ? NULL : TAKE(arrays);
}

static int
gather_from_ranks(const struct comm *comm, const void *bytes, size_t nbytes, struct buffer *all, uint64_t *sizes)
{
    AUTO_FREE uint64_t *arrays = rank_arrays(comm, sizeof(uint64_t) + 2 * sizeof(int));
    TRY_POINTER(arrays);
    int *counts = (int *)(arrays + comm->size), *starts = counts + comm->size;
    sizes = sizes ? sizes : arrays;
    TRY(gather_sizes(comm, nbytes, sizes));
    TRY(prepare_to_receive(comm, sizes, all));
    size_t start = 0;
    for (int rank = 0; rank < comm->size; start += sizes[rank++]) {
        if (rank == comm->rank && nbytes)
            memcpy(all->bytes + start, bytes, nbytes);
        if (all->nbytes > MAX_MESSAGE_NBYTES)
            TRY(comm_broadcast(comm, rank, all->bytes + start, sizes[rank]));
        counts[rank] = (int)sizes[rank];
        starts[rank] = (int)start;
    }
    if (!all->nbytes || all->nbytes > MAX_MESSAGE_NBYTES)
        return 0;
    return comm_check(MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_BYTE, all->bytes, counts, starts, MPI_BYTE, comm->mpi),
                      "cannot gather from the ranks");
}

/* Each pass moves at most one message of the largest size between any two ranks. */
static int
exchange_pass(const struct comm *comm, const struct buffer *outgoing, uint8_t *incoming, const uint64_t *sizes,
              uint64_t done, MPI_Request *requests, int *nrequests)
{
    for (int rank = 0; rank < comm->size; incoming += sizes[rank++]) {
        if (sizes[rank] > done)
            TRY(comm_check(MPI_Irecv(incoming + done, (int)MIN(sizes[rank] - done, MAX_MESSAGE_NBYTES), MPI_BYTE, rank,
                                     0, comm->mpi, &requests[(*nrequests)++]),
                           "cannot receive"));
        if (outgoing[rank].nbytes > done)
            TRY(comm_check(MPI_Isend(outgoing[rank].bytes + done,
                                     (int)MIN(outgoing[rank].nbytes - done, MAX_MESSAGE_NBYTES), MPI_BYTE, rank, 0,
                                     comm->mpi, &requests[(*nrequests)++]),
                           "cannot send"));
    }
    for (int i = 0; i < *nrequests; i++)
        TRY(comm_check(MPI_Wait(&requests[i], MPI_STATUS_IGNORE), "cannot exchange data between ranks"));
    return 0;
}

static int
exchange_with_ranks(const struct comm *comm, const struct buffer *outgoing, struct buffer *incoming, uint64_t *sizes)
{
    AUTO_FREE MPI_Request *requests = rank_arrays(comm, 2 * sizeof(MPI_Request));
    TRY_POINTER(requests);
    for (int rank = 0; rank < comm->size; rank++)
        sizes[rank] = outgoing[rank].nbytes;
    TRY(comm_check(MPI_Alltoall(MPI_IN_PLACE, 1, MPI_UINT64_T, sizes, 1, MPI_UINT64_T, comm->mpi),
                   "cannot exchange sizes"));
    TRY(prepare_to_receive(comm, sizes, incoming));
    for (uint64_t done = 0;; done += MAX_MESSAGE_NBYTES) {
        int nrequests = 0;
        TRY(exchange_pass(comm, outgoing, incoming->bytes, sizes, done, requests, &nrequests));
        if (!nrequests)
            return 0;
    }
}

#else

void
comm_destroy(struct comm *comm UNUSED)
{
}

void
comm_shutdown(void)
{
}

int
comm_barrier(const struct comm *comm UNUSED)
{
    return 0;
}

int
comm_broadcast(const struct comm *comm UNUSED, int root UNUSED, void *bytes UNUSED, size_t nbytes UNUSED)
{
    return 0;
}

int
comm_reduce(const struct comm *comm UNUSED, enum comm_operation operation UNUSED, uint64_t *values UNUSED,
            size_t count UNUSED)
{
    return 0;
}

#endif

int
comm_gather_all(const struct comm *comm UNUSED, const void *bytes, size_t nbytes, struct buffer *all, uint64_t *sizes)
{
#ifdef H5_HAVE_PARALLEL
    if (comm_size(comm) > 1)
        return gather_from_ranks(comm, bytes, nbytes, all, sizes);
#endif
    if (sizes)
        *sizes = nbytes;
    all->nbytes = 0;
    return buffer_append(all, bytes, nbytes);
}

int
comm_exchange(const struct comm *comm, const struct buffer *outgoing, struct buffer *incoming, uint64_t *sizes)
{
#ifdef H5_HAVE_PARALLEL
    if (comm_size(comm) > 1)
        return exchange_with_ranks(comm, outgoing, incoming, sizes);
#endif
    return comm_gather_all(comm, outgoing->bytes, outgoing->nbytes, incoming, sizes);
}

/* Spreads the failed rank's errors, outermost first, as one record. */
static int
comm_blame(const struct comm *comm, int failed_rank)
{
    struct {
        hid_t major, minor;
        char text[1000];
    } cause = {0};
    const struct error_stack *stack = error_stack_current();
    size_t length = 0;
    for (size_t i = comm_rank(comm) == failed_rank && stack ? stack->count : 0;
         i-- > 0 && length < sizeof cause.text - 1;) {
        const char *description = stack->records[i].desc;
        length += (size_t)snprintf(cause.text + length, sizeof cause.text - length, "%s%s", length ? ": " : "",
                                   description ? description : "");
        cause.major = stack->records[i].maj_num;
        cause.minor = stack->records[i].min_num;
    }
    TRY(comm_broadcast(comm, failed_rank, &cause, sizeof cause));
    /* The library's codes have the same IDs on every rank; a program's own may not. */
    bool has_codes = id_object(cause.major, H5I_ERROR_MSG) && id_object(cause.minor, H5I_ERROR_MSG);
    error_push(__FILE__, __func__, __LINE__, has_codes ? cause.major : H5E_IO_g, has_codes ? cause.minor : H5E_MPI_g, 0,
               "the collective call failed on rank %d: %s", failed_rank, cause.text);
    return -1;
}

int
comm_agree(const struct comm *comm, int status)
{
    if (comm_size(comm) == 1)
        return status < 0 ? -1 : 0;
    uint64_t failed_rank = status < 0 ? (uint64_t)comm->rank : UINT64_MAX;
    TRY(comm_reduce(comm, COMM_MIN, &failed_rank, 1));
    return failed_rank == UINT64_MAX ? 0 : comm_blame(comm, (int)failed_rank);
}

int
comm_vote(const struct comm *comm, int status, uint64_t *flags)
{
    uint64_t votes[] = {*flags, status < 0};
    TRY(comm_reduce(comm, COMM_OR, votes, COUNT_OF(votes)));
    *flags = votes[0];
    return votes[1] ? comm_agree(comm, status) : 0;
}
