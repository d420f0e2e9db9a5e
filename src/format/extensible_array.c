/*
 * Format specification VII.D.
 *
 *     header           "EAHD", version, client, element size, five settings, six counters, index block address
 *     index block      "EAIB", ..., the first elements, data block addresses, secondary block addresses
 *     secondary block  "EASB", ..., first element's number, a bitmap of pages, data block addresses
 *     data block       "EADB", ..., first element's number, the elements unless it is paged
 *
 * After the index block's own, the elements fall into groups that double in size. Group g has 2^(g/2) data blocks of
 * 2^((g+1)/2) times the least size. The index block points to the data blocks of the first groups, and to one
 * secondary block for each later group.
 */
#include "format/array_block.h"

enum {
    SETTINGS_OFFSET = 7,
    COUNTERS_OFFSET = 12
};

enum counter {
    SECONDARY_COUNT,
    SECONDARY_NBYTES,
    DATA_COUNT,
    DATA_NBYTES,
    END_OF_SET_ELEMENTS,
    ELEMENT_COUNT,
    NCOUNTERS
};

static const struct array_block_kind header_kind = {
    {.name = "extensible array header", .memory_type = H5FD_MEM_OHDR}, "EAHD", true, 4};
static const struct array_block_kind index_kind = {
    {.name = "extensible array index block", .memory_type = H5FD_MEM_OHDR}, "EAIB", false, 3};
static const struct array_block_kind secondary_kind = {
    {.name = "extensible array secondary block", .memory_type = H5FD_MEM_BTREE}, "EASB", false, 2};
static const struct array_block_kind data_kind = {
    {.name = "extensible array data block", .memory_type = H5FD_MEM_LHEAP}, "EADB", false, 1};

struct extensible {
    const struct array *array;
    struct store *store;
    struct block *header;
    struct index_settings settings;
    unsigned ngroups, ndirect_groups, ndirect_blocks;
    size_t number_nbytes, index_nbytes;
};

struct group {
    hsize_t first; /* not counting the index block's elements */
    hsize_t nblocks, block_count, npages;
    hsize_t bitmap_nbytes, secondary_nbytes, data_nbytes, pages_nbytes;
};

/* An address in a block. */
struct slot {
    struct block *block;
    uint8_t *bytes;
};

static uint8_t *
counter_at(const struct array *array, const struct block *header, enum counter counter)
{
    return header->bytes + COUNTERS_OFFSET + counter * array->container->encoding.length_nbytes;
}

static hsize_t
counter_of(const struct array *array, const struct block *header, enum counter counter)
{
    return load_uint(counter_at(array, header, counter), array->container->encoding.length_nbytes);
}

static int
add_to_counter(const struct array *array, struct block *header, enum counter counter, hsize_t amount)
{
    TRY(store_modify(array->container->store, header));
    store_uint(counter_at(array, header, counter), array->container->encoding.length_nbytes,
               counter_of(array, header, counter) + amount);
    return 0;
}

static size_t
header_nbytes(const struct array *array)
{
    return COUNTERS_OFFSET + NCOUNTERS * array->container->encoding.length_nbytes + array_address_nbytes(array) +
           ARRAY_CHECKSUM_NBYTES;
}

static int
create(struct array *array, const struct index_settings *settings)
{
    struct block *header = array_block_create(array, &header_kind, header_nbytes(array), 0);
    TRY_POINTER(header);
    const uint8_t stored[] = {settings->max_bits, settings->index_elements, settings->min_elements,
                              settings->min_pointers, settings->page_bits};
    memcpy(header->bytes + SETTINGS_OFFSET, stored, sizeof stored);
    store_address(counter_at(array, header, NCOUNTERS), array_address_nbytes(array), HADDR_UNDEF);
    array->addr = header->addr;
    return 0;
}

static bool
is_power_of_two(unsigned value)
{
    return value && !(value & (value - 1));
}

static struct group
group_of(const struct extensible *open, unsigned number)
{
    const struct array *array = open->array;
    struct group group = {.first = (((hsize_t)1 << number) - 1) * open->settings.min_elements,
                          .nblocks = (hsize_t)1 << number / 2,
                          .block_count = (hsize_t)open->settings.min_elements << (number + 1) / 2};
    size_t overhead = array_body_offset(array) + open->number_nbytes + ARRAY_CHECKSUM_NBYTES;
    group.data_nbytes = overhead;
    if (group.block_count > (hsize_t)1 << open->settings.page_bits) {
        group.npages = group.block_count >> open->settings.page_bits;
        group.pages_nbytes = array_pages_nbytes(array, group.block_count, open->settings.page_bits);
    } else {
        group.data_nbytes += group.block_count * array->element_nbytes;
    }
    group.bitmap_nbytes = group.nblocks * divide_up(group.npages, 8);
    group.secondary_nbytes = overhead + group.bitmap_nbytes + group.nblocks * array_address_nbytes(array);
    return group;
}

static int
open_array(const struct array *array, struct extensible *out)
{
    *out = (struct extensible){.array = array, .store = array->container->store};
    TRY_POINTER(out->header = array_block_load(array, &header_kind, array->addr, header_nbytes(array)));
    const uint8_t *stored = out->header->bytes + SETTINGS_OFFSET;
    struct index_settings settings = {.max_bits = stored[0],
                                      .index_elements = stored[1],
                                      .min_elements = stored[2],
                                      .min_pointers = stored[3],
                                      .page_bits = stored[4]};
    out->settings = settings;
    out->ndirect_groups = 2 * log2_floor(settings.min_pointers);
    out->ndirect_blocks = 2 * (settings.min_pointers - 1u);
    out->ngroups = 1 + settings.max_bits - log2_floor(settings.min_elements);
    if (settings.max_bits > 62 || settings.page_bits > 40 || !is_power_of_two(settings.min_elements) ||
        !is_power_of_two(settings.min_pointers) || settings.min_pointers < 2 || out->ngroups > 63 ||
        out->ngroups < out->ndirect_groups || group_of(out, out->ndirect_groups - 1).npages)
        return FAIL(EARRAY, BADVALUE, "the extensible array at address %" PRIuHADDR " has unusable settings",
                    array->addr);
    out->number_nbytes = divide_up(settings.max_bits, 8);
    out->index_nbytes = array_body_offset(array) + settings.index_elements * array->element_nbytes +
                        (out->ndirect_blocks + out->ngroups - out->ndirect_groups) * array_address_nbytes(array) +
                        ARRAY_CHECKSUM_NBYTES;
    return 0;
}

static haddr_t
slot_addr(const struct extensible *open, struct slot slot)
{
    return load_address(slot.bytes, array_address_nbytes(open->array));
}

static struct slot
header_slot(const struct extensible *open)
{
    return (struct slot){open->header, counter_at(open->array, open->header, NCOUNTERS)};
}

static struct slot
index_slot(const struct extensible *open, struct block *index, hsize_t number)
{
    const struct array *array = open->array;
    return (struct slot){index, index->bytes + array_body_offset(array) +
                                    open->settings.index_elements * array->element_nbytes +
                                    number * array_address_nbytes(array)};
}

/* What follows the first element's number in a secondary or data block. */
static uint8_t *
contents_of(const struct extensible *open, const struct block *block)
{
    return block->bytes + array_body_offset(open->array) + open->number_nbytes;
}

/* Where the address of one of a group's data blocks is: in the index block, or in the group's secondary block. */
static struct slot
data_slot(const struct extensible *open, struct block *parent, unsigned number, const struct group *group,
          hsize_t block)
{
    if (number >= open->ndirect_groups)
        return (struct slot){parent, contents_of(open, parent) + group->bitmap_nbytes +
                                         block * array_address_nbytes(open->array)};
    for (unsigned earlier = 0; earlier < number; earlier++)
        block += (hsize_t)1 << earlier / 2;
    return index_slot(open, parent, block);
}

static struct slot
secondary_slot(const struct extensible *open, struct block *index, unsigned number)
{
    return index_slot(open, index, open->ndirect_blocks + number - open->ndirect_groups);
}

static struct block *
attach(const struct extensible *open, struct slot slot, const struct array_block_kind *kind, hsize_t nbytes,
       hsize_t extra_nbytes)
{
    struct block *block = array_block_create(open->array, kind, nbytes, extra_nbytes);
    if (!block || store_modify(open->store, slot.block) < 0)
        return NULL;
    store_address(slot.bytes, array_address_nbytes(open->array), block->addr);
    return block;
}

static void
clear_slots(const struct block *block, uint8_t *first)
{
    memset(first, 0xff, (size_t)(block->bytes + block->summed_nbytes - first));
}

static int
make_index(const struct extensible *open)
{
    struct block *index = attach(open, header_slot(open), &index_kind, open->index_nbytes, 0);
    TRY_POINTER(index);
    array_clear_elements(open->array, index->bytes + array_body_offset(open->array), open->settings.index_elements);
    clear_slots(index, index_slot(open, index, 0).bytes);
    return add_to_counter(open->array, open->header, ELEMENT_COUNT, open->settings.index_elements);
}

static int
make_secondary(const struct extensible *open, struct slot slot, const struct group *group)
{
    struct block *block = attach(open, slot, &secondary_kind, group->secondary_nbytes, 0);
    TRY_POINTER(block);
    store_uint(block->bytes + array_body_offset(open->array), open->number_nbytes, group->first);
    clear_slots(block, contents_of(open, block) + group->bitmap_nbytes);
    TRY(add_to_counter(open->array, open->header, SECONDARY_COUNT, 1));
    return add_to_counter(open->array, open->header, SECONDARY_NBYTES, group->secondary_nbytes);
}

static int
make_data(const struct extensible *open, struct slot slot, const struct group *group, hsize_t first)
{
    struct block *block = attach(open, slot, &data_kind, group->data_nbytes, group->pages_nbytes);
    TRY_POINTER(block);
    store_uint(block->bytes + array_body_offset(open->array), open->number_nbytes, first);
    array_clear_elements(open->array, contents_of(open, block), group->npages ? 0 : group->block_count);
    TRY(add_to_counter(open->array, open->header, DATA_COUNT, 1));
    TRY(add_to_counter(open->array, open->header, DATA_NBYTES, group->data_nbytes + group->pages_nbytes));
    return add_to_counter(open->array, open->header, ELEMENT_COUNT, group->block_count);
}

static struct array_pages
pages_of(const struct extensible *open, struct slot slot, const struct group *group, hsize_t block)
{
    return (struct array_pages){.addr = slot_addr(open, slot) + group->data_nbytes,
                                .first = open->settings.index_elements + group->first + block * group->block_count,
                                .count = group->block_count,
                                .page_bits = open->settings.page_bits,
                                .bitmap_block = slot.block,
                                .bitmap = contents_of(open, slot.block),
                                .first_bit = block * group->npages};
}

static int
locate_in_group(const struct extensible *open, struct block *parent, unsigned number, hsize_t index, bool makes,
                struct array_page *out)
{
    struct group group = group_of(open, number);
    out->first = open->settings.index_elements + group.first;
    out->count = group.nblocks * group.block_count;
    if (number >= open->ndirect_groups) {
        struct slot slot = secondary_slot(open, parent, number);
        if (makes && slot_addr(open, slot) == HADDR_UNDEF)
            TRY(make_secondary(open, slot, &group));
        if (slot_addr(open, slot) == HADDR_UNDEF)
            return 0;
        parent = array_block_load(open->array, &secondary_kind, slot_addr(open, slot), group.secondary_nbytes);
        TRY_POINTER(parent);
    }
    hsize_t block = (index - out->first) / group.block_count;
    out->first += block * group.block_count;
    out->count = group.block_count;
    struct slot slot = data_slot(open, parent, number, &group, block);
    if (makes && slot_addr(open, slot) == HADDR_UNDEF)
        TRY(make_data(open, slot, &group, out->first - open->settings.index_elements));
    if (slot_addr(open, slot) == HADDR_UNDEF)
        return 0;
    if (group.npages) {
        struct array_pages pages = pages_of(open, slot, &group, block);
        return array_pages_locate(open->array, &pages, index, makes, out);
    }
    TRY_POINTER(out->block = array_block_load(open->array, &data_kind, slot_addr(open, slot), group.data_nbytes));
    out->elements = contents_of(open, out->block);
    return 0;
}

static int
locate(const struct array *array, hsize_t index, bool makes, struct array_page *out)
{
    struct extensible open;
    TRY(open_array(array, &open));
    *out = (struct array_page){.first = index, .count = HSIZE_UNDEF - index, .header = open.header};
    if (index >> open.settings.max_bits || nbytes_to_hold(index + 1) > array->container->encoding.length_nbytes)
        return makes ? FAIL(EARRAY, BADRANGE, "the dataset has too many chunks for its extensible array") : 0;
    if (makes && slot_addr(&open, header_slot(&open)) == HADDR_UNDEF)
        TRY(make_index(&open));
    haddr_t index_addr = slot_addr(&open, header_slot(&open));
    if (index_addr == HADDR_UNDEF || (!makes && index >= counter_of(array, open.header, END_OF_SET_ELEMENTS)))
        return 0;
    struct block *block = array_block_load(array, &index_kind, index_addr, open.index_nbytes);
    TRY_POINTER(block);
    if (index >= open.settings.index_elements) {
        unsigned number = log2_floor((index - open.settings.index_elements) / open.settings.min_elements + 1);
        return locate_in_group(&open, block, number, index, makes, out);
    }
    *out = (struct array_page){0, open.settings.index_elements, block, block->bytes + array_body_offset(array),
                               open.header};
    return 0;
}

static int
modify(const struct array *array, const struct array_page *page, hsize_t index)
{
    hsize_t end = counter_of(array, page->header, END_OF_SET_ELEMENTS);
    if (index >= end)
        TRY(add_to_counter(array, page->header, END_OF_SET_ELEMENTS, index + 1 - end));
    return store_modify(array->container->store, page->block);
}

static int
delete_group(const struct extensible *open, struct block *parent, unsigned number)
{
    struct group group = group_of(open, number);
    if (number >= open->ndirect_groups) {
        haddr_t addr = slot_addr(open, secondary_slot(open, parent, number));
        if (addr == HADDR_UNDEF)
            return 0;
        TRY_POINTER(parent = array_block_load(open->array, &secondary_kind, addr, group.secondary_nbytes));
    }
    for (hsize_t block = 0; block < group.nblocks; block++) {
        struct slot slot = data_slot(open, parent, number, &group, block);
        haddr_t addr = slot_addr(open, slot);
        if (addr == HADDR_UNDEF)
            continue;
        TRY_POINTER(array_block_load(open->array, &data_kind, addr, group.data_nbytes));
        if (group.npages) {
            struct array_pages pages = pages_of(open, slot, &group, block);
            array_pages_forget(open->array, &pages);
        }
        store_forget(open->store, addr);
        TRY(store_free(open->store, data_kind.block.memory_type, addr, group.data_nbytes + group.pages_nbytes));
    }
    return number >= open->ndirect_groups ? store_delete(open->store, parent) : 0;
}

static int
sweep(const struct array *array, bool deletes, hsize_t *nbytes)
{
    struct extensible open;
    TRY(open_array(array, &open));
    haddr_t index_addr = slot_addr(&open, header_slot(&open));
    *nbytes = open.header->nbytes + (index_addr == HADDR_UNDEF ? 0 : open.index_nbytes) +
              counter_of(array, open.header, SECONDARY_NBYTES) + counter_of(array, open.header, DATA_NBYTES);
    if (deletes && index_addr != HADDR_UNDEF) {
        struct block *index = array_block_load(array, &index_kind, index_addr, open.index_nbytes);
        TRY_POINTER(index);
        for (unsigned number = 0; number < open.ngroups; number++)
            TRY(delete_group(&open, index, number));
        TRY(store_delete(open.store, index));
    }
    return deletes ? store_delete(open.store, open.header) : 0;
}

const struct array_class extensible_array_class = {create, locate, modify, sweep};
