/*
 * The file's shared-message table, for shared_message.c: counted messages in heaps, found by their bytes. Equal
 * messages are stored once, and the last drop frees them.
 */
#ifndef FORMAT_SHARED_TABLE_H
#define FORMAT_SHARED_TABLE_H

#include "format/shared_message.h"

enum share {
    SHARE_REFUSED, /* no index wants the message */
    SHARE_FIRST,
    SHARE_REPEATED
};

/* Counts one more use of a plain message, and gives its heap ID. */
int shared_table_take(struct container *container, const struct message *plain, enum share *share, uint8_t *id);
/* Counts one use less. Returns 1 if it was the last, and 0 if not or if the table does not know the message. */
int shared_table_drop(struct container *container, const struct message *plain);
/* Valid until the table changes or the store settles. */
int shared_table_read(struct container *container, enum message_type type, const uint8_t *id, struct cursor *out);

#endif
