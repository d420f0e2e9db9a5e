/* h5copy: copies one object, with all that lies below it, within a file or into another. */
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/access.h"

static const char help[] = "usage: h5copy [OPTIONS] -i FILE -s PATH -o FILE -d PATH\n"
                           "Copies an object, with all that lies below it, within an HDF5 file or into another.\n"
                           "\n"
                           "  -i, --input=FILE         the file to copy from\n"
                           "  -s, --source=PATH        the object to copy\n"
                           "  -o, --output=FILE        the file to copy to, which is created if need be\n"
                           "  -d, --destination=PATH   the name of the copy, which must be free\n"
                           "  -p, --parents            make the groups on the way to it\n"
                           "  -f, --flag=FLAG          may be repeated:\n"
                           "        shallow    of a group, only its own members\n"
                           "        soft, ext  copy what soft or external links point to, not the links\n"
                           "        ref        copy what references point to; otherwise they lead nowhere\n"
                           "        noattr     leave attributes out\n"
                           "        allflags   all of these\n"
                           "  -v, --verbose            say what is done\n"
                           "      --enable-error-stack print the library's error stacks\n"
                           "  -h, --help    -V, --version\n";

static const struct option long_options[] = {
    {"input", required_argument, NULL, 'i'},
    {"output", required_argument, NULL, 'o'},
    {"source", required_argument, NULL, 's'},
    {"destination", required_argument, NULL, 'd'},
    {"flag", required_argument, NULL, 'f'},
    {"parents", no_argument, NULL, 'p'},
    {"verbose", no_argument, NULL, 'v'},
    {"enable-error-stack", optional_argument, NULL, 'E'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {NULL, 0, NULL, 0},
};

struct options {
    const char *input, *output, *source, *destination, *last_flag;
    unsigned flags;
    bool makes_parents, is_verbose;
};

static int
take_flag(struct options *options, const char *name)
{
    static const struct {
        const char *name;
        unsigned bits;
    } flags[] = {
        {"shallow", H5O_COPY_SHALLOW_HIERARCHY_FLAG},
        {"soft", H5O_COPY_EXPAND_SOFT_LINK_FLAG},
        {"ext", H5O_COPY_EXPAND_EXT_LINK_FLAG},
        {"ref", H5O_COPY_EXPAND_REFERENCE_FLAG},
        {"noattr", H5O_COPY_WITHOUT_ATTR_FLAG},
        {"nullmsg", H5O_COPY_PRESERVE_NULL_FLAG},
        {"allflags", H5O_COPY_ALL},
    };
    options->last_flag = name;
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (strcmp(name, flags[i].name) == 0) {
            options->flags |= flags[i].bits;
            return 0;
        }
    }
    return tool_error("there is no flag \"%s\"; see --help", name);
}

static bool
link_exists(hid_t file, const char *path)
{
    return !path[strspn(path, "/.")] || H5Lexists(file, path, H5P_DEFAULT) > 0;
}

/* What can be known before the output is opened for writing. Without a file, it is one that is yet to be made. */
static int
check_destination(const struct options *options, hid_t file)
{
    AUTO_FREE char *path = tool_copy(options->destination);
    for (char *slash = path; !options->makes_parents && *slash && (slash = strchr(slash + 1, '/')) && slash[1];) {
        *slash = '\0';
        if (!link_exists(file, path))
            return tool_error("group <%s> doesn't exist. Use -p to create parent groups.", path);
        *slash = '/';
    }
    return link_exists(file, path) ? tool_error("<%s> already exists in %s", path, options->output) : 0;
}

static int
check(const struct options *options, bool output_exists)
{
    AUTO_ID hid_t input = access_open(NULL, options->input, H5F_ACC_RDONLY);
    AUTO_ID hid_t output =
        input >= 0 && output_exists ? access_open(NULL, options->output, H5F_ACC_RDONLY) : H5I_INVALID_HID;
    if (input < 0 || (output_exists && output < 0))
        return -1;
    if (options->is_verbose) {
        printf("Copying file <%s> and object <%s> to file <%s> and object <%s>\n", options->input, options->source,
               options->output, options->destination);
        if (options->last_flag)
            printf("Using %s flag\n", options->last_flag);
        if (options->makes_parents)
            printf("h5copy: Creating parent groups\n");
    }
    if (!link_exists(input, options->source))
        return tool_error("there is no <%s> in %s", options->source, options->input);
    return check_destination(options, output);
}

/* A link that leads nowhere is copied as a link. */
static int
copy_into(const struct options *options, hid_t output, bool is_one_file)
{
    AUTO_ID hid_t input = is_one_file ? H5Freopen(output) : access_open(NULL, options->input, H5F_ACC_RDONLY);
    AUTO_ID hid_t ocpypl = H5Pcreate(H5P_OBJECT_COPY), lcpl = H5Pcreate(H5P_LINK_CREATE);
    if (input < 0 || H5Pset_copy_object(ocpypl, options->flags) < 0 ||
        H5Pset_create_intermediate_group(lcpl, options->makes_parents) < 0)
        return -1;
    H5L_info2_t link;
    bool dangles = H5Lget_info2(input, options->source, &link, H5P_DEFAULT) >= 0 && link.type != H5L_TYPE_HARD &&
                   H5Oexists_by_name(input, options->source, H5P_DEFAULT) <= 0;
    if ((dangles ? H5Lcopy(input, options->source, output, options->destination, lcpl, H5P_DEFAULT)
                 : H5Ocopy(input, options->source, output, options->destination, ocpypl, lcpl)) < 0)
        return tool_library_error("cannot copy <%s>", options->source);
    return 0;
}

/* A write that fails leaves bytes past the file's end address. Opening it first finishes an interrupted flush. */
static void
restore_size(const char *name, off_t old_nbytes)
{
    struct stat now;
    if (stat(name, &now) != 0 || now.st_size <= old_nbytes)
        return;
    AUTO_ID hid_t file = H5Fopen(name, H5F_ACC_RDWR, H5P_DEFAULT);
    haddr_t end;
    if (file >= 0 && H5Fget_eoa(file, &end) >= 0 && truncate(name, MAX(old_nbytes, (off_t)end)) != 0)
        tool_error("cannot shorten %s again: %s", name, strerror(errno));
}

static int
copy(const struct options *options)
{
    struct stat from, to;
    bool output_exists = stat(options->output, &to) == 0;
    bool is_one_file =
        output_exists && stat(options->input, &from) == 0 && from.st_dev == to.st_dev && from.st_ino == to.st_ino;
    if (check(options, output_exists) < 0)
        return -1;
    hid_t output = output_exists ? access_open(NULL, options->output, H5F_ACC_RDWR)
                                 : H5Fcreate(options->output, H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    if (output < 0)
        return output_exists ? -1 : tool_library_error("cannot create %s", options->output);
    int status = copy_into(options, output, is_one_file);
    if (H5Fclose(output) < 0 && status == 0)
        status = tool_library_error("cannot write %s", options->output);
    if (status < 0 && !output_exists)
        unlink(options->output);
    else if (status < 0)
        restore_size(options->output, to.st_size);
    return status;
}

int
main(int argc, char **argv)
{
    struct options options = {0};
    tool_start("h5copy", EXIT_FAILURE);
    for (int code; (code = tool_next_option(argc, argv, "i:o:s:d:f:pvE::hV", long_options)) != -1;) {
        if (code == '?' || (code == 'f' && take_flag(&options, optarg) < 0))
            return EXIT_FAILURE;
        if (code == 'h' || code == 'V') {
            code == 'h' ? (void)fputs(help, stdout) : tool_print_version();
            return tool_finish(EXIT_SUCCESS);
        }
        if (code == 'E')
            tool_show_error_stacks();
        options.input = code == 'i' ? optarg : options.input;
        options.output = code == 'o' ? optarg : options.output;
        options.source = code == 's' ? optarg : options.source;
        options.destination = code == 'd' ? optarg : options.destination;
        options.makes_parents |= code == 'p';
        options.is_verbose |= code == 'v';
    }
    bool is_complete = options.input && options.output && options.source && options.destination && optind == argc;
    int status = is_complete ? copy(&options) : tool_error("give -i, -s, -o and -d, and no other words; see --help");
    return tool_finish(status < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}
