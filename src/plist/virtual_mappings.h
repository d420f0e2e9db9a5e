/*
 * The mappings of a virtual dataset, as a value.
 *
 * Source names are kept as the user wrote them: "%b" stands for a block's number and "%%" for a percent sign.
 */
#ifndef PLIST_VIRTUAL_MAPPINGS_H
#define PLIST_VIRTUAL_MAPPINGS_H

#include "space/space.h"

struct virtual_mapping {
    char *file_name, *dataset_name;
    struct space *virtual_space, *source_space;
    bool is_printf;              /* one of the names has a "%b" */
    bool source_extent_is_known; /* false in a mapping read from a file, which stores only the selection */
};

/* All zeros is empty. */
struct virtual_mappings {
    struct virtual_mapping *items;
    size_t count, capacity;
};

/* Copies the names and takes the two spaces over, on failure too. Checks only the names' syntax. */
int virtual_mappings_append(struct virtual_mappings *mappings, const char *file_name, const char *dataset_name,
                            struct space *virtual_space, struct space *source_space, bool source_extent_is_known);
void virtual_mappings_drop_last(struct virtual_mappings *mappings);
/* Whether the two selections and the names go together, as H5Pset_virtual demands. */
int virtual_mapping_check(const struct virtual_mapping *mapping);

int virtual_mappings_copy(const struct virtual_mappings *mappings, struct virtual_mappings *out);
void virtual_mappings_release(struct virtual_mappings *mappings);

/* The name of one block's source, which the caller frees. */
char *virtual_name_expand(const char *name, hsize_t block);

#endif
