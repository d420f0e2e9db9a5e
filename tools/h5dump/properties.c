/* The creation properties of datasets (-p) and of the file (-B). */
#include "h5dump/dump.h"
#include "lib/flow.h"
#include "lib/storage.h"

static const char *
word_at(const char *const *words, size_t count, int index)
{
    return index >= 0 && (size_t)index < count && words[index] ? words[index] : "unknown";
}

#define WORD(index, ...) \
    word_at((const char *const[]){__VA_ARGS__}, COUNT_OF(((const char *const[]){__VA_ARGS__})), index)

static void
print_selection(struct dump *dump, unsigned level, hid_t space)
{
    static const char *const keywords[] = {"START", "STRIDE", "COUNT", "BLOCK"};
    struct output *out = dump->out;
    H5S_sel_type kind = H5Sget_select_type(space);
    if (kind != H5S_SEL_HYPERSLABS) {
        output_text(out, level, kind == H5S_SEL_ALL ? "SELECTION ALL" : "SELECTION NONE");
        return;
    }
    hsize_t lists[4][H5S_MAX_RANK];
    if (H5Sis_regular_hyperslab(space) > 0 &&
        H5Sget_regular_hyperslab(space, lists[0], lists[1], lists[2], lists[3]) >= 0) {
        output_text(out, level, "SELECTION REGULAR_HYPERSLAB { ");
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            output_format(out, level + 1, "%s (", keywords[i]);
            text_numbers(&out->text, (unsigned)H5Sget_simple_extent_ndims(space), lists[i], ",");
            text_char(&out->text, ')');
        }
    } else {
        AUTO(text) blocks = {0};
        text_selection(&blocks, space, false);
        output_text(out, level, "SELECTION IRREGULAR_HYPERSLAB { ");
        output_filled(out, &dump->options->style, level + 1, &(struct text){blocks.bytes + 1, blocks.length - 1, 0});
    }
    output_text(out, level, "}");
}

static void
print_mappings(struct dump *dump, unsigned level, hid_t creation)
{
    struct output *out = dump->out;
    size_t count = 0;
    H5Pget_virtual_count(creation, &count);
    for (size_t i = 0; i < count; i++) {
        AUTO_ID hid_t target = H5Pget_virtual_vspace(creation, i), source = H5Pget_virtual_srcspace(creation, i);
        AUTO_FREE char *file = mapping_name(H5Pget_virtual_filename, creation, i);
        AUTO_FREE char *dataset = mapping_name(H5Pget_virtual_dsetname, creation, i);
        output_format(out, level, "MAPPING %zu { ", i);
        output_text(out, level + 1, "VIRTUAL {");
        print_selection(dump, level + 2, target);
        output_text(out, level + 1, "}");
        output_text(out, level + 1, "SOURCE {");
        output_format(out, level + 2, "FILE \"%s\"", file);
        output_format(out, level + 2, "DATASET \"%s\"", dataset);
        print_selection(dump, level + 2, source);
        output_text(out, level + 1, "}");
        output_text(out, level, "}");
    }
}

static void
print_contiguous(struct output *out, unsigned level, hid_t dataset, hid_t creation)
{
    int nfiles = H5Pget_external_count(creation);
    output_text(out, level, "CONTIGUOUS");
    if (nfiles <= 0) {
        haddr_t address = H5Dget_offset(dataset);
        output_format(out, level, "SIZE %" PRIuHSIZE, H5Dget_storage_size(dataset));
        output_text(out, level, address == HADDR_UNDEF ? "OFFSET HADDR_UNDEF" : "OFFSET ");
        if (address != HADDR_UNDEF)
            text_unsigned(&out->text, address);
        return;
    }
    output_text(out, level, "EXTERNAL {");
    for (unsigned i = 0; i < (unsigned)nfiles; i++) {
        struct external_file file = external_file(creation, i);
        output_format(out, level + 1, "FILENAME %s SIZE %" PRIuHSIZE " OFFSET %jd", file.name, file.nbytes,
                      (intmax_t)file.offset);
    }
    output_text(out, level, "}");
}

static void
print_chunked(struct output *out, unsigned level, hid_t dataset, hid_t creation)
{
    hsize_t shape[H5S_MAX_RANK], nbytes = H5Dget_storage_size(dataset);
    int rank = H5Pget_chunk(creation, H5S_MAX_RANK, shape);
    output_text(out, level, "CHUNKED ( ");
    text_numbers(&out->text, (unsigned)MAX(rank, 0), shape, ", ");
    text_add(&out->text, " )");
    output_format(out, level, "SIZE %" PRIuHSIZE, nbytes);
    if (H5Pget_nfilters(creation) > 0)
        text_format(&out->text, " (%.3f:1 COMPRESSION)", nbytes ? (double)logical_nbytes(dataset) / (double)nbytes : 0);
}

static void
print_szip(struct output *out, unsigned level, const unsigned *values)
{
    enum {
        LEAST_FIRST = 8,
        MOST_FIRST = 16,
        RAW = 128
    };
    static const struct {
        unsigned set, unless;
        const char *text;
    } lines[] = {{H5_SZIP_CHIP_OPTION_MASK, 0, "MODE HARDWARE"},
                 {H5_SZIP_ALLOW_K13_OPTION_MASK, H5_SZIP_CHIP_OPTION_MASK, "MODE K13"},
                 {H5_SZIP_EC_OPTION_MASK, 0, "CODING ENTROPY"},
                 {H5_SZIP_NN_OPTION_MASK, H5_SZIP_EC_OPTION_MASK, "CODING NEAREST NEIGHBOUR"},
                 {LEAST_FIRST, 0, "BYTE_ORDER LSB"},
                 {MOST_FIRST, LEAST_FIRST, "BYTE_ORDER MSB"},
                 {RAW, 0, "HEADER RAW"}};
    output_text(out, level, "COMPRESSION SZIP {");
    output_format(out, level + 1, "PIXELS_PER_BLOCK %u", values[1]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (values[0] & lines[i].set && !(values[0] & lines[i].unless))
            output_text(out, level + 1, lines[i].text);
    output_text(out, level, "}");
}

static void
print_filter(struct output *out, unsigned level, const struct filter *filter)
{
    switch (filter->id) {
    case H5Z_FILTER_DEFLATE:
        output_format(out, level, "COMPRESSION DEFLATE { LEVEL %u }", filter->values[0]);
        return;
    case H5Z_FILTER_SHUFFLE:
        output_text(out, level, "PREPROCESSING SHUFFLE");
        return;
    case H5Z_FILTER_FLETCHER32:
        output_text(out, level, "CHECKSUM FLETCHER32");
        return;
    case H5Z_FILTER_SZIP:
        print_szip(out, level, filter->values);
        return;
    case H5Z_FILTER_NBIT:
        output_text(out, level, "COMPRESSION NBIT");
        return;
    case H5Z_FILTER_SCALEOFFSET:
        output_format(out, level, "COMPRESSION SCALEOFFSET { MIN BITS %u }", filter->values[0]);
        return;
    default:
        break;
    }
    output_text(out, level, "USER_DEFINED_FILTER {");
    output_format(out, level + 1, "FILTER_ID %d", filter->id);
    if (*filter->name)
        output_format(out, level + 1, "COMMENT %s", filter->name);
    if (filter->nvalues)
        output_text(out, level + 1, "PARAMS { ");
    for (size_t i = 0; i < filter->nvalues; i++)
        text_format(&out->text, "%d %s", (int)filter->values[i], i + 1 == filter->nvalues ? "}" : "");
    output_text(out, level, "}");
}

static void
print_fill_value(struct dump *dump, unsigned level, hid_t dataset, hid_t creation)
{
    AUTO_ID hid_t stored = H5Dget_type(dataset), native = H5Tget_native_type(stored, H5T_DIR_DEFAULT);
    if (native < 0)
        return;
    struct value_type *type = value_type_create(native);
    AUTO_FREE uint8_t *value = tool_allocate(type->nbytes, 1);
    struct value_writer writer = {.style = &dump->options->style, .text = &dump->out->text, .container = dataset};
    if (H5Pget_fill_value(creation, native, value) < 0) {
        DUMP_FAIL(dump, "unable to read a fill value");
    } else {
        value_write(&writer, type, value, level);
        elements_reclaim(native, value, 1);
    }
    value_type_destroy(type);
}

static void
print_fill(struct dump *dump, unsigned level, hid_t dataset, hid_t creation)
{
    H5D_fill_time_t when = H5D_FILL_TIME_ERROR;
    H5D_fill_value_t state = H5D_FILL_VALUE_ERROR;
    H5Pget_fill_time(creation, &when);
    H5Pfill_value_defined(creation, &state);
    output_text(dump->out, level, "FILLVALUE {");
    output_format(dump->out, level + 1, "FILL_TIME H5D_FILL_TIME_%s", WORD(when, "ALLOC", "NEVER", "IFSET"));
    output_format(dump->out, level + 1, "VALUE  %s",
                  WORD(state, "H5D_FILL_VALUE_UNDEFINED", "H5D_FILL_VALUE_DEFAULT", ""));
    if (state == H5D_FILL_VALUE_USER_DEFINED)
        print_fill_value(dump, level + 1, dataset, creation);
    output_text(dump->out, level, "}");
}

void
dump_properties(struct dump *dump, unsigned level, hid_t dataset)
{
    struct output *out = dump->out;
    AUTO_ID hid_t creation = H5Dget_create_plist(dataset);
    if (creation < 0) {
        DUMP_FAIL(dump, "unable to get a dataset's properties");
        return;
    }
    H5D_layout_t layout = H5Pget_layout(creation);
    output_text(out, level, "STORAGE_LAYOUT {");
    if (layout == H5D_VIRTUAL) {
        print_mappings(dump, level + 1, creation);
    } else if (layout == H5D_CHUNKED) {
        print_chunked(out, level + 1, dataset, creation);
    } else if (layout == H5D_CONTIGUOUS) {
        print_contiguous(out, level + 1, dataset, creation);
    } else {
        output_text(out, level + 1, "COMPACT");
        output_format(out, level + 1, "SIZE %" PRIuHSIZE, H5Dget_storage_size(dataset));
    }
    output_text(out, level, "}");
    if (layout != H5D_VIRTUAL) {
        struct filter filter;
        unsigned count = 0;
        output_text(out, level, "FILTERS {");
        for (; filter_get(creation, count, &filter); count++)
            print_filter(out, level + 1, &filter);
        if (!count)
            output_text(out, level + 1, "NONE");
        output_text(out, level, "}");
    }
    print_fill(dump, level, dataset, creation);
    H5D_alloc_time_t when;
    if (layout != H5D_VIRTUAL && H5Pget_alloc_time(creation, &when) >= 0) {
        output_text(out, level, "ALLOCATION_TIME {");
        output_format(out, level + 1, "H5D_ALLOC_TIME_%s", WORD(when, "DEFAULT", "EARLY", "LATE", "INCR"));
        output_text(out, level, "}");
    }
}

void
dump_superblock(struct dump *dump)
{
    struct output *out = dump->out;
    AUTO_ID hid_t creation = H5Fget_create_plist(dump->file);
    H5F_info2_t info;
    size_t address_nbytes, length_nbytes;
    unsigned group_k, leaf_k, chunk_k;
    H5F_fspace_strategy_t strategy;
    hbool_t persists;
    hsize_t threshold, page_nbytes, user_nbytes;
    if (H5Fget_info2(dump->file, &info) < 0 || H5Pget_sizes(creation, &address_nbytes, &length_nbytes) < 0 ||
        H5Pget_sym_k(creation, &group_k, &leaf_k) < 0 || H5Pget_istore_k(creation, &chunk_k) < 0 ||
        H5Pget_file_space_strategy(creation, &strategy, &persists, &threshold) < 0 ||
        H5Pget_file_space_page_size(creation, &page_nbytes) < 0 || H5Pget_userblock(creation, &user_nbytes) < 0) {
        DUMP_FAIL(dump, "unable to read the superblock");
        return;
    }
    output_text(out, 0, "SUPER_BLOCK {");
    output_format(out, 1, "SUPERBLOCK_VERSION %u", info.super.version);
    output_format(out, 1, "FREELIST_VERSION %u", info.free.version);
    output_text(out, 1, "SYMBOLTABLE_VERSION 0");
    output_format(out, 1, "OBJECTHEADER_VERSION %u", info.sohm.version);
    output_format(out, 1, "OFFSET_SIZE %zu", address_nbytes);
    output_format(out, 1, "LENGTH_SIZE %zu", length_nbytes);
    output_format(out, 1, "BTREE_RANK %u", group_k);
    output_format(out, 1, "BTREE_LEAF %u", leaf_k);
    output_format(out, 1, "ISTORE_K %u", chunk_k);
    output_format(out, 1, "FILE_SPACE_STRATEGY H5F_FSPACE_STRATEGY_%s",
                  WORD(strategy, "FSM_AGGR", "PAGE", "AGGR", "NONE"));
    output_format(out, 1, "FREE_SPACE_PERSIST %s", persists ? "TRUE" : "FALSE");
    output_format(out, 1, "FREE_SPACE_SECTION_THRESHOLD %" PRIuHSIZE, threshold);
    output_format(out, 1, "FILE_SPACE_PAGE_SIZE %" PRIuHSIZE, page_nbytes);
    output_text(out, 1, "USER_BLOCK {");
    output_format(out, 2, "USERBLOCK_SIZE %" PRIuHSIZE, user_nbytes);
    output_text(out, 1, "}");
    output_text(out, 0, "}");
}
