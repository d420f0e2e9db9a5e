#include <ctype.h>

#include "h5dump/dump.h"

enum {
    OPTION_ERROR_STACK = 256,
    OPTION_NO_COMPACT_SUBSET,
    OPTION_FIRST_MISSING,
    OPTION_GAP,
    OPTION_ACCESS,
    WIDEST = 65535
};

static const char help[] = "usage: h5dump [OPTION]... FILE...\n"
                           "Print HDF5 files as text in the data description language.\n"
                           "\n"
                           "What to print (the whole file by default):\n"
                           "  -g, --group=PATH         a group and all below it\n"
                           "  -d, --dataset=PATH       a dataset; PATH[START;STRIDE;COUNT;BLOCK] is a part of it\n"
                           "  -a, --attribute=PATH     an attribute; write a slash in its name as \\/\n"
                           "  -t, --datatype=PATH      a named datatype\n"
                           "  -l, --soft-link=PATH     a soft or external link\n"
                           "  -N, --any_path=NAME      everything that has this name or path\n"
                           "  -n, --contents[=1]       only a list of the objects; with 1, of their attributes too\n"
                           "\n"
                           "A part of the dataset named just before, as one number for each dimension, such as 0,10:\n"
                           "  -s, --start=LIST   -S, --stride=LIST   -c, --count=LIST   -k, --block=LIST\n"
                           "      --no-compact-subset  take brackets in PATH as part of the name\n"
                           "\n"
                           "How much to print:\n"
                           "  -H, --header             no values\n"
                           "  -A, --onlyattr[=0]       the values of attributes only; with 0, no attributes\n"
                           "  -p, --properties         layout, filters and fill values\n"
                           "  -B, --superblock         the file's creation settings\n"
                           "  -i, --object-ids         the address of each object\n"
                           "  -R, --region             the values that region and attribute references point to\n"
                           "  -M, --packedbits=LIST    only some bits of integers: OFFSET,LENGTH[,OFFSET,LENGTH]...\n"
                           "\n"
                           "Form:\n"
                           "  -m, --format=FORMAT      a printf format for floating-point numbers, such as %.17g; one\n"
                           "                           value on each line, unless -w follows\n"
                           "  -w, --width=N            columns in a line (80); 0 for no practical limit\n"
                           "  -y, --noindex            no indices before values\n"
                           "  -e, --escape             control characters in strings as escapes\n"
                           "  -r, --string             one-byte integers as text\n"
                           "  -q, --sort_by=KEY        name or creation_order\n"
                           "  -z, --sort_order=WAY     ascending or descending\n"
                           "  -o, --output=FILE        values go to FILE\n"
                           "  -b, --binary[=FORM]      and as raw bytes: NATIVE, FILE, LE or BE\n"
                           "  -O, --ddl[=FILE]         the rest goes to FILE, or nowhere\n"
                           "\n"
                           "Opening files:\n"
                           "  -f, --filedriver=NAME    sec2, family, split, multi, ros3 or another driver\n"
                           "      --vfd-name=NAME, --vfd-value=N, --vfd-info=TEXT   a driver and its settings\n"
                           "      --vol-name=NAME, --vol-value=N, --vol-info=TEXT   a connector and its settings\n"
                           "      --s3-cred=(REGION,ID,KEY)   --page-buffer-size=BYTES\n"
                           "      --vds-view-first-missing    end virtual datasets at their first missing source\n"
                           "      --vds-gap-size=N            look past this many missing sources\n"
                           "\n"
                           "      --enable-error-stack print the library's errors as they happen\n"
                           "  -h, --help   -V, --version\n";

static const struct option long_options[] = {
    {"attribute", required_argument, NULL, 'a'},
    {"binary", optional_argument, NULL, 'b'},
    {"count", required_argument, NULL, 'c'},
    {"dataset", required_argument, NULL, 'd'},
    {"escape", no_argument, NULL, 'e'},
    {"filedriver", required_argument, NULL, 'f'},
    {"group", required_argument, NULL, 'g'},
    {"help", no_argument, NULL, 'h'},
    {"object-ids", no_argument, NULL, 'i'},
    {"block", required_argument, NULL, 'k'},
    {"soft-link", required_argument, NULL, 'l'},
    {"format", required_argument, NULL, 'm'},
    {"contents", optional_argument, NULL, 'n'},
    {"output", optional_argument, NULL, 'o'},
    {"properties", no_argument, NULL, 'p'},
    {"sort_by", required_argument, NULL, 'q'},
    {"string", no_argument, NULL, 'r'},
    {"start", required_argument, NULL, 's'},
    {"datatype", required_argument, NULL, 't'},
    {"use-dtd", no_argument, NULL, 'x'},
    {"width", required_argument, NULL, 'w'},
    {"xml", no_argument, NULL, 'x'},
    {"noindex", no_argument, NULL, 'y'},
    {"sort_order", required_argument, NULL, 'z'},
    {"onlyattr", optional_argument, NULL, 'A'},
    {"superblock", no_argument, NULL, 'B'},
    {"boot-block", no_argument, NULL, 'B'},
    {"xml-dtd", required_argument, NULL, 'x'},
    {"header", no_argument, NULL, 'H'},
    {"packedbits", required_argument, NULL, 'M'},
    {"packed-bits", required_argument, NULL, 'M'},
    {"any_path", required_argument, NULL, 'N'},
    {"ddl", optional_argument, NULL, 'O'},
    {"region", no_argument, NULL, 'R'},
    {"stride", required_argument, NULL, 'S'},
    {"version", no_argument, NULL, 'V'},
    {"xml-ns", required_argument, NULL, 'x'},
    {"enable-error-stack", optional_argument, NULL, OPTION_ERROR_STACK},
    {"no-compact-subset", no_argument, NULL, OPTION_NO_COMPACT_SUBSET},
    {"vds-view-first-missing", no_argument, NULL, OPTION_FIRST_MISSING},
    {"vds-gap-size", required_argument, NULL, OPTION_GAP},
    {"page-buffer-size", required_argument, NULL, OPTION_ACCESS + ACCESS_PAGE_BUFFER},
    {"s3-cred", required_argument, NULL, OPTION_ACCESS + ACCESS_S3_CREDENTIALS},
    ACCESS_OPTIONS("", "", OPTION_ACCESS),
    {0}};

/* The place of a word in a list that ends with NULL, or -1. */
static int
find_word(const char *word, const char *const *words)
{
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}

static const char *const binary_forms[] = {"MEMORY", "NATIVE", "FILE", "LE", "BE", NULL};

/* An optional value may also be the next word, unless that is an option or the last word, which is a file. */
static void
take_optional_value(int option, int argc, char **argv)
{
    if (optarg || optind + 1 >= argc || option > UCHAR_MAX || !strchr("AnbOo", option))
        return;
    const char *next = argv[optind];
    bool is_value = option == 'b'                    ? find_word(next, binary_forms) >= 0
                    : option == 'A' || option == 'n' ? isdigit((unsigned char)next[0]) && !next[1]
                                                     : next[0] != '-';
    if (is_value)
        optarg = argv[optind++];
}

/* The format reaches printf with one double, so it must convert exactly that. */
static int
check_real_format(const char *format)
{
    int conversions = 0;
    for (const char *at = format; (at = strchr(at, '%')); at++) {
        if (*++at == '%')
            continue;
        at += strspn(at, "-+ #0'");
        at += strspn(at, "0123456789");
        at += *at == '.' ? 1 + strspn(at + 1, "0123456789") : 0;
        at += *at == 'l';
        if (!*at || !strchr("aAeEfFgG", *at)) {
            conversions = 0;
            break;
        }
        conversions++;
    }
    return conversions == 1 ? 0 : tool_error("-m needs a format for one number, such as %%.3f, not \"%s\"", format);
}

static int
parse_packed_bits(struct options *options, const char *text)
{
    for (char *at = (char *)text;; at++) {
        unsigned long offset = isdigit((unsigned char)*at) ? strtoul(at, &at, 10) : 64;
        unsigned long nbits = *at == ',' && isdigit((unsigned char)at[1]) ? strtoul(at + 1, &at, 10) : 0;
        if (offset > 63 || !nbits || nbits > 64 - offset || (*at && *at != ','))
            return tool_error("-M needs pairs of an offset and a length within 64 bits, not \"%s\"", text);
        LIST_PUSH(&options->packed, (struct bit_range){(unsigned)offset, (unsigned)nbits});
        if (!*at)
            return 0;
    }
}

/* Cuts "path[start;stride;count;block]" into its parts, in place. */
static void
split_compact_subset(struct request *request)
{
    char *open = strrchr(request->path, '['), *close = open ? strchr(open, ']') : NULL;
    if (request->letter != 'd' || !close || close[1] || open + 1 + strspn(open + 1, "0123456789,; \t") != close)
        return;
    *open++ = *close = '\0';
    for (size_t i = 0; i < COUNT_OF(request->subset); i++) {
        const char *part = strsep(&open, ";");
        if (!request->subset[i])
            request->subset[i] = part;
    }
}

static int
choose(const char *option, const char *first, const char *second, bool *is_second)
{
    *is_second = strcmp(optarg, second) == 0;
    if (*is_second || strcmp(optarg, first) == 0)
        return 0;
    return tool_error("%s takes %s or %s, not \"%s\"", option, first, second, optarg);
}

static int
apply_with_value(struct options *options, int option)
{
    static const char subset_letters[] = "sSck";
    uint64_t number = 0;
    bool is_second = false;
    int status = 0;
    switch (option) {
    case 'a':
    case 'd':
    case 'g':
    case 'l':
    case 't':
    case 'N':
        LIST_PUSH(&options->requests, (struct request){.letter = option, .path = optarg});
        return 0;
    case 's':
    case 'S':
    case 'c':
    case 'k':
        if (!options->requests.count || options->requests.items[options->requests.count - 1].letter != 'd')
            return tool_error("option -%c can only be used after --dataset", option);
        options->requests.items[options->requests.count - 1].subset[strchr(subset_letters, option) - subset_letters] =
            optarg;
        return 0;
    case 'f':
        options->access.settings[ACCESS_VFD_NAME] = optarg;
        return 0;
    case 'm':
        options->style.is_one_per_line = true;
        return check_real_format(options->style.real_format = optarg);
    case 'M':
        return parse_packed_bits(options, optarg);
    case 'w':
        status = tool_parse_number("-w", optarg, &number);
        options->style.width = number ? number : WIDEST;
        options->style.is_one_per_line = false;
        return status;
    case 'q':
        status = choose("-q", "name", "creation_order", &is_second);
        options->order.index = is_second ? H5_INDEX_CRT_ORDER : H5_INDEX_NAME;
        return status;
    case 'z':
        status = choose("-z", "ascending", "descending", &is_second);
        options->order.direction = is_second ? H5_ITER_DEC : H5_ITER_INC;
        return status;
    case OPTION_GAP:
        return tool_parse_number("--vds-gap-size", optarg, &options->gap);
    case 'x':
    case 'u':
    case 'D':
    case 'X':
        return tool_error("XML output is not supported");
    default:
        return access_take_option(&options->access, OPTION_ACCESS, option) ? 0 : -1;
    }
}

static int
apply(struct options *options, int option)
{
    const struct {
        int letter;
        bool *flag;
    } flags[] = {{'e', &options->style.escapes},       {'r', &options->style.as_characters},
                 {'R', &options->style.shows_regions}, {'p', &options->shows_properties},
                 {'B', &options->shows_superblock},    {'i', &options->shows_ids}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].letter == option)
            return *flags[i].flag = true;
    int form = option == 'b' && optarg ? find_word(optarg, binary_forms) : BINARY_NATIVE;
    switch (option) {
    case 'y':
        options->style.unprinted_columns = 0;
        return options->style.shows_index = false;
    case 'H':
        return options->hides_data = options->hides_attribute_data = true;
    case 'A':
        return *(optarg && strcmp(optarg, "0") == 0 ? &options->hides_attributes : &options->hides_data) = true;
    case 'n':
        options->lists_attributes = optarg && strcmp(optarg, "0") != 0;
        return options->lists_contents = true;
    case 'o':
        options->data_path = optarg ? optarg : "";
        return 0;
    case 'O':
        options->ddl_path = optarg ? optarg : "";
        return 0;
    case 'b':
        options->binary = (enum binary_form)MAX(form, BINARY_NATIVE);
        return form < 0 ? tool_error("-b takes NATIVE, FILE, LE or BE, not \"%s\"", optarg) : 0;
    case OPTION_FIRST_MISSING:
        options->view = H5D_VDS_FIRST_MISSING;
        return 0;
    case OPTION_ERROR_STACK:
    case 'E':
        tool_show_error_stacks();
        return 0;
    default:
        return apply_with_value(options, option);
    }
}

int
options_parse(struct options *options, int argc, char **argv)
{
    static const char letters[] = "a:b::c:d:ef:g:hik:l:m:n::o::pq:rs:t:uw:xyz:A::BD:E::HM:N:O::RS:VX:";
    bool has_compact_subsets = true;
    *options = (struct options){.style = {.width = 80, .unprinted_columns = INDENT_COLUMNS, .shows_index = true},
                                .order = ORDER_BY_NAME,
                                .view = H5D_VDS_LAST_AVAILABLE};
    for (int option; (option = tool_next_option(argc, argv, letters, long_options)) != -1;) {
        take_optional_value(option, argc, argv);
        if (option == 'h')
            return fputs(help, stdout) < 0;
        if (option == 'V')
            return tool_print_version(), EXIT_SUCCESS;
        if (option == OPTION_NO_COMPACT_SUBSET)
            has_compact_subsets = false;
        else if (apply(options, option) < 0)
            return EXIT_FAILURE;
    }
    for (size_t i = 0; i < options->requests.count && has_compact_subsets; i++)
        split_compact_subset(&options->requests.items[i]);
    if (optind == argc)
        return tool_error("missing file name; h5dump --help lists the options"), EXIT_FAILURE;
    if (options->binary && !options->data_path)
        return tool_error("-b needs a file to write to, given with -o"), EXIT_FAILURE;
    return -1;
}
