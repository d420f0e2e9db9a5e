/* Paths between integers, floats and bitfields: a change of order, a kernel, or bit by bit. */
#include "type/bitwise.h"
#include "type/converter.h"
#include "type/kernels.h"

enum {
    STAGE_NBYTES = 4096
};

static int
run_reversal(const struct path *path, struct job *job UNUSED, struct batch batch)
{
    batch_reverse(batch, path->source->nbytes);
    return 0;
}

static bool
is_turned(const struct type *type)
{
    return type->bits.order != H5T_ORDER_HOST && type->nbytes > 1;
}

/* Kernels take packed numbers in the machine's order, so any others pass through a small stage. */
static void
apply_kernel(const struct path *path, struct batch batch)
{
    size_t from = path->source->nbytes, to = path->target->nbytes;
    bool turns_source = is_turned(path->source), turns_target = is_turned(path->target);
    bool stages_source = turns_source || batch.source_stride != from;
    bool stages_target = turns_target || batch.target_stride != to;
    size_t limit = stages_source || stages_target ? STAGE_NBYTES / MAX(from, to) : batch.count;
    _Alignas(64) uint8_t sources[STAGE_NBYTES], targets[STAGE_NBYTES];
    for (size_t first = 0; first < batch.count; first += limit) {
        struct batch part = batch_slice(batch, first, limit);
        if (stages_source)
            (turns_source ? batch_reverse : batch_copy)(
                (struct batch){part.source, sources, part.source_stride, from, part.count}, from);
        path->kernel(stages_source ? sources : part.source, stages_target ? targets : part.target, part.count,
                     path->is_hard);
        if (stages_target)
            (turns_target ? batch_reverse
                          : batch_copy)((struct batch){targets, part.target, to, part.target_stride, part.count}, to);
    }
}

static int
run_number(const struct path *path, struct job *job, struct batch batch)
{
    if (path->kernel) {
        apply_kernel(path, batch);
        if (LIKELY(!job->context->on_exception))
            return 0;
    }
    AUTO_FREE uint8_t *scratch = memory_zeroed(bitwise_scratch_nbytes(path->source, path->target), 1);
    TRY_POINTER(scratch);
    BATCH_EACH(batch)
    {
        int exception = path->is_hard ? bitwise_cast_exception(path->source, path->target, source, scratch)
                                      : bitwise_convert(path->source, path->target, source, target, scratch);
        if (exception != NO_EXCEPTION)
            TRY(job_raise(job, path, (H5T_conv_except_t)exception, source, target));
    }
    return 0;
}

int
plan_number(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    bool is_number = target->class == H5T_INTEGER || target->class == H5T_FLOAT;
    if ((source->class == H5T_BITFIELD ? target->class != H5T_BITFIELD : !is_number) || !bitwise_supports(source) ||
        !bitwise_supports(target))
        return NO_PATH;
    /* Programs rely on stock's keeping the bits, not the value, when the sign changes along with the order. */
    if (source->bits.order + target->bits.order == H5T_ORDER_LE + H5T_ORDER_BE && !source->bits.offset &&
        number_same_layout(source, target)) {
        path->run = run_reversal;
        return source->nbytes == 1 ? plan_identity(path) : 0;
    }
    path->is_hard = converter_is_compiled(source, target);
    path->kernel = kernel_find(number_of(source), number_of(target), path->is_hard);
    path->run = run_number;
    return 0;
}
