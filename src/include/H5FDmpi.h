/* Transfer modes and thresholds of collective I/O. */
#ifndef H5FDmpi_H
#define H5FDmpi_H

#include "H5public.h"

#ifdef __cplusplus
extern "C" {
#endif

#define H5D_ONE_LINK_CHUNK_IO_THRESHOLD  0
#define H5D_MULTI_CHUNK_IO_COL_THRESHOLD 60

typedef enum H5FD_mpio_xfer_t {
    H5FD_MPIO_INDEPENDENT = 0,
    H5FD_MPIO_COLLECTIVE,
} H5FD_mpio_xfer_t;

typedef enum H5FD_mpio_chunk_opt_t {
    H5FD_MPIO_CHUNK_DEFAULT = 0,
    H5FD_MPIO_CHUNK_ONE_IO,
    H5FD_MPIO_CHUNK_MULTI_IO,
} H5FD_mpio_chunk_opt_t;

typedef enum H5FD_mpio_collective_opt_t {
    H5FD_MPIO_COLLECTIVE_IO = 0,
    H5FD_MPIO_INDIVIDUAL_IO,
} H5FD_mpio_collective_opt_t;

#ifdef __cplusplus
}
#endif

#include "H5FDmpio.h"

#endif
