/*
 * File space. A request takes a low free range of its pool that fits closely, or else grows the file.
 *
 * When raw data is about to follow metadata at the end of the file, room for more metadata is left between them. That
 * room grows with the file, so both kinds lie in few long runs, and it is too small to matter if it stays unused.
 *
 * Small index nodes come from runs of their own, so that listing a group does not read its objects' headers too.
 *
 * With the paged strategy, requests below the page size share pages of their own kind and never cross a page boundary;
 * larger ones start on one; and the file ends on one.
 */
#include "store/state.h"

enum {
    METADATA_POOL = H5FD_MEM_SUPER - 1,
    RAW_POOL = H5FD_MEM_DRAW - 1,
    LARGE_POOL = STORE_NPOOLS / 2,
    /* Neither unused room for metadata nor freed space that waits for a commit may pass this share of the file. */
    SLACK_DIVISOR = 48,
    FILTERED_ROOM_DIVISOR = 256,
    DEFAULT_RUN_NBYTES = 2048,
    MAX_RUN_NBYTES = 4 << 20,
    SMALL_NODE_NBYTES = 1024,
    NODE_RUN_DIVISOR = 16,
    MAX_NODE_RUN_NBYTES = 64 << 10,
    LEAST_HELD_NBYTES = 32 << 10
};

int
allocator_init(struct store *store, const struct fapl *fapl)
{
    struct allocator *space = &store->space;
    H5FD_t *file = store->file;
    space->alignment = fapl->alignment;
    space->alignment_threshold = fapl->alignment_threshold;
    space->is_drivers = file->cls->alloc != NULL;
    if (file->feature_flags & H5FD_FEAT_AGGREGATE_METADATA && !space->is_drivers)
        space->least_run_nbytes = fapl->metadata_block_nbytes;
    H5FD_mem_t map[H5FD_MEM_NTYPES];
    memcpy(map, file->cls->fl_map, sizeof map);
    if (space->is_drivers && file->cls->get_type_map && file->cls->get_type_map(file, map) < 0)
        return FAIL(VFL, CANTGET, "driver get_type_map request failed");
    for (H5FD_mem_t type = 0; type < H5FD_MEM_NTYPES; type++) {
        H5FD_mem_t own = type == H5FD_MEM_GHEAP ? H5FD_MEM_DRAW : MAX(type, H5FD_MEM_SUPER);
        if (!space->is_drivers)
            space->pool_types[type] = type == H5FD_MEM_DRAW ? H5FD_MEM_DRAW : H5FD_MEM_SUPER;
        else
            space->pool_types[type] = map[own] > H5FD_MEM_DEFAULT && map[own] < H5FD_MEM_NTYPES ? map[own] : own;
    }
    return 0;
}

int
store_lay_out(struct store *store, const struct store_layout *layout)
{
    struct allocator *space = &store->space;
    if (layout->base != store->base) {
        pages_drop(store);
        ranges_release(&store->pages.fed);
    }
    store->base = layout->base;
    haddr_t size = store->size - MIN(store->size, store->base);
    space->end = space->fresh_from = layout->end;
    space->limit = MIN(layout->limit, store->file->maxaddr - MIN(store->file->maxaddr, store->base));
    space->blank_from = MAX(size, layout->end);
    store->needs_resizing = size != layout->end;
    if (space->is_drivers)
        space->fresh_from = space->blank_from = HADDR_UNDEF;
    else
        space->page_nbytes = layout->page_nbytes;
    if (space->page_nbytes) {
        space->pool_types[H5FD_MEM_GHEAP] = H5FD_MEM_DRAW;
        space->free[METADATA_POOL].boundary = space->held[METADATA_POOL].boundary = space->page_nbytes;
        space->free[RAW_POOL].boundary = space->held[RAW_POOL].boundary = space->page_nbytes;
    }
    if (!layout->aggregates)
        space->least_run_nbytes = 0;
    return io_set_end(store, layout->end);
}

unsigned
store_pool(const struct store *store, H5FD_mem_t type, hsize_t nbytes)
{
    const struct allocator *space = &store->space;
    return space->page_nbytes && nbytes >= space->page_nbytes ? LARGE_POOL : (unsigned)space->pool_types[type] - 1;
}

haddr_t
store_end(const struct store *store)
{
    if (LIKELY(!store->space.is_drivers))
        return store->space.end;
    haddr_t end = driver_get_eoa(store->file, H5FD_MEM_DEFAULT);
    return end == HADDR_UNDEF ? 0 : end - store->base;
}

haddr_t
store_recorded_end(const struct store *store)
{
    return store->space.is_drivers ? driver_get_eoa(store->file, H5FD_MEM_SUPER) : store->base + store->space.end;
}

static bool
lies_before(haddr_t end, haddr_t addr, hsize_t nbytes)
{
    return addr <= end && nbytes <= end - addr;
}

bool
store_holds(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes)
{
    if (LIKELY(lies_before(store_end(store), addr, nbytes)))
        return true;
    /* A SWMR writer moves the end, and need not have written all the raw data that it has allocated. */
    return store->is_swmr_reader && store_follow_writer(store) == 0 &&
           lies_before(type == H5FD_MEM_DRAW && store->extras ? DRIVER_MAX_ADDRESS - store->base : store_end(store),
                       addr, nbytes);
}

bool
store_is_fresh(const struct store *store, haddr_t addr, hsize_t nbytes)
{
    return addr >= store->space.fresh_from || ranges_contain(&store->space.fresh, (struct range){addr, nbytes});
}

bool
store_is_blank(const struct store *store, haddr_t addr, hsize_t nbytes)
{
    return addr >= store->space.blank.start && lies_before(range_end(store->space.blank), addr, nbytes);
}

static int
fail_full(const struct store *store)
{
    return FAIL(RESOURCE, NOSPACE, "the file '%s' cannot grow past address %" PRIuHADDR, store->name,
                store->space.limit);
}

static int
grow_to(struct store *store, haddr_t addr, hsize_t nbytes)
{
    struct allocator *space = &store->space;
    if (addr < space->end || !lies_before(space->limit, addr, nbytes))
        return fail_full(store);
    haddr_t end = addr + nbytes;
    if (end > store->driver_end)
        TRY(io_set_end(store, end));
    space->grown_nbytes += end - space->end;
    space->end = end;
    space->blank_from = MAX(space->blank_from, end);
    return 0;
}

static int
leave_room_for_metadata(struct store *store)
{
    struct allocator *space = &store->space;
    const hsize_t divisor = space->has_filtered ? FILTERED_ROOM_DIVISOR : SLACK_DIVISOR;
    hsize_t nbytes = MIN(MIN(space->grown_nbytes / divisor, space->metadata_nbytes), MAX_RUN_NBYTES);
    /* Less than the least size would mostly stay unused, and that is too much for a small file after its first run. */
    bool is_affordable = space->least_run_nbytes > DEFAULT_RUN_NBYTES || space->grown_nbytes >= 16 * DEFAULT_RUN_NBYTES;
    hsize_t run_nbytes = is_affordable ? space->open_run_nbytes : space->end;
    /* An index grows by blocks of one size, which would leave any remainder of the room unused. */
    if (nbytes < space->least_run_nbytes)
        nbytes = space->least_run_nbytes - MIN(run_nbytes, space->least_run_nbytes);
    else
        nbytes -= nbytes % MAX(1, space->latest_block_nbytes);
    /* Where the blocks are too large for the room, it would pile up. */
    if (ranges_first_fit(&space->free[METADATA_POOL], MAX(nbytes / 2, 1), &(struct range){0}))
        nbytes = 0;
    space->open_run_nbytes = 0;
    struct range room = {space->end, nbytes};
    /* A file with narrow addresses has none to spare. */
    if (!space->least_run_nbytes || !lies_before(space->limit / 2, room.start, nbytes))
        return 0;
    TRY(grow_to(store, room.start, nbytes));
    return ranges_add(&space->free[METADATA_POOL], room, NULL);
}

/* Whole pages are counted from the base; any other alignment from the start of the file. */
static haddr_t
align(const struct store *store, haddr_t addr, hsize_t alignment)
{
    if (alignment <= 1)
        return addr;
    hsize_t excess = (addr + (store->space.page_nbytes ? 0 : store->base)) % alignment;
    return excess ? addr + (alignment - excess) : addr;
}

static int
take_from_end(struct store *store, unsigned pool, hsize_t nbytes, hsize_t alignment, haddr_t *addr)
{
    struct allocator *space = &store->space;
    if (pool == RAW_POOL && space->open_run_nbytes)
        TRY(leave_room_for_metadata(store));
    haddr_t old_end = space->end, blank_from = space->blank_from;
    *addr = align(store, old_end, alignment);
    hsize_t tail = space->page_nbytes ? align(store, nbytes, space->page_nbytes) - nbytes : 0;
    if (nbytes > space->limit)
        return fail_full(store);
    TRY(grow_to(store, *addr, nbytes + tail));
    if (*addr >= blank_from)
        space->blank = (struct range){*addr, nbytes};
    if (pool == METADATA_POOL) {
        space->open_run_nbytes += nbytes;
        space->latest_block_nbytes = nbytes;
        space->metadata_nbytes += nbytes;
    }
    if (*addr > old_end)
        TRY(ranges_add(&space->free[space->page_nbytes ? LARGE_POOL : METADATA_POOL],
                       (struct range){old_end, *addr - old_end}, NULL));
    return tail ? ranges_add(&space->free[pool], (struct range){*addr + nbytes, tail}, NULL) : 0;
}

static bool
find_free(const struct store *store, unsigned pool, hsize_t nbytes, hsize_t alignment, haddr_t *addr)
{
    const struct ranges *set = &store->space.free[pool];
    struct range range;
    hsize_t padded;
    if (!set->count || !ranges_good_fit(set, nbytes, &range))
        return false;
    *addr = align(store, range.start, alignment);
    if (*addr >= range.start && lies_before(range_end(range), *addr, nbytes))
        return true;
    if (add_overflows(nbytes, alignment - 1, &padded) || !ranges_good_fit(set, padded, &range))
        return false;
    *addr = align(store, range.start, alignment);
    return true;
}

static int
take(struct store *store, H5FD_mem_t type, unsigned pool, hsize_t nbytes, haddr_t *addr)
{
    struct allocator *space = &store->space;
    hsize_t alignment = nbytes >= space->alignment_threshold ? space->alignment : 1;
    if (space->page_nbytes)
        alignment = pool == LARGE_POOL ? space->page_nbytes : 1;
    if (find_free(store, pool, nbytes, alignment, addr)) {
        space->metadata_nbytes += pool == METADATA_POOL ? nbytes : 0;
        return ranges_remove(&space->free[pool], (struct range){*addr, nbytes});
    }
    if (space->is_drivers) {
        haddr_t given = store->file->cls->alloc(store->file, type == H5FD_MEM_GHEAP ? H5FD_MEM_DRAW : type,
                                                H5P_LST_DATASET_XFER_ID_g, nbytes);
        *addr = given - store->base;
        return given == HADDR_UNDEF ? FAIL(VFL, NOSPACE, "driver allocation request failed") : 0;
    }
    if (!space->page_nbytes || pool == LARGE_POOL)
        return take_from_end(store, pool, nbytes, alignment, addr);
    TRY(take(store, type, LARGE_POOL, space->page_nbytes, addr));
    return ranges_add(&space->free[pool], (struct range){*addr + nbytes, space->page_nbytes - nbytes}, NULL);
}

static bool
is_small_node(const struct allocator *space, H5FD_mem_t type, hsize_t nbytes)
{
    return type == H5FD_MEM_BTREE && nbytes <= SMALL_NODE_NBYTES && space->least_run_nbytes && !space->page_nbytes &&
           space->alignment <= 1;
}

static int make_free(struct store *store, unsigned pool, struct range range);

static int
end_node_run(struct store *store)
{
    const struct range rest = store->space.node_run;
    store->space.node_run.nbytes = 0;
    return rest.nbytes ? make_free(store, METADATA_POOL, rest) : 0;
}

/* A run is a fraction of the nodes before it, so that little is left of the last one at a commit. */
static int
take_node(struct store *store, hsize_t nbytes, haddr_t *addr)
{
    struct allocator *space = &store->space;
    struct range *run = &space->node_run;
    if (run->nbytes < nbytes) {
        hsize_t wanted = MIN(space->node_nbytes / NODE_RUN_DIVISOR, MAX_NODE_RUN_NBYTES);
        wanted = lies_before(space->limit / 2, space->end, wanted) ? MAX(wanted / nbytes, 1) * nbytes : nbytes;
        TRY(end_node_run(store));
        TRY(take(store, H5FD_MEM_BTREE, METADATA_POOL, wanted, addr));
        *run = (struct range){*addr, wanted};
    }
    *addr = run->start;
    *run = (struct range){run->start + nbytes, run->nbytes - nbytes};
    space->node_nbytes += nbytes;
    return 0;
}

static int
note_taken(struct allocator *space, struct range range)
{
    space->has_changed = true;
    space->history = hash_mix(hash_mix(space->history, range.start), range.nbytes);
    return range.start < space->fresh_from ? ranges_add(&space->fresh, range, NULL) : 0;
}

int
store_allocate(struct store *store, H5FD_mem_t type, hsize_t nbytes, haddr_t *addr)
{
    TRY(store_check_writable(store));
    store->space.blank = (struct range){0};
    if (!nbytes)
        return FAIL(RESOURCE, BADVALUE, "cannot allocate no space");
    TRY(is_small_node(&store->space, type, nbytes) ? take_node(store, nbytes, addr)
                                                   : take(store, type, store_pool(store, type, nbytes), nbytes, addr));
    return note_taken(&store->space, (struct range){*addr, nbytes});
}

int
store_allocate_chunk(struct store *store, hsize_t nbytes, bool is_filtered, haddr_t *addr)
{
    store->space.has_filtered |= is_filtered;
    return store_allocate(store, H5FD_MEM_DRAW, nbytes, addr);
}

int
store_try_extend(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes, hsize_t extra_nbytes)
{
    struct allocator *space = &store->space;
    TRY(store_check_writable(store));
    TRY(io_check_range(store, type, addr, nbytes));
    unsigned pool = store_pool(store, type, nbytes);
    struct range extra = {addr + nbytes, extra_nbytes};
    if (space->page_nbytes || !lies_before(space->limit, extra.start, extra_nbytes))
        return 0;
    if (extra.start == space->end && !space->is_drivers) {
        TRY(grow_to(store, extra.start, extra_nbytes));
        space->open_run_nbytes += pool == METADATA_POOL ? extra_nbytes : 0;
    } else if (ranges_contain(&space->free[pool], extra)) {
        TRY(ranges_remove(&space->free[pool], extra));
    } else {
        return 0;
    }
    space->metadata_nbytes += pool == METADATA_POOL ? extra_nbytes : 0;
    TRY(note_taken(space, extra));
    return 1;
}

/* Gives back the free space at the end of the file. */
static void
trim(struct store *store)
{
    struct allocator *space = &store->space;
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++) {
        struct range last;
        if ((space->page_nbytes && pool != LARGE_POOL) || !ranges_previous(&space->free[pool], space->end, &last) ||
            range_end(last) != space->end)
            continue;
        haddr_t end = align(store, last.start, space->page_nbytes);
        if (end < space->end && ranges_remove(&space->free[pool], (struct range){end, space->end - end}) == 0) {
            space->grown_nbytes -= MIN(space->grown_nbytes, space->end - end);
            space->end = end;
            trim(store);
            return;
        }
    }
}

static int
make_free(struct store *store, unsigned pool, struct range range)
{
    struct allocator *space = &store->space;
    hsize_t page_nbytes = pool == LARGE_POOL ? 0 : space->page_nbytes;
    hsize_t in_page = page_nbytes ? page_nbytes - range.start % page_nbytes : range.nbytes;
    if (range.nbytes > in_page) {
        TRY(make_free(store, pool, (struct range){range.start + in_page, range.nbytes - in_page}));
        range.nbytes = in_page;
    }
    TRY(ranges_add(&space->free[pool], range, &range));
    if (range.nbytes == page_nbytes) {
        TRY(ranges_remove(&space->free[pool], range));
        return make_free(store, LARGE_POOL, range);
    }
    if (range_end(range) == space->end && !space->is_drivers)
        trim(store);
    return 0;
}

static int
check_allocated(struct store *store, struct range range)
{
    bool is_allocated = range.start && store_holds(store, H5FD_MEM_DEFAULT, range.start, range.nbytes);
    for (unsigned pool = 0; is_allocated && pool < STORE_NPOOLS; pool++)
        is_allocated = !(store->space.free[pool].count && ranges_overlap(&store->space.free[pool], range)) &&
                       !(store->space.held[pool].count && ranges_overlap(&store->space.held[pool], range));
    if (!is_allocated)
        return FAIL(RESOURCE, CANTFREE, "the %" PRIu64 " bytes at address %" PRIu64 " are not allocated space",
                    range.nbytes, range.start);
    return 0;
}

int
allocator_free(struct store *store, H5FD_mem_t type, haddr_t addr, hsize_t nbytes)
{
    struct allocator *space = &store->space;
    struct range range = {addr, nbytes};
    TRY(store_check_writable(store));
    if (!nbytes || addr == HADDR_UNDEF)
        return 0;
    TRY(check_allocated(store, range));
    io_wait_for_sharers(store);
    store->nchanges++;
    space->has_changed = true;
    space->history = hash_mix(hash_mix(space->history, ~addr), nbytes);
    if (is_small_node(space, type, nbytes))
        space->node_nbytes -= MIN(space->node_nbytes, nbytes);
    unsigned pool = store_pool(store, type, nbytes);
    /* Until the ranks next meet, one that is behind may still be writing there. */
    bool may_be_written = store_has_peers(store) && (type == H5FD_MEM_DRAW || type == H5FD_MEM_GHEAP);
    if (store_is_fresh(store, addr, nbytes) && !may_be_written)
        return make_free(store, pool, range);
    if (store->is_swmr_writer)
        return 0;
    space->held_nbytes += nbytes;
    return ranges_add(&space->held[pool], range, NULL);
}

int
store_adopt_space(struct store *store, unsigned pool, struct range range)
{
    bool is_large = pool >= LARGE_POOL || (store->space.page_nbytes && range.nbytes >= store->space.page_nbytes);
    pool = store_pool(store, pool % LARGE_POOL + 1, is_large ? HSIZE_UNDEF : 1);
    TRY(check_allocated(store, range));
    return ranges_add(&store->space.free[pool], range, NULL);
}

int
allocator_unhold(struct store *store)
{
    struct allocator *space = &store->space;
    for (unsigned pool = 0; space->held_nbytes && pool < STORE_NPOOLS; pool++) {
        for (struct range range = {0}; ranges_next(&space->held[pool], range_end(range), &range);)
            TRY(make_free(store, pool, range));
        ranges_release(&space->held[pool]);
    }
    space->held_nbytes = space->node_nbytes = 0;
    return end_node_run(store);
}

void
allocator_mark_committed(struct store *store)
{
    struct allocator *space = &store->space;
    ranges_release(&space->fresh);
    if (!space->is_drivers)
        space->fresh_from = space->end;
    space->has_changed = false;
}

bool
allocator_needs_commit(const struct store *store)
{
    const struct allocator *space = &store->space;
    return space->held_nbytes > LEAST_HELD_NBYTES && space->held_nbytes > space->end / SLACK_DIVISOR;
}

void
store_start_swmr(struct store *store)
{
    store->is_swmr_writer = true;
}

int
store_grow(struct store *store, hsize_t nbytes)
{
    struct allocator *space = &store->space;
    TRY(store_check_writable(store));
    if (space->is_drivers)
        return FAIL(FILE, UNSUPPORTED, "the file driver has no single end address");
    haddr_t size = store_file_size(store);
    TRY(size == HADDR_UNDEF ? -1 : grow_to(store, size - store->base, nbytes));
    space->has_changed = true;
    return 0;
}

const struct ranges *
store_free_space(const struct store *store, unsigned pool)
{
    return &store->space.free[pool];
}

const struct ranges *
store_held_space(const struct store *store, unsigned pool)
{
    return &store->space.held[pool];
}

void
allocator_release(struct store *store)
{
    for (unsigned pool = 0; pool < STORE_NPOOLS; pool++) {
        ranges_release(&store->space.free[pool]);
        ranges_release(&store->space.held[pool]);
    }
    ranges_release(&store->space.fresh);
}
