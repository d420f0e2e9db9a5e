#include "transfer/long_runs.h"

#include "base/call.h"
#include "base/workers.h"
#include "trace/recorder.h"

/* Below this a read is over before a worker has woken. */
enum {
    WORKER_SHARE_NBYTES = 2 << 20
};

struct shared_read {
    struct store *store;
    const struct long_runs *runs;
    size_t share_nbytes;
};

/* The nth share of the runs' bytes, laid end to end. */
static int
read_share(void *data, size_t index)
{
    const struct shared_read *read = data;
    RECORD_AS_PART();
    size_t skip = index * read->share_nbytes, left = read->share_nbytes;
    VECTOR_EACH (run, &read->runs->extents) {
        const size_t skipped = MIN(skip, run->nbytes), nbytes = MIN(left, run->nbytes - skipped);
        if (nbytes)
            TRY(store_read_shared(read->store, run->addr + skipped, nbytes, (uint8_t *)run->memory + skipped));
        skip -= skipped;
        left -= nbytes;
    }
    return 0;
}

static int
read_shares(struct shared_read *read, size_t nshares)
{
    RECORD_EXTENTS(store_name(read->store), 0, store_base(read->store), read->runs->extents.items,
                   read->runs->extents.count);
    return workers_run(nshares, read_share, read);
}

static int
read_without_lock(const struct long_runs *runs, struct store *store)
{
    size_t nbytes = 0;
    VECTOR_EACH (run, &runs->extents)
        nbytes += run->nbytes;
    const size_t nshares = MAX(1, MIN(workers_count(), nbytes / WORKER_SHARE_NBYTES));
    struct shared_read read = {store, runs, divide_up(nbytes, nshares)};
    bool paused = library_pause();
    int status = read_shares(&read, nshares);
    store_share_end(store);
    library_resume(paused);
    return status;
}

int
long_runs_move(struct long_runs *runs, struct store *store, enum transfer_direction direction, bool collective,
               bool may_pause)
{
    if (runs->extents.count > 1)
        qsort(runs->extents.items, runs->extents.count, sizeof *runs->extents.items, extent_compare);
    int status;
    if (direction == TRANSFER_WRITE)
        status = store_write_extents(store, runs->extents.items, runs->extents.count, collective);
    else if (may_pause && store_share_begin(store))
        status = read_without_lock(runs, store);
    else
        status = store_read_extents(store, runs->extents.items, runs->extents.count, collective);
    runs->extents.count = 0;
    return status;
}

void
long_runs_release(struct long_runs *runs)
{
    free(runs->extents.items);
}
