/* Dataset creation lists: layouts, external files, virtual mappings and fill values. */
#include "api/properties.h"
#include "plist/dcpl.h"
#include "space/selection.h"

herr_t
H5Pset_layout(hid_t plist_id, H5D_layout_t layout)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDl", plist_id, layout);
    REQUIRE((unsigned)layout < H5D_NLAYOUTS, BADRANGE, "raw data layout method is not valid");
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    dcpl_set_layout(dcpl, layout);
    API_RETURN(0);
}

H5D_layout_t
H5Pget_layout(hid_t plist_id)
{
    API_ENTER(H5D_LAYOUT_ERROR);
    H5TRACE1("Dl", "i", plist_id);
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    API_RETURN(dcpl->layout.class);
}

herr_t
H5Pset_chunk(hid_t plist_id, int ndims, const hsize_t dim[])
{
    API_ENTER(-1);
    H5TRACE3("e", "iIs*h", plist_id, ndims, dim);
    REQUIRE(ndims > 0 && ndims <= H5S_MAX_RANK, BADRANGE, "chunk dimensionality must lie between 1 and %d",
            H5S_MAX_RANK);
    REQUIRE(dim, BADVALUE, "no chunk dimensions specified");
    TRY(chunk_dims_check((unsigned)ndims, dim));
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    dcpl_set_layout(dcpl, H5D_CHUNKED);
    dcpl->layout.rank = (unsigned)ndims;
    memcpy(dcpl->layout.chunk_dims, dim, dcpl->layout.rank * sizeof *dim);
    API_RETURN(0);
}

static struct layout_settings *
layout_of(hid_t id, H5D_layout_t class)
{
    struct dcpl *dcpl = plist_own_settings(id, PLIST_DATASET_CREATE);
    if (!dcpl)
        return NULL;
    if (dcpl->layout.class == class)
        return &dcpl->layout;
    return FAIL_NULL(ARGS, BADVALUE, "not a %s storage layout", class == H5D_CHUNKED ? "chunked" : "virtual");
}

int
H5Pget_chunk(hid_t plist_id, int max_ndims, hsize_t dim[])
{
    API_ENTER(-1);
    H5TRACE3("Is", "iIs*h", plist_id, max_ndims, dim);
    const struct layout_settings *layout = layout_of(plist_id, H5D_CHUNKED);
    TRY_POINTER(layout);
    for (unsigned i = 0; dim && i < layout->rank && (int)i < max_ndims; i++)
        dim[i] = layout->chunk_dims[i];
    API_RETURN((int)layout->rank);
}

herr_t
H5Pset_chunk_opts(hid_t plist_id, unsigned opts)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, opts);
    REQUIRE(!(opts & ~H5D_CHUNK_DONT_FILTER_PARTIAL_CHUNKS), BADRANGE, "unknown chunk options");
    struct layout_settings *layout = layout_of(plist_id, H5D_CHUNKED);
    TRY_POINTER(layout);
    layout->chunk_options = opts;
    layout->wants_version4 = true;
    API_RETURN(0);
}

herr_t
H5Pget_chunk_opts(hid_t plist_id, unsigned *opts)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Iu", plist_id, opts);
    const struct layout_settings *layout = layout_of(plist_id, H5D_CHUNKED);
    TRY_POINTER(layout);
    GIVE(opts, layout->chunk_options);
    API_RETURN(0);
}

herr_t
H5Pset_dset_no_attrs_hint(hid_t dcpl_id, hbool_t minimize)
{
    API_ENTER(-1);
    H5TRACE2("e", "ib", dcpl_id, minimize);
    SETTINGS(dcpl, dcpl_id, DATASET_CREATE);
    dcpl->minimize_header = minimize;
    API_RETURN(0);
}

herr_t
H5Pget_dset_no_attrs_hint(hid_t dcpl_id, hbool_t *minimize)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*b", dcpl_id, minimize);
    REQUIRE(minimize, BADVALUE, "minimize cannot be NULL");
    SETTINGS(dcpl, dcpl_id, DATASET_CREATE);
    *minimize = dcpl->minimize_header;
    API_RETURN(0);
}

herr_t
H5Pset_external(hid_t plist_id, const char *name, off_t offset, hsize_t size)
{
    API_ENTER(-1);
    H5TRACE4("e", "i*soh", plist_id, name, offset, size);
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    API_RETURN(external_files_add_checked(&dcpl->external, name, offset, size));
}

int
H5Pget_external_count(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", plist_id);
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    API_RETURN((int)dcpl->external.count);
}

herr_t
H5Pget_external(hid_t plist_id, unsigned idx, size_t name_size, char *name, off_t *offset, hsize_t *size)
{
    API_ENTER(-1);
    H5TRACE6("e", "iIuzx*o*h", plist_id, idx, name_size, name, offset, size);
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    REQUIRE(idx < dcpl->external.count, BADRANGE, "external file index is out of range");
    const struct external_file *file = &dcpl->external.files[idx];
    /* The interface promises that a name which fills the buffer is not terminated. */
    if (name)
        memcpy(name, file->name, MIN(name_size, strlen(file->name) + 1));
    GIVE(offset, file->offset);
    GIVE(size, file->nbytes);
    API_RETURN(0);
}

/* For calls whose wrong list has other codes than their other wrong IDs, so that outer_codes.def cannot serve. */
static struct dcpl *
list_beside_other_ids(hid_t id)
{
    struct dcpl *dcpl = plist_own_settings(id, PLIST_DATASET_CREATE);
    return dcpl ? dcpl : FAIL_NULL(ID, BADID, "cannot use the property list");
}

herr_t
H5Pset_virtual(hid_t dcpl_id, hid_t vspace_id, const char *src_file_name, const char *src_dset_name, hid_t src_space_id)
{
    API_ENTER(-1);
    H5TRACE5("e", "ii*s*si", dcpl_id, vspace_id, src_file_name, src_dset_name, src_space_id);
    if (!src_file_name)
        return FAIL(PLIST, BADVALUE, "a mapping needs the name of its source file");
    if (!src_dset_name)
        return FAIL(PLIST, BADRANGE, "a mapping needs the name of its source dataset");
    const struct space *virtual = space_from_id(vspace_id), *source = virtual ? space_from_id(src_space_id) : NULL;
    if (!source)
        return FAIL(PLIST, BADTYPE, "a mapping needs two dataspaces");
    struct dcpl *dcpl = list_beside_other_ids(dcpl_id);
    TRY_POINTER(dcpl);
    /* Any other layout has no mappings, so a failure leaves it as it was. */
    struct virtual_mappings *mappings = &dcpl->layout.mappings;
    TRY(virtual_mappings_append(mappings, src_file_name, src_dset_name, space_copy(virtual), space_copy(source), true));
    if (virtual_mapping_check(&mappings->items[mappings->count - 1]) < 0) {
        virtual_mappings_drop_last(mappings);
        return -1;
    }
    dcpl->layout = (struct layout_settings){.class = H5D_VIRTUAL, .mappings = *mappings};
    API_RETURN(0);
}

herr_t
H5Pget_virtual_count(hid_t dcpl_id, size_t *count)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*z", dcpl_id, count);
    const struct layout_settings *layout = layout_of(dcpl_id, H5D_VIRTUAL);
    TRY_POINTER(layout);
    GIVE(count, layout->mappings.count);
    API_RETURN(0);
}

static const struct virtual_mapping *
mapping_at(hid_t id, size_t index)
{
    const struct layout_settings *layout = layout_of(id, H5D_VIRTUAL);
    if (!layout)
        return NULL;
    return index < layout->mappings.count ? &layout->mappings.items[index]
                                          : FAIL_NULL(ARGS, BADRANGE, "there is no mapping %zu", index);
}

hid_t
H5Pget_virtual_vspace(hid_t dcpl_id, size_t index)
{
    API_ENTER(-1);
    H5TRACE2("i", "iz", dcpl_id, index);
    const struct virtual_mapping *mapping = mapping_at(dcpl_id, index);
    TRY_POINTER(mapping);
    API_RETURN(space_register(space_copy(mapping->virtual_space), ID_APPLICATION));
}

/* The least extent that holds a selection stands in for one that is not known. */
static int
guess_extent(struct space *space)
{
    hsize_t low[H5S_MAX_RANK], dims[H5S_MAX_RANK];
    TRY(selection_bounds(space, low, dims));
    for (unsigned i = 0; i < space->rank; i++)
        dims[i]++;
    LOCAL_SPACE(extent);
    TRY(space_init(&extent, space->rank, dims, NULL));
    space_set_extent(space, &extent);
    return 0;
}

hid_t
H5Pget_virtual_srcspace(hid_t dcpl_id, size_t index)
{
    API_ENTER(-1);
    H5TRACE2("i", "iz", dcpl_id, index);
    const struct virtual_mapping *mapping = mapping_at(dcpl_id, index);
    TRY_POINTER(mapping);
    LOCAL_SPACE(source);
    TRY(space_init_copy(&source, mapping->source_space));
    if (!mapping->source_extent_is_known && selection_type(&source) == H5S_SEL_HYPERSLABS && !source.is_unlimited)
        TRY(guess_extent(&source));
    API_RETURN(space_register(space_copy(&source), ID_APPLICATION));
}

ssize_t
H5Pget_virtual_filename(hid_t dcpl_id, size_t index, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE4("Zs", "izxz", dcpl_id, index, name, size);
    const struct virtual_mapping *mapping = mapping_at(dcpl_id, index);
    TRY_POINTER(mapping);
    API_RETURN(text_give(mapping->file_name, name, size));
}

ssize_t
H5Pget_virtual_dsetname(hid_t dcpl_id, size_t index, char *name, size_t size)
{
    API_ENTER(-1);
    H5TRACE4("Zs", "izxz", dcpl_id, index, name, size);
    const struct virtual_mapping *mapping = mapping_at(dcpl_id, index);
    TRY_POINTER(mapping);
    API_RETURN(text_give(mapping->dataset_name, name, size));
}

herr_t
H5Pset_fill_value(hid_t plist_id, hid_t type_id, const void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", plist_id, type_id, value);
    struct dcpl *dcpl = list_beside_other_ids(plist_id);
    TRY_POINTER(dcpl);
    const struct type *type = NULL;
    if (value)
        TRY_POINTER(type = type_from_id(type_id));
    API_RETURN(fill_set_value(&dcpl->fill, type, value));
}

herr_t
H5Pget_fill_value(hid_t plist_id, hid_t type_id, void *value)
{
    API_ENTER(-1);
    H5TRACE3("e", "ii*x", plist_id, type_id, value);
    const struct type *type = type_from_id(type_id);
    TRY_POINTER(type);
    REQUIRE(value, BADVALUE, "no fill value output buffer");
    struct dcpl *dcpl = list_beside_other_ids(plist_id);
    TRY_POINTER(dcpl);
    if (dcpl->fill.state == H5D_FILL_VALUE_UNDEFINED)
        return FAIL(PLIST, CANTGET, "fill value is undefined");
    if (!dcpl->fill.value)
        memset(value, 0, type->nbytes);
    else if (fill_convert(&dcpl->fill, type, value) < 0)
        return FAIL(PLIST, CANTGET, "cannot convert the fill value");
    API_RETURN(0);
}

herr_t
H5Pfill_value_defined(hid_t plist, H5D_fill_value_t *status)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*DF", plist, status);
    SETTINGS(dcpl, plist, DATASET_CREATE);
    GIVE(status, dcpl->fill.state);
    API_RETURN(0);
}

herr_t
H5Pset_alloc_time(hid_t plist_id, H5D_alloc_time_t alloc_time)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDa", plist_id, alloc_time);
    REQUIRE((unsigned)alloc_time <= H5D_ALLOC_TIME_INCR, BADVALUE, "invalid allocation time setting");
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    dcpl->fill.allocation_time_is_chosen = alloc_time != H5D_ALLOC_TIME_DEFAULT;
    dcpl->fill.allocation_time =
        dcpl->fill.allocation_time_is_chosen ? alloc_time : layout_default_allocation_time(dcpl->layout.class);
    API_RETURN(0);
}

herr_t
H5Pget_alloc_time(hid_t plist_id, H5D_alloc_time_t *alloc_time)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Da", plist_id, alloc_time);
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    GIVE(alloc_time, dcpl->fill.allocation_time);
    API_RETURN(0);
}

herr_t
H5Pset_fill_time(hid_t plist_id, H5D_fill_time_t fill_time)
{
    API_ENTER(-1);
    H5TRACE2("e", "iDf", plist_id, fill_time);
    REQUIRE((unsigned)fill_time <= H5D_FILL_TIME_IFSET, BADVALUE, "invalid fill time setting");
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    dcpl->fill.fill_time = fill_time;
    API_RETURN(0);
}

herr_t
H5Pget_fill_time(hid_t plist_id, H5D_fill_time_t *fill_time)
{
    API_ENTER(-1);
    H5TRACE2("e", "i*Df", plist_id, fill_time);
    SETTINGS(dcpl, plist_id, DATASET_CREATE);
    GIVE(fill_time, dcpl->fill.fill_time);
    API_RETURN(0);
}
