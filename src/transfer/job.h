/* A job is one checked entry of a transfer. This module moves its elements between the caller's buffer and memory in
 * file form. */
#ifndef TRANSFER_JOB_H
#define TRANSFER_JOB_H

#include "transfer/plan.h"
#include "transfer/transfer.h"

/* What the jobs of one call have in common. */
struct transfer {
    enum transfer_direction direction;
    const struct dxpl *dxpl;
    hid_t dxpl_id;
    const struct type_file *blob_file; /* if not NULL, it takes the blobs of a write in place of the dataset's file */
};

struct job {
    const struct transfer *transfer;
    const struct transfer_entry *entry;
    struct storage *storage;
    struct conversion *conversion; /* NULL if the bytes are copied as they are */
    bool runs_anywhere;            /* moving its elements needs neither the lock nor the calling thread */
    bool repeats_storage;          /* an earlier job of the call has the same dataset */
    uint8_t io_mode;               /* the H5D_mpio_actual_io_mode_t bits that its executor has earned */
};

/* Scratch memory for conversions, for one thread. Zero-initialise it. */
struct scratch {
    struct buffer memory_form, file_form;
};

void scratch_release(struct scratch *scratch);

/* Checks the entry, and changes nothing. */
int job_init(struct job *job, const struct transfer *transfer, const struct transfer_entry *entry);
void job_release(struct job *job);

/* Gaps between members are kept in the caller's buffer, and written to the file as zeros. */
static inline bool
job_needs_background(const struct job *job)
{
    const struct conversion *conversion = job->conversion;
    return conversion && conversion->needs_background &&
           (job->transfer->direction == TRANSFER_READ || !conversion->background_is_padding);
}

/* Without a visitor. */
static inline struct plan
job_plan_of(const struct job *job)
{
    const struct transfer_entry *entry = job->entry;
    const struct layout *layout = &job->storage->layout;
    const hsize_t *tile_dims = layout->class == H5D_CHUNKED ? layout->chunk_dims : entry->file_space->dims;
    return (struct plan){entry->file_space, entry->memory_space, tile_dims, NULL, NULL};
}

int job_plan(const struct job *job, int (*visit)(void *data, struct tile *tile), void *data);

/* How many elements to convert at a time. */
uint64_t job_slice_nelements(const struct job *job);

/* Between the slice's memory side and its elements packed in file form, which must hold any background already. */
int job_pack(const struct job *job, struct scratch *scratch, const struct slice *slice, uint8_t *packed);
int job_unpack(const struct job *job, struct scratch *scratch, const struct slice *slice, const uint8_t *packed);

/* Moves pieces, in the transfer's direction, between the buffer and the image of a whole tile. */
int job_move_image(const struct job *job, struct scratch *scratch, const struct piece *pieces, size_t count,
                   uint8_t *image);

/* Reads pieces that have no storage. */
int job_read_fill(const struct job *job, struct scratch *scratch, const struct piece *pieces, size_t count);

#endif
