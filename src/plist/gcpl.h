/* Group creation lists: object creation, with the settings that choose how links are stored and ordered. */
#ifndef PLIST_GCPL_H
#define PLIST_GCPL_H

#include "plist/ocpl.h"

enum {
    GCPL_DEFAULT_MAX_COMPACT = 8,
    GCPL_DEFAULT_MIN_DENSE = 6,
    GCPL_DEFAULT_ESTIMATED_LINKS = 4,
    GCPL_DEFAULT_ESTIMATED_NAME_LENGTH = 8
};

struct group_settings {
    uint32_t local_heap_hint;
    uint16_t max_compact, min_dense;
    uint16_t estimated_links, estimated_name_length;
};

struct gcpl {
    struct ocpl object;
    struct group_settings group;
    unsigned link_order; /* H5P_CRT_ORDER_TRACKED and H5P_CRT_ORDER_INDEXED */
};

PLIST_ACCESSOR(gcpl, PLIST_GROUP_CREATE)

#endif
