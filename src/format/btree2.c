/* Making, searching, reading and deleting version 2 B-trees. btree2_edit.c changes their records. */
#include "format/btree2_node.h"

enum {
    OVERHEAD_NBYTES = BTREE2_PREFIX_NBYTES + 4,
    SPLIT_PERCENT = 100,
    MERGE_PERCENT = 40,
    BATCH_NBYTES = 8192
};

static const struct block_kind header_kind = {
    .name = "version 2 B-tree header", .memory_type = H5FD_MEM_BTREE, .view_destroy = free};

const struct block_kind btree2_node_kind = {.name = "version 2 B-tree node", .memory_type = H5FD_MEM_BTREE};

static size_t
header_nbytes(struct encoding encoding)
{
    return BTREE2_ROOT_OFFSET + encoding.address_nbytes + 2 + encoding.length_nbytes + 4;
}

int
btree2_create(struct btree2 *tree, size_t node_nbytes)
{
    struct encoding encoding = tree->container->encoding;
    struct block *header = store_create(tree->container->store, &header_kind, header_nbytes(encoding));
    TRY_POINTER(header);
    struct encoder out = encoder_over(header->bytes, header->nbytes, encoding);
    encoder_bytes(&out, "BTHD", 4);
    encoder_u8(&out, 0);
    encoder_u8(&out, tree->type);
    encoder_u32(&out, node_nbytes);
    encoder_u16(&out, tree->record_nbytes);
    encoder_u16(&out, 0);
    encoder_u8(&out, SPLIT_PERCENT);
    encoder_u8(&out, MERGE_PERCENT);
    encoder_address(&out, HADDR_UNDEF);
    header->summed_nbytes = header->nbytes - 4;
    header->height = BTREE2_MAX_LEVELS;
    tree->addr = header->addr;
    return 0;
}

/* Works out every level that the format's counters can describe. */
static void
measure_levels(struct btree2_geometry *geometry, const struct btree2 *tree, unsigned split, unsigned merge)
{
    size_t room = geometry->node_nbytes - OVERHEAD_NBYTES;
    uint64_t below = 0; /* the most records under one child */
    geometry->count_nbytes = nbytes_to_hold(room / tree->record_nbytes);
    for (unsigned i = 0; i < BTREE2_MAX_LEVELS; i++) {
        struct btree2_level *level = &geometry->levels[i];
        level->total_nbytes = i > 1 ? nbytes_to_hold(below) : 0;
        level->pointer_nbytes =
            i > 0 ? tree->container->encoding.address_nbytes + geometry->count_nbytes + level->total_nbytes : 0;
        if (room < tree->record_nbytes + 2 * (size_t)level->pointer_nbytes)
            return;
        uint64_t capacity = (room - level->pointer_nbytes) / (tree->record_nbytes + level->pointer_nbytes);
        level->capacity = (unsigned)MIN(capacity, UINT16_MAX);
        level->most = MAX(level->capacity * split / 100, 1);
        level->fewest = MAX(MIN(level->capacity * merge / 100, (level->most - 1) / 2), 1);
        geometry->nlevels = i + 1;
        if (multiply_overflows(below, capacity + 1, &below) || add_overflows(below, capacity, &below))
            return;
    }
}

static int
parse_header(const struct btree2 *tree, struct block *header)
{
    struct cursor in = cursor_over(header->bytes, header->nbytes, tree->container->encoding);
    if (!cursor_signature(&in, "BTHD"))
        return FAIL(BTREE, BADVALUE, "wrong B-tree header signature at address %" PRIuHADDR, header->addr);
    unsigned version = cursor_u8(&in);
    if (version != 0)
        return FAIL(BTREE, VERSION, "version 2 B-tree header has version %u", version);
    TRY(store_verify(tree->container->store, header, header->nbytes - 4));
    cursor_skip(&in, 1);
    size_t node_nbytes = cursor_u32(&in);
    cursor_skip(&in, 4);
    unsigned split = cursor_u8(&in);
    unsigned merge = cursor_u8(&in);
    if (tree->record_nbytes == 0 || node_nbytes < OVERHEAD_NBYTES + tree->record_nbytes || split > 100)
        return FAIL(BTREE, BADVALUE, "the B-tree at address %" PRIuHADDR " has unusable nodes", header->addr);
    struct btree2_geometry *geometry = memory_zeroed(1, sizeof *geometry);
    TRY_POINTER(geometry);
    geometry->node_nbytes = node_nbytes;
    measure_levels(geometry, tree, split, merge);
    header->view = geometry;
    header->height = BTREE2_MAX_LEVELS;
    return 0;
}

int
btree2_walk_open(const struct btree2 *tree, struct btree2_walk *out)
{
    struct encoding encoding = tree->container->encoding;
    struct block *header = store_load(tree->container->store, &header_kind, tree->addr, header_nbytes(encoding));
    TRY_POINTER(header);
    if (header->bytes[5] != tree->type || load_uint(header->bytes + 10, 2) != tree->record_nbytes)
        return FAIL(BTREE, BADTYPE, "there is no B-tree of type %d with records of %zu bytes at address %" PRIuHADDR,
                    tree->type, tree->record_nbytes, tree->addr);
    if (!header->view)
        TRY(parse_header(tree, header));
    out->store = tree->container->store;
    out->encoding = encoding;
    out->type = tree->type;
    out->record_nbytes = tree->record_nbytes;
    out->is_swmr_writer = tree->container->is_swmr_writer;
    out->header = header;
    out->geometry = header->view;
    out->depth = (unsigned)load_uint(header->bytes + BTREE2_DEPTH_OFFSET, 2);
    const uint8_t *root = header->bytes + BTREE2_ROOT_OFFSET;
    out->root.addr = load_address(root, encoding.address_nbytes);
    out->root.count = (unsigned)load_uint(root + encoding.address_nbytes, 2);
    out->root.total = load_uint(root + encoding.address_nbytes + 2, encoding.length_nbytes);
    if (out->depth >= out->geometry->nlevels || out->root.total > store_end(out->store))
        return FAIL(BTREE, BADVALUE, "the B-tree at address %" PRIuHADDR " is larger than its file", tree->addr);
    return 0;
}

struct btree2_pointer
btree2_pointer_decode(const struct btree2_walk *walk, unsigned level, const uint8_t *bytes)
{
    const uint8_t *counts = bytes + walk->encoding.address_nbytes;
    unsigned count_nbytes = walk->geometry->count_nbytes, count = (unsigned)load_uint(counts, count_nbytes);
    hsize_t total = level > 1 ? load_uint(counts + count_nbytes, walk->geometry->levels[level].total_nbytes) : count;
    return (struct btree2_pointer){load_address(bytes, walk->encoding.address_nbytes), count, total};
}

/* Whether the counts of a node's children add up to what its parent says. */
static bool
totals_agree(const struct btree2_walk *walk, const struct btree2_node *node)
{
    hsize_t total = node->count;
    for (unsigned i = 0; node->level > 0 && i <= node->count; i++)
        if (add_overflows(total, btree2_child_of(walk, node, i).total, &total))
            return false;
    return total == node->total;
}

int
btree2_node_load(const struct btree2_walk *walk, struct btree2_pointer pointer, unsigned level, struct btree2_node *out)
{
    struct block *block = store_load(walk->store, &btree2_node_kind, pointer.addr, walk->geometry->node_nbytes);
    TRY_POINTER(block);
    *out = (struct btree2_node){block, level, pointer.count, pointer.total, 0};
    bool fits = (pointer.count > 0 || block->summed_nbytes) && pointer.count <= walk->geometry->levels[level].capacity;
    if (fits && !block->summed_nbytes) {
        if (memcmp(block->bytes, level ? "BTIN" : "BTLF", 4) != 0 || block->bytes[4] != 0 ||
            block->bytes[5] != walk->type)
            return FAIL(BTREE, BADVALUE, "wrong B-tree node signature, version or type at address %" PRIuHADDR,
                        pointer.addr);
        fits = totals_agree(walk, out);
        if (fits)
            TRY(store_verify(walk->store, block, btree2_used_nbytes(walk, out)));
        block->height = level;
    }
    if (!fits || block->height != level || block->summed_nbytes != btree2_used_nbytes(walk, out))
        return FAIL(BTREE, BADVALUE, "the B-tree node at address %" PRIuHADDR " does not match its parent",
                    pointer.addr);
    return 0;
}

int
btree2_count(const struct btree2 *tree, hsize_t *out)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    *out = walk.root.total;
    return 0;
}

static uint32_t
hash_at(const struct btree2_walk *walk, const struct btree2_search *search, const struct btree2_node *node,
        unsigned index)
{
    return (uint32_t)load_uint(btree2_record_at(walk, node, index) + search->hash_offset, 4);
}

/* Narrows the bounds to the records that have the hash. Hashes would defeat any prediction, so it has no branch on
 * them. */
static void
narrow_by_hash(const struct btree2_walk *walk, const struct btree2_search *search, const struct btree2_node *node,
               unsigned *low, unsigned *high)
{
    unsigned first = 0;
    for (unsigned count = node->count; count > 1; count -= count / 2)
        first += count / 2 * (hash_at(walk, search, node, first + count / 2 - 1) < search->hash);
    first += node->count && hash_at(walk, search, node, first) < search->hash;
    *low = *high = first;
    while (*high < node->count && hash_at(walk, search, node, *high) == search->hash)
        ++*high;
}

/* While the path follows the tree's right edge the last record is tried first, which makes appending cheap. */
static int
search_node(const struct btree2_walk *walk, const struct btree2_search *search, bool is_rightmost,
            struct btree2_node *node)
{
    unsigned low = 0, high = node->count;
    if (search->is_hashed)
        narrow_by_hash(walk, search, node, &low, &high);
    for (unsigned middle = is_rightmost ? high - 1 : (low + high) / 2; low < high; middle = (low + high) / 2) {
        int order;
        TRY(search->compare(search->data, btree2_record_at(walk, node, middle), &order));
        if (order == 0) {
            node->index = middle;
            return 1;
        }
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    node->index = low;
    return 0;
}

int
btree2_walk_seek(struct btree2_walk *walk, const struct btree2_search *search)
{
    struct btree2_pointer pointer = walk->root;
    bool is_rightmost = true;
    for (walk->bottom = walk->depth;; walk->bottom--) {
        struct btree2_node *node = &walk->path[walk->bottom];
        TRY(btree2_node_load(walk, pointer, walk->bottom, node));
        int found = search_node(walk, search, is_rightmost, node);
        if (found != 0 || walk->bottom == 0)
            return found;
        is_rightmost &= node->index == node->count;
        pointer = btree2_child_of(walk, node, node->index);
    }
}

static hsize_t
btree2_walk_position(const struct btree2_walk *walk)
{
    hsize_t position = 0;
    for (unsigned level = walk->bottom; level <= walk->depth; level++) {
        const struct btree2_node *node = &walk->path[level];
        unsigned nchildren = level == 0 ? 0 : node->index + (level == walk->bottom);
        if (level > walk->bottom && node->index == node->count) {
            position += node->total - walk->path[level - 1].total;
            continue;
        }
        position += node->index;
        for (unsigned i = 0; i < nchildren; i++)
            position += btree2_child_of(walk, node, i).total;
    }
    return position;
}

int
btree2_find(const struct btree2 *tree, const struct btree2_search *search, uint8_t *record_out)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    int found = walk.root.total ? btree2_walk_seek(&walk, search) : 0;
    if (found > 0 && record_out) {
        const struct btree2_node *node = &walk.path[walk.bottom];
        memcpy(record_out, btree2_record_at(&walk, node, node->index), tree->record_nbytes);
    }
    return found;
}

int
btree2_position(const struct btree2 *tree, const struct btree2_search *search, hsize_t *out)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    *out = 0;
    if (walk.root.total == 0)
        return 0;
    int found = btree2_walk_seek(&walk, search);
    if (found >= 0)
        *out = btree2_walk_position(&walk);
    return found;
}

struct reading {
    hsize_t nskipped;
    size_t nwanted;
    uint8_t *out;
};

static void
take_records(const struct btree2_walk *walk, struct reading *reading, const uint8_t *records, size_t count)
{
    size_t skipped = MIN(reading->nskipped, count), taken = MIN(count - skipped, reading->nwanted);
    memcpy(reading->out, records + skipped * walk->record_nbytes, taken * walk->record_nbytes);
    reading->nskipped -= skipped;
    reading->nwanted -= taken;
    reading->out += taken * walk->record_nbytes;
}

static int
read_subtree(const struct btree2_walk *walk, struct btree2_pointer pointer, unsigned level, struct reading *reading)
{
    struct btree2_node node;
    TRY(btree2_node_load(walk, pointer, level, &node));
    if (level == 0) {
        take_records(walk, reading, btree2_record_at(walk, &node, 0), node.count);
        return 0;
    }
    for (unsigned i = 0; i <= node.count && reading->nwanted; i++) {
        struct btree2_pointer child = btree2_child_of(walk, &node, i);
        if (reading->nskipped > child.total) {
            reading->nskipped -= child.total + 1;
            continue;
        }
        TRY(read_subtree(walk, child, level - 1, reading));
        take_records(walk, reading, btree2_record_at(walk, &node, i), i < node.count);
    }
    return 0;
}

int
btree2_read(const struct btree2 *tree, hsize_t position, size_t count, uint8_t *records_out)
{
    struct btree2_walk walk;
    struct reading reading = {position, count, records_out};
    TRY(btree2_walk_open(tree, &walk));
    if (count && position < walk.root.total)
        TRY(read_subtree(&walk, walk.root, walk.depth, &reading));
    return reading.nwanted ? FAIL(BTREE, NOTFOUND, "the B-tree does not have that many records") : 0;
}

int
btree2_iterate(const struct btree2 *tree, int (*visit)(void *data, const uint8_t *record), void *data)
{
    hsize_t total;
    TRY(btree2_count(tree, &total));
    size_t batch_count = MIN(total, divide_up(BATCH_NBYTES, tree->record_nbytes));
    AUTO_FREE uint8_t *batch = memory_allocate(batch_count, tree->record_nbytes);
    TRY_POINTER(batch);
    int status = 0;
    for (hsize_t position = 0; status == 0 && position < total; position += batch_count) {
        size_t count = MIN(batch_count, total - position);
        TRY(btree2_read(tree, position, count, batch));
        for (size_t i = 0; status == 0 && i < count; i++)
            status = visit(data, batch + i * tree->record_nbytes);
    }
    return status;
}

/* Adds up the sizes of the nodes, and may free them. */
static int
sweep(const struct btree2_walk *walk, struct btree2_pointer pointer, unsigned level, bool deletes, hsize_t *nbytes)
{
    *nbytes += walk->geometry->node_nbytes;
    if (*nbytes > store_end(walk->store))
        return FAIL(BTREE, BADVALUE, "the B-tree at address %" PRIuHADDR " is larger than its file",
                    walk->header->addr);
    if (level == 0 && !deletes)
        return 0;
    struct btree2_node node;
    TRY(btree2_node_load(walk, pointer, level, &node));
    for (unsigned i = 0; level > 0 && i <= node.count; i++)
        TRY(sweep(walk, btree2_child_of(walk, &node, i), level - 1, deletes, nbytes));
    return deletes ? store_delete(walk->store, node.block) : 0;
}

static int
sweep_tree(const struct btree2 *tree, bool deletes, hsize_t *nbytes)
{
    struct btree2_walk walk;
    TRY(btree2_walk_open(tree, &walk));
    *nbytes = walk.header->nbytes;
    if (walk.root.total)
        TRY(sweep(&walk, walk.root, walk.depth, deletes, nbytes));
    return deletes ? store_delete(walk.store, walk.header) : 0;
}

int
btree2_delete(const struct btree2 *tree)
{
    hsize_t nbytes;
    uint64_t mark = store_mark(tree->container->store);
    return store_guard(tree->container->store, mark, sweep_tree(tree, true, &nbytes));
}

int
btree2_nbytes(const struct btree2 *tree, hsize_t *out)
{
    return sweep_tree(tree, false, out);
}
