/*
 * One comparison of two files: the engine of h5diff and of ph5diff.
 *
 * Every rank runs the same code and only the first one prints. Objects, and the slabs of large datasets, are dealt out
 * as trials, whose text is spooled and then delivered in order. The first rank repeats a trial that failed, so errors
 * too are reported as one process would report them.
 */
#ifndef H5DIFF_DIFF_H
#define H5DIFF_DIFF_H

#include "h5diff/options.h"
#include "h5diff/transcript.h"

/* The processes that compare. A team of one needs no functions. */
struct team {
    int rank, size;
    /* Collective. Adds up each of the values, in place. */
    void (*sum)(uint64_t *values, size_t count);
    void (*send_to_first)(const char *bytes, size_t nbytes);
    void (*receive)(int rank, char *bytes, size_t nbytes);
};

/* Collective. The whole program; every rank returns the exit code. */
int diff_main(const struct team *team, int argc, char **argv);

enum finding {
    FOUND_DIFFERENCE = 0x01,
    FOUND_INCOMPARABLE = 0x02,
    FOUND_ERROR = 0x04,
    /* In trials alone. */
    FOUND_LARGE = 0x08, /* a dataset that all ranks should share; the trial's text is void */
    FOUND_PLAIN_HEADING = 0x10,
    FOUND_RELATIVE_HEADING = 0x20
};

struct diff {
    const struct options *options;
    const struct team *team;
    hid_t files[2];
    struct transcript *out;
    unsigned findings;
    bool is_trial;
    bool is_broken;                  /* a spool has failed, so nothing more is compared */
    uint64_t large_nslabs;           /* of the dataset that is to be shared now, or was found too large in a trial */
    const struct followed *followed; /* the references that lead to what is being compared */
};

/* Two of a kind: the first file's and the second's. */
struct names {
    const char *of[2];
};

void diff_say(struct diff *diff, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Notes an error, and reports it with the library's cause, if there is one. Returns -1. */
int diff_fail(struct diff *diff, const char *format, ...) __attribute__((format(printf, 2, 3)));

static inline bool
diff_shows_values(const struct diff *diff)
{
    return diff->options->is_verbose || diff->options->reports;
}

/* Runs a comparison that counts differences, with the heading and the count that the mode asks for. */
uint64_t diff_counted(struct diff *diff, const char *label, struct names names, uint64_t (*compare)(void *data),
                      void *data);
void diff_say_heading(struct diff *diff, const char *label, struct names names);
void diff_say_count(struct diff *diff, uint64_t count);

#endif
