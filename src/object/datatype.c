#include "object/datatype.h"

#include "object/copy.h"
#include "object/file.h"
#include "object/path.h"
#include "type/handle.h"

enum {
    TYPE_CACHE_NSLOTS = 32,
    TYPE_CACHE_MAX_NBYTES = 4096
};

/* Most objects of a file have one of a few types, so a decoded type is kept under its message's bytes, and the message
 * of the last encoded one is kept too, as is the file's form of the last type that has two. */
struct type_cache {
    struct cached_type {
        struct buffer message;
        struct type *type;
    } slots[TYPE_CACHE_NSLOTS], last_encoded;
    struct encoding last_encoding;
    struct type *last_given, *last_in_file;
};

static void
cached_type_release(struct cached_type *cached)
{
    buffer_release(&cached->message);
    type_drop(cached->type);
}

static int
cached_type_set(struct cached_type *cached, const struct type *type, const uint8_t *message, size_t nbytes)
{
    if (nbytes > TYPE_CACHE_MAX_NBYTES)
        return 0;
    type_drop(TAKE(cached->type));
    cached->message.nbytes = 0;
    TRY(buffer_append(&cached->message, message, nbytes));
    cached->type = type_retain(type);
    return 0;
}

static struct type_cache *
type_cache_of(struct shared_file *shared)
{
    if (!shared->objects.types)
        shared->objects.types = memory_zeroed(1, sizeof(struct type_cache));
    return shared->objects.types;
}

void
type_cache_destroy(struct type_cache *cache)
{
    if (!cache)
        return;
    for (size_t i = 0; i < TYPE_CACHE_NSLOTS; i++)
        cached_type_release(&cache->slots[i]);
    cached_type_release(&cache->last_encoded);
    type_drop(cache->last_given);
    type_drop(cache->last_in_file);
    free(cache);
}

int
stored_type_decode(struct file *file, const struct message *message, struct stored_type *out)
{
    struct type_cache *cache = type_cache_of(file->shared);
    *out = (struct stored_type){.committed = message->committed ? message->committed : HADDR_UNDEF};
    TRY_POINTER(cache);
    /* The first eight bytes hold the class, its flags and the size. */
    const uint64_t hash = (load_uint(message->bytes, MIN(message->nbytes, 8)) + message->nbytes) * 0x9e3779b97f4a7c15u;
    struct cached_type *slot = &cache->slots[hash / (UINT64_MAX / TYPE_CACHE_NSLOTS + 1)];
    if (slot->type && slot->message.nbytes == message->nbytes &&
        memcmp(slot->message.bytes, message->bytes, message->nbytes) == 0) {
        out->type = type_retain(slot->type);
        return 0;
    }
    struct cursor in = cursor_over(message->bytes, message->nbytes, file_container(file)->encoding);
    AUTO_TYPE struct type *type = type_decode(&in);
    TRY_POINTER(type);
    TRY(cached_type_set(slot, type, message->bytes, message->nbytes));
    out->type = TAKE(type);
    return 0;
}

int
stored_type_read(struct file *file, haddr_t header_addr, struct stored_type *out)
{
    struct object_header *header;
    struct message message;
    int found;
    TRY_POINTER(header = object_header_load(file_container(file), header_addr));
    TRY(found = object_header_find(header, MESSAGE_DATATYPE, &message));
    return found ? stored_type_decode(file, &message, out) : FAIL(OHDR, NOTFOUND, "the object has no datatype");
}

int
type_encode_for(struct container *container, const struct type *type, struct encoder *out)
{
    struct type_cache *cache = type_cache_of(shared_file_of(container));
    TRY_POINTER(cache);
    struct cached_type *last = &cache->last_encoded;
    if (last->type == type && cache->last_encoding.oldest == out->encoding.oldest &&
        cache->last_encoding.newest == out->encoding.newest) {
        encoder_bytes(out, last->message.bytes, last->message.nbytes);
        return encoder_check(out);
    }
    const size_t start = out->nbytes;
    TRY(type_encode(type, out));
    TRY(encoder_check(out));
    type_drop(TAKE(last->type));
    cache->last_encoding = out->encoding;
    return cached_type_set(last, type, out->bytes + start, out->nbytes - start);
}

int
stored_type_encode(struct container *container, const struct stored_type *stored, struct encoder *encoder,
                   struct message *out)
{
    bool is_committed = stored->committed != HADDR_UNDEF;
    if (!is_committed)
        TRY(type_encode_for(container, stored->type, encoder));
    *out = message_from(MESSAGE_DATATYPE, MESSAGE_IS_CONSTANT, encoder);
    out->committed = is_committed ? stored->committed : 0;
    return 0;
}

static struct type *
form_in_file(struct file *file, const struct type *type)
{
    struct type_cache *cache = type_cache_of(file->shared);
    if (!cache)
        return NULL;
    if (cache->last_given == type)
        return type_retain(cache->last_in_file);
    struct type *in_file = type_in_file(type, file_container(file)->encoding);
    if (in_file && in_file != type) {
        type_drop(cache->last_given);
        type_drop(cache->last_in_file);
        cache->last_given = type_retain(type);
        cache->last_in_file = type_retain(in_file);
    }
    return in_file;
}

int
stored_type_from_id(struct file *file, hid_t type_id, struct stored_type *out)
{
    const struct type_handle *given;
    TRY_POINTER(given = type_handle_from_id(type_id));
    TRY(type_check_storable(given->type));
    const struct handle *handle = given->committed ? object_hooks.committed_handle(type_id) : NULL;
    if (handle && handle->object->shared == file->shared) {
        *out = (struct stored_type){type_retain(((struct datatype *)handle->object)->type), handle->at.addr};
        return 0;
    }
    *out = (struct stored_type){form_in_file(file, given->type), HADDR_UNDEF};
    return out->type ? 0 : -1;
}

hid_t
stored_type_register(struct file *file, const struct stored_type *stored)
{
    if (stored->committed == HADDR_UNDEF)
        return type_register(stored->type, TYPE_READ_ONLY, ID_APPLICATION);
    struct handle *handle =
        handle_open(&(struct location){.file = file, .addr = stored->committed}, &datatype_kind, H5P_DEFAULT);
    return handle ? object_hooks.register_handle(handle) : H5I_INVALID_HID;
}

void
stored_type_release(struct stored_type *stored)
{
    type_drop(TAKE(stored->type));
}

static struct datatype *
datatype_create(const struct type *type)
{
    struct datatype *datatype = memory_allocate(1, sizeof *datatype);
    if (datatype)
        *datatype = (struct datatype){.object.kind = &datatype_kind, .type = type_retain(type)};
    return datatype;
}

static struct object *
datatype_load(const struct location *at, hid_t access_id UNUSED)
{
    AUTO(stored_type) stored = {0};
    TRY_OR_NULL(stored_type_read(at->file, at->addr, &stored));
    return (struct object *)datatype_create(stored.type);
}

static void
datatype_destroy(struct object *object)
{
    type_drop(((struct datatype *)object)->type);
    free(object);
}

/* The type is in the container's form. */
static int
write_header(struct container *container, const struct type *type, const struct ocpl *settings, haddr_t *addr)
{
    GROWING_ENCODER(encoded, container->encoding);
    TRY(type_encode(type, &encoded));
    TRY(encoder_check(&encoded));
    struct message message = message_from(MESSAGE_DATATYPE, MESSAGE_IS_CONSTANT | MESSAGE_NEVER_SHARE, &encoded);
    const struct object_header *header;
    TRY_POINTER(header = object_header_create(container, settings, &message, 1, 0));
    *addr = header->addr;
    return 0;
}

static int
datatype_copy_header(struct copy *copy UNUSED, const struct location *source, struct file *target, haddr_t *addr)
{
    AUTO(stored_type) stored = {0};
    TRY(stored_type_read(source->file, source->addr, &stored));
    const struct object_header *header;
    TRY_POINTER(header = object_header_load(file_container(source->file), source->addr));
    struct ocpl settings = {0};
    object_header_settings(header, &settings);
    AUTO_TYPE struct type *type = type_in_file(stored.type, file_container(target)->encoding);
    return type ? write_header(file_container(target), type, &settings, addr) : -1;
}

const struct object_kind datatype_kind = {
    .type = H5O_TYPE_NAMED_DATATYPE,
    .id_type = H5I_DATATYPE,
    .load = datatype_load,
    .destroy = datatype_destroy,
    .copy_header = datatype_copy_header,
};

struct handle *
datatype_commit(const struct location *from, const char *path, const struct type *type, hid_t lcpl_id, hid_t tcpl_id,
                hid_t tapl_id)
{
    const struct ocpl *settings = ocpl_from_id(tcpl_id);
    AUTO(site) site = {0};
    if (!settings || type_check_storable(type) < 0 || site_find(from, path, lcpl_id, tapl_id, &site) < 0)
        return NULL;
    struct container *container = file_container(site.group.file);
    AUTO_TYPE struct type *stored = type_in_file(type, container->encoding);
    struct datatype *datatype = stored ? datatype_create(stored) : NULL;
    if (!datatype)
        return NULL;
    if (write_header(container, stored, settings, &datatype->object.addr) < 0) {
        datatype_destroy(&datatype->object);
        return NULL;
    }
    return site_finish(&site, &datatype->object);
}
