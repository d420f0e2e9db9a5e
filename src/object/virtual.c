/* A virtual dataset's mappings, its sources and its extent. virtual_transfer.c moves its values. */
#include "object/virtual.h"

#include "base/shortage.h"
#include "format/virtual_block.h"
#include "object/external.h"
#include "object/file.h"
#include "object/path.h"
#include "space/hyperslab.h"
#include "space/selection.h"
#include "space/unlimited.h"

static bool
are_stacked(const struct virtual *virtual, unsigned rank, unsigned dimension)
{
    for (size_t i = 1; i < virtual->mappings.count; i++)
        if (virtual->bounds[2 * rank * i + dimension] <= virtual->bounds[2 * rank * i - rank + dimension])
            return false;
    return true;
}

static int
survey(struct dataset *dataset)
{
    struct virtual *virtual = dataset->virtual;
    unsigned rank = dataset->storage.space.rank;
    TRY_POINTER(virtual->sources = memory_zeroed(virtual->mappings.count, sizeof *virtual->sources));
    TRY_POINTER(virtual->bounds = memory_zeroed(virtual->mappings.count, 2 * rank * sizeof *virtual->bounds));
    for (size_t i = 0; i < virtual->mappings.count; i++) {
        const struct space *space = virtual->mappings.items[i].virtual_space;
        hsize_t *low = virtual->bounds + 2 * rank * i, *high = low + rank;
        if (space->kind == SELECTION_ALL)
            memset(high, 0xff, rank * sizeof *high);
        if (space->kind == SELECTION_ALL || space->kind == SELECTION_NONE)
            continue;
        TRY(selection_bounds(space, low, high));
        for (unsigned d = 0; d < rank; d++)
            if (high[d] != H5S_UNLIMITED)
                virtual->least_dims[d] = MAX(virtual->least_dims[d], high[d] + 1);
    }
    for (unsigned d = 0; d < rank; d++)
        virtual->is_stacked |= are_stacked(virtual, rank, d);
    virtual_forget_size(dataset);
    return 0;
}

int
virtual_create(struct dataset *dataset, const struct virtual_mappings *mappings)
{
    const struct space *extent = &dataset->storage.space;
    TRY_POINTER(dataset->virtual = memory_zeroed(1, sizeof *dataset->virtual));
    TRY(virtual_mappings_copy(mappings, &dataset->virtual->mappings));
    VECTOR_EACH (mapping, &dataset->virtual->mappings) {
        if (mapping->virtual_space->rank != extent->rank)
            return FAIL(DATASET, BADVALUE, "a mapping's virtual selection does not have the dataset's rank");
        TRY(selection_apply_offset(mapping->virtual_space));
        TRY(selection_apply_offset(mapping->source_space));
        space_set_extent(mapping->virtual_space, extent);
    }
    TRY(survey(dataset));
    return virtual_check_extent(dataset, extent->dims);
}

int
virtual_load(struct dataset *dataset)
{
    struct storage *storage = &dataset->storage;
    TRY_POINTER(dataset->virtual = memory_zeroed(1, sizeof *dataset->virtual));
    TRY(virtual_block_read(storage->container, &storage->layout, &storage->space, &dataset->virtual->mappings));
    return survey(dataset);
}

/* Runs the action on every open source, and fails if any run does. */
static int
each_open_source(const struct virtual *virtual, int (*action)(struct handle *source, void *data), void *data)
{
    int status = 0;
    for (size_t i = 0; virtual->sources && i < virtual->mappings.count; i++)
        MAP_EACH (slot, &virtual->sources[i].handles)
            status |= action(slot->value, data);
    return status;
}

static int
close_source(struct handle *source, void *data UNUSED)
{
    return handle_close(source);
}

void
virtual_destroy(struct virtual *virtual)
{
    if (!virtual)
        return;
    each_open_source(virtual, close_source, NULL);
    for (size_t i = 0; virtual->sources && i < virtual->mappings.count; i++)
        map_release(&virtual->sources[i].handles);
    virtual_mappings_release(&virtual->mappings);
    free(virtual->sources);
    free(virtual->bounds);
    free(virtual);
}

const struct virtual_mappings *
virtual_mappings_of(struct dataset *dataset)
{
    VECTOR_EACH (mapping, &dataset->virtual->mappings)
        space_set_extent(mapping->virtual_space, &dataset->storage.space);
    return &dataset->virtual->mappings;
}

int
virtual_check_extent(const struct dataset *dataset, const hsize_t *dims)
{
    for (unsigned d = 0; d < dataset->storage.space.rank; d++)
        if (dims[d] < dataset->virtual->least_dims[d])
            return FAIL(DATASET, BADVALUE,
                        "virtual dataset dimensions not large enough to contain all limited dimensions in all "
                        "selections");
    return 0;
}

void
virtual_forget_size(struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->virtual->mappings.count; i++)
        dataset->virtual->sources[i].nblocks = HSIZE_UNDEF;
}

/* What was written through the virtual dataset is as safe after a flush of its file as if it were stored there. */
static int
flush_source(struct handle *source, void *own_file)
{
    return source->object->shared == own_file ? storage_flush(&dataset_of(source)->storage)
                                              : file_flush(source->at.file);
}

int
virtual_flush(struct dataset *dataset)
{
    if (!dataset->virtual->was_written)
        return 0;
    dataset->virtual->was_written = false;
    return each_open_source(dataset->virtual, flush_source, dataset->object.shared);
}

static int
refresh_source(struct handle *source, void *data UNUSED)
{
    return handle_refresh(source);
}

int
virtual_refresh(struct dataset *dataset)
{
    virtual_forget_size(dataset);
    return each_open_source(dataset->virtual, refresh_source, NULL);
}

/*
 * A source that cannot be opened for writing may still be read. Under MPI-IO each rank opens sources by itself, so they
 * get the default driver and are only read.
 */
static int
open_source_file(const struct dataset *dataset, struct file *parent, const char *name, struct file **out,
                 char **obstacle)
{
    struct external_search search = {"HDF5_VDS_PREFIX", dataset->virtual_prefix, H5F_ACC_RDONLY, H5P_DEFAULT};
    if (store_comm(dataset->storage.container->store))
        return external_open(parent, name, &search, out, obstacle);
    TRY(search.fapl_id = file_access_list(parent, ID_LIBRARY));
    struct fapl *fapl = plist_own_settings(search.fapl_id, PLIST_FILE_ACCESS);
    fapl->close_degree = H5F_CLOSE_DEFAULT;
    search.flags = parent->shared->flags & (H5F_ACC_RDWR | H5F_ACC_SWMR_WRITE | H5F_ACC_SWMR_READ);
    int status = external_open(parent, name, &search, out, obstacle);
    if (status == 0 && !*out && search.flags & H5F_ACC_RDWR) {
        search.flags = H5F_ACC_RDONLY;
        free(TAKE(*obstacle));
        status = external_open(parent, name, &search, out, obstacle);
    }
    id_release(search.fapl_id, ID_LIBRARY);
    return status;
}

static int
open_source_in(struct file *file, const char *path, struct handle **out)
{
    struct location root = path_root(file);
    AUTO(location) at = {0};
    size_t depth = error_depth();
    if (path_find(&root, path, H5P_DEFAULT, &at) < 0)
        return error_forgive(depth);
    *out = handle_open(&at, &dataset_kind, H5P_DEFAULT);
    return *out ? 0 : FAIL(DATASET, CANTOPENOBJ, "unable to open the source dataset \"%s\"", path);
}

static int
open_source(const struct dataset *dataset, const struct virtual_mapping *mapping, hsize_t block, struct handle **out)
{
    AUTO_FREE char *file_name = virtual_name_expand(mapping->file_name, block);
    AUTO_FREE char *path = virtual_name_expand(mapping->dataset_name, block);
    TRY_POINTER(file_name && path);
    struct file *parent = dataset->object.handles->at.file, *file = NULL;
    *out = NULL;
    if (strcmp(file_name, ".") == 0)
        return open_source_in(parent, path, out);
    AUTO_FREE char *obstacle = NULL;
    TRY(open_source_file(dataset, parent, file_name, &file, &obstacle));
    if (!file)
        return obstacle ? FAIL(DATASET, CANTOPENFILE, "can't open the source file '%s': %s", file_name, obstacle) : 0;
    int status = open_source_in(file, path, out);
    return file_drop(file) | status;
}

int
virtual_source_find(struct dataset *dataset, size_t number, hsize_t block, struct virtual_source *out)
{
    struct virtual_mapping *mapping = &dataset->virtual->mappings.items[number];
    struct map *handles = &dataset->virtual->sources[number].handles;
    struct handle *handle = map_get(handles, block);
    if (!handle) {
        TRY(open_source(dataset, mapping, block, &handle));
        out->temporary = handle;
        if (handle && !dataset_of(handle)->virtual) {
            TRY(map_put(handles, block, handle));
            out->temporary = NULL;
        }
    }
    if (!handle)
        return 0;
    out->dataset = dataset_of(handle);
    const struct space *extent = &out->dataset->storage.space;
    struct space *selection = mapping->source_space;
    if (selection->kind != SELECTION_ALL && selection->kind != SELECTION_NONE && selection->rank != extent->rank)
        return FAIL(DATASET, BADVALUE, "the source dataset \"%s\" does not have the rank of its mapping",
                    mapping->dataset_name);
    if (!mapping->source_extent_is_known && !mapping->is_printf) {
        space_set_extent(selection, extent);
        mapping->source_extent_is_known = true;
    }
    return 0;
}

void
virtual_source_release(struct virtual_source *source)
{
    if (source->temporary)
        handle_close(TAKE(source->temporary));
}

/* Counts the blocks up to the last source that exists, where no more than the gap may be missing in a row. */
static int
count_blocks(struct dataset *dataset, size_t number, hsize_t *out)
{
    *out = 0;
    for (hsize_t block = 0; block - *out <= dataset->virtual->gap; block++) {
        AUTO(virtual_source) source = {0};
        TRY(virtual_source_find(dataset, number, block, &source));
        if (source.dataset)
            *out = block + 1;
    }
    return 0;
}

/* The size of the unlimited dimension that an unlimited mapping's sources call for. */
static int
size_for_mapping(struct dataset *dataset, size_t number, hsize_t *out)
{
    const struct virtual_mapping *mapping = &dataset->virtual->mappings.items[number];
    const struct space *target = mapping->virtual_space;
    bool reaches_first_missing = dataset->virtual->view == H5D_VDS_FIRST_MISSING;
    *out = 0;
    if (!mapping->source_space->is_unlimited) {
        hsize_t nblocks, block_length = hyperslab_given_axis(target, (unsigned)unlimited_dimension(target)).block;
        TRY(count_blocks(dataset, number, &nblocks));
        dataset->virtual->sources[number].nblocks = nblocks;
        if (nblocks)
            *out = unlimited_size_for(target, nblocks * block_length, reaches_first_missing);
        return 0;
    }
    AUTO(virtual_source) source = {0};
    TRY(virtual_source_find(dataset, number, 0, &source));
    if (source.dataset) {
        hsize_t size = source.dataset->storage.space.dims[unlimited_dimension(mapping->source_space)];
        *out = unlimited_size_for(target, unlimited_count_slices(mapping->source_space, size), reaches_first_missing);
    }
    return 0;
}

int
virtual_follow_sources(struct dataset *dataset)
{
    const struct virtual *virtual = dataset->virtual;
    struct space *extent = &dataset->storage.space;
    hsize_t dims[H5S_MAX_RANK];
    memset(dims, 0xff, sizeof dims);
    for (size_t i = 0; i < virtual->mappings.count; i++) {
        int d = unlimited_dimension(virtual->mappings.items[i].virtual_space);
        hsize_t size;
        if (d < 0)
            continue;
        TRY(size_for_mapping(dataset, i, &size));
        if (dims[d] == HSIZE_UNDEF || (virtual->view == H5D_VDS_FIRST_MISSING ? size < dims[d] : size > dims[d]))
            dims[d] = size;
    }
    for (unsigned d = 0; d < extent->rank; d++)
        dims[d] =
            dims[d] == HSIZE_UNDEF ? extent->dims[d] : MIN(MAX(dims[d], virtual->least_dims[d]), extent->max_dims[d]);
    return extent->rank ? space_resize(extent, dims) : 0;
}
