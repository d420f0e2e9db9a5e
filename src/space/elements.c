/* Finding the selected elements by position, and copying them. */
#include "space/selection.h"
#include "space/spans.h"

static inline hsize_t
offset_of(const struct space *space, unsigned dimension)
{
    return space->has_offset ? (hsize_t)space->offset[dimension] : 0;
}

/* Takes a position in the axis off the number of an element, as its last digit. */
static inline hsize_t
take_coordinate(const struct axis *axis, hsize_t *position)
{
    hsize_t nselected = axis->count * axis->block, index = *position;
    *position = 0;
    if (index >= nselected) {
        *position = index / nselected;
        index %= nselected;
    }
    return axis->start + (index < axis->block ? index : index / axis->block * axis->stride + index % axis->block);
}

void
selection_coordinates(const struct space *space, hsize_t position, hsize_t *out)
{
    if (space->kind == SELECTION_POINTS) {
        memcpy(out, space->points + position * space->rank, space->rank * sizeof *out);
    } else if (space->kind == SELECTION_SPANS) {
        for (const struct span_list *list = space->spans; list;) {
            const struct span *span = spans_find_position(list, position);
            *out++ = span->low + (position - span->nbefore) / span_unit(span);
            position = (position - span->nbefore) % span_unit(span);
            list = span->down;
        }
    } else {
        for (unsigned d = space->rank; d--;)
            out[d] = take_coordinate(
                space->kind == SELECTION_ALL ? &(struct axis){0, 1, 1, space->dims[d]} : &space->axes[d], &position);
    }
}

static void
locate_regular(const struct space *space, hsize_t position, struct selection_run *out)
{
    unsigned d = space->rank - 1;
    hsize_t pitch = 1;
    while (d && space->axes[d].block == space->dims[d] && space->axes[d].count == 1 &&
           space->axes[d].start + offset_of(space, d) == 0)
        pitch *= space->dims[d--];
    const struct axis *axis = &space->axes[d];
    hsize_t length = axis->block * pitch, nblocks = position / length, within = position % length;
    hsize_t index = nblocks % axis->count, rest = nblocks / axis->count;
    *out = (struct selection_run){(axis->start + offset_of(space, d) + index * axis->stride) * pitch + within,
                                  length - within, within ? 1 : axis->count - index, axis->stride * pitch};
    /* A lone block repeats along the dimension before it. */
    for (bool may_repeat = !within && axis->count == 1; d; may_repeat = false) {
        pitch *= space->dims[d--];
        axis = &space->axes[d];
        if (may_repeat) {
            bool is_sparse = axis->block == 1;
            out->count = is_sparse ? axis->count - rest % axis->count : axis->block - rest % axis->block;
            out->step = is_sparse ? axis->stride * pitch : pitch;
        }
        out->start += (take_coordinate(axis, &rest) + offset_of(space, d)) * pitch;
    }
}

static void
locate_in_spans(const struct space *space, hsize_t position, struct selection_run *out)
{
    hsize_t pitches[H5S_MAX_RANK];
    pitches[space->rank - 1] = 1;
    for (unsigned d = space->rank - 1; d; d--)
        pitches[d - 1] = pitches[d] * space->dims[d];
    *out = (struct selection_run){.count = 1};
    const struct span_list *list = space->spans;
    for (unsigned d = 0;; d++) {
        const struct span *span = spans_find_position(list, position);
        hsize_t unit = span_unit(span), size = span->high - span->low + 1;
        position -= span->nbefore;
        out->start += (span->low + offset_of(space, d)) * pitches[d];
        if (unit == pitches[d] || !span->down) {
            out->start += position;
            out->length = size * unit - position;
            if (position || list->count > 1)
                out->count = 1;
            return;
        }
        out->start += position / unit * pitches[d];
        out->count = size - position / unit;
        out->step = pitches[d];
        position %= unit;
        list = span->down;
    }
}

static inline hsize_t
point_number(const struct space *space, hsize_t position)
{
    const hsize_t *point = space->points + position * space->rank;
    hsize_t number = 0;
    for (unsigned d = 0; d < space->rank; d++)
        number = number * space->dims[d] + point[d] + offset_of(space, d);
    return number;
}

void
extent_coordinates(const struct space *space, hsize_t number, hsize_t *out)
{
    for (unsigned d = space->rank; d--; number /= space->dims[d])
        out[d] = number % space->dims[d];
}

bool
selection_needs_carry(const struct space *space)
{
    if (space->kind != SELECTION_POINTS || selection_fits(space, space->dims))
        return false;
    hsize_t wider[H5S_MAX_RANK], nwider = 1;
    for (unsigned d = 0; d < space->rank; d++)
        if (add_overflows(space->dims[d], 1, &wider[d]) || multiply_overflows(nwider, wider[d], &nwider))
            return false;
    if (!selection_fits(space, wider))
        return false;
    for (hsize_t i = 0; i < space->nselected; i++)
        if (point_number(space, i) >= space->nelements)
            return false;
    return true;
}

struct space *
selection_carry(const struct space *space)
{
    AUTO_FREE hsize_t *points = memory_allocate(space->nselected, space->rank * sizeof *points);
    for (hsize_t i = 0; points && i < space->nselected; i++)
        extent_coordinates(space, point_number(space, i), points + i * space->rank);
    struct space *carried = points ? space_copy_extent(space) : NULL;
    if (carried && selection_add_points(carried, H5S_SELECT_SET, space->nselected, points) == 0)
        return carried;
    space_destroy(carried);
    return NULL;
}

void
selection_locate(const struct space *space, hsize_t position, struct selection_run *out)
{
    if (space->kind == SELECTION_REGULAR)
        locate_regular(space, position, out);
    else if (space->kind == SELECTION_SPANS)
        locate_in_spans(space, position, out);
    else if (space->kind == SELECTION_POINTS)
        *out = (struct selection_run){point_number(space, position), 1, 1, 1};
    else
        *out = (struct selection_run){position, space->nselected - position, 1, 1};
}

/* The usual element sizes get loops with constant lengths, which compile to plain moves. */
static inline __attribute__((always_inline)) void
copy_strided(uint8_t *to, size_t to_step, const uint8_t *from, size_t from_step, size_t nbytes, size_t count)
{
#define COPY_EACH(length)              \
    for (size_t i = 0; i < count; i++) \
    memmove(to + i * to_step, from + i * from_step, length)
    if (nbytes == 8)
        COPY_EACH(8);
    else if (nbytes == 4)
        COPY_EACH(4);
    else if (nbytes == 16)
        COPY_EACH(16);
    else if (nbytes == 2)
        COPY_EACH(2);
    else if (nbytes == 1)
        COPY_EACH(1);
    else
        COPY_EACH(nbytes);
#undef COPY_EACH
}

/* As selection_locate, but of at most limit elements, and in bytes. Returns the elements that the run holds. */
static inline hsize_t
next_run(const struct space *space, hsize_t position, hsize_t limit, size_t element_nbytes, struct selection_run *run)
{
    selection_locate(space, position, run);
    run->length = MIN(run->length, limit);
    if (run->count * run->length > limit)
        run->count = limit / run->length;
    hsize_t nelements = run->count * run->length;
    *run = (struct selection_run){run->start * element_nbytes, run->length * element_nbytes, run->count,
                                  run->step * element_nbytes};
    return nelements;
}

void
selection_gather(const struct space *space, hsize_t position, hsize_t count, size_t element_nbytes, const void *array,
                 void *packed)
{
    struct selection_run run;
    for (hsize_t done = 0; done < count;) {
        uint8_t *to = (uint8_t *)packed + done * element_nbytes;
        done += next_run(space, position + done, count - done, element_nbytes, &run);
        copy_strided(to, run.length, (const uint8_t *)array + run.start, run.step, run.length, run.count);
    }
}

void
selection_scatter(const struct space *space, hsize_t position, hsize_t count, size_t element_nbytes, const void *packed,
                  void *array)
{
    struct selection_run run;
    for (hsize_t done = 0; done < count;) {
        const uint8_t *from = (const uint8_t *)packed + done * element_nbytes;
        done += next_run(space, position + done, count - done, element_nbytes, &run);
        copy_strided((uint8_t *)array + run.start, run.step, from, run.length, run.length, run.count);
    }
}

void
selection_fill(const struct space *space, const void *element, size_t element_nbytes, void *array)
{
    enum {
        CACHED_NBYTES = 16384
    };
    struct selection_run run;
    for (hsize_t done = 0; done < space->nselected;) {
        done += next_run(space, done, space->nselected - done, element_nbytes, &run);
        uint8_t *first = (uint8_t *)array + run.start;
        if (element) {
            memmove(first, element, element_nbytes);
            for (size_t filled = element_nbytes, piece = filled; filled < run.length; filled += piece) {
                piece = filled <= CACHED_NBYTES ? filled : piece;
                memcpy(first + filled, first, MIN(piece, run.length - filled));
            }
        } else {
            memset(first, 0, run.length);
        }
        if (run.count > 1)
            copy_strided(first + run.step, run.step, first, 0, run.length, run.count - 1);
    }
}
