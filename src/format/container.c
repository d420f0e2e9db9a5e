#include "format/container.h"

#include "driver/sec2.h"
#include "format/cache_image.h"
#include "format/global_heap.h"
#include "format/shared_message.h"
#include "format/superblock.h"

static int
prepare_commit(void *container)
{
    return file_space_drop(container);
}

static int
finish_commit(void *container)
{
    return superblock_update(container);
}

static int
container_init(struct container *container, const struct fapl *fapl, unsigned flags)
{
    TRY_POINTER(container->superblock = memory_allocate(1, sizeof *container->superblock));
    *container->superblock = (struct superblock){.extension = HADDR_UNDEF,
                                                 .driver_block = HADDR_UNDEF,
                                                 .cache_image = {HADDR_UNDEF, 0},
                                                 .space = file_space_default()};
    container->encoding = (struct encoding){8, 8, fapl->oldest_format, fapl->newest_format};
    container->root = container->shared_table = HADDR_UNDEF;
    container->symbol_leaf_k = DEFAULT_SYMBOL_LEAF_K;
    container->group_node_k = DEFAULT_GROUP_NODE_K;
    container->chunk_node_k = DEFAULT_CHUNK_NODE_K;
    container->superblock->forgets_driver =
        fapl->family_to_single || store_driver(container->store)->feature_flags & H5FD_FEAT_IGNORE_DRVRINFO;
    container->is_swmr_reader = flags & ACCESS_SWMR_READ;
    store_set_hooks(container->store, (struct commit_hooks){prepare_commit, finish_commit, container});
    return 0;
}

static int
lay_out(struct container *container, haddr_t end)
{
    const struct superblock *superblock = container->superblock;
    H5F_fspace_strategy_t strategy = superblock->space.strategy;
    unsigned nbits = 8 * container->encoding.address_nbytes;
    haddr_t largest = nbits < 64 ? ((haddr_t)1 << nbits) - 2 : HADDR_MAX;
    return store_lay_out(
        container->store,
        &(struct store_layout){
            .base = superblock->offset,
            .end = end,
            .limit = largest - MIN(largest, superblock->offset),
            .page_nbytes = strategy == H5F_FSPACE_STRATEGY_PAGE ? superblock->space.page_nbytes : 0,
            .aggregates = strategy == H5F_FSPACE_STRATEGY_FSM_AGGR || strategy == H5F_FSPACE_STRATEGY_AGGR,
        });
}

static struct file_space
space_settings(const struct fcpl *fcpl)
{
    return file_space_of(fcpl->space_strategy, fcpl->persist_free_space, fcpl->free_space_threshold, fcpl->page_nbytes);
}

static unsigned
choose_version(const struct fcpl *fcpl, const struct fapl *fapl, unsigned flags)
{
    struct file_space space = space_settings(fcpl);
    if (flags & ACCESS_SWMR_WRITE || fapl->oldest_format >= H5F_LIBVER_V110)
        return 3;
    if (fapl->oldest_format == H5F_LIBVER_V18 || fcpl->shared_nindexes || !file_space_is_default(&space))
        return 2;
    return fcpl->btree_k[FCPL_CHUNK_BTREE] != DEFAULT_CHUNK_NODE_K;
}

/* The oldest release that reads a superblock of this version. */
static H5F_libver_t
format_of(unsigned version)
{
    return version >= 3 ? H5F_LIBVER_V110 : version == 2 ? H5F_LIBVER_V18 : H5F_LIBVER_EARLIEST;
}

static int
check_version(unsigned version, const struct fapl *fapl)
{
    return format_of(version) > fapl->newest_format ? FAIL(FILE, BADVALUE, "superblock version exceeds high bound") : 0;
}

int
container_check_settings(const struct fcpl *fcpl, const struct fapl *fapl, unsigned flags)
{
    struct file_space space = space_settings(fcpl);
    bool is_paged = space.strategy == H5F_FSPACE_STRATEGY_PAGE;
    TRY(check_version(choose_version(fcpl, fapl, flags), fapl));
    if (!file_space_is_default(&space) && fapl->newest_format < H5F_LIBVER_V110)
        return FAIL(FILE, BADRANGE,
                    "file space settings need the format of HDF5 1.10, which the version bounds exclude");
    hsize_t alignment = is_paged ? space.page_nbytes : fapl->alignment;
    if (fcpl->userblock_nbytes && alignment > 1 && fcpl->userblock_nbytes % alignment)
        return FAIL(FILE, BADVALUE, "userblock size must be an integral multiple of file object alignment");
    if (fapl->page_buffer_nbytes && !is_paged)
        return FAIL(FILE, CANTINIT, "page buffering needs the paged file space strategy");
    if (fapl->page_buffer_nbytes && fapl->page_buffer_nbytes < space.page_nbytes)
        return FAIL(PAGEBUF, CANTINIT, "the page buffer must be at least as large as a page");
    return 0;
}

int
container_create(struct container *container, const struct fcpl *fcpl, const struct fapl *fapl, unsigned flags)
{
    TRY(container_init(container, fapl, flags));
    struct superblock *superblock = container->superblock;
    superblock->offset = fcpl->userblock_nbytes;
    superblock->space = space_settings(fcpl);
    if (store_driver(container->store)->feature_flags & H5FD_FEAT_PAGED_AGGR &&
        (superblock->space.strategy == H5F_FSPACE_STRATEGY_PAGE || superblock->space.persists))
        return FAIL(FILE, BADVALUE, "this file driver supports neither paged nor persistent file space");
    container->superblock_version = choose_version(fcpl, fapl, flags);
    container->encoding.address_nbytes = fcpl->address_nbytes;
    container->encoding.length_nbytes = fcpl->length_nbytes;
    if (flags & ACCESS_SWMR_WRITE)
        container->encoding.oldest = MAX(container->encoding.oldest, H5F_LIBVER_V110);
    container->symbol_leaf_k = fcpl->symbol_leaf_k;
    container->group_node_k = fcpl->btree_k[FCPL_GROUP_BTREE];
    container->chunk_node_k = fcpl->btree_k[FCPL_CHUNK_BTREE];
    TRY(lay_out(container, 0));
    TRY(superblock_create(container));
    TRY(shared_table_create(container, fcpl));
    return superblock_create_extension(container);
}

static bool
writer_has_died(const struct container *container)
{
    return container->superblock->status & STATUS_CLAIMED && sec2_is_unclaimed(store_driver(container->store));
}

/* An interrupted commit may have torn the superblock, and always leaves bytes beyond the end address. */
static int
read_recovered_superblock(struct container *container, haddr_t file_nbytes)
{
    const struct superblock *superblock = container->superblock;
    size_t depth = error_depth();
    int status = superblock_read(container);
    if (status == 0 && superblock->offset + superblock->end == file_nbytes)
        return 0;
    /* A live writer's journal is its own business. */
    if (status == 0 && container->is_swmr_reader && superblock->status && !writer_has_died(container))
        return 0;
    error_rewind(depth);
    TRY(store_recover(container->store));
    return superblock_read(container);
}

static int
check_status(struct container *container, const struct fapl *fapl, unsigned flags)
{
    unsigned writing = container->superblock->status & (STATUS_WRITING | STATUS_SWMR_WRITING);
    if (!writing || fapl->clear_status_flags || !store_driver(container->store)->cls->lock ||
        writer_has_died(container))
        return 0;
    if (!(flags & ACCESS_SWMR_READ))
        return FAIL(FILE, CANTOPENFILE,
                    "file is already open for write%s (may use <h5clear file> to clear file consistency flags)",
                    flags & ACCESS_WRITE ? "/SWMR write" : "");
    if (writing != (STATUS_WRITING | STATUS_SWMR_WRITING))
        return FAIL(FILE, CANTOPENFILE, "file is not already open for SWMR writing");
    return 0;
}

static int
check_size(const struct superblock *superblock, const struct fapl *fapl, haddr_t file_nbytes)
{
    haddr_t end = superblock->offset + superblock->end;
    if (file_nbytes < end && !fapl->skip_eof_check)
        return FAIL(FILE, TRUNCATED,
                    "truncated file: eof = %" PRIuHADDR ", base address = %" PRIuHADDR ", stored_eof = %" PRIuHADDR,
                    file_nbytes, superblock->offset, end);
    return 0;
}

int
container_open(struct container *container, const struct fapl *fapl, unsigned flags)
{
    struct store *store = container->store;
    TRY(container_init(container, fapl, flags));
    struct superblock *superblock = container->superblock;
    haddr_t file_nbytes = store_recorded_end(store);
    int found;
    TRY(found = superblock_locate(store, &superblock->offset));
    if (!found)
        return FAIL(FILE, NOTHDF5, "file signature not found");
    TRY(read_recovered_superblock(container, file_nbytes));
    TRY(check_version(container->superblock_version, fapl));
    container->encoding.oldest = MAX(container->encoding.oldest, format_of(container->superblock_version));
    if (flags & ACCESS_SWMR_WRITE && container->superblock_version < 3)
        return FAIL(FILE, BADVALUE, "superblock version for SWMR is less than 3");
    TRY(check_status(container, fapl, flags));
    /* A killed SWMR writer of stock's has used space beyond the end address that it last recorded. */
    if (flags & ACCESS_WRITE && superblock->status && !(superblock->status & STATUS_CLAIMED))
        superblock->end = MAX(superblock->end, file_nbytes - superblock->offset);
    if (container->is_swmr_reader)
        superblock->end = file_nbytes - superblock->offset;
    /* A driver of several files learns their sizes from its information, so its check must wait for that. */
    H5FD_t *driver = store_driver(store);
    if (!driver->cls->sb_decode)
        TRY(check_size(superblock, fapl, file_nbytes));
    TRY(lay_out(container, superblock->end));
    TRY(superblock_read_driver_block(container));
    TRY(superblock_read_extension(container));
    if (driver->cls->sb_decode)
        TRY(check_size(superblock, fapl, driver_get_eof(driver, H5FD_MEM_DEFAULT)));
    /* Again, now that the strategy is known. */
    if (superblock->extension != HADDR_UNDEF && !driver->cls->alloc)
        TRY(lay_out(container, superblock->end));

    TRY(cache_image_unpack(container));
    TRY_POINTER(object_header_load(container, container->root));
    if (!(flags & ACCESS_WRITE))
        return 0;
    if (fapl->drop_free_space)
        return file_space_drop(container);
    file_space_load(container);
    return 0;
}

static int
commit_status(struct container *container, unsigned status, enum commit_kind kind)
{
    container->superblock->status = status;
    if (superblock_update(container) < 0)
        store_poison(container->store);
    return store_commit(container->store, kind, 0);
}

int
container_start_swmr(struct container *container, bool uses_locks)
{
    bool is_claimed = uses_locks && sec2_claim(store_driver(container->store));
    TRY(commit_status(container, STATUS_WRITING | STATUS_SWMR_WRITING | (is_claimed ? STATUS_CLAIMED : 0),
                      COMMIT_FLUSH));
    container->is_swmr_writer = true;
    store_start_swmr(container->store);
    return 0;
}

int
container_finish_opening(struct container *container, unsigned flags, int status)
{
    TRY(store_finish_opening(container->store, status));
    /* Clients of other drivers expect no write before the first flush. */
    bool promises_file = flags & ACCESS_CREATE && driver_extras(store_driver(container->store));
    bool changes_driver = container->superblock->forgets_driver ||
                          store_driver(container->store)->feature_flags & H5FD_FEAT_DIRTY_DRVRINFO_LOAD;
    if (flags & ACCESS_WRITE && !(flags & ACCESS_SWMR_WRITE) &&
        (promises_file || container->superblock->status || changes_driver))
        return commit_status(container, 0, COMMIT_QUIET);
    return 0;
}

int
container_flush(struct container *container, int status)
{
    return store_commit(container->store, COMMIT_FLUSH, status);
}

int
container_commit_last(struct container *container, int status)
{
    struct store *store = container->store;
    if (!store_is_writable(store))
        return status;
    if (container->superblock->space.persists) {
        TRY(store_commit(store, COMMIT_QUIET, 0));
        if (file_space_save(container) < 0)
            store_poison(store);
    }
    if (container->superblock->status) {
        container->superblock->status = 0;
        if (superblock_update(container) < 0)
            store_poison(store);
    }
    return store_commit(store, COMMIT_LAST, status);
}

int
container_close(struct container *container)
{
    global_heap_release(container);
    int status = store_close(container->store);
    free(container->superblock);
    return status;
}

int
container_convert_format(struct container *container)
{
    struct superblock *superblock = container->superblock;
    TRY(store_check_writable(container->store));
    if (container->is_swmr_writer)
        return FAIL(FILE, BADVALUE, "a file cannot be converted while it is open for SWMR writing");
    if (!file_space_is_default(&superblock->space)) {
        struct object_header *header;
        TRY(file_space_drop(container));
        TRY_POINTER(header = object_header_load(container, superblock->extension));
        TRY(object_header_remove(header, MESSAGE_FILE_SPACE));
        superblock->space = file_space_default();
    }
    container->superblock_version = MIN(container->superblock_version, 2);
    return superblock_update(container);
}

int
container_settings(struct container *container, struct fcpl *out)
{
    const struct superblock *superblock = container->superblock;
    out->userblock_nbytes = superblock->offset;
    out->address_nbytes = container->encoding.address_nbytes;
    out->length_nbytes = container->encoding.length_nbytes;
    out->superblock_version = container->superblock_version;
    out->symbol_leaf_k = container->symbol_leaf_k;
    out->btree_k[FCPL_GROUP_BTREE] = container->group_node_k;
    out->btree_k[FCPL_CHUNK_BTREE] = container->chunk_node_k;
    out->space_strategy = superblock->space.strategy;
    out->persist_free_space = superblock->space.persists;
    out->free_space_threshold = superblock->space.threshold;
    out->page_nbytes = superblock->space.page_nbytes;
    return shared_table_settings(container, out);
}

int
container_info(struct container *container, H5F_info2_t *out)
{
    memset(out, 0, sizeof *out);
    out->super.version = container->superblock_version;
    out->super.super_size = superblock_nbytes(container);
    if (container->superblock->extension != HADDR_UNDEF) {
        struct object_header *header = object_header_load(container, container->superblock->extension);
        H5O_hdr_info_t info;
        TRY(header ? object_header_info(header, &info) : -1);
        out->super.super_ext_size = info.space.total;
    }
    TRY(file_space_measure(container, &out->free.tot_space, &out->free.meta_size));
    return shared_table_nbytes(container, &out->sohm.hdr_size, &out->sohm.msgs_info);
}
