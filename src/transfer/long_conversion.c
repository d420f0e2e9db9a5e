#include "transfer/long_conversion.h"

#include "base/workers.h"
#include "store/raw.h"
#include "trace/recorder.h"

enum {
    LEAST_NBYTES = 4 << 20,
    SLICE_NBYTES = 256 << 10
};

struct long_conversion {
    const struct job *job;
    haddr_t addr; /* of the run */
    const struct piece *piece;
    uint64_t slice_nelements;
    uint64_t nskipped; /* of the first slice, so that the others start at round addresses, which the kernel likes */
    _Atomic uint64_t next;
};

static int
take_slices(void *data, size_t index UNUSED)
{
    struct long_conversion *run = data;
    const struct job *job = run->job;
    struct store *store = job->storage->container->store;
    const size_t size = job->storage->type->nbytes;
    RECORD_AS_PART();
    AUTO(scratch) scratch = {0};
    TRY(buffer_reserve(&scratch.file_form, run->slice_nelements * size));
    uint8_t *packed = scratch.file_form.bytes;
    struct slice slice;
    slice.count = 1;
    const uint64_t end = run->nskipped + run->piece->length;
    for (uint64_t start; (start = atomic_fetch_add(&run->next, run->slice_nelements)) < end;) {
        const uint64_t first = MAX(start, run->nskipped) - run->nskipped;
        slice.nelements = MIN(start + run->slice_nelements, end) - run->nskipped - first;
        slice.pieces[0] = (struct piece){.memory = run->piece->memory + first, .length = slice.nelements, .count = 1};
        if (job->transfer->direction == TRANSFER_READ) {
            TRY(store_read_shared(store, run->addr + first * size, slice.nelements * size, packed));
            TRY(job_unpack(job, &scratch, &slice, packed));
        } else {
            TRY(job_pack(job, &scratch, &slice, packed));
            TRY(store_write_shared(store, run->addr + first * size, slice.nelements * size, packed));
        }
    }
    return 0;
}

static int
share_slices(struct long_conversion *run, const struct store *store, size_t nbytes)
{
    RECORD_REQUEST(store_name(store), run->job->transfer->direction == TRANSFER_READ ? 0 : REQUEST_WRITE,
                   store_base(store) + run->addr, nbytes);
    return workers_run(MIN(workers_count(), 2 * nbytes / LEAST_NBYTES), take_slices, run);
}

int
long_conversion_try(const struct job *job, haddr_t addr, const struct piece *piece)
{
    struct store *store = job->storage->container->store;
    const size_t size = job->storage->type->nbytes, nbytes = piece->length * size;
    if (piece->count != 1 || nbytes < LEAST_NBYTES || !job->runs_anywhere || job->storage->external.count ||
        workers_count() == 1)
        return 0;
    struct long_conversion run = {job, addr + piece->file * size, piece, MAX(1, SLICE_NBYTES / size), 0, 0};
    run.nskipped = run.addr / size % run.slice_nelements;
    const bool is_read = job->transfer->direction == TRANSFER_READ;
    if (is_read ? !store_share_begin(store) : job_needs_background(job) || !store_lend_begin(store, run.addr, nbytes))
        return 0;
    int status = share_slices(&run, store, nbytes);
    if (is_read)
        store_share_end(store);
    else
        status = store_lend_end(store, status);
    return status < 0 ? -1 : 1;
}
