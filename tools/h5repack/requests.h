/* The filters and layouts that h5repack is asked to apply, to all datasets or to named ones. */
#ifndef H5REPACK_REQUESTS_H
#define H5REPACK_REQUESTS_H

#include "lib/tool.h"

enum {
    MAX_FILTER_VALUES = 256
};

struct filter_request {
    H5Z_filter_t id; /* H5Z_FILTER_NONE removes the filters */
    bool is_by_number;
    unsigned flags;
    size_t nvalues;
    unsigned values[MAX_FILTER_VALUES];
};

struct request {
    char *name; /* as it was given; NULL for all datasets */
    LIST(struct filter_request) filters;
    bool has_layout;
    H5D_layout_t layout;
    int rank;
    hsize_t chunk[H5S_MAX_RANK];
};

/* Zero-initialise it. */
struct requests {
    struct request all;
    LIST(struct request) named;
};

/* The arguments of -f, -l and -e. Each reports a mistake. */
int requests_add_filter(struct requests *requests, const char *text);
int requests_add_layout(struct requests *requests, const char *text);
int requests_add_file(struct requests *requests, const char *file_name);
/* Fails if something is asked both for all datasets and for named ones. */
int requests_check(const struct requests *requests);
void requests_print(const struct requests *requests);
void requests_release(struct requests *requests);

#endif
