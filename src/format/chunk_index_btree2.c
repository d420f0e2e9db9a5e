/*
 * The chunk index for several unlimited dimensions. A record is a chunk record and the chunk's place (8 bytes for each
 * dimension). Lookups go through a window: a copy of the records from the last place asked for onwards.
 */
#include "format/btree2.h"
#include "format/chunk_index_kind.h"

enum {
    MAX_RECORD_NBYTES = 2 * UINT8_MAX + 4 + 8 * H5S_MAX_RANK,
    WINDOW_NBYTES = 2048
};

struct tree_index {
    struct chunk_index base;
    struct btree2 tree;
    size_t place_offset;
    uint64_t generation; /* a refresh of the store ends the window */
    bool has_window, window_ends_tree;
    size_t next, count; /* the first record that is not before "from", and the end of the window */
    hsize_t from[H5S_MAX_RANK];
    uint8_t window[WINDOW_NBYTES];
};

struct wanted {
    const struct tree_index *index;
    const hsize_t *place;
};

static int
tree_open(struct chunk_index *base)
{
    struct tree_index *index = (struct tree_index *)base;
    index->place_offset = chunk_record_nbytes(base);
    index->tree = (struct btree2){base->container, base->is_filtered ? BTREE2_CHUNK_FILTERED : BTREE2_CHUNK,
                                  index->place_offset + 8 * base->layout->rank, base->layout->addr};
    index->has_window = false;
    return 0;
}

static struct btree2 *
tree_of(struct chunk_index *base)
{
    struct btree2 *tree = &((struct tree_index *)base)->tree;
    tree->addr = base->layout->addr;
    return tree;
}

static int
order_of(const struct tree_index *index, const hsize_t *place, const uint8_t *record)
{
    for (unsigned i = 0; i < index->base.layout->rank; i++) {
        hsize_t stored = load_uint(record + index->place_offset + 8 * i, 8);
        if (place[i] != stored)
            return place[i] < stored ? -1 : 1;
    }
    return 0;
}

static int
compare_record(void *data, const uint8_t *record, int *order)
{
    const struct wanted *wanted = data;
    *order = order_of(wanted->index, wanted->place, record);
    return 0;
}

#define SEARCH(index, place) \
    (&(struct btree2_search){.compare = compare_record, .data = &(struct wanted){index, place}})

static uint8_t *
window_record(struct tree_index *index)
{
    return index->window + index->next * index->tree.record_nbytes;
}

/* Moves the window's start up to the place. Returns whether the window can answer, and sets the chunk's record. */
static bool
slide_window(struct tree_index *index, const hsize_t *place, uint8_t **record)
{
    unsigned rank = index->base.layout->rank, i = 0;
    *record = NULL;
    if (!index->has_window || index->generation != store_generation(index->base.container->store))
        return false;
    while (i < rank && place[i] == index->from[i])
        i++;
    if (i < rank && place[i] < index->from[i])
        return false;
    for (; i < rank; i++)
        index->from[i] = place[i];
    for (; index->next < index->count; index->next++) {
        int order = order_of(index, place, window_record(index));
        if (order <= 0) {
            *record = order == 0 ? window_record(index) : NULL;
            return true;
        }
    }
    return index->window_ends_tree;
}

static int
fill_window(struct tree_index *index, const hsize_t *place)
{
    const struct btree2 *tree = tree_of(&index->base);
    hsize_t position, total;
    index->has_window = false;
    TRY(btree2_position(tree, SEARCH(index, place), &position));
    TRY(btree2_count(tree, &total));
    index->count = MIN(total - position, WINDOW_NBYTES / tree->record_nbytes);
    TRY(btree2_read(tree, position, index->count, index->window));
    memcpy(index->from, place, index->base.layout->rank * sizeof *place);
    index->next = 0;
    index->window_ends_tree = position + index->count == total;
    index->generation = store_generation(index->base.container->store);
    index->has_window = true;
    return 0;
}

static int
tree_lookup(struct chunk_index *base, const hsize_t *place, struct chunk_record *out)
{
    struct tree_index *index = (struct tree_index *)base;
    uint8_t *record;
    if (!slide_window(index, place, &record)) {
        TRY(fill_window(index, place));
        slide_window(index, place, &record);
    }
    if (record)
        *out = chunk_record_decode(base, record);
    return 0;
}

static int
tree_put(struct chunk_index *base, const hsize_t *place, const struct chunk_record *chunk)
{
    struct tree_index *index = (struct tree_index *)base;
    if (base->layout->addr == HADDR_UNDEF) {
        TRY(btree2_create(&index->tree, base->layout->index_settings.node_nbytes));
        chunk_index_set_addr(base, index->tree.addr);
    }
    uint8_t record[MAX_RECORD_NBYTES], *copy;
    size_t record_nbytes = index->tree.record_nbytes;
    chunk_record_encode(base, chunk, record);
    for (unsigned i = 0; i < base->layout->rank; i++)
        store_uint(record + index->place_offset + 8 * i, 8, place[i]);
    bool is_in_window = slide_window(index, place, &copy);
    index->has_window = false;
    int is_added = copy ? 0 : btree2_insert(tree_of(base), SEARCH(index, place), record);
    TRY(is_added);
    if (!is_added)
        TRY(btree2_replace(tree_of(base), SEARCH(index, place), record));
    /* A record that is added at the window's start takes the room of one that the window has passed. */
    if (is_in_window && !copy && index->next == index->count)
        index->next = index->count = 1;
    if (is_in_window && (copy || index->next > 0)) {
        index->next -= !copy;
        memcpy(window_record(index), record, record_nbytes);
        index->has_window = true;
    }
    return 0;
}

static int
tree_remove(struct chunk_index *base, const hsize_t *place)
{
    struct tree_index *index = (struct tree_index *)base;
    index->has_window = false;
    TRY(btree2_remove(tree_of(base), SEARCH(index, place), NULL));
    return 0;
}

struct visiting {
    const struct tree_index *index;
    const struct chunk_visitor *visitor;
};

static int
visit_record(void *data, const uint8_t *record)
{
    const struct visiting *visiting = data;
    const struct tree_index *index = visiting->index;
    hsize_t place[H5S_MAX_RANK];
    for (unsigned i = 0; i < index->base.layout->rank; i++)
        place[i] = load_uint(record + index->place_offset + 8 * i, 8);
    struct chunk_record chunk = chunk_record_decode(&index->base, record);
    return visiting->visitor->visit(visiting->visitor->data, place, &chunk);
}

static int
tree_iterate(struct chunk_index *base, const struct chunk_visitor *visitor)
{
    return btree2_iterate(tree_of(base), visit_record, &(struct visiting){(struct tree_index *)base, visitor});
}

static int
tree_sweep(struct chunk_index *base, bool deletes, hsize_t *nbytes)
{
    return deletes ? btree2_delete(tree_of(base)) : btree2_nbytes(tree_of(base), nbytes);
}

const struct chunk_index_kind btree2_chunk_index = {
    sizeof(struct tree_index), tree_open, tree_lookup, tree_put, tree_remove, tree_iterate, tree_sweep};
