/* Converting elements in memory, a program's own converters, and freeing what conversions allocate. */
#include "api/datatype.h"
#include "plist/dxpl.h"
#include "space/selection.h"
#include "type/converter.h"
#include "type/element.h"

static void
conversion_drop_indirect(struct conversion **conversion)
{
    conversion_drop(*conversion);
}

#define AUTO_CONVERSION __attribute__((cleanup(conversion_drop_indirect)))

static struct conversion *
find(hid_t source_id, hid_t target_id)
{
    DATATYPE(source, source_id, NULL);
    DATATYPE(target, target_id, NULL);
    return conversion_find(source, target);
}

static int
context_from_list(hid_t dxpl_id, struct conversion_context *out)
{
    const struct dxpl *dxpl = dxpl_from_id(dxpl_id);
    TRY_POINTER(dxpl);
    *out = dxpl_conversion_context(dxpl, dxpl_id);
    return 0;
}

/* A type from H5VLget_file_type knows its file. */
static int
find_own_file(hid_t type_id, const struct type_file **file)
{
    const struct type_handle *handle = type_handle_from_id(type_id);
    TRY_POINTER(handle);
    if (handle->foreign_file)
        *file = handle->foreign_file;
    if (handle->file_number)
        TRY_POINTER(*file = type_hooks.find_file(handle->file_number));
    return 0;
}

static int
convert(hid_t source_id, hid_t target_id, size_t count, void *elements, void *background, hid_t dxpl_id)
{
    struct conversion_context context;
    TRY(context_from_list(dxpl_id, &context));
    AUTO_CONVERSION struct conversion *conversion = find(source_id, target_id);
    TRY_POINTER(conversion);
    if (conversion->is_identity && !elements)
        return 0;
    ptrdiff_t nbytes;
    if (count && !elements)
        return FAIL(ARGS, BADVALUE, "no buffer to convert");
    if (multiply_overflows(count, MAX(conversion->source_nbytes, conversion->target_nbytes), &nbytes))
        return FAIL(ARGS, BADVALUE, "the size of %zu elements overflows", count);
    /* A converter that was shown types in a file's form may pass them on. */
    const struct conversion_context *outer = converter_context();
    if (outer) {
        context.source_file = outer->source_file;
        context.target_file = outer->target_file;
    }
    TRY(find_own_file(source_id, &context.source_file));
    TRY(find_own_file(target_id, &context.target_file));
    if (conversion_run_in_place(conversion, &context, elements, background, count) < 0)
        return FAIL(DATATYPE, CANTINIT, "datatype conversion failed");
    return 0;
}

herr_t
H5Tconvert(hid_t src_id, hid_t dst_id, size_t nelmts, void *buf, void *background, hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE6("e", "iiz*x*xi", src_id, dst_id, nelmts, buf, background, plist_id);
    API_RETURN(convert(src_id, dst_id, nelmts, buf, background, plist_id));
}

/* What H5Tfind returns for all of the library's own conversions. */
static herr_t
built_in_converter(hid_t source_id, hid_t target_id, H5T_cdata_t *data, size_t count, size_t stride,
                   size_t background_stride, void *elements, void *background, hid_t dxpl_id)
{
    API_ENTER_AS(API_KEEP_ERRORS, -1);
    if (!data || data->command != H5T_CONV_CONV)
        API_RETURN(0);
    if (!stride)
        API_RETURN(convert(source_id, target_id, count, elements, background, dxpl_id));
    for (size_t i = 0; i < count; i++)
        TRY(convert(source_id, target_id, 1, (uint8_t *)elements + i * stride,
                    background ? (uint8_t *)background + i * background_stride : NULL, dxpl_id));
    API_RETURN(0);
}

H5T_conv_t
H5Tfind(hid_t src_id, hid_t dst_id, H5T_cdata_t **pcdata)
{
    API_ENTER(NULL);
    H5TRACE3("TC", "ii**#", src_id, dst_id, pcdata);
    static H5T_cdata_t built_in_data[2];
    if (!pcdata)
        return FAIL_NULL(ARGS, BADVALUE, "no address to receive cdata pointer");
    DATATYPE(source, src_id, NULL);
    DATATYPE(target, dst_id, NULL);
    AUTO_CONVERSION struct conversion *conversion = conversion_find(source, target);
    if (!conversion)
        return FAIL_NULL(DATATYPE, NOTFOUND, "conversion function not found");
    H5T_conv_t function = conversion_foreign_function(conversion, pcdata);
    if (function)
        API_RETURN(function);
    bool needs_background = conversion->needs_background;
    *pcdata = &built_in_data[needs_background];
    **pcdata = (H5T_cdata_t){.command = H5T_CONV_CONV, .need_bkg = needs_background ? H5T_BKG_YES : H5T_BKG_NO};
    API_RETURN(&built_in_converter);
}

htri_t
H5Tcompiler_conv(hid_t src_id, hid_t dst_id)
{
    API_ENTER(-1);
    H5TRACE2("t", "ii", src_id, dst_id);
    AUTO_CONVERSION struct conversion *conversion = find(src_id, dst_id);
    if (!conversion)
        return FAIL(DATATYPE, NOTFOUND, "conversion function not found");
    API_RETURN((htri_t)conversion_is_hard(conversion));
}

herr_t
H5Tregister(H5T_pers_t pers, const char *name, hid_t src_id, hid_t dst_id, H5T_conv_t func)
{
    API_ENTER(-1);
    H5TRACE5("e", "Te*siiTC", pers, name, src_id, dst_id, func);
    if (pers != H5T_PERS_HARD && pers != H5T_PERS_SOFT)
        return FAIL(ARGS, BADVALUE, "a converter is either hard or soft");
    if (!name || !*name)
        return FAIL(ARGS, BADVALUE, "a converter needs a name");
    DATATYPE(source, src_id, -1);
    DATATYPE(target, dst_id, -1);
    if (!func)
        return FAIL(ARGS, BADVALUE, "no conversion function specified");
    API_RETURN(converter_register(pers == H5T_PERS_HARD, name, source, target, func));
}

herr_t
H5Tunregister(H5T_pers_t pers, const char *name, hid_t src_id, hid_t dst_id, H5T_conv_t func)
{
    API_ENTER(-1);
    H5TRACE5("e", "Te*siiTC", pers, name, src_id, dst_id, func);
    const struct type *source = NULL, *target = NULL;
    if ((src_id > 0 && !(source = type_from_id(src_id))) || (dst_id > 0 && !(target = type_from_id(dst_id))))
        return -1;
    converter_unregister(pers, name, source, target, func);
    API_RETURN(0);
}

int
api_reclaim(hid_t type_id, hid_t space_id, hid_t dxpl_id, void *buffer)
{
    if (!buffer)
        return FAIL(ARGS, BADVALUE, "no buffer to reclaim");
    DATATYPE(given, type_id, -1);
    const struct space *space = space_from_id(space_id);
    TRY_POINTER(space);
    struct conversion_context context;
    TRY(context_from_list(dxpl_id, &context));

    if (space->class == H5S_NO_CLASS || (space->class == H5S_SIMPLE && !space->rank))
        return FAIL(ARGS, BADVALUE, "the dataspace has no extent");
    if (!selection_is_valid(space))
        return FAIL(DATASPACE, BADRANGE, "the selection is not within the extent");
    AUTO_TYPE struct type *type = type_in_memory(given);
    TRY_POINTER(type);
    for (hsize_t position = 0; type->has_blobs && position < space->nselected;) {
        struct selection_run run;
        selection_locate(space, position, &run);
        for (hsize_t i = 0; i < run.count; i++, position += run.length)
            TRY(type_reclaim(type, &context, (uint8_t *)buffer + (run.start + i * run.step) * type->nbytes,
                             run.length));
    }
    return 0;
}

herr_t
H5Treclaim(hid_t type_id, hid_t space_id, hid_t plist_id, void *buf)
{
    API_ENTER(-1);
    H5TRACE4("e", "iii*x", type_id, space_id, plist_id, buf);
    API_RETURN(api_reclaim(type_id, space_id, plist_id, buf));
}
