#include "driver/request.h"

#include "base/call.h"
#include "plist/dxpl.h"
#include "space/selection.h"

static int
check_range(const H5FD_t *file, H5FD_mem_t type, haddr_t addr, hsize_t nbytes, bool is_write)
{
    if ((unsigned)type >= H5FD_MEM_NTYPES)
        return FAIL(ARGS, BADVALUE, "invalid memory type %d", (int)type);
    /* A SWMR reader's end address lags behind the writer's. */
    bool is_bounded = is_write || !(file->access_flags & ACCESS_SWMR_READ);
    haddr_t eoa = is_bounded ? driver_get_eoa(file, type) : HADDR_MAX;
    if (eoa == HADDR_UNDEF)
        return -1;
    if (addr > eoa || nbytes > eoa - addr)
        return FAIL(ARGS, OVERFLOW, "addr overflow, addr = %" PRIuHADDR ", size = %" PRIuHSIZE ", eoa = %" PRIuHADDR,
                    addr, nbytes, eoa);
    return 0;
}

/* Checks each piece, or else transfers it. extents, unless it is NULL, gets a list of them. */
static int
walk_vector(H5FD_t *file, const struct vector_request *request, bool transfers, struct extent *extents)
{
    for (uint32_t i = 0, type_index = 0, size_index = 0; i < request->count; i++) {
        if (type_index + 1 == i && request->types[i] != H5FD_MEM_NOLIST)
            type_index = i;
        if (size_index + 1 == i && request->sizes[i])
            size_index = i;
        H5FD_mem_t type = request->types[type_index];
        size_t nbytes = request->sizes[size_index];
        if (!request->buffers[i])
            return FAIL(ARGS, BADVALUE, "a buffer cannot be NULL");
        if (extents)
            extents[i] = (struct extent){request->addrs[i], nbytes, request->buffers[i]};
        if (!transfers)
            TRY(check_range(file, type, request->addrs[i], nbytes, request->is_write));
        else if (request->is_write)
            TRY(driver_write(file, type, request->addrs[i], nbytes, request->buffers[i]));
        else
            TRY(driver_read(file, type, request->addrs[i], nbytes, request->buffers[i]));
    }
    return 0;
}

int
request_scalar(H5FD_t *file, const struct vector_request *request)
{
    TRY(walk_vector(file, request, false, NULL));
    return walk_vector(file, request, true, NULL);
}

static int
compare_starts(const void *a, const void *b)
{
    return COMPARE(((const struct extent *)a)->addr, ((const struct extent *)b)->addr);
}

/* A collective request cannot name a byte twice, so a rank whose pieces overlap moves them alone, and joins with none.
 */
static int
transfer_collectively(H5FD_t *file, const struct vector_request *request, bool is_refused)
{
    size_t count = is_refused ? 0 : request->count;
    AUTO_FREE struct extent *extents = memory_allocate(count, sizeof *extents);
    TRY(comm_agree(driver_comm(file), is_refused || !extents ? -1 : walk_vector(file, request, false, extents)));
    qsort(extents, count, sizeof *extents, compare_starts);
    int status = 0;
    for (size_t i = 1; i < count; i++)
        if (extents[i - 1].addr + extents[i - 1].nbytes > extents[i].addr) {
            status = walk_vector(file, request, true, NULL);
            count = 0;
        }
    const struct driver_extras *extras = driver_extras(file);
    status |= (request->is_write ? extras->write : extras->read)(file, 0, extents, count, true);
    return comm_agree(driver_comm(file), status);
}

static int
check_arrays(const struct vector_request *request)
{
    if (request->count && !(request->types && request->addrs && request->sizes && request->buffers))
        return FAIL(ARGS, BADVALUE, "the arrays of a request cannot be NULL");
    return request->count && !request->sizes[0] ? FAIL(ARGS, BADVALUE, "the first size cannot be 0") : 0;
}

int
request_vector(H5FD_t *file, hid_t dxpl_id, const struct vector_request *request, enum request_form richest)
{
    const H5FD_class_t *class = file->cls;
    if (richest < REQUEST_VECTOR || (request->is_write ? !class->write_vector : !class->read_vector)) {
        const struct dxpl *dxpl = dxpl_from_id(dxpl_id);
        /* Ranks have different numbers of pieces, so single ones are never collective. */
        if (driver_comm(file))
            this_thread.call->dxpl_id = H5P_DEFAULT;
        if (driver_comm(file) && richest >= REQUEST_VECTOR && dxpl->transfer_mode == H5FD_MPIO_COLLECTIVE &&
            dxpl->collective_mode == H5FD_MPIO_COLLECTIVE_IO)
            return transfer_collectively(file, request, check_arrays(request) < 0);
        TRY(check_arrays(request));
        return request_scalar(file, request);
    }
    TRY(check_arrays(request));
    TRY(walk_vector(file, request, false, NULL));
    herr_t status = request->is_write
                        ? class->write_vector(file, dxpl_id, request->count, request->types, request->addrs,
                                              request->sizes, (const void **)request->buffers)
                        : class->read_vector(file, dxpl_id, request->count, request->types, request->addrs,
                                             request->sizes, request->buffers);
    return status < 0 ? FAIL(VFL, CANTOPERATE, "the driver's vector request failed") : 0;
}

struct pieces {
    VECTOR(haddr_t) addrs;
    VECTOR(size_t) sizes;
    VECTOR(void *) buffers;
};

static void
pieces_release(struct pieces *pieces)
{
    free(pieces->addrs.items);
    free(pieces->sizes.items);
    free(pieces->buffers.items);
}

static int
add_pieces(struct pieces *pieces, const struct space *in_memory, const struct space *in_file, haddr_t offset,
           size_t element_nbytes, uint8_t *buffer)
{
    for (hsize_t position = 0, length; position < in_file->nselected; position += length) {
        struct selection_run memory_run, file_run;
        selection_locate(in_memory, position, &memory_run);
        selection_locate(in_file, position, &file_run);
        length = MIN(memory_run.length, file_run.length);
        haddr_t addr;
        size_t nbytes;
        ptrdiff_t memory_end;
        if (multiply_overflows(memory_run.start + length, element_nbytes, &memory_end) ||
            multiply_overflows(file_run.start, element_nbytes, &addr) || add_overflows(addr, offset, &addr) ||
            multiply_overflows(length, element_nbytes, &nbytes) || pieces->addrs.count == UINT32_MAX)
            return FAIL(ARGS, OVERFLOW, "the selection is too large");
        TRY(VECTOR_PUSH(&pieces->addrs, addr));
        TRY(VECTOR_PUSH(&pieces->sizes, nbytes));
        TRY(VECTOR_PUSH(&pieces->buffers, buffer + memory_run.start * element_nbytes));
    }
    return 0;
}

/* Checks each pair of selections, and unless pieces is NULL takes it apart. */
static int
walk_selections(const H5FD_t *file, const struct selection_request *request, struct pieces *pieces)
{
    for (uint32_t i = 0, size_index = 0, buffer_index = 0; i < request->count; i++) {
        if (size_index + 1 == i && request->element_sizes[i])
            size_index = i;
        if (buffer_index + 1 == i && request->buffers[i])
            buffer_index = i;
        const struct space *in_memory = space_from_id(request->memory_space_ids[i]);
        const struct space *in_file = in_memory ? space_from_id(request->file_space_ids[i]) : NULL;
        TRY_POINTER(in_file);
        if (in_memory->nselected != in_file->nselected || !selection_fits(in_memory, in_memory->dims) ||
            !selection_fits(in_file, in_file->dims))
            return FAIL(ARGS, BADVALUE, "selections %" PRIu32 " differ in size or leave their extents", i);
        TRY(check_range(file, request->type, request->offsets[i], 0, request->is_write));
        if (pieces)
            TRY(add_pieces(pieces, in_memory, in_file, request->offsets[i], request->element_sizes[size_index],
                           request->buffers[buffer_index]));
    }
    return 0;
}

int
request_selection(H5FD_t *file, hid_t dxpl_id, const struct selection_request *request, enum request_form richest)
{
    const H5FD_class_t *class = file->cls;
    if (request->count && !(request->memory_space_ids && request->file_space_ids && request->offsets &&
                            request->element_sizes && request->buffers))
        return FAIL(ARGS, BADVALUE, "the arrays of a request cannot be NULL");
    if (request->count && !(request->element_sizes[0] && request->buffers[0]))
        return FAIL(ARGS, BADVALUE, "the first selection needs an element size and a buffer");
    if (richest < REQUEST_SELECTION || (request->is_write ? !class->write_selection : !class->read_selection)) {
        AUTO(pieces) pieces = {0};
        TRY(walk_selections(file, request, &pieces));
        H5FD_mem_t types[] = {request->type, H5FD_MEM_NOLIST};
        return request_vector(file, dxpl_id,
                              &(struct vector_request){request->is_write, (uint32_t)pieces.addrs.count, types,
                                                       pieces.addrs.items, pieces.sizes.items, pieces.buffers.items},
                              richest);
    }
    TRY(walk_selections(file, request, NULL));
    herr_t status = request->is_write
                        ? class->write_selection(file, request->type, dxpl_id, request->count,
                                                 request->memory_space_ids, request->file_space_ids, request->offsets,
                                                 request->element_sizes, (const void **)request->buffers)
                        : class->read_selection(file, request->type, dxpl_id, request->count, request->memory_space_ids,
                                                request->file_space_ids, request->offsets, request->element_sizes,
                                                request->buffers);
    return status < 0 ? FAIL(VFL, CANTOPERATE, "the driver's selection request failed") : 0;
}
