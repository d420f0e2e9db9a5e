/* Paths between fixed-length strings, enumerations and arrays. */
#include "type/members.h"
#include "type/path.h"

static int
run_string(const struct path *path, struct job *job UNUSED, struct batch batch)
{
    size_t from = path->source->nbytes, to = path->target->nbytes;
    size_t room = to - (path->target->string_pad == H5T_STR_NULLTERM);
    int pad = path->target->string_pad == H5T_STR_SPACEPAD ? ' ' : '\0';
    BATCH_EACH(batch)
    {
        size_t length = from;
        if (path->source->string_pad == H5T_STR_SPACEPAD)
            while (length && source[length - 1] == ' ')
                length--;
        else
            length = strnlen((const char *)source, from);
        length = MIN(length, room);
        memcpy(target, source, length);
        memset(target + length, pad, to - length);
    }
    return 0;
}

int
plan_string(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    if (source->cset != target->cset || MAX(source->string_pad, target->string_pad) > H5T_STR_SPACEPAD)
        return NO_PATH;
    path->run = run_string;
    return 0;
}

static int
run_enum(const struct path *path, struct job *job, struct batch batch)
{
    size_t nbytes = path->target->nbytes;
    BATCH_EACH(batch)
    {
        int member = type_find_value(path->source, source);
        if (member >= 0) {
            memcpy(target, type_member_value(path->target, path->partners[member]), nbytes);
        } else {
            memset(target, 0xff, nbytes);
            TRY(job_raise(job, path, H5T_CONV_EXCEPT_RANGE_HI, source, target));
        }
    }
    return 0;
}

static int
run_inner(const struct path *path, struct job *job, struct batch batch)
{
    return path_run(path->inner, job, batch);
}

/* Finds the path that does the work, and makes this one a copy if that is one. */
static int
plan_through(struct path *path, const struct type *source, const struct type *target)
{
    int status = conversion_path_find(source, target, &path->inner);
    if (status != 0)
        return status;
    path_inherit(path, path->inner);
    return path->inner->conversion.is_identity ? plan_identity(path) : 0;
}

int
plan_enum(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    if (target->class == H5T_INTEGER || target->class == H5T_FLOAT) {
        path->run = run_inner;
        return plan_through(path, source->base, target);
    }
    if (target->class != H5T_ENUM)
        return NO_PATH;
    TRY(type_index_members(source));
    TRY(type_index_members(target));
    TRY_POINTER(path->partners = memory_allocate(source->members.count, sizeof *path->partners));
    for (size_t i = 0; i < source->members.count; i++) {
        int partner = type_find_name(target, source->members.items[i].name);
        if (partner < 0)
            return NO_PATH;
        path->partners[i] = (uint32_t)partner;
    }
    path->run = run_enum;
    return 0;
}

/* Makes as few calls as it can: one, one for each position in the array, or one for each array. */
static int
run_array(const struct path *path, struct job *job, struct batch batch)
{
    const struct path *inner = path->inner;
    size_t nelements = path->source->nelements;
    if (batch.source_stride == path->source->nbytes && batch.target_stride == path->target->nbytes)
        return path_run_packed(inner, job, batch.source, batch.target, batch.count * nelements);
    if (nelements >= MIN(batch.count, 16)) {
        BATCH_EACH(batch)
        TRY(path_run_packed(inner, job, source, target, nelements));
        return 0;
    }
    for (size_t i = 0; i < nelements; i++, batch.source += inner->source->nbytes, batch.target += inner->target->nbytes)
        TRY(path_run(inner, job, batch));
    return 0;
}

int
plan_array(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    if (source->rank != target->rank || memcmp(source->dims, target->dims, source->rank * sizeof *source->dims) != 0)
        return NO_PATH;
    path->run = run_array;
    return plan_through(path, source->base, target->base);
}
