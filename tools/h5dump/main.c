#include <errno.h>
#include <sys/stat.h>

#include "h5dump/dump.h"
#include "lib/catalog.h"
#include "lib/ddl.h"

/* Such types are defined at the top of the root group, so they must be known before anything is printed. */
static void
find_unnamed_types(struct dump *dump)
{
    const struct tree *tree = catalog_tree(dump->file);
    for (size_t i = 0; i < tree->nodes.count; i++) {
        const struct node *node = &tree->nodes.items[i];
        if (node->kind != NODE_DATASET || node->first_path)
            continue;
        AUTO_ID hid_t dataset = H5Oopen_by_token(dump->file, node->identity.token);
        AUTO_ID hid_t type = dataset < 0 ? dataset : H5Dget_type(dataset);
        if (type >= 0 && ddl_declare_unnamed(type)) {
            LIST_PUSH(&dump->unnamed, type);
            type = H5I_INVALID_HID;
        }
    }
}

/* Printing some datasets, attributes or links needs no walk through the whole file. */
static bool
may_show_unnamed_types(const struct options *options)
{
    for (size_t i = 0; i < options->requests.count; i++)
        if (strchr("gtN", options->requests.items[i].letter))
            return true;
    return !options->requests.count || options->lists_contents;
}

static void
dump_file(struct dump *dump, const char *path)
{
    const struct options *options = dump->options;
    H5Fget_fileno(dump->file, &dump->file_number);
    if (may_show_unnamed_types(options))
        find_unnamed_types(dump);
    output_format(dump->out, 0, "HDF5 \"%s\" {", path);
    if (options->shows_superblock && !options->lists_contents)
        dump_superblock(dump);
    if (options->lists_contents)
        dump_contents(dump);
    else if (!options->requests.count)
        dump_object(dump, 0, dump->file, "/", "/");
    for (size_t i = 0; i < options->requests.count && !options->lists_contents; i++)
        dump_request(dump, &options->requests.items[i]);
    output_text(dump->out, 0, "}");
    output_end_line(dump->out);
    output_flush(dump->out, false);
    while (dump->unnamed.count)
        H5Tclose(dump->unnamed.items[--dump->unnamed.count]);
    free(dump->unnamed.items);
    seen_release(&dump->shown);
    ddl_forget_unnamed();
    catalog_clear();
}

/* Refuses to write over one of the files that are to be read. */
static int
open_output(struct output *out, const char *path, char **inputs)
{
    struct stat status, input;
    if (!path || !*path)
        return 0;
    for (bool exists = stat(path, &status) == 0; exists && *inputs; inputs++)
        if (stat(*inputs, &input) == 0 && input.st_dev == status.st_dev && input.st_ino == status.st_ino)
            return tool_error("the output file \"%s\" is also to be read", path);
    out->file = fopen(path, "w");
    return out->file ? 0 : tool_error("unable to write \"%s\": %s", path, strerror(errno));
}

static int
close_output(struct output *out, const char *path)
{
    output_flush(out, false);
    text_release(&out->text);
    if (out->file && out->file != stdout && fclose(out->file) != 0)
        return tool_error("unable to write \"%s\": %s", path, strerror(errno));
    return 0;
}

static hid_t
create_dataset_access(const struct options *options)
{
    if (options->view == H5D_VDS_LAST_AVAILABLE && !options->gap)
        return H5P_DEFAULT;
    hid_t list = H5Pcreate(H5P_DATASET_ACCESS);
    H5Pset_virtual_view(list, options->view);
    H5Pset_virtual_printf_gap(list, options->gap);
    return list;
}

static int
dump_files(const struct options *options, char **paths)
{
    /* Values that stand alone start with an empty line and end without a newline, as stock's do. */
    struct output ddl = {0}, values = {.is_in_line = true},
                  standard = {stdout, .is_in_line = options->ddl_path != NULL};
    struct output *out = options->ddl_path ? &ddl : &standard, *data_out = options->data_path ? &values : &standard;
    struct output *attribute_out = options->binary || options->hides_data ? data_out : &standard;
    if (open_output(&ddl, options->ddl_path, paths) < 0 || open_output(&values, options->data_path, paths) < 0)
        return EXIT_FAILURE;
    AUTO_ID hid_t dataset_access = create_dataset_access(options);
    bool has_failed = false;
    for (; *paths; paths++) {
        AUTO_ID hid_t file = access_open(&options->access, *paths, H5F_ACC_RDONLY);
        struct dump dump = {options, out, data_out, attribute_out, file, dataset_access, .has_failed = file < 0};
        if (file >= 0)
            dump_file(&dump, *paths);
        has_failed |= dump.has_failed;
    }
    has_failed |= (close_output(&ddl, options->ddl_path) | close_output(&values, options->data_path) |
                   close_output(&standard, NULL)) < 0;
    return has_failed ? EXIT_FAILURE : EXIT_SUCCESS;
}

int
main(int argc, char **argv)
{
    struct options options;
    tool_start("h5dump", EXIT_FAILURE);
    int code = options_parse(&options, argc, argv);
    catalog_order = options.order;
    if (code < 0)
        code = dump_files(&options, argv + optind);
    free(options.requests.items);
    free(options.packed.items);
    return tool_finish(code);
}
