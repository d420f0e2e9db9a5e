/*
 * The indexes that number chunks: the implicit one and the two arrays. Chunks are numbered in row-major order over
 * the maximum dimensions, with the unlimited one, if there is one, taken as the slowest.
 */
#include "format/array.h"
#include "format/chunk_index_kind.h"

struct numbered_index {
    struct chunk_index base;
    const struct array_class *class;
    struct array array;
    struct array_page page; /* the last one used, while the store's generation lasts */
    uint64_t generation;
    unsigned slowest;
    struct numbered_axis {
        hsize_t count, stride;
    } axes[H5S_MAX_RANK];
};

static int
numbered_open(struct chunk_index *base)
{
    struct numbered_index *index = (struct numbered_index *)base;
    const struct layout *layout = base->layout;
    bool is_extensible = layout->index_kind == H5D_CHUNK_IDX_EARRAY, overflows = false;
    unsigned nunlimited = 0;
    hsize_t count = 1, nbytes;
    index->slowest = 0;
    for (unsigned i = layout->rank; i-- > 0;) {
        if (base->max_dims[i] == H5S_UNLIMITED) {
            index->slowest = i;
            nunlimited++;
            continue;
        }
        index->axes[i] = (struct numbered_axis){divide_up(base->max_dims[i], layout->chunk_dims[i]), count};
        overflows |= multiply_overflows(count, index->axes[i].count, &count);
    }
    if (nunlimited != is_extensible || (base->is_filtered && layout->index_kind == H5D_CHUNK_IDX_NONE))
        return FAIL(DATASET, BADVALUE, "the kind of chunk index does not suit the dataset");
    if (overflows || (layout->index_kind == H5D_CHUNK_IDX_NONE && multiply_overflows(count, layout->nbytes, &nbytes)))
        return FAIL(DATASET, OVERFLOW, "the dataset's maximum dimensions hold too many chunks");
    if (is_extensible)
        index->axes[index->slowest] = (struct numbered_axis){count ? (HSIZE_UNDEF - 1) / count : 0, count};
    index->class = is_extensible ? &extensible_array_class : &fixed_array_class;
    index->array = (struct array){base->container, layout->addr, base->is_filtered, chunk_record_nbytes(base), count};
    index->page = (struct array_page){0};
    index->generation = 0;
    return 0;
}

/* HSIZE_UNDEF for a place beyond the maximum dimensions. */
static hsize_t
number_of(const struct numbered_index *index, const hsize_t *place)
{
    hsize_t number = 0;
    for (unsigned i = 0; i < index->base.layout->rank; i++) {
        if (place[i] >= index->axes[i].count)
            return HSIZE_UNDEF;
        number += place[i] * index->axes[i].stride;
    }
    return number;
}

static void
place_of(const struct numbered_index *index, hsize_t number, hsize_t *place)
{
    for (unsigned i = index->base.layout->rank; i-- > 0;) {
        if (i != index->slowest) {
            place[i] = number % index->axes[i].count;
            number /= index->axes[i].count;
        }
    }
    place[index->slowest] = number;
}

/* Points to the element, or to nothing if its page does not exist. */
static int
find_element(struct numbered_index *index, hsize_t number, bool makes, uint8_t **out)
{
    struct array_page *page = &index->page;
    uint64_t generation = store_generation(index->base.container->store);
    if (number - page->first >= page->count || generation != index->generation || (makes && !page->block)) {
        index->array.addr = index->base.layout->addr;
        if (index->class->locate(&index->array, number, makes, page) < 0) {
            page->count = 0;
            return -1;
        }
        index->generation = store_generation(index->base.container->store);
    }
    *out = page->block ? page->elements + (number - page->first) * index->array.element_nbytes : NULL;
    return 0;
}

static int
array_lookup(struct chunk_index *base, const hsize_t *place, struct chunk_record *out)
{
    struct numbered_index *index = (struct numbered_index *)base;
    hsize_t number = number_of(index, place);
    uint8_t *element = NULL;
    if (number != HSIZE_UNDEF)
        TRY(find_element(index, number, false, &element));
    if (element)
        *out = chunk_record_decode(base, element);
    return 0;
}

static int
array_put(struct chunk_index *base, const hsize_t *place, const struct chunk_record *record)
{
    struct numbered_index *index = (struct numbered_index *)base;
    hsize_t number = number_of(index, place);
    if (number == HSIZE_UNDEF ||
        (index->class == &extensible_array_class && number >> MIN(base->layout->index_settings.max_bits, 63)))
        return FAIL(DATASET, BADRANGE, "the chunk lies beyond what the dataset's index can hold");
    if (base->layout->addr == HADDR_UNDEF) {
        TRY(index->class->create(&index->array, &base->layout->index_settings));
        chunk_index_set_addr(base, index->array.addr);
    }
    uint8_t *element;
    TRY(find_element(index, number, true, &element));
    TRY(index->class->modify(&index->array, &index->page, number));
    chunk_record_encode(base, record, element);
    return 0;
}

static int
array_remove(struct chunk_index *base, const hsize_t *place)
{
    struct chunk_record record = CHUNK_NOT_STORED;
    TRY(array_lookup(base, place, &record));
    return record.addr == HADDR_UNDEF ? 0 : array_put(base, place, &CHUNK_NOT_STORED);
}

static int
array_iterate(struct chunk_index *base, const struct chunk_visitor *visitor)
{
    struct numbered_index *index = (struct numbered_index *)base;
    hsize_t place[H5S_MAX_RANK], nseen = 0, most = store_end(base->container->store);
    int status = 0;
    for (hsize_t number = 0; status == 0 && number != HSIZE_UNDEF && index->array.count; nseen++) {
        uint8_t *element;
        TRY(find_element(index, number, false, &element));
        if (nseen > most)
            return FAIL(DATASET, BADVALUE, "the dataset's chunk index is larger than its file");
        struct chunk_record record = element ? chunk_record_decode(base, element) : CHUNK_NOT_STORED;
        hsize_t next = element ? number + 1 : index->page.first + index->page.count;
        if (record.addr != HADDR_UNDEF) {
            place_of(index, number, place);
            status = visitor->visit(visitor->data, place, &record);
        }
        number = next;
    }
    return status;
}

static int
array_sweep(struct chunk_index *base, bool deletes, hsize_t *nbytes)
{
    struct numbered_index *index = (struct numbered_index *)base;
    index->array.addr = base->layout->addr;
    return index->class->sweep(&index->array, deletes, nbytes);
}

const struct chunk_index_kind array_chunk_index = {
    sizeof(struct numbered_index), numbered_open, array_lookup, array_put, array_remove, array_iterate, array_sweep};

hsize_t
chunk_index_implicit_nbytes(const struct chunk_index *index)
{
    return ((const struct numbered_index *)index)->array.count * index->layout->nbytes;
}

static int
implicit_lookup(struct chunk_index *base, const hsize_t *place, struct chunk_record *out)
{
    const struct layout *layout = base->layout;
    hsize_t number = number_of((struct numbered_index *)base, place);
    if (number != HSIZE_UNDEF)
        *out = (struct chunk_record){layout->addr + number * layout->nbytes, layout->nbytes, 0};
    return 0;
}

static int
implicit_put(struct chunk_index *base UNUSED, const hsize_t *place UNUSED, const struct chunk_record *record UNUSED)
{
    return FAIL(DATASET, CANTINSERT, "the chunks of an implicit index cannot move");
}

static int
implicit_remove(struct chunk_index *base UNUSED, const hsize_t *place UNUSED)
{
    return 0;
}

/* Visits the chunks that meet the present extent. */
static int
implicit_iterate(struct chunk_index *base, const struct chunk_visitor *visitor)
{
    const struct layout *layout = base->layout;
    if (!store_holds(base->container->store, H5FD_MEM_DRAW, layout->addr, chunk_index_implicit_nbytes(base)))
        return FAIL(DATASET, BADVALUE, "the dataset's chunks lie beyond the end of the file");
    hsize_t place[H5S_MAX_RANK] = {0};
    for (unsigned i = 0; i < layout->rank; i++)
        if (base->dims[i] == 0)
            return 0;
    for (;;) {
        struct chunk_record record = CHUNK_NOT_STORED;
        TRY(implicit_lookup(base, place, &record));
        int status = visitor->visit(visitor->data, place, &record), i = (int)layout->rank - 1;
        for (; i >= 0 && ++place[i] == divide_up(base->dims[i], layout->chunk_dims[i]); i--)
            place[i] = 0;
        if (status != 0 || i < 0)
            return status;
    }
}

const struct chunk_index_kind implicit_chunk_index = {sizeof(struct numbered_index),
                                                      numbered_open,
                                                      implicit_lookup,
                                                      implicit_put,
                                                      implicit_remove,
                                                      implicit_iterate,
                                                      NULL};
