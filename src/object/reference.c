#include "object/reference.h"

#include "format/global_heap.h"
#include "format/object_header.h"
#include "object/file.h"
#include "object/lifetime.h"
#include "object/token.h"
#include "space/codec.h"

/* An old region reference is the ID of a blob that holds the dataset's address and then the selection. */
static int
check_region_fits(const struct file *file)
{
    if (blob_id_nbytes(file_container(file)->encoding) > sizeof(hdset_reg_ref_t))
        return FAIL(REFERENCE, BADRANGE, "old region references need file addresses of at most 8 bytes");
    return 0;
}

int
old_reference_store_region(struct file *file, const struct encoder *blob, void *out)
{
    TRY(check_region_fits(file));
    memset(out, 0, sizeof(hdset_reg_ref_t));
    return global_heap_put(file_container(file), blob->bytes, blob->nbytes, out);
}

int
old_reference_create(struct file *file, const H5O_token_t *token, const struct space *selection, void *out)
{
    struct container *container = file_container(file);
    haddr_t addr = token_address(container->encoding, token);
    if (!selection) {
        store_uint(out, sizeof(hobj_ref_t), addr);
        return 0;
    }
    TRY(store_check_writable(container->store));
    GROWING_ENCODER(blob, container->encoding);
    encoder_address(&blob, addr);
    TRY(selection_encode(selection, &blob));
    TRY(encoder_check(&blob));
    return lifetime_end_change(file, old_reference_store_region(file, &blob, out));
}

int
old_reference_view(struct file *file, const void *reference, haddr_t *addr, struct cursor *selection)
{
    struct container *container = file_container(file);
    TRY(check_region_fits(file));
    haddr_t collection = load_address(reference, container->encoding.address_nbytes);
    if (!collection || collection == HADDR_UNDEF)
        return FAIL(ARGS, BADVALUE, "undefined reference pointer");
    TRY(global_heap_view(container, reference, selection));
    *addr = cursor_address(selection);
    return cursor_check(selection);
}

int
old_reference_token(struct file *file, H5R_type_t type, const void *reference, H5O_token_t *out)
{
    struct encoding encoding = file_container(file)->encoding;
    haddr_t addr;
    struct cursor selection;
    if (type == H5R_OBJECT1)
        addr = load_address(reference, MIN(encoding.address_nbytes, sizeof(hobj_ref_t)));
    else
        TRY(old_reference_view(file, reference, &addr, &selection));
    if (!addr || addr == HADDR_UNDEF)
        return FAIL(ARGS, BADVALUE, "undefined reference pointer");
    *out = token_from_address(encoding, addr);
    return 0;
}

static int
read_extent(struct container *container, haddr_t dataset, struct space *out)
{
    struct object_header *header;
    struct cursor in;
    TRY_POINTER(header = object_header_load(container, dataset));
    TRY(object_header_read(header, MESSAGE_DATASPACE, &in));
    return extent_decode(&in, out);
}

struct space *
old_reference_region(struct file *file, const void *reference)
{
    haddr_t addr;
    struct cursor selection;
    TRY_OR_NULL(old_reference_view(file, reference, &addr, &selection));
    struct space *space = space_create();
    if (space && (read_extent(file_container(file), addr, space) < 0 || selection_decode(&selection, space) < 0))
        space_destroy(TAKE(space));
    store_settle(file_container(file)->store);
    return space;
}

static hid_t
any_file_id(void *data)
{
    const struct shared_file *shared = data;
    struct file *file = shared->handles;
    while (!file->is_held && file->next)
        file = file->next;
    return object_hooks.file_id(file);
}

static int
is_same_file(void *shared, hid_t location_id)
{
    size_t depth = error_depth();
    struct location at;
    if (object_hooks.locate(location_id, &at) == 0)
        return at.file->shared == shared;
    if (!id_entry(location_id))
        return -1;
    error_rewind(depth);
    return 0;
}

static int
dataset_rank(void *shared, haddr_t addr)
{
    LOCAL_SPACE(space);
    TRY(read_extent(&((struct shared_file *)shared)->container, addr, &space));
    return (int)space.rank;
}

void
reference_describe_file(struct shared_file *shared, struct type_file *out)
{
    *out = (struct type_file){.blobs = &shared->container,
                              .blob_put = global_heap_put,
                              .blob_get = global_heap_get,
                              .blob_discard = global_heap_discard,
                              .file = shared,
                              .file_id = any_file_id,
                              .is_same_file = is_same_file,
                              .dataset_rank = dataset_rank};
}
