/*
 * The MPI-IO driver. It takes its communicator and hints from the access list. Opening, closing and resizing are
 * collective; a plain read or write is independent.
 */
#ifndef DRIVER_MPIO_H
#define DRIVER_MPIO_H

#include "driver/driver.h"

#ifdef H5_HAVE_PARALLEL
extern const H5FD_class_t mpio_class;
extern const struct driver_extras mpio_extras;

/* Collective. */
int mpio_set_atomicity(H5FD_t *file, bool is_atomic);
bool mpio_is_atomic(const H5FD_t *file);
/* The hints that MPI-IO is using, over those that the user gave. The caller frees them. */
int mpio_get_hints(H5FD_t *file, MPI_Info *out);
#endif

#endif
