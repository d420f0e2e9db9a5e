#include "format/listing.h"

#include "format/names.h"

enum {
    RADIX_MIN_COUNT = 48,
    KEPT_MIN_COUNT = 32 /* smaller listings are cheap to make again, and too many to keep */
};

struct listing_entry *
listing_add(struct listing *listing, const char *name, size_t length)
{
    const size_t number = listing->entries.count;
    if (number == UINT32_MAX)
        return FAIL_NULL(RESOURCE, NOSPACE, "more than %u names cannot be listed", UINT32_MAX);
    const char *copy = arena_string(&listing->names, name, length);
    if (!copy || VECTOR_PUSH(&listing->entries, (struct listing_entry){.name = copy, .number = (uint32_t)number}) < 0)
        return NULL;
    return &listing->entries.items[number];
}

static void
destroy_if_unused(struct listing *listing)
{
    if (listing->users || listing->owner)
        return;
    free(listing->entries.items);
    arena_release(&listing->names);
    free(listing);
}

void
listing_invalidate(struct listing **owner)
{
    struct listing *listing = TAKE(*owner);
    if (listing) {
        listing->owner = NULL;
        destroy_if_unused(listing);
    }
}

static bool
is_named(const struct listing_entry *entry, const char *name, size_t length)
{
    return name_compare_terminated(name, length, entry->name) == 0;
}

void
listing_note_removal(struct listing **owner, const char *name, size_t length)
{
    struct listing *listing = *owner;
    bool can_shrink = listing && !listing->users && listing->entries.count - listing->first > KEPT_MIN_COUNT;
    if (can_shrink && is_named(&listing->entries.items[listing->first], name, length))
        listing->first++;
    else if (can_shrink && is_named(&listing->entries.items[listing->entries.count - 1], name, length))
        listing->entries.count--;
    else
        listing_invalidate(owner);
}

static int
compare_numbers(const void *a, const void *b)
{
    return COMPARE(((const struct listing_entry *)a)->number, ((const struct listing_entry *)b)->number);
}

static int
compare_names(const void *a, const void *b)
{
    return strcmp(((const struct listing_entry *)a)->name, ((const struct listing_entry *)b)->name);
}

static int
compare_orders(const void *a, const void *b)
{
    int order = COMPARE(((const struct listing_entry *)a)->order, ((const struct listing_entry *)b)->order);
    return order ? order : compare_numbers(a, b);
}

/* An entry's place, and eight bytes of its name or its creation order, as a number that sorts as they do. */
struct ranked {
    uint64_t rank;
    size_t index;
};

static uint64_t
name_rank(const char *name)
{
    uint64_t rank = 0;
    for (int i = 0; i < 8; i++, name += *name != '\0')
        rank = rank << 8 | (uint8_t)*name;
    return rank;
}

static size_t
common_prefix_length(const struct listing_entry *entries, size_t count)
{
    size_t length = SIZE_MAX;
    for (size_t i = 1; i < count; i++) {
        size_t same = 0;
        while (same < length && entries[0].name[same] && entries[0].name[same] == entries[i].name[same])
            same++;
        length = same;
    }
    return length;
}

/* A stable radix sort, byte by byte, between two arrays. Returns the one that has the result. */
static struct ranked *
sort_ranks(struct ranked *from, struct ranked *to, size_t count)
{
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= from[i].rank ^ from[0].rank;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (!(differing >> shift & 0xff))
            continue;
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].rank >> shift & 0xff) + 1]++;
        for (size_t byte = 1; byte < 256; byte++)
            starts[byte] += starts[byte - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[from[i].rank >> shift & 0xff]++] = from[i];
        struct ranked *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

/* Sorts by rank, which follows few pointers, and compares only the entries whose ranks are equal. */
static int
sort_many(struct listing_entry *entries, size_t count, enum listing_key key, int (*compare)(const void *, const void *))
{
    AUTO_FREE struct ranked *room = memory_allocate(count, 2 * sizeof *room);
    TRY_POINTER(room);
    size_t skipped = key == LISTING_BY_NAME ? common_prefix_length(entries, count) : 0;
    for (size_t i = 0; i < count; i++)
        room[i] = (struct ranked){key == LISTING_BY_NAME    ? name_rank(entries[i].name + skipped)
                                  : key == LISTING_BY_ORDER ? (uint64_t)entries[i].order ^ (uint64_t)INT64_MIN
                                                            : entries[i].number,
                                  i};
    struct ranked *ranks = sort_ranks(room, room + count, count);
    /* The entries move to their places one cycle of the permutation at a time. */
    for (size_t first = 0; first < count; first++) {
        struct listing_entry displaced = entries[first];
        for (size_t at = first, next; ranks[at].index != at; at = next) {
            next = ranks[at].index;
            entries[at] = next == first ? displaced : entries[next];
            ranks[at].index = at;
        }
    }
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && ranks[end].rank == ranks[start].rank)
            end++;
        if (end - start > 1)
            qsort(entries + start, end - start, sizeof *entries, compare);
    }
    return 0;
}

static int
sort(struct listing *listing, enum listing_key key)
{
    static int (*const comparisons[])(const void *, const void *) = {
        [LISTING_BY_STORAGE] = compare_numbers, [LISTING_BY_NAME] = compare_names, [LISTING_BY_ORDER] = compare_orders};
    size_t sorted_end = listing->first + 1, count = listing->entries.count;
    struct listing_entry *entries = listing->entries.items;
    while (sorted_end < count && comparisons[key](&entries[sorted_end - 1], &entries[sorted_end]) <= 0)
        sorted_end++;
    if (sorted_end < count && count - listing->first >= RADIX_MIN_COUNT)
        TRY(sort_many(entries + listing->first, count - listing->first, key, comparisons[key]));
    else if (sorted_end < count)
        qsort(entries + listing->first, count - listing->first, sizeof *entries, comparisons[key]);
    listing->key = key;
    return 0;
}

int
listing_walk_init(struct listing_walk *walk, const struct listing_source *source, enum listing_key key,
                  H5_iter_order_t order)
{
    struct listing *listing = *source->owner;
    if (listing && listing->key != key && listing->users) {
        listing_invalidate(source->owner);
        listing = NULL;
    }
    if (!listing) {
        TRY_POINTER(listing = memory_zeroed(1, sizeof *listing));
        if (source->fill(source->data, listing) < 0) {
            destroy_if_unused(listing);
            return -1;
        }
        listing->owner = source->owner;
        *source->owner = listing;
    }
    if (listing->key != key)
        TRY(sort(listing, key));
    listing->users++;
    size_t count = listing->entries.count - listing->first;
    *walk = (struct listing_walk){listing, count ? listing->entries.items + listing->first : NULL, count,
                                  order == H5_ITER_DEC};
    return 0;
}

void
listing_walk_release(struct listing_walk *walk)
{
    struct listing *listing = walk->listing;
    if (!listing)
        return;
    listing->users--;
    if (listing->owner && !listing->users && walk->count < KEPT_MIN_COUNT)
        listing_invalidate(listing->owner);
    else
        destroy_if_unused(listing);
}
