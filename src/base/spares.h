/*
 * Freed structs of one size, kept for the next of their kind. Programs open and close handles in tight loops, where
 * malloc and free would take a tenth of the time. All of this needs the library lock.
 */
#ifndef BASE_SPARES_H
#define BASE_SPARES_H

#include "base/base.h"

/* Zero-initialise it, in static memory. */
struct spares {
    size_t count, capacity;
    struct spares *next;
    void *items[32];
};

/* Uninitialised memory, as from memory_allocate. */
static inline void *
spares_take(struct spares *spares, size_t nbytes)
{
    return LIKELY(spares->count) ? spares->items[--spares->count] : memory_allocate(1, nbytes);
}

void spares_give_slowly(struct spares *spares, void *item);

/* In place of free, for an item that is not NULL. */
static inline void
spares_give(struct spares *spares, void *item)
{
    if (LIKELY(spares->count < spares->capacity))
        spares->items[spares->count++] = item;
    else
        spares_give_slowly(spares, item);
}

/* Frees all spares of all kinds. */
void spares_shutdown(void);

#endif
