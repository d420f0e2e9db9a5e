/*
 * Format specification III.B and III.C. A key of the tree is the heap offset of the last name in the node on its left.
 *
 *     node   "SNOD", version 1, zero, count (2), entries in the order of their names
 *     entry  offset of the name (a length), header address, cache type (4), 4 zeros, scratch pad (16)
 */
#include "format/symbol_table.h"

#include "format/header_view.h"
#include "format/local_heap.h"
#include "format/names.h"

enum {
    NODE_HEAD_NBYTES = 8,
    ENTRY_MAX_NBYTES = 2 * 32 + 24,
    SMALL_HEAP_NBYTES = 1024,
    CACHES_SOFT_LINK = 2
};

static const struct block_kind node_kind = {"symbol table node", H5FD_MEM_BTREE, NULL, NULL};

static size_t
entry_nbytes(const struct symbol_table *table)
{
    return table->tree.key_nbytes + table->tree.container->encoding.address_nbytes + 24;
}

static size_t
node_capacity(const struct symbol_table *table)
{
    return 2 * (size_t)table->tree.container->symbol_leaf_k;
}

static size_t
node_nbytes(const struct symbol_table *table)
{
    return NODE_HEAD_NBYTES + node_capacity(table) * entry_nbytes(table);
}

static size_t
node_count(const struct block *node)
{
    return load_uint(node->bytes + 6, 2);
}

static uint8_t *
node_entry(const struct symbol_table *table, const struct block *node, size_t index)
{
    return node->bytes + NODE_HEAD_NBYTES + index * entry_nbytes(table);
}

static int
node_check(const struct symbol_table *table, const struct block *node)
{
    if (memcmp(node->bytes, "SNOD", 4) != 0)
        return FAIL(SYM, BADVALUE, "bad symbol table node signature at address %" PRIuHADDR, node->addr);
    if (node->bytes[4] != 1)
        return FAIL(SYM, VERSION, "symbol table node has version %u", node->bytes[4]);
    if (node_count(node) > node_capacity(table))
        return FAIL(SYM, BADVALUE, "symbol table node claims %zu entries", node_count(node));
    return 0;
}

static struct block *
node_load(const struct symbol_table *table, haddr_t addr)
{
    struct block *node = store_load(table->tree.container->store, &node_kind, addr, node_nbytes(table));
    return node && node_check(table, node) == 0 ? node : NULL;
}

static struct block *
node_create(const struct symbol_table *table)
{
    struct block *node = store_create(table->tree.container->store, &node_kind, node_nbytes(table));
    if (node)
        memcpy(node->bytes, "SNOD\1", 5);
    return node;
}

/* Wipes the entries that it cuts off. */
static void
node_set_count(const struct symbol_table *table, struct block *node, size_t count)
{
    if (count < node_count(node))
        memset(node_entry(table, node, count), 0, (node_count(node) - count) * entry_nbytes(table));
    store_uint(node->bytes + 6, 2, count);
}

static void
node_put(const struct symbol_table *table, struct block *node, size_t index, const uint8_t *entry)
{
    uint8_t *at = node_entry(table, node, index);
    memmove(at + entry_nbytes(table), at, (node_count(node) - index) * entry_nbytes(table));
    memcpy(at, entry, entry_nbytes(table));
    node_set_count(table, node, node_count(node) + 1);
}

/* Keys and entries both start with the offset of a name. */
static hsize_t
name_offset(const struct symbol_table *table, const uint8_t *key)
{
    return load_uint(key, table->tree.key_nbytes);
}

/* A soft link's value is left in the heap, at *value_offset. The name is not set. */
static inline void
entry_decode(const struct symbol_table *table, const uint8_t *entry, struct link *out, hsize_t *value_offset)
{
    size_t address_nbytes = table->tree.container->encoding.address_nbytes;
    const uint8_t *address = entry + table->tree.key_nbytes, *cache = address + address_nbytes;
    bool is_soft = load_uint(cache, 4) == CACHES_SOFT_LINK;
    *out = (struct link){.type = is_soft ? H5L_TYPE_SOFT : H5L_TYPE_HARD,
                         .cset = H5T_CSET_ASCII,
                         .addr = is_soft ? HADDR_UNDEF : load_address(address, address_nbytes)};
    *value_offset = load_uint(cache + 8, 4);
}

static inline int
entry_read(struct symbol_table *table, const uint8_t *entry, struct link *out)
{
    hsize_t value_offset;
    entry_decode(table, entry, out, &value_offset);
    if (out->type == H5L_TYPE_SOFT) {
        TRY_POINTER(out->value = local_heap_string(table->heap, value_offset));
        out->value_nbytes = strlen(out->value);
    }
    return 0;
}

/* Puts the link's strings into the heap. */
static int
entry_create(struct symbol_table *table, const struct link *link, uint8_t *entry)
{
    bool is_soft = link->type == H5L_TYPE_SOFT;
    hsize_t offset, value_offset = 0;
    TRY(local_heap_insert(table->heap, link->name, link->name_length, &offset));
    if (is_soft)
        TRY(local_heap_insert(table->heap, link->value, link->value_nbytes, &value_offset));
    if (value_offset > UINT32_MAX)
        return FAIL(SYM, NOSPACE, "a symbol table cannot hold a soft link beyond 4 GiB of names");
    struct encoder out = encoder_over(entry, ENTRY_MAX_NBYTES, table->tree.container->encoding);
    encoder_length(&out, offset);
    encoder_address(&out, is_soft ? HADDR_UNDEF : link->addr);
    encoder_u64(&out, is_soft ? CACHES_SOFT_LINK : 0);
    encoder_u64(&out, value_offset);
    encoder_u64(&out, 0);
    return encoder_check(&out);
}

static struct btree1
tree_of(struct container *container, haddr_t root)
{
    return (struct btree1){container, BTREE1_GROUP, container->encoding.length_nbytes, root};
}

int
symbol_table_create(struct container *container, size_t heap_nbytes, struct encoder *message)
{
    struct btree1 tree = tree_of(container, HADDR_UNDEF);
    haddr_t heap;
    TRY(btree1_create(&tree));
    TRY_POINTER(local_heap_create(container, heap_nbytes, &heap));
    encoder_address(message, tree.root);
    encoder_address(message, heap);
    return encoder_check(message);
}

int
symbol_table_open(struct object_header *header, struct symbol_table *out)
{
    struct cursor in;
    TRY(object_header_read(header, MESSAGE_SYMBOL_TABLE, &in));
    out->tree = tree_of(header->container, cursor_address(&in));
    out->hints = &header_view(header)->symbol_hints;
    haddr_t heap = cursor_address(&in);
    TRY(cursor_check(&in));
    return (out->heap = local_heap_load(header->container, heap)) ? 0 : -1;
}

struct search {
    struct symbol_table *table;
    struct local_heap_reader names;
    const char *name;
    size_t length;
    /* Where the name is, or belongs. The node is NULL in an empty table. */
    struct block *node;
    size_t index;
    struct btree1_path path;
};

static inline int
compare_key(void *data, const uint8_t *key, int *order)
{
    struct search *search = data;
    const char *name = local_heap_read(&search->names, name_offset(search->table, key));
    TRY_POINTER(name);
    *order = name_compare_terminated(search->name, search->length, name);
    return 0;
}

static int
find(struct symbol_table *table, const char *name, size_t length, struct search *search)
{
    search->table = table;
    search->names = (struct local_heap_reader){.heap = table->heap};
    search->name = name;
    search->length = length;
    search->node = NULL;
    search->index = 0;
    int has_nodes =
        btree1_seek(&table->tree, &(struct btree1_search){compare_key, search, table->hints}, &search->path);
    if (has_nodes <= 0)
        return has_nodes;
    TRY_POINTER(search->node = node_load(table, btree1_child(&table->tree, &search->path)));
    for (size_t end = node_count(search->node); search->index < end;) {
        size_t middle = (search->index + end) / 2;
        int order;
        TRY(compare_key(search, node_entry(table, search->node, middle), &order));
        if (order < 0) {
            end = middle;
            continue;
        }
        search->index = middle + (order > 0);
        if (order == 0)
            return 1;
    }
    return 0;
}

int
symbol_table_lookup(struct symbol_table *table, const char *name, size_t length, struct link *out)
{
    struct search search;
    int found = find(table, name, length, &search);
    if (found > 0)
        TRY(entry_read(table, node_entry(table, search.node, search.index), out));
    return found;
}

/* Splits a full node to add the entry. Adding after the last name of all leaves the node full. */
static int
split(struct symbol_table *table, struct search *search, bool is_last, const uint8_t *entry)
{
    struct block *left = search->node, *right = node_create(table);
    TRY_POINTER(right);
    size_t capacity = node_capacity(table), kept = is_last ? capacity : capacity / 2;
    memcpy(node_entry(table, right, 0), node_entry(table, left, kept), (capacity - kept) * entry_nbytes(table));
    node_set_count(table, right, capacity - kept);
    node_set_count(table, left, kept);
    if (search->index < kept)
        node_put(table, left, search->index, entry);
    else
        node_put(table, right, search->index - kept, entry);
    return btree1_insert_after(&table->tree, &search->path, node_entry(table, left, node_count(left) - 1), right->addr);
}

int
symbol_table_insert(struct symbol_table *table, const struct link *link)
{
    struct search search;
    int found = find(table, link->name, link->name_length, &search);
    if (found)
        return MIN(found, 0);
    uint8_t entry[ENTRY_MAX_NBYTES];
    TRY(entry_create(table, link, entry));
    if (!search.node) {
        static const uint8_t empty_name[32];
        struct block *node = node_create(table);
        TRY_POINTER(node);
        node_put(table, node, 0, entry);
        TRY(btree1_insert_first(&table->tree, empty_name, node->addr, entry));
        return 1;
    }
    bool is_last = search.index == node_count(search.node) && btree1_is_at_end(&search.path, BTREE1_RIGHT);
    if (is_last)
        TRY(btree1_set_key(&table->tree, &search.path, BTREE1_RIGHT, entry));
    TRY(store_modify(table->tree.container->store, search.node));
    if (node_count(search.node) == node_capacity(table))
        TRY(split(table, &search, is_last, entry));
    else
        node_put(table, search.node, search.index, entry);
    return 1;
}

int
symbol_table_remove(struct symbol_table *table, const char *name, size_t length)
{
    struct store *store = table->tree.container->store;
    struct search search;
    int found = find(table, name, length, &search);
    if (found <= 0)
        return found;
    uint8_t *entry = node_entry(table, search.node, search.index);
    struct link link;
    hsize_t offset = name_offset(table, entry), value_offset;
    entry_decode(table, entry, &link, &value_offset);
    size_t count = node_count(search.node) - 1;
    if (!count) {
        TRY(btree1_remove(&table->tree, &search.path));
        TRY(store_delete(store, search.node));
    } else {
        TRY(store_modify(store, search.node));
        entry = node_entry(table, search.node, search.index);
        memmove(entry, entry + entry_nbytes(table), (count - search.index) * entry_nbytes(table));
        node_set_count(table, search.node, count);
        if (search.index == count)
            TRY(btree1_set_key(&table->tree, &search.path, BTREE1_RIGHT, node_entry(table, search.node, count - 1)));
    }
    if (link.type == H5L_TYPE_SOFT)
        TRY(local_heap_remove(table->heap, value_offset));
    TRY(local_heap_remove(table->heap, offset));
    return 1;
}

struct walk {
    struct symbol_table *table;
    int (*visit)(void *data, const struct link *link);
    void *data;
    hsize_t total;
    struct local_heap_reader names;
    struct buffer value, node_bytes;
    struct block node;
};

static void
walk_release(struct walk *walk)
{
    buffer_release(&walk->value);
    buffer_release(&walk->node_bytes);
}

/* A walk cannot settle, so the nodes of all but small tables pass by the cache. Each is valid until the next. */
static const struct block *
walk_load(struct walk *walk, haddr_t addr)
{
    const struct symbol_table *table = walk->table;
    struct store *store = table->tree.container->store;
    const size_t nbytes = node_nbytes(table);
    if (local_heap_nbytes(table->heap) <= SMALL_HEAP_NBYTES || store_cached(store, &node_kind, addr) ||
        !store_holds(store, node_kind.memory_type, addr, nbytes))
        return node_load(table, addr);
    TRY_OR_NULL(buffer_reserve(&walk->node_bytes, nbytes));
    walk->node.addr = addr;
    walk->node.bytes = walk->node_bytes.bytes;
    TRY_OR_NULL(store_peek(store, node_kind.memory_type, addr, nbytes, walk->node.bytes));
    return node_check(table, &walk->node) < 0 ? NULL : &walk->node;
}

static int
visit_node(void *data, const uint8_t *key UNUSED, haddr_t addr)
{
    struct walk *walk = data;
    struct symbol_table *table = walk->table;
    const struct block *node = walk_load(walk, addr);
    TRY_POINTER(node);
    const hsize_t heap_nbytes = local_heap_nbytes(table->heap);
    const size_t step = entry_nbytes(table);
    for (const uint8_t *entry = node_entry(table, node, 0), *end = entry + node_count(node) * step; entry < end;
         entry += step) {
        struct link link;
        TRY(entry_read(table, entry, &link));
        if (link.value) {
            walk->value.nbytes = 0;
            TRY(buffer_append(&walk->value, link.value, link.value_nbytes));
            link.value = walk->value.bytes;
        }
        TRY_POINTER(link.name = local_heap_read(&walk->names, name_offset(table, entry)));
        link.name_length = strlen(link.name);
        walk->total += link.name_length + 1;
        if (walk->total > heap_nbytes)
            return FAIL(SYM, BADVALUE, "a symbol table lists more names than its heap holds");
        TRY(walk->visit(walk->data, &link));
    }
    return 0;
}

int
symbol_table_each(struct symbol_table *table, int (*visit)(void *data, const struct link *link), void *data)
{
    AUTO(walk) walk = {.table = table, .visit = visit, .data = data, .names.heap = table->heap};
    return btree1_iterate(&table->tree, visit_node, &walk);
}

static int
count_node(void *data, const uint8_t *key UNUSED, haddr_t addr)
{
    struct walk *walk = data;
    const struct block *node = walk_load(walk, addr);
    TRY_POINTER(node);
    walk->total += node_count(node);
    return 0;
}

static int
measure_node(void *data, const uint8_t *key UNUSED, haddr_t addr UNUSED)
{
    struct walk *walk = data;
    walk->total += node_nbytes(walk->table);
    return 0;
}

static int
delete_node(void *data, const uint8_t *key UNUSED, haddr_t addr)
{
    const struct symbol_table *table = data;
    struct block *node = node_load(table, addr);
    return node ? store_delete(table->tree.container->store, node) : -1;
}

int
symbol_table_count(struct symbol_table *table, hsize_t *out)
{
    AUTO(walk) walk = {.table = table};
    TRY(btree1_iterate(&table->tree, count_node, &walk));
    *out = walk.total;
    return 0;
}

int
symbol_table_nbytes(struct symbol_table *table, H5_ih_info_t *out)
{
    struct walk walk = {.table = table};
    TRY(btree1_nbytes(&table->tree, &walk.total));
    TRY(btree1_iterate(&table->tree, measure_node, &walk));
    *out = (H5_ih_info_t){walk.total, local_heap_nbytes(table->heap)};
    return 0;
}

int
symbol_table_delete(struct symbol_table *table)
{
    TRY(btree1_iterate(&table->tree, delete_node, table));
    TRY(btree1_delete(&table->tree));
    return local_heap_delete(table->heap);
}
