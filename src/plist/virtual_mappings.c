#include "plist/virtual_mappings.h"

#include <stdio.h>

#include "space/unlimited.h"

/* 1 if the name has a "%b", 0 if not, or -1. */
static int
name_is_printf(const char *name)
{
    int is_printf = 0;
    for (const char *mark = strchr(name, '%'); mark; mark = strchr(mark + 2, '%')) {
        if (mark[1] != 'b' && mark[1] != '%')
            return FAIL(ARGS, BADVALUE, "invalid format specifier in '%s': write '%%%%' for a percent sign", name);
        is_printf |= mark[1] == 'b';
    }
    return is_printf;
}

char *
virtual_name_expand(const char *name, hsize_t block)
{
    char number[24];
    size_t ndigits = (size_t)snprintf(number, sizeof number, "%" PRIuHSIZE, block);
    AUTO(buffer) text = {0};
    for (const char *at = name; *at; at++) {
        bool is_escape = at[0] == '%' && at[1];
        at += is_escape;
        TRY_OR_NULL(is_escape && *at == 'b' ? buffer_append(&text, number, ndigits) : buffer_append(&text, at, 1));
    }
    TRY_OR_NULL(buffer_append(&text, "", 1));
    return (char *)buffer_take(&text).bytes;
}

static void
virtual_mapping_release(struct virtual_mapping *mapping)
{
    free(mapping->file_name);
    free(mapping->dataset_name);
    space_destroy(mapping->virtual_space);
    space_destroy(mapping->source_space);
}

int
virtual_mappings_append(struct virtual_mappings *mappings, const char *file_name, const char *dataset_name,
                        struct space *virtual_space, struct space *source_space, bool source_extent_is_known)
{
    AUTO(virtual_mapping) mapping = {
        string_duplicate(file_name), string_duplicate(dataset_name), virtual_space, source_space, false,
        source_extent_is_known};
    if (!mapping.file_name || !mapping.dataset_name || !virtual_space || !source_space)
        return -1;
    int in_file = name_is_printf(file_name), in_dataset = name_is_printf(dataset_name);
    if (in_file < 0 || in_dataset < 0)
        return -1;
    mapping.is_printf = in_file || in_dataset;
    TRY(VECTOR_PUSH(mappings, mapping));
    mapping = (struct virtual_mapping){0};
    return 0;
}

void
virtual_mappings_drop_last(struct virtual_mappings *mappings)
{
    virtual_mapping_release(&mappings->items[--mappings->count]);
}

static int
check_counts(hsize_t nvirtual, hsize_t nsource, const char *where)
{
    if (nvirtual == nsource)
        return 0;
    return FAIL(ARGS, BADVALUE,
                "virtual and source space selections have different numbers of elements%s: %" PRIuHSIZE
                " and %" PRIuHSIZE,
                where, nvirtual, nsource);
}

int
virtual_mapping_check(const struct virtual_mapping *mapping)
{
    const struct space *virtual = mapping->virtual_space, *source = mapping->source_space;
    if (virtual->kind == SELECTION_POINTS || source->kind == SELECTION_POINTS)
        return FAIL(PLIST, BADVALUE, "a virtual dataset cannot map point selections");
    bool repeats_source = virtual->is_unlimited && !source->is_unlimited;
    if (repeats_source && !mapping->is_printf)
        return FAIL(PLIST, BADVALUE,
                    "an unlimited virtual selection needs an unlimited source selection, or '%%b' in a source name");
    if (!repeats_source && mapping->is_printf)
        return FAIL(PLIST, BADVALUE,
                    "'%%b' in a source name needs an unlimited virtual selection and a limited source selection");
    bool is_counted = mapping->source_extent_is_known || source->kind != SELECTION_ALL;
    if (!virtual->is_unlimited)
        return is_counted ? check_counts(virtual->nselected, source->nselected, "") : 0;
    if (!repeats_source)
        return check_counts(unlimited_slice_nelements(virtual), unlimited_slice_nelements(source),
                            " in their limited dimensions");
    LOCAL_SPACE(block);
    TRY(unlimited_block(virtual, 0, &block));
    return is_counted ? check_counts(block.nselected, source->nselected, " in a block") : 0;
}

int
virtual_mappings_copy(const struct virtual_mappings *mappings, struct virtual_mappings *out)
{
    *out = (struct virtual_mappings){0};
    VECTOR_EACH (mapping, mappings)
        if (virtual_mappings_append(out, mapping->file_name, mapping->dataset_name, space_copy(mapping->virtual_space),
                                    space_copy(mapping->source_space), mapping->source_extent_is_known) < 0) {
            virtual_mappings_release(out);
            return -1;
        }
    return 0;
}

void
virtual_mappings_release(struct virtual_mappings *mappings)
{
    while (mappings->count)
        virtual_mappings_drop_last(mappings);
    free(mappings->items);
    *mappings = (struct virtual_mappings){0};
}
