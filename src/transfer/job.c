#include "transfer/job.h"

#include "space/selection.h"
#include "trace/recorder.h"

/* Both forms of a slice stay in a core's own cache. */
enum {
    SLICE_NBYTES = 128 << 10
};

void
scratch_release(struct scratch *scratch)
{
    if (scratch->memory_form.bytes || scratch->file_form.bytes) {
        buffer_release(&scratch->memory_form);
        buffer_release(&scratch->file_form);
    }
}

static inline int
check_space(const struct space *space, const char *side)
{
    if (!space_has_extent(space))
        return FAIL(ARGS, BADVALUE, "the %s dataspace has no extent", side);
    if (space->kind != SELECTION_ALL && !selection_fits(space, space->dims))
        return FAIL(DATASPACE, BADRANGE, "the %s selection + offset is not within the extent", side);
    return 0;
}

/* Storage that is one run of elements may be selected in any shape; chunks are found by coordinates. */
static int
check_file_space(const struct storage *storage, const struct space *file)
{
    const struct space *stored = &storage->space;
    if (file == stored)
        return 0;
    TRY(check_space(file, "file"));
    if (!file->nselected)
        return 0;
    const bool is_flat = storage->layout.class == H5D_CONTIGUOUS || storage->layout.class == H5D_COMPACT;
    if (is_flat && file->nelements <= stored->nelements)
        return 0;
    if (file->rank != stored->rank)
        return FAIL(DATASPACE, BADRANGE, "the file dataspace has %u dimensions and the dataset %u", file->rank,
                    stored->rank);
    bool is_inside = true, has_same_rows = true;
    for (unsigned d = 0; d < file->rank; d++) {
        is_inside &= file->dims[d] <= stored->dims[d];
        has_same_rows &= d == 0 || file->dims[d] == stored->dims[d];
    }
    if (is_inside || ((has_same_rows || !is_flat) && file->kind != SELECTION_ALL && selection_fits(file, stored->dims)))
        return 0;
    return FAIL(DATASPACE, BADRANGE, "the file selection is not within the dataset's extent");
}

static int
check_selections(const struct transfer_entry *entry)
{
    const struct space *file = entry->file_space, *memory = entry->memory_space;
    TRY(check_file_space(entry->storage, file));
    if (memory && memory != file) {
        TRY(check_space(memory, "memory"));
        if (memory->nselected != file->nselected)
            return FAIL(ARGS, BADVALUE,
                        "the dataspaces have different numbers of elements selected: %" PRIuHSIZE
                        " in memory and %" PRIuHSIZE " in the file",
                        memory->nselected, file->nselected);
    }
    if (!file->nselected)
        return 0;
    if (!entry->buffer)
        return FAIL(ARGS, BADVALUE, "the buffer is NULL");
    if (UNLIKELY(entry->storage->space.nelements == SPACE_VAST))
        TRY(storage_check_grid(entry->storage, entry->storage->space.dims));
    if (memory && memory->nelements == SPACE_VAST)
        return FAIL(ARGS, OVERFLOW, "the memory dataspace is larger than memory can be");
    ptrdiff_t nbytes;
    if (multiply_overflows(file->nselected, entry->memory_type->nbytes, &nbytes))
        return FAIL(ARGS, OVERFLOW, "the selection is larger than memory can be");
    return 0;
}

int
job_init(struct job *job, const struct transfer *transfer, const struct transfer_entry *entry)
{
    struct storage *storage = entry->storage;
    const bool is_write = transfer->direction == TRANSFER_WRITE;
    *job = (struct job){.transfer = transfer, .entry = entry, .storage = storage, .runs_anywhere = true};
    if (is_write)
        TRY(store_check_writable(storage->container->store));
    TRY(check_selections(entry));
    if (conversion_is_needless(entry->memory_type, storage->type) && !transfer->dxpl->transform)
        return 0;
    struct conversion *conversion = is_write ? conversion_find(entry->memory_type, storage->type)
                                             : conversion_find(storage->type, entry->memory_type);
    TRY_POINTER(conversion);
    if (conversion->is_identity && !transfer->dxpl->transform) {
        conversion_drop(conversion);
        return 0;
    }
    job->conversion = conversion;
    job->runs_anywhere = (conversion->is_pure || conversion->is_identity) && !transfer->dxpl->transform &&
                         !dxpl_conversion_context(transfer->dxpl, transfer->dxpl_id).on_exception;
    return 0;
}

void
job_release(struct job *job)
{
    if (job->conversion)
        conversion_drop(job->conversion);
}

int
job_plan(const struct job *job, int (*visit)(void *data, struct tile *tile), void *data)
{
    struct plan plan = job_plan_of(job);
    plan.visit = visit;
    plan.data = data;
    return plan_run(&plan);
}

uint64_t
job_slice_nelements(const struct job *job)
{
    const struct type *stored = job->storage->type;
    const struct space *file = job->entry->file_space;
    const uint64_t usual = MAX(1, SLICE_NBYTES / MAX(stored->nbytes, job->entry->memory_type->nbytes));
    if (!stored->has_blobs || job->transfer->direction == TRANSFER_READ || job->transfer->blob_file)
        return usual;
    /*
     * A slice's old blobs are discarded after its new ones are stored. So slices are small, lest the file hold both,
     * and a point, which may come twice, is a slice of its own, lest its blob be discarded twice.
     */
    return file->kind == SELECTION_POINTS ? 1 : MIN(usual, MAX(8, file->nselected / 64));
}

static int
convert(const struct job *job, const void *source, void *target, size_t count)
{
    const struct transfer *transfer = job->transfer;
    struct conversion_context context = dxpl_conversion_context(transfer->dxpl, transfer->dxpl_id);
    const struct type_file *stored = transfer->blob_file ? transfer->blob_file : job->storage->type_file;
    context.source_file = transfer->direction == TRANSFER_READ ? stored : job->entry->memory_file;
    context.target_file = transfer->direction == TRANSFER_READ ? job->entry->memory_file : stored;
    return conversion_run(job->conversion, &context, source, target, count);
}

/* Where the slice's elements lie in the buffer, if they lie there end to end; otherwise NULL. */
static uint8_t *
packed_in_buffer(const struct job *job, const struct slice *slice)
{
    uint64_t next = slice->pieces[0].memory;
    for (const struct piece *piece = slice->pieces; piece < slice->pieces + slice->count; piece++) {
        if (piece->memory != next || (piece->count > 1 && piece->memory_step != piece->length))
            return NULL;
        next += piece->count * piece->length;
    }
    return (uint8_t *)job->entry->buffer + slice->pieces[0].memory * job->entry->memory_type->nbytes;
}

int
job_pack(const struct job *job, struct scratch *scratch, const struct slice *slice, uint8_t *packed)
{
    const struct type *type = job->entry->memory_type;
    if (!job->conversion) {
        pieces_gather(slice->pieces, slice->count, SIDE_MEMORY, type->nbytes, job->entry->buffer, packed);
        return 0;
    }
    RECORD_STAGE(CONVERSION);
    const struct transform *transform = job->transfer->dxpl->transform;
    uint8_t *source = transform ? NULL : packed_in_buffer(job, slice);
    if (!source) {
        TRY(buffer_reserve(&scratch->memory_form, slice->nelements * type->nbytes));
        source = scratch->memory_form.bytes;
        pieces_gather(slice->pieces, slice->count, SIDE_MEMORY, type->nbytes, job->entry->buffer, source);
    }
    if (transform)
        TRY(transform_apply(transform, type, source, slice->nelements));
    if (job->conversion->needs_background && !job_needs_background(job))
        memset(packed, 0, slice->nelements * job->storage->type->nbytes);
    return convert(job, source, packed, slice->nelements);
}

int
job_unpack(const struct job *job, struct scratch *scratch, const struct slice *slice, const uint8_t *packed)
{
    const struct type *type = job->entry->memory_type;
    if (!job->conversion) {
        pieces_scatter(slice->pieces, slice->count, SIDE_MEMORY, type->nbytes, packed, job->entry->buffer);
        return 0;
    }
    RECORD_STAGE(CONVERSION);
    uint8_t *in_place = packed_in_buffer(job, slice), *target = in_place;
    if (!in_place) {
        TRY(buffer_reserve(&scratch->memory_form, slice->nelements * type->nbytes));
        target = scratch->memory_form.bytes;
        if (job_needs_background(job))
            pieces_gather(slice->pieces, slice->count, SIDE_MEMORY, type->nbytes, job->entry->buffer, target);
        else if (type->has_forms)
            memset(target, 0, slice->nelements * type->nbytes);
    }
    int status = convert(job, packed, target, slice->nelements);
    if (status == 0 && job->transfer->dxpl->transform)
        status = transform_apply(job->transfer->dxpl->transform, type, target, slice->nelements);
    /* Values that were allocated before a failure go to the caller, who alone can free them. */
    if (!in_place && (status == 0 || type->has_forms))
        pieces_scatter(slice->pieces, slice->count, SIDE_MEMORY, type->nbytes, target, job->entry->buffer);
    return status;
}

static void
copy_image(const struct job *job, const struct piece *pieces, size_t count, uint8_t *image)
{
    const size_t size = job->storage->type->nbytes;
    uint8_t *buffer = job->entry->buffer;
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        uint8_t *stored = image + piece->file * size, *memory = buffer + piece->memory * size;
        if (job->transfer->direction == TRANSFER_READ)
            runs_copy(memory, piece->memory_step * size, stored, piece->file_step * size, piece->length * size,
                      piece->count);
        else
            runs_copy(stored, piece->file_step * size, memory, piece->memory_step * size, piece->length * size,
                      piece->count);
    }
}

static int
convert_image_slice(const struct job *job, struct scratch *scratch, const struct slice *slice, uint8_t *image)
{
    const size_t size = job->storage->type->nbytes;
    const bool is_read = job->transfer->direction == TRANSFER_READ;
    if (slice->count == 1 && slice->pieces[0].count == 1) {
        uint8_t *run = image + slice->pieces[0].file * size;
        return is_read ? job_unpack(job, scratch, slice, run) : job_pack(job, scratch, slice, run);
    }
    TRY(buffer_reserve(&scratch->file_form, slice->nelements * size));
    uint8_t *packed = scratch->file_form.bytes;
    if (is_read || job_needs_background(job))
        pieces_gather(slice->pieces, slice->count, SIDE_FILE, size, image, packed);
    if (is_read)
        return job_unpack(job, scratch, slice, packed);
    TRY(job_pack(job, scratch, slice, packed));
    pieces_scatter(slice->pieces, slice->count, SIDE_FILE, size, packed, image);
    return 0;
}

int
job_move_image(const struct job *job, struct scratch *scratch, const struct piece *pieces, size_t count, uint8_t *image)
{
    if (!job->conversion) {
        copy_image(job, pieces, count, image);
        return 0;
    }
    struct slicer slicer = {.next = pieces, .end = pieces + count};
    for (struct slice slice; slicer_take(&slicer, job_slice_nelements(job), &slice);)
        TRY(convert_image_slice(job, scratch, &slice, image));
    return 0;
}

static void
clear_pieces(const struct job *job, const struct piece *pieces, size_t count)
{
    const size_t size = job->entry->memory_type->nbytes;
    for (const struct piece *piece = pieces; piece < pieces + count; piece++)
        for (uint64_t run = 0; run < piece->count; run++)
            memset((uint8_t *)job->entry->buffer + (piece->memory + run * piece->memory_step) * size, 0,
                   piece->length * size);
}

int
job_read_fill(const struct job *job, struct scratch *scratch, const struct piece *pieces, size_t count)
{
    const struct fill *fill = &job->storage->fill;
    if (fill->fill_time == H5D_FILL_TIME_NEVER || fill->state == H5D_FILL_VALUE_UNDEFINED)
        return 0;
    /* As in stock, a dataset with no storage at all reads as zero bytes, which converted zeros need not be. */
    const bool has_storage = job->storage->layout.class == H5D_CHUNKED && job->storage->layout.addr != HADDR_UNDEF;
    if (!fill->value && (!job->conversion || (!has_storage && !job->transfer->dxpl->transform))) {
        clear_pieces(job, pieces, count);
        return 0;
    }
    const size_t size = job->storage->type->nbytes;
    struct slicer slicer = {.next = pieces, .end = pieces + count};
    uint64_t nfilled = 0;
    for (struct slice slice; slicer_take(&slicer, job_slice_nelements(job), &slice);) {
        if (slice.nelements > nfilled) {
            nfilled = slice.nelements;
            TRY(buffer_reserve(&scratch->file_form, nfilled * size));
            elements_fill(scratch->file_form.bytes, nfilled, fill->value, size);
        }
        TRY(job_unpack(job, scratch, &slice, scratch->file_form.bytes));
    }
    return 0;
}
