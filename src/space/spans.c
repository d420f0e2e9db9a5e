#include "space/spans.h"

void
spans_drop(struct span_list *list)
{
    if (!list || --list->references)
        return;
    if (list->count && list->spans[0].down)
        for (size_t i = 0; i < list->count; i++)
            spans_drop(list->spans[i].down);
    free(list);
}

static int
builder_reserve(struct span_builder *builder, size_t capacity)
{
    struct span_list *list;
    /* The list's header is no larger than one span. */
    TRY_POINTER(list = memory_resize(builder->list, MAX(capacity, capacity + 1), sizeof(struct span)));
    if (!builder->list)
        *list = (struct span_list){.references = 1};
    builder->list = list;
    builder->capacity = capacity;
    return 0;
}

int
span_builder_add(struct span_builder *builder, hsize_t low, hsize_t high, struct span_list *down)
{
    if (!builder->list || builder->list->count == builder->capacity)
        TRY(builder_reserve(builder, 2 * builder->capacity + 1));
    struct span_list *list = builder->list;
    hsize_t nbefore = list->nelements, nelements;
    if (multiply_overflows(high - low + 1, down ? down->nelements : 1, &nelements) ||
        add_overflows(nbefore, nelements, &nelements) || nelements == H5S_UNLIMITED)
        return FAIL(DATASPACE, OVERFLOW, "the selection has too many elements to count");
    list->nelements = nelements;
    struct span *last = list->count ? &list->spans[list->count - 1] : NULL;
    if (last && spans_equal(last->down, down, NULL)) {
        if (last->high + 1 == low) {
            last->high = high;
            return 0;
        }
        down = last->down;
    }
    list->spans[list->count++] = (struct span){low, high, nbefore, spans_retain(down)};
    return 0;
}

struct span_list *
span_builder_take(struct span_builder *builder)
{
    builder->capacity = 0;
    return TAKE(builder->list);
}

void
span_builder_release(struct span_builder *builder)
{
    spans_drop(span_builder_take(builder));
}

int
spans_from_axes(unsigned rank, const struct axis *axes, struct span_list **out)
{
    AUTO_SPANS struct span_list *down = NULL;
    if (rank > 1)
        TRY(spans_from_axes(rank - 1, axes + 1, &down));
    AUTO(span_builder) builder = {0};
    TRY(builder_reserve(&builder, axes->count));
    for (hsize_t i = 0, low = axes->start; i < axes->count; i++, low += axes->stride)
        TRY(span_builder_add(&builder, low, low + axes->block - 1, down));
    *out = span_builder_take(&builder);
    return 0;
}

bool
spans_to_axes(const struct span_list *list, struct axis *axes)
{
    for (; list; list = list->spans[0].down, axes++) {
        const struct span *spans = list->spans;
        *axes = (struct axis){spans->low, list->count > 1 ? spans[1].low - spans->low : 1, list->count,
                              spans->high - spans->low + 1};
        for (size_t i = 1; i < list->count; i++)
            if (spans[i].low - spans[i - 1].low != axes->stride || spans[i].high - spans[i].low + 1 != axes->block ||
                spans[i].down != spans->down)
                return false;
    }
    return true;
}

/* What two lists give below an overlap. Strided selections ask for the same pair again and again. */
struct overlap {
    const struct span_list *first, *second;
    struct span_list *result;
};

static void
overlap_release(struct overlap *overlap)
{
    spans_drop(TAKE(overlap->result));
}

static int
add_overlap(struct span_builder *builder, struct overlap *overlap, const struct span *a, const struct span *b,
            unsigned keep, hsize_t low, hsize_t high)
{
    if (!a->down)
        return keep & KEEP_COMMON ? span_builder_add(builder, low, high, NULL) : 0;
    if (overlap->first != a->down || overlap->second != b->down) {
        overlap_release(overlap);
        TRY(spans_combine(a->down, b->down, keep, &overlap->result));
        overlap->first = a->down;
        overlap->second = b->down;
    }
    return overlap->result ? span_builder_add(builder, low, high, overlap->result) : 0;
}

int
spans_combine(struct span_list *first, struct span_list *second, unsigned keep, struct span_list **out)
{
    if (!first || !second || first == second) {
        unsigned part = first == second ? KEEP_COMMON : first ? KEEP_ONLY_FIRST : KEEP_ONLY_SECOND;
        *out = keep & part ? spans_retain(first ? first : second) : NULL;
        return 0;
    }
    AUTO(span_builder) builder = {0};
    AUTO(overlap) overlap = {0};
    const struct span *a = first->spans, *a_end = a + first->count, *b = second->spans, *b_end = b + second->count;
    /* No coordinate is H5S_UNLIMITED, so that value stands for a list that has ended. */
    for (hsize_t next = 0; (a < a_end || keep & KEEP_ONLY_SECOND) && (b < b_end || keep & KEEP_ONLY_FIRST);) {
        hsize_t a_low = a < a_end ? MAX(a->low, next) : H5S_UNLIMITED;
        hsize_t b_low = b < b_end ? MAX(b->low, next) : H5S_UNLIMITED;
        hsize_t high;
        /* A short list need not be walked past all of a long one. */
        if (!(keep & KEEP_ONLY_SECOND) && a < a_end && b + 1 < b_end && b[1].high < a_low) {
            b = spans_find_coordinate(second, a_low);
            continue;
        }
        if (a_low < b_low) {
            high = MIN(a->high, b_low - 1);
            if (keep & KEEP_ONLY_FIRST)
                TRY(span_builder_add(&builder, a_low, high, a->down));
        } else if (b_low < a_low) {
            high = MIN(b->high, a_low - 1);
            if (keep & KEEP_ONLY_SECOND)
                TRY(span_builder_add(&builder, b_low, high, b->down));
        } else if (a < a_end) {
            high = MIN(a->high, b->high);
            TRY(add_overlap(&builder, &overlap, a, b, keep, a_low, high));
        } else {
            break;
        }
        next = high + 1;
        a += a < a_end && a->high < next;
        b += b < b_end && b->high < next;
    }
    *out = span_builder_take(&builder);
    return 0;
}

static bool
repeats_down(const struct span_list *list, size_t i)
{
    return i && list->spans[i].down == list->spans[i - 1].down;
}

int
spans_move(const struct span_list *list, const hssize_t *distance, struct span_list **out)
{
    AUTO(span_builder) builder = {0};
    AUTO_SPANS struct span_list *down = NULL;
    TRY(builder_reserve(&builder, list->count));
    for (size_t i = 0; i < list->count; i++) {
        const struct span *span = &list->spans[i];
        if (span->down && !repeats_down(list, i)) {
            spans_drop(TAKE(down));
            TRY(spans_move(span->down, distance + 1, &down));
        }
        TRY(span_builder_add(&builder, span->low + (hsize_t)*distance, span->high + (hsize_t)*distance, down));
    }
    *out = span_builder_take(&builder);
    return 0;
}

bool
spans_equal(const struct span_list *a, const struct span_list *b, const hssize_t *distance)
{
    if (!a || !b || (a == b && !distance))
        return a == b;
    if (a->count != b->count || a->nelements != b->nelements)
        return false;
    hsize_t shift = distance ? (hsize_t)*distance : 0;
    for (size_t i = 0; i < a->count; i++) {
        if (a->spans[i].low + shift != b->spans[i].low || a->spans[i].high + shift != b->spans[i].high)
            return false;
        if (!(repeats_down(a, i) && repeats_down(b, i)) &&
            !spans_equal(a->spans[i].down, b->spans[i].down, distance ? distance + 1 : NULL))
            return false;
    }
    return true;
}

void
spans_bound(const struct span_list *list, hsize_t *low, hsize_t *high)
{
    *low = MIN(*low, list->spans[0].low);
    *high = MAX(*high, list->spans[list->count - 1].high);
    for (size_t i = 0; i < list->count && list->spans[i].down; i++)
        if (!repeats_down(list, i))
            spans_bound(list->spans[i].down, low + 1, high + 1);
}

bool
spans_meet_block(const struct span_list *list, const hsize_t *low, const hsize_t *high)
{
    const struct span_list *tried = NULL;
    for (const struct span *span = spans_find_coordinate(list, *low);
         span < list->spans + list->count && span->low <= *high; tried = span++->down)
        if (!span->down || (span->down != tried && spans_meet_block(span->down, low + 1, high + 1)))
            return true;
    return false;
}

const struct span *
spans_find_coordinate(const struct span_list *list, hsize_t coordinate)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->spans[middle].high < coordinate)
            low = middle + 1;
        else
            high = middle;
    }
    return list->spans + low;
}

const struct span *
spans_find_position(const struct span_list *list, hsize_t position)
{
    const struct span *span = list->spans;
    for (size_t left = list->count; left > 1; left -= left / 2)
        if (span[left / 2].nbefore <= position)
            span += left / 2;
    return span;
}

/* Folds the current run with the levels whose bits are set. */
static int
fold_levels(const struct span_fold *fold, uint64_t bits, struct span_list **out)
{
    AUTO_SPANS struct span_list *result = spans_retain(fold->run.list);
    for (; bits; bits &= bits - 1) {
        AUTO_SPANS struct span_list *later = TAKE(result);
        TRY(spans_combine(fold->levels[__builtin_ctzll(bits)], later, fold->keep, &result));
    }
    *out = TAKE(result);
    return 0;
}

int
span_fold_add(struct span_fold *fold, struct span_list *list)
{
    const struct span_list *run = fold->run.list;
    if (run && run->count && run->spans[run->count - 1].high >= list->spans[0].low) {
        /* As in adding one to a binary number, the full levels at the bottom are carried into the first empty one. */
        int level = __builtin_ctzll(~fold->nruns);
        TRY(fold_levels(fold, ((uint64_t)1 << level) - 1, &fold->levels[level]));
        while (level--)
            spans_drop(TAKE(fold->levels[level]));
        fold->nruns++;
        span_builder_release(&fold->run);
    }
    for (size_t i = 0; i < list->count; i++)
        TRY(span_builder_add(&fold->run, list->spans[i].low, list->spans[i].high, list->spans[i].down));
    return 0;
}

int
span_fold_result(const struct span_fold *fold, struct span_list **out)
{
    return fold_levels(fold, fold->nruns, out);
}

void
span_fold_release(struct span_fold *fold)
{
    span_builder_release(&fold->run);
    for (; fold->nruns; fold->nruns &= fold->nruns - 1)
        spans_drop(TAKE(fold->levels[__builtin_ctzll(fold->nruns)]));
}
