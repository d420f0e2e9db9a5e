#include "base/workers.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/call.h"

enum {
    MAX_WORKERS = 64
};

struct work {
    int (*task)(void *data, size_t index);
    void *data;
    size_t count;
    atomic_size_t next;
    atomic_bool has_failed;
    struct error_stack errors; /* of the first task that failed in a helper */
};

/* One caller at a time has the pool; others do their tasks themselves. */
static struct pool {
    pthread_mutex_t lock;
    pthread_cond_t has_work, is_idle;
    struct work *work;
    uint64_t work_number;
    unsigned nthreads, nbusy;
    bool is_taken, is_stopping;
    pthread_t threads[MAX_WORKERS];
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER, .is_idle = PTHREAD_COND_INITIALIZER};

static atomic_uint known_count, nprocesses_on_node = 1;

static unsigned
number_from_environment(const char *name)
{
    const char *text = getenv(name);
    long number = text ? strtol(text, NULL, 10) : 0;
    return number > 0 ? (unsigned)MIN(number, 1 << 20) : 0;
}

static unsigned
choose_count(void)
{
    unsigned chosen = number_from_environment("H5LOOM_THREADS");
    if (chosen)
        return chosen;
    /* Ranks that each write a file of their own share the node too, and only their launcher tells. */
    static const char *const launcher_variables[] = {"OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS",
                                                     "SLURM_STEP_TASKS_PER_NODE"};
    unsigned nprocesses = nprocesses_on_node;
    for (size_t i = 0; i < COUNT_OF(launcher_variables); i++) {
        unsigned launched = number_from_environment(launcher_variables[i]);
        nprocesses = MAX(nprocesses, launched);
    }
    cpu_set_t allowed;
    long online = sysconf(_SC_NPROCESSORS_ONLN), share = online / nprocesses;
    long usable = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : online;
    return (unsigned)MAX(1, MIN(usable, share));
}

unsigned
workers_count(void)
{
    unsigned count = known_count;
    if (!count) {
        count = choose_count();
        known_count = count = MIN(count, MAX_WORKERS);
    }
    return count;
}

void
workers_share_node(unsigned nprocesses)
{
    if (nprocesses > nprocesses_on_node) {
        nprocesses_on_node = nprocesses;
        known_count = 0;
    }
}

/* Whether this thread's task was the first to fail. */
static bool
take_tasks(struct work *work)
{
    for (size_t index; !work->has_failed && (index = work->next++) < work->count;)
        if (work->task(work->data, index) < 0)
            return !atomic_exchange(&work->has_failed, true);
    return false;
}

static void
errors_copy(const struct error_stack *from, struct error_stack *to)
{
    for (size_t i = 0; from && to && i < from->count; i++)
        error_stack_append(to, &from->records[i]);
}

static void *
helper_main(void *unused UNUSED)
{
    uint64_t done_number = 0;
    pthread_mutex_lock(&pool.lock);
    while (!pool.is_stopping) {
        if (!pool.work || pool.work_number == done_number) {
            pthread_cond_wait(&pool.has_work, &pool.lock);
            continue;
        }
        struct work *work = pool.work;
        done_number = pool.work_number;
        pool.nbusy++;
        pthread_mutex_unlock(&pool.lock);
        if (take_tasks(work))
            errors_copy(this_thread.errors, &work->errors);
        error_rewind(0);
        pthread_mutex_lock(&pool.lock);
        if (--pool.nbusy == 0)
            pthread_cond_signal(&pool.is_idle);
    }
    pthread_mutex_unlock(&pool.lock);
    return NULL;
}

static void
forget_threads(void)
{
    pool = (struct pool){
        .lock = PTHREAD_MUTEX_INITIALIZER, .has_work = PTHREAD_COND_INITIALIZER, .is_idle = PTHREAD_COND_INITIALIZER};
}

__attribute__((constructor)) static void
guard_forks(void)
{
    pthread_atfork(NULL, NULL, forget_threads);
}

/* Helpers take no signals: those are the program's. If a thread cannot start, the others do its share. */
static void
start_helpers(unsigned wanted)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (pool.nthreads < wanted && pthread_create(&pool.threads[pool.nthreads], NULL, helper_main, NULL) == 0)
        pool.nthreads++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static bool
pool_offer(struct work *work)
{
    unsigned nhelpers = (unsigned)MIN(workers_count(), work->count) - 1;
    pthread_mutex_lock(&pool.lock);
    bool is_free = !pool.is_taken;
    if (is_free) {
        if (pool.nthreads < nhelpers)
            start_helpers(nhelpers);
        pool.is_taken = true;
        pool.work = work;
        pool.work_number++;
        pthread_cond_broadcast(&pool.has_work);
    }
    pthread_mutex_unlock(&pool.lock);
    return is_free;
}

static void
pool_withdraw(void)
{
    pthread_mutex_lock(&pool.lock);
    pool.work = NULL;
    while (pool.nbusy)
        pthread_cond_wait(&pool.is_idle, &pool.lock);
    pool.is_taken = false;
    pthread_mutex_unlock(&pool.lock);
}

int
workers_run(size_t count, int (*task)(void *data, size_t index), void *data)
{
    struct work work = {.task = task, .data = data, .count = count};
    bool has_helpers = count > 1 && workers_count() > 1 && pool_offer(&work);
    take_tasks(&work);
    if (has_helpers)
        pool_withdraw();
    if (work.errors.count)
        errors_copy(&work.errors, error_stack_current());
    error_stack_truncate(&work.errors, 0);
    return work.has_failed ? -1 : 0;
}

void
workers_shutdown(void)
{
    pthread_mutex_lock(&pool.lock);
    pool.is_stopping = true;
    pthread_cond_broadcast(&pool.has_work);
    pthread_mutex_unlock(&pool.lock);
    while (pool.nthreads)
        pthread_join(pool.threads[--pool.nthreads], NULL);
    pool.is_stopping = false;
    known_count = 0;
}
