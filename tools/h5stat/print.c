#include "h5stat/statistics.h"

#define N "%" PRIuHSIZE

static int
compare_values(const void *a, const void *b)
{
    hsize_t first = *(const hsize_t *)a, second = *(const hsize_t *)b;
    return (first > second) - (first < second);
}

static void
sort(struct sample *sample)
{
    if (sample->values.count)
        qsort(sample->values.items, sample->values.count, sizeof(hsize_t), compare_values);
}

static hsize_t
largest(const struct sample *sample)
{
    return sample->values.count ? sample->values.items[sample->values.count - 1] : 0;
}

/* Prints a line for each small value, between the two texts, and returns how many values are small. */
static hsize_t
print_small(const struct sample *sample, const char *before, const char *after)
{
    const hsize_t *values = sample->values.items;
    size_t end = 0;
    for (size_t start = 0; start < sample->values.count && values[start] < sample->small_limit; start = end) {
        while (end < sample->values.count && values[end] == values[start])
            end++;
        printf("%s" N "%s: %zu\n", before, values[start], after, end - start);
    }
    return end;
}

/* Prints a line for 0 and for each power of ten that has values, and returns how many there are. */
static hsize_t
print_bins(const struct sample *sample, const char *before, const char *after_zero, const char *after)
{
    size_t end = 0;
    for (hsize_t low = 0, high = 0;
         end<sample->values.count; low = high + 1, high = high> UINT64_MAX / 10 ? UINT64_MAX : 10 * high + 9) {
        size_t start = end;
        while (end < sample->values.count && sample->values.items[end] <= high)
            end++;
        if (end > start && low == 0)
            printf("%s0%s: %zu\n", before, after_zero, end - start);
        else if (end > start)
            printf("%s" N " - " N "%s: %zu\n", before, low, high, after, end - start);
    }
    return end;
}

static void
print_file(const struct statistics *statistics)
{
    printf("File information\n\t# of unique groups: " N "\n\t# of unique datasets: " N
           "\n\t# of unique named datatypes: " N "\n\t# of unique links: " N "\n\t# of unique other: " N
           "\n\tMax. # of links to object: " N "\n\tMax. # of objects in group: " N "\n",
           statistics->objects[NODE_GROUP].count, statistics->objects[NODE_DATASET].count,
           statistics->objects[NODE_DATATYPE].count, statistics->nlinks, statistics->nothers, statistics->most_links,
           largest(&statistics->group_sizes));
}

static void
print_parts(const char *before, const char *indent, H5_ih_info_t parts)
{
    printf("%s%sB-tree/List: " N "\n%sHeap: " N "\n", before, indent, parts.index_size, indent, parts.heap_size);
}

static void
print_headers(const char *label, const struct metadata *metadata)
{
    printf("%s: " N "/" N "\n", label, metadata->header_nbytes, metadata->unused_nbytes);
}

static void
print_file_metadata(const struct statistics *statistics)
{
    const H5F_info2_t *info = &statistics->info;
    const struct metadata *datasets = &statistics->objects[NODE_DATASET];
    printf("File space information for file metadata (in bytes):\n\tSuperblock: " N "\n\tSuperblock extension: " N
           "\n\tUser block: " N "\n\tObject headers: (total/unused)\n",
           info->super.super_size, info->super.super_ext_size, statistics->user_block_nbytes);
    print_headers("\t\tGroups", &statistics->objects[NODE_GROUP]);
    print_headers("\t\tDatasets(exclude compact data)", datasets);
    print_headers("\t\tDatatypes", &statistics->objects[NODE_DATATYPE]);
    print_parts("\tGroups:\n", "\t\t", statistics->objects[NODE_GROUP].parts);
    print_parts("\tAttributes:\n", "\t\t", statistics->attribute_parts);
    printf("\tChunked datasets:\n\t\tIndex: " N "\n\tDatasets:\n\t\tHeap: " N "\n\tShared Messages:\n\t\tHeader: " N
           "\n",
           datasets->parts.index_size, datasets->parts.heap_size, info->sohm.hdr_size);
    print_parts("", "\t\t", info->sohm.msgs_info);
    printf("\tFree-space managers:\n\t\tHeader: " N "\n\t\tAmount of free space: " N "\n", info->free.meta_size,
           info->free.tot_space);
}

static void
print_groups(const struct statistics *statistics)
{
    const struct sample *sizes = &statistics->group_sizes;
    printf("Small groups (with 0 to %" PRIu64 " links):\n", sizes->small_limit - 1);
    printf("\tTotal # of small groups: " N "\nGroup bins:\n", print_small(sizes, "\t# of groups with ", " link(s)"));
    printf("\tTotal # of groups: " N "\n", print_bins(sizes, "\t# of groups with ", " link", " links"));
}

static void
print_group_metadata(const struct statistics *statistics)
{
    printf("File space information for groups' metadata (in bytes):\n");
    print_headers("\tObject headers (total/unused)", &statistics->objects[NODE_GROUP]);
    print_parts("", "\t", statistics->objects[NODE_GROUP].parts);
}

static void
print_dimensions(const struct statistics *statistics)
{
    const struct sample *lengths = &statistics->lengths;
    unsigned highest = H5S_MAX_RANK;
    while (!statistics->ranks[highest])
        highest--;
    printf("Dataset dimension information:\n\tMax. rank of datasets: %u\n\tDataset ranks:\n", highest);
    for (unsigned rank = 0; rank <= highest; rank++)
        if (statistics->ranks[rank])
            printf("\t\t# of dataset with rank %u: " N "\n", rank, statistics->ranks[rank]);
    printf("1-D Dataset information:\n\tMax. dimension size of 1-D datasets: " N
           "\n\tSmall 1-D datasets (with dimension sizes 0 to %" PRIu64 "):\n",
           largest(lengths), lengths->small_limit - 1);
    printf("\t\tTotal # of small datasets: " N "\n",
           print_small(lengths, "\t\t# of datasets with dimension sizes ", ""));
    if (lengths->values.count) {
        printf("\t1-D Dataset dimension bins:\n");
        printf("\t\tTotal # of datasets: " N "\n",
               print_bins(lengths, "\t\t# of datasets with dimension size ", "", ""));
    }
}

static void
print_datasets(const struct statistics *statistics)
{
    static const char *const layouts[] = {"COMPACT", "CONTIG", "CHUNKED", "VIRTUAL"};
    static const char *const filters[] = {"NO",   "GZIP", "SHUFFLE",     "FLETCHER32",
                                          "SZIP", "NBIT", "SCALEOFFSET", "USER-DEFINED"};
    if (!statistics->objects[NODE_DATASET].count)
        return;
    print_dimensions(statistics);
    printf("Dataset storage information:\n\tTotal raw data size: " N "\n\tTotal external raw data size: " N
           "\nDataset layout information:\n",
           statistics->raw_nbytes, statistics->external_nbytes);
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        printf("\tDataset layout counts[%s]: " N "\n", layouts[i], statistics->layouts[i]);
    printf("\tNumber of external files : " N "\nDataset filters information:\n\tNumber of datasets with:\n",
           statistics->nexternal_files);
    for (size_t i = 0; i < COUNT_OF(filters); i++)
        printf("\t\t%s filter: " N "\n", filters[i], statistics->filters[i]);
}

static void
print_datatypes(const struct statistics *statistics)
{
    if (!statistics->types.count)
        return;
    printf("Dataset datatype information:\n\t# of unique datatypes used by datasets: %zu\n", statistics->types.count);
    for (size_t i = 0; i < statistics->types.count; i++) {
        const struct type_use *use = &statistics->types.items[i];
        size_t encoded_nbytes = 0;
        H5Tencode(use->type, NULL, &encoded_nbytes);
        printf("\tDataset datatype #%zu:\n\t\tCount (total/named) = (" N "/" N ")\n\t\tSize (desc./elmt) = (%zu/%zu)\n",
               i, use->count, use->ncommitted, encoded_nbytes, H5Tget_size(use->type));
    }
    printf("\tTotal dataset datatype count: " N "\n", statistics->objects[NODE_DATASET].count);
}

static void
print_dataset_metadata(const struct statistics *statistics)
{
    const struct metadata *datasets = &statistics->objects[NODE_DATASET];
    printf("File space information for datasets' metadata (in bytes):\n");
    print_headers("\tObject headers (total/unused)", datasets);
    printf("\tIndex for Chunked datasets: " N "\n\tHeap: " N "\n", datasets->parts.index_size,
           datasets->parts.heap_size);
}

static void
print_attributes(const struct statistics *statistics)
{
    const struct sample *counts = &statistics->attribute_counts;
    printf("Small # of attributes (objects with 1 to %" PRIu64 " attributes):\n", counts->small_limit - 1);
    printf("\tTotal # of objects with small # of attributes: " N "\nAttribute bins:\n",
           print_small(counts, "\t# of objects with ", " attributes"));
    printf("\tTotal # of objects with attributes: " N "\n",
           print_bins(counts, "\t# of objects with ", "", " attributes"));
    printf("\tMax. # of attributes to objects: " N "\n", largest(counts));
}

static void
print_free_space(const struct statistics *statistics)
{
    const struct sample *sections = &statistics->free_sections;
    printf("Free-space persist: %s\nFree-space section threshold: " N
           " bytes\nSmall size free-space sections (< %" PRIu64 " bytes):\n",
           statistics->free_space_persists ? "TRUE" : "FALSE", statistics->free_threshold, sections->small_limit);
    printf("\tTotal # of small size sections: " N "\nFree-space section bins:\n",
           print_small(sections, "\t# of sections of size ", ""));
    printf("\tTotal # of sections: " N "\n", print_bins(sections, "\t# of sections of size ", "", ""));
}

static hsize_t
sum_of(H5_ih_info_t parts)
{
    return parts.index_size + parts.heap_size;
}

static void
print_summary(const struct statistics *statistics)
{
    static const char *const strategies[] = {"FSM_AGGR", "PAGE", "AGGR", "NONE"};
    const H5F_info2_t *info = &statistics->info;
    hsize_t metadata = info->super.super_size + info->super.super_ext_size + statistics->user_block_nbytes +
                       sum_of(statistics->attribute_parts) + info->sohm.hdr_size + sum_of(info->sohm.msgs_info) +
                       info->free.meta_size;
    for (size_t i = 0; i < COUNT_OF(statistics->objects); i++)
        metadata += statistics->objects[i].header_nbytes + sum_of(statistics->objects[i].parts);
    printf("File space management strategy: H5F_FSPACE_STRATEGY_%s\nFile space page size: " N
           " bytes\nSummary of file space information:\n  File metadata: " N " bytes\n  Raw data: " N
           " bytes\n  Amount/Percent of tracked free space: " N " bytes/%3.1f%%\n",
           strategies[statistics->strategy % COUNT_OF(strategies)], statistics->page_nbytes, metadata,
           statistics->raw_nbytes, info->free.tot_space,
           100 * (double)info->free.tot_space / (double)statistics->nbytes);
    hsize_t known = metadata + statistics->raw_nbytes + info->free.tot_space;
    if (known > statistics->nbytes)
        printf("  ??? File has " N " more bytes accounted for than its size! ???\n", known - statistics->nbytes);
    else
        printf("  Unaccounted space: " N " bytes\n", statistics->nbytes - known);
    printf("Total space: " N " bytes\n", MAX(known, statistics->nbytes));
    if (statistics->nexternal_files)
        printf("External raw data: " N " bytes\n", statistics->external_nbytes);
}

void
statistics_print(struct statistics *statistics, unsigned sections)
{
    /* In the order of enum section. */
    static void (*const printers[])(const struct statistics *) = {
        print_file,      print_file_metadata,    print_groups,     print_group_metadata, print_datasets,
        print_datatypes, print_dataset_metadata, print_attributes, print_free_space,     print_summary};
    sort(&statistics->group_sizes);
    sort(&statistics->lengths);
    sort(&statistics->attribute_counts);
    sort(&statistics->free_sections);
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        if (sections >> i & 1)
            printers[i](statistics);
}
