#include "space/space.h"

#include "base/spares.h"
#include "space/hyperslab.h"
#include "space/iterator.h"
#include "space/selection.h"

enum {
    HAS_MAXIMA = 0x01
};

static struct spares spare_spaces;

void
space_init_null(struct space *space)
{
    memset(space, 0, offsetof(struct space, dims));
    space->class = H5S_NULL;
    space->kind = SELECTION_ALL;
}

static int
count_elements(unsigned rank, const hsize_t *dims, hsize_t *out)
{
    hsize_t nelements = 1;
    bool overflows = false, is_empty = false;
    for (unsigned d = 0; d < rank; d++) {
        overflows |= multiply_overflows(nelements, dims[d], &nelements);
        is_empty |= !dims[d];
        if (dims[d] == H5S_UNLIMITED)
            return FAIL(ARGS, BADVALUE, "the current size of dimension %u cannot be H5S_UNLIMITED", d);
    }
    *out = overflows && !is_empty ? SPACE_VAST : MIN(nelements, SPACE_VAST);
    return 0;
}

int
space_init(struct space *space, unsigned rank, const hsize_t *dims, const hsize_t *max_dims)
{
    space_init_null(space);
    if (rank > H5S_MAX_RANK)
        return FAIL(ARGS, BADVALUE, "a dataspace has at most %d dimensions, not %u", H5S_MAX_RANK, rank);
    for (unsigned d = 0; d < rank; d++) {
        space->dims[d] = dims[d];
        space->max_dims[d] = max_dims ? max_dims[d] : dims[d];
        space->offset[d] = 0;
        if (space->max_dims[d] < dims[d])
            return FAIL(ARGS, BADVALUE, "maxdims is smaller than dims in dimension %u", d);
    }
    TRY(count_elements(rank, dims, &space->nelements));
    space->class = rank ? H5S_SIMPLE : H5S_SCALAR;
    space->rank = rank;
    space->nselected = space->nelements;
    return 0;
}

void
space_set_extent(struct space *space, const struct space *other)
{
    bool keeps_rank = space->rank == other->rank;
    space->class = other->class;
    space->nelements = other->nelements;
    if (space->kind == SELECTION_ALL || (!keeps_rank && space->kind != SELECTION_NONE))
        selection_set_all(space);
    space->rank = other->rank;
    for (unsigned d = 0; d < other->rank; d++) {
        space->dims[d] = other->dims[d];
        space->max_dims[d] = other->max_dims[d];
    }
    if (!keeps_rank)
        selection_set_offset(space, NULL);
}

void
space_init_extent(struct space *space, const struct space *other)
{
    space_init_null(space);
    space_set_extent(space, other);
}

int
space_init_copy(struct space *space, const struct space *other)
{
    space_init_extent(space, other);
    return other->kind == SELECTION_ALL && !other->was_offset ? 0 : selection_copy(space, other);
}

void
space_release(struct space *space)
{
    if (space->points) {
        free(space->points - space->points_before * space->rank);
        space->points = NULL;
    }
    if (space->spans)
        spans_drop(TAKE(space->spans));
    if (space->deferred)
        hyperslab_stop_deferring(space);
}

struct space *
space_create(void)
{
    struct space *space = spares_take(&spare_spaces, sizeof *space);
    if (space)
        space_init_null(space);
    return space;
}

struct space *
space_copy_extent(const struct space *space)
{
    struct space *copy = space_create();
    if (copy)
        space_set_extent(copy, space);
    return copy;
}

struct space *
space_copy(const struct space *space)
{
    struct space *copy = space_create();
    if (copy && space_init_copy(copy, space) < 0)
        space_destroy(TAKE(copy));
    return copy;
}

void
space_destroy(struct space *space)
{
    if (!space)
        return;
    space_release(space);
    spares_give(&spare_spaces, space);
}

int
space_resize(struct space *space, const hsize_t *dims)
{
    if (space->class != H5S_SIMPLE)
        return 0;
    TRY(count_elements(space->rank, dims, &space->nelements));
    memmove(space->dims, dims, space->rank * sizeof *dims);
    if (space->kind == SELECTION_ALL)
        space->nselected = space->nelements;
    return 0;
}

bool
extent_equal(const struct space *a, const struct space *b)
{
    return a->class == b->class && a->rank == b->rank && memcmp(a->dims, b->dims, a->rank * sizeof *a->dims) == 0 &&
           memcmp(a->max_dims, b->max_dims, a->rank * sizeof *a->dims) == 0;
}

bool
extent_can_grow(const struct space *space)
{
    return memcmp(space->dims, space->max_dims, space->rank * sizeof *space->dims) != 0;
}

struct space *
space_from_id_unsettled(hid_t id)
{
    struct space *space = id_object(id, H5I_DATASPACE);
    return LIKELY(space) ? space : FAIL_NULL(ARGS, BADTYPE, "not a dataspace");
}

static __attribute__((noinline)) struct space *
settled_from_id(hid_t id)
{
    struct space *space = space_from_id_unsettled(id);
    return space && hyperslab_settle(space) == 0 ? space : NULL;
}

struct space *
space_from_id(hid_t id)
{
    const struct id_entry *entry = id >> ID_TYPE_SHIFT == H5I_DATASPACE ? id_entry(id) : NULL;
    struct space *space = entry && !entry->future ? entry->object : NULL;
    return LIKELY(space && !space->deferred) ? space : settled_from_id(id);
}

hid_t
space_register(struct space *space, enum id_holder holder)
{
    hid_t id = space ? id_register(H5I_DATASPACE, space, holder) : H5I_INVALID_HID;
    if (id < 0)
        space_destroy(space);
    return id;
}

/* Format specification IV.A.2.b. Version 1 cannot say "null". */
int
extent_encode(const struct space *space, struct encoder *out)
{
    unsigned version = space->class == H5S_NULL || out->encoding.oldest >= H5F_LIBVER_V18 ? 2 : 1;
    unsigned length_nbytes = out->encoding.length_nbytes;
    for (unsigned d = 0; length_nbytes < 8 && d < space->rank; d++) {
        hsize_t largest = space->max_dims[d] == H5S_UNLIMITED ? space->dims[d] : space->max_dims[d];
        if (nbytes_to_hold(largest + 1) > length_nbytes)
            return FAIL(DATASPACE, OVERFLOW, "dimension %u is too large for the file's %u-byte lengths", d,
                        length_nbytes);
    }
    encoder_u8(out, version);
    encoder_u8(out, space->rank);
    encoder_u8(out, space->rank ? HAS_MAXIMA : 0);
    if (version == 1)
        encoder_zeros(out, 5);
    else
        encoder_u8(out, space->class);
    for (unsigned d = 0; d < space->rank; d++)
        encoder_length(out, space->dims[d]);
    for (unsigned d = 0; d < space->rank; d++)
        encoder_length(out, space->max_dims[d]);
    return encoder_check(out);
}

int
extent_decode(struct cursor *in, struct space *out)
{
    space_init_null(out);
    unsigned version = cursor_u8(in);
    unsigned rank = cursor_u8(in);
    unsigned flags = cursor_u8(in);
    unsigned class = cursor_u8(in);
    if (version == 1) {
        class = rank ? H5S_SIMPLE : H5S_SCALAR;
        cursor_skip(in, 4);
    }
    TRY(cursor_check(in));
    if (version < 1 || version > 2)
        return FAIL(OHDR, VERSION, "dataspace message has version %u", version);
    if (rank > H5S_MAX_RANK || class > H5S_NULL || (rank && class != H5S_SIMPLE))
        return FAIL(OHDR, BADVALUE, "dataspace message has class %u and %u dimensions", class, rank);
    hsize_t dims[H5S_MAX_RANK], max_dims[H5S_MAX_RANK];
    for (unsigned d = 0; d < rank; d++)
        max_dims[d] = dims[d] = cursor_length(in);
    for (unsigned d = 0; d < rank && flags & HAS_MAXIMA; d++) {
        const uint8_t *bytes = cursor_bytes(in, in->length_nbytes);
        max_dims[d] = bytes ? load_address(bytes, in->length_nbytes) : 0;
    }
    TRY(cursor_check(in));
    if (class != H5S_NULL && space_init(out, rank, dims, max_dims) < 0)
        return FAIL(OHDR, BADVALUE, "dataspace message has impossible dimensions");
    return 0;
}

static herr_t
close_space(void *space, void **request UNUSED)
{
    space_destroy(space);
    return 0;
}

static herr_t
close_iterator(void *iterator, void **request UNUSED)
{
    selection_iterator_destroy(iterator);
    return 0;
}

int
space_module_init(void)
{
    id_type_create(H5I_DATASPACE, close_space);
    id_type_create(H5I_SPACE_SEL_ITER, close_iterator);
    return 0;
}

void
space_module_shutdown(void)
{
    id_type_destroy(H5I_SPACE_SEL_ITER);
    id_type_destroy(H5I_DATASPACE);
}
