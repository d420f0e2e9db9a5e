/* Appending to a dataset, and the old names of the direct chunk transfers. */
#include "hl/support.h"

/* Runs the access list's callback and flushes, if the dataset has just grown past one of its boundaries. */
static int
flush_at_boundary(hid_t dataset, int rank, hsize_t *dims, unsigned axis, hsize_t old_length)
{
    AUTO_ID hid_t dapl = H5Dget_access_plist(dataset);
    hsize_t boundaries[H5S_MAX_RANK] = {0};
    H5D_append_cb_t callback = NULL;
    void *data = NULL;
    TRY(H5Pget_append_flush(dapl, (unsigned)rank, boundaries, &callback, &data));
    if (!boundaries[axis] || dims[axis] / boundaries[axis] == old_length / boundaries[axis])
        return 0;
    REQUIRE(!callback || callback(dataset, dims, data) >= 0, "the append callback failed");
    return H5Dflush(dataset);
}

herr_t
H5DOappend(hid_t dset_id, hid_t dxpl_id, unsigned axis, size_t extension, hid_t memtype, const void *buf)
{
    hsize_t dims[H5S_MAX_RANK], start[H5S_MAX_RANK] = {0}, count[H5S_MAX_RANK];
    int rank = hl_dataset_dims(dset_id, dims);
    TRY(rank);
    REQUIRE(axis < (unsigned)rank, "the dataset has no dimension %u", axis);
    REQUIRE(dims[axis] + extension >= dims[axis], "the dataset would be too long");
    memcpy(count, dims, (size_t)rank * sizeof *dims);
    start[axis] = dims[axis];
    count[axis] = extension;
    dims[axis] += extension;
    TRY(H5Dset_extent(dset_id, dims));
    AUTO_ID hid_t space = H5Dget_space(dset_id), memory = H5Screate_simple(rank, count, NULL);
    TRY(H5Sselect_hyperslab(space, H5S_SELECT_SET, start, NULL, count, NULL));
    TRY(H5Dwrite(dset_id, memtype, memory, space, dxpl_id, buf));
    return flush_at_boundary(dset_id, rank, dims, axis, start[axis]);
}

herr_t
H5DOwrite_chunk(hid_t dset_id, hid_t dxpl_id, uint32_t filters, const hsize_t *offset, size_t data_size,
                const void *buf)
{
    return H5Dwrite_chunk(dset_id, dxpl_id, filters, offset, data_size, buf);
}

herr_t
H5DOread_chunk(hid_t dset_id, hid_t dxpl_id, const hsize_t *offset, uint32_t *filters, void *buf)
{
    return H5Dread_chunk(dset_id, dxpl_id, offset, filters, buf);
}
