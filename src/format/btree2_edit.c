/*
 * Adding, replacing and removing the records of a version 2 B-tree.
 *
 * Splitting, merging and evening out are one operation: the contents of one or two children, with the record between
 * them, are laid in a row and dealt out again to one or two.
 */
#include "format/btree2_node.h"

static const struct btree2_level *
level_of(const struct btree2_walk *walk, const struct btree2_node *node)
{
    return &walk->geometry->levels[node->level];
}

static void
encode_pointer(const struct btree2_walk *walk, const struct btree2_node *child, uint8_t *bytes)
{
    unsigned address_nbytes = walk->encoding.address_nbytes, count_nbytes = walk->geometry->count_nbytes;
    store_address(bytes, address_nbytes, child->block->addr);
    store_uint(bytes + address_nbytes, count_nbytes, child->count);
    store_uint(bytes + address_nbytes + count_nbytes, walk->geometry->levels[child->level + 1].total_nbytes,
               child->total);
}

static void
set_root(struct btree2_walk *walk, struct btree2_pointer root, unsigned depth)
{
    uint8_t *bytes = walk->header->bytes + BTREE2_ROOT_OFFSET;
    walk->root = root;
    walk->depth = depth;
    store_uint(walk->header->bytes + BTREE2_DEPTH_OFFSET, 2, depth);
    store_address(bytes, walk->encoding.address_nbytes, root.addr);
    store_uint(bytes + walk->encoding.address_nbytes, 2, root.count);
    store_uint(bytes + walk->encoding.address_nbytes + 2, walk->encoding.length_nbytes, root.total);
}

/* Tells each node of the path, from this level up, to its parent. */
static void
publish_path(struct btree2_walk *walk, unsigned level)
{
    for (; level < walk->depth; level++) {
        const struct btree2_node *parent = &walk->path[level + 1];
        encode_pointer(walk, &walk->path[level], btree2_pointer_at(walk, parent, parent->index));
    }
    const struct btree2_node *root = &walk->path[walk->depth];
    set_root(walk, (struct btree2_pointer){root->block->addr, root->count, root->total}, walk->depth);
}

static int
create_node(const struct btree2_walk *walk, unsigned level, struct btree2_node *out)
{
    struct block *block = store_create(walk->store, &btree2_node_kind, walk->geometry->node_nbytes);
    TRY_POINTER(block);
    store_uint(block->bytes, 4, load_uint((const uint8_t *)(level ? "BTIN" : "BTLF"), 4));
    block->bytes[5] = (uint8_t)walk->type;
    block->height = level;
    *out = (struct btree2_node){.block = block, .level = level};
    block->summed_nbytes = btree2_used_nbytes(walk, out);
    return 0;
}

/* A SWMR reader may hold the old parent, whose count finds the checksum, so a committed node is replaced by a copy. */
static int
edit_node(const struct btree2_walk *walk, struct btree2_node *node)
{
    struct block *old = node->block;
    if (LIKELY(!walk->is_swmr_writer) || store_is_fresh(walk->store, old->addr, old->nbytes))
        return store_modify(walk->store, old);
    struct btree2_node copy;
    TRY(create_node(walk, node->level, &copy));
    memcpy(copy.block->bytes, old->bytes, old->summed_nbytes);
    copy.block->summed_nbytes = old->summed_nbytes;
    node->block = copy.block;
    return store_delete(walk->store, old);
}

static int
edit_path(struct btree2_walk *walk, unsigned level)
{
    for (; level <= walk->depth; level++)
        TRY(edit_node(walk, &walk->path[level]));
    return store_modify(walk->store, walk->header);
}

/* Replaces bytes of the node by a gap of another size. What the node no longer uses is zeroed. */
static void
splice(struct btree2_node *node, uint8_t *at, size_t old_nbytes, size_t new_nbytes)
{
    struct block *block = node->block;
    uint8_t *end = block->bytes + block->summed_nbytes;
    memmove(at + new_nbytes, at + old_nbytes, (size_t)(end - at) - old_nbytes);
    if (new_nbytes < old_nbytes)
        memset(end - (old_nbytes - new_nbytes), 0, old_nbytes - new_nbytes + 4);
    block->summed_nbytes += new_nbytes - old_nbytes;
}

/* Makes room for a record and, in an inner node, for the pointer on its right. */
static void
open_entry(const struct btree2_walk *walk, struct btree2_node *node, unsigned index)
{
    if (node->level > 0)
        splice(node, btree2_pointer_at(walk, node, index + 1), 0, level_of(walk, node)->pointer_nbytes);
    splice(node, btree2_record_at(walk, node, index), 0, walk->record_nbytes);
    node->count++;
}

static void
close_entry(const struct btree2_walk *walk, struct btree2_node *node, unsigned index)
{
    if (node->level > 0)
        splice(node, btree2_pointer_at(walk, node, index + 1), level_of(walk, node)->pointer_nbytes, 0);
    splice(node, btree2_record_at(walk, node, index), walk->record_nbytes, 0);
    node->count--;
}

/* Records in order, and the pointers around them. */
struct row {
    uint8_t *records, *pointers;
    unsigned count;
};

static void
row_gather(const struct btree2_walk *walk, struct row *row, const struct btree2_node *node)
{
    size_t pointer_nbytes = level_of(walk, node)->pointer_nbytes;
    memcpy(row->records + row->count * walk->record_nbytes, btree2_record_at(walk, node, 0),
           node->count * walk->record_nbytes);
    memcpy(row->pointers + row->count * pointer_nbytes, btree2_pointer_at(walk, node, 0),
           (node->count + 1) * pointer_nbytes);
    row->count += node->count;
}

static void
row_deal(const struct btree2_walk *walk, const struct row *row, unsigned first, unsigned count,
         struct btree2_node *node)
{
    size_t pointer_nbytes = level_of(walk, node)->pointer_nbytes;
    node->total = node->count = count;
    memcpy(btree2_record_at(walk, node, 0), row->records + first * walk->record_nbytes, count * walk->record_nbytes);
    memcpy(btree2_pointer_at(walk, node, 0), row->pointers + first * pointer_nbytes, (count + 1) * pointer_nbytes);
    struct block *block = node->block;
    block->summed_nbytes = btree2_used_nbytes(walk, node);
    memset(block->bytes + block->summed_nbytes, 0, block->nbytes - block->summed_nbytes);
    for (unsigned i = 0; node->level > 0 && i <= count; i++)
        node->total += btree2_child_of(walk, node, i).total;
}

/*
 * Deals out the parent's child at the index and, if nchildren is 2, the next one. The left child gets left_count
 * records; if that leaves none, the right child goes. The parent is ready for changes, and is not published.
 */
static int
redistribute(struct btree2_walk *walk, struct btree2_node *parent, unsigned index, unsigned nchildren,
             unsigned left_count)
{
    size_t node_nbytes = walk->geometry->node_nbytes;
    AUTO_FREE uint8_t *scratch = memory_allocate(5, node_nbytes);
    TRY_POINTER(scratch);
    struct row row = {scratch, scratch + 3 * node_nbytes, 0};
    struct btree2_node left, right;
    TRY(btree2_node_load(walk, btree2_child_of(walk, parent, index), parent->level - 1, &left));
    row_gather(walk, &row, &left);
    if (nchildren == 2) {
        TRY(btree2_node_load(walk, btree2_child_of(walk, parent, index + 1), left.level, &right));
        if (right.block == left.block)
            return FAIL(BTREE, BADVALUE, "the B-tree node at address %" PRIuHADDR " occurs twice", left.block->addr);
        memcpy(row.records + row.count++ * walk->record_nbytes, btree2_record_at(walk, parent, index),
               walk->record_nbytes);
        row_gather(walk, &row, &right);
    } else {
        TRY(create_node(walk, left.level, &right));
        open_entry(walk, parent, index);
    }
    TRY(edit_node(walk, &left));
    row_deal(walk, &row, 0, left_count, &left);
    encode_pointer(walk, &left, btree2_pointer_at(walk, parent, index));
    if (left_count == row.count) {
        close_entry(walk, parent, index);
        return store_delete(walk->store, right.block);
    }
    TRY(edit_node(walk, &right));
    row_deal(walk, &row, left_count + 1, row.count - left_count - 1, &right);
    encode_pointer(walk, &right, btree2_pointer_at(walk, parent, index + 1));
    memcpy(btree2_record_at(walk, parent, index), row.records + left_count * walk->record_nbytes, walk->record_nbytes);
    return 0;
}

/* Puts a root without records above the present one. */
static int
deepen(struct btree2_walk *walk)
{
    unsigned level = walk->depth + 1;
    if (level >= walk->geometry->nlevels)
        return FAIL(BTREE, CANTSPLIT, "the B-tree at address %" PRIuHADDR " is full", walk->header->addr);
    struct btree2_node *root = &walk->path[level];
    TRY(create_node(walk, level, root));
    root->total = walk->root.total;
    encode_pointer(walk, &walk->path[walk->depth], btree2_pointer_at(walk, root, 0));
    walk->depth = level;
    return 0;
}

/* Moves records from the path's full node to a sibling: 1 if it did, 0 if neither has enough room. */
static int
spill(struct btree2_walk *walk, unsigned level)
{
    const struct btree2_node *node = &walk->path[level];
    const struct btree2_level *limits = level_of(walk, node);
    struct btree2_node *parent = &walk->path[level + 1];
    unsigned index = parent->index, least_room = MAX(2, limits->most / 8);
    unsigned left = index > 0 ? btree2_child_of(walk, parent, index - 1).count : limits->most;
    unsigned right = index < parent->count ? btree2_child_of(walk, parent, index + 1).count : limits->most;
    if (node->index == node->count && left < limits->most && left >= limits->fewest)
        TRY(redistribute(walk, parent, index - 1, 2, limits->most));
    else if (left + least_room <= limits->most)
        TRY(redistribute(walk, parent, index - 1, 2, (left + node->count) / 2));
    else if (right + least_room <= limits->most)
        TRY(redistribute(walk, parent, index, 2, (node->count + right) / 2));
    else
        return 0;
    return 1;
}

static bool
is_full(const struct btree2_walk *walk, unsigned level)
{
    return walk->path[level].count >= walk->geometry->levels[level].most;
}

/* Takes one step towards room in the path's leaf, at the lowest level that allows one. The path must be found anew. */
static int
relieve(struct btree2_walk *walk)
{
    TRY(edit_path(walk, 1));
    for (unsigned level = 0;; level++) {
        if (walk->geometry->levels[level].most < 3 || walk->path[level].count > walk->geometry->levels[level].most)
            return FAIL(BTREE, UNSUPPORTED, "the nodes of the B-tree at address %" PRIuHADDR " cannot be split",
                        walk->header->addr);
        if (level == walk->depth)
            TRY(deepen(walk));
        publish_path(walk, 0);
        struct btree2_node *parent = &walk->path[level + 1];
        int spilled = spill(walk, level);
        TRY(spilled);
        if (!spilled && is_full(walk, level + 1))
            continue;
        if (!spilled)
            TRY(redistribute(walk, parent, parent->index, 1, walk->path[level].count / 2));
        publish_path(walk, level + 1);
        return 0;
    }
}

static int
insert(struct btree2_walk *walk, const struct btree2_search *search, const uint8_t *record)
{
    struct btree2_node *leaf = &walk->path[0];
    if (walk->root.total == 0) {
        walk->depth = 0;
        TRY(create_node(walk, 0, leaf));
    }
    for (unsigned attempts = 0; walk->root.total; attempts++) {
        int found = btree2_walk_seek(walk, search);
        if (found != 0)
            return found < 0 ? -1 : 0;
        if (!is_full(walk, 0))
            break;
        if (attempts > 4 * BTREE2_MAX_LEVELS)
            return FAIL(BTREE, BADVALUE, "the B-tree at address %" PRIuHADDR " is out of order", walk->header->addr);
        TRY(relieve(walk));
    }
    TRY(edit_path(walk, 0));
    open_entry(walk, leaf, leaf->index);
    memcpy(btree2_record_at(walk, leaf, leaf->index), record, walk->record_nbytes);
    for (unsigned level = 0; level <= walk->depth; level++)
        walk->path[level].total++;
    publish_path(walk, 0);
    return 1;
}

int
btree2_insert(const struct btree2 *tree, const struct btree2_search *search, const uint8_t *record)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    uint64_t mark = store_mark(walk.store);
    int status = insert(&walk, search, record);
    return status < 0 ? store_guard(walk.store, mark, status) : status;
}

/* The record stays where its parent's count says, so even under SWMR its node can stay too. */
int
btree2_replace(const struct btree2 *tree, const struct btree2_search *search, const uint8_t *record)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    int found = walk.root.total ? btree2_walk_seek(&walk, search) : 0;
    if (found > 0) {
        const struct btree2_node *node = &walk.path[walk.bottom];
        TRY(store_modify(walk.store, node->block));
        memcpy(btree2_record_at(&walk, node, node->index), record, tree->record_nbytes);
    }
    return found;
}

/* Continues a path that ends at a record of an inner node to the record before it, which is in a leaf. */
static int
seek_predecessor(struct btree2_walk *walk)
{
    for (unsigned level = walk->bottom; level > 0; level--) {
        struct btree2_node *parent = &walk->path[level], *node = &walk->path[level - 1];
        TRY(btree2_node_load(walk, btree2_child_of(walk, parent, parent->index), level - 1, node));
        node->index = level > 1 ? node->count : node->count - 1;
    }
    return 0;
}

/* Refills or merges the path's nodes, from the leaf up, that have become too small. */
static int
replenish(struct btree2_walk *walk)
{
    for (unsigned level = 0; level < walk->depth; level++) {
        const struct btree2_level *limits = &walk->geometry->levels[level];
        if (walk->path[level].count >= limits->fewest)
            return 0;
        struct btree2_node *parent = &walk->path[level + 1];
        unsigned index = MAX(parent->index, 1) - 1;
        unsigned count = btree2_child_of(walk, parent, index).count + btree2_child_of(walk, parent, index + 1).count;
        TRY(redistribute(walk, parent, index, 2, count < limits->most ? count + 1 : count / 2));
        publish_path(walk, level + 1);
    }
    const struct btree2_node *root = &walk->path[walk->depth];
    if (root->count > 0)
        return 0;
    if (walk->depth > 0)
        set_root(walk, btree2_child_of(walk, root, 0), walk->depth - 1);
    else
        set_root(walk, (struct btree2_pointer){.addr = HADDR_UNDEF}, 0);
    return store_delete(walk->store, root->block);
}

static int
remove_found(struct btree2_walk *walk, uint8_t *record_out)
{
    TRY(seek_predecessor(walk));
    TRY(edit_path(walk, 0));
    struct btree2_node *holder = &walk->path[walk->bottom], *leaf = &walk->path[0];
    uint8_t *record = btree2_record_at(walk, holder, holder->index);
    if (record_out)
        memcpy(record_out, record, walk->record_nbytes);
    memmove(record, btree2_record_at(walk, leaf, leaf->index), walk->record_nbytes);
    close_entry(walk, leaf, leaf->index);
    for (unsigned level = 0; level <= walk->depth; level++)
        walk->path[level].total--;
    publish_path(walk, 0);
    return replenish(walk);
}

int
btree2_remove(const struct btree2 *tree, const struct btree2_search *search, uint8_t *record_out)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    int found = walk.root.total ? btree2_walk_seek(&walk, search) : 0;
    if (found <= 0)
        return found;
    uint64_t mark = store_mark(walk.store);
    TRY(store_guard(walk.store, mark, remove_found(&walk, record_out)));
    return 1;
}
