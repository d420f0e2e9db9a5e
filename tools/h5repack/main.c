/* h5repack: writes a file anew, with other filters, layouts or formats. */
#include <sys/stat.h>

#include "h5repack/repack.h"
#include "h5repack/staging.h"

static void
repack_release(struct repack *repack)
{
    tool_close_indirect(&repack->input);
    tree_release(&repack->tree);
    free(repack->named);
}

static int
find_named(struct repack *repack)
{
    const struct options *options = repack->options;
    const size_t count = options->requests.named.count;
    repack->named = tool_allocate(count, sizeof *repack->named);
    if (count && options->verbosity)
        printf("Opening file. Searching %zu objects to modify ...\n", repack->tree.seen.count);
    for (size_t i = 0; i < count; i++) {
        const char *name = options->requests.named.items[i].name;
        H5O_info2_t info;
        if (H5Oget_info_by_name3(repack->input, name, &info, H5O_INFO_BASIC, H5P_DEFAULT) < 0)
            return tool_error("there is no <%s> in %s", name, options->input);
        repack->named[i] = (struct identity){info.fileno, info.token};
        if (options->verbosity)
            printf(" <%s>...Found\n", name);
    }
    return 0;
}

static int
write_file(struct repack *repack, const char *name)
{
    static const char rule[] = "-----------------------------------------------------------------";
    const struct options *options = repack->options;
    repack->output = repack_create_file(repack, name);
    if (repack->output < 0)
        return -1;
    int width = options->verbosity == 1 ? 41 : (int)strlen(rule);
    if (options->verbosity)
        printf("Making new file ...\n%.*s\n Type     Filter (Compression)     %sName\n%.*s\n", width, rule,
               options->verbosity == 1 ? "" : "   Timing read/write    ", width, rule);
    int status = repack_objects(repack);
    if (H5Fclose(repack->output) < 0 && status == 0)
        return tool_library_error("cannot write %s", options->output);
    return status < 0 ? -1 : repack_write_user_block(repack, name);
}

static bool
are_one_file(const char *a, const char *b)
{
    struct stat first, second;
    return strcmp(a, b) == 0 || (stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
                                 first.st_ino == second.st_ino);
}

static int
run(const struct options *options)
{
    if (are_one_file(options->input, options->output))
        return tool_error("the input and the output are the same file");
    if (options->verbosity)
        requests_print(&options->requests);
    AUTO(repack) repack = {.options = options, .input = access_open(&options->source, options->input, H5F_ACC_RDONLY)};
    if (repack.input < 0)
        return -1;
    if (tree_init(&repack.tree, repack.input, "/", options->order) < 0)
        return tool_library_error("cannot list the objects of %s", options->input);
    if (find_named(&repack) < 0)
        return -1;
    /* What another connector makes need not be a file. */
    if (options->target.settings[ACCESS_VOL_NAME] || options->target.settings[ACCESS_VOL_VALUE])
        return write_file(&repack, options->output);
    AUTO(staging) staging = {0};
    if (staging_begin(&staging, options->output) < 0 || write_file(&repack, staging.path) < 0)
        return -1;
    return staging_commit(&staging);
}

int
main(int argc, char **argv)
{
    tool_start("h5repack", EXIT_FAILURE);
    AUTO(options) options;
    int code = options_parse(&options, argc, argv);
    if (code < 0)
        code = run(&options) < 0 ? EXIT_FAILURE : EXIT_SUCCESS;
    return tool_finish(code);
}
