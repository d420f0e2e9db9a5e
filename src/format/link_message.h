/*
 * The link message: a link's name, class and target, as new-style groups store it in their header or heap. Decoding
 * copies nothing, so a link is valid only as long as its message.
 */
#ifndef FORMAT_LINK_MESSAGE_H
#define FORMAT_LINK_MESSAGE_H

#include "format/link_store.h"

/* The link's name and value point into the message. */
int link_message_decode(struct container *container, const struct message *message, struct link *out);
int link_message_name(struct container *container, const struct message *message, const char **name, size_t *length);

/* Fails if the link cannot be encoded. */
int link_message_check(const struct link *link);
int link_message_encode(const struct link *link, struct encoder *out);

#endif
