/*
 * Drivers other than MPI-IO whose files are shared by ranks: those with H5FD_FEAT_HAS_MPI, which name their
 * communicator through ctl. They get the extras that make the store parallel, built on their plain, independent calls.
 */
#ifndef DRIVER_FOREIGN_MPI_H
#define DRIVER_FOREIGN_MPI_H

#include "driver/driver.h"

extern const struct driver_extras foreign_mpi_extras;

/* Collective, just after the file has opened and just after it has closed. The second accepts any file. */
int foreign_mpi_attach(H5FD_t *file);
void foreign_mpi_detach(unsigned long file_number);

#endif
