#include "h5diff/datasets.h"

#include "h5diff/share.h"
#include "h5diff/values.h"
#include "lib/progress.h"
#include "lib/slab.h"

enum {
    PLAIN_SLAB_NBYTES = 1 << 20, /* both sides stay in the processor's cache */
    MAX_SLAB_NBYTES = 64 << 20,
    OWNED_NBYTES = 256 /* a guess at what a variable-length element brings with it */
};

struct datasets {
    struct values values;
    const hid_t *ids;
    struct names paths;
    struct slabs slabs; /* of a subset, over its counts and blocks in turn */
    void *buffers[2];
    uint64_t tried_count; /* the differences that this rank's trials have found */
};

static void
datasets_release(struct datasets *datasets)
{
    free(datasets->buffers[0]);
    free(datasets->buffers[1]);
}

static int
read_subset(const struct datasets *datasets, int side, const struct slab *slab)
{
    const struct subset *subset = &datasets->values.diff->options->sides[side].subset;
    hsize_t start[H5S_MAX_RANK], count[H5S_MAX_RANK], block[H5S_MAX_RANK];
    for (int d = 0; d < datasets->values.shape->rank; d++) {
        start[d] = subset->start[d] + slab->start[2 * d] * subset->stride[d] + slab->start[2 * d + 1];
        count[d] = slab->size[2 * d];
        block[d] = slab->size[2 * d + 1];
    }
    AUTO_ID hid_t space = H5Dget_space(datasets->ids[side]);
    if (H5Sselect_hyperslab(space, H5S_SELECT_SET, start, subset->stride, count, block) < 0 ||
        H5Dread(datasets->ids[side], datasets->values.form->types[side], H5S_BLOCK, space, H5P_DEFAULT,
                datasets->buffers[side]) < 0)
        return diff_fail(datasets->values.diff, "cannot read that subset of <%s>", datasets->paths.of[side]);
    return 0;
}

static int
read_slab(struct datasets *datasets, int side, const struct slab *slab)
{
    const struct form *form = datasets->values.form;
    if (!datasets->buffers[side])
        datasets->buffers[side] = tool_allocate(datasets->slabs.max_nelements, form->nbytes[side]);
    if (datasets->values.subset)
        return read_subset(datasets, side, slab);
    if (slab_read(datasets->ids[side], form->types[side], slab, datasets->buffers[side]) < 0)
        return diff_fail(datasets->values.diff, "cannot read <%s>", datasets->paths.of[side]);
    return 0;
}

static int
compare_slab(struct datasets *datasets, struct values *values, hsize_t index)
{
    struct slab slab;
    slabs_get(&datasets->slabs, index, &slab);
    if (read_slab(datasets, 0, &slab) < 0)
        return -1;
    int status = read_slab(datasets, 1, &slab);
    if (status == 0) {
        values_compare(values, datasets->buffers[0], datasets->buffers[1], slab.nelements, slab.first);
        form_reclaim(values->form, 1, datasets->buffers[1], slab.nelements);
    }
    form_reclaim(values->form, 0, datasets->buffers[0], slab.nelements);
    return status;
}

/* Once a rank alone has found as many differences as are wanted, its later slabs cannot matter. */
static uint64_t
attempt_slab(void *data, uint64_t index)
{
    struct datasets *datasets = data;
    struct values values = datasets->values;
    values.names = (struct names){0};
    if (datasets->tried_count < values.diff->options->limit)
        compare_slab(datasets, &values, index);
    datasets->tried_count += values.count;
    return values.count;
}

/* The first rank repeats a slab that failed, or in which the limit is reached. Without datasets nothing is compared. */
static void
compare_shared(struct diff *diff, struct datasets *datasets)
{
    AUTO(share) share = {0};
    uint64_t nslabs = diff->large_nslabs, limit = diff->options->limit;
    diff->large_nslabs = 0;
    if (share_run(diff, &share, nslabs, datasets ? attempt_slab : NULL, datasets) < 0)
        return;
    bool goes_on = datasets && diff->team->rank == 0;
    for (uint64_t i = 0; i < nslabs; i++) {
        const struct outcome *outcome = &share.outcomes[i];
        goes_on = goes_on && datasets->values.count < limit;
        bool is_done = goes_on && !(outcome->findings & FOUND_ERROR) && outcome->count < limit - datasets->values.count;
        if (is_done && outcome->findings & (FOUND_PLAIN_HEADING | FOUND_RELATIVE_HEADING))
            values_say_heading(&datasets->values, outcome->findings & FOUND_RELATIVE_HEADING);
        share_deliver(diff, &share, i, is_done);
        if (is_done)
            datasets->values.count += outcome->count;
        else if (goes_on)
            goes_on = compare_slab(datasets, &datasets->values, i) == 0;
    }
    share_finish(diff, &share);
}

void
datasets_abstain(struct diff *diff)
{
    if (diff->large_nslabs)
        compare_shared(diff, NULL);
}

static void
compare_slabs(struct datasets *datasets)
{
    struct diff *diff = datasets->values.diff;
    hsize_t nslabs = datasets->slabs.count;
    bool can_share = diff->team->size > 1 && nslabs > 1 && !diff->followed && !datasets->values.form->has_references;
    if (can_share && diff->is_trial) {
        diff->findings |= FOUND_LARGE;
        diff->large_nslabs = nslabs;
    } else if (can_share && diff->large_nslabs == nslabs) {
        compare_shared(diff, datasets);
    } else {
        for (hsize_t i = 0; i < nslabs && datasets->values.count < diff->options->limit; i++) {
            if (compare_slab(datasets, &datasets->values, i) < 0)
                return;
            if (nslabs > 1)
                progress_show(datasets->paths.of[0], i, nslabs);
        }
    }
}

static int
divide_subset(struct datasets *datasets, size_t element_nbytes)
{
    struct diff *diff = datasets->values.diff;
    const struct subset *first = &diff->options->sides[0].subset, *second = &diff->options->sides[1].subset;
    unsigned rank = (unsigned)datasets->values.shape->rank;
    hsize_t dims[H5S_MAX_RANK];
    if (rank == 0 || rank > H5S_MAX_RANK / 2 || MAX(first->rank, second->rank) > rank)
        return diff_fail(diff, "the subset does not suit the %u dimensions of <%s>", rank, datasets->paths.of[0]);
    for (unsigned d = 0; d < rank; d++) {
        dims[2 * d] = first->count[d];
        dims[2 * d + 1] = first->block[d];
        if (first->count[d] != second->count[d] || first->block[d] != second->block[d])
            return diff_fail(diff, "the two subsets must have the same counts and blocks");
    }
    datasets->values.subset = first;
    slabs_in_order(&datasets->slabs, 2 * rank, dims, NULL, element_nbytes, SLAB_NBYTES);
    return 0;
}

/* Where the order of differences shows, a slab is whole rows: as many as a chunk has, if memory allows. */
static int
divide(struct datasets *datasets, const hsize_t *chunk)
{
    const struct diff *diff = datasets->values.diff;
    const struct form *form = datasets->values.form;
    const struct shape *shape = datasets->values.shape;
    size_t element_nbytes = MAX(form->nbytes[0], form->nbytes[1]) + (form->is_flat ? 0 : OWNED_NBYTES);
    if (diff->options->sides[0].subset.is_given && !diff->followed)
        return divide_subset(datasets, element_nbytes);
    /* Large slabs give the library's threads chunks to share, and small ones share evenly among ranks. */
    size_t budget = chunk && diff->team->size == 1 ? SLAB_NBYTES : PLAIN_SLAB_NBYTES;
    if (!diff_shows_values(diff) && diff->options->limit == UINT64_MAX) {
        slabs_of_chunks(&datasets->slabs, (unsigned)shape->rank, shape->dims, chunk, element_nbytes, budget);
        return 0;
    }
    if (chunk) {
        double row_nbytes = (double)shape->nelements / (double)shape->dims[0] * (double)element_nbytes;
        budget = (size_t)MIN(MAX(row_nbytes * (double)chunk[0], (double)budget), MAX_SLAB_NBYTES);
    }
    slabs_in_order(&datasets->slabs, (unsigned)shape->rank, shape->dims, chunk, element_nbytes, budget);
    return 0;
}

/* Whether any value is stored, found without walking a chunk index where that can be avoided. An index that
 * cannot be read is not an empty one: reading the values reports it. */
static bool
has_storage(hid_t dataset, hid_t creation, const struct shape *shape)
{
    haddr_t first_chunk = HADDR_UNDEF;
    if (shape->nelements && H5Pget_layout(creation) == H5D_CHUNKED &&
        H5Dget_chunk_info_by_coord(dataset, (hsize_t[H5S_MAX_RANK]){0}, NULL, &first_chunk, NULL) < 0)
        return true;
    return first_chunk != HADDR_UNDEF || H5Dget_storage_size(dataset) > 0 || H5Eget_num(H5E_DEFAULT) > 0;
}

static bool
check_storage(struct diff *diff, const hid_t ids[2], const hid_t lists[2], const struct shape shapes[2],
              struct names paths)
{
    if (has_storage(ids[0], lists[0], &shapes[0]) && has_storage(ids[1], lists[1], &shapes[1]))
        return true;
    if (H5Pget_layout(lists[0]) == H5D_VIRTUAL || H5Pget_layout(lists[1]) == H5D_VIRTUAL) {
        if (diff->options->is_verbose)
            diff_say(diff, "Warning: <%s> or <%s> is a virtual dataset\n", paths.of[0], paths.of[1]);
        return true;
    }
    if (comparable_deny(diff))
        diff_say(diff, "Not comparable: <%s> or <%s> is an empty dataset\n", paths.of[0], paths.of[1]);
    return false;
}

static bool
check_signs(struct diff *diff, const hid_t types[2], struct names paths)
{
    if (H5Tget_class(types[0]) != H5T_INTEGER || H5Tget_sign(types[0]) == H5Tget_sign(types[1]))
        return true;
    for (int i = 0; i < 2 && comparable_deny(diff); i++)
        diff_say(diff, "%s <%s> has sign %s%c", i ? "and" : "Not comparable:", paths.of[i],
                 H5Tget_sign(types[i]) == H5T_SGN_2 ? "H5T_SGN_2" : "H5T_SGN_NONE", i ? '\n' : ' ');
    return false;
}

uint64_t
datasets_compare(struct diff *diff, const hid_t ids[2], struct names paths)
{
    AUTO_ID hid_t first_space = H5Dget_space(ids[0]), second_space = H5Dget_space(ids[1]);
    AUTO_ID hid_t first_type = H5Dget_type(ids[0]), second_type = H5Dget_type(ids[1]);
    AUTO_ID hid_t first_list = H5Dget_create_plist(ids[0]), second_list = H5Dget_create_plist(ids[1]);
    const hid_t types[] = {first_type, second_type}, lists[] = {first_list, second_list};
    struct shape shapes[2];
    if ((first_type | second_type | first_list | second_list) < 0 || shape_of(first_space, &shapes[0]) < 0 ||
        shape_of(second_space, &shapes[1]) < 0) {
        diff_fail(diff, "cannot read the description of <%s>", paths.of[0]);
        return 0;
    }
    bool are_stored = check_storage(diff, ids, lists, shapes, paths);
    if (!comparable_check(diff, types, shapes, paths) || !are_stored || !check_signs(diff, types, paths))
        return 0;
    hsize_t chunk[H5S_MAX_RANK];
    bool has_chunks = false;
    for (int i = 0; i < 2 && !has_chunks; i++)
        has_chunks = H5Pget_layout(lists[i]) == H5D_CHUNKED && H5Pget_chunk(lists[i], H5S_MAX_RANK, chunk) > 0;
    AUTO(form) form;
    AUTO(datasets)
    datasets = {.values = {.diff = diff, .form = &form, .names = names_shortened(paths), .shape = shapes},
                .ids = ids,
                .paths = paths};
    if (form_init(&form, types) < 0)
        diff_fail(diff, "cannot read <%s>", paths.of[0]);
    else if (shapes[0].nelements && divide(&datasets, has_chunks ? chunk : NULL) == 0)
        compare_slabs(&datasets);
    return datasets.values.count;
}
