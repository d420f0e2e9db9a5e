#include "store/raw.h"

#include "store/state.h"
#include "trace/recorder.h"

int
store_read_raw(struct store *store, haddr_t addr, size_t nbytes, void *out)
{
    TRY(io_check_range(store, H5FD_MEM_DRAW, addr, nbytes));
    return pages_read(store, H5FD_MEM_DRAW, addr, nbytes, out);
}

int
store_write_raw(struct store *store, haddr_t addr, size_t nbytes, const void *bytes)
{
    TRY(store_check_writable(store));
    TRY(io_check_range(store, H5FD_MEM_DRAW, addr, nbytes));
    io_wait_for_sharers(store);
    return pages_write(store, addr, nbytes, bytes);
}

bool
store_seems_unwritten(const struct store *store, haddr_t addr)
{
    return store->base + addr >= store->size;
}

static int
check_extents(struct store *store, const struct extent *extents, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(io_check_range(store, H5FD_MEM_DRAW, extents[i].addr, extents[i].nbytes));
    return 0;
}

/* How many of the first extents follow one another in the file, and whether they are too small to go there directly. */
static size_t
measure_run(const struct extent *extents, size_t count, bool *is_small)
{
    size_t taken = 0, nbytes = 0;
    while (taken < count && extents[taken].addr == extents->addr + nbytes)
        nbytes += extents[taken++].nbytes;
    *is_small = nbytes < PAGE_NBYTES / 2;
    return taken;
}

int
store_read_extents(struct store *store, const struct extent *extents, size_t count, bool collective)
{
    int status = check_extents(store, extents, count);
    if (!store->pages.serves_raw) {
        TRY(io_read_extents(store, H5FD_MEM_DRAW, extents, status < 0 ? 0 : count, collective));
        return status;
    }
    TRY(status);
    for (size_t taken; count; extents += taken, count -= taken) {
        bool is_small;
        taken = measure_run(extents, count, &is_small);
        for (size_t i = 0; is_small && i < taken; i++)
            TRY(pages_read(store, H5FD_MEM_DRAW, extents[i].addr, extents[i].nbytes, extents[i].memory));
        if (!is_small) {
            TRY(io_read_extents(store, H5FD_MEM_DRAW, extents, taken, false));
            pages_correct_read(store, extents, taken);
        }
    }
    return 0;
}

int
store_write_extents(struct store *store, const struct extent *extents, size_t count, bool collective)
{
    int status = store_check_writable(store) < 0 ? -1 : check_extents(store, extents, count);
    io_wait_for_sharers(store);
    if (!store->pages.serves_raw) {
        pages_note_write(store, extents, status < 0 ? 0 : count);
        TRY(io_write_extents(store, H5FD_MEM_DRAW, extents, status < 0 ? 0 : count, collective));
        return status;
    }
    TRY(status);
    for (size_t taken; count; extents += taken, count -= taken) {
        bool is_small;
        taken = measure_run(extents, count, &is_small);
        for (size_t i = 0; is_small && i < taken; i++)
            TRY(pages_write(store, extents[i].addr, extents[i].nbytes, extents[i].memory));
        if (!is_small) {
            pages_note_write(store, extents, taken);
            TRY(io_write_extents(store, H5FD_MEM_DRAW, extents, taken, false));
        }
    }
    return 0;
}

bool
store_lend_begin(struct store *store, haddr_t addr, size_t nbytes)
{
    if (!store->is_writable || store->is_poisoned || !store_holds(store, H5FD_MEM_DRAW, addr, nbytes) ||
        !store_share_begin(store))
        return false;
    store_share_end(store);
    io_wait_for_sharers(store);
    pages_drop(store);
    store->extras->reserve(store->file, store->base + addr, nbytes);
    store->size = MAX(store->size, store->base + addr + nbytes);
    return true;
}

int
store_write_shared(struct store *store, haddr_t addr, size_t nbytes, const void *bytes)
{
    RECORD_REQUEST(store->name, REQUEST_WRITE, store->base + addr, nbytes);
    return store->extras->write(store->file, store->base, &(struct extent){addr, nbytes, (void *)bytes}, 1, false);
}

int
store_lend_end(struct store *store, int status)
{
    if (status < 0)
        store_poison(store);
    return status;
}

bool
store_share_begin(struct store *store)
{
    if (!store->extras || store->comm || store->is_swmr_reader)
        return false;
    /* A failure here has poisoned the store, so the next change or flush reports it. */
    size_t depth = error_depth();
    if (pages_flush(store) < 0) {
        error_rewind(depth);
        return false;
    }
    atomic_store_explicit(&store->shared_end, store->space.end, memory_order_relaxed);
    atomic_fetch_add_explicit(&store->nsharers, 1, memory_order_relaxed);
    return true;
}

int
store_read_shared(struct store *store, haddr_t addr, size_t nbytes, void *out)
{
    haddr_t end = atomic_load_explicit(&store->shared_end, memory_order_relaxed);
    if (addr > end || nbytes > end - addr)
        return FAIL(ARGS, OVERFLOW, "addr overflow, addr = %" PRIuHADDR ", size = %zu, eoa = %" PRIuHADDR, addr, nbytes,
                    end);
    return io_read(store, H5FD_MEM_DRAW, addr, nbytes, out);
}

void
store_share_end(struct store *store)
{
    atomic_fetch_sub_explicit(&store->nsharers, 1, memory_order_release);
}
