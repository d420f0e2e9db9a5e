/* Opening and closing a store, and its state as a whole. */
#include <strings.h>
#include <time.h>

#include "store/state.h"
#include "trace/recorder.h"

enum {
    SWMR_READ_ATTEMPTS = 100
};

static bool
environment_asks_for_sync(void)
{
    const char *text = getenv("H5LOOM_SYNC");
    const char *const refusals[] = {"", "0", "false", "no", "off"};
    for (size_t i = 0; text && i < COUNT_OF(refusals); i++)
        if (strcasecmp(text, refusals[i]) == 0)
            return false;
    return text != NULL;
}

static int
measure(struct store *store)
{
    if (store->extras)
        return store->extras->get_size(store->file, &store->size);
    store->size = driver_get_eof(store->file, H5FD_MEM_SUPER);
    return store->size == HADDR_UNDEF ? -1 : 0;
}

/* One reduction carries all that the ranks must have in common. */
static int
meet(struct store *store, int status)
{
    if (status == 0 && store_is_scribe(store))
        status = measure(store);
    uint64_t values[] = {status < 0, store->size, (uint32_t)time(NULL), store->syncs};
    TRY(comm_reduce(store->comm, COMM_MAX, values, COUNT_OF(values)));
    if (store->comm)
        RECORD_MEETING(store->name, comm_size(store->comm));
    store->size = values[1];
    store->time = (uint32_t)values[2];
    store->syncs = values[3];
    return values[0] ? comm_agree(store->comm, status) : 0;
}

static void
choose_caching(struct store *store, const struct fapl *fapl)
{
    unsigned long features = store->file->feature_flags;
    bool is_plain = features & H5FD_FEAT_ACCUMULATE_METADATA_READ && store->file->cls->value != H5_VFD_CORE;
    store->pages.serves_metadata = (is_plain || store->comm || store->file->cls->value == H5_VFD_ROS3) &&
                                   !store->is_swmr_reader && !store->space.is_drivers;
    store->pages.serves_raw = store->pages.serves_metadata && !store->comm && features & H5FD_FEAT_DATA_SIEVE;
    store->pages.is_always_collective = fapl->collective_metadata_reads > 0;
}

static int
store_start(struct store *store, const char *name, unsigned flags, const struct fapl *fapl)
{
    TRY(meet(store, (store->name = string_duplicate(name)) ? allocator_init(store, fapl) : -1));
    choose_caching(store, fapl);
    if (flags & ACCESS_TRUNCATE && store->extras && store->size)
        TRY(comm_agree(store->comm, store->extras->set_size(store->file, 0)));
    if (flags & ACCESS_TRUNCATE && store->extras)
        store->size = 0;
    return store_lay_out(store,
                         &(struct store_layout){.end = flags & ACCESS_CREATE ? 0 : store->size, .aggregates = true});
}

unsigned
store_read_attempts(const struct fapl *fapl, unsigned flags)
{
    if (!(flags & (ACCESS_SWMR_READ | ACCESS_SWMR_WRITE)))
        return 1;
    return fapl->read_attempts ? fapl->read_attempts : SWMR_READ_ATTEMPTS;
}

struct store *
store_open(H5FD_t *file, const char *name, unsigned flags, const struct fapl *fapl)
{
    struct store *store = memory_zeroed(1, sizeof *store);
    if (comm_agree(driver_comm(file), store ? 0 : -1) < 0 || !store) {
        free(store);
        driver_close(file);
        return NULL;
    }
    store->file = file;
    store->extras = driver_extras(file);
    store->comm = driver_comm(file);
    store->is_writable = flags & ACCESS_WRITE;
    store->is_swmr_reader = flags & ACCESS_SWMR_READ;
    store->read_attempts = store->is_swmr_reader ? store_read_attempts(fapl, flags) : 1;
    store->syncs = fapl->sync || environment_asks_for_sync();
    store->is_opening = true;
    if (store_start(store, name, flags, fapl) < 0) {
        store_close(store);
        return NULL;
    }
    return store;
}

void
store_set_hooks(struct store *store, struct commit_hooks hooks)
{
    store->hooks = hooks;
}

int
store_finish_opening(struct store *store, int status)
{
    store->is_opening = false;
    return pages_start_feed(store, status);
}

int
store_follow_writer(struct store *store)
{
    if (store->space.is_drivers || store->overlay.count)
        return 0;
    io_wait_for_sharers(store);
    TRY(measure(store));
    if (store->size > store->base + store->space.end) {
        store->space.end = store->space.fresh_from = store->size - store->base;
        TRY(io_set_end(store, store->space.end));
    }
    return 0;
}

int
store_close(struct store *store)
{
    io_wait_for_sharers(store);
    int status = 0;
    if (store->is_finished && store->extras && store->needs_resizing)
        status = comm_agree(store->comm, store->extras->set_size(store->file, store->base + store->space.end));
    blocks_release(store);
    allocator_release(store);
    if (pages_release(store) < 0)
        status = -1;
    if (driver_close(store->file) < 0)
        status = -1;
    free(store->overlay.items);
    arena_release(&store->overlay_bytes);
    free(store->name);
    free(store);
    return status;
}

uint64_t
store_mark(const struct store *store)
{
    return store->nchanges;
}

int
store_guard(struct store *store, uint64_t mark, int status)
{
    if (status < 0 && store->nchanges != mark)
        store_poison(store);
    return status;
}

void
store_poison(struct store *store)
{
    store->is_poisoned = true;
}

int
store_check_writable(const struct store *store)
{
    if (UNLIKELY(!store->is_writable))
        return FAIL(FILE, WRITEERROR, "no write intent on file");
    if (UNLIKELY(store->is_poisoned))
        return FAIL(FILE, WRITEERROR,
                    "an earlier write or change to '%s' failed, so the file stays as it was last flushed; close it and "
                    "open it again",
                    store->name);
    return 0;
}

bool
store_is_writable(const struct store *store)
{
    return store->is_writable;
}

struct comm *
store_comm(const struct store *store)
{
    return store->comm;
}

const char *
store_name(const struct store *store)
{
    return store->name;
}

uint32_t
store_time(const struct store *store)
{
    return store_has_peers(store) ? store->time : (uint32_t)time(NULL);
}

H5FD_t *
store_driver(const struct store *store)
{
    return store->file;
}

haddr_t
store_base(const struct store *store)
{
    return store->base;
}

haddr_t
store_file_size(struct store *store)
{
    haddr_t end = store->base + store_end(store);
    if (store->extras)
        return store->ncommits ? end : MAX(store->size, end);
    haddr_t size = driver_get_eof(store->file, H5FD_MEM_DEFAULT);
    return size == HADDR_UNDEF ? size : MAX(size, end);
}
