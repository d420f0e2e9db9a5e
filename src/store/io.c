/* The store's requests to its driver. */
#include <time.h>

#include "store/state.h"
#include "trace/recorder.h"

/* Drivers are told that global heaps are raw data, which decides the member that holds them in a multi file. */
static H5FD_mem_t
driver_type(H5FD_mem_t type)
{
    return type == H5FD_MEM_GHEAP ? H5FD_MEM_DRAW : type;
}

static unsigned
request_flags(H5FD_mem_t type, bool collective)
{
    return (type == H5FD_MEM_DRAW ? 0 : REQUEST_METADATA) | (collective ? REQUEST_COLLECTIVE : 0);
}

int
extent_compare(const void *a, const void *b)
{
    return COMPARE(((const struct extent *)a)->addr, ((const struct extent *)b)->addr);
}

static void
overlay_apply(const struct store *store, const struct extent *read)
{
    haddr_t start = store->base + read->addr, end = start + read->nbytes;
    const struct extent *patches = store->overlay.items;
    size_t low = 0;
    for (size_t high = store->overlay.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (patches[middle].addr + patches[middle].nbytes <= start)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < store->overlay.count && patches[low].addr < end; low++) {
        haddr_t from = MAX(start, patches[low].addr), to = MIN(end, patches[low].addr + patches[low].nbytes);
        if (from < to)
            memcpy((uint8_t *)read->memory + (from - start),
                   (uint8_t *)patches[low].memory + (from - patches[low].addr), to - from);
    }
}

int
io_read_extents(struct store *store, H5FD_mem_t type, const struct extent *extents, size_t count, bool collective)
{
    RECORD_EXTENTS(store->name, request_flags(type, collective), store->base, extents, count);
    if (store->extras)
        TRY(store->extras->read(store->file, store->base, extents, count, collective));
    else
        for (size_t i = 0; i < count; i++) {
            haddr_t addr = store->base + extents[i].addr;
            /* Some drivers, as h5py's for file objects, leave what lies past the end of the file as it was. */
            if (addr + extents[i].nbytes > store->size)
                memset(extents[i].memory, 0, extents[i].nbytes);
            TRY(driver_read(store->file, driver_type(type), addr, extents[i].nbytes, extents[i].memory));
        }
    for (size_t i = 0; store->overlay.count && i < count; i++)
        overlay_apply(store, &extents[i]);
    return 0;
}

int
io_write_extents(struct store *store, H5FD_mem_t type, const struct extent *extents, size_t count, bool collective)
{
    RECORD_EXTENTS(store->name, REQUEST_WRITE | request_flags(type, collective), store->base, extents, count);
    int status = 0;
    if (store->extras)
        status = store->extras->write(store->file, store->base, extents, count, collective);
    else
        for (size_t i = 0; status == 0 && i < count; i++)
            status = driver_write(store->file, driver_type(type), store->base + extents[i].addr, extents[i].nbytes,
                                  extents[i].memory);
    store->has_written |= count > 0 || collective;
    if (count)
        store->size = MAX(store->size, store->base + extents[count - 1].addr + extents[count - 1].nbytes);
    /* With other drivers the caller hears of a failed write of raw data at once, and clients expect to go on. */
    if (status < 0 && (type != H5FD_MEM_DRAW || store->extras || store->pages.serves_raw))
        store_poison(store);
    return status;
}

int
io_read(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, void *out)
{
    return io_read_extents(store, type, &(struct extent){addr, nbytes, out}, 1, false);
}

int
io_write(struct store *store, H5FD_mem_t type, haddr_t addr, size_t nbytes, const void *bytes)
{
    return io_write_extents(store, type, &(struct extent){addr, nbytes, (void *)bytes}, 1, false);
}

int
io_set_end(struct store *store, haddr_t end)
{
    TRY(driver_set_eoa(store->file, H5FD_MEM_SUPER, store->base + end));
    store->driver_end = end;
    return 0;
}

int
io_barrier(struct store *store, int status)
{
    if (!store->syncs || !store->extras)
        return status;
    {
        RECORD_REQUEST(store->name, REQUEST_SYNC, 0, 0);
        if (store->extras->sync(store->file) < 0)
            status = -1;
    }
    return comm_agree(store->comm, status);
}

void
io_wait_for_sharers(struct store *store)
{
    while (UNLIKELY(atomic_load_explicit(&store->nsharers, memory_order_acquire)))
        nanosleep(&(struct timespec){.tv_nsec = 20000}, NULL);
}

int
io_check_range(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes)
{
    if (LIKELY(store_holds(store, type, addr, nbytes)))
        return 0;
    return FAIL(ARGS, OVERFLOW, "addr overflow, addr = %" PRIuHADDR ", size = %" PRIuHSIZE ", eoa = %" PRIuHADDR, addr,
                nbytes, store_end(store));
}

static int
overlay_keep(struct store *store, const struct extent *extents, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        void *copy;
        TRY_POINTER(copy = arena_allocate(&store->overlay_bytes, extents[i].nbytes, 1));
        memcpy(copy, extents[i].memory, extents[i].nbytes);
        TRY(VECTOR_PUSH(&store->overlay, (struct extent){store->base + extents[i].addr, extents[i].nbytes, copy}));
    }
    if (count)
        qsort(store->overlay.items, store->overlay.count, sizeof *extents, extent_compare);
    return 0;
}

int
store_overlay(struct store *store, const struct extent *extents, size_t count)
{
    int status = store->is_writable ? 0 : overlay_keep(store, extents, count);
    for (size_t i = 0; store->is_writable && store_is_scribe(store) && status == 0 && i < count; i++)
        status = io_write_extents(store, H5FD_MEM_SUPER, &extents[i], 1, false);
    pages_drop(store);
    return comm_agree(store->comm, store->is_writable ? io_barrier(store, status) : status);
}
