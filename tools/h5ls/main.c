#include <search.h>
#include <sys/stat.h>

#include "h5ls/list.h"
#include "lib/access.h"
#include "lib/catalog.h"

enum {
    NAME_COLUMNS = 24,
    OPTION_NO_DANGLING = 256,
    OPTION_ACCESS
};

static const char help[] = "usage: h5ls [OPTION]... FILE[/OBJECT]...\n"
                           "List the members of a group, by default the root, or describe one object.\n"
                           "\n"
                           "  -r, --recursive          go into the groups below too\n"
                           "  -g, --group              describe a group itself, not its members\n"
                           "  -f, --full               begin names with a slash\n"
                           "  -v, --verbose            add attributes, location, storage and type\n"
                           "  -a, --address            with -v, where the values or chunks lie\n"
                           "  -E, --follow-symlinks    describe what soft and external links lead to; also --external\n"
                           "      --no-dangling-links  and fail if one leads nowhere\n"
                           "\n"
                           "Values:\n"
                           "  -d, --data               print them\n"
                           "  -l, --label              with the names of compound members\n"
                           "  -s, --string             one-byte integers as text\n"
                           "  -x, --hexdump            as the bytes that the file holds\n"
                           "  -S, --simple             one on each line, for other programs to read\n"
                           "  -w, --width=N            columns in a line (80); 0 for no practical limit\n"
                           "\n"
                           "Opening files:\n"
                           "      --vfd=NAME           sec2, family, split, multi, ros3 or another driver\n"
                           "      --vfd-name=NAME, --vfd-value=N, --vfd-info=TEXT   a driver and its settings\n"
                           "      --vol-name=NAME, --vol-value=N, --vol-info=TEXT   a connector and its settings\n"
                           "      --s3-cred=(REGION,ID,KEY)   --page-buffer-size=BYTES\n"
                           "\n"
                           "  -e, --enable-error-stack print the library's errors as they happen; also --errors\n"
                           "  -h, --help   -V, --version\n";

static const struct option long_options[] = {
    {"address", no_argument, NULL, 'a'},
    {"data", no_argument, NULL, 'd'},
    {"full", no_argument, NULL, 'f'},
    {"group", no_argument, NULL, 'g'},
    {"help", no_argument, NULL, 'h'},
    {"label", no_argument, NULL, 'l'},
    {"recursive", no_argument, NULL, 'r'},
    {"string", no_argument, NULL, 's'},
    {"simple", no_argument, NULL, 'S'},
    {"verbose", no_argument, NULL, 'v'},
    {"version", no_argument, NULL, 'V'},
    {"width", required_argument, NULL, 'w'},
    {"hexdump", no_argument, NULL, 'x'},
    {"enable-error-stack", optional_argument, NULL, 'e'},
    {"errors", no_argument, NULL, 'e'},
    {"follow-symlinks", no_argument, NULL, 'E'},
    {"external", no_argument, NULL, 'E'},
    {"no-dangling-links", no_argument, NULL, OPTION_NO_DANGLING},
    {"vfd", required_argument, NULL, OPTION_ACCESS + ACCESS_VFD_NAME},
    {"page-buffer-size", required_argument, NULL, OPTION_ACCESS + ACCESS_PAGE_BUFFER},
    {"s3-cred", required_argument, NULL, OPTION_ACCESS + ACCESS_S3_CREDENTIALS},
    ACCESS_OPTIONS("", "", OPTION_ACCESS),
    {0}};

/* One walk down from a group. A link that is followed starts another. */
struct walk {
    struct seen seen;
    unsigned depth;
};

static void list_members(struct list *list, struct walk *walk, hid_t group, const char *path);

static const char *
kind_word(enum node_kind kind)
{
    return kind == NODE_GROUP ? "Group" : kind == NODE_DATASET ? "Dataset" : kind == NODE_DATATYPE ? "Type" : "Unknown";
}

static void
start_line(struct list *list, const char *path)
{
    output_line(&list->out, 0);
    size_t length = text_escaped(&list->out.text, list->prefix, true);
    length += text_escaped(&list->out.text, path + MIN(list->hidden_length, strlen(path)), true);
    text_spaces(&list->out.text, 1 + NAME_COLUMNS - MIN(length, NAME_COLUMNS));
}

/* The ending, if there is one, comes before the members of a group. */
static void
list_object(struct list *list, struct walk *walk, hid_t location, const char *name, const struct node *node,
            const char *path, const char *ending)
{
    struct text *text = &list->out.text;
    const char *before = node->kind == NODE_UNREADABLE ? NULL : seen_add(&walk->seen, &node->identity, path);
    text_add(text, kind_word(node->kind));
    if (before) {
        text_add(text, ", same as ");
        text_escaped(text, before, true);
        return;
    }
    AUTO_ID hid_t object = H5Oopen(location, name, H5P_DEFAULT);
    if (object < 0) {
        text_add(text, " *ERROR*");
        return;
    }
    describe_briefly(list, object);
    describe_fully(list, object);
    if (*ending && (list->is_verbose || (list->shows_data && node->kind == NODE_DATASET)))
        output_line(&list->out, 0);
    text_add(text, ending);
    if (node->kind == NODE_GROUP && list->is_recursive)
        list_members(list, walk, object, path);
}

static int
compare_texts(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void
follow_link(struct list *list, unsigned depth, hid_t location, const char *name, const struct node *link,
            const char *path)
{
    struct text *text = &list->out.text;
    char *key = tool_format("%s\n%s", link->target_file ? link->target_file : "", link->target_path);
    char **kept = tsearch(key, &list->followed, compare_texts);
    if (!kept || *kept != key) {
        free(key);
        text_add(text, " {Already Visited}");
        return;
    }
    /* While it is open, another file keeps its number. */
    AUTO_ID hid_t object = H5Oopen(location, name, H5P_DEFAULT);
    AUTO(node) target;
    node_init(&target, object, NULL);
    if (target.kind == NODE_UNREADABLE) {
        text_add(text, " {**NOT FOUND**}");
        list->has_failed |= list->refuses_dangling;
        return;
    }
    struct walk walk = {.depth = depth};
    text_add(text, " {");
    if (target.kind == NODE_GROUP && !depth)
        list->hidden_length = strlen(path);
    list_object(list, &walk, object, ".", &target, path, "}");
    seen_release(&walk.seen);
}

static void
list_link(struct list *list, struct walk *walk, hid_t location, const struct link *link, const char *path)
{
    AUTO(node) node;
    node_init(&node, location, link);
    start_line(list, path);
    if (node.kind == NODE_SOFT_LINK)
        text_format(&list->out.text, "Soft Link {%s}", node.target_path);
    else if (node.kind == NODE_EXTERNAL_LINK)
        text_format(&list->out.text, "External Link {%s/%s%s}", node.target_file, *node.target_path == '/' ? "" : "/",
                    node.target_path);
    else if (node.kind == NODE_USER_LINK)
        text_add(&list->out.text, "UD Link {cannot follow UD links}");
    else
        list_object(list, walk, location, link->name, &node, path, "");
    if (node.target_path && list->follows_links)
        follow_link(list, walk->depth, location, link->name, &node, path);
}

static void
list_members(struct list *list, struct walk *walk, hid_t group, const char *path)
{
    AUTO(listing) listing = {0};
    if (++walk->depth > MAX_GROUP_DEPTH)
        list->has_failed = tool_error("groups are nested more than %d deep", MAX_GROUP_DEPTH);
    else if (listing_of_links(&listing, group, ORDER_BY_NAME) < 0)
        list->has_failed = tool_library_error("unable to list the members of \"%s\"", path);
    for (size_t i = 0; i < listing.links.count; i++) {
        const struct link *link = &listing.links.items[i];
        AUTO_FREE char *joined = path_join(path, link->name);
        list_link(list, walk, group, link, joined);
    }
    walk->depth--;
}

static void
list_path(struct list *list, hid_t file, const char *given)
{
    size_t length = strlen(given += strspn(given, "/"));
    while (length && given[length - 1] == '/')
        length--;
    AUTO_FREE char *path = tool_format("/%.*s", (int)length, given);
    struct link link = {.name = path, .info.type = H5L_TYPE_HARD};
    if (length && H5Lget_info2(file, path, &link.info, H5P_DEFAULT) < 0) {
        output_format(&list->out, 0, "%-10s **NOT FOUND** ", given);
        list->has_failed = true;
        return;
    }
    bool is_full = list->is_recursive || list->shows_full_names;
    struct walk walk = {0};
    AUTO(node) node;
    node_init(&node, file, &link);
    if (node.kind != NODE_GROUP || list->shows_group_itself) {
        list->hidden_length = is_full ? 1 : (size_t)(strrchr(path, '/') + 1 - path);
        list_link(list, &walk, file, &link, path);
    } else if (!length && list->is_recursive) {
        list->hidden_length = 0;
        list_link(list, &walk, file, &link, path);
    } else {
        AUTO_ID hid_t group = H5Gopen2(file, path, H5P_DEFAULT);
        list->hidden_length = (length ? length + 1 : 0) + !is_full;
        seen_add(&walk.seen, &node.identity, path);
        list_members(list, &walk, group, path);
    }
    seen_release(&walk.seen);
}

static const char *
driver_name(hid_t file)
{
    AUTO_ID hid_t access = H5Fget_access_plist(file);
    hid_t driver = H5Pget_driver(access);
    return driver == H5FD_SEC2     ? "sec2"
           : driver == H5FD_FAMILY ? "family"
           : driver == H5FD_MULTI  ? "multi"
                                   : "the chosen";
}

/* The file is the longest start of the argument that opens as one, and the rest is the object. */
static void
list_argument(struct list *list, const struct access *access, const char *argument)
{
    AUTO_FREE char *name = tool_copy(argument), *cause = NULL;
    AUTO_ID hid_t file = H5I_INVALID_HID;
    while ((file = access_try_open(access, name, H5F_ACC_RDONLY)) < 0) {
        struct stat status;
        char *slash = strrchr(name, '/');
        if (!*access_cause()) {
            list->has_failed = true;
            return;
        }
        if (!cause || (stat(name, &status) == 0 && !S_ISDIR(status.st_mode))) {
            free(cause);
            cause = tool_copy(access_cause());
        }
        if (!slash || slash == name) {
            list->has_failed = tool_error("%s: unable to open file: %s", argument, cause);
            return;
        }
        *slash = '\0';
    }
    const char *chosen = access->settings[ACCESS_VFD_NAME], *rest = argument + strlen(name);
    if (list->is_verbose)
        output_format(&list->out, 0, "Opened \"%s\" with %s driver.", name, chosen ? chosen : driver_name(file));
    AUTO_FREE char *prefix = tool_format("%s/", name);
    list->prefix = list->names_files ? prefix : "";
    list_path(list, file, rest);
    output_end_line(&list->out);
    output_flush(&list->out, false);
    tdestroy(list->followed, free);
    list->followed = NULL;
    catalog_clear();
}

static int
apply_option(struct list *list, struct access *access, int option)
{
    const struct {
        int letter;
        bool *flag;
    } flags[] = {{'a', &list->shows_addresses},
                 {'d', &list->shows_data},
                 {'f', &list->shows_full_names},
                 {'g', &list->shows_group_itself},
                 {'l', &list->style.shows_labels},
                 {'r', &list->is_recursive},
                 {'s', &list->style.as_characters},
                 {'v', &list->is_verbose},
                 {'x', &list->style.as_hex},
                 {'E', &list->follows_links},
                 {OPTION_NO_DANGLING, &list->refuses_dangling}};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].letter == option)
            return *flags[i].flag = true;
    uint64_t width;
    switch (option) {
    case 'S':
        list->style.punctuation = PUNCTUATION_SIMPLE;
        list->style.is_one_per_line = true;
        list->style.width = UINT16_MAX;
        return 0;
    case 'w':
        if (tool_parse_number("-w", optarg, &width) < 0)
            return -1;
        list->style.width = width ? width : UINT16_MAX;
        return 0;
    case 'e':
        tool_show_error_stacks();
        return 0;
    default:
        return access_take_option(access, OPTION_ACCESS, option) ? 0 : -1;
    }
}

static int
run(struct list *list, int argc, char **argv)
{
    struct access access = {0};
    if (argc > 1 && strcmp(argv[1], "-?") == 0)
        return fputs(help, stdout);
    for (int option; (option = tool_next_option(argc, argv, "adeEfghlrsSvVw:x", long_options)) != -1;) {
        if (option == 'h')
            return fputs(help, stdout);
        if (option == 'V')
            return tool_print_version(), 0;
        if (apply_option(list, &access, option) < 0)
            return -1;
    }
    if (optind == argc)
        return tool_error("missing file name; h5ls --help lists the options");
    if (list->is_recursive && list->shows_group_itself)
        return tool_error("--recursive cannot be used with --group");
    if (list->refuses_dangling && !list->follows_links)
        return tool_error("--no-dangling-links needs --follow-symlinks");
    list->names_files = argc - optind > 1 && (list->is_recursive || list->shows_full_names);
    while (optind < argc)
        list_argument(list, &access, argv[optind++]);
    return list->has_failed ? -1 : 0;
}

int
main(int argc, char **argv)
{
    struct list list = {.out.file = stdout, .style = {.punctuation = PUNCTUATION_LIST, .width = 80, .escapes = true}};
    tool_start("h5ls", EXIT_FAILURE);
    int status = run(&list, argc, argv);
    text_release(&list.out.text);
    return tool_finish(status < 0 ? EXIT_FAILURE : EXIT_SUCCESS);
}
