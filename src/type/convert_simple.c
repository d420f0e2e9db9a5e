/* Paths between fixed-length strings, enumerations and arrays. */
#include "type/members.h"
#include "type/numbers.h"
#include "type/path.h"

/* The target's value for each number from the lowest on. One more entry, never a member, stands for all others. */
struct enum_table {
    int64_t lowest;
    uint64_t count;
    struct enum_entry {
        uint64_t bytes;
        bool is_member;
    } entries[];
};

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

/* As run_enum, where the values lie close together: each is made an integer that indexes the target's values. */
static int
run_dense_enum(const struct path *path, struct job *job, struct batch batch)
{
    static const struct conversion_context quiet;
    const struct enum_table *table = path->table;
    uint64_t numbers[BATCH_NBYTES / sizeof(uint64_t)];
    for (size_t first = 0; first < batch.count; first += COUNT_OF(numbers)) {
        struct batch part = batch_slice(batch, first, COUNT_OF(numbers));
        TRY(path_run(path->inner, &(struct job){.context = &quiet},
                     (struct batch){part.source, (uint8_t *)numbers, part.source_stride, sizeof *numbers, part.count}));
        bool are_members = true;
        for (size_t i = 0; i < part.count; i++) {
            uint64_t place = numbers[i] - (uint64_t)table->lowest;
            const struct enum_entry *entry = &table->entries[MIN(place, table->count)];
            numbers[i] = entry->bytes;
            are_members &= entry->is_member;
        }
        if (are_members)
            batch_copy((struct batch){(uint8_t *)numbers, part.target, sizeof *numbers, part.target_stride, part.count},
                       path->target->nbytes);
        else
            TRY(run_enum(path, job, part));
    }
    return 0;
}

/* Changes nothing that matters if the enumerations do not suit a table. */
static int
plan_dense_enum(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    size_t count = source->members.count;
    if (!count || number_of(source->base) == NUMBER_NONE || source->base->class != H5T_INTEGER ||
        target->nbytes > sizeof(uint64_t))
        return 0;
    const struct type *whole = type_from_id(H5T_NATIVE_INT64_g);
    AUTO_FREE int64_t *numbers = memory_allocate(count, sizeof *numbers);
    if (!whole || !numbers || conversion_path_find(source->base, whole, &path->inner) != 0)
        return -1;
    if (path->inner->foreign)
        return 0;
    TRY(conversion_run(&path->inner->conversion, &(struct conversion_context){0}, source->values.bytes, numbers,
                       count));
    int64_t lowest = INT64_MAX, highest = INT64_MIN;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, numbers[i]);
        highest = MAX(highest, numbers[i]);
    }
    uint64_t span = (uint64_t)highest - (uint64_t)lowest;
    if (highest == INT64_MAX || span > 4 * count + UINT8_MAX)
        return 0;
    TRY_POINTER(path->table = memory_zeroed(sizeof *path->table + (span + 2) * sizeof *path->table->entries, 1));
    path->table->lowest = lowest;
    path->table->count = span + 1;
    for (size_t i = count; i-- > 0;) {
        struct enum_entry *entry = &path->table->entries[numbers[i] - lowest];
        memcpy(&entry->bytes, type_member_value(target, path->partners[i]), target->nbytes);
        entry->is_member = true;
    }
    path->run = run_dense_enum;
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
    return plan_dense_enum(path);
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
