/*
 * Pieces, the unit in which a transfer is planned, and copying them. One piece describes a strided run of any length,
 * so a regular selection costs no memory for each element.
 */
#ifndef TRANSFER_PIECE_H
#define TRANSFER_PIECE_H

#include "base/base.h"

/*
 * count runs of length units each, a step apart on each side. A plan counts in elements, from the start of a tile and
 * of the buffer. A batch counts in bytes, and the two starts are then addresses.
 */
struct piece {
    uint64_t file, memory, length, count, file_step, memory_step;
};

/* How many pieces are handed on at a time. */
enum {
    PIECE_LIST_COUNT = 256
};

#define RUNS_COPY_LOOP(run_nbytes)                           \
    for (; count; count--, to += to_step, from += from_step) \
    memcpy(to, from, run_nbytes)

/* With a constant size each run is one load and one store. */
static inline void
runs_copy(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t nbytes, size_t count)
{
    if (nbytes == 4)
        RUNS_COPY_LOOP(4);
    else if (nbytes == 8)
        RUNS_COPY_LOOP(8);
    else if (nbytes > 32)
        RUNS_COPY_LOOP(nbytes);
    else if (nbytes == 16)
        RUNS_COPY_LOOP(16);
    else if (nbytes == 32)
        RUNS_COPY_LOOP(32);
    else if (nbytes == 2)
        RUNS_COPY_LOOP(2);
    else if (nbytes == 1)
        RUNS_COPY_LOOP(1);
    else
        RUNS_COPY_LOOP(nbytes);
}

enum piece_side {
    SIDE_FILE,
    SIDE_MEMORY
};

/* Between an array, which that side of the pieces describes, and elements packed in the pieces' order. */
void pieces_gather(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes,
                   const uint8_t *array, uint8_t *packed);
void pieces_scatter(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes,
                    const uint8_t *packed, uint8_t *array);

/* Repeats an element, or zeros if it is NULL. */
void elements_fill(uint8_t *elements, size_t count, const void *element, size_t element_nbytes);

/* Cuts a list of pieces into slices of bounded size. Set next and end, and leave the rest zero. */
struct slicer {
    const struct piece *next, *end;
    uint64_t done_count, done_length; /* of the next piece: whole runs, and units of the run after them */
};

struct slice {
    size_t count;
    uint64_t nelements;
    struct piece pieces[PIECE_LIST_COUNT];
};

/* False when nothing is left. */
bool slicer_take(struct slicer *slicer, uint64_t max_nelements, struct slice *out);

#endif
