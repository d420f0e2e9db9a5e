/* A range of a file and the memory that it is read into or written from. */
#ifndef DRIVER_EXTENT_H
#define DRIVER_EXTENT_H

#include "hdf5.h"

struct extent {
    haddr_t addr;
    size_t nbytes;
    void *memory;
};

#endif
