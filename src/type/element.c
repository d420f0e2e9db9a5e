#include "type/element.h"

#include "type/path.h"
#include "type/reference.h"

int
type_visit_parts(const struct type *type, void *elements, size_t count,
                 int (*visit)(void *data, const struct type *part, uint8_t *bytes), void *data)
{
    if (!type->has_forms)
        return 0;
    if (type->class == H5T_ARRAY)
        return type_visit_parts(type->base, elements, count * type->nelements, visit, data);
    for (uint8_t *element = elements; count--; element += type->nbytes) {
        if (type->class != H5T_COMPOUND)
            TRY(visit(data, type, element));
        VECTOR_EACH (member, &type->members)
            TRY(type_visit_parts(member->type, element + member->offset, 1, visit, data));
    }
    return 0;
}

void
sequence_free(const struct conversion_context *context, void *memory)
{
    if (memory && context->free)
        context->free(memory, context->free_data);
    else
        free(memory);
}

static int
reclaim_part(void *context, const struct type *part, uint8_t *bytes)
{
    int status = 0;
    if (part->class == H5T_REFERENCE) {
        struct reference reference;
        if (part->reference_kind != H5R_OBJECT2)
            return 0;
        memcpy(&reference, bytes, sizeof reference);
        status = reference_clear(&reference);
    } else if (part->is_string) {
        char *text;
        memcpy(&text, bytes, sizeof text);
        sequence_free(context, text);
    } else {
        hvl_t sequence;
        memcpy(&sequence, bytes, sizeof sequence);
        if (!sequence.len || !sequence.p)
            return 0;
        status = type_reclaim(part->base, context, sequence.p, sequence.len);
        sequence_free(context, sequence.p);
    }
    memset(bytes, 0, part->nbytes);
    return status;
}

int
type_reclaim(const struct type *type, const struct conversion_context *context, void *elements, size_t count)
{
    return type_visit_parts(type, elements, count, reclaim_part, (void *)context);
}

/* An old region's blob may be shared by copies of the reference, so it stays. */
static int
discard_part(void *data, const struct type *part, uint8_t *bytes)
{
    const struct type_file *file = data;
    if (part->class == H5T_REFERENCE)
        return part->reference_kind == H5R_OBJECT2 && reference_has_blob(bytes)
                   ? file->blob_discard(file->blobs, bytes + REFERENCE_BLOB_ID_OFFSET)
                   : 0;
    const int is_null = sequence_is_null(part, file, bytes);
    if (is_null)
        return MIN(is_null, 0);
    if (part->base->has_blobs && !part->is_string) {
        AUTO(buffer) items = {0};
        size_t count;
        TRY(sequence_read(part, file, bytes, &items, &count));
        TRY(type_discard_blobs(part->base, file, items.bytes, count));
    }
    return file->blob_discard(file->blobs, bytes + 4);
}

int
type_discard_blobs(const struct type *type, const struct type_file *file, void *elements, size_t count)
{
    return file->blob_discard ? type_visit_parts(type, elements, count, discard_part, (void *)file) : 0;
}
