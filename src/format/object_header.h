/*
 * Object headers of versions 1 and 2: a list of encoded messages, edited in place in their blocks.
 *
 * 1. A header is a view of cached blocks. It needs no release and is valid until the store settles, so load it anew in
 *    each operation; that costs one hash lookup. A message's bytes are valid until then or until the header changes.
 * 2. Readers see a shared message as if it were stored here. Writers pass plain bytes, which are shared if the file's
 *    table asks for it; removing a message gives up its share, or its link to a committed datatype.
 * 3. Messages that are not understood are kept, and their flags are honoured.
 * 4. Each change is whole or poisons the store. Bytes that are passed in must not lie in the header that they go to.
 */
#ifndef FORMAT_OBJECT_HEADER_H
#define FORMAT_OBJECT_HEADER_H

#include "format/container.h"
#include "plist/ocpl.h"

enum message_type {
    MESSAGE_NULL,
    MESSAGE_DATASPACE,
    MESSAGE_LINK_INFO,
    MESSAGE_DATATYPE,
    MESSAGE_OLD_FILL,
    MESSAGE_FILL,
    MESSAGE_LINK,
    MESSAGE_EXTERNAL_FILES,
    MESSAGE_LAYOUT,
    MESSAGE_BOGUS,
    MESSAGE_GROUP_INFO,
    MESSAGE_PIPELINE,
    MESSAGE_ATTRIBUTE,
    MESSAGE_COMMENT,
    MESSAGE_OLD_TIME,
    MESSAGE_SHARED_TABLE,
    MESSAGE_CONTINUATION,
    MESSAGE_SYMBOL_TABLE,
    MESSAGE_TIME,
    MESSAGE_BTREE_K,
    MESSAGE_DRIVER_INFO,
    MESSAGE_ATTRIBUTE_INFO,
    MESSAGE_REFERENCE_COUNT,
    MESSAGE_FILE_SPACE,
    MESSAGE_CACHE_IMAGE,
    MESSAGE_UNKNOWN /* stands for every type that is not understood */
};

enum {
    MESSAGE_IS_CONSTANT = 0x01,
    MESSAGE_IS_SHARED = 0x02,
    MESSAGE_NEVER_SHARE = 0x04,
    MESSAGE_NEEDED_TO_WRITE = 0x08,
    MESSAGE_MARK_IF_UNKNOWN = 0x10,
    MESSAGE_WAS_UNKNOWN = 0x20,
    MESSAGE_IS_SHAREABLE = 0x40,
    MESSAGE_NEEDED_TO_READ = 0x80
};

enum {
    MESSAGE_MAX_NBYTES = 65535
};

struct message {
    unsigned type, flags;
    const uint8_t *bytes;
    size_t nbytes; /* when read, it may include padding */
    /* If not 0, the header of the committed datatype whose message this is. A writer that sets it needs no bytes. */
    haddr_t committed;
    uint16_t order; /* an attribute's creation order */
    /* Where it was found; private. */
    struct header_chunk *chunk;
    size_t offset;
};

/* Read-only outside this module. */
struct object_header {
    struct container *container;
    haddr_t addr;
    unsigned version;
    uint8_t flags; /* the OCPL_ bits; version 1 has OCPL_STORE_TIMES alone */
    unsigned max_compact_attributes, min_dense_attributes;
    uint32_t counts[MESSAGE_UNKNOWN + 1]; /* of the messages of each type */
};

struct stored_attribute;

/* What the object layer lends to this one. */
struct header_hooks {
    /* Called when a message or attribute starts (+1) or stops (-1) using a committed datatype. It must not settle. */
    int (*adjust_links)(struct container *container, haddr_t committed, int change);
    /* Optional. Called when an attribute's last copy is deleted, to free its variable-length values. Must not settle.
     */
    int (*discard_values)(struct container *container, const struct stored_attribute *attribute);
};

extern struct header_hooks header_hooks;

/*
 * Makes a header with a link count of 1 that holds the messages, and is at least least_nbytes large without its prefix.
 * The version follows from the file's bounds and the settings, whose pipeline is ignored; NULL means the defaults
 * without times.
 */
struct object_header *object_header_create(struct container *container, const struct ocpl *settings,
                                           const struct message *messages, size_t count, size_t least_nbytes);
struct object_header *object_header_load(struct container *container, haddr_t addr);
/* Frees the header, its attributes and its shares. What other messages point to is the caller's to free first. */
int object_header_delete(struct object_header *header);

/* The settings that the header was made with. The pipeline is left alone. */
void object_header_settings(const struct object_header *header, struct ocpl *out);

static inline bool
object_header_has(const struct object_header *header, enum message_type type)
{
    return header->counts[type] > 0;
}

/* The first message of the type: 1, or 0 if there is none. */
int object_header_find(struct object_header *header, enum message_type type, struct message *out);
/* As object_header_find, and none is an error. Gives a cursor over the message. */
int object_header_read(struct object_header *header, enum message_type type, struct cursor *out);

static inline struct cursor
message_cursor(const struct object_header *header, const struct message *message)
{
    return cursor_over(message->bytes, message->nbytes, header->container->encoding);
}

/* A message to write, over what an encoder holds. */
static inline struct message
message_from(enum message_type type, unsigned flags, const struct encoder *encoded)
{
    return (struct message){.type = type, .flags = flags, .bytes = encoded->bytes, .nbytes = encoded->nbytes};
}

/* Replaces the first message of that type, or appends. Writing the bytes that are there changes nothing. */
int object_header_write(struct object_header *header, const struct message *message);
/* Removes every message of the type; there need be none. */
int object_header_remove(struct object_header *header, enum message_type type);

/* The number of hard links. */
int object_header_links(struct object_header *header, unsigned *out);
int object_header_set_links(struct object_header *header, unsigned count);

/*
 * Records that the object has changed, if it keeps times. A version 1 header keeps them only if it has a time message,
 * which a dataset gets from object_header_time_message. The link and attribute stores touch by themselves.
 */
int object_header_touch(struct object_header *header);
/* For object_header_create, which drops it unless the header has version 1 and keeps times. */
static inline struct message
object_header_time_message(void)
{
    return (struct message){.type = MESSAGE_TIME};
}

/* Sets the four times and nothing else. */
int object_header_times(struct object_header *header, H5O_info2_t *out);
int object_header_info(struct object_header *header, H5O_hdr_info_t *out);
/* Adds null messages until the header has that much free space, or as much as one message can take. */
int object_header_reserve(struct object_header *header, hsize_t nbytes);

#endif
