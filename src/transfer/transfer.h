/*
 * Reading and writing the values of any number of datasets in one call: serial, independent or collective.
 * Every entry is checked before any byte moves. A collective call fails on all ranks or on none.
 */
#ifndef TRANSFER_TRANSFER_H
#define TRANSFER_TRANSFER_H

#include "plist/dxpl.h"
#include "trace/name_mark.h"
#include "transfer/storage.h"

enum transfer_direction {
    TRANSFER_READ,
    TRANSFER_WRITE
};

struct transfer_entry {
    struct storage *storage;
    const struct type *memory_type;
    const struct space *file_space;
    const struct space *memory_space; /* NULL: the buffer holds just the selected elements, packed */
    void *buffer;
    const struct type_file *memory_file; /* where the buffer's blobs live if its type is in file form; else NULL */
    const char *name;                    /* for messages and the trace; may be NULL */
    struct name_mark mark;               /* the recorder's, for the name; may be zero */
};

struct transfer_request {
    enum transfer_direction direction;
    const struct transfer_entry *entries;
    size_t count;
    hid_t dxpl_id;
    /* The caller has refused an argument and pushed the error. Nothing moves, but a collective call must still be
     * joined. */
    bool is_refused;
    /* Serves the entries of virtual datasets. */
    int (*expand)(enum transfer_direction direction, const struct transfer_entry *entry, hid_t dxpl_id);
};

/*
 * Follows the list's transfer mode and leaves its report in the list. Of a refused request's entries only the storage
 * is looked at. A collective request without entries joins the ranks that share this one's open files, and is over at
 * once if those are not the same for all of them.
 */
int transfer_run(const struct transfer_request *request);

/* Pushes the record that says which entry of a multi-dataset call was at fault, and yields -1. */
int transfer_blame_entry(size_t index, size_t count, const char *name);

/* For the library's own needs, such as copying: independent whatever the list says, and without a report. */
int transfer_run_alone(enum transfer_direction direction, const struct transfer_entry *entry, hid_t dxpl_id);

/* Puts the fill value into the entry's memory selection, as a read of storage that was never written does. */
int transfer_fill(const struct transfer_entry *entry, hid_t dxpl_id);

/* A file calls these after opening, before each flush, closing commit or copy, and before it is freed. Collective. */
int transfer_file_open(struct container *container);
int transfer_file_flush(struct container *container);
void transfer_file_close(struct container *container);
/* Collective. In atomic mode no rank sees part of another's transfer of unfiltered values. */
int transfer_file_set_atomic(struct container *container, bool is_atomic);

/* Frees the working memory that is kept from one transfer to the next. */
void transfer_shutdown(void);

#endif
