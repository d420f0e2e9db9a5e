/*
 * Making a change to a structure all or nothing. There is no undo: a change that fails halfway keeps the store from
 * committing, and the last commit stands.
 */
#ifndef FORMAT_WHOLE_H
#define FORMAT_WHOLE_H

#include "format/container.h"

/* Yields the status of a change, and poisons the store if it failed halfway. */
#define WHOLE(container, change)                     \
    __extension__({                                  \
        struct store *guarded_ = (container)->store; \
        uint64_t mark_ = store_mark(guarded_);       \
        store_guard(guarded_, mark_, (change));      \
    })

#endif
