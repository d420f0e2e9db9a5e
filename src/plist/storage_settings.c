#include "plist/storage_settings.h"

#include "type/element.h"

/* In the file form a value holds addresses, which it does not own. */
static bool
owns_memory(const struct type *type)
{
    return type->has_forms && !type->address_nbytes;
}

static int
value_convert(const struct type *source_type, const void *value, const struct type *target_type, void *out)
{
    struct conversion *conversion = conversion_find(source_type, target_type);
    TRY_POINTER(conversion);
    if (conversion->needs_background)
        memset(out, 0, target_type->nbytes);
    int status =
        conversion_run(conversion, &(struct conversion_context){.dxpl_id = H5P_LST_DATASET_XFER_ID_g}, value, out, 1);
    conversion_drop(conversion);
    return status;
}

static void *
value_copy(const struct type *type, const void *value)
{
    if (!owns_memory(type))
        return memory_duplicate(value, type->nbytes);
    AUTO_FREE void *copy = memory_zeroed(1, type->nbytes);
    return copy && value_convert(type, value, type, copy) >= 0 ? TAKE(copy) : NULL;
}

int
fill_set_value(struct fill *fill, const struct type *type, const void *value)
{
    void *copy = NULL;
    if (value)
        TRY_POINTER(copy = value_copy(type, value));
    fill_release(fill);
    fill->state = value ? H5D_FILL_VALUE_USER_DEFINED : H5D_FILL_VALUE_UNDEFINED;
    fill->type = value ? type_retain(type) : NULL;
    fill->value = copy;
    return 0;
}

int
fill_convert(const struct fill *fill, const struct type *type, void *out)
{
    return value_convert(fill->type, fill->value, type, out);
}

int
fill_copy(const struct fill *fill, struct fill *out)
{
    const struct fill original = *fill;
    *out = original;
    out->type = NULL;
    out->value = NULL;
    return original.value ? fill_set_value(out, original.type, original.value) : 0;
}

void
fill_release(struct fill *fill)
{
    if (fill->value && fill->type && owns_memory(fill->type))
        type_reclaim(fill->type, &(struct conversion_context){0}, fill->value, 1);
    free(fill->value);
    type_drop(fill->type);
    fill->value = NULL;
    fill->type = NULL;
}

int
external_files_append(struct external_files *files, const char *name, int64_t offset, hsize_t nbytes)
{
    AUTO_FREE char *copy = string_duplicate(name);
    TRY_POINTER(copy);
    struct external_file *grown = memory_resize(files->files, files->count + 1, sizeof *grown);
    TRY_POINTER(grown);
    files->files = grown;
    files->files[files->count++] = (struct external_file){TAKE(copy), offset, nbytes};
    return 0;
}

int
external_files_copy(const struct external_files *files, struct external_files *out)
{
    *out = (struct external_files){0};
    for (size_t i = 0; i < files->count; i++)
        if (external_files_append(out, files->files[i].name, files->files[i].offset, files->files[i].nbytes) < 0) {
            external_files_release(out);
            return -1;
        }
    return 0;
}

void
external_files_release(struct external_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        free(files->files[i].name);
    free(files->files);
    *files = (struct external_files){0};
}
