/* Where the text of a comparison goes, in bounded memory: to standard output, into a spool, or nowhere. */
#ifndef H5DIFF_TRANSCRIPT_H
#define H5DIFF_TRANSCRIPT_H

#include "lib/text.h"

enum {
    TRANSCRIPT_BUFFER_NBYTES = 1 << 20
};

enum transcript_kind {
    TRANSCRIPT_DISCARDED,
    TRANSCRIPT_PRINTED,
    TRANSCRIPT_SPOOLED /* kept for later; what the buffer cannot hold goes to a temporary file */
};

/* Set the kind and zero the rest. Write to the text, and call transcript_bound often. */
struct transcript {
    enum transcript_kind kind;
    struct text text;
    uint64_t npassed; /* the bytes that have left the text */
    FILE *overflow;
    int error;     /* the errno that the temporary file gave, or 0 */
    size_t ntaken; /* of the text, by transcript_take */
};

void transcript_flush(struct transcript *transcript);
void transcript_release(struct transcript *transcript);

static inline void
transcript_bound(struct transcript *transcript)
{
    if (transcript->text.length >= TRANSCRIPT_BUFFER_NBYTES)
        transcript_flush(transcript);
}

static inline uint64_t
transcript_nbytes(const struct transcript *transcript)
{
    return transcript->npassed + transcript->text.length;
}

/* Ends the writing of a spool, and then gives its bytes back in order. */
void transcript_rewind(struct transcript *transcript);
void transcript_take(struct transcript *transcript, char *bytes, size_t nbytes);

/* Where temporary files are made. */
const char *transcript_directory(void);

#endif
