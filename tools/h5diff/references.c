/* Comparing references by what they lead to: the values of datasets and attributes, and the shapes of regions. */
#include "h5diff/attributes.h"
#include "h5diff/datasets.h"
#include "h5diff/objects.h"
#include "h5diff/values.h"

enum {
    MAX_FOLLOWED = 200
};

struct followed {
    struct identity targets[2];
    const struct followed *outer;
    unsigned depth;
};

/* A pair that is being compared already has nothing more to tell. */
static bool
start_following(struct diff *diff, const hid_t objects[2], struct followed *followed)
{
    *followed = (struct followed){.outer = diff->followed, .depth = diff->followed ? diff->followed->depth + 1 : 0};
    for (int i = 0; i < 2; i++) {
        H5O_info2_t info = {0};
        H5Oget_info3(objects[i], &info, H5O_INFO_BASIC);
        followed->targets[i] = (struct identity){info.fileno, info.token};
    }
    for (const struct followed *outer = followed->outer; outer; outer = outer->outer)
        if (identities_are_equal(&outer->targets[0], &followed->targets[0]) &&
            identities_are_equal(&outer->targets[1], &followed->targets[1]))
            return false;
    if (followed->depth < MAX_FOLLOWED)
        return true;
    diff_fail(diff, "references lead through more than %d objects", MAX_FOLLOWED);
    return false;
}

static uint64_t
compare_attributes(struct diff *diff, H5R_ref_t references[2], struct names names)
{
    AUTO_ID hid_t first = H5Ropen_attr(&references[0], H5P_DEFAULT, H5P_DEFAULT);
    AUTO_ID hid_t second = H5Ropen_attr(&references[1], H5P_DEFAULT, H5P_DEFAULT);
    if (first < 0 || second < 0) {
        diff_say(diff, "Warning: Cannot open referenced attribute%d\n", first < 0 ? 1 : 2);
        return (first < 0) != (second < 0);
    }
    return attributes_compare(diff, (hid_t[]){first, second}, names);
}

static void
say_point(struct diff *diff, const char *before, const hsize_t *point, size_t rank)
{
    for (size_t d = 0; d < rank; d++)
        diff_say(diff, "%s%s%" PRIuHSIZE, d ? "" : before, d ? "," : "(", point[d]);
    diff_say(diff, ")");
}

/* A region's blocks, each as two corners, or its points. */
struct region {
    H5S_sel_type kind;
    size_t rank, count, item_length;
    hsize_t *coordinates;
};

static void
region_init(struct region *region, H5R_ref_t *reference)
{
    AUTO_ID hid_t space = H5Ropen_region(reference, H5P_DEFAULT, H5P_DEFAULT);
    *region = (struct region){.kind = H5Sget_select_type(space), .rank = (size_t)H5Sget_simple_extent_ndims(space)};
    bool has_blocks = region->kind == H5S_SEL_HYPERSLABS;
    if (!has_blocks && region->kind != H5S_SEL_POINTS)
        return;
    hssize_t count = has_blocks ? H5Sget_select_hyper_nblocks(space) : H5Sget_select_elem_npoints(space);
    region->count = (size_t)MAX(count, 0);
    region->item_length = region->rank << has_blocks;
    region->coordinates = tool_allocate(region->count, region->item_length * sizeof(hsize_t));
    (has_blocks ? H5Sget_select_hyper_blocklist : H5Sget_select_elem_pointlist)(space, 0, region->count,
                                                                                region->coordinates);
}

static void
region_release(struct region *region)
{
    free(region->coordinates);
}

static void
say_regions(struct diff *diff, const struct region *regions[2], const hid_t datasets[2],
            const struct followed *followed)
{
    bool has_blocks = regions[0]->kind == H5S_SEL_HYPERSLABS;
    size_t rank = regions[0]->rank, length = regions[0]->item_length;
    for (int i = 0; has_blocks && i < 2; i++) {
        char *token = NULL;
        H5Otoken_to_str(datasets[i], &followed->targets[i].token, &token);
        diff_say(diff, "%s%s", i ? "            " : "Referenced dataset      ", token ? token : "");
        H5free_memory(token);
    }
    diff_say(diff, has_blocks ? "\n------------------------------------------------------------\nRegion blocks\n"
                              : "Region points\n");
    for (size_t item = 0; item < regions[0]->count; item++) {
        const hsize_t *items[] = {regions[0]->coordinates + item * length, regions[1]->coordinates + item * length};
        if (!has_blocks && memcmp(items[0], items[1], length * sizeof(hsize_t)) == 0)
            continue;
        diff_say(diff, "%s #%zu", has_blocks ? "block" : "point", item);
        for (int i = 0; i < 2; i++) {
            say_point(diff, has_blocks ? "           " : "              ", items[i], rank);
            if (has_blocks)
                say_point(diff, "-", items[i] + rank, rank);
        }
        diff_say(diff, "\n");
    }
}

static uint64_t
compare_regions(struct diff *diff, H5R_ref_t references[2], const hid_t datasets[2], const struct followed *followed)
{
    AUTO(region) first;
    AUTO(region) second;
    region_init(&first, &references[0]);
    region_init(&second, &references[1]);
    if (first.kind != second.kind || first.rank != second.rank || first.count != second.count)
        return 1;
    uint64_t ndiffering = 0;
    for (size_t i = 0; i < first.count * first.item_length; i++)
        ndiffering += first.coordinates[i] != second.coordinates[i];
    if (ndiffering && diff->options->is_verbose)
        say_regions(diff, (const struct region *[]){&first, &second}, datasets, followed);
    return ndiffering ? MAX(ndiffering / first.rank, 1) : 0;
}

static uint64_t
compare_objects(struct values *values, const hid_t objects[2])
{
    struct diff *diff = values->diff;
    const struct names names = values->names;
    H5I_type_t kind = H5Iget_type(objects[0]);
    if (kind != H5Iget_type(objects[1])) {
        diff_say(diff, "Different object types referenced: <%s> and <%s>\n", names.of[0], names.of[1]);
        return 1;
    }
    if (kind == H5I_DATASET)
        return datasets_compare(diff, objects, names);
    if (diff->options->is_verbose)
        diff_say(diff, "Warning: Comparison not possible of %s object types referenced: <%s> and <%s>\n",
                 kind == H5I_GROUP ? "group" : "named datatypes", names.of[0], names.of[1]);
    diff->findings |= FOUND_INCOMPARABLE;
    return 0;
}

static bool
is_region(const H5R_ref_t *reference)
{
    return H5Rget_type(reference) == H5R_DATASET_REGION1 || H5Rget_type(reference) == H5R_DATASET_REGION2;
}

uint64_t
references_compare(struct values *values, const uint8_t *a, const uint8_t *b)
{
    struct diff *diff = values->diff;
    H5R_ref_t references[2];
    memcpy(&references[0], a, sizeof *references);
    memcpy(&references[1], b, sizeof *references);
    bool are_attributes = H5Rget_type(&references[0]) == H5R_ATTR, are_regions = is_region(&references[0]);
    if (are_attributes != (H5Rget_type(&references[1]) == H5R_ATTR) || are_regions != is_region(&references[1]))
        return 1;
    /* Two references that both lead nowhere are alike. */
    AUTO_ID hid_t first = H5Ropen_object(&references[0], H5P_DEFAULT, H5P_DEFAULT);
    AUTO_ID hid_t second = H5Ropen_object(&references[1], H5P_DEFAULT, H5P_DEFAULT);
    if (first < 0 || second < 0)
        return (first < 0) != (second < 0);
    const hid_t objects[] = {first, second};
    struct followed followed;
    bool is_new = start_following(diff, objects, &followed);
    if (are_regions)
        return compare_regions(diff, references, objects, &followed);
    if (!is_new)
        return 0;
    diff->followed = &followed;
    uint64_t count =
        are_attributes ? compare_attributes(diff, references, values->names) : compare_objects(values, objects);
    diff->followed = followed.outer;
    return count;
}
