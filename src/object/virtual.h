/*
 * Virtual datasets: their values are those of other datasets, found through a list of mappings.
 *
 * 1. A source is opened when it is first needed and stays open. One that does not exist reads as the fill value, as
 *    does what lies beyond a source's extent, and is looked for again the next time. A file that is there but cannot
 *    be opened is an error.
 * 2. A source that is itself virtual is open only while it is in use, so that no cycle keeps datasets alive.
 * 3. An extent that follows the sources changes in memory only: ranks may see different sources.
 */
#ifndef OBJECT_VIRTUAL_H
#define OBJECT_VIRTUAL_H

#include "object/dataset.h"
#include "plist/virtual_mappings.h"
#include "transfer/transfer.h"

/* The open sources of one mapping. */
struct virtual_sources {
    struct map handles; /* by block number, which is 0 unless the names have one */
    hsize_t nblocks;    /* how many blocks count, as of the last sizing; HSIZE_UNDEF before it */
};

struct virtual
{
    H5D_vds_view_t view;
    hsize_t gap;
    bool was_written;
    bool is_stacked; /* each mapping lies beyond the one before it in one dimension, so that none overlap */
    struct virtual_mappings mappings;
    struct virtual_sources *sources;
    hsize_t *bounds; /* for each mapping, the lowest and then the highest virtual coordinates */
    hsize_t least_dims[H5S_MAX_RANK];
};

/* Both set dataset->virtual: from a creation list's mappings, which are checked, or from the file. */
int virtual_create(struct dataset *dataset, const struct virtual_mappings *mappings);
int virtual_load(struct dataset *dataset);
/* Accepts NULL. */
void virtual_destroy(struct virtual *virtual);

/* With the dataset's present extent in their virtual spaces. */
const struct virtual_mappings *virtual_mappings_of(struct dataset *dataset);

int virtual_check_extent(const struct dataset *dataset, const hsize_t *dims);
/* Sets the unlimited dimensions to what the sources and the view say. */
int virtual_follow_sources(struct dataset *dataset);
/* After the program has chosen an extent, every source within it counts. */
void virtual_forget_size(struct dataset *dataset);
/* Both act on the open sources. */
int virtual_flush(struct dataset *dataset);
int virtual_refresh(struct dataset *dataset);

/* A source in use. Declare it as AUTO(virtual_source) source = {0}. */
struct virtual_source {
    struct dataset *dataset;  /* NULL if it does not exist */
    struct handle *temporary; /* to be closed */
};

int virtual_source_find(struct dataset *dataset, size_t mapping, hsize_t block, struct virtual_source *out);
void virtual_source_release(struct virtual_source *source);

/* Independent. The entry's storage is the virtual dataset's, and its selections have not been checked. */
int virtual_transfer(struct dataset *dataset, enum transfer_direction direction, const struct transfer_entry *entry,
                     hid_t dxpl_id);
/* Independent. For a dataset of any layout, whose storage replaces the entry's. */
int virtual_transfer_any(struct dataset *dataset, enum transfer_direction direction, struct transfer_entry entry,
                         hid_t dxpl_id);

#endif
