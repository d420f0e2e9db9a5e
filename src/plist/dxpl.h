/*
 * Dataset transfer lists: how values are converted and moved, and the report of the last transfer. The report is the
 * one part of any list that the library writes by itself.
 */
#ifndef PLIST_DXPL_H
#define PLIST_DXPL_H

#include "filter/pipeline.h"
#include "plist/plist.h"
#include "space/space.h"
#include "type/conversion.h"
#include "type/transform.h"

/* What the last transfer through a list really did, as the five queries return it. */
struct transfer_report {
    H5D_mpio_actual_io_mode_t io_mode;
    H5D_mpio_actual_chunk_opt_mode_t chunk_mode;
    uint32_t local_cause, global_cause;
    uint32_t selection_io_mode, no_selection_io_cause;
};

struct dxpl {
    size_t buffer_nbytes;
    H5FD_mpio_xfer_t transfer_mode;
    H5FD_mpio_collective_opt_t collective_mode;
    H5FD_mpio_chunk_opt_t chunk_mode;
    unsigned link_chunk_threshold, multi_chunk_percent;
    H5D_selection_io_mode_t selection_io;
    struct transform *transform; /* NULL for none */
    struct space *selection;     /* what H5S_PLIST stands for, or NULL */
    struct transfer_report report;
    H5Z_EDC_t checksums;
    struct filter_callback {
        H5Z_filter_func_t function;
        void *data;
    } filter_callback;
    struct exception_callback {
        H5T_conv_except_func_t function;
        void *data;
    } exception_callback;
    H5MM_allocate_t allocate; /* for variable-length values; NULL means malloc and free */
    H5MM_free_t free;
    void *allocate_data, *free_data;
    bool may_modify_write_buffer;
    /* Kept and returned only. */
    void *conversion_buffer, *background_buffer;
    H5T_bkg_t background;
    double split_ratios[3];
    size_t vector_size;
};

/* H5P_DEFAULT gives the default list, which must not be changed. NULL, with an error pushed, for any other class. */
static inline struct dxpl *
dxpl_from_id(hid_t id)
{
    return plist_settings(id, PLIST_DATASET_XFER);
}

/* The list's settings in the forms that the value libraries take. */
struct conversion_context dxpl_conversion_context(const struct dxpl *dxpl, hid_t dxpl_id);
struct filter_options dxpl_filter_options(const struct dxpl *dxpl);

#endif
