/* A dataset and its property lists: taking access settings, and describing it in new lists. */
#include "format/object_header.h"
#include "object/dataset_parts.h"
#include "object/virtual.h"
#include "type/element.h"

/* A link access list, or the default one, stands for the default dataset access list. */
static const struct dapl *
access_settings(hid_t id)
{
    return dapl_from_id(plist_find(id, PLIST_DATASET_ACCESS) ? id : H5P_DEFAULT);
}

/* The environment overrides the list, and "${ORIGIN}" at the start is the file's directory. NULL stands for none. */
static int
expand_prefix(const struct file *file, const char *variable, const char *prefix, char **out)
{
    static const char origin[] = "${ORIGIN}";
    const char *override = getenv(variable);
    if (override && *override)
        prefix = override;
    *out = NULL;
    if (!prefix || !*prefix || strcmp(prefix, ".") == 0)
        return 0;
    if (strncmp(prefix, origin, sizeof origin - 1) == 0)
        *out = string_format("%s%s", file->directory ? file->directory : "./", prefix + sizeof origin - 1);
    else
        *out = string_duplicate(prefix);
    return *out ? 0 : -1;
}

static int
take_append_flush(struct dataset *dataset, const struct append_flush *wanted)
{
    const struct space *space = &dataset->storage.space;
    if (wanted->rank != space->rank)
        return FAIL(DATASET, BADVALUE, "boundary dimension rank does not match dataset rank");
    for (unsigned i = 0; i < space->rank; i++)
        if (wanted->boundary[i] && space->max_dims[i] == space->dims[i])
            return FAIL(DATASET, BADVALUE, "boundary dimension is not valid: dimension %u cannot grow", i);
    TRY_POINTER(dataset->append_flush = memory_duplicate(wanted, sizeof *wanted));
    return 0;
}

int
dataset_apply_access(struct dataset *dataset, const struct file *file, hid_t dapl_id)
{
    struct storage *storage = &dataset->storage;
    const struct dapl *dapl = access_settings(dapl_id);
    dataset->chunk_cache = dapl_chunk_cache(dapl, &file->shared->fapl->chunk_cache);
    storage->cache_nbytes = dataset->chunk_cache.nbytes;
    if (storage->layout.class == H5D_CHUNKED && dapl->append_flush.rank)
        TRY(take_append_flush(dataset, &dapl->append_flush));
    if (storage->external.count || dapl->external_file_prefix)
        TRY(expand_prefix(file, "HDF5_EXTFILE_PREFIX", dapl->external_file_prefix, &storage->external_prefix));
    if (dataset->virtual || dapl->virtual_prefix)
        TRY(expand_prefix(file, "HDF5_VDS_PREFIX", dapl->virtual_prefix, &dataset->virtual_prefix));
    if (dataset->virtual)
        dataset->virtual->view = dapl->virtual_view;
    if (dataset->virtual && dapl->virtual_view == H5D_VDS_LAST_AVAILABLE)
        dataset->virtual->gap = dapl->printf_gap;
    return 0;
}

int
dataset_check_access(const struct dataset *dataset, const struct file *file, hid_t dapl_id)
{
    if (!dataset->storage.external.count)
        return 0;
    AUTO_FREE char *prefix = NULL;
    const char *present = dataset->storage.external_prefix;
    TRY(expand_prefix(file, "HDF5_EXTFILE_PREFIX", access_settings(dapl_id)->external_file_prefix, &prefix));
    if (strcmp(prefix ? prefix : "", present ? present : "") != 0)
        return FAIL(DATASET, CANTOPENOBJ,
                    "new external file prefix does not match external file prefix of already open dataset");
    return 0;
}

hid_t
dataset_access_list(const struct dataset *dataset)
{
    struct dapl dapl = *dapl_from_id(H5P_DEFAULT);
    if (dataset->storage.layout.class == H5D_CHUNKED)
        dapl.chunk_cache = dataset->chunk_cache;
    if (dataset->append_flush)
        dapl.append_flush = *dataset->append_flush;
    if (dataset->virtual) {
        dapl.virtual_view = dataset->virtual->view;
        dapl.printf_gap = dataset->virtual->gap;
    }
    dapl.virtual_prefix = dataset->virtual_prefix;
    dapl.external_file_prefix = dataset->storage.external_prefix;
    return plist_from_settings(PLIST_DATASET_ACCESS, &dapl, ID_APPLICATION);
}

/* A list holds its fill value in the memory form. */
static hid_t
register_with_converted_fill(const struct dataset *dataset, struct dcpl *dcpl)
{
    const struct storage *storage = &dataset->storage;
    AUTO_TYPE struct type *type = type_in_memory(storage->type);
    AUTO_FREE void *value = type ? memory_zeroed(1, type->nbytes) : NULL;
    TRY_POINTER(value);
    TRY(dataset_convert_value(dataset, storage->type, storage->fill.value, type, value));
    dcpl->fill.type = type;
    dcpl->fill.value = value;
    hid_t id = plist_from_settings(PLIST_DATASET_CREATE, dcpl, ID_APPLICATION);
    type_reclaim(type, &(struct conversion_context){0}, value, 1);
    return id;
}

hid_t
dataset_creation_list(struct dataset *dataset)
{
    const struct storage *storage = &dataset->storage;
    const struct layout *layout = &storage->layout;
    const struct object_header *header = object_header_load(storage->container, storage->header);
    TRY_POINTER(header);
    struct dcpl dcpl = *dcpl_from_id(H5P_DEFAULT);
    object_header_settings(header, &dcpl.object);
    dcpl.object.pipeline = storage->pipeline;
    dcpl.fill = storage->fill;
    dcpl.external = storage->external;
    dcpl.layout.class = layout->class;
    if (layout->class == H5D_CHUNKED) {
        dcpl.layout.rank = layout->rank;
        memcpy(dcpl.layout.chunk_dims, layout->chunk_dims, layout->rank * sizeof *layout->chunk_dims);
        dcpl.layout.wants_version4 = layout->version > 3;
        dcpl.layout.chunk_options = layout->edge_chunks_are_unfiltered ? H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS : 0;
    }
    if (dataset->virtual)
        dcpl.layout.mappings = *virtual_mappings_of(dataset);
    if (storage->fill.value && storage->type->has_forms)
        return register_with_converted_fill(dataset, &dcpl);
    return plist_from_settings(PLIST_DATASET_CREATE, &dcpl, ID_APPLICATION);
}
