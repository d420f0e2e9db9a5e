/*
 * Paths between variable-length sequences and strings. In a file an element is a count of four bytes and a blob ID,
 * whose address is 0 for a null one. An empty sequence is null; an empty string is not.
 */
#include "type/element.h"
#include "type/path.h"

/* The items of one element, in the form of the source's base type. */
struct items {
    const uint8_t *bytes; /* NULL for a null element */
    size_t count;
};

static inline int
load(const struct type *type, const struct type_file *file, const uint8_t *element, struct buffer *blob,
     struct items *out)
{
    *out = (struct items){0};
    if (type->address_nbytes) {
        const int is_null = sequence_read(type, file, element, blob, &out->count);
        TRY(is_null);
        out->bytes = is_null ? NULL : blob->bytes ? blob->bytes : element;
    } else if (type->is_string) {
        memcpy(&out->bytes, element, sizeof out->bytes);
        out->count = out->bytes ? strlen((const char *)out->bytes) : 0;
    } else {
        hvl_t sequence;
        memcpy(&sequence, element, sizeof sequence);
        if (sequence.len && sequence.p)
            *out = (struct items){sequence.p, sequence.len};
    }
    return 0;
}

/* Converts the items into new memory of that size. */
static inline int
convert_items(const struct path *path, struct job *job, struct items items, void *target, size_t nbytes)
{
    if (!path->inner) {
        memcpy(target, items.bytes, nbytes);
        return 0;
    }
    if (path->inner->conversion.needs_background)
        memset(target, 0, nbytes);
    return items.count ? path_run_packed(path->inner, job, items.bytes, target, items.count) : 0;
}

/* An element with the usual addresses is tested at once. */
static inline bool
is_blank(const uint8_t *element, size_t nbytes)
{
    return nbytes == 16 && !(load_uint(element, 8) | load_uint(element + 8, 8));
}

static inline int
store_in_file(const struct path *path, struct job *job, struct items items, size_t nbytes, uint8_t *element)
{
    const struct type_file *file = job->context->target_file;
    if (UNLIKELY(!file))
        return type_file_missing();
    if (items.count > UINT32_MAX)
        return FAIL(DATATYPE, BADRANGE, "the file format allows a variable-length value %u items", UINT32_MAX);
    if (!is_blank(element, path->target->nbytes)) {
        TRY(job_replace(job, path->target, element));
        memset(element, 0, path->target->nbytes);
    }
    if (!items.bytes)
        return blob_set_null(file, element + 4);
    store_uint(element, 4, items.count);
    if (!path->inner)
        return file->blob_put(file->blobs, items.bytes, nbytes, element + 4);
    AUTO_FREE uint8_t *converted = memory_allocate(nbytes, 1);
    TRY_POINTER(converted);
    TRY(convert_items(path, job, items, converted, nbytes));
    return file->blob_put(file->blobs, converted, nbytes, element + 4);
}

static int
no_memory(size_t nbytes)
{
    return FAIL(RESOURCE, NOSPACE, "no memory for a variable-length value of %zu bytes", nbytes);
}

static inline int
store_in_memory(const struct path *path, struct job *job, struct items items, size_t nbytes, uint8_t *element)
{
    const struct conversion_context *context = job->context;
    bool is_string = path->target->is_string;
    uint8_t *memory = NULL;
    if (items.bytes && (items.count || is_string)) {
        memory = context->allocate ? context->allocate(nbytes + is_string, context->allocate_data)
                                   : malloc(nbytes + is_string);
        if (!memory)
            return no_memory(nbytes);
        bool has_parts = !is_string && path->target->base->has_forms;
        if (has_parts)
            memset(memory, 0, nbytes);
        if (convert_items(path, job, items, memory, nbytes) < 0) {
            if (has_parts)
                type_reclaim(path->target->base, context, memory, items.count);
            sequence_free(context, memory);
            return -1;
        }
        if (is_string)
            memory[nbytes] = '\0';
    }
    if (is_string)
        memcpy(element, &memory, sizeof memory);
    else
        memcpy(element, &(hvl_t){items.count, memory}, sizeof(hvl_t));
    return 0;
}

/* The usual case, in which the items need no conversion and malloc gives the memory, takes half the steps. */
static int
read_strings(const struct type *type, const struct type_file *file, struct buffer *blob, struct batch batch)
{
    BATCH_EACH(batch)
    {
        size_t length;
        const int is_null = sequence_read(type, file, source, blob, &length);
        TRY(is_null);
        char *text = is_null ? NULL : malloc(length + 1);
        if (text) {
            memcpy(text, length ? blob->bytes : source, length);
            text[length] = '\0';
        } else if (!is_null) {
            return no_memory(length);
        }
        memcpy(target, &text, sizeof text);
    }
    return 0;
}

static int
convert_each(const struct path *path, struct job *job, struct buffer *blob, struct batch batch)
{
    size_t item_nbytes = sequence_item_nbytes(path->target);
    BATCH_EACH(batch)
    {
        struct items items;
        ptrdiff_t nbytes;
        TRY(load(path->source, job->context->source_file, source, blob, &items));
        if (multiply_overflows(items.count, item_nbytes, &nbytes))
            return FAIL(DATATYPE, OVERFLOW, "the size of a variable-length value overflows");
        TRY(path->target->address_nbytes ? store_in_file(path, job, items, (size_t)nbytes, target)
                                         : store_in_memory(path, job, items, (size_t)nbytes, target));
    }
    return 0;
}

static int
run_sequence(const struct path *path, struct job *job, struct batch batch)
{
    /* Taken from the job while in use, since sequences within these need one of their own. */
    AUTO(buffer) blob = buffer_take(&job->blob);
    const struct type *from = path->source, *to = path->target;
    if (from->is_string && from->address_nbytes && to->is_string && !to->address_nbytes && !job->context->allocate)
        TRY(read_strings(from, job->context->source_file, &blob, batch));
    else
        TRY(convert_each(path, job, &blob, batch));
    buffer_release(&job->blob);
    job->blob = buffer_take(&blob);
    return 0;
}

int
plan_sequence(struct path *path)
{
    const struct type *source = path->source, *target = path->target;
    path->run = run_sequence;
    path->conversion.is_pure = false;
    path->conversion.needs_background = target->address_nbytes != 0;
    if (source->is_string && target->is_string)
        return source->cset == target->cset || source->address_nbytes || target->address_nbytes ? 0 : NO_PATH;
    if (sequence_item_nbytes(source) != source->base->nbytes || sequence_item_nbytes(target) != target->base->nbytes)
        return NO_PATH;
    int status = conversion_path_find(source->base, target->base, &path->inner);
    if (status == 0 && path->inner->conversion.is_identity)
        path_drop(TAKE(path->inner));
    return status;
}
