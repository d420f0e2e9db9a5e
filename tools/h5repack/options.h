/* The command line of h5repack. */
#ifndef H5REPACK_OPTIONS_H
#define H5REPACK_OPTIONS_H

#include "h5repack/requests.h"
#include "lib/access.h"
#include "lib/tree.h"

#define NOT_GIVEN UINT64_MAX

enum number_option {
    NUMBER_LOW,
    NUMBER_HIGH,
    NUMBER_MAX_COMPACT,
    NUMBER_MIN_DENSE,
    NUMBER_LEAST_FILTERED,
    NUMBER_USER_BLOCK,
    NUMBER_METADATA_BLOCK,
    NUMBER_ALIGNMENT_THRESHOLD,
    NUMBER_ALIGNMENT,
    NUMBER_STRATEGY,
    NUMBER_PERSISTS,
    NUMBER_FREE_THRESHOLD,
    NUMBER_PAGE,
    NNUMBERS
};

enum {
    NSHARED_KINDS = 5
};

struct options {
    const char *input, *output, *user_block;
    struct access source, target;
    struct requests requests;
    struct order order;
    unsigned verbosity;
    bool uses_native_types, merges, prunes;
    uint64_t numbers[NNUMBERS]; /* each may be NOT_GIVEN */
    struct shared_kind {
        unsigned flag, least_nbytes; /* the flag is 0 unless the kind is shared */
    } shared[NSHARED_KINDS];
};

static inline uint64_t
options_number(const struct options *options, enum number_option number, uint64_t otherwise)
{
    return options->numbers[number] == NOT_GIVEN ? otherwise : options->numbers[number];
}

/* Returns -1 to go on, or else the exit code. The result needs a release either way. */
int options_parse(struct options *options, int argc, char **argv);
void options_release(struct options *options);

#endif
