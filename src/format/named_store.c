/*
 * Format specification IV.A.2.c, IV.A.2.v and III.A.2.
 *
 *     info message             version 0, flags, next creation order (8 or 2, if tracked), heap, names, orders
 *     link name record         hash (4), heap ID (7)
 *     link order record        order (8), heap ID (7)
 *     attribute name record    heap ID (8), message flags, order (4), hash (4)
 *     attribute order record   the same without the hash
 */
#include "format/named_store.h"

#include "base/checksum.h"
#include "format/attribute_message.h"
#include "format/dataset_messages.h"
#include "format/link_message.h"
#include "format/names.h"

enum {
    TRACKS_ORDER = 1,
    INDEXES_ORDER = 2,
    NODE_NBYTES = 512,
    STEPS_BETWEEN_SETTLING = 64,
    ATTRIBUTE_FLAGS_OFFSET = 8,
    ATTRIBUTE_ORDER_OFFSET = 9
};

static const struct form {
    enum message_type type, info_type;
    unsigned info_flags;
    message_namer *namer;
    enum fractal_heap_use use;
    enum btree2_type names_type, orders_type;
    uint8_t info_order_nbytes;
    uint8_t name_record_nbytes, id_offset, hash_offset;
    uint8_t order_record_nbytes, order_offset, order_nbytes;
} forms[] = {
    [NAMED_LINKS] = {MESSAGE_LINK, MESSAGE_LINK_INFO, 0, link_message_name, HEAP_OF_LINKS, BTREE2_LINK_NAME,
                     BTREE2_LINK_ORDER, 8, 11, 4, 0, 15, 0, 8},
    [NAMED_ATTRIBUTES] = {MESSAGE_ATTRIBUTE, MESSAGE_ATTRIBUTE_INFO, MESSAGE_NEVER_SHARE, attribute_message_name,
                          HEAP_OF_MESSAGES, BTREE2_ATTRIBUTE_NAME, BTREE2_ATTRIBUTE_ORDER, 2, 17, 0, 13, 13,
                          ATTRIBUTE_ORDER_OFFSET, 4},
};

static struct container *
container_of(const struct named_store *store)
{
    return store->view->header.container;
}

static int
info_decode(struct named_store *store, struct cursor *in)
{
    unsigned version = cursor_u8(in);
    unsigned flags = cursor_u8(in);
    store->tracks_order = flags & TRACKS_ORDER;
    store->indexes_order = flags & INDEXES_ORDER;
    store->next_order = store->tracks_order ? cursor_uint(in, forms[store->kind].info_order_nbytes) : 0;
    store->heap_addr = cursor_address(in);
    store->names.addr = cursor_address(in);
    store->orders.addr = store->indexes_order ? cursor_address(in) : HADDR_UNDEF;
    if (version != 0)
        return FAIL(OHDR, VERSION, "%s info message has version %u", store->kind == NAMED_LINKS ? "link" : "attribute",
                    version);
    return cursor_check(in);
}

int
named_info_encode(const struct named_store *store, struct encoder *out)
{
    encoder_u8(out, 0);
    encoder_u8(out, (store->tracks_order ? TRACKS_ORDER : 0) | (store->indexes_order ? INDEXES_ORDER : 0));
    if (store->tracks_order)
        encoder_uint(out, forms[store->kind].info_order_nbytes, store->next_order);
    bool is_dense = named_store_is_dense(store);
    encoder_address(out, store->heap_addr);
    encoder_address(out, is_dense ? store->names.addr : HADDR_UNDEF);
    if (store->indexes_order)
        encoder_address(out, is_dense ? store->orders.addr : HADDR_UNDEF);
    return encoder_check(out);
}

int
named_store_save_info(struct named_store *store)
{
    const struct form *form = &forms[store->kind];
    GROWING_ENCODER(info, container_of(store)->encoding);
    TRY(named_info_encode(store, &info));
    struct message message = message_from(form->info_type, form->info_flags, &info);
    store->has_info = true;
    return object_header_write(&store->view->header, &message);
}

int
named_store_open(struct object_header *header, enum named_kind kind, struct named_store *out)
{
    const struct form *form = &forms[kind];
    bool is_attributes = kind == NAMED_ATTRIBUTES;
    *out = (struct named_store){
        .view = header_view(header),
        .kind = kind,
        .has_info = object_header_has(header, form->info_type) && !(is_attributes && header->version == 1),
        .tracks_order = is_attributes && header->flags & OCPL_TRACK_ATTRIBUTE_ORDER,
        .indexes_order = is_attributes && header->flags & OCPL_INDEX_ATTRIBUTE_ORDER,
        .heap_addr = HADDR_UNDEF,
        .names = {header->container, form->names_type, form->name_record_nbytes, HADDR_UNDEF},
        .orders = {header->container, form->orders_type, form->order_record_nbytes, HADDR_UNDEF}};
    if (!out->has_info)
        return 0;
    struct cursor in;
    TRY(object_header_read(header, form->info_type, &in));
    TRY(info_decode(out, &in));
    if (named_store_is_dense(out))
        TRY_POINTER(out->heap = fractal_heap_load(header->container, form->use, out->heap_addr));
    return 0;
}

static bool
has_order_index(const struct named_store *store)
{
    return store->orders.addr != HADDR_UNDEF;
}

int
named_store_count(struct named_store *store, hsize_t *out)
{
    *out = store->view->header.counts[forms[store->kind].type];
    return named_store_is_dense(store) ? btree2_count(&store->names, out) : 0;
}

/* Sets the message from the record. */
static int
item_read(struct named_store *store, struct named_item *item)
{
    const struct form *form = &forms[store->kind];
    const uint8_t *id = item->record + form->id_offset;
    item->stored = (struct message){.type = form->type};
    if (store->kind == NAMED_ATTRIBUTES) {
        item->stored.flags = item->record[ATTRIBUTE_FLAGS_OFFSET];
        item->stored.order = (uint16_t)load_uint(item->record + ATTRIBUTE_ORDER_OFFSET, 4);
    }
    if (item->stored.flags & MESSAGE_IS_SHARED) {
        shared_reference_from_id(id, item->reference, &item->stored);
        return 0;
    }
    struct cursor object;
    TRY(fractal_heap_read(store->heap, id, &object));
    item->stored.bytes = object.at;
    item->stored.nbytes = cursor_left(&object);
    return 0;
}

struct name_search {
    struct named_store *store;
    const char *name;
    size_t length;
    uint32_t hash;
    struct named_item *candidate; /* gets each item whose name is compared, so a match last; may be NULL */
};

static struct name_search
name_search_for(struct named_store *store, const char *name, size_t length, struct named_item *candidate)
{
    return (struct name_search){store, name, length, checksum_lookup3(name, length, 0), candidate};
}

static int
name_search_of(struct named_store *store, const struct message *stored, struct name_search *out)
{
    const char *name;
    size_t length;
    TRY(forms[store->kind].namer(container_of(store), stored, &name, &length));
    *out = name_search_for(store, name, length, NULL);
    return 0;
}

static int
compare_names(void *data, const uint8_t *record, int *order)
{
    const struct name_search *search = data;
    const struct form *form = &forms[search->store->kind];
    struct named_item own, *item = search->candidate ? search->candidate : &own;
    const char *name;
    size_t length;
    memcpy(item->record, record, form->name_record_nbytes);
    TRY(item_read(search->store, item));
    TRY(form->namer(container_of(search->store), &item->stored, &name, &length));
    *order = name_compare(search->name, search->length, name, length);
    return 0;
}

static struct btree2_search
in_name_index(struct name_search *search)
{
    return (struct btree2_search){compare_names, search, true, forms[search->store->kind].hash_offset, search->hash};
}

struct order_search {
    const struct form *form;
    uint64_t order;
};

static int
order_search_of(struct named_store *store, const struct message *stored, struct order_search *out)
{
    *out = (struct order_search){&forms[store->kind], stored->order};
    if (store->kind == NAMED_LINKS) {
        struct link link;
        TRY(link_message_decode(container_of(store), stored, &link));
        out->order = (uint64_t)link.order;
    }
    return 0;
}

static int
compare_orders(void *data, const uint8_t *record, int *order)
{
    const struct order_search *search = data;
    *order = COMPARE(search->order, load_uint(record + search->form->order_offset, search->form->order_nbytes));
    return 0;
}

int
named_store_find(struct named_store *store, const char *name, size_t length, struct named_item *out)
{
    const struct form *form = &forms[store->kind];
    if (!named_store_is_dense(store))
        return header_find_named(store->view, form->type, form->namer, name, length, &out->stored);
    struct name_search search = name_search_for(store, name, length, out);
    const struct btree2_search in_index = in_name_index(&search);
    return btree2_find(&store->names, &in_index, out->record);
}

struct walk {
    struct named_store *store;
    int (*visit)(void *data, const struct message *stored);
    void *data;
};

static int
visit_record(void *data, const uint8_t *record)
{
    const struct walk *walk = data;
    struct named_item item;
    memcpy(item.record, record, walk->store->names.record_nbytes);
    TRY(item_read(walk->store, &item));
    return walk->visit(walk->data, &item.stored);
}

static int
compact_each(struct named_store *store, int (*visit)(void *data, const struct message *stored), void *data)
{
    struct message message = {0};
    int found;
    while ((found = header_next_stored(store->view, forms[store->kind].type, &message)) > 0)
        TRY(visit(data, &message));
    return found;
}

int
named_store_each(struct named_store *store, int (*visit)(void *data, const struct message *stored), void *data)
{
    if (!named_store_is_dense(store))
        return compact_each(store, visit, data);
    return btree2_iterate(&store->names, visit_record, &(struct walk){store, visit, data});
}

static int
index_insert(const struct btree2 *tree, struct btree2_search search, const uint8_t *record)
{
    int added = btree2_insert(tree, &search, record);
    return added ? MIN(added, 0) : FAIL(BTREE, EXISTS, "a name or creation order is in its index twice");
}

/* Some writers give all attributes the creation order 0. One whose order is taken gets the next that is free. */
static int
attribute_order_insert(struct named_store *store, struct order_search search, uint8_t *record)
{
    for (int added = 0; !added; search.order++) {
        if (search.order >= ATTRIBUTE_NO_ORDER)
            return FAIL(ATTR, CANTINC, "attribute creation index can't be incremented");
        store_uint(record + ATTRIBUTE_ORDER_OFFSET, 4, search.order);
        TRY(added = btree2_insert(&store->orders, &(struct btree2_search){.compare = compare_orders, .data = &search},
                                  record));
    }
    store->next_order = MAX(store->next_order, search.order);
    return 0;
}

/* The name record is complete, but for an attribute's order, which this may change. */
static int
order_insert(struct named_store *store, const struct message *stored, uint8_t *name_record)
{
    struct order_search search;
    TRY(order_search_of(store, stored, &search));
    if (store->kind == NAMED_ATTRIBUTES)
        return attribute_order_insert(store, search, name_record);
    uint8_t record[NAMED_RECORD_MAX_NBYTES];
    store_uint(record, 8, search.order);
    memcpy(record + 8, name_record + forms[NAMED_LINKS].id_offset, 7);
    return index_insert(&store->orders, (struct btree2_search){.compare = compare_orders, .data = &search}, record);
}

static int
dense_insert(void *data, const struct message *stored)
{
    struct named_store *store = data;
    const struct form *form = &forms[store->kind];
    uint8_t record[NAMED_RECORD_MAX_NBYTES] = {0};
    struct name_search by_name;
    TRY(name_search_of(store, stored, &by_name));
    if (store->kind == NAMED_ATTRIBUTES && stored->flags & MESSAGE_IS_SHARED)
        TRY(shared_reference_id(stored, record));
    else
        TRY(fractal_heap_insert(store->heap, stored->bytes, stored->nbytes, record + form->id_offset));
    store_uint(record + form->hash_offset, 4, by_name.hash);
    if (store->kind == NAMED_ATTRIBUTES) {
        record[ATTRIBUTE_FLAGS_OFFSET] = stored->flags & MESSAGE_IS_SHARED;
        store_uint(record + ATTRIBUTE_ORDER_OFFSET, 4, store->tracks_order ? stored->order : ATTRIBUTE_NO_ORDER);
    }
    if (has_order_index(store))
        TRY(order_insert(store, stored, record));
    return index_insert(&store->names, in_name_index(&by_name), record);
}

static int
dense_erase(struct named_store *store, const struct named_item *item)
{
    struct name_search by_name;
    TRY(name_search_of(store, &item->stored, &by_name));
    if (has_order_index(store)) {
        struct order_search by_order;
        TRY(order_search_of(store, &item->stored, &by_order));
        TRY(btree2_remove(&store->orders, &(struct btree2_search){.compare = compare_orders, .data = &by_order}, NULL));
    }
    const struct btree2_search in_index = in_name_index(&by_name);
    TRY(btree2_remove(&store->names, &in_index, NULL));
    if (item->stored.flags & MESSAGE_IS_SHARED)
        return 0;
    return fractal_heap_remove(store->heap, item->record + forms[store->kind].id_offset);
}

static int
become_dense(struct named_store *store)
{
    const struct form *form = &forms[store->kind];
    struct object_header *header = &store->view->header;
    AUTO(pipeline) pipeline = {0};
    if (store->kind == NAMED_LINKS && object_header_has(header, MESSAGE_PIPELINE)) {
        struct cursor in;
        TRY(object_header_read(header, MESSAGE_PIPELINE, &in));
        TRY(pipeline_decode(&in, &pipeline));
    }
    TRY_POINTER(store->heap = fractal_heap_create(header->container, form->use, &pipeline, &store->heap_addr));
    TRY(btree2_create(&store->names, NODE_NBYTES));
    store->orders.addr = HADDR_UNDEF;
    if (store->indexes_order)
        TRY(btree2_create(&store->orders, NODE_NBYTES));
    TRY(compact_each(store, dense_insert, store));
    for (;;) {
        struct message message = {0};
        int found = header_next_stored(store->view, form->type, &message);
        if (found <= 0)
            return found < 0 ? -1 : named_store_save_info(store);
        TRY(header_erase(store->view, &message));
    }
}

static bool
fits_header(const struct named_store *store, const struct message *stored)
{
    return message_footprint(store->view, stored->nbytes) - store->view->head_nbytes <= MESSAGE_MAX_NBYTES;
}

int
named_store_insert(struct named_store *store, const struct message *stored, size_t max_compact)
{
    if (!named_store_is_dense(store)) {
        if (store->view->header.counts[stored->type] < max_compact && fits_header(store, stored))
            return header_insert(store->view, stored);
        TRY(become_dense(store));
    }
    uint64_t saved_order = store->next_order;
    TRY(dense_insert(store, stored));
    return store->next_order == saved_order ? 0 : named_store_save_info(store);
}

uint8_t *
named_store_newest(const struct named_store *store)
{
    return named_store_is_dense(store) ? fractal_heap_newest(store->heap) : store->view->newest;
}

int
named_store_replace(struct named_store *store, const struct named_item *item, const struct message *stored)
{
    if (!named_store_is_dense(store) && fits_header(store, stored))
        return header_replace(store->view, &item->stored, stored);
    TRY(named_store_is_dense(store) ? dense_erase(store, item) : header_erase(store->view, &item->stored));
    return named_store_insert(store, stored, 0);
}

int
named_store_write(struct named_store *store, const struct named_item *item, size_t offset, const void *bytes,
                  size_t nbytes)
{
    if (named_store_is_dense(store))
        return fractal_heap_write(store->heap, item->record + forms[store->kind].id_offset, offset, bytes, nbytes);
    uint8_t *body = header_modify_message(store->view, &item->stored);
    TRY_POINTER(body);
    memmove(body + offset, bytes, nbytes);
    return 1;
}

static int
stop_at_large(void *data, const struct message *stored)
{
    return !fits_header(data, stored);
}

static int
compact_insert(void *data, const struct message *stored)
{
    const struct named_store *store = data;
    return header_insert(store->view, stored);
}

int
named_store_erase(struct named_store *store, const struct named_item *item, size_t min_dense, hsize_t *count)
{
    TRY(named_store_is_dense(store) ? dense_erase(store, item) : header_erase(store->view, &item->stored));
    TRY(named_store_count(store, count));
    if (!named_store_is_dense(store) || (*count && *count >= min_dense))
        return 0;
    int has_large = named_store_each(store, stop_at_large, store);
    if (has_large)
        return MIN(has_large, 0);
    TRY(named_store_each(store, compact_insert, store));
    TRY(named_store_delete(store));
    return named_store_save_info(store);
}

enum listing_key
named_store_listing_key(const struct named_store *store, H5_index_t index, H5_iter_order_t order)
{
    if (order == H5_ITER_NATIVE && (index == H5_INDEX_NAME || !named_store_is_dense(store) || !has_order_index(store)))
        return LISTING_BY_STORAGE;
    return index == H5_INDEX_NAME ? LISTING_BY_NAME : LISTING_BY_ORDER;
}

int
named_walk_init(struct listing_walk *walk, struct header_view *view, const struct listing_source *source,
                enum listing_key key, H5_iter_order_t order)
{
    TRY(listing_walk_init(walk, source, key, order));
    store_favour(view->header.container->store, view->block);
    return 0;
}

int
named_walk_settle(struct container *container, haddr_t header, hsize_t step)
{
    if ((step + 1) % STEPS_BETWEEN_SETTLING)
        return 0;
    struct object_header *loaded = object_header_load(container, header);
    TRY_POINTER(loaded);
    store_favour(container->store, header_view(loaded)->block);
    store_settle(container->store);
    return 0;
}

int
named_store_nbytes(struct named_store *store, H5_ih_info_t *out)
{
    *out = (H5_ih_info_t){0};
    if (!named_store_is_dense(store))
        return 0;
    hsize_t orders_nbytes = 0;
    if (has_order_index(store))
        TRY(btree2_nbytes(&store->orders, &orders_nbytes));
    TRY(btree2_nbytes(&store->names, &out->index_size));
    out->index_size += orders_nbytes;
    return fractal_heap_nbytes(store->heap, &out->heap_size);
}

int
named_store_delete(struct named_store *store)
{
    if (!named_store_is_dense(store))
        return 0;
    if (has_order_index(store))
        TRY(btree2_delete(&store->orders));
    TRY(btree2_delete(&store->names));
    store->heap_addr = HADDR_UNDEF;
    return fractal_heap_delete(TAKE(store->heap));
}
