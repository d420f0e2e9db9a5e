/*
 * Telling the file system of large writes before they are made. ext4 fills the page cache a third faster where the
 * blocks exist already; on other file systems asking can be slow, so they are left alone. It is only ever a hint: it
 * changes neither the file's bytes nor its size, and cannot fail.
 */
#ifndef DRIVER_RESERVATION_H
#define DRIVER_RESERVATION_H

#include "driver/extent.h"

struct reservation {
    int descriptor;     /* negative where reserving does not pay */
    haddr_t start, end; /* the latest range */
};

/* Borrows the descriptor. */
struct reservation reservation_on(int descriptor);
/* For a driver that has no descriptor of the file; reservation_close closes the one that this opens. */
struct reservation reservation_open(const char *name);
void reservation_close(struct reservation *reservation);

/* Any thread may call these for bytes within the latest range. */
void reservation_add(struct reservation *reservation, haddr_t addr, size_t nbytes);
void reservation_add_extents(struct reservation *reservation, haddr_t base, const struct extent *extents, size_t count);

#endif
