/* Finding a committed datatype in the target of a copy that can stand for one of the source: equal, attributes too. */
#ifndef OBJECT_MERGE_H
#define OBJECT_MERGE_H

#include "object/visit.h"
#include "plist/ocpypl.h"

/* Set the first two fields and zero the rest. */
struct merge {
    struct file *target;
    hid_t options_id;
    bool has_searched_paths, has_searched_file;
    struct object_map known;
    VECTOR(struct candidate {
        struct location model; /* what to compare with: the type itself, or the original of an unfinished copy */
        struct type *type;     /* in memory form */
        haddr_t addr;
    }) candidates;
};

/* *out is HADDR_UNDEF if there is none. */
int merge_find(struct merge *merge, const struct location *source, haddr_t *out);
/* Adds the copy that has just been made of a type. */
int merge_offer(struct merge *merge, const struct location *source, haddr_t addr);
void merge_release(struct merge *merge);

#endif
