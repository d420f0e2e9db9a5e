/* Pipelines as values. */
#include "filter/builtin.h"

int
filter_step_set_values(struct filter_step *step, size_t nvalues, const unsigned *values)
{
    unsigned *copy = NULL;
    if (nvalues) {
        TRY_POINTER(copy = memory_allocate(nvalues, sizeof *copy));
        memcpy(copy, values, nvalues * sizeof *copy);
    }
    free(step->values);
    step->values = copy;
    step->nvalues = nvalues;
    return 0;
}

static void
filter_step_release(struct filter_step *step)
{
    free(step->name);
    free(step->values);
}

int
pipeline_append(struct pipeline *pipeline, H5Z_filter_t id, unsigned flags, const char *name, size_t nvalues,
                const unsigned *values)
{
    if (pipeline->count >= H5Z_MAX_NFILTERS)
        return FAIL(PLINE, CANTINIT, "a pipeline holds at most %d filters", H5Z_MAX_NFILTERS);
    struct filter_step *steps;
    TRY_POINTER(steps = memory_resize(pipeline->steps, pipeline->count + 1, sizeof *steps));
    pipeline->steps = steps;
    AUTO(filter_step) step = {.id = id, .flags = flags};
    if (name)
        TRY_POINTER(step.name = string_duplicate(name));
    TRY(filter_step_set_values(&step, nvalues, values));
    steps[pipeline->count++] = step;
    step = (struct filter_step){0};
    return 0;
}

int
pipeline_copy(const struct pipeline *pipeline, struct pipeline *out)
{
    struct pipeline copy = {0};
    int status = 0;
    for (size_t i = 0; i < pipeline->count && status == 0; i++) {
        const struct filter_step *step = &pipeline->steps[i];
        status = pipeline_append(&copy, step->id, step->flags, step->name, step->nvalues, step->values);
    }
    if (status < 0)
        pipeline_release(&copy);
    *out = copy;
    return status;
}

void
pipeline_release(struct pipeline *pipeline)
{
    while (pipeline->count)
        filter_step_release(&pipeline->steps[--pipeline->count]);
    if (pipeline->steps)
        free(TAKE(pipeline->steps));
}

struct filter_step *
pipeline_find(const struct pipeline *pipeline, H5Z_filter_t id)
{
    for (size_t i = 0; i < pipeline->count; i++)
        if (pipeline->steps[i].id == id)
            return &pipeline->steps[i];
    return NULL;
}

static struct filter_step *
require_step(const struct pipeline *pipeline, H5Z_filter_t id)
{
    struct filter_step *step = pipeline_find(pipeline, id);
    return step ? step : FAIL_NULL(PLINE, NOTFOUND, "filter %d is not in the pipeline", id);
}

int
pipeline_modify(struct pipeline *pipeline, H5Z_filter_t id, unsigned flags, size_t nvalues, const unsigned *values)
{
    struct filter_step *step;
    TRY_POINTER(step = require_step(pipeline, id));
    TRY(filter_step_set_values(step, nvalues, values));
    step->flags = flags;
    return 0;
}

int
pipeline_remove(struct pipeline *pipeline, H5Z_filter_t id)
{
    if (id == H5Z_FILTER_ALL || !pipeline->count) {
        pipeline_release(pipeline);
        return 0;
    }
    struct filter_step *step;
    TRY_POINTER(step = require_step(pipeline, id));
    filter_step_release(step);
    memmove(step, step + 1, (size_t)(pipeline->steps + --pipeline->count - step) * sizeof *step);
    return 0;
}

bool
pipeline_is_builtin(const struct pipeline *pipeline)
{
    for (size_t i = 0; i < pipeline->count; i++)
        if (!filter_builtin(pipeline->steps[i].id))
            return false;
    return true;
}
