/* A lock that the ranks of a communicator take independently: many to read, or one to write. */
#ifndef BASE_COMM_LOCK_H
#define BASE_COMM_LOCK_H

#include "base/comm.h"

struct comm_lock;

/* Both collective. The second accepts NULL. */
struct comm_lock *comm_lock_create(const struct comm *comm);
void comm_lock_destroy(struct comm_lock *lock);

/* A rank that holds the lock may take it again, and keeps the kind that it has. Each take that worked needs a drop. */
int comm_lock_take(struct comm_lock *lock, bool is_exclusive);
int comm_lock_drop(struct comm_lock *lock);

#endif
