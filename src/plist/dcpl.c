/* The kinds of property that dataset creation lists need. */
#include "plist/dcpl.h"

#include "plist/property.h"
#include "space/codec.h"
#include "space/selection.h"
#include "type/bundle.h"
#include "type/element.h"

enum {
    ENCODED_FILTER_NAME_NBYTES = 12
};

static int
filters_copy(const void *value, void *out)
{
    return pipeline_copy(value, out);
}

static void
filters_release(void *value)
{
    pipeline_release(value);
    *(struct pipeline *)value = (struct pipeline){0};
}

/* Names are left out: they only repeat what the numbers say, and the encoding shortens them. */
static bool
filters_equal(const void *left, const void *right)
{
    const struct pipeline *a = left, *b = right;
    for (size_t i = 0; a->count == b->count && i < a->count; i++) {
        const struct filter_step *x = &a->steps[i], *y = &b->steps[i];
        if (x->id != y->id || x->flags != y->flags || x->nvalues != y->nvalues ||
            (x->nvalues && memcmp(x->values, y->values, x->nvalues * sizeof *x->values) != 0))
            return false;
    }
    return a->count == b->count;
}

static int
filters_encode(const void *value, struct encoder *out)
{
    const struct pipeline *pipeline = value;
    encoder_u8(out, sizeof(unsigned));
    encoder_varying(out, pipeline->count);
    for (size_t i = 0; i < pipeline->count; i++) {
        const struct filter_step *step = &pipeline->steps[i];
        encoder_u32(out, (uint32_t)step->id);
        encoder_u32(out, step->flags);
        encoder_u8(out, step->name != NULL);
        if (step->name) {
            size_t length = strnlen(step->name, ENCODED_FILTER_NAME_NBYTES - 1);
            encoder_bytes(out, step->name, length);
            encoder_zeros(out, ENCODED_FILTER_NAME_NBYTES - length);
        }
        encoder_varying(out, step->nvalues);
        for (size_t k = 0; k < step->nvalues; k++)
            encoder_u32(out, step->values[k]);
    }
    return 0;
}

static int
filter_decode(struct cursor *in, struct pipeline *pipeline)
{
    uint32_t id = cursor_u32(in);
    uint32_t flags = cursor_u32(in);
    char name[ENCODED_FILTER_NAME_NBYTES + 1] = "";
    const uint8_t *stored_name = cursor_u8(in) ? cursor_bytes(in, ENCODED_FILTER_NAME_NBYTES) : NULL;
    if (stored_name)
        memcpy(name, stored_name, ENCODED_FILTER_NAME_NBYTES);
    uint64_t nvalues = cursor_varying(in);
    TRY(cursor_check(in));
    if (id > H5Z_FILTER_MAX || nvalues > UINT16_MAX || !cursor_holds(in, nvalues, 4))
        return encoded_list_is_damaged("filter");
    AUTO_FREE unsigned *values = memory_allocate(nvalues, sizeof *values);
    TRY_POINTER(values);
    for (size_t k = 0; k < nvalues; k++)
        values[k] = cursor_u32(in);
    return pipeline_append(pipeline, (H5Z_filter_t)id, flags, stored_name ? name : NULL, nvalues, values);
}

static int
filters_decode(struct cursor *in, void *value)
{
    TRY(cursor_expect_size(in, sizeof(unsigned)));
    for (uint64_t count = cursor_varying(in); count; count--)
        TRY(filter_decode(in, value));
    return 0;
}

const struct property_kind kind_pipeline = {.copy = filters_copy,
                                            .release = filters_release,
                                            .equal = filters_equal,
                                            .encode = filters_encode,
                                            .decode = filters_decode};

void
dcpl_set_layout(struct dcpl *dcpl, H5D_layout_t class)
{
    kind_layout.release(&dcpl->layout);
    dcpl->layout = (struct layout_settings){.class = class};
    if (!dcpl->fill.allocation_time_is_chosen)
        dcpl->fill.allocation_time = layout_default_allocation_time(class);
}

int
chunk_dims_check(unsigned rank, const hsize_t *dims)
{
    uint64_t nelements = 1;
    for (unsigned i = 0; i < rank; i++) {
        if (!dims[i])
            return FAIL(ARGS, BADRANGE, "all chunk dimensions must be positive");
        if (dims[i] > UINT32_MAX)
            return FAIL(ARGS, BADRANGE, "all chunk dimensions must be less than 2^32");
        nelements *= dims[i];
        if (nelements > UINT32_MAX)
            return FAIL(ARGS, BADRANGE, "number of elements in chunk must be < 4GB");
    }
    return 0;
}

static int
layout_copy(const void *value, void *out)
{
    const struct layout_settings *layout = value;
    struct layout_settings *copy = out;
    *copy = *layout;
    return virtual_mappings_copy(&layout->mappings, &copy->mappings);
}

static void
layout_settings_release(void *value)
{
    virtual_mappings_release(&((struct layout_settings *)value)->mappings);
}

static bool
spaces_equal(const struct space *a, const struct space *b)
{
    return extent_equal(a, b) && selection_equal(a, b);
}

static bool
layout_equal(const void *left, const void *right)
{
    const struct layout_settings *a = left, *b = right;
    if (a->class != b->class || a->rank != b->rank || a->chunk_options != b->chunk_options ||
        a->mappings.count != b->mappings.count ||
        memcmp(a->chunk_dims, b->chunk_dims, a->rank * sizeof *a->chunk_dims) != 0)
        return false;
    for (size_t i = 0; i < a->mappings.count; i++) {
        const struct virtual_mapping *x = &a->mappings.items[i], *y = &b->mappings.items[i];
        if (strcmp(x->file_name, y->file_name) != 0 || strcmp(x->dataset_name, y->dataset_name) != 0 ||
            !spaces_equal(x->virtual_space, y->virtual_space) || !spaces_equal(x->source_space, y->source_space))
            return false;
    }
    return true;
}

static int
layout_settings_encode(const void *value, struct encoder *out)
{
    const struct layout_settings *layout = value;
    encoder_u8(out, layout->class);
    if (layout->class == H5D_CHUNKED) {
        encoder_u8(out, layout->rank);
        for (unsigned i = 0; i < layout->rank; i++)
            encoder_u32(out, layout->chunk_dims[i]);
    } else if (layout->class == H5D_VIRTUAL) {
        encoder_u64(out, layout->mappings.count);
        VECTOR_EACH (mapping, &layout->mappings) {
            encoder_string(out, mapping->file_name);
            encoder_string(out, mapping->dataset_name);
            TRY(space_encode(mapping->source_space, out));
            TRY(space_encode(mapping->virtual_space, out));
        }
    }
    return 0;
}

static struct space *
decode_space(struct cursor *in)
{
    LOCAL_SPACE(space);
    return space_decode(in, &space) < 0 ? NULL : space_copy(&space);
}

static int
mapping_decode(struct cursor *in, struct virtual_mappings *mappings)
{
    const char *file_name = cursor_string(in);
    const char *dataset_name = cursor_string(in);
    struct space *source = decode_space(in);
    TRY_POINTER(source);
    /* A mapping that came from a file has an empty extent for its source. */
    TRY(virtual_mappings_append(mappings, file_name, dataset_name, decode_space(in), source,
                                source->rank && source->nelements));
    return virtual_mapping_check(&mappings->items[mappings->count - 1]);
}

static int
layout_settings_decode(struct cursor *in, void *value)
{
    struct layout_settings *layout = value;
    *layout = (struct layout_settings){.class = cursor_u8(in)};
    if (layout->class >= H5D_NLAYOUTS)
        return encoded_list_is_damaged("layout");
    if (layout->class == H5D_CHUNKED) {
        layout->rank = cursor_u8(in);
        if (layout->rank > H5S_MAX_RANK)
            return encoded_list_is_damaged("chunk rank");
        for (unsigned i = 0; i < layout->rank; i++)
            layout->chunk_dims[i] = cursor_u32(in);
        return chunk_dims_check(layout->rank, layout->chunk_dims);
    }
    for (uint64_t count = layout->class == H5D_VIRTUAL ? cursor_u64(in) : 0; count; count--)
        TRY(mapping_decode(in, &layout->mappings));
    return 0;
}

const struct property_kind kind_layout = {.copy = layout_copy,
                                          .release = layout_settings_release,
                                          .equal = layout_equal,
                                          .encode = layout_settings_encode,
                                          .decode = layout_settings_decode};

static int
fill_value_copy(const void *value, void *out)
{
    return fill_copy(value, out);
}

static void
fill_value_release(void *value)
{
    fill_release(value);
}

/* A value that points to memory equals its copy, which points elsewhere. */
static bool
values_equal(const struct type *type, const uint8_t *a, const uint8_t *b)
{
    if (!type->has_forms || type->address_nbytes)
        return memcmp(a, b, type->nbytes) == 0;
    const struct type *base = type->base;
    size_t count = type->nelements;
    if (type->class == H5T_COMPOUND) {
        VECTOR_EACH (member, &type->members)
            if (!values_equal(member->type, a + member->offset, b + member->offset))
                return false;
        return true;
    }
    if (type->class == H5T_VLEN && type->is_string) {
        const char *x, *y;
        memcpy(&x, a, sizeof x);
        memcpy(&y, b, sizeof y);
        return texts_equal(x, y);
    }
    if (type->class == H5T_VLEN) {
        hvl_t x, y;
        memcpy(&x, a, sizeof x);
        memcpy(&y, b, sizeof y);
        if (x.len != y.len)
            return false;
        a = x.p;
        b = y.p;
        count = x.len;
    } else if (type->class != H5T_ARRAY) {
        return memcmp(a, b, type->nbytes) == 0;
    }
    for (size_t i = 0; i < count; i++)
        if (!values_equal(base, a + i * base->nbytes, b + i * base->nbytes))
            return false;
    return true;
}

static bool
fill_value_equal(const void *left, const void *right)
{
    const struct fill *a = left, *b = right;
    return a->allocation_time == b->allocation_time && a->fill_time == b->fill_time && a->state == b->state &&
           (!a->value || (type_equal(a->type, b->type) && values_equal(a->type, a->value, b->value)));
}

static int
clear_pointer(void *had_pointer, const struct type *part, uint8_t *bytes)
{
    if (part->class == H5T_REFERENCE && part->reference_kind != H5R_OBJECT2)
        return 0;
    for (size_t i = 0; i < part->nbytes; i++)
        *(bool *)had_pointer |= bytes[i] != 0;
    memset(bytes, 0, part->nbytes);
    return 0;
}

/* A copy of the value, to be freed, whose variable-length parts and new references are null. */
static void *
without_pointers(const struct type *type, const void *value, bool *had_pointer)
{
    void *copy = memory_duplicate(value, type->nbytes);
    *had_pointer = false;
    if (copy)
        (void)type_visit_parts(type, copy, 1, clear_pointer, had_pointer);
    return copy;
}

/*
 * The size is 0 for the default value and -1 for none. Stock encodes a value's pointers as they are. We encode null
 * ones, and put a bundle behind the datatype, where stock does not look.
 */
static int
fill_value_encode(const void *value, struct encoder *out)
{
    const struct fill *fill = value;
    encoder_u8(out, fill->allocation_time);
    encoder_u8(out, fill->fill_time);
    encoder_u64(out, fill->value ? fill->type->nbytes : fill->state == H5D_FILL_VALUE_UNDEFINED ? UINT64_MAX : 0);
    if (!fill->value)
        return 0;
    bool had_pointer;
    AUTO_FREE void *plain = without_pointers(fill->type, fill->value, &had_pointer);
    TRY_POINTER(plain);
    GROWING_ENCODER(type, out->encoding);
    TRY(type_serialize(fill->type, &type));
    if (had_pointer)
        TRY(bundle_encode(fill->type, fill->value, &type));
    encoder_bytes(out, plain, fill->type->nbytes);
    encoder_varying(out, type.nbytes);
    encoder_bytes(out, type.bytes, type.nbytes);
    return 0;
}

static int
fill_value_decode(struct cursor *in, void *value)
{
    struct fill *fill = value;
    fill->allocation_time = cursor_u8(in);
    fill->fill_time = cursor_u8(in);
    uint64_t nbytes = cursor_u64(in);
    if (fill->allocation_time < H5D_ALLOC_TIME_EARLY || fill->allocation_time > H5D_ALLOC_TIME_INCR ||
        fill->fill_time > H5D_FILL_TIME_IFSET)
        return encoded_list_is_damaged("allocation or fill time");
    fill->state = nbytes ? H5D_FILL_VALUE_UNDEFINED : H5D_FILL_VALUE_DEFAULT;
    if (nbytes == 0 || nbytes == UINT64_MAX)
        return 0;
    const uint8_t *bytes = cursor_bytes(in, nbytes);
    struct cursor encoded_type = cursor_slice(in, cursor_varying(in));
    TRY(cursor_check(in));
    AUTO_TYPE struct type *type = type_deserialize(&encoded_type);
    TRY_POINTER(type);
    if (type->nbytes != nbytes)
        return encoded_list_is_damaged("fill value size");
    bool had_pointer;
    TRY_POINTER(fill->value = without_pointers(type, bytes, &had_pointer));
    fill->type = TAKE(type);
    fill->state = H5D_FILL_VALUE_USER_DEFINED;
    if (had_pointer)
        return FAIL(PLIST, CANTDECODE, "the encoded fill value points into the memory of the process that encoded it");
    return fill->type->has_forms && cursor_left(&encoded_type) ? bundle_decode(&encoded_type, fill->type, fill->value)
                                                               : 0;
}

const struct property_kind kind_fill = {.copy = fill_value_copy,
                                        .release = fill_value_release,
                                        .equal = fill_value_equal,
                                        .encode = fill_value_encode,
                                        .decode = fill_value_decode};

/* Outside, this is an unsigned that says the opposite: whether the allocation time follows from the layout. */
static int
allocation_state_export(const void *value, void *out)
{
    *(unsigned *)out = !*(const bool *)value;
    return 0;
}

static void
allocation_state_import(const void *in, void *value)
{
    *(bool *)value = !*(const unsigned *)in;
}

static int
allocation_state_encode(const void *value, struct encoder *out)
{
    encoder_u8(out, sizeof(unsigned));
    encoder_u32(out, !*(const bool *)value);
    return 0;
}

static int
allocation_state_decode(struct cursor *in, void *value)
{
    TRY(cursor_expect_size(in, sizeof(unsigned)));
    *(bool *)value = !cursor_u32(in);
    return 0;
}

const struct property_kind kind_allocation_state = {.encode = allocation_state_encode,
                                                    .decode = allocation_state_decode,
                                                    .export = allocation_state_export,
                                                    .import = allocation_state_import};

int
external_files_add_checked(struct external_files *files, const char *name, int64_t offset, hsize_t nbytes)
{
    if (!name || !*name)
        return FAIL(ARGS, BADVALUE, "an external file needs a name");
    if (offset < 0)
        return FAIL(ARGS, BADVALUE, "negative external file offset");
    if (files->count == UINT16_MAX)
        return FAIL(ARGS, BADRANGE, "a dataset can have at most %d external files", UINT16_MAX);
    if (files->count && files->files[files->count - 1].nbytes == H5F_UNLIMITED)
        return FAIL(ARGS, BADVALUE, "previous file size is unlimited");
    hsize_t total = nbytes;
    for (size_t i = 0; nbytes != H5F_UNLIMITED && i < files->count; i++)
        if (add_overflows(total, files->files[i].nbytes, &total))
            return FAIL(EFL, OVERFLOW, "total external data size overflowed");
    return external_files_append(files, name, offset, nbytes);
}

static int
external_copy(const void *value, void *out)
{
    return external_files_copy(value, out);
}

static void
external_release(void *value)
{
    external_files_release(value);
}

static bool
external_equal(const void *left, const void *right)
{
    const struct external_files *a = left, *b = right;
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (strcmp(a->files[i].name, b->files[i].name) != 0 || a->files[i].offset != b->files[i].offset ||
            a->files[i].nbytes != b->files[i].nbytes)
            return false;
    return a->count == b->count;
}

static int
external_encode(const void *value, struct encoder *out)
{
    const struct external_files *files = value;
    encoder_varying(out, files->count);
    for (size_t i = 0; i < files->count; i++) {
        encoder_varying(out, strlen(files->files[i].name) + 1);
        encoder_string(out, files->files[i].name);
        encoder_varying(out, (uint64_t)files->files[i].offset);
        encoder_varying(out, files->files[i].nbytes);
    }
    return 0;
}

static int
external_decode(struct cursor *in, void *value)
{
    for (uint64_t count = cursor_varying(in); count; count--) {
        struct cursor name = cursor_slice(in, cursor_varying(in));
        int64_t offset = (int64_t)cursor_varying(in);
        hsize_t nbytes = cursor_varying(in);
        TRY(cursor_check(in));
        TRY(external_files_add_checked(value, cursor_string(&name), offset, nbytes));
    }
    return 0;
}

const struct property_kind kind_external_files = {.copy = external_copy,
                                                  .release = external_release,
                                                  .equal = external_equal,
                                                  .encode = external_encode,
                                                  .decode = external_decode};
