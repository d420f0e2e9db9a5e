#include "format/listing.h"

#include "format/names.h"

enum {
    KEPT_MIN_COUNT = 32 /* smaller listings are cheap to make again, and too many to keep */
};

int
listing_add(struct listing *listing, struct listing_entry entry, size_t name_length)
{
    if (listing->entries.count == UINT32_MAX)
        return FAIL(RESOURCE, NOSPACE, "more than %u names cannot be listed", UINT32_MAX);
    TRY_POINTER(entry.name = arena_string(&listing->names, entry.name, name_length));
    entry.number = (uint32_t)listing->entries.count;
    return VECTOR_PUSH(&listing->entries, entry);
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

static void
sort(struct listing *listing, enum listing_key key)
{
    static int (*const comparisons[])(const void *, const void *) = {
        [LISTING_BY_STORAGE] = compare_numbers, [LISTING_BY_NAME] = compare_names, [LISTING_BY_ORDER] = compare_orders};
    size_t sorted_end = listing->first + 1, count = listing->entries.count;
    struct listing_entry *entries = listing->entries.items;
    while (sorted_end < count && comparisons[key](&entries[sorted_end - 1], &entries[sorted_end]) <= 0)
        sorted_end++;
    if (sorted_end < count)
        qsort(entries + listing->first, count - listing->first, sizeof *entries, comparisons[key]);
    listing->key = key;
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
        sort(listing, key);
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
