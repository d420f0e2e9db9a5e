/*
 * Messages that are stored once for many users: in a committed datatype's header, or in the heaps of the file's
 * shared-message table. Object headers and attributes use this module by themselves.
 */
#ifndef FORMAT_SHARED_MESSAGE_H
#define FORMAT_SHARED_MESSAGE_H

#include "format/object_header.h"
#include "plist/fcpl.h"

/* Makes the table that the settings ask for, if any, and sets container->shared_table and shared_index_count. */
int shared_table_create(struct container *container, const struct fcpl *settings);
/* Sets the shared_ fields, if the file has a table. */
int shared_table_settings(struct container *container, struct fcpl *out);
/* The sizes that H5Fget_info2 reports; zeros without a table. */
int shared_table_nbytes(struct container *container, hsize_t *table_nbytes, H5_ih_info_t *indexes);
/* 1 if the table has an index for messages of the type, else 0. */
int shared_table_covers(struct container *container, enum message_type type);

enum {
    SHARED_ID_NBYTES = 8,
    SHARED_REFERENCE_MAX_NBYTES = 2 + 32
};

/* Between a reference to the table's heap, made in the room, and the heap ID in it. */
void shared_reference_from_id(const uint8_t *id, uint8_t room[2 + SHARED_ID_NBYTES], struct message *out);
int shared_reference_id(const struct message *stored, uint8_t *id);

/*
 * Takes a share of a plain message if it is committed or the table wants it. The message then has MESSAGE_IS_SHARED,
 * and its bytes are a reference, kept in the room. An attribute must hold the shares of its parts already.
 */
int shared_message_take(struct container *container, struct message *message,
                        uint8_t room[SHARED_REFERENCE_MAX_NBYTES]);
/* Replaces a stored message's reference, if it is one, by the bytes that it stands for, and sets committed. */
int shared_message_resolve(struct container *container, struct message *message);

/* What becomes of the blobs of an attribute whose last copy goes. */
enum attribute_values {
    VALUES_KEEP,
    VALUES_DISCARD
};

/* Gives up what a stored message holds: its share, or the shares of an attribute's parts. It may change any header. */
int shared_message_release(struct container *container, const struct message *message, enum attribute_values values);

#endif
