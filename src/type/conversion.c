/* Choosing, caching and running conversions. */
#include "type/conversion.h"

#include "type/converter.h"
#include "type/element.h"
#include "type/handle.h"
#include "type/path.h"

enum {
    CACHE_NSETS = 256,
    CACHE_NWAYS = 4
};

/* Each set has its newest path first. */
static struct path *cache[CACHE_NSETS][CACHE_NWAYS];

void
path_drop(struct path *path)
{
    if (!path || --path->references)
        return;
    path_drop(path->inner);
    VECTOR_EACH (step, &path->steps)
        path_drop(step->path);
    type_drop(path->source);
    type_drop(path->target);
    free(path->steps.items);
    free(path->partners);
    free(path->table);
    free(path->foreign);
    free(path);
}

void
conversion_drop(struct conversion *conversion)
{
    path_drop((struct path *)conversion);
}

void
path_forget_all(void)
{
    for (size_t set = 0; set < CACHE_NSETS; set++)
        for (size_t way = 0; way < CACHE_NWAYS; way++)
            path_drop(TAKE(cache[set][way]));
}

void
path_inherit(struct path *path, const struct path *inner)
{
    struct conversion *conversion = &path->conversion;
    if (inner->conversion.needs_background) {
        conversion->background_is_padding = inner->conversion.background_is_padding &&
                                            (conversion->background_is_padding || !conversion->needs_background);
        conversion->needs_background = true;
    }
    conversion->is_pure &= inner->conversion.is_pure;
}

static int
run_identity(const struct path *path, struct job *job UNUSED, struct batch batch)
{
    batch_copy(batch, path->source->nbytes);
    return 0;
}

int
plan_identity(struct path *path)
{
    path->conversion.is_identity = true;
    path->run = run_identity;
    return 0;
}

static int
plan_built_in(struct path *path)
{
    H5T_class_t from = path->source->class, to = path->target->class;
    if (from == H5T_ENUM)
        return plan_enum(path);
    if (from == H5T_INTEGER || from == H5T_FLOAT || from == H5T_BITFIELD)
        return plan_number(path);
    if (from != to)
        return NO_PATH;
    switch (from) {
    case H5T_STRING:
        return plan_string(path);
    case H5T_ARRAY:
        return plan_array(path);
    case H5T_COMPOUND:
        return plan_compound(path);
    case H5T_VLEN:
        return plan_sequence(path);
    case H5T_REFERENCE:
        return plan_reference(path);
    default:
        return NO_PATH;
    }
}

static int
path_create(const struct type *source, const struct type *target, struct path **out)
{
    struct path *path = memory_zeroed(1, sizeof *path);
    TRY_POINTER(path);
    path->conversion =
        (struct conversion){.source_nbytes = source->nbytes, .target_nbytes = target->nbytes, .is_pure = true};
    path->references = 1;
    path->source = type_retain(source);
    path->target = type_retain(target);
    int status = conversion_is_needless(source, target) ? plan_identity(path) : plan_foreign(&path);
    if (status == NO_PATH)
        status = plan_built_in(path);
    if (status == 0)
        *out = path;
    else
        path_drop(path);
    return status;
}

int
conversion_path_find(const struct type *source, const struct type *target, struct path **out)
{
    struct path **set = cache[(type_hash(source) * 31 + type_hash(target)) % CACHE_NSETS];
    for (size_t way = 0; way < CACHE_NWAYS && set[way]; way++)
        if (type_equal(set[way]->source, source) && type_equal(set[way]->target, target)) {
            (*out = set[way])->references++;
            return 0;
        }
    int status = path_create(source, target, out);
    if (status == 0) {
        path_drop(set[CACHE_NWAYS - 1]);
        memmove(set + 1, set, (CACHE_NWAYS - 1) * sizeof *set);
        (set[0] = *out)->references++;
    }
    return status;
}

static const char *
describe(const struct type *type)
{
    static const char *const names[] = {"an integer",     "a floating-point number",
                                        "a time",         "a fixed-length string",
                                        "a bitfield",     "an opaque type",
                                        "a compound",     "a reference",
                                        "an enumeration", "a variable-length sequence",
                                        "an array"};
    return type->is_string ? "a variable-length string" : names[type->class];
}

struct conversion *
conversion_find(const struct type *source, const struct type *target)
{
    struct path *path;
    int status = conversion_path_find(source, target, &path);
    if (UNLIKELY(status == NO_PATH))
        return FAIL_NULL(DATATYPE, CANTINIT, "no appropriate function for conversion path from %s to %s%s",
                         describe(source), describe(target),
                         describe(source) == describe(target) ? " that differs as this one does" : "");
    return LIKELY(status == 0) ? &path->conversion : NULL;
}

int
job_raise(struct job *job, const struct path *path, H5T_conv_except_t exception, const uint8_t *source, uint8_t *target)
{
    const struct conversion_context *context = job->context;
    if (!context->on_exception)
        return 0;
    /* The callback expects aligned elements, and may scribble on both. */
    size_t target_at = round_up(path->source->nbytes, sizeof(max_align_t));
    AUTO_FREE uint8_t *elements = memory_zeroed(target_at + path->target->nbytes, 1);
    TRY_POINTER(elements);
    memcpy(elements, source, path->source->nbytes);
    AUTO(lent_types) ids = {0};
    TRY(lent_types_init(&ids, path));
    H5T_conv_ret_t answer = context->on_exception(exception, ids.source, ids.target, elements, elements + target_at,
                                                  context->exception_data);
    if (answer == H5T_CONV_ABORT)
        return FAIL(DATATYPE, CANTCONVERT, "the program's callback can't handle conversion exception %d", exception);
    if (answer == H5T_CONV_HANDLED)
        memcpy(target, elements + target_at, path->target->nbytes);
    return answer == H5T_CONV_HANDLED;
}

int
type_file_missing(void)
{
    return FAIL(DATATYPE, BADVALUE, "elements in a file's form cannot be converted without the file");
}

const struct type_file *
job_file(const struct type_file *file)
{
    if (!file)
        (void)type_file_missing();
    return file;
}

int
job_replace(struct job *job, const struct type *type, const uint8_t *element)
{
    if (!element[0] && memcmp(element, element + 1, type->nbytes - 1) == 0)
        return 0;
    TRY(buffer_append(&job->replaced, &type, sizeof type));
    return buffer_append(&job->replaced, element, type->nbytes);
}

static int
job_discard_replaced(struct job *job)
{
    const struct type *type;
    for (size_t at = 0; at < job->replaced.nbytes; at += sizeof type + type->nbytes) {
        memcpy(&type, job->replaced.bytes + at, sizeof type);
        TRY(type_discard_blobs(type, job->context->target_file, job->replaced.bytes + at + sizeof type, 1));
    }
    return 0;
}

int
conversion_run(const struct conversion *conversion, const struct conversion_context *context, const void *source,
               void *target, size_t count)
{
    struct job job = {.context = context};
    int status = count ? path_run_packed(path_of(conversion), &job, source, target, count) : 0;
    if (job.replaced.bytes || job.blob.bytes) {
        if (status == 0)
            status = job_discard_replaced(&job);
        buffer_release(&job.replaced);
        buffer_release(&job.blob);
    }
    return status;
}

int
conversion_run_in_place(const struct conversion *conversion, const struct conversion_context *context, void *elements,
                        void *background, size_t count)
{
    size_t from = conversion->source_nbytes, to = conversion->target_nbytes;
    if (conversion->is_identity || !count)
        return 0;
    if (path_of(conversion)->foreign)
        return foreign_run_in_place(path_of(conversion), context, elements, background, count);
    if (path_of(conversion)->kernel && from == to && !context->on_exception)
        return conversion_run(conversion, context, elements, elements, count);
    size_t limit = MAX(BATCH_NBYTES / MAX(from, to), 1);
    uint8_t small[BATCH_NBYTES];
    AUTO_FREE uint8_t *large = NULL;
    if (from > sizeof small)
        TRY_POINTER(large = memory_allocate(from, 1));
    /*
     * Growing elements are taken from the end, so that no batch overwrites one that is still to come. A batch whose
     * target is clear of its source may be of any size; the others are copied aside.
     */
    for (size_t done = 0, n; done < count; done += n) {
        size_t left = count - done, nclear = (to > from ? left * (to - from) : done * (from - to)) / to;
        n = MIN(conversion->needs_background ? limit : MAX(limit, nclear), left);
        size_t first = to > from ? left - n : done;
        uint8_t *source = (uint8_t *)elements + first * from, *target = (uint8_t *)elements + first * to;
        if (source < target + n * to && target < source + n * from)
            source = memcpy(large ? large : small, source, n * from);
        if (conversion->needs_background && background)
            memmove(target, (uint8_t *)background + first * to, n * to);
        else if (conversion->needs_background)
            memset(target, 0, n * to);
        TRY(conversion_run(conversion, context, source, target, n));
    }
    return 0;
}
