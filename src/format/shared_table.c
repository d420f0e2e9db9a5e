/*
 * Format specification III.I. An index is a list while it is small, and then a B-tree in the order of hashes.
 *
 *     table   "SMTB", indexes, checksum
 *     index   version 0, form, message types (2), least size (4), list limit (2), tree limit (2), count (2),
 *             address of the list or tree, address of the heap
 *     list    "SMLI", records, checksum
 *     record  0, hash (4), uses (4), heap ID (8); or for a message that its only user holds,
 *             1, hash (4), zero, message type, number among those of its type (2), header address
 *
 * Messages are always put into the heap, but records of the second kind are honoured.
 */
#include "format/shared_table.h"

#include "base/checksum.h"
#include "format/btree2.h"
#include "format/fractal_heap.h"
#include "format/header_view.h"

enum {
    NODE_NBYTES = 512,
    RECORD_MAX_NBYTES = 9 + 32,
    RECORD_IN_HEADER = 1,
    HASH_OFFSET = 1,
    USES_OFFSET = 5,
    ID_OFFSET = 9
};

static const struct block_kind table_kind = {"shared message table", H5FD_MEM_OHDR, NULL, NULL};
static const struct block_kind list_kind = {"shared message list", H5FD_MEM_BTREE, NULL, NULL};

struct index {
    struct container *container;
    struct block *table;
    unsigned number;
    bool is_tree;
    unsigned types, min_nbytes, list_max, tree_min;
    hsize_t count;
    haddr_t addr, heap_addr; /* HADDR_UNDEF while it is empty */
};

static size_t
index_nbytes(const struct container *container)
{
    return 14 + 2 * container->encoding.address_nbytes;
}

static size_t
table_nbytes(const struct container *container)
{
    return 8 + container->shared_index_count * index_nbytes(container);
}

static size_t
record_nbytes(const struct index *index)
{
    return ID_OFFSET + MAX(SHARED_ID_NBYTES, index->container->encoding.address_nbytes);
}

static size_t
list_nbytes(const struct index *index)
{
    return 8 + index->list_max * record_nbytes(index);
}

static struct btree2
tree_of(const struct index *index)
{
    return (struct btree2){index->container, BTREE2_SHARED_MESSAGE, record_nbytes(index), index->addr};
}

static int
index_save(const struct index *index)
{
    struct container *container = index->container;
    TRY(store_modify(container->store, index->table));
    index->table->height = HEIGHT_OBJECT_HEADER - 2;
    struct encoder out = encoder_over(index->table->bytes + 4 + index->number * index_nbytes(container),
                                      index_nbytes(container), container->encoding);
    encoder_u8(&out, 0);
    encoder_u8(&out, index->is_tree);
    encoder_u16(&out, index->types);
    encoder_u32(&out, index->min_nbytes);
    encoder_u16(&out, index->list_max);
    encoder_u16(&out, index->tree_min);
    encoder_u16(&out, MIN(index->count, UINT16_MAX));
    encoder_address(&out, index->addr);
    encoder_address(&out, index->heap_addr);
    return encoder_check(&out);
}

static int
index_load(struct container *container, unsigned number, struct index *out)
{
    struct block *table = store_load(container->store, &table_kind, container->shared_table, table_nbytes(container));
    TRY_POINTER(table);
    if (memcmp(table->bytes, "SMTB", 4) != 0)
        return FAIL(SOHM, BADVALUE, "bad shared message table signature");
    TRY(store_verify(container->store, table, table->nbytes - 4));
    struct cursor in =
        cursor_over(table->bytes + 4 + number * index_nbytes(container), index_nbytes(container), container->encoding);
    *out = (struct index){.container = container, .table = table, .number = number};
    unsigned version = cursor_u8(&in);
    out->is_tree = cursor_u8(&in);
    out->types = cursor_u16(&in);
    out->min_nbytes = cursor_u32(&in);
    out->list_max = cursor_u16(&in);
    out->tree_min = cursor_u16(&in);
    out->count = cursor_u16(&in);
    out->addr = cursor_address(&in);
    out->heap_addr = cursor_address(&in);
    if (version != 0)
        return FAIL(SOHM, VERSION, "shared message index has version %u", version);
    if (!out->is_tree && out->count > out->list_max)
        return FAIL(SOHM, BADVALUE, "a shared message list holds more than it can");
    return 0;
}

/* The index for a type of message: 1, or 0 if there is none. */
static int
index_for(struct container *container, unsigned type, struct index *out)
{
    unsigned flag = type < 16 ? 1u << (type == MESSAGE_OLD_FILL ? MESSAGE_FILL : type) & H5O_SHMESG_ALL_FLAG : 0;
    for (unsigned i = 0; flag && i < container->shared_index_count; i++) {
        TRY(index_load(container, i, out));
        if (out->types & flag)
            return 1;
    }
    return 0;
}

int
shared_table_covers(struct container *container, enum message_type type)
{
    struct index index;
    return index_for(container, type, &index);
}

static int
create(struct container *container, const struct fcpl *settings)
{
    unsigned used = 0;
    for (unsigned i = 0; i < settings->shared_nindexes; used |= settings->shared_types[i++])
        if (used & settings->shared_types[i])
            return FAIL(SOHM, BADVALUE, "the same shared message type flag is assigned to more than one index");
    container->shared_index_count = settings->shared_nindexes;
    struct block *table = store_create(container->store, &table_kind, table_nbytes(container));
    TRY_POINTER(table);
    memcpy(table->bytes, "SMTB", 4);
    table->summed_nbytes = table->nbytes - 4;
    container->shared_table = table->addr;
    for (unsigned i = 0; i < settings->shared_nindexes; i++)
        TRY(index_save(&(struct index){container, table, i, !settings->shared_list_max, settings->shared_types[i],
                                       settings->shared_min_nbytes[i], settings->shared_list_max,
                                       settings->shared_btree_min, 0, HADDR_UNDEF, HADDR_UNDEF}));
    return 0;
}

int
shared_table_create(struct container *container, const struct fcpl *settings)
{
    return settings->shared_nindexes ? WHOLE(container, create(container, settings)) : 0;
}

int
shared_table_settings(struct container *container, struct fcpl *out)
{
    out->shared_nindexes = MIN(container->shared_index_count, H5O_SHMESG_MAX_NINDEXES);
    for (unsigned i = 0; i < out->shared_nindexes; i++) {
        struct index index;
        TRY(index_load(container, i, &index));
        out->shared_types[i] = index.types;
        out->shared_min_nbytes[i] = index.min_nbytes;
        out->shared_list_max = index.list_max;
        out->shared_btree_min = index.tree_min;
    }
    return 0;
}

static struct fractal_heap *
heap_of(const struct index *index)
{
    return fractal_heap_load(index->container, HEAP_OF_MESSAGES, index->heap_addr);
}

int
shared_table_nbytes(struct container *container, hsize_t *nbytes, H5_ih_info_t *indexes)
{
    *nbytes = container->shared_index_count ? table_nbytes(container) : 0;
    *indexes = (H5_ih_info_t){0};
    for (unsigned i = 0; i < container->shared_index_count; i++) {
        struct index index;
        TRY(index_load(container, i, &index));
        hsize_t records_nbytes = index.is_tree ? 0 : list_nbytes(&index), heap_nbytes = 0;
        if (index.addr != HADDR_UNDEF) {
            struct btree2 tree = tree_of(&index);
            struct fractal_heap *heap = heap_of(&index);
            TRY_POINTER(heap);
            TRY(fractal_heap_nbytes(heap, &heap_nbytes));
            if (index.is_tree)
                TRY(btree2_nbytes(&tree, &records_nbytes));
        }
        indexes->index_size += records_nbytes;
        indexes->heap_size += heap_nbytes;
    }
    return 0;
}

int
shared_table_read(struct container *container, enum message_type type, const uint8_t *id, struct cursor *out)
{
    struct index index;
    int found = index_for(container, type, &index);
    TRY(found);
    if (!found)
        return FAIL(SOHM, NOTFOUND, "the file has no index for shared messages of type %d", type);
    struct fractal_heap *heap = heap_of(&index);
    return heap ? fractal_heap_read(heap, id, out) : -1;
}

struct search {
    const struct index *index;
    const uint8_t *bytes;
    size_t nbytes;
    uint32_t hash;
    uint8_t record[RECORD_MAX_NBYTES]; /* what was found */
    size_t position;                   /* where, in a list */
};

/* The message that a record stands for. In a version 1 header it is padded, and *unit says so. */
static int
record_message(const struct index *index, const uint8_t *record, struct cursor *out, size_t *unit)
{
    struct container *container = index->container;
    *unit = 1;
    if (record[0] != RECORD_IN_HEADER) {
        struct fractal_heap *heap = heap_of(index);
        return heap ? fractal_heap_read(heap, record + ID_OFFSET, out) : -1;
    }
    struct header_view *view =
        header_view_load(container, load_address(record + ID_OFFSET, container->encoding.address_nbytes));
    TRY_POINTER(view);
    struct message message = {0};
    for (size_t number = 0; number <= load_uint(record + 7, 2); number++) {
        int found = header_next_stored(view, message_type_known(record[6]), &message);
        if (found <= 0)
            return found ? -1 : FAIL(SOHM, NOTFOUND, "a shared message is missing from its object header");
    }
    *out = message_cursor(&view->header, &message);
    *unit = view->header.version == 1 ? 8 : 1;
    return 0;
}

static int
compare_record(void *data, const uint8_t *record, int *order)
{
    const struct search *search = data;
    if ((*order = COMPARE(search->hash, load_uint(record + HASH_OFFSET, 4))))
        return 0;
    struct cursor message;
    size_t unit;
    TRY(record_message(search->index, record, &message, &unit));
    if (!(*order = COMPARE(round_up(search->nbytes, unit), cursor_left(&message))))
        *order = memcmp(search->bytes, message.at, search->nbytes);
    return 0;
}

static uint8_t *
list_record(const struct index *index, const struct block *list, size_t position)
{
    return list->bytes + 4 + position * record_nbytes(index);
}

static struct block *
list_load(const struct index *index)
{
    struct block *list = store_load(index->container->store, &list_kind, index->addr, list_nbytes(index));
    if (!list)
        return NULL;
    if (memcmp(list->bytes, "SMLI", 4) != 0)
        return FAIL_NULL(SOHM, BADVALUE, "bad shared message list signature");
    return store_verify(index->container->store, list, 4 + index->count * record_nbytes(index)) < 0 ? NULL : list;
}

/* Makes the list hold that many records. The checksum follows the last, so its old place is wiped. */
static struct block *
list_modify(struct index *index, size_t count)
{
    struct block *list = list_load(index);
    if (!list)
        return NULL;
    TRY_OR_NULL(store_modify(index->container->store, list));
    memset(list_record(index, list, index->count), 0, 4);
    index->count = count;
    list->summed_nbytes = 4 + count * record_nbytes(index);
    return list;
}

static int
records_create(struct index *index, bool is_tree)
{
    index->is_tree = is_tree;
    index->count = 0;
    if (is_tree) {
        struct btree2 tree = tree_of(index);
        TRY(btree2_create(&tree, NODE_NBYTES));
        index->addr = tree.addr;
        return 0;
    }
    struct block *list = store_create(index->container->store, &list_kind, list_nbytes(index));
    TRY_POINTER(list);
    memcpy(list->bytes, "SMLI", 4);
    list->summed_nbytes = 4;
    index->addr = list->addr;
    return 0;
}

static int
records_delete(const struct index *index)
{
    struct btree2 tree = tree_of(index);
    if (index->is_tree)
        return btree2_delete(&tree);
    struct block *list = list_load(index);
    return list ? store_delete(index->container->store, list) : -1;
}

static int
records_find(struct index *index, struct search *search)
{
    if (index->addr == HADDR_UNDEF)
        return 0;
    if (index->is_tree) {
        struct btree2 tree = tree_of(index);
        TRY(btree2_count(&tree, &index->count));
        return btree2_find(&tree, &(struct btree2_search){.compare = compare_record, .data = search}, search->record);
    }
    const struct block *list = list_load(index);
    TRY_POINTER(list);
    for (search->position = 0; search->position < index->count; search->position++) {
        int order;
        TRY(compare_record(search, list_record(index, list, search->position), &order));
        if (order == 0) {
            memcpy(search->record, list_record(index, list, search->position), record_nbytes(index));
            return 1;
        }
    }
    return 0;
}

static int
records_add(void *data, const uint8_t *record)
{
    struct index *index = data;
    if (!index->is_tree) {
        if (index->count >= index->list_max)
            return FAIL(SOHM, BADVALUE, "a shared message index holds more than it counts");
        struct block *list = list_modify(index, index->count + 1);
        TRY_POINTER(list);
        memcpy(list_record(index, list, index->count - 1), record, record_nbytes(index));
        return 0;
    }
    struct cursor message;
    size_t unit;
    TRY(record_message(index, record, &message, &unit));
    struct search search = {index, message.at, cursor_left(&message), (uint32_t)load_uint(record + HASH_OFFSET, 4),
                            {0},   0};
    struct btree2 tree = tree_of(index);
    int added = btree2_insert(&tree, &(struct btree2_search){.compare = compare_record, .data = &search}, record);
    index->count += added > 0;
    return MIN(added, 0);
}

/* Writes back the record that was found, or removes it. */
static int
records_update(struct index *index, struct search *search, bool removes)
{
    struct btree2 tree = tree_of(index);
    struct btree2_search by_bytes = {.compare = compare_record, .data = search};
    if (index->is_tree) {
        index->count -= removes;
        return removes ? btree2_remove(&tree, &by_bytes, NULL) : btree2_replace(&tree, &by_bytes, search->record);
    }
    struct block *list = list_modify(index, index->count - removes);
    TRY_POINTER(list);
    uint8_t *record = list_record(index, list, search->position), *last = list_record(index, list, index->count);
    memmove(record, removes ? last : search->record, record_nbytes(index));
    if (removes)
        memset(last, 0, record_nbytes(index));
    return 0;
}

static int
records_change_form(struct index *index)
{
    struct index old = *index;
    TRY(records_create(index, !old.is_tree));
    if (old.is_tree) {
        struct btree2 tree = tree_of(&old);
        TRY(btree2_iterate(&tree, records_add, index));
    } else {
        const struct block *list = list_load(&old);
        TRY_POINTER(list);
        for (size_t i = 0; i < old.count; i++)
            TRY(records_add(index, list_record(&old, list, i)));
    }
    return records_delete(&old);
}

static struct search
search_for(const struct index *index, const struct message *plain, size_t nbytes)
{
    return (struct search){index, plain->bytes, nbytes, checksum_lookup3(plain->bytes, nbytes, plain->type), {0}, 0};
}

/* Puts the message into the heap, and makes the search's record say so. */
static int
record_in_heap(const struct index *index, struct search *search, uint32_t uses)
{
    struct fractal_heap *heap = heap_of(index);
    TRY_POINTER(heap);
    memset(search->record, 0, sizeof search->record);
    store_uint(search->record + HASH_OFFSET, 4, search->hash);
    store_uint(search->record + USES_OFFSET, 4, uses);
    return fractal_heap_insert(heap, search->bytes, search->nbytes, search->record + ID_OFFSET);
}

static int
add_message(struct index *index, struct search *search)
{
    if (index->addr == HADDR_UNDEF) {
        TRY(records_create(index, !index->list_max));
        TRY_POINTER(fractal_heap_create(index->container, HEAP_OF_MESSAGES, NULL, &index->heap_addr));
    } else if (!index->is_tree && index->count == index->list_max) {
        TRY(records_change_form(index));
    }
    TRY(record_in_heap(index, search, 1));
    TRY(records_add(index, search->record));
    return index_save(index);
}

int
shared_table_take(struct container *container, const struct message *plain, enum share *share, uint8_t *id)
{
    struct index index;
    *share = SHARE_REFUSED;
    int found = index_for(container, plain->type, &index);
    if (found <= 0 || plain->nbytes < index.min_nbytes || !plain->nbytes)
        return MIN(found, 0);
    struct search search = search_for(&index, plain, plain->nbytes);
    TRY(found = records_find(&index, &search));
    uint32_t uses = (uint32_t)load_uint(search.record + USES_OFFSET, 4);
    bool is_in_header = found && search.record[0] == RECORD_IN_HEADER;
    /* A full counter means that the message stays with its user. */
    if (found ? !is_in_header && uses == UINT32_MAX : index.count >= UINT16_MAX)
        return 0;
    if (!found) {
        TRY(add_message(&index, &search));
    } else {
        if (is_in_header)
            TRY(record_in_heap(&index, &search, 2));
        else
            store_uint(search.record + USES_OFFSET, 4, uses + 1);
        TRY(records_update(&index, &search, false));
    }
    *share = found ? SHARE_REPEATED : SHARE_FIRST;
    memcpy(id, search.record + ID_OFFSET, SHARED_ID_NBYTES);
    return 0;
}

static int
remove_message(struct index *index, struct search *search)
{
    struct fractal_heap *heap = heap_of(index);
    TRY_POINTER(heap);
    TRY(records_update(index, search, true));
    if (search->record[0] != RECORD_IN_HEADER)
        TRY(fractal_heap_remove(heap, search->record + ID_OFFSET));
    if (!index->count) {
        TRY(records_delete(index));
        TRY(fractal_heap_delete(heap));
        index->addr = index->heap_addr = HADDR_UNDEF;
        index->is_tree = !index->list_max;
    } else if (index->is_tree && index->count < index->tree_min && index->count <= index->list_max) {
        TRY(records_change_form(index));
    }
    return index_save(index);
}

int
shared_table_drop(struct container *container, const struct message *plain)
{
    struct index index;
    int found = index_for(container, plain->type, &index);
    if (found <= 0)
        return found;
    /* The hash leaves out the padding of a message in a version 1 header, whose length is not recorded. */
    size_t shortest = plain->flags & MESSAGE_IS_SHAREABLE && plain->nbytes >= 8 ? plain->nbytes - 7 : plain->nbytes;
    struct search search;
    for (size_t nbytes = plain->nbytes;; nbytes--) {
        search = search_for(&index, plain, nbytes);
        TRY(found = records_find(&index, &search));
        if (found)
            break;
        if (nbytes == shortest || plain->bytes[nbytes - 1])
            return 0;
    }
    uint32_t uses = search.record[0] == RECORD_IN_HEADER ? 1 : (uint32_t)load_uint(search.record + USES_OFFSET, 4);
    if (uses <= 1)
        return remove_message(&index, &search) < 0 ? -1 : 1;
    store_uint(search.record + USES_OFFSET, 4, uses - 1);
    return records_update(&index, &search, false) < 0 ? -1 : 0;
}
