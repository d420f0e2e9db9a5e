#include "lib/source.h"

enum {
    SMALL_NBYTES = 1 << 20,     /* stays in the cache while it is printed */
    LARGEST_NBYTES = 256 << 20, /* worth holding so that no chunk is decoded twice */
};

hid_t
stored_type(hid_t object)
{
    return H5Iget_type(object) == H5I_ATTR ? H5Aget_type(object) : H5Dget_type(object);
}

hid_t
stored_space(hid_t object)
{
    return H5Iget_type(object) == H5I_ATTR ? H5Aget_space(object) : H5Dget_space(object);
}

int
source_init(struct source *source, hid_t object, hid_t memory_type, const struct subset *subset)
{
    *source = (struct source){object, memory_type, subset, .element_nbytes = H5Tget_size(memory_type)};
    AUTO_ID hid_t space = stored_space(object);
    hsize_t dims[H5S_MAX_RANK], shape[H5S_MAX_RANK];
    int rank = H5Sget_simple_extent_dims(space, dims, NULL);
    if (rank < 0 || !source->element_nbytes || (!subset && H5Sget_simple_extent_npoints(space) < 0))
        return -1;
    source->nelements = rank || H5Sget_simple_extent_type(space) == H5S_SCALAR;
    for (int i = 0; i < rank; i++)
        source->nelements *= dims[i] = subset ? subset->count[i] * subset->block[i] : dims[i];
    if (!source->nelements)
        return 0;
    size_t budget = SMALL_NBYTES;
    const hsize_t *chunk = NULL;
    if (H5Iget_type(object) == H5I_ATTR)
        budget = SIZE_MAX;
    else if (source->nelements > budget / source->element_nbytes && (chunk = dataset_chunk_shape(object, shape))) {
        hsize_t nelements = source->nelements / dims[0] * MIN(chunk[0], dims[0]);
        budget = MAX(budget, MIN(nelements, LARGEST_NBYTES / source->element_nbytes) * source->element_nbytes);
    }
    slabs_in_order(&source->slabs, (unsigned)rank, dims, subset ? NULL : chunk, source->element_nbytes, budget);
    source->reclaims = elements_need_reclaiming(memory_type);
    source->elements = tool_allocate(source->slabs.max_nelements, source->element_nbytes);
    return 0;
}

/* Adds to the selection the part of the subset that the slab covers from this dimension on: at most three pieces. */
static int
select_pieces(const struct source *source, const struct slab *slab, unsigned i, struct subset *piece, hid_t space)
{
    const struct subset *subset = source->subset;
    if (i == source->slabs.rank)
        return H5Sselect_hyperslab(space, H5S_SELECT_OR, piece->start, subset->stride, piece->count, piece->block);
    hsize_t block = subset->block[i], end = slab->start[i] + slab->size[i];
    for (hsize_t at = slab->start[i]; at < end; at += piece->count[i] * piece->block[i]) {
        piece->start[i] = subset->start[i] + at / block * subset->stride[i] + at % block;
        piece->block[i] = MIN(block - at % block, end - at);
        piece->count[i] = piece->block[i] == block ? (end - at) / block : 1;
        if (select_pieces(source, slab, i + 1, piece, space) < 0)
            return -1;
    }
    return 0;
}

static int
read_slab(const struct source *source, const struct slab *slab)
{
    if (H5Iget_type(source->object) == H5I_ATTR)
        return H5Aread(source->object, source->memory_type, source->elements);
    if (!source->subset && source->slabs.count == 1)
        return H5Dread(source->object, source->memory_type, H5S_ALL, H5S_ALL, H5P_DEFAULT, source->elements);
    if (!source->subset)
        return slab_read(source->object, source->memory_type, slab, source->elements);
    AUTO_ID hid_t space = H5Dget_space(source->object);
    struct subset piece;
    if (H5Sselect_none(space) < 0 || select_pieces(source, slab, 0, &piece, space) < 0)
        return -1;
    return H5Dread(source->object, source->memory_type, H5S_BLOCK, space, H5P_DEFAULT, source->elements);
}

/* Zeros are also what unwritten elements show when the dataset is never filled. */
static void
empty_batch(struct source *source)
{
    if (source->count && source->reclaims)
        elements_reclaim(source->memory_type, source->elements, source->count);
    if (source->count && source->next_slab < source->slabs.count)
        memset(source->elements, 0, source->count * source->element_nbytes);
    source->count = 0;
}

int
source_next(struct source *source)
{
    empty_batch(source);
    if (source->next_slab == source->slabs.count)
        return 0;
    struct slab slab;
    slabs_get(&source->slabs, source->next_slab++, &slab);
    if (read_slab(source, &slab) < 0)
        return -1;
    source->count = slab.nelements;
    return 1;
}

void
source_release(struct source *source)
{
    empty_batch(source);
    free(source->elements);
}

void
source_coordinates(const struct source *source, hsize_t number, hsize_t *coordinates)
{
    const struct subset *subset = source->subset;
    for (unsigned i = source->slabs.rank; i-- > 0; number /= source->slabs.dims[i]) {
        hsize_t at = i ? number % source->slabs.dims[i] : number;
        coordinates[i] =
            subset ? subset->start[i] + at / subset->block[i] * subset->stride[i] + at % subset->block[i] : at;
    }
}
