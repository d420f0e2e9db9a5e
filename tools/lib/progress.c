#include "lib/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    NAME_COLUMNS = 60
};

static bool is_shown;

void
progress_show(const char *what, uint64_t done, uint64_t total)
{
    static bool is_started, is_terminal;
    static double due;
    if (is_started && !is_terminal)
        return;
    struct timespec clock;
    clock_gettime(CLOCK_MONOTONIC, &clock);
    double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
    if (!is_started) {
        is_started = true;
        is_terminal = isatty(STDERR_FILENO);
        due = now + 1;
    }
    if (now < due)
        return;
    due = now + 0.2;
    fprintf(stderr, "\r\033[K%3.0f%% ", total ? 100.0 * (double)done / (double)total : 0.0);
    /* Names come from files, and must not steer the terminal. */
    size_t length = strlen(what);
    for (const char *at = what + (length > NAME_COLUMNS ? length - NAME_COLUMNS : 0); *at; at++)
        fputc(*at >= ' ' && *at <= '~' ? *at : '?', stderr);
    is_shown = true;
}

void
progress_clear(void)
{
    if (is_shown)
        fputs("\r\033[K", stderr);
    is_shown = false;
}
