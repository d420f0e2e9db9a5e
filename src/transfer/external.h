/* Contiguous values that lie in a list of other files, end to end. At most one of them is open at a time. */
#ifndef TRANSFER_EXTERNAL_H
#define TRANSFER_EXTERNAL_H

#include "transfer/batch.h"

/* The one file that is kept open between requests. Zero-initialise it. */
struct external_cursor {
    const struct external_file *file;
    char *path;
    int descriptor;
};

/* Moves the pieces at once. The frame's address counts from the start of the values. */
int external_move(struct external_cursor *cursor, const struct storage *storage, enum transfer_direction direction,
                  const struct piece_frame *frame, const struct piece *pieces, size_t count);

/* Closes the file; a failure to do so may mean lost data. */
int external_finish(struct external_cursor *cursor);

#endif
