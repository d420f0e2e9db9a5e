/*
 * Identifiers: the numbers by which programs hold objects.
 *
 * An ID is its type in the top byte, a serial number, and a slot in the type's table. So a lookup is one array access,
 * a closed ID stays invalid, and IDs of one type sort by age. References held by the application count apart from
 * the library's; the object is closed when both are gone.
 */
#ifndef BASE_ID_H
#define BASE_ID_H

#include "base/base.h"

enum {
    ID_TYPE_SHIFT = 56,
    ID_SLOT_NBITS = 24,
    ID_MAX_TYPES = 128
};

enum id_holder {
    ID_LIBRARY,
    ID_APPLICATION
};

struct id_entry {
    hid_t id; /* 0 while the slot is free */
    void *object;
    uint32_t count; /* all references; while the slot is free, the next free slot plus one */
    uint32_t application_count;
    struct id_future *future; /* set until a future object has been realised */
};

struct id_future {
    H5I_future_realize_func_t realize;
    H5I_future_discard_func_t discard;
};

struct id_table {
    VECTOR(struct id_entry) entries;
    size_t live_count;
    uint32_t serial, first_free;
    unsigned type_count; /* references to the type itself; 0 if it does not exist */
    H5I_free_t close;
};

extern struct id_table id_tables[ID_MAX_TYPES];

/* The entry of a live ID, or NULL. Valid until the next registration. */
static inline struct id_entry *
id_entry(hid_t id)
{
    if (id <= 0)
        return NULL;
    const struct id_table *table = &id_tables[id >> ID_TYPE_SHIFT];
    size_t slot = (size_t)id & ((1u << ID_SLOT_NBITS) - 1);
    return slot < table->entries.count && table->entries.items[slot].id == id ? &table->entries.items[slot] : NULL;
}

/* The type that the number claims, live or not. */
static inline H5I_type_t
id_type(hid_t id)
{
    return id > 0 && id_tables[id >> ID_TYPE_SHIFT].type_count ? (H5I_type_t)(id >> ID_TYPE_SHIFT) : H5I_BADID;
}

void *id_realize(hid_t id);

/* The object of a live ID of this type; otherwise NULL, and no error is pushed. */
static inline void *
id_object(hid_t id, H5I_type_t type)
{
    const struct id_entry *entry = id >> ID_TYPE_SHIFT == type ? id_entry(id) : NULL;
    if (!entry)
        return NULL;
    return UNLIKELY(entry->future) ? id_realize(id) : entry->object;
}

/* close may be NULL. If it fails, the ID stays valid unless close has removed it itself. */
void id_type_create(H5I_type_t type, H5I_free_t close);
/* Closes the IDs that have one reference, or with force all of them, oldest first. */
int id_type_clear(H5I_type_t type, bool force);
void id_type_destroy(H5I_type_t type);

/* A new ID with one reference. On failure the caller still owns the object. */
hid_t id_register(H5I_type_t type, void *object, enum id_holder holder);
/* Both return the holder's remaining count (for the library, that of all references), or -1. */
int id_retain(hid_t id, enum id_holder holder);
int id_release(hid_t id, enum id_holder holder);
/* As id_release, and hands close a place for a connector's request. */
int id_release_async(hid_t id, enum id_holder holder, void **request);
/* Ends the ID without closing its object, which is returned. */
void *id_remove(hid_t id);

/* Keeps a live ID's object open while a callback or another thread may close the ID. Both ignore an ID that is not
 * live. */
static inline bool
id_pin(hid_t id)
{
    struct id_entry *entry = id_entry(id);
    if (entry)
        entry->count++;
    return entry;
}

static inline void
id_unpin(hid_t id)
{
    struct id_entry *entry = id_entry(id);
    if (entry && entry->count > 1)
        entry->count--;
    else if (entry)
        id_release(id, ID_LIBRARY);
}

/* A snapshot, oldest first, so that a loop over it may close and open IDs. */
struct id_list {
    hid_t *ids;
    size_t count;
};

/* ID_APPLICATION lists only the IDs that the application holds. */
int id_list_init(struct id_list *list, H5I_type_t type, enum id_holder holder);
void id_list_release(struct id_list *list);

#endif
