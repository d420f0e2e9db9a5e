/* The MPI-IO driver and its transfer settings. */
#ifndef H5FDmpio_H
#define H5FDmpio_H

#include "H5FDmpi.h"
#include "H5FDpublic.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef H5_HAVE_PARALLEL
#define H5FD_MPIO (H5FDperform_init(H5FD_mpio_init))

H5_DLLVAR hbool_t H5FD_mpi_opt_types_g;

/* Use H5FD_MPIO instead. The ID stays the library's. */
H5_DLL hid_t H5FD_mpio_init(void);

/*
 * Has the ranks of comm open a file together, with info as MPI-IO's hints. Collective on comm, because both calls make
 * duplicates; the caller frees those that it gets back.
 */
H5_DLL herr_t H5Pset_fapl_mpio(hid_t fapl_id, MPI_Comm comm, MPI_Info info);
H5_DLL herr_t H5Pget_fapl_mpio(hid_t fapl_id, MPI_Comm *comm, MPI_Info *info);

/* Whether transfers with this list are collective; by default they are not. All ranks of a call must agree. */
H5_DLL herr_t H5Pset_dxpl_mpio(hid_t dxpl_id, H5FD_mpio_xfer_t xfer_mode);
H5_DLL herr_t H5Pget_dxpl_mpio(hid_t dxpl_id, H5FD_mpio_xfer_t *xfer_mode);

/* H5FD_MPIO_INDIVIDUAL_IO keeps a transfer collective, but has it use MPI-IO's independent calls. */
H5_DLL herr_t H5Pset_dxpl_mpio_collective_opt(hid_t dxpl_id, H5FD_mpio_collective_opt_t opt_mode);

/*
 * Choose between link-chunk and multi-chunk, outright or by thresholds; see docs/multi-dataset.md. They count only with
 * selection I/O off.
 */
H5_DLL herr_t H5Pset_dxpl_mpio_chunk_opt(hid_t dxpl_id, H5FD_mpio_chunk_opt_t opt_mode);
H5_DLL herr_t H5Pset_dxpl_mpio_chunk_opt_num(hid_t dxpl_id, unsigned num_chunk_per_proc);
H5_DLL herr_t H5Pset_dxpl_mpio_chunk_opt_ratio(hid_t dxpl_id, unsigned percent_num_proc_per_chunk);
#else
#define H5FD_MPIO (H5I_INVALID_HID)
#endif

#ifdef __cplusplus
}
#endif

#endif
