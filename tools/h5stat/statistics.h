/* What h5stat counts in a file, and how it prints that. */
#ifndef H5STAT_STATISTICS_H
#define H5STAT_STATISTICS_H

#include "lib/tree.h"

enum section {
    SECTION_FILE = 0x001,
    SECTION_FILE_METADATA = 0x002,
    SECTION_GROUPS = 0x004,
    SECTION_GROUP_METADATA = 0x008,
    SECTION_DATASETS = 0x010,
    SECTION_DATATYPES = 0x020,
    SECTION_DATASET_METADATA = 0x040,
    SECTION_ATTRIBUTES = 0x080,
    SECTION_FREE_SPACE = 0x100,
    SECTION_SUMMARY = 0x200,
    SECTIONS_USUAL = 0x3ff & ~(SECTION_GROUP_METADATA | SECTION_DATASET_METADATA)
};

enum {
    NFILTER_KINDS = H5Z_FILTER_SCALEOFFSET + 2 /* none, the six of the format, and any other */
};

/* The values of one measure, such as the number of links in each group. */
struct sample {
    LIST(hsize_t) values;
    uint64_t small_limit; /* values below it are listed one by one */
};

/* For one kind of object. */
struct metadata {
    hsize_t count, header_nbytes, unused_nbytes;
    H5_ih_info_t parts;
};

struct type_use {
    hid_t type;
    hsize_t count, ncommitted;
};

struct statistics {
    struct metadata objects[NODE_DATATYPE + 1];
    H5_ih_info_t attribute_parts;
    hsize_t nlinks, nothers, most_links;
    struct sample group_sizes, lengths, attribute_counts, free_sections;
    hsize_t ranks[H5S_MAX_RANK + 1], layouts[H5D_NLAYOUTS], filters[NFILTER_KINDS];
    hsize_t raw_nbytes, external_nbytes, nexternal_files;
    LIST(struct type_use) types;
    /* Of the file as a whole. */
    H5F_info2_t info;
    hsize_t nbytes, user_block_nbytes, page_nbytes, free_threshold;
    H5F_fspace_strategy_t strategy;
    bool free_space_persists;
};

/* Into a zeroed struct whose limits are set. Reports a failure. */
int statistics_gather(struct statistics *statistics, hid_t file, unsigned sections);
void statistics_release(struct statistics *statistics);
void statistics_print(struct statistics *statistics, unsigned sections);

#endif
