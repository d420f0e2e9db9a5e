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

static void
describe_memory(struct planner *planner, const struct space *memory)
{
    planner->scattered_memory = NULL;
    planner->memory_start = 0;
    if (!memory || memory->kind == SELECTION_ALL)
        return;
    struct selection_run run;
    selection_locate(memory, 0, &run);
    if (run.length == memory->nselected)
        planner->memory_start = run.start;
    else
        planner->scattered_memory = memory;
}

/*
 * Most small transfers are one block within one tile, which is a single piece if at most one dimension besides the
 * innermost run has more than one coordinate. Recognising that costs a fraction of the general way.
 */
static bool
plan_single_piece(struct planner *planner)
{
    const struct space *file = planner->plan->file_space;
    struct piece piece = {.memory = planner->memory_start, .length = 1, .count = 1};
    hsize_t step = 1;
    for (unsigned d = file->rank; d-- > 0; step *= planner->plan->tile_dims[d]) {
        const struct axis axis = file->kind == SELECTION_ALL ? (struct axis){0, 1, 1, file->dims[d]} : file->axes[d];
        const hsize_t length = planner->plan->tile_dims[d], start = axis.start + (hsize_t)space_offset(file, d);
        const hsize_t place = start < length ? 0 : start / length, into = start - place * length;
        if (axis.count > 1 || axis.block > length - into || (axis.block > 1 && piece.count > 1))
            return false;
        planner->place[d] = place;
        piece.file += into * step;
        if (piece.length == step) {
            piece.length *= axis.block;
        } else if (axis.block > 1) {
            piece.count = axis.block;
            piece.file_step = step;
            piece.memory_step = piece.length;
        }
    }
    planner_begin_tile(planner, file->nselected);
    planner->pieces[planner->tile.count++] = piece;
    return true;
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
    describe_memory(&planner, plan->memory_space);
    if (!planner.scattered_memory && (file->kind == SELECTION_ALL || file->kind == SELECTION_REGULAR) &&
        plan_single_piece(&planner))
        return planner_flush(&planner);
    hsize_t step = 1;
    for (unsigned d = file->rank; d-- > 0; step *= plan->tile_dims[d])
        planner.tile_steps[d] = step;
    if (file->kind == SELECTION_POINTS && file->rank)
        return plan_points(&planner);
    return file->kind == SELECTION_SPANS ? plan_spans(&planner) : plan_regular(&planner);
}
