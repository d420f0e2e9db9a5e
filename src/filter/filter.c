#include "filter/filter.h"

#include "base/plugin.h"
#include "filter/builtin.h"
#include "filter/workspace.h"

static const struct builtin_filter *const builtins[] = {
    [H5Z_FILTER_DEFLATE] = &deflate_filter,
    [H5Z_FILTER_SHUFFLE] = &shuffle_filter,
    [H5Z_FILTER_FLETCHER32] = &fletcher32_filter,
#ifdef H5_HAVE_FILTER_SZIP
    [H5Z_FILTER_SZIP] = &szip_filter,
#endif
    [H5Z_FILTER_NBIT] = &nbit_filter,
    [H5Z_FILTER_SCALEOFFSET] = &scale_offset_filter,
};

static VECTOR(H5Z_class2_t) registered;

const struct builtin_filter *
filter_builtin(H5Z_filter_t id)
{
    return id >= 0 && (size_t)id < COUNT_OF(builtins) ? builtins[id] : NULL;
}

static H5Z_class2_t *
find_registered(H5Z_filter_t id)
{
    VECTOR_EACH (class, &registered)
        if (class->id == id)
            return class;
    return NULL;
}

static bool
has_number(const void *info, const void *id)
{
    const H5Z_class2_t *class = info;
    return class->id == *(const H5Z_filter_t *)id && class->filter;
}

const H5Z_class2_t *
filter_foreign(H5Z_filter_t id)
{
    const H5Z_class2_t *class = find_registered(id);
    if (class || filter_builtin(id) || !(class = plugin_find(H5PL_TYPE_FILTER, has_number, &id)))
        return class;
    return filter_register(class) < 0 ? NULL : class;
}

bool
filter_is_available(H5Z_filter_t id)
{
    return filter_builtin(id) || filter_foreign(id);
}

bool
filter_is_registered(H5Z_filter_t id)
{
    return filter_builtin(id) || find_registered(id);
}

const char *
filter_name(H5Z_filter_t id)
{
    const struct builtin_filter *builtin = filter_builtin(id);
    const H5Z_class2_t *class = find_registered(id);
    return builtin ? builtin->name : class ? class->name : NULL;
}

unsigned
filter_config(H5Z_filter_t id)
{
    const H5Z_class2_t *class = filter_foreign(id);
    bool is_builtin = filter_builtin(id);
    return (is_builtin || (class && class->encoder_present) ? H5Z_FILTER_CONFIG_ENCODE_ENABLED : 0) |
           (is_builtin || (class && class->decoder_present) ? H5Z_FILTER_CONFIG_DECODE_ENABLED : 0);
}

int
filter_register(const H5Z_class2_t *class)
{
    H5Z_class2_t copy = *class;
    if (class->name)
        TRY_POINTER(copy.name = string_duplicate(class->name));
    filter_unregister(class->id);
    if (VECTOR_PUSH(&registered, copy) == 0)
        return 0;
    free((char *)copy.name);
    return -1;
}

void
filter_unregister(H5Z_filter_t id)
{
    H5Z_class2_t *class = find_registered(id);
    if (class) {
        free((char *)class->name);
        *class = registered.items[--registered.count];
    }
}

int
filter_module_init(void)
{
    return 0;
}

void
filter_module_shutdown(void)
{
    while (registered.count)
        filter_unregister(registered.items[0].id);
    free(TAKE(registered.items));
    registered.capacity = 0;
    workspace_discard();
}
