/* The filter pipeline of a creation list. */
#include "api/properties.h"
#include "filter/filter.h"
#include "plist/ocpl.h"

enum {
    /* A larger count is more likely a variable that was never set. */
    MAX_PLAUSIBLE_NVALUES = 256,
    SZIP_LSB_OPTION = 8,
    SZIP_MSB_OPTION = 16,
    SZIP_RAW_OPTION = 128
};

static int
add_filter(hid_t id, enum plist_kind kind, H5Z_filter_t filter, unsigned flags, size_t nvalues, const unsigned *values)
{
    struct ocpl *ocpl = plist_own_settings(id, kind);
    TRY_POINTER(ocpl);
    return pipeline_append(&ocpl->pipeline, filter, flags, NULL, nvalues, values);
}

static int
check_filter(H5Z_filter_t filter, unsigned flags, size_t nvalues, const unsigned *values)
{
    REQUIRE(filter >= 0 && filter <= H5Z_FILTER_MAX, BADVALUE, "invalid filter identifier %d", filter);
    REQUIRE(!(flags & ~(unsigned)H5Z_FLAG_DEFMASK), BADVALUE, "invalid filter flags");
    REQUIRE(values || !nvalues, BADVALUE, "no client data values supplied");
    REQUIRE(nvalues <= UINT16_MAX, BADRANGE, "a filter can have at most %d client data values", UINT16_MAX);
    return 0;
}

herr_t
H5Pset_filter(hid_t plist_id, H5Z_filter_t filter, unsigned int flags, size_t cd_nelmts, const unsigned int cd_values[])
{
    API_ENTER(-1);
    H5TRACE5("e", "iZfIuz*Iu", plist_id, filter, flags, cd_nelmts, cd_values);
    TRY(check_filter(filter, flags, cd_nelmts, cd_values));
    TRY(add_filter(plist_id, PLIST_OBJECT_CREATE, filter, flags, cd_nelmts, cd_values));
    /* Loads its plugin, if there is one, so that the filter has a name. */
    filter_is_available(filter);
    API_RETURN(0);
}

herr_t
H5Pmodify_filter(hid_t plist_id, H5Z_filter_t filter, unsigned int flags, size_t cd_nelmts,
                 const unsigned int cd_values[])
{
    API_ENTER(-1);
    H5TRACE5("e", "iZfIuz*Iu", plist_id, filter, flags, cd_nelmts, cd_values);
    TRY(check_filter(filter, flags, cd_nelmts, cd_values));
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    API_RETURN(pipeline_modify(&ocpl->pipeline, filter, flags, cd_nelmts, cd_values));
}

herr_t
H5Premove_filter(hid_t plist_id, H5Z_filter_t filter)
{
    API_ENTER(-1);
    H5TRACE2("e", "iZf", plist_id, filter);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    API_RETURN(pipeline_remove(&ocpl->pipeline, filter));
}

herr_t
H5Pset_deflate(hid_t plist_id, unsigned level)
{
    API_ENTER(-1);
    H5TRACE2("e", "iIu", plist_id, level);
    REQUIRE(level <= 9, BADVALUE, "invalid deflate level %u", level);
    API_RETURN(add_filter(plist_id, PLIST_OBJECT_CREATE, H5Z_FILTER_DEFLATE, H5Z_FLAG_OPTIONAL, 1, &level));
}

herr_t
H5Pset_fletcher32(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", plist_id);
    API_RETURN(add_filter(plist_id, PLIST_OBJECT_CREATE, H5Z_FILTER_FLETCHER32, H5Z_FLAG_MANDATORY, 0, NULL));
}

herr_t
H5Pset_shuffle(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", plist_id);
    API_RETURN(add_filter(plist_id, PLIST_DATASET_CREATE, H5Z_FILTER_SHUFFLE, H5Z_FLAG_OPTIONAL, 0, NULL));
}

herr_t
H5Pset_nbit(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("e", "i", plist_id);
    API_RETURN(add_filter(plist_id, PLIST_DATASET_CREATE, H5Z_FILTER_NBIT, H5Z_FLAG_OPTIONAL, 0, NULL));
}

herr_t
H5Pset_scaleoffset(hid_t plist_id, H5Z_SO_scale_type_t scale_type, int scale_factor)
{
    API_ENTER(-1);
    H5TRACE3("e", "iZaIs", plist_id, scale_type, scale_factor);
    REQUIRE(scale_factor >= 0, BADVALUE, "scale factor must be >= 0");
    REQUIRE((unsigned)scale_type <= H5Z_SO_INT, BADVALUE, "invalid scale type");
    const unsigned values[] = {scale_type, (unsigned)scale_factor};
    API_RETURN(add_filter(plist_id, PLIST_DATASET_CREATE, H5Z_FILTER_SCALEOFFSET, H5Z_FLAG_OPTIONAL, 2, values));
}

herr_t
H5Pset_szip(hid_t plist_id, unsigned options_mask, unsigned pixels_per_block)
{
    API_ENTER(-1);
    H5TRACE3("e", "iIuIu", plist_id, options_mask, pixels_per_block);
    if (!(filter_config(H5Z_FILTER_SZIP) & H5Z_FILTER_CONFIG_ENCODE_ENABLED))
        return FAIL(PLINE, NOENCODER, "this library was built without an szip encoder");
    REQUIRE(pixels_per_block % 2 == 0, BADVALUE, "pixels_per_block is not even");
    REQUIRE(pixels_per_block <= H5_SZIP_MAX_PIXELS_PER_BLOCK, BADVALUE, "pixels_per_block is too large");
    /* The byte order is added when the dataset is created. */
    unsigned options = options_mask & ~(unsigned)(H5_SZIP_CHIP_OPTION_MASK | SZIP_LSB_OPTION | SZIP_MSB_OPTION);
    const unsigned values[] = {options | H5_SZIP_ALLOW_K13_OPTION_MASK | SZIP_RAW_OPTION, pixels_per_block};
    API_RETURN(add_filter(plist_id, PLIST_DATASET_CREATE, H5Z_FILTER_SZIP, H5Z_FLAG_OPTIONAL, 2, values));
}

int
H5Pget_nfilters(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("Is", "i", plist_id);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    API_RETURN((int)ocpl->pipeline.count);
}

htri_t
H5Pall_filters_avail(hid_t plist_id)
{
    API_ENTER(-1);
    H5TRACE1("t", "i", plist_id);
    SETTINGS(ocpl, plist_id, OBJECT_CREATE);
    for (size_t i = 0; i < ocpl->pipeline.count; i++)
        if (!filter_is_available(ocpl->pipeline.steps[i].id))
            API_RETURN(0);
    API_RETURN(1);
}

/* Where the caller wants a filter described. Every pointer may be NULL. */
struct filter_query {
    unsigned *flags;
    size_t *nvalues;
    unsigned *values;
    size_t name_nbytes;
    char *name;
    unsigned *config;
};

static int
describe(const struct filter_step *step, const struct filter_query *query)
{
    size_t room = query->nvalues ? *query->nvalues : 0;
    REQUIRE(room <= MAX(MAX_PLAUSIBLE_NVALUES, step->nvalues), BADVALUE, "probable uninitialized *cd_nelmts argument");
    REQUIRE(query->values || !room, BADVALUE, "client data values not supplied");
    for (size_t i = 0; i < room && i < step->nvalues; i++)
        query->values[i] = step->values[i];
    GIVE(query->flags, step->flags);
    GIVE(query->nvalues, step->nvalues);
    const char *name = step->name ? step->name : filter_name(step->id);
    text_give(!name && step->id < H5Z_FILTER_RESERVED ? "Unknown library filter" : name, query->name,
              query->name_nbytes);
    H5Z_filter_t id = step->id;
    GIVE(query->config, filter_config(id));
    return id;
}

static int
describe_at(hid_t id, unsigned index, const struct filter_query *query)
{
    SETTINGS(ocpl, id, OBJECT_CREATE);
    REQUIRE(index < ocpl->pipeline.count, BADVALUE, "filter number is invalid");
    return describe(&ocpl->pipeline.steps[index], query);
}

static int
describe_filter(hid_t id, H5Z_filter_t filter, const struct filter_query *query)
{
    SETTINGS(ocpl, id, OBJECT_CREATE);
    const struct filter_step *step = pipeline_find(&ocpl->pipeline, filter);
    if (!step)
        return FAIL(PLINE, NOTFOUND, "filter %d is not in the pipeline", filter);
    TRY(describe(step, query));
    return 0;
}

H5Z_filter_t
H5Pget_filter2(hid_t plist_id, unsigned idx, unsigned int *flags, size_t *cd_nelmts, unsigned cd_values[],
               size_t namelen, char name[], unsigned *filter_config)
{
    API_ENTER(-1);
    H5TRACE8("Zf", "iIu*Iu*z*Iuzx*Iu", plist_id, idx, flags, cd_nelmts, cd_values, namelen, name, filter_config);
    API_RETURN(
        describe_at(plist_id, idx, &(struct filter_query){flags, cd_nelmts, cd_values, namelen, name, filter_config}));
}

H5Z_filter_t
H5Pget_filter1(hid_t plist_id, unsigned filter, unsigned int *flags, size_t *cd_nelmts, unsigned cd_values[],
               size_t namelen, char name[])
{
    API_ENTER(-1);
    H5TRACE7("Zf", "iIu*Iu*z*Iuzx", plist_id, filter, flags, cd_nelmts, cd_values, namelen, name);
    API_RETURN(describe_at(plist_id, filter, &(struct filter_query){flags, cd_nelmts, cd_values, namelen, name, NULL}));
}

herr_t
H5Pget_filter_by_id2(hid_t plist_id, H5Z_filter_t filter_id, unsigned int *flags, size_t *cd_nelmts,
                     unsigned cd_values[], size_t namelen, char name[], unsigned *filter_config)
{
    API_ENTER(-1);
    H5TRACE8("e", "iZf*Iu*z*Iuzx*Iu", plist_id, filter_id, flags, cd_nelmts, cd_values, namelen, name, filter_config);
    API_RETURN(describe_filter(plist_id, filter_id,
                               &(struct filter_query){flags, cd_nelmts, cd_values, namelen, name, filter_config}));
}

herr_t
H5Pget_filter_by_id1(hid_t plist_id, H5Z_filter_t id, unsigned int *flags, size_t *cd_nelmts, unsigned cd_values[],
                     size_t namelen, char name[])
{
    API_ENTER(-1);
    H5TRACE7("e", "iZf*Iu*z*Iuzx", plist_id, id, flags, cd_nelmts, cd_values, namelen, name);
    API_RETURN(describe_filter(plist_id, id, &(struct filter_query){flags, cd_nelmts, cd_values, namelen, name, NULL}));
}
