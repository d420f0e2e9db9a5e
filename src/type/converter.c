#include "type/converter.h"

#include "base/map.h"
#include "type/handle.h"
#include "type/numbers.h"
#include "type/path.h"

enum {
    NAME_NBYTES = 32,
    FOREIGN_BATCH_NBYTES = 1 << 20
};

struct converter {
    char name[NAME_NBYTES];
    bool is_hard;
    struct type *source, *target; /* only their classes count for a soft converter */
    H5T_conv_t function;
    uint64_t serial;
};

struct foreign_path {
    H5T_conv_t function; /* NULL once it has been told to free its data */
    H5T_cdata_t data;
    uint64_t serial; /* of its converter */
    struct path *next;
};

static VECTOR(struct converter) converters;
/* Lists, by the hash of their types, of the paths that converters have accepted. They stay until those go. */
static struct map accepted;
static bool without_compiled;
static _Thread_local const struct conversion_context *running;

int
lent_types_init(struct lent_types *ids, const struct path *path)
{
    TRY(ids->source = type_lend(path->source));
    TRY(ids->target = type_lend(path->target));
    return 0;
}

void
lent_types_release(struct lent_types *ids)
{
    if (id_entry(ids->source))
        id_release(ids->source, ID_LIBRARY);
    if (id_entry(ids->target))
        id_release(ids->target, ID_LIBRARY);
}

static int
foreign_call(const struct path *path, H5T_cmd_t command, size_t count, void *elements, void *background, hid_t dxpl_id)
{
    struct foreign_path *foreign = path->foreign;
    if (!foreign->function)
        return FAIL(DATATYPE, CANTCONVERT, "the converter has been unregistered");
    AUTO(lent_types) ids = {0};
    TRY(lent_types_init(&ids, path));
    foreign->data.command = command;
    return foreign->function(ids.source, ids.target, &foreign->data, count, 0, 0, elements, background,
                             dxpl_id ? dxpl_id : H5P_LST_DATASET_XFER_ID_g);
}

int
foreign_run_in_place(const struct path *path, const struct conversion_context *context, void *elements,
                     void *background, size_t count)
{
    AUTO_FREE void *zeros = NULL;
    if (!background && path->foreign->data.need_bkg != H5T_BKG_NO)
        TRY_POINTER(background = zeros = memory_zeroed(count, path->target->nbytes));
    const struct conversion_context *outer = running;
    running = context;
    int status = foreign_call(path, H5T_CONV_CONV, count, elements, background, context->dxpl_id);
    running = outer;
    return status < 0 ? FAIL(DATATYPE, CANTCONVERT, "the program's datatype converter failed") : 0;
}

static int
run_foreign(const struct path *path, struct job *job, struct batch batch)
{
    size_t from = path->source->nbytes, to = path->target->nbytes;
    size_t limit = MIN(batch.count, MAX(FOREIGN_BATCH_NBYTES / MAX(from, to), 1));
    AUTO_FREE uint8_t *elements = memory_zeroed(limit, MAX(from, to));
    AUTO_FREE uint8_t *background = NULL;
    TRY_POINTER(elements);
    if (path->conversion.needs_background)
        TRY_POINTER(background = memory_allocate(limit, to));
    for (size_t first = 0; first < batch.count; first += limit) {
        struct batch part = batch_slice(batch, first, limit);
        batch_copy((struct batch){part.source, elements, part.source_stride, from, part.count}, from);
        if (background)
            batch_copy((struct batch){part.target, background, part.target_stride, to, part.count}, to);
        TRY(foreign_run_in_place(path, job->context, elements, background, part.count));
        batch_copy((struct batch){elements, part.target, to, part.target_stride, part.count}, to);
    }
    return 0;
}

bool
converter_is_compiled(const struct type *source, const struct type *target)
{
    return !without_compiled && source->bits.order == H5T_ORDER_HOST && target->bits.order == H5T_ORDER_HOST &&
           number_of(source) != NUMBER_NONE && number_of(target) != NUMBER_NONE;
}

static bool
covers(const struct converter *converter, const struct type *registered, const struct type *type)
{
    if (!converter->is_hard || registered->class != type->class)
        return registered->class == type->class;
    AUTO_TYPE struct type *in_memory = type_in_memory(type);
    return in_memory && type_equivalent(registered, in_memory);
}

/* Offers the path to one converter, of which a copy is passed because its code may register others. */
static int
offer(struct converter converter, struct path **place)
{
    struct path *path = *place;
    uint64_t key = type_hash(path->source) << 32 ^ type_hash(path->target);
    for (struct path *known = map_get(&accepted, key); known; known = known->foreign->next)
        if (known->foreign->serial == converter.serial && type_equal(known->source, path->source) &&
            type_equal(known->target, path->target)) {
            path_drop(path);
            (*place = known)->references++;
            return 0;
        }
    TRY_POINTER(path->foreign = memory_zeroed(1, sizeof *path->foreign));
    path->foreign->function = converter.function;
    path->foreign->serial = converter.serial;
    size_t depth = error_depth();
    if (foreign_call(path, H5T_CONV_INIT, 0, NULL, NULL, 0) < 0) {
        error_rewind(MIN(depth, error_depth()));
        free(TAKE(path->foreign));
        return NO_PATH;
    }
    path->foreign->next = map_get(&accepted, key);
    TRY(map_put(&accepted, key, path));
    path->references++;
    path->run = run_foreign;
    path->is_hard = converter.is_hard;
    path->conversion.is_pure = false;
    path->conversion.needs_background = path->foreign->data.need_bkg == H5T_BKG_YES;
    return 0;
}

static int
offer_to_each(bool is_hard, struct path **path)
{
    int status = NO_PATH;
    for (size_t i = converters.count; status == NO_PATH && i-- > 0;) {
        const struct converter *converter = i < converters.count ? &converters.items[i] : NULL;
        if (converter && converter->is_hard == is_hard && covers(converter, converter->source, (*path)->source) &&
            covers(converter, converter->target, (*path)->target))
            status = offer(*converter, path);
    }
    return status;
}

int
plan_foreign(struct path **path)
{
    int status = offer_to_each(true, path);
    if (status != NO_PATH || !converters.count || converter_is_compiled((*path)->source, (*path)->target))
        return status;
    return offer_to_each(false, path);
}

/* Unlinks one of a converter's paths, or returns NULL. The search resumes at *slot. */
static struct path *
take_accepted(uint64_t serial, size_t *slot)
{
    for (; *slot < accepted.capacity; ++*slot) {
        struct map_slot *entry = &accepted.slots[*slot];
        struct path *before = NULL, *path = entry->value;
        for (; path && path->foreign->serial != serial; path = path->foreign->next)
            before = path;
        if (!path)
            continue;
        if (before)
            before->foreign->next = path->foreign->next;
        else if (path->foreign->next)
            entry->value = path->foreign->next;
        else
            map_remove(&accepted, entry->key);
        return path;
    }
    return NULL;
}

static void
converter_remove(size_t index)
{
    struct converter converter = converters.items[index];
    memmove(converters.items + index, converters.items + index + 1, (--converters.count - index) * sizeof converter);
    path_forget_all();
    size_t slot = 0, depth = error_depth();
    for (struct path *path; (path = take_accepted(converter.serial, &slot));) {
        foreign_call(path, H5T_CONV_FREE, 0, NULL, NULL, 0);
        path->foreign->function = NULL;
        path_drop(path);
    }
    error_rewind(MIN(depth, error_depth()));
    type_drop(converter.source);
    type_drop(converter.target);
}

static void
remove_matching(H5T_pers_t kind, const char *name, const struct type *source, const struct type *target,
                H5T_conv_t function)
{
    for (size_t i = converters.count; i-- > 0;) {
        const struct converter *converter = i < converters.count ? &converters.items[i] : NULL;
        if (converter && (kind == H5T_PERS_DONTCARE || converter->is_hard == (kind == H5T_PERS_HARD)) &&
            (!name || !*name || strncmp(name, converter->name, NAME_NBYTES - 1) == 0) &&
            (!source || covers(converter, converter->source, source)) &&
            (!target || covers(converter, converter->target, target)) && (!function || function == converter->function))
            converter_remove(i);
    }
}

void
converter_unregister(H5T_pers_t kind, const char *name, const struct type *source, const struct type *target,
                     H5T_conv_t function)
{
    remove_matching(kind, name, source, target, function);
    if (kind != H5T_PERS_SOFT && (!name || !*name) && !source && !target && !function) {
        without_compiled = true;
        path_forget_all();
    }
}

int
converter_register(bool is_hard, const char *name, const struct type *source, const struct type *target,
                   H5T_conv_t function)
{
    static uint64_t last_serial;
    if (is_hard)
        remove_matching(H5T_PERS_HARD, NULL, source, target, NULL);
    TRY(VECTOR_RESERVE(&converters, converters.count + 1));
    struct converter *converter = &converters.items[converters.count++];
    *converter = (struct converter){"", is_hard, type_retain(source), type_retain(target), function, ++last_serial};
    string_copy_out(name, converter->name, sizeof converter->name);
    path_forget_all();
    if (!is_hard || type_equal(source, target))
        return 0;
    /* A hard converter has to accept its own types, and hears of them at once. */
    struct path *path = NULL;
    bool is_accepted = conversion_path_find(source, target, &path) == 0 && path->foreign && path->is_hard;
    path_drop(path);
    if (is_accepted)
        return 0;
    remove_matching(H5T_PERS_HARD, NULL, source, target, function);
    return FAIL(DATATYPE, CANTINIT, "the converter '%s' refuses the datatypes that it is registered for", name);
}

void
converters_shutdown(void)
{
    remove_matching(H5T_PERS_DONTCARE, NULL, NULL, NULL, NULL);
    path_forget_all();
    free(converters.items);
    memset(&converters, 0, sizeof converters);
    map_release(&accepted);
    without_compiled = false;
}

H5T_conv_t
conversion_foreign_function(const struct conversion *conversion, H5T_cdata_t **data)
{
    struct foreign_path *foreign = path_of(conversion)->foreign;
    if (!foreign)
        return NULL;
    *data = &foreign->data;
    return foreign->function;
}

bool
conversion_is_hard(const struct conversion *conversion)
{
    return path_of(conversion)->is_hard;
}

const struct conversion_context *
converter_context(void)
{
    return running;
}
