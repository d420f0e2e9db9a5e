#include "h5repack/options.h"

enum {
    OPTION_MERGE = 256,
    OPTION_PRUNE,
    OPTION_SOURCE = 1000,
    OPTION_TARGET = 1100
};

static const char help[] =
    "usage: h5repack [OPTIONS] INPUT OUTPUT\n"
    "Writes an HDF5 file anew, without unused space and with other filters, layouts or formats.\n"
    "OUTPUT is replaced only when the new file is complete.\n"
    "\n"
    "Datasets (NAMES is a list with commas; without it, all datasets):\n"
    "  -f, --filter=[NAMES:]FILTER   replaces their filters; repeat it for several, in order\n"
    "        GZIP=LEVEL  SHUF  FLET  NBIT  SZIP=PIXELS,NN|EC  SOFF=FACTOR,IN|DS  NONE\n"
    "        UD=NUMBER,FLAG,COUNT,VALUE...   any filter; FLAG is 1 if optional, 0 if not\n"
    "  -l, --layout=[NAMES:]LAYOUT   CHUNK=10x20  CONTI  COMPA\n"
    "  -e, --file=FILE               more -f and -l options\n"
    "  -m, --minimum=BYTES           leave smaller datasets as they are\n"
    "  -n, --native                  store numbers in this machine's types\n"
    "\n"
    "Format:\n"
    "      --low=N, --high=N         version bounds: 0 earliest, 1 1.8, 2 1.10, 3 1.12, 4 1.14\n"
    "  -L, --latest                  both bounds at 1.14\n"
    "  -c, --compact=N               groups keep up to N links in their header\n"
    "  -d, --indexed=N               and go back to that below N\n"
    "  -s, --ssize=BYTES[:KIND]      share messages of that size: dspace, dtype, fill, pline, attr\n"
    "  -u, --ublock=FILE             the contents of the user block\n"
    "  -b, --block=BYTES             its size, a power of two from 512\n"
    "\n"
    "Space:\n"
    "  -a, --alignment=BYTES         align what is at least\n"
    "  -t, --threshold=BYTES         this large\n"
    "  -M, --metadata_block_size=BYTES\n"
    "  -S, --fs_strategy=NAME        FSM_AGGR, PAGE, AGGR or NONE\n"
    "  -P, --fs_persist=0|1          keep track of free space between sessions\n"
    "  -T, --fs_threshold=BYTES      the smallest free section to track\n"
    "  -G, --fs_pagesize=BYTES\n"
    "\n"
    "Links:\n"
    "      --merge                   copy what external links point to into the file\n"
    "      --prune                   drop the external links that are not merged\n"
    "  -q, --sort_by=name|creation_order\n"
    "  -z, --sort_order=ascending|descending\n"
    "\n"
    "Other:\n"
    "  -v, --verbose[=2]             name each object; 2 adds times\n"
    "      --src-vol-value, --src-vol-name, --src-vol-info   the input's connector\n"
    "      --src-vfd-value, --src-vfd-name, --src-vfd-info   its driver; --dst-... for the output\n"
    "      --page-buffer-size=BYTES\n"
    "      --enable-error-stack      print the library's error stacks\n"
    "  -h, --help    -V, --version\n";

static const struct option long_options[] = {
    {"alignment", required_argument, NULL, 'a'},
    {"block", required_argument, NULL, 'b'},
    {"compact", required_argument, NULL, 'c'},
    {"indexed", required_argument, NULL, 'd'},
    {"file", required_argument, NULL, 'e'},
    {"filter", required_argument, NULL, 'f'},
    {"help", no_argument, NULL, 'h'},
    {"infile", required_argument, NULL, 'i'},
    {"low", required_argument, NULL, 'j'},
    {"high", required_argument, NULL, 'k'},
    {"layout", required_argument, NULL, 'l'},
    {"minimum", required_argument, NULL, 'm'},
    {"native", no_argument, NULL, 'n'},
    {"outfile", required_argument, NULL, 'o'},
    {"sort_by", required_argument, NULL, 'q'},
    {"ssize", required_argument, NULL, 's'},
    {"threshold", required_argument, NULL, 't'},
    {"ublock", required_argument, NULL, 'u'},
    {"verbose", optional_argument, NULL, 'v'},
    {"sort_order", required_argument, NULL, 'z'},
    {"enable-error-stack", optional_argument, NULL, 'E'},
    {"fs_pagesize", required_argument, NULL, 'G'},
    {"latest", no_argument, NULL, 'L'},
    {"metadata_block_size", required_argument, NULL, 'M'},
    {"fs_persist", required_argument, NULL, 'P'},
    {"fs_strategy", required_argument, NULL, 'S'},
    {"fs_threshold", required_argument, NULL, 'T'},
    {"version", no_argument, NULL, 'V'},
    {"merge", no_argument, NULL, OPTION_MERGE},
    {"prune", no_argument, NULL, OPTION_PRUNE},
    {"page-buffer-size", required_argument, NULL, OPTION_SOURCE + ACCESS_PAGE_BUFFER},
    ACCESS_OPTIONS("src-", "", OPTION_SOURCE),
    ACCESS_OPTIONS("dst-", "", OPTION_TARGET),
    {NULL, 0, NULL, 0},
};

static const struct {
    int code;
    const char *name;
    uint64_t least, most;
} numbers[NNUMBERS] = {
    [NUMBER_LOW] = {'j', "--low", H5F_LIBVER_EARLIEST, H5F_LIBVER_LATEST},
    [NUMBER_HIGH] = {'k', "--high", H5F_LIBVER_V18, H5F_LIBVER_LATEST},
    [NUMBER_MAX_COMPACT] = {'c', "-c", 0, UINT16_MAX},
    [NUMBER_MIN_DENSE] = {'d', "-d", 0, UINT16_MAX},
    [NUMBER_LEAST_FILTERED] = {'m', "-m", 0, INT64_MAX},
    [NUMBER_USER_BLOCK] = {'b', "-b", 512, INT64_MAX},
    [NUMBER_METADATA_BLOCK] = {'M', "-M", 0, INT64_MAX},
    [NUMBER_ALIGNMENT_THRESHOLD] = {'t', "-t", 0, INT64_MAX},
    [NUMBER_ALIGNMENT] = {'a', "-a", 1, INT64_MAX},
    [NUMBER_PERSISTS] = {'P', "-P", 0, 1},
    [NUMBER_FREE_THRESHOLD] = {'T', "-T", 0, INT64_MAX},
    [NUMBER_PAGE] = {'G', "-G", 512, INT64_MAX},
};

/* The word's place in a list that ends with NULL. Reports a word that is not there and returns -1. */
static int
choose(const char *option, const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return tool_error("%s does not know \"%s\"; see --help", option, word);
}

static int
take_sharing(struct options *options, const char *text)
{
    static const char *const names[] = {"dspace", "dtype", "fill", "pline", "attr", NULL};
    static const unsigned flags[] = {H5O_SHMESG_SDSPACE_FLAG, H5O_SHMESG_DTYPE_FLAG, H5O_SHMESG_FILL_FLAG,
                                     H5O_SHMESG_PLINE_FLAG, H5O_SHMESG_ATTR_FLAG};
    const char *colon = strchr(text, ':');
    AUTO_FREE char *digits = tool_format("%.*s", (int)strcspn(text, ":"), text);
    uint64_t nbytes;
    int kind = colon ? choose("-s", colon + 1, names) : 0;
    if (kind < 0 || tool_parse_number("-s", digits, &nbytes) < 0)
        return -1;
    for (int i = 0; i < NSHARED_KINDS; i++)
        if (!colon || i == kind)
            options->shared[i] = (struct shared_kind){nbytes ? flags[i] : 0, (unsigned)MIN(nbytes, UINT32_MAX)};
    return 0;
}

static int
take_number(struct options *options, int code)
{
    for (size_t i = 0; i < NNUMBERS; i++) {
        if (numbers[i].code != code)
            continue;
        if (tool_parse_number(numbers[i].name, optarg, &options->numbers[i]) < 0)
            return -1;
        if (options->numbers[i] < numbers[i].least || options->numbers[i] > numbers[i].most)
            return tool_error("%s needs a number from %" PRIu64 " to %" PRIu64, numbers[i].name, numbers[i].least,
                              numbers[i].most);
    }
    return 0;
}

/* The level may be attached or, as one digit, stand alone. */
static void
take_verbosity(struct options *options, int argc, char **argv)
{
    const char *level = tool_verbosity_argument(argc, argv);
    options->verbosity = level && strcmp(level, "2") == 0 ? 2 : 1;
}

static int
take_option(struct options *options, int code)
{
    int choice;
    switch (code) {
    case 'f':
        return requests_add_filter(&options->requests, optarg);
    case 'l':
        return requests_add_layout(&options->requests, optarg);
    case 'e':
        return requests_add_file(&options->requests, optarg);
    case 's':
        return take_sharing(options, optarg);
    case 'q':
        choice = choose("-q", optarg, (const char *[]){"name", "creation_order", NULL});
        options->order.index = choice ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME;
        return choice;
    case 'z':
        choice = choose("-z", optarg, (const char *[]){"ascending", "descending", NULL});
        options->order.direction = choice ? H5_ITER_DEC : H5_ITER_INC;
        return choice;
    case 'S':
        choice = choose("-S", optarg, (const char *[]){"FSM_AGGR", "PAGE", "AGGR", "NONE", NULL});
        options->numbers[NUMBER_STRATEGY] = (uint64_t)choice;
        return choice;
    case 'E':
        tool_show_error_stacks();
        return 0;
    case '?':
        return -1;
    default:
        options->input = code == 'i' ? optarg : options->input;
        options->output = code == 'o' ? optarg : options->output;
        options->user_block = code == 'u' ? optarg : options->user_block;
        options->uses_native_types |= code == 'n';
        options->merges |= code == OPTION_MERGE;
        options->prunes |= code == OPTION_PRUNE;
        access_take_option(&options->source, OPTION_SOURCE, code);
        access_take_option(&options->target, OPTION_TARGET, code);
        return take_number(options, code);
    }
}

static int
check(struct options *options, int nwords, char **words)
{
    if (nwords == 2 && !options->input && !options->output) {
        options->input = words[0];
        options->output = words[1];
    } else if (nwords != 0 || !options->input || !options->output) {
        return tool_error("give an input file and an output file; see --help");
    }
    if (options->numbers[NUMBER_USER_BLOCK] != NOT_GIVEN && !options->user_block)
        return tool_error("-b needs a file for the user block, given with -u");
    return requests_check(&options->requests);
}

int
options_parse(struct options *options, int argc, char **argv)
{
    static const char letters[] = "a:b:c:d:e:f:hi:j:k:l:m:no:q:s:t:u:v::z:E::G:LM:P:S:T:V";
    bool uses_latest = false;
    *options = (struct options){.order = {H5_INDEX_CRT_ORDER, H5_ITER_INC}};
    memset(options->numbers, 0xff, sizeof options->numbers);
    for (int code; (code = tool_next_option(argc, argv, letters, long_options)) != -1;) {
        if (code == 'h' || code == 'V') {
            code == 'h' ? (void)fputs(help, stdout) : tool_print_version();
            return EXIT_SUCCESS;
        }
        uses_latest |= code == 'L';
        if (code == 'v')
            take_verbosity(options, argc, argv);
        else if (take_option(options, code) < 0)
            return EXIT_FAILURE;
    }
    if (uses_latest)
        options->numbers[NUMBER_LOW] = options->numbers[NUMBER_HIGH] = H5F_LIBVER_LATEST;
    return check(options, argc - optind, argv + optind) < 0 ? EXIT_FAILURE : -1;
}

void
options_release(struct options *options)
{
    requests_release(&options->requests);
}
