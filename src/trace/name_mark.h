/* What an open object keeps so that the recorder need not look at its names again. */
#ifndef TRACE_NAME_MARK_H
#define TRACE_NAME_MARK_H

#include <stdbool.h>
#include <stdint.h>

/* The slots that hold the names in one thread's trace. Zero-initialise it, and again whenever a name changes. */
struct name_mark {
    uint32_t generation;
    uint16_t file, object;
};

/* Whether the object's name lies that many slots after the other's. */
static inline bool
name_mark_follows(struct name_mark mark, struct name_mark other, unsigned distance)
{
    return mark.generation == other.generation && mark.file == other.file && mark.object == other.object + distance;
}

#endif
