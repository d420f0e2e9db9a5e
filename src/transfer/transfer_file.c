#include "transfer/transfer_file.h"

#include "format/object_header.h"
#include "transfer/batch.h"
#include "transfer/compact.h"
#include "transfer/flow.h"

struct transfer_file *transfer_files;

int
transfer_file_open(struct container *container)
{
    struct transfer_file *file = memory_zeroed(1, sizeof *file), **link = &transfer_files;
    TRY_POINTER(file);
    file->container = container;
    container->transfer = file;
    while (*link)
        link = &(*link)->next;
    if (store_comm(container->store))
        *link = file;
    return 0;
}

int
transfer_file_flush(struct container *container)
{
    return comm_size(store_comm(container->store)) > 1 && store_is_writable(container->store) ? compact_merge(container)
                                                                                              : 0;
}

int
transfer_file_set_atomic(struct container *container, bool is_atomic)
{
    const struct comm *comm = store_comm(container->store);
    struct transfer_file *file = container->transfer;
    if (!is_atomic)
        comm_lock_destroy(TAKE(file->atomic));
    else if (!file->atomic && comm_size(comm) > 1)
        TRY_POINTER(file->atomic = comm_lock_create(comm));
    return 0;
}

void
transfer_file_close(struct container *container)
{
    struct transfer_file *file = TAKE(container->transfer), **link = &transfer_files;
    if (!file)
        return;
    while (*link && *link != file)
        link = &(*link)->next;
    if (*link)
        *link = file->next;
    MAP_EACH (slot, &file->patches)
        free(slot->value);
    comm_lock_destroy(file->atomic);
    map_release(&file->patches);
    map_release(&file->storages);
    free(file);
}

void
transfer_shutdown(void)
{
    batch_drop_spare();
    flow_drop_spare();
}

static int
load_layout_and_extent(struct storage *storage)
{
    struct object_header *header = object_header_load(storage->container, storage->header);
    TRY_POINTER(header);
    struct cursor in;
    TRY(object_header_read(header, MESSAGE_DATASPACE, &in));
    TRY(extent_decode(&in, &storage->space));
    TRY(object_header_read(header, MESSAGE_LAYOUT, &in));
    TRY(layout_decode(&in, &storage->layout));
    if (storage->layout.class == H5D_CHUNKED)
        TRY_POINTER(storage->index =
                        chunk_index_open(storage->container, &storage->layout, storage->space.dims,
                                         storage->space.max_dims, object_header_has(header, MESSAGE_PIPELINE)));
    return 0;
}

int
transfer_file_walk(struct container *container, struct keyed *headers, size_t count, int status,
                   int (*visit)(struct container *container, haddr_t header))
{
    const struct comm *comm = store_comm(container->store);
    uint64_t has_any = count > 0;
    TRY(comm_vote(comm, status | sort_keyed(headers, count), &has_any));
    for (size_t next = 0; has_any;) {
        uint64_t header = next < count ? headers[next].key : HADDR_UNDEF;
        TRY(comm_reduce(comm, COMM_MIN, &header, 1));
        if (header == HADDR_UNDEF)
            break;
        while (next < count && headers[next].key == header)
            next++;
        TRY(visit(container, header));
    }
    return 0;
}

struct storage *
storage_borrow(struct container *container, haddr_t header)
{
    struct storage *storage = map_get(&container->transfer->storages, header);
    if (storage)
        return storage;
    storage = memory_zeroed(1, sizeof *storage);
    if (!storage)
        return NULL;
    storage->container = container;
    storage->header = header;
    if (load_layout_and_extent(storage) == 0)
        return storage;
    storage_return(storage);
    return NULL;
}

void
storage_return(struct storage *storage)
{
    if (!storage || storage->type)
        return;
    chunk_index_close(storage->index);
    layout_release(&storage->layout);
    space_release(&storage->space);
    free(storage);
}
