/*
 * What the two files of the MPI-IO driver share: mpio.c is the driver's table, and mpio_move.c moves the bytes. Between
 * requests the view is always that of the whole file.
 */
#ifndef DRIVER_MPIO_FILE_H
#define DRIVER_MPIO_FILE_H

#include "driver/driver.h"
#include "driver/reservation.h"

#ifdef H5_HAVE_PARALLEL

struct mpio {
    H5FD_t public;
    MPI_File handle;
    MPI_Info hints;
    struct comm *comm;
    char *name;
    struct reservation reservation;
    haddr_t eoa;
    haddr_t least_size, common_size; /* what the file has reached, as far as this rank knows and as all do */
    bool is_atomic;
};

/* Turns a failure of MPI into an error with the file's name, and errno where MPI tells it. */
int mpio_check(int result, const char *name, const char *what);
int mpio_get_size(H5FD_t *public, haddr_t *out);
/* Bytes past the end of the file read as zeros. If collective, every rank calls it, with extents or without. */
int mpio_move(struct mpio *file, bool is_write, haddr_t base, const struct extent *extents, size_t count,
              bool collective);

#endif

#endif
