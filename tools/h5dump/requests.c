/* The objects that options ask for by name, and the list of contents. */
#include <ctype.h>

#include "h5dump/dump.h"
#include "lib/catalog.h"

/* Numbers that are left out keep their values. */
static int
parse_list(const char *text, unsigned rank, hsize_t *numbers)
{
    unsigned count = 0;
    for (char *at = (char *)text; at && *(at += strspn(at, ", \t"));) {
        if (!isdigit((unsigned char)*at))
            return tool_error("a subset is given by lists of numbers, not \"%s\"", text);
        if (count == rank)
            return tool_error("the subset \"%s\" has more numbers than the dataset's %u dimensions", text, rank);
        numbers[count++] = strtoull(at, &at, 10);
    }
    return 0;
}

static int
parse_subset(const struct request *request, hid_t dataset, struct subset *subset)
{
    AUTO_ID hid_t space = H5Dget_space(dataset);
    hsize_t dims[H5S_MAX_RANK], *const lists[] = {subset->start, subset->stride, subset->count, subset->block};
    int rank = H5Sget_simple_extent_dims(space, dims, NULL);
    if (rank <= 0)
        return tool_error("\"%s\" has no dimensions to take a subset of", request->path);
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (int i = 0; i < rank; i++)
            lists[list][i] = lists[list] != subset->start;
        if (parse_list(request->subset[list], (unsigned)rank, lists[list]) < 0)
            return -1;
    }
    for (int i = 0; i < rank; i++) {
        hsize_t start = subset->start[i], stride = subset->stride[i], count = subset->count[i],
                block = subset->block[i];
        if (!stride || (count > 1 && stride < block))
            return tool_error("wrong subset selection; blocks overlap");
        if (count && block &&
            (start >= dims[i] || block > dims[i] - start || count - 1 > (dims[i] - start - block) / stride))
            return tool_error("the subset reaches past the %" PRIuHSIZE " elements of dimension %d of \"%s\"", dims[i],
                              i, request->path);
    }
    return 0;
}

static void
request_dataset(struct dump *dump, const struct request *request)
{
    AUTO_ID hid_t dataset = H5Dopen2(dump->file, request->path, dump->dataset_access);
    bool has_subset = request->subset[0] || request->subset[1] || request->subset[2] || request->subset[3];
    struct subset subset;
    if (dataset < 0)
        DUMP_FAIL(dump, "unable to open dataset \"%s\"", request->path);
    else if (has_subset && parse_subset(request, dataset, &subset) < 0)
        dump->has_failed = true;
    else
        dump_dataset(dump, 0, dataset, request->path, has_subset ? &subset : NULL);
}

/* The attribute's name follows the last slash that has no backslash before it. */
static void
request_attribute(struct dump *dump, const char *path)
{
    const char *start = path + strlen(path);
    while (start > path && (start[-1] != '/' || (start > path + 1 && start[-2] == '\\')))
        start--;
    AUTO_FREE char *owner = tool_format("%.*s", (int)(start - path), path);
    AUTO(text) name = {0};
    for (const char *at = start; *at; at++)
        if (at[0] != '\\' || at[1] != '/')
            text_char(&name, *at);
    AUTO_ID hid_t object = H5Oopen(dump->file, *owner ? owner : "/", H5P_DEFAULT);
    if (object < 0)
        DUMP_FAIL(dump, "unable to open object \"%s\"", owner);
    else
        dump_attribute(dump, 0, object, text_string(&name));
}

static void
request_link(struct dump *dump, const char *path)
{
    struct link link = {.name = (char *)path};
    if (H5Lget_info2(dump->file, path, &link.info, H5P_DEFAULT) < 0)
        DUMP_FAIL(dump, "unable to get link info from \"%s\"", path);
    else if (link.info.type == H5L_TYPE_HARD)
        DUMP_FAIL(dump, "\"%s\" is a hard link", path);
    else
        dump_symbolic_link(dump, 0, dump->file, &link, false);
}

static void
request_datatype(struct dump *dump, const char *path)
{
    for (size_t i = 0; i < dump->unnamed.count; i++) {
        AUTO_FREE char *title = unnamed_title(dump->unnamed.items[i]);
        if (strcmp(title, path + (*path == '/')) == 0) {
            dump_datatype(dump, 0, dump->unnamed.items[i], path);
            return;
        }
    }
    AUTO_ID hid_t type = H5Topen2(dump->file, path, H5P_DEFAULT);
    if (type < 0)
        DUMP_FAIL(dump, "unable to open datatype \"%s\"", path);
    else
        dump_datatype(dump, 0, type, path);
}

static void
request_group(struct dump *dump, const char *path)
{
    AUTO_ID hid_t group = H5Gopen2(dump->file, path, H5P_DEFAULT);
    if (group < 0)
        DUMP_FAIL(dump, "unable to open group \"%s\"", path);
    else
        dump_object(dump, 0, group, ".", path);
}

/* Whether the path is the wanted one, or ends with it after a slash. */
static bool
matches(const char *path, const char *wanted)
{
    size_t length = strlen(path), wanted_length = strlen(wanted);
    if (*wanted == '/' || length <= wanted_length)
        return strcmp(path, wanted) == 0;
    return path[length - wanted_length - 1] == '/' && strcmp(path + length - wanted_length, wanted) == 0;
}

static void
list_attributes(struct dump *dump, const struct node *node, hid_t *object, struct listing *listing)
{
    *object = node->kind <= NODE_DATATYPE ? H5Oopen(dump->file, node->path, H5P_DEFAULT) : H5I_INVALID_HID;
    if (*object >= 0 && listing_of_attributes(listing, *object, dump->options->order) < 0)
        DUMP_FAIL(dump, "unable to list the attributes of \"%s\"", node->path);
}

static void
request_any(struct dump *dump, const char *wanted)
{
    const struct tree *tree = catalog_tree(dump->file);
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const struct node *node = &tree->nodes.items[i];
        AUTO_ID hid_t object = H5I_INVALID_HID;
        AUTO(listing) attributes = {0};
        list_attributes(dump, node, &object, &attributes);
        for (size_t j = 0; j < attributes.links.count; j++) {
            AUTO_FREE char *path = path_join(node->path, attributes.links.items[j].name);
            if (matches(path, wanted))
                dump_attribute(dump, 0, object, attributes.links.items[j].name);
        }
        if (!matches(node->path, wanted))
            continue;
        if (node->link_type == H5L_TYPE_HARD)
            dump_object(dump, 0, dump->file, node->path, node->path);
        else
            request_link(dump, node->path);
    }
}

void
dump_request(struct dump *dump, const struct request *request)
{
    if (request->letter == 'd')
        request_dataset(dump, request);
    else
        (request->letter == 'a'   ? request_attribute
         : request->letter == 'g' ? request_group
         : request->letter == 'l' ? request_link
         : request->letter == 't' ? request_datatype
                                  : request_any)(dump, request->path);
}

static void
list_node(struct dump *dump, const struct node *node)
{
    static const char *const kinds[] = {
        "group", "dataset", "datatype", "link", "ext link", "unknown type of UD link", "unknown object type"};
    struct text *line = &dump->out->text;
    output_format(dump->out, 0, " %-10s %s", kinds[node->kind], node->path);
    if (node->target_file)
        text_format(line, " -> %s %s", node->target_file, node->target_path);
    else if (node->target_path || node->first_path)
        text_format(line, " -> %s", node->first_path ? node->first_path : node->target_path);
    else if (node->kind == NODE_USER_LINK)
        text_add(line, " -> ???");
    AUTO_ID hid_t object = H5I_INVALID_HID;
    AUTO(listing) attributes = {0};
    if (dump->options->lists_attributes && !node->first_path)
        list_attributes(dump, node, &object, &attributes);
    for (size_t i = 0; i < attributes.links.count; i++) {
        AUTO_FREE char *path = path_join(node->path, attributes.links.items[i].name);
        output_format(dump->out, 0, " %-10s %s", "attribute", path);
    }
}

void
dump_contents(struct dump *dump)
{
    const struct tree *tree = catalog_tree(dump->file);
    if (!tree->is_complete)
        DUMP_FAIL(dump, "unable to list all of the file");
    output_text(dump->out, 0, "FILE_CONTENTS {");
    for (size_t i = 0; i < dump->unnamed.count; i++) {
        AUTO_FREE char *title = unnamed_title(dump->unnamed.items[i]);
        output_format(dump->out, 0, " %-10s /%s", "datatype", title);
    }
    for (size_t i = 0; i < tree->nodes.count; i++)
        list_node(dump, &tree->nodes.items[i]);
    output_text(dump->out, 0, " }");
}
