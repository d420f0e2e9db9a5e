#include "transfer/blob_sweep.h"

#include "format/global_heap.h"
#include "space/selection.h"
#include "transfer/execution.h"

enum {
    BATCH_NBYTES = 1 << 20
};

/* No blob has the index 0, which stands for the whole collection. */
struct doomed_blob {
    haddr_t collection;
    uint64_t index, collection_nbytes;
};

static int
note(void *data, const uint8_t *id)
{
    struct blob_sweep *sweep = data;
    struct cursor ignored;
    TRY(global_heap_view(sweep->container, id, &ignored));
    const size_t width = sweep->container->encoding.address_nbytes;
    return VECTOR_PUSH(&sweep->blobs, (struct doomed_blob){load_address(id, width), load_uint(id + width, 4), 0});
}

static int
get(void *data, const uint8_t *id, struct buffer *out)
{
    return global_heap_get(((struct blob_sweep *)data)->container, id, out);
}

struct type_file
blob_sweep_file(struct blob_sweep *sweep, const struct type_file *own)
{
    struct type_file file = *own;
    file.blobs = sweep;
    file.blob_put = NULL;
    file.blob_get = get;
    file.blob_discard = note;
    return file;
}

static int
read_as_stored(const struct job *write, const struct space *selection, void *out)
{
    struct storage *storage = write->storage;
    struct transfer transfer = {TRANSFER_READ, write->transfer->dxpl, write->transfer->dxpl_id, NULL};
    const struct transfer_entry entry = {
        .storage = storage, .memory_type = storage->type, .file_space = selection, .buffer = out};
    struct job job = {.transfer = &transfer, .entry = &entry, .storage = storage, .runs_anywhere = true};
    return execute_alone(
        &(struct execution){.transfer = &transfer, .container = storage->container, .jobs = &job, .count = 1});
}

/* Converting null values over the old ones finds just the members that the write replaces. */
static int
survey(struct blob_sweep *sweep, const struct job *job)
{
    const struct space *selection = job->entry->file_space;
    const size_t stored_nbytes = job->storage->type->nbytes, given_nbytes = job->entry->memory_type->nbytes;
    const hsize_t most = MIN(selection->nselected, divide_up(BATCH_NBYTES, MAX(stored_nbytes, given_nbytes)));
    AUTO_FREE void *old = memory_allocate(most, stored_nbytes);
    AUTO_FREE void *nulls = memory_zeroed(most, given_nbytes);
    TRY_POINTER(old && nulls);
    const struct type_file file = blob_sweep_file(sweep, job->storage->type_file);
    const struct conversion_context context = {.source_file = job->entry->memory_file, .target_file = &file};
    for (hsize_t first = 0, count; first < selection->nselected; first += count) {
        count = MIN(most, selection->nselected - first);
        LOCAL_SPACE(batch);
        TRY(selection_slice(selection, first, count, &batch));
        TRY(read_as_stored(job, &batch, memset(old, 0, count * stored_nbytes)));
        TRY(conversion_run(job->conversion, &context, nulls, old, count));
        store_settle(sweep->container->store);
    }
    return 0;
}

void
blob_sweep_survey(struct blob_sweep *sweep, const struct job *job)
{
    const size_t depth = error_depth();
    if (job->conversion && job->conversion->needs_background && survey(sweep, job) < 0)
        error_rewind(depth);
}

static int
compare_doomed(const void *left, const void *right)
{
    const struct doomed_blob *a = left, *b = right;
    return a->collection != b->collection ? COMPARE(a->collection, b->collection) : COMPARE(a->index, b->index);
}

/* Sorts, and drops what is named twice or lies in a collection that goes whole. Returns how many are left. */
static size_t
sort_distinct(struct doomed_blob *blobs, size_t count)
{
    if (!count)
        return 0;
    qsort(blobs, count, sizeof *blobs, compare_doomed);
    struct doomed_blob *last = blobs;
    for (const struct doomed_blob *blob = blobs + 1; blob < blobs + count; blob++)
        if (blob->collection != last->collection || (last->index && blob->index != last->index))
            *++last = *blob;
    return (size_t)(last - blobs) + 1;
}

static int
name_whole_collections(struct blob_sweep *sweep)
{
    struct doomed_blob *blobs = sweep->blobs.items;
    const size_t count = sort_distinct(blobs, sweep->blobs.count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && blobs[end].collection == blobs[first].collection)
            end++;
        size_t nblobs, nbytes;
        TRY(global_heap_measure(sweep->container, blobs[first].collection, &nblobs, &nbytes));
        if (nblobs == end - first)
            blobs[first] = (struct doomed_blob){blobs[first].collection, 0, nbytes};
        store_settle(sweep->container->store);
    }
    sweep->blobs.count = sort_distinct(blobs, count);
    return 0;
}

static int
discard(struct container *container, const struct doomed_blob *blob)
{
    if (!blob->index)
        return global_heap_free(container, blob->collection, blob->collection_nbytes);
    uint8_t id[UINT8_MAX + 4];
    blob_id_put(id, container->encoding, blob->collection, blob->index);
    return global_heap_discard(container, id);
}

static int
discard_all(struct container *container, struct doomed_blob *blobs, size_t count)
{
    count = sort_distinct(blobs, count);
    for (size_t i = 0; i < count; i++)
        TRY(discard(container, &blobs[i]));
    return 0;
}

int
blob_sweep_finish(struct blob_sweep *sweep)
{
    const struct comm *comm = store_comm(sweep->container->store);
    uint64_t has_blobs = sweep->blobs.count > 0;
    TRY(comm_vote(comm, name_whole_collections(sweep), &has_blobs));
    if (!has_blobs)
        return 0;
    AUTO(buffer) all = {0};
    TRY(comm_gather_all(comm, sweep->blobs.items, sweep->blobs.count * sizeof *sweep->blobs.items, &all, NULL));
    return comm_agree(
        comm, discard_all(sweep->container, (struct doomed_blob *)all.bytes, all.nbytes / sizeof *sweep->blobs.items));
}

void
blob_sweep_release(struct blob_sweep *sweep)
{
    free(sweep->blobs.items);
}
