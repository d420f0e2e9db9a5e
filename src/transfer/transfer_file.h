/*
 * What transfers keep for each open MPI-IO file, and the list of those files. The list has the same order on every
 * rank, which is what lets a call name several files.
 */
#ifndef TRANSFER_TRANSFER_FILE_H
#define TRANSFER_TRANSFER_FILE_H

#include "base/comm_lock.h"
#include "base/map.h"
#include "base/sort.h"
#include "transfer/storage.h"

struct transfer_file {
    struct container *container;
    struct transfer_file *next;
    struct map storages;      /* header -> struct storage, of the datasets that this rank has open */
    struct map patches;       /* header -> struct compact_patch */
    struct comm_lock *atomic; /* held throughout each transfer; NULL unless several ranks are in atomic mode */
};

/* Oldest first, which is the same order on every rank. */
extern struct transfer_file *transfer_files;

/*
 * Collective. Calls visit on every rank, in the order of addresses, once for each dataset whose header any rank has
 * among its keys. It sorts those. status says whether this rank could make its list.
 */
int transfer_file_walk(struct container *container, struct keyed *headers, size_t count, int status,
                       int (*visit)(struct container *container, haddr_t header));

/*
 * The storage of a dataset that other ranks have open and this one may not. If it is not open, only the layout, the
 * extent and the chunk index are filled in. Give it back with storage_return.
 */
struct storage *storage_borrow(struct container *container, haddr_t header);
void storage_return(struct storage *storage);

#endif
