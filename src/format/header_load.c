/* Reading an object header: its prefix, its chunks and the messages in them. */
#include <inttypes.h>

#include "format/header_view.h"
#include "format/listing.h"

enum {
    PREFIX_MAX_NBYTES = 34
};

static void
view_destroy(void *data)
{
    struct header_view *view = data;
    header_names_release(view);
    for (int kind = 0; kind < NAMED_KINDS; kind++)
        listing_invalidate(&view->listings[kind]);
    for (struct header_chunk *chunk = view->first.next, *next; chunk; chunk = next) {
        next = chunk->next;
        free(chunk);
    }
    free(view);
}

const struct block_kind header_kind = {"object header", H5FD_MEM_OHDR, NULL, view_destroy};
const struct block_kind continuation_kind = {"object header continuation", H5FD_MEM_OHDR, NULL, NULL};

/* Format specification IV.A.1. Sets the header's fields and the bounds of the first chunk. */
static int
prefix_decode(struct cursor in, struct object_header *header, struct header_chunk *chunk)
{
    const uint8_t *bytes = in.at;
    uint64_t nbytes;
    header->max_compact_attributes = OCPL_DEFAULT_MAX_COMPACT;
    header->min_dense_attributes = OCPL_DEFAULT_MIN_DENSE;
    bool has_signature = cursor_left(&in) >= 4 && memcmp(bytes, "OHDR", 4) == 0;
    cursor_skip(&in, has_signature ? 4 : 0);
    header->version = cursor_u8(&in);
    if (header->version != (has_signature ? 2 : 1))
        return FAIL(OHDR, VERSION, "bad object header version number %u at address %" PRIuHADDR, header->version,
                    header->addr);
    if (has_signature) {
        header->flags = cursor_u8(&in);
        if (header->flags & 0xc0)
            return FAIL(OHDR, BADVALUE, "object header has the unknown flags 0x%02x", header->flags);
        cursor_skip(&in, header->flags & OCPL_STORE_TIMES ? 16 : 0);
        if (header->flags & OCPL_STORE_PHASE_CHANGE) {
            header->max_compact_attributes = cursor_u16(&in);
            header->min_dense_attributes = cursor_u16(&in);
        }
        nbytes = cursor_uint(&in, 1u << (header->flags & HEADER_SIZE_WIDTH_MASK));
    } else {
        header->flags = OCPL_STORE_TIMES;
        cursor_skip(&in, 7);
        nbytes = cursor_u32(&in);
        cursor_skip(&in, 4);
    }
    TRY(cursor_check(&in));
    if (nbytes > INT32_MAX)
        return FAIL(OHDR, BADVALUE, "object header claims a size of %" PRIu64 " bytes", nbytes);
    chunk->start = (size_t)(in.at - bytes);
    chunk->end = chunk->start + nbytes;
    chunk->nbytes = chunk->end + (has_signature ? 4 : 0);
    return 0;
}

struct block *
header_chunk_block(struct header_view *view, const struct header_chunk *chunk)
{
    if (chunk == &view->first)
        return view->block;
    return store_load(view->header.container->store, &continuation_kind, chunk->addr, chunk->nbytes);
}

struct header_chunk *
header_chunk_add(struct header_view *view, struct header_chunk *parent, struct block *block)
{
    struct header_chunk *chunk = memory_allocate(1, sizeof *chunk);
    if (!chunk)
        return NULL;
    size_t margin = view->header.version == 1 ? 0 : 4;
    *chunk = (struct header_chunk){.previous = view->last,
                                   .parent = parent,
                                   .addr = block->addr,
                                   .nbytes = block->nbytes,
                                   .start = margin,
                                   .end = block->nbytes - margin,
                                   .is_packed = true};
    view->nbytes += block->nbytes;
    view->last->next = chunk;
    view->last = chunk;
    return chunk;
}

/* A continuation's block remembers the last walk that met it, which exposes cycles. */
static int
continuation_follow(struct header_view *view, const struct message *message, uintptr_t walk)
{
    struct store *store = view->header.container->store;
    struct cursor in = message_cursor(&view->header, message);
    haddr_t addr = cursor_address(&in);
    uint64_t nbytes = cursor_length(&in);
    TRY(cursor_check(&in));
    if (nbytes < 8 || nbytes > INT32_MAX || view->nbytes + nbytes > store_end(store))
        return FAIL(OHDR, BADVALUE, "object header continuation claims a size of %" PRIu64 " bytes", nbytes);
    struct block *block = store_load(store, &continuation_kind, addr, nbytes);
    TRY_POINTER(block);
    if (block->view == (void *)walk)
        return FAIL(OHDR, BADVALUE, "object header reaches its continuation at address %" PRIuHADDR " twice", addr);
    block->view = (void *)walk;
    if (view->header.version == 2) {
        if (memcmp(block->bytes, "OCHK", 4) != 0)
            return FAIL(OHDR, BADVALUE, "no object header continuation at address %" PRIuHADDR, addr);
        TRY(store_verify(store, block, nbytes - 4));
    }
    return header_chunk_add(view, message->chunk, block) ? 0 : -1;
}

static int
unknown_message_check(struct header_view *view, const struct message *message)
{
    if (message->flags & MESSAGE_NEEDED_TO_READ ||
        (message->flags & MESSAGE_NEEDED_TO_WRITE && store_is_writable(view->header.container->store)))
        return FAIL(OHDR, BADMESG, "object header holds a message of the unknown type %u, which is needed to %s it",
                    message->type, message->flags & MESSAGE_NEEDED_TO_READ ? "read" : "change");
    if ((message->flags & (MESSAGE_MARK_IF_UNKNOWN | MESSAGE_WAS_UNKNOWN)) == MESSAGE_MARK_IF_UNKNOWN)
        view->has_unmarked = true;
    return 0;
}

static int
chunk_scan(struct header_view *view, struct header_chunk *chunk, uintptr_t walk)
{
    struct block *block = header_chunk_block(view, chunk);
    TRY_POINTER(block);
    struct message message;
    for (size_t offset = chunk->start; offset + view->head_nbytes <= chunk->end; offset = message_end(view, &message)) {
        if (!message_at(view, chunk, block->bytes, offset, &message))
            return FAIL(OHDR, OVERFLOW, "a message runs past the end of its object header");
        if (view->header.version == 1 && message.nbytes % 8)
            return FAIL(OHDR, CANTLOAD, "a message of a version 1 object header is not aligned");
        enum message_type type = message_type_known(message.type);
        view->header.counts[type]++;
        if (type == MESSAGE_NULL)
            continue;
        chunk->is_packed &= offset == chunk->start + chunk->live_nbytes;
        chunk->live_nbytes += view->head_nbytes + message.nbytes;
        chunk->types |= 1u << type;
        if (type == MESSAGE_CONTINUATION)
            TRY(continuation_follow(view, &message, walk));
        else if (type == MESSAGE_UNKNOWN)
            TRY(unknown_message_check(view, &message));
    }
    return 0;
}

static int
view_fill(struct header_view *view)
{
    static uintptr_t walks;
    struct object_header *header = &view->header;
    TRY(prefix_decode(cursor_over(view->block->bytes, view->block->nbytes, header->container->encoding), header,
                      &view->first));
    if (view->first.nbytes != view->block->nbytes)
        return FAIL(OHDR, BADVALUE, "object header changed its size while it was read");
    if (header->version == 2)
        TRY(store_verify(header->container->store, view->block, view->first.end));
    view->head_nbytes = header->version == 1 ? 8 : header->flags & OCPL_TRACK_ATTRIBUTE_ORDER ? 6 : 4;
    uintptr_t walk = ++walks;
    for (struct header_chunk *chunk = &view->first; chunk; chunk = chunk->next)
        TRY(chunk_scan(view, chunk, walk));
    return 0;
}

struct header_view *
header_view_build(struct container *container, struct block *block)
{
    struct header_view *view = memory_allocate(1, sizeof *view);
    if (!view)
        return NULL;
    *view = (struct header_view){.header = {.container = container, .addr = block->addr},
                                 .block = block,
                                 .first = {.addr = block->addr, .is_packed = true},
                                 .last = &view->first,
                                 .nbytes = block->nbytes,
                                 .room_limit = SIZE_MAX};
    if (view_fill(view) < 0) {
        view_destroy(view);
        return NULL;
    }
    block->height = HEIGHT_OBJECT_HEADER;
    block->view = view;
    return view;
}

static struct block *
first_block_read(struct container *container, haddr_t addr)
{
    uint8_t prefix[PREFIX_MAX_NBYTES];
    struct object_header header = {.addr = addr};
    struct header_chunk chunk;
    if (addr == HADDR_UNDEF)
        return FAIL_NULL(OHDR, BADVALUE, "an object header's address is undefined");
    TRY_OR_NULL(store_peek(container->store, H5FD_MEM_OHDR, addr, sizeof prefix, prefix));
    TRY_OR_NULL(prefix_decode(cursor_over(prefix, sizeof prefix, container->encoding), &header, &chunk));
    return store_load(container->store, &header_kind, addr, chunk.nbytes);
}

struct header_view *
header_view_load(struct container *container, haddr_t addr)
{
    struct block *block = store_cached(container->store, &header_kind, addr);
    if (!block)
        block = first_block_read(container, addr);
    struct header_view *view = !block ? NULL : block->view ? block->view : header_view_build(container, block);
    return view ? view : FAIL_NULL(OHDR, CANTPROTECT, "unable to load the object header at address %" PRIuHADDR, addr);
}

struct object_header *
object_header_load(struct container *container, haddr_t addr)
{
    struct header_view *view = header_view_load(container, addr);
    if (!view)
        return NULL;
    if (UNLIKELY(view->is_being_deleted))
        return FAIL_NULL(OHDR, LINKCOUNT, "the object at address %" PRIuHADDR " is still used as it is deleted", addr);
    return &view->header;
}

int
header_next_stored(struct header_view *view, enum message_type type, struct message *message)
{
    if (!view->header.counts[type])
        return 0;
    struct header_chunk *last_chunk = message->chunk;
    for (struct header_chunk *chunk = last_chunk ? last_chunk : &view->first; chunk; chunk = chunk->next) {
        if (!(chunk->types & 1u << type))
            continue;
        const struct block *block = header_chunk_block(view, chunk);
        TRY_POINTER(block);
        size_t offset = chunk->start;
        /* The caller may have resolved the last message, so its size is read again. */
        if (chunk == last_chunk)
            offset = message->offset + view->head_nbytes + head_body_nbytes(view, block->bytes + message->offset);
        if (message_seek(view, chunk, block->bytes, offset, type, message))
            return 1;
    }
    return 0;
}
