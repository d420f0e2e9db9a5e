#include "lib/slab.h"

static hsize_t
divide_up(hsize_t value, hsize_t divisor)
{
    return value / divisor + (value % divisor != 0);
}

/*
 * Starting from a unit box, widens the last dimension, then the one before it, and so on while the budget lasts. The
 * dimension at which it runs out is a multiple of the chunk's if that fits, and those before it stay as they were.
 */
static void
grow(struct slabs *slabs, unsigned rank, const hsize_t *dims, const hsize_t *unit, const hsize_t *chunk, size_t budget)
{
    *slabs = (struct slabs){.rank = rank, .count = 1, .max_nelements = 1};
    for (unsigned i = 0; i < rank; i++) {
        slabs->dims[i] = dims[i];
        slabs->shape[i] = unit ? MAX(MIN(unit[i], dims[i]), 1) : 1;
        slabs->max_nelements *= slabs->shape[i];
    }
    bool is_whole = true;
    for (unsigned i = rank; i-- > 0;) {
        size_t others = slabs->max_nelements / slabs->shape[i];
        hsize_t size = MIN(budget / others, dims[i]);
        if (chunk && size < dims[i] && size > chunk[i])
            size -= size % chunk[i];
        if (is_whole && size > slabs->shape[i])
            slabs->shape[i] = size;
        is_whole &= slabs->shape[i] == dims[i];
        slabs->max_nelements = others * slabs->shape[i];
        slabs->count *= divide_up(dims[i], slabs->shape[i]);
    }
}

void
slabs_in_order(struct slabs *slabs, unsigned rank, const hsize_t *dims, const hsize_t *chunk, size_t element_nbytes,
               size_t budget_nbytes)
{
    grow(slabs, rank, dims, NULL, chunk, budget_nbytes / MAX(element_nbytes, 1));
}

void
slabs_of_chunks(struct slabs *slabs, unsigned rank, const hsize_t *dims, const hsize_t *chunk, size_t element_nbytes,
                size_t budget_nbytes)
{
    grow(slabs, rank, dims, chunk, chunk, budget_nbytes / MAX(element_nbytes, 1));
}

void
slabs_get(const struct slabs *slabs, hsize_t index, struct slab *out)
{
    hsize_t step = 1;
    out->first = 0;
    out->nelements = 1;
    for (unsigned i = slabs->rank; i-- > 0;) {
        hsize_t across = divide_up(slabs->dims[i], slabs->shape[i]);
        out->start[i] = index % across * slabs->shape[i];
        out->size[i] = MIN(slabs->shape[i], slabs->dims[i] - out->start[i]);
        out->first += out->start[i] * step;
        out->nelements *= out->size[i];
        step *= slabs->dims[i];
        index /= across;
    }
}

/* Reads if there is somewhere to read into. */
static int
transfer(hid_t dataset, hid_t memory_type, const struct slab *slab, void *into, const void *from)
{
    AUTO_ID hid_t in_file = H5Dget_space(dataset);
    int rank = H5Sget_simple_extent_ndims(in_file);
    AUTO_ID hid_t in_memory = rank < 0 ? H5I_INVALID_HID : H5Screate_simple(rank, slab->size, NULL);
    if (in_memory < 0 ||
        (rank && H5Sselect_hyperslab(in_file, H5S_SELECT_SET, slab->start, NULL, slab->size, NULL) < 0))
        return -1;
    return into ? H5Dread(dataset, memory_type, in_memory, in_file, H5P_DEFAULT, into)
                : H5Dwrite(dataset, memory_type, in_memory, in_file, H5P_DEFAULT, from);
}

int
slab_read(hid_t dataset, hid_t memory_type, const struct slab *slab, void *elements)
{
    return transfer(dataset, memory_type, slab, elements, NULL);
}

int
slab_write(hid_t dataset, hid_t memory_type, const struct slab *slab, const void *elements)
{
    return transfer(dataset, memory_type, slab, NULL, elements);
}

bool
elements_need_reclaiming(hid_t memory_type)
{
    H5T_class_t class = H5Tget_class(memory_type);
    if (class == H5T_ARRAY) {
        AUTO_ID hid_t base = H5Tget_super(memory_type);
        return elements_need_reclaiming(base);
    }
    for (int i = class == H5T_COMPOUND ? H5Tget_nmembers(memory_type) : 0; i-- > 0;) {
        AUTO_ID hid_t member = H5Tget_member_type(memory_type, (unsigned)i);
        if (elements_need_reclaiming(member))
            return true;
    }
    return class == H5T_VLEN || (class == H5T_STRING && H5Tis_variable_str(memory_type) > 0) ||
           (class == H5T_REFERENCE && H5Tequal(memory_type, H5T_STD_REF) > 0);
}

void
elements_reclaim(hid_t memory_type, void *elements, size_t count)
{
    AUTO_ID hid_t space = H5Screate_simple(1, &(hsize_t){count}, NULL);
    H5Treclaim(memory_type, space, H5P_DEFAULT, elements);
}

const hsize_t *
dataset_chunk_shape(hid_t dataset, hsize_t shape[H5S_MAX_RANK])
{
    AUTO_ID hid_t creation = H5Dget_create_plist(dataset);
    return H5Pget_layout(creation) == H5D_CHUNKED && H5Pget_chunk(creation, H5S_MAX_RANK, shape) > 0 ? shape : NULL;
}
