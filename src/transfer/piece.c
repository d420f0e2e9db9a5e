#include "transfer/piece.h"

static inline __attribute__((always_inline)) void
pieces_copy(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes, uint8_t *array,
            uint8_t *packed, bool packs)
{
    for (const struct piece *piece = pieces; piece < pieces + count; piece++) {
        uint8_t *start = array + (side == SIDE_FILE ? piece->file : piece->memory) * element_nbytes;
        size_t step = (side == SIDE_FILE ? piece->file_step : piece->memory_step) * element_nbytes;
        size_t nbytes = piece->length * element_nbytes;
        if (packs)
            runs_copy(packed, nbytes, start, step, nbytes, piece->count);
        else
            runs_copy(start, step, packed, nbytes, nbytes, piece->count);
        packed += nbytes * piece->count;
    }
}

void
pieces_gather(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes,
              const uint8_t *array, uint8_t *packed)
{
    pieces_copy(pieces, count, side, element_nbytes, (uint8_t *)array, packed, true);
}

void
pieces_scatter(const struct piece *pieces, size_t count, enum piece_side side, size_t element_nbytes,
               const uint8_t *packed, uint8_t *array)
{
    pieces_copy(pieces, count, side, element_nbytes, array, (uint8_t *)packed, false);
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
