/* Decodes a dataspace and uses its selection. H5Sdecode is told no size, so this calls the decoder behind it. */
#include "fuzz/target.h"
#include "space/codec.h"

static void
use(hid_t space)
{
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK], offsets[16], corners[4 * H5S_MAX_RANK];
    size_t lengths[16], nsequences, nelements;
    char encoded[256];
    H5Sget_select_bounds(space, low, high);
    H5Sis_regular_hyperslab(space);
    H5Sget_select_hyper_nblocks(space);
    H5Sget_select_hyper_blocklist(space, 0, 2, corners);
    H5Sget_select_elem_pointlist(space, 0, 2, corners);
    H5Sselect_shape_same(space, space);
    if ((hsize_t)H5Sget_select_npoints(space) > 1 << 16)
        return;
    H5Sencode2(space, encoded, &(size_t){sizeof encoded}, H5P_DEFAULT);
    H5Sclose(H5Scombine_select(space, H5S_SELECT_XOR, space));
    if (H5Sselect_valid(space) > 0) {
        hid_t iterator = H5Ssel_iter_create(space, 4, 0);
        H5Ssel_iter_get_seq_list(iterator, 16, 1000, &nsequences, &nelements, offsets, lengths);
        H5Ssel_iter_close(iterator);
    }
}

static void
fuzz(const uint8_t *bytes, size_t nbytes)
{
    struct cursor in = cursor_over(bytes, nbytes, ENCODING_PLAIN);
    struct space *decoded = space_create();
    if (space_decode(&in, decoded) < 0) {
        space_destroy(decoded);
        return;
    }
    hid_t space = space_register(decoded, ID_APPLICATION);
    use(space);
    H5Sclose(space);
}
