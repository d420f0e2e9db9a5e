#include "h5diff/options.h"

#include <ctype.h>

enum {
    OPTION_NO_SUBSET = 256,
    OPTION_FIRST_ACCESS = 1000,
    OPTION_SECOND_ACCESS = 1100
};

static const char help[] =
    "usage: h5diff [OPTIONS] FILE1 FILE2 [OBJECT1 [OBJECT2]]\n"
    "Compares two HDF5 files, or two objects with all that lies below them.\n"
    "ph5diff takes the same arguments and shares the work among MPI ranks.\n"
    "\n"
    "What is printed (by default, the objects that differ and how often):\n"
    "  -r, --report              each difference too\n"
    "  -v, --verbose[=N]         each difference, every object, and warnings; -v1 counts\n"
    "                            attributes, -v2 lists them, -v3 names the files\n"
    "  -q, --quiet               nothing\n"
    "  -c, --compare             the objects that cannot be compared, and why\n"
    "  -n, --count=N             stop after N differences in a dataset or attribute\n"
    "\n"
    "When two numbers a and b differ (by default, when their bits do):\n"
    "  -d, --delta=D             when |a - b| > D\n"
    "  -p, --relative=R          when |(a - b) / a| > R\n"
    "      --use-system-epsilon  when |a - b| reaches the epsilon of their type\n"
    "  -N, --nan                 give NaN no special treatment\n"
    "\n"
    "What is compared:\n"
    "      --follow-symlinks     the targets of soft and external links, not their text\n"
    "      --no-dangling-links   with that, a link without a target is an error\n"
    "      --exclude-path PATH   not this object or its members; relative to the groups compared\n"
    "      --exclude-attribute PATH\n"
    "                            not the attributes of this object or of its members\n"
    "      --no-compact-subset   '[' is part of a name; otherwise an object may be\n"
    "                            DATASET[START;STRIDE;COUNT;BLOCK]\n"
    "\n"
    "Opening the files (N is 1 or 2):\n"
    "      --vol-value-N, --vol-name-N, --vol-info-N   the connector\n"
    "      --vfd-value-N, --vfd-name-N, --vfd-info-N   the driver\n"
    "      --page-buffer-size=BYTES\n"
    "      --enable-error-stack  print the library's error stacks\n"
    "  -h, --help    -V, --version\n"
    "\n"
    "The exit code is 0 for no differences, 1 for some, and 2 for an error.\n";

static const struct option long_options[] = {
    {"help", no_argument, NULL, 'h'},
    {"version", no_argument, NULL, 'V'},
    {"report", no_argument, NULL, 'r'},
    {"verbose", optional_argument, NULL, 'v'},
    {"quiet", no_argument, NULL, 'q'},
    {"compare", no_argument, NULL, 'c'},
    {"nan", no_argument, NULL, 'N'},
    {"count", required_argument, NULL, 'n'},
    {"delta", required_argument, NULL, 'd'},
    {"relative", required_argument, NULL, 'p'},
    {"use-system-epsilon", no_argument, NULL, 'e'},
    {"follow-symlinks", no_argument, NULL, 'l'},
    {"no-dangling-links", no_argument, NULL, 'x'},
    {"exclude-path", required_argument, NULL, 'E'},
    {"exclude-attribute", required_argument, NULL, 'A'},
    {"no-compact-subset", no_argument, NULL, OPTION_NO_SUBSET},
    {"enable-error-stack", optional_argument, NULL, 'S'},
    {"page-buffer-size", required_argument, NULL, 'K'},
    ACCESS_OPTIONS("", "-1", OPTION_FIRST_ACCESS),
    ACCESS_OPTIONS("", "-2", OPTION_SECOND_ACCESS),
    {NULL, 0, NULL, 0},
};

static int
set_tolerance(struct options *options, enum tolerance tolerance, const char *text)
{
    if (options->tolerance != TOLERANCE_NONE && options->tolerance != tolerance)
        return tool_error("only one of -d, -p and --use-system-epsilon can be given");
    options->tolerance = tolerance;
    if (!text)
        return 0;
    char *end;
    options->allowed = strtod(text, &end);
    if (end == text || *end || !(options->allowed >= 0))
        return tool_error("a tolerance must be a number that is not negative, not \"%s\"", text);
    return 0;
}

/* The level may be attached or, as one digit, stand alone. */
static int
set_verbosity(struct options *options, int argc, char **argv)
{
    const char *text = tool_verbosity_argument(argc, argv);
    uint64_t level = 0;
    options->is_verbose = true;
    if (text && tool_parse_number("-v", text, &level) < 0)
        return -1;
    options->verbosity = (unsigned)MIN(level, 3);
    return 0;
}

static int
take_option(struct options *options, int code, int argc, char **argv)
{
    switch (code) {
    case 'v':
        return set_verbosity(options, argc, argv);
    case 'n':
        if (tool_parse_number("-n", optarg, &options->limit) < 0)
            return -1;
        return options->limit ? 0 : tool_error("-n needs a number above 0");
    case 'd':
        return set_tolerance(options, TOLERANCE_ABSOLUTE, optarg);
    case 'p':
        return set_tolerance(options, TOLERANCE_RELATIVE, optarg);
    case 'e':
        return set_tolerance(options, TOLERANCE_EPSILON, NULL);
    case 'E':
        LIST_PUSH(&options->excluded.paths, optarg);
        return 0;
    case 'A':
        LIST_PUSH(&options->without_attributes.paths, optarg);
        return 0;
    case 'S':
        tool_show_error_stacks();
        return 0;
    case 'K':
        options->sides[0].access.settings[ACCESS_PAGE_BUFFER] = optarg;
        options->sides[1].access.settings[ACCESS_PAGE_BUFFER] = optarg;
        return 0;
    case '?':
        return -1;
    default:
        options->reports |= code == 'r';
        options->is_quiet |= code == 'q';
        options->lists_incomparable |= code == 'c';
        options->ignores_nans |= code == 'N';
        options->follows_links |= code == 'l';
        options->refuses_dangling_links |= code == 'x';
        access_take_option(&options->sides[0].access, OPTION_FIRST_ACCESS, code);
        access_take_option(&options->sides[1].access, OPTION_SECOND_ACCESS, code);
        return 0;
    }
}

/* The text is what follows the bracket. */
static int
parse_subset(const char *text, struct subset *subset)
{
    hsize_t *lists[] = {subset->start, subset->stride, subset->count, subset->block};
    for (unsigned d = 0; d < H5S_MAX_RANK; d++)
        subset->stride[d] = subset->count[d] = subset->block[d] = 1;
    subset->is_given = true;
    for (unsigned list = 0, d = 0; strcmp(text, "]") != 0;) {
        if (isdigit((unsigned char)*text) && d < H5S_MAX_RANK / 2) {
            char *end;
            lists[list][d++] = strtoull(text, &end, 10);
            subset->rank = MAX(subset->rank, d);
            text = end;
        } else if (*text == ';' && ++list < COUNT_OF(lists)) {
            d = 0;
            text++;
        } else if (*text == ',' || *text == ' ') {
            text++;
        } else {
            return tool_error("a subset has the form [START;STRIDE;COUNT;BLOCK], in at most %d dimensions",
                              H5S_MAX_RANK / 2);
        }
    }
    return 0;
}

static int
take_object(struct side_options *side, const char *name, bool allows_subset)
{
    side->path = tool_format("%s%s", *name == '/' ? "" : "/", name);
    char *bracket = allows_subset ? strrchr(side->path, '[') : NULL;
    if (!bracket)
        return 0;
    *bracket = '\0';
    return parse_subset(bracket + 1, &side->subset);
}

int
options_parse(struct options *options, int argc, char **argv)
{
    bool allows_subset = true;
    *options = (struct options){.limit = UINT64_MAX};
    for (int code; (code = tool_next_option(argc, argv, "hVrv::qcNn:d:p:elxE:A:SK:", long_options)) != -1;) {
        if (code == 'h' || code == 'V') {
            code == 'h' ? (void)fputs(help, stdout) : tool_print_version();
            return EXIT_SUCCESS;
        }
        allows_subset &= code != OPTION_NO_SUBSET;
        if (take_option(options, code, argc, argv) < 0)
            return EXIT_USAGE;
    }
    char **words = argv + optind;
    int nwords = argc - optind;
    if (nwords < 2 || nwords > 4) {
        tool_error("give two files, and at most two objects; see --help");
        return EXIT_USAGE;
    }
    for (int i = 0; i < 2; i++) {
        options->sides[i].file_name = words[i];
        if (take_object(&options->sides[i], nwords == 2 ? "/" : words[MIN(2 + i, nwords - 1)], allows_subset) < 0)
            return EXIT_USAGE;
    }
    for (int i = 0; i < 2; i++)
        if (!options->sides[i].subset.is_given)
            options->sides[i].subset = options->sides[!i].subset;
    if (options->is_quiet && (options->is_verbose || options->reports))
        tool_error("-q cannot be combined with -v or -r");
    else if (options->refuses_dangling_links && !options->follows_links)
        tool_error("--no-dangling-links needs --follow-symlinks");
    else
        return -1;
    return EXIT_ERROR;
}

void
options_release(struct options *options)
{
    free(options->excluded.paths.items);
    free(options->without_attributes.paths.items);
    free(options->sides[0].path);
    free(options->sides[1].path);
}

bool
path_list_covers(const struct path_list *list, const char *path)
{
    path += *path == '/';
    for (size_t i = 0; i < list->paths.count; i++) {
        const char *listed = list->paths.items[i] + (list->paths.items[i][0] == '/');
        size_t length = strlen(listed);
        length -= length && listed[length - 1] == '/';
        if (strncmp(path, listed, length) == 0 && (!path[length] || path[length] == '/'))
            return true;
    }
    return false;
}
