/* Groups, datasets, named datatypes, attributes and links. */
#include "h5dump/dump.h"
#include "lib/catalog.h"
#include "lib/ddl.h"

static void
open_block(struct dump *dump, unsigned level, const char *keyword, const char *title)
{
    output_text(dump->out, level, keyword);
    text_add(&dump->out->text, " \"");
    text_add(&dump->out->text, title);
    text_add(&dump->out->text, "\" {");
}

/* Where the object has been printed before, or NULL; from now on it has been. */
static const char *
shown_before(struct dump *dump, hid_t object, const char *title)
{
    H5O_info2_t info;
    if (H5Oget_info3(object, &info, H5O_INFO_BASIC) < 0 ||
        (info.rc < 2 && !dump->external_depth && info.type != H5O_TYPE_GROUP))
        return NULL;
    const char *before = seen_add(&dump->shown, &(struct identity){info.fileno, info.token}, title);
    const char *path = before || dump->external_depth ? catalog_path(object) : NULL;
    return before && path ? path : before;
}

static void
print_id(struct dump *dump, unsigned level, hid_t object)
{
    struct identity identity;
    if (dump->options->shows_ids && identity_of(object, &identity) == 0)
        output_format(dump->out, level, "OBJECTID { %" PRIu64 " }", identity_address(&identity));
}

static void
print_comment(struct dump *dump, unsigned level, hid_t object)
{
    ssize_t length = H5Oget_comment(object, NULL, 0);
    AUTO_FREE char *comment = length > 0 ? tool_allocate((size_t)length + 1, 1) : NULL;
    if (comment && H5Oget_comment(object, comment, (size_t)length + 1) > 0)
        output_format(dump->out, level, "COMMENT \"%s\"", comment);
}

static void
print_data(struct dump *dump, unsigned level, hid_t object, const struct subset *subset, struct style style)
{
    const struct options *options = dump->options;
    struct output *out = H5Iget_type(object) == H5I_ATTR ? dump->attribute_out : dump->data_out;
    output_text(dump->out, level, "DATA {");
    dump->has_failed |= (options->binary ? data_write_binary(out, options->binary, style.shows_regions, object, subset)
                                         : data_print(out, &style, level, object, subset)) < 0;
    output_text(dump->out, level, "}");
}

void
dump_attribute(struct dump *dump, unsigned level, hid_t object, const char *name)
{
    open_block(dump, level, "ATTRIBUTE", name);
    AUTO_ID hid_t attribute = H5Aopen(object, name, H5P_DEFAULT);
    if (attribute < 0) {
        DUMP_FAIL(dump, "unable to open attribute \"%s\"", name);
    } else {
        AUTO_ID hid_t type = H5Aget_type(attribute), space = H5Aget_space(attribute);
        ddl_type_and_space(dump->out, level + 1, type, space);
        if (!dump->options->hides_attribute_data)
            print_data(dump, level + 1, attribute, NULL, dump->options->style);
    }
    output_text(dump->out, level, "}");
}

static void
print_attributes(struct dump *dump, unsigned level, hid_t object, const char *title)
{
    AUTO(listing) listing = {0};
    if (!dump->options->hides_attributes && listing_of_attributes(&listing, object, dump->options->order) < 0)
        DUMP_FAIL(dump, "unable to list the attributes of \"%s\"", title);
    for (size_t i = 0; i < listing.links.count; i++)
        dump_attribute(dump, level, object, listing.links.items[i].name);
}

static void
print_subset(struct dump *dump, unsigned level, hid_t dataset, const struct subset *subset, struct style style)
{
    static const char *const keywords[] = {"START", "STRIDE", "COUNT", "BLOCK"};
    const hsize_t *const lists[] = {subset->start, subset->stride, subset->count, subset->block};
    AUTO_ID hid_t space = H5Dget_space(dataset);
    output_text(dump->out, level, "SUBSET {");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        output_format(dump->out, level + 1, "%s ( ", keywords[i]);
        text_numbers(&dump->out->text, (unsigned)H5Sget_simple_extent_ndims(space), lists[i], ", ");
        text_add(&dump->out->text, " );");
    }
    print_data(dump, level + 1, dataset, subset, style);
    output_text(dump->out, level, "}");
}

static void
print_dataset_values(struct dump *dump, unsigned level, hid_t dataset, hid_t type, const struct subset *subset)
{
    const struct options *options = dump->options;
    if (H5Tget_class(type) == H5T_TIME) {
        output_text(dump->out, level + 1, "DATA{ not yet implemented.}");
        return;
    }
    for (size_t i = 0; i < MAX(options->packed.count, 1); i++) {
        struct style style = options->style;
        if (options->packed.count) {
            style.packed_offset = options->packed.items[i].offset;
            style.packed_nbits = options->packed.items[i].nbits;
            output_format(dump->out, level, "PACKED_BITS OFFSET=%u LENGTH=%u", style.packed_offset, style.packed_nbits);
            if (style.packed_offset + style.packed_nbits > 8 * H5Tget_size(type))
                DUMP_FAIL(dump, "the packed bits lie beyond the %zu of an element", 8 * H5Tget_size(type));
        }
        if (subset)
            print_subset(dump, level, dataset, subset, style);
        else
            print_data(dump, level, dataset, NULL, style);
    }
}

/* Opens an object's block, and closes it at once if the object has been printed before. */
static bool
open_object_block(struct dump *dump, unsigned level, const char *keyword, hid_t object, const char *title)
{
    const char *before = shown_before(dump, object, title);
    open_block(dump, level, keyword, title);
    if (before) {
        if (H5Iget_type(object) == H5I_GROUP)
            print_comment(dump, level + 1, object);
        output_format(dump->out, level + 1, "HARDLINK \"%s\"", before);
        output_text(dump->out, level, "}");
    }
    return !before;
}

void
dump_dataset(struct dump *dump, unsigned level, hid_t dataset, const char *title, const struct subset *subset)
{
    if (subset)
        open_block(dump, level, "DATASET", title);
    else if (!open_object_block(dump, level, "DATASET", dataset, title))
        return;
    AUTO_ID hid_t type = H5Dget_type(dataset), space = H5Dget_space(dataset);
    print_comment(dump, level + 1, dataset);
    if (!level)
        ddl_declare_unnamed(type);
    ddl_type_and_space(dump->out, level + 1, type, space);
    print_id(dump, level + 1, dataset);
    if (dump->options->shows_properties)
        dump_properties(dump, level + 1, dataset);
    if (!dump->options->hides_data)
        print_dataset_values(dump, level + 1, dataset, type, subset);
    if (!dump->options->binary)
        print_attributes(dump, level + 1, dataset, title);
    output_text(dump->out, level, "}");
}

void
dump_datatype(struct dump *dump, unsigned level, hid_t type, const char *title)
{
    const char *before = shown_before(dump, type, title);
    output_format(dump->out, level, "DATATYPE \"%s\" ", title);
    if (before) {
        text_format(&dump->out->text, "HARDLINK \"%s\"", before);
        return;
    }
    ddl_type(dump->out, level, type);
    if (H5Tget_class(type) != H5T_COMPOUND)
        text_char(&dump->out->text, ';');
    print_attributes(dump, level + 1, type, title);
}

char *
unnamed_title(hid_t type)
{
    struct identity identity;
    identity_of(type, &identity);
    return tool_format("#%" PRIu64, identity_address(&identity));
}

static void
print_group(struct dump *dump, unsigned level, hid_t group, const char *title)
{
    if (!open_object_block(dump, level, "GROUP", group, title))
        return;
    for (size_t i = 0; i < dump->unnamed.count && !level && strcmp(title, "/") == 0; i++) {
        AUTO_FREE char *name = unnamed_title(dump->unnamed.items[i]);
        dump_datatype(dump, level + 1, dump->unnamed.items[i], name);
    }
    print_id(dump, level + 1, group);
    print_comment(dump, level + 1, group);
    print_attributes(dump, level + 1, group, title);
    AUTO(listing) listing = {0};
    if (level > MAX_GROUP_DEPTH)
        DUMP_FAIL(dump, "groups are nested more than %d deep", MAX_GROUP_DEPTH);
    else if (listing_of_links(&listing, group, dump->options->order) < 0)
        DUMP_FAIL(dump, "unable to list the members of \"%s\"", title);
    for (size_t i = 0; i < listing.links.count; i++) {
        const struct link *link = &listing.links.items[i];
        if (link->info.type == H5L_TYPE_HARD)
            dump_object(dump, level + 1, group, link->name, link->name);
        else
            dump_symbolic_link(dump, level + 1, group, link, true);
    }
    output_text(dump->out, level, "}");
}

void
dump_object(struct dump *dump, unsigned level, hid_t location, const char *name, const char *title)
{
    AUTO_ID hid_t object = H5Oopen(location, name, H5P_DEFAULT);
    if (object >= 0 && H5Iget_type(object) == H5I_DATASET && dump->dataset_access != H5P_DEFAULT) {
        H5Oclose(object);
        object = H5Dopen2(location, name, dump->dataset_access);
    }
    if (object < 0)
        DUMP_FAIL(dump, "unable to open \"%s\"", title);
    else if (H5Iget_type(object) == H5I_GROUP)
        print_group(dump, level, object, title);
    else if (H5Iget_type(object) == H5I_DATASET)
        dump_dataset(dump, level, object, title, NULL);
    else
        dump_datatype(dump, level, object, title);
}

/* A link that leads nowhere, or back into the first file, is not followed. */
static void
follow_external(struct dump *dump, unsigned level, hid_t location, const char *name, const char *title)
{
    H5O_info2_t info;
    if (H5Oget_info_by_name3(location, name, &info, H5O_INFO_BASIC, H5P_DEFAULT) < 0 ||
        info.fileno == dump->file_number)
        return;
    dump->external_depth++;
    dump_object(dump, level, location, name, title);
    dump->external_depth--;
}

void
dump_symbolic_link(struct dump *dump, unsigned level, hid_t location, const struct link *link, bool follows)
{
    AUTO(node) node;
    node_init(&node, location, link);
    if (node.kind == NODE_SOFT_LINK) {
        open_block(dump, level, "SOFTLINK", link->name);
        output_format(dump->out, level + 1, "LINKTARGET \"%s\"", node.target_path);
    } else if (node.kind == NODE_EXTERNAL_LINK) {
        open_block(dump, level, "EXTERNAL_LINK", link->name);
        output_format(dump->out, level + 1, "TARGETFILE \"%s\"", node.target_file);
        output_format(dump->out, level + 1, "TARGETPATH \"%s\"", node.target_path);
        if (follows)
            follow_external(dump, level + 2, location, link->name, node.target_path);
    } else {
        open_block(dump, level, "USERDEFINED_LINK", link->name);
        output_format(dump->out, level + 1, "LINKCLASS %d", (int)node.link_type);
    }
    output_text(dump->out, level, "}");
}
