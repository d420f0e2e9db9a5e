#include "lib/tool.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>

#include "lib/progress.h"

static const char *program = "h5loom";
static int failure = EXIT_FAILURE;

void
tool_start(const char *name, int failure_code)
{
    program = name;
    failure = failure_code;
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
}

int
tool_finish(int code)
{
    progress_clear();
    if (fflush(stdout) == 0 && !ferror(stdout))
        return code;
    tool_error("cannot write the output: %s", strerror(errno));
    return failure;
}

static herr_t
print_stack(hid_t stack, void *unused)
{
    (void)unused;
    return H5Eprint2(stack, stderr);
}

void
tool_show_error_stacks(void)
{
    H5Eset_auto2(H5E_DEFAULT, print_stack, NULL);
}

void
tool_print_version(void)
{
    printf("%s: Version %d.%d.%d\n", program, H5_VERS_MAJOR, H5_VERS_MINOR, H5_VERS_RELEASE);
}

static int
report(const char *cause, const char *format, va_list arguments)
{
    progress_clear();
    fflush(stdout);
    fprintf(stderr, "%s error: ", program);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "%s%s\n", *cause ? ": " : "", cause);
    return -1;
}

int
tool_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int status = report("", format, arguments);
    va_end(arguments);
    return status;
}

int
tool_library_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int status = report(tool_cause(), format, arguments);
    va_end(arguments);
    return status;
}

enum {
    CAUSE_NBYTES = 512
};

static herr_t
keep_innermost(unsigned number, const H5E_error2_t *record, void *cause)
{
    if (number == 0 && record->desc)
        snprintf(cause, CAUSE_NBYTES, "%.*s", (int)strcspn(record->desc, "\n"), record->desc);
    return 0;
}

const char *
tool_cause(void)
{
    static _Thread_local char cause[CAUSE_NBYTES];
    cause[0] = '\0';
    H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_innermost, cause);
    return cause;
}

int
tool_next_option(int argc, char **argv, const char *letters, const struct option *options)
{
    /* getopt's own messages are one line each, and start with this name. */
    argv[0] = (char *)program;
    return getopt_long(argc, argv, letters, options, NULL);
}

const char *
tool_verbosity_argument(int argc, char **argv)
{
    bool is_next = !optarg && optind + 2 < argc && isdigit((unsigned char)argv[optind][0]) && !argv[optind][1];
    return is_next ? argv[optind++] : optarg;
}

int
tool_parse_number(const char *option, const char *text, uint64_t *out)
{
    char *end;
    errno = 0;
    *out = strtoull(text, &end, 10);
    if (errno || end == text || *end || strchr(text, '-'))
        return tool_error("%s needs a whole number that is not negative, not \"%s\"", option, text);
    return 0;
}

static void *
or_exit(void *memory)
{
    if (memory)
        return memory;
    tool_error("out of memory");
    exit(failure);
}

void *
tool_allocate(size_t count, size_t size)
{
    return or_exit(calloc(MAX(count, 1), MAX(size, 1)));
}

void *
tool_resize(void *memory, size_t count, size_t size)
{
    return or_exit(reallocarray(memory, MAX(count, 1), MAX(size, 1)));
}

char *
tool_copy(const char *text)
{
    return or_exit(strdup(text));
}

char *
tool_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? NULL : text);
}

void
tool_close_indirect(const hid_t *id)
{
    if (*id <= 0)
        return;
    hid_t errors = H5Eget_num(H5E_DEFAULT) > 0 ? H5Eget_current_stack() : H5I_INVALID_HID;
    H5Idec_ref(*id);
    if (errors >= 0)
        H5Eset_current_stack(errors);
}

void
tool_free_indirect(void *pointer_to_pointer)
{
    void *pointer;
    memcpy(&pointer, pointer_to_pointer, sizeof pointer);
    free(pointer);
}
