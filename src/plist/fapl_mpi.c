/*
 * The communicator and the hints of a file access list.
 *
 * Copies of a list share its duplicate of the communicator, on which nobody communicates. So copying a list is cheap
 * and, unlike duplicating a communicator, independent.
 */
#include "base/comm.h"
#include "plist/fapl.h"
#include "plist/property.h"

#ifdef H5_HAVE_PARALLEL

struct shared_comm {
    MPI_Comm comm;
    size_t references;
};

static VECTOR(struct shared_comm) shared_comms;

static int
require_mpi(void)
{
    return comm_mpi_is_running() ? 0 : FAIL(PLIST, CANTCOPY, "MPI is not running");
}

static struct shared_comm *
find_shared(MPI_Comm comm)
{
    VECTOR_EACH (shared, &shared_comms)
        if (shared->comm == comm)
            return shared;
    return NULL;
}

static int
comm_duplicate(const void *value, void *out)
{
    MPI_Comm comm = *(const MPI_Comm *)value, *copy = out;
    *copy = MPI_COMM_NULL;
    if (comm == MPI_COMM_NULL)
        return 0;
    TRY(require_mpi());
    TRY(comm_check(MPI_Comm_dup(comm, copy), "cannot duplicate the communicator"));
    MPI_Comm_set_errhandler(*copy, MPI_ERRORS_RETURN);
    return 0;
}

static int
comm_share(const void *value, void *out)
{
    MPI_Comm comm = *(const MPI_Comm *)value, *copy = out;
    struct shared_comm *shared = find_shared(comm);
    *copy = comm;
    if (shared)
        shared->references++;
    if (shared || comm == MPI_COMM_NULL)
        return 0;
    TRY(VECTOR_RESERVE(&shared_comms, shared_comms.count + 1));
    TRY(comm_duplicate(value, copy));
    return VECTOR_PUSH(&shared_comms, (struct shared_comm){*copy, 1});
}

static void
comm_unshare(void *value)
{
    struct shared_comm *shared = find_shared(*(MPI_Comm *)value);
    *(MPI_Comm *)value = MPI_COMM_NULL;
    if (!shared || --shared->references)
        return;
    if (comm_mpi_is_running())
        MPI_Comm_free(&shared->comm);
    *shared = shared_comms.items[--shared_comms.count];
    if (!shared_comms.count) {
        free(TAKE(shared_comms.items));
        shared_comms.capacity = 0;
    }
}

static bool
comm_equal(const void *left, const void *right)
{
    MPI_Comm a = *(const MPI_Comm *)left, b = *(const MPI_Comm *)right;
    int relation = MPI_UNEQUAL;
    if (a != b && a != MPI_COMM_NULL && b != MPI_COMM_NULL && comm_mpi_is_running())
        MPI_Comm_compare(a, b, &relation);
    return a == b || relation == MPI_CONGRUENT;
}

const struct property_kind kind_mpi_comm = {
    .copy = comm_share, .release = comm_unshare, .equal = comm_equal, .export = comm_duplicate};

static int
hints_copy(const void *value, void *out)
{
    MPI_Info info = *(const MPI_Info *)value;
    *(MPI_Info *)out = MPI_INFO_NULL;
    if (info == MPI_INFO_NULL)
        return 0;
    TRY(require_mpi());
    return comm_check(MPI_Info_dup(info, out), "cannot duplicate the MPI hints");
}

static void
hints_release(void *value)
{
    MPI_Info *info = value;
    if (*info != MPI_INFO_NULL && comm_mpi_is_running())
        MPI_Info_free(info);
    *info = MPI_INFO_NULL;
}

static bool
hints_equal(const void *left, const void *right)
{
    MPI_Info a = *(const MPI_Info *)left, b = *(const MPI_Info *)right;
    if (a == MPI_INFO_NULL || b == MPI_INFO_NULL || !comm_mpi_is_running())
        return a == b;
    int count = 0, other_count = 0;
    MPI_Info_get_nkeys(a, &count);
    MPI_Info_get_nkeys(b, &other_count);
    for (int i = 0; count == other_count && i < count; i++) {
        char key[MPI_MAX_INFO_KEY + 1], value[MPI_MAX_INFO_VAL + 1], other_value[MPI_MAX_INFO_VAL + 1];
        int is_there = 0;
        MPI_Info_get_nthkey(a, i, key);
        MPI_Info_get(a, key, MPI_MAX_INFO_VAL, value, &is_there);
        MPI_Info_get(b, key, MPI_MAX_INFO_VAL, other_value, &is_there);
        if (!is_there || strcmp(value, other_value) != 0)
            return false;
    }
    return count == other_count;
}

const struct property_kind kind_mpi_info = {.copy = hints_copy, .release = hints_release, .equal = hints_equal};

int
fapl_set_mpi(struct fapl *fapl, MPI_Comm comm, MPI_Info info)
{
    MPI_Comm own_comm;
    MPI_Info own_info;
    TRY(comm_share(&comm, &own_comm));
    if (hints_copy(&info, &own_info) < 0) {
        comm_unshare(&own_comm);
        return -1;
    }
    comm_unshare(&fapl->mpi_comm);
    hints_release(&fapl->mpi_info);
    fapl->mpi_comm = own_comm;
    fapl->mpi_info = own_info;
    return 0;
}

int
fapl_get_mpi(const struct fapl *fapl, MPI_Comm *comm, MPI_Info *info)
{
    if (info)
        TRY(hints_copy(&fapl->mpi_info, info));
    if (!comm || comm_duplicate(&fapl->mpi_comm, comm) >= 0)
        return 0;
    if (info)
        hints_release(info);
    return -1;
}

#endif
