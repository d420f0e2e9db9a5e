/* Format specification IV.A.2.e, f, h and l. */
#include "format/dataset_messages.h"

#include "format/local_heap.h"

enum {
    FILL_IS_UNDEFINED = 0x10,
    FILL_HAS_VALUE = 0x20
};

int
fill_encode_old(const struct fill *fill, struct encoder *out)
{
    size_t nbytes = fill->state == H5D_FILL_VALUE_USER_DEFINED ? fill->type->nbytes : 0;
    encoder_u32(out, nbytes);
    encoder_bytes(out, fill->value, nbytes);
    return encoder_check(out);
}

int
fill_encode(const struct fill *fill, struct encoder *out)
{
    bool is_undefined = fill->state == H5D_FILL_VALUE_UNDEFINED, has_value = fill->state == H5D_FILL_VALUE_USER_DEFINED;
    if (out->encoding.oldest >= H5F_LIBVER_V18) {
        encoder_u8(out, 3);
        encoder_u8(out, fill->allocation_time | fill->fill_time << 2 | (is_undefined ? FILL_IS_UNDEFINED : 0) |
                            (has_value ? FILL_HAS_VALUE : 0));
        return has_value ? fill_encode_old(fill, out) : encoder_check(out);
    }
    encoder_u8(out, 2);
    encoder_u8(out, fill->allocation_time);
    encoder_u8(out, fill->fill_time);
    encoder_u8(out, !is_undefined);
    return is_undefined ? encoder_check(out) : fill_encode_old(fill, out);
}

/* Without a value, the state is left as it is. */
int
fill_decode_old(struct cursor *in, const struct type *type, struct fill *out)
{
    int32_t nbytes = (int32_t)cursor_u32(in);
    if (nbytes < 0)
        out->state = H5D_FILL_VALUE_UNDEFINED;
    const uint8_t *value = cursor_bytes(in, MAX(nbytes, 0));
    TRY(cursor_check(in));
    if (nbytes <= 0)
        return 0;
    if ((size_t)nbytes != type->nbytes)
        return FAIL(OHDR, BADVALUE, "inconsistent fill value size: %d bytes for elements of %zu", nbytes, type->nbytes);
    TRY_POINTER(out->value = memory_duplicate(value, type->nbytes));
    out->type = type_retain(type);
    out->state = H5D_FILL_VALUE_USER_DEFINED;
    return 0;
}

int
fill_decode(struct cursor *in, const struct type *type, struct fill *out)
{
    unsigned version = cursor_u8(in), flags;
    if (version < 1 || version > 3)
        return FAIL(OHDR, VERSION, "fill value message has version %u", version);
    if (version == 3) {
        flags = cursor_u8(in);
        out->allocation_time = flags & 3;
        out->fill_time = flags >> 2 & 3;
    } else {
        out->allocation_time = cursor_u8(in);
        out->fill_time = cursor_u8(in);
        flags = cursor_u8(in) ? FILL_HAS_VALUE : FILL_IS_UNDEFINED;
    }
    TRY(cursor_check(in));
    if (flags >> 6 || out->allocation_time > H5D_ALLOC_TIME_INCR || out->fill_time > H5D_FILL_TIME_IFSET)
        return FAIL(OHDR, BADVALUE, "fill value message version %u has unknown flags or times", version);
    out->state = flags & FILL_IS_UNDEFINED ? H5D_FILL_VALUE_UNDEFINED : H5D_FILL_VALUE_DEFAULT;
    return flags & FILL_HAS_VALUE ? fill_decode_old(in, type, out) : 0;
}

static bool
step_has_name_field(unsigned version, H5Z_filter_t id)
{
    return version == 1 || id >= H5Z_FILTER_RESERVED;
}

int
pipeline_encode(const struct pipeline *pipeline, struct encoder *out)
{
    unsigned version = out->encoding.oldest >= H5F_LIBVER_V18 ? 2 : 1;
    encoder_u8(out, version);
    encoder_u8(out, pipeline->count);
    encoder_zeros(out, version == 1 ? 6 : 0);
    for (const struct filter_step *step = pipeline->steps; step < pipeline->steps + pipeline->count; step++) {
        size_t name_nbytes = step->name && step_has_name_field(version, step->id) ? strlen(step->name) + 1 : 0;
        size_t field_nbytes = version == 1 ? round_up(name_nbytes, 8) : name_nbytes;
        if (field_nbytes > UINT16_MAX || step->nvalues > UINT16_MAX)
            return FAIL(PLINE, CANTENCODE, "filter %d has too long a name or too many values", step->id);
        encoder_u16(out, step->id);
        if (step_has_name_field(version, step->id))
            encoder_u16(out, field_nbytes);
        encoder_u16(out, step->flags);
        encoder_u16(out, step->nvalues);
        encoder_bytes(out, step->name, name_nbytes);
        encoder_zeros(out, field_nbytes - name_nbytes);
        for (size_t i = 0; i < step->nvalues; i++)
            encoder_u32(out, step->values[i]);
        encoder_zeros(out, version == 1 && step->nvalues % 2 ? 4 : 0);
    }
    return encoder_check(out);
}

static int
decode_step(struct cursor *in, unsigned version, struct pipeline *out)
{
    H5Z_filter_t id = cursor_u16(in);
    size_t name_nbytes = step_has_name_field(version, id) ? cursor_u16(in) : 0;
    unsigned flags = cursor_u16(in);
    size_t nvalues = cursor_u16(in);
    const char *stored_name = (const char *)cursor_bytes(in, name_nbytes);
    struct cursor stored_values = cursor_slice(in, 4 * nvalues);
    cursor_skip(in, version == 1 && nvalues % 2 ? 4 : 0);
    TRY(cursor_check(in));
    AUTO_FREE char *name = NULL;
    if (name_nbytes)
        TRY_POINTER(name = string_duplicate_n(stored_name, name_nbytes));
    AUTO_FREE unsigned *values = memory_allocate(nvalues, sizeof *values);
    TRY_POINTER(values);
    for (size_t i = 0; i < nvalues; i++)
        values[i] = cursor_u32(&stored_values);
    return pipeline_append(out, id, flags, name, nvalues, values);
}

int
pipeline_decode(struct cursor *in, struct pipeline *out)
{
    *out = (struct pipeline){0};
    unsigned version = cursor_u8(in);
    unsigned count = cursor_u8(in);
    if (version < 1 || version > 2)
        return FAIL(PLINE, VERSION, "filter pipeline message has version %u", version);
    cursor_skip(in, version == 1 ? 6 : 0);
    for (unsigned i = 0; i < count; i++)
        TRY(decode_step(in, version, out));
    return cursor_check(in);
}

int
external_files_encode(struct container *container, const struct external_files *files, struct encoder *out,
                      haddr_t *heap_addr)
{
    size_t heap_nbytes = 8, length_nbytes = out->encoding.length_nbytes;
    for (const struct external_file *file = files->files; file < files->files + files->count; file++) {
        heap_nbytes += round_up(strlen(file->name) + 1, 8);
        if (nbytes_to_hold((uint64_t)file->offset | (file->nbytes == H5F_UNLIMITED ? 0 : file->nbytes)) > length_nbytes)
            return FAIL(EFL, OVERFLOW, "the range of \"%s\" does not fit the file's lengths", file->name);
    }
    struct local_heap *heap = local_heap_create(container, heap_nbytes, heap_addr);
    TRY_POINTER(heap);
    encoder_u32(out, 1);
    encoder_u16(out, files->count);
    encoder_u16(out, files->count);
    encoder_address(out, *heap_addr);
    for (const struct external_file *file = files->files; file < files->files + files->count; file++) {
        hsize_t name_offset;
        TRY(local_heap_insert(heap, file->name, strlen(file->name), &name_offset));
        encoder_length(out, name_offset);
        encoder_length(out, (uint64_t)file->offset);
        encoder_length(out, file->nbytes);
    }
    return encoder_check(out);
}

int
external_files_decode(struct container *container, struct cursor *in, struct external_files *out, haddr_t *heap_addr)
{
    unsigned version = cursor_u8(in);
    cursor_skip(in, 5);
    unsigned count = cursor_u16(in);
    *heap_addr = cursor_address(in);
    TRY(cursor_check(in));
    if (version != 1)
        return FAIL(OHDR, VERSION, "external files message has version %u", version);
    if (!cursor_holds(in, count, 3 * in->length_nbytes))
        return FAIL(OHDR, BADVALUE, "%u external files do not fit their message", count);
    struct local_heap *heap = local_heap_load(container, *heap_addr);
    TRY_POINTER(heap);
    TRY_POINTER(out->files = memory_zeroed(count, sizeof *out->files));
    for (; out->count < count; out->count++) {
        struct external_file *file = &out->files[out->count];
        const char *name = local_heap_string(heap, cursor_length(in));
        TRY_POINTER(name && (file->name = string_duplicate(name)));
        file->offset = (int64_t)cursor_length(in);
        /* All ones, in any width, is unlimited. */
        file->nbytes = load_address(cursor_bytes(in, in->length_nbytes), in->length_nbytes);
    }
    return 0;
}
