/* Dataspaces and their extents. */
#include "api/api.h"
#include "plist/fapl.h"
#include "space/codec.h"
#include "space/selection.h"

hid_t
H5Screate(H5S_class_t type)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "Sc", type);
    if (type < H5S_SCALAR || type > H5S_NULL)
        API_RETURN(FAIL(ARGS, BADVALUE, "%d is not a class of dataspace", (int)type));
    struct space *space;
    TRY_POINTER(space = space_create());
    space->class = type;
    space->nelements = space->nselected = type == H5S_SCALAR;
    API_RETURN(space_register(space, ID_APPLICATION));
}

static int
init_simple(struct space *space, int rank, const hsize_t *dims, const hsize_t *max_dims)
{
    if (rank < 0)
        return FAIL(ARGS, BADVALUE, "the rank cannot be negative");
    if (rank && !dims)
        return FAIL(ARGS, BADVALUE, "no dimensions are given");
    return space_init(space, (unsigned)rank, dims, max_dims);
}

hid_t
H5Screate_simple(int rank, const hsize_t dims[/*rank*/], const hsize_t maxdims[/*rank*/])
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE3("i", "Is*[a0]h*[a0]h", rank, dims, maxdims);
    struct space *space = space_create();
    if (space && init_simple(space, rank, dims, maxdims) < 0)
        space_destroy(TAKE(space));
    API_RETURN(space_register(space, ID_APPLICATION));
}

hid_t
H5Scopy(hid_t space_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "i", space_id);
    const struct space *space;
    TRY_POINTER(space = space_from_id(space_id));
    API_RETURN(space_register(space_copy(space), ID_APPLICATION));
}

herr_t
H5Sclose(hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", space_id);
    TRY_POINTER(space_from_id_unsettled(space_id));
    TRY(id_release(space_id, ID_APPLICATION));
    API_RETURN(0);
}

herr_t
H5Sset_extent_simple(hid_t space_id, int rank, const hsize_t dims[/*rank*/], const hsize_t max[/*rank*/])
{
    API_ENTER(-1);
    H5TRACE4("e", "iIs*[a1]h*[a1]h", space_id, rank, dims, max);
    struct space *space;
    TRY_POINTER(space = space_from_id(space_id));
    LOCAL_SPACE(extent);
    TRY(init_simple(&extent, rank, dims, max));
    space_set_extent(space, &extent);
    selection_set_offset(space, NULL);
    API_RETURN(0);
}

herr_t
H5Sset_extent_none(hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", space_id);
    struct space *space;
    TRY_POINTER(space = space_from_id(space_id));
    LOCAL_SPACE(extent);
    space_set_extent(space, &extent);
    API_RETURN(0);
}

herr_t
H5Sextent_copy(hid_t dst_id, hid_t src_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "ii", dst_id, src_id);
    struct space *target, *source;
    TRY_POINTER(target = space_from_id(dst_id));
    TRY_POINTER(source = space_from_id_unsettled(src_id));
    space_set_extent(target, source);
    API_RETURN(0);
}

htri_t
H5Sextent_equal(hid_t space1_id, hid_t space2_id)
{
    API_ENTER(-1);
    H5TRACE2("t", "ii", space1_id, space2_id);
    const struct space *a, *b;
    TRY_POINTER(a = space_from_id_unsettled(space1_id));
    TRY_POINTER(b = space_from_id_unsettled(space2_id));
    API_RETURN(extent_equal(a, b));
}

htri_t
H5Sis_simple(hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", space_id);
    const struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    API_RETURN(space->class != H5S_NULL);
}

H5S_class_t
H5Sget_simple_extent_type(hid_t space_id)
{
    API_ENTER(H5S_NO_CLASS);
    H5TRACE1("Sc", "i", space_id);
    const struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    API_RETURN(space->class);
}

int
H5Sget_simple_extent_ndims(hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", space_id);
    const struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    API_RETURN((int)space->rank);
}

hssize_t
H5Sget_simple_extent_npoints(hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE1("Hs", "i", space_id);
    const struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    API_RETURN(space_public_count(space->nelements));
}

int
H5Sget_simple_extent_dims(hid_t space_id, hsize_t dims[] /*out*/, hsize_t maxdims[] /*out*/)
{
    API_ENTER(-1);
    H5TRACE3("Is", "ixx", space_id, dims, maxdims);
    const struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    for (unsigned d = 0; d < space->rank; d++) {
        if (dims)
            dims[d] = space->dims[d];
        if (maxdims)
            maxdims[d] = space->max_dims[d];
    }
    API_RETURN((int)space->rank);
}

static int
encode(hid_t space_id, void *out, size_t *nbytes, hid_t fapl_id)
{
    const struct space *space;
    const struct fapl *fapl;
    TRY_POINTER(space = space_from_id(space_id));
    TRY_POINTER(fapl = fapl_from_id(fapl_id));
    if (!nbytes)
        return FAIL(ARGS, BADVALUE, "no place is given for the size");
    GROWING_ENCODER(bytes, ((struct encoding){8, 8, fapl->oldest_format, fapl->newest_format}));
    if (space_encode(space, &bytes) < 0)
        return FAIL(DATASPACE, CANTENCODE, "cannot encode the dataspace");
    if (out && *nbytes >= bytes.nbytes)
        memcpy(out, bytes.bytes, bytes.nbytes);
    else
        *nbytes = bytes.nbytes;
    return 0;
}

herr_t
H5Sencode1(hid_t obj_id, void *buf, size_t *nalloc)
{
    API_ENTER(-1);
    H5TRACE3("e", "i*x*z", obj_id, buf, nalloc);
    API_RETURN(encode(obj_id, buf, nalloc, H5P_DEFAULT));
}

herr_t
H5Sencode2(hid_t obj_id, void *buf, size_t *nalloc, hid_t fapl)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*x*zi", obj_id, buf, nalloc, fapl);
    API_RETURN(encode(obj_id, buf, nalloc, fapl));
}

hid_t
H5Sdecode(const void *buf)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE1("i", "*x", buf);
    if (!buf)
        API_RETURN(FAIL(ARGS, BADVALUE, "no buffer is given"));
    /* The call has no length, so the bytes must say where they end. */
    struct cursor in = cursor_over(buf, MIN(UINTPTR_MAX - (uintptr_t)buf, SIZE_MAX / 4), ENCODING_PLAIN);
    struct space *space;
    TRY_POINTER(space = space_create());
    if (space_decode(&in, space) < 0) {
        space_destroy(space);
        API_RETURN(FAIL(DATASPACE, CANTDECODE, "cannot decode the dataspace"));
    }
    API_RETURN(space_register(space, ID_APPLICATION));
}
