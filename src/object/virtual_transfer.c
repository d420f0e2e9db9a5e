/*
 * Reading and writing a virtual dataset. A request is cut into parts, one for each source that it meets, and each part
 * is a transfer on that source. Where mappings overlap, the later one is read last.
 */
#include "format/global_heap.h"
#include "object/virtual.h"
#include "space/selection.h"
#include "space/unlimited.h"

enum {
    MAX_NESTING = 32
};

/* Equally many elements of the virtual dataset and of one source, paired by position. */
struct part {
    struct dataset *source;
    const struct space *in_virtual, *in_source;
};

struct request {
    struct dataset *dataset;
    enum transfer_direction direction;
    const struct transfer_entry *entry;
    hid_t dxpl_id;
    int (*visit)(struct request *request, const struct part *part);
    hsize_t low[H5S_MAX_RANK], high[H5S_MAX_RANK];
    struct space selection; /* the entry's, with its offset applied */
    struct space positions; /* one dimension of all its positions */
    struct space covered;   /* the positions that have a source */
    const struct space *memory;
    hsize_t nmoved;
};

static void
request_release(struct request *request)
{
    space_release(&request->selection);
    space_release(&request->positions);
    space_release(&request->covered);
}

/* Drops from both selections what lies beyond the source's extent. */
static int
visit_within_source(struct request *request, const struct part *part)
{
    LOCAL_SPACE(whole);
    LOCAL_SPACE(in_virtual);
    LOCAL_SPACE(in_source);
    space_init_extent(&whole, &part->source->storage.space);
    selection_set_block(&whole, (const hsize_t[H5S_MAX_RANK]){0}, whole.dims);
    TRY(selection_project(part->in_source, part->in_virtual, &whole, &in_virtual));
    TRY(selection_project(part->in_source, part->in_source, &whole, &in_source));
    return in_source.nselected ? request->visit(request, &(struct part){part->source, &in_virtual, &in_source}) : 0;
}

/* Cuts a pair of unlimited selections to what both extents hold. */
static int
clip_pair(struct space *in_virtual, struct space *in_source)
{
    hsize_t virtual_count = unlimited_count_slices(in_virtual, in_virtual->dims[unlimited_dimension(in_virtual)]);
    hsize_t source_count = unlimited_count_slices(in_source, in_source->dims[unlimited_dimension(in_source)]);
    hsize_t count = MIN(virtual_count, source_count);
    TRY(unlimited_clip(in_virtual, unlimited_size_for(in_virtual, count, false)));
    return unlimited_clip(in_source, unlimited_size_for(in_source, count, false));
}

static int
visit_source(struct request *request, size_t number, hsize_t block, struct space *in_virtual)
{
    const struct virtual_mapping *mapping = &request->dataset->virtual->mappings.items[number];
    if (!in_virtual->is_unlimited && in_virtual->rank &&
        !selection_meets_block(in_virtual, request->low, request->high))
        return 0;
    AUTO(virtual_source) source = {0};
    TRY(virtual_source_find(request->dataset, number, block, &source));
    if (!source.dataset)
        return 0;
    LOCAL_SPACE(in_source);
    TRY(space_init_copy(&in_source, mapping->source_space));
    space_set_extent(&in_source, &source.dataset->storage.space);
    if (in_virtual->is_unlimited)
        TRY(clip_pair(in_virtual, &in_source));
    if (in_source.nselected == 0 || in_virtual->nselected == 0)
        return 0;
    if (in_source.nselected != in_virtual->nselected)
        return FAIL(DATASET, BADVALUE,
                    "the source dataset \"%s\" has %" PRIuHSIZE " elements for the %" PRIuHSIZE " of its mapping",
                    mapping->dataset_name, in_source.nselected, in_virtual->nselected);
    const struct part part = {source.dataset, in_virtual, &in_source};
    return selection_fits(&in_source, in_source.dims) ? request->visit(request, &part)
                                                      : visit_within_source(request, &part);
}

static int
visit_mapping(struct request *request, size_t number)
{
    const struct virtual *virtual = request->dataset->virtual;
    const struct virtual_mapping *mapping = &virtual->mappings.items[number];
    LOCAL_SPACE(in_virtual);
    TRY(space_init_copy(&in_virtual, mapping->virtual_space));
    space_set_extent(&in_virtual, &request->dataset->storage.space);
    if (!in_virtual.is_unlimited || mapping->source_space->is_unlimited)
        return visit_source(request, number, 0, &in_virtual);
    int d = unlimited_dimension(&in_virtual);
    bool has_partial;
    hsize_t end = unlimited_count_blocks(&in_virtual, request->high[d] + 1, &has_partial);
    end = MIN(end + has_partial, virtual->sources[number].nblocks);
    for (hsize_t block = unlimited_count_blocks(&in_virtual, request->low[d], NULL); block < end; block++) {
        LOCAL_SPACE(in_block);
        TRY(unlimited_block(&in_virtual, block, &in_block));
        TRY(visit_source(request, number, block, &in_block));
    }
    return 0;
}

static int
each_part(struct request *request, int (*visit)(struct request *request, const struct part *part))
{
    const struct virtual *virtual = request->dataset->virtual;
    unsigned rank = request->selection.rank;
    request->visit = visit;
    for (size_t i = 0; i < virtual->mappings.count; i++) {
        const hsize_t *low = virtual->bounds + 2 * rank * i, *high = low + rank;
        unsigned d = 0;
        while (d < rank && low[d] <= request->high[d] && high[d] >= request->low[d])
            d++;
        if (d == rank)
            TRY(visit_mapping(request, i));
    }
    return 0;
}

/* Points come in the program's order, which the source's elements must follow. */
static int
project_points(const struct space *points, const struct part *part, struct space *out)
{
    hsize_t ones[H5S_MAX_RANK], found[H5S_MAX_RANK], ignored[H5S_MAX_RANK];
    for (unsigned d = 0; d < points->rank; d++)
        ones[d] = 1;
    LOCAL_SPACE(window);
    space_init_extent(&window, points);
    space_init_extent(out, part->in_source);
    selection_set_none(out);
    for (hsize_t i = 0; i < points->nselected; i++) {
        const hsize_t *point = points->points + i * points->rank;
        if (!selection_meets_block(part->in_virtual, point, point))
            continue;
        if (out->rank == 0) {
            selection_set_all(out);
            continue;
        }
        LOCAL_SPACE(one);
        selection_set_block(&window, point, ones);
        TRY(selection_project(part->in_virtual, part->in_source, &window, &one));
        TRY(selection_bounds(&one, found, ignored));
        TRY(selection_add_points(out, out->nselected ? H5S_SELECT_APPEND : H5S_SELECT_SET, 1, found));
    }
    return 0;
}

static int
move_part(struct request *request, const struct part *part)
{
    LOCAL_SPACE(in_memory);
    LOCAL_SPACE(in_source);
    TRY(selection_project(&request->selection, request->memory, part->in_virtual, &in_memory));
    if (in_memory.nselected == 0)
        return 0;
    if (request->selection.kind == SELECTION_POINTS)
        TRY(project_points(&request->selection, part, &in_source));
    else
        TRY(selection_project(part->in_virtual, part->in_source, &request->selection, &in_source));
    struct transfer_entry entry = *request->entry;
    entry.file_space = &in_source;
    entry.memory_space = &in_memory;
    request->nmoved += in_memory.nselected;
    TRY(virtual_transfer_any(part->source, request->direction, entry, request->dxpl_id));
    /* The call itself ends only in the virtual dataset's own file. */
    const struct storage *source = &part->source->storage;
    if (source->container == request->dataset->storage.container)
        return 0;
    if (request->direction == TRANSFER_WRITE && !storage_peers(source))
        return global_heap_end_change(source->container);
    global_heap_end_read(source->container);
    return 0;
}

static int
cover_part(struct request *request, const struct part *part)
{
    LOCAL_SPACE(positions);
    TRY(selection_project(&request->selection, &request->positions, part->in_virtual, &positions));
    return positions.nselected ? selection_combine(&request->covered, H5S_SELECT_OR, &positions) : 0;
}

static int
find_uncovered(struct request *request, struct space *out)
{
    space_init_extent(&request->covered, &request->positions);
    selection_set_none(&request->covered);
    TRY(each_part(request, cover_part));
    space_init_extent(out, &request->positions);
    return selection_combine(out, H5S_SELECT_NOTB, &request->covered);
}

static int
read_parts(struct request *request)
{
    TRY(each_part(request, move_part));
    if (request->dataset->virtual->is_stacked && request->nmoved == request->selection.nselected)
        return 0;
    LOCAL_SPACE(uncovered);
    LOCAL_SPACE(in_file);
    LOCAL_SPACE(in_memory);
    TRY(find_uncovered(request, &uncovered));
    if (uncovered.nselected == 0)
        return 0;
    TRY(selection_project(&request->positions, &request->selection, &uncovered, &in_file));
    TRY(selection_project(&request->positions, request->memory, &uncovered, &in_memory));
    struct transfer_entry entry = *request->entry;
    entry.file_space = &in_file;
    entry.memory_space = &in_memory;
    return transfer_fill(&entry, request->dxpl_id);
}

static int
write_parts(struct request *request)
{
    LOCAL_SPACE(uncovered);
    TRY(store_check_writable(request->dataset->storage.container->store));
    TRY(find_uncovered(request, &uncovered));
    if (uncovered.nselected)
        return FAIL(DATASPACE, BADVALUE, "write requested to unmapped portion of virtual dataset");
    request->dataset->virtual->was_written = true;
    return each_part(request, move_part);
}

static int
check_entry(const struct dataset *dataset, const struct transfer_entry *entry)
{
    const struct space *file = entry->file_space, *memory = entry->memory_space;
    if (file->rank != dataset->storage.space.rank || !selection_fits(file, dataset->storage.space.dims))
        return FAIL(DATASPACE, BADRANGE, "file selection + offset not within extent");
    if (memory && !selection_fits(memory, memory->dims))
        return FAIL(DATASPACE, BADRANGE, "memory selection + offset not within extent");
    if (memory && memory->nselected != file->nselected)
        return FAIL(ARGS, BADVALUE, "src and dest dataspaces have different number of elements selected");
    return file->nselected && !entry->buffer ? FAIL(ARGS, BADVALUE, "no buffer") : 0;
}

int
virtual_transfer(struct dataset *dataset, enum transfer_direction direction, const struct transfer_entry *entry,
                 hid_t dxpl_id)
{
    static _Thread_local unsigned nesting;
    TRY(check_entry(dataset, entry));
    if (entry->file_space->nselected == 0)
        return 0;
    if (nesting == MAX_NESTING)
        return FAIL(DATASET, NLINKS, "virtual datasets map each other in a cycle, or more than %d deep", MAX_NESTING);
    AUTO(request) request = {.dataset = dataset, .direction = direction, .entry = entry, .dxpl_id = dxpl_id};
    TRY(space_init_copy(&request.selection, entry->file_space));
    TRY(selection_apply_offset(&request.selection));
    TRY(space_init(&request.positions, 1, &request.selection.nselected, NULL));
    if (request.selection.rank)
        TRY(selection_bounds(&request.selection, request.low, request.high));
    request.memory = entry->memory_space ? entry->memory_space : &request.positions;
    nesting++;
    int status = direction == TRANSFER_READ ? read_parts(&request) : write_parts(&request);
    nesting--;
    return status;
}

int
virtual_transfer_any(struct dataset *dataset, enum transfer_direction direction, struct transfer_entry entry,
                     hid_t dxpl_id)
{
    entry.storage = &dataset->storage;
    return dataset->virtual ? virtual_transfer(dataset, direction, &entry, dxpl_id)
                            : transfer_run_alone(direction, &entry, dxpl_id);
}
