#include "lib/tree.h"

struct seen_entry {
    struct identity identity;
    char *path; /* NULL while the entry is free */
};

static struct seen_entry *
seen_probe(const struct seen *seen, const struct identity *identity)
{
    uint64_t words[2];
    memcpy(words, &identity->token, sizeof words);
    size_t at = (words[0] ^ words[1] * 31 ^ identity->file_number) * 0x9e3779b97f4a7c15u >> 32;
    for (;; at++) {
        struct seen_entry *entry = &seen->entries[at & (seen->capacity - 1)];
        if (!entry->path || (entry->identity.file_number == identity->file_number &&
                             memcmp(&entry->identity.token, &identity->token, sizeof identity->token) == 0))
            return entry;
    }
}

const char *
seen_find(const struct seen *seen, const struct identity *identity)
{
    return seen->count ? seen_probe(seen, identity)->path : NULL;
}

const char *
seen_add(struct seen *seen, const struct identity *identity, const char *path)
{
    if (2 * seen->count >= seen->capacity) {
        struct seen grown = {.count = seen->count, .capacity = MAX(2 * seen->capacity, 64)};
        grown.entries = tool_allocate(grown.capacity, sizeof *grown.entries);
        for (size_t i = 0; i < seen->capacity; i++)
            if (seen->entries[i].path)
                *seen_probe(&grown, &seen->entries[i].identity) = seen->entries[i];
        free(seen->entries);
        *seen = grown;
    }
    struct seen_entry *entry = seen_probe(seen, identity);
    if (entry->path)
        return entry->path;
    *entry = (struct seen_entry){*identity, tool_copy(path)};
    seen->count++;
    return NULL;
}

void
seen_release(struct seen *seen)
{
    for (size_t i = 0; i < seen->capacity; i++)
        free(seen->entries[i].path);
    free(seen->entries);
    *seen = (struct seen){0};
}

static herr_t
list_link(hid_t group, const char *name, const H5L_info2_t *info, void *data)
{
    struct listing *listing = data;
    (void)group;
    LIST_PUSH(&listing->links, (struct link){tool_copy(name), *info});
    return 0;
}

static herr_t
list_attribute(hid_t object, const char *name, const H5A_info_t *info, void *listing)
{
    (void)info;
    return list_link(object, name, &(H5L_info2_t){0}, listing);
}

int
listing_of_links(struct listing *listing, hid_t group, struct order order)
{
    unsigned flags = 0;
    if (order.index == H5_INDEX_CRT_ORDER) {
        AUTO_ID hid_t creation = H5Gget_create_plist(group);
        H5Pget_link_creation_order(creation, &flags);
    }
    return H5Literate2(group, flags ? order.index : H5_INDEX_NAME, order.direction, NULL, list_link, listing);
}

int
listing_of_attributes(struct listing *listing, hid_t object, struct order order)
{
    unsigned flags = 0;
    if (order.index == H5_INDEX_CRT_ORDER) {
        H5I_type_t kind = H5Iget_type(object);
        AUTO_ID hid_t creation = kind == H5I_DATASET    ? H5Dget_create_plist(object)
                                 : kind == H5I_DATATYPE ? H5Tget_create_plist(object)
                                                        : H5Gget_create_plist(object);
        H5Pget_attr_creation_order(creation, &flags);
    }
    return H5Aiterate2(object, flags ? order.index : H5_INDEX_NAME, order.direction, NULL, list_attribute, listing);
}

void
listing_release(struct listing *listing)
{
    for (size_t i = 0; i < listing->links.count; i++)
        free(listing->links.items[i].name);
    free(listing->links.items);
    *listing = (struct listing){0};
}

static void
describe_symbolic(struct node *node, hid_t group, const struct link *link)
{
    size_t nbytes = link->info.u.val_size;
    AUTO_FREE char *value = tool_allocate(nbytes + 1, 1);
    const char *file = "", *path = "";
    bool is_read = H5Lget_val(group, link->name, value, nbytes, H5P_DEFAULT) >= 0;
    if (link->info.type == H5L_TYPE_SOFT) {
        node->kind = NODE_SOFT_LINK;
        path = value;
    } else {
        node->kind = NODE_EXTERNAL_LINK;
        if (is_read)
            H5Lunpack_elink_val(value, nbytes, NULL, &file, &path);
        node->target_file = tool_copy(file);
    }
    node->target_path = tool_copy(path);
}

void
node_init(struct node *node, hid_t location, const struct link *link)
{
    H5O_info2_t info;
    *node = (struct node){.kind = NODE_UNREADABLE, .link_type = link ? link->info.type : H5L_TYPE_HARD};
    if (link && (link->info.type == H5L_TYPE_SOFT || link->info.type == H5L_TYPE_EXTERNAL)) {
        describe_symbolic(node, location, link);
    } else if (node->link_type != H5L_TYPE_HARD) {
        node->kind = NODE_USER_LINK;
    } else if (H5Oget_info_by_name3(location, link ? link->name : ".", &info, H5O_INFO_BASIC, H5P_DEFAULT) >= 0) {
        node->kind = info.type == H5O_TYPE_GROUP            ? NODE_GROUP
                     : info.type == H5O_TYPE_DATASET        ? NODE_DATASET
                     : info.type == H5O_TYPE_NAMED_DATATYPE ? NODE_DATATYPE
                                                            : NODE_UNREADABLE;
        node->identity = (struct identity){info.fileno, info.token};
        node->link_count = info.rc;
    }
}

void
node_release(struct node *node)
{
    free(node->path);
    free(node->target_file);
    free(node->target_path);
}

char *
path_join(const char *parent, const char *name)
{
    size_t length = strlen(parent), name_nbytes = strlen(name) + 1;
    length -= length && parent[length - 1] == '/';
    char *path = tool_resize(NULL, length + 1 + name_nbytes, 1);
    *(char *)mempcpy(path, parent, length) = '/';
    memcpy(path + length + 1, name, name_nbytes);
    return path;
}

/* Takes the path over. */
static int
tree_add(struct tree *tree, hid_t location, const struct link *link, char *path, struct order order, unsigned depth)
{
    struct node node;
    node_init(&node, location, link);
    node.path = path;
    if (node.kind <= NODE_DATATYPE)
        node.first_path = seen_add(&tree->seen, &node.identity, path);
    LIST_PUSH(&tree->nodes, node);
    if (node.kind != NODE_GROUP || node.first_path)
        return 0;
    if (depth > MAX_GROUP_DEPTH)
        return tool_error("groups are nested more than %d deep", MAX_GROUP_DEPTH);
    AUTO_ID hid_t group = H5Gopen2(location, link ? link->name : ".", H5P_DEFAULT);
    AUTO(listing) listing = {0};
    int status = group < 0 ? -1 : listing_of_links(&listing, group, order);
    for (size_t i = 0; i < listing.links.count; i++) {
        const struct link *member = &listing.links.items[i];
        status |= tree_add(tree, group, member, path_join(path, member->name), order, depth + 1);
    }
    return status < 0 ? -1 : 0;
}

int
tree_init(struct tree *tree, hid_t file, const char *path, struct order order)
{
    *tree = (struct tree){0};
    AUTO_ID hid_t object = H5Oopen(file, path, H5P_DEFAULT);
    tree->is_complete = object >= 0 && tree_add(tree, object, NULL, tool_copy(path), order, 0) == 0;
    return tree->is_complete ? 0 : -1;
}

void
tree_release(struct tree *tree)
{
    for (size_t i = 0; i < tree->nodes.count; i++)
        node_release(&tree->nodes.items[i]);
    free(tree->nodes.items);
    seen_release(&tree->seen);
    *tree = (struct tree){0};
}
