/* Making a dataset: checking what is asked for, choosing how to store it, and only then changing the file. */
#include "filter/prepare.h"
#include "object/dataset_parts.h"
#include "object/padding.h"
#include "object/path.h"
#include "object/virtual.h"
#include "type/element.h"
#include "type/handle.h"

static int
check_external_files(const struct storage *storage)
{
    const struct space *space = &storage->space;
    hsize_t needed = storage->type->nbytes, available = 0;
    bool overflows = false;
    for (unsigned i = 0; i < space->rank; i++) {
        if (i > 0 && space->max_dims[i] > space->dims[i])
            return FAIL(DATASET, UNSUPPORTED, "only the first dimension of an external dataset can be extendible");
        overflows |= multiply_overflows(needed, space->max_dims[i], &needed);
    }
    for (size_t i = 0; i < storage->external.count; i++)
        if (add_overflows(available, storage->external.files[i].nbytes, &available))
            available = H5F_UNLIMITED;
    if (space->rank > 0 && space->max_dims[0] == H5S_UNLIMITED)
        return available == H5F_UNLIMITED ? 0 : FAIL(DATASET, CANTINIT, "unlimited dataspace but finite storage");
    if (space->class != H5S_NULL && (overflows || needed > available))
        return FAIL(DATASET, CANTINIT, "dataspace size exceeds external storage size");
    return 0;
}

static int
check_layout(const struct storage *storage, const struct dcpl *dcpl)
{
    const struct space *space = &storage->space;
    H5D_layout_t class = dcpl->layout.class;
    if (storage->external.count)
        return class == H5D_CONTIGUOUS
                   ? check_external_files(storage)
                   : FAIL(DATASET, BADVALUE, "external storage not supported with any but the contiguous layout");
    if (class == H5D_CONTIGUOUS && extent_can_grow(space))
        return FAIL(DATASET, UNSUPPORTED, "extendible contiguous non-external dataset not allowed");
    if (class == H5D_COMPACT && extent_can_grow(space))
        return FAIL(DATASET, UNSUPPORTED, "extendible compact dataset not allowed");
    if (class == H5D_COMPACT && dcpl->fill.allocation_time != H5D_ALLOC_TIME_EARLY)
        return FAIL(DATASET, BADVALUE, "compact dataset must have early space allocation");
    if (class != H5D_CHUNKED)
        return 0;
    if (dcpl->layout.rank == 0)
        return FAIL(DATASET, BADVALUE, "the layout is chunked but no chunk size has been set");
    for (unsigned i = 0; i < space->rank && space->rank == dcpl->layout.rank; i++)
        if (space->dims[i] && dcpl->layout.chunk_dims[i] > space->max_dims[i])
            return FAIL(DATASET, CANTINIT, "chunk size must be <= maximum dimension size for fixed-sized dimensions");
    return 0;
}

static H5D_chunk_index_t
choose_index(const struct storage *storage, const struct dcpl *dcpl)
{
    const struct space *space = &storage->space;
    unsigned nunlimited = 0;
    bool is_single = true;
    for (unsigned i = 0; i < space->rank; i++) {
        nunlimited += space->max_dims[i] == H5S_UNLIMITED;
        is_single &= space->dims[i] == space->max_dims[i] && space->dims[i] == storage->layout.chunk_dims[i];
    }
    if (nunlimited > 0)
        return nunlimited == 1 ? H5D_CHUNK_IDX_EARRAY : H5D_CHUNK_IDX_BT2;
    if (is_single)
        return H5D_CHUNK_IDX_SINGLE;
    bool is_allocated_whole = dcpl->fill.allocation_time == H5D_ALLOC_TIME_EARLY;
    return is_allocated_whole && !storage->pipeline.count ? H5D_CHUNK_IDX_NONE : H5D_CHUNK_IDX_FARRAY;
}

static int
choose_layout(struct storage *storage, const struct dcpl *dcpl)
{
    struct layout *layout = &storage->layout;
    const struct layout_settings *wanted = &dcpl->layout;
    struct encoding encoding = storage->container->encoding;
    layout->class = wanted->class;
    bool needs_version4 = wanted->class == H5D_VIRTUAL || (wanted->class == H5D_CHUNKED && wanted->wants_version4);
    layout->version = needs_version4 || encoding.oldest >= H5F_LIBVER_V110 ? 4 : 3;
    if (layout->version == 4 && encoding.newest < H5F_LIBVER_V110)
        return FAIL(DATASET, BADRANGE, "layout version out of bounds");
    if (layout->class == H5D_CHUNKED) {
        layout->rank = wanted->rank;
        memcpy(layout->chunk_dims, wanted->chunk_dims, wanted->rank * sizeof *wanted->chunk_dims);
    }
    TRY(layout_fit(layout, &storage->space, storage->type->nbytes));
    if (layout->class == H5D_CHUNKED && layout->version == 4) {
        layout->index_kind = choose_index(storage, dcpl);
        layout->index_settings = INDEX_SETTINGS_DEFAULT;
        layout->edge_chunks_are_unfiltered = wanted->chunk_options & H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS;
        layout->single_is_filtered = layout->index_kind == H5D_CHUNK_IDX_SINGLE && storage->pipeline.count;
    }
    return 0;
}

/* Filters need chunks. Optional ones on a dataset that filters do not suit are dropped instead. */
static int
take_pipeline(struct storage *storage, const struct dcpl *dcpl)
{
    const struct pipeline *pipeline = &dcpl->object.pipeline;
    if (dcpl->layout.class == H5D_CHUNKED)
        return pipeline->count ? pipeline_copy(pipeline, &storage->pipeline) : 0;
    bool is_unsuited = storage->space.class != H5S_SIMPLE || storage->type->class == H5T_VLEN;
    for (size_t i = 0; i < pipeline->count; i++)
        if (!is_unsuited || !(pipeline->steps[i].flags & H5Z_FLAG_OPTIONAL))
            return FAIL(DATASET, BADVALUE, "filters can only be used with chunked layout");
    return 0;
}

static int
choose_fill_times(struct storage *storage, const struct dcpl *dcpl)
{
    struct fill *fill = &storage->fill;
    *fill = dcpl->fill;
    fill->type = NULL;
    fill->value = NULL;
    if (store_comm(storage->container->store) && !storage->pipeline.count)
        fill->allocation_time = H5D_ALLOC_TIME_EARLY;
    if (storage->type->has_forms && type_contains(storage->type, H5T_VLEN)) {
        if (fill->fill_time == H5D_FILL_TIME_NEVER)
            return FAIL(DATASET, UNSUPPORTED, "a variable-length datatype needs its fill value to be written");
        if (fill->state == H5D_FILL_VALUE_DEFAULT)
            fill->fill_time = H5D_FILL_TIME_ALLOC;
    }
    if (fill->state == H5D_FILL_VALUE_UNDEFINED && fill->fill_time == H5D_FILL_TIME_ALLOC)
        return FAIL(DATASET, CANTINIT, "fill value writing on allocation set, but no fill value defined");
    return 0;
}

int
dataset_convert_value(const struct dataset *dataset, const struct type *from, const void *value, const struct type *to,
                      void *out)
{
    const struct type_file *file = dataset->storage.type_file;
    const struct conversion_context context = {.source_file = from->address_nbytes ? file : NULL,
                                               .target_file = to->address_nbytes ? file : NULL};
    struct conversion *conversion = conversion_find(from, to);
    int status = conversion ? conversion_run(conversion, &context, value, out, 1) : -1;
    conversion_drop(conversion);
    return status < 0 ? FAIL(DATASET, CANTINIT, "unable to convert the fill value") : 0;
}

static int
convert_fill_value(struct dataset *dataset, const struct fill *given)
{
    struct storage *storage = &dataset->storage;
    if (given->state != H5D_FILL_VALUE_USER_DEFINED)
        return 0;
    storage->fill.type = type_retain(storage->type);
    TRY_POINTER(storage->fill.value = memory_zeroed(1, storage->type->nbytes));
    TRY(dataset_convert_value(dataset, given->type, given->value, storage->type, storage->fill.value));
    TRY(padding_clear_in_sequences(shared_file_of(storage->container), storage->type, storage->fill.value, 1));
    return storage_peers(storage) ? padding_clear(storage->type, storage->fill.value) : 0;
}

static void
release_lent_id(const hid_t *id)
{
    if (*id > 0)
        id_release(*id, ID_LIBRARY);
}

#define LENT_ID __attribute__((cleanup(release_lent_id))) hid_t

/* Foreign filters see a copy of the creation list, and change their steps in it. */
static int
consult_filters(struct storage *storage, hid_t dcpl_id)
{
    LOCAL_SPACE(chunk);
    TRY(space_init(&chunk, storage->layout.rank, storage->layout.chunk_dims, NULL));
    LENT_ID list_id = plist_copy(dcpl_id, ID_LIBRARY);
    LENT_ID type_id = type_lend(storage->type);
    LENT_ID space_id = space_register(space_copy(&chunk), ID_LIBRARY);
    TRY(list_id | type_id | space_id);
    TRY(pipeline_consult(&storage->pipeline, list_id, type_id, space_id));
    const struct dcpl *changed = dcpl_from_id(list_id);
    TRY_POINTER(changed);
    pipeline_release(&storage->pipeline);
    return pipeline_copy(&changed->object.pipeline, &storage->pipeline);
}

static int
prepare_filters(struct storage *storage, hid_t dcpl_id)
{
    const struct filter_target target = {storage->type, storage->layout.rank, storage->layout.chunk_dims,
                                         storage->fill.state, storage->fill.value};
    if (pipeline_needs_ids(&storage->pipeline, &target))
        TRY(consult_filters(storage, dcpl_id));
    return pipeline_prepare(&storage->pipeline, &target);
}

static int
describe(struct dataset *dataset, struct file *file, const struct dataset_request *request, const struct dcpl *dcpl)
{
    struct storage *storage = &dataset->storage;
    const struct space *space = space_from_id(request->space_id);
    TRY_POINTER(space);
    if (space->class == H5S_NO_CLASS || (space->class == H5S_SIMPLE && space->rank == 0))
        return FAIL(ARGS, BADVALUE, "dataspace extent has not been set");
    space_init_extent(&storage->space, space);
    struct stored_type type;
    TRY(stored_type_from_id(file, request->type_id, &type));
    storage->type = type.type;
    dataset->committed_type = type.committed;
    if (dcpl->external.count)
        TRY(external_files_copy(&dcpl->external, &storage->external));
    TRY(take_pipeline(storage, dcpl));
    TRY(check_layout(storage, dcpl));
    TRY(choose_layout(storage, dcpl));
    TRY(choose_fill_times(storage, dcpl));
    if (storage->layout.class == H5D_VIRTUAL)
        TRY(virtual_create(dataset, &dcpl->layout.mappings));
    return dataset_apply_access(dataset, file, request->dapl_id);
}

/* The fill value's blobs are the one thing that enters the file before the last check. */
static int
store_description(struct dataset *dataset, const struct file *file, hid_t dcpl_id, const struct dcpl *dcpl)
{
    struct storage *storage = &dataset->storage;
    const struct ocpl settings = dcpl->object;
    bool is_minimal = dcpl->minimize_header || file->shared->minimizes_dataset_headers;
    if (convert_fill_value(dataset, &dcpl->fill) == 0 &&
        (!storage->pipeline.count || prepare_filters(storage, dcpl_id) == 0) &&
        dataset_write_header(dataset, &settings, dataset->virtual ? virtual_mappings_of(dataset) : NULL, is_minimal) ==
            0)
        return 0;
    if (storage->fill.value && storage->type->has_blobs)
        type_discard_blobs(storage->type, storage->type_file, storage->fill.value, 1);
    return -1;
}

struct handle *
dataset_create(const struct location *from, const char *path, const struct dataset_request *request)
{
    AUTO(site) site = {0};
    TRY_OR_NULL(site_find(from, path, request->lcpl_id, request->dapl_id, &site));
    struct file *file = site.group.file;
    const struct dcpl *dcpl = dcpl_from_id(request->dcpl_id);
    AUTO_DATASET struct dataset *dataset = dcpl ? dataset_allocate(file) : NULL;
    if (!dataset)
        return NULL;
    TRY_OR_NULL(describe(dataset, file, request, dcpl));
    TRY_OR_NULL(store_description(dataset, file, request->dcpl_id, dcpl));
    if (dataset_check_precision(dataset, file) == 0 && storage_create(&dataset->storage) == 0)
        return site_finish(&site, &TAKE(dataset)->object);
    haddr_t header = dataset->storage.header;
    dataset_destroy(TAKE(dataset));
    object_discard(file, header);
    return NULL;
}
