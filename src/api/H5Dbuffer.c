/* The H5D calls that work on a selection in a program's buffer, and touch no file. */
#include "api/api.h"
#include "space/selection.h"
#include "type/conversion.h"

/* Initialises *out with a copy of the selection, which a callback then cannot change or close. */
static int
take_selection(hid_t space_id, hid_t type_id, const void *buffer, struct space *out, size_t *element_nbytes)
{
    const struct type *type;
    const struct space *space;
    TRY_POINTER(type = type_from_id(type_id));
    TRY_POINTER(space = space_from_id(space_id));
    *element_nbytes = type->nbytes;
    if (!buffer)
        return FAIL(ARGS, BADVALUE, "no buffer is given");
    if (!space_has_extent(space))
        return FAIL(ARGS, BADVALUE, "the dataspace has no extent yet");
    if (!selection_is_valid(space))
        return FAIL(DATASPACE, BADRANGE, "the selection, with its offset, is not within the extent");
    ptrdiff_t nbytes;
    if (multiply_overflows(space->nelements, type->nbytes, &nbytes))
        return FAIL(DATASPACE, OVERFLOW, "the dataspace is larger than any buffer");
    return space_init_copy(out, space);
}

/* Steps to the next element in row-major order. */
static void
advance(const struct space *space, hsize_t *point)
{
    for (unsigned d = space->rank; d-- && ++point[d] == space->dims[d];)
        point[d] = 0;
}

herr_t
H5Diterate(void *buf, hid_t type_id, hid_t space_id, H5D_operator_t op, void *operator_data)
{
    API_ENTER(-1);
    H5TRACE5("e", "*xiiDO*x", buf, type_id, space_id, op, operator_data);
    if (!op)
        API_RETURN(FAIL(ARGS, BADVALUE, "no operator is given"));
    LOCAL_SPACE(space);
    size_t nbytes;
    TRY(take_selection(space_id, type_id, buf, &space, &nbytes));
    struct selection_run run = {0};
    for (hsize_t position = 0; position < space.nselected; position += run.length, run.count--, run.start += run.step) {
        if (!run.count)
            selection_locate(&space, position, &run);
        hsize_t point[H5S_MAX_RANK];
        extent_coordinates(&space, run.start, point);
        for (hsize_t i = 0; i < run.length; i++, advance(&space, point)) {
            herr_t result = op((uint8_t *)buf + (run.start + i) * nbytes, type_id, space.rank, point, operator_data);
            if (result < 0)
                (void)FAIL(DATASPACE, CANTNEXT, "the iteration operator failed");
            if (result)
                API_RETURN(result);
        }
    }
    API_RETURN(0);
}

static int
fill_converted(const struct space *space, const struct conversion *conversion, const void *value, bool owns_memory,
               void *buffer)
{
    size_t nbytes = conversion->target_nbytes;
    AUTO_FREE uint8_t *element = NULL;
    TRY_POINTER(element = memory_allocate(1, nbytes));
    /* Each element with variable-length parts needs memory of its own for them. */
    for (hsize_t i = 0; i < (owns_memory ? space->nselected : 1); i++) {
        memset(element, 0, nbytes);
        TRY(conversion_run(conversion, &(struct conversion_context){0}, value, element, 1));
        if (owns_memory)
            selection_scatter(space, i, 1, nbytes, element, buffer);
        else
            selection_fill(space, element, nbytes, buffer);
    }
    return 0;
}

herr_t
H5Dfill(const void *fill, hid_t fill_type_id, void *buf, hid_t buf_type_id, hid_t space_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "*xi*xii", fill, fill_type_id, buf, buf_type_id, space_id);
    LOCAL_SPACE(space);
    size_t nbytes;
    const struct type *fill_type, *buffer_type;
    TRY(take_selection(space_id, buf_type_id, buf, &space, &nbytes));
    TRY_POINTER(fill_type = type_from_id(fill_type_id));
    TRY_POINTER(buffer_type = type_from_id(buf_type_id));
    if (!fill) {
        selection_fill(&space, NULL, nbytes, buf);
        API_RETURN(0);
    }
    struct conversion *conversion = conversion_find(fill_type, buffer_type);
    int status = conversion ? fill_converted(&space, conversion, fill, buffer_type->has_forms, buf) : -1;
    conversion_drop(conversion);
    API_RETURN(status < 0 ? FAIL(DATASET, CANTENCODE, "cannot fill the selection") : 0);
}

herr_t
H5Dgather(hid_t src_space_id, const void *src_buf, hid_t type_id, size_t dst_buf_size, void *dst_buf /*out*/,
          H5D_gather_func_t op, void *op_data)
{
    API_ENTER(-1);
    H5TRACE7("e", "i*xizxDg*x", src_space_id, src_buf, type_id, dst_buf_size, dst_buf, op, op_data);
    LOCAL_SPACE(space);
    size_t nbytes;
    TRY(take_selection(src_space_id, type_id, src_buf, &space, &nbytes));
    hsize_t room = dst_buf ? dst_buf_size / nbytes : 0;
    if (!room)
        API_RETURN(FAIL(ARGS, BADVALUE, "the destination buffer cannot hold one element"));
    if (!op && room < space.nselected)
        API_RETURN(FAIL(ARGS, BADVALUE, "the destination buffer is too small, and no callback is given"));
    for (hsize_t done = 0; done < space.nselected; done += room) {
        room = MIN(room, space.nselected - done);
        selection_gather(&space, done, room, nbytes, src_buf, dst_buf);
        if (op && op(dst_buf, room * nbytes, op_data) < 0)
            API_RETURN(FAIL(DATASET, CALLBACK, "the gather callback failed"));
    }
    API_RETURN(0);
}

herr_t
H5Dscatter(H5D_scatter_func_t op, void *op_data, hid_t type_id, hid_t dst_space_id, void *dst_buf /*out*/)
{
    API_ENTER(-1);
    H5TRACE5("e", "DS*xiix", op, op_data, type_id, dst_space_id, dst_buf);
    if (!op)
        API_RETURN(FAIL(ARGS, BADVALUE, "no callback is given"));
    LOCAL_SPACE(space);
    size_t nbytes;
    TRY(take_selection(dst_space_id, type_id, dst_buf, &space, &nbytes));
    for (hsize_t done = 0; done < space.nselected;) {
        const void *packed = NULL;
        size_t packed_nbytes = 0;
        if (op(&packed, &packed_nbytes, op_data) < 0)
            API_RETURN(FAIL(DATASET, CALLBACK, "the scatter callback failed"));
        hsize_t count = packed_nbytes / nbytes;
        if (!packed || !count || packed_nbytes % nbytes || count > space.nselected - done)
            API_RETURN(FAIL(ARGS, BADVALUE,
                            "the scatter callback gave %zu bytes, where 1 to %" PRIuHSIZE " elements of %zu are due",
                            packed ? packed_nbytes : 0, space.nselected - done, nbytes));
        selection_scatter(&space, done, count, nbytes, packed, dst_buf);
        done += count;
    }
    API_RETURN(0);
}
