/* h5mkgrp: makes groups in a file, and the file if there is none. */
#include <unistd.h>

#include "lib/access.h"

enum {
    OPTION_ACCESS = 1000
};

static const char help[] = "usage: h5mkgrp [OPTIONS] FILE GROUP...\n"
                           "Makes groups in an HDF5 file, which is created if it does not exist.\n"
                           "\n"
                           "  -p, --parents   make the groups on the way too, and accept a group that exists\n"
                           "  -l, --latest    use the newest file format\n"
                           "  -v, --verbose   name each group that is made\n"
                           "      --vol-value, --vol-name, --vol-info   the connector\n"
                           "      --vfd-value, --vfd-name, --vfd-info   the driver\n"
                           "  -h, --help    -V, --version\n";

static const struct option long_options[] = {
    {"help", no_argument, NULL, 'h'},
    {"latest", no_argument, NULL, 'l'},
    {"parents", no_argument, NULL, 'p'},
    {"verbose", no_argument, NULL, 'v'},
    {"version", no_argument, NULL, 'V'},
    ACCESS_OPTIONS("", "", OPTION_ACCESS),
    {NULL, 0, NULL, 0},
};

struct options {
    bool uses_latest, makes_parents, is_verbose;
    struct access access;
};

static hid_t
open_or_create(const struct options *options, const char *name)
{
    AUTO_ID hid_t fapl = access_create_list(&options->access);
    if (fapl < 0)
        return H5I_INVALID_HID;
    hid_t file = access_try_open(&options->access, name, H5F_ACC_RDWR);
    if (file < 0 && access(name, F_OK) == 0)
        return tool_error("cannot open %s: %s", name, access_cause());
    if (options->uses_latest) {
        H5Pset_libver_bounds(fapl, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST);
        H5Fset_libver_bounds(file, H5F_LIBVER_LATEST, H5F_LIBVER_LATEST);
        if (options->is_verbose)
            printf("h5mkgrp: Creating groups with latest version of the format\n");
    }
    if (file < 0)
        file = H5Fcreate(name, H5F_ACC_EXCL, H5P_DEFAULT, fapl);
    return file < 0 ? tool_library_error("cannot create %s", name) : file;
}

static int
make_group(const struct options *options, hid_t file, hid_t lcpl, const char *path)
{
    AUTO_ID hid_t group = options->makes_parents ? H5Gopen2(file, path, H5P_DEFAULT) : H5I_INVALID_HID;
    if (group >= 0)
        return 0;
    group = H5Gcreate2(file, path, lcpl, H5P_DEFAULT, H5P_DEFAULT);
    if (group < 0)
        return tool_library_error("Could not create group '%s'", path);
    if (options->is_verbose)
        printf("h5mkgrp: created group '%s'\n", path);
    return 0;
}

static int
make_groups(const struct options *options, const char *name, char **paths)
{
    hid_t file = open_or_create(options, name);
    if (file < 0)
        return -1;
    AUTO_ID hid_t lcpl = H5Pcreate(H5P_LINK_CREATE);
    int status = H5Pset_create_intermediate_group(lcpl, options->makes_parents);
    if (options->makes_parents && options->is_verbose)
        printf("h5mkgrp: Creating parent groups\n");
    for (; status == 0 && *paths; paths++)
        status = make_group(options, file, lcpl, *paths);
    return H5Fclose(file) < 0 ? tool_library_error("cannot write %s", name) : status;
}

int
main(int argc, char **argv)
{
    struct options options = {0};
    tool_start("h5mkgrp", EXIT_FAILURE);
    for (int code; (code = tool_next_option(argc, argv, "hlpvV", long_options)) != -1;) {
        if (code == '?')
            return EXIT_FAILURE;
        if (code == 'h' || code == 'V') {
            code == 'h' ? (void)fputs(help, stdout) : tool_print_version();
            return tool_finish(EXIT_SUCCESS);
        }
        options.uses_latest |= code == 'l';
        options.makes_parents |= code == 'p';
        options.is_verbose |= code == 'v';
        access_take_option(&options.access, OPTION_ACCESS, code);
    }
    int status = argc - optind < 2 ? tool_error("give a file and at least one group; see --help")
                                   : make_groups(&options, argv[optind], argv + optind + 1);
    return tool_finish(status < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}
