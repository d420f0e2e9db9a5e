#include "h5diff/diff.h"

#include <stdarg.h>

#include "h5diff/walk.h"

void
diff_say(struct diff *diff, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&diff->out->text, format, arguments);
    va_end(arguments);
    transcript_bound(diff->out);
}

int
diff_fail(struct diff *diff, const char *format, ...)
{
    diff->findings |= FOUND_ERROR;
    if (diff->is_trial || diff->team->rank > 0)
        return -1;
    AUTO(text) text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    transcript_flush(diff->out);
    return tool_library_error("%.*s", (int)text.length, text.bytes);
}

void
diff_say_heading(struct diff *diff, const char *label, struct names names)
{
    bool is_spaced = diff->options->verbosity > 0 && strcmp(label, "attribute") != 0;
    diff_say(diff, "%s%-7s: <%s> and <%s>\n", is_spaced ? "\n" : "", label, names.of[0], names.of[1]);
}

void
diff_say_count(struct diff *diff, uint64_t count)
{
    diff_say(diff, "%" PRIu64 " differences found\n", count);
}

uint64_t
diff_counted(struct diff *diff, const char *label, struct names names, uint64_t (*compare)(void *data), void *data)
{
    if (diff_shows_values(diff))
        diff_say_heading(diff, label, names);
    uint64_t count = compare(data);
    if (count && !diff_shows_values(diff))
        diff_say_heading(diff, label, names);
    if (count || diff_shows_values(diff))
        diff_say_count(diff, count);
    diff->findings |= count ? FOUND_DIFFERENCE : 0;
    return count;
}

static uint64_t
sum_over(const struct team *team, uint64_t value)
{
    if (team->size > 1)
        team->sum(&value, 1);
    return value;
}

static int
open_file(struct diff *diff, int side)
{
    const struct side_options *options = &diff->options->sides[side];
    diff->files[side] = access_try_open(&options->access, options->file_name, H5F_ACC_RDONLY);
    if (sum_over(diff->team, diff->files[side] < 0) == 0)
        return 0;
    diff->findings |= FOUND_ERROR;
    if (diff->team->rank == 0)
        tool_error("cannot open %s: %s", options->file_name,
                   diff->files[side] < 0 ? access_cause() : "not every rank can read it");
    return -1;
}

static int
conclude(struct diff *diff)
{
    if (diff->findings & FOUND_ERROR)
        return EXIT_ERROR;
    if (diff->findings & FOUND_INCOMPARABLE && !diff->options->lists_incomparable)
        diff_say(diff,
                 "--------------------------------\nSome objects are not comparable\n--------------------------------\n"
                 "Use -c for a list of objects%s.\n",
                 diff->options->is_verbose ? " without details of differences" : "");
    return diff->findings & FOUND_DIFFERENCE ? EXIT_DIFFERENT : EXIT_SUCCESS;
}

static int
compare_files(const struct team *team, const struct options *options)
{
    AUTO(transcript) out = {.kind = team->rank == 0 && !options->is_quiet ? TRANSCRIPT_PRINTED : TRANSCRIPT_DISCARDED};
    struct diff diff = {.options = options, .team = team, .out = &out};
    if (open_file(&diff, 0) == 0 && open_file(&diff, 1) == 0)
        walk_compare(&diff);
    int code = conclude(&diff);
    transcript_flush(&out);
    tool_close_indirect(&diff.files[0]);
    tool_close_indirect(&diff.files[1]);
    return code;
}

int
diff_main(const struct team *team, int argc, char **argv)
{
    AUTO(options) options;
    int code = options_parse(&options, argc, argv);
    code = tool_finish(code < 0 ? compare_files(team, &options) : code);
    return (int)sum_over(team, team->rank == 0 ? (uint64_t)code : 0);
}
