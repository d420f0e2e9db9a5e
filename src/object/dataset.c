/* Reading a dataset's header, and the life of an open dataset. */
#include "base/spares.h"
#include "filter/prepare.h"
#include "format/dataset_messages.h"
#include "format/local_heap.h"
#include "format/object_header.h"
#include "format/virtual_block.h"
#include "object/dataset_chunks.h"
#include "object/dataset_parts.h"
#include "object/path.h"
#include "object/virtual.h"

static struct spares spare_datasets;

struct dataset *
dataset_allocate(struct file *file)
{
    struct dataset *dataset = spares_take(&spare_datasets, sizeof *dataset);
    if (!dataset)
        return NULL;
    /* The arrays at the end are most of the struct, and are written before they are read. */
    memset(dataset, 0, offsetof(struct dataset, storage.layout.chunk_dims));
    space_init_null(&dataset->storage.space);
    dataset->object.kind = &dataset_kind;
    dataset->committed_type = dataset->name_heap = dataset->storage.layout.addr = HADDR_UNDEF;
    dataset->storage.container = file_container(file);
    dataset->storage.type_file = &file->shared->objects.type_file;
    return dataset;
}

void
dataset_destroy(struct dataset *dataset)
{
    if (!dataset)
        return;
    struct storage *storage = &dataset->storage;
    storage_release(storage);
    virtual_destroy(dataset->virtual);
    free(dataset->chunk_list);
    free(dataset->append_flush);
    free(dataset->virtual_prefix);
    free(storage->external_prefix);
    type_drop(storage->type);
    pipeline_release(&storage->pipeline);
    fill_release(&storage->fill);
    external_files_release(&storage->external);
    layout_release(&storage->layout);
    space_release(&storage->space);
    spares_give(&spare_datasets, dataset);
}

static int
read_shape(struct object_header *header, const struct type *type, struct space *space, struct layout *layout)
{
    struct cursor in;
    TRY(object_header_read(header, MESSAGE_DATASPACE, &in));
    TRY(extent_decode(&in, space));
    TRY(object_header_read(header, MESSAGE_LAYOUT, &in));
    TRY(layout_decode(&in, layout));
    return layout_fit(layout, space, type->nbytes);
}

static int
read_fill(struct object_header *header, struct storage *storage)
{
    struct fill *fill = &storage->fill;
    H5D_alloc_time_t usual_time = layout_default_allocation_time(storage->layout.class);
    *fill = (struct fill){.fill_time = H5D_FILL_TIME_IFSET, .state = H5D_FILL_VALUE_UNDEFINED};
    struct cursor in;
    if (object_header_has(header, MESSAGE_FILL)) {
        TRY(object_header_read(header, MESSAGE_FILL, &in));
        TRY(fill_decode(&in, storage->type, fill));
    } else if (object_header_has(header, MESSAGE_OLD_FILL)) {
        TRY(object_header_read(header, MESSAGE_OLD_FILL, &in));
        TRY(fill_decode_old(&in, storage->type, fill));
        fill->allocation_time = H5D_ALLOC_TIME_LATE;
    }
    if (fill->allocation_time == H5D_ALLOC_TIME_DEFAULT)
        fill->allocation_time = usual_time;
    fill->allocation_time_is_chosen = fill->allocation_time != usual_time;
    return 0;
}

struct dataset *
dataset_read(struct file *file, haddr_t addr)
{
    AUTO_DATASET struct dataset *dataset = dataset_allocate(file);
    struct object_header *header = dataset ? object_header_load(file_container(file), addr) : NULL;
    if (!header)
        return NULL;
    struct storage *storage = &dataset->storage;
    struct stored_type type;
    TRY_OR_NULL(stored_type_read(file, addr, &type));
    storage->type = type.type;
    dataset->committed_type = type.committed;
    storage->header = addr;
    TRY_OR_NULL(read_shape(header, storage->type, &storage->space, &storage->layout));
    TRY_OR_NULL(read_fill(header, storage));
    struct cursor in;
    if (storage->layout.class == H5D_CHUNKED && object_header_has(header, MESSAGE_PIPELINE)) {
        TRY_OR_NULL(object_header_read(header, MESSAGE_PIPELINE, &in));
        TRY_OR_NULL(pipeline_decode(&in, &storage->pipeline));
    }
    if (storage->layout.class == H5D_CONTIGUOUS && object_header_has(header, MESSAGE_EXTERNAL_FILES)) {
        TRY_OR_NULL(object_header_read(header, MESSAGE_EXTERNAL_FILES, &in));
        TRY_OR_NULL(external_files_decode(storage->container, &in, &storage->external, &dataset->name_heap));
    }
    return TAKE(dataset);
}

int
dataset_check_precision(const struct dataset *dataset, const struct file *file)
{
    const struct type *type = dataset->storage.type;
    bool is_number = type->class == H5T_INTEGER || type->class == H5T_FLOAT || type->class == H5T_BITFIELD;
    if (!is_number || type->nbytes == 1 || 8 * type->nbytes <= 2 * (type->bits.precision + type->bits.offset) ||
        file->shared->fapl->relaxed_checks & H5F_RFIC_UNUSUAL_NUM_UNUSED_NUMERIC_BITS)
        return 0;
    const struct object_header *header = object_header_load(dataset->storage.container, dataset->storage.header);
    TRY_POINTER(header);
    if (header->version > 1)
        return 0;
    return FAIL(
        DATATYPE, BADVALUE,
        "datatype has unusually large # of unused bits (%zu used in %zu bytes), and its header has no checksum; "
        "see H5Pset_relax_file_integrity_checks",
        type->bits.precision, type->nbytes);
}

static struct object *
load(const struct location *at, hid_t access_id)
{
    AUTO_DATASET struct dataset *dataset = dataset_read(at->file, at->addr);
    if (!dataset)
        return NULL;
    TRY_OR_NULL(dataset_check_precision(dataset, at->file));
    if (dataset->storage.layout.class == H5D_VIRTUAL)
        TRY_OR_NULL(virtual_load(dataset));
    TRY_OR_NULL(dataset_apply_access(dataset, at->file, access_id));
    TRY_OR_NULL(storage_open(&dataset->storage));
    return &TAKE(dataset)->object;
}

struct handle *
dataset_open(const struct location *from, const char *path, hid_t dapl_id)
{
    struct handle *handle = path_open(from, path, &dataset_kind, dapl_id);
    if (handle && (handle->next || handle->previous) &&
        dataset_check_access(dataset_of(handle), handle->at.file, dapl_id) < 0) {
        handle_close(handle);
        return NULL;
    }
    return handle;
}

static void
destroy(struct object *object)
{
    dataset_destroy((struct dataset *)object);
}

static int
flush(struct object *object)
{
    struct dataset *dataset = (struct dataset *)object;
    return dataset->virtual ? virtual_flush(dataset) : storage_flush(&dataset->storage);
}

/* Only the extent and the layout of a dataset ever change. */
static int
refresh(struct handle *handle)
{
    struct dataset *dataset = dataset_of(handle);
    struct storage *storage = &dataset->storage;
    struct object_header *header = object_header_load(storage->container, storage->header);
    TRY_POINTER(header);
    LOCAL_SPACE(space);
    AUTO(layout) layout = {0};
    TRY(read_shape(header, storage->type, &space, &layout));
    if (layout.class != storage->layout.class || space.rank != storage->space.rank)
        return FAIL(DATASET, BADVALUE, "the dataset has been replaced by another");
    TRY(storage_flush(storage));
    storage_release(storage);
    storage->change_count++;
    free(TAKE(dataset->chunk_list));
    layout_release(&storage->layout);
    storage->layout = layout;
    layout.compact = NULL;
    space_release(&storage->space);
    space_init_extent(&storage->space, &space);
    if (storage_open(storage) == 0)
        return dataset->virtual ? virtual_refresh(dataset) : 0;
    /* What stays open has no elements, so that nothing can reach the storage. */
    storage_release(storage);
    layout_release(&storage->layout);
    storage->layout = (struct layout){.class = H5D_CONTIGUOUS, .addr = HADDR_UNDEF};
    space_init_null(&storage->space);
    return -1;
}

int
dataset_delete_descriptions(struct dataset *dataset)
{
    struct storage *storage = &dataset->storage;
    if (storage->layout.class == H5D_VIRTUAL)
        return virtual_block_delete(storage->container, &storage->layout);
    if (dataset->name_heap == HADDR_UNDEF)
        return 0;
    struct local_heap *heap = local_heap_load(storage->container, dataset->name_heap);
    TRY_POINTER(heap);
    return local_heap_delete(heap);
}

static int
erase(struct file *file, haddr_t addr)
{
    AUTO_DATASET struct dataset *dataset = dataset_read(file, addr);
    TRY_POINTER(dataset);
    TRY(storage_delete(&dataset->storage));
    return dataset_delete_descriptions(dataset);
}

static int
measure(const struct location *at, H5_ih_info_t *out)
{
    AUTO_DATASET struct dataset *dataset = dataset_read(at->file, at->addr);
    TRY_POINTER(dataset);
    struct storage *storage = &dataset->storage;
    *out = (H5_ih_info_t){0};
    if (storage->layout.class == H5D_VIRTUAL)
        return virtual_block_nbytes(storage->container, &storage->layout, &out->heap_size);
    if (storage->layout.class == H5D_CHUNKED) {
        TRY(dataset_open_index(dataset));
        return chunk_index_nbytes(storage->index, &out->index_size);
    }
    if (dataset->name_heap != HADDR_UNDEF) {
        const struct local_heap *heap = local_heap_load(storage->container, dataset->name_heap);
        TRY_POINTER(heap);
        out->heap_size = local_heap_nbytes(heap);
    }
    return 0;
}

const struct object_kind dataset_kind = {.type = H5O_TYPE_DATASET,
                                         .id_type = H5I_DATASET,
                                         .load = load,
                                         .destroy = destroy,
                                         .flush = flush,
                                         .refresh = refresh,
                                         .erase = erase,
                                         .measure = measure,
                                         .copy_header = dataset_copy_header,
                                         .copy_contents = dataset_copy_contents};

/* Sets *changes if any dimension differs. */
static int
check_extent(const struct dataset *dataset, const hsize_t *dims, bool *changes)
{
    const struct storage *storage = &dataset->storage;
    if (!store_is_writable(storage->container->store))
        return FAIL(DATASET, WRITEERROR, "no write intent on file");
    TRY(store_check_writable(storage->container->store));
    if (storage->layout.class == H5D_COMPACT)
        return FAIL(ARGS, BADRANGE, "dataset has compact storage");
    if (storage->layout.class == H5D_CONTIGUOUS && !storage->external.count)
        return FAIL(ARGS, BADRANGE, "dataset has contiguous storage");
    for (unsigned i = 0; i < storage->space.rank; i++) {
        if (dims[i] > storage->space.max_dims[i] || dims[i] == H5S_UNLIMITED)
            return FAIL(DATASPACE, BADVALUE,
                        "dimension cannot exceed the existing maximal size (new: %" PRIuHSIZE " max: %" PRIuHSIZE ")",
                        dims[i], storage->space.max_dims[i]);
        *changes |= dims[i] != storage->space.dims[i];
    }
    if (storage->pipeline.count && storage->fill.allocation_time == H5D_ALLOC_TIME_EARLY)
        TRY(pipeline_check_writable(&storage->pipeline));
    return dataset->virtual ? virtual_check_extent(dataset, dims) : 0;
}

static int
resize(struct dataset *dataset, const hsize_t *dims, const struct encoder *extent)
{
    struct storage *storage = &dataset->storage;
    TRY(storage_resize(storage, dims));
    struct object_header *header = object_header_load(storage->container, storage->header);
    TRY_POINTER(header);
    struct message message = message_from(MESSAGE_DATASPACE, 0, extent);
    TRY(object_header_write(header, &message));
    return object_header_touch(header);
}

int
dataset_set_extent(struct dataset *dataset, const hsize_t *dims)
{
    struct storage *storage = &dataset->storage;
    struct store *store = storage->container->store;
    /* A virtual dataset may have followed its sources without its header knowing. */
    bool changes = dataset->virtual;
    TRY(check_extent(dataset, dims, &changes));
    if (!changes)
        return 0;
    LOCAL_SPACE(space);
    space_init_extent(&space, &storage->space);
    TRY(space_resize(&space, dims));
    GROWING_ENCODER(extent, storage->container->encoding);
    TRY(extent_encode(&space, &extent));
    uint64_t mark = store_mark(store);
    TRY(store_guard(store, mark, resize(dataset, dims, &extent)));
    if (dataset->virtual)
        virtual_forget_size(dataset);
    return store_end_change(store);
}

hid_t
dataset_space(struct dataset *dataset)
{
    if (dataset->virtual)
        TRY(virtual_follow_sources(dataset));
    return space_register(space_copy_extent(&dataset->storage.space), ID_APPLICATION);
}
