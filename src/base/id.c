#include "base/id.h"

struct id_table id_tables[ID_MAX_TYPES];

void
id_type_create(H5I_type_t type, H5I_free_t close)
{
    id_tables[type].close = close;
    id_tables[type].type_count = 1;
}

hid_t
id_register(H5I_type_t type, void *object, enum id_holder holder)
{
    if (type <= 0 || (int)type >= ID_MAX_TYPES || !id_tables[type].type_count)
        return FAIL(ID, BADGROUP, "there is no ID type %d", (int)type);
    struct id_table *table = &id_tables[type];
    size_t slot = table->first_free ? table->first_free - 1 : table->entries.count;
    if (table->first_free)
        table->first_free = table->entries.items[slot].count;
    else if (slot >> ID_SLOT_NBITS)
        return FAIL(ID, NOIDS, "more than %zu IDs of one type are open", slot);
    else
        TRY(VECTOR_PUSH(&table->entries, (struct id_entry){0}));
    hid_t id = (hid_t)type << ID_TYPE_SHIFT | (hid_t)table->serial++ << ID_SLOT_NBITS | (hid_t)slot;
    table->entries.items[slot] = (struct id_entry){id, object, 1, holder == ID_APPLICATION, NULL};
    table->live_count++;
    return id;
}

void *
id_remove(hid_t id)
{
    struct id_entry *entry = id_entry(id);
    if (!entry)
        return NULL;
    struct id_table *table = &id_tables[id >> ID_TYPE_SHIFT];
    void *object = entry->object;
    free(entry->future);
    *entry = (struct id_entry){.count = table->first_free};
    table->first_free = (uint32_t)(entry - table->entries.items) + 1;
    table->live_count--;
    return object;
}

void *
id_realize(hid_t id)
{
    const struct id_future future = *id_entry(id)->future;
    void *placeholder = id_entry(id)->object;
    hid_t actual = H5I_INVALID_HID;
    if (future.realize(placeholder, &actual) < 0 || !id_entry(actual) || id_type(actual) != id_type(id))
        return NULL;
    void *object = id_remove(actual);
    struct id_entry *entry = id_entry(id);
    if (!entry)
        return NULL;
    entry->object = object;
    free(TAKE(entry->future));
    return future.discard(placeholder) < 0 ? NULL : object;
}

static int
not_live(hid_t id)
{
    return FAIL(ID, BADID, "%" PRId64 " is not an open ID", id);
}

int
id_retain(hid_t id, enum id_holder holder)
{
    struct id_entry *entry = id_entry(id);
    if (!entry)
        return not_live(id);
    entry->count++;
    return (int)(holder == ID_APPLICATION ? ++entry->application_count : entry->count);
}

static int
entry_close(const struct id_entry *entry, void **request)
{
    H5I_free_t close = id_tables[entry->id >> ID_TYPE_SHIFT].close;
    if (entry->future)
        return entry->future->discard(entry->object);
    return close ? close(entry->object, request) : 0;
}

int
id_release_async(hid_t id, enum id_holder holder, void **request)
{
    struct id_entry *entry = id_entry(id);
    if (!entry || (holder == ID_APPLICATION && !entry->application_count))
        return not_live(id);
    if (entry->count > 1) {
        entry->count--;
        return (int)(holder == ID_APPLICATION ? --entry->application_count : entry->count);
    }
    TRY(entry_close(entry, request));
    id_remove(id);
    return 0;
}

int
id_release(hid_t id, enum id_holder holder)
{
    return id_release_async(id, holder, NULL);
}

static int
compare_ids(const void *a, const void *b)
{
    return COMPARE(*(const hid_t *)a, *(const hid_t *)b);
}

int
id_list_init(struct id_list *list, H5I_type_t type, enum id_holder holder)
{
    const struct id_table *table = &id_tables[type];
    list->count = 0;
    TRY_POINTER(list->ids = memory_allocate(table->live_count, sizeof *list->ids));
    VECTOR_EACH (entry, &table->entries)
        if (entry->id && (holder == ID_LIBRARY || entry->application_count))
            list->ids[list->count++] = entry->id;
    qsort(list->ids, list->count, sizeof *list->ids, compare_ids);
    return 0;
}

void
id_list_release(struct id_list *list)
{
    free(TAKE(list->ids));
}

int
id_type_clear(H5I_type_t type, bool force)
{
    AUTO(id_list) list = {0};
    const struct id_table *table = &id_tables[type];
    size_t depth = error_depth();
    /* Without memory for the list, the IDs are closed in any order. */
    bool is_listed = id_list_init(&list, type, ID_LIBRARY) == 0;
    error_rewind(depth);
    for (size_t i = 0; i < (is_listed ? list.count : table->entries.count); i++) {
        hid_t id = is_listed ? list.ids[i] : table->entries.items[i].id;
        const struct id_entry *entry = id ? id_entry(id) : NULL;
        if (entry && (force || entry->count <= 1) && (entry_close(entry, NULL) >= 0 || force))
            id_remove(id);
    }
    return 0;
}

void
id_type_destroy(H5I_type_t type)
{
    struct id_table *table = &id_tables[type];
    id_type_clear(type, true);
    free(table->entries.items);
    *table = (struct id_table){.serial = table->serial};
}
