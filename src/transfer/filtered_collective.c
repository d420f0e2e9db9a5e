/*
 * The collective write of filtered chunks, in rounds of bounded size.
 *
 * Each rank packs what it has for each chunk, and offers it. Every chunk gets one of its contributors as its owner, who
 * receives the others' parts and encodes it. Once the sizes are known, all ranks allocate and index alike.
 */
#include "base/workers.h"
#include "trace/recorder.h"
#include "transfer/allocation.h"
#include "transfer/chunk.h"
#include "transfer/chunk_cache.h"
#include "transfer/chunk_group.h"
#include "transfer/chunk_owners.h"
#include "transfer/filtered.h"
#include "transfer/long_runs.h"
#include "transfer/transfer_file.h"

enum round_flags {
    SOME_RANK_GOES_ON = 1,
    SOME_RANK_OFFERS = 2,
    SOME_RANK_CANNOT_WAIT = 4
};

/* A part is this, its pieces, and its elements packed and padded to 8 bytes. */
struct part {
    uint64_t npieces, nelements;
    uint64_t covers_chunk;
};

struct writer {
    struct container *container;
    struct comm *comm;
    bool makes_collective_requests, has_failed;
    const struct job *job;
    uint64_t reached; /* the place of the current job, or UINT64_MAX after the last */
    struct scratch scratch;
    struct filter_options options;
    uint8_t *background; /* the old image of the current tile, if the conversion needs it */
    VECTOR(struct offer) offers;
    struct buffer parts;
    size_t load_nbytes; /* of the offers, as far as they count towards a round */
};

struct round {
    struct writer *writer;
    struct ownership plan;
    uint64_t *sizes; /* for each rank */
    struct buffer incoming, *outgoing;
    struct chunk_group group; /* of the chunks that this rank owns, in order */
};

static void
round_release(struct round *round)
{
    for (size_t rank = 0; round->outgoing && rank < round->plan.nranks; rank++)
        buffer_release(&round->outgoing[rank]);
    free(round->outgoing);
    free(round->sizes);
    buffer_release(&round->incoming);
    ownership_release(&round->plan);
    chunk_group_release(&round->group);
}

/* Parts travel in the order of their offers, so they need no labels. */
static int
address_parts(struct round *round)
{
    const int me = round->writer->comm->rank;
    const uint8_t *parts = round->writer->parts.bytes;
    for (size_t i = 0; i < round->plan.noffers; i++) {
        struct assignment *assignment = &round->plan.assignments[i];
        if (assignment->rank != me)
            continue;
        const int owner = assignment->waits ? -1 : round->plan.chunks.items[assignment->chunk].owner;
        if (owner == me)
            assignment->parts = parts;
        else if (owner >= 0)
            TRY(buffer_append(&round->outgoing[owner], parts, offer_at(&round->plan, i)->nbytes));
        parts += offer_at(&round->plan, i)->nbytes;
    }
    return 0;
}

static void
locate_received_parts(struct round *round)
{
    const int me = round->writer->comm->rank;
    const uint8_t *parts = round->incoming.bytes;
    for (size_t i = 0; i < round->plan.noffers; i++) {
        struct assignment *assignment = &round->plan.assignments[i];
        if (assignment->rank != me && !assignment->waits && round->plan.chunks.items[assignment->chunk].owner == me) {
            assignment->parts = parts;
            parts += offer_at(&round->plan, i)->nbytes;
        }
    }
}

static int
apply_parts(struct chunk_task *task, const struct filter_options *options, const uint8_t *parts, size_t nbytes)
{
    const size_t size = task->storage->type->nbytes;
    for (const uint8_t *end = parts + nbytes; parts < end;) {
        const struct part *part = (const struct part *)parts;
        const struct piece *pieces = (const struct piece *)(part + 1);
        const uint8_t *packed = (const uint8_t *)(pieces + part->npieces);
        parts = packed + round_up(part->nelements * size, 8);
        if (!task->image && parts == end && part->npieces == 1 && pieces->length == chunk_nelements(task->storage)) {
            task->image = (uint8_t *)packed;
            return 0;
        }
        if (!task->image) {
            TRY_POINTER(task->image = part->covers_chunk ? chunk_image_filled(task->storage)
                                                         : chunk_image_load(task->storage, options, task->place));
            task->owns_image = true;
        }
        pieces_scatter(pieces, part->npieces, SIDE_FILE, size, packed, task->image);
    }
    return 0;
}

static int
encode_owned_chunks(struct round *round)
{
    const struct writer *writer = round->writer;
    struct chunk_task *task = NULL;
    locate_received_parts(round);
    for (size_t i = 0, current = SIZE_MAX; i < round->plan.noffers; i++) {
        const struct assignment *assignment = &round->plan.assignments[round->plan.order[i].value];
        if (!assignment->parts)
            continue;
        const struct shared_chunk *chunk = &round->plan.chunks.items[assignment->chunk];
        if (assignment->chunk != current) {
            struct storage *storage = map_get(&writer->container->transfer->storages, chunk->header);
            hsize_t place[H5S_MAX_RANK];
            chunk_place(storage, chunk->number, place);
            TRY_POINTER(task = chunk_group_add(&round->group, storage, place));
            current = assignment->chunk;
        }
        TRY(apply_parts(task, &writer->options, assignment->parts,
                        offer_at(&round->plan, round->plan.order[i].value)->nbytes));
    }
    return chunk_group_encode(&round->group);
}

/* Leaves every chunk's size and mask in its record, on every rank. */
static int
share_sizes(struct round *round, int status)
{
    const struct comm *comm = round->writer->comm;
    AUTO_FREE uint64_t *values = memory_zeroed(round->plan.chunks.count, 2 * sizeof *values);
    RECORD_STAGE(WAITING);
    if (comm_agree(comm, values ? status : -1) < 0 || !values)
        return -1;
    const struct chunk_task *task = round->group.tasks.items;
    for (size_t i = 0; i < round->plan.chunks.count; i++) {
        if (round->plan.chunks.items[i].owner == comm->rank) {
            values[2 * i] = task->record.nbytes;
            values[2 * i + 1] = task++->record.filter_mask;
        }
    }
    TRY(comm_reduce(comm, COMM_OR, values, 2 * round->plan.chunks.count));
    for (size_t i = 0; i < round->plan.chunks.count; i++)
        round->plan.chunks.items[i].record =
            (struct chunk_record){HADDR_UNDEF, values[2 * i], (uint32_t)values[2 * i + 1]};
    return 0;
}

/* An owner's chunks are allocated one after another, so that it can write them in one request. */
static int
allocate_chunks(struct round *round, struct extent *mine)
{
    const struct writer *writer = round->writer;
    for (size_t i = 0; i < round->plan.chunks.count; i++)
        round->plan.order[i] = (struct keyed){(uint64_t)round->plan.chunks.items[i].owner, i};
    TRY(sort_keyed(round->plan.order, round->plan.chunks.count));
    const struct chunk_task *task = round->group.tasks.items;
    for (size_t i = 0; i < round->plan.chunks.count; i++) {
        struct shared_chunk *chunk = &round->plan.chunks.items[round->plan.order[i].value];
        TRY(store_allocate_chunk(writer->container->store, chunk->record.nbytes, true, &chunk->record.addr));
        if (chunk->owner == writer->comm->rank)
            *mine++ = (struct extent){chunk->record.addr, chunk->record.nbytes, task++->stored.bytes};
    }
    return 0;
}

static int
write_owned_chunks(struct round *round)
{
    const struct writer *writer = round->writer;
    AUTO(long_runs) runs = {0};
    int status = VECTOR_RESERVE(&runs.extents, round->group.tasks.count);
    if (status == 0)
        status = allocate_chunks(round, runs.extents.items);
    runs.extents.count = status == 0 ? round->group.tasks.count : 0;
    return status |
           long_runs_move(&runs, writer->container->store, TRANSFER_WRITE, writer->makes_collective_requests, false);
}

static int
index_chunks(const struct round *round)
{
    struct storage *storage = NULL;
    int status = 0;
    for (size_t i = 0; i < round->plan.chunks.count && status == 0; i++) {
        const struct shared_chunk *chunk = &round->plan.chunks.items[i];
        if (!storage || storage->header != chunk->header) {
            storage_return(storage);
            TRY_POINTER(storage = storage_borrow(round->writer->container, chunk->header));
            chunk_cache_release(storage);
        }
        hsize_t place[H5S_MAX_RANK];
        chunk_place(storage, chunk->number, place);
        status = chunk_replace(storage, place, &chunk->record);
    }
    storage_return(storage);
    return status;
}

static int
exchange_parts(struct round *round)
{
    const struct writer *writer = round->writer;
    RECORD_STAGE(WAITING);
    TRY(comm_reduce(writer->comm, COMM_MIN, &round->plan.slowest_job, 1));
    TRY(comm_gather_all(writer->comm, writer->offers.items, writer->offers.count * sizeof(struct offer),
                        &round->plan.all_offers, round->sizes));
    TRY(comm_agree(writer->comm, ownership_assign(&round->plan, round->sizes) < 0 ? -1 : address_parts(round)));
    return round->plan.chunks.count + round->plan.nwaiting == round->plan.noffers
               ? 0
               : comm_exchange(writer->comm, round->outgoing, &round->incoming, round->sizes);
}

static int
vote(const struct writer *writer, int status, uint64_t *flags)
{
    RECORD_STAGE(WAITING);
    return comm_vote(writer->comm, status, flags);
}

/* What waits in datasets that others have not reached counts towards the next round, so that a rank ahead slows down.
 */
static void
keep_waiting_offers(const struct round *round)
{
    struct writer *writer = round->writer;
    const uint8_t *parts = writer->parts.bytes;
    writer->offers.count = writer->parts.nbytes = writer->load_nbytes = 0;
    for (size_t i = 0; i < round->plan.noffers; i++) {
        const struct offer *offer = offer_at(&round->plan, i);
        if (round->plan.assignments[i].rank != writer->comm->rank)
            continue;
        if (round->plan.assignments[i].waits) {
            memmove(writer->parts.bytes + writer->parts.nbytes, parts, offer->nbytes);
            writer->parts.nbytes += offer->nbytes;
            writer->offers.items[writer->offers.count++] = *offer;
            writer->load_nbytes += offer->job > round->plan.slowest_job ? offer_cost(offer) : 0;
        }
        parts += offer->nbytes;
    }
}

/* flags says what this rank has, and afterwards what any rank had. */
static int
run_round(struct writer *writer, int status, uint64_t *flags)
{
    AUTO(round) round = {.writer = writer, .plan.nranks = (size_t)writer->comm->size, .group.options = writer->options};
    round.sizes = memory_allocate(round.plan.nranks, sizeof *round.sizes);
    round.outgoing = memory_zeroed(round.plan.nranks, sizeof *round.outgoing);
    uint64_t none = 0;
    writer->has_failed = true;
    *flags |= writer->offers.count ? SOME_RANK_OFFERS : 0;
    TRY(vote(writer, round.sizes && round.outgoing ? status : -1, flags));
    if (*flags & SOME_RANK_OFFERS) {
        round.plan.slowest_job = *flags & SOME_RANK_CANNOT_WAIT ? UINT64_MAX : writer->reached;
        TRY(exchange_parts(&round));
        TRY(share_sizes(&round, encode_owned_chunks(&round)));
        TRY(vote(writer, write_owned_chunks(&round), &none));
        if (vote(writer, index_chunks(&round), &none) < 0) {
            store_poison(writer->container->store);
            return -1;
        }
    }
    writer->has_failed = false;
    keep_waiting_offers(&round);
    return 0;
}

static int
make_room(struct writer *writer, bool may_wait)
{
    uint64_t flags = SOME_RANK_GOES_ON | (may_wait ? 0 : SOME_RANK_CANNOT_WAIT);
    return run_round(writer, 0, &flags);
}

static int
begin_offer(struct writer *writer, const struct tile *tile)
{
    struct storage *storage = writer->job->storage;
    if (writer->offers.count == ROUND_NOFFERS ||
        (writer->load_nbytes >= ROUND_NBYTES && writer->offers.count >= workers_count()))
        TRY(make_room(writer, true));
    writer->load_nbytes += storage->layout.nbytes;
    free(TAKE(writer->background));
    if (job_needs_background(writer->job))
        TRY_POINTER(writer->background = chunk_image_load(storage, &writer->options, tile->place));
    return VECTOR_PUSH(&writer->offers,
                       (struct offer){storage->header, chunk_number(storage, tile->place), 0, tile->nselected,
                                      chunk_nelements_within(storage, tile->place, storage->space.dims),
                                      storage->layout.nbytes, writer->reached});
}

static int
add_part(struct writer *writer, const struct slice *slice)
{
    const struct storage *storage = writer->job->storage;
    const size_t size = storage->type->nbytes, start = writer->parts.nbytes;
    struct offer *offer = &writer->offers.items[writer->offers.count - 1];
    /* Filling a new image with variable-length values would change the file on the owner alone. */
    const bool covers_chunk = offer->nselected == offer->nwithin && !allocation_fill_has_blobs(storage);
    const struct part part = {slice->count, slice->nelements, covers_chunk};
    TRY(buffer_append(&writer->parts, &part, sizeof part));
    TRY(buffer_append(&writer->parts, slice->pieces, slice->count * sizeof *slice->pieces));
    const size_t packed_start = writer->parts.nbytes;
    TRY(buffer_resize(&writer->parts, packed_start + round_up(slice->nelements * size, 8)));
    uint8_t *packed = writer->parts.bytes + packed_start;
    memset(writer->parts.bytes + writer->parts.nbytes - 8, 0, 8);
    if (writer->background)
        pieces_gather(slice->pieces, slice->count, SIDE_FILE, size, writer->background, packed);
    writer->load_nbytes -= offer_cost(offer);
    offer->nbytes += writer->parts.nbytes - start;
    writer->load_nbytes += offer_cost(offer);
    return job_pack(writer->job, &writer->scratch, slice, packed);
}

static int
visit(void *data, struct tile *tile)
{
    struct writer *writer = data;
    if (tile->is_first_list)
        TRY(begin_offer(writer, tile));
    struct slicer slicer = {.next = tile->pieces, .end = tile->pieces + tile->count};
    const uint64_t most = writer->job->conversion ? job_slice_nelements(writer->job) : UINT64_MAX;
    for (struct slice slice; slicer_take(&slicer, most, &slice);)
        TRY(add_part(writer, &slice));
    return 0;
}

static int
offer_jobs(struct writer *writer, const struct job *jobs, size_t count)
{
    for (writer->job = jobs; writer->job < jobs + count; writer->job++) {
        if (!job_is_filtered(writer->job))
            continue;
        writer->reached = (uint64_t)(writer->job - jobs);
        writer->options = dxpl_filter_options(writer->job->transfer->dxpl);
        if (writer->job->repeats_storage && job_needs_background(writer->job))
            TRY(make_room(writer, false));
        TRY(job_plan(writer->job, visit, writer));
    }
    return 0;
}

int
filtered_write_collective(const struct job *jobs, size_t count, struct container *container,
                          bool makes_collective_requests)
{
    struct writer writer = {.container = container,
                            .comm = store_comm(container->store),
                            .makes_collective_requests = makes_collective_requests};
    int status = count ? offer_jobs(&writer, jobs, count) : 0;
    writer.reached = UINT64_MAX;
    for (uint64_t flags = SOME_RANK_GOES_ON; flags & SOME_RANK_GOES_ON && !writer.has_failed;) {
        flags = 0;
        status = run_round(&writer, status, &flags);
    }
    scratch_release(&writer.scratch);
    buffer_release(&writer.parts);
    free(writer.offers.items);
    free(writer.background);
    return status;
}
