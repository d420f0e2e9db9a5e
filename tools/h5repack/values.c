/* Moving a dataset's values a slab at a time, passing over the slabs in which nothing is stored. */
#include "h5repack/repack.h"
#include "lib/progress.h"
#include "lib/slab.h"

enum {
    MAX_SLAB_NBYTES = 64 << 20,
    SLAB_NCHUNKS = 8,  /* so that the library's threads have chunks to share */
    OWNED_NBYTES = 256 /* a guess at what a variable-length element brings with it */
};

struct stored_slabs {
    const struct slabs *slabs;
    const hsize_t *chunk;
    LIST(hsize_t) numbers;
};

static void
note_slabs(struct stored_slabs *stored, const hsize_t *offset, unsigned d, hsize_t number)
{
    const struct slabs *slabs = stored->slabs;
    if (d == slabs->rank) {
        if (!stored->numbers.count || stored->numbers.items[stored->numbers.count - 1] != number)
            LIST_PUSH(&stored->numbers, number);
        return;
    }
    hsize_t across = (slabs->dims[d] - 1) / slabs->shape[d] + 1;
    for (hsize_t i = offset[d] / slabs->shape[d]; i < across && i * slabs->shape[d] < offset[d] + stored->chunk[d]; i++)
        note_slabs(stored, offset, d + 1, number * across + i);
}

static int
note_chunk(const hsize_t *offset, unsigned mask, haddr_t addr, hsize_t nbytes, void *stored)
{
    (void)mask, (void)addr, (void)nbytes;
    note_slabs(stored, offset, 0, 0);
    return 0;
}

static int
compare_numbers(const void *a, const void *b)
{
    hsize_t first = *(const hsize_t *)a, second = *(const hsize_t *)b;
    return (first > second) - (first < second);
}

/* Chunks of the target are written whole. Those of the source are read whole too, as far as memory allows. */
static void
divide(struct slabs *slabs, hid_t space, hid_t type, const hsize_t *source_chunk, const hsize_t *target_chunk)
{
    hsize_t dims[H5S_MAX_RANK], unit[H5S_MAX_RANK];
    unsigned rank = (unsigned)H5Sget_simple_extent_dims(space, dims, NULL);
    size_t element_nbytes = H5Tget_size(type) + (elements_need_reclaiming(type) ? OWNED_NBYTES : 0);
    double nbytes = (double)element_nbytes;
    for (unsigned d = 0; d < rank; d++) {
        hsize_t written = target_chunk ? target_chunk[d] : 1, read = source_chunk ? source_chunk[d] : 1;
        unit[d] = ((read - 1) / written + 1) * written;
        nbytes *= (double)MIN(unit[d], dims[d]);
    }
    size_t budget = (size_t)MIN(MAX(SLAB_NCHUNKS * nbytes, SLAB_NBYTES), MAX_SLAB_NBYTES);
    slabs_of_chunks(slabs, rank, dims, target_chunk && nbytes > 4 * MAX_SLAB_NBYTES ? target_chunk : unit,
                    element_nbytes, budget);
}

static int
move_slab(struct repack *repack, hid_t source, hid_t target, hid_t type, const struct slab *slab, void *elements)
{
    double start = repack_clock();
    if (slab_read(source, type, slab, elements) < 0)
        return tool_library_error("cannot read <%s>", repack->path);
    double middle = repack_clock();
    int status = repack->is_second_pass ? repack_references(repack, type, elements, slab->nelements) : 0;
    if (status == 0 && slab_write(target, type, slab, elements) < 0)
        status = tool_library_error("cannot write <%s>", repack->path);
    repack->seconds[0] += middle - start;
    repack->seconds[1] += repack_clock() - middle;
    if (elements_need_reclaiming(type)) {
        elements_reclaim(type, elements, slab->nelements);
        memset(elements, 0, slab->nelements * H5Tget_size(type));
    }
    return status;
}

int
repack_values(struct repack *repack, hid_t source, hid_t target)
{
    AUTO_ID hid_t space = H5Dget_space(source), type = H5Dget_type(target), list = H5Dget_create_plist(target);
    H5D_space_status_t status;
    if (H5Dget_space_status(source, &status) < 0)
        return tool_library_error("cannot read <%s>", repack->path);
    if (status == H5D_SPACE_STATUS_NOT_ALLOCATED || H5Pget_layout(list) == H5D_VIRTUAL ||
        H5Pget_external_count(list) > 0)
        return 0;
    hssize_t nelements = H5Sget_simple_extent_npoints(space);
    if (nelements <= 0)
        return nelements ? tool_library_error("<%s> has too many elements", repack->path) : 0;
    hsize_t source_chunk[H5S_MAX_RANK], target_chunk[H5S_MAX_RANK];
    struct slabs slabs;
    struct stored_slabs stored = {.slabs = &slabs, .chunk = dataset_chunk_shape(source, source_chunk)};
    divide(&slabs, space, type, stored.chunk, dataset_chunk_shape(target, target_chunk));
    bool is_sparse = stored.chunk && status == H5D_SPACE_STATUS_PART_ALLOCATED;
    int result = is_sparse && H5Dchunk_iter(source, H5P_DEFAULT, note_chunk, &stored) < 0
                     ? tool_library_error("cannot read <%s>", repack->path)
                     : 0;
    AUTO_FREE hsize_t *numbers = stored.numbers.items;
    if (numbers)
        qsort(numbers, stored.numbers.count, sizeof *numbers, compare_numbers);
    AUTO_FREE void *elements = tool_allocate(slabs.max_nelements, H5Tget_size(type));
    hsize_t count = is_sparse ? stored.numbers.count : slabs.count;
    for (hsize_t i = 0; result == 0 && i < count; i++) {
        if (is_sparse && i > 0 && numbers[i] == numbers[i - 1])
            continue;
        struct slab slab;
        slabs_get(&slabs, is_sparse ? numbers[i] : i, &slab);
        result = move_slab(repack, source, target, type, &slab, elements);
        progress_show(repack->path, i, count);
    }
    return result;
}
