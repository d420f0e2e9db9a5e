#include "object/attribute.h"

#include "format/global_heap.h"
#include "object/file.h"
#include "object/lifetime.h"
#include "object/padding.h"
#include "plist/dxpl.h"
#include "trace/recorder.h"
#include "type/element.h"

static struct attribute_handle *
first_open(const struct location *object)
{
    return map_get(&object->file->shared->objects.attributes, object->addr);
}

static void
attribute_free(struct attribute_handle *attribute)
{
    stored_type_release(&attribute->type);
    if (UNLIKELY(attribute->last_values || attribute->new_name)) {
        free(attribute->last_values);
        free(attribute->new_name);
    }
    free(attribute);
}

static struct attribute_handle *
open_handle(const struct location *object, const struct stored_attribute *stored, const struct stored_type *type)
{
    size_t name_nbytes = strlen(stored->name) + 1, path_nbytes = object->path ? strlen(object->path) + 1 : 0;
    struct attribute_handle *attribute =
        memory_allocate(1, sizeof *attribute + stored->space.nbytes + name_nbytes + path_nbytes);
    if (!attribute)
        return NULL;
    *attribute = (struct attribute_handle){.at = *object,
                                           .type = {type_retain(type->type), type->committed},
                                           .info = stored_attribute_info(stored),
                                           .spot = stored->spot,
                                           .next = first_open(object),
                                           .space_nbytes = stored->space.nbytes};
    char *texts = mempcpy(attribute->space, stored->space.bytes, stored->space.nbytes);
    attribute->name = memcpy(texts, stored->name, name_nbytes);
    if (object->path)
        attribute->at.path = memcpy(texts + name_nbytes, object->path, path_nbytes);
    if (map_put(&object->file->shared->objects.attributes, object->addr, attribute) < 0) {
        attribute_free(attribute);
        return NULL;
    }
    file_retain(object->file);
    if (attribute->next)
        attribute->next->previous = attribute;
    return attribute;
}

/* The size of the values follows from the size that the message states, which decoding replaces for some classes. */
static int
decode_type(struct file *file, const struct stored_attribute *stored, struct stored_type *out)
{
    TRY(stored_type_decode(file, &stored->type, out));
    if (!out->type->nbytes || load_uint(stored->type.bytes + 4, 4) != out->type->nbytes)
        return FAIL(ATTR, BADVALUE, "the size of attribute '%s' does not fit its datatype", stored->name);
    return 0;
}

struct attribute_handle *
attribute_open(const struct location *object, const struct stored_attribute *stored)
{
    AUTO(stored_type) type = {0};
    TRY_OR_NULL(decode_type(object->file, stored, &type));
    return open_handle(object, stored, &type);
}

int
attribute_close(struct attribute_handle *attribute)
{
    struct file *file = attribute->at.file;
    struct map *open = &file->shared->objects.attributes;
    haddr_t addr = attribute->at.addr;
    int status = 0;
    if (attribute->next)
        attribute->next->previous = attribute->previous;
    if (attribute->previous) {
        attribute->previous->next = attribute->next;
    } else if (attribute->next) {
        map_probe(open, addr)->value = attribute->next;
    } else {
        map_remove(open, addr);
        status = lifetime_closed(file, addr);
    }
    attribute_free(attribute);
    return file_drop(file) < 0 ? -1 : status;
}

int
attribute_find(const struct location *object, const char *name, struct stored_attribute *out)
{
    if (!name)
        return FAIL(ARGS, BADVALUE, "no attribute name given");
    int found = attribute_store_find(file_container(object->file), object->addr, name, out);
    return found ? MIN(found, 0) : FAIL(ATTR, NOTFOUND, "can't locate attribute: '%s'", name);
}

int
attribute_value_init(struct attribute_value *value, const struct location *object, const char *name)
{
    value->type.type = NULL;
    value->elements = NULL;
    space_init_null(&value->space);
    struct stored_attribute stored;
    TRY(attribute_find(object, name, &stored));
    TRY(decode_type(object->file, &stored, &value->type));
    struct cursor in = cursor_over(stored.space.bytes, stored.space.nbytes, file_container(object->file)->encoding);
    TRY(extent_decode(&in, &value->space));
    TRY_POINTER(value->elements = memory_duplicate(stored.values, stored.values_nbytes));
    return 0;
}

void
attribute_value_release(struct attribute_value *value)
{
    stored_type_release(&value->type);
    free(value->elements);
    space_release(&value->space);
}

/* The stored attribute's messages stay in the two encoders. */
static int
insert_encoded(const struct location *object, const struct stored_type *type, const struct space *space,
               struct encoder *type_bytes, struct encoder *space_bytes, struct stored_attribute *stored)
{
    if (multiply_overflows(space->nelements, type->type->nbytes, &stored->values_nbytes))
        return FAIL(ATTR, OVERFLOW, "the attribute's size overflows");
    TRY(stored_type_encode(file_container(object->file), type, type_bytes, &stored->type));
    TRY(extent_encode(space, space_bytes));
    TRY(encoder_check(space_bytes));
    stored->space = message_from(MESSAGE_DATASPACE, 0, space_bytes);
    return attribute_store_insert(file_container(object->file), object->addr, stored);
}

int
attribute_insert(const struct location *object, const struct stored_type *type, const struct space *space,
                 struct stored_attribute *stored)
{
    GROWING_ENCODER(type_bytes, file_container(object->file)->encoding);
    GROWING_ENCODER(space_bytes, file_container(object->file)->encoding);
    TRY(insert_encoded(object, type, space, &type_bytes, &space_bytes, stored));
    return padding_note(object, stored->name, type->type, stored->values, stored->values_nbytes);
}

struct attribute_handle *
attribute_create(const struct location *object, const char *name, hid_t type_id, const struct space *space,
                 H5T_cset_t cset)
{
    struct container *container = file_container(object->file);
    if (!name || !*name)
        return FAIL_NULL(ARGS, BADVALUE, "no attribute name given");
    if (space->class == H5S_NO_CLASS || (space->class == H5S_SIMPLE && !space->rank))
        return FAIL_NULL(ATTR, BADVALUE, "dataspace extent has not been set");
    AUTO(stored_type) type = {0};
    TRY_OR_NULL(store_check_writable(container->store));
    TRY_OR_NULL(stored_type_from_id(object->file, type_id, &type));
    GROWING_ENCODER(type_bytes, container->encoding);
    GROWING_ENCODER(space_bytes, container->encoding);
    struct stored_attribute stored = {.name = name, .cset = cset};
    int status = insert_encoded(object, &type, space, &type_bytes, &space_bytes, &stored);
    TRY_OR_NULL(lifetime_end_change(object->file, status));
    stored.space = message_from(MESSAGE_DATASPACE, 0, &space_bytes);
    return open_handle(object, &stored, &type);
}

struct space *
attribute_space(const struct attribute_handle *attribute)
{
    struct cursor in =
        cursor_over(attribute->space, attribute->space_nbytes, file_container(attribute->at.file)->encoding);
    struct space *space = space_create();
    if (space && extent_decode(&in, space) < 0)
        space_destroy(TAKE(space));
    return space;
}

/* Valid until the file changes or the store settles. */
static const void *
current_values(const struct attribute_handle *attribute)
{
    if (attribute->is_deleted)
        return attribute->last_values ? attribute->last_values
                                      : FAIL_NULL(ATTR, NOTFOUND, "attribute '%s' has been deleted", attribute->name);
    const void *known = attribute_spot_values(file_container(attribute->at.file), &attribute->spot);
    if (known)
        return known;
    struct stored_attribute stored;
    TRY_OR_NULL(attribute_find(&attribute->at, attribute->name, &stored));
    if (stored.values_nbytes != attribute->info.data_size)
        return FAIL_NULL(ATTR, BADVALUE, "attribute '%s' has changed its size since it was opened", attribute->name);
    return stored.values;
}

static void
conversion_drop_indirect(struct conversion **conversion)
{
    if (*conversion)
        conversion_drop(*conversion);
}

#define AUTO_CONVERSION __attribute__((cleanup(conversion_drop_indirect)))

/* Leaves *out NULL if the bytes are copied as they are. */
static inline int
find_conversion(const struct type *source, const struct type *target, struct conversion **out)
{
    if (conversion_is_needless(source, target))
        return 0;
    TRY_POINTER(*out = conversion_find(source, target));
    if ((*out)->is_identity)
        conversion_drop(TAKE(*out));
    return 0;
}

static int
convert(const struct attribute_handle *attribute, const struct conversion *conversion, const struct type_file *file,
        hid_t dxpl_id, const void *source, void *target)
{
    const struct dxpl *dxpl;
    TRY_POINTER(dxpl = dxpl_from_id(dxpl_id));
    struct conversion_context context = dxpl_conversion_context(dxpl, dxpl_id);
    context.source_file = context.target_file = file;
    return conversion_run(conversion, &context, source, target,
                          attribute->info.data_size / attribute->type.type->nbytes);
}

int
attribute_read(const struct attribute_handle *attribute, const struct type *type, void *out, hid_t dxpl_id)
{
    size_t nbytes = attribute->info.data_size;
    if (!nbytes)
        return 0;
    AUTO_CONVERSION struct conversion *conversion = NULL;
    const void *values;
    TRY(find_conversion(attribute->type.type, type, &conversion));
    TRY_POINTER(values = current_values(attribute));
    RECORD_BYTES(nbytes);
    struct shared_file *shared = attribute->at.file->shared;
    int status = 0;
    if (!conversion) {
        memcpy(out, values, nbytes);
    } else {
        /* Converting may run foreign code, across which no block may be held. */
        AUTO_FREE void *stored = memory_duplicate(values, nbytes);
        status = stored ? convert(attribute, conversion, &shared->objects.type_file, dxpl_id, stored, out) : -1;
    }
    store_settle(shared->container.store);
    return status;
}

/* The blobs that one write makes and replaces. Whichever set ends up unused is discarded, once that is known. */
struct blob_changes {
    struct container *container;
    struct buffer made, replaced;
};

static void
blob_changes_release(struct blob_changes *changes)
{
    buffer_release(&changes->made);
    buffer_release(&changes->replaced);
}

static int
put_noted(void *data, const void *bytes, size_t nbytes, uint8_t *id)
{
    struct blob_changes *changes = data;
    TRY(global_heap_put(changes->container, bytes, nbytes, id));
    return buffer_append(&changes->made, id, blob_id_nbytes(changes->container->encoding));
}

static int
get_blob(void *data, const uint8_t *id, struct buffer *out)
{
    return global_heap_get(((struct blob_changes *)data)->container, id, out);
}

static int
discard_later(void *data, const uint8_t *id)
{
    struct blob_changes *changes = data;
    return buffer_append(&changes->replaced, id, blob_id_nbytes(changes->container->encoding));
}

static int
write_stored(const struct attribute_handle *attribute, const void *stored)
{
    size_t nbytes = attribute->info.data_size;
    TRY(padding_note(&attribute->at, attribute->name, attribute->type.type, stored, nbytes));
    return attribute_store_write(file_container(attribute->at.file), attribute->at.addr, attribute->name,
                                 &attribute->spot, stored, nbytes);
}

static int
write_converted(const struct attribute_handle *attribute, const struct conversion *conversion, const void *values,
                hid_t dxpl_id)
{
    struct shared_file *shared = attribute->at.file->shared;
    size_t nbytes = attribute->info.data_size;
    AUTO_FREE void *stored = memory_allocate(nbytes, 1);
    TRY_POINTER(stored);
    if (conversion->needs_background) {
        const void *old;
        TRY_POINTER(old = current_values(attribute));
        memcpy(stored, old, nbytes);
    }
    AUTO(blob_changes) changes = {.container = &shared->container};
    struct type_file file = shared->objects.type_file;
    file.blobs = &changes;
    file.blob_put = put_noted;
    file.blob_get = get_blob;
    file.blob_discard = discard_later;
    int status = convert(attribute, conversion, &file, dxpl_id, values, stored);
    if (status == 0)
        status =
            padding_clear_in_sequences(shared, attribute->type.type, stored, nbytes / attribute->type.type->nbytes);
    if (status == 0)
        status = write_stored(attribute, stored);
    const struct buffer *unused = status == 0 ? &changes.replaced : &changes.made;
    for (size_t at = 0; at < unused->nbytes; at += blob_id_nbytes(shared->container.encoding))
        TRY(global_heap_discard(&shared->container, unused->bytes + at));
    return status;
}

int
attribute_write(const struct attribute_handle *attribute, const struct type *type, const void *values, hid_t dxpl_id)
{
    struct container *container = file_container(attribute->at.file);
    size_t nbytes = attribute->info.data_size;
    TRY(store_check_writable(container->store));
    if (attribute->is_deleted)
        return FAIL(ATTR, NOTFOUND, "attribute '%s' has been deleted", attribute->name);
    if (!nbytes)
        return 0;
    AUTO_CONVERSION struct conversion *conversion = NULL;
    TRY(find_conversion(type, attribute->type.type, &conversion));
    RECORD_BYTES(nbytes);
    int status = conversion ? write_converted(attribute, conversion, values, dxpl_id) : write_stored(attribute, values);
    return lifetime_end_change(attribute->at.file, status);
}

int
attribute_discard_values(struct container *container, const struct stored_attribute *stored)
{
    struct shared_file *shared = shared_file_of(container);
    size_t depth = error_depth();
    AUTO(stored_type) type = {0};
    if (decode_type(shared->handles, stored, &type) == 0 && type.type->has_blobs) {
        AUTO_FREE void *values = memory_duplicate(stored->values, stored->values_nbytes);
        if (values)
            (void)type_discard_blobs(type.type, &shared->objects.type_file, values,
                                     stored->values_nbytes / type.type->nbytes);
    }
    /* Values that cannot be understood only keep their space. */
    TRY(store_check_writable(container->store));
    error_rewind(depth);
    return 0;
}

static bool
is_named(const struct attribute_handle *attribute, const char *name)
{
    return !attribute->is_deleted && strcmp(attribute->name, name) == 0;
}

int
attribute_delete(const struct location *object, const char *name)
{
    struct container *container = file_container(object->file);
    TRY(store_check_writable(container->store));
    for (struct attribute_handle *open = first_open(object); open; open = open->next) {
        if (is_named(open, name) && open->info.data_size && !open->type.type->has_blobs) {
            const void *values;
            TRY_POINTER(values = current_values(open));
            free(open->last_values);
            TRY_POINTER(open->last_values = memory_duplicate(values, open->info.data_size));
        }
    }
    int status = attribute_store_remove(container, object->addr, name);
    if (status == 0)
        padding_forget(object, name);
    for (struct attribute_handle *open = first_open(object); open && status == 0; open = open->next) {
        if (is_named(open, name)) {
            open->is_deleted = true;
            open->type.committed = HADDR_UNDEF;
        }
    }
    return lifetime_end_change(object->file, status);
}

int
attribute_rename(const struct location *object, const char *name, const char *new_name)
{
    struct container *container = file_container(object->file);
    TRY(store_check_writable(container->store));
    int status = attribute_store_rename(container, object->addr, name, new_name);
    if (status == 0)
        status = padding_note_rename(object, name, new_name);
    for (struct attribute_handle *open = first_open(object); open && status == 0; open = open->next) {
        if (is_named(open, name)) {
            char *copy;
            TRY_POINTER(copy = string_duplicate(new_name));
            free(open->new_name);
            open->name = open->new_name = copy;
        }
    }
    return lifetime_end_change(object->file, status);
}
