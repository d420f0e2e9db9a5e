/* Dataset transfer lists, and the queries about what the last transfer did. */
#include "api/properties.h"
#include "plist/dxpl.h"
#include "space/hyperslab.h"
#include "space/selection.h"

herr_t
H5Pset_buffer(hid_t plist_id, size_t size, void *tconv, void *bkg)
{
    API_ENTER(-1);
    H5TRACE4("e", "iz*x*x", plist_id, size, tconv, bkg);
    REQUIRE(size, BADVALUE, "buffer size must not be zero");
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->buffer_nbytes = size;
    dxpl->conversion_buffer = tconv;
    dxpl->background_buffer = bkg;
    API_RETURN(0);
}

size_t
H5Pget_buffer(hid_t plist_id, void **tconv, void **bkg)
{
    API_ENTER(0);
    H5TRACE3("z", "i**x**x", plist_id, tconv, bkg);
    const struct dxpl *dxpl = plist_own_settings(plist_id, PLIST_DATASET_XFER);
    if (!dxpl)
        return 0;
    GIVE(tconv, dxpl->conversion_buffer);
    GIVE(bkg, dxpl->background_buffer);
    API_RETURN(dxpl->buffer_nbytes);
}

herr_t
H5Pset_preserve(hid_t plist_id, hbool_t status)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", plist_id, status);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->background = status ? H5T_BKG_YES : H5T_BKG_NO;
    API_RETURN(0);
}

int
H5Pget_preserve(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", plist_id);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    API_RETURN(dxpl->background != H5T_BKG_NO);
}

herr_t
H5Pset_edc_check(hid_t plist_id, H5Z_EDC_t check)
{
    API_ENTER(-1);
    H5TRACE2("e", "iZe", plist_id, check);
    REQUIRE(check == H5Z_ENABLE_EDC || check == H5Z_DISABLE_EDC, BADVALUE, "not a valid error detection setting");
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->checksums = check;
    API_RETURN(0);
}

H5Z_EDC_t
H5Pget_edc_check(hid_t plist_id)
{
    API_ENTER(H5Z_ERROR_EDC);
    H5TRACE1("Ze", "i", plist_id);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    API_RETURN(dxpl->checksums);
}

herr_t
H5Pset_filter_callback(hid_t plist_id, H5Z_filter_func_t func, void *op_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "iZF*x", plist_id, func, op_data);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->filter_callback = (struct filter_callback){func, op_data};
    API_RETURN(0);
}

herr_t
H5Pset_type_conv_cb(hid_t dxpl_id, H5T_conv_except_func_t op, void *operate_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "iTE*x", dxpl_id, op, operate_data);
    SETTINGS(dxpl, dxpl_id, DATASET_XFER);
    dxpl->exception_callback = (struct exception_callback){op, operate_data};
    API_RETURN(0);
}

herr_t
H5Pget_type_conv_cb(hid_t dxpl_id, H5T_conv_except_func_t *op, void **operate_data)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*TE**x", dxpl_id, op, operate_data);
    SETTINGS(dxpl, dxpl_id, DATASET_XFER);
    GIVE(op, dxpl->exception_callback.function);
    GIVE(operate_data, dxpl->exception_callback.data);
    API_RETURN(0);
}

herr_t
H5Pset_btree_ratios(hid_t plist_id, double left, double middle, double right)
{
    API_ENTER(-1);
    H5TRACE4("e", "iddd", plist_id, left, middle, right);
    const double ratios[] = {left, middle, right};
    for (size_t i = 0; i < COUNT_OF(ratios); i++)
        REQUIRE(ratios[i] >= 0 && ratios[i] <= 1, BADVALUE, "a split ratio must lie between 0 and 1");
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    memcpy(dxpl->split_ratios, ratios, sizeof ratios);
    API_RETURN(0);
}

herr_t
H5Pget_btree_ratios(hid_t plist_id, double *left, double *middle, double *right)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*d*d*d", plist_id, left, middle, right);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(left, dxpl->split_ratios[0]);
    GIVE(middle, dxpl->split_ratios[1]);
    GIVE(right, dxpl->split_ratios[2]);
    API_RETURN(0);
}

herr_t
H5Pset_vlen_mem_manager(hid_t plist_id, H5MM_allocate_t alloc_func, void *alloc_info, H5MM_free_t free_func,
                        void *free_info)
{
    API_ENTER(-1);
    H5TRACE5("e", "iMa*xMf*x", plist_id, alloc_func, alloc_info, free_func, free_info);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->allocate = alloc_func;
    dxpl->allocate_data = alloc_info;
    dxpl->free = free_func;
    dxpl->free_data = free_info;
    API_RETURN(0);
}

herr_t
H5Pget_vlen_mem_manager(hid_t plist_id, H5MM_allocate_t *alloc_func, void **alloc_info, H5MM_free_t *free_func,
                        void **free_info)
{
    API_ENTER(-1);
    H5TRACE5("e", "i*Ma**x*Mf**x", plist_id, alloc_func, alloc_info, free_func, free_info);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(alloc_func, dxpl->allocate);
    GIVE(alloc_info, dxpl->allocate_data);
    GIVE(free_func, dxpl->free);
    GIVE(free_info, dxpl->free_data);
    API_RETURN(0);
}

herr_t
H5Pset_hyper_vector_size(hid_t plist_id, size_t size)
{
    API_ENTER(-1);
    H5TRACE2("e", "iz", plist_id, size);
    REQUIRE(size, BADVALUE, "vector size too small");
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->vector_size = size;
    API_RETURN(0);
}

herr_t
H5Pget_hyper_vector_size(hid_t fapl_id, size_t *size)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", fapl_id, size);
    SETTINGS(dxpl, fapl_id, DATASET_XFER);
    GIVE(size, dxpl->vector_size);
    API_RETURN(0);
}

herr_t
H5Pset_data_transform(hid_t plist_id, const char *expression)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*s", plist_id, expression);
    REQUIRE(expression, BADVALUE, "expression cannot be NULL");
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    struct transform *transform = transform_parse(expression);
    if (!transform)
        return FAIL(PLIST, NOSPACE, "cannot set the data transform");
    transform_destroy(dxpl->transform);
    dxpl->transform = transform;
    API_RETURN(0);
}

ssize_t
H5Pget_data_transform(hid_t plist_id, char *expression, size_t size)
{
    API_ENTER(-1);
    H5TRACE3("Zs", "ixz", plist_id, expression, size);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    if (!dxpl->transform)
        return FAIL(PLIST, BADVALUE, "data transform has not been set");
    API_RETURN(text_give(transform_text(dxpl->transform), expression, size));
}

/* Only the selection counts, since a transfer gives it the dataset's extent. */
static int
init_vast_space(struct space *space, unsigned rank)
{
    hsize_t dims[H5S_MAX_RANK];
    for (unsigned i = 0; i < rank; i++)
        dims[i] = (hsize_t)1 << 62 / rank;
    return space_init(space, rank, dims, NULL);
}

herr_t
H5Pset_dataset_io_hyperslab_selection(hid_t plist_id, unsigned rank, H5S_seloper_t op, const hsize_t start[],
                                      const hsize_t stride[], const hsize_t count[], const hsize_t block[])
{
    API_ENTER(-1);
    H5TRACE7("e", "iIuSs*h*h*h*h", plist_id, rank, op, start, stride, count, block);
    REQUIRE(rank > 0 && rank <= H5S_MAX_RANK, BADVALUE, "invalid rank value: %u", rank);
    REQUIRE(op > H5S_SELECT_NOOP && op < H5S_SELECT_INVALID, UNSUPPORTED, "invalid selection operation");
    REQUIRE(start && count, BADVALUE, "start and count cannot be NULL");
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    LOCAL_SPACE(space);
    if (dxpl->selection && op != H5S_SELECT_SET) {
        REQUIRE(dxpl->selection->rank == rank, BADVALUE, "different rank for previous and new selections");
        TRY(space_init_copy(&space, dxpl->selection));
    } else {
        TRY(init_vast_space(&space, rank));
    }
    TRY(selection_add_hyperslab(&space, op, start, stride, count, block));
    TRY(hyperslab_settle(&space));
    struct space *selection = space_copy(&space);
    TRY_POINTER(selection);
    space_destroy(dxpl->selection);
    dxpl->selection = selection;
    API_RETURN(0);
}

herr_t
H5Pset_selection_io(hid_t plist_id, H5D_selection_io_mode_t selection_io_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDC", plist_id, selection_io_mode);
    REQUIRE_OWN_LIST(plist_id, PLIST);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->selection_io = selection_io_mode;
    API_RETURN(0);
}

herr_t
H5Pget_selection_io(hid_t plist_id, H5D_selection_io_mode_t *selection_io_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*DC", plist_id, selection_io_mode);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(selection_io_mode, dxpl->selection_io);
    API_RETURN(0);
}

herr_t
H5Pset_modify_write_buf(hid_t plist_id, hbool_t modify_write_buf)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", plist_id, modify_write_buf);
    REQUIRE_OWN_LIST(plist_id, PLIST);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    dxpl->may_modify_write_buffer = modify_write_buf;
    API_RETURN(0);
}

herr_t
H5Pget_modify_write_buf(hid_t plist_id, hbool_t *modify_write_buf)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", plist_id, modify_write_buf);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(modify_write_buf, dxpl->may_modify_write_buffer);
    API_RETURN(0);
}

herr_t
H5Pget_actual_selection_io_mode(hid_t plist_id, uint32_t *actual_selection_io_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, actual_selection_io_mode);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(actual_selection_io_mode, dxpl->report.selection_io_mode);
    API_RETURN(0);
}

herr_t
H5Pget_no_selection_io_cause(hid_t plist_id, uint32_t *no_selection_io_cause)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, no_selection_io_cause);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(no_selection_io_cause, dxpl->report.no_selection_io_cause);
    API_RETURN(0);
}

#ifdef H5_HAVE_PARALLEL

herr_t
H5Pget_mpio_actual_io_mode(hid_t plist_id, H5D_mpio_actual_io_mode_t *actual_io_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Di", plist_id, actual_io_mode);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(actual_io_mode, dxpl->report.io_mode);
    API_RETURN(0);
}

herr_t
H5Pget_mpio_actual_chunk_opt_mode(hid_t plist_id, H5D_mpio_actual_chunk_opt_mode_t *actual_chunk_opt_mode)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Do", plist_id, actual_chunk_opt_mode);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(actual_chunk_opt_mode, dxpl->report.chunk_mode);
    API_RETURN(0);
}

herr_t
H5Pget_mpio_no_collective_cause(hid_t plist_id, uint32_t *local_no_collective_cause,
                                uint32_t *global_no_collective_cause)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*Iu*Iu", plist_id, local_no_collective_cause, global_no_collective_cause);
    SETTINGS(dxpl, plist_id, DATASET_XFER);
    GIVE(local_no_collective_cause, dxpl->report.local_cause);
    GIVE(global_no_collective_cause, dxpl->report.global_cause);
    API_RETURN(0);
}

#endif
