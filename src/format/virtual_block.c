/*
 * Format specification III.F: version, count, then for each mapping a file name, a dataset name, the source selection
 * and the virtual selection, and a checksum. In version 1 each mapping starts with flags, and may give either name as
 * the number of an earlier mapping.
 */
#include "format/virtual_block.h"

#include "base/checksum.h"
#include "format/global_heap.h"
#include "space/codec.h"

enum {
    FILE_NAME_IS_SHARED = 0x01,
    DATASET_NAME_IS_SHARED = 0x02,
    FILE_IS_THE_SAME = 0x04,
    MAX_ID_NBYTES = UINT8_MAX + 4
};

static void
blob_id_of(const struct container *container, const struct layout *layout, uint8_t *id)
{
    store_address(id, container->encoding.address_nbytes, layout->addr);
    store_uint(id + container->encoding.address_nbytes, 4, layout->heap_index);
}

int
virtual_block_write(struct container *container, const struct virtual_mappings *mappings, struct layout *layout)
{
    if (mappings->count == 0)
        return 0;
    GROWING_ENCODER(out, container->encoding);
    encoder_u8(&out, 0);
    encoder_length(&out, mappings->count);
    VECTOR_EACH (mapping, mappings) {
        encoder_string(&out, mapping->file_name);
        encoder_string(&out, mapping->dataset_name);
        TRY(selection_encode(mapping->source_space, &out));
        TRY(selection_encode(mapping->virtual_space, &out));
    }
    uint32_t checksum = checksum_lookup3(out.bytes, out.nbytes, 0);
    encoder_u32(&out, checksum);
    TRY(encoder_check(&out));
    uint8_t id[MAX_ID_NBYTES];
    TRY(global_heap_put(container, out.bytes, out.nbytes, id));
    layout->addr = load_address(id, container->encoding.address_nbytes);
    layout->heap_index = (uint32_t)load_uint(id + container->encoding.address_nbytes, 4);
    return 0;
}

static const struct virtual_mapping *
earlier_mapping(struct cursor *in, const struct virtual_mappings *mappings)
{
    uint64_t index = cursor_length(in);
    if (index >= mappings->count)
        return FAIL_NULL(OHDR, BADVALUE, "a virtual mapping shares a name with a later one");
    return &mappings->items[index];
}

static int
decode_mapping(struct cursor *in, unsigned version, const struct space *extent, struct virtual_mappings *out)
{
    unsigned flags = version > 0 ? cursor_u8(in) : 0;
    if (flags & ~(FILE_NAME_IS_SHARED | DATASET_NAME_IS_SHARED | FILE_IS_THE_SAME))
        return FAIL(OHDR, BADVALUE, "a virtual mapping has unknown flags 0x%x", flags);
    const struct virtual_mapping *file_donor = NULL, *dataset_donor = NULL;
    if ((flags & (FILE_NAME_IS_SHARED | FILE_IS_THE_SAME)) == FILE_NAME_IS_SHARED)
        TRY_POINTER(file_donor = earlier_mapping(in, out));
    const char *file_name = flags & FILE_IS_THE_SAME ? "." : file_donor ? file_donor->file_name : cursor_string(in);
    if (flags & DATASET_NAME_IS_SHARED)
        TRY_POINTER(dataset_donor = earlier_mapping(in, out));
    const char *dataset_name = dataset_donor ? dataset_donor->dataset_name : cursor_string(in);
    TRY(cursor_check(in));
    struct space *source = space_create(), *target = space_copy_extent(extent);
    if (!source || !target || selection_decode_alone(in, source) < 0 || selection_decode(in, target) < 0) {
        space_destroy(source);
        space_destroy(target);
        return -1;
    }
    TRY(virtual_mappings_append(out, file_name, dataset_name, target, source, false));
    return virtual_mapping_check(&out->items[out->count - 1]);
}

int
virtual_block_read(struct container *container, const struct layout *layout, const struct space *extent,
                   struct virtual_mappings *out)
{
    if (layout->addr == HADDR_UNDEF)
        return 0;
    uint8_t id[MAX_ID_NBYTES];
    blob_id_of(container, layout, id);
    struct cursor in;
    TRY(global_heap_view(container, id, &in));
    const uint8_t *start = in.at;
    unsigned version = cursor_u8(&in);
    if (version > 1)
        return FAIL(OHDR, VERSION, "virtual dataset heap block has version %u", version);
    uint64_t count = cursor_length(&in);
    for (uint64_t i = 0; i < count; i++)
        TRY(decode_mapping(&in, version, extent, out));
    uint32_t checksum = checksum_lookup3(start, (size_t)(in.at - start), 0);
    if (cursor_u32(&in) != checksum || in.overrun)
        return FAIL(OHDR, BADVALUE, "incorrect metadata checksum for the virtual dataset heap block");
    return 0;
}

int
virtual_block_delete(struct container *container, const struct layout *layout)
{
    uint8_t id[MAX_ID_NBYTES];
    blob_id_of(container, layout, id);
    return layout->addr == HADDR_UNDEF ? 0 : global_heap_discard(container, id);
}

int
virtual_block_nbytes(struct container *container, const struct layout *layout, hsize_t *out)
{
    uint8_t id[MAX_ID_NBYTES];
    struct cursor in = {0};
    blob_id_of(container, layout, id);
    if (layout->addr != HADDR_UNDEF)
        TRY(global_heap_view(container, id, &in));
    *out = cursor_left(&in);
    return 0;
}
