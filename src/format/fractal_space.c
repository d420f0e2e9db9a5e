/*
 * A fractal heap's free-space manager. Only sections within existing blocks are kept; those that stand for missing
 * blocks are dropped, which costs other writers nothing but the reuse of those blocks' offsets.
 *
 * Both of its blocks are encoded from the heap's view when they are sealed. That view outlives them while they are
 * changed, because the heap's header is then changed too.
 */
#include "format/fractal_view.h"

enum {
    SECTION_CLASSES = 4,
    SINGLE_SECTION = 0
};

static int
manager_seal(struct block *block)
{
    const struct fractal_heap *heap = block->view;
    struct encoder out = encoder_over(block->bytes, block->summed_nbytes, heap->container->encoding);
    return free_list_encode(&heap->list, &out);
}

static int
sections_seal(struct block *block)
{
    const struct fractal_heap *heap = block->view;
    AUTO_FREE struct free_section *sections = memory_allocate(heap->free.count, sizeof *sections);
    TRY_POINTER(sections);
    size_t count = 0;
    for (struct range range = {0}; ranges_next(&heap->free, range_end(range), &range);)
        sections[count++] = (struct free_section){range.start, range.nbytes, SINGLE_SECTION};
    memset(block->bytes, 0, block->nbytes);
    struct encoder out = encoder_over(block->bytes, block->summed_nbytes, heap->container->encoding);
    return free_list_sections_encode(&heap->list, heap->manager, sections, &out);
}

static const struct block_kind manager_kind = {"fractal heap free-space manager", H5FD_MEM_OHDR, manager_seal, NULL};
static const struct block_kind sections_kind = {"fractal heap free-space sections", H5FD_MEM_LHEAP, sections_seal,
                                                NULL};

static struct block *
manager_load(struct fractal_heap *heap)
{
    return store_load(heap->container->store, &manager_kind, heap->manager,
                      free_list_header_nbytes(heap->container->encoding));
}

static struct block *
sections_load(struct fractal_heap *heap, const struct free_list *list)
{
    return store_load(heap->container->store, &sections_kind, list->sections_addr, list->sections_allocated);
}

/* The manager's header, as the view has it or else as it is stored. */
static int
list_read(struct fractal_heap *heap, struct free_list *out)
{
    if (heap->knows_free) {
        *out = heap->list;
        return 0;
    }
    if (heap->manager == HADDR_UNDEF) {
        *out = (struct free_list){.sections_addr = HADDR_UNDEF};
        return 0;
    }
    struct block *block = manager_load(heap);
    TRY_POINTER(block);
    TRY(store_verify(heap->container->store, block, block->nbytes - 4));
    struct cursor in = cursor_over(block->bytes, block->nbytes, heap->container->encoding);
    TRY(free_list_decode(&in, FREE_LIST_OF_HEAP, out));
    if (out->sections_addr == HADDR_UNDEF)
        out->sections_nbytes = out->sections_allocated = 0;
    else if (out->sections_nbytes < 4 || out->sections_nbytes > out->sections_allocated)
        return FAIL(FSPACE, BADVALUE, "a fractal heap's free-space section list has an impossible size");
    return 0;
}

static int
note_section(void *data, const struct free_section *section)
{
    struct fractal_heap *heap = data;
    struct range range = {section->start, section->nbytes};
    return section->type == SINGLE_SECTION ? ranges_add(&heap->free, range, NULL) : 0;
}

int
heap_space_load(struct fractal_heap *heap)
{
    if (heap->knows_free)
        return 0;
    struct free_list *list = &heap->list;
    TRY(list_read(heap, list));
    if (list->sections_addr != HADDR_UNDEF) {
        struct block *block = sections_load(heap, list);
        TRY_POINTER(block);
        TRY(store_verify(heap->container->store, block, list->sections_nbytes - 4));
        struct cursor in = cursor_over(block->bytes, list->sections_nbytes - 4, heap->container->encoding);
        TRY(free_list_sections_decode(list, heap->manager, &in, note_section, heap));
    }
    list->client = FREE_LIST_OF_HEAP;
    list->class_count = SECTION_CLASSES;
    list->address_bits = heap->address_bits;
    list->max_section_nbytes = heap->max_direct_nbytes;
    heap->knows_free = true;
    return 0;
}

static int
block_change(struct fractal_heap *heap, struct block *block)
{
    TRY_POINTER(block);
    TRY(store_modify(heap->container->store, block));
    block->view = heap;
    block->summed_nbytes = block->nbytes - 4;
    return 0;
}

int
heap_space_save(struct fractal_heap *heap)
{
    struct store *store = heap->container->store;
    struct free_list *list = &heap->list;
    list->section_count = heap->free.count;
    list->total_nbytes = heap->free.nbytes;
    struct block *manager = heap->manager == HADDR_UNDEF
                                ? store_create(store, &manager_kind, free_list_header_nbytes(heap->container->encoding))
                                : manager_load(heap);
    TRY(block_change(heap, manager));
    manager->height = 1;
    heap->manager = manager->addr;

    size_t needed = free_list_sections_bound(list, heap->container->encoding);
    struct block *sections =
        list->sections_addr == HADDR_UNDEF ? store_create(store, &sections_kind, needed) : sections_load(heap, list);
    TRY(block_change(heap, sections));
    if (needed > sections->nbytes || needed < sections->nbytes / 8) {
        TRY(store_resize(store, sections, needed + needed / 2));
        TRY(block_change(heap, sections));
    }
    list->sections_addr = sections->addr;
    list->sections_nbytes = list->sections_allocated = sections->nbytes;
    return 0;
}

int
heap_space_delete(struct fractal_heap *heap)
{
    struct free_list list;
    struct block *block;
    if (heap->manager == HADDR_UNDEF)
        return 0;
    TRY(list_read(heap, &list));
    if (list.sections_addr != HADDR_UNDEF) {
        TRY_POINTER(block = sections_load(heap, &list));
        TRY(store_delete(heap->container->store, block));
    }
    TRY_POINTER(block = manager_load(heap));
    return store_delete(heap->container->store, block);
}

int
heap_space_nbytes(struct fractal_heap *heap, hsize_t *out)
{
    struct free_list list;
    TRY(list_read(heap, &list));
    *out =
        heap->manager == HADDR_UNDEF ? 0 : free_list_header_nbytes(heap->container->encoding) + list.sections_allocated;
    return 0;
}
