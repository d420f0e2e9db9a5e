/*
 * The chunk index of layout versions 1 to 3. A key is a chunk's stored size (4), its filter mask (4) and the offset of
 * its first element in each dimension (8), with one more offset that is 0. The key after the last chunk is any
 * greater one: we give it that chunk's offsets, and one element in the extra dimension.
 */
#include "format/btree1.h"
#include "format/chunk_index_kind.h"

enum {
    OFFSETS_OFFSET = 8
};

struct tree_index {
    struct chunk_index base;
    struct btree1 tree;
    uint64_t generation;
    hsize_t wanted[H5S_MAX_RANK + 1]; /* offsets */
    bool has_appended;                /* the path is at the last chunk, whose offsets are in last */
    hsize_t last[H5S_MAX_RANK];
    struct btree1_path path; /* to the last chunk used, while the store's generation lasts */
};

static int
tree_open(struct chunk_index *base)
{
    struct tree_index *index = (struct tree_index *)base;
    unsigned rank = base->layout->rank;
    index->tree = (struct btree1){base->container, BTREE1_CHUNK, OFFSETS_OFFSET + 8 * (rank + 1), base->layout->addr};
    index->path.depth = 0;
    index->has_appended = false;
    index->wanted[rank] = 0;
    return 0;
}

static int
order_of(const struct tree_index *index, const uint8_t *key)
{
    for (unsigned i = 0; i <= index->base.layout->rank; i++) {
        hsize_t offset = load_uint(key + OFFSETS_OFFSET + 8 * i, 8);
        if (index->wanted[i] != offset)
            return index->wanted[i] < offset ? -1 : 1;
    }
    return 0;
}

static int
compare_key(void *index, const uint8_t *key, int *order)
{
    *order = order_of(index, key);
    return 0;
}

static int
order_at(const struct tree_index *index, enum btree1_side side)
{
    return order_of(index, btree1_key(&index->tree, &index->path, side));
}

/* Whether the path is at the wanted chunk, or at the one before its place, or gets there in one step. */
static bool
follow_path(struct tree_index *index, int *order)
{
    struct btree1_path *path = &index->path;
    if (!path->depth || index->generation != store_generation(index->base.container->store))
        return false;
    *order = order_at(index, BTREE1_LEFT);
    if (*order <= 0)
        return *order == 0;
    int next_order = order_at(index, BTREE1_RIGHT);
    if (next_order < 0 || btree1_is_at_end(path, BTREE1_RIGHT))
        return true;
    if (next_order > 0 || btree1_step(&index->tree, path, BTREE1_RIGHT) <= 0)
        return false;
    *order = order_at(index, BTREE1_LEFT);
    return *order == 0;
}

static void
set_wanted(struct tree_index *index, const hsize_t *place)
{
    const struct layout *layout = index->base.layout;
    for (unsigned i = 0; i < layout->rank; i++)
        if (multiply_overflows(place[i], layout->chunk_dims[i], &index->wanted[i]))
            index->wanted[i] = HSIZE_UNDEF;
}

/* Whether the wanted chunk is known to come after all others, as it does when a dataset is written in order. */
static inline bool
goes_on_appending(const struct tree_index *index)
{
    if (!index->has_appended || index->generation != store_generation(index->base.container->store))
        return false;
    for (unsigned i = 0; i < index->base.layout->rank; i++)
        if (index->wanted[i] != index->last[i])
            return index->wanted[i] > index->last[i];
    return false;
}

/* Moves the path to the chunk nearest the wanted one and gives their order. 0 if the tree is empty. */
static int
seek_wanted(struct tree_index *index, int *order)
{
    index->has_appended = false;
    if (follow_path(index, order))
        return 1;
    index->tree.root = index->base.layout->addr;
    int found = btree1_seek(&index->tree, &(struct btree1_search){compare_key, index, NULL}, &index->path);
    index->generation = store_generation(index->base.container->store);
    if (found > 0)
        *order = order_at(index, BTREE1_LEFT);
    return found;
}

static struct chunk_record
record_of(const struct chunk_index *base, const uint8_t *key, haddr_t child)
{
    if (!base->is_filtered)
        return (struct chunk_record){child, base->layout->nbytes, (uint32_t)load_uint(key + 4, 4)};
    return (struct chunk_record){child, load_uint(key, 4), (uint32_t)load_uint(key + 4, 4)};
}

static int
tree_lookup(struct chunk_index *base, const hsize_t *place, struct chunk_record *out)
{
    struct tree_index *index = (struct tree_index *)base;
    set_wanted(index, place);
    if (goes_on_appending(index))
        return 0;
    int order = 0, found = seek_wanted(index, &order);
    TRY(found);
    if (found && order == 0)
        *out = record_of(base, btree1_key(&index->tree, &index->path, BTREE1_LEFT),
                         btree1_child(&index->tree, &index->path));
    return 0;
}

static inline void
encode_key(const struct tree_index *index, const struct chunk_record *record, uint8_t *key)
{
    const struct layout *layout = index->base.layout;
    store_uint(key, 4, record ? record->nbytes : 0);
    store_uint(key + 4, 4, record ? record->filter_mask : 0);
    for (unsigned i = 0; i < layout->rank; i++)
        store_uint(key + OFFSETS_OFFSET + 8 * i, 8, index->wanted[i]);
    store_uint(key + OFFSETS_OFFSET + 8 * layout->rank, 8, record ? 0 : layout->element_nbytes);
}

/* The path is at the last chunk. */
static int
append_wanted(struct tree_index *index, const struct chunk_record *record)
{
    uint8_t key[BTREE1_MAX_KEY_NBYTES], end_key[BTREE1_MAX_KEY_NBYTES];
    encode_key(index, record, key);
    encode_key(index, NULL, end_key);
    index->has_appended = false;
    TRY(btree1_append(&index->tree, &index->path, key, record->addr, end_key));
    index->has_appended = index->path.depth;
    for (unsigned i = 0; i < index->base.layout->rank; i++)
        index->last[i] = index->wanted[i];
    return 0;
}

static int
tree_put(struct chunk_index *base, const hsize_t *place, const struct chunk_record *record)
{
    struct tree_index *index = (struct tree_index *)base;
    const struct btree1 *tree = &index->tree;
    struct btree1_path *path = &index->path;
    if (base->layout->addr == HADDR_UNDEF) {
        TRY(btree1_create(&index->tree));
        chunk_index_set_addr(base, tree->root);
    }
    set_wanted(index, place);
    if (goes_on_appending(index))
        return append_wanted(index, record);
    int order = 0, found = seek_wanted(index, &order);
    TRY(found);
    if (found && order > 0 && order_at(index, BTREE1_RIGHT) >= 0)
        return btree1_is_at_end(path, BTREE1_RIGHT)
                   ? append_wanted(index, record)
                   : FAIL(BTREE, BADVALUE, "the keys of the B-tree at address %" PRIuHADDR " disagree", tree->root);
    uint8_t key[BTREE1_MAX_KEY_NBYTES], other[BTREE1_MAX_KEY_NBYTES];
    encode_key(index, record, key);
    if (!found) {
        encode_key(index, NULL, other);
        return btree1_insert_first(tree, key, record->addr, other);
    }
    if (order > 0)
        return btree1_insert_after(tree, path, key, record->addr);
    /* The new chunk takes this one's place, which then follows it unless they are the same. */
    haddr_t displaced = btree1_child(tree, path);
    memcpy(other, btree1_key(tree, path, BTREE1_LEFT), tree->key_nbytes);
    TRY(btree1_set_key(tree, path, BTREE1_LEFT, key));
    TRY(btree1_set_child(tree, path, record->addr));
    return order == 0 ? 0 : btree1_insert_after(tree, path, other, displaced);
}

static int
tree_remove(struct chunk_index *base, const hsize_t *place)
{
    struct tree_index *index = (struct tree_index *)base;
    set_wanted(index, place);
    int order = 0, found = seek_wanted(index, &order);
    TRY(found);
    return found && order == 0 ? btree1_remove(&index->tree, &index->path) : 0;
}

struct visiting {
    const struct chunk_index *index;
    const struct chunk_visitor *visitor;
};

static int
visit_child(void *data, const uint8_t *key, haddr_t child)
{
    const struct visiting *visiting = data;
    const struct layout *layout = visiting->index->layout;
    hsize_t place[H5S_MAX_RANK];
    for (unsigned i = 0; i < layout->rank; i++) {
        hsize_t offset = load_uint(key + OFFSETS_OFFSET + 8 * i, 8);
        place[i] = offset / layout->chunk_dims[i];
        if (offset % layout->chunk_dims[i])
            return FAIL(DATASET, BADVALUE, "a chunk's offset is not a multiple of the chunk size");
    }
    struct chunk_record record = record_of(visiting->index, key, child);
    return visiting->visitor->visit(visiting->visitor->data, place, &record);
}

static int
tree_iterate(struct chunk_index *base, const struct chunk_visitor *visitor)
{
    struct btree1 *tree = &((struct tree_index *)base)->tree;
    tree->root = base->layout->addr;
    return btree1_iterate(tree, visit_child, &(struct visiting){base, visitor});
}

static int
tree_sweep(struct chunk_index *base, bool deletes, hsize_t *nbytes)
{
    struct btree1 *tree = &((struct tree_index *)base)->tree;
    tree->root = base->layout->addr;
    return deletes ? btree1_delete(tree) : btree1_nbytes(tree, nbytes);
}

const struct chunk_index_kind btree1_chunk_index = {
    sizeof(struct tree_index), tree_open, tree_lookup, tree_put, tree_remove, tree_iterate, tree_sweep};
