#include "object/lifetime.h"

#include <limits.h>

#include "base/shortage.h"
#include "format/global_heap.h"
#include "format/object_header.h"
#include "object/file.h"
#include "object/padding.h"

/* Marks an unlinked object whose deletion has begun, which must not begin again even if a damaged file leads back to
 * it. */
static char deletion_begun;

bool
lifetime_is_unlinked(const struct shared_file *shared, haddr_t addr)
{
    return map_get(&shared->objects.unlinked, addr) != NULL;
}

int
lifetime_mark_unlinked(struct shared_file *shared, haddr_t addr)
{
    TRY(VECTOR_PUSH(&shared->objects.doomed, addr));
    return map_put(&shared->objects.unlinked, addr, shared);
}

int
lifetime_links(struct shared_file *shared, haddr_t addr, unsigned *out)
{
    *out = 0;
    if (lifetime_is_unlinked(shared, addr))
        return 0;
    struct object_header *header = object_header_load(&shared->container, addr);
    return header ? object_header_links(header, out) : -1;
}

int
lifetime_adjust(struct shared_file *shared, haddr_t addr, int change)
{
    if (lifetime_is_unlinked(shared, addr)) {
        if (change < 0)
            return FAIL(OHDR, BADRANGE, "link count would be negative");
        if (map_get(&shared->objects.unlinked, addr) == &deletion_begun)
            return FAIL(OHDR, LINKCOUNT, "the object has been deleted");
        map_remove(&shared->objects.unlinked, addr);
        return 0;
    }
    struct object_header *header;
    unsigned count;
    TRY_POINTER(header = object_header_load(&shared->container, addr));
    TRY(object_header_links(header, &count));
    if (change > 0)
        return count < INT_MAX ? object_header_set_links(header, count + 1)
                               : FAIL(OHDR, LINKCOUNT, "the object has too many links");
    if (count > 1)
        return object_header_set_links(header, count - 1);
    if (addr == shared->container.root)
        return FAIL(OHDR, LINKCOUNT, "the root group cannot lose its last link");
    return lifetime_mark_unlinked(shared, addr);
}

int
object_discard(struct file *file, haddr_t addr)
{
    const struct object_kind *kind;
    TRY_POINTER(kind = object_kind_at(file, addr));
    padding_forget_object(file->shared, addr);
    if (kind->erase)
        TRY(kind->erase(file, addr));
    struct object_header *header = object_header_load(file_container(file), addr);
    return header ? object_header_delete(header) : -1;
}

int
lifetime_forgive(struct file *file, size_t depth)
{
    struct store *store = file_container(file)->store;
    if (shortage_since(depth))
        store_poison(store);
    TRY(store_check_writable(store));
    error_rewind(depth);
    return 0;
}

static bool
is_open_here(const struct file_objects *objects, haddr_t addr)
{
    return map_get(&objects->open, addr) || map_get(&objects->attributes, addr);
}

static int
delete_doomed(struct file *file)
{
    struct file_objects *objects = &file->shared->objects;
    struct store *store = file_container(file)->store;
    while (objects->doomed.count) {
        haddr_t addr = objects->doomed.items[--objects->doomed.count];
        const void *state = map_get(&objects->unlinked, addr);
        if (!state || state == &deletion_begun)
            continue;
        uint64_t is_open = is_open_here(objects, addr);
        TRY(comm_reduce(store_comm(store), COMM_OR, &is_open, 1));
        if (is_open)
            continue;
        TRY(store_check_writable(store));
        map_probe(&objects->unlinked, addr)->value = &deletion_begun;
        size_t depth = error_depth();
        if (object_discard(file, addr) == 0) {
            map_remove(&objects->unlinked, addr);
        } else {
            /* Nothing leads to the object any more, so one that cannot be understood only keeps its space. */
            TRY(lifetime_forgive(file, depth));
        }
        store_settle(store);
    }
    return 0;
}

int
lifetime_end_change(struct file *file, int status)
{
    struct store *store = file_container(file)->store;
    if (status < 0 && !store_is_writable(store))
        return status;
    /* The other ranks have had the memory, so they have made the change and will not join in undoing it. */
    if (status < 0 && comm_size(store_comm(store)) > 1 && shortage_since(0)) {
        store_poison(store);
        return status;
    }
    if (file->shared->objects.doomed.count)
        TRY(delete_doomed(file));
    TRY(global_heap_end_change(file_container(file)));
    return status;
}

int
lifetime_closed(struct file *file, haddr_t addr)
{
    struct store *store = file_container(file)->store;
    if (LIKELY(!lifetime_is_unlinked(file->shared, addr)) || store_comm(store) || !store_is_writable(store))
        return 0;
    size_t depth = error_depth();
    if (VECTOR_PUSH(&file->shared->objects.doomed, addr) < 0)
        return lifetime_forgive(file, depth);
    return lifetime_end_change(file, 0);
}

static int
compare_addresses(const void *a, const void *b)
{
    return COMPARE(*(const haddr_t *)a, *(const haddr_t *)b);
}

int
lifetime_catch_up(struct file *file)
{
    struct file_objects *objects = &file->shared->objects;
    if (!objects->unlinked.count || !store_comm(file_container(file)->store))
        return 0;
    MAP_EACH (slot, &objects->unlinked) {
        TRY(VECTOR_PUSH(&objects->doomed, slot->key));
    }
    qsort(objects->doomed.items, objects->doomed.count, sizeof(haddr_t), compare_addresses);
    /* The file may be closing, and what deleting opens and closes must not start that anew. */
    file->references++;
    int status = delete_doomed(file);
    file->references--;
    return status;
}
