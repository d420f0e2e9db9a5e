#include "base/comm_lock.h"

#ifdef H5_HAVE_PARALLEL

/* It is the lock of a window on rank 0. */
struct comm_lock {
    MPI_Win window;
    unsigned depth;
};

struct comm_lock *
comm_lock_create(const struct comm *comm)
{
    AUTO_FREE struct comm_lock *lock = memory_zeroed(1, sizeof *lock);
    if (comm_agree(comm, lock ? 0 : -1) < 0 || !lock)
        return NULL;
    void *memory;
    TRY_OR_NULL(comm_check(MPI_Win_allocate(sizeof(uint64_t), 1, MPI_INFO_NULL, comm->mpi, &memory, &lock->window),
                           "cannot make a lock for the ranks"));
    MPI_Win_set_errhandler(lock->window, MPI_ERRORS_RETURN);
    return TAKE(lock);
}

void
comm_lock_destroy(struct comm_lock *lock)
{
    if (lock)
        MPI_Win_free(&lock->window);
    free(lock);
}

int
comm_lock_take(struct comm_lock *lock, bool is_exclusive)
{
    if (!lock->depth) {
        TRY(comm_check(MPI_Win_lock(is_exclusive ? MPI_LOCK_EXCLUSIVE : MPI_LOCK_SHARED, 0, 0, lock->window),
                       "cannot take the ranks' lock"));
        /* MPI need not have the lock before an access has been completed. */
        uint8_t byte;
        MPI_Get(&byte, 1, MPI_BYTE, 0, 0, 1, MPI_BYTE, lock->window);
        TRY(comm_check(MPI_Win_flush(0, lock->window), "cannot take the ranks' lock"));
    }
    lock->depth++;
    return 0;
}

int
comm_lock_drop(struct comm_lock *lock)
{
    return --lock->depth ? 0 : comm_check(MPI_Win_unlock(0, lock->window), "cannot give up the ranks' lock");
}

#else

struct comm_lock *
comm_lock_create(const struct comm *comm UNUSED)
{
    return FAIL_NULL(INTERNAL, UNSUPPORTED, "this library was built without MPI");
}

void
comm_lock_destroy(struct comm_lock *lock UNUSED)
{
}

int
comm_lock_take(struct comm_lock *lock UNUSED, bool is_exclusive UNUSED)
{
    return 0;
}

int
comm_lock_drop(struct comm_lock *lock UNUSED)
{
    return 0;
}

#endif
