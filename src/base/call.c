#include "base/call.h"

#include <pthread.h>
#include <stdatomic.h>

_Thread_local struct thread this_thread __attribute__((tls_model("initial-exec")));

_Atomic unsigned lock_count;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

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
    library_unlock();
    return true;
}

void
library_resume(bool paused)
{
    if (paused)
        library_lock();
}

/* Holding the lock across fork gives the child consistent state. */
__attribute__((constructor)) static void
guard_forks(void)
{
    pthread_atfork(library_lock, library_unlock, library_unlock);
}
