/* Running a pipeline. A chunk moves between two scratch buffers, and the last pass writes where the result belongs. */
#include "filter/builtin.h"
#include "filter/workspace.h"

enum {
    KEPT_SCRATCH_NBYTES = 8 << 20,
    MAX_EXPANSION = 16,
    MAX_DEFLATE_RATIO = 1032,
    MAX_SZIP_RATIO = 1 << 16,
    EXPANSION_SLACK_NBYTES = 1 << 20
};

struct run {
    const struct filter_options *options;
    const uint8_t *bytes; /* the chunk as the passes so far have left it */
    size_t nbytes;
    /* Taken out of the workspace, because a foreign filter may call the library and come here again. */
    struct buffer scratch[2];
    struct workspace *workspace;
};

static int
run_start(struct run *run)
{
    TRY_POINTER(run->workspace = workspace_get());
    for (int i = 0; i < 2; i++)
        run->scratch[i] = buffer_take(&run->workspace->scratch[i]);
    return 0;
}

static void
run_release(struct run *run)
{
    for (int i = 0; i < 2 && run->workspace; i++) {
        if (run->scratch[i].capacity > KEPT_SCRATCH_NBYTES || run->workspace->scratch[i].bytes)
            buffer_release(&run->scratch[i]);
        else
            run->workspace->scratch[i] = run->scratch[i];
    }
}

/* The scratch buffer that does not hold the chunk. */
static struct buffer *
free_scratch(struct run *run)
{
    return &run->scratch[run->bytes == run->scratch[0].bytes];
}

uint8_t *
pass_output(struct pass *pass, size_t nbytes)
{
    uint8_t *out = pass->chunk;
    if (!out || nbytes != pass->chunk_nbytes) {
        if (pass->chunk_nbytes && nbytes > MAX_EXPANSION * pass->chunk_nbytes + EXPANSION_SLACK_NBYTES)
            return FAIL_NULL(PLINE, BADVALUE, "a chunk of %zu bytes claims to hold %zu", pass->chunk_nbytes, nbytes);
        if (nbytes > pass->room->capacity)
            buffer_release(pass->room);
        TRY_OR_NULL(buffer_reserve(pass->room, nbytes));
        out = pass->room->bytes;
    }
    pass->out = out;
    pass->out_nbytes = nbytes;
    return out;
}

/* A foreign filter gets a copy that it may free, and its result becomes our buffer. */
static int
run_foreign(const H5Z_class2_t *class, unsigned flags, struct pass *pass)
{
    size_t capacity = MAX(pass->in_nbytes, 1);
    void *bytes;
    TRY_POINTER(bytes = memory_allocate(capacity, 1));
    memcpy(bytes, pass->in, pass->in_nbytes);
    const struct filter_step *step = pass->step;
    size_t nbytes = class->filter(flags | step->flags, step->nvalues, step->values, pass->in_nbytes, &capacity, &bytes);
    if (!nbytes || !bytes) {
        free(bytes);
        return -1;
    }
    buffer_release(pass->room);
    *pass->room = (struct buffer){bytes, nbytes, nbytes};
    pass->out = bytes;
    pass->out_nbytes = nbytes;
    return 0;
}

/* Whether the program wants to go on without a filter that failed. It may change the bytes that it is shown. */
static bool
is_forgiven(struct run *run, H5Z_filter_t id)
{
    if (!run->options->on_failure)
        return false;
    struct buffer *copy = free_scratch(run);
    copy->nbytes = 0;
    if (buffer_append(copy, run->bytes, run->nbytes) < 0)
        return false;
    run->bytes = copy->bytes;
    return run->options->on_failure(id, copy->bytes, copy->nbytes, run->options->failure_data) != H5Z_CB_FAIL;
}

/* Returns PASS_DECLINED if the step was left out. */
static int
run_step(struct run *run, struct pass *pass, bool is_reverse)
{
    const struct filter_step *step = pass->step;
    const struct builtin_filter *builtin = filter_builtin(step->id);
    const H5Z_class2_t *foreign = builtin ? NULL : filter_foreign(step->id);
    bool is_optional = !is_reverse && step->flags & H5Z_FLAG_OPTIONAL;
    if (!builtin && !foreign) {
        if (is_optional)
            return PASS_DECLINED;
        return is_reverse ? FAIL(PLINE, READERROR, "required filter '%s' (%d) is not registered, and no plugin has it",
                                 step->name ? step->name : "", step->id)
                          : FAIL(PLINE, WRITEERROR, "required filter %d is not registered", step->id);
    }
    pass->in = run->bytes;
    pass->in_nbytes = run->nbytes;
    size_t depth = error_depth();
    unsigned flags = (is_reverse ? H5Z_FLAG_REVERSE : 0) | (pass->skip_checksums ? H5Z_FLAG_SKIP_EDC : 0);
    int result = builtin ? (is_reverse ? builtin->reverse : builtin->apply)(pass) : run_foreign(foreign, flags, pass);
    if (result == 0) {
        run->bytes = pass->out;
        run->nbytes = pass->out_nbytes;
    }
    if (result >= 0)
        return result;
    if (is_optional || is_forgiven(run, step->id)) {
        error_rewind(depth);
        return PASS_DECLINED;
    }
    return is_reverse ? FAIL(PLINE, READERROR, "filter returned failure during read (filter %d)", step->id)
                      : FAIL(PLINE, WRITEERROR, "filter returned failure during write (filter %d)", step->id);
}

static const struct filter_options default_options;

int
pipeline_apply(const struct pipeline *pipeline, const struct filter_options *options, const void *chunk, size_t nbytes,
               size_t element_nbytes, struct buffer *out, uint32_t *skipped_mask)
{
    AUTO(run) run = {.options = options ? options : &default_options, .bytes = chunk, .nbytes = nbytes};
    TRY(run_start(&run));
    *skipped_mask = 0;
    bool is_shuffled = false;
    for (size_t i = 0; i < pipeline->count; i++) {
        struct pass pass = {.step = &pipeline->steps[i],
                            .is_shuffled = is_shuffled,
                            .element_nbytes = element_nbytes,
                            .room = free_scratch(&run)};
        int skipped = run_step(&run, &pass, false);
        TRY(skipped);
        is_shuffled = !skipped && pass.step->id == H5Z_FILTER_SHUFFLE && pass.out != pass.in;
        *skipped_mask |= (uint32_t)skipped << i;
    }
    /* Copying the result lets a caller hold many compressed chunks without a worst-case buffer for each. */
    if (run.bytes != out->bytes) {
        TRY(buffer_reserve(out, run.nbytes));
        memcpy(out->bytes, run.bytes, run.nbytes);
    }
    out->nbytes = run.nbytes;
    return 0;
}

/* The most that undoing the step can give. */
static double
most_yield(const struct filter_step *step, double nbytes)
{
    switch (step->id) {
    case H5Z_FILTER_SHUFFLE:
    case H5Z_FILTER_FLETCHER32:
        return nbytes;
    case H5Z_FILTER_DEFLATE:
        return nbytes * MAX_DEFLATE_RATIO;
    case H5Z_FILTER_SZIP:
        return nbytes * MAX_SZIP_RATIO;
    case H5Z_FILTER_NBIT:
    case H5Z_FILTER_SCALEOFFSET:
        /* Both note the number of elements and their size. */
        return step->nvalues > 4 ? MAX(nbytes, (double)step->values[2] * step->values[4]) : nbytes;
    default:
        return (double)SIZE_MAX;
    }
}

int
pipeline_check_yield(const struct pipeline *pipeline, size_t stored_nbytes, size_t chunk_nbytes)
{
    double nbytes = (double)stored_nbytes;
    for (size_t i = pipeline->count; i--;)
        nbytes = most_yield(&pipeline->steps[i], nbytes);
    if (chunk_nbytes > KEPT_SCRATCH_NBYTES && nbytes < (double)chunk_nbytes)
        return FAIL(PLINE, READERROR, "%zu stored bytes cannot hold a chunk of %zu", stored_nbytes, chunk_nbytes);
    return 0;
}

int
pipeline_reverse(const struct pipeline *pipeline, const struct filter_options *options, uint32_t skipped_mask,
                 const void *stored, size_t stored_nbytes, void *chunk, size_t chunk_nbytes)
{
    AUTO(run) run = {.options = options ? options : &default_options, .bytes = stored, .nbytes = stored_nbytes};
    TRY(run_start(&run));
    for (size_t i = pipeline->count; i--;) {
        if (skipped_mask >> i & 1)
            continue;
        bool is_last = !(~skipped_mask & (((uint32_t)1 << i) - 1));
        struct pass pass = {.step = &pipeline->steps[i],
                            .skip_checksums = run.options->skip_checksums,
                            .chunk_nbytes = chunk_nbytes,
                            .chunk = is_last && run.bytes != chunk ? chunk : NULL,
                            .room = free_scratch(&run)};
        TRY(run_step(&run, &pass, true));
    }
    if (run.nbytes < chunk_nbytes)
        return FAIL(PLINE, READERROR, "the filters gave %zu bytes where %zu are due", run.nbytes, chunk_nbytes);
    if (run.bytes != chunk)
        memcpy(chunk, run.bytes, chunk_nbytes);
    return 0;
}
