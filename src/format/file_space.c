#include "format/file_space.h"

#include "format/free_list.h"
#include "format/superblock.h"

enum {
    DEFAULT_PAGE_NBYTES = 4096,
    LEAST_PAGE_NBYTES = 512,
    MAX_PAGE_NBYTES = 1 << 30,
    CHECKSUM_NBYTES = 4,
    /* For the ranges that allocating the managers may add. */
    SPARE_SECTIONS = 2
};

enum {
    SECTION_SIMPLE,
    SECTION_SMALL,
    SECTION_LARGE,
    NSECTION_TYPES
};

static const struct block_kind header_kind = {.name = "free-space manager", .memory_type = H5FD_MEM_FSPACE_HDR};
static const struct block_kind list_kind = {.name = "free-space section list", .memory_type = H5FD_MEM_FSPACE_SINFO};

struct file_space
file_space_of(H5F_fspace_strategy_t strategy, bool persists, hsize_t threshold, hsize_t page_nbytes)
{
    struct file_space space = {
        .strategy = strategy, .persists = persists, .threshold = threshold, .page_nbytes = page_nbytes};
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++)
        space.managers[pool].header = HADDR_UNDEF;
    return space;
}

struct file_space
file_space_default(void)
{
    return file_space_of(H5F_FSPACE_STRATEGY_FSM_AGGR, false, 1, DEFAULT_PAGE_NBYTES);
}

bool
file_space_is_default(const struct file_space *space)
{
    return space->strategy == H5F_FSPACE_STRATEGY_FSM_AGGR && !space->persists && space->threshold == 1 &&
           space->page_nbytes == DEFAULT_PAGE_NBYTES;
}

int
file_space_decode(struct cursor *in, struct file_space *out)
{
    *out = file_space_default();
    unsigned version = cursor_u8(in);
    unsigned strategy = cursor_u8(in);
    if (version > 1)
        return FAIL(OHDR, VERSION, "the file space message has version %u", version);
    if (version == 0) {
        /* The older strategies are: persistent managers, managers, aggregators, none. */
        out->persists = strategy == H5F_FILE_SPACE_ALL_PERSIST;
        strategy = out->persists || strategy == H5F_FILE_SPACE_ALL ? H5F_FSPACE_STRATEGY_FSM_AGGR : strategy - 1;
        out->threshold = cursor_length(in);
    } else {
        out->persists = cursor_u8(in);
        out->threshold = cursor_length(in);
        out->page_nbytes = cursor_length(in);
        out->page_end_threshold = cursor_u16(in);
        cursor_address(in);
    }
    for (unsigned pool = 0; out->persists && pool < (version ? STORE_NPOOLS : STORE_NPOOLS / 2); pool++)
        out->managers[pool].header = cursor_address(in);
    TRY(cursor_check(in));
    if (strategy >= H5F_FSPACE_STRATEGY_NTYPES)
        return FAIL(OHDR, BADVALUE, "the file space message has an unknown strategy");
    out->strategy = strategy;
    if (strategy == H5F_FSPACE_STRATEGY_PAGE &&
        (out->page_nbytes < LEAST_PAGE_NBYTES || out->page_nbytes > MAX_PAGE_NBYTES))
        return FAIL(OHDR, BADVALUE, "the file space message has a page size of %" PRIuHSIZE, out->page_nbytes);
    return 0;
}

struct message
file_space_message(const struct container *container, struct encoder *out)
{
    const struct file_space *space = &container->superblock->space;
    encoder_u8(out, 1);
    encoder_u8(out, space->strategy);
    encoder_u8(out, space->persists);
    encoder_length(out, space->threshold);
    encoder_length(out, space->page_nbytes);
    encoder_u16(out, space->page_end_threshold);
    encoder_address(out, space->persists ? store_recorded_end(container->store) - store_base(container->store)
                                         : HADDR_UNDEF);
    for (unsigned pool = 0; space->persists && pool < STORE_NPOOLS; pool++)
        encoder_address(out, space->managers[pool].header);
    return message_from(MESSAGE_FILE_SPACE, MESSAGE_NEVER_SHARE | MESSAGE_MARK_IF_UNKNOWN, out);
}

static int
write_message(struct container *container)
{
    GROWING_ENCODER(out, container->encoding);
    struct object_header *header;
    TRY_POINTER(header = object_header_load(container, container->superblock->extension));
    struct message message = file_space_message(container, &out);
    TRY(encoder_check(&out));
    return object_header_write(header, &message);
}

struct listing {
    struct store *store;
    VECTOR(struct range) sections;
    hsize_t nbytes;
};

static void
listing_release(struct listing *listing)
{
    free(listing->sections.items);
}

static int
listing_add(void *data, const struct free_section *section)
{
    struct listing *listing = data;
    if (!store_holds(listing->store, H5FD_MEM_DEFAULT, section->start, section->nbytes))
        return FAIL(FSPACE, BADRANGE, "a free section lies outside the file");
    listing->nbytes += section->nbytes;
    return VECTOR_PUSH(&listing->sections, (struct range){section->start, section->nbytes});
}

static int
load_checked(struct container *container, const struct block_kind *kind, haddr_t addr, size_t nbytes,
             struct cursor *out)
{
    struct block *block;
    TRY_POINTER(block = store_load(container->store, kind, addr, nbytes));
    *out = cursor_over(block->bytes, block->nbytes, container->encoding);
    return store_verify(container->store, block, nbytes - CHECKSUM_NBYTES);
}

static int
manager_load(struct container *container, unsigned pool)
{
    struct space_manager *manager = &container->superblock->space.managers[pool];
    size_t header_nbytes = free_list_header_nbytes(container->encoding);
    struct cursor in;
    struct free_list list;
    TRY(load_checked(container, &header_kind, manager->header, header_nbytes, &in));
    TRY(free_list_decode(&in, FREE_LIST_OF_FILE, &list));
    AUTO(listing) listing = {.store = container->store};
    if (list.section_count) {
        TRY(load_checked(container, &list_kind, list.sections_addr, list.sections_nbytes, &in));
        TRY(free_list_sections_decode(&list, manager->header, &in, listing_add, &listing));
    }
    if (listing.nbytes != list.total_nbytes ||
        (list.sections_addr != HADDR_UNDEF &&
         !store_holds(container->store, H5FD_MEM_FSPACE_SINFO, list.sections_addr, list.sections_allocated)))
        return FAIL(FSPACE, BADVALUE, "the free-space manager contradicts itself");
    VECTOR_EACH (section, &listing.sections)
        TRY(store_adopt_space(container->store, pool, *section));
    manager->header_space = (struct range){manager->header, header_nbytes};
    if (list.sections_addr != HADDR_UNDEF)
        manager->list_space = (struct range){list.sections_addr, list.sections_allocated};
    return 0;
}

static int
manager_free(struct store *store, struct space_manager *manager)
{
    TRY(store_free(store, H5FD_MEM_FSPACE_HDR, manager->header_space.start, manager->header_space.nbytes));
    TRY(store_free(store, H5FD_MEM_FSPACE_SINFO, manager->list_space.start, manager->list_space.nbytes));
    *manager = (struct space_manager){.header = HADDR_UNDEF};
    return 0;
}

/* Counts the pool's ranges that reach the threshold, and lists the first ones. */
static size_t
sections_of(struct container *container, unsigned pool, struct free_section *out, size_t capacity)
{
    const struct file_space *space = &container->superblock->space;
    uint8_t type = space->strategy != H5F_FSPACE_STRATEGY_PAGE ? SECTION_SIMPLE
                   : pool < STORE_NPOOLS / 2                   ? SECTION_SMALL
                                                               : SECTION_LARGE;
    size_t count = 0;
    for (struct range range = {0}; ranges_next(store_free_space(container->store, pool), range_end(range), &range);)
        if (range.nbytes >= space->threshold && count++ < capacity)
            out[count - 1] = (struct free_section){range.start, range.nbytes, type};
    return count;
}

static int
manager_allocate(struct container *container, unsigned pool, struct free_list *list)
{
    struct space_manager *manager = &container->superblock->space.managers[pool];
    size_t count = sections_of(container, pool, NULL, 0);
    if (!count)
        return 0;
    unsigned nbits = MIN(8u * MIN(container->encoding.address_nbytes, container->encoding.length_nbytes), 63);
    *list = (struct free_list){.client = FREE_LIST_OF_FILE,
                               .section_count = count + SPARE_SECTIONS,
                               .class_count = NSECTION_TYPES,
                               .address_bits = nbits,
                               .max_section_nbytes = ((hsize_t)1 << nbits) - 1};
    list->sections_nbytes = list->sections_allocated = free_list_sections_bound(list, container->encoding);
    manager->header_space.nbytes = free_list_header_nbytes(container->encoding);
    TRY(store_allocate(container->store, H5FD_MEM_FSPACE_HDR, manager->header_space.nbytes, &manager->header));
    TRY(store_allocate(container->store, H5FD_MEM_FSPACE_SINFO, list->sections_nbytes, &list->sections_addr));
    manager->header_space.start = manager->header;
    manager->list_space = (struct range){list->sections_addr, list->sections_nbytes};
    return 0;
}

static int
place_checked(struct container *container, const struct block_kind *kind, struct range range, struct encoder *out)
{
    struct block *block;
    TRY_POINTER(block = store_place(container->store, kind, range.start, range.nbytes));
    block->summed_nbytes = range.nbytes - CHECKSUM_NBYTES;
    *out = encoder_over(block->bytes, block->summed_nbytes, container->encoding);
    return 0;
}

static int
manager_write(struct container *container, unsigned pool, struct free_list *list)
{
    struct space_manager *manager = &container->superblock->space.managers[pool];
    AUTO_FREE struct free_section *sections = memory_allocate(list->section_count, sizeof *sections);
    TRY_POINTER(sections);
    size_t count = sections_of(container, pool, sections, list->section_count);
    list->section_count = MIN(list->section_count, count);
    if (!count) {
        /* The managers have used up the pool. Freeing this one would change pools that are written already. */
        *manager = (struct space_manager){.header = HADDR_UNDEF};
        return 0;
    }
    for (size_t i = 0; i < list->section_count; i++)
        list->total_nbytes += sections[i].nbytes;
    struct encoder out;
    TRY(place_checked(container, &header_kind, manager->header_space, &out));
    TRY(free_list_encode(list, &out));
    TRY(place_checked(container, &list_kind, manager->list_space, &out));
    return free_list_sections_encode(list, manager->header, sections, &out);
}

/* The managers take space themselves, so all are allocated first, and that of the metadata pool last. */
static int
managers_write(struct container *container)
{
    struct free_list lists[STORE_NPOOLS] = {0};
    for (unsigned pool = STORE_NPOOLS; pool-- > 0;)
        TRY(manager_allocate(container, pool, &lists[pool]));
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++)
        if (lists[pool].section_count)
            TRY(manager_write(container, pool, &lists[pool]));
    return 0;
}

void
file_space_load(struct container *container)
{
    struct file_space *space = &container->superblock->space;
    if (!space->persists || space->state != MANAGERS_STORED)
        return;
    space->state = MANAGERS_LOADED;
    size_t depth = error_depth();
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++)
        if (space->managers[pool].header != HADDR_UNDEF && manager_load(container, pool) < 0)
            error_rewind(depth);
}

int
file_space_drop(struct container *container)
{
    struct file_space *space = &container->superblock->space;
    if (!space->persists || space->state > MANAGERS_LOADED)
        return 0;
    space->state = MANAGERS_DROPPED;
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++)
        TRY(manager_free(container->store, &space->managers[pool]));
    return write_message(container);
}

int
file_space_save(struct container *container)
{
    struct file_space *space = &container->superblock->space;
    if (space->state != MANAGERS_DROPPED)
        return 0;
    space->state = MANAGERS_SAVED;
    TRY(managers_write(container));
    return write_message(container);
}

int
file_space_list(struct container *container, H5FD_mem_t type, H5F_sect_info_t *out, size_t capacity, size_t *count)
{
    struct store *store = container->store;
    file_space_load(container);
    *count = 0;
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++) {
        if (type != H5FD_MEM_DEFAULT && pool != store_pool(store, type, 1) &&
            pool != store_pool(store, type, HSIZE_UNDEF))
            continue;
        const struct ranges *sets[] = {store_free_space(store, pool), store_held_space(store, pool)};
        for (size_t i = 0; i < COUNT_OF(sets); i++)
            for (struct range range = {0}; ranges_next(sets[i], range_end(range), &range); ++*count)
                if (out && *count < capacity)
                    out[*count] = (H5F_sect_info_t){range.start, range.nbytes};
    }
    return 0;
}

int
file_space_measure(struct container *container, hsize_t *free_nbytes, hsize_t *managers_nbytes)
{
    file_space_load(container);
    *free_nbytes = *managers_nbytes = 0;
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++) {
        const struct space_manager *manager = &container->superblock->space.managers[pool];
        *free_nbytes +=
            store_free_space(container->store, pool)->nbytes + store_held_space(container->store, pool)->nbytes;
        *managers_nbytes += manager->header_space.nbytes + manager->list_space.nbytes;
    }
    return 0;
}
