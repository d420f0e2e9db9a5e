/*
 * A process alone writes the first half of a line when a call starts, so that a crash or a hang leaves it last. Ranks
 * share their terminal, so they write whole lines only, and a watcher thread writes that of a call that takes long.
 */
#include "trace/call_trace.h"

#include <ctype.h>
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "trace/clock.h"
#include "trace/process.h"
#include "trace/recorder_control.h"
#include "trace/values.h"

enum {
    MAX_NARGUMENTS = 14,
    STAMP_WIDTH = 10 /* of "@0.000000 " */
};

struct frame {
    struct frame *outer;
    const struct call *call;
    const char *function, *result_code, *names;
    unsigned depth;
    uint64_t start;
    size_t narguments;
    struct value arguments[MAX_NARGUMENTS];
};

bool call_trace_on, call_arguments_wanted;
struct call_arguments call_arguments;

static _Thread_local struct frame *innermost;

static struct {
    int descriptor;
    bool is_outermost_only, has_times;
    uint64_t origin;
    /* The watcher shares the rest, under the mutex. */
    const struct frame *unfinished; /* the call whose line has no result yet */
    struct line line;               /* what has not been written of that line */
    bool is_watched;
    pthread_t watcher;
} trace;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t watch_ended = PTHREAD_COND_INITIALIZER;

static void
write_line(const char *ending)
{
    int saved = errno;
    char *end = stpcpy(trace.line.text + trace.line.length, ending);
    process_write(trace.descriptor, trace.line.text, (size_t)(end - trace.line.text), -1);
    trace.line.length = 0;
    errno = saved;
}

static void
delay_unfinished(void)
{
    if (TAKE(trace.unfinished))
        write_line(" = <delayed>\n");
}

static void *
watch(void *data UNUSED)
{
    pthread_mutex_lock(&mutex);
    while (trace.is_watched) {
        if (trace.unfinished && clock_read(CLOCK_MONOTONIC) - trace.unfinished->start > NANOSECONDS)
            delay_unfinished();
        uint64_t next = clock_read(CLOCK_REALTIME) + NANOSECONDS / 4;
        pthread_cond_timedwait(&watch_ended, &mutex,
                               &(struct timespec){(time_t)(next / NANOSECONDS), (long)(next % NANOSECONDS)});
    }
    pthread_mutex_unlock(&mutex);
    return NULL;
}

static void
start_watcher(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    trace.is_watched = pthread_create(&trace.watcher, NULL, watch, NULL) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void
forget_watcher(void)
{
    mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    watch_ended = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    trace.is_watched = false;
}

__attribute__((constructor)) static void
guard_forks(void)
{
    pthread_atfork(NULL, NULL, forget_watcher);
}

static double
seconds(uint64_t nanoseconds)
{
    return (double)nanoseconds / NANOSECONDS;
}

static void
begin_line(const struct frame *frame, bool is_result)
{
    delay_unfinished();
    struct process_place place = process_place();
    if (place.is_in_job)
        line_print(&trace.line, "[%d] ", place.rank);
    if (trace.has_times && is_result)
        line_print(&trace.line, "%*s", STAMP_WIDTH, "");
    else if (trace.has_times)
        line_print(&trace.line, "@%.6f ", seconds(frame->start - trace.origin));
    for (unsigned i = 0; i < frame->depth; i++)
        line_print(&trace.line, "+");
    line_print(&trace.line, "%*s%s", 2 * (int)frame->depth, "", frame->function);
}

/* Steps over one of the names, and gives its length. */
static const char *
next_name(const char **names, int *length)
{
    const char *name = *names + strspn(*names, ", ");
    *length = (int)strcspn(name, ", ");
    *names = name + *length;
    return name;
}

/* Leaves the arguments in values, and returns their number. */
static size_t
print_arguments(struct line *line, const char *codes, const char *names, va_list *arguments, struct value *values)
{
    size_t count = 0;
    for (; *codes && count < MAX_NARGUMENTS; count++) {
        values[count] = value_describe(&codes);
        value_fetch(&values[count], arguments);
        int length;
        const char *name = next_name(&names, &length);
        line_print(line, "%s%.*s=", count ? ", " : "", length, name);
        value_print(line, &values[count], values);
    }
    return count;
}

void
call_arguments_keep(const char *argument_codes, const char *names, ...)
{
    struct line line = {0};
    struct value values[MAX_NARGUMENTS];
    va_list arguments;
    va_start(arguments, names);
    print_arguments(&line, argument_codes, names, &arguments, values);
    va_end(arguments);
    snprintf(call_arguments.text, sizeof call_arguments.text, "%.*s", (int)line.length, line.text);
}

/* The public headers' constants expand to these two calls, which would bury the program's own. */
static bool
is_repeated_noise(const char *function)
{
    static bool has_shown[2];
    bool is_open = strcmp(function, "H5open") == 0;
    if (!is_open && strcmp(function, "H5check_version") != 0)
        return false;
    bool is_repeated = has_shown[is_open];
    has_shown[is_open] = true;
    return is_repeated;
}

void
call_trace_enter(struct call *call, const char *function, const char *result_code, const char *argument_codes,
                 const char *names, ...)
{
    if ((trace.is_outermost_only && call->outer) || is_repeated_noise(function))
        return;
    struct frame *frame = malloc(sizeof *frame);
    if (!frame)
        return;
    *frame = (struct frame){innermost,
                            call,
                            function,
                            result_code,
                            names,
                            innermost ? innermost->depth + 1 : 0,
                            clock_read(CLOCK_MONOTONIC),
                            0,
                            {{0}}};
    innermost = frame;
    call->traced = true;

    pthread_mutex_lock(&mutex);
    begin_line(frame, false);
    line_print(&trace.line, "(");
    va_list arguments;
    va_start(arguments, names);
    frame->narguments = print_arguments(&trace.line, argument_codes, names, &arguments, frame->arguments);
    va_end(arguments);
    line_print(&trace.line, ")");
    trace.unfinished = frame;
    if (!process_place().is_in_job)
        write_line("");
    else if (!trace.is_watched && call_trace_on)
        start_watcher();
    pthread_mutex_unlock(&mutex);
}

static void
print_result(const struct frame *frame)
{
    uint64_t now = clock_read(CLOCK_MONOTONIC);
    const struct call *call = frame->call;
    if (trace.unfinished != frame)
        begin_line(frame, true);
    trace.unfinished = NULL;
    const char *code = frame->result_code, *names = frame->names;
    if (*code) {
        struct value result = value_describe(&code);
        result.bits = (uint64_t)call->result;
        line_print(&trace.line, " = ");
        value_print(&trace.line, &result, NULL);
    }
    if (trace.has_times)
        line_print(&trace.line, " @%.6f [dt=%.6f]", seconds(now - trace.origin), seconds(now - frame->start));
    line_print(&trace.line, ";");
    /* Only queries fill in what their arguments point to. */
    for (size_t i = 0; i < frame->narguments && call->result >= 0 && strstr(frame->function, "get"); i++) {
        int length;
        const char *name = next_name(&names, &length);
        value_print_output(&trace.line, &frame->arguments[i], name, length);
    }
    write_line("\n");
}

void
call_trace_return(const struct call *call)
{
    recorder_return(call);
    if (!trace.origin || !innermost || innermost->call != call)
        return;
    AUTO_FREE struct frame *frame = innermost;
    innermost = frame->outer;
    pthread_mutex_lock(&mutex);
    print_result(frame);
    pthread_mutex_unlock(&mutex);
}

/* HDF5's packages, whose statistics there are none of here. */
static bool
is_package(const char *word)
{
    static const char *const packages[] = {"all", "a",  "ac", "b", "d", "e", "f", "g", "hg", "hl", "i",
                                           "m",   "mf", "mm", "o", "p", "s", "t", "v", "vl", "z"};
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        if (strcmp(word, packages[i]) == 0)
            return true;
    return false;
}

static void
obey(const char *word, bool is_on, int descriptor)
{
    bool is_top = strcmp(word, "ttop") == 0, is_times = strcmp(word, "ttimes") == 0;
    if (!is_top && !is_times && strcmp(word, "trace") != 0) {
        if (!is_package(word))
            fprintf(stderr, "HDF5_DEBUG: ignored %s\n", word);
        return;
    }
    if (is_top)
        trace.is_outermost_only = is_on;
    if (is_times)
        trace.has_times = is_on;
    if (is_on)
        trace.descriptor = descriptor;
    if (is_on || !(is_top || is_times))
        call_trace_on = is_on;
}

void
call_trace_init(void)
{
    char *text = secure_getenv("HDF5_DEBUG");
    int descriptor = STDERR_FILENO;
    for (char previous = ' '; text && *text; previous = text[-1]) {
        if (isdigit((unsigned char)*text)) {
            long number = strtol(text, &text, 10);
            descriptor = (int)MIN(number, INT_MAX);
        } else if (isalpha((unsigned char)*text)) {
            char word[32] = "";
            for (size_t length = 0; isalpha((unsigned char)*text); text++)
                if (length < sizeof word - 1)
                    word[length++] = *text;
            obey(word, previous != '-', descriptor);
        } else {
            text++;
        }
    }
    if (call_trace_on && !trace.origin)
        trace.origin = clock_read(CLOCK_MONOTONIC);
}

void
call_trace_shutdown(void)
{
    call_trace_on = false;
    pthread_mutex_lock(&mutex);
    bool was_watched = trace.is_watched;
    trace.is_watched = false;
    pthread_cond_signal(&watch_ended);
    pthread_mutex_unlock(&mutex);
    if (was_watched)
        pthread_join(trace.watcher, NULL);
}
