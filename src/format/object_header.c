/* Object headers as their users see them: creation, messages with their shares, link counts, times and sizes. */
#include "format/object_header.h"

#include <stdio.h>
#include <time.h>

#include "format/attribute_store.h"
#include "format/header_view.h"
#include "format/shared_message.h"

struct header_hooks header_hooks;

enum {
    SETTABLE_FLAGS = OCPL_TRACK_ATTRIBUTE_ORDER | OCPL_INDEX_ATTRIBUTE_ORDER | OCPL_STORE_TIMES,
    CREATE_MAX_MESSAGES = 16,
    TIMES_OFFSET = 6,
    TIME_MESSAGE_NBYTES = 8,
    OLD_TIME_DIGITS = 14
};

/* The stored message of a type that occurs once. */
static int
find_stored(struct header_view *view, enum message_type type, struct message *out)
{
    out->chunk = NULL;
    return header_next_stored(view, type, out);
}

static int
choose_format(struct container *container, const struct ocpl *settings, struct header_view *out)
{
    struct object_header *header = &out->header;
    header->flags = settings ? settings->header_flags & SETTABLE_FLAGS : 0;
    if (settings && (settings->max_compact_attributes != OCPL_DEFAULT_MAX_COMPACT ||
                     settings->min_dense_attributes != OCPL_DEFAULT_MIN_DENSE))
        header->flags |= OCPL_STORE_PHASE_CHANGE;
    /* A shared attribute has no place of its own for its creation order, so the header must keep it. */
    int shares_attributes = shared_table_covers(container, MESSAGE_ATTRIBUTE);
    TRY(shares_attributes);
    if (shares_attributes)
        header->flags |= OCPL_TRACK_ATTRIBUTE_ORDER;
    bool tracks_order = header->flags & OCPL_TRACK_ATTRIBUTE_ORDER;
    header->version = tracks_order || container->encoding.oldest >= H5F_LIBVER_V18 ? 2 : 1;
    out->head_nbytes = header->version == 1 ? 8 : tracks_order ? 6 : 4;
    return 0;
}

static void
prefix_encode(const struct object_header *header, const struct ocpl *settings, size_t nbytes, struct encoder *out)
{
    if (header->version == 1) {
        encoder_u32(out, 1);
        encoder_u32(out, 1);
        encoder_u64(out, nbytes);
        return;
    }
    unsigned width_code = nbytes > UINT16_MAX ? 2 : nbytes > UINT8_MAX;
    encoder_bytes(out, "OHDR\2", 5);
    encoder_u8(out, header->flags | width_code);
    for (int i = 0; i < 4 && header->flags & OCPL_STORE_TIMES; i++)
        encoder_u32(out, store_time(header->container->store));
    if (settings && header->flags & OCPL_STORE_PHASE_CHANGE) {
        encoder_u16(out, settings->max_compact_attributes);
        encoder_u16(out, settings->min_dense_attributes);
    }
    encoder_uint(out, 1u << width_code, nbytes);
}

static int
create(struct container *container, const struct ocpl *settings, const struct message *messages, size_t count,
       size_t least_nbytes, struct header_view **out)
{
    struct header_view format;
    format.header.container = container;
    TRY(choose_format(container, settings, &format));
    if (count > CREATE_MAX_MESSAGES)
        return FAIL(OHDR, BADRANGE, "a new object header cannot start with %zu messages", count);
    size_t largest_nbytes = 0;
    for (size_t i = 0; i < count; i++)
        largest_nbytes = MAX(largest_nbytes, messages[i].committed ? 0 : messages[i].nbytes);
    TRY(header_check_size(&format, largest_nbytes));

    struct message stored[CREATE_MAX_MESSAGES];
    uint8_t references[CREATE_MAX_MESSAGES][SHARED_REFERENCE_MAX_NBYTES], time[TIME_MESSAGE_NBYTES] = {1};
    size_t kept = 0, used = 0;
    for (size_t i = 0; i < count; i++) {
        stored[kept] = messages[i];
        if (messages[i].type == MESSAGE_TIME && !messages[i].bytes) {
            if (format.header.version != 1 || !(format.header.flags & OCPL_STORE_TIMES))
                continue;
            store_uint(time + 4, 4, store_time(container->store));
            stored[kept].bytes = time;
            stored[kept].nbytes = sizeof time;
        }
        TRY(shared_message_take(container, &stored[kept], references[kept]));
        used += message_footprint(&format, stored[kept++].nbytes);
    }
    size_t continuation_nbytes = container->encoding.address_nbytes + container->encoding.length_nbytes;
    size_t nbytes = MAX(MAX(used, least_nbytes), message_footprint(&format, MAX(continuation_nbytes, 16)));
    if (format.header.version == 1)
        nbytes = round_up(nbytes, 8);

    uint8_t prefix[34];
    struct encoder encoded = encoder_over(prefix, sizeof prefix, container->encoding);
    prefix_encode(&format.header, settings, nbytes, &encoded);
    size_t checksum_nbytes = format.header.version == 1 ? 0 : 4;
    struct block *block = store_create(container->store, &header_kind, encoded.nbytes + nbytes + checksum_nbytes);
    TRY_POINTER(block);
    uint8_t *at = mempcpy(block->bytes, prefix, encoded.nbytes);
    for (size_t i = 0; i < kept; i++)
        at += header_put_message(&format, at, &stored[i]);
    size_t null_count = header_put_nulls(&format, at, nbytes - used);
    if (format.header.version == 1)
        store_uint(block->bytes + 2, 2, kept + null_count);
    else
        block->summed_nbytes = block->nbytes - checksum_nbytes;
    return (*out = header_view_build(container, block)) ? 0 : -1;
}

struct object_header *
object_header_create(struct container *container, const struct ocpl *settings, const struct message *messages,
                     size_t count, size_t least_nbytes)
{
    struct header_view *view = NULL;
    TRY_OR_NULL(WHOLE(container, create(container, settings, messages, count, least_nbytes, &view)));
    return &view->header;
}

static int
release_all(struct header_view *view)
{
    static const enum message_type holders[] = {MESSAGE_DATASPACE, MESSAGE_DATATYPE, MESSAGE_OLD_FILL,
                                                MESSAGE_FILL,      MESSAGE_PIPELINE, MESSAGE_ATTRIBUTE};
    TRY(attribute_store_delete(&view->header));
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        struct message message = {0};
        int found;
        while ((found = header_next_stored(view, holders[i], &message)) > 0)
            TRY(shared_message_release(view->header.container, &message, VALUES_DISCARD));
        TRY(found);
    }
    return 0;
}

static int delete (struct header_view *view)
{
    struct store *store = view->header.container->store;
    view->is_being_deleted = true;
    int status = release_all(view);
    view->is_being_deleted = false;
    TRY(status);
    for (const struct header_chunk *chunk = view->last; chunk != &view->first; chunk = chunk->previous) {
        struct block *block = header_chunk_block(view, chunk);
        TRY_POINTER(block);
        TRY(store_delete(store, block));
    }
    return store_delete(store, view->block);
}

int
object_header_delete(struct object_header *header)
{
    return WHOLE(header->container, delete (header_view(header)));
}

void
object_header_settings(const struct object_header *header, struct ocpl *out)
{
    out->header_flags = header->flags & SETTABLE_FLAGS;
    /* Version 1 has no flags; only datasets get a time message there, so one that lacks it was made without times. */
    if (header->version == 1 && object_header_has(header, MESSAGE_LAYOUT) && !object_header_has(header, MESSAGE_TIME) &&
        !object_header_has(header, MESSAGE_OLD_TIME))
        out->header_flags &= ~OCPL_STORE_TIMES;
    out->max_compact_attributes = header->max_compact_attributes;
    out->min_dense_attributes = header->min_dense_attributes;
}

int
object_header_find(struct object_header *header, enum message_type type, struct message *out)
{
    out->chunk = NULL;
    int found = header_next_stored(header_view(header), type, out);
    if (found > 0 && out->flags & MESSAGE_IS_SHARED && type != MESSAGE_UNKNOWN)
        TRY(shared_message_resolve(header->container, out));
    return found;
}

int
object_header_read(struct object_header *header, enum message_type type, struct cursor *out)
{
    struct message message;
    int found = object_header_find(header, type, &message);
    TRY(found);
    if (!found)
        return FAIL(OHDR, NOTFOUND, "the object header at address %" PRIuHADDR " has no message of type %d",
                    header->addr, type);
    *out = message_cursor(header, &message);
    return 0;
}

/*
 * Removes a stored message, or replaces it. Its share is given up last and from a copy, because that may change or
 * delete any header.
 */
static int
supersede(struct header_view *view, const struct message *stored, const struct message *replacement)
{
    struct container *container = view->header.container;
    struct message old = *stored;
    AUTO_FREE uint8_t *copy = NULL;
    if (old.flags & (MESSAGE_IS_SHARED | MESSAGE_IS_SHAREABLE) || old.type == MESSAGE_ATTRIBUTE)
        TRY_POINTER(old.bytes = copy = memory_duplicate(stored->bytes, stored->nbytes));
    /* The table may look for a shareable message in this header, so that goes first. */
    if (old.flags & MESSAGE_IS_SHAREABLE && !(old.flags & MESSAGE_IS_SHARED) && old.type != MESSAGE_ATTRIBUTE) {
        TRY(shared_message_release(container, &old, VALUES_DISCARD));
        free(TAKE(copy));
    }
    TRY(replacement ? header_replace(view, stored, replacement) : header_erase(view, stored));
    return copy ? shared_message_release(container, &old, VALUES_DISCARD) : 0;
}

static int
put(struct header_view *view, struct message message)
{
    uint8_t reference[SHARED_REFERENCE_MAX_NBYTES];
    TRY(header_check_size(view, message.committed ? 0 : message.nbytes));
    TRY(shared_message_take(view->header.container, &message, reference));
    struct message stored;
    int found = find_stored(view, message_type_known(message.type), &stored);
    TRY(found);
    return found ? supersede(view, &stored, &message) : header_insert(view, &message);
}

int
object_header_write(struct object_header *header, const struct message *message)
{
    return WHOLE(header->container, put(header_view(header), *message));
}

static int
remove_all(struct container *container, haddr_t addr, enum message_type type)
{
    for (;;) {
        struct object_header *header = object_header_load(container, addr);
        TRY_POINTER(header);
        struct message stored;
        int found = find_stored(header_view(header), type, &stored);
        if (found <= 0)
            return found;
        TRY(supersede(header_view(header), &stored, NULL));
    }
}

int
object_header_remove(struct object_header *header, enum message_type type)
{
    return WHOLE(header->container, remove_all(header->container, header->addr, type));
}

int
object_header_links(struct object_header *header, unsigned *out)
{
    *out = header->version == 1 ? load_uint(header_view(header)->block->bytes + 4, 4) : 1;
    if (header->version == 1 || !object_header_has(header, MESSAGE_REFERENCE_COUNT))
        return 0;
    struct cursor in;
    TRY(object_header_read(header, MESSAGE_REFERENCE_COUNT, &in));
    unsigned version = cursor_u8(&in);
    *out = cursor_u32(&in);
    return version ? FAIL(OHDR, VERSION, "reference count message has version %u", version) : cursor_check(&in);
}

int
object_header_set_links(struct object_header *header, unsigned count)
{
    struct header_view *view = header_view(header);
    if (header->version == 1) {
        TRY_POINTER(header_modify(view, &view->first));
        store_uint(view->block->bytes + 4, 4, count);
        return 0;
    }
    if (count <= 1)
        return object_header_remove(header, MESSAGE_REFERENCE_COUNT);
    uint8_t bytes[5] = {0};
    store_uint(bytes + 1, 4, count);
    return object_header_write(
        header,
        &(struct message){.type = MESSAGE_REFERENCE_COUNT, .flags = MESSAGE_NEVER_SHARE, .bytes = bytes, .nbytes = 5});
}

/* A version 1 header's time message, of either kind: 1, or 0 if it has none that is whole. */
static int
find_time(struct header_view *view, struct message *out)
{
    bool is_new = object_header_has(&view->header, MESSAGE_TIME);
    int found = find_stored(view, is_new ? MESSAGE_TIME : MESSAGE_OLD_TIME, out);
    return found <= 0 ? found : out->nbytes >= (is_new ? TIME_MESSAGE_NBYTES : OLD_TIME_DIGITS);
}

static time_t
time_decode(const struct message *message)
{
    if (message->type == MESSAGE_TIME)
        return (time_t)load_uint(message->bytes + 4, 4);
    char digits[OLD_TIME_DIGITS + 1] = {0};
    struct tm parts = {0};
    memcpy(digits, message->bytes, OLD_TIME_DIGITS);
    return strptime(digits, "%Y%m%d%H%M%S", &parts) ? timegm(&parts) : 0;
}

static int
touch_message(struct header_view *view, time_t now)
{
    struct message message;
    int found = find_time(view, &message);
    if (found <= 0 || time_decode(&message) == now)
        return MIN(found, 0);
    uint8_t *bytes = header_modify_message(view, &message);
    TRY_POINTER(bytes);
    struct tm parts;
    char digits[OLD_TIME_DIGITS + 1];
    if (message.type == MESSAGE_TIME)
        store_uint(bytes + 4, 4, (uint64_t)now);
    else if (gmtime_r(&now, &parts) && strftime(digits, sizeof digits, "%Y%m%d%H%M%S", &parts))
        memcpy(bytes, digits, OLD_TIME_DIGITS);
    return 0;
}

/* Version 2 keeps the times of access, modification, change and birth; the first and third are kept up. */
int
object_header_touch(struct object_header *header)
{
    struct header_view *view = header_view(header);
    if (!(header->flags & OCPL_STORE_TIMES))
        return 0;
    uint32_t now = store_time(header->container->store);
    if (header->version == 1)
        return touch_message(view, now);
    uint8_t *times = view->block->bytes + TIMES_OFFSET;
    if (load_uint(times, 4) != now || load_uint(times + 8, 4) != now) {
        TRY_POINTER(header_modify(view, &view->first));
        store_uint(view->block->bytes + TIMES_OFFSET, 4, now);
        store_uint(view->block->bytes + TIMES_OFFSET + 8, 4, now);
    }
    return 0;
}

int
object_header_times(struct object_header *header, H5O_info2_t *out)
{
    struct header_view *view = header_view(header);
    out->atime = out->mtime = out->ctime = out->btime = 0;
    if (header->version == 1) {
        struct message message;
        int found = find_time(view, &message);
        if (found > 0)
            out->ctime = time_decode(&message);
        return MIN(found, 0);
    }
    if (header->flags & OCPL_STORE_TIMES) {
        const uint8_t *times = view->block->bytes + TIMES_OFFSET;
        out->atime = (time_t)load_uint(times, 4);
        out->mtime = (time_t)load_uint(times + 4, 4);
        out->ctime = (time_t)load_uint(times + 8, 4);
        out->btime = (time_t)load_uint(times + 12, 4);
    }
    return 0;
}

int
object_header_info(struct object_header *header, H5O_hdr_info_t *out)
{
    struct header_view *view = header_view(header);
    *out = (H5O_hdr_info_t){.version = header->version, .flags = header->flags, .space.total = view->nbytes};
    for (struct header_chunk *chunk = &view->first; chunk; chunk = chunk->next) {
        struct block *block = header_chunk_block(view, chunk);
        TRY_POINTER(block);
        out->nchunks++;
        out->space.free += chunk->end - chunk->start - chunk->live_nbytes;
        struct message message;
        bool follows_null = false;
        for (size_t offset = chunk->start; message_at(view, chunk, block->bytes, offset, &message);
             offset = message_end(view, &message)) {
            enum message_type type = message_type_known(message.type);
            /* In a file that may be written, neighbouring null messages count as one. */
            out->nmesgs += !(type == MESSAGE_NULL && follows_null && store_is_writable(header->container->store));
            follows_null = type == MESSAGE_NULL;
            out->mesg.present |= (uint64_t)1 << type;
            if (message.flags & MESSAGE_IS_SHARED)
                out->mesg.shared |= (uint64_t)1 << type;
            if (type != MESSAGE_NULL && type != MESSAGE_CONTINUATION)
                out->space.mesg += message.nbytes;
        }
    }
    out->space.meta = out->space.total - out->space.free - out->space.mesg;
    return 0;
}
