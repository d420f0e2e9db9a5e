/* Selections: making them, asking about them and iterating over them. */
#include "api/api.h"
#include "space/hyperslab.h"
#include "space/iterator.h"
#include "space/outline.h"
#include "space/selection.h"

static int
need(const void *pointer, const char *name)
{
    return pointer ? 0 : FAIL(ARGS, BADVALUE, "%s is NULL", name);
}

#define NEED(pointer) TRY(need(pointer, #pointer))

static struct space *
hyperslab_from_id(hid_t id)
{
    struct space *space = space_from_id(id);
    return !space || hyperslab_is_selected(space) ? space : FAIL_NULL(ARGS, BADTYPE, "not a hyperslab selection");
}

static const struct space *
finite_hyperslab_from_id(hid_t id)
{
    const struct space *space = hyperslab_from_id(id);
    return space && space->is_unlimited ? FAIL_NULL(DATASPACE, UNSUPPORTED, "an unlimited selection has no last block")
                                        : space;
}

static const struct space *
points_from_id(hid_t id)
{
    const struct space *space = space_from_id(id);
    return !space || space->kind == SELECTION_POINTS ? space : FAIL_NULL(ARGS, BADTYPE, "not a point selection");
}

/* Registers a space that has just been worked on, or destroys it if that failed. */
static hid_t
register_result(struct space *space, int status)
{
    if (status < 0)
        space_destroy(TAKE(space));
    return space_register(space, ID_APPLICATION);
}

herr_t
H5Sselect_all(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", spaceid);
    struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(spaceid));
    selection_set_all(space);
    API_RETURN(0);
}

herr_t
H5Sselect_none(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", spaceid);
    struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(spaceid));
    selection_set_none(space);
    API_RETURN(0);
}

herr_t
H5Sselect_elements(hid_t space_id, H5S_seloper_t op, size_t num_elem, const hsize_t *coord)
{
    API_ENTER(-1);
    H5TRACE4("e", "iSsz*h", space_id, op, num_elem, coord);
    struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    API_RETURN(selection_add_points(space, op, num_elem, coord));
}

static int
select_hyperslab(struct space *space, H5S_seloper_t op, const hsize_t *start, const hsize_t *stride,
                 const hsize_t *count, const hsize_t *block)
{
    if (LIKELY(selection_add_hyperslab(space, op, start, stride, count, block) == 0))
        return 0;
    bool has_arguments =
        space->class == H5S_SIMPLE && start && count && op >= H5S_SELECT_SET && op < H5S_SELECT_INVALID;
    for (unsigned d = 0; stride && d < space->rank; d++)
        has_arguments &= stride[d] != 0;
    return has_arguments ? FAIL(DATASPACE, CANTINIT, "cannot select the hyperslab") : -1;
}

herr_t
H5Sselect_hyperslab(hid_t space_id, H5S_seloper_t op, const hsize_t start[/*space_id*/],
                    const hsize_t stride[/*space_id*/], const hsize_t count[/*space_id*/],
                    const hsize_t block[/*space_id*/])
{
    API_ENTER(-1);
    H5TRACE6("e", "iSs*[a0]h*[a0]h*[a0]h*[a0]h", space_id, op, start, stride, count, block);
    struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    API_RETURN(select_hyperslab(space, op, start, stride, count, block));
}

hid_t
H5Scombine_hyperslab(hid_t space_id, H5S_seloper_t op, const hsize_t start[/*space_id*/],
                     const hsize_t stride[/*space_id*/], const hsize_t count[/*space_id*/],
                     const hsize_t block[/*space_id*/])
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE6("i", "iSs*[a0]h*[a0]h*[a0]h*[a0]h", space_id, op, start, stride, count, block);
    struct space *space;
    TRY_POINTER(space = space_from_id(space_id));
    TRY_POINTER(space = space_copy(space));
    API_RETURN(register_result(space, select_hyperslab(space, op, start, stride, count, block)));
}

static int
check_operands(hid_t first_id, H5S_seloper_t op, hid_t second_id, struct space **first, struct space **second)
{
    TRY_POINTER(*first = space_from_id(first_id));
    TRY_POINTER(*second = space_from_id(second_id));
    if (op < H5S_SELECT_OR || op > H5S_SELECT_NOTA)
        return FAIL(ARGS, UNSUPPORTED, "%d is not an operation between selections", (int)op);
    if ((*first)->rank != (*second)->rank)
        return FAIL(ARGS, BADVALUE, "the dataspaces differ in rank");
    if (!hyperslab_is_selected(*first) || !hyperslab_is_selected(*second))
        return FAIL(ARGS, BADVALUE, "both selections must be hyperslabs");
    return 0;
}

hid_t
H5Scombine_select(hid_t space1_id, H5S_seloper_t op, hid_t space2_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE3("i", "iSsi", space1_id, op, space2_id);
    struct space *first, *second;
    TRY(check_operands(space1_id, op, space2_id, &first, &second));
    TRY_POINTER(first = space_copy(first));
    API_RETURN(register_result(first, selection_combine(first, op, second)));
}

herr_t
H5Smodify_select(hid_t space1_id, H5S_seloper_t op, hid_t space2_id)
{
    API_ENTER(-1);
    H5TRACE3("e", "iSsi", space1_id, op, space2_id);
    struct space *first, *second;
    TRY(check_operands(space1_id, op, space2_id, &first, &second));
    API_RETURN(selection_combine(first, op, second));
}

herr_t
H5Sselect_copy(hid_t dst_id, hid_t src_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "ii", dst_id, src_id);
    struct space *target, *source;
    TRY_POINTER(source = space_from_id(src_id));
    TRY_POINTER(target = space_from_id_unsettled(dst_id));
    API_RETURN(selection_copy(target, source));
}

herr_t
H5Soffset_simple(hid_t space_id, const hssize_t offset[/*space_id*/])
{
    API_ENTER(-1);
    H5TRACE2("e", "i*[a0]Hs", space_id, offset);
    struct space *space;
    TRY_POINTER(space = space_from_id_unsettled(space_id));
    if (!space->rank)
        API_RETURN(FAIL(DATASPACE, UNSUPPORTED, "a scalar or null dataspace has no offset"));
    selection_set_offset(space, offset);
    API_RETURN(0);
}

herr_t
H5Sselect_adjust(hid_t spaceid, const hssize_t offset[/*spaceid*/])
{
    API_ENTER(-1);
    H5TRACE2("e", "i*[a0]Hs", spaceid, offset);
    struct space *space;
    TRY_POINTER(space = space_from_id(spaceid));
    NEED(offset);
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK];
    hssize_t distance[H5S_MAX_RANK];
    TRY(selection_bounds(space, low, high));
    for (unsigned d = 0; d < space->rank; d++) {
        if (offset[d] > 0 && (hsize_t)offset[d] > low[d])
            API_RETURN(FAIL(ARGS, BADVALUE, "the adjustment would move the selection below zero"));
        distance[d] = (hssize_t)(0 - (hsize_t)offset[d]);
    }
    API_RETURN(selection_move(space, distance));
}

hid_t
H5Sselect_project_intersection(hid_t src_space_id, hid_t dst_space_id, hid_t src_intersect_space_id)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE3("i", "iii", src_space_id, dst_space_id, src_intersect_space_id);
    struct space *source, *target, *window, *result;
    TRY_POINTER(source = space_from_id(src_space_id));
    TRY_POINTER(target = space_from_id(dst_space_id));
    TRY_POINTER(window = space_from_id(src_intersect_space_id));
    TRY_POINTER(result = space_create());
    API_RETURN(register_result(result, selection_project(source, target, window, result)));
}

H5S_sel_type
H5Sget_select_type(hid_t spaceid)
{
    API_ENTER(H5S_SEL_ERROR);
    H5TRACE1("St", "i", spaceid);
    struct space scratch;
    const struct space *space;
    TRY_POINTER(space = outline_from_id(spaceid, &scratch));
    API_RETURN(selection_type(space));
}

hssize_t
H5Sget_select_npoints(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("Hs", "i", spaceid);
    struct space scratch;
    const struct space *space;
    TRY_POINTER(space = outline_from_id(spaceid, &scratch));
    API_RETURN(space_public_count(space->nselected));
}

htri_t
H5Sselect_valid(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", spaceid);
    struct space scratch;
    const struct space *space;
    TRY_POINTER(space = outline_from_id(spaceid, &scratch));
    API_RETURN(selection_is_valid(space));
}

herr_t
H5Sget_select_bounds(hid_t spaceid, hsize_t start[] /*out*/, hsize_t end[] /*out*/)
{
    API_ENTER(-1);
    H5TRACE3("e", "ixx", spaceid, start, end);
    struct space scratch;
    const struct space *space;
    NEED(start);
    NEED(end);
    TRY_POINTER(space = outline_from_id(spaceid, &scratch));
    if (space->kind != SELECTION_ALL)
        API_RETURN(selection_bounds(space, start, end));
    /* Even an empty extent has these bounds. */
    for (unsigned d = 0; d < space->rank; d++) {
        start[d] = 0;
        end[d] = space->dims[d] - 1;
    }
    API_RETURN(0);
}

htri_t
H5Sselect_shape_same(hid_t space1_id, hid_t space2_id)
{
    API_ENTER(-1);
    H5TRACE2("t", "ii", space1_id, space2_id);
    const struct space *a, *b;
    TRY_POINTER(a = space_from_id(space1_id));
    TRY_POINTER(b = space_from_id(space2_id));
    API_RETURN(selection_same_shape(a, b));
}

htri_t
H5Sselect_intersect_block(hid_t space_id, const hsize_t start[/*space_id*/], const hsize_t end[/*space_id*/])
{
    API_ENTER(-1);
    H5TRACE3("t", "i*[a0]h*[a0]h", space_id, start, end);
    const struct space *space;
    TRY_POINTER(space = space_from_id(space_id));
    NEED(start);
    NEED(end);
    for (unsigned d = 0; d < space->rank; d++)
        if (start[d] > end[d])
            API_RETURN(FAIL(DATASPACE, BADRANGE, "the block ends before it starts in dimension %u", d));
    API_RETURN(selection_meets_block(space, start, end));
}

hssize_t
H5Sget_select_elem_npoints(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("Hs", "i", spaceid);
    const struct space *space;
    TRY_POINTER(space = points_from_id(spaceid));
    API_RETURN((hssize_t)space->nselected);
}

herr_t
H5Sget_select_elem_pointlist(hid_t spaceid, hsize_t startpoint, hsize_t numpoints, hsize_t buf[] /*out*/)
{
    API_ENTER(-1);
    H5TRACE4("e", "ihhx", spaceid, startpoint, numpoints, buf);
    const struct space *space;
    NEED(buf);
    TRY_POINTER(space = points_from_id(spaceid));
    if (startpoint < space->nselected)
        memcpy(buf, space->points + startpoint * space->rank,
               MIN(numpoints, space->nselected - startpoint) * space->rank * sizeof *buf);
    API_RETURN(0);
}

hssize_t
H5Sget_select_hyper_nblocks(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("Hs", "i", spaceid);
    const struct space *space;
    TRY_POINTER(space = finite_hyperslab_from_id(spaceid));
    API_RETURN((hssize_t)hyperslab_count_blocks(space, true));
}

herr_t
H5Sget_select_hyper_blocklist(hid_t spaceid, hsize_t startblock, hsize_t numblocks, hsize_t buf[] /*out*/)
{
    API_ENTER(-1);
    H5TRACE4("e", "ihhx", spaceid, startblock, numblocks, buf);
    const struct space *space;
    NEED(buf);
    TRY_POINTER(space = finite_hyperslab_from_id(spaceid));
    hyperslab_list_blocks(space, true, startblock, numblocks, buf);
    API_RETURN(0);
}

htri_t
H5Sis_regular_hyperslab(hid_t spaceid)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", spaceid);
    const struct space *space;
    TRY_POINTER(space = hyperslab_from_id(spaceid));
    API_RETURN(space->kind == SELECTION_REGULAR);
}

htri_t
H5Sget_regular_hyperslab(hid_t spaceid, hsize_t start[] /*out*/, hsize_t stride[] /*out*/, hsize_t count[] /*out*/,
                         hsize_t block[] /*out*/)
{
    API_ENTER(-1);
    H5TRACE5("t", "ixxxx", spaceid, start, stride, count, block);
    const struct space *space;
    TRY_POINTER(space = hyperslab_from_id(spaceid));
    if (space->kind != SELECTION_REGULAR)
        API_RETURN(FAIL(ARGS, BADVALUE, "not a regular hyperslab selection"));
    for (unsigned d = 0; d < space->rank; d++) {
        struct axis axis = hyperslab_given_axis(space, d);
        if (start)
            start[d] = axis.start;
        if (stride)
            stride[d] = axis.stride;
        if (count)
            count[d] = axis.count;
        if (block)
            block[d] = axis.block;
    }
    API_RETURN(0);
}

static struct selection_iterator *
iterator_from_id(hid_t id)
{
    struct selection_iterator *iterator = id_object(id, H5I_SPACE_SEL_ITER);
    return iterator ? iterator : FAIL_NULL(DATASPACE, BADTYPE, "not a dataspace selection iterator");
}

hid_t
H5Ssel_iter_create(hid_t spaceid, size_t elmt_size, unsigned flags)
{
    API_ENTER(H5I_INVALID_HID);
    H5TRACE3("i", "izIu", spaceid, elmt_size, flags);
    const struct space *space;
    TRY_POINTER(space = space_from_id(spaceid));
    if (!elmt_size)
        API_RETURN(FAIL(DATASPACE, BADVALUE, "the element size is 0"));
    if (flags & ~(unsigned)(H5S_SEL_ITER_GET_SEQ_LIST_SORTED | H5S_SEL_ITER_SHARE_WITH_DATASPACE))
        API_RETURN(FAIL(DATASPACE, BADVALUE, "%#x holds unknown iterator flags", flags));
    struct selection_iterator *iterator;
    TRY_POINTER(iterator = memory_zeroed(1, sizeof *iterator));
    iterator->element_nbytes = elmt_size;
    iterator->is_sorted = flags & H5S_SEL_ITER_GET_SEQ_LIST_SORTED;
    hid_t id = selection_iterator_reset(iterator, space) < 0
                   ? H5I_INVALID_HID
                   : id_register(H5I_SPACE_SEL_ITER, iterator, ID_APPLICATION);
    if (id < 0)
        selection_iterator_destroy(iterator);
    API_RETURN(id);
}

herr_t
H5Ssel_iter_get_seq_list(hid_t sel_iter_id, size_t maxseq, size_t maxelmts, size_t *nseq /*out*/,
                         size_t *nelmts /*out*/, hsize_t *off /*out*/, size_t *len /*out*/)
{
    API_ENTER(-1);
    H5TRACE7("e", "izzxxxx", sel_iter_id, maxseq, maxelmts, nseq, nelmts, off, len);
    struct selection_iterator *iterator;
    TRY_POINTER(iterator = iterator_from_id(sel_iter_id));
    NEED(nseq);
    NEED(nelmts);
    NEED(off);
    NEED(len);
    *nseq = selection_iterator_next(iterator, maxseq, maxelmts, nelmts, off, len);
    API_RETURN(0);
}

herr_t
H5Ssel_iter_reset(hid_t sel_iter_id, hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE2("e", "ii", sel_iter_id, space_id);
    struct selection_iterator *iterator;
    const struct space *space;
    TRY_POINTER(iterator = iterator_from_id(sel_iter_id));
    TRY_POINTER(space = space_from_id(space_id));
    API_RETURN(selection_iterator_reset(iterator, space));
}

herr_t
H5Ssel_iter_close(hid_t sel_iter_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", sel_iter_id);
    TRY_POINTER(iterator_from_id(sel_iter_id));
    TRY(id_release(sel_iter_id, ID_APPLICATION));
    API_RETURN(0);
}
