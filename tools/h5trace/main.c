#include <errno.h>

#include "h5trace/output.h"

enum {
    EXIT_FAILED = 1,
    EXIT_MISUSED = 2
};

static const char usage[] = "usage: h5trace summary [--json] [--all] DIR\n"
                            "       h5trace report DIR -o report.html\n"
                            "       h5trace export --format=csv|perfetto|drishti DIR\n"
                            "\n"
                            "Reads what a program recorded under H5LOOM_TRACE=DIR.\n"
                            "\n"
                            "  summary            time, bytes and bandwidth, and findings ranked by time lost\n"
                            "  report             one HTML page with the findings, a timeline and tables\n"
                            "  export             every call and driver request\n"
                            "\n"
                            "  -o, --output=FILE  write to FILE instead of standard output\n"
                            "      --json         the summary for scripts\n"
                            "      --all          also the findings that cost a long run under 1% of its time\n"
                            "      --format=NAME  the format of an export; csv by default\n"
                            "      --run=N        the Nth run in the directory; the last by default\n"
                            "  -h, --help         show this text\n"
                            "  -V, --version      show the version\n";

static const struct format {
    const char *name;
    int (*write)(struct output *out, struct run *run);
} formats[] = {{"csv", export_csv}, {"perfetto", export_perfetto}, {"drishti", export_drishti}};

struct command {
    const char *name, *directory, *path;
    const struct format *format;
    bool wants_json, wants_all;
    uint64_t run;
};

static int
choose_format(const char *name, struct command *command)
{
    for (command->format = formats; command->format < formats + COUNT_OF(formats); command->format++)
        if (strcmp(name, command->format->name) == 0)
            return 0;
    return tool_error("there is no format \"%s\"; choose csv, perfetto or drishti", name);
}

static int
check_command(struct command *command)
{
    bool exports = strcmp(command->name, "export") == 0, sums = strcmp(command->name, "summary") == 0;
    if (!exports && !sums && strcmp(command->name, "report") != 0)
        return tool_error("there is no command \"%s\"; choose summary, report or export", command->name);
    if ((command->format && !exports) || (command->wants_json && !sums))
        return tool_error("--format goes with export only, and --json with summary");
    if (exports && !command->format)
        command->format = formats;
    return 0;
}

/* Returns 1 if nothing is left to do. */
static int
parse(int argc, char **argv, struct command *command)
{
    static const struct option options[] = {
        {"output", required_argument, NULL, 'o'}, {"json", no_argument, NULL, 'j'},
        {"all", no_argument, NULL, 'a'},          {"format", required_argument, NULL, 'f'},
        {"run", required_argument, NULL, 'r'},    {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},      {0}};
    for (int letter; (letter = tool_next_option(argc, argv, "o:hV", options)) != -1;) {
        if (letter == 'h' || letter == 'V') {
            letter == 'h' ? (void)fputs(usage, stdout) : tool_print_version();
            return 1;
        }
        if (letter == '?' || (letter == 'f' && choose_format(optarg, command) < 0) ||
            (letter == 'r' && tool_parse_number("--run", optarg, &command->run) < 0))
            return -1;
        command->path = letter == 'o' ? optarg : command->path;
        command->wants_json |= letter == 'j';
        command->wants_all |= letter == 'a';
    }
    if (argc - optind != 2) {
        fputs(usage, stderr);
        return -1;
    }
    command->name = argv[optind];
    command->directory = argv[optind + 1];
    return check_command(command);
}

static int
write_export(const struct command *command, struct run *run, struct output *out)
{
    int status = command->format->write(out, run);
    AUTO(text) notes = {0};
    for (size_t i = 0; i < run->notes.count; i++) {
        text_add(&notes, "h5trace note: ");
        text_plain(&notes, run->notes.items[i]);
        text_char(&notes, '\n');
    }
    fputs(text_string(&notes), stderr);
    return status;
}

static int
write_analysis(const struct command *command, struct run *run, struct output *out)
{
    AUTO(analysis) analysis = {0};
    AUTO(findings) findings = {0};
    if (analysis_init(&analysis, run) < 0)
        return -1;
    findings_init(&findings, &analysis, command->wants_all);
    if (strcmp(command->name, "report") == 0)
        return report_write(out, run, &analysis, &findings);
    if (command->wants_json)
        summary_json(out, &analysis, &findings, SIZE_MAX);
    else
        summary_print(out, &analysis, &findings);
    return 0;
}

static int
carry_out(const struct command *command)
{
    AUTO(run) run = {0};
    if (run_open(&run, command->directory, command->run) < 0)
        return -1;
    struct output out = {.file = command->path ? fopen(command->path, "w") : stdout};
    if (!out.file)
        return tool_error("cannot write %s: %s", command->path, strerror(errno));
    int status = (command->format ? write_export : write_analysis)(command, &run, &out);
    output_flush(&out);
    text_release(&out.text);
    if (command->path && (ferror(out.file) | fclose(out.file)))
        return tool_error("cannot write %s: %s", command->path, strerror(errno));
    return status;
}

int
main(int argc, char **argv)
{
    /* Starting the library under the traced program's settings would add a run of our own to its directory. */
    unsetenv("H5LOOM_TRACE");
    unsetenv("HDF5_DEBUG");
    unsetenv(HDF5_VOL_CONNECTOR);
    tool_start("h5trace", EXIT_FAILED);
    struct command command = {0};
    int parsed = parse(argc, argv, &command);
    int code = parsed < 0 ? EXIT_MISUSED : !parsed && carry_out(&command) < 0 ? EXIT_FAILED : 0;
    names_release();
    return tool_finish(code);
}
