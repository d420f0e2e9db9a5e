#include "lib/data.h"

#include <unistd.h>

#include "lib/catalog.h"
#include "lib/ddl.h"
#include "lib/flow.h"
#include "lib/progress.h"

enum {
    MAX_REFERENCE_DEPTH = 100
};

static char *
object_name(hid_t object)
{
    bool is_attribute = H5Iget_type(object) == H5I_ATTR;
    ssize_t length = is_attribute ? H5Aget_name(object, 0, NULL) : H5Iget_name(object, NULL, 0);
    char *name = tool_allocate((size_t)MAX(length, 0) + 1, 1);
    if (length > 0 && is_attribute)
        H5Aget_name(object, (size_t)length + 1, name);
    else if (length > 0)
        H5Iget_name(object, name, (size_t)length + 1);
    return name;
}

static int
report_unreadable(hid_t object, const char *why)
{
    AUTO_FREE char *cause = tool_copy(why), *name = object_name(object);
    return tool_error("unable to print data of \"%s\"%s%s", name, *cause ? ": " : "", cause);
}

/* As source_next, with a report of the progress or the failure. */
static int
next_batch(struct source *source, const struct output *out)
{
    int status = source_next(source);
    if (status < 0)
        return report_unreadable(source->object, tool_cause());
    if (status && source->slabs.count > 1 && !(out->file && isatty(fileno(out->file)))) {
        AUTO_FREE char *name = object_name(source->object);
        progress_show(name, source->next_slab - 1, source->slabs.count);
    }
    return status;
}

static int
print_values(struct output *out, const struct style *style, unsigned level, struct source *source)
{
    struct value_type *type = value_type_create(source->memory_type);
    bool is_text =
        style->as_characters && type->nbytes == 1 && (type->kind == VALUE_SIGNED || type->kind == VALUE_UNSIGNED);
    bool shows_index = style->shows_index && !is_text, is_simple = style->punctuation == PUNCTUATION_SIMPLE;
    struct flow flow = flow_for(out, style, (level + !shows_index) * INDENT_COLUMNS - is_simple, is_text);
    flow.source = shows_index ? source : NULL;
    unsigned rank = source->slabs.rank;
    const hsize_t *dims = source->slabs.dims;
    hsize_t row_length = style->is_one_per_line && !is_text              ? 1
                         : style->punctuation == PUNCTUATION_DDL && rank ? dims[rank - 1]
                                                                         : source->nelements;
    /* No comma follows the last element or, as stock has it, a plane of a subset. */
    hsize_t list_length = source->subset && rank > 2 ? dims[rank - 1] * dims[rank - 2] : source->nelements;
    hsize_t number = 0, left_in_row = 0, left_in_list = list_length;
    AUTO(text) element = {0};
    struct value_writer writer = {.style = style, .text = &element, .container = source->object};
    int status;
    while ((status = next_batch(source, out)) > 0)
        for (size_t i = 0; i < source->count; i++, number++) {
            element.length = writer.hidden_columns = 0;
            value_write(&writer, type, source->elements + i * type->nbytes, level + 1);
            if (!--left_in_list)
                left_in_list = list_length;
            else if (!is_text)
                text_char(&element, is_simple ? ' ' : ',');
            flow_add(&flow, &element, writer.hidden_columns, number, !left_in_row);
            left_in_row = (left_in_row ? left_in_row : row_length) - 1;
        }
    if (flow.column)
        text_add(&out->text, flow.line_end);
    value_type_destroy(type);
    return status;
}

/* The corners of each block of a selection, or each point. */
struct region {
    unsigned rank, ncorners;
    size_t count;
    hsize_t *corners;
};

static void
region_init(struct region *region, hid_t space)
{
    H5S_sel_type kind = H5Sget_select_type(space);
    bool is_points = kind == H5S_SEL_POINTS;
    int rank = H5Sget_simple_extent_ndims(space);
    hssize_t count = is_points                    ? H5Sget_select_elem_npoints(space)
                     : kind == H5S_SEL_HYPERSLABS ? H5Sget_select_hyper_nblocks(space)
                                                  : 0;
    *region = (struct region){(unsigned)MAX(rank, 0), is_points ? 1 : 2, (size_t)MAX(count, 0), NULL};
    region->corners = tool_allocate(region->count, region->ncorners * region->rank * sizeof *region->corners);
    if (region->count && (is_points ? H5Sget_select_elem_pointlist
                                    : H5Sget_select_hyper_blocklist)(space, 0, region->count, region->corners) < 0)
        region->count = 0;
}

static void
region_release(struct region *region)
{
    free(region->corners);
}

static struct subset
region_part(const struct region *region, size_t index)
{
    const hsize_t *low = region->corners + index * region->ncorners * region->rank;
    const hsize_t *high = low + (region->ncorners - 1) * region->rank;
    struct subset part;
    for (unsigned i = 0; i < region->rank; i++) {
        part.start[i] = low[i];
        part.count[i] = high[i] - low[i] + 1;
        part.stride[i] = part.block[i] = 1;
    }
    return part;
}

void
text_selection(struct text *text, hid_t space, bool with_labels)
{
    AUTO(region) region;
    region_init(&region, space);
    for (size_t i = 0; i < region.count; i++) {
        text_add(text, i ? ",\1 " : " ");
        if (with_labels)
            text_format(text, "%s%zu: ", region.ncorners == 1 ? "Pt" : "Blk", i);
        for (unsigned corner = 0; corner < region.ncorners; corner++) {
            text_add(text, corner ? "-(" : "(");
            text_numbers(text, region.rank, region.corners + (i * region.ncorners + corner) * region.rank, ",");
            text_char(text, ')');
        }
    }
}

static void
print_type_and_space(struct output *out, unsigned level, hid_t object)
{
    AUTO_ID hid_t type = stored_type(object), space = stored_space(object);
    ddl_type_and_space(out, level, type, space);
}

static int
print_block(struct output *out, const struct style *style, unsigned level, hid_t object)
{
    output_text(out, level, "DATA {");
    int status = data_print(out, style, level, object, NULL);
    output_text(out, level, "}");
    return status;
}

static int
print_region(struct output *out, const struct style *style, unsigned level, H5R_ref_t *reference, bool is_first)
{
    AUTO_ID hid_t dataset = H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT);
    AUTO_ID hid_t space = H5Ropen_region(reference, H5P_DEFAULT, H5P_DEFAULT);
    AUTO(region) region;
    region_init(&region, space);
    if (!region.count)
        return 0;
    AUTO(text) line = {0};
    text_spaces(&out->text, !is_first + (region.ncorners == 2)); /* as stock has it */
    text_char(&out->text, '{');
    text_add(&line, region.ncorners == 1 ? "REGION_TYPE POINT " : "REGION_TYPE BLOCK ");
    text_selection(&line, space, style->punctuation != PUNCTUATION_DDL);
    output_filled(out, style, level + 1, &line);
    print_type_and_space(out, level + 1, dataset);
    int status = 0;
    if (style->shows_regions) {
        struct style plain = *style;
        plain.shows_index = plain.shows_regions = plain.as_characters = false;
        output_text(out, level + 1, "DATA {");
        for (size_t i = 0; i < region.count && status == 0; i++) {
            struct subset part = region_part(&region, i);
            text_add(&out->text, i ? "," : "");
            status = data_print(out, &plain, level + 1, dataset, &part);
        }
        output_text(out, level + 1, "}");
    }
    output_text(out, level, "}");
    return status;
}

static int
print_referenced_attribute(struct output *out, const struct style *style, unsigned level, H5R_ref_t *reference)
{
    AUTO_ID hid_t attribute = H5Ropen_attr(reference, H5P_DEFAULT, H5P_DEFAULT);
    struct style inner = *style;
    int status = 0;
    inner.shows_regions = false;
    text_add(&out->text, " {");
    if (attribute < 0)
        output_text(out, level + 1, "NULL");
    else
        print_type_and_space(out, level + 1, attribute);
    if (attribute >= 0 && style->shows_regions)
        status = print_block(out, &inner, level + 1, attribute);
    output_text(out, level, "}");
    return status;
}

/* References may lead in a circle, so a dataset that is being printed is only named. */
static int
print_referenced_dataset(struct output *out, const struct style *style, unsigned level, H5R_ref_t *reference)
{
    static struct identity chain[MAX_REFERENCE_DEPTH];
    static size_t depth;
    AUTO_ID hid_t dataset = H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT);
    if (depth == COUNT_OF(chain) || identity_of(dataset, &chain[depth]) < 0)
        return 0;
    for (size_t i = 0; i < depth; i++)
        if (memcmp(&chain[i], &chain[depth], sizeof *chain) == 0)
            return 0;
    depth++;
    int status = print_block(out, style, level + 1, dataset);
    depth--;
    return status;
}

static int
print_reference(struct output *out, const struct style *style, unsigned level, H5R_ref_t *reference, bool is_first)
{
    H5R_type_t kind = H5Rget_type(reference);
    output_text(out, level, kind < H5R_OBJECT2 ? "NULL" : "");
    if (kind < H5R_OBJECT2)
        return 0;
    H5O_type_t object_kind = value_reference_title(&out->text, reference);
    if (kind == H5R_ATTR)
        return print_referenced_attribute(out, style, level, reference);
    if (object_kind != H5O_TYPE_DATASET)
        return 0;
    return kind == H5R_DATASET_REGION2 ? print_region(out, style, level, reference, is_first)
                                       : print_referenced_dataset(out, style, level, reference);
}

static int
print_references(struct output *out, const struct style *style, unsigned level, struct source *source)
{
    int status, worst = 0;
    while ((status = next_batch(source, out)) > 0)
        for (size_t i = 0; i < source->count; i++)
            worst |= print_reference(out, style, level + 1, (H5R_ref_t *)source->elements + i, !i);
    return status | worst;
}

/* References of every kind are read as new ones, unless they are inside another type. */
static hid_t
memory_type_for(hid_t object, enum binary_form form)
{
    AUTO_ID hid_t stored = stored_type(object);
    H5T_class_t class = H5Tget_class(stored);
    if (class == H5T_REFERENCE || form == BINARY_FILE)
        return H5Tcopy(class == H5T_REFERENCE ? H5T_STD_REF : stored);
    hid_t native = H5Tget_native_type(stored, H5T_DIR_DEFAULT);
    if (form >= BINARY_LITTLE && H5Tset_order(native, form == BINARY_BIG ? H5T_ORDER_BE : H5T_ORDER_LE) < 0) {
        tool_close_indirect(&native);
        return H5I_INVALID_HID;
    }
    return native;
}

/* Times have no native form, and their type is shown as not implemented. */
static bool
holds_times(hid_t object)
{
    AUTO_ID hid_t stored = stored_type(object);
    return H5Tdetect_class(stored, H5T_TIME) > 0;
}

int
data_print(struct output *out, const struct style *style, unsigned level, hid_t object, const struct subset *subset)
{
    AUTO_ID hid_t memory_type = memory_type_for(object, style->as_hex ? BINARY_FILE : BINARY_NATIVE);
    AUTO(source) source = {0};
    if (memory_type < 0 && holds_times(object))
        return 0;
    if (memory_type < 0 || source_init(&source, object, memory_type, subset) < 0)
        return report_unreadable(object, tool_cause());
    return (H5Tget_class(memory_type) == H5T_REFERENCE ? print_references : print_values)(out, style, level, &source);
}

static int
write_region(struct output *out, enum binary_form form, H5R_ref_t *reference)
{
    if (H5Rget_type(reference) != H5R_DATASET_REGION2)
        return 0;
    AUTO_ID hid_t dataset = H5Ropen_object(reference, H5P_DEFAULT, H5P_DEFAULT);
    AUTO_ID hid_t space = H5Ropen_region(reference, H5P_DEFAULT, H5P_DEFAULT);
    AUTO(region) region;
    region_init(&region, space);
    for (size_t i = 0; i < region.count; i++) {
        struct subset part = region_part(&region, i);
        if (data_write_binary(out, form, false, dataset, &part) < 0)
            return -1;
    }
    return 0;
}

int
data_write_binary(struct output *out, enum binary_form form, bool with_regions, hid_t object,
                  const struct subset *subset)
{
    AUTO_ID hid_t memory_type = memory_type_for(object, form);
    AUTO(source) source = {0};
    if (memory_type < 0 || source_init(&source, object, memory_type, subset) < 0)
        return report_unreadable(object, "its type has no such binary form");
    struct value_type *type = value_type_create(memory_type);
    int status, worst = 0;
    while ((status = next_batch(&source, out)) > 0) {
        if (type->kind <= VALUE_REAL)
            text_bytes(&out->text, (const char *)source.elements, source.count * type->nbytes);
        for (size_t i = 0; i < source.count && type->kind > VALUE_REAL; i++)
            if (type->kind == VALUE_REFERENCE && with_regions)
                worst |= write_region(out, form, (H5R_ref_t *)source.elements + i);
            else
                value_pack(&out->text, type, source.elements + i * type->nbytes);
        output_flush(out, true);
    }
    value_type_destroy(type);
    return status | worst;
}
