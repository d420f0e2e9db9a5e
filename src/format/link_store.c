#include "format/link_store.h"

#include "format/dataset_messages.h"
#include "format/link_message.h"
#include "format/listing.h"
#include "format/named_store.h"
#include "format/symbol_table.h"

enum {
    STORES_PHASE_CHANGE = 1,
    STORES_ESTIMATES = 2,
    FIRST_HEAP_MAX_NBYTES = 1 << 20 /* whatever the hints say: the heap grows when it must */
};

static const struct group_settings default_settings = {0, GCPL_DEFAULT_MAX_COMPACT, GCPL_DEFAULT_MIN_DENSE,
                                                       GCPL_DEFAULT_ESTIMATED_LINKS,
                                                       GCPL_DEFAULT_ESTIMATED_NAME_LENGTH};

/* A group in either form. Valid until the store settles. */
struct links {
    struct header_view *view;
    bool is_table;
    struct symbol_table table;
    struct named_store named;
};

static int
links_open(struct container *container, haddr_t group, struct links *out)
{
    struct object_header *header = object_header_load(container, group);
    TRY_POINTER(header);
    if (!link_store_is_in(header))
        return FAIL(SYM, BADMESG, "the object at address %" PRIuHADDR " is not a group", group);
    out->view = header_view(header);
    out->is_table = !object_header_has(header, MESSAGE_LINK_INFO);
    return out->is_table ? symbol_table_open(header, &out->table) : named_store_open(header, NAMED_LINKS, &out->named);
}

/* Format specification IV.A.2.k. */
static int
group_info_encode(const struct group_settings *settings, struct encoder *out)
{
    bool has_phase_change =
        settings->max_compact != default_settings.max_compact || settings->min_dense != default_settings.min_dense;
    bool has_estimates = settings->estimated_links != default_settings.estimated_links ||
                         settings->estimated_name_length != default_settings.estimated_name_length;
    encoder_u8(out, 0);
    encoder_u8(out, (has_phase_change ? STORES_PHASE_CHANGE : 0) | (has_estimates ? STORES_ESTIMATES : 0));
    if (has_phase_change) {
        encoder_u16(out, settings->max_compact);
        encoder_u16(out, settings->min_dense);
    }
    if (has_estimates) {
        encoder_u16(out, settings->estimated_links);
        encoder_u16(out, settings->estimated_name_length);
    }
    return encoder_check(out);
}

static int
group_info_read(struct object_header *header, struct group_settings *out)
{
    *out = default_settings;
    if (!object_header_has(header, MESSAGE_GROUP_INFO))
        return 0;
    struct cursor in;
    TRY(object_header_read(header, MESSAGE_GROUP_INFO, &in));
    unsigned version = cursor_u8(&in);
    unsigned flags = cursor_u8(&in);
    if (version != 0)
        return FAIL(OHDR, VERSION, "group info message has version %u", version);
    if (flags & STORES_PHASE_CHANGE) {
        out->max_compact = cursor_u16(&in);
        out->min_dense = cursor_u16(&in);
    }
    if (flags & STORES_ESTIMATES) {
        out->estimated_links = cursor_u16(&in);
        out->estimated_name_length = cursor_u16(&in);
    }
    return cursor_check(&in);
}

static struct object_header *
create_table_group(struct container *container, const struct gcpl *settings)
{
    const struct group_settings *group = &settings->group;
    size_t estimate = 8 + group->estimated_links * round_up(group->estimated_name_length + 1u, 8) +
                      2 * container->encoding.length_nbytes;
    size_t hint = group->local_heap_hint ? group->local_heap_hint : estimate;
    GROWING_ENCODER(table, container->encoding);
    TRY_OR_NULL(symbol_table_create(container, MIN(hint, FIRST_HEAP_MAX_NBYTES), &table));
    struct message message = message_from(MESSAGE_SYMBOL_TABLE, 0, &table);
    return object_header_create(container, &settings->object, &message, 1, 0);
}

static struct object_header *
create_linked_group(struct container *container, const struct gcpl *settings)
{
    struct named_store empty = {.kind = NAMED_LINKS,
                                .tracks_order = settings->link_order & H5P_CRT_ORDER_TRACKED,
                                .indexes_order = settings->link_order & H5P_CRT_ORDER_INDEXED,
                                .heap_addr = HADDR_UNDEF};
    bool has_pipeline = settings->object.pipeline.count;
    GROWING_ENCODER(link_info, container->encoding);
    GROWING_ENCODER(group_info, container->encoding);
    GROWING_ENCODER(pipeline, container->encoding);
    TRY_OR_NULL(named_info_encode(&empty, &link_info));
    TRY_OR_NULL(group_info_encode(&settings->group, &group_info));
    if (has_pipeline)
        TRY_OR_NULL(pipeline_encode(&settings->object.pipeline, &pipeline));
    struct message messages[] = {message_from(MESSAGE_LINK_INFO, 0, &link_info),
                                 message_from(MESSAGE_GROUP_INFO, MESSAGE_IS_CONSTANT, &group_info),
                                 message_from(MESSAGE_PIPELINE, MESSAGE_IS_CONSTANT, &pipeline)};
    size_t count = 2 + has_pipeline, head = settings->object.header_flags & OCPL_TRACK_ATTRIBUTE_ORDER ? 6 : 4;
    size_t link_nbytes = head + 3 + (empty.tracks_order ? 8 : 0) + settings->group.estimated_name_length +
                         container->encoding.address_nbytes;
    size_t estimate = count * head + link_info.nbytes + group_info.nbytes + pipeline.nbytes +
                      MIN(settings->group.estimated_links * link_nbytes, MESSAGE_MAX_NBYTES);
    return object_header_create(container, &settings->object, messages, count, estimate);
}

static int
create(struct container *container, const struct gcpl *settings, haddr_t *group)
{
    bool is_table =
        container->encoding.oldest < H5F_LIBVER_V18 && !settings->link_order && !settings->object.pipeline.count;
    const struct object_header *header =
        is_table ? create_table_group(container, settings) : create_linked_group(container, settings);
    TRY_POINTER(header);
    *group = header->addr;
    return 0;
}

int
link_store_create(struct container *container, const struct gcpl *settings, haddr_t *group)
{
    return WHOLE(container, create(container, settings, group));
}

int
link_store_delete(struct container *container, haddr_t group)
{
    struct links links;
    TRY(links_open(container, group, &links));
    listing_invalidate(&links.view->listings[NAMED_LINKS]);
    return WHOLE(container, links.is_table ? symbol_table_delete(&links.table) : named_store_delete(&links.named));
}

int
link_store_settings(struct container *container, haddr_t group, struct gcpl *out)
{
    struct links links;
    TRY(links_open(container, group, &links));
    struct object_header *header = &links.view->header;
    object_header_settings(header, &out->object);
    TRY(group_info_read(header, &out->group));
    if (!links.is_table)
        out->link_order = (links.named.tracks_order ? H5P_CRT_ORDER_TRACKED : 0) |
                          (links.named.indexes_order ? H5P_CRT_ORDER_INDEXED : 0);
    if (!object_header_has(header, MESSAGE_PIPELINE))
        return 0;
    struct cursor in;
    TRY(object_header_read(header, MESSAGE_PIPELINE, &in));
    return pipeline_decode(&in, &out->object.pipeline);
}

int
link_store_info(struct container *container, haddr_t group, H5G_info_t *out)
{
    struct links links;
    TRY(links_open(container, group, &links));
    if (!links.is_table) {
        out->storage_type = named_store_is_dense(&links.named) ? H5G_STORAGE_TYPE_DENSE : H5G_STORAGE_TYPE_COMPACT;
        out->max_corder = (int64_t)links.named.next_order;
        return named_store_count(&links.named, &out->nlinks);
    }
    if (!links.view->knows_symbol_count)
        TRY(symbol_table_count(&links.table, &links.view->symbol_count));
    links.view->knows_symbol_count = true;
    out->storage_type = H5G_STORAGE_TYPE_SYMBOL_TABLE;
    out->max_corder = 0;
    out->nlinks = links.view->symbol_count;
    return 0;
}

int
link_store_nbytes(struct container *container, haddr_t group, H5_ih_info_t *out)
{
    struct links links;
    TRY(links_open(container, group, &links));
    return links.is_table ? symbol_table_nbytes(&links.table, out) : named_store_nbytes(&links.named, out);
}

int
link_store_lookup(struct container *container, haddr_t group, const char *name, size_t length, struct link *out)
{
    struct links links;
    TRY(links_open(container, group, &links));
    struct named_item item;
    int found = links.is_table ? symbol_table_lookup(&links.table, name, length, out)
                               : named_store_find(&links.named, name, length, &item);
    if (found > 0 && !links.is_table)
        TRY(link_message_decode(container, &item.stored, out));
    out->name = name;
    out->name_length = length;
    return found;
}

static int
name_exists(void)
{
    return FAIL(LINK, EXISTS, "name already exists");
}

/* The name must be new. */
static int
named_add(void *data, const struct link *link)
{
    struct named_store *named = data;
    struct object_header *header = &named->view->header;
    struct group_settings settings = default_settings;
    if (!named_store_is_dense(named))
        TRY(group_info_read(header, &settings));
    struct link ordered = *link;
    ordered.has_order = named->tracks_order;
    ordered.order = (int64_t)named->next_order;
    GROWING_ENCODER(encoded, header->container->encoding);
    TRY(link_message_encode(&ordered, &encoded));
    struct message message = message_from(MESSAGE_LINK, 0, &encoded);
    TRY(named_store_insert(named, &message, settings.max_compact));
    if (!named->tracks_order)
        return 0;
    named->next_order++;
    return named_store_save_info(named);
}

static int
check_link(void *data UNUSED, const struct link *link)
{
    return link_message_check(link);
}

/* Turns a symbol table into link messages, for a link that it cannot hold. */
static int
leave_table(struct links *links)
{
    struct object_header *header = &links->view->header;
    TRY(symbol_table_each(&links->table, check_link, NULL));
    TRY(object_header_remove(header, MESSAGE_SYMBOL_TABLE));
    TRY(named_store_open(header, NAMED_LINKS, &links->named));
    TRY(named_store_save_info(&links->named));
    GROWING_ENCODER(group_info, header->container->encoding);
    TRY(group_info_encode(&default_settings, &group_info));
    struct message message = message_from(MESSAGE_GROUP_INFO, MESSAGE_IS_CONSTANT, &group_info);
    TRY(object_header_write(header, &message));
    TRY(symbol_table_each(&links->table, named_add, &links->named));
    links->is_table = false;
    return symbol_table_delete(&links->table);
}

static int
insert(struct links *links, const struct link *link)
{
    if (!link->name_length)
        return FAIL(LINK, BADVALUE, "a link needs a name");
    if (links->is_table && symbol_table_can_hold(link)) {
        int added = symbol_table_insert(&links->table, link);
        links->view->symbol_count += added > 0;
        return added ? MIN(added, 0) : name_exists();
    }
    TRY(link_message_check(link));
    struct link taken;
    struct named_item item;
    int exists = links->is_table ? symbol_table_lookup(&links->table, link->name, link->name_length, &taken)
                                 : named_store_find(&links->named, link->name, link->name_length, &item);
    if (exists)
        return exists < 0 ? -1 : name_exists();
    if (links->is_table)
        TRY(leave_table(links));
    TRY(named_add(&links->named, link));
    return object_header_touch(&links->view->header);
}

int
link_store_insert(struct container *container, haddr_t group, const struct link *link)
{
    struct links links;
    TRY(store_check_writable(container->store));
    TRY(links_open(container, group, &links));
    TRY(WHOLE(container, insert(&links, link)));
    listing_invalidate(&links.view->listings[NAMED_LINKS]);
    return 0;
}

static int
named_remove(struct named_store *named, const char *name, size_t length)
{
    struct named_item item;
    int found = named_store_find(named, name, length, &item);
    if (found <= 0)
        return found;
    struct group_settings settings;
    hsize_t count;
    TRY(group_info_read(&named->view->header, &settings));
    TRY(named_store_erase(named, &item, settings.min_dense, &count));
    if (!count && named->next_order) {
        named->next_order = 0;
        TRY(named_store_save_info(named));
    }
    TRY(object_header_touch(&named->view->header));
    return 1;
}

int
link_store_remove(struct container *container, haddr_t group, const char *name, size_t length)
{
    struct links links;
    TRY(store_check_writable(container->store));
    TRY(links_open(container, group, &links));
    bool was_dense = !links.is_table && named_store_is_dense(&links.named);
    int removed = WHOLE(container, links.is_table ? symbol_table_remove(&links.table, name, length)
                                                  : named_remove(&links.named, name, length));
    if (removed <= 0)
        return removed;
    links.view->symbol_count--;
    if (links.is_table || was_dense == named_store_is_dense(&links.named))
        listing_note_removal(&links.view->listings[NAMED_LINKS], name, length);
    else
        listing_invalidate(&links.view->listings[NAMED_LINKS]);
    return 1;
}

struct lister {
    struct container *container;
    struct listing *listing;
};

static int
list_link(void *data, const struct link *link)
{
    const struct lister *lister = data;
    struct listing_entry *entry = listing_add(lister->listing, link->name, link->name_length);
    TRY_POINTER(entry);
    entry->order = link->order;
    entry->value = link->addr;
    entry->type = (uint8_t)link->type;
    entry->cset = (uint8_t)link->cset;
    entry->has_order = link->has_order;
    return 0;
}

static int
list_message(void *data, const struct message *stored)
{
    const struct lister *lister = data;
    struct link link;
    TRY(link_message_decode(lister->container, stored, &link));
    return list_link(data, &link);
}

static int
list_links(void *data, struct listing *listing)
{
    struct links *links = data;
    struct lister lister = {links->view->header.container, listing};
    return links->is_table ? symbol_table_each(&links->table, list_link, &lister)
                           : named_store_each(&links->named, list_message, &lister);
}

static int
walk_begin(struct container *container, haddr_t group, H5_index_t index, H5_iter_order_t order,
           struct listing_walk *walk)
{
    struct links links;
    TRY(links_open(container, group, &links));
    if (index == H5_INDEX_CRT_ORDER && links.is_table)
        return FAIL(SYM, BADVALUE, "no creation order index to query");
    if (index == H5_INDEX_CRT_ORDER && !links.named.tracks_order)
        return FAIL(SYM, NOTFOUND, "creation order not tracked for links in group");
    enum listing_key key = links.is_table ? LISTING_BY_STORAGE : named_store_listing_key(&links.named, index, order);
    return named_walk_init(
        walk, links.view, &(struct listing_source){&links.view->listings[NAMED_LINKS], list_links, &links}, key, order);
}

/* 1, or 0 if the link has been removed. Its value is appended to the buffer. */
static inline int
walk_link(struct container *container, haddr_t group, const struct listing_walk *walk, size_t position,
          struct buffer *kept, struct link *out)
{
    const struct listing_entry *entry = listing_walk_entry(walk, position);
    size_t length = strlen(entry->name);
    if (entry->type == H5L_TYPE_HARD && !listing_walk_is_stale(walk)) {
        *out = (struct link){
            entry->name, length, H5L_TYPE_HARD, entry->cset, entry->has_order, entry->order, entry->value, NULL, 0};
        return 1;
    }
    int found = link_store_lookup(container, group, entry->name, length, out);
    if (found > 0 && out->type != H5L_TYPE_HARD) {
        TRY(buffer_append(kept, out->value, out->value_nbytes));
        out->value = kept->bytes;
    }
    return found;
}

int
link_store_at(struct container *container, haddr_t group, H5_index_t index, H5_iter_order_t order, hsize_t position,
              struct buffer *kept, struct link *out)
{
    AUTO(listing_walk) walk = {0};
    TRY(walk_begin(container, group, index, order, &walk));
    kept->nbytes = 0;
    int found = position < walk.count ? walk_link(container, group, &walk, position, kept, out) : 0;
    TRY(found);
    if (!found)
        return FAIL(ARGS, BADVALUE, "index out of bound");
    size_t value_nbytes = kept->nbytes;
    TRY(buffer_append(kept, out->name, out->name_length + 1));
    out->value = out->type == H5L_TYPE_HARD ? NULL : kept->bytes;
    out->name = (const char *)kept->bytes + value_nbytes;
    return 0;
}

int
link_store_iterate(struct container *container, haddr_t group, H5_index_t index, H5_iter_order_t order,
                   hsize_t *position, int (*visit)(void *data, const struct link *link), void *data)
{
    AUTO(listing_walk) walk = {0};
    AUTO(buffer) kept = {0};
    TRY(walk_begin(container, group, index, order, &walk));
    hsize_t next = position ? *position : 0;
    if (next && next >= walk.count)
        return FAIL(ARGS, BADVALUE, "index out of bound");
    int result = 0;
    while (!result && next < walk.count) {
        struct link link;
        kept.nbytes = 0;
        TRY(named_walk_settle(container, group, next));
        int found = walk_link(container, group, &walk, next++, &kept, &link);
        result = found > 0 ? visit(data, &link) : found;
        if (position)
            *position = next;
    }
    return result;
}
