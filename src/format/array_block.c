#include "format/array_block.h"

static const struct array_block_kind page_kind = {.block = {.name = "array page", .memory_type = H5FD_MEM_LHEAP}};

struct block *
array_block_load(const struct array *array, const struct array_block_kind *kind, haddr_t addr, hsize_t nbytes)
{
    struct block *block = store_load(array->container->store, &kind->block, addr, nbytes);
    if (!block)
        return NULL;
    if (kind->signature) {
        if (memcmp(block->bytes, kind->signature, 4) != 0)
            return FAIL_NULL(DATASET, BADVALUE, "wrong %s signature at address %" PRIuHADDR, kind->block.name, addr);
        if (block->bytes[4] != 0)
            return FAIL_NULL(DATASET, VERSION, "%s has version %u", kind->block.name, block->bytes[4]);
        if (block->bytes[5] != array->is_filtered ||
            (kind->is_header
                 ? block->bytes[ARRAY_PREFIX_NBYTES] != array->element_nbytes
                 : load_address(block->bytes + ARRAY_PREFIX_NBYTES, array_address_nbytes(array)) != array->addr))
            return FAIL_NULL(DATASET, BADVALUE, "the %s at address %" PRIuHADDR " does not match its dataset",
                             kind->block.name, addr);
    }
    TRY_OR_NULL(store_verify(array->container->store, block, nbytes - ARRAY_CHECKSUM_NBYTES));
    block->height = kind->height;
    return block;
}

static struct block *
place_block(const struct array *array, const struct array_block_kind *kind, haddr_t addr, hsize_t nbytes)
{
    struct block *block = store_place(array->container->store, &kind->block, addr, nbytes);
    if (!block)
        return NULL;
    block->summed_nbytes = nbytes - ARRAY_CHECKSUM_NBYTES;
    block->height = kind->height;
    return block;
}

struct block *
array_block_create(const struct array *array, const struct array_block_kind *kind, hsize_t nbytes, hsize_t extra_nbytes)
{
    haddr_t addr;
    if (add_overflows(nbytes, extra_nbytes, &extra_nbytes))
        return FAIL_NULL(DATASET, OVERFLOW, "the dataset has too many chunks for its index");
    TRY_OR_NULL(store_allocate(array->container->store, kind->block.memory_type, extra_nbytes, &addr));
    struct block *block = place_block(array, kind, addr, nbytes);
    if (!block)
        return NULL;
    memcpy(block->bytes, kind->signature, 4);
    block->bytes[5] = array->is_filtered;
    if (kind->is_header)
        block->bytes[ARRAY_PREFIX_NBYTES] = (uint8_t)array->element_nbytes;
    else
        store_address(block->bytes + ARRAY_PREFIX_NBYTES, array_address_nbytes(array), array->addr);
    return block;
}

void
array_clear_elements(const struct array *array, uint8_t *elements, hsize_t count)
{
    if (!array->is_filtered)
        memset(elements, 0xff, count * array->element_nbytes);
    for (hsize_t i = 0; array->is_filtered && i < count; i++)
        store_address(elements + i * array->element_nbytes, array_address_nbytes(array), HADDR_UNDEF);
}

hsize_t
array_pages_nbytes(const struct array *array, hsize_t count, unsigned page_bits)
{
    if (count > UINT64_MAX / (array->element_nbytes + ARRAY_CHECKSUM_NBYTES))
        return UINT64_MAX;
    return count * array->element_nbytes + divide_up(count, (hsize_t)1 << page_bits) * ARRAY_CHECKSUM_NBYTES;
}

static haddr_t
page_addr(const struct array *array, const struct array_pages *pages, hsize_t page)
{
    return pages->addr + page * ((array->element_nbytes << pages->page_bits) + ARRAY_CHECKSUM_NBYTES);
}

static bool
page_is_written(const struct array_pages *pages, hsize_t page)
{
    hsize_t bit = pages->first_bit + page;
    return pages->bitmap[bit / 8] & 0x80 >> bit % 8;
}

int
array_pages_locate(const struct array *array, const struct array_pages *pages, hsize_t index, bool makes,
                   struct array_page *out)
{
    hsize_t page = (index - pages->first) >> pages->page_bits, nbefore = page << pages->page_bits;
    out->first = pages->first + nbefore;
    out->count = MIN((hsize_t)1 << pages->page_bits, pages->count - nbefore);
    hsize_t nbytes = out->count * array->element_nbytes + ARRAY_CHECKSUM_NBYTES, bit = pages->first_bit + page;
    if (page_is_written(pages, page)) {
        TRY_POINTER(out->block = array_block_load(array, &page_kind, page_addr(array, pages, page), nbytes));
    } else if (makes) {
        TRY(store_modify(array->container->store, pages->bitmap_block));
        TRY_POINTER(out->block = place_block(array, &page_kind, page_addr(array, pages, page), nbytes));
        pages->bitmap[bit / 8] |= 0x80 >> bit % 8;
        array_clear_elements(array, out->block->bytes, out->count);
    }
    out->elements = out->block ? out->block->bytes : NULL;
    return 0;
}

void
array_pages_forget(const struct array *array, const struct array_pages *pages)
{
    for (hsize_t page = 0; page << pages->page_bits < pages->count; page++)
        if (page_is_written(pages, page))
            store_forget(array->container->store, page_addr(array, pages, page));
}
