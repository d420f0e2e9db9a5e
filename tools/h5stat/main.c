/* h5stat: counts what a file holds and the space that it takes. */
#include "h5stat/statistics.h"
#include "lib/access.h"
#include "lib/progress.h"

enum {
    USUAL_LIMIT = 10,
    OPTION_ACCESS = 1000
};

static const char help[] = "usage: h5stat [OPTIONS] FILE\n"
                           "Counts what an HDF5 file holds and the space that it takes. Without a choice of\n"
                           "sections, all but -G and -D are printed.\n"
                           "\n"
                           "  -f, --file            numbers of objects and links\n"
                           "  -F, --filemetadata    the space that each kind of metadata takes\n"
                           "  -g, --group           groups by their number of links\n"
                           "  -G, --groupmetadata   the space that groups take\n"
                           "  -d, --dset            datasets by rank, length, layout and filter\n"
                           "  -T, --dtypemetadata   the datatypes of datasets\n"
                           "  -D, --dsetmetadata    the space that the metadata of datasets takes\n"
                           "  -A, --attribute       objects by their number of attributes\n"
                           "  -s, --freespace       free sections by size\n"
                           "  -S, --summary         how the file's size adds up\n"
                           "\n"
                           "  -l, --links=N         list groups with fewer than N links singly (10)\n"
                           "  -m, --dims=N          list 1-D datasets shorter than N singly (10)\n"
                           "  -a, --numattrs=N      list objects with up to N attributes singly (10)\n"
                           "      --page-buffer-size=BYTES\n"
                           "      --s3-cred=(REGION,ID,KEY)   read the file from S3; (,,) is anonymous\n"
                           "      --enable-error-stack        print the library's error stacks\n"
                           "  -h, --help    -V, --version\n";

static const struct option long_options[] = {
    {"file", no_argument, NULL, 'f'},
    {"filemetadata", no_argument, NULL, 'F'},
    {"group", no_argument, NULL, 'g'},
    {"groupmetadata", no_argument, NULL, 'G'},
    {"dset", no_argument, NULL, 'd'},
    {"dtypemetadata", no_argument, NULL, 'T'},
    {"dsetmetadata", no_argument, NULL, 'D'},
    {"attribute", no_argument, NULL, 'A'},
    {"freespace", no_argument, NULL, 's'},
    {"summary", no_argument, NULL, 'S'},
    {"links", required_argument, NULL, 'l'},
    {"dims", required_argument, NULL, 'm'},
    {"numattrs", required_argument, NULL, 'a'},
    {"page-buffer-size", required_argument, NULL, OPTION_ACCESS + ACCESS_PAGE_BUFFER},
    {"s3-cred", required_argument, NULL, OPTION_ACCESS + ACCESS_S3_CREDENTIALS},
    {"enable-error-stack", optional_argument, NULL, 'E'},
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {NULL, 0, NULL, 0},
};

static int
take_limit(struct statistics *statistics, int code)
{
    const char option[] = {'-', (char)code, '\0'};
    uint64_t limit;
    if (tool_parse_number(option, optarg, &limit) < 0)
        return -1;
    if (limit == 0 || limit > INT32_MAX)
        return tool_error("%s needs a number from 1 to %d", option, INT32_MAX);
    struct sample *sample = code == 'l'   ? &statistics->group_sizes
                            : code == 'm' ? &statistics->lengths
                                          : &statistics->attribute_counts;
    sample->small_limit = limit + (code == 'a');
    return 0;
}

static int
report(struct statistics *statistics, const struct access *access, const char *name, unsigned sections)
{
    printf("Filename: %s\n", name);
    AUTO_ID hid_t file = access_open(access, name, H5F_ACC_RDONLY);
    if (file < 0 || statistics_gather(statistics, file, sections) < 0)
        return -1;
    progress_clear();
    statistics_print(statistics, sections);
    return 0;
}

int
main(int argc, char **argv)
{
    static const char section_letters[] = "fFgGdTDAsS"; /* in the order of enum section */
    AUTO(statistics)
    statistics = {.group_sizes.small_limit = USUAL_LIMIT,
                  .lengths.small_limit = USUAL_LIMIT,
                  .attribute_counts.small_limit = USUAL_LIMIT + 1,
                  .free_sections.small_limit = USUAL_LIMIT};
    struct access access = {0};
    unsigned sections = 0;
    tool_start("h5stat", EXIT_FAILURE);
    for (int code; (code = tool_next_option(argc, argv, "fFgGdTDAsSl:m:a:E::hV", long_options)) != -1;) {
        if (access_take_option(&access, OPTION_ACCESS, code))
            continue;
        if (code == '?' || (strchr("lma", code) && take_limit(&statistics, code) < 0))
            return EXIT_FAILURE;
        if (code == 'h' || code == 'V') {
            code == 'h' ? (void)fputs(help, stdout) : tool_print_version();
            return tool_finish(EXIT_SUCCESS);
        }
        if (code == 'E')
            tool_show_error_stacks();
        if (strchr(section_letters, code))
            sections |= 1u << (strchr(section_letters, code) - section_letters);
    }
    int status = argc - optind != 1 ? tool_error("give one file; see --help")
                                    : report(&statistics, &access, argv[optind], sections ? sections : SECTIONS_USUAL);
    return tool_finish(status < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}
