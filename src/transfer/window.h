/*
 * A window: memory that stands for a few pages of the file while small pieces are put together or taken apart.
 *
 * In a collective transfer the ranks of a node share one. Each posts the pages that it needs next, all derive the same
 * choice of pages from the posts, and each moves its share of them between the window and the file. A process alone
 * does the same with a private window.
 */
#ifndef TRANSFER_WINDOW_H
#define TRANSFER_WINDOW_H

#include <stdatomic.h>

#include "base/node.h"
#include "store/raw.h"

enum {
    PAGE_NBITS = 16,
    PAGE_NBYTES = 1 << PAGE_NBITS,
    PAGE_NWORDS = PAGE_NBYTES / 64,
    WINDOW_SLOTS_PER_RANK = 32, /* on one node; between nodes a round costs more, so it is as large as it may be */
    WINDOW_MAX_SLOTS = 256
};

/* The bytes from low up to high of a page hold everything that is wanted of it. */
struct page_use {
    uint64_t page;
    uint32_t low, high;
};

struct post {
    uint64_t count;
    uint64_t still_coming; /* the page from which this rank has pieces yet to plan, or UINT64_MAX */
    struct page_use pages[WINDOW_MAX_SLOTS];
};

struct window {
    struct node *node; /* NULL for a private window */
    size_t nslots;
    uint8_t *bytes;
    uint64_t *coverage; /* clear between rounds */
    struct slot_lock {
        _Alignas(64) atomic_bool is_held;
    } * locks;
    struct post *posts; /* one for each rank of the node */
    /* This round's pages, ascending; the nth is in the nth slot. */
    size_t count;
    struct page_use pages[WINDOW_MAX_SLOTS];
    VECTOR(struct extent) extents;
};

/* Both start from a zeroed window. The second is collective over the node. */
int window_init_private(struct window *window);
int window_init_shared(struct window *window, struct node *node);
void window_release(struct window *window);

static inline struct post *
window_my_post(const struct window *window)
{
    return &window->posts[window->node ? window->node->rank : 0];
}

/*
 * After every rank has posted. Pages that some rank has not finished planning wait, unless there are no others and the
 * round must make progress.
 */
void window_choose_pages(struct window *window, bool may_wait);

/* The slots from this one on are this rank's share; with a rank one higher it gives their end. */
size_t window_share_start(const struct window *window, int rank_offset);

/* While a rank writes into a slot and its coverage. */
void window_lock_slot(const struct window *window, size_t slot);
void window_unlock_slot(const struct window *window, size_t slot);

int window_read_share(struct window *window, struct store *store, bool collective);
/*
 * Writes what is covered, and clears the coverage. With fill_holes, some holes are read from the file and written with
 * what surrounds them; that is safe only if nobody else can write to them meanwhile.
 */
int window_write_share(struct window *window, struct store *store, bool collective, bool fill_holes);

#endif
