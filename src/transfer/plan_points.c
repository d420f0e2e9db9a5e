/* Plans point selections: a piece for each point, with the points of a tile brought together. */
#include "base/sort.h"
#include "transfer/planner.h"

/* Longer lists are sorted within one tile as well, by stretches of this many elements, so that I/O moves forwards. */
enum {
    MAX_UNSORTED_COUNT = 8192,
    STRETCH_NBITS = 10
};

struct points {
    const hsize_t *coordinates;
    size_t count;
    unsigned rank;
    hsize_t shift[H5S_MAX_RANK]; /* added to a coordinate, it gives the one within the current tile */
};

static inline uint64_t
point_within_tile(const struct planner *planner, const struct points *points, size_t position)
{
    const hsize_t *point = points->coordinates + position * points->rank;
    if (points->rank == 1)
        return point[0] + points->shift[0];
    uint64_t element = 0;
    for (unsigned d = 0; d < points->rank; d++)
        element += (point[d] + points->shift[d]) * planner->tile_steps[d];
    return element;
}

static inline int
emit_point(struct planner *planner, const struct points *points, size_t position)
{
    return planner_emit(planner, (struct piece){point_within_tile(planner, points, position), position, 1, 1, 1, 1});
}

static int
emit_points(struct planner *planner, const struct points *points)
{
    for (size_t i = 0; i < points->count; i++)
        TRY(emit_point(planner, points, i));
    return planner_flush(planner);
}

/* The same without a test for each point: a list at a time, and within it a dimension at a time. */
static int
emit_packed_points(struct planner *planner, const struct points *points)
{
    const unsigned rank = points->rank;
    for (size_t first = 0; first < points->count; first += PIECE_LIST_COUNT) {
        const size_t count = MIN(PIECE_LIST_COUNT, points->count - first);
        const hsize_t *restrict coordinates = points->coordinates + first * rank;
        struct piece *restrict pieces = planner->pieces;
        const uint64_t memory = planner->memory_start + first, last_shift = points->shift[rank - 1];
        for (size_t i = 0; i < count; i++)
            pieces[i] = (struct piece){coordinates[i * rank + rank - 1] + last_shift, memory + i, 1, 1, 1, 1};
        for (unsigned d = 0; d + 1 < rank; d++) {
            const uint64_t shift = points->shift[d], step = planner->tile_steps[d];
            for (size_t i = 0; i < count; i++)
                pieces[i].file += (coordinates[i * rank + d] + shift) * step;
        }
        planner->tile.count = count;
        TRY(planner_flush(planner));
    }
    return 0;
}

static void
enter_tile_of(struct planner *planner, struct points *points, size_t position)
{
    for (unsigned d = 0; d < points->rank; d++) {
        const hsize_t offset = (hsize_t)space_offset(planner->plan->file_space, d),
                      length = planner->plan->tile_dims[d];
        planner->place[d] = (points->coordinates[position * points->rank + d] + offset) / length;
        points->shift[d] = offset - planner->place[d] * length;
    }
    planner_begin_tile(planner, 0);
}

/*
 * Keys each point by its tile's row-major number, one dimension at a time: a shift replaces most divisions. Tiles are
 * counted up to the last point, since the file space may have more of them than a key can tell apart.
 */
static void
key_by_tile(const struct planner *planner, const struct points *points, struct keyed *order)
{
    const struct space *file = planner->plan->file_space;
    for (size_t i = 0; i < points->count; i++)
        order[i] = (struct keyed){0, i};
    for (unsigned d = 0; d < points->rank; d++) {
        const hsize_t offset = (hsize_t)space_offset(file, d), length = planner->plan->tile_dims[d];
        const hsize_t ntiles = (file->point_ranges[d].high + offset) / length + 1;
        const unsigned nbits = log2_floor(length);
        for (size_t i = 0; ntiles > 1 && i < points->count; i++) {
            hsize_t coordinate = points->coordinates[i * points->rank + d] + offset;
            order[i].key = order[i].key * ntiles + (length & (length - 1) ? coordinate / length : coordinate >> nbits);
        }
    }
}

int
plan_points(struct planner *planner)
{
    const struct space *file = planner->plan->file_space;
    struct points points = {.coordinates = file->points, .count = file->nselected, .rank = file->rank};
    bool is_one_tile = true;
    for (unsigned d = 0; d < file->rank; d++)
        is_one_tile &= file->dims[d] <= planner->plan->tile_dims[d];
    enter_tile_of(planner, &points, 0);
    if (is_one_tile && points.count <= MAX_UNSORTED_COUNT) {
        return planner->scattered_memory ? emit_points(planner, &points) : emit_packed_points(planner, &points);
    }
    AUTO_FREE struct keyed *order = memory_allocate(points.count, sizeof *order);
    TRY_POINTER(order);
    if (is_one_tile) {
        for (size_t i = 0; i < points.count; i++)
            order[i] = (struct keyed){point_within_tile(planner, &points, i) >> STRETCH_NBITS, i};
    } else {
        key_by_tile(planner, &points, order);
    }
    TRY(sort_keyed(order, points.count));
    for (size_t i = 0; i < points.count; i++) {
        if (!is_one_tile && (i == 0 || order[i].key != order[i - 1].key)) {
            TRY(planner_flush(planner));
            enter_tile_of(planner, &points, order[i].value);
        }
        TRY(emit_point(planner, &points, order[i].value));
    }
    return planner_flush(planner);
}
