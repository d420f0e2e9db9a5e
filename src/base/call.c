#include "base/call.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

_Thread_local struct thread this_thread __attribute__((tls_model("initial-exec")));

_Atomic unsigned lock_count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_uint npaused;

void
lock_take(void)
{
    pthread_mutex_lock(&lock);
    atomic_store_explicit(&lock_count, atomic_load_explicit(&lock_count, memory_order_relaxed) + 1,
                          memory_order_relaxed);
}

void
lock_drop(void)
{
    pthread_mutex_unlock(&lock);
}

bool
library_try_lock(void)
{
    if (!this_thread.lock_depth && pthread_mutex_trylock(&lock) != 0)
        return false;
    this_thread.lock_depth++;
    return true;
}

bool
library_pause(void)
{
    if (this_thread.lock_depth != 1)
        return false;
    npaused++;
    library_unlock();
    return true;
}

void
library_resume(bool paused)
{
    if (!paused)
        return;
    npaused--;
    library_lock();
}

/* The child gets consistent state, and no work of other threads that it would wait for in vain. */
static void
prepare_fork(void)
{
    library_lock();
    while (npaused)
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
}

__attribute__((constructor)) static void
guard_forks(void)
{
    pthread_atfork(prepare_fork, library_unlock, library_unlock);
}
