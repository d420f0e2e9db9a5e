#include "h5diff/walk.h"

#include "h5diff/datasets.h"
#include "h5diff/objects.h"
#include "h5diff/share.h"
#include "lib/progress.h"

/* What one file has at and below the path that is compared, in the order of a walk by name. */
struct inventory {
    struct diff *diff;
    hid_t file;
    LIST(struct node) nodes;
    struct seen targets; /* of the links that have been followed */
};

struct pairs {
    struct diff *diff;
    LIST(struct pair) list;
};

static void
inventory_release(struct inventory *inventory)
{
    for (size_t i = 0; i < inventory->nodes.count; i++)
        node_release(&inventory->nodes.items[i]);
    free(inventory->nodes.items);
    seen_release(&inventory->targets);
}

/* With links followed, a symbolic link stands for its target unless it dangles. */
static bool
resolve(const struct inventory *inventory, const struct node *node, struct node *target)
{
    if (!inventory->diff->options->follows_links || !node_is_symbolic(node))
        return false;
    AUTO_ID hid_t object = H5Oopen(inventory->file, node->path, H5P_DEFAULT);
    if (object >= 0)
        node_init(target, object, NULL);
    return object >= 0;
}

static void add_tree(struct inventory *inventory, const char *path, unsigned depth);

/* Takes the node over. The members of a group are listed under the first link to it only, which ends cycles. */
static void
add_node(struct inventory *inventory, struct node *node, unsigned depth)
{
    struct node target;
    if (!resolve(inventory, node, &target)) {
        LIST_PUSH(&inventory->nodes, *node);
    } else if (target.kind == NODE_GROUP && !seen_add(&inventory->targets, &target.identity, node->path)) {
        add_tree(inventory, node->path, depth + 1);
        node_release(node);
    } else {
        target.path = tool_copy(node->path);
        LIST_PUSH(&inventory->nodes, target);
        node_release(node);
    }
    *node = (struct node){0};
}

static void
add_tree(struct inventory *inventory, const char *path, unsigned depth)
{
    AUTO(tree) tree = {0};
    if (depth > MAX_GROUP_DEPTH || tree_init(&tree, inventory->file, path, ORDER_BY_NAME) < 0)
        diff_fail(inventory->diff, "cannot list everything in <%s>", path);
    for (size_t i = 0; i < tree.nodes.count; i++)
        add_node(inventory, &tree.nodes.items[i], depth);
}

/* The object or link that the command line names. */
static int
find_top(struct inventory *inventory, const struct side_options *side, struct node *out)
{
    struct link link = {.name = side->path};
    bool is_root = !side->path[strspn(side->path, "/.")];
    if (!is_root && H5Lget_info2(inventory->file, side->path, &link.info, H5P_DEFAULT) < 0) {
        diff_say(inventory->diff, "Object <%s> could not be found in <%s>\n", side->path, side->file_name);
        inventory->diff->findings |= FOUND_ERROR;
        return -1;
    }
    node_init(out, inventory->file, &link);
    out->path = tool_copy(side->path);
    struct node target;
    if (resolve(inventory, out, &target)) {
        node_release(out);
        *out = target;
        out->path = tool_copy(side->path);
    }
    return 0;
}

/* The order of the walk: a group's members come before a longer name that starts with the group's. */
static int
compare_paths(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    int first = *a == '/' ? 1 : *a ? (unsigned char)*a + 1 : 0, second = *b == '/' ? 1 : *b ? (unsigned char)*b + 1 : 0;
    return first - second;
}

static const char *
relative_path(const struct inventory *inventory, size_t index)
{
    if (index == inventory->nodes.count)
        return NULL;
    const char *top = inventory->nodes.items[0].path;
    size_t length = strlen(top);
    return inventory->nodes.items[index].path + length - (top[length - 1] == '/');
}

static void
say_table_heading(struct diff *diff)
{
    const struct side_options *sides = diff->options->sides;
    bool are_files = strcmp(sides[0].path, "/") == 0 && strcmp(sides[1].path, "/") == 0;
    if (diff->options->verbosity > 2)
        diff_say(diff, "file1: %s\nfile2: %s\n", sides[0].file_name, sides[1].file_name);
    diff_say(diff, "\n%s\n---------------------------------------\n",
             are_files ? "file1     file2" : "group1   group2");
}

static void
match(struct pairs *pairs, const struct inventory *first, const struct inventory *second)
{
    struct diff *diff = pairs->diff;
    if (diff->options->is_verbose)
        say_table_heading(diff);
    for (size_t i = 0, j = 0; i < first->nodes.count || j < second->nodes.count;) {
        const char *a = relative_path(first, i), *b = relative_path(second, j);
        int order = !a ? 1 : !b ? -1 : i + j == 0 ? 0 : compare_paths(a, b);
        const char *path = order <= 0 ? a : b;
        if (!path_list_covers(&diff->options->excluded, path)) {
            if (diff->options->is_verbose)
                diff_say(diff, "%5c %6c    %-15s\n", order <= 0 ? 'x' : ' ', order >= 0 ? 'x' : ' ', path);
            if (order == 0)
                LIST_PUSH(&pairs->list, (struct pair){{&first->nodes.items[i], &second->nodes.items[j]}});
            else
                diff->findings |= FOUND_DIFFERENCE;
        }
        i += order <= 0;
        j += order >= 0;
    }
    if (diff->options->is_verbose)
        diff_say(diff, "\n");
}

/* For a large dataset the outcome's count is its number of slabs. */
static uint64_t
attempt_pair(void *data, uint64_t index)
{
    struct pairs *pairs = data;
    pairs->diff->large_nslabs = 0;
    objects_compare(pairs->diff, &pairs->list.items[index]);
    return pairs->diff->large_nslabs;
}

static void
compare_shared(struct pairs *pairs)
{
    struct diff *diff = pairs->diff;
    AUTO(share) share = {0};
    if (!share_agree(diff, pairs->list.count)) {
        diff_fail(diff, "the ranks do not see the same objects");
        return;
    }
    share_run(diff, &share, pairs->list.count, attempt_pair, pairs);
    for (size_t i = 0; i < pairs->list.count && !diff->is_broken; i++) {
        const struct outcome *outcome = &share.outcomes[i];
        bool is_done = !(outcome->findings & (FOUND_LARGE | FOUND_ERROR));
        share_deliver(diff, &share, i, is_done);
        diff->large_nslabs = outcome->findings & FOUND_LARGE ? outcome->count : 0;
        if (is_done)
            diff->findings |= (unsigned)outcome->findings;
        else if (diff->large_nslabs || diff->team->rank == 0)
            objects_compare(diff, &pairs->list.items[i]);
        datasets_abstain(diff);
    }
    if (!diff->is_broken)
        share_finish(diff, &share);
}

static void
pair_tops(struct pairs *pairs, struct inventory inventories[2], const struct node tops[2])
{
    struct diff *diff = pairs->diff;
    const struct pair pair = {{&tops[0], &tops[1]}};
    if (pair_is_one_object(&pair) && !diff_shows_values(diff))
        return;
    if (tops[0].kind == NODE_GROUP && tops[1].kind == NODE_GROUP) {
        add_tree(&inventories[0], tops[0].path, 0);
        add_tree(&inventories[1], tops[1].path, 0);
        match(pairs, &inventories[0], &inventories[1]);
        return;
    }
    const struct options *options = diff->options;
    if (options->follows_links && !options->refuses_dangling_links && options->is_verbose &&
        node_is_symbolic(&tops[0]) && node_is_symbolic(&tops[1]))
        diff_say(diff, "obj1 <%s> is a dangling link.\nobj2 <%s> is a dangling link.\n", tops[0].path, tops[1].path);
    LIST_PUSH(&pairs->list, pair);
}

void
walk_compare(struct diff *diff)
{
    struct inventory inventories[2] = {{.diff = diff, .file = diff->files[0]}, {.diff = diff, .file = diff->files[1]}};
    struct node tops[2] = {0};
    struct pairs pairs = {.diff = diff};
    if (find_top(&inventories[0], &diff->options->sides[0], &tops[0]) == 0 &&
        find_top(&inventories[1], &diff->options->sides[1], &tops[1]) == 0)
        pair_tops(&pairs, inventories, tops);
    if (diff->team->size > 1)
        compare_shared(&pairs);
    for (size_t i = 0; diff->team->size == 1 && i < pairs.list.count; i++) {
        objects_compare(diff, &pairs.list.items[i]);
        progress_show("comparing", i, pairs.list.count);
    }
    free(pairs.list.items);
    for (int i = 0; i < 2; i++) {
        node_release(&tops[i]);
        inventory_release(&inventories[i]);
    }
}
