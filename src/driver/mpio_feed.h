/*
 * A one-way stream of equal-sized messages from rank 0 to all others, on which no rank can hang: the sender never
 * waits, and a receiver waits for a limited time. So ranks need not agree on when they send and receive.
 */
#ifndef DRIVER_MPIO_FEED_H
#define DRIVER_MPIO_FEED_H

#include "base/comm.h"

struct feed;

struct feed *feed_create(size_t message_nbytes);
/* Collective, for a comm of several ranks. */
int feed_connect(struct feed *feed, const struct comm *comm);
/* Collective once it is connected. Accepts NULL. */
int feed_destroy(struct feed *feed);

/* Copies the message. It is dropped if the receivers are too far behind. */
void feed_send(struct feed *feed, const void *message);
/*
 * The next message, valid until the next call; NULL if none comes in time. After that, calls do not wait until one has
 * come, and then half as long. A message that MPI failed to deliver has all its bits set.
 */
const void *feed_receive(struct feed *feed);

#endif
