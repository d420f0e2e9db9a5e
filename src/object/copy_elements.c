/*
 * Copying elements that hold blobs or references, by way of their form in memory.
 *
 * A reference is redirected to its object's copy if the options ask for that. Otherwise it is kept within one file,
 * and in another made null. An old object reference inside a larger element, which stock leaves pointing at whatever
 * comes to lie at its address, dangles instead.
 */
#include "base/shortage.h"
#include "object/copy.h"
#include "object/file.h"
#include "object/reference.h"
#include "object/token.h"
#include "type/element.h"
#include "type/reference.h"

enum {
    DANGLING_ADDRESS = 1 /* inside the superblock's signature, where no object can ever be */
};

struct translation {
    struct copy *copy;
    struct file *source, *target;
    bool is_nested; /* the references are parts of larger elements */
};

bool
copy_must_translate(const struct type *type)
{
    return type->has_forms;
}

/*
 * A nested reference that leads to no object still does. Dimension scales keep such ones after a deletion, and they
 * must not make a file impossible to copy.
 */
static int
redirect_address(const struct translation *translation, haddr_t *addr)
{
    size_t depth = error_depth();
    if (!translation->is_nested || object_kind_at(translation->source, *addr))
        return copy_referent(translation->copy, translation->source, *addr, addr);
    *addr = DANGLING_ADDRESS;
    return error_forgive(depth);
}

static int
redirect_object(const struct translation *translation, uint8_t *bytes)
{
    haddr_t addr = load_address(bytes, MIN(file_container(translation->source)->encoding.address_nbytes, 8));
    if (addr && addr != HADDR_UNDEF)
        TRY(redirect_address(translation, &addr));
    store_uint(bytes, sizeof(hobj_ref_t), addr);
    return 0;
}

static int
redirect_region(const struct translation *translation, uint8_t *bytes)
{
    static const hdset_reg_ref_t null_reference;
    if (memcmp(bytes, &null_reference, sizeof null_reference) == 0)
        return 0;
    struct container *target = file_container(translation->target);
    haddr_t addr;
    struct cursor selection;
    TRY(old_reference_view(translation->source, bytes, &addr, &selection));
    GROWING_ENCODER(blob, target->encoding);
    encoder_address(&blob, addr);
    encoder_bytes(&blob, selection.at, cursor_left(&selection));
    TRY(encoder_check(&blob));
    TRY(redirect_address(translation, &addr));
    store_address(blob.bytes, target->encoding.address_nbytes, addr);
    return old_reference_store_region(translation->target, &blob, bytes);
}

static int
redirect(const struct translation *translation, struct reference *reference)
{
    struct encoding encoding = file_container(translation->target)->encoding;
    haddr_t addr = token_address(file_container(translation->source)->encoding, &reference->token);
    TRY(redirect_address(translation, &addr));
    reference->token = token_from_address(encoding, addr);
    reference->token_nbytes = MIN(encoding.address_nbytes, sizeof reference->token);
    hid_t file_id;
    TRY(file_id = object_hooks.file_id(translation->target));
    int status = reference_set_location(reference, file_id);
    return id_release(file_id, ID_LIBRARY) < 0 ? -1 : status;
}

static int
translate_part(void *data, const struct type *part, uint8_t *bytes)
{
    const struct translation *translation = data;
    bool expands = copy_expands_references(translation->copy);
    if (part->class == H5T_VLEN) {
        if (part->is_string)
            return 0;
        hvl_t sequence;
        memcpy(&sequence, bytes, sizeof sequence);
        return type_visit_parts(part->base, sequence.p, sequence.len, translate_part, data);
    }
    if (part->reference_kind == H5R_OBJECT2) {
        struct reference reference;
        memcpy(&reference, bytes, sizeof reference);
        if (reference_is_null(&reference) || reference.file_name)
            return 0;
        int status = expands ? redirect(translation, &reference) : reference_clear(&reference);
        memcpy(bytes, &reference, sizeof reference);
        return status;
    }
    if (expands)
        return part->reference_kind == H5R_OBJECT1 ? redirect_object(translation, bytes)
                                                   : redirect_region(translation, bytes);
    const bool dangles =
        translation->is_nested && part->reference_kind == H5R_OBJECT1 && load_uint(bytes, sizeof(hobj_ref_t));
    memset(bytes, 0, part->nbytes);
    if (dangles)
        store_uint(bytes, sizeof(hobj_ref_t), DANGLING_ADDRESS);
    return 0;
}

static int
convert(const struct type *from, const struct type *to, const struct conversion_context *context, const void *source,
        void *target, size_t count)
{
    struct conversion *conversion;
    TRY_POINTER(conversion = conversion_find(from, to));
    int status = conversion_run(conversion, context, source, target, count);
    conversion_drop(conversion);
    return status;
}

int
copy_elements(struct copy *copy, struct file *source, const struct type *source_type, const void *elements,
              const struct type *target_type, void *out, size_t count)
{
    struct translation translation = {copy, source, copy_target(copy), source_type->class != H5T_REFERENCE};
    AUTO_TYPE struct type *type = type_in_memory(source_type);
    TRY_POINTER(type);
    AUTO_FREE void *values = memory_zeroed(count, type->nbytes);
    TRY_POINTER(values);
    memset(out, 0, count * target_type->nbytes);
    struct conversion_context reading = {.source_file = &source->shared->objects.type_file};
    struct conversion_context writing = {.target_file = &translation.target->shared->objects.type_file};
    int status = convert(source_type, type, &reading, elements, values, count);
    if (status == 0 && type_contains(type, H5T_REFERENCE) &&
        (copy_expands_references(copy) || source->shared != translation.target->shared))
        status = type_visit_parts(type, values, count, translate_part, &translation);
    if (status == 0)
        status = convert(type, target_type, &writing, values, out, count);
    return type_reclaim(type, &reading, values, count) < 0 ? -1 : status;
}
