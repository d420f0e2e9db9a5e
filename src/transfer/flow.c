#include "transfer/flow.h"

#include "base/node.h"
#include "driver/driver.h"
#include "store/control.h"
#include "transfer/allocation.h"
#include "transfer/long_conversion.h"
#include "transfer/window.h"

enum {
    STAGING_NBYTES = 256 << 10,
    COLLECTIVE_STAGING_NBYTES = 4 << 20,
    MAX_NWAITING_PIECES = 1 << 15
};

/* A slice that has been asked for, and is converted once it has been read. */
struct waiting {
    const struct job *job;
    size_t npieces;
    uint64_t nelements;
};

struct tray {
    struct buffer bytes;
    VECTOR(struct waiting) waiting;
    VECTOR(struct piece) waiting_pieces;
};

/* Among other ranks, one tray fills while the pages of the other may still wait for their parts. */
struct staging {
    struct tray filling, older;
    struct scratch scratch;
};

static struct staging *spare_staging;

static void
tray_release(struct tray *tray)
{
    buffer_release(&tray->bytes);
    free(tray->waiting.items);
    free(tray->waiting_pieces.items);
}

void
flow_drop_spare(void)
{
    struct staging *staging = TAKE(spare_staging);
    if (!staging)
        return;
    tray_release(&staging->filling);
    tray_release(&staging->older);
    scratch_release(&staging->scratch);
    free(staging);
}

static int
take_staging(struct flow *flow)
{
    if (!flow->staging)
        TRY_POINTER(flow->staging = spare_staging ? TAKE(spare_staging) : memory_zeroed(1, sizeof *flow->staging));
    return 0;
}

static void
tray_clear(struct tray *tray)
{
    tray->bytes.nbytes = tray->waiting.count = tray->waiting_pieces.count = 0;
}

static void
tray_keep_for_later(struct tray *tray)
{
    tray_clear(tray);
    if (tray->bytes.capacity > 2 * COLLECTIVE_STAGING_NBYTES)
        buffer_release(&tray->bytes);
}

static int
convert_waiting(struct tray *tray, struct scratch *scratch)
{
    const uint8_t *packed = tray->bytes.bytes;
    const struct piece *pieces = tray->waiting_pieces.items;
    VECTOR_EACH (waiting, &tray->waiting) {
        struct slice slice;
        slice.count = waiting->npieces;
        slice.nelements = waiting->nelements;
        memcpy(slice.pieces, pieces, slice.count * sizeof *pieces);
        TRY(job_unpack(waiting->job, scratch, &slice, packed));
        pieces += slice.count;
        packed += slice.nelements * waiting->job->storage->type->nbytes;
    }
    tray_clear(tray);
    return 0;
}

int
flow_drain(struct flow *flow)
{
    struct staging *staging = flow->staging;
    TRY(batch_drain(&flow->batch));
    if (!staging)
        return 0;
    TRY(convert_waiting(&staging->older, &staging->scratch));
    return convert_waiting(&staging->filling, &staging->scratch);
}

int
flow_finish(struct flow *flow, int status)
{
    status |= external_finish(&flow->external);
    /* What has been converted must reach the file, where the blobs that it replaces are gone already. */
    if (UNLIKELY(status < 0) && flow->batch.direction == TRANSFER_WRITE && comm_size(flow->batch.comm) == 1) {
        const size_t depth = error_depth();
        if (batch_drain(&flow->batch) < 0)
            error_rewind(depth);
    }
    /* Ranks must agree on a failed conversion too, so it comes before their last vote. */
    if (status == 0 && flow->staging && flow->staging->filling.waiting.count)
        status = flow_drain(flow);
    status = batch_finish(&flow->batch, status);
    if (flow->staging) {
        tray_keep_for_later(&flow->staging->filling);
        tray_keep_for_later(&flow->staging->older);
        flow_drop_spare();
        spare_staging = TAKE(flow->staging);
    }
    return status;
}

/* On one node, what fits in a rank's part of a round along with the metadata between datasets. */
static size_t
staging_limit(const struct batch *batch)
{
    if (!batch->comm)
        return STAGING_NBYTES;
    return node_of(batch->comm)->is_whole ? WINDOW_SLOTS_PER_RANK * PAGE_NBYTES / 16 * 13 : COLLECTIVE_STAGING_NBYTES;
}

static int
change_trays(struct flow *flow)
{
    struct staging *staging = flow->staging;
    const struct tray full = staging->filling;
    if (comm_size(flow->batch.comm) == 1)
        return flow_drain(flow);
    if (staging->older.bytes.nbytes) {
        TRY(batch_reclaim(&flow->batch, staging->older.bytes.bytes, staging->older.bytes.nbytes));
        TRY(convert_waiting(&staging->older, &staging->scratch));
    }
    staging->filling = staging->older;
    staging->older = full;
    return 0;
}

/* Room that stays put until its pieces have been moved. */
static uint8_t *
stage(struct flow *flow, size_t nbytes)
{
    struct tray *tray = &flow->staging->filling;
    const size_t limit = staging_limit(&flow->batch);
    if (tray->bytes.nbytes && (tray->bytes.nbytes + nbytes > limit || tray->waiting_pieces.count > MAX_NWAITING_PIECES))
        TRY_OR_NULL(change_trays(flow));
    if (!tray->bytes.nbytes)
        TRY_OR_NULL(buffer_reserve(&tray->bytes, MAX(limit, nbytes)));
    tray->bytes.nbytes += nbytes;
    return tray->bytes.bytes + tray->bytes.nbytes - nbytes;
}

static int
submit(struct flow *flow, struct batch *batch, const void *memory, const struct piece *pieces, size_t count)
{
    const struct storage *storage = flow->job->storage;
    const struct piece_frame frame = {storage->type->nbytes, flow->tile_addr, memory,
                                      flow->job->entry->file_space->kind == SELECTION_POINTS};
    if (UNLIKELY(storage->external.count))
        return external_move(&flow->external, storage, batch->direction, &frame, pieces, count);
    return batch_add(batch, &frame, pieces, count);
}

/* Submits the slice's file side, paired with packed memory. */
static int
submit_packed(struct flow *flow, struct batch *batch, const struct slice *slice, const uint8_t *packed)
{
    struct piece pieces[PIECE_LIST_COUNT];
    uint64_t position = 0;
    for (size_t i = 0; i < slice->count; i++) {
        pieces[i] = slice->pieces[i];
        pieces[i].memory = position;
        pieces[i].memory_step = pieces[i].length;
        position += pieces[i].length * pieces[i].count;
    }
    return submit(flow, batch, packed, pieces, slice->count);
}

static int
write_slice(struct flow *flow, const struct slice *slice, uint8_t *packed)
{
    if (job_needs_background(flow->job) && flow->tile_is_zeros) {
        memset(packed, 0, slice->nelements * flow->job->storage->type->nbytes);
    } else if (job_needs_background(flow->job)) {
        struct batch reader = {.store = flow->batch.store, .direction = TRANSFER_READ};
        int status = submit_packed(flow, &reader, slice, packed);
        TRY(batch_finish(&reader, status < 0 ? status : batch_drain(&reader)));
    }
    TRY(job_pack(flow->job, &flow->staging->scratch, slice, packed));
    TRY(submit_packed(flow, &flow->batch, slice, packed));
    /* The background of the next slice must hold this one if they can overlap. */
    return job_slice_nelements(flow->job) == 1 && job_needs_background(flow->job) ? flow_drain(flow) : 0;
}

static int
read_slice(struct flow *flow, const struct slice *slice, uint8_t *packed)
{
    struct tray *tray = &flow->staging->filling;
    TRY(VECTOR_RESERVE(&tray->waiting_pieces, tray->waiting_pieces.count + slice->count));
    TRY(VECTOR_PUSH(&tray->waiting, (struct waiting){flow->job, slice->count, slice->nelements}));
    memcpy(tray->waiting_pieces.items + tray->waiting_pieces.count, slice->pieces,
           slice->count * sizeof *slice->pieces);
    tray->waiting_pieces.count += slice->count;
    return submit_packed(flow, &flow->batch, slice, packed);
}

static int
move_converted(struct flow *flow, const struct tile *tile)
{
    const struct job *job = flow->job;
    struct slicer slicer = {.next = tile->pieces, .end = tile->pieces + tile->count};
    for (struct slice slice; slicer_take(&slicer, job_slice_nelements(job), &slice);) {
        uint8_t *packed = stage(flow, slice.nelements * job->storage->type->nbytes);
        TRY_POINTER(packed);
        TRY(flow->batch.direction == TRANSFER_READ ? read_slice(flow, &slice, packed)
                                                   : write_slice(flow, &slice, packed));
    }
    return 0;
}

static int
locate_tile(struct flow *flow, const struct tile *tile)
{
    const struct job *job = flow->job;
    struct storage *storage = job->storage;
    struct chunk_record record = {.addr = storage->external.count ? 0 : storage->layout.addr};
    if (storage->layout.class == H5D_CHUNKED)
        TRY(chunk_index_lookup(storage->index, tile->place, &record));
    flow->tile_is_zeros = false;
    if (record.addr == HADDR_UNDEF && flow->batch.direction == TRANSFER_WRITE) {
        /* A program's own driver is read all the same: h5py counts on this write to show that a file cannot be read. */
        flow->tile_is_zeros = job_needs_background(job) && driver_extras(store_driver(flow->batch.store)) &&
                              job->entry->file_space->kind != SELECTION_POINTS && allocation_fills_with_zeros(storage);
        /* Storage that this write is sure to cover needs no fill value first. */
        bool is_covered = job->runs_anywhere && !job_needs_background(job) &&
                          tile->nselected * storage->type->nbytes == storage->layout.nbytes;
        TRY(allocation_for_write(storage, tile->place, is_covered, &record.addr));
    }
    flow->tile_addr = record.addr;
    flow->skips_tile = flow->takes_chunk && storage->layout.class == H5D_CHUNKED &&
                       !flow->takes_chunk(flow->takes_data, job, record.addr);
    return 0;
}

static int
visit(void *data, struct tile *tile)
{
    struct flow *flow = data;
    const struct job *job = flow->job;
    if (tile->is_first_list)
        TRY(locate_tile(flow, tile));
    if (flow->skips_tile)
        return 0;
    if (flow->tile_addr != HADDR_UNDEF && !job->conversion)
        return submit(flow, &flow->batch, job->entry->buffer, tile->pieces, tile->count);
    if (flow->tile_addr != HADDR_UNDEF && !flow->batch.comm && tile->count == 1 &&
        job->entry->file_space->kind != SELECTION_POINTS) {
        int was_moved = long_conversion_try(job, flow->tile_addr, tile->pieces);
        if (was_moved)
            return MIN(was_moved, 0);
    }
    TRY(take_staging(flow));
    if (flow->tile_addr == HADDR_UNDEF)
        return job_read_fill(job, &flow->staging->scratch, tile->pieces, tile->count);
    return move_converted(flow, tile);
}

int
flow_add(struct flow *flow, const struct job *job)
{
    if (job->repeats_storage)
        TRY(flow_drain(flow));
    flow->job = job;
    int status = job_plan(job, visit, flow);
    return status | storage_save_layout(job->storage);
}
