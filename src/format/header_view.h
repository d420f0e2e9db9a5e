/*
 * The inside of an object header, for the files that implement headers, link stores and attribute stores.
 *
 * 1. The view hangs on the block of the first chunk. Other chunks may be evicted, so it holds no pointer into them.
 * 2. Chunks are listed in the order in which a reader discovers them, which is also the order of the messages.
 * 3. Where a message goes depends on the header's bytes alone, never on when the view was built.
 *
 *     version 1   prefix of 16 bytes, messages          message: type (2), size (2), flags, 3 zeros, body padded to 8
 *     version 2   prefix or "OCHK", messages, checksum  message: type, size (2), flags, creation order (0 or 2), body
 */
#ifndef FORMAT_HEADER_VIEW_H
#define FORMAT_HEADER_VIEW_H

#include "format/btree1.h"
#include "format/object_header.h"
#include "format/whole.h"

enum {
    HEADER_SIZE_WIDTH_MASK = 0x03 /* in the flags of version 2 */
};

struct header_chunk {
    struct header_chunk *next, *previous;
    struct header_chunk *parent; /* holds the continuation message that leads here */
    haddr_t addr;
    size_t nbytes;
    size_t start, end;  /* of the messages within the block */
    size_t live_nbytes; /* of all but null messages, with their heads */
    uint32_t types;     /* a bit for each type that may be here */
    bool is_packed;     /* no null message comes before another kind */
};

/* The two kinds of message that have names. */
enum named_kind {
    NAMED_LINKS,
    NAMED_ATTRIBUTES,
    NAMED_KINDS
};

/* The name in a stored message of a named kind. */
typedef int message_namer(struct container *container, const struct message *stored, const char **name, size_t *length);

struct header_view {
    struct object_header header;
    struct block *block;
    struct header_chunk first, *last;
    size_t head_nbytes;
    hsize_t nbytes;    /* of all chunks */
    size_t room_limit; /* no chunk but the last has more room than this */
    bool has_unmarked; /* an unknown message wants to be marked at the first change */
    bool is_being_deleted;
    /* Caches, which their users keep up to date. */
    struct name_index *names[NAMED_KINDS];
    struct name_summary {
        message_namer *namer; /* NULL unless the bits are known */
        uint64_t bits[2];     /* each name sets one, so most names that are not there need no search */
    } summaries[NAMED_KINDS];
    uint8_t *newest;                   /* the body of the message that header_insert has just stored */
    struct header_chunk *recent_chunk; /* of the named message that was last found or added; may be NULL */
    size_t recent_offset;
    struct listing *listings[NAMED_KINDS];
    struct btree1_hints symbol_hints;
    bool knows_symbol_count;
    hsize_t symbol_count;
};

extern const struct block_kind header_kind, continuation_kind;

static inline struct header_view *
header_view(struct object_header *header)
{
    return (struct header_view *)header;
}

static inline enum message_type
message_type_known(unsigned type)
{
    return type >= MESSAGE_UNKNOWN || type == MESSAGE_BOGUS ? MESSAGE_UNKNOWN : type;
}

/* What a body of that size takes in a chunk. */
static inline size_t
message_footprint(const struct header_view *view, size_t nbytes)
{
    return view->head_nbytes + (view->header.version == 1 ? round_up(nbytes, 8) : nbytes);
}

static inline size_t
message_end(const struct header_view *view, const struct message *message)
{
    return message->offset + view->head_nbytes + message->nbytes;
}

static inline unsigned
head_type(const struct header_view *view, const uint8_t *head)
{
    return view->head_nbytes == 8 ? head[0] | head[1] << 8 : head[0];
}

static inline size_t
head_body_nbytes(const struct header_view *view, const uint8_t *head)
{
    const uint8_t *size = head + (view->head_nbytes == 8 ? 2 : 1);
    return size[0] | size[1] << 8;
}

/* The stored message at an offset of the chunk's bytes; false if none fits there. */
static inline bool
message_at(const struct header_view *view, struct header_chunk *chunk, const uint8_t *bytes, size_t offset,
           struct message *out)
{
    if (offset + view->head_nbytes > chunk->end)
        return false;
    const uint8_t *head = bytes + offset;
    size_t nbytes = head_body_nbytes(view, head);
    out->type = head_type(view, head);
    out->flags = head[view->head_nbytes == 8 ? 4 : 3];
    out->bytes = head + view->head_nbytes;
    out->nbytes = nbytes;
    out->committed = 0;
    out->order = view->head_nbytes == 6 ? head[4] | head[5] << 8 : 0;
    out->chunk = chunk;
    out->offset = offset;
    return offset + view->head_nbytes + nbytes <= chunk->end;
}

/* Steps from an offset to the first message of a type there or later in the chunk; false if there is none. */
static inline bool
message_seek(const struct header_view *view, struct header_chunk *chunk, const uint8_t *bytes, size_t offset,
             enum message_type type, struct message *out)
{
    size_t head_nbytes = view->head_nbytes, end = chunk->end;
    for (; offset + head_nbytes <= end; offset += head_nbytes + head_body_nbytes(view, bytes + offset)) {
        unsigned own = head_type(view, bytes + offset);
        if (type == MESSAGE_UNKNOWN ? message_type_known(own) == type : own == type)
            return message_at(view, chunk, bytes, offset, out);
    }
    return false;
}

/* header_load.c */

/* Builds the view of a first chunk whose prefix and checksum are in order. */
struct header_view *header_view_build(struct container *container, struct block *block);
/* As object_header_load, also for a header that is being deleted. */
struct header_view *header_view_load(struct container *container, haddr_t addr);
struct block *header_chunk_block(struct header_view *view, const struct header_chunk *chunk);
/* Lists a chunk after the last one, without looking at its messages. */
struct header_chunk *header_chunk_add(struct header_view *view, struct header_chunk *parent, struct block *block);
/*
 * The next message of the type: 1, or 0 at the end. Start with a zeroed message, and change nothing meanwhile. Shared
 * messages stay references.
 */
int header_next_stored(struct header_view *view, enum message_type type, struct message *message);

/* header_edit.c. These store and drop bytes as they are, taking and releasing no shares. */

/* Fails, changing nothing, unless a body of that size can be stored. */
int header_check_size(const struct header_view *view, size_t nbytes);
/* Writes a message, or null messages, into bytes that have the room. The first returns what it took. */
size_t header_put_message(const struct header_view *view, uint8_t *bytes, const struct message *message);
size_t header_put_nulls(const struct header_view *view, uint8_t *bytes, size_t nbytes);

/* The chunk's block, ready to be changed. */
struct block *header_modify(struct header_view *view, const struct header_chunk *chunk);
/* The body of a stored message, ready to be changed. */
uint8_t *header_modify_message(struct header_view *view, const struct message *stored);
int header_insert(struct header_view *view, const struct message *message);
int header_erase(struct header_view *view, const struct message *stored);
/* In place if the size allows. */
int header_replace(struct header_view *view, const struct message *stored, const struct message *message);

/* header_names.c */

/* The stored message with that name: 1, or 0 if there is none. Headers with many messages get a hash index. */
int header_find_named(struct header_view *view, enum message_type type, message_namer *namer, const char *name,
                      size_t length, struct message *out);
/* Tell the index of a message that has come to its place, or is about to leave it. */
void header_names_add(struct header_view *view, const struct message *stored);
void header_names_remove(struct header_view *view, const struct message *stored);
void header_names_release(struct header_view *view);

#endif
