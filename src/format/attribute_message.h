/*
 * The attribute message, whose datatype and dataspace are messages of their own and may be shared. Encoding takes a
 * share of each shared part and attribute_message_release gives it up, so the two must pair.
 */
#ifndef FORMAT_ATTRIBUTE_MESSAGE_H
#define FORMAT_ATTRIBUTE_MESSAGE_H

#include "format/attribute_store.h"
#include "format/shared_message.h"

enum {
    ATTRIBUTE_NO_ORDER = 65535
};

/* Both take a stored message, shared or not. Decoding resolves the parts, and leaves has_order false. */
int attribute_message_name(struct container *container, const struct message *stored, const char **name,
                           size_t *length);
int attribute_message_decode(struct container *container, const struct message *stored, struct stored_attribute *out);

/* Fails if the attribute cannot be encoded; otherwise gives a size that its message will not exceed. */
int attribute_message_measure(struct container *container, const struct stored_attribute *attribute, size_t *nbytes);
/* Takes shares of the parts. */
int attribute_message_encode(struct container *container, const struct stored_attribute *attribute,
                             struct encoder *out);
/* Gives up the shares of the parts of a message that is not a reference itself. */
int attribute_message_release(struct container *container, const struct message *plain, enum attribute_values values);

#endif
