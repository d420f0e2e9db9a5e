/*
 * References to shared messages (format specification IV.A.2).
 *
 *     version 1  version, type, 6 zeros, an unused length, address of a committed datatype's header
 *     version 2  version, type, that address
 *     version 3  the same; or with type 1, an ID in the heap of the table's index for this kind of message
 */
#include "format/shared_message.h"

#include "format/attribute_message.h"
#include "format/header_view.h"
#include "format/shared_table.h"

enum {
    IN_HEAP = 1,
    IN_HEADER = 2
};

struct reference {
    const uint8_t *id; /* NULL if it is committed */
    haddr_t addr;
};

static int
reference_decode(struct encoding encoding, const struct message *stored, struct reference *out)
{
    struct cursor in = cursor_over(stored->bytes, stored->nbytes, encoding);
    unsigned version = cursor_u8(&in);
    unsigned type = cursor_u8(&in);
    if (version < 1 || version > 3)
        return FAIL(OHDR, VERSION, "shared message has version %u", version);
    cursor_skip(&in, version == 1 ? 6 + encoding.length_nbytes : 0);
    *out = (struct reference){0};
    if (version == 3 && type == IN_HEAP)
        out->id = cursor_bytes(&in, SHARED_ID_NBYTES);
    else
        out->addr = cursor_address(&in);
    TRY(cursor_check(&in));
    if (!out->id && (!out->addr || stored->type == MESSAGE_ATTRIBUTE))
        return FAIL(OHDR, BADVALUE, "a shared message of type %u refers to no committed datatype", stored->type);
    return 0;
}

void
shared_reference_from_id(const uint8_t *id, uint8_t room[2 + SHARED_ID_NBYTES], struct message *out)
{
    room[0] = 3;
    room[1] = IN_HEAP;
    memcpy(room + 2, id, SHARED_ID_NBYTES);
    out->bytes = room;
    out->nbytes = 2 + SHARED_ID_NBYTES;
    out->flags |= MESSAGE_IS_SHARED;
}

int
shared_reference_id(const struct message *stored, uint8_t *id)
{
    struct reference reference;
    TRY(reference_decode(ENCODING_PLAIN, stored, &reference));
    if (!reference.id)
        return FAIL(OHDR, BADVALUE, "a shared message is not in a heap");
    memcpy(id, reference.id, SHARED_ID_NBYTES);
    return 0;
}

static int
adjust_links(struct container *container, haddr_t committed, int change)
{
    if (!header_hooks.adjust_links)
        return FAIL(OHDR, UNINITIALIZED, "committed datatypes are not available");
    return header_hooks.adjust_links(container, committed, change);
}

int
shared_message_take(struct container *container, struct message *message, uint8_t room[SHARED_REFERENCE_MAX_NBYTES])
{
    message->flags &= ~(MESSAGE_IS_SHARED | MESSAGE_IS_SHAREABLE);
    if (message->committed) {
        room[0] = 2;
        room[1] = IN_HEADER;
        store_address(room + 2, container->encoding.address_nbytes, message->committed);
        message->bytes = room;
        message->nbytes = 2 + container->encoding.address_nbytes;
        message->flags |= MESSAGE_IS_SHARED;
        return adjust_links(container, message->committed, 1);
    }
    if (!container->shared_index_count || message->flags & MESSAGE_NEVER_SHARE)
        return 0;
    enum share share;
    uint8_t id[SHARED_ID_NBYTES];
    TRY(shared_table_take(container, message, &share, id));
    /* All users of a shared attribute hold one share of each of its parts between them. */
    if (share == SHARE_REPEATED && message->type == MESSAGE_ATTRIBUTE)
        TRY(attribute_message_release(container, message, VALUES_KEEP));
    if (share != SHARE_REFUSED)
        shared_reference_from_id(id, room, message);
    return 0;
}

static int
committed_read(struct container *container, haddr_t addr, struct message *message)
{
    struct object_header *header = object_header_load(container, addr);
    TRY_POINTER(header);
    struct message stored = {0};
    int found = header_next_stored(header_view(header), message_type_known(message->type), &stored);
    TRY(found);
    if (!found)
        return FAIL(OHDR, NOTFOUND, "the object at address %" PRIuHADDR " lacks the message that it shares", addr);
    message->bytes = stored.bytes;
    message->nbytes = stored.nbytes;
    message->committed = addr;
    return stored.flags & MESSAGE_IS_SHARED ? 1 : 0;
}

int
shared_message_resolve(struct container *container, struct message *message)
{
    if (!(message->flags & MESSAGE_IS_SHARED))
        return 0;
    struct reference reference;
    TRY(reference_decode(container->encoding, message, &reference));
    if (!reference.id) {
        int is_reference = committed_read(container, reference.addr, message);
        if (is_reference <= 0)
            return is_reference;
        TRY(reference_decode(container->encoding, message, &reference));
        if (!reference.id)
            return FAIL(OHDR, BADVALUE, "a committed datatype refers to another");
    }
    struct cursor object;
    TRY(shared_table_read(container, message->type, reference.id, &object));
    message->bytes = object.at;
    message->nbytes = cursor_left(&object);
    return 0;
}

int
shared_message_release(struct container *container, const struct message *message, enum attribute_values values)
{
    if (!(message->flags & MESSAGE_IS_SHARED)) {
        if (message->type == MESSAGE_ATTRIBUTE)
            return attribute_message_release(container, message, values);
        bool is_counted = message->flags & MESSAGE_IS_SHAREABLE && container->shared_index_count;
        return is_counted && shared_table_drop(container, message) < 0 ? -1 : 0;
    }
    struct reference reference;
    TRY(reference_decode(container->encoding, message, &reference));
    if (!reference.id)
        return adjust_links(container, reference.addr, -1);
    struct cursor object;
    TRY(shared_table_read(container, message->type, reference.id, &object));
    GROWING_ENCODER(copy, container->encoding);
    encoder_bytes(&copy, object.at, cursor_left(&object));
    TRY(encoder_check(&copy));
    struct message plain = message_from(message->type, 0, &copy);
    int was_last = shared_table_drop(container, &plain);
    TRY(was_last);
    return was_last && plain.type == MESSAGE_ATTRIBUTE ? attribute_message_release(container, &plain, values) : 0;
}
