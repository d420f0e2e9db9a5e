/*
 * Link counts, and the deletion of objects that have neither links nor handles.
 *
 * Counting only marks an object. Deleting happens at the end of a change, from a list rather than by recursion. Under
 * MPI-IO the ranks agree there on what is still open, and closing a handle, which one rank may do alone, frees nothing.
 */
#ifndef OBJECT_LIFETIME_H
#define OBJECT_LIFETIME_H

#include "object/object.h"

int lifetime_links(struct shared_file *shared, haddr_t addr, unsigned *out);
/* change is +1 or -1. Does not settle. */
int lifetime_adjust(struct shared_file *shared, haddr_t addr, int change);
/* For a new header that no link leads to yet. The end of the change deletes it, unless it is linked or open by then. */
int lifetime_mark_unlinked(struct shared_file *shared, haddr_t addr);
bool lifetime_is_unlinked(const struct shared_file *shared, haddr_t addr);

/* Ends an operation that may have changed the file: deletes what is due. Returns status, unless that fails. */
int lifetime_end_change(struct file *file, int status);
/* Passes over a failure in the midst of deleting, unless the store is poisoned or, for lack of memory, is so now. */
int lifetime_forgive(struct file *file, size_t depth);
/* Call when the last handle or attribute of an object has closed. */
int lifetime_closed(struct file *file, haddr_t addr);
/* Deletes all that has waited for its handles to close. Collective under MPI-IO. */
int lifetime_catch_up(struct file *file);

#endif
