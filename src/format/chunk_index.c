/* What all chunk indexes have in common, and the index of a single chunk, which lives in the layout message. */
#include "format/chunk_index_kind.h"

static bool
is_first_place(const struct chunk_index *index, const hsize_t *place)
{
    for (unsigned i = 0; i < index->layout->rank; i++)
        if (place[i])
            return false;
    return true;
}

static int
single_open(struct chunk_index *index)
{
    if (index->is_filtered && !index->layout->single_is_filtered && index->layout->addr != HADDR_UNDEF)
        return FAIL(DATASET, BADVALUE, "the layout of a filtered chunk does not give its size");
    return 0;
}

static int
single_lookup(struct chunk_index *index, const hsize_t *place, struct chunk_record *out)
{
    const struct layout *layout = index->layout;
    if (is_first_place(index, place))
        *out = index->is_filtered
                   ? (struct chunk_record){layout->addr, layout->single_nbytes, layout->single_filter_mask}
                   : (struct chunk_record){layout->addr, layout->nbytes, 0};
    return 0;
}

static int
single_put(struct chunk_index *index, const hsize_t *place, const struct chunk_record *record)
{
    if (!is_first_place(index, place))
        return FAIL(DATASET, BADRANGE, "the dataset's index holds a single chunk");
    index->layout->single_is_filtered = index->is_filtered;
    index->layout->single_nbytes = record->nbytes;
    index->layout->single_filter_mask = record->filter_mask;
    chunk_index_set_addr(index, record->addr);
    return 0;
}

static int
single_remove(struct chunk_index *index, const hsize_t *place)
{
    return is_first_place(index, place) ? single_put(index, place, &CHUNK_NOT_STORED) : 0;
}

static int
single_iterate(struct chunk_index *index, const struct chunk_visitor *visitor)
{
    static const hsize_t origin[H5S_MAX_RANK];
    struct chunk_record record = CHUNK_NOT_STORED;
    TRY(single_lookup(index, origin, &record));
    return visitor->visit(visitor->data, origin, &record);
}

const struct chunk_index_kind single_chunk_index = {
    sizeof(struct chunk_index), single_open, single_lookup, single_put, single_remove, single_iterate, NULL};

static unsigned
size_width(const struct container *container, const struct layout *layout)
{
    if (layout->index_kind == H5D_CHUNK_IDX_BTREE)
        return 4;
    if (layout->index_kind == H5D_CHUNK_IDX_SINGLE || layout->version > 4)
        return container->encoding.length_nbytes;
    return MIN(nbytes_to_hold(layout->nbytes) + 1, 8);
}

struct chunk_index *
chunk_index_open(struct container *container, struct layout *layout, const hsize_t *dims, const hsize_t *max_dims,
                 bool is_filtered)
{
    static const struct chunk_index_kind *const kinds[] = {
        [H5D_CHUNK_IDX_BTREE] = &btree1_chunk_index,  [H5D_CHUNK_IDX_SINGLE] = &single_chunk_index,
        [H5D_CHUNK_IDX_NONE] = &implicit_chunk_index, [H5D_CHUNK_IDX_FARRAY] = &array_chunk_index,
        [H5D_CHUNK_IDX_EARRAY] = &array_chunk_index,  [H5D_CHUNK_IDX_BT2] = &btree2_chunk_index};
    const struct chunk_index_kind *kind = kinds[layout->index_kind];
    AUTO_FREE struct chunk_index *index = memory_allocate(1, kind->nbytes);
    if (!index)
        return NULL;
    *index = (struct chunk_index){kind, container, layout, dims, max_dims, is_filtered, size_width(container, layout)};
    TRY_OR_NULL(kind->open(index));
    return TAKE(index);
}

void
chunk_index_close(struct chunk_index *index)
{
    free(index);
}

int
chunk_index_lookup(struct chunk_index *index, const hsize_t *place, struct chunk_record *out)
{
    *out = CHUNK_NOT_STORED;
    return index->layout->addr == HADDR_UNDEF ? 0 : index->kind->lookup(index, place, out);
}

int
chunk_index_insert(struct chunk_index *index, const hsize_t *place, const struct chunk_record *record)
{
    if (index->is_filtered && nbytes_to_hold(record->nbytes) > index->size_nbytes)
        return FAIL(DATASET, BADRANGE, "a chunk of %" PRIuHSIZE " bytes is too large for the dataset's index",
                    record->nbytes);
    uint64_t mark = store_mark(index->container->store);
    return index->kind->put(index, place, record) < 0 ? store_guard(index->container->store, mark, -1) : 0;
}

int
chunk_index_remove(struct chunk_index *index, const hsize_t *place)
{
    if (index->layout->addr == HADDR_UNDEF)
        return 0;
    uint64_t mark = store_mark(index->container->store);
    return store_guard(index->container->store, mark, index->kind->remove(index, place));
}

int
chunk_index_iterate(struct chunk_index *index,
                    int (*visit)(void *data, const hsize_t *place, const struct chunk_record *record), void *data)
{
    return index->layout->addr == HADDR_UNDEF ? 0 : index->kind->iterate(index, &(struct chunk_visitor){visit, data});
}

int
chunk_index_delete(struct chunk_index *index)
{
    if (index->layout->addr == HADDR_UNDEF)
        return 0;
    hsize_t nbytes;
    uint64_t mark = store_mark(index->container->store);
    if (index->kind->sweep)
        TRY(store_guard(index->container->store, mark, index->kind->sweep(index, true, &nbytes)));
    chunk_index_set_addr(index, HADDR_UNDEF);
    return index->kind->open(index);
}

int
chunk_index_nbytes(struct chunk_index *index, hsize_t *out)
{
    *out = 0;
    return index->layout->addr != HADDR_UNDEF && index->kind->sweep ? index->kind->sweep(index, false, out) : 0;
}
