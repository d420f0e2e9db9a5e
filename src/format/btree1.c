/*
 * Format specification III.A.1. A node is
 *
 *     "TREE", type (1), level (1), children (2), left sibling, right sibling, key, child, key, ..., child, key
 *
 * in a block with room for 2K children. An inner node repeats the outermost keys of each child, and neighbours repeat
 * the key between them. Sibling addresses are kept right for other readers but never followed, so a walk only descends
 * and cannot cycle. steps[0] of a path is the leaf.
 */
#include "format/btree1.h"

enum {
    TYPE_OFFSET = 4,
    LEVEL_OFFSET = 5,
    COUNT_OFFSET = 6,
    SIBLINGS_OFFSET = 8,
    ANY_LEVEL = -1
};

static const struct block_kind node_kind = {.name = "version 1 B-tree node", .memory_type = H5FD_MEM_BTREE};

static size_t
address_nbytes(const struct btree1 *tree)
{
    return tree->container->encoding.address_nbytes;
}

static unsigned
capacity(const struct btree1 *tree)
{
    return 2 * (tree->type == BTREE1_GROUP ? tree->container->group_node_k : tree->container->chunk_node_k);
}

/* A key and the child on its right. */
static size_t
entry_nbytes(const struct btree1 *tree)
{
    return tree->key_nbytes + address_nbytes(tree);
}

static size_t
node_nbytes(const struct btree1 *tree)
{
    return SIBLINGS_OFFSET + 2 * address_nbytes(tree) + capacity(tree) * entry_nbytes(tree) + tree->key_nbytes;
}

static unsigned
count_of(const struct block *node)
{
    return (unsigned)load_uint(node->bytes + COUNT_OFFSET, 2);
}

static void
set_count(struct block *node, unsigned count)
{
    store_uint(node->bytes + COUNT_OFFSET, 2, count);
}

static uint8_t *
key_at(const struct btree1 *tree, const struct block *node, unsigned index)
{
    return node->bytes + SIBLINGS_OFFSET + 2 * address_nbytes(tree) + index * entry_nbytes(tree);
}

static haddr_t
child_at(const struct btree1 *tree, const struct block *node, unsigned index)
{
    return load_address(key_at(tree, node, index) + tree->key_nbytes, address_nbytes(tree));
}

static void
set_child(const struct btree1 *tree, struct block *node, unsigned index, haddr_t child)
{
    store_address(key_at(tree, node, index) + tree->key_nbytes, address_nbytes(tree), child);
}

static void
set_sibling(const struct btree1 *tree, struct block *node, enum btree1_side side, const struct block *sibling)
{
    store_address(node->bytes + SIBLINGS_OFFSET + side * address_nbytes(tree), address_nbytes(tree),
                  sibling ? sibling->addr : HADDR_UNDEF);
}

static int
modify(const struct btree1 *tree, struct block *node)
{
    return store_modify(tree->container->store, node);
}

/* Only a root that is a leaf may be empty. */
static struct block *
load_node(const struct btree1 *tree, haddr_t addr, int level)
{
    struct block *node = store_load(tree->container->store, &node_kind, addr, node_nbytes(tree));
    if (!node)
        return NULL;
    if (memcmp(node->bytes, "TREE", 4) != 0 || node->bytes[TYPE_OFFSET] != tree->type)
        return FAIL_NULL(BTREE, BADVALUE, "wrong B-tree signature or type at address %" PRIuHADDR, addr);
    int found = node->bytes[LEVEL_OFFSET];
    unsigned count = count_of(node);
    if ((level == ANY_LEVEL ? found >= BTREE1_MAX_DEPTH : found != level) || count > capacity(tree) ||
        (count == 0 && (level != ANY_LEVEL || found > 0)))
        return FAIL_NULL(BTREE, BADVALUE, "the B-tree node at address %" PRIuHADDR " has level %d and %u children",
                         addr, found, count);
    node->height = (unsigned)found;
    return node;
}

static struct block *
load_child(const struct btree1 *tree, const struct block *node, unsigned index)
{
    return load_node(tree, child_at(tree, node, index), (int)node->height - 1);
}

static struct block *
create_node(const struct btree1 *tree, unsigned level)
{
    struct block *node = store_create(tree->container->store, &node_kind, node_nbytes(tree));
    if (!node)
        return NULL;
    store_uint(node->bytes, 4, load_uint((const uint8_t *)"TREE", 4));
    node->bytes[TYPE_OFFSET] = (uint8_t)tree->type;
    node->bytes[LEVEL_OFFSET] = (uint8_t)level;
    node->height = level;
    set_sibling(tree, node, BTREE1_LEFT, NULL);
    set_sibling(tree, node, BTREE1_RIGHT, NULL);
    return node;
}

int
btree1_create(struct btree1 *tree)
{
    const struct block *root = create_node(tree, 0);
    TRY_POINTER(root);
    tree->root = root->addr;
    return 0;
}

static int
search_node(const struct btree1 *tree, const struct btree1_search *search, const struct block *node, unsigned *out)
{
    int least_to_pass = tree->type == BTREE1_CHUNK ? 0 : 1;
    unsigned low = 0, high = count_of(node) - 1;
    uint16_t *hint =
        search->hints && node->height < COUNT_OF(search->hints->indexes) ? &search->hints->indexes[node->height] : NULL;
    /* The keys on both sides of the hinted child come first. */
    for (unsigned step = hint ? 0 : 2; low < high; step++) {
        unsigned middle = step < 2 && *hint + step > low && *hint + step <= high ? *hint + step : (low + high + 1) / 2;
        int order;
        TRY(search->compare(search->data, key_at(tree, node, middle), &order));
        if (order >= least_to_pass)
            low = middle;
        else
            high = middle - 1;
    }
    if (hint)
        *hint = (uint16_t)low;
    *out = low;
    return 0;
}

/* Fills the path from the node down: by the search, or without one along that side. */
static int
descend(const struct btree1 *tree, struct block *node, const struct btree1_search *search, enum btree1_side side,
        struct btree1_path *path)
{
    for (;;) {
        struct btree1_step *step = &path->steps[node->height];
        *step = (struct btree1_step){node, side == BTREE1_LEFT ? 0 : count_of(node) - 1};
        if (search)
            TRY(search_node(tree, search, node, &step->index));
        if (node->height == 0)
            return 1;
        TRY_POINTER(node = load_child(tree, node, step->index));
    }
}

int
btree1_seek(const struct btree1 *tree, const struct btree1_search *search, struct btree1_path *path)
{
    path->depth = 0;
    struct block *root = load_node(tree, tree->root, ANY_LEVEL);
    TRY_POINTER(root);
    if (count_of(root) == 0)
        return 0;
    TRY(descend(tree, root, search, BTREE1_LEFT, path));
    path->depth = root->height + 1;
    return 1;
}

static bool
is_outermost(const struct btree1_step *step, enum btree1_side side)
{
    return step->index == (side == BTREE1_LEFT ? 0 : count_of(step->node) - 1);
}

/* The lowest level, from this one up, at which the path can move to that side; the depth if there is none. */
static unsigned
turning_level(const struct btree1_path *path, unsigned level, enum btree1_side side)
{
    while (level < path->depth && is_outermost(&path->steps[level], side))
        level++;
    return level;
}

bool
btree1_is_at_end(const struct btree1_path *path, enum btree1_side side)
{
    return turning_level(path, 0, side) == path->depth;
}

int
btree1_step(const struct btree1 *tree, struct btree1_path *path, enum btree1_side side)
{
    unsigned level = turning_level(path, 0, side);
    if (level == path->depth)
        return 0;
    struct btree1_step *step = &path->steps[level];
    step->index += side == BTREE1_LEFT ? -1 : 1;
    if (level == 0)
        return 1;
    struct block *child = load_child(tree, step->node, step->index);
    TRY_POINTER(child);
    return descend(tree, child, NULL, !side, path);
}

/* The node beside the path's node of that level, ready for changes; NULL if there is none. */
static int
edit_neighbour(const struct btree1 *tree, const struct btree1_path *path, unsigned level, enum btree1_side side,
               struct block **out)
{
    *out = NULL;
    unsigned turn = turning_level(path, level + 1, side);
    if (turn == path->depth)
        return 0;
    const struct btree1_step *step = &path->steps[turn];
    struct block *node = load_child(tree, step->node, side == BTREE1_LEFT ? step->index - 1 : step->index + 1);
    while (node && node->height > level)
        node = load_child(tree, node, side == BTREE1_LEFT ? count_of(node) - 1 : 0);
    TRY_POINTER(*out = node);
    if (node == path->steps[level].node)
        return FAIL(BTREE, BADVALUE, "the B-tree node at address %" PRIuHADDR " is its own neighbour", node->addr);
    return modify(tree, node);
}

haddr_t
btree1_child(const struct btree1 *tree, const struct btree1_path *path)
{
    return child_at(tree, path->steps[0].node, path->steps[0].index);
}

const uint8_t *
btree1_key(const struct btree1 *tree, const struct btree1_path *path, enum btree1_side side)
{
    return key_at(tree, path->steps[0].node, path->steps[0].index + side);
}

int
btree1_set_child(const struct btree1 *tree, const struct btree1_path *path, haddr_t child)
{
    TRY(modify(tree, path->steps[0].node));
    set_child(tree, path->steps[0].node, path->steps[0].index, child);
    return 0;
}

static int
set_key(const struct btree1 *tree, const struct btree1_path *path, enum btree1_side side, const uint8_t *key)
{
    unsigned turn = turning_level(path, 0, side);
    for (unsigned level = 0; level <= turn && level < path->depth; level++) {
        const struct btree1_step *step = &path->steps[level];
        TRY(modify(tree, step->node));
        memmove(key_at(tree, step->node, step->index + side), key, tree->key_nbytes);
        if (level < turn && turn < path->depth) {
            struct block *other;
            TRY(edit_neighbour(tree, path, level, side, &other));
            memmove(key_at(tree, other, side == BTREE1_LEFT ? count_of(other) : 0), key, tree->key_nbytes);
        }
    }
    return 0;
}

int
btree1_set_key(const struct btree1 *tree, const struct btree1_path *path, enum btree1_side side, const uint8_t *key)
{
    uint64_t mark = store_mark(tree->container->store);
    return store_guard(tree->container->store, mark, set_key(tree, path, side, key));
}

/* The key that was at the index moves right, behind the new child. */
static void
insert_entry(const struct btree1 *tree, struct block *node, unsigned index, const uint8_t *key, haddr_t child)
{
    unsigned count = count_of(node);
    uint8_t *entry = key_at(tree, node, index);
    memmove(entry + entry_nbytes(tree), entry, (count - index) * entry_nbytes(tree) + tree->key_nbytes);
    memcpy(entry, key, tree->key_nbytes);
    set_child(tree, node, index, child);
    set_count(node, count + 1);
}

static void
truncate_node(const struct btree1 *tree, struct block *node, unsigned count)
{
    memset(key_at(tree, node, count) + tree->key_nbytes, 0, (count_of(node) - count) * entry_nbytes(tree));
    set_count(node, count);
}

/* Takes out a child and the key on its left. */
static void
remove_entry(const struct btree1 *tree, struct block *node, unsigned index)
{
    unsigned count = count_of(node) - 1;
    uint8_t *entry = key_at(tree, node, index);
    memmove(entry, entry + entry_nbytes(tree), (count - index) * entry_nbytes(tree) + tree->key_nbytes);
    truncate_node(tree, node, count);
}

/* Copies the source's children from first on, with the keys around them, to the end of the target. */
static void
append_entries(const struct btree1 *tree, struct block *target, const struct block *source, unsigned first)
{
    unsigned count = count_of(source) - first;
    memcpy(key_at(tree, target, count_of(target)), key_at(tree, source, first),
           count * entry_nbytes(tree) + tree->key_nbytes);
    set_count(target, count_of(target) + count);
}

int
btree1_insert_first(const struct btree1 *tree, const uint8_t *left_key, haddr_t child, const uint8_t *right_key)
{
    struct block *root = load_node(tree, tree->root, ANY_LEVEL);
    TRY_POINTER(root);
    TRY(modify(tree, root));
    memcpy(key_at(tree, root, 0), right_key, tree->key_nbytes);
    insert_entry(tree, root, 0, left_key, child);
    return 0;
}

/* Moves the root's contents into a new node, which becomes the root's only child. */
static int
deepen(const struct btree1 *tree, struct btree1_path *path)
{
    if (path->depth == BTREE1_MAX_DEPTH)
        return FAIL(BTREE, CANTSPLIT, "a version 1 B-tree cannot have more than %d levels", BTREE1_MAX_DEPTH);
    struct btree1_step *step = &path->steps[path->depth - 1];
    struct block *root = step->node;
    TRY_POINTER(step->node = create_node(tree, root->height));
    append_entries(tree, step->node, root, 0);
    truncate_node(tree, root, 1);
    set_child(tree, root, 0, step->node->addr);
    memcpy(key_at(tree, root, 1), key_at(tree, step->node, count_of(step->node)), tree->key_nbytes);
    root->bytes[LEVEL_OFFSET] = (uint8_t)++root->height;
    path->steps[path->depth++] = (struct btree1_step){root, 0};
    return 0;
}

/* Growth at either end of the tree leaves the old node as full as it can be. */
static unsigned
split_point(const struct btree1_path *path, unsigned level)
{
    unsigned count = count_of(path->steps[level].node);
    if (turning_level(path, level, BTREE1_RIGHT) == path->depth)
        return count;
    return turning_level(path, level, BTREE1_LEFT) == path->depth ? 1 : count / 2;
}

static int
insert_after(const struct btree1 *tree, struct btree1_path *path, unsigned level, const uint8_t *key, haddr_t child)
{
    struct btree1_step *step = &path->steps[level];
    TRY(modify(tree, step->node));
    if (count_of(step->node) < capacity(tree)) {
        insert_entry(tree, step->node, ++step->index, key, child);
        return 0;
    }
    if (level + 1 == path->depth)
        TRY(deepen(tree, path));
    struct block *left = step->node, *right, *beyond;
    unsigned kept = split_point(path, level), index = step->index + 1;
    TRY(edit_neighbour(tree, path, level, BTREE1_RIGHT, &beyond));
    TRY_POINTER(right = create_node(tree, level));
    append_entries(tree, right, left, kept);
    truncate_node(tree, left, kept);
    if (index <= kept && kept < capacity(tree))
        insert_entry(tree, left, index, key, child);
    else
        insert_entry(tree, right, index - kept, key, child);
    memcpy(key_at(tree, left, count_of(left)), key_at(tree, right, 0), tree->key_nbytes);
    set_sibling(tree, left, BTREE1_RIGHT, right);
    set_sibling(tree, right, BTREE1_LEFT, left);
    set_sibling(tree, right, BTREE1_RIGHT, beyond);
    if (beyond)
        set_sibling(tree, beyond, BTREE1_LEFT, right);
    TRY(insert_after(tree, path, level + 1, key_at(tree, right, 0), right->addr));
    path->depth = 0;
    return 0;
}

int
btree1_insert_after(const struct btree1 *tree, struct btree1_path *path, const uint8_t *key, haddr_t child)
{
    uint8_t copy[BTREE1_MAX_KEY_NBYTES];
    memcpy(copy, key, tree->key_nbytes);
    uint64_t mark = store_mark(tree->container->store);
    return store_guard(tree->container->store, mark, insert_after(tree, path, 0, copy, child));
}

static int
append(const struct btree1 *tree, struct btree1_path *path, const uint8_t *key, haddr_t child, const uint8_t *end_key)
{
    struct btree1_step *leaf = path->steps;
    if (leaf->index + 1 == capacity(tree)) {
        TRY(set_key(tree, path, BTREE1_RIGHT, end_key));
        return insert_after(tree, path, 0, key, child);
    }
    TRY(modify(tree, leaf->node));
    memcpy(key_at(tree, leaf->node, ++leaf->index), key, tree->key_nbytes);
    set_child(tree, leaf->node, leaf->index, child);
    set_count(leaf->node, leaf->index + 1);
    for (const struct btree1_step *step = leaf; step < leaf + path->depth; step++) {
        TRY(step == leaf ? 0 : modify(tree, step->node));
        memcpy(key_at(tree, step->node, step->index + 1), end_key, tree->key_nbytes);
    }
    return 0;
}

int
btree1_append(const struct btree1 *tree, struct btree1_path *path, const uint8_t *key, haddr_t child,
              const uint8_t *end_key)
{
    uint64_t mark = store_mark(tree->container->store);
    return append(tree, path, key, child, end_key) < 0 ? store_guard(tree->container->store, mark, -1) : 0;
}

/* Frees the path's node of that level, and joins its neighbours. */
static int
unlink_node(const struct btree1 *tree, const struct btree1_path *path, unsigned level)
{
    struct block *left, *right;
    TRY(edit_neighbour(tree, path, level, BTREE1_LEFT, &left));
    TRY(edit_neighbour(tree, path, level, BTREE1_RIGHT, &right));
    if (left)
        set_sibling(tree, left, BTREE1_RIGHT, right);
    if (right)
        set_sibling(tree, right, BTREE1_LEFT, left);
    return store_delete(tree->container->store, path->steps[level].node);
}

/*
 * Joins the path's node and one beside it under the same parent, if they fill no more than three quarters of a node.
 * Returns 1 with the path at the right one of the two, which is no longer needed, or 0.
 */
static int
merge(const struct btree1 *tree, struct btree1_path *path, unsigned level)
{
    struct btree1_step *parent = &path->steps[level + 1];
    if (count_of(path->steps[level].node) > capacity(tree) / 4 || count_of(parent->node) < 2)
        return 0;
    unsigned index = MAX(parent->index, 1);
    struct block *left = load_child(tree, parent->node, index - 1), *right = load_child(tree, parent->node, index);
    TRY_POINTER(left && right);
    if (left == right || count_of(left) + count_of(right) > capacity(tree) / 4 * 3)
        return 0;
    TRY(modify(tree, left));
    append_entries(tree, left, right, 0);
    parent->index = index;
    path->steps[level].node = right;
    return 1;
}

static int
shorten(const struct btree1 *tree, struct block *root)
{
    while (root->height > 0 && count_of(root) == 1) {
        struct block *child = load_child(tree, root, 0);
        TRY_POINTER(child);
        memcpy(root->bytes, child->bytes, root->nbytes);
        root->height--;
        TRY(store_delete(tree->container->store, child));
    }
    if (count_of(root) == 0) {
        root->bytes[LEVEL_OFFSET] = root->height = 0;
        memset(key_at(tree, root, 0), 0, tree->key_nbytes);
    }
    return 0;
}

static int
remove_child(const struct btree1 *tree, struct btree1_path *path)
{
    /* With both of the child's keys the same, it does not matter which of them goes. */
    enum btree1_side dropped = tree->type == BTREE1_GROUP ? BTREE1_RIGHT : BTREE1_LEFT;
    TRY(set_key(tree, path, dropped, btree1_key(tree, path, !dropped)));
    for (unsigned level = 0;; level++) {
        struct block *node = path->steps[level].node;
        TRY(modify(tree, node));
        remove_entry(tree, node, path->steps[level].index);
        if (level + 1 == path->depth)
            return shorten(tree, node);
        int is_spare = count_of(node) == 0 ? 1 : merge(tree, path, level);
        if (is_spare <= 0)
            return is_spare;
        TRY(unlink_node(tree, path, level));
    }
}

int
btree1_remove(const struct btree1 *tree, struct btree1_path *path)
{
    uint64_t mark = store_mark(tree->container->store);
    int status = remove_child(tree, path);
    path->depth = 0;
    return store_guard(tree->container->store, mark, status);
}

struct walk {
    const struct btree1 *tree;
    int (*visit)(void *data, const uint8_t *left_key, haddr_t child); /* may be NULL */
    void *data;
    bool deletes;
    hsize_t nbytes;
};

/* Works on a copy of each node, since a visit may settle the store. */
static int
walk_node(struct walk *walk, haddr_t addr, int level)
{
    const struct btree1 *tree = walk->tree;
    struct store *store = tree->container->store;
    struct block *node = load_node(tree, addr, level);
    TRY_POINTER(node);
    walk->nbytes += node->nbytes;
    if (walk->nbytes > store_end(store))
        return FAIL(BTREE, BADVALUE, "the B-tree at address %" PRIuHADDR " is larger than its file", tree->root);
    AUTO_FREE uint8_t *bytes = memory_duplicate(node->bytes, node->nbytes);
    TRY_POINTER(bytes);
    struct block copy = {.bytes = bytes, .height = node->height};
    if (walk->deletes)
        TRY(store_delete(store, node));
    int status = 0;
    for (unsigned i = 0; status == 0 && i < count_of(&copy) && (copy.height > 0 || walk->visit); i++)
        status = copy.height > 0 ? walk_node(walk, child_at(tree, &copy, i), (int)copy.height - 1)
                                 : walk->visit(walk->data, key_at(tree, &copy, i), child_at(tree, &copy, i));
    return status;
}

int
btree1_iterate(const struct btree1 *tree, int (*visit)(void *data, const uint8_t *left_key, haddr_t child), void *data)
{
    return walk_node(&(struct walk){.tree = tree, .visit = visit, .data = data}, tree->root, ANY_LEVEL);
}

int
btree1_delete(const struct btree1 *tree)
{
    uint64_t mark = store_mark(tree->container->store);
    int status = walk_node(&(struct walk){.tree = tree, .deletes = true}, tree->root, ANY_LEVEL);
    return store_guard(tree->container->store, mark, status);
}

int
btree1_nbytes(const struct btree1 *tree, hsize_t *out)
{
    struct walk walk = {.tree = tree};
    TRY(walk_node(&walk, tree->root, ANY_LEVEL));
    *out = walk.nbytes;
    return 0;
}
