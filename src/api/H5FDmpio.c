/* Choosing the sec2 and MPI-IO drivers, and the MPI-IO settings of transfer lists. */
#include "api/properties.h"
#include "driver/mpio.h"
#include "driver/sec2.h"
#include "plist/dxpl.h"
#include "plist/fapl.h"

static int
choose_driver(struct fapl *fapl, const H5FD_class_t *class)
{
    hid_t driver_id;
    TRY(driver_id = driver_builtin(class));
    return fapl_set_driver(fapl, driver_id, NULL, NULL);
}

hid_t
H5FD_sec2_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, H5I_INVALID_HID);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&sec2_class));
}

herr_t
H5Pset_fapl_sec2(hid_t fapl_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", fapl_id);
    struct fapl *fapl;
    TRY_POINTER(fapl = plist_own_settings(fapl_id, PLIST_FILE_ACCESS));
    API_RETURN(choose_driver(fapl, &sec2_class));
}

#ifdef H5_HAVE_PARALLEL

hid_t
H5FD_mpio_init(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, H5I_INVALID_HID);
    H5TRACE0("i", "");
    API_RETURN(driver_builtin(&mpio_class));
}

herr_t
H5Pset_fapl_mpio(hid_t fapl_id, MPI_Comm comm, MPI_Info info)
{
    API_ENTER(-1);
    H5TRACE3("e", "iMcMi", fapl_id, comm, info);
    struct fapl *fapl;
    TRY_POINTER(fapl = plist_own_settings(fapl_id, PLIST_FILE_ACCESS));
    if (comm == MPI_COMM_NULL)
        API_RETURN(FAIL(PLIST, BADTYPE, "MPI_COMM_NULL is not a valid communicator"));
    TRY(fapl_set_mpi(fapl, comm, info));
    API_RETURN(choose_driver(fapl, &mpio_class));
}

herr_t
H5Pget_fapl_mpio(hid_t fapl_id, MPI_Comm *comm, MPI_Info *info)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Mc*Mi", fapl_id, comm, info);
    if (comm)
        *comm = MPI_COMM_NULL;
    if (info)
        *info = MPI_INFO_NULL;
    const struct fapl *fapl;
    TRY_POINTER(fapl = plist_own_settings(fapl_id, PLIST_FILE_ACCESS));
    if (fapl->driver.id != driver_builtin(&mpio_class))
        API_RETURN(FAIL(PLIST, BADVALUE, "the list's file driver is not MPI-IO"));
    API_RETURN(fapl_get_mpi(fapl, comm, info));
}

herr_t
H5Pset_dxpl_mpio(hid_t dxpl_id, H5FD_mpio_xfer_t xfer_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDt", dxpl_id, xfer_mode);
    struct dxpl *dxpl;
    TRY_POINTER(dxpl = plist_own_settings(dxpl_id, PLIST_DATASET_XFER));
    if (xfer_mode != H5FD_MPIO_INDEPENDENT && xfer_mode != H5FD_MPIO_COLLECTIVE)
        API_RETURN(FAIL(PLIST, BADVALUE, "incorrect xfer_mode"));
    dxpl->transfer_mode = xfer_mode;
    API_RETURN(0);
}

herr_t
H5Pget_dxpl_mpio(hid_t dxpl_id, H5FD_mpio_xfer_t *xfer_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Dt", dxpl_id, xfer_mode);
    const struct dxpl *dxpl;
    TRY_POINTER(dxpl = plist_own_settings(dxpl_id, PLIST_DATASET_XFER));
    if (xfer_mode)
        *xfer_mode = dxpl->transfer_mode;
    API_RETURN(0);
}

herr_t
H5Pset_dxpl_mpio_collective_opt(hid_t dxpl_id, H5FD_mpio_collective_opt_t opt_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDc", dxpl_id, opt_mode);
    REQUIRE_OWN_LIST(dxpl_id, PLIST);
    struct dxpl *dxpl;
    TRY_POINTER(dxpl = plist_own_settings(dxpl_id, PLIST_DATASET_XFER));
    dxpl->collective_mode = opt_mode;
    API_RETURN(0);
}

herr_t
H5Pset_dxpl_mpio_chunk_opt(hid_t dxpl_id, H5FD_mpio_chunk_opt_t opt_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDh", dxpl_id, opt_mode);
    REQUIRE_OWN_LIST(dxpl_id, PLIST);
    struct dxpl *dxpl;
    TRY_POINTER(dxpl = plist_own_settings(dxpl_id, PLIST_DATASET_XFER));
    dxpl->chunk_mode = opt_mode;
    API_RETURN(0);
}

herr_t
H5Pset_dxpl_mpio_chunk_opt_num(hid_t dxpl_id, unsigned num_chunk_per_proc)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", dxpl_id, num_chunk_per_proc);
    REQUIRE_OWN_LIST(dxpl_id, PLIST);
    struct dxpl *dxpl;
    TRY_POINTER(dxpl = plist_own_settings(dxpl_id, PLIST_DATASET_XFER));
    dxpl->link_chunk_threshold = num_chunk_per_proc;
    API_RETURN(0);
}

herr_t
H5Pset_dxpl_mpio_chunk_opt_ratio(hid_t dxpl_id, unsigned percent_num_proc_per_chunk)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", dxpl_id, percent_num_proc_per_chunk);
    REQUIRE_OWN_LIST(dxpl_id, PLIST);
    struct dxpl *dxpl;
    TRY_POINTER(dxpl = plist_own_settings(dxpl_id, PLIST_DATASET_XFER));
    dxpl->multi_chunk_percent = percent_num_proc_per_chunk;
    API_RETURN(0);
}

#endif
