/* What h5ls says about one object. */
#include <time.h>

#include "h5ls/list.h"
#include "lib/catalog.h"
#include "lib/storage.h"

enum {
    LABEL_COLUMN = 4,
    VALUE_COLUMN = 15,
    DATA_LEVEL = 2,
    ATTRIBUTE_DATA_LEVEL = 4
};

/* Starts a line with a label, and returns it ready for the value. */
static struct text *
labelled(struct list *list, size_t column, const char *label)
{
    output_line(&list->out, column);
    text_add(&list->out.text, label);
    text_spaces(&list->out.text, VALUE_COLUMN - LABEL_COLUMN - MIN(strlen(label), VALUE_COLUMN - LABEL_COLUMN - 1));
    return &list->out.text;
}

void
describe_briefly(struct list *list, hid_t object)
{
    if (H5Iget_type(object) != H5I_DATASET)
        return;
    struct text *text = &list->out.text;
    AUTO_ID hid_t space = H5Dget_space(object);
    hsize_t dims[H5S_MAX_RANK], max_dims[H5S_MAX_RANK];
    int rank = H5Sget_simple_extent_dims(space, dims, max_dims);
    text_add(text, rank > 0 ? " {" : H5Sget_simple_extent_type(space) == H5S_SCALAR ? " {SCALAR" : " {NULL");
    for (int i = 0; i < rank; i++) {
        text_add(text, i ? ", " : "");
        text_unsigned(text, dims[i]);
        if (max_dims[i] == H5S_UNLIMITED) {
            text_add(text, "/Inf");
        } else if (max_dims[i] != dims[i] || list->is_verbose) {
            text_char(text, '/');
            text_unsigned(text, max_dims[i]);
        }
    }
    text_char(text, '}');
}

static void
print_values(struct list *list, size_t column, unsigned level, hid_t object)
{
    AUTO_ID hid_t space = stored_space(object), type = stored_type(object);
    struct style style = list->style;
    if (H5Iget_type(object) == H5I_ATTR) {
        style.unprinted_columns = INDENT_COLUMNS;
        style.continuation_columns = 1;
    }
    output_line(&list->out, column);
    text_add(&list->out.text, "Data:");
    if (data_print(&list->out, &style, level, object, NULL) < 0)
        output_format(&list->out, level, "%11sUnable to print data.", "");
    else if (H5Sget_simple_extent_npoints(space) == 0 || H5Tget_class(type) == H5T_REFERENCE ||
             H5Tdetect_class(type, H5T_TIME) > 0)
        output_line(&list->out, 0);
}

static void
describe_attribute(struct list *list, hid_t object, const char *name)
{
    struct text *text = labelled(list, LABEL_COLUMN, "Attribute:");
    text_escaped(text, name, true);
    AUTO_ID hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    if (attribute < 0) {
        tool_library_error("unable to open attribute \"%s\"", name);
        return;
    }
    AUTO_ID hid_t space = H5Aget_space(attribute), type = H5Aget_type(attribute);
    hsize_t dims[H5S_MAX_RANK];
    int rank = H5Sget_simple_extent_dims(space, dims, NULL);
    text_add(text, rank > 0 ? " {" : H5Sget_simple_extent_type(space) == H5S_SCALAR ? " scalar" : " null");
    text_numbers(text, (unsigned)MAX(rank, 0), dims, ", ");
    text_add(text, rank > 0 ? "}" : "");
    labelled(list, 2 * LABEL_COLUMN, "Type:");
    describe_type(&list->out, VALUE_COLUMN, type);
    if (list->shows_data)
        print_values(list, 2 * LABEL_COLUMN, ATTRIBUTE_DATA_LEVEL, attribute);
}

static void
describe_header(struct list *list, hid_t object)
{
    AUTO(listing) attributes = {0};
    if (listing_of_attributes(&attributes, object, ORDER_BY_NAME) < 0)
        tool_library_error("unable to list an object's attributes");
    for (size_t i = 0; i < attributes.links.count; i++)
        describe_attribute(list, object, attributes.links.items[i].name);
    H5O_info2_t info;
    if (H5Oget_info3(object, &info, H5O_INFO_BASIC | H5O_INFO_TIME) < 0)
        return;
    text_format(labelled(list, LABEL_COLUMN, "Location:"), "%lu:%" PRIu64, info.fileno,
                identity_address(&(struct identity){info.fileno, info.token}));
    text_unsigned(labelled(list, LABEL_COLUMN, "Links:"), info.rc);
    struct tm parts;
    char moment[64];
    if (info.mtime > 0 &&
        (list->style.punctuation == PUNCTUATION_SIMPLE ? gmtime_r : localtime_r)(&info.mtime, &parts) &&
        strftime(moment, sizeof moment, "%Y-%m-%d %H:%M:%S %Z", &parts))
        text_add(labelled(list, LABEL_COLUMN, "Modified:"), moment);
    ssize_t length = H5Oget_comment(object, NULL, 0);
    AUTO_FREE char *comment = length > 0 ? tool_allocate((size_t)length + 1, 1) : NULL;
    if (comment && H5Oget_comment(object, comment, (size_t)length + 1) > 0) {
        text_char(labelled(list, LABEL_COLUMN, "Comment:"), '"');
        text_escaped(&list->out.text, comment, false);
        text_char(&list->out.text, '"');
    }
}

static void
describe_external_files(struct list *list, hid_t creation, unsigned count)
{
    static const char rule[] = "        ---- ---------- ---------- ---------- -";
    struct output *out = &list->out;
    size_t longest = 0;
    hsize_t address = 0;
    for (unsigned i = 0; i < count; i++) {
        AUTO(text) name = {0};
        struct external_file file = external_file(creation, i);
        text_escaped(&name, file.name, true);
        longest = MAX(longest, name.length);
    }
    AUTO(text) line = {0};
    text_bytes(&line, rule, sizeof rule - 2);
    while (longest--)
        text_char(&line, '-');
    text_format(labelled(list, LABEL_COLUMN, "Extern:"), "%u external file%s", count, count == 1 ? "" : "s");
    output_text(out, 0, "          ID  DSet-Addr  File-Addr      Bytes File");
    output_text(out, 0, text_string(&line));
    for (unsigned i = 0; i < count; i++) {
        struct external_file file = external_file(creation, i);
        output_format(out, 0, "        #%03u %10" PRIuHSIZE " %10jd ", i, address, (intmax_t)file.offset);
        if (file.nbytes == H5F_UNLIMITED)
            text_format(&out->text, "%10s ", "INF");
        else
            text_format(&out->text, "%10" PRIuHSIZE " ", file.nbytes);
        text_escaped(&out->text, file.name, true);
        address += file.nbytes;
    }
    output_text(out, 0, text_string(&line));
}

static void
describe_mappings(struct list *list, hid_t creation)
{
    size_t count = 0;
    if (H5Pget_virtual_count(creation, &count) < 0 || !count)
        return;
    text_format(labelled(list, LABEL_COLUMN, "Maps:"), "{%zu} Source {", count);
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *file = mapping_name(H5Pget_virtual_filename, creation, i);
        AUTO_FREE char *dataset = mapping_name(H5Pget_virtual_dsetname, creation, i);
        output_line(&list->out, VALUE_COLUMN + 7);
        text_escaped(&list->out.text, file, true);
        text_add(&list->out.text, "   ");
        text_escaped(&list->out.text, dataset, true);
    }
    output_line(&list->out, VALUE_COLUMN);
    text_char(&list->out.text, '}');
}

static void
describe_layout(struct list *list, hid_t creation, hid_t type)
{
    H5D_layout_t layout = H5Pget_layout(creation);
    hsize_t shape[H5S_MAX_RANK], nbytes = H5Tget_size(type);
    int rank = layout == H5D_CHUNKED ? H5Pget_chunk(creation, H5S_MAX_RANK, shape) : 0;
    int nfiles = H5Pget_external_count(creation);
    if (rank > 0) {
        text_char(labelled(list, LABEL_COLUMN, "Chunks:"), '{');
        text_numbers(&list->out.text, (unsigned)rank, shape, ", ");
        while (rank--)
            nbytes *= shape[rank];
        text_format(&list->out.text, "} %" PRIuHSIZE " bytes", nbytes);
    } else if (nfiles > 0) {
        describe_external_files(list, creation, (unsigned)nfiles);
    } else if (layout == H5D_VIRTUAL) {
        describe_mappings(list, creation);
    }
}

static void
describe_storage(struct text *text, hid_t dataset, hid_t type)
{
    H5T_class_t class = H5Tget_class(type);
    if (class == H5T_VLEN || class == H5T_REFERENCE) {
        text_add(text, class == H5T_VLEN ? "information not available" : "reference information not available");
        return;
    }
    hsize_t logical = logical_nbytes(dataset), allocated = H5Dget_storage_size(dataset);
    text_format(text, "%" PRIuHSIZE " logical byte%s, %" PRIuHSIZE " allocated byte%s", logical,
                logical == 1 ? "" : "s", allocated, allocated == 1 ? "" : "s");
    if (allocated)
        text_format(text, ", %1.2f%% utilization", (double)logical * 100.0 / (double)allocated);
}

static void
describe_filters(struct list *list, hid_t creation)
{
    struct filter filter;
    for (unsigned i = 0; filter_get(creation, i, &filter); i++) {
        AUTO_FREE char *label = tool_format("Filter-%u:", i);
        struct text *text = labelled(list, LABEL_COLUMN, label);
        text_format(text, "%s-%d %s {", *filter.name ? filter.name : "method", filter.id,
                    filter.flags & H5Z_FLAG_OPTIONAL ? "OPT" : "");
        for (size_t j = 0; j < filter.nvalues; j++)
            text_format(text, "%s%u", j ? ", " : "", filter.values[j]);
        text_char(text, '}');
    }
}

struct chunk_table {
    struct output *out;
    unsigned rank;
};

static int
list_chunk(const hsize_t *offset, unsigned mask, haddr_t address, hsize_t nbytes, void *data)
{
    const struct chunk_table *table = data;
    output_format(table->out, 0, "        0x%08x %8" PRIuHSIZE " %10" PRIuHADDR " [", mask, nbytes, address);
    text_numbers(&table->out->text, table->rank, offset, ", ");
    text_add(&table->out->text, ", 0]");
    return H5_ITER_CONT;
}

static void
describe_addresses(struct list *list, hid_t dataset, hid_t creation)
{
    H5D_layout_t layout = H5Pget_layout(creation);
    if (layout == H5D_CONTIGUOUS)
        text_unsigned(labelled(list, LABEL_COLUMN, "Address:"), H5Dget_offset(dataset));
    if (layout != H5D_CHUNKED || !H5Dget_storage_size(dataset))
        return;
    output_text(&list->out, 0, "           Flags    Bytes     Address          Logical Offset");
    output_text(&list->out, 0, "        ========== ======== ========== ==============================");
    struct chunk_table table = {&list->out, (unsigned)H5Pget_chunk(creation, 0, NULL)};
    if (H5Dchunk_iter(dataset, H5P_DEFAULT, list_chunk, &table) < 0)
        tool_library_error("unable to list a dataset's chunks");
}

static void
describe_dataset(struct list *list, hid_t dataset)
{
    AUTO_ID hid_t creation = H5Dget_create_plist(dataset), type = H5Dget_type(dataset);
    describe_layout(list, creation, type);
    describe_storage(labelled(list, LABEL_COLUMN, "Storage:"), dataset, type);
    describe_filters(list, creation);
    labelled(list, LABEL_COLUMN, "Type:");
    describe_type(&list->out, VALUE_COLUMN, type);
    if (list->shows_addresses)
        describe_addresses(list, dataset, creation);
}

void
describe_fully(struct list *list, hid_t object)
{
    H5I_type_t kind = H5Iget_type(object);
    if (list->is_verbose)
        describe_header(list, object);
    if (list->is_verbose && kind == H5I_DATASET)
        describe_dataset(list, object);
    if (list->is_verbose && kind == H5I_DATATYPE) {
        labelled(list, LABEL_COLUMN, "Type:");
        describe_type(&list->out, VALUE_COLUMN, object);
    }
    if (list->shows_data && kind == H5I_DATASET)
        print_values(list, LABEL_COLUMN, DATA_LEVEL, object);
}
