/*
 * Paths between compounds, whose members pair up by name. Nested compounds are flattened into one list of steps, and
 * neighbours that need no conversion become one copy. Each step then runs down a batch of elements as a column.
 */
#include "type/members.h"
#include "type/path.h"

enum {
    LEAST_BATCH_COUNT = 16
};

static int
run_compound(const struct path *path, struct job *job, struct batch batch)
{
    size_t limit = MAX(BATCH_NBYTES / MAX(batch.source_stride, batch.target_stride), LEAST_BATCH_COUNT);
    for (size_t first = 0; first < batch.count; first += limit) {
        struct batch rows = batch_slice(batch, first, limit);
        VECTOR_EACH (step, &path->steps) {
            struct batch column = rows;
            column.source += step->source_offset;
            column.target += step->target_offset;
            if (step->path)
                TRY(path_run(step->path, job, column));
            else
                batch_copy(column, step->nbytes);
        }
    }
    return 0;
}

static int
add_step(struct path *path, struct step step)
{
    TRY(VECTOR_PUSH(&path->steps, step));
    if (step.path)
        step.path->references++;
    return 0;
}

static int
add_member(struct path *path, const struct type_member *from, const struct type_member *to, struct path *inner)
{
    path_inherit(path, inner);
    if (inner->run != run_compound)
        return add_step(path, (struct step){from->offset, to->offset, to->type->nbytes,
                                            inner->conversion.is_identity ? NULL : inner});
    VECTOR_EACH (step, &inner->steps)
        TRY(add_step(path, (struct step){from->offset + step->source_offset, to->offset + step->target_offset,
                                         step->nbytes, step->path}));
    return 0;
}

static int
compare_steps(const void *a, const void *b)
{
    return COMPARE(((const struct step *)a)->source_offset, ((const struct step *)b)->source_offset);
}

static void
merge_copies(struct path *path)
{
    struct step *steps = path->steps.items;
    if (!steps)
        return;
    qsort(steps, path->steps.count, sizeof *steps, compare_steps);
    struct step *last = steps;
    for (const struct step *step = steps + 1; step < steps + path->steps.count; step++)
        if (!last->path && !step->path && last->source_offset + last->nbytes == step->source_offset &&
            last->target_offset + last->nbytes == step->target_offset)
            last->nbytes += step->nbytes;
        else
            *++last = *step;
    path->steps.count = (size_t)(last - steps) + 1;
}

int
plan_compound(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    struct conversion *conversion = &path->conversion;
    size_t filled_nbytes = 0;
    bool keeps_members = false;
    TRY(type_index_members(source));
    for (size_t i = 0; i < target->members.count; i++) {
        const struct type_member *to = &target->members.items[i];
        /* Trying the same place first keeps apart the members of a file that repeats a name. */
        int partner = i < source->members.count && strcmp(source->members.items[i].name, to->name) == 0
                          ? (int)i
                          : type_find_name(source, to->name);
        keeps_members |= partner < 0;
        if (partner < 0)
            continue;
        struct path *inner = NULL;
        int status = conversion_path_find(source->members.items[partner].type, to->type, &inner);
        if (status == 0)
            status = add_member(path, &source->members.items[partner], to, inner);
        path_drop(inner);
        if (status != 0)
            return status;
        filled_nbytes += to->type->nbytes;
    }
    merge_copies(path);
    if (filled_nbytes < target->nbytes) {
        conversion->background_is_padding =
            !keeps_members && (conversion->background_is_padding || !conversion->needs_background);
        conversion->needs_background = true;
    }
    path->run = run_compound;
    const struct step *first = path->steps.items;
    bool is_one_copy = first && !first->path && first->nbytes == source->nbytes && first->nbytes == target->nbytes;
    return is_one_copy ? plan_identity(path) : 0;
}
