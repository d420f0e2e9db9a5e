#include "space/selection.h"
#include "transfer/planner.h"

int
planner_flush(struct planner *planner)
{
    if (!planner->tile.count)
        return 0;
    TRY(planner->plan->visit(planner->plan->data, &planner->tile));
    planner->tile.is_first_list = false;
    planner->tile.count = 0;
    return 0;
}

/* One run of the file, which may meet many runs of memory. */
static int
emit_scattered_run(struct planner *planner, uint64_t file, uint64_t position, uint64_t length)
{
    while (length) {
        struct selection_run run;
        selection_locate(planner->scattered_memory, position, &run);
        struct piece piece = {file, run.start, MIN(run.length, length), 1, run.length, run.step};
        if (run.count > 1 && length > run.length)
            piece.count = MIN(run.count, length / run.length);
        TRY(planner_append(planner, piece));
        file += piece.length * piece.count;
        position += piece.length * piece.count;
        length -= piece.length * piece.count;
    }
    return 0;
}

int
planner_emit_scattered(struct planner *planner, const struct piece *piece)
{
    struct piece rest = *piece;
    while (rest.count) {
        struct selection_run run = {0};
        struct piece part = rest;
        if (rest.count > 1)
            selection_locate(planner->scattered_memory, rest.memory, &run);
        part.memory = run.start;
        if (run.length == rest.length && rest.memory_step == rest.length) {
            part.count = MIN(rest.count, run.count);
            part.memory_step = run.step;
            TRY(planner_append(planner, part));
        } else if (run.length >= rest.length) {
            part.count = MIN(rest.count, (run.length - rest.length) / rest.memory_step + 1);
            TRY(planner_append(planner, part));
        } else {
            part.count = 1;
            TRY(emit_scattered_run(planner, rest.file, rest.memory, rest.length));
        }
        rest.file += part.count * rest.file_step;
        rest.memory += part.count * rest.memory_step;
        rest.count -= part.count;
    }
    return 0;
}

/* Whether the memory side is one run, and where that starts. */
static inline bool
find_memory_run(const struct space *memory, uint64_t *start)
{
    *start = 0;
    if (!memory || memory->kind == SELECTION_ALL)
        return true;
    struct selection_run run;
    selection_locate(memory, 0, &run);
    if (run.length != memory->nselected)
        return false;
    *start = run.start;
    return true;
}

/*
 * Most small transfers are one block within one tile, which is a single piece if at most one dimension besides the
 * innermost run has more than one coordinate. Recognising that costs a fraction of the general way.
 */
static inline __attribute__((always_inline)) bool
find_single_piece(const struct plan *plan, uint64_t memory_start, hsize_t *places, struct piece *out)
{
    const struct space *file = plan->file_space;
    if (file->kind != SELECTION_ALL && file->kind != SELECTION_REGULAR)
        return false;
    struct piece piece = {.memory = memory_start, .length = 1, .count = 1};
    hsize_t step = 1;
    for (unsigned d = file->rank; d-- > 0; step *= plan->tile_dims[d]) {
        const struct axis axis = file->kind == SELECTION_ALL ? (struct axis){0, 1, 1, file->dims[d]} : file->axes[d];
        const hsize_t length = plan->tile_dims[d], start = axis.start + (hsize_t)space_offset(file, d);
        const hsize_t place = start < length ? 0 : start / length, into = start - place * length;
        if (axis.count > 1 || axis.block > length - into || (axis.block > 1 && piece.count > 1))
            return false;
        places[d] = place;
        piece.file += into * step;
        if (piece.length == step) {
            piece.length *= axis.block;
        } else if (axis.block > 1) {
            piece.count = axis.block;
            piece.file_step = step;
            piece.memory_step = piece.length;
        }
    }
    *out = piece;
    return true;
}

bool
plan_is_one_run(const struct plan *plan, hsize_t *place, struct piece *out)
{
    uint64_t start;
    return plan->file_space->nselected && find_memory_run(plan->memory_space, &start) &&
           find_single_piece(plan, start, place, out) && out->count == 1;
}

int
plan_run(const struct plan *plan)
{
    const struct space *file = plan->file_space;
    if (!file->nselected)
        return 0;
    struct planner planner;
    planner.plan = plan;
    planner.rank = file->rank;
    planner.tile = (struct tile){.place = planner.place, .pieces = planner.pieces};
    planner.scattered_memory = find_memory_run(plan->memory_space, &planner.memory_start) ? NULL : plan->memory_space;
    if (!planner.scattered_memory && find_single_piece(plan, planner.memory_start, planner.place, planner.pieces)) {
        planner_begin_tile(&planner, file->nselected);
        planner.tile.count = 1;
        return planner_flush(&planner);
    }
    hsize_t step = 1;
    for (unsigned d = file->rank; d-- > 0; step *= plan->tile_dims[d])
        planner.tile_steps[d] = step;
    if (file->kind == SELECTION_POINTS && file->rank)
        return plan_points(&planner);
    return file->kind == SELECTION_SPANS ? plan_spans(&planner) : plan_regular(&planner);
}
