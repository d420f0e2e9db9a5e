/*
 * Format specification VII.C.
 *
 *     header      "FAHD", version, client, element size, page bits, elements (length), data block address, checksum
 *     data block  "FADB", version, client, header address, the elements or else a bitmap of pages, checksum
 */
#include "format/array_block.h"

enum {
    PAGE_BITS_OFFSET = 7,
    COUNT_OFFSET = 8,
    MAX_PAGE_BITS = 40
};

static const struct array_block_kind header_kind = {
    {.name = "fixed array header", .memory_type = H5FD_MEM_OHDR}, "FAHD", true, 2};
static const struct array_block_kind data_kind = {
    {.name = "fixed array data block", .memory_type = H5FD_MEM_LHEAP}, "FADB", false, 1};

struct fixed_array {
    struct block *header;
    uint8_t *data_pointer;
    haddr_t data_addr;
    hsize_t count, data_nbytes, pages_nbytes;
    unsigned page_bits;
};

static size_t
pointer_offset(const struct array *array)
{
    return COUNT_OFFSET + array->container->encoding.length_nbytes;
}

static size_t
header_nbytes(const struct array *array)
{
    return pointer_offset(array) + array_address_nbytes(array) + ARRAY_CHECKSUM_NBYTES;
}

static int
create(struct array *array, const struct index_settings *settings)
{
    if (nbytes_to_hold(array->count) > array->container->encoding.length_nbytes)
        return FAIL(FARRAY, OVERFLOW, "the dataset has too many chunks for the file's lengths");
    struct block *header = array_block_create(array, &header_kind, header_nbytes(array), 0);
    TRY_POINTER(header);
    header->bytes[PAGE_BITS_OFFSET] = settings->page_bits;
    store_uint(header->bytes + COUNT_OFFSET, array->container->encoding.length_nbytes, array->count);
    store_address(header->bytes + pointer_offset(array), array_address_nbytes(array), HADDR_UNDEF);
    array->addr = header->addr;
    return 0;
}

static int
open_array(const struct array *array, struct fixed_array *out)
{
    TRY_POINTER(out->header = array_block_load(array, &header_kind, array->addr, header_nbytes(array)));
    out->page_bits = out->header->bytes[PAGE_BITS_OFFSET];
    out->count = load_uint(out->header->bytes + COUNT_OFFSET, array->container->encoding.length_nbytes);
    out->data_pointer = out->header->bytes + pointer_offset(array);
    out->data_addr = load_address(out->data_pointer, array_address_nbytes(array));
    if (out->page_bits > MAX_PAGE_BITS)
        return FAIL(FARRAY, BADVALUE, "a fixed array has pages of 2^%u elements", out->page_bits);
    hsize_t npages = divide_up(out->count, (hsize_t)1 << out->page_bits);
    out->pages_nbytes = npages > 1 ? array_pages_nbytes(array, out->count, out->page_bits) : 0;
    out->data_nbytes = array_body_offset(array) + ARRAY_CHECKSUM_NBYTES +
                       (npages > 1 ? divide_up(npages, 8) : out->count * array->element_nbytes);
    return 0;
}

static struct array_pages
pages_of(const struct array *array, const struct fixed_array *fixed, struct block *data)
{
    return (struct array_pages){.addr = data->addr + data->nbytes,
                                .count = fixed->count,
                                .page_bits = fixed->page_bits,
                                .bitmap_block = data,
                                .bitmap = data->bytes + array_body_offset(array)};
}

static int
locate(const struct array *array, hsize_t index, bool makes, struct array_page *out)
{
    struct fixed_array fixed;
    TRY(open_array(array, &fixed));
    *out = (struct array_page){.first = index, .count = HSIZE_UNDEF - index, .header = fixed.header};
    /* A copy of the dataset would make room for all the chunks that a false extent claims. */
    if (fixed.count < array->count)
        return FAIL(FARRAY, BADVALUE, "the dataset has more chunks than its fixed array");
    if (index >= fixed.count)
        return makes ? FAIL(FARRAY, BADRANGE, "the chunk lies beyond the dataset's fixed array") : 0;
    struct block *data;
    if (fixed.data_addr != HADDR_UNDEF) {
        TRY_POINTER(data = array_block_load(array, &data_kind, fixed.data_addr, fixed.data_nbytes));
    } else if (makes) {
        TRY_POINTER(data = array_block_create(array, &data_kind, fixed.data_nbytes, fixed.pages_nbytes));
        TRY(store_modify(array->container->store, fixed.header));
        store_address(fixed.data_pointer, array_address_nbytes(array), data->addr);
        if (!fixed.pages_nbytes)
            array_clear_elements(array, data->bytes + array_body_offset(array), fixed.count);
    } else {
        return 0;
    }
    if (fixed.pages_nbytes) {
        struct array_pages pages = pages_of(array, &fixed, data);
        return array_pages_locate(array, &pages, index, makes, out);
    }
    *out = (struct array_page){0, fixed.count, data, data->bytes + array_body_offset(array), fixed.header};
    return 0;
}

static int
modify(const struct array *array, const struct array_page *page, hsize_t index UNUSED)
{
    return store_modify(array->container->store, page->block);
}

static int
sweep(const struct array *array, bool deletes, hsize_t *nbytes)
{
    struct store *store = array->container->store;
    struct fixed_array fixed;
    TRY(open_array(array, &fixed));
    hsize_t below_nbytes = fixed.data_addr == HADDR_UNDEF ? 0 : fixed.data_nbytes + fixed.pages_nbytes;
    *nbytes = fixed.header->nbytes + below_nbytes;
    if (deletes && below_nbytes) {
        struct block *data = array_block_load(array, &data_kind, fixed.data_addr, fixed.data_nbytes);
        TRY_POINTER(data);
        struct array_pages pages = pages_of(array, &fixed, data);
        if (fixed.pages_nbytes)
            array_pages_forget(array, &pages);
        store_forget(store, fixed.data_addr);
        TRY(store_free(store, data_kind.block.memory_type, fixed.data_addr, below_nbytes));
    }
    return deletes ? store_delete(store, fixed.header) : 0;
}

const struct array_class fixed_array_class = {create, locate, modify, sweep};
