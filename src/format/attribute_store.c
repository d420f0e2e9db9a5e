#include "format/attribute_store.h"

#include "format/attribute_message.h"
#include "format/listing.h"
#include "format/named_store.h"

static int
attributes_open(struct container *container, haddr_t object, struct named_store *out)
{
    struct object_header *header = object_header_load(container, object);
    return header ? named_store_open(header, NAMED_ATTRIBUTES, out) : -1;
}

/* Opens the store, and fails unless the attribute is there. */
static int
attributes_open_at(struct container *container, haddr_t object, const char *name, struct named_store *store,
                   struct named_item *item)
{
    TRY(attributes_open(container, object, store));
    int found = named_store_find(store, name, strlen(name), item);
    return found ? MIN(found, 0) : FAIL(ATTR, NOTFOUND, "can't locate attribute: '%s'", name);
}

static int
decode(const struct named_store *store, const struct message *stored, struct stored_attribute *out)
{
    TRY(attribute_message_decode(store->view->header.container, stored, out));
    out->has_order = store->tracks_order;
    out->order = store->tracks_order ? out->order : 0;
    return 0;
}

int
attribute_store_find(struct container *container, haddr_t object, const char *name, struct stored_attribute *out)
{
    struct named_store store;
    struct named_item item;
    TRY(attributes_open(container, object, &store));
    int found = named_store_find(&store, name, strlen(name), &item);
    if (found > 0 && out) {
        TRY(decode(&store, &item.stored, out));
        out->spot = (struct attribute_spot){out->values, store_stamp(container->store), NULL};
    }
    return found;
}

static int
check_name_is_new(struct named_store *store, const char *name)
{
    struct named_item item;
    int found = named_store_find(store, name, strlen(name), &item);
    return found > 0 ? FAIL(ATTR, ALREADYEXISTS, "attribute already exists") : found;
}

static int
check_size(const struct named_store *store, const struct stored_attribute *attribute)
{
    size_t nbytes;
    TRY(attribute_message_measure(store->view->header.container, attribute, &nbytes));
    return store->view->header.version == 1 ? header_check_size(store->view, nbytes) : 0;
}

/* The message to store, with all its shares. Taking those may change any header. */
static int
encode_and_share(struct container *container, const struct stored_attribute *attribute, struct encoder *encoded,
                 uint8_t *reference, struct message *out)
{
    TRY(attribute_message_encode(container, attribute, encoded));
    *out = message_from(MESSAGE_ATTRIBUTE, 0, encoded);
    out->order = (uint16_t)attribute->order;
    return shared_message_take(container, out, reference);
}

static int
insert(struct container *container, haddr_t object, struct stored_attribute *attribute)
{
    struct named_store store;
    TRY(attributes_open(container, object, &store));
    TRY(check_name_is_new(&store, attribute->name));
    TRY(check_size(&store, attribute));
    if (store.next_order >= ATTRIBUTE_NO_ORDER)
        return FAIL(ATTR, CANTINC, "attribute creation index can't be incremented");
    attribute->has_order = store.tracks_order;
    attribute->order = (uint32_t)store.next_order;

    GROWING_ENCODER(encoded, container->encoding);
    uint8_t reference[SHARED_REFERENCE_MAX_NBYTES];
    struct message message;
    TRY(encode_and_share(container, attribute, &encoded, reference, &message));
    struct object_header *header = &store.view->header;
    listing_invalidate(&store.view->listings[NAMED_ATTRIBUTES]);
    if (header->version == 1) {
        TRY(header_insert(store.view, &message));
    } else {
        store.next_order += store.tracks_order;
        if (store.tracks_order || !store.has_info)
            TRY(named_store_save_info(&store));
        TRY(named_store_insert(&store, &message, header->max_compact_attributes));
    }
    TRY(object_header_touch(header));
    const uint8_t *body = message.flags & MESSAGE_IS_SHARED ? NULL : named_store_newest(&store);
    attribute->spot = (struct attribute_spot){body ? body + (message.nbytes - attribute->values_nbytes) : NULL,
                                              store_stamp(container->store), header};
    return 0;
}

int
attribute_store_insert(struct container *container, haddr_t object, struct stored_attribute *attribute)
{
    TRY(store_check_writable(container->store));
    return WHOLE(container, insert(container, object, attribute));
}

/* Makes a message refer to a copy of its bytes, which outlasts changes to the file. */
static int
keep(struct message *message, struct encoder *copy)
{
    encoder_bytes(copy, message->bytes, message->nbytes);
    message->bytes = copy->bytes;
    return encoder_check(copy);
}

/* Stores an attribute anew, under another name or with other values. */
static int
rewrite(struct named_store *store, const struct named_item *found, const char *name, const char *new_name,
        const void *values)
{
    struct container *container = store->view->header.container;
    GROWING_ENCODER(old_bytes, container->encoding);
    GROWING_ENCODER(encoded, container->encoding);
    struct message old = found->stored, message;
    TRY(keep(&old, &old_bytes));
    struct stored_attribute attribute;
    TRY(decode(store, &old, &attribute));
    attribute.name = new_name;
    attribute.values = values ? values : attribute.values;
    TRY(check_size(store, &attribute));
    uint8_t reference[SHARED_REFERENCE_MAX_NBYTES];
    TRY(encode_and_share(container, &attribute, &encoded, reference, &message));

    struct named_item item;
    TRY(attributes_open_at(container, store->view->header.addr, name, store, &item));
    listing_invalidate(&store->view->listings[NAMED_ATTRIBUTES]);
    TRY(named_store_replace(store, &item, &message));
    TRY(object_header_touch(&store->view->header));
    return shared_message_release(container, &old, VALUES_KEEP);
}

static int
write_values(struct container *container, haddr_t object, const char *name, const void *values, size_t nbytes)
{
    struct named_store store;
    struct named_item item;
    struct stored_attribute attribute;
    TRY(attributes_open_at(container, object, name, &store, &item));
    TRY(decode(&store, &item.stored, &attribute));
    if (nbytes != attribute.values_nbytes)
        return FAIL(ATTR, BADSIZE, "the attribute \"%s\" holds %zu bytes, not %zu", name, attribute.values_nbytes,
                    nbytes);
    if (!nbytes)
        return 0;
    int written = 0;
    if (!(item.stored.flags & MESSAGE_IS_SHARED))
        TRY(written = named_store_write(&store, &item, (size_t)(attribute.values - item.stored.bytes), values, nbytes));
    return written ? object_header_touch(&store.view->header) : rewrite(&store, &item, name, name, values);
}

int
attribute_store_write(struct container *container, haddr_t object, const char *name, const struct attribute_spot *spot,
                      const void *values, size_t nbytes)
{
    TRY(store_check_writable(container->store));
    uint8_t *known = spot && spot->modified ? (uint8_t *)attribute_spot_values(container, spot) : NULL;
    if (!known)
        return WHOLE(container, write_values(container, object, name, values, nbytes));
    TRY(object_header_touch(spot->modified));
    memmove(known, values, nbytes);
    return 0;
}

int
attribute_store_rename(struct container *container, haddr_t object, const char *name, const char *new_name)
{
    struct named_store store;
    struct named_item item;
    TRY(store_check_writable(container->store));
    TRY(attributes_open_at(container, object, name, &store, &item));
    TRY(check_name_is_new(&store, new_name));
    return WHOLE(container, rewrite(&store, &item, name, new_name, NULL));
}

static int
remove_item(struct named_store *store, const struct named_item *item, const char *name)
{
    struct object_header *header = &store->view->header;
    GROWING_ENCODER(old_bytes, header->container->encoding);
    struct message old = item->stored;
    TRY(keep(&old, &old_bytes));
    struct listing **listing = &store->view->listings[NAMED_ATTRIBUTES];
    bool was_dense = named_store_is_dense(store);
    hsize_t count;
    TRY(named_store_erase(store, item, header->min_dense_attributes, &count));
    if (was_dense == named_store_is_dense(store))
        listing_note_removal(listing, name, strlen(name));
    else
        listing_invalidate(listing);
    if (!count && store->has_info)
        TRY(object_header_remove(header, MESSAGE_ATTRIBUTE_INFO));
    TRY(object_header_touch(header));
    return shared_message_release(header->container, &old, VALUES_DISCARD);
}

int
attribute_store_remove(struct container *container, haddr_t object, const char *name)
{
    struct named_store store;
    struct named_item item;
    TRY(store_check_writable(container->store));
    TRY(attributes_open_at(container, object, name, &store, &item));
    return WHOLE(container, remove_item(&store, &item, name));
}

struct lister {
    const struct named_store *store;
    struct listing *listing;
};

static int
list_attribute(void *data, const struct message *stored)
{
    const struct lister *lister = data;
    struct stored_attribute attribute;
    TRY(decode(lister->store, stored, &attribute));
    struct listing_entry *entry = listing_add(lister->listing, attribute.name, strlen(attribute.name));
    TRY_POINTER(entry);
    entry->order = attribute.order;
    entry->value = attribute.values_nbytes;
    entry->cset = (uint8_t)attribute.cset;
    entry->has_order = attribute.has_order;
    return 0;
}

static int
list_attributes(void *data, struct listing *listing)
{
    return named_store_each(data, list_attribute, &(struct lister){data, listing});
}

/* Attributes whose creation order is not tracked all have the order 0, and so stay in the order of storage. */
static int
walk_begin(struct container *container, haddr_t object, H5_index_t index, H5_iter_order_t order,
           struct listing_walk *walk)
{
    struct named_store store;
    TRY(attributes_open(container, object, &store));
    struct listing_source source = {&store.view->listings[NAMED_ATTRIBUTES], list_attributes, &store};
    return named_walk_init(walk, store.view, &source, named_store_listing_key(&store, index, order), order);
}

int
attribute_store_at(struct container *container, haddr_t object, H5_index_t index, H5_iter_order_t order,
                   hsize_t position, struct stored_attribute *out)
{
    AUTO(listing_walk) walk = {0};
    TRY(walk_begin(container, object, index, order, &walk));
    int found = position < walk.count
                    ? attribute_store_find(container, object, listing_walk_entry(&walk, position)->name, out)
                    : 0;
    return found ? MIN(found, 0) : FAIL(ARGS, BADVALUE, "invalid index specified");
}

/* 1, or 0 if the attribute has been removed. */
static int
walk_info(struct container *container, haddr_t object, const struct listing_walk *walk,
          const struct listing_entry *entry, H5A_info_t *out)
{
    *out = (H5A_info_t){entry->has_order, (H5O_msg_crt_idx_t)entry->order, entry->cset, entry->value};
    if (!listing_walk_is_stale(walk))
        return 1;
    struct stored_attribute attribute;
    int found = attribute_store_find(container, object, entry->name, &attribute);
    if (found > 0)
        *out = stored_attribute_info(&attribute);
    return found;
}

int
attribute_store_iterate(struct container *container, haddr_t object, H5_index_t index, H5_iter_order_t order,
                        hsize_t *position, int (*visit)(void *data, const char *name, const H5A_info_t *info),
                        void *data)
{
    AUTO(listing_walk) walk = {0};
    TRY(walk_begin(container, object, index, order, &walk));
    hsize_t next = position ? *position : 0;
    if (next && next >= walk.count)
        return FAIL(ARGS, BADVALUE, "invalid index specified");
    int result = 0;
    while (!result && next < walk.count) {
        TRY(named_walk_settle(container, object, next));
        const struct listing_entry *entry = listing_walk_entry(&walk, next++);
        H5A_info_t info;
        int found = walk_info(container, object, &walk, entry, &info);
        result = found > 0 ? visit(data, entry->name, &info) : found;
        if (position)
            *position = next;
    }
    return result;
}

int
attribute_store_count(struct container *container, haddr_t object, hsize_t *out)
{
    struct named_store store;
    TRY(attributes_open(container, object, &store));
    return named_store_count(&store, out);
}

int
attribute_store_nbytes(struct container *container, haddr_t object, H5_ih_info_t *out)
{
    struct named_store store;
    TRY(attributes_open(container, object, &store));
    return named_store_nbytes(&store, out);
}

static int
release_attribute(void *container, const struct message *stored)
{
    return shared_message_release(container, stored, VALUES_DISCARD);
}

int
attribute_store_delete(struct object_header *header)
{
    struct named_store store;
    TRY(named_store_open(header, NAMED_ATTRIBUTES, &store));
    if (named_store_is_dense(&store))
        TRY(named_store_each(&store, release_attribute, header->container));
    return named_store_delete(&store);
}
