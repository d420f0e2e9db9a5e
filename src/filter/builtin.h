/* What the built-in filters have in common. They touch nothing but their arguments, so any thread may run them. */
#ifndef FILTER_BUILTIN_H
#define FILTER_BUILTIN_H

#include "filter/prepare.h"

/* One filter's pass over one chunk. */
struct pass {
    const struct filter_step *step;
    const uint8_t *in;
    size_t in_nbytes;
    /* The result, which may be a part of the input. */
    const uint8_t *out;
    size_t out_nbytes;
    /* Only when applying: whether the input is a shuffle's result, and the size of the chunk's elements. */
    bool is_shuffled;
    size_t element_nbytes;
    /* Only when reversing. */
    bool skip_checksums;
    size_t chunk_nbytes;
    uint8_t *chunk; /* NULL unless this is the last pass */
    /* Private. */
    struct buffer *room;
};

/*
 * Memory for a result of that size, which pass->out and pass->out_nbytes then describe; a filter that needs less lowers
 * the latter. When reversing, it refuses sizes out of all proportion to the chunk.
 */
uint8_t *pass_output(struct pass *pass, size_t nbytes);

static inline int
pass_unchanged(struct pass *pass)
{
    pass->out = pass->in;
    pass->out_nbytes = pass->in_nbytes;
    return 0;
}

enum {
    PASS_DECLINED = 1 /* from apply: the chunk is to be stored without this filter, even a mandatory one */
};

struct builtin_filter {
    const char *name;
    int (*apply)(struct pass *pass);
    int (*reverse)(struct pass *pass);
    /* Sets the step's values for a new dataset. May be NULL. */
    int (*prepare)(struct filter_step *step, const struct filter_target *target);
};

extern const struct builtin_filter deflate_filter, shuffle_filter, fletcher32_filter, szip_filter, nbit_filter,
    scale_offset_filter;

/* NULL for any other number. Needs no lock. */
const struct builtin_filter *filter_builtin(H5Z_filter_t id);
/* A program's or a plugin's filter, loading it if need be; or NULL. Valid until foreign code runs. */
const H5Z_class2_t *filter_foreign(H5Z_filter_t id);

int filter_step_set_values(struct filter_step *step, size_t nvalues, const unsigned *values);
/* The elements of a chunk, which the filters that count them keep in 32 bits. */
int filter_target_nelements(const struct filter_target *target, unsigned *out);

#endif
