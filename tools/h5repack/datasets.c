/* Making the copy of a dataset: as it is stored where nothing is to change, and otherwise with new settings. */
#include "h5repack/repack.h"
#include "lib/progress.h"
#include "lib/text.h"

enum {
    USUAL_CHUNK_NBYTES = 32 << 20
};

struct source {
    hid_t dataset, type, space, creation;
    int rank;
    hsize_t dims[H5S_MAX_RANK];
    const struct request *filtering, *layout; /* NULL where nothing is asked */
};

static void
source_release(struct source *source)
{
    tool_close_indirect(&source->type);
    tool_close_indirect(&source->space);
    tool_close_indirect(&source->creation);
}

/* A request names an object by any of its paths. */
static void
find_requests(const struct repack *repack, const struct node *node, struct source *source)
{
    const struct requests *requests = &repack->options->requests;
    for (size_t i = 0; i <= requests->named.count; i++) {
        const struct request *request = i == requests->named.count ? &requests->all : &requests->named.items[i];
        if (request->name && memcmp(&repack->named[i], &node->identity, sizeof node->identity) != 0)
            continue;
        source->filtering = request->filters.count ? request : source->filtering;
        source->layout = request->has_layout ? request : source->layout;
    }
}

/* External files cannot be taken out of a list, so such a dataset's other settings go into a new one. */
static hid_t
list_for_changes(const struct source *source)
{
    if (H5Pget_external_count(source->creation) <= 0)
        return H5Pcopy(source->creation);
    hid_t list = H5Pcreate(H5P_DATASET_CREATE);
    H5D_fill_value_t state;
    unsigned order;
    AUTO_FREE void *fill = tool_allocate(1, H5Tget_size(source->type));
    if (H5Pfill_value_defined(source->creation, &state) >= 0 && state == H5D_FILL_VALUE_USER_DEFINED &&
        H5Pget_fill_value(source->creation, source->type, fill) >= 0)
        H5Pset_fill_value(list, source->type, fill);
    if (H5Pget_attr_creation_order(source->creation, &order) >= 0)
        H5Pset_attr_creation_order(list, order);
    return list;
}

static int
add_filter(hid_t list, const struct filter_request *filter)
{
    switch (filter->is_by_number ? H5Z_FILTER_ERROR : filter->id) {
    case H5Z_FILTER_NONE:
        return 0;
    case H5Z_FILTER_DEFLATE:
        return H5Pset_deflate(list, filter->values[0]);
    case H5Z_FILTER_SHUFFLE:
        return H5Pset_shuffle(list);
    case H5Z_FILTER_FLETCHER32:
        return H5Pset_fletcher32(list);
    case H5Z_FILTER_SZIP:
        return H5Pset_szip(list, filter->values[0], filter->values[1]);
    case H5Z_FILTER_NBIT:
        return H5Pset_nbit(list);
    case H5Z_FILTER_SCALEOFFSET:
        return H5Pset_scaleoffset(list, (H5Z_SO_scale_type_t)filter->values[0], (int)filter->values[1]);
    default:
        return H5Pset_filter(list, filter->id, filter->flags, filter->nvalues, filter->values);
    }
}

/* As much of the dataset, from its last dimension on, as the usual size holds. */
static int
set_usual_chunks(hid_t list, const struct source *source)
{
    hsize_t chunk[H5S_MAX_RANK], nbytes = H5Tget_size(source->type);
    for (int d = source->rank; d-- > 0; nbytes *= chunk[d])
        chunk[d] = MAX(MIN(source->dims[d], USUAL_CHUNK_NBYTES / nbytes), 1);
    return H5Pset_chunk(list, source->rank, chunk);
}

static int
apply_requests(hid_t list, const struct source *source)
{
    const struct request *layout = source->layout;
    bool is_unchunked = layout && layout->layout != H5D_CHUNKED;
    if ((source->filtering || is_unchunked) && H5Premove_filter(list, H5Z_FILTER_ALL) < 0)
        return -1;
    for (size_t i = 0; source->filtering && i < source->filtering->filters.count; i++)
        if (add_filter(list, &source->filtering->filters.items[i]) < 0)
            return -1;
    if (!layout)
        return H5Pget_nfilters(list) && H5Pget_layout(list) != H5D_CHUNKED ? set_usual_chunks(list, source) : 0;
    if (layout->layout == H5D_COMPACT && H5Pset_alloc_time(list, H5D_ALLOC_TIME_DEFAULT) < 0)
        return -1;
    return is_unchunked ? H5Pset_layout(list, layout->layout) : H5Pset_chunk(list, layout->rank, layout->chunk);
}

/* Reports no failure. A dataset that is no longer chunked cannot grow. */
static hid_t
create_changed(const struct repack *repack, const struct source *source, hid_t type)
{
    AUTO_ID hid_t list = list_for_changes(source), space = H5Scopy(source->space);
    if (apply_requests(list, source) < 0 || (source->rank && source->layout && source->layout->layout != H5D_CHUNKED &&
                                             H5Sset_extent_simple(space, source->rank, source->dims, NULL) < 0))
        return H5I_INVALID_HID;
    hid_t dataset = H5Dcreate2(repack->output, repack->path, type, space, H5P_DEFAULT, list, H5P_DEFAULT);
    if (dataset < 0 && repack->options->verbosity)
        printf(" warning: could not create dataset <%s>. Applying original settings\n", repack->path);
    else if (dataset < 0 && source->rank && H5Sget_simple_extent_npoints(source->space) > 0)
        fprintf(stderr, "h5repack warning: <%s> keeps its settings, since the new ones do not suit it\n", repack->path);
    return dataset;
}

/* Setting the chunks again lets the new file's version bounds choose their index. */
static hid_t
create_unchanged(const struct repack *repack, const struct source *source, hid_t type)
{
    hsize_t chunk[H5S_MAX_RANK];
    unsigned flags = 0;
    if (H5Pget_layout(source->creation) == H5D_CHUNKED && H5Pget_chunk_opts(source->creation, &flags) >= 0 &&
        (!flags || options_number(repack->options, NUMBER_HIGH, H5F_LIBVER_LATEST) < H5F_LIBVER_V110))
        H5Pset_chunk(source->creation, H5Pget_chunk(source->creation, H5S_MAX_RANK, chunk), chunk);
    hid_t dataset =
        H5Dcreate2(repack->output, repack->path, type, source->space, H5P_DEFAULT, source->creation, H5P_DEFAULT);
    return dataset < 0 ? tool_library_error("cannot create <%s>", repack->path) : dataset;
}

static hid_t
copy_as_stored(struct repack *repack, hid_t dataset)
{
    AUTO_ID hid_t list = H5Pcreate(H5P_OBJECT_COPY);
    double start = repack_clock();
    if (H5Pset_copy_object(list, H5O_COPY_WITHOUT_ATTR_FLAG) < 0 ||
        H5Ocopy(dataset, ".", repack->output, repack->path, list, H5P_DEFAULT) < 0)
        return tool_library_error("cannot copy <%s>", repack->path);
    repack->seconds[1] = repack_clock() - start;
    hid_t copy = H5Dopen2(repack->output, repack->path, H5P_DEFAULT);
    return copy < 0 ? tool_library_error("cannot open the copy of <%s>", repack->path) : copy;
}

static bool
lacks_a_filter(hid_t list)
{
    for (int i = H5Pget_nfilters(list); i-- > 0;)
        if (H5Zfilter_avail(H5Pget_filter2(list, (unsigned)i, NULL, NULL, NULL, 0, NULL, NULL)) <= 0)
            return true;
    return false;
}

static void
announce(const struct repack *repack, const struct source *source, hid_t target, bool shows_filters)
{
    static const char *const names[] = {"UD", "GZIP", "SHUF", "FLET", "SZIP", "NBIT", "SCALEOFFSET"};
    if (!repack->options->verbosity)
        return;
    AUTO(text) kind = {0};
    text_add(&kind, "dset     ");
    if (shows_filters) {
        AUTO_ID hid_t list = H5Dget_create_plist(target);
        for (int i = 0; i < H5Pget_nfilters(list); i++) {
            H5Z_filter_t id = H5Pget_filter2(list, (unsigned)i, NULL, NULL, NULL, 0, NULL, NULL);
            text_format(&kind, "%s ", names[(size_t)id < COUNT_OF(names) ? id : 0]);
        }
        hsize_t before = H5Dget_storage_size(source->dataset), after = H5Dget_storage_size(target);
        text_format(&kind, "  (%.3f:1)", after ? (double)before / (double)after : 1.0);
    }
    repack_announce(repack, text_string(&kind), repack->path, true);
}

/* Whether the stored bytes can go over as they are. */
static bool
is_copied_as_stored(const struct repack *repack, const struct source *source, bool needs_new_header)
{
    const struct options *options = repack->options;
    if (type_has_references(source->type) || options->target.settings[ACCESS_VOL_NAME] ||
        options->target.settings[ACCESS_VOL_VALUE] || options->source.settings[ACCESS_VOL_NAME] ||
        options->source.settings[ACCESS_VOL_VALUE])
        return false;
    bool is_rewritten = source->filtering || source->layout || needs_new_header || options->uses_native_types ||
                        options->numbers[NUMBER_LOW] != NOT_GIVEN || options->numbers[NUMBER_HIGH] != NOT_GIVEN ||
                        H5Tcommitted(source->type) > 0;
    if (!is_rewritten || !lacks_a_filter(source->creation))
        return !is_rewritten;
    progress_clear();
    fprintf(stderr, "h5repack warning: <%s> is copied as it is, since one of its filters is not available\n",
            repack->path);
    return true;
}

static hid_t
rewrite(struct repack *repack, const struct source *source, bool *is_changed)
{
    /* Values that lie outside the file stay as they are, and so must their type. */
    bool is_outside = H5Pget_external_count(source->creation) > 0 || H5Pget_layout(source->creation) == H5D_VIRTUAL;
    AUTO_ID hid_t type = repack_type(repack, source->type);
    if (type < 0)
        return H5I_INVALID_HID;
    hid_t target = source->filtering || source->layout ? create_changed(repack, source, type) : H5I_INVALID_HID;
    *is_changed = target >= 0;
    if (target < 0) {
        AUTO_ID hid_t kept = is_outside && H5Tequal(type, source->type) <= 0 ? H5Tcopy(source->type) : H5I_INVALID_HID;
        target = create_unchanged(repack, source, kept < 0 ? type : kept);
    }
    if (target < 0 || type_has_references(type) || repack_values(repack, source->dataset, target) == 0)
        return target;
    H5Dclose(target);
    return H5I_INVALID_HID;
}

hid_t
repack_dataset(struct repack *repack, const struct node *node, hid_t dataset, bool needs_new_header)
{
    AUTO(source) source = {dataset, H5Dget_type(dataset), H5Dget_space(dataset), H5Dget_create_plist(dataset),
                           .rank = 0};
    source.rank = H5Sget_simple_extent_dims(source.space, source.dims, NULL);
    if (source.type < 0 || source.creation < 0 || source.rank < 0)
        return tool_error("cannot read the description of <%s>", node->path);
    find_requests(repack, node, &source);
    uint64_t least = options_number(repack->options, NUMBER_LEAST_FILTERED, 0);
    bool is_small =
        !source.layout && source.filtering &&
        (double)H5Sget_simple_extent_npoints(source.space) * (double)H5Tget_size(source.type) < (double)least;
    source.filtering = is_small ? NULL : source.filtering;
    bool is_changed = false;
    hid_t target = is_copied_as_stored(repack, &source, needs_new_header) ? copy_as_stored(repack, dataset)
                                                                          : rewrite(repack, &source, &is_changed);
    if (target < 0)
        return H5I_INVALID_HID;
    const struct request *filtering = is_changed ? source.filtering : NULL;
    announce(repack, &source, target,
             filtering && (!filtering->name || filtering->filters.items[0].id != H5Z_FILTER_NONE));
    if (is_small && repack->options->verbosity && H5Pget_nfilters(source.creation) > 0)
        printf(" <warning: filter not applied to %s. dataset smaller than %" PRIu64 " bytes>\n", node->path, least);
    return target;
}
