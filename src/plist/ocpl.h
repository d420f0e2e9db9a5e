/*
 * Object creation lists: what groups, datasets and committed datatypes all have, which is times, attribute storage and
 * a filter pipeline. Those for datatypes and maps add nothing to them.
 */
#ifndef PLIST_OCPL_H
#define PLIST_OCPL_H

#include "filter/pipeline.h"
#include "plist/plist.h"

/* As in the flags of a version 2 object header. */
enum {
    OCPL_TRACK_ATTRIBUTE_ORDER = 0x04,
    OCPL_INDEX_ATTRIBUTE_ORDER = 0x08,
    OCPL_STORE_PHASE_CHANGE = 0x10, /* in headers only: in a list the two thresholds tell */
    OCPL_STORE_TIMES = 0x20
};

enum {
    OCPL_DEFAULT_MAX_COMPACT = 8,
    OCPL_DEFAULT_MIN_DENSE = 6
};

struct ocpl {
    uint8_t header_flags;
    unsigned max_compact_attributes, min_dense_attributes;
    struct pipeline pipeline; /* for a dataset's chunks, or a group's heap of links */
};

PLIST_ACCESSOR(ocpl, PLIST_OBJECT_CREATE)

#endif
