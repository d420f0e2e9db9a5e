/*
 * Span lists as sets of coordinates. NULL is the empty set.
 *
 * Lists are canonical, so equal sets have equal lists. Every result is a new reference. Neighbouring intervals that
 * select the same share one list below them, which keeps the work on strided selections proportional to their axes.
 */
#ifndef SPACE_SPANS_H
#define SPACE_SPANS_H

#include "space/space.h"

/* Which elements a set operation keeps. */
enum {
    KEEP_ONLY_FIRST = 1,
    KEEP_ONLY_SECOND = 2,
    KEEP_COMMON = 4,
    KEEP_ANY = 7
};

static inline struct span_list *
spans_retain(struct span_list *list)
{
    if (list)
        list->references++;
    return list;
}

void spans_drop(struct span_list *list);

static inline void
spans_drop_indirect(struct span_list **list)
{
    spans_drop(*list);
}

#define AUTO_SPANS __attribute__((cleanup(spans_drop_indirect)))

/* The elements that each coordinate of the interval stands for. */
static inline hsize_t
span_unit(const struct span *span)
{
    return span->down ? span->down->nelements : 1;
}

/* Makes a list from ascending intervals. Zero-initialise it. */
struct span_builder {
    struct span_list *list;
    size_t capacity;
};

/* Takes a reference of its own to down. */
int span_builder_add(struct span_builder *builder, hsize_t low, hsize_t high, struct span_list *down);
struct span_list *span_builder_take(struct span_builder *builder);
void span_builder_release(struct span_builder *builder);

int spans_from_axes(unsigned rank, const struct axis *axes, struct span_list **out);
/* Whether the list, which is not empty, is a regular hyperslab. The axes are spoilt if not. */
bool spans_to_axes(const struct span_list *list, struct axis *axes);

int spans_combine(struct span_list *first, struct span_list *second, unsigned keep, struct span_list **out);
/* Coordinates wrap around, so the caller checks the bounds. */
int spans_move(const struct span_list *list, const hssize_t *distance, struct span_list **out);

/* Whether b is a moved by the distance, which may be NULL. */
bool spans_equal(const struct span_list *a, const struct span_list *b, const hssize_t *distance);
/* Widens the box to hold the list. */
void spans_bound(const struct span_list *list, hsize_t *low, hsize_t *high);
bool spans_meet_block(const struct span_list *list, const hsize_t *low, const hsize_t *high);

/* The first interval that ends at or after the coordinate, or the end of the list. */
const struct span *spans_find_coordinate(const struct span_list *list, hsize_t coordinate);
/* The interval that holds a position below nelements. */
const struct span *spans_find_position(const struct span_list *list, hsize_t position);

/* Folds many lists by union or symmetric difference, in n log n time. Zero-initialise all but keep. */
struct span_fold {
    unsigned keep;
    struct span_builder run; /* the latest lists, for as long as they ascend */
    uint64_t nruns;          /* bit k says that levels[k] holds the fold of 2^k earlier runs */
    struct span_list *levels[64];
};

int span_fold_add(struct span_fold *fold, struct span_list *list);
/* Leaves the fold as it is. */
int span_fold_result(const struct span_fold *fold, struct span_list **out);
void span_fold_release(struct span_fold *fold);

#endif
