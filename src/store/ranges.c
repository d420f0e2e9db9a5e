/* A treap ordered by start, in which each node knows the largest range below it. */
#include "store/ranges.h"

enum {
    MAX_CANDIDATES = 16
};

struct range_node {
    struct range range;
    uint64_t largest, priority;
    struct range_node *lower, *higher;
};

static uint64_t
largest_in(const struct range_node *node)
{
    return node ? node->largest : 0;
}

static struct range_node *
node_update(struct range_node *node)
{
    uint64_t below = MAX(largest_in(node->lower), largest_in(node->higher));
    node->largest = MAX(node->range.nbytes, below);
    return node;
}

static void
tree_split(struct range_node *node, uint64_t start, struct range_node **lower, struct range_node **higher)
{
    if (!node) {
        *lower = *higher = NULL;
    } else if (node->range.start < start) {
        tree_split(node->higher, start, &node->higher, higher);
        *lower = node_update(node);
    } else {
        tree_split(node->lower, start, lower, &node->lower);
        *higher = node_update(node);
    }
}

static struct range_node *
tree_join(struct range_node *lower, struct range_node *higher)
{
    if (!lower || !higher)
        return lower ? lower : higher;
    if (lower->priority > higher->priority) {
        lower->higher = tree_join(lower->higher, higher);
        return node_update(lower);
    }
    higher->lower = tree_join(lower, higher->lower);
    return node_update(higher);
}

/* Gives the node that has this start another range, in the same place in the order. An empty range removes it. */
static struct range_node *
tree_replace(struct range_node *node, uint64_t start, struct range range)
{
    if (start < node->range.start) {
        node->lower = tree_replace(node->lower, start, range);
    } else if (start > node->range.start) {
        node->higher = tree_replace(node->higher, start, range);
    } else if (range.nbytes) {
        node->range = range;
    } else {
        struct range_node *rest = tree_join(node->lower, node->higher);
        free(node);
        return rest;
    }
    return node_update(node);
}

static void
tree_destroy(struct range_node *node)
{
    if (node) {
        tree_destroy(node->lower);
        tree_destroy(node->higher);
        free(node);
    }
}

static void
set_replace(struct ranges *set, struct range old, struct range new)
{
    set->root = tree_replace(set->root, old.start, new);
    set->nbytes += new.nbytes - old.nbytes;
    set->count -= !new.nbytes;
}

static int
set_insert(struct ranges *set, struct range range)
{
    struct range_node *node, *lower, *higher;
    TRY_POINTER(node = memory_allocate(1, sizeof *node));
    uint64_t mixed = (range.start ^ range.start >> 29) * 0xbf58476d1ce4e5b9u;
    *node = (struct range_node){range, range.nbytes, (mixed ^ mixed >> 32) * 0x94d049bb133111ebu, NULL, NULL};
    tree_split(set->root, range.start, &lower, &higher);
    set->root = tree_join(tree_join(lower, node), higher);
    set->nbytes += range.nbytes;
    set->count++;
    return 0;
}

static bool
merges_at(const struct ranges *set, uint64_t position)
{
    return !set->boundary || position % set->boundary;
}

int
ranges_add(struct ranges *set, struct range range, struct range *merged)
{
    if (range.nbytes) {
        uint64_t low = range.start - (range.start && merges_at(set, range.start));
        uint64_t high = range_end(range) + (range_end(range) < UINT64_MAX && merges_at(set, range_end(range)));
        struct range first = {0};
        if (ranges_next(set, low, &first) && first.start < high) {
            uint64_t start = MIN(first.start, range.start), end = MAX(range_end(first), range_end(range));
            for (struct range next = {0}; ranges_next(set, range_end(first), &next) && next.start < high;) {
                end = MAX(end, range_end(next));
                set_replace(set, next, (struct range){0});
            }
            range = (struct range){start, end - start};
            set_replace(set, first, range);
        } else {
            TRY(set_insert(set, range));
        }
    }
    if (merged)
        *merged = range;
    return 0;
}

int
ranges_remove(struct ranges *set, struct range range)
{
    struct range whole = {0};
    if (!range.nbytes || !ranges_next(set, range.start, &whole))
        return 0;
    struct range before = {whole.start, range.start - whole.start};
    struct range after = {range_end(range), range_end(whole) - range_end(range)};
    if (before.nbytes && after.nbytes)
        TRY(set_insert(set, after));
    set_replace(set, whole, before.nbytes ? before : after);
    return 0;
}

void
ranges_release(struct ranges *set)
{
    tree_destroy(set->root);
    *set = (struct ranges){.boundary = set->boundary};
}

bool
ranges_first_fit(const struct ranges *set, uint64_t nbytes, struct range *out)
{
    const struct range_node *node = set->root;
    if (!node || node->largest < nbytes)
        return false;
    while (true) {
        if (node->lower && node->lower->largest >= nbytes)
            node = node->lower;
        else if (node->range.nbytes < nbytes)
            node = node->higher;
        else
            break;
    }
    *out = node->range;
    return true;
}

static void
tree_find_fit(const struct range_node *node, uint64_t nbytes, unsigned *candidates_left, struct range *best)
{
    if (!node || node->largest < nbytes || !*candidates_left)
        return;
    tree_find_fit(node->lower, nbytes, candidates_left, best);
    if (*candidates_left && node->range.nbytes >= nbytes) {
        *candidates_left = node->range.nbytes == nbytes ? 0 : *candidates_left - 1;
        if (!best->nbytes || node->range.nbytes < best->nbytes)
            *best = node->range;
    }
    tree_find_fit(node->higher, nbytes, candidates_left, best);
}

bool
ranges_good_fit(const struct ranges *set, uint64_t nbytes, struct range *out)
{
    unsigned candidates_left = MAX_CANDIDATES;
    *out = (struct range){0};
    tree_find_fit(set->root, nbytes, &candidates_left, out);
    return out->nbytes > 0;
}

bool
ranges_next(const struct ranges *set, uint64_t position, struct range *out)
{
    bool found = false;
    for (const struct range_node *node = set->root; node;) {
        if (range_end(node->range) > position) {
            *out = node->range;
            found = true;
            node = node->lower;
        } else {
            node = node->higher;
        }
    }
    return found;
}

bool
ranges_previous(const struct ranges *set, uint64_t position, struct range *out)
{
    bool found = false;
    for (const struct range_node *node = set->root; node;) {
        if (node->range.start < position) {
            *out = node->range;
            found = true;
            node = node->higher;
        } else {
            node = node->lower;
        }
    }
    return found;
}

bool
ranges_contain(const struct ranges *set, struct range range)
{
    struct range next = {0};
    return ranges_next(set, range.start, &next) && next.start <= range.start && range_end(next) >= range_end(range);
}

bool
ranges_overlap(const struct ranges *set, struct range range)
{
    struct range next = {0};
    return range.nbytes && ranges_next(set, range.start, &next) && next.start < range_end(range);
}
