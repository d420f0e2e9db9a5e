/* Copying attributes. */
#include "h5repack/repack.h"
#include "lib/slab.h"

enum {
    LARGE_NBYTES = 60000 /* leaves room for the name, type and shape in a message of 64 KiB */
};

static herr_t
survey_attribute(hid_t object, const char *name, const H5A_info_t *info, void *data)
{
    struct attribute_survey *survey = data;
    AUTO_ID hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    AUTO_ID hid_t type = attribute < 0 ? H5I_INVALID_HID : H5Aget_type(attribute);
    if (type < 0)
        return tool_library_error("cannot read the attribute <%s>", name);
    survey->has_references |= type_has_references(type);
    survey->has_large |= info->data_size > LARGE_NBYTES;
    return 0;
}

int
repack_survey_attributes(hid_t object, struct attribute_survey *out)
{
    *out = (struct attribute_survey){0};
    return H5Aiterate2(object, H5_INDEX_NAME, H5_ITER_NATIVE, NULL, survey_attribute, out);
}

static int
copy_values(struct repack *repack, hid_t source, hid_t target, hid_t type, size_t count, const char *name)
{
    AUTO_FREE void *elements = tool_allocate(count, H5Tget_size(type));
    double start = repack_clock();
    if (H5Aread(source, type, elements) < 0)
        return tool_library_error("cannot read the attribute <%s> of <%s>", name, repack->path);
    repack->seconds[0] = repack_clock() - start;
    int status = repack->is_second_pass ? repack_references(repack, type, elements, count) : 0;
    if (status == 0 && H5Awrite(target, type, elements) < 0)
        status = tool_library_error("cannot write the attribute <%s> of <%s>", name, repack->path);
    repack->seconds[1] = repack_clock() - start - repack->seconds[0];
    if (elements_need_reclaiming(type))
        elements_reclaim(type, elements, count);
    return status;
}

static int
copy_attribute(struct repack *repack, hid_t source_object, hid_t target_object, const char *name)
{
    AUTO_ID hid_t source = H5Aopen(source_object, name, H5P_DEFAULT), type = H5Aget_type(source);
    AUTO_ID hid_t space = H5Aget_space(source), creation = H5Aget_create_plist(source);
    AUTO_ID hid_t stored = repack_type(repack, type);
    if (stored < 0)
        return -1;
    AUTO_ID hid_t target = H5Acreate2(target_object, name, stored, space, creation, H5P_DEFAULT);
    if (target < 0)
        return tool_library_error("cannot create the attribute <%s> of <%s>", name, repack->path);
    size_t count = (size_t)H5Sget_simple_extent_npoints(space);
    if (count && copy_values(repack, source, target, stored, count, name) < 0)
        return -1;
    repack_announce(repack, " attr", name, true);
    return 0;
}

int
repack_attributes(struct repack *repack, hid_t source, hid_t target)
{
    AUTO(listing) listing = {0};
    if (listing_of_attributes(&listing, source, repack->options->order) < 0)
        return tool_library_error("cannot list the attributes of <%s>", repack->path);
    for (size_t i = 0; i < listing.links.count; i++)
        if (copy_attribute(repack, source, target, listing.links.items[i].name) < 0)
            return -1;
    return 0;
}
