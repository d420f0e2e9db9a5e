#include "transfer/blob_writer.h"

#include "store/raw.h"
#include "transfer/filtered.h"

enum {
    PACK_NBYTES = 4 << 20,
    MEASURING_BASE = 8
};

static int
buffers_changed(void)
{
    return FAIL(DATASET, WRITEERROR, "variable-length values changed while they were being written");
}

static int
end_pack(struct blob_writer *writer)
{
    TRY(blob_pack_finish(&writer->pack));
    struct buffer *bytes = &writer->pack.bytes;
    if (!bytes->nbytes)
        return 0;
    if (writer->is_measuring) {
        TRY(VECTOR_PUSH(&writer->packs, (struct extent){.nbytes = bytes->nbytes}));
    } else {
        const struct extent *pack = &writer->packs.items[writer->nwritten++];
        if (pack->nbytes != bytes->nbytes)
            return buffers_changed();
        TRY(store_write_raw(writer->container->store, pack->addr, pack->nbytes, bytes->bytes));
    }
    bytes->nbytes = 0;
    return 0;
}

static int
put(void *data, const void *bytes, size_t nbytes, uint8_t *id)
{
    struct blob_writer *writer = data;
    if (writer->pack.bytes.nbytes >= PACK_NBYTES)
        TRY(end_pack(writer));
    if (!writer->is_measuring && writer->nwritten == writer->packs.count)
        return buffers_changed();
    writer->pack.base = writer->is_measuring ? MEASURING_BASE : writer->packs.items[writer->nwritten].addr;
    return blob_pack_put(&writer->pack, bytes, nbytes, id);
}

struct measuring {
    const struct job *job;
    struct scratch scratch;
};

/* Slices as the executors make them, so that the blobs come in the same order. */
static int
measure_tile(void *data, struct tile *tile)
{
    struct measuring *measuring = data;
    struct buffer *packed = &measuring->scratch.file_form;
    struct slicer slicer = {.next = tile->pieces, .end = tile->pieces + tile->count};
    for (struct slice slice; slicer_take(&slicer, job_slice_nelements(measuring->job), &slice);) {
        TRY(buffer_resize(packed, slice.nelements * measuring->job->storage->type->nbytes));
        memset(packed->bytes, 0, packed->nbytes);
        TRY(job_pack(measuring->job, &measuring->scratch, &slice, packed->bytes));
    }
    return 0;
}

static int
measure(struct blob_writer *writer, const struct job *jobs, size_t count)
{
    struct measuring measuring = {0};
    int status = 0;
    for (int filtered = 0; filtered <= 1; filtered++) {
        for (size_t i = 0; i < count && status == 0; i++) {
            measuring.job = &jobs[i];
            if (jobs[i].storage->type->has_blobs && job_is_filtered(&jobs[i]) == filtered &&
                jobs[i].storage->layout.class != H5D_VIRTUAL) {
                blob_sweep_survey(&writer->replaced, &jobs[i]);
                status = job_plan(&jobs[i], measure_tile, &measuring);
            }
        }
    }
    scratch_release(&measuring.scratch);
    return status < 0 ? -1 : end_pack(writer);
}

static int
allocate_packs(struct blob_writer *writer, const struct comm *comm, const struct buffer *all, const uint64_t *sizes)
{
    const struct extent *pack = (const struct extent *)all->bytes;
    for (int rank = 0; rank < comm->size; rank++) {
        for (size_t i = 0; i < sizes[rank] / sizeof *pack; i++, pack++) {
            haddr_t addr;
            TRY(store_allocate(writer->container->store, H5FD_MEM_GHEAP, pack->nbytes, &addr));
            if (rank == comm->rank)
                writer->packs.items[i].addr = addr;
        }
    }
    return 0;
}

int
blob_writer_prepare(struct blob_writer *writer, struct transfer *transfer, const struct job *jobs, size_t count,
                    struct container *container)
{
    const struct comm *comm = store_comm(container->store);
    *writer = (struct blob_writer){.container = container,
                                   .pack.encoding = container->encoding,
                                   .is_measuring = true,
                                   .replaced.container = container};
    if (count)
        writer->type_file = *jobs->storage->type_file;
    writer->type_file.blobs = writer;
    writer->type_file.blob_put = put;
    writer->type_file.blob_get = NULL;
    writer->type_file.blob_discard = NULL;
    transfer->blob_file = &writer->type_file;
    AUTO_FREE uint64_t *sizes = memory_allocate((size_t)comm->size, sizeof *sizes);
    if (comm_agree(comm, sizes ? measure(writer, jobs, count) : -1) < 0 || !sizes)
        return -1;
    writer->is_measuring = false;
    AUTO(buffer) all = {0};
    TRY(comm_gather_all(comm, writer->packs.items, writer->packs.count * sizeof *writer->packs.items, &all, sizes));
    return comm_agree(comm, allocate_packs(writer, comm, &all, sizes));
}

int
blob_writer_finish(struct blob_writer *writer)
{
    int status = end_pack(writer);
    if (status == 0 && writer->nwritten != writer->packs.count)
        status = buffers_changed();
    TRY(comm_agree(store_comm(writer->container->store), status));
    return blob_sweep_finish(&writer->replaced);
}

void
blob_writer_release(struct blob_writer *writer)
{
    blob_sweep_release(&writer->replaced);
    blob_pack_release(&writer->pack);
    free(writer->packs.items);
}
