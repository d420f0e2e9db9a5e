#include "h5diff/objects.h"

#include "h5diff/attributes.h"
#include "h5diff/datasets.h"

static const struct {
    const char *label, *type_name;
} kinds[] = {
    [NODE_GROUP] = {"group", "H5G_GROUP"},
    [NODE_DATASET] = {"dataset", "H5G_DATASET"},
    [NODE_DATATYPE] = {"datatype", "H5G_TYPE"},
    [NODE_SOFT_LINK] = {"link", "H5G_LINK"},
    [NODE_EXTERNAL_LINK] = {"external link", "H5G_UDLINK"},
    [NODE_USER_LINK] = {"user defined link", "H5G_UDLINK"},
};

/* For what is simply the same or not. */
static void
conclude(struct diff *diff, const char *label, struct names paths, bool differs)
{
    if (differs || diff->options->is_verbose)
        diff_say_heading(diff, label, paths);
    if (diff->options->is_verbose)
        diff_say_count(diff, differs);
    diff->findings |= differs ? FOUND_DIFFERENCE : 0;
}

static void
compare_dangling(struct diff *diff, const struct pair *pair, struct names paths)
{
    int side = node_is_symbolic(pair->nodes[0]) ? 0 : 1;
    if (diff->options->refuses_dangling_links) {
        if (diff->options->is_verbose)
            diff_say(diff, "Warning: <%s> is a dangling link.\n", paths.of[side]);
        H5Eclear2(H5E_DEFAULT);
        diff_fail(diff, "<%s> is a dangling link", paths.of[side]);
    } else if (side == 0 && node_is_symbolic(pair->nodes[1])) {
        conclude(diff, "dangling link", paths, false);
    } else {
        if (diff->options->is_verbose)
            diff_say(diff, "obj%d <%s> is a dangling link.\n", side + 1, paths.of[side]);
        diff_say_count(diff, 1);
        diff->findings |= FOUND_DIFFERENCE;
    }
}

static bool
links_differ(const struct diff *diff, const struct node *a, const struct node *b)
{
    if (a->link_type != b->link_type)
        return true;
    if (node_is_symbolic(a))
        return strcmp(a->target_path, b->target_path) != 0 ||
               (a->target_file && strcmp(a->target_file, b->target_file) != 0);
    H5L_info2_t first = {0}, second = {0};
    H5Lget_info2(diff->files[0], a->path, &first, H5P_DEFAULT);
    H5Lget_info2(diff->files[1], b->path, &second, H5P_DEFAULT);
    return first.u.val_size != second.u.val_size;
}

struct dataset_pair {
    struct diff *diff;
    const hid_t *datasets;
    struct names paths;
};

static uint64_t
count_in_datasets(void *data)
{
    const struct dataset_pair *pair = data;
    return datasets_compare(pair->diff, pair->datasets, pair->paths);
}

static void
compare_opened(struct diff *diff, enum node_kind kind, struct names paths)
{
    AUTO_ID hid_t first = H5Oopen(diff->files[0], paths.of[0], H5P_DEFAULT);
    AUTO_ID hid_t second = first < 0 ? H5I_INVALID_HID : H5Oopen(diff->files[1], paths.of[1], H5P_DEFAULT);
    if (second < 0) {
        diff_fail(diff, "cannot open <%s>", paths.of[first >= 0]);
        return;
    }
    const hid_t objects[] = {first, second};
    if (kind == NODE_DATASET)
        diff_counted(diff, kinds[kind].label, paths, count_in_datasets, &(struct dataset_pair){diff, objects, paths});
    else
        conclude(diff, kinds[kind].label, paths, kind == NODE_DATATYPE && H5Tequal(first, second) <= 0);
    const struct path_list *excluded = &diff->options->without_attributes;
    if (!(diff->findings & FOUND_LARGE) && !diff->is_broken && !path_list_covers(excluded, paths.of[0]))
        attributes_compare_all(diff, objects, paths);
}

void
objects_compare(struct diff *diff, const struct pair *pair)
{
    const struct node *a = pair->nodes[0], *b = pair->nodes[1];
    const struct names paths = {{a->path, b->path}};
    if (diff->options->follows_links && (node_is_symbolic(a) || node_is_symbolic(b))) {
        compare_dangling(diff, pair, paths);
    } else if (a->kind == NODE_UNREADABLE || b->kind == NODE_UNREADABLE) {
        H5Eclear2(H5E_DEFAULT);
        diff_fail(diff, "cannot read the header of <%s>", paths.of[a->kind != NODE_UNREADABLE]);
    } else if (strcmp(kinds[a->kind].type_name, kinds[b->kind].type_name) != 0) {
        if (diff->options->is_verbose || diff->options->lists_incomparable)
            diff_say(diff, "Not comparable: <%s> is of type %s and <%s> is of type %s\n", a->path,
                     kinds[a->kind].type_name, b->path, kinds[b->kind].type_name);
        diff->findings |= FOUND_INCOMPARABLE;
    } else if (a->kind > NODE_DATATYPE) {
        conclude(diff, kinds[a->kind == b->kind ? a->kind : NODE_USER_LINK].label, paths, links_differ(diff, a, b));
    } else if (!pair_is_one_object(pair)) {
        compare_opened(diff, a->kind, paths);
    } else if (diff_shows_values(diff)) {
        diff_say_heading(diff, kinds[a->kind].label, paths);
        diff_say_count(diff, 0);
    }
}
