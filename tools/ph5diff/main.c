/* ph5diff: h5diff's engine on the ranks of MPI_COMM_WORLD. Each opens the files by itself, read-only. */
#include <mpi.h>

#include "h5diff/diff.h"

enum {
    MAX_SUM_COUNT = 1 << 24
};

static void
sum(uint64_t *values, size_t count)
{
    for (size_t done = 0; done < count; done += MAX_SUM_COUNT)
        MPI_Allreduce(MPI_IN_PLACE, values + done, (int)MIN(count - done, MAX_SUM_COUNT), MPI_UINT64_T, MPI_SUM,
                      MPI_COMM_WORLD);
}

/* Long texts wait for the first rank, so that they cannot pile up there. */
static void
send_to_first(const char *bytes, size_t nbytes)
{
    (nbytes < 1024 ? MPI_Send : MPI_Ssend)(bytes, (int)nbytes, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
}

static void
receive(int rank, char *bytes, size_t nbytes)
{
    MPI_Recv(bytes, (int)nbytes, MPI_CHAR, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

int
main(int argc, char **argv)
{
    struct team team = {.sum = sum, .send_to_first = send_to_first, .receive = receive};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &team.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &team.size);
    /* Help and mistakes in the options would otherwise be printed by every rank. */
    if (team.rank > 0 && (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)))
        MPI_Abort(MPI_COMM_WORLD, EXIT_ERROR);
    tool_start("ph5diff", EXIT_ERROR);
    int code = diff_main(&team, argc, argv);
    MPI_Finalize();
    return code;
}
