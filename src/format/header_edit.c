/*
 * Finding and returning room for messages.
 *
 * A message goes after the others in the first chunk with room. Failing that the last chunk grows, or a new one
 * follows it, so that messages are read back in the order in which they were added.
 */
#include "format/header_view.h"

enum {
    CHUNK_MAX_NBYTES = 8192,     /* chunks grow no further, which bounds the cost of a change and of a commit */
    MOVABLE_CHUNK_NBYTES = 2048, /* uncommitted chunks up to this size move to grow */
    LARGE_MESSAGE_NBYTES = 512,  /* not worth moving to make room for a continuation message */
    SLACK_DIVISOR = 32,          /* for small messages, headers grow by this fraction of their size */
    NULL_MAX_NBYTES = 65528
};

int
header_check_size(const struct header_view *view, size_t nbytes)
{
    if (nbytes > MESSAGE_MAX_NBYTES || message_footprint(view, nbytes) - view->head_nbytes > MESSAGE_MAX_NBYTES)
        return FAIL(OHDR, CANTINIT, "object header message is too large: %zu bytes", nbytes);
    return 0;
}

static inline void
head_put(const struct header_view *view, uint8_t *head, const struct message *message, size_t nbytes)
{
    const uint64_t flags = (uint8_t)message->flags;
    if (view->header.version == 1) {
        store_uint(head, 8, (uint16_t)message->type | (uint64_t)(uint16_t)nbytes << 16 | flags << 32);
        return;
    }
    store_uint(head, 4, (uint8_t)message->type | (uint64_t)(uint16_t)nbytes << 8 | flags << 24);
    if (view->head_nbytes > 4)
        store_uint(head + 4, 2, message->order);
}

/* Fills exactly that footprint. */
static void
message_put(const struct header_view *view, uint8_t *bytes, const struct message *message, size_t footprint)
{
    size_t body_nbytes = footprint - view->head_nbytes;
    head_put(view, bytes, message, body_nbytes);
    if (message->nbytes)
        memcpy(bytes + view->head_nbytes, message->bytes, message->nbytes);
    if (body_nbytes > message->nbytes)
        memset(bytes + view->head_nbytes + message->nbytes, 0, body_nbytes - message->nbytes);
}

size_t
header_put_message(const struct header_view *view, uint8_t *bytes, const struct message *message)
{
    size_t footprint = message_footprint(view, message->nbytes);
    message_put(view, bytes, message, footprint);
    return footprint;
}

/* Returns how many it wrote. Less than a head is a gap, which only a chunk without null messages may have. */
size_t
header_put_nulls(const struct header_view *view, uint8_t *bytes, size_t nbytes)
{
    size_t count = 0;
    for (; nbytes >= view->head_nbytes; count++) {
        size_t taken = nbytes <= NULL_MAX_NBYTES ? nbytes : NULL_MAX_NBYTES - 8;
        head_put(view, bytes, &(struct message){0}, taken - view->head_nbytes);
        bytes += taken;
        nbytes -= taken;
    }
    return count;
}

static int
mark_unknown_messages(struct header_view *view)
{
    struct message message = {0};
    int found;
    view->has_unmarked = false;
    while ((found = header_next_stored(view, MESSAGE_UNKNOWN, &message)) > 0) {
        if ((message.flags & (MESSAGE_MARK_IF_UNKNOWN | MESSAGE_WAS_UNKNOWN)) != MESSAGE_MARK_IF_UNKNOWN)
            continue;
        struct block *block = header_modify(view, message.chunk);
        TRY_POINTER(block);
        block->bytes[message.offset + (view->header.version == 1 ? 4 : 3)] |= MESSAGE_WAS_UNKNOWN;
    }
    return found;
}

struct block *
header_modify(struct header_view *view, const struct header_chunk *chunk)
{
    struct store *store = view->header.container->store;
    struct block *block = header_chunk_block(view, chunk);
    if (!block)
        return NULL;
    if (chunk != &view->first) {
        block->height = HEIGHT_OBJECT_HEADER - 1;
        if (view->header.version == 2)
            TRY_OR_NULL(store_verify(store, block, chunk->end));
    }
    TRY_OR_NULL(store_modify(store, block));
    if (UNLIKELY(view->has_unmarked))
        TRY_OR_NULL(mark_unknown_messages(view));
    return block;
}

uint8_t *
header_modify_message(struct header_view *view, const struct message *stored)
{
    struct block *block = header_modify(view, stored->chunk);
    return block ? block->bytes + stored->offset + view->head_nbytes : NULL;
}

/* Readers take the count of a version 1 header as a hint, but refuse a count of 0; so it saturates. */
static int
save_message_count(struct header_view *view)
{
    if (view->header.version != 1)
        return 0;
    uint32_t count = 0;
#pragma GCC unroll 32
    for (int type = 0; type <= MESSAGE_UNKNOWN; type++)
        count += view->header.counts[type];
    count = MIN(count, UINT16_MAX);
    if (load_uint(view->block->bytes + 2, 2) != count) {
        TRY_POINTER(header_modify(view, &view->first));
        store_uint(view->block->bytes + 2, 2, count);
    }
    return 0;
}

static size_t
chunk_room(const struct header_chunk *chunk)
{
    return chunk->end - chunk->start - chunk->live_nbytes;
}

static size_t
chunk_tail(const struct header_chunk *chunk)
{
    return chunk->start + chunk->live_nbytes;
}

/* Begins a change to a chunk: moves its messages together and wipes its null messages. */
static struct block *
chunk_open(struct header_view *view, struct header_chunk *chunk)
{
    struct block *block = header_modify(view, chunk);
    if (!block)
        return NULL;
    size_t to = chunk->is_packed ? chunk_tail(chunk) : chunk->start, moved_end = to;
    struct message message;
    for (size_t from = to, end; message_at(view, chunk, block->bytes, from, &message); from = end) {
        end = message_end(view, &message);
        if (message.type == MESSAGE_NULL) {
            view->header.counts[MESSAGE_NULL]--;
            memset(block->bytes + from, 0, view->head_nbytes);
            continue;
        }
        if (from != to) {
            header_names_remove(view, &message);
            memmove(block->bytes + to, block->bytes + from, end - from);
            message_at(view, chunk, block->bytes, to, &message);
            header_names_add(view, &message);
        }
        to += end - from;
        moved_end = end;
    }
    if (to != chunk_tail(chunk))
        return FAIL_NULL(OHDR, BADVALUE, "an object header shares its continuation with another");
    memset(block->bytes + to, 0, moved_end - to);
    chunk->is_packed = true;
    return block;
}

static void
chunk_close(struct header_view *view, struct header_chunk *chunk, struct block *block)
{
    view->header.counts[MESSAGE_NULL] += header_put_nulls(view, block->bytes + chunk_tail(chunk), chunk_room(chunk));
    if (chunk != view->last)
        view->room_limit = MAX(view->room_limit, chunk_room(chunk));
}

/* The chunk is open, and has the room. */
static void
chunk_push(struct header_view *view, struct header_chunk *chunk, struct block *block, const struct message *message)
{
    size_t offset = chunk_tail(chunk);
    enum message_type type = message_type_known(message->type);
    chunk->live_nbytes += header_put_message(view, block->bytes + offset, message);
    chunk->types |= 1u << type;
    view->header.counts[type]++;
    struct message stored;
    if (message_at(view, chunk, block->bytes, offset, &stored))
        header_names_add(view, &stored);
}

/* Turns the message into a null message. Version 2 is packed at once, lest a gap and a null message meet. */
static int
chunk_drop(struct header_view *view, const struct message *stored)
{
    struct header_chunk *chunk = stored->chunk;
    struct block *block = header_modify(view, chunk);
    TRY_POINTER(block);
    size_t footprint = view->head_nbytes + stored->nbytes;
    if (footprint > chunk->live_nbytes)
        return FAIL(OHDR, BADVALUE, "an object header shares its continuation with another");
    header_names_remove(view, stored);
    message_put(view, block->bytes + stored->offset, &(struct message){0}, footprint);
    view->header.counts[message_type_known(stored->type)]--;
    view->header.counts[MESSAGE_NULL]++;
    chunk->live_nbytes -= footprint;
    chunk->is_packed = false;
    if (chunk != view->last)
        view->room_limit = MAX(view->room_limit, chunk_room(chunk));
    if (view->header.version == 2) {
        TRY_POINTER(chunk_open(view, chunk));
        chunk_close(view, chunk, block);
    }
    return 0;
}

static size_t
continuation_nbytes(const struct header_view *view)
{
    return view->header.container->encoding.address_nbytes + view->header.container->encoding.length_nbytes;
}

static void
continuation_encode(const struct header_view *view, const struct header_chunk *target, uint8_t *bytes)
{
    struct encoder out = encoder_over(bytes, continuation_nbytes(view), view->header.container->encoding);
    encoder_address(&out, target->addr);
    encoder_length(&out, target->nbytes);
}

/* The message that leads to a chunk. */
static int
continuation_find(struct header_view *view, const struct header_chunk *chunk, struct message *out)
{
    struct header_chunk *parent = chunk->parent;
    struct block *block = header_chunk_block(view, parent);
    TRY_POINTER(block);
    for (size_t offset = parent->start; message_at(view, parent, block->bytes, offset, out);
         offset = message_end(view, out)) {
        if (out->type == MESSAGE_CONTINUATION && out->nbytes >= continuation_nbytes(view) &&
            load_address(out->bytes, view->header.container->encoding.address_nbytes) == chunk->addr)
            return 0;
    }
    return FAIL(OHDR, NOTFOUND, "nothing leads to the object header continuation at address %" PRIuHADDR, chunk->addr);
}

static int
continuation_point(struct header_view *view, const struct message *stored, const struct header_chunk *target)
{
    uint8_t *bytes = header_modify_message(view, stored);
    TRY_POINTER(bytes);
    continuation_encode(view, target, bytes);
    return 0;
}

/* Takes up the block's new size. The old checksum, now in the middle, is wiped. */
static void
chunk_resized(struct header_view *view, struct header_chunk *chunk, struct block *block)
{
    size_t extra = block->nbytes - chunk->nbytes;
    memset(block->bytes + chunk->end, 0, chunk->nbytes - chunk->end);
    chunk->addr = block->addr;
    chunk->nbytes += extra;
    chunk->end += extra;
    view->nbytes += extra;
    if (view->header.version == 2)
        block->summed_nbytes = chunk->end;
}

/* Both take an open chunk, and return 1 if it grew and 0 if it cannot. */
static int
first_chunk_grow(struct header_view *view, size_t extra)
{
    struct header_chunk *chunk = &view->first;
    struct block *block = view->block;
    size_t nbytes = chunk->end - chunk->start + extra;
    size_t width = view->header.version == 1 ? 4 : 1u << (view->header.flags & HEADER_SIZE_WIDTH_MASK);
    bool widens = width < nbytes_to_hold(nbytes);
    int grew = store_grow_in_place(view->header.container->store, block, chunk->nbytes + extra + widens);
    if (grew <= 0)
        return grew;
    chunk_resized(view, chunk, block);
    if (widens) {
        header_names_release(view);
        memmove(block->bytes + chunk->start + 1, block->bytes + chunk->start, chunk->live_nbytes);
        chunk->start++;
        width++;
        block->bytes[5] = ++view->header.flags;
    }
    store_uint(block->bytes + (view->header.version == 1 ? 8 : chunk->start - width), width, nbytes);
    return 1;
}

static int
later_chunk_grow(struct header_view *view, struct header_chunk *chunk, struct block *block, size_t extra)
{
    struct store *store = view->header.container->store;
    struct message continuation;
    TRY(continuation_find(view, chunk, &continuation));
    if (chunk->nbytes + extra <= MOVABLE_CHUNK_NBYTES && store_is_fresh(store, chunk->addr, chunk->nbytes)) {
        TRY(store_resize(store, block, chunk->nbytes + extra));
    } else {
        int grew = store_grow_in_place(store, block, chunk->nbytes + extra);
        if (grew <= 0)
            return grew;
    }
    chunk_resized(view, chunk, block);
    TRY(continuation_point(view, &continuation, chunk));
    return 1;
}

/* The message that makes way for a continuation message: the last one, unless it is large and a smaller one will do. */
static bool
choose_displaced(struct header_view *view, struct header_chunk *chunk, const uint8_t *bytes, size_t lacking,
                 struct message *out)
{
    struct message message, smallest = {0};
    for (size_t offset = chunk->start; offset < chunk_tail(chunk) && message_at(view, chunk, bytes, offset, &message);
         offset = message_end(view, &message)) {
        *out = message;
        if (view->head_nbytes + message.nbytes >= lacking && (!smallest.chunk || message.nbytes < smallest.nbytes))
            smallest = message;
    }
    if (smallest.chunk && out->nbytes > LARGE_MESSAGE_NBYTES)
        *out = smallest;
    return chunk->live_nbytes > 0;
}

/* Moves messages from an open chunk to the front of the buffer until a continuation message fits. */
static int
chunk_vacate(struct header_view *view, struct header_chunk *chunk, struct block *block, struct buffer *displaced)
{
    size_t needed = message_footprint(view, continuation_nbytes(view));
    while (chunk_room(chunk) < needed) {
        struct message message;
        if (!choose_displaced(view, chunk, block->bytes, needed - chunk_room(chunk), &message))
            return FAIL(OHDR, NOSPACE, "an object header is too small to hold a continuation message");
        size_t footprint = view->head_nbytes + message.nbytes, before = displaced->nbytes;
        TRY(buffer_resize(displaced, before + footprint));
        memmove(displaced->bytes + footprint, displaced->bytes, before);
        memcpy(displaced->bytes, block->bytes + message.offset, footprint);
        chunk_close(view, chunk, block);
        TRY(chunk_drop(view, &message));
        TRY_POINTER(chunk_open(view, chunk));
    }
    return 0;
}

/* Closes the last chunk, which is open, and adds an open one with that much room. */
static struct block *
chunk_append(struct header_view *view, struct block *parent_block, size_t room)
{
    struct header_chunk *parent = view->last;
    AUTO(buffer) displaced = {0};
    TRY_OR_NULL(chunk_vacate(view, parent, parent_block, &displaced));
    size_t margins = view->header.version == 1 ? 0 : 8;
    size_t nbytes = MAX(displaced.nbytes + room, message_footprint(view, continuation_nbytes(view)));
    struct block *block = store_create(view->header.container->store, &continuation_kind, margins + nbytes);
    struct header_chunk *chunk = block ? header_chunk_add(view, parent, block) : NULL;
    if (!chunk)
        return NULL;
    block->height = HEIGHT_OBJECT_HEADER - 1;
    if (view->header.version == 2) {
        memcpy(block->bytes, "OCHK", 4);
        block->summed_nbytes = chunk->end;
    }
    struct header_chunk source = {.end = displaced.nbytes};
    struct message message;
    for (size_t offset = 0; message_at(view, &source, displaced.bytes, offset, &message);
         offset = message_end(view, &message))
        chunk_push(view, chunk, block, &message);

    uint8_t bytes[64];
    continuation_encode(view, chunk, bytes);
    message = (struct message){.type = MESSAGE_CONTINUATION, .bytes = bytes, .nbytes = continuation_nbytes(view)};
    chunk_push(view, parent, parent_block, &message);
    chunk_close(view, parent, parent_block);
    return block;
}

/* Leaves the last chunk open and with room for the footprint. */
static struct block *
header_grow(struct header_view *view, size_t footprint)
{
    struct header_chunk *chunk = view->last;
    struct block *block = chunk_open(view, chunk);
    if (!block)
        return NULL;
    size_t slack = footprint > LARGE_MESSAGE_NBYTES ? 0 : MIN(view->nbytes / SLACK_DIVISOR, CHUNK_MAX_NBYTES) / 8 * 8;
    size_t reserve = message_footprint(view, continuation_nbytes(view));
    size_t extra = MAX(footprint + (footprint > LARGE_MESSAGE_NBYTES ? reserve : 0) - chunk_room(chunk), slack);
    if (chunk->nbytes + extra <= CHUNK_MAX_NBYTES) {
        int grew = chunk == &view->first ? first_chunk_grow(view, extra) : later_chunk_grow(view, chunk, block, extra);
        if (grew)
            return grew < 0 ? NULL : block;
    }
    bool may_continue = footprint > LARGE_MESSAGE_NBYTES || chunk != &view->first;
    return chunk_append(view, block, MAX(footprint + (may_continue ? reserve : 0), slack));
}

static struct header_chunk *
first_chunk_with_room(struct header_view *view, size_t footprint)
{
    if (footprint <= view->room_limit) {
        size_t limit = 0;
        for (struct header_chunk *chunk = &view->first; chunk != view->last; chunk = chunk->next) {
            if (chunk_room(chunk) >= footprint)
                return chunk;
            limit = MAX(limit, chunk_room(chunk));
        }
        view->room_limit = limit;
    }
    return chunk_room(view->last) >= footprint ? view->last : NULL;
}

int
header_insert(struct header_view *view, const struct message *message)
{
    TRY(header_check_size(view, message->nbytes));
    size_t footprint = message_footprint(view, message->nbytes);
    struct header_chunk *chunk = first_chunk_with_room(view, footprint);
    struct block *block = chunk ? chunk_open(view, chunk) : header_grow(view, footprint);
    TRY_POINTER(block);
    chunk = chunk ? chunk : view->last;
    view->newest = block->bytes + chunk_tail(chunk) + view->head_nbytes;
    chunk_push(view, chunk, block, message);
    chunk_close(view, chunk, block);
    return save_message_count(view);
}

int
object_header_reserve(struct object_header *header, hsize_t nbytes)
{
    struct header_view *view = header_view(header);
    for (const struct header_chunk *chunk = &view->first; chunk != view->last; chunk = chunk->next)
        nbytes -= MIN(nbytes, chunk_room(chunk));
    nbytes = MIN(nbytes, NULL_MAX_NBYTES);
    if (nbytes <= chunk_room(view->last))
        return 0;
    struct block *block = header_grow(view, message_footprint(view, nbytes - MIN(nbytes, view->head_nbytes)));
    TRY_POINTER(block);
    chunk_close(view, view->last, block);
    return save_message_count(view);
}

static int
chunk_free(struct header_view *view, struct header_chunk *chunk)
{
    struct block *block = chunk_open(view, chunk);
    TRY_POINTER(block);
    TRY(store_delete(view->header.container->store, block));
    chunk->previous->next = chunk->next;
    *(chunk->next ? &chunk->next->previous : &view->last) = chunk->previous;
    view->nbytes -= chunk->nbytes;
    view->recent_chunk = NULL;
    free(chunk);
    return 0;
}

/* Frees a chunk that is empty, or that only leads to the next one; and then its parent, if that has become so. */
static int
chunk_prune(struct header_view *view, struct header_chunk *chunk)
{
    while (chunk != &view->first) {
        struct header_chunk *parent = chunk->parent, *next = chunk->next;
        bool only_leads_on =
            next && next->parent == chunk && chunk->live_nbytes == message_footprint(view, continuation_nbytes(view));
        if (chunk->live_nbytes && !only_leads_on)
            break;
        struct message continuation;
        TRY(continuation_find(view, chunk, &continuation));
        if (only_leads_on) {
            TRY(continuation_point(view, &continuation, next));
            next->parent = parent;
            view->header.counts[MESSAGE_CONTINUATION]--;
        } else {
            TRY(chunk_drop(view, &continuation));
        }
        TRY(chunk_free(view, chunk));
        chunk = parent;
    }
    return 0;
}

int
header_erase(struct header_view *view, const struct message *stored)
{
    TRY(chunk_drop(view, stored));
    TRY(chunk_prune(view, stored->chunk));
    return save_message_count(view);
}

int
header_replace(struct header_view *view, const struct message *stored, const struct message *message)
{
    TRY(header_check_size(view, message->nbytes));
    size_t footprint = view->head_nbytes + stored->nbytes;
    if (message_footprint(view, message->nbytes) != footprint) {
        TRY(header_erase(view, stored));
        return header_insert(view, message);
    }
    if (stored->flags == message->flags && stored->order == message->order &&
        (!message->nbytes || memcmp(stored->bytes, message->bytes, message->nbytes) == 0))
        return 0;
    struct block *block = header_modify(view, stored->chunk);
    TRY_POINTER(block);
    header_names_remove(view, stored);
    message_put(view, block->bytes + stored->offset, message, footprint);
    struct message replaced;
    if (message_at(view, stored->chunk, block->bytes, stored->offset, &replaced))
        header_names_add(view, &replaced);
    return 0;
}
