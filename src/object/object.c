#include "object/object.h"

#include "base/spares.h"
#include "format/global_heap.h"
#include "format/link_store.h"
#include "object/attribute.h"
#include "object/datatype.h"
#include "object/external.h"
#include "object/file.h"
#include "object/lifetime.h"
#include "object/link_class.h"
#include "object/name_search.h"
#include "object/padding.h"
#include "object/reference.h"

struct object_hooks object_hooks;

static struct spares spare_handles;

static int
adjust_links(struct container *container, haddr_t committed, int change)
{
    return lifetime_adjust(shared_file_of(container), committed, change);
}

int
object_module_init(void)
{
    header_hooks = (struct header_hooks){adjust_links, attribute_discard_values};
    link_class_reset();
    return 0;
}

void
object_module_shutdown(void)
{
    header_hooks = (struct header_hooks){0};
}

struct shared_file *
shared_file_of(struct container *container)
{
    return (struct shared_file *)((char *)container - offsetof(struct shared_file, container));
}

int
file_objects_init(struct shared_file *shared)
{
    shared->objects = (struct file_objects){0};
    reference_describe_file(shared, &shared->objects.type_file);
    return 0;
}

int
file_objects_flush(struct file *file)
{
    int status = 0;
    MAP_EACH (slot, &file->shared->objects.open) {
        struct object *object = slot->value;
        if (object->kind->flush && object->kind->flush(object) < 0)
            status = -1;
    }
    return lifetime_catch_up(file) < 0 || global_heap_end_change(file_container(file)) < 0 ? -1 : status;
}

void
file_objects_release(struct shared_file *shared)
{
    struct file_objects *objects = &shared->objects;
    (void)external_cache_clear(shared);
    found_names_destroy(objects->names);
    type_cache_destroy(objects->types);
    padding_forget_all(shared);
    map_release(&objects->open);
    map_release(&objects->attributes);
    map_release(&objects->unlinked);
    free(objects->doomed.items);
    *objects = (struct file_objects){0};
}

const struct object_kind *
object_kind_at(struct file *file, haddr_t addr)
{
    const struct object_header *header = object_header_load(file_container(file), addr);
    if (!header)
        return NULL;
    if (link_store_is_in(header))
        return &group_kind;
    if (!object_header_has(header, MESSAGE_DATATYPE))
        return FAIL_NULL(OHDR, CANTINIT, "unable to determine the type of the object at address %" PRIuHADDR, addr);
    return object_header_has(header, MESSAGE_DATASPACE) ? &dataset_kind : &datatype_kind;
}

int
location_copy(const struct location *location, struct location *out)
{
    char *path = NULL;
    if (location->path)
        TRY_POINTER(path = string_duplicate(location->path));
    *out = (struct location){file_retain(location->file), location->addr, path, location->shown};
    return 0;
}

void
location_release(struct location *location)
{
    free(location->path);
    if (location->file)
        (void)file_drop(location->file);
    *location = (struct location){0};
}

/* Takes the location over if it succeeds. */
static struct handle *
handle_attach(struct location *at, struct object *object)
{
    struct handle *handle = spares_take(&spare_handles, sizeof *handle);
    if (!handle)
        return NULL;
    *handle = (struct handle){.at = *at, .object = object, .next = object->handles};
    *at = (struct location){0};
    if (handle->next)
        handle->next->previous = handle;
    object->handles = handle;
    return handle;
}

struct handle *
handle_adopt(struct location *at, struct object *object)
{
    struct shared_file *shared = at->file->shared;
    *object = (struct object){.kind = object->kind, .shared = shared, .addr = at->addr};
    struct handle *handle = map_put(&shared->objects.open, at->addr, object) < 0 ? NULL : handle_attach(at, object);
    if (!handle) {
        map_remove(&shared->objects.open, object->addr);
        object->kind->destroy(object);
        location_release(at);
    }
    return handle;
}

static void *
refuse_kind(const struct object_kind *kind)
{
    if (kind == &group_kind)
        return FAIL_NULL(SYM, BADTYPE, "not a group");
    return kind == &dataset_kind ? FAIL_NULL(DATASET, BADTYPE, "not a dataset")
                                 : FAIL_NULL(DATATYPE, BADTYPE, "not a named datatype");
}

struct handle *
handle_take(struct location *at, const struct object_kind *kind, hid_t access_id)
{
    struct object *object = map_get(&at->file->shared->objects.open, at->addr);
    const struct object_kind *found = object ? object->kind : object_kind_at(at->file, at->addr);
    if (!found)
        return NULL;
    if (kind && kind != found)
        return refuse_kind(kind);
    if (object)
        return handle_attach(at, object);
    object = found->load(at, access_id);
    store_settle(file_container(at->file)->store);
    if (!object)
        return NULL;
    object->kind = found;
    return handle_adopt(at, object);
}

struct handle *
handle_open(const struct location *at, const struct object_kind *kind, hid_t access_id)
{
    AUTO(location) own = {0};
    TRY_OR_NULL(location_copy(at, &own));
    return handle_take(&own, kind, access_id);
}

int
handle_close(struct handle *handle)
{
    struct object *object = handle->object;
    struct file *file = handle->at.file;
    bool is_last = !handle->next && !handle->previous;
    int status = is_last && object->kind->flush ? object->kind->flush(object) : 0;
    *(handle->previous ? &handle->previous->next : &object->handles) = handle->next;
    if (handle->next)
        handle->next->previous = handle->previous;
    free(handle->at.path);
    spares_give(&spare_handles, handle);
    if (!object->handles) {
        haddr_t addr = object->addr;
        map_remove(&object->shared->objects.open, addr);
        object->kind->destroy(object);
        if (lifetime_closed(file, addr) < 0)
            status = -1;
    }
    return file_drop(file) < 0 ? -1 : status;
}

int
handle_flush(struct handle *handle, hid_t id)
{
    struct file *file = handle->at.file;
    if (store_comm(file_container(file)->store))
        return FAIL(OHDR, UNSUPPORTED, "one object cannot be flushed in a parallel file: use H5Fflush");
    TRY(file_flush(file));
    const struct flush_callback *callback = &file->shared->fapl->flush_callback;
    if (callback->function && callback->function(id, callback->data) < 0)
        return FAIL(OHDR, CANTFLUSH, "object flush callback returns error");
    return 0;
}

int
handle_refresh(struct handle *handle)
{
    struct store *store = file_container(handle->at.file)->store;
    /* A writer's own view is the newest there is. */
    if (store_is_writable(store))
        return 0;
    name_search_invalidate();
    TRY(store_refresh(store));
    return handle->object->kind->refresh ? handle->object->kind->refresh(handle) : 0;
}

int
loan_init(struct loan *loan, const struct location *at, const struct object_kind *kind)
{
    *loan = (struct loan){0};
    struct handle *lent;
    TRY_POINTER(loan->handle = handle_open(at, kind, H5P_DEFAULT));
    TRY_POINTER(lent = handle_open(at, kind, H5P_DEFAULT));
    loan->id = object_hooks.register_handle(lent);
    return loan->id < 0 ? -1 : 0;
}

void
loan_release(struct loan *loan)
{
    if (id_entry(loan->id))
        (void)id_release(loan->id, ID_APPLICATION);
    if (loan->handle)
        (void)handle_close(loan->handle);
}
