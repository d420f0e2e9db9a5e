/*
 * Dataset creation lists: object creation, with layout, fill value and external files. Settings are checked one by one
 * here, and against each other when the dataset is made.
 */
#ifndef PLIST_DCPL_H
#define PLIST_DCPL_H

#include "plist/ocpl.h"
#include "plist/storage_settings.h"
#include "plist/virtual_mappings.h"

struct layout_settings {
    H5D_layout_t class;
    unsigned rank;          /* of chunk_dims; 0 until they are set */
    unsigned chunk_options; /* H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS */
    bool wants_version4;    /* H5Pset_chunk_opts was called, which asks for the 1.10 layout message */
    hsize_t chunk_dims[H5S_MAX_RANK];
    struct virtual_mappings mappings;
};

struct dcpl {
    struct ocpl object;
    bool minimize_header;
    struct fill fill; /* its allocation time is never H5D_ALLOC_TIME_DEFAULT, and its type is as the user gave it */
    struct external_files external;
    struct layout_settings layout;
};

PLIST_ACCESSOR(dcpl, PLIST_DATASET_CREATE)

/* Forgets chunk dimensions, options and mappings, and lets a default allocation time follow. */
void dcpl_set_layout(struct dcpl *dcpl, H5D_layout_t class);
/* What H5Pset_chunk and H5Pset_external demand. */
int chunk_dims_check(unsigned rank, const hsize_t *dims);
int external_files_add_checked(struct external_files *files, const char *name, int64_t offset, hsize_t nbytes);

static inline H5D_alloc_time_t
layout_default_allocation_time(H5D_layout_t class)
{
    return class == H5D_COMPACT      ? H5D_ALLOC_TIME_EARLY
           : class == H5D_CONTIGUOUS ? H5D_ALLOC_TIME_LATE
                                     : H5D_ALLOC_TIME_INCR;
}

#endif
