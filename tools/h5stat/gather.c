#include "h5stat/statistics.h"
#include "lib/progress.h"

static void
add_parts(H5_ih_info_t *total, H5_ih_info_t parts)
{
    total->index_size += parts.index_size;
    total->heap_size += parts.heap_size;
}

static void
count_type(struct statistics *statistics, hid_t type)
{
    size_t i = 0;
    while (i < statistics->types.count && H5Tequal(type, statistics->types.items[i].type) <= 0)
        i++;
    if (i == statistics->types.count)
        LIST_PUSH(&statistics->types, (struct type_use){.type = H5Tcopy(type)});
    statistics->types.items[i].count++;
    statistics->types.items[i].ncommitted += H5Tcommitted(type) > 0;
}

static int
count_dataset(struct statistics *statistics, hid_t dataset)
{
    AUTO_ID hid_t creation = H5Dget_create_plist(dataset), space = H5Dget_space(dataset), type = H5Dget_type(dataset);
    hsize_t dims[H5S_MAX_RANK], nbytes = H5Dget_storage_size(dataset);
    int rank = H5Sget_simple_extent_dims(space, dims, NULL), nfilters = H5Pget_nfilters(creation);
    int nexternal = H5Pget_external_count(creation);
    H5D_layout_t layout = H5Pget_layout(creation);
    if (rank < 0 || layout < 0 || type < 0)
        return -1;
    statistics->ranks[rank]++;
    if (rank == 1)
        LIST_PUSH(&statistics->lengths.values, dims[0]);
    statistics->layouts[layout]++;
    statistics->objects[NODE_DATASET].header_nbytes -= layout == H5D_COMPACT ? nbytes : 0;
    *(nexternal ? &statistics->external_nbytes : &statistics->raw_nbytes) += nbytes;
    statistics->nexternal_files += (hsize_t)nexternal;
    statistics->filters[H5Z_FILTER_NONE] += nfilters == 0;
    for (int i = 0; i < nfilters; i++) {
        H5Z_filter_t filter = H5Pget_filter2(creation, (unsigned)i, NULL, NULL, NULL, 0, NULL, NULL);
        statistics->filters[MIN((unsigned)filter, NFILTER_KINDS - 1)]++;
    }
    count_type(statistics, type);
    return 0;
}

static int
count_object(struct statistics *statistics, hid_t file, const struct node *node)
{
    AUTO_ID hid_t object = H5Oopen_by_token(file, node->identity.token);
    H5O_info2_t info;
    H5O_native_info_t native;
    H5G_info_t group;
    if (object < 0 || H5Oget_info3(object, &info, H5O_INFO_NUM_ATTRS) < 0 ||
        H5Oget_native_info(object, &native, H5O_NATIVE_INFO_ALL) < 0 ||
        (node->kind == NODE_GROUP && H5Gget_info(object, &group) < 0) ||
        (node->kind == NODE_DATASET && count_dataset(statistics, object) < 0))
        return tool_library_error("cannot read <%s>", node->path);
    struct metadata *metadata = &statistics->objects[node->kind];
    metadata->count++;
    metadata->header_nbytes += native.hdr.space.total;
    metadata->unused_nbytes += native.hdr.space.free;
    add_parts(&metadata->parts, native.meta_size.obj);
    add_parts(&statistics->attribute_parts, native.meta_size.attr);
    statistics->most_links = MAX(statistics->most_links, node->link_count);
    if (info.num_attrs)
        LIST_PUSH(&statistics->attribute_counts.values, info.num_attrs);
    if (node->kind == NODE_GROUP)
        LIST_PUSH(&statistics->group_sizes.values, group.nlinks);
    return 0;
}

static int
count_objects(struct statistics *statistics, hid_t file)
{
    AUTO(tree) tree = {0};
    if (tree_init(&tree, file, "/", ORDER_BY_NAME) < 0)
        return tool_library_error("cannot list the file's objects");
    for (size_t i = 0; i < tree.nodes.count; i++) {
        const struct node *node = &tree.nodes.items[i];
        if (node->kind == NODE_UNREADABLE)
            return tool_error("cannot read the header of <%s>", node->path);
        statistics->nlinks += node->kind == NODE_SOFT_LINK || node->kind == NODE_EXTERNAL_LINK;
        statistics->nothers += node->kind == NODE_USER_LINK;
        if (node->kind <= NODE_DATATYPE && !node->first_path && count_object(statistics, file, node) < 0)
            return -1;
        progress_show("counting", i, tree.nodes.count);
    }
    return 0;
}

static int
count_free_sections(struct statistics *statistics, hid_t file)
{
    ssize_t count = H5Fget_free_sections(file, H5FD_MEM_DEFAULT, 0, NULL);
    AUTO_FREE H5F_sect_info_t *sections = tool_allocate((size_t)MAX(count, 0), sizeof *sections);
    if (count < 0 || (count > 0 && H5Fget_free_sections(file, H5FD_MEM_DEFAULT, (size_t)count, sections) < 0))
        return -1;
    for (ssize_t i = 0; i < count; i++)
        LIST_PUSH(&statistics->free_sections.values, sections[i].size);
    return 0;
}

int
statistics_gather(struct statistics *statistics, hid_t file, unsigned sections)
{
    AUTO_ID hid_t creation = H5Fget_create_plist(file);
    if (H5Fget_filesize(file, &statistics->nbytes) < 0 || H5Fget_info2(file, &statistics->info) < 0 ||
        H5Pget_userblock(creation, &statistics->user_block_nbytes) < 0 ||
        H5Pget_file_space_strategy(creation, &statistics->strategy, &statistics->free_space_persists,
                                   &statistics->free_threshold) < 0 ||
        H5Pget_file_space_page_size(creation, &statistics->page_nbytes) < 0 ||
        (sections & SECTION_FREE_SPACE && count_free_sections(statistics, file) < 0))
        return tool_library_error("cannot read the file's settings");
    return sections == SECTION_FREE_SPACE ? 0 : count_objects(statistics, file);
}

void
statistics_release(struct statistics *statistics)
{
    for (size_t i = 0; i < statistics->types.count; i++)
        H5Tclose(statistics->types.items[i].type);
    free(statistics->types.items);
    free(statistics->group_sizes.values.items);
    free(statistics->lengths.values.items);
    free(statistics->attribute_counts.values.items);
    free(statistics->free_sections.values.items);
}
