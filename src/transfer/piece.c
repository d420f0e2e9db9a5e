#include "transfer/piece.h"

void
pieces_gather(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes,
              const uint8_t *array, uint8_t *packed)
{
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        size_t start = side == SIDE_FILE ? piece->file : piece->memory;
        size_t step = side == SIDE_FILE ? piece->file_step : piece->memory_step;
        size_t nbytes = piece->length * element_nbytes;
        runs_copy(packed, nbytes, array + start * element_nbytes, step * element_nbytes, nbytes, piece->count);
        packed += nbytes * piece->count;
    }
}

void
pieces_scatter(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes,
               const uint8_t *packed, uint8_t *array)
{
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        size_t start = side == SIDE_FILE ? piece->file : piece->memory;
        size_t step = side == SIDE_FILE ? piece->file_step : piece->memory_step;
        size_t nbytes = piece->length * element_nbytes;
        runs_copy(array + start * element_nbytes, step * element_nbytes, packed, nbytes, nbytes, piece->count);
        packed += nbytes * piece->count;
    }
}

void
elements_fill(uint8_t *elements, size_t count, const void *element, size_t element_nbytes)
{
    enum {
        CACHED_NBYTES = 16 << 10
    };
    size_t nbytes = count * element_nbytes;
    if (!element || !count) {
        memset(elements, 0, nbytes);
        return;
    }
    memcpy(elements, element, element_nbytes);
    for (size_t done = element_nbytes, stretch = done; done < nbytes;) {
        memcpy(elements + done, elements, MIN(stretch, nbytes - done));
        done += stretch;
        stretch = done <= CACHED_NBYTES ? done : stretch;
    }
}

bool
slicer_take(struct slicer *slicer, uint64_t max_nelements, struct slice *out)
{
    out->count = out->nelements = 0;
    while (slicer->next < slicer->end && out->count < PIECE_LIST_COUNT && out->nelements < max_nelements) {
        const struct piece *whole = slicer->next;
        struct piece part = *whole;
        uint64_t room = max_nelements - out->nelements;
        part.file += slicer->done_count * whole->file_step + slicer->done_length;
        part.memory += slicer->done_count * whole->memory_step + slicer->done_length;
        part.count -= slicer->done_count;
        if (slicer->done_length || whole->length > room) {
            part.count = 1;
            part.length = MIN(whole->length - slicer->done_length, room);
            slicer->done_length = (slicer->done_length + part.length) % whole->length;
            slicer->done_count += !slicer->done_length;
        } else {
            if (part.count * part.length > room)
                part.count = room / part.length;
            slicer->done_count += part.count;
        }
        if (slicer->done_count == whole->count) {
            slicer->next++;
            slicer->done_count = 0;
        }
        out->pieces[out->count++] = part;
        out->nelements += part.count * part.length;
    }
    return out->count;
}
