/* h5clear: finishes an interrupted flush and removes the marks that a killed writer leaves in a file. */
#include <sys/stat.h>

#include "lib/access.h"

enum {
    OPTION_FILESIZE = 1000,
    OPTION_INCREMENT,
    OPTION_ERROR_STACK,
    DEFAULT_INCREMENT = 1 << 20
};

static const char USAGE[] =
    "usage: h5clear [OPTIONS] FILE\n"
    "Finishes a flush that was interrupted, so that any HDF5 library can open the file.\n"
    "It changes no data and does not repair damage.\n"
    "\n"
    "  -s, --status          also clear the mark that says that a writer has the file open\n"
    "  -m, --image           also remove the metadata cache image\n"
    "      --increment[=C]   move the end address C bytes (default 1M) past the end of the file\n"
    "      --filesize        print the end address (EOA) and the size (EOF), and change nothing\n"
    "      --enable-error-stack\n"
    "                        print the library's error stacks\n"
    "  -h, --help            print this text\n"
    "  -V, --version         print the version\n";

struct request {
    const char *path;
    bool clears_status, removes_image, prints_size, increments;
    uint64_t increment;
};

static hid_t
open_file(const struct request *request, unsigned flags)
{
    AUTO_ID hid_t fapl = access_create_list(NULL);
    hbool_t ignores_status = request->clears_status || request->prints_size;
    hbool_t ignores_size = request->increments || request->prints_size;
    if (fapl < 0 || H5Pset(fapl, "clear_status_flags", &ignores_status) < 0 ||
        H5Pset(fapl, "skip_eof_check", &ignores_size) < 0)
        return tool_library_error("cannot set up access to %s", request->path);
    hid_t file = H5Fopen(request->path, flags, fapl);
    return file < 0 ? tool_library_error("cannot open %s", request->path) : file;
}

static int
print_size(const struct request *request)
{
    AUTO_ID hid_t file = open_file(request, H5F_ACC_RDONLY);
    haddr_t end;
    struct stat status;
    if (file < 0)
        return -1;
    if (H5Fget_eoa(file, &end) < 0 || stat(request->path, &status) < 0)
        return tool_library_error("cannot measure %s", request->path);
    printf("EOA is %" PRIuHADDR "; EOF is %jd \n", end, (intmax_t)status.st_size);
    return 0;
}

static int
warn_unless_image(const struct request *request)
{
    AUTO_ID hid_t file = open_file(request, H5F_ACC_RDONLY);
    haddr_t addr;
    hsize_t nbytes;
    if (file < 0)
        return -1;
    if (H5Fget_mdc_image_info(file, &addr, &nbytes) >= 0 && addr == HADDR_UNDEF)
        fputs("h5clear warning: No cache image in the file\n", stderr);
    return 0;
}

/* Opening for writing recovers the file and unpacks a cache image. */
static int
clear(const struct request *request)
{
    if (request->removes_image && warn_unless_image(request) < 0)
        return -1;
    hid_t file = open_file(request, H5F_ACC_RDWR);
    if (file < 0)
        return -1;
    int status = 0;
    if (request->increments && H5Fincrement_filesize(file, request->increment) < 0)
        status = tool_library_error("cannot enlarge %s", request->path);
    return H5Fclose(file) < 0 ? tool_library_error("cannot write %s", request->path) : status;
}

/* 1 if there is work to do. */
static int
parse(int argc, char **argv, struct request *request)
{
    static const struct option options[] = {
        {"status", no_argument, NULL, 's'},
        {"image", no_argument, NULL, 'm'},
        {"filesize", no_argument, NULL, OPTION_FILESIZE},
        {"increment", optional_argument, NULL, OPTION_INCREMENT},
        {"enable-error-stack", optional_argument, NULL, OPTION_ERROR_STACK},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {0},
    };
    for (int code; (code = tool_next_option(argc, argv, "smhV", options)) != -1;) {
        switch (code) {
        case 's':
            request->clears_status = true;
            break;
        case 'm':
            request->removes_image = true;
            break;
        case OPTION_FILESIZE:
            request->prints_size = true;
            break;
        case OPTION_INCREMENT:
            request->increments = true;
            if (optarg && tool_parse_number("--increment", optarg, &request->increment) < 0)
                return -1;
            break;
        case OPTION_ERROR_STACK:
            tool_show_error_stacks();
            break;
        case 'h':
            fputs(USAGE, stdout);
            return 0;
        case 'V':
            tool_print_version();
            return 0;
        default:
            return -1;
        }
    }
    if (argc - optind != 1)
        return tool_error("name one file; see h5clear --help");
    if (request->prints_size && (request->increments || request->removes_image))
        return tool_error("--filesize changes nothing, so it cannot be combined with --increment or --image");
    request->path = argv[optind];
    return 1;
}

int
main(int argc, char **argv)
{
    tool_start("h5clear", EXIT_FAILURE);
    struct request request = {.increment = DEFAULT_INCREMENT};
    int status = parse(argc, argv, &request);
    if (status > 0)
        status = request.prints_size ? print_size(&request) : clear(&request);
    return tool_finish(status < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}
