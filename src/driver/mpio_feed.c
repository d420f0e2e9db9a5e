#include "driver/mpio_feed.h"

#ifdef H5_HAVE_PARALLEL

#include <sched.h>

enum {
    MAX_UNRECEIVED = 1024
};

static const double FIRST_PATIENCE_SECONDS = 0.5;

struct feed {
    const struct comm *parent;
    MPI_Comm mpi; /* of its own, since broadcasts are matched by their order */
    size_t message_nbytes;
    uint64_t nstarted, nfinished;
    double patience;
    bool is_late;
    /* A ring. A receiver uses one place only. */
    struct delivery {
        MPI_Request request;
        void *message;
    } deliveries[MAX_UNRECEIVED];
    uint8_t room[];
};

struct feed *
feed_create(size_t message_nbytes)
{
    struct feed *feed = memory_zeroed(1, sizeof *feed + message_nbytes);
    if (feed) {
        feed->message_nbytes = message_nbytes;
        feed->patience = FIRST_PATIENCE_SECONDS;
    }
    return feed;
}

int
feed_connect(struct feed *feed, const struct comm *comm)
{
    TRY(comm_check(MPI_Comm_dup(comm->mpi, &feed->mpi), "cannot duplicate the communicator"));
    feed->parent = comm;
    return 0;
}

static void
delivery_start(struct feed *feed, void *message)
{
    struct delivery *delivery = &feed->deliveries[feed->nstarted++ % MAX_UNRECEIVED];
    *delivery = (struct delivery){MPI_REQUEST_NULL, message};
    MPI_Ibcast(message, (int)feed->message_nbytes, MPI_BYTE, 0, feed->mpi, &delivery->request);
}

/* Whether the oldest delivery has ended. */
static bool
delivery_finish(struct feed *feed)
{
    struct delivery *delivery = &feed->deliveries[feed->nfinished % MAX_UNRECEIVED];
    int is_done = 0;
    if (MPI_Test(&delivery->request, &is_done, MPI_STATUS_IGNORE) != MPI_SUCCESS) {
        is_done = 1;
        memset(delivery->message, 0xff, feed->message_nbytes);
    }
    if (is_done && delivery->message != feed->room)
        free(delivery->message);
    feed->nfinished += is_done != 0;
    return is_done;
}

static void
deliveries_finish(struct feed *feed)
{
    while (feed->nfinished < feed->nstarted)
        if (!delivery_finish(feed))
            sched_yield();
}

void
feed_send(struct feed *feed, const void *message)
{
    void *copy = feed->nstarted - feed->nfinished < MAX_UNRECEIVED ? malloc(feed->message_nbytes) : NULL;
    if (copy)
        delivery_start(feed, memcpy(copy, message, feed->message_nbytes));
    while (feed->nfinished < feed->nstarted && delivery_finish(feed))
        continue;
}

const void *
feed_receive(struct feed *feed)
{
    if (feed->nstarted == feed->nfinished)
        delivery_start(feed, feed->room);
    double deadline = MPI_Wtime() + feed->patience;
    while (!delivery_finish(feed)) {
        if (feed->is_late || MPI_Wtime() > deadline) {
            feed->patience /= feed->is_late ? 1 : 2;
            feed->is_late = true;
            return NULL;
        }
        sched_yield();
    }
    feed->is_late = false;
    return feed->room;
}

int
feed_destroy(struct feed *feed)
{
    if (!feed || !feed->parent) {
        free(feed);
        return 0;
    }
    /* A broadcast cannot be cancelled, so every rank joins in each one that any rank has started. */
    uint64_t total = feed->nstarted;
    /* Otherwise MPI may still use the feed's memory, so it stays. */
    TRY(comm_reduce(feed->parent, COMM_MAX, &total, 1));
    for (deliveries_finish(feed); feed->nstarted < total; deliveries_finish(feed))
        delivery_start(feed, feed->room);
    MPI_Comm_free(&feed->mpi);
    free(feed);
    return 0;
}

#else

struct feed *
feed_create(size_t message_nbytes UNUSED)
{
    return FAIL_NULL(VFL, UNSUPPORTED, "this build has no MPI");
}

int
feed_connect(struct feed *feed UNUSED, const struct comm *comm UNUSED)
{
    return 0;
}

int
feed_destroy(struct feed *feed UNUSED)
{
    return 0;
}

void
feed_send(struct feed *feed UNUSED, const void *message UNUSED)
{
}

const void *
feed_receive(struct feed *feed UNUSED)
{
    return NULL;
}

#endif
