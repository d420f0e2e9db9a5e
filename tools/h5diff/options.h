/* The command line of h5diff and ph5diff. */
#ifndef H5DIFF_OPTIONS_H
#define H5DIFF_OPTIONS_H

#include "lib/access.h"

enum {
    EXIT_DIFFERENT = 1,
    EXIT_USAGE = 1,
    EXIT_ERROR = 2
};

enum tolerance {
    TOLERANCE_NONE,
    TOLERANCE_ABSOLUTE,
    TOLERANCE_RELATIVE,
    TOLERANCE_EPSILON
};

/* NAME[START;STRIDE;COUNT;BLOCK]. What is not given is 0 for the start and 1 for the others. */
struct subset {
    bool is_given;
    unsigned rank; /* of the longest list */
    hsize_t start[H5S_MAX_RANK], stride[H5S_MAX_RANK], count[H5S_MAX_RANK], block[H5S_MAX_RANK];
};

struct path_list {
    LIST(const char *) paths;
};

struct options {
    bool is_quiet, is_verbose, reports, lists_incomparable;
    unsigned verbosity;
    bool follows_links, refuses_dangling_links, ignores_nans;
    enum tolerance tolerance;
    double allowed; /* by an absolute or a relative tolerance */
    uint64_t limit; /* of the differences in one dataset or attribute */
    struct path_list excluded, without_attributes;
    struct side_options {
        const char *file_name;
        char *path; /* absolute */
        struct subset subset;
        struct access access;
    } sides[2];
};

/* Returns -1 to go on, or else the exit code. The result needs a release either way. */
int options_parse(struct options *options, int argc, char **argv);
void options_release(struct options *options);

/* Whether the path is one of them or lies below one. */
bool path_list_covers(const struct path_list *list, const char *path);

#endif
