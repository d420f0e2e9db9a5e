/* Where the text of a comparison goes, in bounded memory: to standard output, into a spool, or nowhere. */
#ifndef H5DIFF_OUTPUT_H
#define H5DIFF_OUTPUT_H

#include "lib/text.h"

enum {
    OUTPUT_BUFFER_NBYTES = 1 << 20
};

enum output_kind {
    OUTPUT_DISCARDED,
    OUTPUT_PRINTED,
    OUTPUT_SPOOLED /* kept for later; what the buffer cannot hold goes to a temporary file */
};

/* Set the kind and zero the rest. Write to the text, and call output_bound often. */
struct output {
    enum output_kind kind;
    struct text text;
    uint64_t npassed; /* the bytes that have left the text */
    FILE *overflow;
    int error;     /* the errno that the temporary file gave, or 0 */
    size_t ntaken; /* of the text, by output_take */
};

void output_flush(struct output *output);
void output_release(struct output *output);

static inline void
output_bound(struct output *output)
{
    if (output->text.length >= OUTPUT_BUFFER_NBYTES)
        output_flush(output);
}

static inline uint64_t
output_nbytes(const struct output *output)
{
    return output->npassed + output->text.length;
}

/* Ends the writing of a spool, and then gives its bytes back in order. */
void output_rewind(struct output *output);
void output_take(struct output *output, char *bytes, size_t nbytes);

/* Where temporary files are made. */
const char *output_directory(void);

#endif
