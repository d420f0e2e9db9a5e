/* Measuring variable-length values, by reading them a batch at a time into memory that is counted. */
#include "object/virtual.h"
#include "space/selection.h"

enum {
    BATCH_NBYTES = 1 << 18
};

struct counter {
    struct arena arena;
    hsize_t nbytes;
};

static void *
allocate_counted(size_t nbytes, void *data)
{
    struct counter *counter = data;
    counter->nbytes += nbytes;
    return arena_allocate(&counter->arena, nbytes, 1);
}

static void
free_nothing(void *memory UNUSED, void *data UNUSED)
{
}

static int
read_batches(struct dataset *dataset, const struct type *type, const struct space *selection, hid_t dxpl_id,
             struct counter *counter)
{
    hsize_t batch_count = MIN(selection->nselected, divide_up(BATCH_NBYTES, type->nbytes));
    AUTO_FREE void *buffer = memory_allocate(batch_count, type->nbytes);
    TRY_POINTER(buffer);
    for (hsize_t first = 0; first < selection->nselected; first += batch_count) {
        hsize_t count = MIN(batch_count, selection->nselected - first);
        LOCAL_SPACE(batch);
        TRY(selection_slice(selection, first, count, &batch));
        memset(buffer, 0, count * type->nbytes);
        struct transfer_entry entry = {.memory_type = type, .file_space = &batch, .buffer = buffer};
        int status = virtual_transfer_any(dataset, TRANSFER_READ, entry, dxpl_id);
        arena_release(&counter->arena);
        TRY(status);
    }
    return 0;
}

int
dataset_vlen_nbytes(struct dataset *dataset, const struct type *memory_type, const struct space *selection,
                    hsize_t *out)
{
    if (selection->is_unlimited)
        return FAIL(DATASPACE, BADRANGE, "the selection is unlimited");
    struct counter counter = {0};
    struct dxpl dxpl = *dxpl_from_id(H5P_DEFAULT);
    dxpl.allocate = allocate_counted;
    dxpl.allocate_data = &counter;
    dxpl.free = free_nothing;
    hid_t dxpl_id = plist_from_settings(PLIST_DATASET_XFER, &dxpl, ID_LIBRARY);
    TRY(dxpl_id);
    int status = read_batches(dataset, memory_type, selection, dxpl_id, &counter);
    id_release(dxpl_id, ID_LIBRARY);
    *out = counter.nbytes;
    return status;
}
