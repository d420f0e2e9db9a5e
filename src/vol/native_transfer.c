/* The native connector's dataset read and write: IDs become the entries of one transfer. */
#include "vol/native_transfer.h"

#include "object/virtual.h"
#include "space/selection.h"
#include "vol/native.h"

enum {
    FEW_ENTRIES = 4
};

/* What an entry holds on to while other threads or callbacks may close its IDs. */
struct holding {
    struct held_space {
        hid_t id;
        struct space *copy;
    } file, memory;
};

static void
held_space_release(const struct held_space *held)
{
    id_unpin(held->id);
    if (held->copy)
        space_destroy(held->copy);
}

struct entries {
    struct transfer_entry *items, few_items[FEW_ENTRIES];
    struct holding *holdings, few_holdings[FEW_ENTRIES];
    size_t count;
};

static void
entries_release(struct entries *entries)
{
    for (size_t i = 0; i < entries->count; i++) {
        type_drop((struct type *)entries->items[i].memory_type);
        held_space_release(&entries->holdings[i].file);
        held_space_release(&entries->holdings[i].memory);
    }
    if (entries->items != entries->few_items) {
        free(entries->items);
        free(entries->holdings);
    }
}

static inline const struct space *
hold_space(hid_t id, struct held_space *held)
{
    const struct space *space = space_from_id(id);
    /* Stock does not let a lone point carry. */
    if (space && UNLIKELY(space->kind == SELECTION_POINTS) && space->nselected > 1 && selection_needs_carry(space))
        return held->copy = selection_carry(space);
    if (space && id_pin(id))
        held->id = id;
    return space;
}

static const struct space *
selection_from_list(const struct storage *storage, hid_t dxpl_id, struct held_space *held)
{
    const struct dxpl *dxpl = dxpl_from_id(dxpl_id);
    if (!dxpl)
        return NULL;
    if (!dxpl->selection)
        return FAIL_NULL(ARGS, BADVALUE, "H5S_PLIST needs a selection in the transfer list");
    held->copy = space_copy(&storage->space);
    return held->copy && selection_copy(held->copy, dxpl->selection) == 0 ? held->copy : NULL;
}

static int
resolve(struct transfer_entry *entry, struct holding *holding, hid_t type_id, hid_t memory_space_id,
        hid_t file_space_id, hid_t dxpl_id)
{
    const struct type *type = type_from_id(type_id);
    TRY_POINTER(type);
    entry->memory_type = type_retain(type);
    if (file_space_id == H5S_BLOCK)
        return FAIL(ARGS, BADVALUE, "H5S_BLOCK cannot stand for a file dataspace");
    if (memory_space_id == H5S_PLIST)
        return FAIL(ARGS, BADVALUE, "H5S_PLIST cannot stand for a memory dataspace");
    if (file_space_id == H5S_ALL)
        entry->file_space = &entry->storage->space;
    else if (file_space_id == H5S_PLIST)
        TRY_POINTER(entry->file_space = selection_from_list(entry->storage, dxpl_id, &holding->file));
    else
        TRY_POINTER(entry->file_space = hold_space(file_space_id, &holding->file));
    if (memory_space_id == H5S_ALL)
        entry->memory_space = entry->file_space;
    else if (memory_space_id != H5S_BLOCK)
        TRY_POINTER(entry->memory_space = hold_space(memory_space_id, &holding->memory));
    return 0;
}

static int
expand_virtual(enum transfer_direction direction, const struct transfer_entry *entry, hid_t dxpl_id)
{
    return virtual_transfer((struct dataset *)((char *)entry->storage - offsetof(struct dataset, storage)), direction,
                            entry, dxpl_id);
}

/* Lists the datasets. Those that are NULL have been refused already. */
static inline int
entries_init(struct entries *entries, size_t count, void *const datasets[])
{
    entries->count = 0;
    entries->items = count > FEW_ENTRIES ? memory_allocate(count, sizeof *entries->items) : entries->few_items;
    entries->holdings = count > FEW_ENTRIES ? memory_allocate(count, sizeof *entries->holdings) : entries->few_holdings;
    if (!entries->items || !entries->holdings)
        return -1;
    for (; entries->count < count; entries->count++) {
        const struct handle *handle = datasets[entries->count];
        entries->holdings[entries->count] = (struct holding){0};
        entries->items[entries->count] =
            handle ? (struct transfer_entry){.storage = &((struct dataset *)handle->object)->storage,
                                             .name = handle->at.path,
                                             .mark = handle->mark}
                   : (struct transfer_entry){0};
    }
    return 0;
}

static int
run(enum transfer_direction direction, size_t count, void *datasets[], const hid_t type_ids[],
    const hid_t memory_space_ids[], const hid_t file_space_ids[], hid_t dxpl_id, void *const buffers[])
{
    AUTO(entries) entries;
    int status = entries_init(&entries, count, datasets);
    for (size_t i = 0; i < entries.count && status == 0; i++) {
        struct transfer_entry *entry = &entries.items[i];
        entry->buffer = buffers[i];
        if (resolve(entry, &entries.holdings[i], type_ids[i], memory_space_ids[i], file_space_ids[i], dxpl_id) < 0)
            status = transfer_blame_entry(i, count, entry->name);
    }
    return transfer_run(
        &(struct transfer_request){direction, entries.items, entries.count, dxpl_id, status < 0, expand_virtual});
}

herr_t
native_dataset_read(size_t count, void *datasets[], hid_t memory_type_ids[], hid_t memory_space_ids[],
                    hid_t file_space_ids[], hid_t dxpl_id, void *buffers[], void **request UNUSED)
{
    return run(TRANSFER_READ, count, datasets, memory_type_ids, memory_space_ids, file_space_ids, dxpl_id, buffers);
}

herr_t
native_dataset_write(size_t count, void *datasets[], hid_t memory_type_ids[], hid_t memory_space_ids[],
                     hid_t file_space_ids[], hid_t dxpl_id, const void *buffers[], void **request UNUSED)
{
    return run(TRANSFER_WRITE, count, datasets, memory_type_ids, memory_space_ids, file_space_ids, dxpl_id,
               (void *const *)buffers);
}

int
native_transfer_abstain(bool is_write, size_t count, void *const datasets[], hid_t dxpl_id, bool is_refused)
{
    AUTO(entries) entries;
    is_refused |= entries_init(&entries, count, datasets) < 0;
    return transfer_run(&(struct transfer_request){is_write ? TRANSFER_WRITE : TRANSFER_READ, entries.items,
                                                   entries.count, dxpl_id, is_refused, NULL});
}
